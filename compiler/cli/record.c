#include "record.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdalign.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>
#include <xxhash.h>

/* Seeds a saved record's checksum. Change it with the layout of Entry. */
enum { RECORD_FORMAT = 2 };

void record_add(Record *record, EntryKind kind, const char *text, Fingerprint fingerprint)
{
    static const char zeros[alignof(Entry)];
    size_t length = strlen(text);
    size_t padding = sizeof zeros - length % sizeof zeros;
    Entry entry = {fingerprint, kind, (uint32_t)(sizeof entry + length + padding)};
    text_append_bytes(record, (const char *)&entry, sizeof entry);
    text_append_bytes(record, text, length);
    text_append_bytes(record, zeros, padding);
}

void record_add_text(Record *record, EntryKind kind, const char *text)
{
    record_add(record, kind, text, (Fingerprint){0});
}

Entry *record_next(const Record *record, const Entry *entry)
{
    size_t offset = entry ? (size_t)((const char *)entry - record->data) + entry->size : 0;
    size_t left = record->size - offset;
    if (left <= sizeof(Entry))
        return NULL;
    Entry *next = (Entry *)(record->data + offset);
    bool whole = next->size > sizeof(Entry) && next->size <= left &&
                 next->size % alignof(Entry) == 0 && record->data[offset + next->size - 1] == '\0';
    return whole ? next : NULL;
}

Entry *record_find(const Record *record, const Entry *entry, EntryKind kind)
{
    Entry *next = record_next(record, entry);
    while (next && next->kind != kind)
        next = record_next(record, next);
    return next;
}

const char *record_own_name(const Record *record, const Entry *material)
{
    const Entry *next = record_next(record, material);
    return next && next->kind == ENTRY_OWN_NAME ? next->text : material->text;
}

const char *record_name_for(Arena *arena, const char *source)
{
    return string_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(source, strlen(source)));
}

bool is_record_name(const char *name)
{
    return strlen(name) == 16 && strspn(name, "0123456789abcdef") == 16;
}

static uint64_t checksum_of(const char *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, RECORD_FORMAT);
}

Record record_load(Arena *arena, int folder, const char *name)
{
    Record record = {.arena = arena};
    int file = openat(folder, name, O_RDONLY);
    if (file < 0)
        return record;
    struct stat status;
    uint64_t checksum = 0;
    if (fstat(file, &status) == 0 && status.st_size > (off_t)sizeof checksum) {
        size_t size = status.st_size - sizeof checksum;
        char *data = arena_allocate(arena, size);
        struct iovec parts[] = {{&checksum, sizeof checksum}, {data, size}};
        if (readv(file, parts, 2) == status.st_size && checksum == checksum_of(data, size))
            record = (Record){.arena = arena, .data = data, .size = size, .capacity = size};
    }
    close(file);
    return record;
}

/* Written in place: the checksum exposes a record that a kill or a full disk cut short. */
void record_save(const Record *record, int folder, const char *name)
{
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_NOFOLLOW, 0666);
    if (file < 0)
        return;
    uint64_t checksum = checksum_of(record->data, record->size);
    struct iovec parts[] = {{&checksum, sizeof checksum}, {record->data, record->size}};
    ssize_t size = (ssize_t)(sizeof checksum + record->size);
    if (writev(file, parts, 2) != size || ftruncate(file, size) != 0)
        unlinkat(folder, name, 0);
    close(file);
}

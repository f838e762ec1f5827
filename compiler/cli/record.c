#include "record.h"

#include "oitc.h"
#include "system/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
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

bool record_has_end(const Record *record, size_t *checked)
{
    Record rest = {.data = record->data + *checked, .size = record->size - *checked};
    for (const Entry *entry = NULL; (entry = record_next(&rest, entry));) {
        if (entry->kind == ENTRY_END)
            return true;
        *checked += entry->size;
    }
    return false;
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

Record record_load(Arena *arena, const char *path)
{
    Record record = {.arena = arena};
    char *data = NULL;
    size_t size = 0;
    if (oitc_read_file(NULL, path, &data, &size) != 0)
        return record;
    uint64_t checksum = 0;
    if (size > sizeof checksum) {
        const char *entries = data + sizeof checksum;
        size -= sizeof checksum;
        memcpy(&checksum, data, sizeof checksum);
        if (checksum == checksum_of(entries, size))
            record = (Record){arena, arena_copy(arena, entries, size), size, size};
    }
    free(data);
    return record;
}

/* Not staged: the checksum exposes a record that a kill or a full disk cut short. */
void record_save(const Record *record, const char *path)
{
    uint64_t checksum = checksum_of(record->data, record->size);
    size_t size = sizeof checksum + record->size;
    char *bytes = malloc(size);
    if (!bytes)
        return;
    memcpy(bytes, &checksum, sizeof checksum);
    memcpy(bytes + sizeof checksum, record->data, record->size);
    /* Only ever as a new file, so that a link in its place is not followed. */
    if (file_write(path, true, bytes, size) == EEXIST && file_remove(path) == 0)
        file_write(path, true, bytes, size);
    free(bytes);
}

#include "fingerprint.h"

#include "oitc.h"
#include "system/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

/* The coarsest clock of a file system in use: FAT's. */
enum { CLOCK_TICK_SECONDS = 2 };

uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = XXH3_64bits(bytes, size);
    return hash ? hash : 1;
}

uint64_t hash_reading(int error, const char *data, size_t size)
{
    if (error == ENOENT || error == ENOTDIR)
        return 0;
    return error ? hash_bytes(&error, sizeof error) : hash_bytes(data, size);
}

uint64_t stamp_of(const FileStatus *status)
{
    const uint64_t fields[] = {status->inode, status->size, status->modified, status->changed};
    return hash_bytes(fields, sizeof fields);
}

uint64_t stamp_at(const char *path)
{
    FileStatus status;
    return file_status(path, &status) == 0 ? stamp_of(&status) : 0;
}

uint64_t settled_stamp(const char *path)
{
    FileStatus status;
    uint64_t recent = (uint64_t)(time(NULL) - CLOCK_TICK_SECONDS) * 1000000000u;
    /* Both times, since FAT under Windows keeps none of change. */
    if (file_status(path, &status) != 0 || status.changed >= recent || status.modified >= recent)
        return 0;
    return stamp_of(&status);
}

Fingerprint input_fingerprint(Table *known, const char *path)
{
    Fingerprint *fingerprint = table_get(known, path);
    if (fingerprint)
        return *fingerprint;
    fingerprint = ARENA_NEW(known->arena, Fingerprint);
    table_set(known, string_copy(known->arena, path, strlen(path)), fingerprint);

    fingerprint->stamp = settled_stamp(path);
    char *data = NULL;
    size_t size = 0;
    int error = oitc_read_file(NULL, path, &data, &size);
    fingerprint->hash = hash_reading(error, data, size);
    if (!error)
        free(data);
    return *fingerprint;
}

bool input_is_unchanged(Table *known, Entry *entry)
{
    Fingerprint *before = &entry->fingerprint;
    if (before->stamp && before->stamp == stamp_at(entry->text))
        return true;
    Fingerprint now = input_fingerprint(known, entry->text);
    if (now.hash != before->hash)
        return false;
    *before = now;
    return true;
}

uint64_t program_stamp(void)
{
    Arena scratch = {0};
    Strings files = program_files(&scratch);
    uint64_t sum = 0;
    for (int i = 0; i < files.count; i++)
        sum += stamp_at(files.items[i]);
    arena_free(&scratch);
    return sum;
}

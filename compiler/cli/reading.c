#include "reading.h"

#include "base/limits.h"
#include "fingerprint.h"
#include "writing.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A regular file's bytes and a NUL, from malloc. NULL unless it can be read to its end. */
static char *read_at(int folder, const char *name, size_t *size)
{
    int file = openat(folder, name, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status;
    char *data = NULL;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size <= LIMIT_FILE_BYTES) {
        *size = status.st_size;
        data = malloc(*size + 1);
    }
    if (data && read(file, data, *size + 1) == (ssize_t)*size) {
        data[*size] = '\0';
    } else {
        free(data);
        data = NULL;
    }
    close(file);
    return data;
}

uint64_t hash_at(int folder, const char *name)
{
    size_t size = 0;
    char *data = read_at(folder, name, &size);
    uint64_t hash = data ? hash_bytes(data, size) : 0;
    free(data);
    return hash;
}

/* Returns the new size. */
static size_t remove_carriage_returns(char *text, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\r')
            text[kept++] = text[i];
    return kept;
}

char *read_text_at(int folder, const char *name, size_t *size)
{
    char *text = read_at(folder, name, size);
    if (text) {
        *size = remove_carriage_returns(text, *size);
        text[*size] = '\0';
    }
    return text;
}

const char *read_before_replacing(Arena *arena, const char *path)
{
    prepare_path(arena, path);
    struct stat status, output;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (fstat(STDOUT_FILENO, &output) == 0 && stamp_of(&output) == stamp_of(&status)))
        return "";
    size_t size = 0;
    char *text = read_text_at(AT_FDCWD, path, &size);
    if (text)
        arena_adopt(arena, text);
    return text && strlen(text) == size ? text : "something that is not text";
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Strings list_folder(Arena *arena, const char *path, const char *pattern)
{
    Strings names = {0};
    DIR *listing = opendir(path);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (string_matches(entry->d_name, pattern))
            ARRAY_PUSH(arena, names, string_copy(arena, entry->d_name, strlen(entry->d_name)));
    closedir(listing);
    if (names.count > 0)
        qsort((void *)names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

#include "reading.h"

#include "fingerprint.h"
#include "writing.h"

#include <stdlib.h>
#include <string.h>

uint64_t hash_at(const char *path)
{
    char *data = NULL;
    size_t size = 0;
    uint64_t hash = oitc_read_file(NULL, path, &data, &size) == 0 ? hash_bytes(data, size) : 0;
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

char *read_text_at(const char *path, size_t *size)
{
    char *text = NULL;
    if (oitc_read_file(NULL, path, &text, size) != 0)
        return NULL;
    *size = remove_carriage_returns(text, *size);
    text[*size] = '\0';
    return text;
}

const char *read_before_replacing(Arena *arena, const char *path)
{
    prepare_path(arena, path);
    FileStatus status, output;
    if (file_status(path, &status) != 0 || status.kind != FILE_KIND_REGULAR ||
        (standard_output_status(&output) == 0 && stamp_of(&output) == stamp_of(&status)))
        return "";
    size_t size = 0;
    char *text = read_text_at(path, &size);
    if (text)
        arena_adopt(arena, text);
    return text && strlen(text) == size ? text : "something that is not text";
}

Strings list_folder(Arena *arena, const char *path, const char *pattern)
{
    FolderEntries entries;
    folder_list(arena, path, &entries);
    Strings names = {0};
    for (int i = 0; i < entries.count; i++)
        if (string_matches(entries.items[i].name, pattern))
            ARRAY_PUSH(arena, names, entries.items[i].name);
    return names;
}

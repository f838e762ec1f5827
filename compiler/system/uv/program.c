#include "base/text.h"
#include "system/process.h"

#include <uv.h>

Strings program_files(Arena *arena)
{
    char path[32768];
    size_t size = sizeof path;
    Strings files = {0};
    if (uv_exepath(path, &size) == 0)
        ARRAY_PUSH(arena, files, string_copy(arena, path, size));
    return files;
}

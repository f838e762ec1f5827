#include "name_keys.h"

#include "emit/c_text.h"
#include "system/threads.h"

#include <ctype.h>
#include <string.h>

const char *file_key(Arena *arena, const char *name)
{
    Text key = {.arena = arena};
    for (const char *end = name + strlen(name); name < end;) {
        int length = utf8_length(name, end - name);
        unsigned code = (unsigned char)*name++ & (length > 1 ? 0x7fu >> length : 0xffu);
        for (int i = 1; i < length; i++)
            code = code << 6 | ((unsigned char)*name++ & 0x3fu);
        code = code < 0x80 ? (unsigned)tolower((int)code) : fold_case(code);
        if (code < 0x80)
            text_append_character(&key, (char)code);
        else
            text_printf(&key, "/%x/", code);
    }
    return text_string(&key);
}

NameKeys name_keys(Arena *arena, const char *material)
{
    /* No name holds a ':', so the two kinds of key can share a table. */
    return (NameKeys){{[FILE_KEY] = file_key(arena, material),
                       [C_KEY] = string_format(arena, ":%s", c_constant_prefix(arena, material))}};
}

const char *material_of_manifest(Arena *arena, const char *file)
{
    const char *dot = strrchr(file, '.');
    return dot && string_equals(dot, ".json") ? string_copy(arena, file, dot - file) : NULL;
}

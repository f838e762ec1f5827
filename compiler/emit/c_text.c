#include "emit/c_text.h"

#include "emit/c_names.h"

static bool is_plain(char character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

void append_c_string(Text *text, const char *bytes, size_t size)
{
    text_append_character(text, '"');
    for (size_t i = 0; i < size; i++) {
        size_t start = i;
        /* Two question marks would start a trigraph. */
        while (i < size && is_plain(bytes[i]) && !(bytes[i] == '?' && i > 0 && bytes[i - 1] == '?'))
            i++;
        text_append_bytes(text, bytes + start, i - start);
        if (i < size && bytes[i] == '\n')
            text_append(text, i + 1 < size ? "\\n\"\n    \"" : "\\n");
        else if (i < size)
            text_printf(text, "\\%03o", (unsigned char)bytes[i]);
    }
    text_append_character(text, '"');
}

const char *c_identifier(Arena *arena, const char *name)
{
    Text identifier = {.arena = arena};
    if (is_digit(name[0]) || (name[0] == '_' && name[1] >= 'A' && name[1] <= 'Z'))
        text_append(&identifier, "m");
    for (; *name; name++) {
        if ((unsigned char)*name >= 0x80)
            text_printf(&identifier, "x%02x", (unsigned char)*name);
        else if (*name != ']' || name[1] != '.')
            text_append_bytes(&identifier, is_identifier_character(*name) ? name : "_", 1);
    }
    return text_string(&identifier);
}

const char *c_constant_prefix(Arena *arena, const char *name)
{
    return string_upper_case(arena, c_identifier(arena, name));
}

const char *c_field_name(Arena *arena, const char *name)
{
    const char *field = c_identifier(arena, name);
    return c_name_is_reserved(field) ? string_format(arena, "%s_", field) : field;
}

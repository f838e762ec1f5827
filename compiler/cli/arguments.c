#include "arguments.h"

#include <string.h>

static Argument with_value(ArgumentReader *reader, const OptionName *option, const char *attached)
{
    Argument argument = {.option = option, .value = attached};
    if (option->takes_value && !attached && *reader->rest)
        argument.value = *reader->rest++;
    if (option->takes_value != (argument.value != NULL))
        argument.error = string_format(reader->arena, "--%s takes %s value", option->name,
                                       option->takes_value ? "a" : "no");
    return argument;
}

/* A name may be cut short, as long as no other starts so. */
static Argument read_name(ArgumentReader *reader, const char *text)
{
    const char *equals = strchr(text, '='), *value = equals ? equals + 1 : NULL;
    const char *name = equals ? string_copy(reader->arena, text, (size_t)(equals - text)) : text;
    const OptionName *found = NULL;
    int count = 0;
    for (const OptionName *option = reader->names; option->name; option++) {
        if (string_equals(option->name, name))
            return with_value(reader, option, value);
        if (string_starts_with(option->name, name)) {
            found = option;
            count++;
        }
    }
    if (count == 1)
        return with_value(reader, found, value);
    return (Argument){.error = string_format(reader->arena, "%s option '--%s'",
                                             count ? "ambiguous" : "unknown", name)};
}

static Argument read_letter(ArgumentReader *reader)
{
    const char *letters = reader->letters++;
    const OptionName *option = reader->names;
    while (option->name && option->code != *letters)
        option++;
    if (!option->name)
        return (Argument){.error = string_format(reader->arena, "unknown option '-%s'", letters)};
    if (!option->takes_value)
        return with_value(reader, option, NULL);
    reader->letters = NULL;
    return with_value(reader, option, letters[1] ? letters + 1 : NULL);
}

bool read_argument(ArgumentReader *reader, Argument *argument)
{
    if (reader->letters && *reader->letters) {
        *argument = read_letter(reader);
        return true;
    }
    if (!*reader->rest)
        return false;
    const char *text = *reader->rest++;
    if (reader->only_files || text[0] != '-' || !text[1]) {
        *argument = (Argument){.value = text};
    } else if (text[1] != '-') {
        reader->letters = text + 1;
        *argument = read_letter(reader);
    } else if (text[2]) {
        *argument = read_name(reader, text + 2);
    } else {
        reader->only_files = true;
        return read_argument(reader, argument);
    }
    return true;
}

#include "material/value.h"

#include "base/limits.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *describe(Arena *arena, const Value *value)
{
    static const char *const kinds[] = {"text", "a number", "a boolean", "a list", "an object"};
    return value->text ? string_format(arena, "'%.60s'", value->text) : kinds[value->kind];
}

static bool report_mismatch(Session *session, const Value *value, const char *what,
                            const char *expected)
{
    return report_error(session, value->place, "%s must be %s, not %s", what, expected,
                        describe(session->arena, value));
}

bool parse_number(const char *text, double *number)
{
    size_t size = strspn(text, "0123456789+-.eE");
    char *end = NULL;
    *number = strtod(text, &end);
    return size > 0 && end == text + size && (!*end || string_equals_any_case(end, "f"));
}

bool value_to_boolean(Session *session, const Value *value, const char *what, bool *boolean)
{
    bool spelled = value->kind == VALUE_STRING;
    *boolean = spelled ? string_equals_any_case(value->text, "true") : value->number != 0;
    if (value->kind == VALUE_BOOLEAN ||
        (spelled && (*boolean || string_equals_any_case(value->text, "false"))))
        return true;
    return report_mismatch(session, value, what, "true or false");
}

bool value_to_number(Session *session, const Value *value, const char *what, double *number)
{
    *number = value->number;
    if (value->kind != VALUE_NUMBER &&
        (value->kind != VALUE_STRING || !parse_number(value->text, number)))
        return report_mismatch(session, value, what, "a number");
    /* As it is printed, FLT_MAX is a little larger, and rounds down to itself. */
    if (isnan(*number) || fabs(*number) >= 0x1.ffffffp127)
        return report_mismatch(session, value, what, "a number that a float can hold");
    *number = fmax(-FLT_MAX, fmin(*number, FLT_MAX));
    return true;
}

bool value_to_integer(Session *session, const Value *value, const char *what, int low, int high,
                      int *number)
{
    double exact = 0;
    if (!value_to_number(session, value, what, &exact))
        return false;
    if (exact != floor(exact) || exact < low || exact > high)
        return report_error(session, value->place, "%s must be a whole number from %d to %d", what,
                            low, high);
    *number = (int)exact;
    return true;
}

bool value_to_string(Session *session, const Value *value, const char *what, const char **string)
{
    *string = value->text ? value->text : "";
    if (!**string)
        return report_mismatch(session, value, what, "a word or a string");
    if (strlen(*string) > LIMIT_STRING_BYTES)
        return report_error(session, value->place, "%s is over the limit of %d bytes", what,
                            LIMIT_STRING_BYTES);
    if (!utf8_is_valid(*string))
        return report_error(session, value->place, "%s is not UTF-8; save the file as UTF-8", what);
    for (const char *cursor = *string; *cursor; cursor++)
        if (iscntrl((unsigned char)*cursor))
            return report_error(session, value->place,
                                "%s holds a control character; in a path, write / and not \\",
                                what);
    return true;
}

static bool same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == '_' || *a == '-')
            a++;
        while (*b == '_' || *b == '-')
            b++;
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

int find_choice(const char *word, const char *const *choices, int count)
{
    int index = 0;
    while (index < count && !same_word(word, choices[index]))
        index++;
    return index;
}

static const char *list_choices(Arena *arena, const char *const *choices, int count)
{
    Text list = {.arena = arena};
    for (int i = 0; i < count; i++) {
        if (i > 0)
            text_append(&list, i + 1 < count ? ", " : " or ");
        text_append(&list, choices[i]);
    }
    return text_string(&list);
}

bool value_to_choice(Session *session, const Value *value, const char *what,
                     const char *const *choices, int count, int *choice)
{
    const char *word = value->text ? value->text : "";
    *choice = find_choice(word, choices, count);
    if (*choice < count)
        return true;
    *choice = 0;
    Arena *arena = session->arena;
    return report_error(session, value->place, "%s must be %s, not %s%s", what,
                        list_choices(arena, choices, count), describe(arena, value),
                        string_suggestion(arena, word, choices, count));
}

bool value_to_numbers(Session *session, const Value *value, const char *what, int least, int most,
                      double *numbers)
{
    int count = value->members.count;
    if (value->kind != VALUE_LIST || count < least || count > most) {
        if (least == most)
            return report_error(session, value->place, "%s must be a list of %d numbers", what,
                                most);
        return report_error(session, value->place, "%s must be a list of %d to %d numbers", what,
                            least, most);
    }
    for (int i = 0; i < count; i++)
        if (!value_to_number(session, &value->members.items[i], "each item", &numbers[i]))
            return false;
    return true;
}

Place value_key_place(const Value *member)
{
    return member->key_place.path ? member->key_place : member->place;
}

bool report_unknown_key(Session *session, const Value *member, const char *what,
                        const char *const *keys, int count)
{
    const char *hint = string_suggestion(session->arena, member->key, keys, count);
    if (!*hint)
        hint = string_format(session->arena, "; expected %s",
                             list_choices(session->arena, keys, count));
    return report_error(session, value_key_place(member), "unknown key '%.60s' in %s%s",
                        member->key, what, hint);
}

bool report_repeated_key(Session *session, const Value *member, const Value *first)
{
    return report_error(session, value_key_place(member),
                        "repeated key '%.60s'; it was first set on line %d", member->key,
                        value_key_place(first).line);
}

bool value_to_fields(Session *session, const Value *object, const char *what,
                     const char *const *keys, int count, const Value **found)
{
    if (object->kind != VALUE_OBJECT)
        return report_mismatch(session, object, what, "an object in { }");
    bool ok = true;
    for (int i = 0; i < object->members.count; i++) {
        const Value *member = &object->members.items[i];
        int index = find_choice(member->key, keys, count);
        if (index == count)
            ok = report_unknown_key(session, member, what, keys, count);
        else if (found[index])
            ok = report_repeated_key(session, member, found[index]);
        else
            found[index] = member;
    }
    return ok;
}

const Value *value_items(const Value *value, int *count)
{
    bool empty = value->kind == VALUE_OBJECT && value->members.count == 0;
    *count = value->kind == VALUE_LIST || empty ? value->members.count : 1;
    return value->kind == VALUE_LIST ? value->members.items : value;
}

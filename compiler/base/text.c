#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_reserve(Text *text, size_t size)
{
    if (!text->data || text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 32;
        char *larger = arena_reserve(text->arena, text->capacity);
        text->data = text->data ? memcpy(larger, text->data, text->size) : larger;
    }
    return text->data + text->size;
}

void text_append_bytes(Text *text, const char *bytes, size_t size)
{
    char *end = text_reserve(text, size);
    if (size)
        memcpy(end, bytes, size);
    end[size] = '\0';
    text->size += size;
}

void text_append(Text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_append_character(Text *text, char character)
{
    char *end = text_reserve(text, 1);
    end[0] = character;
    end[1] = '\0';
    text->size++;
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    char small[256];
    va_list first;
    va_copy(first, arguments);
    int size = vsnprintf(small, sizeof small, format, first);
    va_end(first);
    if (size < (int)sizeof small) {
        text_append_bytes(text, small, size < 0 ? 0 : (size_t)size);
        return;
    }
    vsnprintf(text_reserve(text, (size_t)size), (size_t)size + 1, format, arguments);
    text->size += (size_t)size;
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

char *string_copy(Arena *arena, const char *bytes, size_t size)
{
    char *copy = arena_reserve(arena, size + 1);
    copy[size] = '\0';
    return size ? memcpy(copy, bytes, size) : copy;
}

const char *string_format(Arena *arena, const char *format, ...)
{
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

Digits digits_of(unsigned number)
{
    Digits digits = {{0}};
    int count = 1;
    for (unsigned rest = number / 10; rest; rest /= 10)
        count++;
    for (; count > 0; number /= 10)
        digits.text[--count] = (char)('0' + number % 10);
    return digits;
}

const char *float_literal(Arena *arena, float value)
{
    /* Most are 0 or 1, and printf is slow with floats. */
    if (!signbit(value) && value < 1e6f && value == (float)(int)value) {
        Text text = {.arena = arena};
        text_append(&text, digits_of((unsigned)value).text);
        text_append(&text, ".0");
        return text.data;
    }
    char digits[32];
    for (int precision = 6; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)value);
        if (strtof(digits, NULL) == value)
            break;
    }
    return string_format(arena, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

bool string_equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool string_matches(const char *string, const char *pattern)
{
    /* After a mismatch, the last star takes one more character. */
    const char *after_star = NULL, *star_end = NULL;
    while (*string) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = string;
            if (!*pattern)
                return true;
        } else if (*pattern == *string) {
            pattern++;
            string++;
        } else if (after_star) {
            pattern = after_star;
            string = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

const char *string_lower_case(Arena *arena, const char *string)
{
    char *copy = string_copy(arena, string, strlen(string));
    for (char *cursor = copy; *cursor; cursor++)
        *cursor = (char)lower_case(*cursor);
    return copy;
}

const char *string_upper_case(Arena *arena, const char *string)
{
    char *copy = string_copy(arena, string, strlen(string));
    for (char *cursor = copy; *cursor; cursor++)
        if (*cursor >= 'a' && *cursor <= 'z')
            *cursor += 'A' - 'a';
    return copy;
}

bool string_equals_any_case(const char *a, const char *b)
{
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return *a == *b;
}

bool string_ends_with_any_case(const char *string, const char *suffix)
{
    size_t size = strlen(string), suffix_size = strlen(suffix);
    return size >= suffix_size && string_equals_any_case(string + size - suffix_size, suffix);
}

enum { LONGEST_COMPARED = 64 };

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int edit_distance(const char *a, const char *b)
{
    if (strlen(a) > LONGEST_COMPARED || strlen(b) > LONGEST_COMPARED)
        return 2 * LONGEST_COMPARED;
    int row[LONGEST_COMPARED + 1] = {0};
    int size = (int)strlen(b);
    for (int j = 0; j <= size; j++)
        row[j] = j;
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= size; j++) {
            int replaced = diagonal + (lower_case(*a) != lower_case(b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[size];
}

const char *string_nearest(const char *word, const char *const *candidates, int count)
{
    const char *nearest = NULL;
    int limit = least((int)(strlen(word) / 2), LONGEST_COMPARED) + 1;
    for (int i = 0; i < count; i++) {
        int distance = edit_distance(word, candidates[i]);
        if (distance < limit) {
            limit = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

const char *string_suggestion(Arena *arena, const char *word, const char *const *candidates,
                              int count)
{
    const char *nearest = string_nearest(word, candidates, count);
    return nearest ? string_format(arena, "; did you mean '%s'?", nearest) : "";
}

int utf8_length(const char *bytes, size_t size)
{
    static const unsigned smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned code = (unsigned char)bytes[0];
    if (code < 0x80)
        return 1;
    int length = 2 + (code >= 0xE0) + (code >= 0xF0);
    if (code < 0xC0 || code > 0xF4 || (size_t)length > size)
        return 0;
    code &= 0x7Fu >> length;
    for (int i = 1; i < length; i++) {
        if (((unsigned char)bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((unsigned char)bytes[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

bool utf8_is_valid(const char *string)
{
    const char *end = string + strlen(string);
    while (string < end) {
        int length = utf8_length(string, (size_t)(end - string));
        if (!length)
            return false;
        string += length;
    }
    return true;
}

const char *utf8_mended(Arena *arena, const char *string)
{
    size_t size = strlen(string);
    char *copy = string_copy(arena, string, size);
    for (size_t i = 0; i < size;) {
        int length = utf8_length(copy + i, size - i);
        if (!length)
            copy[i] = '?';
        i += (size_t)length;
    }
    return copy;
}

bool is_identifier(const char *string)
{
    if (!*string || is_digit(*string))
        return false;
    while (is_identifier_character(*string))
        string++;
    return !*string;
}

/* Strings in an arena: building and comparing. */
#ifndef OITC_TEXT_H
#define OITC_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* Start one as `Text text = {.arena = arena};`. */
typedef struct Text {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Text;

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const char *bytes, size_t size);
void text_append_character(Text *text, char character);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments);

/* Room for `size` bytes and a NUL after the text. Add those that you fill to `text->size`. */
char *text_reserve(Text *text, size_t size);

/* The text so far, ended by a NUL. */
const char *text_string(const Text *text);

char *string_copy(Arena *arena, const char *bytes, size_t size);
const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* The shortest digits that read back as `value`, with a point or an exponent: valid in GLSL, C
 * and JSON. */
const char *float_literal(Arena *arena, float value);

typedef struct Digits {
    char text[12];
} Digits;

/* As "%u" gives, at a tenth of its cost. */
Digits digits_of(unsigned number);

bool string_equals(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);

/* A '*' in the pattern stands for any text. */
bool string_matches(const char *string, const char *pattern);

/* Only ASCII letters change. */
const char *string_lower_case(Arena *arena, const char *string);
const char *string_upper_case(Arena *arena, const char *string);

/* These ignore the case of ASCII letters. */
bool string_equals_any_case(const char *a, const char *b);
bool string_ends_with_any_case(const char *string, const char *suffix);

/* The candidate that `word` is likeliest a misspelling of, or NULL. */
const char *string_nearest(const char *word, const char *const *candidates, int count);

/* "; did you mean 'x'?", or "". */
const char *string_suggestion(Arena *arena, const char *word, const char *const *candidates,
                              int count);

/* The bytes in the UTF-8 character that starts `bytes`, or 0 if it is malformed. */
int utf8_length(const char *bytes, size_t size);
bool utf8_is_valid(const char *string);

/* A copy with '?' for each malformed byte. */
const char *utf8_mended(Arena *arena, const char *string);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_identifier_character(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           is_digit(character) || character == '_';
}

bool is_identifier(const char *string);

#endif

/* Walks GLSL text token by token, with no preprocessing and no memory of its own. It serves
 * oit_wrap.c. */
#ifndef OIT_TOKENS_H
#define OIT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct token {
    const char *gap; /* the white space and comments before it */
    const char *text;
    size_t size; /* 0 at the end */
    bool starts_line;
    bool in_directive;
    int depth;             /* of braces */
    bool starts_statement; /* or might: it follows a directive, a `;` or a `}` */
} token;

static inline bool is_newline(char letter)
{
    return letter == '\n' || letter == '\r';
}

static inline bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool in_word(char letter)
{
    return is_digit(letter) || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

/* Past one character, or past a line continuation. */
static inline const char *step(const char *at)
{
    if (at[0] != '\\' || !is_newline(at[1]))
        return at + 1;
    return at + (at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

static inline token token_at(const char *at)
{
    token found = {.gap = at};
    for (;;) {
        if (at[0] == '/' && at[1] == '*') {
            const char *end = at + 2;
            while (*end && (end[0] != '*' || end[1] != '/'))
                end++;
            at = *end ? end + 2 : end;
        } else if (at[0] == '/' && at[1] == '/') {
            while (*at && !is_newline(*at))
                at = step(at);
        } else if (*at && (strchr(" \t\v\f\r\n", *at) || step(at) != at + 1)) {
            found.starts_line |= is_newline(*at);
            at = step(at);
        } else {
            break;
        }
    }
    found.text = at;
    while (in_word(at[found.size]))
        found.size++;
    found.size += *at && !found.size;
    return found;
}

static inline token next(token held)
{
    token found = token_at(held.text + held.size);
    found.starts_line |= !held.size;
    found.in_directive = found.starts_line ? *found.text == '#' : held.in_directive;
    found.starts_statement = !found.in_directive && (!held.size || held.in_directive ||
                                                     *held.text == ';' || *held.text == '}');
    found.depth = held.depth;
    if (held.size && !held.in_directive)
        found.depth += (*held.text == '{') - (*held.text == '}');
    return found;
}

/* Its place among `words`, which single spaces part; or -1. */
static inline int find(token held, const char *words)
{
    for (int index = 0; *words; index++) {
        size_t size = 0;
        while (words[size] && words[size] != ' ')
            size++;
        if (size == held.size && *words == *held.text && !memcmp(words, held.text, size))
            return index;
        words += size + (words[size] != 0);
    }
    return -1;
}

static inline bool is(token held, const char *words)
{
    return find(held, words) >= 0;
}

static inline bool accept(token *held, const char *words)
{
    bool fits = is(*held, words);
    if (fits)
        *held = next(*held);
    return fits;
}

static inline bool is_directive(token held, const char *names)
{
    return held.starts_line && *held.text == '#' && (!names || is(next(held), names));
}

static inline token next_line(token held)
{
    do
        held = next(held);
    while (held.size && !held.starts_line);
    return held;
}

/* A name or a keyword outside directives. */
static inline bool is_word(token held)
{
    return held.size && !held.in_directive && in_word(*held.text) && !is_digit(*held.text);
}

/* Whether a token goes on with the code or the directive that `start` stands in. */
static inline bool continues(token start, token held)
{
    return start.in_directive ? !held.starts_line : !held.in_directive;
}

/* The token after the bracket that closes this one. It is the end of the text if none does within
 * `most` tokens. */
static inline token past_group(token held, int most)
{
    for (int nesting = 0; held.size && most--; held = next(held)) {
        nesting += is(held, "( [ {") - is(held, ") ] }");
        if (!nesting)
            return next(held);
    }
    return (token){.gap = "", .text = ""};
}

static inline long read_number(token number)
{
    long value = 0;
    for (size_t i = 0; i < number.size && i < 9 && is_digit(number.text[i]); i++)
        value = 10 * value + number.text[i] - '0';
    return value;
}

#endif

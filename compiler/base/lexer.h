/* Splits GLSL into tokens. A material's header shares its spaces and comments. */
#ifndef OITC_LEXER_H
#define OITC_LEXER_H

#include "base/session.h"

#include <string.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING, /* in double quotes, on one line; only directives have these */
    TOKEN_PUNCTUATION,
    TOKEN_STRAY,       /* a character that GLSL does not have */
    TOKEN_OPEN_COMMENT /* one that never ends */
} TokenKind;

typedef struct Token {
    const char *text; /* not ended by a NUL */
    int size;
    unsigned char kind;
    bool starts_line;
    bool spaced;  /* space or a comment comes before it */
    bool painted; /* a macro's name inside its own expansion, where it stays as it is */
    Place place;
} Token;

typedef ARRAY(Token) Tokens;

typedef struct Lexer {
    Arena *arena;
    const char *cursor, *end;
    const char *line_start;
    const char *path;
    int line, first_column;
    bool at_line_start;
    bool comments_continue; /* a backslash carries a // comment to the next line */
} Lexer;

Lexer lexer_start(Arena *arena, const char *text, size_t size, Place place);
Place lexer_place(const Lexer *lexer);

/* False if it stopped at a comment that never ends. */
bool lexer_skip_space(Lexer *lexer);

/* Whether only spaces and comments are left on this line. */
bool lexer_at_line_end(Lexer *lexer);
Token lexer_next(Lexer *lexer);

/* For TOKEN_STRAY, TOKEN_STRING and TOKEN_OPEN_COMMENT, where none may be. Returns false. */
bool report_unreadable(Session *session, const Token *token);

const char *token_string(Arena *arena, const Token *token);

static inline Token word_token(const char *word)
{
    return (Token){.text = word, .size = (int)strlen(word), .kind = TOKEN_WORD};
}

static inline bool token_is(const Token *token, const char *text)
{
    size_t size = strlen(text);
    return (size_t)token->size == size && memcmp(token->text, text, size) == 0;
}

static inline bool token_starts_with(const Token *token, const char *prefix)
{
    size_t size = strlen(prefix);
    return (size_t)token->size >= size && memcmp(token->text, prefix, size) == 0;
}

static inline bool tokens_equal(const Token *a, const Token *b)
{
    return a->size == b->size && memcmp(a->text, b->text, (size_t)a->size) == 0;
}

/* 1 for an opening bracket of any kind, -1 for a closing one, else 0. */
static inline int token_nesting(const Token *token)
{
    if (token->kind != TOKEN_PUNCTUATION)
        return 0;
    char first = token->text[0];
    return (first == '(' || first == '[' || first == '{') -
           (first == ')' || first == ']' || first == '}');
}

/* Whether it is one of `words`, which single spaces separate. */
bool token_is_one_of(const Token *token, const char *words);

/* Makes each of `words`, which single spaces separate, a key. */
void table_set_words(Table *table, const char *words, const void *value);

static inline void *table_get_token(const Table *table, const Token *token)
{
    return table_get_bytes(table, token->text, (size_t)token->size);
}

static inline void table_set_token(Table *table, const Token *token, const void *value)
{
    table_set_bytes(table, token->text, (size_t)token->size, value);
}

#endif

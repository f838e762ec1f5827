#include "base/lexer.h"

Lexer lexer_start(Arena *arena, const char *text, size_t size, Place place)
{
    return (Lexer){.arena = arena,
                   .cursor = text,
                   .end = text + size,
                   .line_start = text,
                   .path = place.path,
                   .line = place.line,
                   .first_column = place.column,
                   .at_line_start = true};
}

Place lexer_place(const Lexer *lexer)
{
    return (Place){lexer->path, lexer->line,
                   lexer->first_column + (int)(lexer->cursor - lexer->line_start)};
}

static char peek(const Lexer *lexer, int offset)
{
    if (offset >= lexer->end - lexer->cursor)
        return '\0';
    return lexer->cursor[offset];
}

static void advance(Lexer *lexer, int count)
{
    for (; count > 0; count--) {
        if (*lexer->cursor++ == '\n') {
            lexer->line++;
            lexer->line_start = lexer->cursor;
            lexer->first_column = 1;
        }
    }
}

/* The size of a backslash that ends its line, or 0. Editors leave spaces after it unseen. */
static int continuation_size(const Lexer *lexer)
{
    if (peek(lexer, 0) != '\\')
        return 0;
    int size = 1;
    while (peek(lexer, size) == ' ' || peek(lexer, size) == '\t')
        size++;
    if (peek(lexer, size) == '\0')
        return size;
    return peek(lexer, size) == '\n' ? size + 1 : 0;
}

static void skip_line_comment(Lexer *lexer)
{
    while (lexer->cursor < lexer->end && *lexer->cursor != '\n') {
        bool continues =
            lexer->comments_continue && peek(lexer, 0) == '\\' && peek(lexer, 1) == '\n';
        advance(lexer, continues ? 2 : 1);
    }
}

static bool skip_block_comment(Lexer *lexer)
{
    int size = 2;
    while (peek(lexer, size) != '*' || peek(lexer, size + 1) != '/')
        if (peek(lexer, size++) == '\0')
            return false;
    advance(lexer, size + 2);
    return true;
}

/* Text pasted from a web page brings no-break and zero-width spaces, and joined files bring
 * byte-order marks. */
static int space_size(const Lexer *lexer)
{
    char first = peek(lexer, 0);
    if (first == ' ' || (first >= '\t' && first <= '\r'))
        return 1;
    if (first == '\xC2')
        return peek(lexer, 1) == '\xA0' ? 2 : 0;
    if (first == '\xE2')
        return peek(lexer, 1) == '\x80' && peek(lexer, 2) == '\x8B' ? 3 : 0;
    if (first == '\xEF')
        return peek(lexer, 1) == '\xBB' && peek(lexer, 2) == '\xBF' ? 3 : 0;
    return continuation_size(lexer);
}

bool lexer_skip_space(Lexer *lexer)
{
    for (;;) {
        while (peek(lexer, 0) == ' ')
            lexer->cursor++;
        if (peek(lexer, 0) > ' ' && peek(lexer, 0) <= '~' && *lexer->cursor != '/' &&
            *lexer->cursor != '\\')
            return true;
        int size = space_size(lexer);
        if (size) {
            lexer->at_line_start |= *lexer->cursor == '\n';
            advance(lexer, size);
        } else if (peek(lexer, 0) == '/' && peek(lexer, 1) == '/') {
            skip_line_comment(lexer);
        } else if (peek(lexer, 0) != '/' || peek(lexer, 1) != '*') {
            return true;
        } else if (!skip_block_comment(lexer)) {
            return false;
        }
    }
}

bool lexer_at_line_end(Lexer *lexer)
{
    Lexer ahead = *lexer;
    return !lexer_skip_space(&ahead) || ahead.at_line_start || ahead.cursor == ahead.end;
}

static bool continues_number(char next, char previous, bool hexadecimal)
{
    bool exponent = !hexadecimal && (previous == 'e' || previous == 'E');
    return next == '.' || (exponent && (next == '+' || next == '-'));
}

static void drop_continuations(Arena *arena, Token *token)
{
    char *joined = arena_allocate(arena, (size_t)token->size + 1);
    int size = 0;
    for (int i = 0; i < token->size; i++)
        if (token->text[i] != '\\' && token->text[i] != '\n')
            joined[size++] = token->text[i];
    token->text = joined;
    token->size = size;
}

static void read_word(Lexer *lexer, Token *token, TokenKind kind)
{
    bool hexadecimal = peek(lexer, 1) == 'x' || peek(lexer, 1) == 'X';
    bool split = false;
    for (char previous = '\0';;) {
        const char *at = lexer->cursor;
        while (at < lexer->end && is_identifier_character(*at))
            previous = *at++;
        lexer->cursor = at;
        if (kind == TOKEN_NUMBER && continues_number(peek(lexer, 0), previous, hexadecimal)) {
            previous = *lexer->cursor++;
        } else if (peek(lexer, 0) == '\\' && peek(lexer, 1) == '\n') {
            advance(lexer, 2);
            split = true;
        } else {
            break;
        }
    }
    token->kind = (unsigned char)kind;
    token->size = (int)(lexer->cursor - token->text);
    if (split)
        drop_continuations(lexer->arena, token);
}

static bool stands_alone(char character)
{
    return character == '(' || character == ')' || character == ',' || character == ';' ||
           character == '.' || character == '{' || character == '}';
}

static int punctuation_size(char first, char second, char third)
{
    if (first == '\0' || !strchr("=*+-/[]<>!&|^%?:~#", first))
        return 0;
    if (second == first && (first == '<' || first == '>'))
        return third == '=' ? 3 : 2;
    if (second == first && strchr("+-&|^#", first))
        return 2;
    return second == '=' && strchr("+-*/%<>=!&|^", first) ? 2 : 1;
}

/* A backslash at the end of a line may split an operator, as it may a word. */
static bool read_punctuation(Lexer *lexer, Token *token)
{
    int offsets[3] = {0};
    for (int i = 1; i < COUNT_OF(offsets); i++) {
        offsets[i] = offsets[i - 1] + 1;
        while (peek(lexer, offsets[i]) == '\\' && peek(lexer, offsets[i] + 1) == '\n')
            offsets[i] += 2;
    }
    int size = punctuation_size(peek(lexer, 0), peek(lexer, offsets[1]), peek(lexer, offsets[2]));
    if (size == 0)
        return false;
    token->kind = TOKEN_PUNCTUATION;
    token->size = offsets[size - 1] + 1;
    advance(lexer, token->size);
    if (token->size > size)
        drop_continuations(lexer->arena, token);
    return true;
}

static int string_size(const Lexer *lexer)
{
    if (peek(lexer, 0) != '"')
        return 0;
    for (int size = 1; peek(lexer, size) != '\0' && peek(lexer, size) != '\n'; size++)
        if (peek(lexer, size) == '"')
            return size + 1;
    return 0;
}

static void read_symbol(Lexer *lexer, Token *token)
{
    if (read_punctuation(lexer, token))
        return;
    token->kind = TOKEN_STRING;
    token->size = string_size(lexer);
    if (!token->size) {
        int size = utf8_length(lexer->cursor, (size_t)(lexer->end - lexer->cursor));
        token->kind = TOKEN_STRAY;
        token->size = size ? size : 1;
    }
    lexer->cursor += token->size;
}

Token lexer_next(Lexer *lexer)
{
    const char *start = lexer->cursor;
    bool closed = lexer_skip_space(lexer);
    Token token = {.text = lexer->cursor,
                   .starts_line = lexer->at_line_start,
                   .spaced = lexer->cursor != start,
                   .place = lexer_place(lexer)};
    lexer->at_line_start = false;
    char first = peek(lexer, 0);
    if (!closed) {
        token.kind = TOKEN_OPEN_COMMENT;
        lexer->cursor = lexer->end;
    } else if (is_digit(first) || (first == '.' && is_digit(peek(lexer, 1)))) {
        read_word(lexer, &token, TOKEN_NUMBER);
    } else if (is_identifier_character(first)) {
        read_word(lexer, &token, TOKEN_WORD);
    } else if (stands_alone(first)) {
        token.kind = TOKEN_PUNCTUATION;
        token.size = 1;
        lexer->cursor++;
    } else if (lexer->cursor < lexer->end) {
        read_symbol(lexer, &token);
    }
    return token;
}

bool report_unreadable(Session *session, const Token *token)
{
    if (token->kind == TOKEN_OPEN_COMMENT)
        return report_error(session, token->place, "this comment never ends");
    if (token->kind == TOKEN_STRING)
        return report_error(session, token->place, "GLSL has no strings");
    if (!utf8_length(token->text, (size_t)token->size))
        return report_error(session, token->place, "this is not UTF-8 text; save it as UTF-8");
    return report_error(session, token->place, "the character '%.*s' is not part of GLSL%s",
                        token->size, token->text,
                        token->size > 1 ? ", which is ASCII outside comments" : "");
}

const char *token_string(Arena *arena, const Token *token)
{
    return string_copy(arena, token->text, (size_t)token->size);
}

bool token_is_one_of(const Token *token, const char *words)
{
    if (token->size == 0 || token->text[0] == '\0')
        return false;
    for (const char *at = words; (at = strchr(at, token->text[0])); at++) {
        if (at > words && at[-1] != ' ')
            continue;
        int size = 0;
        while (size < token->size && at[size] == token->text[size] && at[size] > ' ')
            size++;
        if (size == token->size && (at[size] == ' ' || at[size] == '\0'))
            return true;
    }
    return false;
}

void table_set_words(Table *table, const char *words, const void *value)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        table_set_bytes(table, words, size, value);
        words += size + (words[size] == ' ');
    }
}

#include "glsl/shader.h"

const char *const stage_names[STAGE_COUNT] = {"vertex", "fragment", "tessControl", "tessEvaluation",
                                              "geometry"};

Shader shader_start(Session *session, Stage stage, Place place)
{
    Arena *arena = &session->scratch;
    return (Shader){.session = session,
                    .arena = arena,
                    .stage = stage,
                    .place = place,
                    .prologue = {.arena = arena},
                    .sets = {.arena = arena},
                    .globals = {.arena = arena}};
}

void append_generated(Arena *arena, Tokens *tokens, const char *text, Place place)
{
    Lexer lexer = lexer_start(arena, text, strlen(text), place);
    lexer.at_line_start = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        token.place = place;
        ARRAY_PUSH(arena, *tokens, token);
    }
}

void copy_tokens(const Shader *shader, Tokens *tokens, int begin, int end)
{
    for (int i = begin; i < end; i++)
        ARRAY_PUSH(shader->arena, *tokens, *token_at(shader, i));
}

void replace_token(Token *token, const char *text)
{
    token->text = text;
    token->size = (int)strlen(text);
}

void rename_token(const Shader *shader, Token *token)
{
    replace_token(token, string_format(shader->arena, RENAMED "%.*s", token->size, token->text));
}

const char *name_as_written(Arena *arena, const char *name)
{
    const char *prefix = strstr(name, RENAMED);
    while (prefix && prefix > name && prefix[-1] != '.')
        prefix = strstr(prefix + 1, RENAMED);
    return prefix ? string_format(arena, "%.*s%s", (int)(prefix - name), name,
                                  name_as_written(arena, prefix + strlen(RENAMED)))
                  : name;
}

void erase_tokens(Tokens *tokens, int begin, int end)
{
    for (int i = begin; i < end && i < tokens->count; i++)
        replace_token(&tokens->items[i], "");
}

void prepend_generated(Shader *shader, const char *text)
{
    Tokens tokens = {0};
    append_generated(shader->arena, &tokens, text, shader->place);
    copy_tokens(shader, &tokens, 0, shader->tokens.count);
    shader->tokens = tokens;
    shader->spirv = (Spirv){0};
    shader_find_declarations(shader);
}

void adopt_edits(Shader *shader, Tokens edited)
{
    Tokens *tokens = &shader->tokens;
    *tokens = (Tokens){0};
    bool starts_line = false;
    for (const Token *token = edited.items; token < edited.items + edited.count; token++) {
        int first = tokens->count;
        starts_line |= token->starts_line;
        if (memchr(token->text, ' ', (size_t)token->size))
            append_generated(shader->arena, tokens, token_string(shader->arena, token),
                             token->place);
        else if (token->size)
            ARRAY_PUSH(shader->arena, *tokens, *token);
        if (first == tokens->count)
            continue;
        tokens->items[first].starts_line |= starts_line;
        tokens->items[first].spaced |= token->spaced;
        starts_line = false;
    }
    shader->spirv = (Spirv){0};
    shader_find_declarations(shader);
}

void drop_erased_tokens(Shader *shader)
{
    int kept = 0;
    while (kept < shader->tokens.count && shader->tokens.items[kept].size > 0)
        kept++;
    bool starts_line = false;
    for (int i = kept; i < shader->tokens.count; i++) {
        Token token = shader->tokens.items[i];
        token.starts_line |= starts_line;
        starts_line = token.size == 0 && token.starts_line;
        if (token.size > 0)
            shader->tokens.items[kept++] = token;
    }
    if (kept < shader->tokens.count) {
        shader->tokens.count = kept;
        shader_find_declarations(shader);
    }
}

const Token *find_word(const Shader *shader, const char *words)
{
    bool initials[256] = {false};
    for (const char *word = words; *word; word++)
        initials[(unsigned char)*word] |= word == words || word[-1] == ' ';
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (initials[(unsigned char)token->text[0]] && token_is_one_of(token, words))
            return token;
    }
    return NULL;
}

bool has_extension(const Shader *shader, const char *name)
{
    for (int i = 0; i < shader->extensions.count; i++)
        if (string_equals(shader->extensions.items[i].name, name))
            return true;
    return false;
}

void require_extension(Shader *shader, const char *name)
{
    if (!has_extension(shader, name))
        ARRAY_PUSH(shader->arena, shader->extensions, (Extension){name, "require"});
}

void wrap_main(Shader *shader, const char *inner, const char *before, const char *after)
{
    Place place = shader->place;
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        if (token_is(token, "main") && token_is(token_at(shader, i + 1), "(")) {
            replace_token(token, inner);
            place = token->place;
        }
    }
    append_generated(
        shader->arena, &shader->tokens,
        string_format(shader->arena, "\nvoid main() {\n%s\n%s();\n%s\n}", before, inner, after),
        place);
}

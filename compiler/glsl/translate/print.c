/* Tokens back to text, on the lines that the user gave them. */
#include "glsl/shader.h"

static bool is_operator_character(char character)
{
    return strchr("+-*/%<>=!&|^", character) != NULL;
}

/* Tokens that a macro or an edit brought together must not run into one. */
static inline bool would_merge(const Token *previous, const Token *token)
{
    char last = previous->text[previous->size - 1], first = token->text[0];
    if (is_identifier_character(first))
        return is_identifier_character(last) || previous->kind == TOKEN_NUMBER;
    return is_operator_character(first) && is_operator_character(last) &&
           previous->text + previous->size != token->text;
}

static void start_line(Text *text, int depth)
{
    enum { DEEPEST = 8 };
    text_append_character(text, '\n');
    for (int i = 0; i < depth && i < DEEPEST; i++)
        text_append_bytes(text, "    ", 4);
}

const char *print_tokens(Arena *arena, const Tokens *tokens, int begin, int end)
{
    Text text = {.arena = arena};
    const Token *previous = NULL;
    for (const Token *token = tokens->items + begin; token < tokens->items + end; token++) {
        if (token->size == 0)
            continue;
        if (previous && (token->spaced || token->starts_line || would_merge(previous, token)))
            text_append_character(&text, ' ');
        text_append_bytes(&text, token->text, (size_t)token->size);
        previous = token;
    }
    return text_string(&text);
}

static const char *print_body(const Shader *shader)
{
    Text text = {.arena = shader->arena};
    if (shader->tests_early)
        text_append(&text, "#ifdef OIT_EARLY_TESTS\nlayout(early_fragment_tests) in;\n#endif\n");
    text_append(&text, text_string(&shader->prologue));
    const Token *previous = NULL;
    bool starts_line = false;
    int depth = 0;
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        starts_line |= token->starts_line;
        if (token->size == 0)
            continue;
        int nesting = token_nesting(token);
        if (previous && starts_line)
            start_line(&text, depth - (nesting < 0));
        else if (previous && (token->spaced || would_merge(previous, token)))
            text_append_character(&text, ' ');
        if (token_is(token, "main") && token_is(token_at(shader, i + 1), "(") &&
            shader->stage != STAGE_TESS_CONTROL) /* whose barrier() must be in `main` itself */
            text_append(&text, "oit_");
        text_append_bytes(&text, token->text, (size_t)token->size);
        depth += nesting;
        previous = token;
        starts_line = false;
    }
    text_append_character(&text, '\n');
    return string_copy(shader->session->arena, text.data, text.size);
}

StageText shader_print(const Shader *shader)
{
    Text directives = {.arena = shader->session->arena};
    for (int i = 0; i < shader->extensions.count; i++)
        text_printf(&directives, "#extension %s : %s\n", shader->extensions.items[i].name,
                    shader->extensions.items[i].behaviour);
    if (shader->invariant_all)
        text_append(&directives, "#pragma STDGL invariant(all)\n");
    const char *body = print_body(shader);
    const char *colour = shader->colour ? shader->colour : "";
    return (StageText){text_string(&directives), body, body,
                       string_copy(shader->session->arena, colour, strlen(colour))};
}

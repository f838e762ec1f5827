/* Edits that every target needs, made before validation so that the SPIR-V shows them too. */
#include "glsl/shader.h"

#include <stdlib.h>

static bool check_names(const Shader *shader)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (token->text[0] != 'o' && token->text[0] != 'O')
            continue;
        if (token_is(token, "oit_sceneColor")) {
            if (!shader->separator)
                return report_error(
                    shader->session, token->place,
                    "only the fragment shader of a material with 'separator : true' "
                    "can call oit_sceneColor");
        } else if (token_starts_with(token, "oit_") || token_starts_with(token, "OIT_") ||
                   token_starts_with(token, "oitc_")) {
            return report_error(shader->session, token->place,
                                "'%.*s' cannot be used: names that start with oit_, OIT_ or oitc_ "
                                "are reserved",
                                token->size, token->text);
        }
    }
    return true;
}

static bool check_main(const Shader *shader)
{
    /* Where `main` stands but was not understood, glslang can say what is wrong. */
    return find_word(shader, "main") ||
           report_error(shader->session, shader->place, "the %s shader has no main function",
                        stage_names[shader->stage]);
}

static bool follows_run_time_state(const Shader *shader, int begin, int end)
{
    for (int i = begin; i < end; i++) {
        const Token *token = token_at(shader, i);
        if (token->kind != TOKEN_WORD || token_is(token_at(shader, i - 1), "."))
            continue;
        const Declaration *global = table_get_token(&shader->globals, token);
        /* What is neither a global, a call nor a literal is a built-in or a block's member. */
        bool called = token_is_one_of(token_at(shader, i + 1), "( [");
        if (global ? global->storage != STORAGE_CONST
                   : !called && !token_is_one_of(token, "true false"))
            return true;
    }
    return false;
}

static bool needs_hoisting(const Shader *shader, const Declaration *declaration)
{
    if (declaration->kind != DECLARATION_VARIABLES || declaration->storage != STORAGE_NONE)
        return false;
    for (int i = 0; i < declaration->declarators.count; i++) {
        const Declarator *declarator = &declaration->declarators.items[i];
        if (follows_run_time_state(shader, declarator->equals, declarator->end))
            return true;
    }
    return false;
}

/* `T x = e;` becomes `T x; void name() { x = e; }`. */
static void hoist(const Shader *shader, const Declaration *declaration, const char *name,
                  Tokens *tokens)
{
    int copied = declaration->begin;
    for (int i = 0; i < declaration->declarators.count; i++) {
        const Declarator *declarator = &declaration->declarators.items[i];
        copy_with_sizes(shader, tokens, copied, declarator->equals, declarator);
        copied = declarator->end;
    }
    copy_tokens(shader, tokens, copied, declaration->end);
    Place place = declared_name(shader, declaration)->place;
    append_generated(shader->arena, tokens, string_format(shader->arena, "\nvoid %s() {", name),
                     place);
    for (int i = 0; i < declaration->declarators.count; i++) {
        const Declarator *declarator = &declaration->declarators.items[i];
        if (declarator->equals == declarator->end)
            continue;
        copy_tokens(shader, tokens, declarator->name, declarator->name + 1);
        copy_tokens(shader, tokens, declarator->equals, declarator->end);
        append_generated(shader->arena, tokens, ";", place);
    }
    append_generated(shader->arena, tokens, " }", place);
}

/* WebGL 1 and desktop GL let a global start from a uniform; ES 3.00 does not. */
static void hoist_initialisers(Shader *shader)
{
    Tokens tokens = {0};
    Text calls = {.arena = shader->arena};
    int copied = 0;
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (!needs_hoisting(shader, declaration))
            continue;
        const char *name = string_format(shader->arena, "oitc_initialise%d", i);
        copy_tokens(shader, &tokens, copied, declaration->begin);
        hoist(shader, declaration, name, &tokens);
        text_printf(&calls, "%s();\n", name);
        copied = declaration->end;
    }
    if (copied == 0)
        return;
    copy_tokens(shader, &tokens, copied, shader->tokens.count);
    shader->tokens = tokens;
    wrap_main(shader, "oitc_main", text_string(&calls), "");
    shader_find_declarations(shader);
}

static bool report_second_output(const Shader *shader, const Token *token)
{
    return report_error(shader->session, token->place,
                        "a material has one colour output, at location 0; the other draw buffers "
                        "belong to the transparency passes");
}

/* However it is spelt: 0, 0u or 0x0. */
static bool is_integer(const Shader *shader, int index, long value)
{
    const Token *token = token_at(shader, index);
    if (token->kind != TOKEN_NUMBER)
        return false;
    char *end = NULL;
    return strtol(token_string(shader->arena, token), &end, 0) == value &&
           (!*end || string_equals_any_case(end, "u"));
}

static bool is_subscript(const Shader *shader, int open, long value)
{
    return token_is(token_at(shader, open), "[") && is_integer(shader, open + 1, value) &&
           token_is(token_at(shader, open + 2), "]");
}

static bool replace_fragment_data(Shader *shader)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        if (!token_is(token_at(shader, i), "gl_FragData"))
            continue;
        if (!is_subscript(shader, i + 1, 0))
            return report_second_output(shader, token_at(shader, i));
        replace_token(&shader->tokens.items[i], "gl_FragColor");
        erase_tokens(&shader->tokens, i + 1, i + 4);
    }
    return true;
}

static bool check_only_output(const Shader *shader, const Declaration *output)
{
    const Declaration *end = shader->declarations.items + shader->declarations.count;
    for (const Declaration *later = output + 1; later < end; later++)
        if (later->storage == STORAGE_OUT)
            return report_second_output(shader, declared_name(shader, later));
    if (output->declarators.count > 1)
        return report_second_output(shader, token_at(shader, output->declarators.items[1].name));
    for (int i = output->begin; i < output->end; i++) {
        const Token *token = token_at(shader, i);
        bool placed = i < output->type && token_is_one_of(token, "location index");
        if ((placed && !is_integer(shader, i + 2, 0)) ||
            (token_is(token, "[") && !is_subscript(shader, i, 1)))
            return report_second_output(shader, token);
    }
    return true;
}

/* As in `colour[i]`, which WebGL does not allow of an output. */
static bool is_indexed_by_variable(const Shader *shader, const Token *name)
{
    for (int i = 0; i + 2 < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (tokens_equal(token, name) && token_is(token + 1, "[") &&
            !(token[2].kind == TOKEN_NUMBER && token_is(token_at(shader, i + 3), "]")))
            return true;
    }
    return false;
}

static void buffer_fragment_colour(Shader *shader)
{
    Tokens tokens = {0};
    append_generated(shader->arena, &tokens, "vec4 oitc_fragColor = vec4(0.0);", shader->place);
    for (int i = 0; i < shader->tokens.count; i++) {
        if (token_is(token_at(shader, i), "gl_FragColor"))
            replace_token(&shader->tokens.items[i], "oitc_fragColor");
        copy_tokens(shader, &tokens, i, i + 1);
    }
    shader->tokens = tokens;
    wrap_main(shader, "oitc_bufferedMain", "", "gl_FragColor = oitc_fragColor;");
    shader_find_declarations(shader);
}

/* Any other output than a plain vec4 becomes a global that is copied into one. */
static bool widen_output(Shader *shader, const Declaration *output)
{
    static const char *const padding[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    const Token *type_name = token_at(shader, output->type), *name = declared_name(shader, output);
    const GlslType *type = token_type(type_name);
    if (!type || type->scalar != SCALAR_FLOAT || type->columns > 1)
        return report_error(
            shader->session, type_name->place,
            "the colour output must be a vec4, vec3, vec2 or float, so that it can be blended");
    bool is_array = output->type_end > output->type + 1 ||
                    token_is(token_at(shader, output->declarators.items[0].name + 1), "[");
    if (type->rows == 4 && !is_array && !is_indexed_by_variable(shader, name))
        return true;
    const char *copy = string_format(shader->arena, "oitc_colour = vec4(%.*s%s%s);", name->size,
                                     name->text, is_array ? "[0]" : "", padding[type->rows - 1]);
    const char *clear = string_format(shader->arena, "%.*s%s = %s(0.0);", name->size, name->text,
                                      is_array ? "[0]" : "", type->name);
    Place place = name->place;
    erase_tokens(&shader->tokens, output->begin, output->type);
    append_generated(shader->arena, &shader->tokens, "\nout vec4 oitc_colour;", place);
    wrap_main(shader, "oitc_bufferedMain", clear, copy);
    return true;
}

/* As after `void f() {};`, which most drivers take and ES does not allow. */
static void erase_stray_semicolons(Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        int begin = shader->declarations.items[i].begin;
        if (token_is(token_at(shader, begin), ";"))
            erase_tokens(&shader->tokens, begin, begin + 1);
    }
}

/* WebGL 1 takes `vec3[9] name` for `vec3 name[9]`, and ES 1.00 does not. */
static void move_array_sizes(Shader *shader)
{
    Token *tokens = shader->tokens.items;
    int depth = 0;
    bool moved = false;
    for (int i = 1; i < shader->tokens.count; i++) {
        depth += token_is(&tokens[i], "(") - token_is(&tokens[i], ")");
        if (!token_is(&tokens[i], "[") || tokens[i - 1].kind != TOKEN_WORD)
            continue;
        int end = skip_brackets(shader, i);
        Token name = *token_at(shader, end);
        if (name.kind != TOKEN_WORD ||
            !token_is_one_of(token_at(shader, end + 1), depth ? ", )" : ";"))
            continue;
        memmove(&tokens[i + 1], &tokens[i], (size_t)(end - i) * sizeof(Token));
        tokens[i] = name;
        moved = true;
    }
    if (moved)
        shader_find_declarations(shader);
}

bool shader_normalise(Shader *shader)
{
    if (!language_has(shader->language, FEATURE_NEW_SPELLINGS))
        move_array_sizes(shader);
    hoist_initialisers(shader);
    erase_stray_semicolons(shader);
    if (shader->stage == STAGE_FRAGMENT) {
        const Declaration *output = find_colour_output(shader);
        if (!replace_fragment_data(shader) ||
            (output && !(check_only_output(shader, output) && widen_output(shader, output))))
            return false;
    }
    drop_erased_tokens(shader);
    Token built_in = word_token("gl_FragColor");
    if (shader->stage == STAGE_FRAGMENT && !find_colour_output(shader) &&
        is_indexed_by_variable(shader, &built_in))
        buffer_fragment_colour(shader);
    return true;
}

bool shader_check_source(Shader *shader)
{
    if (!shader_check_complexity(shader) || !check_names(shader))
        return false;
    shader_find_declarations(shader);
    return shader_resolve_redeclarations(shader) && check_main(shader);
}

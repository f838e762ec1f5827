/* Edits that every target needs, made before validation so that the SPIR-V shows them too. */
#include "glsl/shader.h"

static bool check_names(Shader *shader)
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
        } else if (token_is_one_of(token, "oit_sceneDistance oit_ownDistance oit_seeThrough")) {
            shader->reads_frame = true;
            shader->reads_distances |= !token_is(token, "oit_seeThrough");
            if (shader->stage != STAGE_FRAGMENT)
                return report_error(shader->session, token->place,
                                    "only a fragment shader can call %.*s", token->size,
                                    token->text);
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
    Place first = token_at(shader, 0)->place;
    bool is_included = first.path && !string_equals(first.path, shader->place.path);
    /* Where `main` stands but was not understood, glslang can say what is wrong. */
    return find_word(shader, "main") ||
           report_error(shader->session, is_included ? first : shader->place,
                        "the %s shader has no main function", stage_names[shader->stage]);
}

/* glslang crashes on a block that has a function's name. */
static bool check_block_names(const Shader *shader)
{
    Table functions = {.arena = shader->arena};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        const Token *name = token_at(shader, declaration->type);
        if (declaration->kind >= DECLARATION_PROTOTYPE)
            table_set_token(&functions, declared_name(shader, declaration), declaration);
        else if (declaration->kind == DECLARATION_BLOCK && table_get_token(&functions, name))
            return report_error(shader->session, name->place, "'%.*s' is already a function",
                                name->size, name->text);
    }
    return true;
}

/* A program's choice of subroutines is lost at each glUseProgram, which every bind calls. */
static bool check_subroutines(const Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Token *first = token_at(shader, shader->declarations.items[i].type);
        if (token_is(first, "subroutine") && !table_get(&shader->structs, "subroutine"))
            return report_error(shader->session, first->place,
                                "subroutines are not supported; choose the function with a "
                                "uniform, or with one of the material's 'options'");
    }
    return true;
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
        /* A separator's `main` runs once for each face, and must start afresh. */
        if ((shader->separator && declarator->equals < declarator->end &&
             !token_is(token_at(shader, declarator->equals + 1), "{")) ||
            follows_run_time_state(shader, declarator->equals, declarator->end))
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

/* A list in braces cannot be assigned, and barrier() must stay in `main`. Such a shader is left as
 * it is, which desktop GLSL allows; for ES it is lowered. */
static bool can_hoist(const Shader *shader, const Declaration *declaration)
{
    for (int i = 0; i < declaration->declarators.count; i++)
        if (token_is(token_at(shader, declaration->declarators.items[i].equals + 1), "{"))
            return false;
    return shader->stage != STAGE_TESS_CONTROL;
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
        if (!can_hoist(shader, declaration))
            return;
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
    drop_erased_tokens(shader);
    return shader->stage != STAGE_FRAGMENT || shader_normalise_outputs(shader);
}

bool shader_check_source(Shader *shader)
{
    if (!shader_check_complexity(shader) || !check_names(shader))
        return false;
    shader_find_declarations(shader);
    return shader_resolve_redeclarations(shader) && check_main(shader) &&
           check_subroutines(shader) && check_block_names(shader);
}

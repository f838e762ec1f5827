/* Desktop GLSL lets a shader declare some built-ins again. The wrapper has used them before the
 * user's code begins, and ES has no such thing, so these declarations go and their meaning stays.
 */
#include "glsl/shader.h"

/* The wrapper needs the usual gl_FragCoord, so the user's code calls this in its place. The
 * runtime sets oit_window to the size of the host's framebuffer. */
static const char *coordinate_function(const Shader *shader, bool from_top, bool whole_centres)
{
    return string_format(
        shader->arena,
        "%s\nvec4 oitc_fragCoord() {\n"
        "return vec4(vec2(gl_FragCoord.x, %sgl_FragCoord.y)%s, gl_FragCoord.zw);\n}",
        from_top ? "\nuniform vec4 oit_window;" : "", from_top ? "oit_window.y - " : "",
        whole_centres ? " - 0.5" : "");
}

static void move_coordinate(Shader *shader, bool from_top, bool whole_centres, Place place)
{
    Tokens tokens = {0};
    append_generated(shader->arena, &tokens, coordinate_function(shader, from_top, whole_centres),
                     place);
    for (int i = 0; i < shader->tokens.count; i++) {
        Token token = shader->tokens.items[i];
        bool is_coordinate = token_is(&token, "gl_FragCoord");
        if (is_coordinate)
            replace_token(&token, "oitc_fragCoord");
        ARRAY_PUSH(shader->arena, tokens, token);
        if (is_coordinate)
            append_generated(shader->arena, &tokens, "()", token.place);
    }
    shader->tokens = tokens;
    shader_find_declarations(shader);
}

/* The wrapper discards and writes depth, which early tests would not wait for. So it says in which
 * passes they hold. With them, the depth that a shader writes is ignored. */
static void take_early_tests(Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->kind != DECLARATION_OTHER || declaration->storage != STORAGE_IN ||
            find_layout_word(shader, declaration, "early_fragment_tests") < 0)
            continue;
        shader->tests_early = true;
        erase_tokens(&shader->tokens, declaration->begin, declaration->end);
    }
    if (!shader->tests_early)
        return;
    drop_erased_tokens(shader);
    if (find_word(shader, "gl_FragDepth")) {
        rename_variable(shader, word_token("gl_FragDepth"), "oitc_ignoredDepth");
        prepend_generated(shader, "highp float oitc_ignoredDepth;");
    }
}

static bool is_used_in_code(const Shader *shader, const Token *name)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *function = &shader->declarations.items[i];
        for (int at = function->begin; function->kind == DECLARATION_FUNCTION && at < function->end;
             at++)
            if (tokens_equal(token_at(shader, at), name))
                return true;
    }
    return false;
}

/* All that gl_PerVertex can add is the number of distances, which a variable index needs. So gl_in
 * and gl_out, which the wrapper does not use, stay if they give it. */
static void erase_per_vertex(Shader *shader, const Declaration *block)
{
    Text kept = {.arena = shader->arena};
    for (int i = block->type; i < block->end; i++)
        if (token_is_one_of(token_at(shader, i), "gl_ClipDistance gl_CullDistance") &&
            !token_is(token_at(shader, i + 2), "]") && is_used_in_code(shader, token_at(shader, i)))
            text_printf(&kept, "out float %s; ",
                        print_tokens(shader->arena, &shader->tokens, i, skip_operand(shader, i)));
    if (kept.size && block->declarators.count)
        return;
    erase_tokens(&shader->tokens, block->begin, block->end);
    replace_token(&shader->tokens.items[block->begin], text_string(&kept));
}

/* A layout on gl_FragDepth is only a hint, and gl_PerVertex only lists what is used. */
static bool can_be_dropped(const Shader *shader, const Declaration *declaration)
{
    const Token *name = declared_name(shader, declaration);
    return language_has(shader->language, FEATURE_REDECLARATIONS) &&
           declaration->declarators.count <= 1 &&
           token_is_one_of(name, shader->stage == STAGE_FRAGMENT
                                     ? "gl_FragCoord gl_FragDepth gl_SampleMask"
                                     : "gl_PerVertex gl_in gl_out");
}

bool shader_resolve_redeclarations(Shader *shader)
{
    bool from_top = false, whole_centres = false, erased = false;
    Place place = shader->place;
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        const Token *name = declared_name(shader, declaration);
        if (!declaration->storage || !token_starts_with(name, "gl_") ||
            token_is_one_of(name, "gl_ClipDistance gl_CullDistance"))
            continue;
        if (!can_be_dropped(shader, declaration))
            return report_error(shader->session, name->place,
                                "the built-in '%.*s' cannot be declared again", name->size,
                                name->text);
        if (token_is(name, "gl_FragCoord")) {
            from_top |= find_layout_word(shader, declaration, "origin_upper_left") >= 0;
            whole_centres |= find_layout_word(shader, declaration, "pixel_center_integer") >= 0;
            place = name->place;
        }
        if (declaration->kind == DECLARATION_BLOCK)
            erase_per_vertex(shader, declaration);
        else
            erase_tokens(&shader->tokens, declaration->begin, declaration->end);
        erased = true;
    }
    if (erased)
        adopt_edits(shader, shader->tokens);
    if (shader->stage == STAGE_FRAGMENT)
        take_early_tests(shader);
    if (from_top || whole_centres)
        move_coordinate(shader, from_top, whole_centres, place);
    return true;
}

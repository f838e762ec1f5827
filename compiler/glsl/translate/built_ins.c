#include "glsl/translate/editor.h"

/* The user's functions that have the name of a built-in one of the target. Those that the source's
 * language has too are overloads, and only lowering can tell which calls are which. */
static void rename_clashing_functions(Editor *editor)
{
    const Shader *source = editor->source;
    const Language *from = source->language, *to = editor->edited->language;
    Table clashing = {.arena = source->arena};
    for (int i = 0; i < source->declarations.count; i++) {
        const Token *name = declared_name(source, &source->declarations.items[i]);
        if (source->declarations.items[i].kind < DECLARATION_PROTOTYPE)
            continue;
        bool is_old_lookup = find_old_word(name) != NULL;
        bool overloads_newer = to->profile == PROFILE_ES && language_has_word(from, name) &&
                               language_has_word(to, name);
        if (token_is_one_of(name, common_functions) || overloads_newer ||
            (is_old_lookup && !language_has(from, FEATURE_NEW_BUILT_INS)))
            editor->needs_lowering = true;
        else if (is_old_lookup ||
                 (to->profile == PROFILE_DESKTOP && token_is_one_of(name, desktop_functions)))
            table_set_token(&clashing, name, name);
    }
    for (int i = 0; clashing.count && i < source->tokens.count; i++)
        if (table_get_token(&clashing, token_at(source, i)) &&
            token_is(token_at(source, i + 1), "("))
            rename_token(editor->edited, &editor->edited->tokens.items[i]);
}

static void raise_built_ins(Editor *editor)
{
    for (int i = 0; i < editor->source->tokens.count; i++) {
        const oit_old_word *old = find_old_built_in(editor->source, i);
        if (old)
            replace_token(&editor->edited->tokens.items[i], old->name);
    }
}

/* The name that the first argument of the call at `open` ends with: `b` in `a[i].b`. */
static const Token *sampler_argument(const Shader *shader, int open)
{
    const Token *name = token_at(shader, open);
    for (int i = open + 1; i < shader->tokens.count && !token_is_one_of(token_at(shader, i), ", )");
         i = skip_brackets(shader, i))
        name = token_at(shader, i)->kind == TOKEN_WORD ? token_at(shader, i) : name;
    return name;
}

/* `textureLod` becomes "texture", a kind of sampler, "Lod", and in a fragment shader "EXT".
 * `samplers` holds the type that each name was last declared with. */
static void age_lookup(Editor *editor, const Table *samplers, int index)
{
    Token *token = &editor->edited->tokens.items[index];
    const Token *type = table_get_token(samplers, sampler_argument(editor->source, index + 1));
    const char *rest = token_string(editor->edited->arena, token) + strlen("texture");
    bool extended =
        editor->source->stage == STAGE_FRAGMENT && !token_is_one_of(token, "texture textureProj");
    replace_token(token, string_format(editor->edited->arena, "texture%s%s%s",
                                       type && token_is(type, "samplerCube") ? "Cube" : "2D", rest,
                                       extended ? "EXT" : ""));
}

static void age_built_ins(Editor *editor)
{
    const Shader *source = editor->source;
    Table samplers = {.arena = source->arena};
    const Token *type = NULL;
    for (int i = 0; i < source->tokens.count; i++) {
        Token *token = &editor->edited->tokens.items[i];
        if (token->size == 0) /* erased by an earlier edit */
            continue;
        if (token_is_one_of(token, "sampler2D samplerCube"))
            type = token_at(source, i);
        else if (token_is_one_of(token, "; )"))
            type = NULL;
        else if (type && token->kind == TOKEN_WORD)
            table_set_token(&samplers, token, type);
        if (token->kind == TOKEN_NUMBER && (token->text[token->size - 1] | ' ') == 'f' &&
            !token_starts_with(token, "0x") && !token_starts_with(token, "0X"))
            token->size--;
        else if (token_is(token, "gl_FragDepth"))
            replace_token(token, "gl_FragDepthEXT");
        else if (token_is(token_at(source, i + 1), "(") && is_new_lookup(token) &&
                 !is_own_function(source, token))
            age_lookup(editor, &samplers, i);
    }
}

static void need_extension_for(Editor *editor, const char *words, const char *extension)
{
    const Token *token = find_word(editor->edited, words);
    if (token && !table_get_token(&editor->source->globals, token))
        require_extension(editor->edited, extension);
}

static void need_extensions(Editor *editor)
{
    const Language *target = editor->edited->language;
    if (target->profile == PROFILE_DESKTOP && !language_has(target, FEATURE_PACKING))
        need_extension_for(editor,
                           "packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 "
                           "packHalf2x16 unpackHalf2x16",
                           "GL_ARB_shading_language_packing");
    if (target->profile == PROFILE_ES && editor->source->stage > STAGE_FRAGMENT)
        need_extension_for(editor, "gl_PointSize",
                           editor->source->stage == STAGE_GEOMETRY
                               ? "GL_EXT_geometry_point_size"
                               : "GL_EXT_tessellation_point_size");
    if (language_has(target, FEATURE_NEW_BUILT_INS) || editor->source->stage != STAGE_FRAGMENT)
        return;
    need_extension_for(editor, "dFdx dFdy fwidth", "GL_OES_standard_derivatives");
    need_extension_for(editor, "gl_FragDepthEXT", "GL_EXT_frag_depth");
    need_extension_for(editor,
                       "texture2DLodEXT textureCubeLodEXT texture2DProjLodEXT texture2DGradEXT "
                       "textureCubeGradEXT texture2DProjGradEXT",
                       "GL_EXT_shader_texture_lod");
}

void edit_built_ins(Editor *editor)
{
    const Language *from = editor->source->language, *to = editor->edited->language;
    bool was_modern = language_has(from, FEATURE_NEW_BUILT_INS);
    bool is_modern = language_has(to, FEATURE_NEW_BUILT_INS);
    if (from != to && (from->profile == PROFILE_ES || to->profile == PROFILE_ES))
        rename_clashing_functions(editor);
    if (!is_modern && (was_modern || editor->source->is_lowered))
        age_built_ins(editor);
    if (!was_modern && is_modern)
        raise_built_ins(editor);
    if (language_has(from, FEATURE_SAMPLER_INDEXING) && !language_has(to, FEATURE_SAMPLER_INDEXING))
        pick_samplers(editor->source, &editor->source->uniforms, &editor->edited->tokens);
    need_extensions(editor);
}

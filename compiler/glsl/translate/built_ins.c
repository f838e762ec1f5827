#include "glsl/translate/editor.h"
#include "glsl/words.h"

static bool is_function(const Shader *shader, const Token *name)
{
    const Declaration *global = table_get_token(&shader->globals, name);
    return global && global->kind >= DECLARATION_PROTOTYPE;
}

static void add_name_parts(Table *names, const Variables *variables)
{
    for (int i = 0; i < variables->count; i++) {
        for (const char *part = variables->items[i].name; *part;) {
            size_t size = strcspn(part, ".[]");
            table_set_bytes(names, part, size, part);
            part += size + (part[size] != '\0');
        }
    }
}

/* The names that the host knows, which never change. */
static Table find_public_names(const Editor *editor)
{
    const Program *program = editor->translation->program;
    Table names = {.arena = editor->edited->arena};
    add_name_parts(&names, &program->uniforms);
    add_name_parts(&names, &program->attributes);
    for (int i = 0; i < program->blocks.count; i++)
        add_name_parts(&names, &program->blocks.items[i].members);
    return names;
}

/* A variable may hide a new built-in function, but a function may not replace one. */
static void rename_clashing_functions(Editor *editor, const char *built_ins)
{
    const Shader *source = editor->source;
    Table clashing = {.arena = source->arena};
    for (int i = 0; i < source->declarations.count; i++) {
        const Token *name = declared_name(source, &source->declarations.items[i]);
        if (source->declarations.items[i].kind < DECLARATION_PROTOTYPE)
            continue;
        if (token_is_one_of(name, built_ins))
            table_set_token(&clashing, name, name);
        /* An overload of a built-in: only lowering can tell which calls are which. */
        editor->needs_lowering |= token_is_one_of(name, old_functions);
    }
    for (int i = 0; clashing.count && i < source->tokens.count; i++)
        if (table_get_token(&clashing, token_at(source, i)) &&
            token_is(token_at(source, i + 1), "("))
            rename_token(editor->edited, &editor->edited->tokens.items[i]);
}

static bool rename_new_keywords(Editor *editor)
{
    const Shader *source = editor->source;
    Table keywords = {.arena = source->arena}, public_names = find_public_names(editor);
    table_set_words(&keywords, new_keywords, new_keywords);
    for (int i = 0; i < source->tokens.count; i++) {
        const Token *token = token_at(source, i);
        if (token->kind != TOKEN_WORD || !table_get_token(&keywords, token))
            continue;
        if (table_get_token(&public_names, token))
            return report_error(
                source->session, token->place,
                "'%.*s' is a reserved word for the target %s, and oitc never changes "
                "the name of a uniform or an attribute; rename it",
                token->size, token->text, target_names[editor->edited->dialect]);
        rename_token(editor->edited, &editor->edited->tokens.items[i]);
    }
    return true;
}

/* Where the user has a variable called `texture`, lookups go through functions declared ahead of
 * it. */
static void declare_lookup_stand_ins(Editor *editor)
{
    static const char *const signatures[] = {"sampler2D s, vec2 p", "samplerCube s, vec3 p"};
    Shader *edited = editor->edited;
    const char *precision = edited->dialect == OIT_TARGET_GL330 ? "" : "highp ";
    for (int i = 0; i < COUNT_OF(signatures); i++) {
        text_printf(&edited->prologue, "vec4 oitc_texture(%s%s) { return texture(s, p); }\n",
                    precision, signatures[i]);
        if (edited->stage == STAGE_FRAGMENT)
            text_printf(&edited->prologue,
                        "vec4 oitc_texture(%s%s, float b) { return texture(s, p, b); }\n",
                        precision, signatures[i]);
    }
}

static void modernise_lookups(Editor *editor)
{
    const Shader *source = editor->source;
    const Declaration *global = table_get(&source->globals, "texture");
    bool is_global = global && global->kind == DECLARATION_VARIABLES;
    bool is_hidden = false, stands_in = false;
    for (int i = 0; i < source->tokens.count; i++) {
        Token *token = &editor->edited->tokens.items[i];
        bool called = token_is(token_at(source, i + 1), "(");
        is_hidden |= !called && token_is(token, "texture");

        if (token_is(token, "gl_FragDepthEXT"))
            replace_token(token, "gl_FragDepth");
        const Lookup *lookup = called ? find_old_lookup(token) : NULL;
        if (called && is_global && token_is(token, "texture")) /* as lowering writes it */
            lookup = &lookups[0];
        if (!lookup || is_function(source, token))
            continue;
        bool needs_stand_in = is_hidden && lookup == &lookups[0];
        replace_token(token, needs_stand_in ? "oitc_texture" : lookup->name);
        stands_in |= needs_stand_in;
    }
    if (stands_in)
        declare_lookup_stand_ins(editor);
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

/* `samplers` holds the type that each name was last declared with. */
static void age_lookup(Editor *editor, const Table *samplers, int index)
{
    Token *token = &editor->edited->tokens.items[index];
    for (int i = 0; i < LOOKUP_COUNT; i++) {
        if (!token_is(token, lookups[i].name))
            continue;
        const Token *type = table_get_token(samplers, sampler_argument(editor->source, index + 1));
        bool extended = lookups[i].needs_lod_extension && editor->source->stage == STAGE_FRAGMENT;
        replace_token(token,
                      string_format(editor->edited->arena, "texture%s%s%s",
                                    type && token_is(type, "samplerCube") ? "Cube" : "2D",
                                    lookups[i].name + strlen("texture"), extended ? "EXT" : ""));
        return;
    }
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
        else if (token_is(token_at(source, i + 1), "(") && token_starts_with(token, "texture") &&
                 !is_function(source, token))
            age_lookup(editor, &samplers, i);
    }
}

static void need_extension_for(Editor *editor, const char *words, const char *extension)
{
    const Token *token = find_word(editor->edited, words);
    if (token && !table_get_token(&editor->source->globals, token))
        need_extension(editor, extension);
}

static void need_extensions(Editor *editor)
{
    if (editor->edited->dialect == OIT_TARGET_GL330)
        need_extension_for(editor,
                           "packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 "
                           "packHalf2x16 unpackHalf2x16",
                           "GL_ARB_shading_language_packing");
    if (editor->edited->dialect != OIT_TARGET_ES100 || editor->source->stage != STAGE_FRAGMENT)
        return;
    need_extension_for(editor, "dFdx dFdy fwidth", "GL_OES_standard_derivatives");
    need_extension_for(editor, "gl_FragDepthEXT", "GL_EXT_frag_depth");
    need_extension_for(editor,
                       "texture2DLodEXT textureCubeLodEXT texture2DProjLodEXT texture2DGradEXT "
                       "textureCubeGradEXT texture2DProjGradEXT",
                       "GL_EXT_shader_texture_lod");
}

bool edit_built_ins(Editor *editor)
{
    oit_target from = editor->source->dialect, to = editor->edited->dialect;
    if (to == OIT_TARGET_GL330 && from != to)
        rename_clashing_functions(editor, desktop_functions);
    if (to == OIT_TARGET_ES100 && from != to)
        age_built_ins(editor);
    if (to != OIT_TARGET_ES100 && from == OIT_TARGET_ES100) {
        rename_clashing_functions(editor, new_functions);
        if (!rename_new_keywords(editor))
            return false;
    }
    /* Desktop GLSL kept the old lookups for a while, but core profiles need not have them. */
    if (to != OIT_TARGET_ES100)
        modernise_lookups(editor);
    if (to != OIT_TARGET_ES100 && from == OIT_TARGET_ES100)
        edit_sampler_arrays(editor);
    need_extensions(editor);
    return true;
}

#include "glsl/translate/editor.h"

/* `index` is at "layout". Gives the index after it. */
static int erase_layout(Editor *editor, int index)
{
    int end = skip_brackets(editor->source, index + 1);
    erase_tokens(&editor->edited->tokens, index, end);
    return end;
}

static const char *storage_word(const Editor *editor, Storage storage)
{
    if (target_has(editor, FEATURE_IN_OUT))
        return storage == STORAGE_IN ? "in" : "out";
    return storage == STORAGE_IN && editor->source->stage == STAGE_VERTEX ? "attribute" : "varying";
}

/* ES 3.00 forbids invariant inputs, and the other versions want them to match the outputs. */
static bool keeps_invariance(const Editor *editor)
{
    return editor->source->stage == STAGE_VERTEX && target_has(editor, FEATURE_LONE_INVARIANCE);
}

/* Whether the target has it, at least through an extension that the user asked for. */
static bool target_takes(const Editor *editor, Feature feature, const char *extension)
{
    return target_has(editor, feature) || has_extension(editor->edited, extension);
}

/* What is dropped here reaches the host through the material's desc. */
static void edit_resource_layout(Editor *editor, const Declaration *declaration)
{
    const Shader *source = editor->source;
    if (token_is(token_at(source, declaration->type), "atomic_uint"))
        return;
    int binding = find_layout_word(source, declaration, "binding");
    int location = find_layout_word(source, declaration, "location");
    if (binding >= 0 && (source->is_vulkan || !target_takes(editor, FEATURE_BINDINGS,
                                                            "GL_ARB_shading_language_420pack")))
        erase_layout_word(source, &editor->edited->tokens, binding);
    if (location >= 0 &&
        !target_takes(editor, FEATURE_UNIFORM_LOCATIONS, "GL_ARB_explicit_uniform_location"))
        erase_layout_word(source, &editor->edited->tokens, location);
}

/* Varyings match by name. What has no name, such as `layout(triangles) in;`, is no varying. */
static bool keeps_layout(const Editor *editor, const Declaration *declaration)
{
    const Shader *source = editor->source;
    if ((declaration->storage != STORAGE_IN && declaration->storage != STORAGE_OUT) ||
        declaration->kind == DECLARATION_OTHER ||
        find_layout_word(source, declaration, "stream") >= 0)
        return true;
    return declaration->storage == STORAGE_IN && source->stage == STAGE_VERTEX &&
           target_has(editor, FEATURE_IN_OUT) && !editor->translation->drops_locations;
}

static void edit_qualifiers(Editor *editor, const Declaration *declaration)
{
    if (declaration->storage == STORAGE_UNIFORM || declaration->storage == STORAGE_BUFFER)
        edit_resource_layout(editor, declaration);
    bool drops_layout = !keeps_layout(editor, declaration);
    int end = declaration->kind == DECLARATION_BLOCK && drops_layout ? declaration->type_end
                                                                     : declaration->type;
    for (int i = declaration->begin; i < end; i++) {
        Token *token = &editor->edited->tokens.items[i];
        if (token_is(token, "layout") && drops_layout)
            i = erase_layout(editor, i) - 1;
        else if (token_is_one_of(token, "in out attribute varying"))
            replace_token(token, storage_word(editor, declaration->storage));
        else if ((token_is(token, "invariant") && !keeps_invariance(editor)) ||
                 (!target_has(editor, FEATURE_IN_OUT) && token_is_one_of(token, "smooth centroid")))
            replace_token(token, "");
    }
}

/* It only forbids optimisations, which a target without the word has no way to do. */
static void erase_precise(Editor *editor)
{
    const Shader *source = editor->source;
    Token word = word_token("precise");
    if (!language_has(source->language, FEATURE_VULKAN) ||
        !language_has_word(source->language, &word) ||
        language_has_word(editor->edited->language, &word))
        return;
    for (int i = 0; i < source->tokens.count; i++)
        if (tokens_equal(token_at(source, i), &word))
            erase_tokens(&editor->edited->tokens, i,
                         token_is(token_at(source, i + 2), ";") ? i + 3 : i + 1);
}

/* `invariant name;`. The wrapper says it of gl_Position. */
static bool is_needless_invariance(const Editor *editor, const Declaration *declaration)
{
    const Shader *source = editor->source;
    return declaration->kind == DECLARATION_OTHER &&
           token_is(token_at(source, declaration->begin), "invariant") &&
           (!keeps_invariance(editor) ||
            token_is(token_at(source, declaration->type), "gl_Position"));
}

static void erase_precision(Editor *editor, int begin, int end)
{
    for (int i = begin; i < end; i++)
        if (token_precision(token_at(editor->edited, i)))
            erase_tokens(&editor->edited->tokens, i, i + 1);
}

/* Every type among these tokens that takes a precision. */
static void make_highp(Editor *editor, int begin, int end)
{
    erase_precision(editor, begin, end);
    for (int i = begin; i < end; i++) {
        const GlslType *type = token_type(token_at(editor->edited, i));
        if (type && type->scalar != SCALAR_BOOL && !token_is(token_at(editor->edited, i + 1), "("))
            replace_token(&editor->edited->tokens.items[i],
                          string_format(editor->edited->arena, "highp %s", type->name));
    }
}

/* ES refuses to link a uniform whose precision differs between the stages. So all that both declare
 * is made highp, but for lone floats that are sure to agree: lowering may change a precision. */
static bool needs_precision_of(const Editor *editor, const Declaration *declaration,
                               const Shader *other)
{
    const Shader *source = editor->source;
    const Token *type = token_at(source, declaration->type);
    if (token_is(type, "struct") &&
        table_get_token(&other->structs, token_at(source, declaration->type + 1)))
        return true;
    if (declaration->storage != STORAGE_UNIFORM && declaration->storage != STORAGE_BUFFER)
        return false;
    if (declaration->kind == DECLARATION_BLOCK)
        return table_get_token(&other->globals, type) != NULL;
    const Language *target = editor->translation->target;
    bool may_be_lowered =
        target != editor->translation->source || (target != other->language && !other->is_stock);
    for (int i = 0; i < declaration->declarators.count; i++) {
        const Token *name = token_at(source, declaration->declarators.items[i].name);
        const Declaration *same = table_get_token(&other->globals, name);
        if (same && same->storage == STORAGE_UNIFORM &&
            (may_be_lowered || !same->precision || same->precision != declaration->precision ||
             same->declarators.count > 1 || declaration->declarators.count > 1))
            return true;
    }
    return false;
}

static bool needs_shared_precision(const Editor *editor, const Declaration *declaration)
{
    const Pipeline *pipeline = editor->translation->pipeline;
    for (int i = 0; i < pipeline->count; i++)
        if (pipeline->shaders[i]->stage != editor->source->stage &&
            needs_precision_of(editor, declaration, pipeline->shaders[i]))
            return true;
    return false;
}

/* ES has no initialisers on uniforms; a parameter does their work. */
static bool drop_uniform_initialisers(Editor *editor, const Declaration *declaration)
{
    for (int i = 0; i < declaration->declarators.count; i++) {
        const Declarator *declarator = &declaration->declarators.items[i];
        if (declarator->equals == declarator->end)
            continue;
        const Token *token = token_at(editor->source, declarator->name);
        Arena *arena = editor->edited->arena;
        const char *name = name_as_written(arena, token_string(arena, token));
        if (!material_find_parameter(editor->translation->material, name))
            return report_error(
                editor->source->session, token->place,
                "the target %s cannot initialise a uniform; give '%s' its default in 'parameters'",
                target_names[editor->edited->language->target], name);
        erase_tokens(&editor->edited->tokens, declarator->equals, declarator->end);
    }
    return true;
}

/* Some desktop drivers refuse a precision on a sampler, and none heeds one: so one in desktop
 * text must not start to count on ES. */
static void erase_all_precision(Editor *editor)
{
    const Shader *source = editor->source;
    for (int i = 0; i < source->tokens.count; i++)
        if (token_is(token_at(source, i), "precision"))
            erase_tokens(&editor->edited->tokens, i, i + 4);
    erase_precision(editor, 0, source->tokens.count);
}

bool edit_declarations(Editor *editor)
{
    const Shader *source = editor->source;
    bool has_precision = target_has(editor, FEATURE_PRECISION);
    if (!has_precision || !language_has(source->language, FEATURE_PRECISION))
        erase_all_precision(editor);
    erase_precise(editor);
    editor->edited->invariant_all &= keeps_invariance(editor);
    for (int i = 0; i < source->declarations.count; i++) {
        const Declaration *declaration = &source->declarations.items[i];
        if (is_needless_invariance(editor, declaration))
            erase_tokens(&editor->edited->tokens, declaration->begin, declaration->end);
        edit_qualifiers(editor, declaration);
        if (declaration->storage == STORAGE_UNIFORM &&
            !target_has(editor, FEATURE_UNIFORM_INITIALISERS) &&
            !drop_uniform_initialisers(editor, declaration))
            return false;
        if (has_precision && needs_shared_precision(editor, declaration))
            make_highp(editor, declaration->begin, declaration->type_end);
    }
    return true;
}

/* The user's output becomes a plain variable, which the wrapper encodes into the real one. */
void edit_colour_output(Editor *editor)
{
    Shader *edited = editor->edited;
    const Declaration *output = find_colour_output(editor->source);
    const char *type = target_has(editor, FEATURE_PRECISION) ? "highp vec4" : "vec4";
    const char *name =
        output ? token_string(edited->arena, declared_name(edited, output)) : "oitc_colour";
    edited->colour = target_has(editor, FEATURE_IN_OUT) ? name : "gl_FragColor";
    if (output)
        erase_tokens(&edited->tokens, output->begin, output->type);
    if (!target_has(editor, FEATURE_IN_OUT)) {
        if (output)
            wrap_main(edited, "oitc_shade", string_format(edited->arena, "%s = vec4(0.0);", name),
                      string_format(edited->arena, "gl_FragColor = %s;", name));
        return;
    }
    text_printf(&edited->prologue, "layout(location = 0) out %s oitc_target;\n", type);
    if (output) {
        replace_token(&edited->tokens.items[output->type], type);
        return;
    }
    text_printf(&edited->prologue, "%s %s;\n", type, name);
    for (int i = 0; i < edited->tokens.count; i++)
        if (token_is(token_at(edited, i), "gl_FragColor"))
            replace_token(&edited->tokens.items[i], name);
}

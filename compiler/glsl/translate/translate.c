/* Carries a shader to a target by token edits, which keep the user's code. Where those are not
 * enough (implicit conversions, say), SPIRV-Cross writes it again. */
#include "glsl/translate/editor.h"
#include "glsl/words.h"

/* Later versions have these built in, and ES 1.00 gets them back where it uses them. */
static const char managed_extensions[] =
    "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers";
static const char absorbed_extensions[] = "GL_OES_texture_3D GL_EXT_shadow_samplers";

bool is_older(oit_target a, oit_target b)
{
    static const int ages[OIT_TARGET_COUNT] = {[OIT_TARGET_ES100] = 2, [OIT_TARGET_ES300] = 1};
    return ages[a] > ages[b];
}

void need_extension(Editor *editor, const char *name)
{
    Shader *edited = editor->edited;
    if (!has_extension(edited, name))
        ARRAY_PUSH(edited->arena, edited->extensions, (Extension){name, "require"});
}

static void edit_extensions(Editor *editor)
{
    const Shader *source = editor->source;
    Shader *edited = editor->edited;
    bool changes_family =
        (source->dialect == OIT_TARGET_GL330) != (edited->dialect == OIT_TARGET_GL330);
    edited->extensions.count = edited->extensions.capacity = 0;
    for (int i = 0; i < source->extensions.count; i++) {
        Extension extension = source->extensions.items[i];
        Token name = word_token(extension.name);
        if (token_is_one_of(&name, managed_extensions) ||
            (edited->dialect != OIT_TARGET_ES100 && token_is_one_of(&name, absorbed_extensions)))
            continue;
        if (token_starts_with(&name, "GL_OES_EGL_image_external") &&
            source->dialect != edited->dialect)
            extension.name = edited->dialect == OIT_TARGET_ES100
                                 ? "GL_OES_EGL_image_external"
                                 : "GL_OES_EGL_image_external_essl3";
        if (changes_family)
            editor->is_doubtful = true;
        else if (!has_extension(edited, extension.name))
            ARRAY_PUSH(edited->arena, edited->extensions, extension);
    }
}

void declare_default_precisions(Shader *shader, bool as_desktop)
{
    shader->prologue = (Text){.arena = shader->arena};
    if (shader->dialect == OIT_TARGET_GL330)
        return;
    if (as_desktop)
        text_append(&shader->prologue, "precision highp int;\n");
    Table declared = {.arena = shader->arena};
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        bool may_be_sampler = token->size > 8 && (token->text[0] == 's' || token->text[1] == 's');
        const GlslType *type = may_be_sampler ? token_type(token) : NULL;
        if (!type || table_get(&declared, type->name) || token_precision(token_at(shader, i - 1)) ||
            (shader->dialect == OIT_TARGET_ES100 &&
             !token_is_one_of(token, "sampler2D samplerCube sampler3D sampler2DShadow")))
            continue;
        table_set(&declared, type->name, type);
        if (as_desktop || !token_is_one_of(token, "sampler2D samplerCube samplerExternalOES"))
            text_printf(&shader->prologue, "precision highp %s;\n", type->name);
    }
}

/* ES would give such a shader's ints and samplers less precision than its author expects. */
static bool ignores_precision(const Shader *shader, oit_target target)
{
    return shader->dialect == OIT_TARGET_GL330 ||
           (target == OIT_TARGET_ES300 && !find_word(shader, "precision"));
}

/* WebGL 1 lets a loop step with `++i`; glslang's check of its rules knows only `i++`. */
static void swap_loop_steps(Shader *edited)
{
    for (int i = 1; i + 2 < edited->tokens.count; i++) {
        Token *step = &edited->tokens.items[i];
        if (!token_is(step - 1, ";") || !token_is_one_of(step, "++ --") || !token_is(step + 2, ")"))
            continue;
        Token operation = step[0];
        step[0] = step[1];
        step[1] = operation;
    }
}

static bool edit(Editor *editor)
{
    const Shader *source = editor->source;
    Shader *edited = editor->edited;
    *edited = *source;
    edited->dialect = editor->translation->target;
    edited->tokens.items = arena_copy(source->arena, source->tokens.items,
                                      (size_t)source->tokens.count * sizeof(Token));
    edited->tokens.capacity = edited->tokens.count;
    declare_default_precisions(edited, ignores_precision(source, edited->dialect));
    edit_extensions(editor);
    if (!edit_declarations(editor) || !edit_built_ins(editor))
        return false;
    if (edited->dialect == OIT_TARGET_ES100)
        swap_loop_steps(edited);
    if (source->stage == STAGE_FRAGMENT)
        edit_colour_output(editor);
    return true;
}

static bool report_inexpressible(const Shader *shader, oit_target target, Failure failure)
{
    return report_error(shader->session, failure.place, "the target %s cannot express this: %s",
                        target_names[target], failure.message);
}

/* Lowered code has lost the user's lines, so its failure is used only if it names a word of theirs.
 */
static Failure choose_failure(const Shader *shader, Failure of_edits, Failure of_lowering)
{
    const Token *token =
        is_identifier(of_lowering.word) ? find_word(shader, of_lowering.word) : NULL;
    if (!token || string_equals(of_lowering.word, of_edits.word))
        return of_edits;
    of_lowering.place = token->place;
    return of_lowering;
}

/* Only ES 3.00 is near enough to a subset of 3.30 for its edits to go unchecked. */
static bool is_doubtful(const Shader *shader, oit_target target)
{
    if (shader->dialect == OIT_TARGET_ES300 && target == OIT_TARGET_GL330)
        return find_word(shader, es300_only_words) != NULL;
    return target != shader->dialect || target == OIT_TARGET_ES100;
}

bool shader_translate(const Shader *shader, const Translation *translation, Shader *translated)
{
    oit_target target = translation->target;
    Editor editor = {shader, translated, translation, .is_doubtful = is_doubtful(shader, target)};
    if (!edit(&editor))
        return false;
    if ((!editor.is_doubtful && !editor.needs_lowering) || shader->is_stock)
        return true;
    Failures failures = shader_validate(translated, VALIDATE_FOR_TARGET, NULL);
    if (failures.count == 0 && !editor.needs_lowering)
        return true;
    Failure failure =
        failures.count ? failures.items[0]
                       : (Failure){shader->place, "", "a function has the name of a built-in one"};
    Shader lowered;
    if (target == shader->dialect || !shader_lower(shader, target, &lowered))
        return report_inexpressible(shader, target, failure);
    editor.source = &lowered;
    if (!edit(&editor))
        return false;
    Failures remaining = shader_validate(translated, VALIDATE_FOR_TARGET, NULL);
    return remaining.count == 0 ||
           report_inexpressible(shader, target,
                                choose_failure(shader, failure, remaining.items[0]));
}

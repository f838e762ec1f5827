/* Carries a shader to a target by token edits, which keep the user's code. Where those are not
 * enough (implicit conversions, say), SPIRV-Cross writes it again. */
#include "glsl/translate/editor.h"

/* ES 1.00 gets these back where the code needs them. */
static const char managed_extensions[] =
    "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers";

/* What ES 3.00 can have of the extensions that later shaders ask for. */
static const char es300_extensions[] =
    "GL_OES_EGL_image_external GL_OES_EGL_image_external_essl3 GL_EXT_clip_cull_distance "
    "GL_ANGLE_clip_cull_distance GL_ANGLE_multi_draw GL_OVR_multiview GL_OVR_multiview2";

static void edit_extensions(Editor *editor)
{
    const Shader *source = editor->source;
    Shader *edited = editor->edited;
    bool changes_profile = source->language->profile != edited->language->profile;
    bool is_modern = target_has(editor, FEATURE_NEW_BUILT_INS);
    bool steps_back = edited->language->profile == PROFILE_ES &&
                      !target_has(editor, FEATURE_STORAGE) &&
                      language_has(editor->translation->source, FEATURE_STORAGE);
    edited->extensions.count = edited->extensions.capacity = 0;
    for (int i = 0; i < source->extensions.count; i++) {
        Extension extension = source->extensions.items[i];
        Token name = word_token(extension.name);
        if (token_is_one_of(&name, is_modern ? oit_absorbed_extensions : managed_extensions))
            continue;
        if (token_starts_with(&name, "GL_OES_EGL_image_external") &&
            source->language != edited->language)
            extension.name =
                is_modern ? "GL_OES_EGL_image_external_essl3" : "GL_OES_EGL_image_external";
        if (changes_profile || (steps_back && !token_is_one_of(&name, es300_extensions)))
            editor->is_doubtful = true;
        else if (!has_extension(edited, extension.name))
            ARRAY_PUSH(edited->arena, edited->extensions, extension);
    }
}

void declare_default_precisions(Shader *shader, bool as_desktop)
{
    shader->prologue = (Text){.arena = shader->arena};
    if (!language_has(shader->language, FEATURE_PRECISION))
        return;
    if (as_desktop)
        text_append(&shader->prologue, "precision highp int;\n");
    Table declared = {.arena = shader->arena};
    bool has_images = language_has(shader->language, FEATURE_STORAGE);
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        bool may_be_sampler = token->size > 8 && (token->text[0] == 's' || token->text[1] == 's');
        bool may_be_image =
            has_images && token->size > 6 && (token->text[1] == 'm' || token->text[2] == 'm');
        const GlslType *type = may_be_sampler || may_be_image ? token_type(token) : NULL;
        if (!type || table_get(&declared, type->name) ||
            (!as_desktop && token_precision(token_at(shader, i - 1))) ||
            (!language_has(shader->language, FEATURE_NEW_BUILT_INS) &&
             !token_is_one_of(token, "sampler2D samplerCube sampler3D sampler2DShadow")))
            continue;
        table_set(&declared, type->name, type);
        if (as_desktop || !token_is_one_of(token, "sampler2D samplerCube samplerExternalOES"))
            text_printf(&shader->prologue, "precision highp %s;\n", type->name);
    }
}

/* ES would give such a shader's ints and samplers less precision than its author expects. An ES
 * 1.00 device need not have more. */
static bool ignores_precision(const Shader *shader, const Language *target)
{
    return !language_has(shader->language, FEATURE_PRECISION) ||
           (language_has(target, FEATURE_NEW_BUILT_INS) && !find_word(shader, "precision"));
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
    edited->language = editor->translation->target;
    edited->tokens.items = arena_copy(source->arena, source->tokens.items,
                                      (size_t)source->tokens.count * sizeof(Token));
    edited->tokens.capacity = edited->tokens.count;
    declare_default_precisions(edited, ignores_precision(source, edited->language));
    edited->tests_early &=
        target_has(editor, FEATURE_STORAGE) || edited->language == editor->translation->source;
    edit_extensions(editor);
    if (!edit_declarations(editor))
        return false;
    edit_built_ins(editor);
    if (!target_has(editor, FEATURE_FREE_LOOPS))
        swap_loop_steps(edited);
    if (source->stage == STAGE_FRAGMENT)
        edit_colour_output(editor);
    return true;
}

static bool report_inexpressible(const Shader *shader, const Language *target, Failure failure)
{
    if (strstr(failure.message, "Reserved word"))
        failure.message = string_format(shader->arena, "it has no '%s'", failure.word);
    return report_error(shader->session, failure.place, "the target %s cannot express this: %s",
                        target_names[target->target], failure.message);
}

/* Conversions, `%` and whole arrays. */
static bool is_mended_by_lowering(const Failure *failure)
{
    static const char *const signs[] = {"cannot convert", "wrong operand types", "'%", "array",
                                        "initializer",    "type does not match"};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strstr(failure->message, signs[i]))
            return true;
    return false;
}

/* The failure of the edited code that is to blame, if one is. */
static Failure blame(Failures of_edits, Failure otherwise)
{
    for (int i = 0; i < of_edits.count; i++)
        if (!is_mended_by_lowering(&of_edits.items[i]))
            return of_edits.items[i];
    return otherwise;
}

/* Lowered code has lost the user's lines, so its failure comes first only if it names a word of
 * theirs. */
static Failure choose_failure(const Shader *shader, Failures of_edits, Failure of_lowering)
{
    Failure blamed = blame(of_edits, of_lowering);
    const Token *token =
        is_identifier(of_lowering.word) ? find_word(shader, of_lowering.word) : NULL;
    if (!token ||
        (blamed.message != of_lowering.message && string_equals(of_lowering.word, blamed.word)))
        return blamed;
    of_lowering.place = token->place;
    return of_lowering;
}

/* Validation is most of the time that a translation takes, so it is left out where it can find
 * nothing: within one language, to a later one of the same kind, and from ES 3.00 to desktop GLSL,
 * of which it is nearly a subset. */
static bool is_doubtful(const Shader *shader, const Language *target)
{
    const Language *source = shader->language;
    if (source->target == OIT_TARGET_ES300 && target->profile == PROFILE_DESKTOP)
        return find_word(shader, es300_only_words) != NULL;
    return target->profile != source->profile || target->version < source->version ||
           !language_has(source, FEATURE_FREE_LOOPS);
}

/* Writes in the shader's own language what the target has no word for. */
static Shader simplify(const Shader *shader, const Language *target)
{
    Shader plainer = !language_has(target, FEATURE_SWITCH) && find_word(shader, "switch")
                         ? shader_without_switches(shader)
                         : *shader;
    if (shader->language == target || !language_has(shader->language, FEATURE_VULKAN))
        return plainer;
    if (!language_has(target, FEATURE_DYNAMIC_SAMPLERS))
        shader_unroll_dynamic_indices(&plainer);
    if (!language_has(target, FEATURE_ARRAYS_OF_ARRAYS))
        shader_flatten_nested_arrays(&plainer);
    shader_supply_built_ins(&plainer, target);
    return plainer;
}

static const char *reason_to_lower(const Editor *editor)
{
    if (editor->translation->must_lower)
        return "a block that matches that of a rewritten other stage";
    return effects_are_plain(editor->source) ? "a function has the name of a built-in one"
                                             : "a store through an 'out' parameter";
}

/* Has SPIRV-Cross mend what the edits left, which `failures` are. */
static bool edit_lowered(Editor *editor, Failures failures, Shader *lowered)
{
    const Shader *shader = editor->source;
    const Language *target = editor->translation->target;
    Failure lacking = failures.count ? find_lacking_feature(shader, target) : (Failure){0};
    if (lacking.message)
        return report_inexpressible(shader, target, lacking);
    Failure failure =
        failures.count ? failures.items[0] : (Failure){shader->place, "", reason_to_lower(editor)};
    if ((!language_has(shader->language, FEATURE_FREE_LOOPS) && target == shader->language &&
         failures.count) ||
        !shader_lower(shader, target, lowered))
        return report_inexpressible(shader, target, blame(failures, failure));
    editor->source = lowered;
    if (!edit(editor))
        return false;
    Failures remaining = shader_validate(editor->edited, VALIDATE_FOR_TARGET, NULL);
    return remaining.count == 0 ||
           report_inexpressible(shader, target,
                                choose_failure(shader, failures, remaining.items[0]));
}

bool shader_translate(const Shader *shader, const Translation *translation, Shader *translated)
{
    const Language *target = translation->target;
    Failure lack = find_unnoticed_lack(shader, target);
    if (lack.message)
        return report_inexpressible(shader, target, lack);
    Shader plainer = simplify(shader, target), lowered;
    Editor editor = {&plainer, translated, translation, .is_doubtful = is_doubtful(shader, target),
                     .needs_lowering = translation->must_lower || !effects_are_plain(&plainer)};
    if (!edit(&editor))
        return false;
    if (shader->is_stock)
        return true;
    Failures failures = {0};
    if (editor.is_doubtful || editor.needs_lowering)
        failures = shader_validate(translated, VALIDATE_FOR_TARGET, NULL);
    if ((failures.count || editor.needs_lowering) && !edit_lowered(&editor, failures, &lowered))
        return false;
    /* These leave macros in the text, so they follow validation. */
    write_bindings(&editor);
    return guard_effects(&editor);
}

/* Writes a whole program for each target. */
#include "glsl/shader.h"

/* The host can only look such a uniform up by its name. */
static void warn_of_uniform_locations(Session *session, const Program *program, oit_target target)
{
    bool has_extension = false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        has_extension |=
            program->texts[target][stage].body &&
            strstr(program->texts[target][stage].directives, "explicit_uniform_location");
    if (has_extension || language_has(target_language(target), FEATURE_UNIFORM_LOCATIONS))
        return;
    for (int i = 0; i < program->uniforms.count; i++) {
        const Variable *uniform = &program->uniforms.items[i];
        if (uniform->location < 0)
            continue;
        report(session, OITC_WARNING, uniform->place,
               "the target %s cannot fix a uniform's location; get that of '%s' from "
               "oit_locations or glGetUniformLocation",
               target_names[target], uniform->name);
        return;
    }
}

/* A shader in the target's own language has its stage through an extension, if not otherwise. */
static bool check_stage(const Shader *shader, Stage previous, const Language *target)
{
    if (shader->stage == STAGE_TESS_EVALUATION && previous != STAGE_TESS_CONTROL &&
        target->profile == PROFILE_ES && language_has(target, FEATURE_STORAGE))
        return report_error(shader->session, shader->place,
                            "the target %s cannot express this: it needs a tessControl shader too",
                            target_names[target->target]);
    const FurtherOutput *further = shader->further_outputs.items;
    if (further && !language_has(target, FEATURE_IN_OUT))
        return report_error(shader->session, further->place,
                            "the target %s cannot express this: it has one output",
                            target_names[target->target]);
    Feature needed = shader->stage == STAGE_GEOMETRY ? FEATURE_GEOMETRY : FEATURE_TESSELLATION;
    return shader->stage <= STAGE_FRAGMENT || language_has(target, needed) ||
           shader->language == target ||
           report_error(shader->session, shader->place,
                        "the target %s cannot express this: %s shaders are for %s",
                        target_names[target->target], stage_names[shader->stage],
                        targets_with(shader->arena, needed));
}

static bool write_stage(const Shader *shader, Translation translation, Program *program,
                        bool *is_lowered)
{
    StageText *text = &program->texts[translation.target->target][shader->stage];
    Shader translated;
    translation.source = shader->language;
    if (!shader_translate(shader, &translation, &translated))
        return false;
    *text = shader_print(&translated);
    *is_lowered = translated.is_lowered;
    program->has_side_effects |= translated.has_side_effects;
    translation.drops_locations = true;
    if (shader->is_stock && shader_translate(shader, &translation, &translated))
        text->bindable_body = shader_print(&translated).body;
    return true;
}

static bool has_members(const Variables *varyings)
{
    for (int i = 0; i < varyings->count; i++)
        if (strchr(varyings->items[i].name, '.'))
            return true;
    return false;
}

/* Lowering writes a block in its own words, or takes it apart, and a linker wants the same in every
 * stage. So stages that share blocks or structs are lowered all or none. */
static bool must_match_others(const Shader *shader, const Translation *translation)
{
    int declared = 0;
    for (int i = 0; i < translation->pipeline->count; i++)
        declared += translation->pipeline->shaders[i]->blocks.count +
                    translation->pipeline->shaders[i]->storage_blocks.count;
    bool some_are_shared =
        declared > translation->program->blocks.count + translation->program->storage_blocks.count;
    return (some_are_shared && shader->blocks.count + shader->storage_blocks.count > 0) ||
           (!language_has(translation->target, FEATURE_VARYING_BLOCKS) &&
            (has_members(&shader->inputs) || has_members(&shader->outputs)));
}

static bool write_target(Translation translation, Program *program)
{
    Shader *const *shaders = translation.pipeline->shaders;
    bool is_lowered[STAGE_COUNT] = {false}, any_lowered = false;
    for (int i = 1; i < translation.pipeline->count; i++)
        if (!check_stage(shaders[i], shaders[i - 1]->stage, translation.target))
            return false;
    for (int i = translation.pipeline->count - 1; i >= 0; i--) {
        if (!write_stage(shaders[i], translation, program, &is_lowered[i]))
            return false;
        any_lowered |= is_lowered[i] && must_match_others(shaders[i], &translation);
    }
    translation.must_lower = true;
    for (int i = 0; any_lowered && i < translation.pipeline->count; i++)
        if (!is_lowered[i] && must_match_others(shaders[i], &translation) &&
            !write_stage(shaders[i], translation, program, &is_lowered[i]))
            return false;
    return true;
}

bool write_targets(const Material *material, const Pipeline *pipeline, Program *program)
{
    Session *session = pipeline->shaders[0]->session;
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        if (!(session_targets(session) >> target & 1))
            continue;
        session_progress(session);
        Translation translation = {target_language(target), .material = material,
                                   .program = program, .pipeline = pipeline};
        if (!write_target(translation, program))
            return false;
        warn_of_uniform_locations(session, program, target);
    }
    return true;
}

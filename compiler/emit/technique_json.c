#include "emit/technique_json.h"

#include "emit/json_text.h"
#include "emit/wrapper_json.h"
#include "material/material.h"
#include "plan/plan.h"

#include <string.h>

static const char *const format_names[] = {[OIT_FORMAT_SUM] = "sum",
                                           [OIT_FORMAT_LONG_SUM] = "longSum",
                                           [OIT_FORMAT_KEY] = "key",
                                           [OIT_FORMAT_BYTE] = "byte",
                                           [OIT_FORMAT_PLACE] = "place",
                                           [OIT_FORMAT_HOST_COLOR] = "hostColor",
                                           [OIT_FORMAT_HOST_DEPTH] = "hostDepth"};

/* In the order of the OIT_STEP_ bits. */
static const char *const flag_names[] = {"clear",       "writesDepth", "noColor",   "backToFront",
                                         "manyBuffers", "oneBuffer",   "ordered",   "copy",
                                         "withLight",   "painted",     "unpainted", "sampled",
                                         "average",     "asks",        "byRank"};

/* The parts of oit.json that list what steps name. Each entry is added when it is first named. */
typedef struct Lists {
    cJSON *buffers, *blendings, *encoders, *screens;
} Lists;

static cJSON *buffer_name(const Lists *lists, const oit_buffer_row *buffer)
{
    const char *name = buffer->sampler + strlen("oit_");
    if (lists && !cJSON_GetObjectItemCaseSensitive(lists->buffers, name)) {
        cJSON *json = cJSON_AddObjectToObject(lists->buffers, name);
        cJSON_AddStringToObject(json, "sampler", buffer->sampler);
        cJSON_AddStringToObject(json, "format", format_names[buffer->format]);
        cJSON_AddNumberToObject(json, "channels", buffer->channels);
        cJSON_AddNumberToObject(json, "layers", buffer->layers);
        cJSON_AddBoolToObject(json, "holdsLight", buffer->holds_light);
        cJSON_AddBoolToObject(json, "followsResolution", buffer->follows_resolution);
    }
    return cJSON_CreateString(name);
}

static void add_buffers(const Lists *lists, cJSON *object, const char *key,
                        const oit_buffer_row *const *buffers, int most)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < most && buffers[i]; i++)
        cJSON_AddItemToArray(list, buffer_name(lists, buffers[i]));
}

static cJSON *blend_json(const oit_blend *blend)
{
    if (!blend || !blend->color_equation)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "colorEquation", blend->color_equation);
    cJSON_AddNumberToObject(json, "alphaEquation", blend->alpha_equation);
    cJSON_AddNumberToObject(json, "sourceColor", blend->source_color);
    cJSON_AddNumberToObject(json, "destinationColor", blend->destination_color);
    cJSON_AddNumberToObject(json, "sourceAlpha", blend->source_alpha);
    cJSON_AddNumberToObject(json, "destinationAlpha", blend->destination_alpha);
    return json;
}

static const char *blending_name(const Lists *lists, const oit_blending_row *blending)
{
    const char *name = blending ? blending->name : "none";
    if (blending != &oit_own_blending && !cJSON_GetObjectItemCaseSensitive(lists->blendings, name))
        cJSON_AddItemToObject(lists->blendings, name,
                              blend_json(blending ? &blending->blend : NULL));
    return name;
}

static const char *program_name(const Lists *lists, const oit_program_row *program, bool encoder)
{
    cJSON *list = encoder ? lists->encoders : lists->screens;
    if (cJSON_GetObjectItemCaseSensitive(list, program->name))
        return program->name;
    cJSON *json = cJSON_AddObjectToObject(list, program->name);
    add_buffers(lists, json, "reads", program->reads, OIT_MOST_READS);
    cJSON_AddBoolToObject(json, "es100", program->es100);
    if (program->alpha_only)
        cJSON_AddTrueToObject(json, "alphaOnly");
    if (encoder)
        cJSON_AddStringToObject(json, "define", program->define);
    else
        add_screen_texts(json, program);
    return program->name;
}

static void add_group_keys(const Lists *lists, cJSON *json, const oit_group *group,
                           const oit_step *step)
{
    if (group->peels)
        cJSON_AddTrueToObject(json, "peel");
    if (group->for_all_channels)
        cJSON_AddTrueToObject(json, "forAllChannels");
    if (group->behind && step->classes)
        cJSON_AddItemToObject(json, "behind", buffer_name(lists, group->behind));
    if (step->source)
        cJSON_AddItemToObject(json, "source", buffer_name(lists, step->source));
    if (step->peeling && step->classes)
        cJSON_AddItemToObject(json, "levelWith", buffer_name(lists, step->peeling->level_with));
    if (step->peeling && step->peeling->swaps[0])
        add_buffers(lists, json, "swaps", step->peeling->swaps, 2);
}

static cJSON *step_json(const Lists *lists, const oit_group *group, const oit_step *step)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", step->name);
    cJSON *classes = step->classes ? cJSON_AddArrayToObject(json, "classes") : NULL;
    for (int i = 0; i < OIT_CLASS_COUNT; i++)
        if (step->classes & OIT_BIT(i))
            cJSON_AddItemToArray(classes, cJSON_CreateString(class_names[i]));
    if (step->program)
        cJSON_AddStringToObject(json, step->classes ? "encoder" : "screen",
                                program_name(lists, step->program, step->classes));
    add_buffers(lists, json, "targets", step->targets, OIT_MOST_DRAWN);
    cJSON_AddStringToObject(json, "blending", blending_name(lists, step->blending));
    unsigned moot = group->one_sample ? OIT_STEP_UNPAINTED | OIT_STEP_SAMPLED : 0;
    for (int i = 0; i < OIT_LENGTH(flag_names); i++)
        if ((step->flags | group->flags) & ~moot & OIT_BIT(i))
            cJSON_AddTrueToObject(json, flag_names[i]);
    if (step->flags & OIT_STEP_CLEAR)
        cJSON_AddNumberToObject(json, "clearValue", step->clear_value);
    add_group_keys(lists, json, group, step);
    return json;
}

static void add_steps(const Lists *lists, cJSON *object, const char *key, const oit_group *groups,
                      int most)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (const oit_group *group = groups; group < groups + most && group->steps; group++)
        for (const oit_step *step = group->steps; step < group->steps + group->count; step++)
            if (!(step->flags & oit_skipped_in(group, OIT_STEP_HIDES)))
                cJSON_AddItemToArray(list, step_json(lists, group, step));
}

static cJSON *technique_name(oit_technique technique)
{
    return technique ? cJSON_CreateString(oit_row_of(technique)->name) : cJSON_CreateNull();
}

static cJSON *technique_json(const Lists *lists, const oit_technique_row *row, unsigned techniques)
{
    cJSON *json = cJSON_CreateObject();
    add_steps(lists, json, "first", &row->first, 1);
    add_steps(lists, json, "steps", row->groups, OIT_MOST_GROUPS);
    cJSON_AddBoolToObject(json, "halfResolution", row->half_resolution);
    cJSON_AddBoolToObject(json, "averages", row->averages);
    cJSON_AddBoolToObject(json, "ordersGain", row->orders_gain);
    oit_technique fallback = row->fallback ? oit_first_of(techniques, row->fallback) : 0;
    cJSON_AddItemToObject(json, "fallback", technique_name(fallback));
    cJSON_AddItemToObject(json, "buildsOn", technique_name(row->builds_on));
    cJSON_AddNumberToObject(json, "slowMs", row->slow_ms);
    cJSON *needs = cJSON_AddObjectToObject(json, "needs");
    cJSON_AddNumberToObject(needs, "drawBuffers", row->needs.draw_buffers);
    cJSON_AddBoolToObject(needs, "floatTargets", row->needs.float_targets);
    cJSON_AddBoolToObject(needs, "gles3", row->needs.gles3);
    cJSON *probe = cJSON_AddObjectToObject(json, "probe");
    cJSON_AddNumberToObject(probe, "red", row->probe.red);
    cJSON_AddNumberToObject(probe, "blue", row->probe.blue);
    cJSON_AddNumberToObject(probe, "edge", row->probe.edge);
    cJSON_AddBoolToObject(probe, "sumsHaze", row->probe.sums_haze);
    return json;
}

static void add_sheets(cJSON *object, const char *key, const oit_probe_sheet *sheets)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (const oit_probe_sheet *sheet = sheets; sheet->count; sheet++) {
        cJSON *json = json_add_object(list);
        cJSON_AddItemToObject(json, "tint", cJSON_CreateFloatArray(sheet->tint, 4));
        cJSON_AddNumberToObject(json, "depth", sheet->depth);
        cJSON_AddNumberToObject(json, "side", sheet->side);
        cJSON_AddNumberToObject(json, "count", sheet->count);
    }
}

static void add_common_steps(const Lists *lists, cJSON *json)
{
    const oit_group none = {0};
    cJSON_AddItemToObject(json, "depthStep", step_json(lists, &none, &oit_depth_step));
    cJSON_AddItemToObject(json, "spreadStep", step_json(lists, &none, &oit_spread_step));
    add_steps(lists, json, "sceneSteps", &(oit_group){OIT_STEPS(oit_scene_steps)}, 1);
    add_steps(lists, json, "coverSteps", &(oit_group){OIT_STEPS(oit_cover_steps)}, 1);
    blending_name(lists, &oit_subtract);
    add_steps(lists, json, "firstFaceSteps", &(oit_group){OIT_STEPS(oit_first_face_steps)}, 1);
    add_steps(lists, json, "nextFaceSteps", &(oit_group){OIT_STEPS(oit_next_face_steps)}, 1);
    cJSON_AddItemToObject(json, "faceStep", step_json(lists, &none, &oit_face_step));
    cJSON_AddNumberToObject(json, "mostFaces", OIT_MOST_FACES);
    cJSON_AddItemToObject(json, "directStep", step_json(lists, &none, &oit_direct_step));
}

static void add_gate_and_tiers(cJSON *json)
{
    cJSON *probe = cJSON_AddObjectToObject(json, "probe");
    add_sheets(probe, "haze", oit_probe_haze);
    cJSON_AddNumberToObject(probe, "hazeCover", OIT_PROBE_HAZE_COVER);
    add_sheets(probe, "pair", oit_probe_pair);
    add_sheets(probe, "edge", oit_probe_edge);
    cJSON_AddNumberToObject(probe, "tolerance", OIT_PROBE_TOLERANCE);
    cJSON *tiers = cJSON_AddObjectToObject(json, "tiers");
    cJSON_AddNumberToObject(tiers, "slowFrames", OIT_SLOW_FRAMES);
    cJSON_AddNumberToObject(tiers, "fastFrames", OIT_FAST_FRAMES);
    cJSON_AddNumberToObject(tiers, "mostFastFrames", OIT_MOST_FAST_FRAMES);
    cJSON_AddNumberToObject(tiers, "fastPercent", OIT_FAST_PERCENT);
    cJSON_AddNumberToObject(json, "ranks", OIT_RANKS);
}

static void add_tuning(cJSON *tuning)
{
#define ADD_NUMBER(name, value) cJSON_AddNumberToObject(tuning, #name, oit_tuning.name);
    OIT_TUNING(ADD_NUMBER)
}

cJSON *oitc_techniques_json(unsigned techniques)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 2);
    cJSON_AddStringToObject(json, "version", OIT_VERSION);
    cJSON *rows = cJSON_AddObjectToObject(json, "techniques");
    Lists lists = {0};
    lists.buffers = cJSON_AddObjectToObject(json, "buffers");
    lists.blendings = cJSON_AddObjectToObject(json, "blendings");
    lists.encoders = cJSON_AddObjectToObject(json, "encoders");
    lists.screens = cJSON_AddObjectToObject(json, "screens");
    for (int id = OIT_EXACT; id <= OIT_MOST_TECHNIQUES; id++) {
        const oit_technique_row *row = techniques & OIT_BIT(id) ? oit_row_of(id) : NULL;
        if (row)
            cJSON_AddItemToObject(rows, row->name, technique_json(&lists, row, techniques));
    }
    add_common_steps(&lists, json);
    add_gate_and_tiers(json);
    add_tuning(cJSON_AddObjectToObject(json, "tuning"));
    add_wrapping(json, techniques);
    return json;
}

static const oit_step *step_in(const oit_group *group, const oit_program_row *encoder)
{
    for (int i = 0; i < group->count; i++)
        if (group->steps[i].program == encoder)
            return &group->steps[i];
    return NULL;
}

/* The cheapest technique's use of it. */
static const oit_step *first_step_with(const oit_program_row *encoder)
{
    const oit_step *step = NULL;
    const oit_step *const common[] = {&oit_cover_steps[1], &oit_face_step, oit_first_face_steps};
    for (int i = 0; i < OIT_LENGTH(common); i++)
        step = common[i]->program == encoder ? common[i] : step;
    for (const oit_technique_row *const *row = oit_techniques; !step && *row; row++) {
        step = step_in(&(*row)->first, encoder);
        for (int i = 0; !step && i < OIT_MOST_GROUPS; i++)
            step = step_in(&(*row)->groups[i], encoder);
    }
    return step ? step : &oit_direct_step;
}

cJSON *oitc_variant_state_json(const oit_material_desc *material, const oit_shaders *shaders,
                               const oit_program_row *encoder)
{
    const oit_step *step = first_step_with(encoder);
    bool own = step->blending == &oit_own_blending;
    bool solid = own && shaders->material_class <= OIT_CLASS_CUTOUT;
    bool marks = step->targets[0] && step->targets[0]->format == OIT_FORMAT_PLACE;
    const oit_blend *blend = step->blending ? &step->blending->blend : NULL;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "blend", blend_json(own && !solid ? &material->blend : blend));
    cJSON_AddBoolToObject(json, "depthWrite",
                          solid || marks || (step->flags & OIT_STEP_WRITES_DEPTH));
    cJSON_AddBoolToObject(json, "colorWrite", !marks && !(step->flags & OIT_STEP_NO_COLOR));
    cJSON_AddStringToObject(json, "cull", material->double_sided ? "none" : "back");
    add_buffers(NULL, json, "targets", step->targets, OIT_MOST_DRAWN);
    return json;
}

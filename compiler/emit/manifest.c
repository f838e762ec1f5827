#include "emit/emit.h"
#include "emit/json_text.h"
#include "emit/mark.h"
#include "emit/technique_json.h"

#include <string.h>

/* cJSON would print 0.99f as 0.990000009536743. */
static cJSON *float_json(Arena *arena, float value)
{
    return cJSON_CreateRaw(float_literal(arena, value));
}

static cJSON *floats_json(Arena *arena, const float *values, int count)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, float_json(arena, values[i]));
    return list;
}

/* A reason may quote a path, and a path need not be UTF-8. */
static void add_strings(Arena *arena, cJSON *object, const char *key, const char *const *strings,
                        int count)
{
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(utf8_mended(arena, strings[i])));
}

static cJSON *value_json(Arena *arena, const Parameter *parameter, const Variable *variable)
{
    bool is_scalar = parameter->values.count == 1 && !variable->is_array;
    cJSON *list = is_scalar ? NULL : cJSON_CreateArray();
    for (int i = 0; i < parameter->values.count; i++) {
        double value = parameter->values.items[i];
        cJSON *item = NULL;
        if (variable->type->scalar == SCALAR_FLOAT)
            item = float_json(arena, (float)value);
        else
            item = variable->type->scalar == SCALAR_BOOL ? cJSON_CreateBool(value != 0)
                                                         : cJSON_CreateNumber(value);
        if (is_scalar)
            return item;
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

static void add_texture(Arena *arena, cJSON *uniform, const oit_texture *texture, bool dynamic)
{
    cJSON *json = cJSON_AddObjectToObject(uniform, "texture");
    add_strings(arena, json, "files", texture->files, texture->file_count);
    if (texture->region[2])
        cJSON_AddItemToObject(json, "region", cJSON_CreateIntArray(texture->region, 4));
    cJSON_AddNumberToObject(json, "minFilter", texture->min_filter);
    cJSON_AddNumberToObject(json, "magFilter", texture->mag_filter);
    cJSON_AddNumberToObject(json, "wrapS", texture->wrap_s);
    cJSON_AddNumberToObject(json, "wrapT", texture->wrap_t);
    cJSON_AddBoolToObject(json, "srgb", texture->srgb);
    cJSON_AddBoolToObject(json, "dynamic", dynamic);
    if (texture->ramp)
        cJSON_AddItemToObject(json, "ramp", floats_json(arena, texture->ramp, 4 * OIT_RAMP_TEXELS));
}

static void add_names(cJSON *json, const char *name, const char *glsl_name)
{
    cJSON_AddStringToObject(json, "name", name);
    if (!string_equals(name, glsl_name))
        cJSON_AddStringToObject(json, "glslName", glsl_name);
}

static void add_uniform(Arena *arena, cJSON *json, const Compiled *compiled, int slot)
{
    const Variable *variable = &compiled->layout.uniforms.items[slot];
    const oit_uniform *uniform = &compiled->desc->uniforms[slot];
    const Parameter *parameter = compiled->parameters[slot];
    add_names(json, variable->name, variable->glsl_name);
    cJSON_AddStringToObject(json, "type", variable->type->name);
    if (variable->is_array)
        cJSON_AddNumberToObject(json, "count", variable->count);
    if (uniform->unit >= 0)
        cJSON_AddNumberToObject(json, "unit", uniform->unit);
    else if (variable->binding >= 0)
        cJSON_AddNumberToObject(json, "binding", variable->binding);
    if (!parameter)
        return;
    if (uniform->texture)
        add_texture(arena, json, uniform->texture, parameter->texture.dynamic);
    else
        cJSON_AddItemToObject(json, "value", value_json(arena, parameter, variable));
    if (parameter->bounded)
        cJSON_AddItemToObject(json, "range",
                              floats_json(arena, (float[]){parameter->min, parameter->max}, 2));
    cJSON_AddBoolToObject(json, "fixed", parameter->fixed);
}

static void add_blocks(cJSON *json, const char *key, const Blocks *blocks)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    for (int i = 0; i < blocks->count; i++) {
        cJSON *block = json_add_object(list);
        add_names(block, blocks->items[i].name, blocks->items[i].glsl_name);
        cJSON_AddNumberToObject(block, "binding", blocks->items[i].binding);
    }
}

/* What a program does besides giving a colour, if it does anything. */
static void add_further_results(cJSON *json, const Program *program)
{
    const FurtherOutputs *outputs = &program->further_outputs;
    cJSON *list = outputs->count ? cJSON_AddArrayToObject(json, "furtherOutputs") : NULL;
    for (int i = 0; i < outputs->count; i++) {
        cJSON *output = json_add_object(list);
        cJSON_AddStringToObject(output, "name", outputs->items[i].name);
        cJSON_AddStringToObject(output, "type", outputs->items[i].type->name);
        cJSON_AddNumberToObject(output, "location", outputs->items[i].location);
    }
    if (program->has_side_effects)
        cJSON_AddTrueToObject(json, "sideEffects");
}

static void add_interface(Arena *arena, cJSON *json, const Compiled *compiled)
{
    const oit_material_desc *desc = compiled->desc;
    cJSON *uniforms = cJSON_AddArrayToObject(json, "uniforms");
    for (int slot = 0; slot < desc->uniform_count; slot++)
        add_uniform(arena, json_add_object(uniforms), compiled, slot);
    cJSON *attributes = cJSON_AddArrayToObject(json, "attributes");
    for (int i = 0; i < desc->attribute_count; i++) {
        cJSON *attribute = json_add_object(attributes);
        add_names(attribute, desc->attributes[i].name,
                  compiled->layout.attributes.items[i].glsl_name);
        cJSON_AddStringToObject(attribute, "type", compiled->layout.attributes.items[i].type->name);
        cJSON_AddNumberToObject(attribute, "location", desc->attributes[i].index);
    }
    add_blocks(json, "blocks", &compiled->layout.blocks);
    add_blocks(json, "storageBlocks", &compiled->layout.storage_blocks);
}

static void add_verdict(Arena *arena, cJSON *json, const Classification *verdict)
{
    cJSON_AddStringToObject(json, "class", class_names[verdict->material_class]);
    add_strings(arena, json, "reasons", verdict->reasons.items, verdict->reasons.count);
    if (verdict->cutoff > 0)
        cJSON_AddItemToObject(json, "cutoff", float_json(arena, verdict->cutoff));
    cJSON *classes = verdict->dynamic ? cJSON_AddArrayToObject(json, "classByTexels") : NULL;
    for (int kinds = 0; classes && kinds <= OIT_TEXELS_ANY; kinds++)
        cJSON_AddItemToArray(classes,
                             cJSON_CreateString(class_names[verdict->class_by_texels[kinds]]));
}

static void add_options(Arena *arena, cJSON *json, const Material *material, unsigned options)
{
    Strings names = option_names(arena, material, options);
    add_strings(arena, json, "options", names.items, names.count);
}

static void add_combinations(Arena *arena, cJSON *json, const Compiled *compiled)
{
    cJSON *combinations = cJSON_AddArrayToObject(json, "combinations");
    for (int i = 0; i < compiled->combination_count; i++) {
        cJSON *combination = json_add_object(combinations);
        add_options(arena, combination, &compiled->material, (unsigned)i);
        add_verdict(arena, combination, &compiled->classifications[i]);
        add_further_results(combination, &compiled->programs[i]);
    }
}

/* Deletes the tree. Indented text ends with a line break. */
static oitc_bytes print_json(Arena *arena, cJSON *json, JsonLayout layout)
{
    char *printed = json_into_text(json, layout);
    if (!printed)
        arena_give_up(arena);
    size_t size = strlen(printed);
    char *text = string_copy(arena, printed, size + 1);
    cJSON_free(printed);
    if (layout == JSON_INDENTED)
        text[size++] = '\n';
    return (oitc_bytes){text, size};
}

/* A model's materials have few states between them, so each is printed once, on one line. */
static const char *state_text(Session *session, const oit_material_desc *desc,
                              const Variant *variant)
{
    /* Only what the key holds may bear on the state. */
    const oit_material_desc material = {.blend = desc->blend, .double_sided = desc->double_sided};
    const oit_shaders shaders = {.material_class = variant->shaders->material_class};
    Text key = {.arena = session->arena};
    text_append_bytes(&key, (const char *)&material.blend, sizeof material.blend);
    text_append_character(&key, (char)material.double_sided);
    text_append_character(&key, (char)shaders.material_class);
    text_append(&key, variant->encoder->name);
    const char *text = table_get_bytes(&session->variant_states, key.data, key.size);
    if (text)
        return text;
    cJSON *state = oitc_variant_state_json(&material, &shaders, variant->encoder);
    text = print_json(session->arena, state, JSON_ONE_LINE).data;
    table_set_bytes(&session->variant_states, key.data, key.size, text);
    return text;
}

static void add_variants(Session *session, cJSON *json, const Compiled *compiled)
{
    Arena *arena = session->arena;
    cJSON *variants = cJSON_AddArrayToObject(json, "variants");
    for (int i = 0; i < compiled->variants.count; i++) {
        const Variant *variant = &compiled->variants.items[i];
        cJSON *item = json_add_object(variants);
        cJSON_AddStringToObject(item, "name", variant->encoder->name);
        cJSON_AddStringToObject(item, "target", target_names[variant->shaders->target]);
        add_options(arena, item, &compiled->material, variant->shaders->options);
        cJSON_AddStringToObject(item, "class", class_names[variant->shaders->material_class]);
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (variant->files[stage])
                cJSON_AddStringToObject(item, stage_names[stage], variant->files[stage]);
        cJSON_AddRawToObject(item, "state", state_text(session, compiled->desc, variant));
    }
}

oitc_bytes emit_manifest(Session *session, const Compiled *compiled, const char *original_name)
{
    Arena *arena = session->arena;
    const Material *material = &compiled->material;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "version", OIT_VERSION);
    cJSON_AddStringToObject(json, "comment", MARK);
    cJSON_AddStringToObject(json, "name", material->name);
    if (!string_equals(original_name, material->name))
        cJSON_AddStringToObject(json, "originalName", original_name);
    /* Without its folder, so that the bytes are the same on every machine. */
    cJSON_AddStringToObject(json, "source", utf8_mended(arena, path_name(material->path)));
    add_verdict(arena, json, &compiled->classifications[0]);
    cJSON_AddStringToObject(json, "blending", blending_names[material->blending]);
    cJSON_AddItemToObject(json, "alphaCutoff", float_json(arena, material->alpha_cutoff));
    cJSON_AddBoolToObject(json, "alphaToCoverage", material->alpha_to_coverage);
    cJSON_AddItemToObject(json, "solidAlpha", float_json(arena, material->solid_alpha));
    cJSON_AddBoolToObject(json, "doubleSided", material->double_sided);
    cJSON_AddBoolToObject(json, "oit", material->oit);
    cJSON_AddBoolToObject(json, "separator", material->separator);
    unsigned traits = compiled->desc->traits;
    cJSON_AddBoolToObject(json, "tints", (traits & OIT_TRAIT_TINTS) != 0);
    cJSON_AddBoolToObject(json, "subtracts", (traits & OIT_TRAIT_SUBTRACTS) != 0);
    cJSON_AddBoolToObject(json, "readsDistances", (traits & OIT_TRAIT_READS_DISTANCES) != 0);
    cJSON_AddNumberToObject(json, "order", material->order);
    add_strings(arena, json, "tags", material->tags.items, material->tags.count);
    add_options(arena, json, material, ~0u);
    if (material->options.count)
        add_combinations(arena, json, compiled);
    add_interface(arena, json, compiled);
    add_further_results(json, &compiled->programs[0]);
    add_variants(session, json, compiled);
    return print_json(arena, json, JSON_INDENTED);
}

/* One glTF material as an oitc material: defines and fixed parameters for the stock shaders. */
#include "gltf/surface.h"
#include "base/gl_enums.h"
#include "embedded_gltf.h"

#include <float.h>
#include <math.h>

enum { UV_SETS = 4 };

#define SPECULAR_GLOSSINESS "extensions.KHR_materials_pbrSpecularGlossiness"

/* The two ways to describe a surface. Their colours reach the shader under the same names. */
typedef struct Workflow {
    const char *color_path;
    TextureSlot color_slot, finish_slot;
} Workflow;

static const Workflow metallic_roughness = {
    "pbrMetallicRoughness.baseColorFactor",
    {"pbrMetallicRoughness.baseColorTexture", "baseColorTexture", "BASE_COLOR_UV", .srgb = true},
    {"pbrMetallicRoughness.metallicRoughnessTexture", "metallicRoughnessTexture",
     "METALLIC_ROUGHNESS_UV", .srgb = false}};
static const Workflow specular_glossiness = {
    SPECULAR_GLOSSINESS ".diffuseFactor",
    {SPECULAR_GLOSSINESS ".diffuseTexture", "baseColorTexture", "BASE_COLOR_UV", .srgb = true},
    {SPECULAR_GLOSSINESS ".specularGlossinessTexture", "specularGlossinessTexture",
     "SPECULAR_GLOSSINESS_UV", .srgb = true}};

static const TextureSlot lit_slots[] = {
    {"normalTexture", "normalTexture", "NORMAL_UV", false, "scale", "normalScale"},
    {"occlusionTexture", "occlusionTexture", "OCCLUSION_UV", false, "strength",
     "occlusionStrength"},
    {"emissiveTexture", "emissiveTexture", "EMISSIVE_UV", .srgb = true}};

void add_stock_shaders(Session *session)
{
    add_source(session, "<gltf>/model.vert", embedded_model_vert);
    add_source(session, "<gltf>/varyings.glsl", embedded_varyings_glsl);
    add_source(session, "<gltf>/base_color.glsl", embedded_base_color_glsl);
    add_source(session, "<gltf>/unlit.frag", embedded_unlit_frag);
    add_source(session, "<gltf>/refraction.glsl", embedded_refraction_glsl);
    add_source(session, "<gltf>/transmission.glsl", embedded_transmission_glsl);
    add_source(session, "<gltf>/lit.frag", embedded_lit_frag);
}

void surface_define(SurfaceBuilder *builder, const char *name, const char *value)
{
    ARRAY_PUSH(builder->arena, builder->material->defines,
               (Define){name, value, model_place(builder->model, builder->json)});
}

void surface_add_numbers(SurfaceBuilder *builder, const char *name, const double *values, int count,
                         bool fixed)
{
    Parameter parameter = {
        .name = name, .place = model_place(builder->model, builder->json), .fixed = fixed};
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(builder->arena, parameter.values, fmax(fmin(values[i], FLT_MAX), -FLT_MAX));
    ARRAY_PUSH(builder->arena, builder->material->parameters, parameter);
}

void surface_add_factor(SurfaceBuilder *builder, const char *name, double value)
{
    surface_add_numbers(builder, name, &value, 1, true);
}

double surface_fraction(const SurfaceBuilder *builder, const char *path, double fallback)
{
    return fmin(fmax(json_number(builder->json, path, fallback), 0), 1);
}

void json_read_vector(const cJSON *object, const char *path, double *values)
{
    const cJSON *list = json_find(object, path);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        *values++ = item->valuedouble;
}

/* Scales, turns, then shifts. */
static const char *transform_uv(Arena *arena, const cJSON *transform, const char *uv)
{
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = json_number(transform, "rotation", 0);
    json_read_vector(transform, "offset", offset);
    json_read_vector(transform, "scale", scale);
    double numbers[] = {cos(angle) * scale[0],
                        -sin(angle) * scale[0],
                        sin(angle) * scale[1],
                        cos(angle) * scale[1],
                        offset[0],
                        offset[1]};
    const char *texts[COUNT_OF(numbers)];
    for (int i = 0; i < COUNT_OF(numbers); i++)
        texts[i] = float_literal(arena, (float)numbers[i]);
    return string_format(arena, "(mat2(%s, %s, %s, %s) * %s + vec2(%s, %s))", texts[0], texts[1],
                         texts[2], texts[3], uv, texts[4], texts[5]);
}

static bool read_choice(const Model *model, const cJSON *sampler, const char *key,
                        const unsigned *choices, int count, unsigned *choice)
{
    double given = json_number(sampler, key, *choice);
    for (int i = 0; i < count; i++) {
        if (given == choices[i]) {
            *choice = choices[i];
            return true;
        }
    }
    return report_error(model->session, model_place(model, json_find(sampler, key)),
                        "%.0f is not a value that a sampler's '%s' can have", given, key);
}

static bool read_sampler(const Model *model, const cJSON *sampler, Texture *texture)
{
    static const unsigned filters[] = {FILTER_NEAREST,
                                       FILTER_LINEAR,
                                       FILTER_NEAREST_MIPMAP_NEAREST,
                                       FILTER_LINEAR_MIPMAP_NEAREST,
                                       FILTER_NEAREST_MIPMAP_LINEAR,
                                       FILTER_LINEAR_MIPMAP_LINEAR};
    static const unsigned wraps[] = {WRAP_REPEAT, WRAP_CLAMP_TO_EDGE, WRAP_MIRRORED_REPEAT};
    return read_choice(model, sampler, "magFilter", filters, 2, &texture->mag_filter) &&
           read_choice(model, sampler, "minFilter", filters, COUNT_OF(filters),
                       &texture->min_filter) &&
           read_choice(model, sampler, "wrapS", wraps, COUNT_OF(wraps), &texture->wrap_s) &&
           read_choice(model, sampler, "wrapT", wraps, COUNT_OF(wraps), &texture->wrap_t);
}

bool surface_add_texture(SurfaceBuilder *builder, const TextureSlot *slot)
{
    Model *model = builder->model;
    const cJSON *use = json_find(builder->json, slot->path);
    const cJSON *texture = model_item(model, TEXTURES, use, "index");
    if (!texture)
        return true;
    Parameter parameter = {.name = slot->uniform,
                           .place = model_place(model, use),
                           .is_texture = true,
                           .texture = texture_default()};
    if (!json_find(texture, "source")) {
        report(model->session, OITC_WARNING, model_place(model, texture),
               "this texture has no 'source', so it is left out");
        return true;
    }
    const cJSON *transform = json_find(use, "extensions.KHR_texture_transform");
    double set = json_number(transform, "texCoord", json_number(use, "texCoord", 0));
    if (set >= UV_SETS)
        return report_error(model->session, parameter.place,
                            "texCoord %.0f is over the limit of %d sets of coordinates", set,
                            UV_SETS);
    const Frame *frame = model_image(model, (int)json_number(texture, "source", 0));
    if (!frame ||
        !read_sampler(model, model_item(model, SAMPLERS, texture, "sampler"), &parameter.texture))
        return false;
    parameter.texture.srgb = slot->srgb;
    ARRAY_PUSH(builder->arena, parameter.texture.frames, *frame);
    ARRAY_PUSH(builder->arena, builder->material->parameters, parameter);
    builder->uv_sets |= 1u << (int)set;
    const char *uv = string_format(builder->arena, "v_uv%d", (int)set);
    surface_define(builder, slot->define,
                   transform ? transform_uv(builder->arena, transform, uv) : uv);
    if (slot->amount_key)
        surface_add_factor(builder, slot->amount_uniform, json_number(use, slot->amount_key, 1));
    return true;
}

static bool read_alpha_mode(SurfaceBuilder *builder)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    static const Blending blendings[] = {BLENDING_OPAQUE, BLENDING_MASKED, BLENDING_ALPHA};
    const cJSON *mode = json_find(builder->json, "alphaMode");
    Value value = {.kind = VALUE_STRING,
                   .place = model_place(builder->model, mode),
                   .text = mode ? mode->valuestring : modes[0]};
    int choice = 0;
    if (!value_to_choice(builder->model->session, &value, "'alphaMode'", modes, COUNT_OF(modes),
                         &choice))
        return false;
    builder->material->blending = blendings[choice];
    if (blendings[choice] == BLENDING_MASKED)
        builder->material->alpha_cutoff =
            (float)fmax(json_number(builder->json, "alphaCutoff", 0.5), 0);
    return true;
}

static bool add_finish(SurfaceBuilder *builder, const Workflow *workflow)
{
    if (workflow == &metallic_roughness) {
        surface_add_factor(builder, "metallicFactor",
                           surface_fraction(builder, "pbrMetallicRoughness.metallicFactor", 1));
        surface_add_factor(builder, "roughnessFactor",
                           surface_fraction(builder, "pbrMetallicRoughness.roughnessFactor", 1));
    } else {
        double specular[3] = {1, 1, 1};
        json_read_vector(builder->json, SPECULAR_GLOSSINESS ".specularFactor", specular);
        surface_define(builder, "SPECULAR_GLOSSINESS", "1");
        surface_add_numbers(builder, "specularFactor", specular, 3, true);
        surface_add_factor(builder, "glossinessFactor",
                           surface_fraction(builder, SPECULAR_GLOSSINESS ".glossinessFactor", 1));
    }
    return surface_add_texture(builder, &workflow->finish_slot);
}

static double roughest(const SurfaceBuilder *builder, const Workflow *workflow)
{
    if (workflow == &metallic_roughness)
        return surface_fraction(builder, "pbrMetallicRoughness.roughnessFactor", 1);
    bool varies = json_find(builder->json, workflow->finish_slot.path);
    return varies ? 1 : 1 - surface_fraction(builder, SPECULAR_GLOSSINESS ".glossinessFactor", 1);
}

static bool add_lighting(SurfaceBuilder *builder, const Workflow *workflow, bool tinted)
{
    double emission[3] = {0};
    double strength = json_number(builder->json,
                                  "extensions.KHR_materials_emissive_strength.emissiveStrength", 1);
    json_read_vector(builder->json, "emissiveFactor", emission);
    for (int i = 0; i < 3; i++)
        emission[i] *= strength;
    surface_add_numbers(builder, "emissiveFactor", emission, 3, true);
    if (!add_finish(builder, workflow))
        return false;
    surface_add_numbers(builder, "sunDirection", (double[]){0.4, 0.7, 0.6}, 3, false);
    surface_add_numbers(builder, "sunColor", (double[]){0.62, 0.6, 0.56}, 3, false);
    surface_add_numbers(builder, "skyColor", (double[]){0.56, 0.58, 0.62}, 3, false);
    surface_add_numbers(builder, "groundColor", (double[]){0.26, 0.25, 0.24}, 3, false);
    for (int i = 0; i < COUNT_OF(lit_slots); i++)
        if (!surface_add_texture(builder, &lit_slots[i]))
            return false;
    return surface_add_glass(builder, tinted, roughest(builder, workflow));
}

/* Beside specular-glossiness, metallic-roughness is only a fallback; but `unlit` is defined by it.
 */
static const Workflow *choose_workflow(const cJSON *json, bool unlit)
{
    bool is_overruled = unlit && json_find(json, "pbrMetallicRoughness");
    return json_find(json, SPECULAR_GLOSSINESS) && !is_overruled ? &specular_glossiness
                                                                 : &metallic_roughness;
}

static void remark_on_lost_opacity(const SurfaceBuilder *builder, double alpha, bool unlit)
{
    static const char *const unread[] = {"KHR_materials_common", "KHR_techniques_webgl",
                                         "KHR_blend", "EXT_blend",
                                         "ADOBE_materials_thin_transparency"};
    const Model *model = builder->model;
    const cJSON *extensions = json_find(builder->json, "extensions");
    for (int i = 0; i < COUNT_OF(unread); i++)
        if (json_find(extensions, unread[i]))
            report(model->session, OITC_WARNING,
                   model_place(model, json_find(extensions, unread[i])),
                   "%s is not read, so any transparency that it gives this material is lost",
                   unread[i]);
    Place place = model_place(model, builder->json);
    if (unlit && surface_fraction(builder, TRANSMISSION "transmissionFactor", 0) > 0)
        report(model->session, OITC_WARNING, place,
               "this material is unlit, so its transmission is lost");
    if (alpha < 1 && builder->material->blending == BLENDING_OPAQUE)
        report(model->session, OITC_NOTE, place,
               "this material's alphaMode is OPAQUE, which ignores its alpha of %g", alpha);
}

bool model_material(Model *model, const cJSON *json, Usage usage, Material *material)
{
    SurfaceBuilder builder = {model, model->session->arena, json, material, 0};
    Place place = model_place(model, json);
    bool unlit = json_find(json, "extensions.KHR_materials_unlit");
    *material = material_default(model->session, model->path);
    material->vertex = (ShaderText){.path = "<gltf>/model.vert", .place = place};
    material->fragment =
        (ShaderText){.path = unlit ? "<gltf>/unlit.frag" : "<gltf>/lit.frag", .place = place};
    material->double_sided = cJSON_IsTrue(json_find(json, "doubleSided"));
    material->key_places[KEY_NAME] = place;
    material->can_fade = true;
    ARRAY_PUSH(builder.arena, material->options, "FADE");
    const Workflow *workflow = choose_workflow(json, unlit);
    double color[4] = {1, 1, 1, 1};
    json_read_vector(json, workflow->color_path, color);
    surface_add_numbers(&builder, "baseColorFactor", color, 4, true);
    if (!read_alpha_mode(&builder) || !surface_add_texture(&builder, &workflow->color_slot))
        return false;
    remark_on_lost_opacity(&builder, color[3], unlit);
    bool tinted =
        builder.uv_sets || usage.vertex_color || color[0] != color[1] || color[1] != color[2];
    if (unlit)
        surface_define(&builder, "UNLIT", "1");
    else if (!add_lighting(&builder, workflow, tinted))
        return false;
    if (usage.vertex_color)
        surface_define(&builder, "VERTEX_COLOR", "1");
    if (usage.vertex_alpha)
        surface_define(&builder, "VERTEX_ALPHA", "1");
    for (int set = 0; set < UV_SETS; set++)
        if (builder.uv_sets >> set & 1)
            surface_define(&builder, string_format(builder.arena, "UV_SET_%d", set), "1");
    return true;
}

#include "world/surfaces.h"

#include "oit_ramp.h"
#include "scene/overrides.h"
#include "world/builtin.h"
#include "world/repaint.h"
#include "world/shadings.h"

#include <string.h>

Surfaces surfaces_start(Session *session, oit_context *oit)
{
    Table empty = {.arena = session->arena};
    return (Surfaces){.session = session,
                      .oit = oit,
                      .cache = oitc_cache_create(),
                      .textures = {.session = session, .by_key = empty},
                      .results_by_path = empty,
                      .shadings_by_key = empty};
}

void surfaces_destroy(Surfaces *surfaces)
{
    for (int i = surfaces->materials.count - 1; i >= 0; i--)
        oit_unload(surfaces->materials.items[i]);
    for (int i = 0; i < surfaces->results.count; i++)
        oitc_free(surfaces->results.items[i]);
    oitc_cache_destroy(surfaces->cache);
    textures_destroy(&surfaces->textures);
    glDeleteBuffers(1, &surfaces->zeros);
}

/* With `own`, its parameters can be set without touching another object's. */
static Surface *new_surface(Surfaces *surfaces, Shading *shading, bool own)
{
    Arena *arena = surfaces->session->arena;
    if (!shading)
        return NULL;
    Surface *surface = ARENA_NEW(arena, Surface);
    *surface = (Surface){.shading = shading, .material = shading->material};
    if (!own)
        return surface;
    surface->material = oit_clone(shading->material);
    if (!surface->material)
        return NULL;
    ARRAY_PUSH(arena, surfaces->materials, surface->material);
    surface->scratch = arena_allocate(arena, shading->desc->parameter_size);
    return surface;
}

/* What the scene leaves at its default comes from the material. */
static oit_texture sampling_of(const Texture *given, const oit_texture *own)
{
    Texture plain = texture_default();
    oit_texture how = {.min_filter = given->min_filter,
                       .mag_filter = given->mag_filter,
                       .wrap_s = given->wrap_s,
                       .wrap_t = given->wrap_t,
                       .srgb = given->srgb || (own && own->srgb)};
    memcpy(how.region, given->region, sizeof how.region);
    if (own && how.min_filter == plain.min_filter) {
        how.min_filter = own->min_filter;
        how.mag_filter = own->mag_filter;
    }
    if (own && how.wrap_s == plain.wrap_s && how.wrap_t == plain.wrap_t) {
        how.wrap_s = own->wrap_s;
        how.wrap_t = own->wrap_t;
    }
    return how;
}

static bool set_image(Surfaces *surfaces, const Surface *surface, int slot,
                      const Parameter *parameter)
{
    const oit_material_desc *desc = surface->shading->desc;
    const Frame *frame = &parameter->texture.frames.items[0];
    oit_texture how = sampling_of(&parameter->texture, desc->uniforms[slot].texture);
    const LoadedTexture *texture =
        texture_load(&surfaces->textures, &(oitc_image){.path = frame->path}, &how, frame->place);
    return texture && oit_set_texture(surface->material, slot, texture->name);
}

static void set_between(const Surface *surface, const Parameter *from, const Parameter *to,
                        float amount)
{
    int slot = oit_slot(surface->material, from->name);
    if (!from->is_texture) {
        set_value_between(surface->material, surface->shading->desc, slot, from, to, amount,
                          surface->scratch);
        return;
    }
    float texels[OIT_RAMP_FLOATS];
    oit_ramp_blend(from->texture.ramp, to->texture.ramp, amount, texels);
    oit_set_ramp(surface->material, slot, texels);
}

static bool set_parameter(Surfaces *surfaces, const Surface *surface, const Parameter *parameter)
{
    const oit_material_desc *desc = surface->shading->desc;
    int slot = slot_for_parameter(surfaces->session, desc, parameter);
    if (slot < 0)
        return false;
    if (parameter->is_texture && !parameter->texture.ramp)
        return set_image(surfaces, surface, slot, parameter);
    set_between(surface, parameter, parameter, 0);
    return true;
}

static bool set_parameters(Surfaces *surfaces, const Surface *surface, Parameters parameters)
{
    for (int i = 0; i < parameters.count; i++)
        if (!set_parameter(surfaces, surface, &parameters.items[i]))
            return false;
    return true;
}

static bool read_options(Session *session, const oit_material_desc *desc, const Value *value,
                         unsigned *options)
{
    int count = 0;
    const Value *names = value ? value_items(value, &count) : NULL;
    if (count > 0 && desc->option_count == 0)
        return report_error(session, value->place, "the material '%s' has no options", desc->name);
    for (int i = 0; i < count; i++) {
        int option = 0;
        if (!value_to_choice(session, &names[i], "an option", desc->options, desc->option_count,
                             &option))
            return false;
        *options |= 1u << option;
    }
    return true;
}

/* `index` counts the materials of the file at `path`, which has compiled. */
static Shading *shading_for(Surfaces *surfaces, const SceneObject *object, const char *path,
                            Place place, int index)
{
    Session *session = surfaces->session;
    const oitc_result *result = surfaces_compile(surfaces, path, NULL, place);
    const oit_material_desc *desc = result->materials[index].desc;
    unsigned options = 0;
    if (!read_options(session, desc, object->options, &options))
        return NULL;
    /* FADE is the only option of a model's material. */
    if (path_is_model(path) && object_sets(object, "fade"))
        options = 1;
    const char *rule = repaint_rule(session->arena, desc, object);
    if (rule)
        result = surfaces_compile(surfaces, path, rule, place);
    return result ? shading_load(surfaces, &result->materials[index], options, place) : NULL;
}

static const Surface *surface_with_parameters(Surfaces *surfaces, Shading *shading,
                                              const SceneObject *object)
{
    Session *session = surfaces->session;
    Surface *surface =
        new_surface(surfaces, shading, object->parameters.count > 0 || object->keyframe_count > 0);
    if (!surface || !set_parameters(surfaces, surface, object->parameters))
        return NULL;
    for (int i = 0; i < object->keyframe_count; i++)
        if (!set_parameters(surfaces, surface, object->keyframes[i].parameters))
            return NULL;
    surface->keyframes = object->keyframes;
    surface->keyframe_count = object->keyframe_count;
    if (surface->keyframe_count > 1)
        ARRAY_PUSH(session->arena, surfaces->animated, surface);
    return surface;
}

const Surface *surface_of_object(Surfaces *surfaces, const SceneObject *object)
{
    Place place = object->material_place;
    const oitc_result *result = surfaces_compile(surfaces, object->material, NULL, place);
    if (!result)
        return NULL;
    if (result->material_count != 1) {
        report_error(surfaces->session, place, "'%s' holds %d materials, not one", object->material,
                     result->material_count);
        return NULL;
    }
    return surface_with_parameters(
        surfaces, shading_for(surfaces, object, object->material, place, 0), object);
}

static bool is_image(const oitc_image *image)
{
    return image->path || image->bytes.data;
}

static const LoadedTexture *load_or_white(Surfaces *surfaces, const oitc_image *image, bool srgb)
{
    const oit_texture how = {.min_filter = GL_LINEAR_MIPMAP_LINEAR,
                             .mag_filter = GL_LINEAR,
                             .wrap_s = GL_REPEAT,
                             .wrap_t = GL_REPEAT,
                             .srgb = srgb};
    return is_image(image) ? texture_load(&surfaces->textures, image, &how, (Place){0})
                           : texture_white(&surfaces->textures);
}

const Surface *surface_of_look(Surfaces *surfaces, const Look *look)
{
    /* An opacity map with no alpha of its own is a grey picture of the opacity. */
    static const float by_alpha[4] = {0, 0, 0, 1}, by_brightness[4] = {0.25f, 0.5f, 0.25f, 0};
    const LoadedTexture *base = load_or_white(surfaces, &look->texture, true);
    const LoadedTexture *opacity = load_or_white(surfaces, &look->opacity_map, false);
    if (!base || !opacity)
        return NULL;
    bool solid = look->color.w >= 1 && !base->has_alpha && !is_image(&look->opacity_map) &&
                 !look->has_vertex_alpha;
    const oitc_result *result =
        surfaces_compile(surfaces, solid ? BUILTIN_SOLID : BUILTIN_CLEAR, NULL, (Place){0});
    Shading *shading = result ? shading_load(surfaces, result->materials, 0, (Place){0}) : NULL;
    const Surface *surface = new_surface(surfaces, shading, true);
    if (!surface)
        return NULL;
    oit_material *material = surface->material;
    oit_set(material, oit_slot(material, "tint"), look->color.raw);
    oit_set(material, oit_slot(material, "opacityChannels"),
            opacity->has_alpha ? by_alpha : by_brightness);
    oit_set_texture(material, oit_slot(material, "base"), base->name);
    oit_set_texture(material, oit_slot(material, "opacityMap"), opacity->name);
    return surface;
}

const Surface *surface_of_gltf(Surfaces *surfaces, const SceneObject *object, int index)
{
    const oitc_result *result = surfaces_compile(surfaces, object->model, NULL, object->mesh_place);
    if (!result)
        return NULL;
    if (result->material_count == 0)
        return surface_of_look(surfaces, &(Look){.color = glms_vec4_one()});
    if (index < 0 || index >= result->material_count)
        index = result->material_count - 1;
    Shading *shading = shading_for(surfaces, object, object->model, object->mesh_place, index);
    /* A model's shaders are oitc's own, and move no vertex. */
    if (shading)
        shading->stays_in_bounds = true;
    return surface_with_parameters(surfaces, shading, object);
}

void surfaces_animate(const Surfaces *surfaces, float time)
{
    for (int i = 0; i < surfaces->animated.count; i++) {
        const Surface *surface = surfaces->animated.items[i];
        const Keyframe *to = &surface->keyframes[1];
        while (to->time < time && to < &surface->keyframes[surface->keyframe_count - 1])
            to++;
        const Keyframe *from = to - 1;
        float amount = glm_clamp_zo((time - from->time) / (to->time - from->time));
        for (int j = 0; j < from->parameters.count; j++)
            set_between(surface, &from->parameters.items[j], &to->parameters.items[j], amount);
    }
}

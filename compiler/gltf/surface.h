/* What surface.c and glass.c share while they make a material of a model's. */
#ifndef OITC_GLTF_SURFACE_H
#define OITC_GLTF_SURFACE_H

#include "gltf/model.h"

#define TRANSMISSION "extensions.KHR_materials_transmission."

typedef struct SurfaceBuilder {
    Model *model;
    Arena *arena;
    const cJSON *json;
    Material *material;
    unsigned uv_sets;
} SurfaceBuilder;

typedef struct TextureSlot {
    const char *path, *uniform, *define;
    bool srgb;
    const char *amount_key, *amount_uniform; /* a number that goes with it, or NULL */
} TextureSlot;

void surface_define(SurfaceBuilder *builder, const char *name, const char *value);
void surface_add_numbers(SurfaceBuilder *builder, const char *name, const double *values, int count,
                         bool fixed);
void surface_add_factor(SurfaceBuilder *builder, const char *name, double value);

/* Does nothing if the material has no such texture. */
bool surface_add_texture(SurfaceBuilder *builder, const TextureSlot *slot);

/* Within 0..1. */
double surface_fraction(const SurfaceBuilder *builder, const char *path, double fallback);

/* Leaves `values` as they are if the key is absent. */
void json_read_vector(const cJSON *object, const char *path, double *values);

/* Adds the index of refraction, transmission and volume. `colored`: the base colour may have a hue.
 */
bool surface_add_glass(SurfaceBuilder *builder, bool colored, double roughness);

#endif

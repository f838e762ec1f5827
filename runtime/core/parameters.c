/* A material's parameters and textures: kept here, and uploaded to each program when stale. */
#include "core/internal.h"

static const oit_uniform *uniform_at(const oit_material *material, int slot)
{
    const oit_material_desc *desc = material ? material->family->interface.desc : NULL;
    return desc && slot >= 0 && slot < desc->uniform_count ? &desc->uniforms[slot] : NULL;
}

OIT_INTERNAL bool oit_is_named(const oit_material_desc *desc, const char *own, const char *asked)
{
    return !strcmp(own, asked) || !strcmp(oit_glsl_name_of(desc, own), asked);
}

int oit_slot(const oit_material *material, const char *name)
{
    const oit_material_desc *desc = material ? material->family->interface.desc : NULL;
    int slot = desc ? desc->uniform_count : 0;
    while (slot-- && !oit_is_named(desc, desc->uniforms[slot].name, name))
        continue;
    return slot;
}

const int *oit_locations(const oit_material *material)
{
    return material->locations;
}

/* The class was proved for values in the range, so no other may reach the shader. */
static void keep_in_range(const oit_uniform *uniform, oit_number kind, void *value)
{
    float *real = (float *)value;
    int32_t *integer = (int32_t *)value;
    uint32_t *natural = (uint32_t *)value;
    double number = kind == OIT_NATURALS ? (double)*natural : (double)*integer;
    if (kind <= OIT_MATRICES)
        number = *real;
    if (number >= uniform->min && number <= uniform->max)
        return;
    float bound = number > uniform->max ? uniform->max : uniform->min;
    if (kind <= OIT_MATRICES)
        *real = bound;
    else
        *natural = (uint32_t)(int64_t)bound;
}

OIT_INTERNAL bool oit_set_elements(oit_material *material, int slot, int first, int count,
                                   const void *value)
{
    const oit_uniform *uniform = &material->family->interface.desc->uniforms[slot];
    const oit_uniform_type *type = uniform->offset >= 0 ? oit_uniform_type_of(uniform->type) : NULL;
    if (!type || uniform->fixed)
        return false;
    size_t element_size = sizeof(float) * type->components, size = element_size * count;
    unsigned char *held = material->parameters + uniform->offset + element_size * first;
    bool changed = false;
    /* Component by component, which the compiler does without a call. */
    for (size_t i = 0; i < size; i += sizeof(float)) {
        changed |= memcmp(held + i, (const char *)value + i, sizeof(float)) != 0;
        memcpy(held + i, (const char *)value + i, sizeof(float));
        if (uniform->bounded)
            keep_in_range(uniform, (oit_number)type->number, held + i);
    }
    if (changed)
        material->stamp = material->slots[slot].stamp = ++material->oit->clock;
    return true;
}

bool oit_set(oit_material *material, int slot, const void *value)
{
    const oit_uniform *uniform = uniform_at(material, slot);
    return uniform && oit_set_elements(material, slot, 0, uniform->count, value);
}

void oit_set_parameters(oit_material *material, const void *parameters)
{
    const oit_uniform *uniform;
    for (int slot = 0; (uniform = uniform_at(material, slot)); slot++)
        if (uniform->offset >= 0)
            oit_set(material, slot, (const char *)parameters + uniform->offset);
}

OIT_INTERNAL void oit_upload_parameters(const oit_material *material, oit_program *program)
{
    const oit_material_desc *desc = material->family->interface.desc;
    uint64_t held = program->owner == material ? program->parameters_stamp : 0;
    if (held == material->stamp)
        return;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        if (material->slots[slot].stamp > held && uniform->offset >= 0 &&
            program->locations[slot] >= 0)
            oit_upload_uniform(&material->oit->gl, uniform, program->locations[slot],
                               material->parameters + uniform->offset);
    }
    program->owner = material;
    program->parameters_stamp = material->stamp;
}

bool oit_set_texture(oit_material *material, int slot, unsigned texture)
{
    if (!uniform_at(material, slot) || material->family->interface.units[slot] < 0)
        return false;
    if (material->slots[slot].texture != texture)
        material->oit->bound.material = NULL;
    material->slots[slot].texture = texture;
    return true;
}

OIT_INTERNAL void oit_upload_ramp(oit_material *material, int slot)
{
    oit_slot_state *state = &material->slots[slot];
    const oit_texture *texture = material->family->interface.desc->uniforms[slot].texture;
    const float *ramp = state->ramp || !texture ? state->ramp : texture->ramp;
    if (ramp)
        oit_fill_ramp(&material->oit->gl, &state->ramp_texture, ramp);
}

bool oit_set_ramp(oit_material *material, int slot, const float *texels)
{
    const size_t size = sizeof(float[4 * OIT_RAMP_TEXELS]);
    const oit_uniform *uniform = uniform_at(material, slot);
    if (!uniform || uniform->type != GL_SAMPLER_2D || uniform->fixed)
        return false;
    oit_slot_state *state = &material->slots[slot];
    if (!state->ramp)
        state->ramp = (float *)oit_reallocate(material->oit, NULL, size);
    if (!state->ramp)
        return false;
    memcpy(state->ramp, texels, size);
    oit_upload_ramp(material, slot);
    material->oit->bound.material = NULL;
    return true;
}

/* A material's parameters and textures: kept here, and uploaded to each program when stale. */
#include "internal.h"

typedef void(OIT_GL_CALL *upload_floats)(int, int, const float *);
typedef void(OIT_GL_CALL *upload_integers)(int, int, const int *);
typedef void(OIT_GL_CALL *upload_naturals)(int, int, const unsigned *);
typedef void(OIT_GL_CALL *upload_matrices)(int, int, unsigned char, const float *);

typedef enum number_kind { FLOATS, MATRICES, INTEGERS, NATURALS } number_kind;

typedef struct uniform_type {
    unsigned short type;
    unsigned char kind, components;
    unsigned short upload; /* where in oit_gl its function is */
} uniform_type;

#define TYPE(type, kind, components, upload)                                                       \
    {                                                                                              \
        type, kind, components, offsetof(oit_gl, upload)                                           \
    }

static const uniform_type uniform_types[] = {
    TYPE(GL_FLOAT_VEC4, FLOATS, 4, Uniform4fv),
    TYPE(GL_FLOAT, FLOATS, 1, Uniform1fv),
    TYPE(GL_FLOAT_VEC3, FLOATS, 3, Uniform3fv),
    TYPE(GL_FLOAT_VEC2, FLOATS, 2, Uniform2fv),
    TYPE(GL_FLOAT_MAT4, MATRICES, 16, UniformMatrix4fv),
    TYPE(GL_FLOAT_MAT3, MATRICES, 9, UniformMatrix3fv),
    TYPE(GL_FLOAT_MAT2, MATRICES, 4, UniformMatrix2fv),
    TYPE(GL_INT, INTEGERS, 1, Uniform1iv),
    TYPE(GL_INT_VEC2, INTEGERS, 2, Uniform2iv),
    TYPE(GL_INT_VEC3, INTEGERS, 3, Uniform3iv),
    TYPE(GL_INT_VEC4, INTEGERS, 4, Uniform4iv),
    TYPE(GL_BOOL, INTEGERS, 1, Uniform1iv),
    TYPE(GL_BOOL_VEC2, INTEGERS, 2, Uniform2iv),
    TYPE(GL_BOOL_VEC3, INTEGERS, 3, Uniform3iv),
    TYPE(GL_BOOL_VEC4, INTEGERS, 4, Uniform4iv),
    TYPE(GL_UNSIGNED_INT, NATURALS, 1, Uniform1uiv),
    TYPE(GL_UNSIGNED_INT_VEC2, NATURALS, 2, Uniform2uiv),
    TYPE(GL_UNSIGNED_INT_VEC3, NATURALS, 3, Uniform3uiv),
    TYPE(GL_UNSIGNED_INT_VEC4, NATURALS, 4, Uniform4uiv),
    TYPE(GL_FLOAT_MAT2x3, MATRICES, 6, UniformMatrix2x3fv),
    TYPE(GL_FLOAT_MAT2x4, MATRICES, 8, UniformMatrix2x4fv),
    TYPE(GL_FLOAT_MAT3x2, MATRICES, 6, UniformMatrix3x2fv),
    TYPE(GL_FLOAT_MAT3x4, MATRICES, 12, UniformMatrix3x4fv),
    TYPE(GL_FLOAT_MAT4x2, MATRICES, 8, UniformMatrix4x2fv),
    TYPE(GL_FLOAT_MAT4x3, MATRICES, 12, UniformMatrix4x3fv),
};

/* NULL unless the uniform is a parameter with a value. */
static const uniform_type *parameter_type(const oit_uniform *uniform)
{
    for (int i = 0; uniform->offset >= 0 && i < OIT_LENGTH(uniform_types); i++)
        if (uniform_types[i].type == uniform->type)
            return &uniform_types[i];
    return NULL;
}

static const oit_uniform *uniform_at(const oit_material *material, int slot)
{
    const oit_material_desc *desc = material ? material->family->desc : NULL;
    return desc && slot >= 0 && slot < desc->uniform_count ? &desc->uniforms[slot] : NULL;
}

int oit_slot(const oit_material *material, const char *name)
{
    int slot = material ? material->family->desc->uniform_count : 0;
    while (slot-- && !oit_is_called(material->family->desc,
                                    material->family->desc->uniforms[slot].name, name))
        continue;
    return slot;
}

const int *oit_locations(const oit_material *material)
{
    return material->locations;
}

/* The class was proved for values in the range, so no other may reach the shader. */
static void keep_in_range(const oit_uniform *uniform, number_kind kind, void *value)
{
    float *real = value;
    int32_t *integer = value;
    uint32_t *natural = value;
    double number = kind == NATURALS ? (double)*natural : (double)*integer;
    if (kind <= MATRICES)
        number = *real;
    if (number >= uniform->min && number <= uniform->max)
        return;
    float bound = number > uniform->max ? uniform->max : uniform->min;
    if (kind <= MATRICES)
        *real = bound;
    else
        *natural = (uint32_t)(int64_t)bound;
}

bool oit_set(oit_material *material, int slot, const void *value)
{
    const oit_uniform *uniform = uniform_at(material, slot);
    const uniform_type *type = uniform ? parameter_type(uniform) : NULL;
    if (!type || uniform->fixed)
        return false;
    unsigned char *held = material->parameters + uniform->offset;
    size_t size = sizeof(float) * type->components * uniform->count;
    bool changed = false;
    /* Component by component, which the compiler does without a call. */
    for (size_t i = 0; i < size; i += sizeof(float)) {
        changed |= memcmp(held + i, (const char *)value + i, sizeof(float)) != 0;
        memcpy(held + i, (const char *)value + i, sizeof(float));
        if (uniform->bounded)
            keep_in_range(uniform, type->kind, held + i);
    }
    if (changed)
        material->stamp = material->slots[slot].stamp = ++material->oit->clock;
    return true;
}

void oit_set_parameters(oit_material *material, const void *parameters)
{
    const oit_uniform *uniform;
    for (int slot = 0; (uniform = uniform_at(material, slot)); slot++)
        if (uniform->offset >= 0)
            oit_set(material, slot, (const char *)parameters + uniform->offset);
}

static void upload(const oit_gl *gl, const oit_uniform *uniform, int location, const void *value)
{
    const uniform_type *type = parameter_type(uniform);
    if (!type)
        return;
    const void *function = (const char *)gl + type->upload;
    if (type->kind == FLOATS)
        (*(const upload_floats *)function)(location, uniform->count, value);
    else if (type->kind == MATRICES)
        (*(const upload_matrices *)function)(location, uniform->count, 0, value);
    else if (type->kind == INTEGERS)
        (*(const upload_integers *)function)(location, uniform->count, value);
    else
        (*(const upload_naturals *)function)(location, uniform->count, value);
}

OIT_INTERNAL void oit_upload_parameters(const oit_material *material, oit_program *program)
{
    const oit_material_desc *desc = material->family->desc;
    uint64_t held = program->owner == material ? program->parameters_stamp : 0;
    if (held == material->stamp)
        return;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        if (material->slots[slot].stamp > held && uniform->offset >= 0 &&
            program->locations[slot] >= 0)
            upload(&material->oit->gl, uniform, program->locations[slot],
                   material->parameters + uniform->offset);
    }
    program->owner = material;
    program->parameters_stamp = material->stamp;
}

bool oit_set_texture(oit_material *material, int slot, unsigned texture)
{
    if (!uniform_at(material, slot) || material->family->units[slot] < 0)
        return false;
    if (material->slots[slot].texture != texture)
        material->oit->now.bound = NULL;
    material->slots[slot].texture = texture;
    return true;
}

OIT_INTERNAL void oit_upload_ramp(oit_material *material, int slot)
{
    oit_context *oit = material->oit;
    oit_slot_state *state = &material->slots[slot];
    const oit_texture *texture = material->family->desc->uniforms[slot].texture;
    const float *ramp = state->ramp || !texture ? state->ramp : texture->ramp;
    if (!ramp)
        return;
    oit_pixel_format format = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8};
    unsigned char bytes[4 * OIT_RAMP_TEXELS];
    /* GLES 2 cannot be relied on to filter floats. */
    if (oit->device.es2) {
        format = oit_byte_format(oit);
        for (int i = 0; i < OIT_LENGTH(bytes); i++) {
            float level = ramp[i] > 0 ? ramp[i] * 255 + 0.5f : 0;
            bytes[i] = level < 255 ? (unsigned char)level : 255;
        }
    }
    oit_fill_texture(oit, &state->ramp_texture, format, OIT_RAMP_TEXELS, 1, GL_LINEAR,
                     oit->device.es2 ? (const void *)bytes : ramp);
}

bool oit_set_ramp(oit_material *material, int slot, const float *texels)
{
    const size_t size = sizeof(float[4 * OIT_RAMP_TEXELS]);
    const oit_uniform *uniform = uniform_at(material, slot);
    if (!uniform || uniform->type != GL_SAMPLER_2D || uniform->fixed)
        return false;
    oit_slot_state *state = &material->slots[slot];
    if (!state->ramp)
        state->ramp = oit_reallocate(material->oit, NULL, size);
    if (!state->ramp)
        return false;
    memcpy(state->ramp, texels, size);
    oit_upload_ramp(material, slot);
    material->oit->now.bound = NULL;
    return true;
}

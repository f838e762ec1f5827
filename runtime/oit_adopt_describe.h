/* For oit_adopt.c: asks the sample program what it holds, and makes a material's desc of that. */
#ifndef OIT_ADOPT_DESCRIBE_H
#define OIT_ADOPT_DESCRIBE_H

#include "oit_adopt_job.h"
#include "oit_wrap.h"

/* The start of the one block that a material owns. */
typedef struct adopted {
    oit_material_desc desc;
    oit_shaders shaders;
    const char *bodies[STAGES][2];
} adopted;

static inline size_t aligned(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

/* Zeroed memory in the block, or NULL while that is only measured. */
static inline void *take(adoption *job, size_t size)
{
    char *memory = job->block ? job->block + job->block_size : NULL;
    job->block_size += aligned(size);
    return memory;
}

static inline const char *take_copy(adoption *job, const char *text, size_t size)
{
    char *copy = (char *)take(job, size);
    return copy ? (const char *)memcpy(copy, text, size) : NULL;
}

static inline const char *take_name(adoption *job, const char *name)
{
    return take_copy(job, name, strlen(name) + 1);
}

/* Takes the name that the sample program gives, and leaves the one that the engine knows. */
static inline const char *take_own_name(adoption *job, char *name)
{
    char glsl_name[ADOPT_NAME_SIZE];
    memcpy(glsl_name, name, strlen(name) + 1);
    bool is_renamed = oit_wrap_own_name(name);
    oit_rename pair = {take_name(job, name), is_renamed ? take_name(job, glsl_name) : NULL};
    if (is_renamed && job->renames)
        job->renames[job->rename_count] = pair;
    job->rename_count += is_renamed;
    return pair.name;
}

static inline int count_of(const adoption *job, unsigned what)
{
    int count = 0;
    job->gl.GetProgramiv(job->sample, what, &count);
    return count;
}

/* In bytes; 0 for a sampler or an image. */
static inline size_t size_of_type(unsigned type)
{
    /* Runs of consecutive GL enums, in words of 4 bytes. */
    static const struct {
        unsigned first;
        unsigned char words[13];
    } runs[] = {{0x1404, {1, 1, 1, 0, 0, 0, 2}},                    /* int, uint, float, double */
                {0x8b50, {2, 3, 4, 2, 3, 4, 1, 2, 3, 4, 4, 9, 16}}, /* vec, ivec, bool, bvec, mat */
                {0x8b65, {6, 8, 6, 12, 8, 12}},                     /* mat2x3... */
                {0x8dc6, {2, 3, 4}},                                /* uvec */
                {0x8f46, {8, 18, 32, 12, 16, 12, 24, 16, 24}},      /* dmat */
                {0x8ffc, {4, 6, 8}}};                               /* dvec */
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++)
        if (type - runs[i].first < sizeof runs->words)
            return sizeof(float) * runs[i].words[type - runs[i].first];
    return 0;
}

/* False for the runtime's own, and for what has no location: members of blocks, and built-ins. */
static inline bool read_uniform(const adoption *job, int index, oit_uniform *uniform, char *name)
{
    *uniform = (oit_uniform){.offset = -1, .unit = -1};
    *name = 0;
    job->gl.GetActiveUniform(job->sample, index, ADOPT_NAME_SIZE, NULL, &uniform->count,
                             &uniform->type, name);
    size_t size = strlen(name);
    if (size > 3 && !strcmp(name + size - 3, "[0]"))
        name[size - 3] = 0;
    return strncmp(name, "oit_", 4) != 0 && job->gl.GetUniformLocation(job->sample, name) >= 0;
}

static inline void describe_uniforms(adoption *job, oit_material_desc *desc)
{
    int count = count_of(job, ADOPT_ACTIVE_UNIFORMS);
    oit_uniform *uniforms = (oit_uniform *)take(job, count * sizeof *uniforms);
    for (int i = 0; i < count; i++) {
        char name[ADOPT_NAME_SIZE];
        oit_uniform uniform;
        if (!read_uniform(job, i, &uniform, name))
            continue;
        uniform.name = take_own_name(job, name);
        size_t size = size_of_type(uniform.type) * uniform.count;
        if (size)
            uniform.offset = (int)desc->parameter_size;
        else if (uniform.type < ADOPT_FIRST_IMAGE_TYPE || uniform.type > ADOPT_LAST_IMAGE_TYPE)
            uniform.unit = 0;
        desc->parameter_size += aligned(size);
        if (uniforms)
            uniforms[desc->uniform_count++] = uniform;
    }
    desc->uniforms = uniforms;
    desc->defaults = take(job, desc->parameter_size);
}

/* `what` is the query that counts them. Loading finds out where each is bound. */
static inline const oit_binding *describe_bindings(adoption *job, unsigned what, int *count)
{
    const adopt_gl *gl = &job->gl;
    if (what == ADOPT_ACTIVE_RESOURCES)
        gl->GetProgramInterfaceiv(job->sample, ADOPT_SHADER_STORAGE_BLOCK, what, count);
    else
        *count = count_of(job, what);
    oit_binding *bindings = (oit_binding *)take(job, *count * sizeof *bindings);
    for (int i = 0; i < *count; i++) {
        char name[ADOPT_NAME_SIZE] = "";
        int size;
        unsigned type;
        if (what == ADOPT_ACTIVE_ATTRIBUTES)
            gl->GetActiveAttrib(job->sample, i, sizeof name, NULL, &size, &type, name);
        else if (what == ADOPT_ACTIVE_UNIFORM_BLOCKS)
            gl->GetActiveUniformBlockName(job->sample, i, sizeof name, NULL, name);
        else
            gl->GetProgramResourceName(job->sample, ADOPT_SHADER_STORAGE_BLOCK, i, sizeof name,
                                       NULL, name);
        oit_binding binding = {take_own_name(job, name), -1};
        if (bindings)
            bindings[i] = binding;
    }
    return bindings;
}

static inline void describe_stages(adoption *job, adopted *whole)
{
    oit_shaders *shaders = &whole->shaders;
    oit_stage *described[STAGES] = {&shaders->vertex, &shaders->tess_control,
                                    &shaders->tess_evaluation, &shaders->geometry,
                                    &shaders->fragment};
    for (int stage = 0; stage < STAGES; stage++) {
        if (!job->texts[stage])
            continue;
        const char *head = take_copy(job, job->texts[stage], job->text_sizes[stage]);
        whole->bodies[stage][0] = head ? body_after(head) : NULL;
        *described[stage] = (oit_stage){head, whole->bodies[stage]};
        shaders->has_effects |= strstr(job->texts[stage], "#define OIT_HAS_EFFECTS\n") != NULL;
        if (strstr(job->texts[stage], "#define OIT_PICKS_VIEWPORT\n"))
            whole->desc.traits |= OIT_TRAIT_PICKS_VIEWPORT;
    }
    if (strstr(job->texts[FRAGMENT], "#define OIT_READS_DISTANCES\n"))
        whole->desc.traits |= OIT_TRAIT_READS_DISTANCES;
}

/* Runs twice: to measure the block, and to fill it. */
static inline void describe(adoption *job)
{
    adopted measured, *whole;
    job->block_size = 0;
    whole = (adopted *)take(job, sizeof *whole);
    whole = whole ? whole : &measured;
    whole->shaders = (oit_shaders){.target = oit_get_status(job->oit)->target,
                                   .material_class = job->material_class,
                                   .cutoff = job->desc->cutoff,
                                   .further_outputs = job->further_outputs};
    whole->desc = (oit_material_desc){.version = OIT_VERSION,
                                      .name = take_name(job, job->desc->name),
                                      .shaders = &whole->shaders,
                                      .shader_count = 1,
                                      .blend = job->blend,
                                      .solid_alpha = job->desc->solid_alpha,
                                      .separator = job->desc->separator,
                                      .traits = job->traits};
    describe_stages(job, whole);
    job->renames = (oit_rename *)take(job, job->rename_count * sizeof *job->renames);
    job->rename_count = 0;
    describe_uniforms(job, &whole->desc);
    oit_material_desc *desc = &whole->desc;
    desc->attributes = describe_bindings(job, ADOPT_ACTIVE_ATTRIBUTES, &desc->attribute_count);
    if (whole->shaders.target != OIT_TARGET_ES100)
        desc->blocks = describe_bindings(job, ADOPT_ACTIVE_UNIFORM_BLOCKS, &desc->block_count);
    if (job->gl.GetProgramInterfaceiv)
        desc->storage_blocks =
            describe_bindings(job, ADOPT_ACTIVE_RESOURCES, &desc->storage_block_count);
    whole->desc.renames = job->renames;
    whole->desc.rename_count = job->rename_count;
    /* Only now is it known how much room the list needs. */
    if (!job->block)
        take(job, job->rename_count * sizeof *job->renames);
}

#endif

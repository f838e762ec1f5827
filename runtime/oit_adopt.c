/* The driver does the compiler's reflection: the wrapped text links alone as a sample program. */
#include "oit_adopt.h"

#include "oit_wrap.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define ADOPT_CALL __stdcall
#else
#define ADOPT_CALL
#endif

enum {
    ADOPT_ONE = 1,
    ADOPT_SRC_ALPHA = 0x0302,
    ADOPT_ONE_MINUS_SRC_ALPHA = 0x0303,
    ADOPT_FUNC_ADD = 0x8006,
    ADOPT_ACTIVE_UNIFORM_BLOCKS = 0x8a36,
    ADOPT_UNIFORM_BLOCK_BINDING = 0x8a3f,
    ADOPT_FRAGMENT_SHADER = 0x8b30,
    ADOPT_VERTEX_SHADER = 0x8b31,
    ADOPT_COMPILE_STATUS = 0x8b81,
    ADOPT_LINK_STATUS = 0x8b82,
    ADOPT_ACTIVE_UNIFORMS = 0x8b86,
    ADOPT_ACTIVE_ATTRIBUTES = 0x8b89,
    ADOPT_CURRENT_PROGRAM = 0x8b8d,
    ADOPT_NAME_SIZE = 1056, /* WebGL2's longest name, and an index */
    ADOPT_LOG_SIZE = 700,
};

/* clang-format off */
#define ADOPT_FUNCTIONS(X) \
    X(unsigned, CreateShader, (unsigned)) \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *)) \
    X(void, CompileShader, (unsigned)) \
    X(void, GetShaderiv, (unsigned, unsigned, int *)) \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *)) \
    X(void, DeleteShader, (unsigned)) \
    X(unsigned, CreateProgram, (void)) \
    X(void, AttachShader, (unsigned, unsigned)) \
    X(void, LinkProgram, (unsigned)) \
    X(void, GetProgramiv, (unsigned, unsigned, int *)) \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *)) \
    X(void, DeleteProgram, (unsigned)) \
    X(void, UseProgram, (unsigned)) \
    X(unsigned char, IsProgram, (unsigned)) \
    X(void, GetIntegerv, (unsigned, int *)) \
    X(void, GetActiveUniform, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(void, GetActiveAttrib, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(int, GetUniformLocation, (unsigned, const char *)) \
    X(int, GetAttribLocation, (unsigned, const char *)) \
    X(void, GetUniformfv, (unsigned, int, float *)) \
    X(void, GetUniformiv, (unsigned, int, int *)) \
    X(void, GetActiveUniformBlockName, (unsigned, unsigned, int, int *, char *)) \
    X(void, GetActiveUniformBlockiv, (unsigned, unsigned, unsigned, int *)) \
    X(unsigned, GetUniformBlockIndex, (unsigned, const char *))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define ADOPT_MEMBER(result, name, parameters) result (ADOPT_CALL *name) parameters;
/* clang-format on */

typedef struct adopt_gl {
    ADOPT_FUNCTIONS(ADOPT_MEMBER)
} adopt_gl;

/* The start of the one block that a material owns. */
typedef struct adopted {
    oit_material_desc desc;
    oit_shaders shaders;
    const char *bodies[2][2];
} adopted;

typedef struct adoption {
    oit_context *oit;
    const oit_adopt_desc *desc;
    adopt_gl gl;
    oit_blend blend;
    oit_class material_class;
    char switches[192];
    char *texts[2]; /* by whether it is the fragment shader */
    size_t text_sizes[2];
    unsigned sample;
    char *block; /* NULL while it is only measured */
    size_t block_size;
    oit_rename *renames; /* in the block */
    int rename_count;
    char log[ADOPT_LOG_SIZE];
} adoption;

static void load_functions(adoption *job)
{
#define ADOPT_NAME(result, name, parameters) "gl" #name,
    static const char *const names[] = {ADOPT_FUNCTIONS(ADOPT_NAME)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        /* ISO C has no cast from an object pointer to a function pointer. */
        void *function = oit_get_proc(job->oit, names[i]);
        memcpy((char *)&job->gl + i * sizeof job->gl.LinkProgram, &function, sizeof function);
    }
}

static oit_blend whole_blend(oit_blend blend)
{
    if (!blend.color_equation && !blend.source_color && !blend.destination_color) {
        blend.source_color = ADOPT_SRC_ALPHA;
        blend.destination_color = ADOPT_ONE_MINUS_SRC_ALPHA;
    }
    blend.color_equation = blend.color_equation ? blend.color_equation : ADOPT_FUNC_ADD;
    blend.alpha_equation = blend.alpha_equation ? blend.alpha_equation : blend.color_equation;
    if (!blend.source_alpha && !blend.destination_alpha) {
        blend.source_alpha = blend.source_color;
        blend.destination_alpha = blend.destination_color;
    }
    return blend;
}

static oit_class class_for(const oit_adopt_desc *desc, oit_blend blend)
{
    bool premultiplied = blend.source_color == ADOPT_ONE;
    if (desc->separator)
        return OIT_CLASS_OIT;
    if (desc->cutoff > 0)
        return OIT_CLASS_CUTOUT;
    if (blend.color_equation != ADOPT_FUNC_ADD ||
        (!premultiplied && blend.source_color != ADOPT_SRC_ALPHA))
        return OIT_CLASS_DIRECT;
    if (blend.destination_color == ADOPT_ONE_MINUS_SRC_ALPHA)
        return desc->solid_alpha > 0 ? OIT_CLASS_PREPASS : OIT_CLASS_OIT;
    if (blend.destination_color == ADOPT_ONE)
        return OIT_CLASS_ADDITIVE;
    return premultiplied && !blend.destination_color ? OIT_CLASS_OPAQUE : OIT_CLASS_DIRECT;
}

/* The runtime sets the cutoff itself at every bind, so the compiled one is never read. */
static void classify(adoption *job)
{
    job->blend = whole_blend(job->desc->blend);
    oit_class found = job->material_class = class_for(job->desc, job->blend);
    snprintf(job->switches, sizeof job->switches, "%s%s%s%s%s",
             job->blend.source_color == ADOPT_ONE ? "#define OIT_PREMULTIPLIED\n" : "",
             found == OIT_CLASS_ADDITIVE ? "#define OIT_ADDITIVE\n" : "",
             found == OIT_CLASS_CUTOUT ? "#define OIT_CUTOUT\n" : "",
             found == OIT_CLASS_CUTOUT || found == OIT_CLASS_PREPASS ? "#define OIT_CUTOFF 1.0\n"
                                                                     : "",
             job->desc->separator ? "#define OIT_SEPARATOR\n" : "");
}

static bool wrap_texts(adoption *job, bool lenient)
{
    for (int fragment = 0; fragment < 2; fragment++) {
        oit_wrap_desc wrap = {fragment ? job->desc->fragment : job->desc->vertex, fragment,
                              oit_get_status(job->oit)->target, lenient,
                              fragment ? job->switches : NULL};
        size_t size = job->text_sizes[fragment] = oit_wrap(&wrap, NULL, 0);
        if (!size) {
            oit_report(job->oit, OIT_ERROR_USAGE,
                       "%s: its fragment shader has neither `out vec4 NAME;` nor gl_FragColor",
                       job->desc->name);
            return false;
        }
        char *text = oit_reallocate(job->oit, job->texts[fragment], size);
        if (!text)
            return false;
        job->texts[fragment] = text;
        oit_wrap(&wrap, text, size);
    }
    return true;
}

static const char *body_after(const char *head)
{
    return head + strlen(head) + 1;
}

/* On failure, the log keeps the reason of the first attempt. */
static bool link_sample(adoption *job)
{
    static const char stand_ins[] = "#define oit_sceneColor(uv) vec4(uv, 0.0, 1.0)\n"
                                    "#define oitc_storage layout(location = 0) out highp\n";
    const adopt_gl *gl = &job->gl;
    int succeeded = 0;
    gl->DeleteProgram(job->sample);
    job->sample = gl->CreateProgram();
    for (int fragment = 0; fragment < 2 && job->sample; fragment++) {
        const char *head = job->texts[fragment];
        const char *parts[] = {head, stand_ins, body_after(head)};
        unsigned shader = gl->CreateShader(fragment ? ADOPT_FRAGMENT_SHADER : ADOPT_VERTEX_SHADER);
        gl->ShaderSource(shader, 3, parts, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, ADOPT_COMPILE_STATUS, &succeeded);
        if (!succeeded && !*job->log) {
            int size = snprintf(job->log, 32, "%s shader: ", fragment ? "fragment" : "vertex");
            gl->GetShaderInfoLog(shader, ADOPT_LOG_SIZE - size, NULL, job->log + size);
        }
        gl->AttachShader(job->sample, shader);
        gl->DeleteShader(shader);
    }
    if (!succeeded)
        return false;
    gl->LinkProgram(job->sample);
    gl->GetProgramiv(job->sample, ADOPT_LINK_STATUS, &succeeded);
    if (!succeeded && !*job->log)
        gl->GetProgramInfoLog(job->sample, ADOPT_LOG_SIZE, NULL, job->log);
    return succeeded;
}

static bool make_sample(adoption *job)
{
    for (int lenient = 0; lenient < 2; lenient++) {
        if (!wrap_texts(job, lenient))
            return false;
        if (link_sample(job))
            return true;
    }
    oit_report(job->oit, OIT_ERROR_LINK, "%s does not link: %s", job->desc->name, job->log);
    return false;
}

/* Zeroed memory in the block, or NULL while that is only measured. */
static void *take(adoption *job, size_t size)
{
    char *memory = job->block ? job->block + job->block_size : NULL;
    job->block_size += (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return memory;
}

static const char *take_copy(adoption *job, const char *text, size_t size)
{
    char *copy = take(job, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static const char *take_name(adoption *job, const char *name)
{
    return take_copy(job, name, strlen(name) + 1);
}

/* Takes the name that the sample program gives, and leaves the one that the engine knows. */
static const char *take_own_name(adoption *job, char *name)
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

/* What a program calls something. Only the engine's own has the names that the engine gave. */
static const char *name_in(const adoption *job, unsigned program, const char *name)
{
    for (int i = 0; program == job->sample && job->renames && i < job->rename_count; i++)
        if (!strcmp(job->renames[i].name, name))
            return job->renames[i].glsl_name;
    return name;
}

static int count_of(const adoption *job, unsigned what)
{
    int count = 0;
    job->gl.GetProgramiv(job->sample, what, &count);
    return count;
}

typedef struct value_type {
    int components; /* 0 for a sampler */
    bool integer;
} value_type;

static value_type value_type_of(unsigned type)
{
    /* Runs of consecutive GL enums. */
    static const struct {
        unsigned first;
        bool integer;
        unsigned char components[8];
    } runs[] = {{0x1404, true, {1, 1}},                /* int, uint */
                {0x1406, false, {1}},                  /* float */
                {0x8b50, false, {2, 3, 4}},            /* vec */
                {0x8b53, true, {2, 3, 4, 1, 2, 3, 4}}, /* ivec, bool, bvec */
                {0x8b5a, false, {4, 9, 16}},           /* mat */
                {0x8b65, false, {6, 8, 6, 12, 8, 12}}, /* mat2x3... */
                {0x8dc6, true, {2, 3, 4}}};            /* uvec */
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++)
        if (type - runs[i].first < 8 && runs[i].components[type - runs[i].first])
            return (value_type){runs[i].components[type - runs[i].first], runs[i].integer};
    return (value_type){0, true};
}

/* False for the runtime's own, and for what has no location: members of blocks, and built-ins. */
static bool read_uniform(const adoption *job, int index, oit_uniform *uniform, char *name)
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

static int locate_element(const adoption *job, unsigned program, const char *uniform, int element)
{
    char name[ADOPT_NAME_SIZE + 16];
    snprintf(name, sizeof name, element ? "%s[%d]" : "%s", name_in(job, program, uniform), element);
    return job->gl.GetUniformLocation(program, name);
}

/* The sample holds a uniform's initialiser, where the engine's program does not have it. */
static void read_element(const adoption *job, const oit_uniform *uniform, int element, void *value)
{
    unsigned program = job->desc->program;
    if (!program || locate_element(job, program, uniform->name, element) < 0)
        program = job->sample;
    int location = locate_element(job, program, uniform->name, element);
    /* Emscripten looks a location up in the current program, whichever was named. */
    job->gl.UseProgram(program);
    if (location >= 0 && value_type_of(uniform->type).integer)
        job->gl.GetUniformiv(program, location, value);
    else if (location >= 0)
        job->gl.GetUniformfv(program, location, value);
}

static void describe_uniforms(adoption *job, oit_material_desc *desc)
{
    int count = count_of(job, ADOPT_ACTIVE_UNIFORMS);
    oit_uniform *uniforms = take(job, count * sizeof *uniforms);
    for (int i = 0; i < count; i++) {
        char name[ADOPT_NAME_SIZE];
        oit_uniform uniform;
        if (!read_uniform(job, i, &uniform, name))
            continue;
        uniform.name = take_own_name(job, name);
        size_t size = sizeof(float) * value_type_of(uniform.type).components * uniform.count;
        if (size)
            uniform.offset = (int)desc->parameter_size;
        desc->parameter_size += size;
        if (uniforms)
            uniforms[desc->uniform_count++] = uniform;
    }
    char *defaults = take(job, desc->parameter_size);
    for (int slot = 0; uniforms && defaults && slot < desc->uniform_count; slot++) {
        oit_uniform *uniform = &uniforms[slot];
        size_t size = sizeof(float) * value_type_of(uniform->type).components;
        for (int element = 0; size && element < uniform->count; element++)
            read_element(job, uniform, element, defaults + uniform->offset + element * size);
        if (!size)
            read_element(job, uniform, 0, &uniform->unit);
    }
    desc->uniforms = uniforms;
    desc->defaults = defaults;
}

static void describe_attributes(adoption *job, oit_material_desc *desc)
{
    int count = count_of(job, ADOPT_ACTIVE_ATTRIBUTES);
    oit_binding *attributes = take(job, count * sizeof *attributes);
    for (int i = 0; i < count; i++) {
        char name[ADOPT_NAME_SIZE] = "";
        int size;
        unsigned type;
        job->gl.GetActiveAttrib(job->sample, i, sizeof name, NULL, &size, &type, name);
        unsigned program = job->desc->program ? job->desc->program : job->sample;
        oit_binding attribute = {take_own_name(job, name), 0};
        attribute.index = job->gl.GetAttribLocation(program, name_in(job, program, name));
        if (attributes && attribute.index >= 0)
            attributes[desc->attribute_count++] = attribute;
    }
    desc->attributes = attributes;
}

static void describe_blocks(adoption *job, oit_material_desc *desc)
{
    bool has_blocks = oit_get_status(job->oit)->target != OIT_TARGET_ES100;
    int count = has_blocks ? count_of(job, ADOPT_ACTIVE_UNIFORM_BLOCKS) : 0;
    oit_binding *blocks = take(job, count * sizeof *blocks);
    for (int i = 0; i < count; i++) {
        char name[ADOPT_NAME_SIZE] = "";
        job->gl.GetActiveUniformBlockName(job->sample, i, sizeof name, NULL, name);
        oit_binding block = {take_own_name(job, name), 0};
        unsigned program = job->desc->program ? job->desc->program : job->sample;
        unsigned index = job->gl.GetUniformBlockIndex(program, name_in(job, program, name));
        if (index != ~0U)
            job->gl.GetActiveUniformBlockiv(program, index, ADOPT_UNIFORM_BLOCK_BINDING,
                                            &block.index);
        if (blocks)
            blocks[desc->block_count++] = block;
    }
    desc->blocks = blocks;
}

/* Runs twice: to measure the block, and to fill it. */
static void describe(adoption *job)
{
    adopted measured, *whole;
    job->block_size = 0;
    whole = take(job, sizeof *whole);
    whole = whole ? whole : &measured;
    whole->shaders = (oit_shaders){.target = oit_get_status(job->oit)->target,
                                   .material_class = job->material_class,
                                   .cutoff = job->desc->cutoff};
    whole->desc = (oit_material_desc){.version = OIT_VERSION,
                                      .name = take_name(job, job->desc->name),
                                      .shaders = &whole->shaders,
                                      .shader_count = 1,
                                      .blend = job->blend,
                                      .solid_alpha = job->desc->solid_alpha,
                                      .separator = job->desc->separator};
    for (int fragment = 0; fragment < 2; fragment++) {
        const char *head = take_copy(job, job->texts[fragment], job->text_sizes[fragment]);
        whole->bodies[fragment][0] = head ? body_after(head) : NULL;
        *(fragment ? &whole->shaders.fragment : &whole->shaders.vertex) =
            (oit_stage){head, whole->bodies[fragment]};
    }
    job->renames = take(job, job->rename_count * sizeof *job->renames);
    job->rename_count = 0;
    describe_uniforms(job, &whole->desc);
    describe_attributes(job, &whole->desc);
    describe_blocks(job, &whole->desc);
    whole->desc.renames = job->renames;
    whole->desc.rename_count = job->rename_count;
    /* Only now is it known how much room the list needs. */
    if (!job->block)
        take(job, job->rename_count * sizeof *job->renames);
}

static oit_material *load(adoption *job)
{
    describe(job);
    adopted *whole = oit_reallocate(job->oit, NULL, job->block_size);
    if (!whole)
        return NULL;
    job->block = memset(whole, 0, job->block_size);
    int held = 0;
    job->gl.GetIntegerv(ADOPT_CURRENT_PROGRAM, &held);
    describe(job);
    job->gl.UseProgram(held && job->gl.IsProgram(held) ? held : 0);
    return oit_load_with(job->oit, &whole->desc,
                         &(oit_load_desc){.bindings = job->desc->bindings,
                                          .binding_count = job->desc->binding_count,
                                          .host_culls = true,
                                          .owned = whole});
}

oit_material *oit_adopt(oit_context *oit, const oit_adopt_desc *desc)
{
    oit_adopt_desc named = *desc;
    named.name = desc->name ? desc->name : "an adopted shader";
    if (!desc->vertex || !desc->fragment) {
        oit_report(oit, OIT_ERROR_USAGE, "%s needs both vertex and fragment text", named.name);
        return NULL;
    }
    adoption job = {.oit = oit, .desc = &named};
    load_functions(&job);
    classify(&job);
    oit_material *material = make_sample(&job) ? load(&job) : NULL;
    job.gl.DeleteProgram(job.sample);
    oit_reallocate(oit, job.texts[0], 0);
    oit_reallocate(oit, job.texts[1], 0);
    return material;
}

/* The driver does the compiler's reflection: the wrapped text links alone as a sample program. */
#include "oit_adopt.h"

#include "oit_blend.h"
#include "oit_wrap.h"

#include <limits.h>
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
    ADOPT_MAJOR_VERSION = 0x821b,
    ADOPT_MINOR_VERSION = 0x821c,
    ADOPT_ACTIVE_UNIFORM_BLOCKS = 0x8a36,
    ADOPT_COMPILE_STATUS = 0x8b81,
    ADOPT_LINK_STATUS = 0x8b82,
    ADOPT_ACTIVE_UNIFORMS = 0x8b86,
    ADOPT_ACTIVE_ATTRIBUTES = 0x8b89,
    ADOPT_FIRST_IMAGE_TYPE = 0x904c,
    ADOPT_LAST_IMAGE_TYPE = 0x906c,
    ADOPT_SHADER_STORAGE_BLOCK = 0x92e6,
    ADOPT_ACTIVE_RESOURCES = 0x92f5,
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
    X(void, GetIntegerv, (unsigned, int *)) \
    X(void, GetActiveUniform, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(void, GetActiveAttrib, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(int, GetUniformLocation, (unsigned, const char *)) \
    X(void, GetActiveUniformBlockName, (unsigned, unsigned, int, int *, char *)) \
    X(int, GetFragDataLocation, (unsigned, const char *))

/* These are loaded only where they exist. */
#define ADOPT_OPTIONAL_FUNCTIONS(X) \
    X(int, GetFragDataIndex, (unsigned, const char *)) \
    X(void, GetProgramInterfaceiv, (unsigned, unsigned, unsigned, int *)) \
    X(void, GetProgramResourceName, (unsigned, unsigned, unsigned, int, int *, char *))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define ADOPT_MEMBER(result, name, parameters) result (ADOPT_CALL *name) parameters;
/* clang-format on */

typedef struct adopt_gl {
    ADOPT_FUNCTIONS(ADOPT_MEMBER)
    ADOPT_OPTIONAL_FUNCTIONS(ADOPT_MEMBER)
} adopt_gl;

enum { VERTEX, TESS_CONTROL, TESS_EVALUATION, GEOMETRY, FRAGMENT, STAGES };

static const struct {
    const char *name;
    unsigned kind;
} stages[STAGES] = {{"vertex", 0x8b31},
                    {"tessellation control", 0x8e88},
                    {"tessellation evaluation", 0x8e87},
                    {"geometry", 0x8dd9},
                    {"fragment", 0x8b30}};

/* The start of the one block that a material owns. */
typedef struct adopted {
    oit_material_desc desc;
    oit_shaders shaders;
    const char *bodies[STAGES][2];
} adopted;

typedef struct adoption {
    oit_context *oit;
    const oit_adopt_desc *desc;
    adopt_gl gl;
    oit_blend blend;
    oit_class material_class;
    unsigned traits;
    char switches[448];
    char *texts[STAGES]; /* NULL for a stage that it lacks */
    size_t text_sizes[STAGES];
    bool lenient;
    unsigned char further_outputs;
    unsigned sample;
    char *block; /* NULL while it is only measured */
    size_t block_size;
    oit_rename *renames; /* in the block */
    int rename_count;
    char log[ADOPT_LOG_SIZE];
} adoption;

static void load_function(const adoption *job, void *member, const char *name)
{
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *function = oit_get_proc(job->oit, name);
    memcpy(member, &function, sizeof function);
}

static void load_functions(adoption *job)
{
#define ADOPT_NAME(result, name, parameters) "gl" #name,
    static const char *const names[] = {ADOPT_FUNCTIONS(ADOPT_NAME)};
    adopt_gl *gl = &job->gl;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        load_function(job, (char *)gl + i * sizeof gl->LinkProgram, names[i]);
    oit_target target = oit_get_status(job->oit)->target;
    bool desktop = target == OIT_TARGET_GL330;
    int major = 0, minor = 0;
    if (target != OIT_TARGET_ES100) {
        gl->GetIntegerv(ADOPT_MAJOR_VERSION, &major);
        gl->GetIntegerv(ADOPT_MINOR_VERSION, &minor);
    }
    if (10 * major + minor >= (desktop ? 43 : 31)) {
        load_function(job, (void *)&gl->GetProgramInterfaceiv, "glGetProgramInterfaceiv");
        load_function(job, (void *)&gl->GetProgramResourceName, "glGetProgramResourceName");
    }
    if (desktop || strstr(job->desc->fragment, "GL_EXT_blend_func_extended"))
        load_function(job, (void *)&gl->GetFragDataIndex,
                      desktop ? "glGetFragDataIndex" : "glGetFragDataIndexEXT");
}

static oit_blend whole_blend(oit_blend blend)
{
    if (!blend.color_equation && !blend.source_color && !blend.destination_color) {
        blend.source_color = ADOPT_SRC_ALPHA;
        blend.destination_color = ADOPT_ONE_MINUS_SRC_ALPHA;
    }
    blend.color_equation = blend.color_equation ? blend.color_equation : (unsigned)ADOPT_FUNC_ADD;
    blend.alpha_equation = blend.alpha_equation ? blend.alpha_equation : blend.color_equation;
    if (!blend.source_alpha && !blend.destination_alpha) {
        blend.source_alpha = blend.source_color;
        blend.destination_alpha = blend.destination_color;
    }
    return blend;
}

/* Plain and premultiplied alpha, over the picture or added to it, need no form of their own. */
static bool is_ordinary(oit_blend blend)
{
    return blend.color_equation == ADOPT_FUNC_ADD &&
           (blend.source_color == ADOPT_ONE || blend.source_color == ADOPT_SRC_ALPHA) &&
           (blend.destination_color == ADOPT_ONE_MINUS_SRC_ALPHA ||
            blend.destination_color == ADOPT_ONE);
}

static bool replaces(oit_blend blend)
{
    return blend.color_equation == ADOPT_FUNC_ADD && blend.source_color == ADOPT_ONE &&
           !blend.destination_color;
}

static oit_layer_form form_for(const oit_adopt_desc *desc, oit_blend blend)
{
    oit_layer_form form = {OIT_CLASS_OIT, 0, ""};
    bool cuts = desc->cutoff > 0 && !desc->separator;
    if (cuts || (replaces(blend) && !desc->separator))
        form.material_class = cuts ? OIT_CLASS_CUTOUT : OIT_CLASS_OPAQUE;
    else if (!is_ordinary(blend))
        form = oit_layer_form_of(&blend);
    else if (blend.destination_color == ADOPT_ONE)
        form.material_class = OIT_CLASS_ADDITIVE;
    else if (desc->solid_alpha > 0)
        form.material_class = OIT_CLASS_PREPASS;
    if (desc->separator)
        form.material_class = OIT_CLASS_OIT;
    return form;
}

/* The runtime sets the cutoff itself at every bind, so the compiled one is never read. */
static void classify(adoption *job)
{
    job->blend = whole_blend(job->desc->blend);
    oit_layer_form form = form_for(job->desc, job->blend);
    oit_class found = job->material_class = form.material_class;
    job->traits = form.traits;
    snprintf(job->switches, sizeof job->switches, "%s%s%s%s%s%s", form.switches,
             job->blend.source_color == ADOPT_ONE && !*form.switches ? "#define OIT_PREMULTIPLIED\n"
                                                                     : "",
             found == OIT_CLASS_ADDITIVE ? "#define OIT_ADDITIVE\n" : "",
             found == OIT_CLASS_CUTOUT ? "#define OIT_CUTOUT\n" : "",
             found == OIT_CLASS_CUTOUT || found == OIT_CLASS_PREPASS ? "#define OIT_CUTOFF 1.0\n"
                                                                     : "",
             job->desc->separator ? "#define OIT_SEPARATOR\n" : "");
    /* No variant has a second output: the plain one gives a premultiplied grey layer. */
    if (form.traits & OIT_TRAIT_DUAL_SOURCE)
        job->blend = whole_blend(
            (oit_blend){.source_color = ADOPT_ONE, .destination_color = ADOPT_ONE_MINUS_SRC_ALPHA});
}

/* Only the driver knows which outputs the text's #if branches leave, and where it puts those with
 * no stated location. */
static int locate_output(void *user, const char *name)
{
    adoption *job = (adoption *)user;
    const oit_adopt_desc *desc = job->desc;
    unsigned program = job->sample;
    if (job->gl.GetFragDataLocation(program, name) < 0)
        return -1;
    if (desc->program && job->gl.GetFragDataLocation(desc->program, name) >= 0)
        program = desc->program;
    /* An output that the blend state does not read is left out. */
    if (job->gl.GetFragDataIndex && job->gl.GetFragDataIndex(program, name) == 1)
        return job->traits & OIT_TRAIT_DUAL_SOURCE ? OIT_WRAP_SECOND_SOURCE : -1;
    int location = job->gl.GetFragDataLocation(program, name);
    for (int i = desc->binding_count; i--;)
        if (!strcmp(desc->bindings[i].name, name) && desc->bindings[i].index >= 0)
            location = desc->bindings[i].index;
    if (location > 0 && location < CHAR_BIT)
        job->further_outputs |= 1U << location;
    return location;
}

static oit_target newest_target(const oit_status *status)
{
    oit_target target = (oit_target)(OIT_TARGET_COUNT - 1);
    while (!(status->targets >> target & 1))
        target = (oit_target)(target - 1);
    return target;
}

/* As whole shaders for the sample program; or once that has linked, to go around the encoders. */
static bool wrap_texts(adoption *job, bool for_encoders)
{
    const oit_adopt_desc *desc = job->desc;
    const char *texts[STAGES] = {desc->vertex, desc->tess_control, desc->tess_evaluation,
                                 desc->geometry, desc->fragment};
    for (int stage = 0; stage < STAGES; stage++) {
        if (!texts[stage])
            continue;
        oit_wrap_desc wrap = {.text = texts[stage],
                              .fragment = stage == FRAGMENT,
                              .target = newest_target(oit_get_status(job->oit)),
                              .lenient = job->lenient,
                              .switches = stage == FRAGMENT ? job->switches : NULL,
                              .keeps_main = stage == TESS_CONTROL,
                              .locate_output = for_encoders ? locate_output : NULL,
                              .user = job};
        size_t size = job->text_sizes[stage] = oit_wrap(&wrap, NULL, 0);
        if (!size) {
            oit_report(job->oit, OIT_ERROR_USAGE,
                       "%s: its fragment shader has neither `out vec4 NAME;` nor gl_FragColor",
                       desc->name);
            return false;
        }
        char *text = (char *)oit_reallocate(job->oit, job->texts[stage], size);
        if (!text)
            return false;
        job->texts[stage] = text;
        oit_wrap(&wrap, text, size);
    }
    return true;
}

static const char *body_after(const char *head)
{
    return head + strlen(head) + 1;
}

/* On failure, the log keeps the reason of the first attempt. */
static bool compile_sample(adoption *job, int stage)
{
    /* They are no constants, since a driver could then drop the uniforms that they meet. */
    static const char stand_ins[] =
        "mediump vec4 oit_sceneColor(mediump vec2 uv) { return uv.xyxy + gl_FragCoord; }\n"
        "mediump vec4 oit_sceneColor(mediump vec2 uv, mediump float blur) {"
        " return oit_sceneColor(uv + blur); }\n"
        "#define oit_sceneDistance() gl_FragCoord.x\n#define oit_ownDistance() gl_FragCoord.y\n"
        "#define oit_seeThrough() gl_FragCoord.z\n";
    const adopt_gl *gl = &job->gl;
    const char *head = job->texts[stage];
    const char *parts[] = {head, stage == FRAGMENT ? stand_ins : "", body_after(head)};
    int succeeded = 0;
    unsigned shader = gl->CreateShader(stages[stage].kind);
    if (shader) {
        gl->ShaderSource(shader, 3, parts, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, ADOPT_COMPILE_STATUS, &succeeded);
        gl->AttachShader(job->sample, shader);
    }
    if (!succeeded && !*job->log) {
        int size = snprintf(job->log, ADOPT_LOG_SIZE, "%s shader: %s", stages[stage].name,
                            shader ? "" : "this GL has none");
        if (shader)
            gl->GetShaderInfoLog(shader, ADOPT_LOG_SIZE - size, NULL, job->log + size);
    }
    gl->DeleteShader(shader);
    return succeeded;
}

static bool link_sample(adoption *job)
{
    const adopt_gl *gl = &job->gl;
    int succeeded = 0;
    gl->DeleteProgram(job->sample);
    job->sample = gl->CreateProgram();
    for (int stage = 0; stage < STAGES; stage++)
        if (!job->sample || (job->texts[stage] && !compile_sample(job, stage)))
            return false;
    gl->LinkProgram(job->sample);
    gl->GetProgramiv(job->sample, ADOPT_LINK_STATUS, &succeeded);
    if (!succeeded && !*job->log)
        gl->GetProgramInfoLog(job->sample, ADOPT_LOG_SIZE, NULL, job->log);
    return succeeded;
}

static bool make_sample(adoption *job)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        job->lenient = attempt;
        if (!wrap_texts(job, false))
            return false;
        if (link_sample(job))
            return true;
    }
    oit_report(job->oit, OIT_ERROR_LINK, "%s does not link: %s", job->desc->name, job->log);
    return false;
}

static size_t aligned(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

/* Zeroed memory in the block, or NULL while that is only measured. */
static void *take(adoption *job, size_t size)
{
    char *memory = job->block ? job->block + job->block_size : NULL;
    job->block_size += aligned(size);
    return memory;
}

static const char *take_copy(adoption *job, const char *text, size_t size)
{
    char *copy = (char *)take(job, size);
    return copy ? (const char *)memcpy(copy, text, size) : NULL;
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

static int count_of(const adoption *job, unsigned what)
{
    int count = 0;
    job->gl.GetProgramiv(job->sample, what, &count);
    return count;
}

/* In bytes; 0 for a sampler or an image. */
static size_t size_of_type(unsigned type)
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

static void describe_uniforms(adoption *job, oit_material_desc *desc)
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
static const oit_binding *describe_bindings(adoption *job, unsigned what, int *count)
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

static void describe_stages(adoption *job, adopted *whole)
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
    }
    if (strstr(job->texts[FRAGMENT], "#define OIT_READS_DISTANCES\n"))
        whole->desc.traits |= OIT_TRAIT_READS_DISTANCES;
}

/* Runs twice: to measure the block, and to fill it. */
static void describe(adoption *job)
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

static oit_material *load(adoption *job)
{
    describe(job);
    adopted *whole = (adopted *)oit_reallocate(job->oit, NULL, job->block_size);
    if (!whole)
        return NULL;
    job->block = (char *)memset(whole, 0, job->block_size);
    describe(job);
    unsigned program = job->desc->program;
    const oit_load_desc how = {.bindings = job->desc->bindings,
                               .binding_count = job->desc->binding_count,
                               .host_culls = true,
                               .owned = whole,
                               .program = program ? program : job->sample};
    oit_material *material = oit_load_with(job->oit, &whole->desc, &how);
    /* The sample holds the initialisers of any uniforms that the engine's program lacks. */
    oit_copy_uniforms(material, job->sample);
    oit_copy_uniforms(material, program);
    return material;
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
    oit_material *material = make_sample(&job) && wrap_texts(&job, true) ? load(&job) : NULL;
    job.gl.DeleteProgram(job.sample);
    for (int stage = 0; stage < STAGES; stage++)
        oit_reallocate(oit, job.texts[stage], 0);
    return material;
}

/* The driver does the compiler's reflection: the wrapped text links alone as a sample program. */
#include "oit_adopt.h"

#include "oit_adopt_describe.h"
#include "oit_blend.h"
#include "oit_wrap.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned kind;
} stages[STAGES] = {{"vertex", 0x8b31},
                    {"tessellation control", 0x8e88},
                    {"tessellation evaluation", 0x8e87},
                    {"geometry", 0x8dd9},
                    {"fragment", 0x8b30}};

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

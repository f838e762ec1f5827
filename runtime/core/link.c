/* Links variants and screens. */
#include "internal.h"

enum { LOG_SIZE = 700 };

static void start_program(oit_context *oit, oit_program *program, const unsigned shaders[2],
                          const oit_family *family)
{
    program->name = shaders[0] && shaders[1] ? oit->gl.CreateProgram() : 0;
    if (!program->name)
        return;
    oit->gl.AttachShader(program->name, shaders[0]);
    oit->gl.AttachShader(program->name, shaders[1]);
    if (!family)
        oit->gl.BindAttribLocation(program->name, 0, "oit_corner");
    for (int i = 0; family && i < family->desc->attribute_count; i++)
        oit->gl.BindAttribLocation(program->name, family->attributes[i],
                                   oit_glsl_name(family->desc, family->desc->attributes[i].name));
    oit->gl.LinkProgram(program->name);
}

static void drop_program(oit_context *oit, oit_program *program)
{
    oit->gl.DeleteProgram(program->name);
    program->name = 0;
}

static void read_log(oit_context *oit, unsigned program, const unsigned shaders[2], char *log)
{
    for (int i = 0; i < 2; i++) {
        int compiled = 0;
        oit->gl.GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            oit->gl.GetShaderInfoLog(shaders[i], LOG_SIZE, NULL, log);
            return;
        }
    }
    oit->gl.GetProgramInfoLog(program, LOG_SIZE, NULL, log);
}

static void set_unit(oit_context *oit, const oit_program *program, const char *sampler, int unit)
{
    oit->gl.Uniform1iv(oit->gl.GetUniformLocation(program->name, sampler), 1, &unit);
}

/* On success the program is left in use. On failure it is dropped, and `log` says why. */
static bool finish_program(oit_context *oit, oit_program *program, const unsigned shaders[2],
                           const oit_program_row *row, char *log)
{
    int linked = 0;
    if (!program->name) {
        memcpy(log, "out of memory", sizeof "out of memory");
        return false;
    }
    oit->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        read_log(oit, program->name, shaders, log);
        drop_program(oit, program);
        return false;
    }
    oit->gl.UseProgram(program->name);
    for (int i = 0; i < OIT_VALUE_COUNT; i++)
        program->values[i] = oit->gl.GetUniformLocation(program->name, oit_value_names[i]);
    for (int i = 0; i < OIT_MOST_READS && row->reads[i]; i++)
        set_unit(oit, program, oit_buffers[row->reads[i]].sampler, oit->device.last_unit - i);
    program->values_stamp = 0;
    program->owner = NULL;
    program->alpha[0] = program->alpha[1] = 0;
    return true;
}

OIT_INTERNAL bool oit_link_screen(oit_context *oit, oit_screen screen)
{
    oit_program *program = &oit->screens[screen];
    if (program->name)
        return true;
    oit_stage stage = {oit_target_versions[oit->status.target], NULL};
    oit_parts vertex = oit_screen_parts(false, screen), fragment = oit_screen_parts(true, screen);
    unsigned shaders[2] = {oit_compile(oit, GL_VERTEX_SHADER, &stage, false, &vertex),
                           oit_compile(oit, GL_FRAGMENT_SHADER, &stage, false, &fragment)};
    char log[LOG_SIZE] = "";
    start_program(oit, program, shaders, NULL);
    if (!finish_program(oit, program, shaders, &oit_screens[screen], log))
        oit_report(oit, OIT_ERROR_LINK, "the %s screen: %s", oit_screens[screen].name, log);
    oit->gl.DeleteShader(shaders[0]);
    oit->gl.DeleteShader(shaders[1]);
    return program->name;
}

/* Units go from the last one down: what the encoder reads, then the two of the clip, if it has
 * one, then the two of a separator's scene. */
OIT_INTERNAL int oit_clip_unit(const oit_context *oit, oit_encoder encoder)
{
    int reads = 0;
    while (reads < OIT_MOST_READS && oit_encoders[encoder].reads[reads])
        reads++;
    return oit->device.last_unit - reads;
}

static void locate_uniforms(oit_context *oit, const oit_family *family, oit_program *program)
{
    const oit_gl *gl = &oit->gl;
    const oit_material_desc *desc = family->desc;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        program->locations[slot] =
            gl->GetUniformLocation(program->name, oit_glsl_name(desc, desc->uniforms[slot].name));
        int units[64], count = 0;
        for (; family->units[slot] >= 0 && count < desc->uniforms[slot].count && count < 64;
             count++)
            units[count] = family->units[slot] + count;
        if (count)
            gl->Uniform1iv(program->locations[slot], count, units);
    }
    for (int i = 0; i < desc->block_count && !oit->device.es2; i++) {
        unsigned block =
            gl->GetUniformBlockIndex(program->name, oit_glsl_name(desc, desc->blocks[i].name));
        if (block != ~0U)
            gl->UniformBlockBinding(program->name, block, family->blocks[i]);
    }
}

static bool finish_variant(oit_context *oit, oit_family *family, bool clipped, oit_encoder encoder,
                           const unsigned shaders[2], char *log)
{
    static const char crowded[] = "its samplers leave too few texture units";
    oit_program *program = &family->programs[clipped][encoder];
    int clip_unit = oit_clip_unit(oit, encoder), scene_unit = clip_unit - 2 * clipped;
    if (family->last_unit > scene_unit - 2 * family->desc->separator) {
        memcpy(log, crowded, sizeof crowded);
        drop_program(oit, program);
        return false;
    }
    if (!finish_program(oit, program, shaders, &oit_encoders[encoder], log))
        return false;
    if (clipped) {
        set_unit(oit, program, "oit_front", clip_unit);
        set_unit(oit, program, "oit_back", clip_unit - 1);
    }
    for (int i = 0; family->desc->separator && i < 2; i++)
        set_unit(oit, program, oit_buffers[OIT_BUFFER_SCENE + i].sampler, scene_unit - i);
    locate_uniforms(oit, family, program);
    return true;
}

static unsigned skipped_flags(const oit_context *oit)
{
    return oit->status.two_pass ? OIT_STEP_MANY_BUFFERS : OIT_STEP_ONE_BUFFER;
}

OIT_INTERNAL bool oit_step_runs(const oit_context *oit, const oit_step *step)
{
    return !(step->flags & skipped_flags(oit));
}

/* The variants that a technique's steps need, with a separator in view or without. */
static unsigned needs_of(const oit_context *oit, const oit_family *family, int technique,
                         bool separated)
{
    unsigned classes = oit_classes_of(family->shaders);
    return oit_encoders_in(oit_techniques[technique].steps, classes, skipped_flags(oit)) |
           (separated && family->desc->separator ? OIT_BIT(OIT_ENCODER_NEAREST) : 0);
}

static unsigned essential_variants(const oit_family *family)
{
    const unsigned direct = OIT_BIT(OIT_ENCODER_PLAIN) | OIT_BIT(OIT_ENCODER_SOLID) |
                            OIT_BIT(OIT_ENCODER_DEPTH) | OIT_BIT(OIT_ENCODER_BLEND);
    return oit_variants_for(oit_classes_of(family->shaders), family->shaders->target) & direct;
}

static unsigned wanted_variants(const oit_context *oit, const oit_family *family, bool clipped)
{
    unsigned wanted = clipped || oit->probing ? 0 : essential_variants(family);
    for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++) {
        bool used = technique == OIT_EXACT ? clipped : !clipped || oit->has_separator;
        if (used && (oit->status.techniques & OIT_BIT(technique)))
            wanted |= needs_of(oit, family, technique, clipped);
    }
    return wanted & ~family->tried[clipped];
}

static unsigned linked_variants(const oit_family *family, bool clipped)
{
    unsigned linked = 0;
    for (int encoder = 0; encoder < OIT_ENCODER_COUNT; encoder++)
        linked |= family->programs[clipped][encoder].name ? OIT_BIT(encoder) : 0;
    return linked;
}

static void rate_techniques(const oit_context *oit, oit_family *family)
{
    for (int separated = 0; separated < 2; separated++) {
        family->techniques[separated] = OIT_BIT(OIT_SORTED);
        for (int technique = OIT_EXACT; technique < OIT_SORTED; technique++)
            if (!(needs_of(oit, family, technique, separated) &
                  ~linked_variants(family, separated || technique == OIT_EXACT)))
                family->techniques[separated] |= OIT_BIT(technique);
    }
}

/* Links what the family lacks for the allowed techniques. Every link starts before any status is
 * read, so that a driver can work on them side by side. False if it cannot be drawn at all. */
OIT_INTERNAL bool oit_link_family(oit_context *oit, oit_family *family)
{
    unsigned wanted[2] = {wanted_variants(oit, family, false), wanted_variants(oit, family, true)};
    if (!wanted[0] && !wanted[1])
        return true;
    unsigned shaders[2 * OIT_ENCODER_COUNT][2] = {{0}};
    oit_parts parts = oit_shader_parts(false, OIT_ENCODER_PLAIN);
    unsigned vertex = oit_compile(oit, GL_VERTEX_SHADER, &family->shaders->vertex, false, &parts);
    for (int i = 0; i < OIT_LENGTH(shaders); i++) {
        int clipped = i / OIT_ENCODER_COUNT, encoder = i % OIT_ENCODER_COUNT;
        if (!(wanted[clipped] & OIT_BIT(encoder)))
            continue;
        parts = oit_shader_parts(true, encoder);
        shaders[i][0] = vertex;
        shaders[i][1] =
            oit_compile(oit, GL_FRAGMENT_SHADER, &family->shaders->fragment, clipped, &parts);
        start_program(oit, &family->programs[clipped][encoder], shaders[i], family);
    }

    int held = oit_integer(oit, GL_CURRENT_PROGRAM);
    int failed = -1;
    char log[LOG_SIZE] = "", later_log[LOG_SIZE];
    for (int i = 0; i < OIT_LENGTH(shaders); i++) {
        int clipped = i / OIT_ENCODER_COUNT, encoder = i % OIT_ENCODER_COUNT;
        if (!(wanted[clipped] & OIT_BIT(encoder)))
            continue;
        if (!finish_variant(oit, family, clipped, encoder, shaders[i],
                            failed < 0 ? log : later_log) &&
            failed < 0)
            failed = encoder;
        family->tried[clipped] |= OIT_BIT(encoder);
        oit->gl.DeleteShader(shaders[i][1]);
    }
    oit->gl.DeleteShader(vertex);
    oit_use_program_again(oit, held);

    rate_techniques(oit, family);
    bool drawable = !(essential_variants(family) & wanted[0] & ~linked_variants(family, false));
    if (failed >= 0)
        oit_report(oit, drawable ? OIT_EVENT_LOWERED : OIT_ERROR_LINK, "%s %s: variant %s: %s",
                   family->desc->name, drawable ? "lowers the tier while in view" : "does not link",
                   oit_encoders[failed].name, log);
    return drawable;
}

OIT_INTERNAL void oit_unlink_family(oit_context *oit, oit_family *family, bool context_lost)
{
    for (int clipped = 0; clipped < 2; clipped++) {
        for (int encoder = 0; encoder < OIT_ENCODER_COUNT; encoder++) {
            oit_program *program = &family->programs[clipped][encoder];
            if (program->name && !context_lost)
                oit->gl.DeleteProgram(program->name);
            program->name = 0;
        }
        family->tried[clipped] = 0;
    }
}

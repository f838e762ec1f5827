/* Saves the host's GL state, changes it, and puts it back. */
#include "gl/gl.h"

/* A piece of state, and where oit_state keeps it. */
typedef struct saved_field {
    unsigned short name, offset;
} saved_field;

#define FIELD(name, member)                                                                        \
    {                                                                                              \
        name, offsetof(oit_state, member)                                                          \
    }

/* In both lists, the first few are always saved, and the rest only by a complete save. */
enum { ESSENTIAL_SWITCHES = 3, ESSENTIAL_INTEGERS = 4 };

static const saved_field switch_fields[] = {
    FIELD(GL_STENCIL_TEST, stencils),
    FIELD(GL_CULL_FACE, culls),
    FIELD(GL_POLYGON_OFFSET_FILL, offsets),
    FIELD(GL_DEPTH_TEST, tests_depth),
    FIELD(GL_SAMPLE_ALPHA_TO_COVERAGE, alpha_to_coverage),
};

static const saved_field integer_fields[] = {
    FIELD(GL_FRAMEBUFFER_BINDING, draw_framebuffer),
    FIELD(GL_COLOR_WRITEMASK, color_mask),
    FIELD(GL_DEPTH_FUNC, depth_function),
    FIELD(GL_CULL_FACE_MODE, cull_face),
    FIELD(GL_CURRENT_PROGRAM, program),
    FIELD(GL_ACTIVE_TEXTURE, active_texture),
    FIELD(GL_DEPTH_WRITEMASK, depth_mask),
};

/* In the order of oit_attachment_state.blend. */
static const unsigned short blend_names[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
                                             GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                             GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA};

static int *field_in(oit_state *state, saved_field field)
{
    return (int *)((char *)state + field.offset);
}

OIT_INTERNAL void oit_enable(const oit_gl *gl, unsigned capability, bool enabled)
{
    (enabled ? gl->Enable : gl->Disable)(capability);
}

OIT_INTERNAL unsigned char oit_masked_by(const int mask[4])
{
    unsigned char masked = 0;
    for (int channel = 0; channel < 4; channel++)
        masked |= !mask[channel] << channel;
    return masked;
}

OIT_INTERNAL void oit_mask_color(const oit_gl *gl, unsigned written)
{
    gl->ColorMask(written & 1, written >> 1 & 1, written >> 2 & 1, written >> 3 & 1);
}

/* Where GL has one mask for all attachments, that is set. */
OIT_INTERNAL void oit_mask_attachment(const oit_gl *gl, int location, unsigned written)
{
    if (gl->ColorMaski)
        gl->ColorMaski(location, written & 1, written >> 1 & 1, written >> 2 & 1, written >> 3 & 1);
    else
        oit_mask_color(gl, written);
}

OIT_INTERNAL void oit_mask_stencil(const oit_gl *gl, bool writes)
{
    gl->StencilMaskSeparate(GL_FRONT, writes ? gl->saved.stencil_masks[0] : 0);
    gl->StencilMaskSeparate(GL_BACK, writes ? gl->saved.stencil_masks[1] : 0);
}

static void set_blend_functions(const oit_gl *gl, const oit_blend *blend)
{
    gl->BlendEquationSeparate(blend->color_equation, blend->alpha_equation);
    gl->BlendFuncSeparate(blend->source_color, blend->destination_color, blend->source_alpha,
                          blend->destination_alpha);
}

OIT_INTERNAL void oit_set_blend(const oit_gl *gl, const oit_blend *blend)
{
    bool blends = blend && blend->color_equation;
    oit_enable(gl, GL_BLEND, blends);
    if (blends)
        set_blend_functions(gl, blend);
}

/* The alpha that is written is the fragment's share of the pixel, so it is blended, to leave an
 * opaque target opaque. */
OIT_INTERNAL void oit_set_alpha_to_coverage(const oit_gl *gl, bool enabled)
{
    static const oit_blend blend = {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ONE,
                                    OIT_ZERO,     OIT_ONE,      OIT_ONE_MINUS_SRC_ALPHA};
    oit_enable(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, enabled);
    oit_set_blend(gl, enabled ? &blend : NULL);
}

OIT_INTERNAL void oit_set_offset(oit_gl *gl, oit_offset offset)
{
    gl->offset = offset;
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(offset.factor, offset.units);
}

OIT_INTERNAL void oit_set_culling(const oit_gl *gl, oit_culling culling)
{
    bool as_host = culling == OIT_CULL_AS_HOST;
    oit_enable(gl, GL_CULL_FACE, as_host ? gl->saved.culls : culling == OIT_CULL_BACK);
    gl->CullFace(as_host ? gl->saved.cull_face : GL_BACK);
}

OIT_INTERNAL int oit_current_program(const oit_gl *gl)
{
    return oit_integer(gl, GL_CURRENT_PROGRAM);
}

/* A program that was deleted while in use is gone once another has been used. */
OIT_INTERNAL void oit_use_program_again(const oit_gl *gl, int program)
{
    gl->UseProgram(program && gl->IsProgram(program) ? program : 0);
}

/* The plain queries answer for the first attachment only. */
OIT_INTERNAL int oit_read_attachments(const oit_gl *gl, oit_attachment_state *attachments)
{
    int count = gl->IsEnabledi ? gl->device.draw_buffers : 1;
    attachments->blends = gl->IsEnabled(GL_BLEND);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, attachments->mask);
    for (int i = 0; i < OIT_LENGTH(blend_names); i++)
        gl->GetIntegerv(blend_names[i], &attachments->blend[i]);
    for (int index = 1; index < count; index++) {
        oit_attachment_state *attachment = &attachments[index];
        attachment->blends = gl->IsEnabledi(GL_BLEND, index);
        gl->GetIntegeri_v(GL_COLOR_WRITEMASK, index, attachment->mask);
        for (int i = 0; gl->BlendFuncSeparatei && i < OIT_LENGTH(blend_names); i++)
            gl->GetIntegeri_v(blend_names[i], index, &attachment->blend[i]);
    }
    return count;
}

static void restore_attachments(const oit_gl *gl)
{
    const oit_attachment_state *first = gl->saved.attachments;
    oit_blend blend;
    memcpy(&blend, first->blend, sizeof blend);
    oit_enable(gl, GL_BLEND, first->blends);
    set_blend_functions(gl, &blend);
    gl->ColorMask(first->mask[0], first->mask[1], first->mask[2], first->mask[3]);
    for (int index = 1; index < gl->saved.attachment_count; index++) {
        const int *mask = first[index].mask, *own = first[index].blend;
        (first[index].blends ? gl->Enablei : gl->Disablei)(GL_BLEND, index);
        gl->ColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
        if (!gl->BlendFuncSeparatei)
            continue;
        gl->BlendEquationSeparatei(index, own[0], own[1]);
        gl->BlendFuncSeparatei(index, own[2], own[3], own[4], own[5]);
    }
}

OIT_INTERNAL void oit_save_state(oit_gl *gl, bool complete)
{
    static const oit_attachment_state plain = {
        .mask = {1, 1, 1, 1},
        .blend = {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ONE, OIT_ZERO, OIT_ONE, OIT_ZERO}};
    oit_state *state = &gl->saved;
    if (state->nesting++)
        return;
    memset(state, 0, offsetof(oit_state, attachments));
    state->nesting = state->tests_depth = state->depth_mask = 1;
    state->active_texture = GL_TEXTURE0;
    state->attachments[0] = plain;
    state->complete = complete;
    for (int i = 0; i < (complete ? OIT_LENGTH(switch_fields) : ESSENTIAL_SWITCHES); i++)
        *field_in(state, switch_fields[i]) = gl->IsEnabled(switch_fields[i].name);
    for (int i = 0; i < (complete ? OIT_LENGTH(integer_fields) : ESSENTIAL_INTEGERS); i++)
        gl->GetIntegerv(integer_fields[i].name, field_in(state, integer_fields[i]));
    oit_save_boxes(gl, state);
    if (!gl->device.es2)
        gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    if (state->stencils) {
        gl->GetIntegerv(GL_STENCIL_WRITEMASK, &state->stencil_masks[0]);
        gl->GetIntegerv(GL_STENCIL_BACK_WRITEMASK, &state->stencil_masks[1]);
    }
    if (complete || state->offsets) {
        gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset.factor);
        gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset.units);
    }
    if (complete)
        state->attachment_count = oit_read_attachments(gl, state->attachments);
}

OIT_INTERNAL oit_host_state oit_describe_state(const oit_gl *gl)
{
    const oit_state *state = &gl->saved;
    int function = state->depth_function;
    oit_host_state host = {.viewport = state->viewport,
                           .scissor = state->scissor,
                           .scissors = state->scissors != 0,
                           .stencils = state->stencils != 0};
    host.attachments[0].masked = oit_masked_by(state->color_mask);
    host.needs_plain_blending = gl->device.desktop && gl->IsEnabled(GL_COLOR_LOGIC_OP);
    host.forces_alpha = gl->device.desktop && gl->IsEnabled(GL_SAMPLE_ALPHA_TO_ONE);
    gl->GetFloatv(GL_DEPTH_RANGE, host.depth_range);
    if (state->stencils)
        oit_describe_stencil(gl, &host);
    if (state->offsets)
        host.offset = state->offset;
    if (function == GL_LESS || function == GL_LEQUAL)
        host.nearer = OIT_NEARER_IS_LESS;
    if (function == GL_GREATER || function == GL_GEQUAL)
        host.nearer = OIT_NEARER_IS_GREATER;
    return host;
}

/* A draw buffer that a shader does not write would be undefined, and WebGL would refuse the draw.
 */
OIT_INTERNAL void oit_enter_host(oit_gl *gl, unsigned framebuffer)
{
    oit_state *state = &gl->saved;
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->host = (oit_host){.framebuffer = framebuffer};
    if (!framebuffer || gl->device.es2)
        return;
    gl->host.draw_buffer = oit_integer(gl, GL_DRAW_BUFFER0);
    if (state->narrowed)
        return;
    for (int i = 0; i < gl->device.draw_buffers; i++) {
        gl->GetIntegerv(GL_DRAW_BUFFER0 + i, &state->draw_buffers[i]);
        if (i && state->draw_buffers[i])
            state->narrowed = framebuffer;
    }
    oit_set_outputs(gl, OIT_BIT(0));
}

static void restore_textures(const oit_gl *gl)
{
    /* Backwards, so that a unit ends with the sampler that was saved first. */
    for (int i = gl->saved.texture_count; i--;) {
        const oit_saved_texture *saved = &gl->saved.textures[i];
        gl->ActiveTexture(GL_TEXTURE0 + saved->unit);
        gl->BindTexture(saved->target, saved->texture);
        if (!gl->device.es2)
            gl->BindSampler(saved->unit, saved->sampler);
    }
    gl->ActiveTexture(gl->saved.active_texture);
}

OIT_INTERNAL void oit_restore_state(oit_gl *gl)
{
    oit_state *state = &gl->saved;
    if (--state->nesting)
        return;
    oit_empty_stand_in(gl);
    restore_textures(gl);
    oit_use_program_again(gl, state->program);
    if (state->narrowed) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, state->narrowed);
        gl->DrawBuffers(gl->device.draw_buffers, (const unsigned *)state->draw_buffers);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, state->draw_framebuffer);
    if (!gl->device.es2)
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    oit_restore_boxes(gl, state);
    oit_set_offset(gl, state->offset);
    gl->DepthFunc(state->depth_function);
    gl->DepthMask(state->depth_mask);
    gl->CullFace(state->cull_face);
    if (state->stencils)
        oit_mask_stencil(gl, true);
    for (int i = 0; i < OIT_LENGTH(switch_fields); i++)
        oit_enable(gl, switch_fields[i].name, *field_in(state, switch_fields[i]));
    restore_attachments(gl);
}

/* Units are saved when first touched: there are too many to query them all. */
static void save_texture(oit_gl *gl, int unit, unsigned target)
{
    oit_state *state = &gl->saved;
    if (!state->nesting || !state->complete || state->texture_count == OIT_SAVED_TEXTURES)
        return;
    for (int i = 0; i < state->texture_count; i++)
        if (state->textures[i].unit == unit && state->textures[i].target == (int)target)
            return;
    state->textures[state->texture_count++] =
        (oit_saved_texture){unit, (int)target, oit_integer(gl, oit_binding_query_of(target)),
                            gl->device.es2 ? 0 : oit_integer(gl, GL_SAMPLER_BINDING)};
}

OIT_INTERNAL void oit_bind_texture(oit_gl *gl, int unit, unsigned target, unsigned texture,
                                   bool own_sampler)
{
    /* An engine that caches the active unit may have changed it since the frame began. */
    bool asks = !gl->saved.nesting || gl->saved.complete;
    int active = asks ? oit_integer(gl, GL_ACTIVE_TEXTURE) : GL_TEXTURE0;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    save_texture(gl, unit, target);
    gl->BindTexture(target, texture);
    if (own_sampler && !gl->device.es2)
        gl->BindSampler(unit, 0);
    /* The host's next glBindTexture must not land on this unit. */
    gl->ActiveTexture(active);
}

OIT_INTERNAL void oit_swap_transfer_state(const oit_gl *gl, bool pack, int values[4])
{
    static const unsigned short names[2][4] = {
        {GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
         GL_UNPACK_SKIP_PIXELS},
        {GL_PIXEL_PACK_BUFFER_BINDING, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}};
    for (int i = 0; i < 4 && !gl->device.es2; i++) {
        int held = oit_integer(gl, names[pack][i]);
        if (i == 0)
            gl->BindBuffer(pack ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, values[i]);
        else
            gl->PixelStorei(names[pack][i], values[i]);
        values[i] = held;
    }
}

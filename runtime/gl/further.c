/* The host's further colour attachments: which of them a draw writes, and the framebuffer in which
 * one stands in for the first. */
#include "gl/gl.h"

OIT_INTERNAL void oit_describe_attachments(const oit_gl *gl,
                                           oit_attachment_use uses[OIT_MOST_ATTACHMENTS])
{
    oit_attachment_state states[OIT_MOST_ATTACHMENTS];
    int count = oit_read_attachments(gl, states);
    for (int i = 0; i < gl->device.draw_buffers; i++) {
        const oit_attachment_state *state = &states[i < count ? i : 0];
        unsigned point = gl->saved.draw_buffers[i];
        uses[i].masked = oit_masked_by(state->mask);
        memcpy(&uses[i].blend, gl->BlendFuncSeparatei ? state->blend : states[0].blend,
               sizeof uses[i].blend);
        uses[i].takes_layers = point && state->blends && uses[i].masked != OIT_ALL_CHANNELS;
        /* GL never blends integers. */
        int type = uses[i].takes_layers
                       ? oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
                       : GL_NONE;
        uses[i].takes_layers = type && type != GL_INT && type != GL_UNSIGNED_INT;
    }
}

OIT_INTERNAL void oit_set_outputs(oit_gl *gl, unsigned outputs)
{
    oit_state *state = &gl->saved;
    unsigned points[OIT_MOST_ATTACHMENTS];
    if (!state->narrowed || outputs == state->outputs)
        return;
    state->outputs = outputs;
    for (int i = 0; i < gl->device.draw_buffers; i++)
        points[i] = outputs & OIT_BIT(i) ? state->draw_buffers[i] : GL_NONE;
    gl->BindFramebuffer(GL_FRAMEBUFFER, state->narrowed);
    gl->DrawBuffers(gl->device.draw_buffers, points);
}

/* What is attached at one point. */
typedef struct attached_image {
    oit_attachment object;
    int level, face, layer;
} attached_image;

static attached_image image_attached_at(const oit_gl *gl, unsigned point)
{
    attached_image image = {oit_attachment_at(gl, point), 0, 0, 0};
    if (image.object.type == GL_TEXTURE) {
        image.level = oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        image.layer = oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
        image.face =
            oit_attachment_value(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    }
    return image;
}

/* Only trying tells a 2D texture from a rectangle or the first layer of an array. `way` keeps what
 * worked, since each failure is an error. */
static bool attach_again(oit_gl *gl, unsigned point, attached_image image, int samples,
                         unsigned char *way)
{
    enum { AS_PLANE, AS_LAYER, AS_RECTANGLE, WAYS };
    unsigned plane = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    if (image.object.type != GL_TEXTURE) {
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, image.object.name);
        return true;
    }
    for (int tries = 0; tries < WAYS; tries++, *way = (*way + 1) % WAYS) {
        unsigned kind = *way == AS_RECTANGLE ? (unsigned)GL_TEXTURE_RECTANGLE : plane;
        if (!image.face && (image.layer || *way == AS_LAYER))
            gl->FramebufferTextureLayer(GL_FRAMEBUFFER, point, image.object.name, image.level,
                                        image.layer);
        else
            gl->FramebufferTexture2D(GL_FRAMEBUFFER, point,
                                     image.face ? (unsigned)image.face : kind, image.object.name,
                                     image.level);
        if (oit_attachment_at(gl, point).type)
            return true;
        oit_take_errors(gl);
    }
    return false;
}

static const unsigned short stand_in_points[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT,
                                                 GL_STENCIL_ATTACHMENT};

OIT_INTERNAL bool oit_enter_stand_in(oit_gl *gl, int location)
{
    attached_image images[OIT_LENGTH(stand_in_points)];
    int samples = oit_bound_samples(gl);
    for (int i = 0; i < OIT_LENGTH(images); i++)
        images[i] =
            image_attached_at(gl, i ? stand_in_points[i] : gl->saved.draw_buffers[location]);
    if (!gl->stand_in)
        gl->GenFramebuffers(1, &gl->stand_in);
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->stand_in);
    gl->host = (oit_host){.framebuffer = gl->stand_in, .draw_buffer = GL_COLOR_ATTACHMENT0};
    bool attached = true;
    for (int i = 0; i < OIT_LENGTH(images) && attached; i++)
        attached = attach_again(gl, stand_in_points[i], images[i], samples,
                                &gl->attaching_ways[i ? 0 : location]);
    return attached;
}

/* A texture keeps its memory while any framebuffer has it attached. */
OIT_INTERNAL void oit_empty_stand_in(const oit_gl *gl)
{
    if (!gl->stand_in || gl->host.framebuffer != gl->stand_in)
        return;
    oit_bind_host(gl);
    for (int i = 0; i < OIT_LENGTH(stand_in_points); i++)
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, stand_in_points[i], GL_RENDERBUFFER, 0);
}

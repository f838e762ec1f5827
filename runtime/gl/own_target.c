/* A framebuffer of ours that stands in for a host's: the scene target, and the gate's. */
#include "gl/gl.h"

static void add_renderbuffer(const oit_gl *gl, oit_own_target *target, int samples, bool color)
{
    bool es2 = gl->device.es2;
    unsigned depth_format = es2 ? GL_DEPTH_COMPONENT16 : GL_DEPTH24_STENCIL8;
    unsigned depth_point = es2 ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT;
    unsigned *name = &target->renderbuffers[color], format = color ? GL_RGBA8 : depth_format;
    int width = target->color.width, height = target->color.height;
    int held = oit_integer(gl, GL_RENDERBUFFER_BINDING);
    gl->GenRenderbuffers(1, name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *name);
    if (samples)
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    else
        gl->RenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, color ? GL_COLOR_ATTACHMENT0 : depth_point,
                                GL_RENDERBUFFER, *name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, held);
}

OIT_INTERNAL void oit_free_own_target(oit_gl *gl, oit_own_target *target)
{
    oit_free_image(gl, &target->color);
    gl->DeleteRenderbuffers(2, target->renderbuffers);
    target->renderbuffers[0] = target->renderbuffers[1] = 0;
}

OIT_INTERNAL bool oit_make_own_target(oit_gl *gl, oit_own_target *target, int width, int height,
                                      int samples, bool with_depth)
{
    const oit_image_plan plan = {NULL, width, height, OIT_BYTES, 4};
    if (!oit_make_image(gl, &target->color, &plan, oit_color_format(gl, OIT_BYTES, 4)))
        return false;
    if (with_depth)
        add_renderbuffer(gl, target, samples, false);
    if (samples)
        add_renderbuffer(gl, target, samples, true);
    if (oit_take_errors(gl))
        oit_free_own_target(gl, target);
    return target->color.texture;
}

OIT_INTERNAL void oit_read_pixel(const oit_gl *gl, unsigned char pixel[4])
{
    int transfer[4] = {0};
    oit_swap_transfer_state(gl, true, transfer);
    gl->ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    oit_swap_transfer_state(gl, true, transfer);
}

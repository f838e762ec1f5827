/* A framebuffer of ours that stands in for a host's: the scene target, and the gate's. */
#include "gl/gl.h"

OIT_INTERNAL void oit_free_own_target(oit_gl *gl, oit_own_target *target)
{
    oit_free_image(gl, &target->color);
    gl->DeleteRenderbuffers(1, &target->depth);
    target->depth = 0;
}

OIT_INTERNAL bool oit_make_own_target(oit_gl *gl, oit_own_target *target, int width, int height,
                                      int samples, bool with_depth)
{
    const oit_image_plan plan = {NULL, width, height, OIT_BYTES, 4, (unsigned char)samples};
    bool es2 = gl->device.es2;
    if (!oit_make_image(gl, &target->color, &plan, oit_color_format(gl, OIT_BYTES, 4)))
        return false;
    if (!with_depth)
        return true;
    oit_make_renderbuffer(gl, &target->depth, es2 ? GL_DEPTH_COMPONENT16 : GL_DEPTH24_STENCIL8,
                          &target->color);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER,
                                es2 ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT,
                                GL_RENDERBUFFER, target->depth);
    if (oit_take_errors(gl))
        oit_free_own_target(gl, target);
    return target->depth;
}

OIT_INTERNAL void oit_read_pixel(const oit_gl *gl, unsigned char pixel[4])
{
    int transfer[4] = {0};
    oit_swap_transfer_state(gl, true, transfer);
    gl->ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    oit_swap_transfer_state(gl, true, transfer);
}

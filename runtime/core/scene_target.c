/* The framebuffer that hosts may borrow, where their own depth cannot be shared. */
#include "core/internal.h"

unsigned oit_scene_framebuffer(oit_context *oit, int width, int height)
{
    const oit_image *color = &oit->scene.color;
    if (color->texture && color->width == width && color->height == height)
        return color->framebuffer;
    /* Deleting a bound framebuffer unbinds it, so this comes before the state is saved. */
    oit_free_own_target(&oit->gl, &oit->scene);
    oit_save_state(&oit->gl, true);
    if (!oit_make_own_target(&oit->gl, &oit->scene, width, height, 0, true))
        oit_report(oit, OIT_ERROR_MEMORY, "no memory for a %dx%d scene target", width, height);
    oit_restore_state(&oit->gl);
    oit->status.target_bytes = oit->gl.image_bytes;
    return color->framebuffer;
}

void oit_present(oit_context *oit, unsigned framebuffer)
{
    static const oit_step step = {.name = "present",
                                  .program = &oit_common_programs[OIT_SCREEN_COPY]};
    oit_gl *gl = &oit->gl;
    const oit_image *color = &oit->scene.color;
    if (!color->texture || oit->in_frame ||
        !oit->screens->programs[OIT_WHOLE][OIT_SCREEN_COPY].name)
        return;
    oit_pass_plan pass = {.step = &step};
    pass.viewport.width = pass.scissor.width = color->width;
    pass.viewport.height = pass.scissor.height = color->height;
    memset(&oit->plan.values.viewport, 0, sizeof oit->plan.values.viewport);
    oit_surface *last_frames = gl->host.surface;
    oit_save_state(gl, !oit->desc.leave_state);
    oit_enter_host(gl, framebuffer);
    oit_bind_texture(gl, gl->device.last_unit, GL_TEXTURE_2D, color->texture, true);
    oit_run_pass(oit, &pass);
    oit_restore_state(gl);
    gl->host.surface = last_frames;
}

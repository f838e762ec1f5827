/* Proves, by drawing, that the depth of each kind of target reaches the layers.
 *
 * It cannot wait for a frame. On some devices a multisampled depth is undefined once another
 * framebuffer has been bound, so finding that out would spoil the frame that asked. */
#include "core/internal.h"

/* Puts a depth into one pixel of the host, and says whether it hides what is drawn elsewhere. */
static bool hides(oit_context *oit, const oit_pass_plan passes[2], float depth, bool *failed)
{
    oit_gl *gl = &oit->gl;
    unsigned char pixel[4] = {0};
    oit_clear_host(gl, &passes->scissor, GL_DEPTH, depth);
    for (int i = 0; i < 2; i++)
        *failed |= passes[i].step && oit_prepare_pass(gl, &passes[i]);
    /* The second turn shows whether the depth has outlived the first, and a return to the host. */
    for (int i = 0; i < 4 && !*failed; i++) {
        oit_bind_host(gl);
        if (passes[i % 2].step)
            oit_run_pass(oit, &passes[i % 2]);
    }
    if (!*failed)
        oit_read_pixel(gl, pixel);
    return pixel[0];
}

static bool is_lost(oit_context *oit, unsigned framebuffer, oit_depth_way way)
{
    oit_gl *gl = &oit->gl;
    oit_pass_plan passes[2];
    unsigned char held[4] = {0};
    bool failed = false;
    oit_enter_host(gl, framebuffer);
    if (!oit_is_complete(gl))
        return false;
    oit_host_target target = oit_inspect_host(gl, OIT_PROBE_SIZE, OIT_PROBE_SIZE, false);
    if (!target.depth_bits)
        return false;
    /* A window's size is not known yet, and SwiftShader overruns a smaller image when it resolves
     * depth. So that proof is drawn in the window, and the copy is proved on a target of ours. */
    bool in_place = way == OIT_DEPTH_FROM_WINDOW && target.samples;
    oit_plan_depth_proof(in_place ? OIT_DEPTH_NONE : way, passes);
    if (in_place)
        oit_read_pixel(gl, held);
    bool right = hides(oit, passes, 0, &failed) && !hides(oit, passes, 1, &failed);
    if (in_place)
        oit_put_pixel(gl, held);
    oit_forget_surface(gl);
    return oit_take_errors(gl) || failed || !right;
}

OIT_INTERNAL unsigned oit_find_lost_ways(oit_context *oit)
{
    oit_gl *gl = &oit->gl;
    unsigned lost = 0;
    for (oit_depth_way way = OIT_DEPTH_ATTACHED; way < OIT_DEPTH_LOST; way++) {
        oit_own_target target = {0};
        bool made = way == OIT_DEPTH_FROM_WINDOW;
        /* GLES 2 has no copies. */
        if (gl->device.es2 && way != OIT_DEPTH_ATTACHED) {
            lost |= OIT_BIT(way);
            continue;
        }
        made = made || oit_make_own_target(gl, &target, OIT_PROBE_SIZE, OIT_PROBE_SIZE,
                                           way == OIT_DEPTH_RESOLVED ? OIT_PROBE_SAMPLES : 0, true);
        if (made && is_lost(oit, target.color.framebuffer, way))
            lost |= OIT_BIT(way);
        oit_free_own_target(gl, &target);
    }
    return lost;
}

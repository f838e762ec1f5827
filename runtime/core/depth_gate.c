/* Proves, by drawing, that the depth of each kind of target reaches the layers.
 *
 * It cannot wait for a frame. On some devices a multisampled depth is undefined once another
 * framebuffer has been bound, so finding that out would spoil the frame that asked. */
#include "core/internal.h"

/* Puts a depth into one pixel of the host, and gives the level that the passes then leave: white
 * where that depth hides what they draw. Negative if they cannot be run. */
static int level_behind(oit_context *oit, const oit_pass_plan *passes, int count, float depth)
{
    oit_gl *gl = &oit->gl;
    unsigned char pixel[4] = {0};
    oit_clear_host(gl, &passes->scissor, GL_DEPTH, depth);
    for (int i = 0; i < count; i++)
        if (oit_prepare_pass(gl, &passes[i]))
            return -1;
    /* The second turn shows whether the depth has outlived the first, and a return to the host. */
    for (int i = 0; i < 2 * count; i++) {
        oit_bind_host(gl);
        oit_run_pass(oit, &passes[i % count]);
    }
    oit_read_pixel(gl, pixel);
    return pixel[0];
}

static bool depth_tells(oit_context *oit, const oit_pass_plan *passes, int count)
{
    return level_behind(oit, passes, count, 0) > 0 && level_behind(oit, passes, count, 1) == 0;
}

/* A window's size is not known yet, and SwiftShader overruns a smaller image when it resolves
 * depth. So this proof is drawn in the window itself, and the copy is proved on a target of ours.
 */
static bool window_loses_depth(oit_context *oit)
{
    oit_pass_plan passes[2];
    int count = oit_plan_depth_proof(OIT_DEPTH_NONE, passes);
    /* Where it fails even without leaving, the window cannot be read, and that proves nothing. */
    return depth_tells(oit, &passes[count - 1], 1) && !depth_tells(oit, passes, count);
}

static bool is_lost(oit_context *oit, unsigned framebuffer, oit_depth_way way)
{
    oit_gl *gl = &oit->gl;
    oit_pass_plan passes[2];
    bool lost = false;
    oit_enter_host(gl, framebuffer);
    if (!oit_is_complete(gl))
        return false;
    oit_host_target target = oit_inspect_host(gl, OIT_PROBE_SIZE, OIT_PROBE_SIZE, false);
    if (target.depth_bits && target.samples && !framebuffer)
        lost = window_loses_depth(oit);
    else if (target.depth_bits)
        lost = !depth_tells(oit, passes, oit_plan_depth_proof(way, passes));
    oit_forget_surface(gl);
    oit_take_errors(gl);
    return lost;
}

OIT_INTERNAL unsigned oit_find_lost_ways(oit_context *oit)
{
    oit_gl *gl = &oit->gl;
    unsigned lost = 0;
    for (oit_depth_way way = OIT_DEPTH_ATTACHED; way < OIT_DEPTH_LOST;
         way = (oit_depth_way)(way + 1)) {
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

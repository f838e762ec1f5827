/* The viewport and the scissor. Where GL has several of each, the plain calls would set them all,
 * so there the first is set by its index. */
#include "gl/gl.h"

OIT_INTERNAL oit_box oit_viewport(const oit_gl *gl)
{
    int box[4] = {0};
    gl->GetIntegerv(GL_VIEWPORT, box);
    return (oit_box){box[0], box[1], box[2], box[3]};
}

OIT_INTERNAL void oit_test_scissor(const oit_gl *gl, bool enabled)
{
    if (gl->ScissorIndexed)
        (enabled ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    else
        oit_enable(gl, GL_SCISSOR_TEST, enabled);
}

OIT_INTERNAL void oit_set_boxes(const oit_gl *gl, const oit_box *viewport, const oit_box *scissor)
{
    if (gl->ScissorIndexed) {
        const float box[] = {(float)viewport->x, (float)viewport->y, (float)viewport->width,
                             (float)viewport->height};
        gl->ViewportIndexedfv(0, box);
        gl->ScissorIndexed(0, scissor->x, scissor->y, scissor->width, scissor->height);
    } else {
        gl->Viewport(viewport->x, viewport->y, viewport->width, viewport->height);
        gl->Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
    }
    oit_test_scissor(gl, true);
}

OIT_INTERNAL void oit_save_boxes(const oit_gl *gl, oit_state *state)
{
    state->scissors = gl->IsEnabled(GL_SCISSOR_TEST);
    state->viewport = oit_viewport(gl);
    gl->GetIntegerv(GL_SCISSOR_BOX, (int *)&state->scissor);
    if (gl->ScissorIndexed)
        gl->GetFloatv(GL_VIEWPORT, state->fractional_viewport);
}

OIT_INTERNAL void oit_restore_boxes(const oit_gl *gl, const oit_state *state)
{
    oit_set_boxes(gl, &state->viewport, &state->scissor);
    oit_test_scissor(gl, state->scissors);
    if (gl->ScissorIndexed)
        gl->ViewportIndexedfv(0, state->fractional_viewport);
}

// Questions about a renderer's WebGL context.

/** @import { WebGLRenderer } from "three" */
/** @import { Claims } from "../plan/verdict.js" */
/** @import { Device } from "../plan/view.js" */

/**
 * @param {WebGLRenderer} renderer
 * @returns {WebGL2RenderingContext}
 */
export function contextOf(renderer) {
    return /** @type {WebGL2RenderingContext} */ (renderer.getContext());
}

/**
 * This stalls WebGL, so it is asked only when something is made.
 * @param {WebGL2RenderingContext} gl
 * @returns {boolean}
 */
export function takeErrors(gl) {
    let errors = 0;
    while (errors < 8 && gl.getError())
        errors++;
    return errors > 0;
}

/**
 * @param {WebGLRenderer} renderer
 * @returns {Claims}
 */
export function claimsOf(renderer) {
    const { extensions } = renderer;
    const gl = contextOf(renderer);
    const floats = extensions.has("EXT_color_buffer_float");
    return {
        halfTargets: floats || extensions.has("EXT_color_buffer_half_float"),
        floatTargets: floats && extensions.has("EXT_float_blend"),
        drawBuffers: gl.getParameter(gl.MAX_DRAW_BUFFERS),
    };
}

/**
 * @param {WebGLRenderer} renderer
 * @returns {Device}
 */
export function deviceOf(renderer) {
    const gl = contextOf(renderer);
    // With reversed depth, r180 flips no part of a material's polygon offset, r183 the factor, and r187 both.
    renderer.state.setPolygonOffset(true, 0, 0);
    renderer.state.setPolygonOffset(true, 1, 1);
    const offsetSigns = { factor: gl.getParameter(gl.POLYGON_OFFSET_FACTOR), units: gl.getParameter(gl.POLYGON_OFFSET_UNITS) };
    renderer.state.setPolygonOffset(false);
    return {
        offsetSigns,
        reversed: renderer.state.buffers.depth.getReversed(),
        logarithmic: renderer.capabilities.logarithmicDepthBuffer,
        subpixelBits: gl.getParameter(gl.SUBPIXEL_BITS),
    };
}

// What three.js is drawing into.
import { FloatType, HalfFloatType, RedIntegerFormat, RGBAIntegerFormat, RGIntegerFormat } from "three";
import { contextOf } from "./context.js";

/** @import { Texture, WebGLRenderer } from "three" */
/** @import { Target } from "../plan/passes.js" */

/**
 * @typedef {object} HostObjects
 * @property {WebGLFramebuffer | null} framebuffer
 * @property {number} drawBuffers
 * @property {boolean} stencil
 * @property {WebGLRenderbuffer | undefined} depth Its multisampled depth, if that can be had.
 * @property {string} kind The same for hosts whose depth is made alike, whatever their size.
 */

/** @typedef {Target & HostObjects} Host */

/** @type {WeakMap<object, Host>} By render target, or by the renderer for its canvas. */
const hosts = new WeakMap();

/**
 * @param {WebGL2RenderingContext} gl
 * @returns {WebGLRenderbuffer | undefined}
 */
function depthRenderbufferOf(gl) {
    const ask = (/** @type {number} */ name) => gl.getFramebufferAttachmentParameter(gl.DRAW_FRAMEBUFFER, gl.DEPTH_ATTACHMENT, name);
    return ask(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) === gl.RENDERBUFFER ? ask(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) : undefined;
}

/**
 * @param {Texture} texture
 * @returns {Pick<Target, "clamps" | "holdsIntegers" | "holdsFullFloats">}
 */
export function rangeOf({ type, format }) {
    return {
        clamps: type !== FloatType && type !== HalfFloatType,
        holdsFullFloats: type === FloatType,
        holdsIntegers: format === RedIntegerFormat || format === RGIntegerFormat || format === RGBAIntegerFormat,
    };
}

/**
 * It needs no answer about attachments, which WebXR's framebuffers refuse to give.
 * @param {WebGLRenderer} renderer
 * @returns {Host}
 */
export function currentHost(renderer) {
    const gl = contextOf(renderer);
    const target = renderer.getRenderTarget();
    const framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    // A size times a pixel ratio is often no whole number, and WebGL rounds it down.
    const width = target ? Math.floor(target.width) : gl.drawingBufferWidth;
    const height = target ? Math.floor(target.height) : gl.drawingBufferHeight;
    const known = hosts.get(target ?? renderer);
    if (known && known.framebuffer === framebuffer && known.width === width && known.height === height)
        return known;
    // A depth that was asked for and is not reported is left to the gate, which must find it or refuse.
    const wantsDepth = target ? target.depthBuffer : gl.getContextAttributes()?.depth;
    const depthBits = gl.getParameter(gl.DEPTH_BITS) || (wantsDepth ? 24 : 0);
    // Browsers give a canvas's depth a stencil, and hide it unless it was asked for.
    const stencil = !target || gl.getParameter(gl.STENCIL_BITS) > 0;
    const samples = Math.max(gl.getParameter(gl.SAMPLES), target?.samples ?? 0);
    const origin = !target ? "canvas" : "isXRRenderTarget" in target && target.isXRRenderTarget ? "XR" : "target";
    const depth = origin === "target" && samples && depthBits ? depthRenderbufferOf(gl) : undefined;
    const host = {
        framebuffer, width, height, depthBits, stencil, samples, depth,
        drawBuffers: target?.textures.length ?? 1,
        lendsDepth: Boolean(depth),
        ...target ? rangeOf(target.texture) : { clamps: Reflect.get(gl, "drawingBufferFormat") !== gl.RGBA16F, holdsIntegers: false, holdsFullFloats: false },
        kind: [origin, depthBits, stencil, samples, Boolean(target?.depthTexture)].join(),
    };
    hosts.set(target ?? renderer, host);
    return host;
}

// Proves, by drawing, that the depth of each kind of host reaches the layers.
//
// A copy needs the host's very format, which can only be found by trying. And one that raises no
// error may still be worthless: where a device keeps its samples on the chip, as under
// EXT_multisampled_render_to_texture, depth is gone once another framebuffer is bound.
import { Camera, Scene } from "three";
import { contextOf, takeErrors } from "./context.js";
import { currentHost } from "./hosts.js";
import { makeScreen } from "./screen.js";
import { BorrowedState, isLocked } from "./state.js";
import { blit, Surface } from "./surface.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Host } from "./hosts.js" */

const PIXEL = { x: 0, y: 0, width: 1, height: 1 };
const PASS = { blend: null, writesDepth: true, writesColor: true, writesAlpha: true, viewport: PIXEL, scissored: false };
/** The window depths of a wall before the probe's layer, and of one behind it. */
const WALLS = [0.25, 0.75];
const LAYER = "out lowp vec4 color; void main() { gl_FragDepth = 0.5; color = vec4(1); }";

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Host} host
 * @returns {number[]} The likeliest first.
 */
function formatsFor(gl, { depthBits, stencil }) {
    const formats = [gl.DEPTH_COMPONENT24, gl.DEPTH24_STENCIL8, gl.DEPTH_COMPONENT32F, gl.DEPTH32F_STENCIL8, gl.DEPTH_COMPONENT16];
    const likely = depthBits === 16 ? 4 : 2 * Number(depthBits === 32) + Number(stencil);
    return [...formats.slice(likely), ...formats.slice(0, likely)];
}

export class DepthGate {
    /** @type {Map<string, number | undefined>} By kind of host. */
    #formats = new Map();
    #layer = makeScreen(LAYER);
    #camera = Object.assign(new Camera(), { updateProjectionMatrix() {} });
    #scene = new Scene();
    #renderer;
    #gl;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        this.#renderer = renderer;
        this.#gl = contextOf(renderer);
    }

    /**
     * It clears the depth of the host's first pixel, so it is called when a render begins, before
     * three.js has drawn anything. It runs once for each kind of host.
     */
    proveCurrentHost() {
        const host = currentHost(this.#renderer);
        if (!host.depthBits || !host.width || !host.height || this.#formats.has(host.kind) || isLocked(this.#renderer))
            return;
        const gl = this.#gl;
        const state = new BorrowedState(this.#renderer, host);
        const scissor = gl.getParameter(gl.SCISSOR_BOX);
        gl.scissor(0, 0, 1, 1);
        this.#formats.set(host.kind, formatsFor(gl, host).find((format) => this.#reachesLayers(host, state, format)));
        this.#clearHost(state, this.#renderer.state.buffers.depth.getReversed() ? 0 : 1);
        gl.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
        state.release();
    }

    /**
     * @param {Host} host
     * @returns {number | undefined} The format to copy its depth to; 0 if it has none; nothing if it cannot be had.
     */
    formatOf(host) {
        return host.depthBits ? this.#formats.get(host.kind) : 0;
    }

    dispose() {
        this.#layer.material.dispose();
    }

    /**
     * @param {BorrowedState} state
     * @param {number} depth
     */
    #clearHost(state, depth) {
        state.set(PASS);
        this.#renderer.state.setScissorTest(true);
        this.#gl.clearBufferfv(this.#gl.DEPTH, 0, [depth]);
    }

    /**
     * @param {Host} host
     * @param {BorrowedState} state
     * @param {number} format
     * @returns {boolean} Whether each wall hides the layer, or does not, as it should.
     */
    #reachesLayers(host, state, format) {
        const surface = new Surface(this.#renderer, format);
        // SwiftShader resolves a whole depth whatever part is asked for, and crashes if there is no room.
        const size = { width: host.width, height: host.height, layers: 0, samples: 0, channels: 4 };
        const framebuffer = surface.framebufferFor({
            targets: [{ ...size, name: "color", storage: "bytes" }],
            testedDepth: { ...size, name: "depth", storage: "hostDepth" },
        }, host);
        const reaches = Boolean(framebuffer) && WALLS.every((wall, shows) => {
            this.#clearHost(state, wall);
            // The host is left before it is read, so this also proves that its depth outlasts the passes.
            state.set({ ...PASS, depthTest: "less" }, framebuffer);
            blit(this.#gl, host.framebuffer, host, this.#gl.DEPTH_BUFFER_BIT);
            this.#gl.bindFramebuffer(this.#gl.READ_FRAMEBUFFER, framebuffer ?? null);
            return !takeErrors(this.#gl) && this.#layerShows(state) === Boolean(shows);
        });
        surface.dispose();
        return reaches;
    }

    /**
     * @param {BorrowedState} state
     * @returns {boolean}
     */
    #layerShows(state) {
        const gl = this.#gl;
        const renderer = this.#renderer;
        const { geometry, material } = this.#layer;
        const { setMaterial } = renderer.state;
        const pixel = new Uint8Array(4);
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
        renderer.state.setMaterial = () => state.setSide(material.side, false);
        renderer.renderBufferDirect(this.#camera, this.#scene, geometry, material, this.#layer, /** @type {any} */ (null));
        renderer.state.setMaterial = setMaterial;
        // three.js leaves one bound while it reads a target asynchronously.
        const packBuffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, packBuffer);
        return pixel[0] > 0;
    }
}

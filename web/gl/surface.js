// The images of the techniques, and framebuffers for them. three.js is never told of these: its
// render target stays the host's, so programs keep that target's tone mapping and colour space.
import { contextOf, takeErrors } from "./context.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Image, Pass } from "../plan/passes.js" */
/** @import { Host } from "./hosts.js" */

/** @typedef {Pick<Pass, "targets" | "testedDepth">} Attachments */

const MOST_SURFACES = 4;

/** The images of one technique, for the hosts of one size and depth format. */
export class Surface {
    /** @type {Map<string, WebGLTexture>} */
    #textures = new Map();
    /** @type {Map<string, WebGLFramebuffer>} */
    #framebuffers = new Map();
    #state;
    #gl;
    #depthFormat;

    /**
     * @param {WebGLRenderer} renderer
     * @param {number} depthFormat The host's.
     */
    constructor(renderer, depthFormat) {
        this.#state = renderer.state;
        this.#gl = contextOf(renderer);
        this.#depthFormat = depthFormat;
    }

    /**
     * It may leave any framebuffer bound.
     * @param {Attachments} pass One that has targets.
     * @returns {WebGLFramebuffer | undefined} Nothing if the device refuses it.
     */
    framebufferFor(pass) {
        const key = `${pass.targets.map(({ name }) => name)};${pass.testedDepth?.name}`;
        const framebuffer = this.#framebuffers.get(key) ?? this.#makeFramebuffer(pass);
        if (framebuffer)
            this.#framebuffers.set(key, framebuffer);
        return framebuffer;
    }

    /**
     * @param {Image | undefined} image Without one, or before it is drawn to, the unit gets one empty texel.
     * @param {number} unit
     */
    bind(image, unit) {
        const gl = this.#gl;
        const texture = /** @type {WebGLTexture} */ (image && this.#textures.get(image.name));
        /** @type {Function} three.js's types lack the unit */ (this.#state.bindTexture)(
            image?.layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D, texture, gl.TEXTURE0 + unit);
    }

    dispose() {
        this.#framebuffers.forEach((framebuffer) => this.#gl.deleteFramebuffer(framebuffer));
        this.#textures.forEach((texture) => this.#gl.deleteTexture(texture));
        this.#framebuffers.clear();
        this.#textures.clear();
    }

    /**
     * @param {Image} image
     * @returns {number}
     */
    #formatOf({ storage, channels }) {
        const gl = this.#gl;
        if (storage === "hostDepth" || storage === "floatDepth")
            return storage === "hostDepth" ? this.#depthFormat : gl.DEPTH_COMPONENT32F;
        return {
            halfFloats: [gl.R16F, gl.RG16F, gl.RGBA16F],
            fullFloats: [gl.R32F, gl.RG32F, gl.RGBA32F],
            bytes: [gl.R8, gl.RG8, gl.RGBA8],
        }[storage][channels >> 1];
    }

    /**
     * @param {Image} image
     * @returns {WebGLTexture}
     */
    #textureFor(image) {
        const held = this.#textures.get(image.name);
        if (held)
            return held;
        const gl = this.#gl;
        const type = image.layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
        const texture = gl.createTexture();
        this.#state.bindTexture(type, texture);
        if (image.layers)
            gl.texStorage3D(type, 1, this.#formatOf(image), image.width, image.height, image.layers);
        else
            gl.texStorage2D(type, 1, this.#formatOf(image), image.width, image.height);
        gl.texParameteri(type, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
        gl.texParameteri(type, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
        this.#state.unbindTexture();
        this.#textures.set(image.name, texture);
        return texture;
    }

    /**
     * @param {Image} image
     * @param {number[]} colorPoints Those in use; it adds its own.
     */
    #attach(image, colorPoints) {
        const gl = this.#gl;
        const texture = this.#textureFor(image);
        const nextPoint = () => colorPoints[colorPoints.length] = gl.COLOR_ATTACHMENT0 + colorPoints.length;
        const format = this.#formatOf(image);
        const hasStencil = format === gl.DEPTH24_STENCIL8 || format === gl.DEPTH32F_STENCIL8;
        const depthPoint = hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
        for (let layer = 0; layer < image.layers; layer++)
            gl.framebufferTextureLayer(gl.FRAMEBUFFER, nextPoint(), texture, 0, layer);
        if (!image.layers)
            gl.framebufferTexture2D(gl.FRAMEBUFFER, isDepth(image) ? depthPoint : nextPoint(), gl.TEXTURE_2D, texture, 0);
    }

    /**
     * @param {Attachments} pass
     * @returns {WebGLFramebuffer | undefined}
     */
    #makeFramebuffer({ targets, testedDepth }) {
        const gl = this.#gl;
        const framebuffer = gl.createFramebuffer();
        /** @type {number[]} */
        const colorPoints = [];
        takeErrors(gl);
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        for (const image of testedDepth ? [...targets, testedDepth] : targets)
            this.#attach(image, colorPoints);
        gl.drawBuffers(colorPoints.length ? colorPoints : [gl.NONE]);
        const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
        if (!takeErrors(gl) && isComplete)
            return framebuffer;
        gl.deleteFramebuffer(framebuffer);
        return undefined;
    }
}

/**
 * @param {Image} image
 * @returns {boolean}
 */
export function isDepth({ storage }) {
    return storage === "hostDepth" || storage === "floatDepth";
}

/**
 * Copies depth alone: Direct3D would take a stencil through the CPU.
 * @param {WebGL2RenderingContext} gl The copy is bound for drawing.
 * @param {Host} host
 */
export function copyDepth(gl, { framebuffer, width, height }) {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
}

/**
 * @typedef {object} Kept
 * @property {Surface} surface
 * @property {string} [technique] That its images are for.
 * @property {Set<string>} tooLarge The techniques whose images could not be made.
 */

/** Keeps the surfaces of the last few hosts. */
export class Surfaces {
    /** @type {Map<string, Kept>} The longest unused first. */
    #kept = new Map();
    /** @type {WeakMap<object, string>} By render target, or by the renderer for its canvas. */
    #lastKeys = new WeakMap();
    #renderer;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        this.#renderer = renderer;
    }

    /**
     * It may leave any framebuffer bound.
     * @param {Host} host The current one.
     * @param {number} depthFormat
     * @param {string} technique
     * @param {Pass[]} passes
     * @returns {Surface | undefined} One with all that the passes draw to, if there is memory for it.
     */
    prepare(host, depthFormat, technique, passes) {
        const kept = this.#keptFor([host.width, host.height, depthFormat].join(), depthFormat);
        const { surface, tooLarge } = kept;
        if (tooLarge.has(technique))
            return undefined;
        if (kept.technique !== technique)
            surface.dispose();
        kept.technique = technique;
        if (passes.every((pass) => !pass.targets.length || surface.framebufferFor(pass)))
            return surface;
        tooLarge.add(technique);
        surface.dispose();
        return undefined;
    }

    dispose() {
        for (const key of this.#kept.keys())
            this.#free(key);
    }

    /**
     * @param {string} key
     * @param {number} depthFormat
     * @returns {Kept}
     */
    #keptFor(key, depthFormat) {
        const owner = this.#renderer.getRenderTarget() ?? this.#renderer;
        // A host that was resized has no more use for its old images.
        if (this.#lastKeys.get(owner) !== key)
            this.#free(this.#lastKeys.get(owner));
        this.#lastKeys.set(owner, key);
        const kept = this.#kept.get(key) ?? { surface: new Surface(this.#renderer, depthFormat), tooLarge: new Set() };
        this.#kept.delete(key);
        this.#kept.set(key, kept);
        if (this.#kept.size > MOST_SURFACES)
            this.#free(this.#kept.keys().next().value);
        return kept;
    }

    /** @param {string} [key] */
    #free(key = "") {
        this.#kept.get(key)?.surface.dispose();
        this.#kept.delete(key);
    }
}

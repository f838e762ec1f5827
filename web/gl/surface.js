// The images of the techniques, and framebuffers for them. three.js is never told of these: its
// render target stays the host's, so programs keep that target's tone mapping and colour space.
import { contextOf, takeErrors } from "./context.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Image } from "../plan/images.js" */
/** @import { Frame, Pass } from "../plan/passes.js" */
/** @import { Host } from "./hosts.js" */

/** @typedef {Pick<Pass, "targets" | "testedDepth">} Attachments */

const MOST_SURFACES = 4;

/**
 * @param {Image | "host" | undefined} image
 * @returns {string}
 */
function keyOf(image) {
    return typeof image === "object" ? `${image.name} ${image.samples}` : String(image);
}

/** The images of one technique, for the hosts of one size and depth format. */
export class Surface {
    /** @type {Map<string, WebGLTexture>} */
    #textures = new Map();
    /** @type {Map<string, WebGLRenderbuffer>} */
    #twins = new Map();
    /** @type {Map<string, {framebuffer: WebGLFramebuffer, borrowed?: WebGLRenderbuffer}>} */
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
     * @param {Host} host
     * @returns {WebGLFramebuffer | undefined} Nothing if the device refuses it.
     */
    framebufferFor(pass, host) {
        const key = [...pass.targets, pass.testedDepth].map(keyOf).join();
        const borrowed = pass.testedDepth === "host" ? host.depth : undefined;
        const held = this.#framebuffers.get(key) ?? this.#makeFramebuffer(pass, borrowed);
        if (!held)
            return undefined;
        this.#framebuffers.set(key, held);
        // Hosts that are alike take turns, as an EffectComposer's two do.
        if (borrowed && held.borrowed !== borrowed) {
            this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, held.framebuffer);
            this.#borrow(held.borrowed = borrowed);
        }
        return held.framebuffer;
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

    /**
     * @param {Image} image
     * @param {number} unit One that it may use.
     */
    makeMipmaps(image, unit) {
        this.bind(image, unit);
        this.#state.activeTexture(this.#gl.TEXTURE0 + unit);
        this.#gl.generateMipmap(this.#gl.TEXTURE_2D);
    }

    dispose() {
        this.#framebuffers.forEach(({ framebuffer }) => this.#gl.deleteFramebuffer(framebuffer));
        this.#twins.forEach((twin) => this.#gl.deleteRenderbuffer(twin));
        this.#textures.forEach((texture) => this.#gl.deleteTexture(texture));
        [this.#framebuffers, this.#twins, this.#textures].forEach((made) => made.clear());
    }

    /**
     * @param {Image} image
     * @returns {number}
     */
    #formatOf({ storage, channels }) {
        const gl = this.#gl;
        if (storage === "hostDepth")
            return this.#depthFormat;
        if (storage === "floatDepth")
            return gl.DEPTH_COMPONENT32F;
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
            gl.texStorage2D(type, image.mipmaps ? 32 - Math.clz32(Math.max(image.width, image.height)) : 1, this.#formatOf(image), image.width, image.height);
        gl.texParameteri(type, gl.TEXTURE_MIN_FILTER, image.mipmaps ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST);
        gl.texParameteri(type, gl.TEXTURE_MAG_FILTER, image.mipmaps ? gl.LINEAR : gl.NEAREST);
        gl.texParameteri(type, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(type, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        this.#state.unbindTexture();
        this.#textures.set(image.name, texture);
        return texture;
    }

    /**
     * @param {Image} image
     * @returns {WebGLRenderbuffer}
     */
    #twinFor(image) {
        const gl = this.#gl;
        let twin = this.#twins.get(keyOf(image));
        if (!twin) {
            this.#twins.set(keyOf(image), twin = gl.createRenderbuffer());
            gl.bindRenderbuffer(gl.RENDERBUFFER, twin);
            gl.renderbufferStorageMultisample(gl.RENDERBUFFER, image.samples, this.#formatOf(image), image.width, image.height);
            gl.bindRenderbuffer(gl.RENDERBUFFER, null);
        }
        return twin;
    }

    /**
     * @param {number} format
     * @returns {number}
     */
    #depthPointOf(format) {
        const gl = this.#gl;
        return format === gl.DEPTH24_STENCIL8 || format === gl.DEPTH32F_STENCIL8 ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
    }

    /** @param {WebGLRenderbuffer} depth The host's. */
    #borrow(depth) {
        const gl = this.#gl;
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, this.#depthPointOf(this.#depthFormat), gl.RENDERBUFFER, depth);
    }

    /**
     * @param {Image} image
     * @param {number[]} colorPoints Those in use; it adds its own.
     */
    #attach(image, colorPoints) {
        const gl = this.#gl;
        const nextPoint = () => isDepth(image) ? this.#depthPointOf(this.#formatOf(image)) :
            colorPoints[colorPoints.length] = gl.COLOR_ATTACHMENT0 + colorPoints.length;
        if (image.samples)
            gl.framebufferRenderbuffer(gl.FRAMEBUFFER, nextPoint(), gl.RENDERBUFFER, this.#twinFor(image));
        else if (!image.layers)
            gl.framebufferTexture2D(gl.FRAMEBUFFER, nextPoint(), gl.TEXTURE_2D, this.#textureFor(image), 0);
        for (let layer = 0; layer < image.layers; layer++)
            gl.framebufferTextureLayer(gl.FRAMEBUFFER, nextPoint(), this.#textureFor(image), 0, layer);
    }

    /**
     * @param {Attachments} pass
     * @param {WebGLRenderbuffer} [borrowed]
     */
    #makeFramebuffer({ targets, testedDepth }, borrowed) {
        const gl = this.#gl;
        const framebuffer = gl.createFramebuffer();
        /** @type {number[]} */
        const colorPoints = [];
        takeErrors(gl);
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        for (const image of typeof testedDepth === "object" ? [...targets, testedDepth] : targets)
            this.#attach(image, colorPoints);
        if (borrowed)
            this.#borrow(borrowed);
        gl.drawBuffers(colorPoints.length ? colorPoints : [gl.NONE]);
        const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
        if (!takeErrors(gl) && isComplete)
            return { framebuffer, borrowed };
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
 * Fills the framebuffer that is bound for drawing.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLFramebuffer | null} from
 * @param {{width: number, height: number}} size
 * @param {number} mask Never the stencil, which Direct3D would take through the CPU.
 */
export function blit(gl, from, { width, height }, mask) {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST);
}

/**
 * @typedef {object} Kept
 * @property {Surface} surface
 * @property {string} [technique] The one that its images are for.
 * @property {Set<string>} tooLarge The ways whose images could not be made.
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
     * @param {Frame} frame
     * @param {Pass[]} passes
     * @returns {Surface | undefined} One with all that the passes draw to, if there is memory for it.
     */
    prepare(host, depthFormat, { technique, twins, isBackdrop }, passes) {
        const way = [technique, twins.samples, twins.borrowDepth, isBackdrop].join();
        const kept = this.#keptFor([host.width, host.height, host.samples, depthFormat].join(), depthFormat);
        const { surface, tooLarge } = kept;
        if (tooLarge.has(way))
            return undefined;
        if (kept.technique !== technique)
            surface.dispose();
        kept.technique = technique;
        if (passes.every((pass) => !pass.targets.length || surface.framebufferFor(pass, host)))
            return surface;
        tooLarge.add(way);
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

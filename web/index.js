// Order-independent transparency for three.js's WebGLRenderer.
//
// plan/ decides from the tables in oit.json, and makes no WebGL call. gl/ does what was decided, and
// knows no technique. frames.js joins the two.
import { Frames } from "./frames.js";
import tables from "./oit.json" with { type: "json" };
import { BEST_TIER, Governor, TECHNIQUES } from "./plan/tiers.js";
import { Ledger } from "./status.js";

/** @import { Camera, Object3D, Scene, WebGLRenderer } from "three" */

/** @typedef {import("./status.js").Status} Status */

/**
 * A name from the tables. `sorted` is three.js's own blending.
 * @typedef {"exact" | "sliced" | "sliced-half" | "weighted" | "weighted-half" | "sorted" | string & {}} Technique
 */

/**
 * @typedef {object} Options
 * @property {Technique} [technique] The best that frames may use. Default: `sliced`.
 * @property {number} [layers] How many layers of each pixel `exact` peels. Default: 8.
 * @property {Partial<Record<Technique, number>>} [slowMs] By tier, the frame time past which it is left.
 * @property {(message: string) => void} [report] Hears once of each fallback. Default: console.warn.
 */

/** @type {WeakMap<WebGLRenderer, Transparency>} */
const adoptedRenderers = new WeakMap();

/** @param {string} technique */
function checkTechnique(technique) {
    if (!TECHNIQUES.includes(technique))
        throw new RangeError(`oitc: the technique must be one of ${TECHNIQUES.join(", ")}, not ${technique}`);
}

export class Transparency {
    /** @type {Frames | undefined} */
    #frames;
    /** @type {Governor | undefined} */
    #governor;
    #layers = 0;
    /** The frames with layers that there had been when the last time was given. */
    #framesTimed = 0;
    /** three.js makes its lists anew with a restored context, and all GL objects are gone. */
    #start = () => {
        this.#frames = new Frames(this.#renderer, this.#ledger, () => ({ technique: this.#provenTier(), layers: this.#layers }));
        this.#forgetTier();
    };
    #renderer;
    #ledger;
    #technique;
    #slowMs;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Options} options
     */
    constructor(renderer, { technique = BEST_TIER, layers = tables.tuning.layers, slowMs = {}, report = console.warn }) {
        [technique, ...Object.keys(slowMs)].forEach(checkTechnique);
        this.#renderer = renderer;
        this.#ledger = new Ledger(report);
        this.#technique = technique;
        this.#slowMs = /** @type {Record<string, number>} */ (slowMs);
        this.layers = layers;
        /** @readonly */
        this.status = this.#ledger.status;
        this.#start();
        renderer.domElement.addEventListener("webglcontextrestored", this.#start);
    }

    /** The best technique that frames may use. It may be changed between frames. */
    get technique() {
        return this.#technique;
    }

    set technique(technique) {
        checkTechnique(technique);
        if (technique === this.#technique)
            return;
        this.#technique = technique;
        this.#forgetTier();
    }

    /** How many layers of each pixel `exact` peels. It may be changed between frames. */
    get layers() {
        return this.#layers;
    }

    set layers(layers) {
        if (!Number.isInteger(layers) || layers < 1)
            throw new RangeError(`oitc: layers must be a whole number from 1 up, not ${layers}`);
        this.#layers = layers;
    }

    /**
     * Call it once a frame, to have slow frames step down the tiers and fast ones back up.
     * @param {number} frameMs How long the last frame took.
     */
    followFrameTime(frameMs) {
        const frames = this.status.framesAccumulated + this.status.framesSkipped;
        // A frame with no layers says nothing of what they cost.
        if (!this.#governor || !(frameMs > 0) || frames === this.#framesTimed)
            return;
        this.#framesTimed = frames;
        this.#governor.follow(frameMs);
        this.status.tier = this.#governor.tier;
    }

    /**
     * Compiles the variants of every layer in an object, for the current render target and tier.
     * @param {Object3D} root
     * @param {Camera} camera
     * @param {Scene} [scene] Where the lights are, if `root` is not the scene itself.
     * @returns {Promise<unknown>}
     */
    async compile(root, camera, scene) {
        return this.#frames &&
            this.#renderer.compileAsync(this.#frames.drawsIn(root, camera), camera, scene ?? /** @type {Scene} */ (root));
    }

    /** Frees all buffers and programs, and leaves the renderer as it was. */
    dispose() {
        this.#renderer.domElement.removeEventListener("webglcontextrestored", this.#start);
        this.#frames?.dispose();
        this.#frames = this.#governor = undefined;
        if (adoptedRenderers.get(this.#renderer) === this)
            adoptedRenderers.delete(this.#renderer);
    }

    /** The gate waits for the first layers, so that adoption is quick and a page with none never runs it. */
    #forgetTier() {
        this.#governor = undefined;
        this.status.tier = this.#frames?.firstClaimed(this.#technique) ?? this.status.tier;
    }

    /** @returns {string} */
    #provenTier() {
        const frames = /** @type {Frames} */ (this.#frames);
        this.#governor ??= new Governor(this.#technique, (technique) => frames.firstWorking(technique), this.#slowMs);
        return this.status.tier = this.#governor.tier;
    }
}

/**
 * From now on, every `renderer.render` draws transparent materials right in any order.
 * @param {WebGLRenderer} renderer
 * @param {Options} [options]
 * @returns {Transparency} It replaces an earlier one of the same renderer.
 */
export function adoptRenderer(renderer, options = {}) {
    if (!Reflect.get(renderer ?? {}, "isWebGLRenderer"))
        throw new TypeError("oitc: adoptRenderer takes a WebGLRenderer");
    adoptedRenderers.get(renderer)?.dispose();
    const transparency = new Transparency(renderer, options);
    adoptedRenderers.set(renderer, transparency);
    return transparency;
}

// Runs the layers' onBeforeRender and onAfterRender.
//
// A batch has no sequence of draws, so its callbacks run before it. That serves those that set
// uniforms, or draw into a target of their own. One that acts on the target that is being drawn
// means something only in its place. It is found by watching the renderer, is kept from acting, and
// from then on its object is left to three.js.
import { Object3D } from "three";
import { hasCallbacks } from "../plan/draws.js";

/** @import { RenderItem, WebGLRenderer } from "three" */
/** @import { Layer, View } from "../plan/draws.js" */

/** The renderer's methods that change or read the current target, or confine the draws that follow. */
const ACTIONS = ["clear", "copyFramebufferToTexture", "render", "renderBufferDirect", "setScissor", "setScissorTest", "setViewport"];

/**
 * @param {WebGLRenderer} renderer
 * @param {RenderItem} item
 * @param {View} view
 */
export function beforeDraw(renderer, item, { scene, camera }) {
    const { object, geometry, material, group } = /** @type {any} three.js's types have these wrong */ (item);
    object.onBeforeRender(renderer, scene, camera, geometry, material, group);
    object.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
    object.normalMatrix.getNormalMatrix(object.modelViewMatrix);
    material.onBeforeRender(renderer, scene, camera, geometry, object, group);
}

/**
 * @param {WebGLRenderer} renderer
 * @param {RenderItem} item
 * @param {View} view
 */
export function afterDraw(renderer, item, { scene, camera }) {
    const { object, geometry, material, group } = /** @type {any} */ (item);
    object.onAfterRender(renderer, scene, camera, geometry, material, group);
}

/** What the callbacks of one batch do with the renderer. */
class Watch {
    /** Of the callback that ran last. */
    draws = false;
    needsItsPlace = false;
    /** @type {Map<unknown, Object3D | undefined>} The targets that callbacks have acted on, each with the first object to. */
    #owners = new Map();
    /** @type {Object3D | undefined} */
    #object;
    #depth = 0;
    #methods;
    #renderer;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        this.#renderer = renderer;
        this.#owners.set(renderer.getRenderTarget(), undefined);
        this.#methods = Object.fromEntries(ACTIONS.map((name) => [name, Reflect.get(renderer, name)]));
        for (const name of ACTIONS)
            Reflect.set(renderer, name, (/** @type {unknown[]} */ ...given) => this.#act(name, given));
    }

    /** @param {Object3D} object Its callbacks come next. */
    begin(object) {
        this.#object = object;
        this.draws = this.needsItsPlace = false;
    }

    end() {
        Object.assign(this.#renderer, this.#methods);
    }

    /**
     * @param {string} name
     * @param {unknown[]} given
     */
    #act(name, given) {
        const target = this.#renderer.getRenderTarget();
        // What a nested render does is its own affair.
        if (!this.#depth && !this.#owners.has(target))
            this.#owners.set(target, this.#object);
        if (!this.#depth && this.#owners.get(target) !== this.#object) {
            this.needsItsPlace = true;
            return;
        }
        this.draws = true;
        this.#depth++;
        try {
            this.#methods[name].apply(this.#renderer, given);
        } finally {
            this.#depth--;
        }
    }
}

export class Callbacks {
    /** @type {WeakSet<Object3D>} */
    #placed = new WeakSet();
    #renderer;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        this.#renderer = renderer;
    }

    /**
     * @param {RenderItem} item
     * @returns {boolean} Whether its callbacks have been seen to mean something only in three.js's sequence.
     */
    needsItsPlace({ object }) {
        return this.#placed.has(object);
    }

    /**
     * Runs each layer's callbacks while the host's target is still bound. They run again for each
     * draw where they may set one uniform by turns, or undo afterwards what they did; but not those
     * that draw something themselves, as a mirror's does.
     * @param {Layer[]} layers
     * @param {View} view
     */
    prepare(layers, view) {
        const callers = layers.filter(({ item }) => hasCallbacks(item)).length;
        const watch = callers ? new Watch(this.#renderer) : undefined;
        try {
            for (const layer of layers) {
                const { item } = layer;
                watch?.begin(item.object);
                beforeDraw(this.#renderer, item, view);
                if (!watch || !hasCallbacks(item))
                    continue;
                const undoes = layers.length > 1 && item.object.onAfterRender !== Object3D.prototype.onAfterRender;
                layer.replays = (callers > 1 || undoes) && !watch.draws && !watch.needsItsPlace;
                if (layer.replays)
                    afterDraw(this.#renderer, item, view);
                if (watch.needsItsPlace)
                    this.#placed.add(item.object);
            }
        } finally {
            watch?.end();
        }
    }

    /**
     * @param {Layer[]} layers Those that were prepared.
     * @param {View} view
     */
    finish(layers, view) {
        for (const { item, replays } of layers)
            if (!replays)
                afterDraw(this.#renderer, item, view);
    }
}

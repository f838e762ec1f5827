// Shows `transmission` glass the layers and the other glass behind it. plan/backdrop.js says how.
import { contextOf } from "./gl/context.js";
import { FaceCounter } from "./gl/face_counter.js";
import { BENDING_FACES, planBackdrop } from "./plan/backdrop.js";
import { FACE, whyGlassIsDirect } from "./plan/classes.js";
import { makeLayer } from "./plan/draws.js";
import { mostFacesOf } from "./plan/faces.js";
import { footprintOf } from "./plan/footprints.js";
import { giveSight, needsSight, ownersOf } from "./plan/sight.js";
import { nameOf } from "./status.js";

/** @import { Camera, Material, RenderItem, WebGLRenderer } from "three" */
/** @import { Layer, View } from "./plan/draws.js" */
/** @import { Frame, Pass } from "./plan/passes.js" */
/** @import { Sight } from "./plan/sight.js" */
/** @import { Ledger } from "./status.js" */

/**
 * Prepares the layers and the faces, and runs what `plan` makes of them.
 * @callback DrawPasses
 * @param {{layers: Layer[], faces: Layer[], view: View, counter: FaceCounter}} given
 * @param {(frame: Frame) => Pass[]} plan
 * @returns {Map<Layer, string> | undefined} Those that did not link, with the log; nothing if no pass could run.
 */

export class Backdrops {
    /** @type {WeakMap<object, FaceCounter>} By three.js's target, of which each camera has its own. */
    #counters = new WeakMap();
    /** @type {WeakMap<Material, string>} Those that do not link with these passes, which take more texture units. */
    #refusals = new WeakMap();
    /** @type {WeakMap<Camera, {sight: Sight | undefined, owners: Map<RenderItem, number>}>} From its last backdrop. */
    #sights = new WeakMap();
    /** @type {WeakSet<Material>} Those that have no texture units left for sight. */
    #blind = new WeakSet();
    #renderer;
    #ledger;
    #drawPasses;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Ledger} ledger
     * @param {DrawPasses} drawPasses
     */
    constructor(renderer, ledger, drawPasses) {
        this.#renderer = renderer;
        this.#ledger = ledger;
        this.#drawPasses = drawPasses;
    }

    /**
     * All glass in view looks at one picture, so it is taken all together or not at all.
     * @param {RenderItem[]} glass
     * @returns {boolean}
     */
    takes(glass) {
        let takesAll = true;
        for (const { material } of glass) {
            const reason = whyGlassIsDirect(material) ?? this.#refusals.get(material);
            if (reason)
                this.#ledger.leftDirect(material, reason);
            takesAll &&= !reason;
        }
        return takesAll;
    }

    /**
     * @param {RenderItem[]} glass
     * @param {Layer[]} candidates
     * @param {View} view
     * @returns {boolean} Whether three.js's target, which is bound, now holds all that is behind the nearest faces.
     */
    draw(glass, candidates, view) {
        const { camera } = view;
        this.#sights.delete(camera);
        const nearest = glass.reduce((least, item) => Math.min(least, footprintOf(item, camera).min.z), Infinity);
        const layers = candidates.filter(({ item }) => !this.#refusals.has(item.material) && footprintOf(item, camera).max.z > nearest);
        const most = mostFacesOf(glass, camera);
        if (!glass.length || (most <= 1 && !layers.length))
            return true;

        const counter = this.#counterOf(/** @type {object} */ (this.#renderer.getRenderTarget()));
        const subject = glass.reduce((sum, { id, material }) => sum + id + material.side / 4, 0);
        const depth = Math.min(most, counter.beginFrame(`${glass.length} ${subject} ${most}`));
        const owners = depth > 1 && needsSight(glass) ? ownersOf(glass.filter(({ material }) => !this.#blind.has(material)), camera) : new Map();
        const faces = glass.map((item) => ({ ...makeLayer(item, FACE), owner: owners.get(item) ?? -1 }));
        const mayBeDeeper = most > Math.min(depth, BENDING_FACES);
        const failures = this.#drawPasses({ layers, faces, view, counter }, (frame) => {
            const { passes, sight } = planBackdrop(frame, { faces, depth, mayBeDeeper });
            this.#sights.set(camera, { sight, owners });
            return passes;
        });
        for (const [{ item: { material }, sight }, log] of failures ?? []) {
            if (sight) {
                this.takeSightFrom(material, log);
                continue;
            }
            this.#refusals.set(material, `it does not link with the templates: ${log}`);
            this.#ledger.say(`glass does not show ${nameOf(material)}, which does not link with the templates: ${log}`);
        }
        if (!failures || failures.size)
            this.#sights.delete(camera);
        return failures?.size ? this.takes(glass) && this.draw(glass, candidates, view) : Boolean(failures);
    }

    /**
     * @param {Layer[]} layers They are about to be drawn into the host.
     * @param {Camera} camera
     */
    giveSightTo(layers, camera) {
        const last = this.#sights.get(camera);
        if (!last?.sight)
            return;
        // The glass may have gone since, and three.js hands its render items on to other things.
        for (const layer of layers.filter(({ item }) => Reflect.get(item.material, "transmission") > 0)) {
            layer.owner = last.owners.get(layer.item) ?? -1;
            giveSight(layer, last.sight);
        }
    }

    /**
     * @param {Material} material It does not link with sight.
     * @param {string} log
     */
    takeSightFrom(material, log) {
        this.#blind.add(material);
        this.#ledger.say(`${nameOf(material)} may tint twice beside nearer glass, since it does not link with the pictures of that: ${log}`);
    }

    /**
     * @param {object} target
     * @returns {FaceCounter}
     */
    #counterOf(target) {
        const counter = this.#counters.get(target) ?? new FaceCounter(contextOf(this.#renderer));
        this.#counters.set(target, counter);
        return counter;
    }
}

// Fits the layers around what three.js draws directly.
//
// A direct draw must follow the layers that three.js sorted before it, and precede those sorted
// after it, wherever they meet on the screen. So the layers go in batches, each put in order by a
// technique, with direct draws between them. A draw that meets none on one side parts nothing.
import { footprintOf, meetOnScreen } from "./footprints.js";

/** @import { Box3, Camera, RenderItem } from "three" */
/** @import { Kind } from "./classes.js" */
/** @import { Direct, Layer } from "./draws.js" */

/** Each batch costs a technique's clears and resolve. */
export const MOST_BATCHES = 8;

/**
 * @param {(Layer | Direct)[]} draws In the order of three.js's list.
 * @param {Camera} camera
 * @returns {(Layer[] | Direct)[]} In the order to draw them. It sets the layers' `leavesDepth`.
 */
export function arrange(draws, camera) {
    /** @type {Map<RenderItem, Box3>} */
    const footprints = new Map();
    const footprint = (/** @type {RenderItem} */ item) =>
        footprints.get(item) ?? /** @type {Box3} */ (footprints.set(item, footprintOf(item, camera)).get(item));
    const meet = (/** @type {Layer | Direct} */ first, /** @type {Layer | Direct} */ second) =>
        meetOnScreen(footprint(first.item), footprint(second.item));

    /** @type {(Layer[] | Direct)[]} */
    const arranged = [];
    /** @type {Layer[]} */
    let batch = [];
    /** @type {Direct[]} Those that must follow the batch. */
    let waiting = [];
    /** @type {Layer[]} Those so far that write depth, and are not yet known to need it. */
    let writers = [];
    const closeBatch = () => {
        if (batch.length)
            arranged.push(batch);
        waiting.forEach((direct) => arranged.push(direct));
        batch = [];
        waiting = [];
    };
    for (const draw of draws) {
        const meetsIt = (/** @type {Layer | Direct} */ other) => meet(other, draw);
        if (draw.kind) {
            if (waiting.some(meetsIt))
                closeBatch();
            batch.push(draw);
            if (draw.item.material.depthWrite)
                writers.push(draw);
        } else {
            (waiting.some(meetsIt) || batch.some(meetsIt) ? waiting : arranged).push(draw);
            if (draw.item.material.depthTest)
                writers = writers.filter((layer) => !(layer.leavesDepth = meetsIt(layer)));
        }
    }
    closeBatch();
    return arranged;
}

/**
 * @param {{item: RenderItem, kind?: Kind}[]} draws
 * @returns {boolean} Light alone adds up in any order, and filters alone multiply in any.
 */
export function needsOrder(draws) {
    return draws.some(({ kind }) => kind?.covers) && draws.some(({ item, kind }) => kind && (!kind.onlyFilters || item.material.depthWrite));
}

/**
 * @param {(Layer[] | Direct)[]} arranged
 * @returns {Layer[][]} The batches that need a technique, the largest first.
 */
export function batchesOf(arranged) {
    return arranged.filter((part) => Array.isArray(part))
        .filter(needsOrder)
        .sort((first, second) => second.length - first.length);
}

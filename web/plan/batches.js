// Fits the layers around what three.js draws directly.
//
// A direct draw must follow the layers that three.js sorted before it, and precede those sorted
// after it, wherever they meet on the screen. So the layers go in batches, each put in order by a
// technique, with direct draws between them. A draw that meets none on one side parts nothing.
import { Box2, Vector2, Vector3 } from "three";
import { isStock } from "./classes.js";
import { hasCallbacks, isThin } from "./draws.js";
import { Extent } from "./extents.js";
import { isPerspective } from "./view.js";

/** @import { Camera, RenderItem } from "three" */
/** @import { Direct, Layer } from "./draws.js" */

/** Each batch costs a technique's clears and resolve. */
export const MOST_BATCHES = 8;

const WHOLE_SCREEN = new Box2(new Vector2(-Infinity, -Infinity), new Vector2(Infinity, Infinity));
/** Lines reach a little past their vertices; this is in clip space. */
const LINE_MARGIN = 0.05;
const extent = new Extent();
const corner = new Vector3();
const projected = new Vector2();

/**
 * @param {RenderItem} item
 * @param {Camera} camera
 * @returns {Box2} All that it may draw to, in clip space.
 */
function footprintOf(item, camera) {
    const { object, material } = item;
    if (!object.frustumCulled || !isStock(material) || hasCallbacks(item) || "isPoints" in object)
        return WHOLE_SCREEN;
    const { centre, reach } = extent.measure(item, camera);
    if (isPerspective(camera) && !(centre.z + reach.z < 0))
        return WHOLE_SCREEN;
    const box = new Box2();
    for (let index = 0; index < 8; index++) {
        corner.set(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1).multiply(reach).add(centre);
        corner.applyMatrix4(camera.projectionMatrix);
        box.expandByPoint(projected.set(corner.x, corner.y));
    }
    return box.expandByScalar(isThin(item) ? LINE_MARGIN : 0);
}

/**
 * @param {(Layer | Direct)[]} draws In the order of three.js's list.
 * @param {Camera} camera
 * @returns {(Layer[] | Direct)[]} In the order to draw them. It sets the layers' `leavesDepth`.
 */
export function arrange(draws, camera) {
    /** @type {Map<RenderItem, Box2>} */
    const footprints = new Map();
    const footprint = (/** @type {RenderItem} */ item) =>
        footprints.get(item) ?? /** @type {Box2} */ (footprints.set(item, footprintOf(item, camera)).get(item));
    const meet = (/** @type {Layer | Direct} */ first, /** @type {Layer | Direct} */ second) =>
        footprint(first.item).intersectsBox(footprint(second.item));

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
 * @param {(Layer[] | Direct)[]} arranged
 * @returns {Layer[][]} The batches that need a technique, the largest first. Light alone adds up in any order.
 */
export function batchesOf(arranged) {
    return arranged.filter((part) => Array.isArray(part))
        .filter((batch) => batch.some(({ kind }) => kind.className !== "additive"))
        .sort((first, second) => second.length - first.length);
}

// All that a draw may reach, on the screen and in depth.
import { Box3, Vector3 } from "three";
import { isStock } from "./classes.js";
import { hasCallbacks, isThin } from "./draws.js";
import { Extent } from "./extents.js";
import { holdsView, isPerspective } from "./view.js";

/** @import { Camera, RenderItem } from "three" */

const EVERYWHERE = new Box3(new Vector3().setScalar(-Infinity), new Vector3().setScalar(Infinity));
/** Lines reach a little past their vertices; this is in clip space. */
const LINE_MARGIN = new Vector3(0.05, 0.05, 0);
const extent = new Extent();
const corner = new Vector3();

/**
 * @param {RenderItem} item
 * @param {Camera} camera
 * @returns {Box3} Its x and y are in clip space, and its z is the distance along the view.
 */
export function footprintOf(item, camera) {
    const { object, material } = item;
    if (!object.frustumCulled || !isStock(material) || hasCallbacks(item) || "isPoints" in object || holdsView(camera))
        return EVERYWHERE;
    const { centre, reach } = extent.measure(item, camera);
    if (isPerspective(camera) && !(centre.z + reach.z < 0))
        return EVERYWHERE;
    const box = new Box3();
    for (let index = 0; index < 8; index++) {
        const { z } = corner.set(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1).multiply(reach).add(centre);
        box.expandByPoint(corner.applyMatrix4(camera.projectionMatrix).setZ(-z));
    }
    return isThin(item) ? box.expandByVector(LINE_MARGIN) : box;
}

/**
 * @param {Box3} first
 * @param {Box3} second
 * @returns {boolean}
 */
export function meetOnScreen(first, second) {
    return first.min.x <= second.max.x && second.min.x <= first.max.x && first.min.y <= second.max.y && second.min.y <= first.max.y;
}

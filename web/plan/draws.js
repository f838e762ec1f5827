// The words that the planner and the WebGL side share for what is in three.js's render list.
import { Material, Object3D } from "three";

/** @import { Camera, RenderItem, Scene } from "three" */
/** @import { Kind } from "./classes.js" */
/** @import { Sight } from "./sight.js" */
/** @import { Device } from "./view.js" */

/** @typedef {{scene: Scene, camera: Camera}} View */

/**
 * An item that the techniques draw.
 * @typedef {object} Layer
 * @property {RenderItem} item
 * @property {Kind} kind
 * @property {boolean} leavesDepth Whether something that follows may test or read the depth that it would write.
 * @property {boolean} replays Whether its callbacks run around each of its draws.
 * @property {boolean} isThin
 * @property {number} offsetFactor Its polygon offset, as three.js would give it to GL.
 * @property {number} offsetUnits
 * @property {number} rank Among the layers that it may tie with; the higher lies in front.
 * @property {number} setBack Pixels of its slope by which it is ordered farther back.
 * @property {number} owner Tells glass from other glass, where that is needed; else -1.
 * @property {Sight} [sight]
 */

/**
 * An item that three.js draws itself.
 * @typedef {{item: RenderItem, kind?: undefined}} Direct
 */

/**
 * @param {RenderItem} item
 * @param {Kind} kind
 * @returns {Layer}
 */
export function makeLayer(item, kind) {
    return { item, kind, isThin: isThin(item), leavesDepth: false, replays: false, offsetFactor: 0, offsetUnits: 0, rank: 0, setBack: 0, owner: -1 };
}

/** @param {Layer[]} layers Each is to leave the depth that three.js would write for it. */
export function leaveDepth(layers) {
    for (const layer of layers)
        layer.leavesDepth = layer.item.material.depthWrite;
}

/**
 * @param {RenderItem} item
 * @returns {boolean}
 */
export function hasCallbacks({ object, material }) {
    return object.onBeforeRender !== Object3D.prototype.onBeforeRender ||
        material.onBeforeRender !== Material.prototype.onBeforeRender;
}

/**
 * @param {RenderItem} item
 * @returns {boolean} Whether it is lines or points, which have no slope and take no polygon offset.
 */
export function isThin({ object, material }) {
    return "isLine" in object || "isPoints" in object || ("wireframe" in material && material.wireframe === true);
}

/**
 * @param {Layer} layer Its callbacks have run, which may set its material's offset.
 * @param {Device} device
 */
export function setOffset(layer, { offsetSigns }) {
    const { material } = layer.item;
    const isOffset = material.polygonOffset && !layer.isThin;
    layer.offsetFactor = isOffset ? offsetSigns.factor * material.polygonOffsetFactor : 0;
    layer.offsetUnits = isOffset ? offsetSigns.units * material.polygonOffsetUnits : 0;
}

/**
 * @param {Layer[]} layers
 * @returns {Layer[]} The same, with those of one material side by side.
 */
export function groupByMaterial(layers) {
    /** @type {Map<Material, Layer[]>} */
    const groups = new Map();
    for (const layer of layers) {
        const group = groups.get(layer.item.material);
        if (group)
            group.push(layer);
        else
            groups.set(layer.item.material, [layer]);
    }
    /** @type {Layer[]} */
    const grouped = [];
    for (const group of groups.values())
        for (const layer of group)
            grouped.push(layer);
    return grouped;
}

// What glass sees where it looks aside.
//
// A face looks at the picture that lies behind the faces as deep as itself. But thick or rough glass
// looks at other pixels too. Where other glass stands in front of it there, it is deeper, and that
// picture holds itself. So each search notes which draw owns its face, every depth keeps its picture,
// and glass with *sight* picks the right one for each place; gl/transmission.js has that GLSL.
import { hidesWhatIsBehind, sightedKindOf } from "./classes.js";
import { Extent } from "./extents.js";

/** @import { Camera, MeshPhysicalMaterial, RenderItem } from "three" */
/** @import { Layer } from "./draws.js" */
/** @import { Image } from "./images.js" */

/**
 * @typedef {object} Sight
 * @property {number} face How deep the faces are that have it, from 0 for the nearest.
 * @property {[string, Image][]} reads By sampler.
 */

/** The pictures that a face may pick besides its own. */
export const DEEPER_PICTURES = ["oit_deeper1", "oit_deeper2", "oit_deeper3"];
/** Owners are kept in bytes, and this value stands for none. */
const NO_OWNER = 255;
/** Up to this roughness, three.js blurs by about a pixel. */
const SMOOTH = 0.1;

/**
 * @param {RenderItem[]} glass
 * @returns {boolean} Whether any may meet itself in the picture. Faded glass lets that behind it be drawn too.
 */
export function needsSight(glass) {
    return glass.length > 1 && glass.some(({ material }) => {
        const { thickness, roughness } = /** @type {MeshPhysicalMaterial} */ (material);
        return thickness !== 0 || roughness > SMOOTH || !hidesWhatIsBehind(material);
    });
}

/**
 * @param {RenderItem[]} glass
 * @param {Camera} camera
 * @returns {Map<RenderItem, number>} A number below 1 for each, greater for the nearer. Of hundreds, neighbours share one.
 */
export function ownersOf(glass, camera) {
    const extent = new Extent();
    const placed = glass.map((item) => ({ item, z: extent.measure(item, camera).centre.z })).sort((first, second) => first.z - second.z);
    const step = Math.min(NO_OWNER / glass.length, 1);
    return new Map(placed.map(({ item }, index) => [item, Math.floor(index * step) / NO_OWNER]));
}

/**
 * @param {number} face
 * @param {Image} owners
 * @param {Image[]} pictures What lies behind each deeper face, the nearest first.
 * @returns {Sight | undefined}
 */
export function makeSight(face, owners, pictures) {
    const deeper = DEEPER_PICTURES.map((sampler, index) => /** @type {[string, Image]} */ ([sampler, pictures[index] ?? pictures.at(-1)]));
    return pictures.length ? { face, reads: [["oit_owners", owners], ...deeper] } : undefined;
}

/**
 * @param {Layer} layer
 * @param {Sight | undefined} sight
 * @returns {Layer} The same. It gains the sight if it has an owner.
 */
export function giveSight(layer, sight) {
    if (sight && layer.owner >= 0)
        Object.assign(layer, { sight, kind: sightedKindOf(layer.kind) });
    return layer;
}

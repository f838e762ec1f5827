// How many faces of glass a pixel may have, as far as can be told without drawing.
import { DoubleSide, Plane, Sphere, Vector3 } from "three";
import { Extent, ROUNDING } from "./extents.js";
import { footprintOf, meetOnScreen } from "./footprints.js";

/** @import { BufferAttribute, BufferGeometry, Camera, RenderItem } from "three" */

/** Past these, finding out would cost more script time than it saves. */
const MOST_DRAWS = 64;
const MOST_CORNERS = 100_000;
/** Each triangle is checked against about so many vertices. */
const WITNESSES = 61;
/** As a share of the radius. The quads of a curved mesh are a little folded. */
const DENT = 1e3 * ROUNDING;

/** @type {WeakMap<BufferGeometry, {positions: BufferAttribute, version: number, isConvex: boolean}>} */
const known = new WeakMap();
const extent = new Extent();

/**
 * @param {BufferGeometry} geometry
 * @param {BufferAttribute} positions
 * @returns {boolean} Whether no triangle has vertices before it, so that a ray meets at most one front and one back.
 */
function findConvex({ index }, positions) {
    const { count } = index ?? positions;
    if (!positions.array || count > MOST_CORNERS)
        return false;
    const cornerAt = (/** @type {number} */ corner, point = new Vector3()) => point.fromBufferAttribute(positions, index ? index.getX(corner) : corner);
    const witnesses = Array.from({ length: WITNESSES }, (_, witness) => cornerAt(Math.floor(witness * count / WITNESSES)));
    const tolerance = DENT * new Sphere().setFromPoints(witnesses).radius;
    const [plane, a, b, c] = [new Plane(), new Vector3(), new Vector3(), new Vector3()];
    for (let corner = 0; corner + 2 < count; corner += 3) {
        plane.setFromCoplanarPoints(cornerAt(corner, a), cornerAt(corner + 1, b), cornerAt(corner + 2, c));
        if (witnesses.some((witness) => plane.distanceToPoint(witness) > tolerance))
            return false;
    }
    return true;
}

/**
 * @param {BufferGeometry} geometry
 * @returns {boolean}
 */
function isConvex(geometry) {
    const positions = /** @type {any} it may be interleaved */ (geometry.attributes.position);
    const { version } = positions.data ?? positions;
    let entry = known.get(geometry);
    // A shape that changes is not worth testing again.
    if (!entry || entry.positions !== positions || entry.version !== version)
        known.set(geometry, entry = { positions, version, isConvex: !entry && findConvex(geometry, positions) });
    return entry.isConvex;
}

/**
 * @param {RenderItem} item
 * @param {Camera} camera
 * @returns {number}
 */
function facesOf(item, camera) {
    const geometry = /** @type {BufferGeometry} */ (item.geometry);
    const { isRigid, isFlat } = extent.measure(item, camera);
    if (!isRigid || !geometry.attributes.position)
        return Infinity;
    if (isFlat)
        return 1;
    if (!isConvex(geometry))
        return Infinity;
    return item.material.side === DoubleSide ? 2 : 1;
}

/**
 * @param {RenderItem[]} glass
 * @param {Camera} camera
 * @returns {number} It may be infinite.
 */
export function mostFacesOf(glass, camera) {
    if (glass.length > MOST_DRAWS)
        return Infinity;
    const draws = glass.map((item) => ({ box: footprintOf(item, camera), faces: facesOf(item, camera) }));
    // The faces at a pixel are those of one draw, and of later ones that meet it.
    return Math.max(...draws.map(({ box }, first) =>
        draws.slice(first).reduce((sum, other) => sum + (meetOnScreen(box, other.box) ? other.faces : 0), 0)));
}

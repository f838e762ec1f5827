// Turns a camera into the values that the templates read.
import { Vector3 } from "three";
import tables from "../oit.json" with { type: "json" };

/** @import { Camera } from "three" */

/** @typedef {Record<string, Record<string, number>>} Values By uniform and lane; what is missing is 0. */

/**
 * @typedef {object} Device
 * @property {boolean} reversed Whether greater depth is nearer.
 * @property {boolean} logarithmic Whether perspective depth is.
 * @property {number} subpixelBits
 * @property {{factor: number, units: number}} offsetSigns By which three.js multiplies a polygon offset.
 */

const { tuning } = tables;
/** Where a projection holds what makes clip z and w from the eye's x, y, z and 1. */
const [Z_BY_X, Z_BY_Y, Z_BY_Z, Z_BASE] = [2, 6, 10, 14];
const [W_BY_X, W_BY_Y, W_BY_Z, W_BASE] = [3, 7, 11, 15];
/** A matrix may have come through 32-bit floats. */
const ROUNDING = 1e-6;

/**
 * @param {Camera} camera
 * @returns {boolean}
 */
export function isPerspective(camera) {
    const matrix = camera.projectionMatrix.elements;
    return matrix[W_BY_Z] !== 0 || matrix[W_BY_X] !== 0 || matrix[W_BY_Y] !== 0;
}

/**
 * @param {Camera} camera
 * @returns {boolean} Whether its perspective holds the view too, as that of a map's custom layer does.
 */
export function holdsView(camera) {
    const matrix = camera.projectionMatrix.elements;
    return isPerspective(camera) && (matrix[W_BY_X] !== 0 || matrix[W_BY_Y] !== 0 || matrix[W_BASE] !== 0);
}

/**
 * Clip z is `perW` times clip w, plus `base`, plus what a slanted near plane adds. That holds
 * whichever way the matrix looks.
 * @param {Camera} camera One with perspective.
 * @returns {{perW: number, base: number, isSlanted: boolean}}
 */
function depthRowOf(camera) {
    const matrix = camera.projectionMatrix.elements;
    const z = new Vector3(matrix[Z_BY_X], matrix[Z_BY_Y], matrix[Z_BY_Z]);
    const w = new Vector3(matrix[W_BY_X], matrix[W_BY_Y], matrix[W_BY_Z]);
    const perW = z.dot(w) / w.lengthSq();
    const slack = ROUNDING * z.length();
    return { perW, base: matrix[Z_BASE] - perW * matrix[W_BASE], isSlanted: z.addScaledVector(w, -perW).length() > slack };
}

/**
 * @param {number} value
 * @returns {number}
 */
function bitsOf(value) {
    return new Int32Array(Float32Array.of(value).buffer)[0];
}

/**
 * @param {Camera} camera
 * @returns {number[]} The distances at window depth 0 and 1; one may be infinite.
 */
function endsOf(camera) {
    const matrix = camera.projectionMatrix.elements;
    // The planes that it had before are near enough for a polygon offset.
    if (isOblique(camera))
        return (camera.reversedDepth ? ["far", "near"] : ["near", "far"]).map((plane) => Reflect.get(camera, plane));
    const ends = [camera.reversedDepth ? 0 : -1, 1];
    if (isPerspective(camera)) {
        const { perW, base } = depthRowOf(camera);
        return ends.map((z) => base / (z - perW));
    }
    const perDistance = Math.hypot(matrix[Z_BY_X], matrix[Z_BY_Y], matrix[Z_BY_Z]) * (camera.reversedDepth ? -1 : 1);
    return ends.map((z) => (z - matrix[Z_BASE]) / perDistance);
}

/**
 * @param {Camera} camera
 * @returns {boolean} Whether its near plane is slanted, as a mirror's is. That leaves no range in the matrix.
 */
export function isOblique(camera) {
    return isPerspective(camera) && depthRowOf(camera).isSlanted;
}

/**
 * Nearness is 1 at the near plane, and then near / distance; or for an orthographic camera, evenly down to 1/2.
 * @param {Camera} camera
 * @returns {{per_depth: number, base: number, per_w: number, least: number}} The lanes, and the least nearness.
 */
export function nearnessOf(camera) {
    if (!isPerspective(camera))
        return camera.reversedDepth ? { per_depth: 0.5, base: 0.5, per_w: 0, least: 0.5 } : { per_depth: -0.5, base: 1, per_w: 0, least: 0.5 };
    const [first, last] = endsOf(camera);
    const [near, far] = isOblique(camera) ? [2 ** -12, Infinity] : camera.reversedDepth ? [last, first] : [first, last];
    // The far plane may be infinite, and a matrix gives it only roughly.
    return { per_depth: near / last - near / first, base: near / first, per_w: near, least: Math.max(near / far / 2, 2 ** -32) };
}

/**
 * @param {Camera} camera
 * @param {Device} device
 * @returns {Values}
 */
export function cameraValues(camera, device) {
    const perspective = isPerspective(camera);
    const [first, last] = endsOf(camera);
    const nearness = nearnessOf(camera);
    const bits = bitsOf(1) - bitsOf(nearness.least);
    const keys = perspective ? Math.min(Math.floor(bits / tuning.bits_per_key), tuning.most_keys) : tuning.most_keys;
    return {
        view: {
            distance_per_w: Number(perspective),
            logarithmic_far: perspective && device.logarithmic ? Reflect.get(camera, "far") : 0,
            reversed: Number(device.reversed),
        },
        unproject: perspective ? { top_base: 1, bottom_slope: 1 / last - 1 / first, bottom_base: 1 / first } :
            { top_slope: last - first, top_base: first, bottom_base: 1 },
        nearness: { ...nearness, place_per_bit: 1 / bits },
        clip: { keys },
        // Each of two meshes may be snapped by half a step along both axes.
        slack: { tie_place: Math.max(tuning.keys_per_tie / keys, tuning.least_tie), tie_slope: 2 / 2 ** device.subpixelBits },
        curve: { scale: tuning.curve_scale, per_near: 1 / tuning.curve_near, per_far: 1 / tuning.curve_far },
        curveLimits: { min: tuning.curve_min, max: tuning.curve_max },
    };
}

// What is worth trying on a device, and what the gate's pictures must show.
import tables from "../oit.json" with { type: "json" };

/** @import { Sheet } from "../oit.json" */

/**
 * What a device says of itself.
 * @typedef {{halfTargets: boolean, floatTargets: boolean, drawBuffers: number}} Claims
 */

/**
 * Which buffers have full floats. The gate tries several.
 * @typedef {{floatKeys: boolean, floatLongSums: boolean, floatSums: boolean}} Settings
 */

/** @typedef {(sheets: Sheet[], settings: Settings) => number[]} DrawProbe Gives the colour, from 0 to 1. */

/**
 * @param {Claims} claims
 * @returns {Settings[]} The best first.
 */
function settingsToTry({ floatTargets }) {
    const halves = { floatKeys: false, floatLongSums: false, floatSums: false };
    const floats = [
        { ...halves, floatKeys: true },
        { ...halves, floatKeys: true, floatLongSums: true },
        halves,
        { floatKeys: true, floatLongSums: true, floatSums: true },
    ];
    return floatTargets ? floats : [halves];
}

/**
 * @param {string} technique
 * @param {Claims} claims
 * @returns {string | undefined} What it needs that the device does not even claim.
 */
export function lackOf(technique, claims) {
    const { needs } = tables.techniques[technique];
    if (needs.floatTargets && !claims.halfTargets && !claims.floatTargets)
        return "the device has no float targets";
    return needs.drawBuffers > claims.drawBuffers ? "the device has too few draw buffers" : undefined;
}

/**
 * @param {string} technique
 * @param {Claims} claims
 * @param {DrawProbe} draw
 * @returns {Settings | undefined} The best with which the technique draws right.
 */
export function findSettings(technique, claims, draw) {
    const { probe } = tables.techniques[technique];
    const { haze, hazeCover, pair, tolerance } = tables.probe;
    const isNear = (/** @type {number} */ value, /** @type {number} */ wanted) => Math.abs(value - wanted) <= tolerance;
    /** @type {Settings | undefined} Those that only lose the faintest layers are better than none. */
    let imprecise;
    for (const settings of settingsToTry(claims)) {
        const [, , , cover] = draw(haze, settings);
        const [red, green, blue] = draw(pair, settings);
        if (!isNear(red, probe.red) || !isNear(green, 0) || !isNear(blue, probe.blue))
            continue;
        if (!probe.sumsHaze || isNear(cover, hazeCover))
            return settings;
        imprecise ??= settings;
    }
    return imprecise;
}

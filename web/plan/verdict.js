// What is worth trying on a device, and what the gate's pictures must show.
import tables from "../oit.json" with { type: "json" };

/** @import { Sheet } from "../oit.json" */
/** @import { Target, Twins } from "./passes.js" */

/**
 * What a device says of itself.
 * @typedef {{halfTargets: boolean, floatTargets: boolean, drawBuffers: number}} Claims
 */

/**
 * Which buffers have full floats. The gate tries several.
 * @typedef {{floatKeys: boolean, floatLongSums: boolean, floatSums: boolean}} Settings
 */

/** @typedef {(sheets: Sheet[], settings: Settings, twins: Twins) => number[]} DrawProbe Gives the colour, from 0 to 1. */

/**
 * How a technique runs on a multisampled target. With no twins, its layers still have smooth edges
 * against the scene, and only their colours have one sample.
 * @typedef {"with twins" | "without twins" | "not at all"} Sampling
 */

/** @type {Twins} */
export const NO_TWINS = { samples: 0, borrowDepth: false };
export const PROBE_SAMPLES = 4;

/**
 * @param {number} value
 * @param {number} wanted
 * @returns {boolean}
 */
function isNear(value, wanted) {
    return Math.abs(value - wanted) <= tables.probe.tolerance;
}

/**
 * @param {number[]} color
 * @param {{red: number, blue: number}} wanted
 * @returns {boolean}
 */
function shows([red, green, blue], wanted) {
    return isNear(red, wanted.red) && isNear(green, 0) && isNear(blue, wanted.blue);
}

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
    const { haze, hazeCover, pair } = tables.probe;
    /** @type {Settings | undefined} Those that only lose the faintest layers are better than none. */
    let imprecise;
    for (const settings of settingsToTry(claims)) {
        const [, , , cover] = draw(haze, settings, NO_TWINS);
        if (!shows(draw(pair, settings, NO_TWINS), probe))
            continue;
        if (!probe.sumsHaze || isNear(cover, hazeCover))
            return settings;
        imprecise ??= settings;
    }
    return imprecise;
}

/**
 * @param {string} technique
 * @returns {boolean}
 */
export function wantsTwins(technique) {
    return tables.techniques[technique].steps.some((step) => step.sampled);
}

/**
 * @param {string} technique
 * @param {Settings} settings
 * @param {DrawProbe} draw Into a target of PROBE_SAMPLES.
 * @returns {Sampling}
 */
export function findSampling(technique, settings, draw) {
    const { probe } = tables.techniques[technique];
    const { edge, pair } = tables.probe;
    const twins = { ...NO_TWINS, samples: PROBE_SAMPLES };
    if (wantsTwins(technique) && shows(draw(edge, settings, twins), { red: probe.edge, blue: probe.edge }) && shows(draw(pair, settings, twins), probe))
        return "with twins";
    return shows(draw(pair, settings, NO_TWINS), probe) ? "without twins" : "not at all";
}

/**
 * @param {Target} target
 * @param {Sampling} sampling
 * @returns {Twins[]} The best first: with the target's samples, with fewer, and none.
 */
export function twinsToTry(target, sampling) {
    const list = sampling === "with twins" && target.lendsDepth ? [{ samples: target.samples, borrowDepth: true }] : [];
    for (let { samples } = target; sampling === "with twins" && samples > 1; samples >>= 1)
        list.push({ samples, borrowDepth: false });
    return sampling === "not at all" ? [] : [...list, NO_TWINS];
}

// The values that the templates read: those of a frame, of a pass and of a draw.
import tables from "../oit.json" with { type: "json" };
import { SOLID_ALPHA } from "./classes.js";
import { HALF_DEPTH, imageOf, isHalved } from "./images.js";
import { cameraValues, isOblique, nearnessOf } from "./view.js";

/** @import { Step } from "../oit.json" */
/** @import { Layer } from "./draws.js" */
/** @import { Box, Frame, Pass } from "./passes.js" */
/** @import { Values } from "./view.js" */

const { tuning } = tables;
/** A pixel has only so many slots for layers that lie as close as a tie. A deeper stack is spread wider. */
const DEEP_STACK = { ranks: 16, leastTies: 16 };
/** In pixels of slope. With samples, gl_FragCoord.z may be that of any one of them, while w is the centre's. */
const SAMPLE_REACH = 1;

/**
 * @param {Box} box
 * @param {{width: number, height: number}} bounds
 * @returns {Record<string, number>} The centres of its first and last pixels within them.
 */
export function centresOf({ x, y, width, height }, bounds) {
    return {
        left: Math.max(x, 0) + 0.5,
        bottom: Math.max(y, 0) + 0.5,
        right: Math.min(x + width, bounds.width) - 0.5,
        top: Math.min(y + height, bounds.height) - 0.5,
    };
}

/**
 * Under a technique of half resolution, sets the pass's viewport and what scales between the two.
 * @param {Frame} frame
 * @param {Step} step
 * @param {Pass} pass
 */
export function planResolution(frame, step, pass) {
    if (!tables.techniques[frame.technique].halfResolution)
        return;
    const halved = isHalved(frame, step.targets[0]);
    const full = frame.viewport;
    const half = { x: full.x >> 1, y: full.y >> 1, width: (full.width + 1) >> 1, height: (full.height + 1) >> 1 };
    const [across, up] = [full.width / half.width, full.height / half.height];
    const [left, bottom] = [full.x - across * half.x, full.y - up * half.y];
    pass.values.halving = { across: 1 / across, up: 1 / up, left: -left / across, bottom: -bottom / up };
    // A material that is drawn at full resolution must see its own pixel.
    if (step.classes && !halved)
        return;
    Object.assign(pass.values, {
        pixel: { extra_width: across - 1, extra_height: up - 1, left, bottom },
        point: { ...pass.values.point, shrink: Number(halved) },
        region: centresOf(half, imageOf(frame, HALF_DEPTH)),
        sceneRegion: centresOf(full, frame.target),
    });
    pass.viewport = halved ? half : full;
    // The scissor is in the host's pixels, and the resolve reads a little past it.
    pass.scissored = !step.targets.length;
}

/**
 * @param {Frame} frame
 * @returns {number} What one unit of polygon offset is in window depth.
 */
function depthUnitOf({ target, device }) {
    // Reversed float depth has steps too small to count.
    if (target.depthBits === 32 && device.reversed)
        return 0;
    return target.depthBits === 16 ? 2 ** -16 : 2 ** -24;
}

/**
 * Layers are nudged toward the eye, so that one in the very plane of an opaque surface shows on it.
 * A copy of multisampled depth holds one sample, up to half a pixel's slope from the centre.
 * @param {Frame} frame
 * @param {Pass} pass
 */
export function planNudge(frame, pass) {
    const { camera, device, target } = frame;
    const slope = frame.isBackdrop || (pass.targets.length && target.samples) ? tuning.multisampled_nudge_slope : tuning.nudge_slope;
    const towardEye = device.reversed ? 1 : -1;
    // three.js writes logarithmic depth from the fragment shader, so gl_FragCoord.z holds there too.
    const rounding = (tuning.depth_rounding + tuning.nudge_units * depthUnitOf(frame)) * Math.abs(pass.values.nearness.per_depth);
    pass.nudge = { factor: towardEye * slope, units: towardEye * tuning.nudge_units };
    pass.values.slack = { ...pass.values.slack, nudge: target.samples ? tuning.multisampled_nudge_slope + SAMPLE_REACH : slope, nearness: isOblique(camera) ? 1e30 : rounding };
}

/**
 * @param {Frame} frame
 * @returns {Values}
 */
export function frameValuesOf(frame) {
    const { camera, device, layers, target, technique } = frame;
    const values = cameraValues(camera, device);
    const arrays = imageOf(frame, HALF_DEPTH);
    const topRank = layers.reduce((most, { rank }) => Math.max(most, rank), 0);
    const ordersGain = tables.techniques[technique].ordersGain && !target.clamps && !target.samples;
    if (topRank > DEEP_STACK.ranks)
        values.slack.tie_place = Math.max(values.slack.tie_place, DEEP_STACK.leastTies * tuning.least_tie);
    values.view.clamps_color = Number(target.clamps);
    return {
        ...values,
        size: { has_light: 1 },
        texel: { width: 1 / arrays.width, height: 1 / arrays.height },
        window: { width: target.width, height: target.height },
        point: { zero_to_one: Number(device.reversed) },
        round: { most_gain: ordersGain ? tuning.most_gain : 0 },
        // A layer in the very plane of a face lies on it.
        mark: { ordered: Number(topRank > 0 || Boolean(frame.between)), spread: (device.reversed ? -1 : 1) * tuning.nudge_units * depthUnitOf(frame) },
    };
}

/**
 * @param {Frame} frame
 * @returns {(layer: Layer, negated: number) => Values} Gives the values of one layer's draws; mostly the same object for the same values.
 */
export function drawValuesOf(frame) {
    const { averages } = tables.techniques[frame.technique];
    const hasSolids = !frame.isBackdrop && frame.output === 0;
    const perFactor = frame.device.reversed ? 1 : -1;
    const perUnit = depthUnitOf(frame) * nearnessOf(frame.camera).per_depth;
    /** @type {Values[]} The last for each rank. */
    const known = [];
    return ({ kind, rank, offsetFactor, offsetUnits, setBack, owner }, negated) => {
        // What is solid has been drawn, but must be a layer too in order to hide those that it ties with.
        const solid = kind.className === "prepass" && hasSolids && (rank === 0 || averages) ? SOLID_ALPHA : 0;
        const slope = perFactor * offsetFactor - setBack;
        const offset = perUnit * offsetUnits;
        const last = known[rank];
        const isSame = last && last.alpha.solid === solid && last.alpha.negated === negated &&
            last.order.offset_slope === slope && last.order.offset === offset && last.order.owner === owner;
        return isSame ? last : known[rank] = { alpha: { solid, negated }, order: { rank, offset_slope: slope, offset, owner } };
    };
}

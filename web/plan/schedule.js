// Lists the passes that draw a batch of layers.
import tables from "../oit.json" with { type: "json" };
import { Planner } from "./passes.js";

/** @import { Frame, Pass } from "./passes.js" */

/** What `oit_round.channel` may hold besides 0, which is for layers that pass all channels alike. */
const [RED, GREEN, BLUE, DENSEST] = [1, 2, 3, 4];
const [ONE, DST_COLOR] = [1, 0x0306];
/** Multiplies the target by one more than the source. */
const GAIN = { ...tables.blendings.add, sourceColor: DST_COLOR, destinationColor: ONE };

/**
 * Channels do not mix, so with a tint in view the technique runs once for each. What those runs
 * cannot give comes first: what a filter passes beyond 1, and the target's alpha.
 * @param {Planner} planner
 */
export function addLayers(planner) {
    const { layers, technique, ownAlpha } = planner.frame;
    const { steps } = tables.techniques[technique];
    if (!layers.some(({ kind }) => kind.tints))
        return planner.addSteps(steps);
    const [gainStep, alphaStep] = tables.coverSteps;
    const isFilter = (/** @type {Frame["layers"][number]} */ { kind }) => kind.tints && !kind.isFace;
    planner.addCover(gainStep, { layers: layers.filter(isFilter), blend: GAIN, writesAlpha: false }, DENSEST);
    if (!ownAlpha)
        planner.addCover(alphaStep, { layers: layers.filter((layer) => layer.kind.covers && !isFilter(layer)) }, 0);
    planner.addSteps(steps.filter((step) => step.forAllChannels), DENSEST);
    for (const channel of [RED, GREEN, BLUE])
        planner.addSteps(steps.filter((step) => !step.forAllChannels), channel);
}

/**
 * @param {Frame} frame
 * @returns {Pass[]} Those that fill one of the target's textures.
 */
export function planPasses(frame) {
    const planner = new Planner(frame);
    // Whole numbers cannot be blended, so only what is solid writes them.
    if (frame.output === 0 || frame.target.holdsIntegers)
        planner.addSolids();
    if (frame.target.holdsIntegers)
        return planner.passes;
    if (frame.target.depthBits)
        planner.addDepthCopy();
    addLayers(planner);
    if (frame.ownAlpha)
        planner.addAlphaTrace();
    return planner.passes;
}

/**
 * @param {Frame} frame
 * @returns {Pass[]} They leave the depth that plain blending would.
 */
export function planDepthTrace(frame) {
    const planner = new Planner(frame);
    planner.addDepthTrace();
    return planner.passes;
}

// Walks a technique's steps, and makes a whole pass of each. A pass holds every decision, so that
// running it needs none.
import tables from "../oit.json" with { type: "json" };
import { SOLID_ALPHA } from "./classes.js";
import { groupByMaterial } from "./draws.js";
import { DEPTH_COPY, HALF_DEPTH, imageOf, isHalved, SPREAD_DEPTH } from "./images.js";
import { cameraValues, isOblique, nearnessOf } from "./view.js";

/** @import { Camera } from "three" */
/** @import { Blend, Step } from "../oit.json" */
/** @import { Layer } from "./draws.js" */
/** @import { Image } from "./images.js" */
/** @import { Settings } from "./verdict.js" */
/** @import { Device, Values } from "./view.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * What three.js is drawing into.
 * @typedef {object} Target
 * @property {number} width
 * @property {number} height
 * @property {number} depthBits
 * @property {number} samples 0 for one.
 * @property {boolean} lendsDepth Whether its depth can be attached to twins of as many samples.
 * @property {boolean} clamps Whether it is fixed-point.
 */

/**
 * On a multisampled target, some steps draw into twins of their buffers, which have samples too.
 * @typedef {object} Twins
 * @property {number} samples 0: there are none.
 * @property {boolean} borrowDepth Whether they test the target's own depth, or else one sample of it.
 */

/**
 * @typedef {object} Frame
 * @property {string} technique
 * @property {Settings} settings
 * @property {number} peels How many layers a technique that peels takes one by one.
 * @property {Device} device
 * @property {Target} target
 * @property {Twins} twins
 * @property {Box} viewport
 * @property {Camera} camera
 * @property {Layer[]} layers
 * @property {boolean} ownAlpha Whether the target's alpha is blended by the materials' own factors.
 * @property {boolean} [isBackdrop] Whether it is what glass sees: nothing is drawn as solid, and its depth is one sample of several.
 * @property {{front?: Image, back?: Image}} [between] Only the fragments between these marks are drawn.
 */

/**
 * What is put around a material's code.
 * @typedef {object} Encoding
 * @property {string} [encoder] With none, the material's alpha alone is passed on.
 * @property {string} switches
 * @property {boolean} alphaOnly Whether the material's colour is of no use to it.
 */

/**
 * @typedef {object} Pass
 * @property {Image[]} targets With none, it draws into the host's.
 * @property {boolean} [copiesDepth] It fills its target from the host's depth.
 * @property {Image | "host"} [copiesColor] What it fills its target from. Samples are averaged.
 * @property {boolean} [findsFace] Whether it matters to later frames that it draws anything.
 * @property {number} [clearValue]
 * @property {string} [screen] Its fragment shader.
 * @property {Encoding} [encoding]
 * @property {Layer[]} layers
 * @property {Image | "host"} [testedDepth] Attached beside the targets.
 * @property {[string, Image | undefined][]} reads By sampler.
 * @property {Blend | "own" | null} blend
 * @property {"always" | "less" | "greater"} [depthTest] The last two pass at equal depth too.
 * @property {boolean} writesDepth
 * @property {boolean} writesColor
 * @property {boolean} writesAlpha
 * @property {{factor: number, units: number}} nudge Added to each layer's polygon offset.
 * @property {Box} viewport
 * @property {boolean} scissored Whether the host's scissor holds.
 * @property {Values} values
 */

const { buffers, tuning } = tables;
/** A pixel has only so many slots for layers that lie as close as a tie. A deeper stack is spread wider. */
const DEEP_STACK = { ranks: 16, leastTies: 16 };
/** In pixels of slope. With samples, gl_FragCoord.z may be that of any one of them, while w is the centre's. */
const SAMPLE_REACH = 1;
const ALPHA_ONLY = ["nearest", "bounds", "buckets", "slices", "edges", "paint", "reveal", "depth"];
const NO_NUDGE = { factor: 0, units: 0 };

/**
 * @param {Box} box
 * @param {{width: number, height: number}} bounds
 * @returns {Record<string, number>} The centres of its first and last pixels within them.
 */
function centresOf({ x, y, width, height }, bounds) {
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
function planResolution(frame, step, pass) {
    const halved = isHalved(frame, step.targets[0]);
    if (!tables.techniques[frame.technique].halfResolution || (step.classes && !halved))
        return;
    const full = frame.viewport;
    const half = { x: full.x >> 1, y: full.y >> 1, width: (full.width + 1) >> 1, height: (full.height + 1) >> 1 };
    const [across, up] = [full.width / half.width, full.height / half.height];
    Object.assign(pass.values, {
        pixel: { extra_width: across - 1, extra_height: up - 1, left: full.x - across * half.x, bottom: full.y - up * half.y },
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
function planNudge(frame, pass) {
    const { camera, device, target } = frame;
    const slope = frame.isBackdrop || (pass.targets.length && target.samples) ? tuning.multisampled_nudge_slope : tuning.nudge_slope;
    const towardEye = device.reversed ? 1 : -1;
    // three.js writes logarithmic depth from the fragment shader, so gl_FragCoord.z holds there too.
    const rounding = (tuning.depth_rounding + tuning.nudge_units * depthUnitOf(frame)) * Math.abs(pass.values.nearness.per_depth);
    pass.nudge = { factor: towardEye * slope, units: towardEye * tuning.nudge_units };
    pass.values.slack = { ...pass.values.slack, nudge: target.samples ? tuning.multisampled_nudge_slope + SAMPLE_REACH : slope, nearness: isOblique(camera) ? 1e30 : rounding };
}

/**
 * @param {string} encoder
 * @returns {Encoding}
 */
function encodingOf(encoder) {
    return { encoder, switches: "", alphaOnly: ALPHA_ONLY.includes(encoder) };
}

/** Makes the passes of one frame. */
export class Planner {
    /** @type {Pass[]} */
    passes = [];
    /** @type {Record<string, string>} The image that holds a buffer, where steps have swapped two. */
    #holders = {};
    /** @type {Record<string, Layer[]>} */
    #chosen = {};
    /** @type {Layer[] | undefined} */
    #byMaterial;
    #frame;
    #values;
    #isOrdered;
    /** @type {Set<string>} Those in view. */
    #classes = new Set();

    /** @param {Frame} frame */
    constructor(frame) {
        const { camera, device, target } = frame;
        this.#frame = frame;
        frame.layers.forEach(({ kind }) => this.#classes.add(kind.className));
        this.#isOrdered = frame.layers.some(({ rank }) => rank > 0);
        this.#values = cameraValues(camera, device);
        if (frame.layers.some(({ rank }) => rank > DEEP_STACK.ranks))
            this.#values.slack.tie_place = Math.max(this.#values.slack.tie_place, DEEP_STACK.leastTies * tuning.least_tie);
        this.#values.view.clamps_color = Number(target.clamps);
        this.#values.size = { has_light: 1 };
        this.#values.point = { zero_to_one: Number(device.reversed) };
        this.#values.mark = { ordered: Number(this.#isOrdered || Boolean(frame.between)), spread: (device.reversed ? -1 : 1) * tuning.nudge_units * depthUnitOf(frame) };
    }

    /** @param {Step[]} steps Those that draw what is solid into the host's target. */
    addFirst(steps) {
        steps.forEach((step) => this.#addStep(step));
    }

    addDepthCopy() {
        const scissored = !tables.techniques[this.#frame.technique].halfResolution;
        this.add({ targets: [this.#image(DEPTH_COPY)], copiesDepth: true, scissored });
        if (this.#frame.twins.samples && !this.#frame.twins.borrowDepth)
            this.#addStep(tables.spreadStep);
    }

    /** Each run of steps that peel is repeated for each layer. */
    addTechnique() {
        const { steps } = tables.techniques[this.#frame.technique];
        let start = 0;
        steps.forEach((step, index) => {
            if (step.peel && steps[index + 1]?.peel)
                return;
            for (let round = 0; round < (step.peel ? this.#frame.peels : 1); round++)
                steps.slice(start, index + 1).forEach((each) => this.#addLayerStep(each, round));
            start = index + 1;
        });
    }

    /** What plain blending leaves in the host's target besides colour: its alpha, and depth. */
    addTraces() {
        const { layers, ownAlpha } = this.#frame;
        const trace = { encoding: { switches: "", alphaOnly: true }, depthTest: this.#nearer(), writesColor: false };
        if (ownAlpha)
            planNudge(this.#frame, this.add({ ...trace, layers, blend: "own", writesAlpha: true }));
        const writers = layers.filter((layer) => layer.leavesDepth);
        if (writers.length)
            this.add({ ...trace, layers: writers, writesAlpha: false, writesDepth: true });
    }

    /**
     * @param {string} encoder
     * @param {Partial<Pass>} given
     * @returns {Pass} One that is no step of a technique, and draws all layers.
     */
    addDraws(encoder, given) {
        const pass = this.add({ layers: this.#frame.layers, encoding: encodingOf(encoder), depthTest: this.#nearer(), ...given });
        planNudge(this.#frame, pass);
        this.#clip(pass);
        return pass;
    }

    /** @returns {"less" | "greater"} */
    #nearer() {
        return this.#frame.device.reversed ? "greater" : "less";
    }

    /**
     * @param {string} buffer
     * @param {number} [samples]
     */
    #image(buffer, samples) {
        return imageOf(this.#frame, this.#holders[buffer] ?? buffer, samples);
    }

    /**
     * @param {Step} step
     * @returns {boolean} Whether it is meant for such a frame. WebGL2 always has several draw buffers.
     */
    #applies(step) {
        const { layers, target, twins } = this.#frame;
        return !step.oneBuffer && !(target.samples ? step.unpainted : step.painted) && (!step.average || twins.samples > 0) &&
            (!step.ordered || this.#isOrdered) && (!step.withLight || layers.some(({ kind }) => kind.hasLight));
    }

    /**
     * @param {string[]} classes
     * @param {boolean} inAnyOrder Then they go by material, since each change of material costs script time.
     * @returns {Layer[]} The same array for the same layers.
     */
    #layersOf(classes, inAnyOrder) {
        const all = inAnyOrder ? this.#byMaterial ??= groupByMaterial(this.#frame.layers) : this.#frame.layers;
        const present = classes.filter((name) => this.#classes.has(name));
        return this.#chosen[`${present},${inAnyOrder}`] ??= present.length ? all.filter(({ kind }) => present.includes(kind.className)) : [];
    }

    /**
     * @param {Step} step One that draws layers into buffers of colour.
     * @returns {Image | "host"}
     */
    #depthFor(step) {
        const { samples, borrowDepth } = this.#frame.twins;
        if (step.sampled && samples)
            return borrowDepth ? "host" : this.#image(SPREAD_DEPTH, samples);
        return this.#image(isHalved(this.#frame, step.targets[0]) ? HALF_DEPTH : DEPTH_COPY);
    }

    /**
     * @param {Step} step
     * @returns {Pass["reads"]}
     */
    #readsOf({ encoder, screen, source }) {
        const { reads } = encoder ? tables.encoders[encoder] : screen ? tables.screens[screen] : { reads: [] };
        return reads.map((name, index) => {
            const isMissing = name === DEPTH_COPY && !this.#frame.target.depthBits;
            return [buffers[name].sampler, isMissing ? undefined : this.#image(index === 0 && source ? source : name)];
        });
    }

    /**
     * @param {Partial<Pass>} given
     * @returns {Pass}
     */
    add(given) {
        const pass = {
            targets: [], layers: [], reads: [], blend: null, writesDepth: false, writesColor: true, writesAlpha: true,
            nudge: NO_NUDGE, viewport: this.#frame.viewport, scissored: true, values: { ...this.#values }, ...given,
        };
        this.passes.push(pass);
        return pass;
    }

    /**
     * @param {Step} step
     * @returns {Pass | undefined} Nothing if the step has nothing to do.
     */
    #addStep(step) {
        const frame = this.#frame;
        const { classes, encoder, screen, targets } = step;
        if (!this.#applies(step))
            return undefined;
        const layers = classes ? this.#layersOf(classes, targets.length > 0) : [];
        if (classes && !layers.length && step.clearValue === undefined)
            return undefined;
        const ownDepth = targets.length > 0 && buffers[targets[0]].format === "place";
        const pass = this.add({
            layers,
            screen: screen && tables.screens[screen].fragment,
            targets: targets.map((name) => this.#image(name, step.sampled ? frame.twins.samples : 0)),
            copiesColor: step.average ? this.#image(targets[0], frame.twins.samples) : undefined,
            reads: this.#readsOf(step),
            clearValue: step.clearValue,
            encoding: encoder ? encodingOf(encoder) : undefined,
            blend: tables.blendings[step.blending],
            depthTest: ownDepth ? (encoder ? "less" : "always") : encoder ? this.#nearer() : undefined,
            writesDepth: ownDepth || Boolean(step.writesDepth),
            writesColor: !step.noColor,
            writesAlpha: !step.noColor && (targets.length > 0 || !frame.ownAlpha),
        });
        if (encoder && targets.length && !ownDepth && frame.target.depthBits)
            pass.testedDepth = this.#depthFor(step);
        planResolution(frame, step, pass);
        return pass;
    }

    /**
     * @param {Step} step
     * @param {number} round Of peeling; the first has nothing to be behind.
     */
    #addLayerStep(step, round) {
        const pass = this.#addStep(step);
        if (pass?.encoding)
            planNudge(this.#frame, pass);
        if (pass?.encoding && (step.behind || step.levelWith || this.#frame.between))
            this.#clip(pass, round || !step.peel ? step.behind : undefined, step.levelWith);
        if (pass && step.swaps) {
            const [first, second] = step.swaps.map((name) => this.#holders[name] ?? name);
            Object.assign(this.#holders, { [step.swaps[0]]: second, [step.swaps[1]]: first });
        }
    }

    /**
     * Keeps only the fragments between two marks: those of a step's buffers, or else the frame's.
     * @param {Pass} pass
     * @param {string} [behind]
     * @param {string} [levelWith]
     */
    #clip(pass, behind, levelWith) {
        const { between } = this.#frame;
        const front = behind ? this.#image(behind) : between?.front;
        const back = levelWith ? this.#image(levelWith) : between?.back;
        /** @type {Encoding} */ (pass.encoding).switches += "#define OIT_CLIP\n";
        pass.reads.push(["oit_front", front], ["oit_back", back]);
        pass.values.clip = {
            ...pass.values.clip, has_front: front ? 1 : 0, has_back: levelWith ? 2 : back ? 1 : 0, scale: 1 + (pass.values.point.shrink ?? 0),
        };
    }
}

/**
 * @param {Frame} frame
 * @returns {Pass[]}
 */
export function planPasses(frame) {
    const { first } = tables.techniques[frame.technique];
    const planner = new Planner(frame);
    planner.addFirst(first);
    if (frame.target.depthBits)
        planner.addDepthCopy();
    planner.addTechnique();
    planner.addTraces();
    return planner.passes;
}

/**
 * @param {Frame} frame
 * @returns {(layer: Layer) => Values} Gives the values of one layer's draws; mostly the same object for the same values.
 */
export function drawValuesOf(frame) {
    const { averages } = tables.techniques[frame.technique];
    const perFactor = frame.device.reversed ? 1 : -1;
    const perUnit = depthUnitOf(frame) * nearnessOf(frame.camera).per_depth;
    /** @type {Values[]} The last for each rank. */
    const known = [];
    return ({ kind, rank, offsetFactor, offsetUnits, setBack }) => {
        // What is solid has been drawn, but must be a layer too in order to hide those that it ties with.
        const solid = kind.className === "prepass" && !frame.isBackdrop && (rank === 0 || averages) ? SOLID_ALPHA : 0;
        const slope = perFactor * offsetFactor - setBack;
        const offset = perUnit * offsetUnits;
        const last = known[rank];
        const isSame = last && last.alpha.solid === solid && last.order.offset_slope === slope && last.order.offset === offset;
        return isSame ? last : known[rank] = { alpha: { solid }, order: { rank, offset_slope: slope, offset } };
    };
}

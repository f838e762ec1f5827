// Walks a technique's steps, and makes a whole pass of each. A pass holds every decision, so that
// running it needs none.
import tables from "../oit.json" with { type: "json" };
import { groupByMaterial } from "./draws.js";
import { DEPTH_COPY, HALF_DEPTH, imageOf, isHalved, SPREAD_DEPTH } from "./images.js";
import { frameValuesOf, planNudge, planResolution } from "./values.js";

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
 * @property {boolean} clamps Whether the texture that the frame fills is fixed-point.
 * @property {boolean} [holdsFullFloats]
 * @property {boolean} holdsIntegers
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
 * @property {number} output Which of the target's textures it fills, from the materials' outputs of that location.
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
 * @property {number} output The location of the output that it reads.
 * @property {number} location Where it writes. If that differs from `output` and is not 0, the material's own output goes there.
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
 * @property {number} onlyChannel From 1 for red; 0 for all.
 * @property {number} output Which of the host's textures it draws into, if any.
 * @property {boolean} [negates] Whether its layers give their light negated.
 * @property {{factor: number, units: number}} nudge Added to each layer's polygon offset.
 * @property {Box} viewport
 * @property {boolean} scissored Whether the host's scissor holds.
 * @property {Values} values
 */

const { buffers } = tables;
const CHANNELS = 3;
const NO_NUDGE = { factor: 0, units: 0 };

const ORDERS = {
    listed: (/** @type {Layer[]} */ layers) => layers,
    /** Each change of material costs script time. */
    any: groupByMaterial,
    frontFirst: (/** @type {Layer[]} */ layers) => layers.reverse().sort((first, second) => second.rank - first.rank),
};

/**
 * @param {Step} step
 * @returns {keyof ORDERS}
 */
function orderFor({ targets, byRank }) {
    if (!targets.length)
        return "listed";
    return byRank ? "frontFirst" : "any";
}

/** Makes passes for the layers of one frame. */
export class Planner {
    /** @type {Pass[]} */
    passes = [];
    /** @type {Record<string, string>} The image that holds a buffer, where steps have swapped two. */
    #holders = {};
    /** @type {Record<string, Layer[]>} */
    #chosen = {};
    #channel = 0;
    #subtracts;
    #values;
    #isOrdered;
    /** @type {Set<string>} Those in view. */
    #classes = new Set();

    /** @param {Frame} frame */
    constructor(frame) {
        /** @readonly */
        this.frame = frame;
        frame.layers.forEach(({ kind }) => this.#classes.add(kind.className));
        this.#isOrdered = frame.layers.some(({ rank }) => rank > 0);
        this.#subtracts = frame.layers.some(({ kind }) => kind.subtracts);
        this.#values = frameValuesOf(frame);
    }

    addSolids() {
        tables.techniques[this.frame.technique].first.forEach((step) => this.#addStep(step));
    }

    addDepthCopy() {
        const scissored = !tables.techniques[this.frame.technique].halfResolution;
        this.add({ targets: [this.#image(DEPTH_COPY)], copiesDepth: true, scissored });
        if (this.frame.twins.samples && !this.frame.twins.borrowDepth)
            this.#addStep(tables.spreadStep);
    }

    /**
     * @param {Step[]} steps Each run of those that peel is repeated for each layer.
     * @param {number} [channel] The one whose cover the layers give, and that the host gets.
     */
    addSteps(steps, channel = 0) {
        this.#channel = channel;
        let start = 0;
        steps.forEach((step, index) => {
            if (step.peel && steps[index + 1]?.peel)
                return;
            for (let round = 0; round < (step.peel ? this.frame.peels : 1); round++)
                steps.slice(start, index + 1).forEach((each) => this.#addLayerStep(each, round));
            start = index + 1;
        });
    }

    /**
     * @param {Step} step
     * @param {Partial<Pass> & Pick<Pass, "layers">} given In place of what the step says.
     * @param {number} channel
     */
    addCover(step, given, channel) {
        this.#channel = channel;
        if (given.layers.length)
            Object.assign(this.#addLayerStep(step, 0) ?? {}, given);
    }

    /** Blends the host's alpha by each material's own factors. */
    addAlphaTrace() {
        planNudge(this.frame, this.#addTrace({ blend: "own" }));
    }

    addDepthTrace() {
        this.#addTrace({ writesAlpha: false, writesDepth: true });
    }

    addPlainDraws() {
        this.add({ layers: this.frame.layers, encoding: this.#encodingOf("plain", true), depthTest: this.#nearer(), writesDepth: true, blend: "own" });
    }

    /**
     * @param {string} encoder
     * @param {Partial<Pass>} given
     * @returns {Pass} One that is no step of a technique, and draws all layers.
     */
    addDraws(encoder, given) {
        const pass = this.add({ layers: this.frame.layers, encoding: this.#encodingOf(encoder, false), depthTest: this.#nearer(), ...given });
        planNudge(this.frame, pass);
        this.#clip(pass);
        return pass;
    }

    /**
     * @param {Partial<Pass>} given
     * @returns {Pass}
     */
    #addTrace(given) {
        return this.add({ layers: this.frame.layers, encoding: this.#encodingOf(undefined, true), depthTest: this.#nearer(), writesColor: false, ...given });
    }

    /**
     * @param {string | undefined} encoder
     * @param {boolean} intoHost
     * @returns {Encoding}
     */
    #encodingOf(encoder, intoHost) {
        const { output, target } = this.frame;
        const alphaOnly = !encoder || Boolean(tables.encoders[encoder].alphaOnly);
        return { encoder, switches: "", alphaOnly, output: target.holdsIntegers ? 0 : output, location: intoHost ? output : 0 };
    }

    /** @returns {"less" | "greater"} */
    #nearer() {
        return this.frame.device.reversed ? "greater" : "less";
    }

    /**
     * @param {string} buffer
     * @param {number} [samples]
     */
    #image(buffer, samples) {
        return imageOf(this.frame, this.#holders[buffer] ?? buffer, samples);
    }

    /**
     * @param {Step} step
     * @returns {boolean} Whether it is meant for such a frame. WebGL2 always has several draw buffers.
     */
    #applies(step) {
        const { layers, target, twins } = this.frame;
        return !step.oneBuffer && !(target.samples ? step.unpainted : step.painted) && (!step.average || twins.samples > 0) &&
            (!step.ordered || this.#isOrdered) && (!step.withLight || layers.some(({ kind }) => kind.hasLight));
    }

    /**
     * @param {string[]} classes
     * @param {keyof ORDERS} order
     * @returns {Layer[]} The same array for the same layers.
     */
    #layersOf(classes, order) {
        const present = classes.filter((name) => this.#classes.has(name));
        const choose = () => ORDERS[order](this.frame.layers.filter(({ kind }) => present.includes(kind.className)));
        return present.length ? this.#chosen[`${present},${order}`] ??= choose() : [];
    }

    /**
     * @param {Step} step One that draws layers into buffers of colour.
     * @returns {Image | "host"}
     */
    #depthFor(step) {
        const { samples, borrowDepth } = this.frame.twins;
        if (step.sampled && samples)
            return borrowDepth ? "host" : this.#image(SPREAD_DEPTH, samples);
        return this.#image(isHalved(this.frame, step.targets[0]) ? HALF_DEPTH : DEPTH_COPY);
    }

    /**
     * @param {Step} step
     * @returns {Pass["reads"]}
     */
    #readsOf({ encoder, screen, source }) {
        const { reads } = encoder ? tables.encoders[encoder] : screen ? tables.screens[screen] : { reads: [] };
        return reads.map((name, index) => {
            const isMissing = name === DEPTH_COPY && !this.frame.target.depthBits;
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
            onlyChannel: 0, output: this.frame.output,
            nudge: NO_NUDGE, viewport: this.frame.viewport, scissored: true, values: { ...this.#values }, ...given,
        };
        this.passes.push(pass);
        return pass;
    }

    /**
     * @param {Step} step
     * @returns {Pass | undefined} Nothing if the step has nothing to do.
     */
    #addStep(step) {
        const frame = this.frame;
        const { classes, encoder, screen, targets } = step;
        if (!this.#applies(step))
            return undefined;
        const layers = classes ? this.#layersOf(classes, orderFor(step)) : [];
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
            encoding: encoder ? this.#encodingOf(encoder, !targets.length) : undefined,
            blend: tables.blendings[step.blending],
            depthTest: ownDepth ? (encoder ? "less" : "always") : encoder ? this.#nearer() : undefined,
            writesDepth: ownDepth || Boolean(step.writesDepth),
            writesColor: !step.noColor,
            writesAlpha: !step.noColor && (targets.length > 0 || (!frame.ownAlpha && !this.#channel)),
            onlyChannel: !targets.length && this.#channel <= CHANNELS ? this.#channel : 0,
        });
        pass.values.round = { ...pass.values.round, channel: this.#channel };
        if (encoder && targets.length && !ownDepth && frame.target.depthBits)
            pass.testedDepth = this.#depthFor(step);
        planResolution(frame, step, pass);
        return pass;
    }

    /**
     * @param {Step} step
     * @param {number} round Of peeling; the first has nothing to be behind.
     * @returns {Pass | undefined}
     */
    #addLayerStep(step, round) {
        const pass = this.#addStep(step);
        if (pass?.encoding)
            planNudge(this.frame, pass);
        if (pass?.encoding && (step.behind || step.levelWith || this.frame.between))
            this.#clip(pass, round || !step.peel ? step.behind : undefined, step.levelWith);
        if (pass && step.swaps) {
            const [first, second] = step.swaps.map((name) => this.#holders[name] ?? name);
            Object.assign(this.#holders, { [step.swaps[0]]: second, [step.swaps[1]]: first });
        }
        if (pass && this.#subtracts && !step.targets.length && (step.screen || step.classes?.includes("additive")))
            this.#addNegativeLight(pass);
        return pass;
    }

    /**
     * A fixed-point host would clamp negative light away, so that is negated and subtracted.
     * @param {Pass} pass One into the host.
     */
    #addNegativeLight(pass) {
        if (!this.frame.target.clamps)
            return;
        const { layers, values } = pass;
        const negative = layers.filter(({ kind }) => kind.subtracts);
        pass.layers = layers.filter(({ kind }) => !kind.subtracts);
        this.passes.push({
            ...pass, layers: negative, blend: tables.blendings.subtract, negates: true,
            values: { ...values, round: { ...values.round, negated: Number(Boolean(pass.screen)) } },
        });
    }

    /**
     * Keeps only the fragments between two marks: those of a step's buffers, or else the frame's.
     * @param {Pass} pass
     * @param {string} [behind]
     * @param {string} [levelWith]
     */
    #clip(pass, behind, levelWith) {
        const { between } = this.frame;
        const front = behind ? this.#image(behind) : between?.front;
        const back = levelWith ? this.#image(levelWith) : between?.back;
        /** @type {Encoding} */ (pass.encoding).switches += "#define OIT_CLIP\n";
        pass.reads.push(["oit_front", front], ["oit_back", back]);
        pass.values.clip = { ...pass.values.clip, has_front: front ? 1 : 0, has_back: levelWith ? 2 : back ? 1 : 0 };
    }
}

// Plans what `transmission` glass sees.
//
// three.js draws the opaque things into a target of its own, in linear light, and its glass looks at
// that. These passes add to it all that lies behind each pixel's nearest face of glass. They mark the
// nearest faces, and then go from the back: the technique draws the layers between two faces, and
// each face is drawn looking at what is there so far. Faces past the marked ones are tinted layers.
import tables from "../oit.json" with { type: "json" };
import { farFaceKindOf, SEEN_BY_FACE } from "./classes.js";
import { DEPTH_COPY, imageOf } from "./images.js";
import { Planner } from "./passes.js";
import { addLayers } from "./schedule.js";
import { giveSight, makeSight } from "./sight.js";
import { centresOf } from "./values.js";

/** @import { Step } from "../oit.json" */
/** @import { Layer } from "./draws.js" */
/** @import { Image } from "./images.js" */
/** @import { Frame, Pass } from "./passes.js" */
/** @import { Sight } from "./sight.js" */

/**
 * @typedef {object} Glass
 * @property {Layer[]} faces Its draws, of kind FACE.
 * @property {number} depth How many faces a pixel is taken to have, at most.
 * @property {boolean} mayBeDeeper Whether one more is worth looking for, for later frames.
 */

/** So many faces bend and blur what is behind them: both sides of a bottle's two walls. */
export const BENDING_FACES = 4;
const ALPHA = 4;

class BackdropPlanner {
    /** @type {Pass[]} */
    passes = [];
    /** @type {Image[]} The nearest first. */
    #marks = [];
    /** @type {Image[]} For sight: what lies behind each face that has been drawn, the nearest first. */
    #seen = [];
    /** @type {Image | undefined} For sight. */
    #owners;
    #frame;
    #glass;
    #picture;
    #depth;

    /**
     * @param {Frame} frame
     * @param {Glass} glass
     */
    constructor(frame, glass) {
        // The work is done with one sample. The glass's own filter is wider than a pixel.
        this.#frame = { ...frame, target: { ...frame.target, samples: 0 } };
        this.#glass = glass;
        this.#picture = this.#image("backdrop", "halfFloats");
        this.#depth = imageOf(frame, DEPTH_COPY);
        // Sight outlasts these passes, and three.js makes the backdrops of all cameras first.
        if (glass.faces.some(({ owner }) => owner >= 0))
            this.#owners = this.#image(`owners for ${frame.camera.id}`, "bytes");
    }

    /**
     * @param {number} face All deeper ones have been added.
     * @returns {Sight | undefined}
     */
    sightOf(face) {
        return this.#owners && makeSight(face, this.#owners, this.#seen);
    }

    addMarks() {
        const { depth, mayBeDeeper } = this.#glass;
        if (this.#owners)
            this.#add({ targets: [this.#owners], clearValue: 1 });
        for (let face = 0; face < Math.min(depth, BENDING_FACES); face++) {
            const mark = this.#image(`face ${face}`, "floatDepth");
            const [search, ...screens] = face ? tables.nextFaceSteps : tables.firstFaceSteps;
            // Glass also looks beside itself. The screens give those pixels the marks of the glass nearby.
            const widens = this.#frame.layers.length > 0;
            this.#addSearch(widens ? this.#marksNamed(search.targets[0], mark) : mark, this.#owners);
            for (const step of widens ? screens.filter(({ asks }) => !asks) : [])
                this.#addMarkScreen(step, mark);
            this.#marks.push(mark);
        }
        if (mayBeDeeper)
            this.#addSearch(imageOf(this.#frame, "found"));
    }

    addPicture() {
        const { layers } = this.#frame;
        const { depth, faces } = this.#glass;
        const farFaces = depth > BENDING_FACES ? faces.map((face) => ({ ...face, kind: farFaceKindOf(face.item.material) })) : [];
        this.#add({ targets: [this.#depth], copiesDepth: true });
        this.#add({ targets: [this.#picture], copiesColor: "host" });
        for (let face = this.#marks.length - 1; face >= 0; face--) {
            this.#addLayers(face === this.#marks.length - 1 ? [...layers, ...farFaces] : layers, face);
            if (face > 0)
                this.#addFace(face);
        }
        this.#add({ screen: tables.screens.copy.fragment, reads: [["oit_picture", this.#picture]] });
    }

    /**
     * @param {string} name
     * @param {Image["storage"]} storage
     * @returns {Image}
     */
    #image(name, storage) {
        const { width, height } = this.#frame.target;
        return { name, storage, width, height, channels: 4, layers: 0, samples: 0 };
    }

    /**
     * @param {Partial<Pass>} given One that draws no layers.
     * @returns {Pass}
     */
    #add(given) {
        const pass = new Planner({ ...this.#frame, layers: [] }).add(given);
        this.passes.push(pass);
        return pass;
    }

    /**
     * @param {Partial<Pass>} given
     * @param {string} encoder
     * @param {Image} [front]
     * @param {Image} [back]
     */
    #addGlassPass(given, encoder, front, back) {
        const planner = new Planner({ ...this.#frame, layers: this.#glass.faces, between: { front, back } });
        this.passes.push(planner.addDraws(encoder, { ...given, writesDepth: true }));
    }

    /**
     * @param {Image} target It gets the nearest face behind those that are marked.
     * @param {Image} [owners] That face's channel gets its owner.
     */
    #addSearch(target, owners) {
        const channel = this.#marks.length + 1;
        this.#addGlassPass({
            targets: owners ? [target, owners] : [target], onlyChannel: channel, writesAlpha: channel === ALPHA,
            clearValue: 1, depthTest: "less", findsFace: true,
        }, "nearest", this.#marks.at(-1));
    }

    /**
     * @param {string} name Of a buffer in the steps that mark faces.
     * @param {Image} mark The one that they fill.
     * @returns {Image}
     */
    #marksNamed(name, mark) {
        return { back: mark, front: this.#marks.at(-1) }[name] ?? imageOf(this.#frame, name);
    }

    /**
     * @param {Step} step
     * @param {Image} mark
     */
    #addMarkScreen({ screen = "", source, targets }, mark) {
        const { fragment, reads } = tables.screens[screen];
        this.#add({
            screen: fragment, targets: [this.#marksNamed(targets[0], mark)], depthTest: "always", writesDepth: true,
            reads: reads.map((name, index) => [tables.buffers[name].sampler, this.#marksNamed(index === 0 && source ? source : name, mark)]),
        }).values.region = centresOf(this.#frame.viewport, this.#frame.target);
    }

    /** @param {number} face */
    #addFace(face) {
        const seen = { ...this.#image(this.#owners ? `seen by ${face} for ${this.#frame.camera.id}` : "seen", "halfFloats"), mipmaps: true };
        const sight = this.sightOf(face);
        const layers = this.#glass.faces.map((layer) => giveSight({ ...layer }, sight));
        this.#add({ targets: [seen], copiesColor: this.#picture });
        this.#addGlassPass({ layers, targets: [this.#picture], testedDepth: this.#depth, reads: [[SEEN_BY_FACE, seen]], blend: "own" },
            "plain", this.#marks[face - 1], this.#marks[face]);
        this.#seen.unshift(seen);
    }

    /**
     * @param {Layer[]} layers
     * @param {number} face They are drawn where they lie behind it, and before the next.
     */
    #addLayers(layers, face) {
        if (!layers.length)
            return;
        const planner = new Planner({ ...this.#frame, layers, between: { front: this.#marks[face], back: this.#marks[face + 1] } });
        addLayers(planner);
        for (const pass of planner.passes)
            this.passes.push(pass.targets.length ? pass : { ...pass, targets: [this.#picture], testedDepth: pass.encoding && this.#depth });
    }
}

/**
 * @param {Frame} frame Its target is three.js's, with the opaque things in it.
 * @param {Glass} glass
 * @returns {{passes: Pass[], sight: Sight | undefined}} Only the last pass changes the target. The sight is the nearest faces'.
 */
export function planBackdrop(frame, glass) {
    const planner = new BackdropPlanner(frame, glass);
    planner.addMarks();
    if (glass.depth > 1 || frame.layers.length)
        planner.addPicture();
    return { passes: planner.passes, sight: planner.sightOf(0) };
}

/**
 * @param {Frame} frame Its layers are glass that hides what is behind it.
 * @returns {Pass[]} They draw it into the host.
 */
export function planNearestFaces(frame) {
    const planner = new Planner(frame);
    planner.addPlainDraws();
    return planner.passes;
}

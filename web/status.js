// Keeps the status that the app reads, and reports each fallback once.
import { PLAIN } from "./plan/tiers.js";

/** @import { Material } from "three" */
/** @import { Layer } from "./plan/draws.js" */

/**
 * @typedef {object} Status
 * @property {string} technique What the last frame with layers used.
 * @property {string} tier What frames ask for, after the gate and the frame times.
 * @property {number} framesAccumulated
 * @property {number} framesSkipped Frames with layers that three.js drew itself.
 * @property {number} materialsAdopted
 * @property {string[]} adoptedLate The names of the last 100 materials that came after the first frame.
 * @property {{name: string, reason: string}[]} drawnDirectly Up to 100 transparent materials that
 *     three.js drew itself when they were last in view.
 */

const MOST_NAMES = 100;

/**
 * @param {Material} material
 * @returns {string}
 */
export function nameOf(material) {
    return material.name || `${material.type} ${material.id}`;
}

export class Ledger {
    /** @type {Status} */
    status = {
        technique: PLAIN, tier: PLAIN, framesAccumulated: 0, framesSkipped: 0, materialsAdopted: 0, adoptedLate: [], drawnDirectly: [],
    };
    /** @type {WeakMap<Material, Status["drawnDirectly"][number]>} */
    #entries = new WeakMap();
    /** @type {Set<string>} */
    #said = new Set();
    #isCounted = true;
    #report;

    /** @param {(message: string) => void} report */
    constructor(report) {
        this.#report = report;
    }

    /** @param {string} message */
    say(message) {
        if (!this.#said.has(message))
            this.#report(`oitc: ${message}`);
        this.#said.add(message);
    }

    /** @param {Material} material */
    adopted(material) {
        const { status } = this;
        status.materialsAdopted++;
        if (status.framesAccumulated + status.framesSkipped > 0)
            status.adoptedLate = [...status.adoptedLate, nameOf(material)].slice(-MOST_NAMES);
    }

    /**
     * @param {Material} material
     * @param {string} reason
     */
    leftDirect(material, reason) {
        const known = this.#entries.get(material);
        if (known) {
            known.reason = reason;
            return;
        }
        const entry = { name: nameOf(material), reason };
        this.#entries.set(material, entry);
        this.status.drawnDirectly = [...this.status.drawnDirectly, entry].slice(-MOST_NAMES);
    }

    /**
     * @param {Material} material
     * @param {string} reason
     */
    refused(material, reason) {
        this.leftDirect(material, reason);
        this.say(`three.js draws ${nameOf(material)} itself, since ${reason}`);
    }

    /** One frame may draw several batches. */
    beginFrame() {
        this.#isCounted = false;
    }

    /**
     * @param {string} technique
     * @param {Layer[]} layers Those that it drew.
     */
    drew(technique, layers) {
        const { status } = this;
        status.technique = technique;
        if (!this.#isCounted)
            status[technique === PLAIN ? "framesSkipped" : "framesAccumulated"]++;
        this.#isCounted = true;
        for (const { item: { material } } of status.drawnDirectly.length ? layers : []) {
            const entry = this.#entries.get(material);
            if (entry && this.#entries.delete(material))
                status.drawnDirectly = status.drawnDirectly.filter((other) => other !== entry);
        }
    }
}

// The uniforms of a material with a hook, which all its variants share, so that an update reaches them all.
//
// Each variant gets a flat copy that holds the very same `{ value }` objects. Copies that inherited
// from the shared set would each have a hidden class of their own, and slow three.js's code down.
import { UniformsLib } from "three";

/** @typedef {Record<string, import("three").IUniform>} Uniforms */

export class SharedUniforms {
    /** @type {Uniforms} What hooks see, and may keep. */
    all = {};
    /** @type {string[]} Those that three.js does not set itself. */
    #appNames = [];
    /** @type {Map<unknown, Uniforms>} */
    #copies = new Map();

    /**
     * @param {Uniforms} uniforms
     * @param {string[]} appNames More of them.
     */
    adopt(uniforms, appNames = []) {
        this.all = uniforms;
        this.#appNames = [...new Set([...this.#appNames, ...appNames])].filter((name) => !(name in UniformsLib.lights));
        for (const copy of this.#copies.values())
            for (const name in uniforms)
                if (!(name in UniformsLib.lights))
                    copy[name] = uniforms[name];
    }

    /** An app may replace a whole uniform, and not only its value. */
    follow() {
        const [copy] = this.#copies.values();
        if (copy && this.#appNames.some((name) => copy[name] !== this.all[name]))
            this.adopt(this.all);
    }

    /**
     * @param {unknown} owner Its earlier copy is no longer kept up to date.
     * @returns {Uniforms}
     */
    copyFor(owner) {
        // three.js points the lights at one scene's, and remembers for each variant which.
        const copy = Object.fromEntries(Object.entries(this.all).map(([name, uniform]) =>
            [name, name in UniformsLib.lights ? { ...uniform } : uniform]));
        this.#copies.set(owner, copy);
        return copy;
    }
}

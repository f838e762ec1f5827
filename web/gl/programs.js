// Sets the templates' uniforms. They are no part of any material's, so three.js passes over them.
import tables from "../oit.json" with { type: "json" };

/** @import { Pass } from "../plan/passes.js" */
/** @import { Values } from "../plan/view.js" */

/** @type {Record<string, string[]>} By the name of each value, without its uniform's "oit_". */
const LANES = Object.fromEntries(Object.entries(tables.lanes).map(([name, lanes]) => [name.slice("oit_".length), lanes]));
const PASS_VALUES = Object.keys(LANES).filter((name) => name !== "alpha" && name !== "order");

/**
 * @param {string} name
 * @param {Values} values
 * @returns {number[]}
 */
export function vectorOf(name, values) {
    const given = values[name];
    return LANES[name].map((lane) => given?.[lane] ?? 0);
}

/**
 * three.js deals its units from the first up, and uploads through the last.
 * @param {number} unitCount
 * @param {number} read Its index among a pass's.
 * @returns {number}
 */
export function unitOf(unitCount, read) {
    return unitCount - 2 - read;
}

/** A uniform that is set for each draw. */
class DrawUniform {
    #held = [0, 0, 0, 0];
    #location;

    /** @param {WebGLUniformLocation | null} location */
    constructor(location) {
        this.#location = location;
    }

    /**
     * @param {WebGL2RenderingContext} gl
     * @param {number[]} vector
     */
    set(gl, vector) {
        const held = this.#held;
        if (this.#location && (held[0] !== vector[0] || held[1] !== vector[1] || held[2] !== vector[2] || held[3] !== vector[3]))
            gl.uniform4fv(this.#location, this.#held = vector);
    }
}

/** @type {WeakMap<WebGLProgram, Program>} */
const programs = new WeakMap();

export class Program {
    /** @type {string | undefined} The log, if it did not link. */
    failure;
    /** @type {Map<string, WebGLUniformLocation | null>} */
    #locations = new Map();
    /** @type {WeakRef<Pass> | undefined} The one whose values it holds. */
    #pass;
    #gl;

    /**
     * @param {WebGL2RenderingContext} gl
     * @param {WebGLProgram} handle
     * @returns {Program}
     */
    static of(gl, handle) {
        const program = programs.get(handle) ?? new Program(gl, handle);
        programs.set(handle, program);
        return program;
    }

    /**
     * @param {WebGL2RenderingContext} gl
     * @param {WebGLProgram} handle
     */
    constructor(gl, handle) {
        this.#gl = gl;
        this.handle = handle;
        if (!gl.getProgramParameter(handle, gl.LINK_STATUS))
            this.failure = gl.getProgramInfoLog(handle) ?? "";
        this.alpha = new DrawUniform(this.#locate("oit_alpha"));
        this.order = new DrawUniform(this.#locate("oit_order"));
    }

    /**
     * The program must be in use.
     * @param {Pass} pass
     * @param {number} unitCount
     */
    enter(pass, unitCount) {
        if (this.#pass?.deref() === pass)
            return;
        this.#pass = new WeakRef(pass);
        for (const name of PASS_VALUES) {
            const location = this.#locate(`oit_${name}`);
            if (location)
                this.#gl.uniform4fv(location, vectorOf(name, pass.values));
        }
        pass.reads.forEach(([sampler], read) => this.#gl.uniform1i(this.#locate(sampler), unitOf(unitCount, read)));
    }

    /**
     * @param {string} name
     * @returns {WebGLUniformLocation | null}
     */
    #locate(name) {
        if (!this.#locations.has(name))
            this.#locations.set(name, this.failure === undefined ? this.#gl.getUniformLocation(this.handle, name) : null);
        return this.#locations.get(name) ?? null;
    }
}

// Sets the templates' uniforms. They are no part of any material's, so three.js passes over them.
import tables from "../oit.json" with { type: "json" };

/** @import { Pass } from "../plan/passes.js" */
/** @import { Sight } from "../plan/sight.js" */
/** @import { Values } from "../plan/view.js" */

/** @type {Record<string, string[]>} By the name of each value, without its uniform's "oit_". */
const LANES = Object.fromEntries(Object.entries(tables.lanes).map(([name, lanes]) => [name.slice("oit_".length), lanes]));
const UNIFORMS = Object.fromEntries(Object.keys(LANES).map((name) => [name, `oit_${name}`]));
const DRAW_VALUES = ["alpha", "order"];
const PASS_VALUES = Object.keys(LANES).filter((name) => !DRAW_VALUES.includes(name));

/** @type {WeakMap<object, Float32Array>} */
const vectors = new WeakMap();
const ZERO = new Float32Array(4);

/**
 * @param {string} name
 * @param {Values} values
 * @returns {Float32Array}
 */
function vectorOf(name, values) {
    const given = values[name];
    if (given && !vectors.has(given))
        vectors.set(given, Float32Array.from(LANES[name], (lane) => given[lane] ?? 0));
    return vectors.get(given) ?? ZERO;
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

/** The images of sight follow the most that any pass reads. */
export const FIRST_SIGHT_READ = 5;

/** @type {WeakMap<WebGLProgram, Program>} */
const programs = new WeakMap();

export class Program {
    /** @type {string | undefined} The log, if it did not link. */
    failure;
    /** @type {Map<string, WebGLUniformLocation | null>} */
    #locations = new Map();
    /** @type {WeakRef<Pass> | undefined} The one whose values it holds. */
    #pass;
    /** @type {Values | undefined} */
    #drawValues;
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
        this.#upload(PASS_VALUES, pass.values);
        pass.reads.forEach(([sampler], read) => this.#gl.uniform1i(this.#locate(sampler), unitOf(unitCount, read)));
    }

    /** @param {Values} values The program must be in use. */
    setDrawValues(values) {
        if (values !== this.#drawValues)
            this.#upload(DRAW_VALUES, this.#drawValues = values);
    }

    /**
     * The program must be in use.
     * @param {Sight} sight
     * @param {number} owner
     * @param {number} unitCount
     */
    setSight({ face, reads }, owner, unitCount) {
        this.#gl.uniform1f(this.#locate("oit_owner"), owner);
        this.#gl.uniform1i(this.#locate("oit_face"), face);
        reads.forEach(([sampler], read) => this.#gl.uniform1i(this.#locate(sampler), unitOf(unitCount, FIRST_SIGHT_READ + read)));
    }

    /**
     * @param {string[]} names
     * @param {Values} values
     */
    #upload(names, values) {
        for (const name of names) {
            const location = this.#locate(UNIFORMS[name]);
            if (location)
                this.#gl.uniform4fv(location, vectorOf(name, values));
        }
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

// Copies of a material that follow every edit to it.
//
// They are flat. One that inherited from its material would have a hidden class of its own, and
// one with accessors a call for each field; either makes three.js's code several times slower.
import { DoubleSide } from "three";

/** @import { Material } from "three" */

/** three.js counts up from 0, and takes -1 for none. */
let lastId = -1;

/** @type {PropertyDescriptor & ThisType<{oitSource: {uniformsNeedUpdate: boolean}}>} The one field that three.js writes. */
const UNIFORMS_NEED_UPDATE = {
    get() {
        return this.oitSource.uniformsNeedUpdate;
    },
    set(value) {
        this.oitSource.uniformsNeedUpdate = value;
    },
};

/**
 * Unlike an assignment, it calls no setter of the prototype's.
 * @param {object} copy
 * @param {string} key
 * @param {unknown} value
 */
function define(copy, key, value) {
    const isPassedOn = key === "uniformsNeedUpdate";
    Object.defineProperty(copy, key, isPassedOn ? UNIFORMS_NEED_UPDATE : { value, writable: true, enumerable: true, configurable: true });
}

export class Mirror {
    /** @type {string[]} */
    #keys = [];
    /** @type {unknown[]} What the material held under each key, when last it was looked at. */
    #values = [];
    /** @type {{copy: Record<string, unknown>, own: Record<string, unknown>}[]} */
    #copies = [];
    #version = 0;
    #source;

    /** @param {Material} material */
    constructor(material) {
        this.#source = /** @type {Material & Record<string, any>} */ (material);
    }

    /** @returns {boolean} Whether the material has changed. */
    follow() {
        const source = this.#source;
        const keys = this.#keys;
        const values = this.#values;
        let hasChanged = false;
        let index = 0;
        for (const key in source) {
            const value = source[key];
            if (key !== keys[index])
                return this.#followKeys();
            if (value !== values[index]) {
                this.#followValue(index, value);
                hasChanged = true;
            }
            index++;
        }
        return index < keys.length ? this.#followKeys() : hasChanged;
    }

    /** Has three.js choose the copies' programs anew. */
    outdate() {
        this.#version++;
        for (const { copy } of this.#copies)
            copy.version = this.#version;
    }

    /**
     * @param {Record<string, unknown>} given What the copy has in place of the material's.
     * @returns {Material}
     */
    makeCopy(given) {
        const source = this.#source;
        const copy = Object.create(Object.getPrototypeOf(source));
        const own = { ...given, id: --lastId, version: this.#version, oitSource: source, _listeners: {} };
        // Some libraries derive one material from another, and give it hidden fields.
        for (const key of new Set([...Object.keys(own), ...this.#keys, ...Object.getOwnPropertyNames(source)]))
            define(copy, key, Reflect.get(Object.hasOwn(own, key) ? own : source, key));
        this.#copies.push({ copy, own });
        return copy;
    }

    /**
     * @param {number} index
     * @param {unknown} value
     */
    #followValue(index, value) {
        const { side, forceSinglePass } = this.#source;
        const key = this.#keys[index];
        // three.js chooses a double-sided material's program for each draw, so apps never had to ask for that.
        const isSwitched = side === DoubleSide && !forceSinglePass && Boolean(value) !== Boolean(this.#values[index]);
        this.#values[index] = value;
        this.#set(key, value);
        if (isSwitched || key === "version")
            this.outdate();
    }

    /** @returns {true} */
    #followKeys() {
        const source = this.#source;
        const old = this.#keys;
        this.#keys = [];
        for (const key in source)
            this.#keys.push(key);
        this.#values = this.#keys.map((key) => source[key]);
        for (const key of this.#copies.length ? [...old, ...this.#keys] : [])
            this.#set(key, source[key]);
        this.outdate();
        return true;
    }

    /**
     * @param {string} key
     * @param {unknown} value
     */
    #set(key, value) {
        for (const { copy, own } of this.#copies)
            if (!Object.hasOwn(own, key))
                define(copy, key, value);
    }
}

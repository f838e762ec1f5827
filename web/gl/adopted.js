// A material's variants. Each reads through to the material, so it follows every change to it, while
// the material itself stays as it was for shadows, picking and other renderers.
import { UniformsLib } from "three";
import { isHooked } from "../plan/classes.js";
import { whyNotRaised } from "./raise.js";
import { wrapShaders } from "./wrap.js";

/** @import { IUniform, Material, WebGLProgramParametersWithUniforms as Parameters, WebGLRenderer } from "three" */
/** @import { Encoding } from "../plan/passes.js" */

/** @typedef {Record<string, IUniform>} Uniforms */
/** @typedef {{uniforms?: Uniforms, currentProgram?: {program: WebGLProgram}}} Properties What three.js keeps for a material. */
/** @typedef {{material: Material, properties: Properties}} Variant */

/** @type {WeakMap<object, Map<string, object>>} By the materials' prototype, then by their keys. */
const forwarders = new WeakMap();
/** three.js counts up from 0, and takes -1 for none. */
let lastId = -1;

/**
 * @param {Material} material
 * @param {string} key
 * @returns {PropertyDescriptor & ThisType<{oitSource: Record<string, unknown>}>}
 */
function propertyFor(material, key) {
    // three.js asks for these again and again, and they never change.
    if (/^is\w*Material$/.test(key) && Reflect.get(material, key) === true)
        return { value: true };
    return {
        get() {
            return this.oitSource[key];
        },
        set(value) {
            this.oitSource[key] = value;
        },
    };
}

/**
 * Variants that inherited from their materials would each have a hidden class of their own, which
 * makes three.js's code several times slower. So materials with the same keys share this prototype.
 * @param {Material} material
 * @returns {object} Its accessors pass each key on to `oitSource`.
 */
function forwarderFor(material) {
    const prototype = Object.getPrototypeOf(material);
    const keys = new Set(Object.getOwnPropertyNames(material));
    // Some libraries derive one material from another, and set what it inherits later.
    for (const key in material)
        keys.add(key);
    const byKeys = forwarders.get(prototype) ?? new Map();
    const name = [...keys].join();
    forwarders.set(prototype, byKeys);
    if (!byKeys.has(name))
        byKeys.set(name, Object.create(prototype, Object.fromEntries([...keys].map((key) => [key, propertyFor(material, key)]))));
    return byKeys.get(name);
}

export class Adopted {
    /** @type {string | undefined} Why its variants cannot be drawn, until the material is updated. */
    refusal;
    /** @type {Map<Encoding, Variant>} */
    #variants = new Map();
    /** @type {Uniforms | undefined} What a hook added is one set for all variants, so that an update reaches them all. */
    #shared;
    /** The prototype of those variants' uniforms, whose own is #shared. */
    #uniforms = {};
    #forwarder = {};
    #followedVersion = -1;
    #compiledVersion = -1;
    #renderer;
    #material;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Material} material
     */
    constructor(renderer, material) {
        this.#renderer = renderer;
        this.#material = material;
    }

    /**
     * Catches up with the material, before its variants are used.
     * @returns {this}
     */
    follow() {
        const material = this.#material;
        if (this.#followedVersion !== material.version) {
            this.#followedVersion = material.version;
            this.#forwarder = forwarderFor(material);
            this.#variants.forEach((variant) => Object.setPrototypeOf(variant.material, this.#forwarder));
            this.refusal = whyNotRaised(material);
        }
        if (this.#shared)
            this.#followUniforms();
        return this;
    }

    /**
     * @param {Encoding} encoding The same object for the same text.
     * @returns {Variant}
     */
    variant(encoding) {
        let variant = this.#variants.get(encoding);
        if (!variant)
            this.#variants.set(encoding, variant = this.#makeVariant(encoding));
        return variant;
    }

    dispose() {
        this.#variants.forEach(({ material }) => material.dispatchEvent({ type: "dispose" }));
        this.#variants.clear();
    }

    /**
     * @param {Material} material
     * @returns {Properties}
     */
    #propertiesOf(material) {
        return /** @type {Properties} */ (this.#renderer.properties.get(material));
    }

    /** Hooks keep the last `shader` that they saw, which is the material's own once that compiles. */
    #followUniforms() {
        const own = this.#propertiesOf(this.#material).uniforms;
        if (own && own !== this.#shared)
            this.#share(own);
    }

    /** @param {Uniforms} uniforms */
    #share(uniforms) {
        this.#shared = uniforms;
        Object.setPrototypeOf(this.#uniforms, uniforms);
    }

    /**
     * A hook runs for each variant. What the app has set since its first run must stay.
     * @param {Uniforms} fresh
     * @returns {Uniforms}
     */
    #merged(fresh) {
        const shared = this.#shared;
        const isUpdate = this.#compiledVersion !== this.#material.version;
        this.#compiledVersion = this.#material.version;
        if (!shared || "fragmentShader" in this.#material)
            return fresh;
        for (const [name, uniform] of Object.entries(fresh)) {
            if (name in shared && !isUpdate)
                uniform.value = shared[name].value;
            // The material's own program may be using the lights.
            if (!(name in shared && name in UniformsLib.lights))
                shared[name] = uniform;
        }
        return shared;
    }

    /**
     * Runs the material's hook, and gives the variant a view of the shared uniforms.
     * @param {Parameters} parameters
     */
    #runHook(parameters) {
        // A hook may keep its argument, and must find the shared uniforms there later.
        const hooked = { ...parameters };
        this.#material.onBeforeCompile(hooked, this.#renderer);
        this.#followUniforms();
        this.#share(hooked.uniforms = this.#merged(hooked.uniforms));
        // three.js points these at one scene's lights, and remembers for each variant which.
        const uniforms = Object.create(this.#uniforms);
        for (const name of Object.keys(UniformsLib.lights))
            if (name in uniforms)
                uniforms[name] = { ...uniforms[name] };
        Object.assign(parameters, hooked, { uniforms });
    }

    /**
     * @param {Encoding} encoding
     * @returns {Variant}
     */
    #makeVariant(encoding) {
        const source = this.#material;
        const compile = (/** @type {Parameters} */ parameters) => {
            // Others keep the flat uniforms that three.js made for them, or the app's own.
            if (isHooked(source) || Reflect.get(source, "lights") === true)
                this.#runHook(parameters);
            wrapShaders(parameters, encoding);
        };
        const material = Object.create(this.#forwarder, {
            oitSource: { value: source },
            id: { value: --lastId },
            _listeners: { value: {} },
            forceSinglePass: { value: true },
            customProgramCacheKey: { value: () => `${source.customProgramCacheKey()},${encoding.encoder},${encoding.switches}` },
            onBeforeCompile: { value: compile },
        });
        return { material, properties: this.#propertiesOf(material) };
    }
}

/** The materials that one renderer has adopted. */
export class Adoptions {
    /** @type {WeakMap<Material, Adopted>} */
    #adopted = new WeakMap();
    /** @type {Set<WeakRef<Adopted>>} For dispose; a material that the app drops is not kept alive. */
    #all = new Set();
    /** @type {Map<string, Encoding>} */
    #encodings = new Map();
    #renderer;
    #onAdopted;

    /**
     * @param {WebGLRenderer} renderer
     * @param {(material: Material) => void} [onAdopted]
     */
    constructor(renderer, onAdopted) {
        this.#renderer = renderer;
        this.#onAdopted = onAdopted;
    }

    /**
     * @param {Material} material
     * @returns {Adopted} Up to date.
     */
    of(material) {
        return (this.#adopted.get(material) ?? this.#adopt(material)).follow();
    }

    /**
     * @param {Encoding} encoding A pass's.
     * @param {string} switches Of a kind of material.
     * @returns {Encoding} Both together; the same object each time.
     */
    encodingFor(encoding, switches) {
        const key = `${encoding.encoder},${encoding.switches}${switches}`;
        const joined = this.#encodings.get(key) ?? { encoder: encoding.encoder, switches: encoding.switches + switches };
        this.#encodings.set(key, joined);
        return joined;
    }

    dispose() {
        this.#all.forEach((reference) => reference.deref()?.dispose());
    }

    /**
     * @param {Material} material
     * @returns {Adopted}
     */
    #adopt(material) {
        const adopted = new Adopted(this.#renderer, material);
        const reference = new WeakRef(adopted);
        const forget = () => {
            material.removeEventListener("dispose", forget);
            this.#adopted.delete(material);
            this.#all.delete(reference);
            adopted.dispose();
        };
        material.addEventListener("dispose", forget);
        this.#adopted.set(material, adopted);
        this.#all.add(reference);
        this.#onAdopted?.(material);
        return adopted;
    }
}

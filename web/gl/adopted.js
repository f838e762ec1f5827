// A material's variants. Each is a copy that follows every change to the material, while
// the material itself stays as it was for shadows, picking and other renderers.
import { BackSide, DoubleSide, FrontSide, UniformsLib } from "three";
import { FACE, isHooked } from "../plan/classes.js";
import { Mirror } from "./mirror.js";
import { whyNotRaised } from "./raise.js";
import { alphaRecipeOf, standInKeyOf, StandIns } from "./stand_ins.js";
import { SharedUniforms } from "./uniforms.js";
import { outputsOf, wrapShaders } from "./wrap.js";

/** @import { Material, Side, WebGLProgramParametersWithUniforms as Parameters, WebGLRenderer } from "three" */
/** @import { Layer } from "../plan/draws.js" */
/** @import { Encoding } from "../plan/passes.js" */
/** @import { Uniforms } from "./uniforms.js" */

/** @typedef {Encoding & {number: number, key: string}} Numbered One object for each text. */
/** @typedef {{uniforms?: Uniforms, currentProgram?: {program: WebGLProgram}}} Properties What three.js keeps for a material. */
/** @typedef {{material: Material, properties: Properties}} Variant */
/** @typedef {{material: Material, adopted: Adopted, standInKey: number}} Drawer What finds one layer's variants in one frame. */

/** The sides of a layer's draws in one pass. Nothing stands for the material's own. */
const [ONE_DRAW, TWO_DRAWS] = [[undefined], [BackSide, FrontSide]];

/**
 * three.js draws the backs of a double-sided material as a one-sided one's, which differ in their
 * shadows, bumps and gl_FrontFacing.
 * @param {Material} material
 * @returns {boolean}
 */
function needsTwoDraws(material) {
    const isUnlit = material.type === "MeshBasicMaterial" && !Reflect.get(material, "envMap") && !isHooked(material);
    return material.side === DoubleSide && !material.forceSinglePass && material.transparent && !isUnlit;
}

/**
 * @param {Drawer} drawer
 * @param {Encoding} encoding
 * @returns {boolean}
 */
function takesStandIn({ standInKey }, { alphaOnly }) {
    return alphaOnly && standInKey >= 0;
}

/**
 * @param {Drawer} drawer
 * @param {Encoding} encoding
 * @returns {(Side | undefined)[]}
 */
export function sidesOf(drawer, encoding) {
    return drawer.adopted.needsTwoDraws && !takesStandIn(drawer, encoding) ? TWO_DRAWS : ONE_DRAW;
}

export class Adopted {
    /** @type {string | undefined} */
    #refusal;
    #judgedVersion = -1;
    alphaRecipe = -1;
    isGlass = false;
    needsTwoDraws = false;
    /** The locations that its fragment shader declares, as bits. A hook's are known once it has run. */
    outputs = 0;
    /** @type {Variant[]} Three for each encoding's number: of the front, the back, and the material's own side. */
    #variants = [];
    /** @type {SharedUniforms | undefined} Once a hook has run. */
    #shared;
    /** @type {boolean[]} By the encoding's number. */
    #isWarm = [];
    #mirror;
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
        this.#mirror = new Mirror(material);
    }

    /** Why its variants cannot be drawn, until the material is updated. */
    get refusal() {
        if (this.#judgedVersion !== this.#material.version)
            this.refusal = whyNotRaised(this.#material);
        return this.#refusal;
    }

    set refusal(reason) {
        this.#refusal = reason;
        this.#judgedVersion = this.#material.version;
    }

    /**
     * Catches up with the material, before its variants are used.
     * @returns {this}
     */
    follow() {
        if (this.#mirror.follow()) {
            const recipe = alphaRecipeOf(this.#material);
            // The lit pass must compute the alpha that the stand-ins do.
            if (recipe !== this.alphaRecipe)
                this.#mirror.outdate();
            this.alphaRecipe = recipe;
            this.isGlass = Reflect.get(this.#material, "transmission") > 0;
            this.needsTwoDraws = needsTwoDraws(this.#material);
        }
        if (this.#shared)
            this.#followUniforms();
        return this;
    }

    /**
     * @param {Numbered} encoding
     * @param {Side} [side] The front or the back alone.
     * @returns {Variant}
     */
    variant(encoding, side) {
        return this.#variants[3 * encoding.number + (side ?? DoubleSide)] ??= this.#makeVariant(encoding, side);
    }

    /**
     * @param {number} encodingNumber
     * @returns {boolean} True the first time that it is asked.
     */
    warmUp(encodingNumber) {
        return !this.#isWarm[encodingNumber] && (this.#isWarm[encodingNumber] = true);
    }

    dispose() {
        this.#variants.forEach(({ material }) => material.dispatchEvent({ type: "dispose" }));
        this.#variants = [];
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
        if (own && own !== this.#shared?.all)
            (this.#shared ??= new SharedUniforms()).adopt(own);
        this.#shared?.follow();
    }

    /**
     * A hook runs for each variant. What the app has set since its first run must stay.
     * @param {Uniforms} fresh
     * @returns {Uniforms}
     */
    #merged(fresh) {
        const shared = this.#shared?.all;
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
     * Runs the material's hook, and gives the variant a copy of the shared uniforms.
     * @param {Parameters} parameters
     * @param {Material} variant
     */
    #runHook(parameters, variant) {
        // A hook may keep its argument, and must find the shared uniforms there later.
        const hooked = { ...parameters };
        const stock = new Set("fragmentShader" in this.#material ? [] : Object.keys(parameters.uniforms));
        this.#material.onBeforeCompile(hooked, this.#renderer);
        this.#followUniforms();
        hooked.uniforms = this.#merged(hooked.uniforms);
        this.#shared ??= new SharedUniforms();
        this.#shared.adopt(hooked.uniforms, Object.keys(hooked.uniforms).filter((name) => !stock.has(name)));
        Object.assign(parameters, hooked, { uniforms: this.#shared.copyFor(variant) });
    }

    /**
     * @param {Numbered} encoding
     * @param {Side} [side]
     * @returns {Variant}
     */
    #makeVariant(encoding, side) {
        const source = this.#material;
        const compile = (/** @type {Parameters} */ parameters) => {
            // Others keep the flat uniforms that three.js made for them, or the app's own.
            if (isHooked(source) || Reflect.get(source, "lights") === true)
                this.#runHook(parameters, material);
            this.outputs |= outputsOf(parameters.fragmentShader);
            wrapShaders(parameters, encoding);
        };
        /** @type {Material} */
        const material = this.#mirror.makeCopy({
            ...side === undefined ? {} : { side },
            forceSinglePass: true,
            customProgramCacheKey: () => `${source.customProgramCacheKey()},${encoding.key}`,
            onBeforeCompile: compile,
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
    /** @type {Map<string, Numbered>} */
    #encodings = new Map();
    #standIns;
    #renderer;
    #onAdopted;

    /**
     * @param {WebGLRenderer} renderer
     * @param {(material: Material) => void} [onAdopted]
     */
    constructor(renderer, onAdopted) {
        this.#renderer = renderer;
        this.#onAdopted = onAdopted;
        this.#standIns = new StandIns(renderer);
    }

    /**
     * @param {Material} material
     * @returns {Adopted}
     */
    of(material) {
        return this.#adopted.get(material) ?? this.#adopt(material);
    }

    /**
     * Catches up with a layer's material, before its passes.
     * @param {Layer} layer
     * @param {Drawer} [last] Of the layer before it.
     * @returns {Drawer}
     */
    drawerOf({ item, kind, replays }, last) {
        const adopted = last?.material === item.material ? last.adopted : this.of(item.material).follow();
        // Callbacks may change a material between its draws. The alpha of glass depends on what it sees, and a tint on its colour.
        const isOwn = adopted.alphaRecipe < 0 || replays || (adopted.isGlass ? kind !== FACE : kind.tints);
        const standInKey = isOwn ? -1 : standInKeyOf(adopted.alphaRecipe, item);
        return { material: item.material, adopted, standInKey };
    }

    /**
     * @param {Drawer} drawer
     * @param {Numbered} encoding
     * @param {Side} [side] One that `sidesOf` gave.
     * @returns {Variant} It holds until the next call.
     */
    variantOf(drawer, encoding, side) {
        const { material, adopted, standInKey } = drawer;
        return takesStandIn(drawer, encoding) ? this.#standIns.of(encoding, standInKey).for(material) : adopted.variant(encoding, side);
    }

    /**
     * @param {Encoding} encoding A pass's.
     * @param {string} switches Of a kind of material.
     * @returns {Numbered} Both together; the same object each time.
     */
    encodingFor(encoding, switches) {
        const key = [encoding.encoder, encoding.output, encoding.location, encoding.switches + switches].join();
        const joined = this.#encodings.get(key) ?? { ...encoding, switches: encoding.switches + switches, number: this.#encodings.size, key };
        this.#encodings.set(key, joined);
        return joined;
    }

    dispose() {
        this.#all.forEach((reference) => reference.deref()?.dispose());
        this.#standIns.dispose();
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
            if (!this.#all.size)
                this.#standIns.dispose();
        };
        material.addEventListener("dispose", forget);
        this.#adopted.set(material, adopted);
        this.#all.add(reference);
        this.#onAdopted?.(material);
        return adopted;
    }
}

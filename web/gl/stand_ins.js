// Cheap materials for the passes that read alpha alone.
//
// three.js's mesh materials all place their vertices and compute their alpha as MeshBasicMaterial
// does. So one unlit program serves them all: it links quickly, and has few uniforms to send.
import { MeshBasicMaterial, ShaderChunk } from "three";
import { isStock } from "../plan/classes.js";
import { wrapShaders } from "./wrap.js";

/** @import { Material, MeshPhysicalMaterial, RenderItem, Texture, WebGLRenderer } from "three" */
/** @import { Numbered, Properties, Variant } from "./adopted.js" */

/** @typedef {Variant & {material: MeshBasicMaterial}} Copy */

const SERVED = new Set(["Basic", "Lambert", "Phong", "Toon", "Matcap", "Standard", "Physical"].map((name) => `Mesh${name}Material`));

/**
 * @param {Texture | null} texture
 * @returns {number} From 0 to 7.
 */
function channelOf(texture) {
    return texture ? 1 + texture.channel : 0;
}

/** @returns {boolean} Whether the app has rewritten three.js's fog so that it may fade things out. Stand-ins have no fog. */
function fogSetsAlpha() {
    return /\bgl_FragColor\b(?!\.rgb\b)|\bdiscard\b/.test(ShaderChunk.fog_fragment);
}

/**
 * @param {Material} given
 * @returns {number} The same for materials whose alpha one program computes; -1 if it takes their own.
 */
export function alphaRecipeOf(given) {
    const material = /** @type {MeshPhysicalMaterial} */ (given);
    if (!SERVED.has(material.type) || !isStock(material) || material.displacementMap || material.precision || (material.fog && fogSetsAlpha()))
        return -1;
    return channelOf(material.map) | channelOf(material.alphaMap) << 3 |
        +(material.alphaTest > 0) << 6 | +material.alphaHash << 7 | +material.vertexColors << 8 |
        +material.clipIntersection << 9;
}

/**
 * @param {RenderItem} item Its material has a recipe.
 * @returns {number | undefined} The alpha of all its fragments, if they have the same.
 */
export function evenAlphaOf({ material, object }) {
    const { opacity, map, alphaMap, vertexColors } = /** @type {MeshBasicMaterial} */ (material);
    return opacity === 0 || !(map || alphaMap || vertexColors || "isBatchedMesh" in object) ? opacity : undefined;
}

/**
 * three.js looks for another program whenever one of these differs from a material's last draw.
 * @param {RenderItem} item
 * @returns {number}
 */
function shapeOf(item) {
    const { object, material, geometry: { attributes, morphAttributes } } = /** @type {any} */ (item);
    return +(object.isInstancedMesh === true) | +Boolean(object.instanceColor) << 1 | +(object.isSkinnedMesh === true) << 2 |
        +(object.isBatchedMesh === true) << 3 | +(attributes.color?.itemSize === 4) << 4 | +Boolean(morphAttributes.normal) << 5 |
        Math.min(material.clippingPlanes?.length ?? 0, 7) << 6 | Math.min(morphAttributes.position?.length ?? 0, 255) << 9;
}

/**
 * @param {number} recipe Not -1.
 * @param {RenderItem} item
 * @returns {number} Names the stand-in of a draw.
 */
export function standInKeyOf(recipe, item) {
    return recipe | shapeOf(item) << 10;
}

/** Stands for all the materials of one recipe, in one encoding. */
class StandIn {
    /** @type {Copy} three.js sends a material's uniforms only after a draw of another, so two take turns. */
    #current;
    /** @type {Copy} */
    #spare;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Numbered} encoding
     */
    constructor(renderer, encoding) {
        [this.#current, this.#spare] = [0, 1].map(() => {
            const material = new MeshBasicMaterial({ name: "oitc", transparent: true, fog: false, toneMapped: false });
            material.customProgramCacheKey = () => `oitc,${encoding.key}`;
            material.onBeforeCompile = (parameters) => wrapShaders(parameters, encoding);
            return { material, properties: /** @type {Properties} */ (renderer.properties.get(material)) };
        });
    }

    /**
     * @param {Material} material
     * @returns {Variant} It holds until the next call.
     */
    for(material) {
        const source = /** @type {MeshBasicMaterial} */ (material);
        const last = this.#current.material;
        if (last.opacity === source.opacity && last.map === source.map && last.alphaMap === source.alphaMap &&
            last.alphaTest === source.alphaTest && last.clippingPlanes === source.clippingPlanes && last.wireframe === source.wireframe &&
            last.alphaHash === source.alphaHash && last.vertexColors === source.vertexColors && last.clipIntersection === source.clipIntersection)
            return this.#current;
        const next = this.#spare;
        const { material: copy } = next;
        copy.opacity = source.opacity;
        copy.map = source.map;
        copy.alphaMap = source.alphaMap;
        copy.alphaTest = source.alphaTest;
        copy.clippingPlanes = source.clippingPlanes;
        copy.wireframe = source.wireframe;
        copy.wireframeLinewidth = source.wireframeLinewidth;
        copy.alphaHash = source.alphaHash;
        copy.vertexColors = source.vertexColors;
        copy.clipIntersection = source.clipIntersection;
        this.#spare = this.#current;
        return this.#current = next;
    }

    dispose() {
        this.#current.material.dispose();
        this.#spare.material.dispose();
    }
}

export class StandIns {
    /** @type {Map<Numbered, Map<number, StandIn>>} */
    #made = new Map();
    #renderer;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        this.#renderer = renderer;
    }

    /**
     * @param {Numbered} encoding
     * @param {number} key
     * @returns {StandIn}
     */
    of(encoding, key) {
        let byKey = this.#made.get(encoding);
        if (!byKey)
            this.#made.set(encoding, byKey = new Map());
        let standIn = byKey.get(key);
        if (!standIn)
            byKey.set(key, standIn = new StandIn(this.#renderer, encoding));
        return standIn;
    }

    dispose() {
        this.#made.forEach((byKey) => byKey.forEach((standIn) => standIn.dispose()));
        this.#made.clear();
    }
}

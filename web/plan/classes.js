// Reads a material's class from the flags that three.js blends it by.
import {
    AddEquation, AdditiveBlending, CustomBlending, LessDepth, LessEqualDepth, Material, NormalBlending,
    OneFactor, OneMinusSrcAlphaFactor, SrcAlphaFactor,
} from "three";

/**
 * @typedef {object} Kind
 * @property {number} number Counts from 0.
 * @property {"prepass" | "oit" | "additive"} className
 * @property {boolean} hasLight Whether its light may exceed its cover.
 * @property {string} switches What the templates must know of it.
 */

/** The alpha from which a fragment may be drawn as solid. The templates allow for rounding. */
export const SOLID_ALPHA = 1;
let kindCount = 0;

/**
 * @param {Kind["className"]} className
 * @param {string} switches
 * @returns {Kind[]} Straight, then premultiplied.
 */
function kindsOf(className, switches) {
    return ["", "#define OIT_PREMULTIPLIED\n"].map((more) =>
        ({ number: kindCount++, className, hasLight: Boolean(more) || className === "additive", switches: switches + more }));
}

// The first two share their programs, so that a fade compiles nothing.
const COVERING = `#define OIT_CUTOFF ${SOLID_ALPHA.toFixed(1)}\n`;
const PREPASS = kindsOf("prepass", COVERING);
const OIT = kindsOf("oit", COVERING);
const ADDITIVE = kindsOf("additive", "#define OIT_ADDITIVE\n");

export const SEEN_BY_FACE = "oit_seen";
/** Glass behind glass. It is a face even where its alpha is 0, and looks at a picture of ours. */
export const FACE = kindsOf("oit", `#define transmissionSamplerMap ${SEEN_BY_FACE}\n`)[1];

/**
 * @param {Material} material
 * @returns {boolean}
 */
export function isHooked(material) {
    return material.onBeforeCompile !== Material.prototype.onBeforeCompile;
}

/**
 * @param {Material} material
 * @returns {boolean} Whether its shaders are three.js's own.
 */
export function isStock(material) {
    return !("fragmentShader" in material) && !("isNodeMaterial" in material) && !isHooked(material);
}

/**
 * @param {Material} material
 * @returns {string | undefined} What, other than its blending, ties it to its place in the draw order.
 */
function whyDirect(material) {
    if (material.userData.oit === false)
        return "userData.oit is false";
    if ("isNodeMaterial" in material)
        return "it is a node material";
    if (!material.depthTest)
        return "depthTest is off";
    if (material.depthFunc !== LessEqualDepth && material.depthFunc !== LessDepth)
        return "its depthFunc does not keep what is nearer";
    if (!material.colorWrite)
        return "colorWrite is off";
    if (material.stencilWrite)
        return "stencilWrite is on";
    return material.alphaToCoverage ? "alphaToCoverage is on" : undefined;
}

/**
 * @param {Material} material One that is `transparent`, or glass.
 * @returns {Kind | string} Or the reason why three.js must draw it directly.
 */
export function classify(material) {
    const reason = whyDirect(material);
    if (reason)
        return reason;
    // Glass that is not blended leaves its colour as it is, whatever its alpha.
    let premultiplied = material.premultipliedAlpha || !material.transparent;
    let covers = material.blending === NormalBlending;
    let adds = material.blending === AdditiveBlending;
    if (material.blending === CustomBlending && material.blendEquation === AddEquation) {
        premultiplied = material.blendSrc === OneFactor;
        const known = premultiplied || material.blendSrc === SrcAlphaFactor;
        covers = known && material.blendDst === OneMinusSrcAlphaFactor;
        adds = known && material.blendDst === OneFactor;
    }
    if (adds)
        return ADDITIVE[Number(premultiplied)];
    if (!covers)
        return "its blending is neither normal nor additive";
    const mayBeSolid = material.depthWrite && (material.opacity >= SOLID_ALPHA || !isStock(material));
    return (mayBeSolid ? PREPASS : OIT)[Number(premultiplied)];
}

/**
 * @param {Material} material One that has `transmission`.
 * @returns {string | undefined}
 */
export function whyGlassIsDirect(material) {
    if ("fragmentShader" in material)
        return "it has transmission, but not three.js's shader for it";
    return whyDirect(material) ?? (material.blending === NormalBlending ? undefined : "it has transmission, and its blending is not normal");
}

/**
 * @param {Material} material Glass that is not direct.
 * @returns {boolean} Whether three.js's own draw of it does, so that it shows only what it looks at. Other glass is a layer.
 */
export function hidesWhatIsBehind(material) {
    const { transparent, opacity, map, alphaMap, vertexColors, depthWrite } = /** @type {import("three").MeshPhysicalMaterial} */ (material);
    return depthWrite && (!transparent || (opacity >= SOLID_ALPHA && !map && !alphaMap && !vertexColors && isStock(material)));
}

/**
 * The techniques give the target's alpha each layer's cover, as normal blending does. Additive
 * blending adds to it instead, and custom blending may do anything.
 * @param {Material} material One that has a class.
 * @param {boolean} seeThrough Whether the target's alpha may be less than 1.
 * @returns {boolean} Whether three.js would leave another alpha than the techniques do.
 */
export function blendsAlphaItsOwnWay(material, seeThrough) {
    if (material.blending !== CustomBlending)
        return seeThrough && material.blending === AdditiveBlending;
    const adds = (material.blendEquationAlpha ?? material.blendEquation) === AddEquation;
    const source = material.blendSrcAlpha ?? material.blendSrc;
    const destination = material.blendDstAlpha ?? material.blendDst;
    if (adds && destination === OneFactor)
        return seeThrough;
    return !adds || source !== OneFactor || destination !== OneMinusSrcAlphaFactor || material.blendDst === OneFactor;
}

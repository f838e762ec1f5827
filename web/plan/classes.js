// Reads a material's class from the flags that three.js blends it by.
import { LessDepth, LessEqualDepth, Material, NormalBlending } from "three";
import { formOf } from "./blends.js";

/** @import { Form } from "./blends.js" */

/**
 * @typedef {object} Class
 * @property {number} number Counts the kinds from 0.
 * @property {"prepass" | "oit" | "additive"} className
 * @property {boolean} [isFace] Whether it is glass behind glass.
 */

/** @typedef {Class & Form} Kind */

/** The alpha from which a fragment may be drawn as solid. The templates allow for rounding. */
export const SOLID_ALPHA = 1;
/** Both classes that cover have it, and so share their programs: a fade compiles nothing. */
const COVERING = `#define OIT_CUTOFF ${SOLID_ALPHA.toFixed(1)}\n`;
let kindCount = 0;

/**
 * @param {Form & Pick<Class, "isFace">} form
 * @param {Kind["className"]} className
 * @returns {Kind}
 */
function makeKind({ covers, hasLight, tints = false, subtracts = false, onlyFilters = false, isFace = false, switches }, className) {
    return {
        number: kindCount++, className, covers, hasLight, tints, subtracts, onlyFilters, isFace,
        switches: (covers ? COVERING : "#define OIT_ADDITIVE\n") + switches,
    };
}

/** @type {Map<Form, Kind[]>} For a material that is never solid, and for one that may be. */
const kinds = new Map();

/**
 * @param {Form} form
 * @returns {Kind[]}
 */
function kindsOf(form) {
    if (!kinds.has(form)) {
        const layer = makeKind(form, form.covers ? "oit" : "additive");
        const coversByAlpha = form.covers && !form.switches.includes("OIT_PASSES");
        kinds.set(form, [layer, coversByAlpha ? makeKind(form, "prepass") : layer]);
    }
    return /** @type {Kind[]} */ (kinds.get(form));
}

export const SEEN_BY_FACE = "oit_seen";
/** Glass behind glass. It is a face even where its alpha is 0, and looks at a picture of ours. */
export const FACE = makeKind({
    covers: true, hasLight: true, isFace: true, switches: `#define OIT_PREMULTIPLIED\n#define transmissionSamplerMap ${SEEN_BY_FACE}\n`,
}, "oit");

/** Glass that is drawn into the host as three.js would, but with sight. */
export const NEAREST_FACE = makeKind({ covers: true, hasLight: true, isFace: true, switches: "" }, "oit");

/** @type {Map<Kind, Kind>} */
const sightedKinds = new Map();

/**
 * @param {Kind} kind
 * @returns {Kind} The same, for glass with sight; see sight.js.
 */
export function sightedKindOf(kind) {
    const sighted = sightedKinds.get(kind) ?? { ...kind, number: kindCount++, switches: `${kind.switches}#define OIT_SIGHTED\n` };
    sightedKinds.set(kind, sighted);
    return sighted;
}

/** Straight, then premultiplied. Nearer faces are clipped before they are lit, at the cost of a wrong derivative at that edge. */
const FAR_FACES = ["", "#define OIT_PREMULTIPLIED\n"].map((more) => makeKind({
    covers: true, hasLight: true, tints: true, isFace: true, switches: `#define OIT_SEPARATOR\n#define OIT_NO_DERIVATIVES\n${more}`,
}, "oit"));

/**
 * @param {Material} material Glass.
 * @returns {Kind} That of its faces that lie too deep to bend, and only tint.
 */
export function farFaceKindOf(material) {
    return FAR_FACES[Number(material.premultipliedAlpha)];
}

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
    const form = formOf(material);
    if (!form)
        return "its blending does not make it a layer";
    const mayBeSolid = material.depthWrite && (material.opacity >= SOLID_ALPHA || !isStock(material));
    return kindsOf(form)[Number(mayBeSolid)];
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

// Reads a blend state as a layer: result = light + through * behind, channel by channel.
import {
    AddEquation, AdditiveBlending, CustomBlending, DstColorFactor, MultiplyBlending, NormalBlending, OneFactor, OneMinusDstColorFactor,
    OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, ReverseSubtractEquation, SrcAlphaFactor, SrcColorFactor, SubtractEquation,
    SubtractiveBlending, ZeroFactor,
} from "three";

/** @import { Material } from "three" */

/**
 * @typedef {object} Form
 * @property {boolean} covers Whether it changes what is behind, and does not just add to it.
 * @property {boolean} hasLight Whether its light may exceed its cover.
 * @property {boolean} [tints] Whether the channels may pass by different shares.
 * @property {boolean} [subtracts] Whether its light is negative.
 * @property {boolean} [onlyFilters] Whether it has no light at all.
 * @property {string} switches
 */

/** @type {Record<number, string>} The factors that do not depend on what is behind, in GLSL. */
const FACTORS = {
    [ZeroFactor]: "0.0", [OneFactor]: "1.0",
    [SrcColorFactor]: "first.rgb", [OneMinusSrcColorFactor]: "1.0 - first.rgb",
    [SrcAlphaFactor]: "first.a", [OneMinusSrcAlphaFactor]: "1.0 - first.a",
};
const PREMULTIPLIED = "#define OIT_PREMULTIPLIED\n";

/**
 * @param {number} equation
 * @param {number} source
 * @param {number} destination
 * @returns {Form | undefined}
 */
function findForm(equation, source, destination) {
    const isOrdinary = equation === AddEquation && (source === OneFactor || source === SrcAlphaFactor);
    if (isOrdinary && (destination === OneFactor || destination === OneMinusSrcAlphaFactor)) {
        const covers = destination !== OneFactor;
        return { covers, hasLight: !covers || source === OneFactor, switches: source === OneFactor ? PREMULTIPLIED : "" };
    }
    // A source factor of the destination's colour moves the source into what passes.
    const moves = Number(source === DstColorFactor) - Number(source === OneMinusDstColorFactor);
    const lightFactor = moves > 0 ? ZeroFactor : moves < 0 ? OneFactor : source;
    const isReversed = equation === ReverseSubtractEquation;
    const adds = equation === AddEquation || (equation === SubtractEquation && destination === ZeroFactor);
    const scales = isReversed ? -moves : moves;
    const inverts = scales < 0 && destination !== OneFactor && destination !== SrcColorFactor;
    const covers = scales !== 0 || destination !== OneFactor;
    const onlyFilters = lightFactor === ZeroFactor;
    if (!FACTORS[lightFactor] || !FACTORS[destination] || (!adds && !isReversed) || inverts || (!covers && onlyFilters))
        return undefined;
    const subtracts = isReversed && !onlyFilters;
    return {
        covers, subtracts, onlyFilters,
        hasLight: true,
        tints: scales !== 0 || destination === SrcColorFactor || destination === OneMinusSrcColorFactor,
        switches: PREMULTIPLIED + (subtracts ? "#define OIT_SUBTRACTS\n" : "") +
            `#define OIT_LIGHT(first, second) (${isReversed ? "-" : ""}first.rgb * (${FACTORS[lightFactor]}))\n` +
            `#define OIT_PASSES(first, second) (vec3(${FACTORS[destination]}) + ${scales}.0 * first.rgb)\n`,
    };
}

/** @type {Map<number, Form | undefined>} */
const customForms = new Map();

/** @type {Record<number, (Form | undefined)[]>} Straight, then premultiplied. three.js refuses the last two straight. */
const NAMED_FORMS = {
    [NormalBlending]: [SrcAlphaFactor, OneFactor].map((source) => findForm(AddEquation, source, OneMinusSrcAlphaFactor)),
    [AdditiveBlending]: [SrcAlphaFactor, OneFactor].map((source) => findForm(AddEquation, source, OneFactor)),
    [SubtractiveBlending]: [undefined, findForm(AddEquation, ZeroFactor, OneMinusSrcColorFactor)],
    [MultiplyBlending]: [undefined, findForm(AddEquation, DstColorFactor, OneMinusSrcAlphaFactor)],
};

/**
 * @param {Material} material
 * @returns {Form | undefined} The same object for the same state; nothing for one that is no layer.
 */
export function formOf(material) {
    // Glass that is not blended leaves its colour as it is, whatever its alpha.
    if (material.blending !== CustomBlending)
        return NAMED_FORMS[material.blending]?.[Number(material.premultipliedAlpha || !material.transparent)];
    const { blendEquation, blendSrc, blendDst } = material;
    const key = blendEquation << 16 | blendSrc << 8 | blendDst;
    if (!customForms.has(key))
        customForms.set(key, findForm(blendEquation, blendSrc, blendDst));
    return customForms.get(key);
}

/**
 * The techniques give the target's alpha each layer's cover, as normal blending does, and leave it
 * alone under a tint. Additive blending adds to it instead, and custom blending may do anything.
 * @param {Material} material One that has a form.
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
    const coversByAlpha = material.blendDst === OneMinusSrcAlphaFactor && !formOf(material)?.tints;
    return !adds || source !== OneFactor || destination !== OneMinusSrcAlphaFactor || !coversByAlpha;
}

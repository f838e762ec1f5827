// Raises a RawShaderMaterial from GLSL ES 1.00 to 3.00, which the templates need.
import { GLSL3 } from "three";
import tables from "../oit.json" with { type: "json" };

/** @import { Material } from "three" */

export const COMMENTS = /\/\*[^]*?\*\/|\/\/.*/g;
export const RENAMED = "oitc_";
const WORD = /\b[A-Za-z_]\w*/g;
const FUNCTION = /\b\w+\s+(\w+)\s*\([^()]*\)\s*\{/g;
/** Declarations whose names three.js looks up, and in which a new name cannot be made known to it. */
const FIXED_NAMES = /\battribute\b[^;]*|\bstruct\b[^}]*/g;

const { old, taken } = tables.words;
const newIn300 = (/** @type {boolean} */ functions) =>
    new Set(taken.filter((row) => row.esSince === 300 && row.functions === functions).flatMap((row) => row.words.split(" ")));
const KEYWORDS = newIn300(false);
const FUNCTIONS = newIn300(true);

/** Those that give a vec4 are desktop GLSL's. */
export const OLD_NAMES = old.filter((row) => !row.givesVec4).map((row) => `#define ${row.old} ${row.name}\n`).join("");

/**
 * @param {string} text Without comments.
 * @returns {Set<string>} The words that it uses as its own names, and that ES 3.00 has taken.
 */
function takenNamesIn(text) {
    const defined = [...text.matchAll(FUNCTION)].map((match) => match[1]).filter((name) => FUNCTIONS.has(name));
    // A variable of this name would hide what texture2D becomes.
    const hiding = /\btexture\b(?!\s*\()/.test(text) ? ["texture"] : [];
    return new Set([...defined, ...hiding, ...(text.match(WORD) ?? []).filter((word) => KEYWORDS.has(word))]);
}

/**
 * @param {string[]} stages Their text.
 * @returns {{stages: string[], renamed: Set<string>}} With RENAMED before each name that is taken.
 */
export function renameTaken(stages) {
    const bare = stages.map((text) => text.replace(COMMENTS, " "));
    // A varying or a uniform must keep one name in both stages.
    const renamed = takenNamesIn(bare.join("\n"));
    return { stages: bare.map((text) => text.replace(WORD, (word) => renamed.has(word) ? RENAMED + word : word)), renamed };
}

/**
 * @param {Material} material
 * @returns {string | undefined} Why its shaders cannot be raised, if they need to be.
 */
export function whyNotRaised(material) {
    const { isRawShaderMaterial, glslVersion, vertexShader, fragmentShader } = /** @type {any} */ (material);
    if (!isRawShaderMaterial || glslVersion === GLSL3)
        return undefined;
    const text = `${vertexShader}\n${fragmentShader}`.replace(COMMENTS, " ");
    const renamed = takenNamesIn(text);
    const name = text.match(FIXED_NAMES)?.join().match(WORD)?.find((word) => renamed.has(word));
    return name && `GLSL ES 3.00 has taken the name of its attribute or member "${name}"`;
}

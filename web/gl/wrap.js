// Puts the templates around the text that three.js is about to compile.
import { GLSL3 } from "three";
import tables from "../oit.json" with { type: "json" };
import { COMMENTS, OLD_NAMES, RENAMED, renameTaken } from "./raise.js";
import { redirectLooks } from "./transmission.js";

/** @import { WebGLProgramParametersWithUniforms as Parameters } from "three" */
/** @import { Encoding } from "../plan/passes.js" */

const EXTENSION = /^[ \t]*#[ \t]*extension\s+(\w+).*/gm;
const ABSORBED = tables.words.absorbedExtensions.split(" ");
const OUTPUT = /(?:layout\s*\(([^)]*)\)\s*)?\bout\s+(?:\w+p\s+)?(float|u?int|[iu]?vec[234])\s+(\w+)\s*;/g;
/** three.js's own chunk, which some libraries paste in. Clip w serves for the depth that it writes. */
const LOGARITHMIC_DEPTH = /#[ \t]*if.*\bUSE_LOG(?:ARITHMIC_DEPTH_BUFFER|DEPTHBUF)\b[^#]*#[ \t]*endif/g;
/** @type {Record<string, string>} What makes a colour of an output with fewer than four channels. */
const TO_COLOR = { float: ", 0, 0, 1", vec2: ", 0, 1", vec3: ", 1" };
/** For a further output that the preprocessor has left out. */
const NO_COLOR = "#ifndef OIT_FIRST_COLOR\n#define OIT_FIRST_COLOR vec4(0.0)\n#endif\n";
const ALPHA_ALONE = "vec4 oit_encode(vec4 color) { return vec4(0.0, 0.0, 0.0, color.a); }\n";

/**
 * @param {string | undefined} layout
 * @returns {number}
 */
function locationIn(layout) {
    return Number(layout?.match(/\blocation\s*=\s*(\d+)/)?.[1] ?? 0);
}

/**
 * @param {string} fragment
 * @returns {number} The locations of the outputs that it declares, as bits.
 */
export function outputsOf(fragment) {
    return [...fragment.replace(COMMENTS, " ").matchAll(OUTPUT)].reduce((bits, [, layout]) => bits | 1 << locationIn(layout), 0);
}

/**
 * Makes the material's outputs plain variables: the first for the reason that the fragment suffix
 * gives, and the others so that they reach no buffer, or stand in for the first.
 * @param {string} text
 * @param {Encoding} encoding
 * @returns {string}
 */
function markOutputs(text, { output, location }) {
    return text.replace(OUTPUT, (declaration, layout, type, name) => {
        const own = locationIn(layout);
        const variable = `highp ${type} ${name};`;
        if (own === 0)
            return `\n#define OIT_OUTPUT ${name}\n${variable}`;
        if (own === output)
            return `\n#define OIT_FIRST_COLOR vec4(${name}${TO_COLOR[type] ?? ""})\n${variable}`;
        return own === location ? declaration : variable;
    });
}

/**
 * @param {string} text
 * @param {string} prefix
 * @param {string} suffix
 * @returns {string} With its #extension lines still first.
 */
function surround(text, prefix, suffix) {
    const extensions = [...text.matchAll(EXTENSION)]
        .filter(([, name]) => !ABSORBED.includes(name)).map(([line]) => line);
    return [...extensions, "#define OIT_ADOPTED", prefix, text.replace(EXTENSION, ""), suffix].join("\n");
}

/** @param {Parameters} parameters Of a RawShaderMaterial in GLSL ES 1.00. */
function raise(parameters) {
    const { stages: [vertex, fragment], renamed } = renameTaken([parameters.vertexShader, parameters.fragmentShader]);
    const { uniforms } = parameters;
    parameters.glslVersion = GLSL3;
    parameters.vertexShader = `${OLD_NAMES}#define attribute in\n#define varying out\n${vertex}`;
    parameters.fragmentShader = `${OLD_NAMES}#define varying in\n#define gl_FragColor oitc_color\nout vec4 oitc_color;\n` +
        fragment.replace(/\bgl_FragData\s*\[\s*0\s*\]/g, "gl_FragColor");
    const aliases = [...renamed].filter((name) => name in uniforms).map((name) => [RENAMED + name, { get: () => uniforms[name] }]);
    if (aliases.length)
        parameters.uniforms = Object.create(uniforms, Object.fromEntries(aliases));
}

/**
 * Runs after the material's own onBeforeCompile, which therefore sees the text unchanged.
 * @param {Parameters} parameters
 * @param {Encoding} encoding
 */
export function wrapShaders(parameters, encoding) {
    const { encoder, switches, output, location } = encoding;
    const depth = /\bgl_FragDepth/.test(parameters.fragmentShader.replace(COMMENTS, " ").replace(LOGARITHMIC_DEPTH, "")) ? "#define OIT_WRITES_DEPTH\n" : "";
    if (parameters.isRawShaderMaterial && parameters.glslVersion !== GLSL3)
        raise(parameters);
    const vertex = parameters.vertexShader.replace(COMMENTS, " ");
    let fragment = redirectLooks(parameters.fragmentShader, switches).replace(COMMENTS, " ");
    let prologue = `precision ${parameters.precision} float;\n`;
    // Unless the version is given, three.js has declared pc_fragColor before all of this.
    const isDeclared = parameters.glslVersion !== GLSL3;
    const targetLocation = output ? location : 0;
    const target = isDeclared && !targetLocation ? "pc_fragColor" : "oitc_target";
    if (target === "oitc_target")
        prologue += `layout(location = ${targetLocation}) out highp vec4 oitc_target;\n`;
    if (isDeclared)
        fragment = `#define pc_fragColor oitc_color\nout vec4 oitc_color;\n${fragment}`;

    const { wrappers, encoders } = tables;
    const pointSize = /\bgl_PointSize\b/.test(vertex) ? "#define OIT_WRITES_POINT_SIZE\n" : "";
    const templates = encoder ? encoders[encoder].define + wrappers.fragment.prefix : wrappers.fragment.prefix + ALPHA_ALONE;
    parameters.vertexShader = surround(vertex, pointSize + wrappers.vertex.prefix, wrappers.vertex.suffix);
    parameters.fragmentShader = surround(markOutputs(fragment, encoding), switches + depth + templates + prologue,
        `#undef pc_fragColor\n#define OIT_TARGET ${target}\n${output ? NO_COLOR : ""}${wrappers.fragment.suffix}`);
}

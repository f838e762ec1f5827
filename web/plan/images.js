// The tables' buffers, with the sizes and formats that one frame gives them.
import tables from "../oit.json" with { type: "json" };

/** @import { Frame } from "./passes.js" */

/**
 * A buffer, as this frame has it.
 * @typedef {object} Image
 * @property {string} name
 * @property {"halfFloats" | "fullFloats" | "bytes" | "floatDepth" | "hostDepth"} storage
 * @property {number} channels
 * @property {number} layers Of an array texture, or 0.
 * @property {number} samples Makes it the buffer's twin, which can only be drawn to and averaged.
 * @property {boolean} [mipmaps] They are made whenever it is copied to.
 * @property {number} width
 * @property {number} height
 */

const { buffers } = tables;
export const DEPTH_COPY = tables.depthStep.targets[0];
export const SPREAD_DEPTH = tables.spreadStep.targets[0];
export const HALF_DEPTH = "halfDepth";

/**
 * @param {Frame} frame
 * @param {string | undefined} name
 * @returns {boolean}
 */
export function isHalved(frame, name) {
    return Boolean(name && buffers[name].followsResolution && tables.techniques[frame.technique].halfResolution);
}

/**
 * @param {string} format
 * @param {Frame} frame
 * @returns {Image["storage"]}
 */
function storageOf(format, { settings, target }) {
    const { floatKeys, floatSums } = settings;
    const floatLongSums = settings.floatLongSums || (floatKeys && target.holdsFullFloats);
    /** @type {Record<string, Image["storage"]>} */
    const fixed = { byte: "bytes", place: "floatDepth", hostDepth: "hostDepth" };
    const isFull = floatSums || (format === "key" && floatKeys) || (format === "longSum" && floatLongSums);
    return fixed[format] ?? (isFull ? "fullFloats" : "halfFloats");
}

/**
 * @param {Frame} frame
 * @param {string} name
 * @param {number} [samples]
 * @returns {Image}
 */
export function imageOf(frame, name, samples = 0) {
    const { format, channels, layers, holdsLight } = buffers[name];
    // A viewport's odd origin and odd size each reach one texel past half.
    const sizeOf = (/** @type {number} */ size) => isHalved(frame, name) ? (size >> 1) + 2 : size;
    return {
        name, layers, samples,
        storage: storageOf(format, frame),
        channels: holdsLight ? 4 : channels,
        width: sizeOf(frame.target.width),
        height: sizeOf(frame.target.height),
    };
}

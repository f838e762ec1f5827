// What it takes to run the program on another thread.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";

export const PROGRAM_PATH = fileURLToPath(new URL("../oitc.wasm", import.meta.url));

/** WebAssembly's calls take room on this stack as well as on their own. */
const STACK_MB = 64;

export async function loadModule() {
    return WebAssembly.compile(await readFile(PROGRAM_PATH));
}

/** @param {string} script @param {import("node:worker_threads").WorkerOptions} [options] */
export function startThread(script, options) {
    // Not the caller's own flags: a worker refuses some, such as --input-type.
    return new Worker(new URL(script, import.meta.url), { execArgv: [], resourceLimits: { stackSizeMb: STACK_MB }, ...options });
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

// The worker's side of compile().
import { threadClock } from "./clock.js";
import { Instance } from "./instance.js";
import { memoryReader, readingImports } from "./reading.js";

/**
 * @typedef {import("./index.d.ts").CompileResult} CompileResult
 * @typedef {object} Request
 * @property {WebAssembly.Module} module
 * @property {string[]} words A command line.
 * @property {import("./index.d.ts").CompileOptions["files"]} files
 * @property {number} [death] The status with which it ended the last worker, to be explained.
 * @typedef {{ status: number, result?: CompileResult, printed?: string }} Answer
 * @typedef {{ seconds: number } | Answer | { failure: unknown }} News `seconds` restarts the time limit.
 */

const SEVERITIES = /** @type {const} */ (["note", "warning", "error"]);

/** @param {Instance} instance @param {() => CompileResult} result @returns {import("./instance.js").Imports} */
function resultImports(instance, result) {
    const text = instance.string.bind(instance);
    const material = () => result().materials[result().materials.length - 1];
    return {
        give_material: (name, className) =>
            result().materials.push({ name: text(name), class: text(className), reasons: [], files: {} }),
        give_reason: (reason) => material().reasons.push(text(reason)),
        give_file(isRuntime, name, bytes, size) {
            (isRuntime ? result().runtime : material().files)[text(name)] = text(bytes, size);
        },
        give_dependency: (path) => result().dependencies.push(text(path)),
        give_diagnostic: (severity, path, line, column, message, whole) => result().diagnostics.push({
            severity: SEVERITIES[severity], path: text(path), line, column, message: text(message), text: text(whole),
        }),
    };
}

/**
 * @param {(news: News) => void} post
 * @param {import("./reading.js").Reader} disk
 * @returns {(request: Request) => void} Takes one request at a time.
 */
export function serve(post, disk) {
    const instance = new Instance(), clock = threadClock();
    /** @type {Promise<void> | undefined} */
    let started;
    /** @type {CompileResult} */
    let result;
    let reader = disk, printed = "";

    /** @param {Request} request */
    async function answer({ module, words, files, death }) {
        await (started ??= instance.start(module, {
            ...readingImports(instance, () => reader),
            ...resultImports(instance, () => result),
            thread_seconds: () => clock(),
            restart_worker_clock: (seconds) => post({ seconds }),
        }, (_, bytes) => (printed += new TextDecoder().decode(bytes))));
        reader = files ? memoryReader(files) : disk;
        result = { ok: false, materials: [], runtime: {}, diagnostics: [], dependencies: [] };
        const status = instance.run(words, (list) => (death ? instance.c.explain_death(list, death) : instance.c.compile_one(list)));
        post({ status, result: { ...result, ok: status === 0 }, printed });
    }

    return (request) => answer(request).catch((failure) => post({ failure }));
}

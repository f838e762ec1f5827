// compile(): hands each call to a worker, and replaces one that passes a limit or crashes.
import { LOOK_EVERY_MS, threadClock } from "./clock.js";
import { EXIT_OUT_OF_TIME } from "./instance.js";

/**
 * @typedef {import("./index.d.ts").CompileOptions} CompileOptions
 * @typedef {import("./serve.js").Request} Request
 * @typedef {import("./serve.js").News} News
 * @typedef {{ post(request: Request): void, stop(): void }} Thread
 * @typedef {object} Platform
 * @property {() => Promise<WebAssembly.Module>} loadModule
 * @property {(hear: (news: News) => void) => Thread} startThread
 */

const EXIT_FAILURE = 1, EXIT_BAD_USAGE = 2;

const FLAGS = new Map(Object.entries({
    targets: "--target", techniques: "--techniques", rules: "--rules", include: "--include", defines: "--define",
    werror: "--werror", timeLimit: "--time-limit", memoryLimit: "--memory-limit",
}));

/** The command's own parser checks the values. @param {Omit<CompileOptions, "files">} options */
function commandLine({ path, ...others }) {
    if (typeof path !== "string") throw new TypeError("oitc: compile() needs a `path`");
    const flags = Object.entries(others).flatMap(([name, values]) => {
        const flag = FLAGS.get(name);
        if (!flag) throw new TypeError(`oitc: compile() has no option \`${name}\``);
        return [values ?? false].flat().filter((value) => value !== false).map((value) => (value === true ? flag : `${flag}=${value}`));
    });
    return ["--output=.", ...flags, "--", path];
}

/** @param {Platform} platform @returns {typeof import("./index.d.ts").compile} */
export function compileOn(platform) {
    /** @type {WebAssembly.Module | undefined} */
    let module;
    /** @type {{ thread: Thread, hear: (news: News) => void } | undefined} */
    let worker;
    /** @type {number | undefined} */
    let memoryLimit;
    /** @type {Promise<unknown>} */
    let queue = Promise.resolve();

    function dropWorker() {
        if (!worker) return;
        worker.hear = () => {};
        worker.thread.stop();
        worker = undefined;
    }

    /** @param {Request} request @returns {Promise<import("./serve.js").Answer>} */
    function ask(request) {
        const clock = threadClock();
        let deadline = Infinity;
        /** @type {ReturnType<typeof setInterval> | undefined} */
        let timer;
        return new Promise((resolve, reject) => {
            const own = worker ??= { thread: platform.startThread((news) => own.hear(news)), hear() {} };
            own.hear = (news) => {
                if ("seconds" in news) deadline = clock() + news.seconds;
                else if ("failure" in news) reject(news.failure);
                else resolve(news);
            };
            own.thread.post(request);
            // A turn later, so that news which waited behind a busy caller is heard first.
            const expire = () => setTimeout(() => clock() > deadline && resolve({ status: EXIT_OUT_OF_TIME }));
            timer = setInterval(() => clock() > deadline && expire(), LOOK_EVERY_MS);
        }).finally(() => clearInterval(timer));
    }

    /** @param {CompileOptions} options */
    async function compileNow({ files, ...options }) {
        const words = commandLine(options);
        module ??= await platform.loadModule();
        if (options.memoryLimit !== memoryLimit) dropWorker(); // its memory cannot shrink
        memoryLimit = options.memoryLimit;
        try {
            let answer = await ask({ module, words, files });
            if (answer.status === EXIT_BAD_USAGE) throw new TypeError(answer.printed?.split("\n")[0]);
            if (answer.status > EXIT_FAILURE) {
                dropWorker();
                answer = await ask({ module, words, files: {}, death: answer.status });
            }
            return /** @type {import("./index.d.ts").CompileResult} */ (answer.result);
        } catch (error) {
            dropWorker();
            throw error;
        }
    }

    return (options) => {
        const result = queue.then(() => compileNow(options));
        queue = result.catch(() => {});
        return result;
    };
}

// The build's side of compiler/system/workers.h. A worker is a thread with an instance of its own.
import { MessageChannel } from "node:worker_threads";
import { LOOK_EVERY_MS, threadClock } from "../clock.js";
import { EXIT_OUT_OF_TIME } from "../instance.js";
import { newBell, peek, send, waitFor } from "./channel.js";
import { renewLock } from "./lock.js";
import { startThread } from "./threads.js";

/**
 * @typedef {object} Worker
 * @property {import("node:worker_threads").Worker} thread
 * @property {import("./channel.js").Channel} channel
 * @property {number} deadline
 * @typedef {{ bytes: Uint8Array } | { status: number }} News
 */

/**
 * @param {import("../instance.js").Instance} instance
 * @param {WebAssembly.Module} module
 * @returns {import("../instance.js").Imports}
 */
export function workerImports(instance, module) {
    /** @type {Map<number, Worker>} */
    const workers = new Map();
    const bell = newBell(), clock = threadClock();

    /** @param {number} index */
    function start(index) {
        const { port1, port2 } = new MessageChannel(), workersBell = newBell();
        const workerData = { module, bell: workersBell, channel: { port: port2, bell } };
        const thread = startThread("./command_worker.js", { workerData, transferList: [port2] });
        workers.set(index, { thread, channel: { port: port1, bell: workersBell }, deadline: Infinity });
    }

    /** @param {number} index */
    function dismiss(index) {
        workers.get(index)?.thread.terminate();
        workers.delete(index);
    }

    /** @param {Worker} worker @param {number} now @returns {News | undefined} */
    function newsOf(worker, now) {
        for (let message; (message = peek(worker.channel));) {
            if (!("seconds" in message)) return message;
            worker.deadline = now + message.seconds;
        }
        return now > worker.deadline ? { status: EXIT_OUT_OF_TIME } : undefined;
    }

    function look() {
        instance.attempt(renewLock);
        const now = clock(workers.size);
        for (const [index, worker] of workers) {
            const news = newsOf(worker, now);
            if (news) return { index, news };
        }
        return undefined;
    }

    return {
        workers_start: (_, index) => instance.attempt(() => start(index)),
        workers_dismiss: (_, index) => dismiss(index),
        workers_send(_, index, bytes, size) {
            const worker = /** @type {Worker} */ (workers.get(index));
            worker.deadline = Infinity;
            send(worker.channel, instance.bytes(bytes, size).slice());
        },
        host_wait_for_worker(inbox, status) {
            const { index, news } = waitFor(bell, LOOK_EVERY_MS, look);
            if ("bytes" in news) {
                instance.append(inbox, news.bytes);
            } else {
                instance.view().setInt32(status, news.status, true);
                dismiss(index);
            }
            return index;
        },
    };
}

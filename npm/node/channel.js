// Messages between threads that never return to their event loops, since C is running on them.
import { receiveMessageOnPort } from "node:worker_threads";

/**
 * @typedef {object} Channel
 * @property {import("node:worker_threads").MessagePort} port
 * @property {Int32Array} bell Counts the messages sent to the other side, which sleeps on it.
 */

export function newBell() {
    return new Int32Array(new SharedArrayBuffer(4));
}

/** @param {Channel} channel @param {unknown} message */
export function send({ port, bell }, message) {
    port.postMessage(message);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
}

/** The next message, or undefined. @param {Channel} channel */
export function peek({ port }) {
    return receiveMessageOnPort(port)?.message;
}

/**
 * Calls `look` until it finds something: whenever this thread's bell rings, and at least this often.
 * @template T @param {Int32Array} bell @param {number} milliseconds @param {() => T | undefined} look
 */
export function waitFor(bell, milliseconds, look) {
    for (;;) {
        const rings = Atomics.load(bell, 0), found = look();
        if (found !== undefined) return found;
        Atomics.wait(bell, 0, rings, milliseconds);
    }
}

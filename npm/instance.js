// One running copy of the C program: its memory, its standard streams, and how it ends.
import start from "./oitc.mjs";

/** As in compiler/system/workers.h. */
export const EXIT_CRASHED = 97, EXIT_OUT_OF_TIME = 98, EXIT_OUT_OF_MEMORY = 99;

const PAGE_BYTES = 1 << 16, FIRST_PAGES = 256, MOST_PAGES = 1 << 15, POINTER_BYTES = 4;
const encoder = new TextEncoder(), decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @typedef {Record<string, (...values: number[]) => number | boolean | void>} Imports */

class Exit extends Error {
    /** @param {number} status */
    constructor(status) {
        super(`oitc ended with status ${status}`);
        this.status = status;
    }
}

/** @param {number} status @returns {never} */
function exit(status) {
    throw new Exit(status);
}

export class Instance {
    /** The functions that C exports. @type {Record<string, (...values: number[]) => number>} */
    c = {};
    #memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES });
    #mostBytes = Infinity;
    #wasRefusedMemory = false;

    /**
     * @param {WebAssembly.Module} module
     * @param {Imports} imports Those of compiler/system/ that this run will call.
     * @param {(stream: number, bytes: Uint8Array) => void} print
     */
    async start(module, imports, print) {
        this.#guardGrowth();
        const own = {
            exit,
            abort: () => exit(this.#statusOfFailure()),
            __handle_stack_overflow: () => exit(EXIT_CRASHED),
            limit_worker: (/** @type {number} */ mebibytes) => {
                this.#mostBytes = FIRST_PAGES * PAGE_BYTES + mebibytes * 2 ** 20;
            },
        };
        await new Promise((resolve, reject) => start({
            wasmMemory: this.#memory,
            locateFile: (name) => name,
            instantiateWasm: ({ env, wasi_snapshot_preview1: wasi }, done) => {
                WebAssembly.instantiate(module, {
                    env: { ...env, ...own, ...imports },
                    wasi_snapshot_preview1: { ...wasi, proc_exit: exit, fd_write: this.#writeWith(print) },
                }).then((instance) => {
                    this.c = /** @type {Instance["c"]} */ (instance.exports);
                    done(instance);
                }).catch(reject);
                return {};
            },
        }).then(resolve, reject));
    }

    /** When `grow` throws, malloc gives NULL. */
    #guardGrowth() {
        const memory = this.#memory, grow = memory.grow.bind(memory);
        memory.grow = (pages) => {
            this.#wasRefusedMemory = true;
            if (memory.buffer.byteLength + pages * PAGE_BYTES > this.#mostBytes) throw new RangeError("memory limit");
            const before = grow(pages);
            this.#wasRefusedMemory = false;
            return before;
        };
    }

    #statusOfFailure() {
        const isNearlyFull = this.#memory.buffer.byteLength > MOST_PAGES * PAGE_BYTES * 0.75;
        return this.#wasRefusedMemory || isNearlyFull ? EXIT_OUT_OF_MEMORY : EXIT_CRASHED;
    }

    /** WASI's fd_write. @param {(stream: number, bytes: Uint8Array) => void} print @returns {Imports[string]} */
    #writeWith(print) {
        return (stream, pieces, count, written) => {
            const view = this.view();
            let total = 0;
            for (let piece = pieces; count-- > 0; piece += 2 * POINTER_BYTES) {
                const size = view.getUint32(piece + POINTER_BYTES, true);
                print(stream, this.bytes(view.getUint32(piece, true), size));
                total += size;
            }
            view.setUint32(written, total, true);
            return 0;
        };
    }

    /**
     * Runs C and gives its exit status, however it ends. After any but 0 or 1 the instance is spent.
     * @param {string[]} words
     * @param {(list: number) => number} call Gets the words as C's main would.
     */
    run(words, call) {
        const strings = words.map((word) => this.copy(`${word}\0`)), list = this.c.malloc((words.length + 1) * POINTER_BYTES);
        [...strings, 0].forEach((string, i) => this.view().setUint32(list + i * POINTER_BYTES, string, true));
        try {
            const status = call(list);
            [...strings, list].forEach((pointer) => this.c.free(pointer));
            return status;
        } catch (error) {
            return error instanceof Exit ? error.status : this.#statusOfFailure();
        }
    }

    view() {
        return new DataView(this.#memory.buffer);
    }

    /** It lasts until the memory grows. @param {number} pointer @param {number} size */
    bytes(pointer, size) {
        return new Uint8Array(this.#memory.buffer, pointer, size);
    }

    /** @param {number} pointer @param {number} [size] Default: up to the NUL. */
    string(pointer, size) {
        if (!pointer) return "";
        size ??= new Uint8Array(this.#memory.buffer, pointer).indexOf(0);
        return decoder.decode(this.bytes(pointer, size));
    }

    /** @param {string | Uint8Array} data @param {number} [arena] Default: from malloc. */
    copy(data, arena) {
        const bytes = typeof data === "string" ? encoder.encode(data) : data;
        const pointer = arena ? this.c.arena_reserve(arena, bytes.length) : this.c.malloc(bytes.length);
        if (!pointer) exit(EXIT_OUT_OF_MEMORY);
        this.bytes(pointer, bytes.length).set(bytes);
        return pointer;
    }

    /** @param {number} text A Text of C's. @param {Uint8Array} bytes */
    append(text, bytes) {
        const pointer = this.copy(bytes);
        this.c.text_append_bytes(text, pointer, bytes.length);
        this.c.free(pointer);
    }

    /** Gives 0, or the errno of what `action` throws. @param {() => unknown} action */
    attempt(action) {
        try {
            action();
            return 0;
        } catch (error) {
            if (!(error instanceof Error && "code" in error)) throw error;
            const name = this.copy(`${error.code}\0`), errno = this.c.errno_named(name);
            this.c.free(name);
            return errno;
        }
    }
}

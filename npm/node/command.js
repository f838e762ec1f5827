#!/usr/bin/env node
// The oitc command: C's own main, with Node as its system.
import { writeSync } from "node:fs";
import os from "node:os";
import { isatty } from "node:tty";
import { EXIT_CRASHED, EXIT_OUT_OF_MEMORY, Instance } from "../instance.js";
import { fileImports } from "./files.js";
import { lockFolder, unlockFolder } from "./lock.js";
import { loadModule, PROGRAM_PATH, sleep } from "./threads.js";
import { workerImports } from "./workers.js";

/** Waits for a full pipe. A closed one must not stop the build. @param {number} stream @param {Uint8Array} bytes */
function print(stream, bytes) {
    for (let done = 0; done < bytes.length;) {
        try {
            done += writeSync(stream, bytes.subarray(done));
        } catch (error) {
            if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") return;
            sleep(1);
        }
    }
}

const module = await loadModule(), instance = new Instance();
await instance.start(module, {
    ...fileImports(instance),
    ...workerImports(instance, module),
    process_id: () => process.pid,
    core_count: () => os.availableParallelism(),
    steady_seconds: () => performance.now() / 1e3,
    errors_go_to_terminal: () => isatty(2) && process.env.TERM !== "dumb",
    host_program_path: (arena) => instance.copy(`${PROGRAM_PATH}\0`, arena),
    lock_folder: (_, path) => instance.attempt(() => lockFolder(instance.string(path))),
    unlock_folder: () => instance.attempt(unlockFolder),
    sleep_milliseconds: sleep,
}, print);

const words = ["oitc", ...process.argv.slice(2)];
const status = instance.run(words, (list) => instance.c.main(words.length, list));
instance.c.fflush(0);
if (status < EXIT_CRASHED) process.exit(status);
console.error(`oitc: error: ${status === EXIT_OUT_OF_MEMORY ? "out of memory" : "it crashed"}`);
process.exit(1);

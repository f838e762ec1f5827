// A worker's side of compiler/system/workers.h.
import { workerData } from "node:worker_threads";
import { threadClock } from "../clock.js";
import { Instance } from "../instance.js";
import { peek, send, waitFor } from "./channel.js";
import { fileImports } from "./files.js";

const { module, bell, channel } = workerData;
process.on("exit", (status) => send(channel, { status }));

const instance = new Instance(), clock = threadClock();
await instance.start(module, {
    ...fileImports(instance),
    channel_receive: (inbox) => instance.append(inbox, waitFor(bell, Infinity, () => peek(channel))),
    channel_send: (bytes, size) => send(channel, { bytes: instance.bytes(bytes, size).slice() }),
    restart_worker_clock: (seconds) => send(channel, { seconds }),
    thread_seconds: () => clock(),
}, () => {});

const words = ["oitc", "--worker"];
process.exit(instance.run(words, (list) => instance.c.main(words.length, list)));

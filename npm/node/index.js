// The package in Node.
import { compileOn } from "../compile.js";
import { loadModule, startThread } from "./threads.js";

export const compile = compileOn({
    loadModule,
    startThread(hear) {
        const worker = startThread("./compile_worker.js");
        worker.on("message", hear).on("error", (failure) => hear({ failure }));
        worker.unref(); // an idle one must not keep the program alive
        return { post: (request) => worker.postMessage(request), stop: () => worker.terminate() };
    },
});

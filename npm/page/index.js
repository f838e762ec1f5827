// The package in a page. Bundlers know both of these ways to name a file.
import { compileOn } from "../compile.js";

export const compile = compileOn({
    async loadModule() {
        const response = await fetch(new URL("../oitc.wasm", import.meta.url));
        if (!response.ok) throw new Error(`oitc: cannot load ${response.url}: status ${response.status}`);
        return WebAssembly.compile(await response.arrayBuffer());
    },
    startThread(hear) {
        const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
        worker.onmessage = (event) => hear(event.data);
        worker.onerror = (event) => hear({ failure: new Error(`oitc: its worker failed: ${event.message ?? "it did not load"}`) });
        return { post: (request) => worker.postMessage(request), stop: () => worker.terminate() };
    },
});

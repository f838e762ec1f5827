/** Emscripten writes oitc.mjs when the package is built. */
export default function start(settings: {
    wasmMemory: WebAssembly.Memory;
    locateFile(name: string): string;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<unknown>;

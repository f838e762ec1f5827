// Runs the C tests, each in a new instance of their module.
import createModule from "/built/tests.js";

class Skip extends Error {}

function compile(FS, material, targets) {
    const names = FS.readdir(".").filter((name) => FS.isFile(FS.stat(name).mode));
    const files = Object.fromEntries(names.map((name) => [name, [...FS.readFile(name)]]));
    const request = new XMLHttpRequest();
    request.open("POST", "/compile", false);
    // A request that waits cannot ask for bytes, but this character set keeps them.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send(JSON.stringify({ files, material, targets }));
    if (request.status !== 200)
        throw new Error(request.responseText);
    return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

export function createContext(version, width, height, attributes, hidden) {
    const canvas = Object.assign(document.createElement("canvas"), { width: width || 1, height: height || 1 });
    const gl = canvas.getContext(version === 2 ? "webgl2" : "webgl", { ...attributes, preserveDrawingBuffer: true });
    const shown = gl.getSupportedExtensions().filter((name) => !hidden.split(" ").includes(`-GL_${name}`));
    const getExtension = gl.getExtension.bind(gl);
    gl.getSupportedExtensions = () => shown;
    gl.getExtension = (name) => shown.includes(name) ? getExtension(name) : null;
    return gl;
}

let binary;

export async function instantiate(page = {}, printErr = console.error) {
    binary ??= await WebAssembly.compileStreaming(fetch("/built/tests.wasm"));
    return createModule({
        page,
        printErr,
        instantiateWasm: (imports, receive) => WebAssembly.instantiate(binary, imports).then(receive),
    });
}

export async function listTests(suite) {
    const tests = [];
    let row;
    const module = await instantiate({
        nameRow: (name) => row = name,
        listTest(name, first, end) {
            for (let index = first; index < end; index++)
                tests.push({ suite, name, index, row: row ?? index });
            row = undefined;
        },
    });
    module[`_suite_${suite}`](0);
    return tests;
}

/** Gives `{}`, `{skipped}` or `{failure}`. `corpus` holds files for the folder /corpus. */
export async function runTest({ suite, name, index }, corpus = {}) {
    const printed = [];
    const contexts = [];
    const module = await instantiate({
        compile,
        createContext: (...settings) => contexts[contexts.push(createContext(...settings)) - 1],
        skipTest(why) {
            throw new Skip(why);
        },
    }, (line) => printed.push(line));
    module.FS.mkdir("/corpus");
    for (const [file, text] of Object.entries(corpus))
        module.FS.writeFile(`/corpus/${file}`, text);
    module.FS.chdir("/tmp");
    module.ccall("choose_test", null, ["string", "number"], [name, index]);
    try {
        module[`_suite_${suite}`](0);
        return contexts.length ? {} : { skipped: "it uses no GL" };
    } catch (error) {
        return error instanceof Skip ? { skipped: error.message } : { failure: printed.join("\n") || String(error.stack) };
    } finally {
        contexts.forEach((gl) => gl.getExtension("WEBGL_lose_context")?.loseContext());
    }
}

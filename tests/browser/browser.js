// Serves the checkout and the build to a headless Chromium, which draws with SwiftShader.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.OITC_BUILD ?? path.join(root, "out");
/** Whether to run everything, where CI runs a sample. */
export const whole = Boolean(process.env.OITC_WHOLE);
/** The package that stands for three.js: the newest, or `three-oldest`. */
export const three = process.env.OITC_THREE ?? "three";
export const built = path.join(build, "tests/browser");

const TYPES = {
    ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".json": "application/json",
    ".wasm": "application/wasm",
};
const IMPORTS = {
    "three": "/node_modules/three/build/three.module.js",
    "three/addons/": "/node_modules/three/examples/jsm/",
    "three/tsl": "/node_modules/three/build/three.tsl.js",
    "three/webgpu": "/node_modules/three/build/three.webgpu.js",
    "oitc-three": "/web/index.js",
    ...Object.fromEntries(["troika-three-text", "troika-three-utils", "troika-worker-utils"].map((name) =>
        [name, `/node_modules/${name}/dist/${name}.esm.js`])),
    "bidi-js": "/node_modules/bidi-js/dist/bidi.mjs",
    "webgl-sdf-generator": "/node_modules/webgl-sdf-generator/dist/webgl-sdf-generator.mjs",
};

const temporaryFolders = [];
process.on("exit", () => temporaryFolders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "oitc-"));
    temporaryFolders.push(folder);
    return folder;
}

function findChromium() {
    const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
    const found = process.env.CHROMIUM ?? candidates.find(fs.existsSync);
    if (!found)
        throw new Error("Put chromium on PATH, or set CHROMIUM to a browser's path.");
    return found;
}

async function compile(request, response, folder) {
    const chunks = [];
    for await (const chunk of request)
        chunks.push(chunk);
    const { files, material, targets } = JSON.parse(Buffer.concat(chunks));
    for (const [name, bytes] of Object.entries(files))
        fs.writeFileSync(path.join(folder, path.basename(name)), Buffer.from(bytes));
    const run = spawnSync(path.join(built, "describe"), [material, targets], { cwd: folder, maxBuffer: 1 << 28 });
    response.writeHead(run.status === 0 ? 200 : 422).end(run.status === 0 ? run.stdout : run.stderr);
}

function serve(mounts) {
    const folder = temporaryFolder();
    return http.createServer((request, response) => {
        const { pathname } = new URL(request.url, "http://localhost");
        if (pathname === "/compile")
            return compile(request, response, folder);
        if (pathname === "/")
            return response.writeHead(200, { "content-type": TYPES[".html"] })
                .end(`<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
        const [prefix, place] = mounts.find(([start]) => pathname.startsWith(start));
        fs.readFile(path.join(place, pathname.slice(prefix.length)), (error, bytes) =>
            response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(pathname)] ?? "text/plain" }).end(bytes));
    });
}

/** `mounts` maps the starts of addresses to other files or folders than the checkout's. */
export async function openBrowser(mounts = {}) {
    const server = serve([...Object.entries(mounts), ...Object.entries({
        "/web/oit.json": path.join(built, "oitc/oit.json"),
        "/node_modules/three/": path.join(root, "node_modules", three),
        "/built/": built,
        "/": root,
    })]);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-gpu-watchdog"],
    });
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !/GPU stall|CONTEXT_LOST_WEBGL/.test(message.text()))
            complaints.push(message.text());
    });
    const visit = (address) => page.goto(`http://127.0.0.1:${server.address().port}${address}`);
    await visit("/");
    return {
        page,
        visit,
        /** What the console has shown since the last call: WebGL's errors come there. */
        takeComplaints: () => complaints.splice(0),
        /** Calls a function that a module exports, in the page. */
        call: (module, name, ...values) => page.evaluate(
            async (job) => (await import(job.module))[job.name](...job.values), { module, name, values }),
        async close() {
            await browser.close();
            server.close();
        },
    };
}

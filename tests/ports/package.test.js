// The npm tarball, installed in an empty folder: the command, and compile() in Node and in a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { build, openBrowser, root, temporaryFolder } from "../browser/browser.js";

const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });
const readFolder = (folder) => Object.fromEntries(fs.readdirSync(folder).filter((name) => name !== ".oitc")
    .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
const allFiles = (result) => Object.assign({}, result.runtime, ...result.materials.map((material) => material.files));
const material = (alpha, before = "") => `fragment {\n${before}\nout vec4 c; void main() { c = vec4(${alpha}); }\n}\n`;

const ports = path.join(build, "ports");
process.chdir(temporaryFolder());
fs.writeFileSync("package.json", `{ "type": "module" }`);
run("npm", "install", "--offline", "--no-audit", path.join(ports, fs.readdirSync(ports).find((name) => name.endsWith(".tgz"))));
const { compile } = await import(createRequire(path.resolve("package.json")).resolve("oitc"));

function onLinux(...words) {
    const folder = temporaryFolder();
    run(path.join(build, "oitc"), ...words, "-o", folder);
    return readFolder(folder);
}

const PROJECT = {
    "art/pane.mat": material("alpha * SCALE", `#include "../shared/alpha.glsl"\n#include "far.glsl"`),
    "shared/alpha.glsl": "\uFEFFconst float alpha = 0.5; // é\r\n",
    "library/far.glsl": "",
    "rules/path.lua": "rule('path', function(m) return { doubleSided = true, why = m.path } end)",
};
const OPTIONS = { path: "art/pane.mat", include: ["library"], defines: ["SCALE=0.5"], rules: ["rules/path.lua"], targets: ["es100", "gl330"] };

function projectOnLinux() {
    for (const [name, text] of Object.entries(PROJECT)) {
        fs.mkdirSync(path.dirname(name), { recursive: true });
        fs.writeFileSync(name, text);
    }
    return onLinux("art/pane.mat", "-Ilibrary", "-DSCALE=0.5", "--rules=rules/path.lua", "--target=es100,gl330");
}

const RUNAWAY = {
    path: "a.mat",
    rules: ["slow.lua"],
    timeLimit: 1,
    files: { "a.mat": material("0.5"), "slow.lua": "local text = ('a'):rep(100000) while true do local copy = text:upper() end" },
};

test("npx does the main job", () => {
    const glass = "node_modules/oitc/materials/glass.mat";
    assert.match(run("npx", "--offline", "oitc", glass, "-o", "build"), /^glass: oit/);
    assert.deepEqual(readFolder("build"), onLinux(glass));
});

test("JavaScript brings every function that C lacks", () => {
    const read = (name) => fs.readFileSync(path.join("node_modules/oitc", name), "utf8");
    const scripts = fs.readdirSync("node_modules/oitc", { recursive: true }).filter((name) => name.endsWith(".js")).map(read).join();
    const lacking = [...read("oitc.mjs").matchAll(/missing function: (\w+)/g)].map((match) => match[1]);
    assert.ok(lacking.includes("file_status"));
    assert.deepEqual(lacking.filter((name) => !new RegExp(`\\b${name}[:(]`).test(scripts)), []);
});

test("compile() gives the command's files, from memory and from disk", async () => {
    const fromMemory = await compile({ ...OPTIONS, files: PROJECT });
    assert.deepEqual(allFiles(fromMemory), projectOnLinux());
    assert.deepEqual(await compile(OPTIONS), fromMemory);
    assert.equal(fromMemory.materials[0].class, "oit");
    assert.match(fromMemory.materials[0].reasons.join(), /\.\.\/art\/pane\.mat/);
    assert.ok(fromMemory.dependencies.includes("library/far.glsl"));
});

test("with `files`, compile() reads nothing else", async () => {
    fs.writeFileSync("secret.glsl", "");
    const result = await compile({ path: "a.mat", files: { "a.mat": material("0.5", `#include "${path.resolve("secret.glsl")}"`) } });
    assert.equal(result.ok, false);
    assert.match(result.diagnostics[0].message, /secret\.glsl/);
});

test("bad input gives diagnostics, and a bad option throws", async () => {
    const files = { "a.mat": material("undeclared") };
    const { ok, diagnostics: [first], materials } = await compile({ path: "a.mat", files });
    assert.deepEqual([ok, materials, first.severity, first.path, first.line], [false, [], "error", "a.mat", 3]);
    await assert.rejects(compile({ path: "a.mat", files, targets: ["es200"] }), { name: "TypeError", message: /es200/ });
    await assert.rejects(compile({ path: "a.mat", files, target: "es300" }), { name: "TypeError", message: /`target`/ });
});

test("a limit costs one call", async () => {
    const large = material("f(0.5)", `float f(float x) {\n${"x = sin(x) * cos(x) + x;\n".repeat(25000)}return x; }`);
    const [slow, greedy, good] = await Promise.all([
        compile(RUNAWAY),
        compile({ path: "a.mat", files: { "a.mat": large }, memoryLimit: 20 }),
        compile({ path: "a.mat", files: { "a.mat": material("0.5") } }),
    ]);
    assert.match(slow.diagnostics[0].text, /^a\.mat: error: .*time limit of 1 s/);
    assert.match(greedy.diagnostics[0].message, /memory limit of 20 MiB/);
    assert.deepEqual([slow.ok, greedy.ok, good.ok], [false, false, true]);
});

test("the types accept a right call and refuse a wrong one", () => {
    fs.writeFileSync("use.ts", `import { compile } from "oitc";
        export const name: string = (await compile({ path: "a.mat", targets: ["es100"] })).materials[0].name;
        // @ts-expect-error
        compile({ targets: ["es100"] });`);
    run(path.join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
});

test("compile() works in a page", async () => {
    const browser = await openBrowser({ "/oitc/": path.resolve("node_modules/oitc") });
    const compileThere = (options) => browser.call("/oitc/page/index.js", "compile", options);
    try {
        assert.match((await compileThere(RUNAWAY)).diagnostics[0].message, /time limit of 1 s/);
        // A page knows only the time that passes, and this machine may be busy.
        assert.deepEqual(allFiles(await compileThere({ ...OPTIONS, files: PROJECT, timeLimit: 60 })), projectOnLinux());
        assert.deepEqual(browser.takeComplaints(), []);
    } finally {
        await browser.close();
    }
});

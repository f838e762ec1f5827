// The recipe for react-three-fiber, taken from docs/three.md as it stands.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { openBrowser, root, temporaryFolder } from "./browser.js";

const folder = temporaryFolder();
const recipe = path.join(folder, "recipe.jsx");
fs.writeFileSync(recipe, fs.readFileSync(path.join(root, "docs/three.md"), "utf8").match(/```jsx\n(.*?)```/s)[1]);
buildSync({
    entryPoints: [path.join(root, "tests/browser/page/fiber.js")],
    outdir: folder,
    bundle: true,
    format: "esm",
    alias: { recipe },
    external: ["three", "oitc-three"],
    nodePaths: [path.join(root, "node_modules")],
});
const browser = await openBrowser({ "/bundled/": folder });
after(() => browser.close());

test("the component orders the layers for as long as it is mounted", { timeout: 120_000 }, async () => {
    const [right, wrong] = [[128, 0, 64], [64, 0, 128]];
    for (const [props, expected] of [[{}, right], [{ technique: "sorted" }, wrong], [{ technique: "exact" }, right], [null, wrong]]) {
        const color = await browser.call("/bundled/fiber.js", "show", props);
        assert.ok(color.every((level, channel) => Math.abs(level - expected[channel]) <= 2), `${JSON.stringify(props)} gives ${color}`);
    }
    assert.deepEqual(browser.takeComplaints().filter((text) => /oitc|GL/.test(text)), []);
});

// Ordinary three.js scenes must look the same with and without the module. An argument picks them by
// a pattern, and OITC_PICTURES names a folder for both pictures of each.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { openBrowser, whole } from "./browser.js";

const PAGE = "/tests/browser/page/agreement.js";
const SETTINGS = [
    { technique: "sliced" },
    { technique: "exact" },
    { technique: "sliced", hidden: "-GL_EXT_float_blend" },
    { technique: "sliced", logarithmicDepthBuffer: true },
];
const wanted = new RegExp(process.argv[2] ?? "");
const browser = await openBrowser();
const names = await browser.call(PAGE, "listScenes");
after(() => browser.close());

for (const settings of whole ? SETTINGS : SETTINGS.slice(0, 2)) {
    for (const name of names) {
        const title = `${name} ${JSON.stringify(settings)}`;
        // Under logarithmic depth, plain three.js has no polygon offset.
        if (!wanted.test(title) || /polygonOffset.*logarithmic/.test(title))
            continue;
        test(title, async () => {
            const { images, covered, worst, pixelsOff, reports } = await browser.call(PAGE, "compare", name, settings);
            for (const [index, image] of process.env.OITC_PICTURES ? images.entries() : [])
                fs.writeFileSync(path.join(process.env.OITC_PICTURES, `${title.replace(/\W+/g, "-")}${["plain", "with"][index]}.png`), image, "base64");
            assert.deepEqual([...reports, ...browser.takeComplaints()], []);
            assert.ok(covered > 0.02, "the scene shows too little");
            assert.equal(pixelsOff, 0, `${pixelsOff} pixels are more than 4 steps off, and the worst ${worst.toFixed()}`);
        });
    }
}

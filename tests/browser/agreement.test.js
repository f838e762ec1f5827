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
    { technique: "sliced", antialias: true },
    { technique: "sliced", antialias: true, composed: true },
    { technique: "exact", antialias: true },
    { technique: "sliced", hidden: "-GL_EXT_float_blend" },
    { technique: "sliced", logarithmicDepthBuffer: true },
];
const ONE_LAYER = /solid wires|plane helper|helpers in/;
/** Logarithmic depth has no polygon offset, and with one sample a line dips in and out of its face. */
const PLAIN_FIGHTS = /polygonOffset.*logarithmic|edges.*no offset(?!.*antialias)/;
const wanted = new RegExp(process.argv[2] ?? "");
const browser = await openBrowser();
const names = await browser.call(PAGE, "listScenes");
after(() => browser.close());

for (const settings of whole ? SETTINGS : SETTINGS.slice(0, 4)) {
    for (const name of names) {
        const title = `${name} ${JSON.stringify(settings)}`;
        if (!wanted.test(title) || PLAIN_FIGHTS.test(title))
            continue;
        test(title, async () => {
            const { images, covered, rmse, worst, aliasing, reports } = await browser.call(PAGE, "compare", name, settings);
            for (const [index, image] of process.env.OITC_PICTURES ? images.entries() : [])
                fs.writeFileSync(path.join(process.env.OITC_PICTURES, `${title.replace(/\W+/g, "-")}${["plain", "with"][index]}.png`), image, "base64");
            assert.deepEqual([...reports, ...browser.takeComplaints()], []);
            assert.ok(covered > 0.02, "the scene shows too little");
            // Where layers share a pixel's samples, their colours are put in order only at its centre.
            if (settings.antialias && !ONE_LAYER.test(name))
                assert.ok(rmse <= 0.5 * aliasing + 1.25, `RMSE ${rmse}, where no antialiasing gives ${aliasing}`);
            else
                assert.ok(worst <= 4.5, `a pixel is ${worst} steps off`);
        });
    }
}

// The three.js module. An argument picks tests by a pattern.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser, whole } from "./browser.js";

const wanted = new RegExp(process.argv[2] ?? "");
const browser = await openBrowser();
after(() => browser.close());

function testCase(name, settings, expectedComplaints = /^$/) {
    const title = `${name} ${JSON.stringify(settings) ?? ""}`;
    if (wanted.test(title)) {
        test(title, async () => {
            browser.takeComplaints();
            await browser.call("/tests/browser/page/three_cases.js", name, settings);
            assert.deepEqual(browser.takeComplaints().filter((text) => !expectedComplaints.test(text)), []);
        });
    }
}

const [FAN, SHARDS, EMBERS] = [0, 1, 10];
testCase("matchesTheOracle", { families: [...Array(11).keys()], mostError: 1.5 });
testCase("matchesTheOracle", { families: [FAN, SHARDS], mostError: 1.5, onCanvas: true, stencil: true });
testCase("matchesTheOracle", { families: [FAN, SHARDS, EMBERS], mostError: 3, hidden: "-GL_EXT_float_blend" });
testCase("matchesTheOracle", { families: [FAN], mostError: 1.5, logarithmicDepthBuffer: true });
testCase("matchesTheOracle", { families: [FAN], mostError: 1.5, reversedDepthBuffer: true });
testCase("loneLayersEqualPlainBlending", whole ? undefined : ["basic, mapped", "standard", "points", "sprite"]);
for (const composed of [false, true])
    for (const antialias of [false, true])
        testCase("keepsToneMappingAndColourSpace", { composed, antialias });
testCase("keepsAntialiasedEdgesBehindGlass");
testCase("takesClassesFromFlags");
testCase("adoptsCustomShaders");
testCase("keepsHooksAndCallbacks");
testCase("leavesOtherRendersOfAMaterialAlone");
testCase("lightsOneMaterialInTwoScenes");
testCase("softParticlesFadeAtTheGround");
testCase("drawsInMirrorsAndSplitScreens");
testCase("fallsBackAndSaysWhyOnce");
testCase("leavesAMaterialThatDoesNotLinkToThree", undefined, /INVALID_OPERATION/);
testCase("survivesContextLossAndResizes");
testCase("compilesAheadAndNamesLateMaterials", undefined, /KHR_parallel_shader_compile/);

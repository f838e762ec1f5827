// The three.js module. An argument picks tests by a pattern, and OITC_THREE=three-oldest runs them on
// the oldest release that the package claims.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { build, openBrowser, root, whole } from "./browser.js";

const wanted = new RegExp(process.argv[2] ?? "");
const browser = await openBrowser();
const habits = await browser.call("/tests/browser/page/habit_cases.js", "listHabits");
after(() => browser.close());

/** Gives a function that makes a test of one export of a module in page/. */
function casesOf(module) {
    return (name, settings, expectedComplaints = /^$/) => {
        const title = `${name} ${JSON.stringify(settings) ?? ""}`;
        if (wanted.test(title)) {
            test(title, async () => {
                browser.takeComplaints();
                await browser.call(`/tests/browser/page/${module}.js`, name, settings);
                assert.deepEqual(browser.takeComplaints().filter((text) => !expectedComplaints.test(text)), []);
            });
        }
    };
}

const [testCase, deviceCase, orderCase, techniqueCase, glassCase, tintCase, outputCase] =
    ["three_cases", "device_cases", "order_cases", "technique_cases", "glass_cases", "tint_cases", "output_cases"].map(casesOf);

test("three-oldest is the release that the package claims", () => {
    const read = (folder) => JSON.parse(fs.readFileSync(path.join(root, folder, "package.json")));
    assert.equal(read("web").peerDependencies.three, `>=${read("node_modules/three-oldest").version}`);
});

// Each bound is at most twice the error that was measured.
const SLICED_ERRORS = {
    "fan": 0.06, "shards": 0.45, "vials": 0.03, "fog": 0.4, "fur": 0.55, "fur behind a window": 0.55, "fur behind two windows": 1.3,
    "fur behind clear glass": 2.5, "shards behind windows": 0.85, "shards in fog": 1.1, "embers": 0.04,
};
const { fan, shards, embers } = SLICED_ERRORS;
testCase("matchesTheOracle", { mostErrors: SLICED_ERRORS });
testCase("matchesTheOracle", { mostErrors: { fur: 0.45, fog: 0.22, "shards behind windows": 0.4 }, technique: "exact" });
testCase("matchesTheOracle", { mostErrors: { fan: 0.55, shards: 8, fog: 0.8, embers: 6 }, technique: "sliced-half" });
testCase("matchesTheOracle", { mostErrors: { fan: 0.7, shards: 0.7 }, onCanvas: true, stencil: true });
testCase("matchesTheOracle", { mostErrors: { fan, shards, embers }, hidden: "-GL_EXT_float_blend" });
testCase("matchesTheOracle", { mostErrors: { fan, shards }, logarithmicDepthBuffer: true });
testCase("matchesTheOracle", { mostErrors: { fan, shards }, reversedDepthBuffer: true });
testCase("loneLayersEqualPlainBlending", whole ? undefined : ["basic, mapped", "standard", "points", "sprite"]);
for (const composed of [false, true])
    for (const antialias of [false, true])
        testCase("keepsToneMappingAndColourSpace", { composed, antialias });
testCase("keepsAntialiasedEdgesBehindGlass");
testCase("takesClassesFromFlags");
testCase("adoptsCustomShaders");
testCase("raisesOldShadersThatUseNewerWords");
testCase("followsLaterEditsToAMaterial");
testCase("followsNewFeaturesOfDoubleSidedMaterials");
testCase("sharesAlphaProgramsBetweenMaterials");
testCase("compilesNoTechniqueUntilLayersShow");
testCase("startsLinksBeforeWaitingForAny", undefined, /KHR_parallel_shader_compile/);
testCase("drawsNoLayerThatIsSolidOrInvisible");
testCase("takesATargetOfNoWholeSize");
testCase("keepsHooksAndCallbacks");
testCase("leavesOtherRendersOfAMaterialAlone");
testCase("lightsOneMaterialInTwoScenes");
testCase("softParticlesFadeAtTheGround");
testCase("drawsInMirrorsAndSplitScreens");
testCase("fallsBackAndSaysWhyOnce");
testCase("leavesAMaterialThatDoesNotLinkToThree", undefined, /INVALID_OPERATION/);
testCase("survivesContextLossAndResizes");
testCase("compilesAheadAndNamesLateMaterials", undefined, /KHR_parallel_shader_compile/);

techniqueCase("peelsAsManyLayersAsItIsTold");
techniqueCase("keepsSolidEdgesAndPointSizesAtHalfResolution");
for (const antialias of [false, true])
    techniqueCase("ordersAtHalfResolutionAndShadesAtFull", { antialias });
techniqueCase("followsFrameTimesDownAndUp");
techniqueCase("refusesBadOptions");

for (const settings of [{}, { antialias: true }, { technique: "exact" }, { reversedDepthBuffer: true }, { logarithmicDepthBuffer: true }])
    glassCase("showsLayersAndGlassInOrder", settings);
for (const technique of ["sliced-half", "weighted", "weighted-half"])
    glassCase("showsOneLayerBehindEachPane", { technique });
for (const joined of [false, true])
    glassCase("eachFaceTintsOnceMore", { joined });
for (const shape of ["clear ball", "frosted pane", "double-sided ball"])
    glassCase("bendsLayersAsItBendsSolids", { shape });
for (const settings of [{ thickness: 20 }, { roughness: 0.5 }, { thickness: 20, transparent: true, opacity: 0.7 }])
    for (const nearer of [1, 3])
        glassCase("tintsOnceBesideNearerGlass", { nearer, ...settings });
glassCase("leavesLayersAloneOnceGlassHasGone");
glassCase("leavesLoneGlassAsItWas");
glassCase("blendsGlassThatIsFadedOrWritesNoDepth");
glassCase("paysForTheFacesThatItHas");
glassCase("showsEachCameraItsOwnBackdrop");
glassCase("leavesGlassThatOptsOut");

for (const settings of [{}, { antialias: true }, { technique: "exact" }, { technique: "sliced-half" }, { onFloats: true }])
    tintCase("ordersEveryKindOfBlending", settings);
tintCase("tintsTheSceneExactlyWhenLayersAreAveraged");
tintCase("leavesTheAlphaThatThreeWould");
tintCase("leavesWhatIsNoLayerOrNeedsNoOrder");

for (const samples of [0, 4])
    outputCase("blendsEachOutputByItsOwnAlpha", { samples });
outputCase("findsOutputsThatAHookAdds");
outputCase("writesIntegersOnlyWhereSolid");
outputCase("leavesOutputsThatNoLayerWrites");

orderCase("findsEachPairOfBoxesOnce");
orderCase("ranksOnlyWhatMayTie");
orderCase("followsTheAppsOwnSort");
orderCase("placesAndListsDirectMaterials");
orderCase("partsNoLayersForADirectDrawElsewhere");

for (const habit of habits)
    casesOf("habit_cases")("drawsAsPlainThreeDoes", habit);

deviceCase("asksNothingOfAttachments");
for (const fault of ["far after a rebind", "near after a rebind", "not copied, with no error"])
    for (const onCanvas of [true, false])
        deviceCase("neverShowsGlassThroughWalls", { fault, onCanvas });
deviceCase("readsFreshDepthAfterAResolve");
for (const [releases, flips] of Object.entries({ "r180 to r182": [1, 1], "r183 to r186": [-1, 1], "r187 on": [-1, -1] }))
    deviceCase("keepsDecalsUnderReversedDepth", { releases, flips });
deviceCase("takesThreeTextureUnits");
deviceCase("followsAStencilWithoutCopyingIt");
deviceCase("drawsNothingWhileColourIsLockedOff");
deviceCase("asksNothingThatStallsOnceWarm");
deviceCase("keepsSolidEdgesSmoothWithFewerSamples", { most: 4 });
deviceCase("keepsSolidEdgesSmoothWithFewerSamples", { most: 0, report: "colours only 1" });
deviceCase("keepsSolidEdgesSmoothWithFewerSamples", { most: 4, loses: true, report: "colours only 1" });
deviceCase("takesFullFloatsWhereSumsRoundDown");
deviceCase("stepsDownWhereImagesDoNotFit");
for (const reversedDepthBuffer of [false, true])
    deviceCase("givesStateBack", { reversedDepthBuffer });

if (wanted.test("runsATechniqueThatIsOnlyARow")) {
    test("runsATechniqueThatIsOnlyARow", async (context) => {
        const extended = await openBrowser({ "/web/oit.json": path.join(build, "tests/techniques/oit.json") });
        context.after(() => extended.close());
        await extended.call("/tests/browser/page/technique_cases.js", "runsATechniqueThatIsOnlyARow");
        assert.deepEqual(extended.takeComplaints(), []);
    });
}

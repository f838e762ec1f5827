// Each export is one test of layers that tint, under the three.js module, and throws if it fails.
// The answer is three.js's own blending of the same sheets, from far to near.
import * as THREE from "three";
import { check, checkSame, difference, floatTarget, openStage, tinted } from "./stage.js";

const custom = (blendSrc, blendDst, blendEquation = THREE.AddEquation) => ({ blending: THREE.CustomBlending, blendSrc, blendDst, blendEquation });
const BLENDINGS = {
    "multiply": { blending: THREE.MultiplyBlending, premultipliedAlpha: true },
    "subtractive": { blending: THREE.SubtractiveBlending, premultipliedAlpha: true },
    "custom multiply": custom(THREE.ZeroFactor, THREE.SrcColorFactor),
    "screen": custom(THREE.OneFactor, THREE.OneMinusSrcColorFactor),
    "screen by the destination": custom(THREE.OneMinusDstColorFactor, THREE.OneFactor),
    "subtract": custom(THREE.SrcAlphaFactor, THREE.OneFactor, THREE.ReverseSubtractEquation),
};
const [PALE, DULL, FILTER] = [[0.6, 0.8, 0.4, 0.6], [0.3, 0.5, 0.9, 0.4], [0.5, 0.2, 0.05, 0.8]];

/** Gives the picture with the module when three.js would draw from near to far, and three.js's in each order. */
function drawThreeWays(stage, materials, target) {
    const { technique } = stage.oit;
    stage.scene.clear();
    const sheets = materials.map((material, index) => stage.sheet(9 - index, material));
    stage.oit.technique = "sorted";
    const expected = stage.draw(target);
    sheets.forEach((sheet, index) => sheet.renderOrder = -index);
    const misordered = stage.draw(target);
    stage.oit.technique = technique;
    return { picture: stage.draw(target), expected, misordered };
}

const layer = (tint, settings) => tinted(tint, { depthWrite: false, ...settings });

export function ordersEveryKindOfBlending({ onFloats, ...settings }) {
    const stage = openStage(settings);
    const target = onFloats ? floatTarget() : null;
    stage.scene.background = new THREE.Color(0.6, 0.7, 0.5);
    for (const [name, blending] of Object.entries(BLENDINGS)) {
        for (const materials of [
            [layer(FILTER, blending), layer(PALE)],
            [layer(PALE), layer(FILTER, blending), layer(DULL), layer([0.1, 0.1, 0.2, 1], { blending: THREE.AdditiveBlending })],
        ]) {
            const { picture, expected, misordered } = drawThreeWays(stage, materials, target);
            check(difference(misordered, expected) > 8, `the order of ${name} does not matter here`);
            checkSame(picture, expected, name, 3.01);
        }
    }
    check(!stage.reports.length && !stage.oit.status.drawnDirectly.length, JSON.stringify([stage.reports, stage.oit.status]));
    stage.close();
}

export function tintsTheSceneExactlyWhenLayersAreAveraged() {
    const stage = openStage();
    stage.scene.background = new THREE.Color(0.6, 0.7, 0.5);
    for (stage.oit.technique of ["weighted", "weighted-half"]) {
        const { picture, expected } = drawThreeWays(stage, [tinted(FILTER, BLENDINGS.multiply), tinted(PALE, BLENDINGS.multiply)]);
        checkSame(picture, expected, stage.oit.technique);
        check(stage.oit.status.technique === stage.oit.technique, `${stage.oit.technique} did not run`);
    }
    stage.close();
}

export function leavesTheAlphaThatThreeWould() {
    const stage = openStage();
    const target = floatTarget();
    stage.renderer.setClearColor("gray", 0.25);
    for (const [name, blending] of Object.entries(BLENDINGS)) {
        const { picture, expected, misordered } = drawThreeWays(stage, [layer(FILTER, blending), layer(DULL)], target);
        checkSame(picture, expected, name);
        // The layers' alpha is blended in three.js's order, which for some factors matters.
        check(Math.abs(picture[3] - misordered[3]) < 0.005, `${name} leaves alpha ${picture[3]}`);
    }
    stage.close();
}

export function leavesWhatIsNoLayerOrNeedsNoOrder() {
    const stage = openStage();
    stage.scene.background = new THREE.Color("white");
    const { picture, expected } = drawThreeWays(stage, [layer(FILTER, BLENDINGS.multiply), layer(PALE, BLENDINGS.subtractive)]);
    checkSame(picture, expected, "filters alone");
    check(stage.oit.status.framesAccumulated === 0, "filters alone took a technique");
    for (const blending of [custom(THREE.OneFactor, THREE.OneFactor, THREE.MaxEquation), custom(THREE.OneMinusDstColorFactor, THREE.ZeroFactor)])
        drawThreeWays(stage, [layer(FILTER, blending), layer(DULL)]);
    check(stage.oit.status.drawnDirectly.length === 2, JSON.stringify(stage.oit.status));
    stage.close();
}

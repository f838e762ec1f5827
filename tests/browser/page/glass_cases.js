// Each export is one test of `transmission` glass under the three.js module, and throws if it fails.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { BLUE, check, checkColor, difference, HEIGHT, openStage, pixel, RED, tinted, WIDTH } from "./stage.js";

const WHITE = [1, 1, 1];

/** It reflects nothing, so it passes just its colour. */
function filter(color, settings) {
    return new THREE.MeshPhysicalMaterial({ color: new THREE.Color(...color), transmission: 1, roughness: 0, ior: 1, specularIntensity: 0, ...settings });
}

/** Three numbers are a filter, and four a blended layer. The farthest comes first. */
function blend(sheets, background = WHITE) {
    return sheets.reduce((behind, sheet) => behind.map((value, channel) =>
        sheet.length === 3 ? value * sheet[channel] : THREE.MathUtils.lerp(value, sheet[channel], sheet[3])), background);
}

/** three.js would draw them from near to far. */
function show(stage, sheets) {
    stage.scene.clear();
    stage.sheet(20, tinted([...WHITE, 1], { transparent: false }));
    return sheets.map((sheet, index) =>
        Object.assign(stage.sheet(15 - index, sheet.length === 3 ? filter(sheet) : tinted(sheet)), { renderOrder: -index }));
}

function close(stage) {
    check(!stage.reports.length && !stage.oit.status.drawnDirectly.length, JSON.stringify([stage.reports, stage.oit.status]));
    stage.close();
}

const [AMBER, CYAN, ROSE, LIME] = [[1, 0.7, 0.3], [0.4, 0.9, 0.9], [0.9, 0.6, 0.8], [0.8, 1, 0.5]];

export function showsLayersAndGlassInOrder(settings) {
    const stage = openStage(settings);
    for (const sheets of [
        [BLUE, AMBER],
        [AMBER, BLUE],
        [RED, BLUE, CYAN, [0, 1, 0, 0.25]],
        [BLUE, AMBER, RED, CYAN, [1, 1, 1, 0.5], ROSE, BLUE],
        [[0, 1, 0, 1], AMBER, CYAN],
        [RED, LIME, [1, 1, 1, 0.5], ROSE, BLUE, AMBER, LIME, LIME, AMBER],
    ]) {
        show(stage, sheets);
        checkColor(pixel(stage.draw()), blend(sheets));
    }
    close(stage);
}

export function showsOneLayerBehindEachPane(settings) {
    const stage = openStage(settings);
    const sheets = [BLUE, AMBER, RED, CYAN, [1, 1, 1, 0.25]];
    show(stage, sheets);
    checkColor(pixel(stage.draw()), blend(sheets));
    close(stage);
}

export function eachFaceTintsOnceMore({ joined }) {
    const stage = openStage();
    for (const count of [1, 2, 3, 4, 5, 8]) {
        const sheets = Array.from({ length: count }, (_, index) => joined ? [0.95, 0.8, 0.9] : [AMBER, CYAN, ROSE, LIME][index % 4]);
        const panes = show(stage, sheets);
        if (joined) {
            const geometry = mergeGeometries(panes.map((pane) => pane.geometry.translate(0, 0, pane.position.z)));
            stage.scene.remove(...panes).add(new THREE.Mesh(geometry, panes[0].material));
        }
        checkColor(pixel(stage.draw()), blend(sheets));
    }
    close(stage);
}

/** The wall is even, so wherever the rear pane looks, it must find the wall alone. */
export function tintsOnceBesideNearerGlass({ nearer, ...settings }) {
    const stage = openStage();
    const strips = [CYAN, ROSE, LIME].slice(0, nearer);
    const [rear, ...fronts] = show(stage, [AMBER, ...strips]);
    rear.material.setValues({ ior: 1.5, ...settings });
    for (const front of fronts)
        front.scale.x = 0.25;
    const rearColor = AMBER.map((value) => THREE.MathUtils.lerp(1, value, rear.material.opacity));
    const picture = stage.draw();
    const [left, right] = [34, 61];
    for (let x = 0; x < WIDTH; x++) {
        const isAtEdge = Math.min(Math.abs(x - left), Math.abs(x - right)) < 3;
        if (!isAtEdge)
            checkColor(pixel(picture, x), blend(x > left && x < right ? [rearColor, ...strips] : [rearColor]));
    }
    close(stage);
}

/** three.js hands the glass's render items on to whatever it draws next. */
export function leavesLayersAloneOnceGlassHasGone() {
    const stage = openStage();
    show(stage, [BLUE, RED]);
    const things = [...stage.scene.children];
    const before = stage.draw();
    show(stage, [AMBER, CYAN])[0].material.thickness = 1;
    stage.draw();
    const programs = stage.renderer.info.programs.length;
    stage.scene.clear().add(...things);
    check(difference(stage.draw(), before) === 0, "the picture differs");
    check(stage.renderer.info.programs.length === programs, "the layers were compiled again");
    close(stage);
}

const SHAPES = {
    "clear ball": () => new THREE.Mesh(new THREE.SphereGeometry(1.2), filter(AMBER, { ior: 1.5, specularIntensity: 1, thickness: 1 })),
    "frosted pane": () => new THREE.Mesh(new THREE.PlaneGeometry(2.5, 2), filter(CYAN, { ior: 1.5, roughness: 0.4 })),
    "double-sided ball": () => new THREE.Mesh(new THREE.SphereGeometry(1.2), filter(ROSE, { ior: 1.3, thickness: 0.6, side: THREE.DoubleSide })),
};

function rmseOf(first, second) {
    return 255 * Math.sqrt(first.reduce((sum, value, index) => sum + (value - second[index]) ** 2, 0) / first.length);
}

/** Two stages of one lit, tone-mapped scene: a plain one, and one with the module. */
function openPair() {
    const stages = [false, true].map((adopt) => openStage({ adopt, antialias: true }));
    const scene = new THREE.Scene().add(new THREE.PointLight("white", 30).translateX(2));
    scene.background = new THREE.Color(0.5, 0.6, 0.7);
    for (const stage of stages) {
        Object.assign(stage.renderer, { toneMapping: THREE.ACESFilmicToneMapping, outputColorSpace: THREE.SRGBColorSpace });
        stage.scene = scene;
    }
    return stages;
}

function addBar(stage, distance, color, transparent) {
    const bar = stage.sheet(distance, tinted([...color, 1], { transparent }));
    bar.rotateZ(0.3).scale.y = 0.12;
    return bar;
}

/** The answer is plain three.js's picture of the same bar when it is not `transparent`. */
export function bendsLayersAsItBendsSolids({ shape }) {
    const [plain, adopted] = openPair();
    const { material } = addBar(plain, 7, [0.9, 0.05, 0.05], false);
    plain.scene.add(SHAPES[shape]().translateZ(-4));
    const expected = plain.draw();
    Object.assign(material, { transparent: true, needsUpdate: true });
    const [lost, error] = [plain, adopted].map((stage) => rmseOf(stage.draw(), expected));
    check(lost > 8 && error < 1.5, `RMSE ${error}, and ${lost} without the module`);
    plain.close();
    close(adopted);
}

export function leavesLoneGlassAsItWas() {
    const [plain, adopted] = openPair();
    addBar(plain, 7, [0.9, 0.05, 0.05], false);
    // Glass must not show a layer that is in front of it, even where it looks aside.
    addBar(plain, 1, [0, 1, 0], true).translateY(0.15).frustumCulled = false;
    for (const [name, make] of Object.entries(SHAPES)) {
        for (const settings of [{}, { transparent: true }, { transparent: true, opacity: 0.7 }]) {
            const glass = make().translateZ(-4);
            glass.material.setValues(settings);
            plain.scene.add(glass);
            const error = rmseOf(adopted.draw(), plain.draw());
            check(error < 1, `${name} ${JSON.stringify(settings)}: RMSE ${error}`);
            plain.scene.remove(glass);
        }
    }
    plain.close();
    close(adopted);
}

export function blendsGlassThatIsFadedOrWritesNoDepth() {
    const stage = openStage();
    const [, pane] = show(stage, [BLUE, AMBER, RED]);
    for (const transparent of [false, true]) {
        pane.material = filter(AMBER, { depthWrite: false, transparent });
        checkColor(pixel(stage.draw()), blend([BLUE, AMBER, RED]));
    }
    pane.material = filter(AMBER, { transparent: true, opacity: 0.5 });
    checkColor(pixel(stage.draw()), blend([BLUE, AMBER.map((value) => (1 + value) / 2), RED]));
    close(stage);
}

export async function paysForTheFacesThatItHas() {
    const stage = openStage();
    const drawsOnceSettled = async () => {
        for (let frame = 0; frame < 5; frame++) {
            stage.draw();
            await new Promise((resolve) => setTimeout(resolve, 20));
        }
        return stage.renderer.info.render.calls;
    };
    const [pane] = show(stage, [AMBER]);
    // The wall twice, and the pane.
    check(await drawsOnceSettled() === 3, `a lone pane takes ${stage.renderer.info.render.calls} draws`);

    const panes = new THREE.InstancedMesh(pane.geometry, pane.material, 3).translateZ(-10);
    [0, 1, 2].forEach((index) => panes.setMatrixAt(index, new THREE.Matrix4().makeTranslation(0, 0, index)));
    stage.scene.remove(pane).add(panes);
    const draws = [];
    for (panes.count of [1, 3]) {
        draws.push(await drawsOnceSettled());
        checkColor(pixel(stage.draw()), blend(Array(panes.count).fill(AMBER)));
    }
    // One face takes two searches. Each further one takes a search and a draw, and then there is a copy.
    check(draws.join() === "5,10", `${draws} draws`);
    close(stage);
}

export function showsEachCameraItsOwnBackdrop() {
    const stage = openStage();
    const [layer] = show(stage, [BLUE, ROSE, AMBER]);
    layer.layers.set(1);
    stage.camera = new THREE.ArrayCamera([0, 1].map((half) =>
        Object.assign(stage.camera.clone(), { viewport: new THREE.Vector4(half * WIDTH / 2, 0, WIDTH / 2, HEIGHT) })));
    stage.camera.layers.enable(1);
    stage.camera.cameras[1].layers.enable(1);
    const picture = stage.draw();
    checkColor(pixel(picture, 20), blend([ROSE, AMBER]));
    checkColor(pixel(picture, 70), blend([BLUE, ROSE, AMBER]));
    close(stage);
}

export function leavesGlassThatOptsOut() {
    const stage = openStage();
    const [, pane] = show(stage, [BLUE, AMBER]);
    const shown = stage.draw();
    pane.material.userData.oit = false;
    const picture = stage.draw();
    checkColor(pixel(picture), AMBER);
    check(difference(picture, shown) > 20 && /userData/.test(stage.oit.status.drawnDirectly[0].reason), JSON.stringify(stage.oit.status));
    stage.close();
}

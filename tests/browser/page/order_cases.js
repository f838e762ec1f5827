// Each export is one test of where the three.js module puts ties and direct draws, and throws if it fails.
import * as THREE from "three";
import { classify } from "/web/plan/classes.js";
import { makeLayer } from "/web/plan/draws.js";
import { rankLayers } from "/web/plan/ranks.js";
import { findMeetings } from "/web/plan/sweep.js";
import { addMisordered, BLUE, check, checkColor, openStage, pixel, RED, RED_OVER_BLUE, tinted } from "./stage.js";

/** Needs no GL. */
function ranksOf(meshes) {
    const layers = meshes.map((object) => {
        const { geometry, material, renderOrder } = object;
        object.updateMatrixWorld();
        return makeLayer({ object, geometry, material, renderOrder, groupOrder: 0 }, classify(material));
    });
    rankLayers(layers, new THREE.PerspectiveCamera(), false);
    return layers.map(({ rank }) => rank);
}

export function ranksOnlyWhatMayTie() {
    const many = (count, geometry, place) =>
        ranksOf(Array.from({ length: count }, (_, index) => place(new THREE.Mesh(geometry, tinted(RED)).translateZ(-50), index)));
    const [card, box] = [new THREE.PlaneGeometry(), new THREE.BoxGeometry()];
    const checkMost = (ranks, most, what) => check(Math.max(...ranks) === most, `${what} reach rank ${Math.max(...ranks)}`);
    check(many(5, card, (mesh, index) => mesh.rotateY(1).translateX(index / 9)).join() === "0,1,2,3,4", "cards in one plane");
    checkMost(many(200, card, (mesh, index) => mesh.rotateY(index)), 0, "crossing cards");
    checkMost(many(400, card, (mesh, index) => mesh.translateX(index % 20).translateY(Math.floor(index / 20))), 0, "tiles");
    checkMost(many(200, box, (mesh, index) => mesh.translateX(3 * index)), 0, "boxes that are apart");
    checkMost(many(200, box, (mesh, index) => mesh.translateX(index / 100)), 3, "boxes in a crowd");
    checkMost(many(40, box, (mesh) => mesh), 39, "copies of one box");
}

export function followsTheAppsOwnSort() {
    const stage = openStage();
    const [red] = [RED, BLUE].map((tint) => stage.sheet(2, tinted(tint)));
    checkColor(pixel(stage.draw()), [0.25, 0, 0.5]);
    stage.renderer.setTransparentSort((first, second) => second.id - first.id);
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.renderer.sortObjects = false;
    checkColor(pixel(stage.draw()), [0.25, 0, 0.5]);
    stage.scene.add(red);
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

export async function placesAndListsDirectMaterials() {
    const stage = openStage({ stencil: true });
    const { status } = stage.oit;
    const middle = stage.sheet(3, tinted(BLUE));
    stage.sheet(2, tinted(RED));
    stage.sheet(4, tinted([0, 1, 0, 0.5]));
    const reasons = {
        stencilWrite: tinted(BLUE, { stencilWrite: true }),
        "userData.oit": tinted(BLUE, { userData: { oit: false } }),
        depthTest: tinted(BLUE, { depthTest: false }),
    };
    // Older releases draw no node materials.
    if (stage.renderer.setNodesHandler) {
        const { WebGLNodesHandler } = await import("three/addons/tsl/WebGLNodesHandler.js");
        const { MeshBasicNodeMaterial } = await import("three/webgpu");
        stage.renderer.setNodesHandler(new WebGLNodesHandler());
        reasons["node material"] = new MeshBasicNodeMaterial({ color: "blue", opacity: 0.5, transparent: true });
    }
    for (const [reason, material] of Object.entries(reasons)) {
        middle.material = Object.assign(material, { name: reason });
        checkColor(pixel(stage.draw()), [0.5, 0.125, 0.25]);
        check(status.drawnDirectly.at(-1).name === reason && status.drawnDirectly.at(-1).reason.includes(reason), JSON.stringify(status));
    }
    middle.material = Object.assign(reasons.depthTest, { depthTest: true });
    stage.draw();
    const count = Object.keys(reasons).length;
    check(status.drawnDirectly.length === count - 1 && status.framesAccumulated === count + 1, JSON.stringify(status));
    stage.close();
}

export function partsNoLayersForADirectDrawElsewhere() {
    const stage = openStage();
    addMisordered(stage).forEach((sheet) => sheet.scale.setScalar(0.2));
    const label = stage.sheet(2.5, tinted([0, 1, 0, 1], { depthTest: false })).translateX(1.4);
    label.scale.setScalar(0.1);
    label.renderOrder = 0.5;
    const picture = stage.draw();
    checkColor(pixel(picture), RED_OVER_BLUE);
    checkColor(pixel(picture, 84), [0, 1, 0]);
    stage.close();
}

/** The answer compares every pair. */
export function findsEachPairOfBoxesOnce() {
    THREE.MathUtils.seededRandom(1);
    const random = () => THREE.MathUtils.seededRandom();
    for (const [count, size] of [[1, 1], [40, 0.5], [900, 0.02], [900, 0.15]]) {
        // Rounding makes many boxes start at the very edge of a band.
        const span = (start = Math.round(50 * random()) / 50) => [start, start + size * random()];
        const axes = [0, 1, 2].map(() => Float32Array.from(Array.from({ length: count }, () => span()).flat()));
        const [found, expected] = [[], []];
        findMeetings(axes, (a, b) => found.push(Math.min(a, b) * count + Math.max(a, b)));
        for (let a = 0; a < count; a++)
            for (let b = a + 1; b < count; b++)
                if (axes.every((spans) => spans[2 * a] <= spans[2 * b + 1] && spans[2 * b] <= spans[2 * a + 1]))
                    expected.push(a * count + b);
        check(found.sort((a, b) => a - b).join() === expected.join(), `${found.length} pairs of ${count} boxes, not ${expected.length}`);
    }
}

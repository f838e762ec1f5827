// Draws each ordinary scene with and without the module.
import * as THREE from "three";
import { SCENES } from "./ordinary_scenes.js";
import { openStage } from "./stage.js";

const SETTINGS = { width: 192, height: 108, stencil: true };
const stages = new Map();

export const listScenes = () => Object.keys(SCENES);

async function build(name) {
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(45, SETTINGS.width / SETTINGS.height, 0.1, 100);
    camera.position.set(1.5, 2, 4.5);
    camera.lookAt(0, 0, 0);
    scene.background = new THREE.Color("#405060");
    scene.add(new THREE.HemisphereLight("white", "black", 3));
    return { scene, camera: await SCENES[name](scene) ?? camera };
}

/** Gives each pixel's greatest difference in any channel, alpha too, in 8-bit steps. */
function differences(first, second) {
    const steps = new Float32Array(first.length / 4);
    first.forEach((value, index) => steps[index >> 2] = Math.max(steps[index >> 2], 255 * Math.abs(value - second[index])));
    return steps;
}

/** Gives the share of pixels that the transparent things change, how the two pictures differ, and both as PNG. */
export async function compare(name, { technique, ...settings }) {
    const key = JSON.stringify(settings);
    if (!stages.has(key))
        stages.set(key, [false, true].map((adopt) => openStage({ ...SETTINGS, ...settings, adopt })));
    const [plain, adopted] = stages.get(key);
    const view = await build(name);
    adopted.oit.technique = technique;
    const [expected, picture] = [plain, adopted].map((stage) => {
        stage.renderer.setClearColor(0, 0);
        stage.renderer.outputColorSpace = THREE.SRGBColorSpace;
        return Object.assign(stage, view).draw();
    });
    const images = [plain, adopted].map(({ renderer }) => renderer.domElement.toDataURL().split(",")[1]);
    view.scene.traverse((object) => object.visible = ![object.material ?? []].flat().some((material) => material.transparent));
    const steps = differences(picture, expected).sort();
    return {
        images,
        covered: differences(plain.draw(), expected).filter((step) => step > 8).length / steps.length,
        worst: steps.at(-1),
        pixelsOff: steps.filter((step) => step > 4.5).length,
        reports: adopted.reports.splice(0),
    };
}

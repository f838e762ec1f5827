// Draws each ordinary scene with and without the module.
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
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

/** Makes a stage draw through an EffectComposer, with tone mapping. */
function compose(stage, samples) {
    const { width, height } = SETTINGS;
    const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, samples, stencilBuffer: true });
    const composer = new EffectComposer(stage.renderer, target);
    const scenePass = new RenderPass();
    composer.addPass(scenePass);
    composer.addPass(new OutputPass());
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    stage.draw = () => {
        Object.assign(scenePass, { scene: stage.scene, camera: stage.camera });
        composer.render();
        return stage.read();
    };
    return stage;
}

/** Gives each pixel's greatest difference in any channel, alpha too, in 8-bit steps. */
function differences(first, second) {
    const steps = new Float32Array(first.length / 4);
    first.forEach((value, index) => steps[index >> 2] = Math.max(steps[index >> 2], 255 * Math.abs(value - second[index])));
    return steps;
}

function stageFor({ composed, antialias, ...settings }) {
    const key = JSON.stringify([composed, antialias, settings]);
    if (!stages.has(key)) {
        const stage = openStage({ ...SETTINGS, ...settings, antialias: antialias && !composed });
        stage.renderer.setClearColor(0, 0);
        stage.renderer.outputColorSpace = THREE.SRGBColorSpace;
        stages.set(key, composed ? compose(stage, antialias ? 4 : 0) : stage);
    }
    return stages.get(key);
}

const rmseOf = (steps) => Math.sqrt(steps.reduce((sum, step) => sum + step * step, 0) / steps.length);

/**
 * Gives how the two pictures differ, and both as PNG. For scale, it also gives the share of pixels
 * that the transparent things change, and how much antialiasing changes the plain picture.
 */
export async function compare(name, { technique, ...settings }) {
    const plain = stageFor({ ...settings, adopt: false });
    const adopted = stageFor(settings);
    const view = await build(name);
    const draw = (stage) => Object.assign(stage, view).draw();
    adopted.oit.technique = technique;
    const expected = draw(plain);
    const steps = differences(draw(adopted), expected);
    const images = [plain, adopted].map(({ renderer }) => renderer.domElement.toDataURL().split(",")[1]);
    const aliasing = settings.antialias && rmseOf(differences(draw(stageFor({ ...settings, adopt: false, antialias: false })), expected));
    view.scene.traverse((object) => object.visible = ![object.material ?? []].flat().some((material) => material.transparent));
    return {
        images,
        aliasing,
        covered: differences(draw(plain), expected).filter((step) => step > 8).length / steps.length,
        rmse: rmseOf(steps),
        worst: Math.max(...steps),
        reports: adopted.reports.splice(0),
    };
}

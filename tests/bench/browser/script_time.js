// What the module costs in JavaScript, for an assembly of many parts.
import * as THREE from "three";
import { openStage } from "../../browser/page/stage.js";

const PARTS = 2000;
const [WARM_UP, ROUNDS] = [15, 25];

function fill({ scene }, materialCount, transparent) {
    const geometry = new THREE.BoxGeometry();
    const materials = Array.from({ length: materialCount }, (_, index) =>
        new THREE.MeshStandardMaterial({ color: index * 7919, opacity: 0.5, transparent, depthWrite: !transparent }));
    scene.add(new THREE.DirectionalLight());
    for (let index = 0; index < PARTS; index++) {
        const part = new THREE.Mesh(geometry, materials[index % materialCount]);
        part.position.set(index % 13 - 6, index % 11 - 5, -20 - index % 14).multiplyScalar(1.1);
        scene.add(part.rotateY(index));
    }
}

/** The least time of a frame with the module, over that without. WebGL's draws and uniforms are left out. */
export function measureScriptTime({ materials, transparent }) {
    const stages = [false, true].map((adopt) => openStage({ adopt }));
    const least = [Infinity, Infinity];
    for (const stage of stages) {
        const gl = stage.renderer.getContext();
        fill(stage, materials, transparent);
        stage.draw();
        for (const name in gl)
            if (/^(uniform|draw(Elements|Arrays))/.test(name))
                gl[name] = () => {};
    }
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
        stages.forEach(({ renderer, scene, camera }, index) => {
            const start = performance.now();
            renderer.render(scene, camera);
            least[index] = Math.min(least[index], round < WARM_UP ? Infinity : performance.now() - start);
        });
    }
    const [plainDraws, draws] = stages.map(({ renderer }) => renderer.info.render.calls);
    stages.forEach((stage) => stage.close());
    return { "a frame": least[1] / least[0], "a draw": least[1] / draws / (least[0] / plainDraws) };
}

// What the module costs in JavaScript, for an assembly of many parts. Plain three.js gets a page of
// its own, so that its code is tuned to its own objects alone.
import * as THREE from "three";
import { openStage } from "../../browser/page/stage.js";

const PARTS = 2000;
const FRAMES = 20;

const MATERIALS = {
    stock: (settings) => new THREE.MeshStandardMaterial(settings),
    hooked: (settings) => Object.assign(new THREE.MeshStandardMaterial(settings), { onBeforeCompile() {} }),
    custom: ({ color, ...settings }) => new THREE.ShaderMaterial({
        ...settings,
        uniforms: { tint: { value: new THREE.Color(color) } },
        fragmentShader: "uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 0.5); }",
    }),
};

let stage;

/** WebGL's draws, clears, copies and uniforms are left out. */
export function showAssembly({ count, kind = "stock", transparent = true }, adopt) {
    stage = openStage({ adopt });
    const gl = stage.renderer.getContext();
    const geometry = new THREE.BoxGeometry();
    const materials = Array.from({ length: count }, (_, index) =>
        MATERIALS[kind]({ color: index * 7919, opacity: 0.2 + index % 7 / 10, transparent, depthWrite: !transparent }));
    stage.scene.add(new THREE.DirectionalLight());
    for (let index = 0; index < PARTS; index++) {
        const part = new THREE.Mesh(geometry, materials[index % count]);
        part.position.set(index % 13 - 6, index % 11 - 5, -20 - index % 14).multiplyScalar(1.1);
        stage.scene.add(part.rotateY(index));
    }
    stage.draw();
    for (const name in gl)
        if (/^(uniform|draw(Elements|Arrays)|clear|blit)/.test(name))
            gl[name] = () => {};
}

/** Gives the draw calls of one frame. */
export function drawFrames() {
    const { renderer, scene, camera } = stage;
    for (let frame = 0; frame < FRAMES; frame++)
        renderer.render(scene, camera);
    return renderer.info.render.calls;
}

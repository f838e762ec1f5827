// What apps do around their draws. Plain three.js draws each of these right, so the module must give
// the same picture, from the first frame on.
import * as THREE from "three";
import { Lensflare, LensflareElement } from "three/addons/objects/Lensflare.js";
import { BLUE, check, checkSame, difference, HEIGHT, openStage, RED, tinted, WIDTH } from "./stage.js";

const GREEN = [0, 1, 0, 1];
const wall = () => tinted(GREEN, { transparent: false });
const litPane = (settings) => new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.8, side: THREE.DoubleSide, ...settings });

function texture(texelAt) {
    const texels = Uint8Array.from({ length: 4 * 64 }, (_, index) => texelAt((index >> 2) % 8, index >> 5)[index % 4]);
    return Object.assign(new THREE.DataTexture(texels, 8, 8), { needsUpdate: true });
}

function addSun({ scene }) {
    const sun = new THREE.DirectionalLight("white", 3);
    sun.position.set(2, 2, 3);
    scene.add(sun);
    return sun;
}

function shrink(mesh, x) {
    mesh.scale.setScalar(0.2);
    return mesh.translateX(x);
}

/** As a map's custom layer does: the camera stays at the origin, and its projection holds the view. */
function foldView(stage, turn) {
    const view = new THREE.Matrix4().makeRotationY(turn).setPosition(0.1, 0.2, 1);
    stage.sheet(3, tinted(BLUE));
    stage.sheet(2, tinted(RED));
    stage.scene.children.forEach((mesh) => mesh.applyMatrix4(view));
    const camera = new THREE.Camera();
    camera.projectionMatrix.multiplyMatrices(stage.camera.projectionMatrix, view.invert());
    stage.camera = camera;
}

/** Each fills a stage, and may return what draws and reads a frame. */
const HABITS = {
    "a back face that takes its own shadow"(stage) {
        stage.renderer.shadowMap.enabled = true;
        Object.assign(addSun(stage), { castShadow: true }).shadow.normalBias = 0.05;
        Object.assign(stage.sheet(2, litPane()).rotateY(3), { castShadow: true, receiveShadow: true });
    },
    "a back face with a normal map"(stage) {
        addSun(stage);
        const normalMap = texture((x, y) => [28 + 25 * x, 28 + 25 * y, 200, 255]);
        stage.sheet(2, litPane({ normalMap })).rotateY(3).geometry.computeTangents();
    },
    "a hook that reads gl_FrontFacing"(stage) {
        stage.sheet(2, tinted([1, 1, 1, 0.5])).rotateY(3).material.onBeforeCompile = (shader) => {
            shader.fragmentShader = shader.fragmentShader.replace("#include <color_fragment>", "diffuseColor.ga *= gl_FrontFacing ? 1.0 : 0.5;");
        };
    },
    "a lens flare before a pane"(stage) {
        stage.sheet(5, tinted([0, 0, 1, 0.8]));
        const flare = new Lensflare().translateZ(-3);
        flare.addElement(new LensflareElement(texture(() => [255, 200, 100, 255]), 30));
        stage.scene.add(flare);
    },
    "a label that clears the depth"(stage) {
        stage.sheet(4, tinted(RED));
        shrink(stage.sheet(3, wall()), -1);
        Object.assign(shrink(stage.sheet(5, tinted(BLUE)), -1), { renderOrder: 999, onBeforeRender: (renderer) => renderer.clearDepth() });
    },
    "a pane that copies the picture behind it"(stage) {
        const map = new THREE.FramebufferTexture(WIDTH, HEIGHT);
        stage.sheet(4, tinted(RED));
        shrink(stage.sheet(3, tinted([1, 1, 1, 0.9], { map })), 0).onBeforeRender = (renderer) => renderer.copyFramebufferToTexture(map);
    },
    "a pane with a scissor of its own"(stage) {
        stage.sheet(4, tinted(RED));
        Object.assign(stage.sheet(3, tinted(BLUE)), {
            onBeforeRender(renderer) {
                renderer.setScissor(50, 20, 20, 20);
                renderer.setScissorTest(true);
            },
            onAfterRender: (renderer) => renderer.setScissorTest(false),
        });
    },
    "a uniform that one pane sets and puts back"(stage) {
        const material = new THREE.ShaderMaterial({
            transparent: true,
            uniforms: { tint: { value: RED } },
            fragmentShader: "uniform vec4 tint; void main() { gl_FragColor = tint; }",
        });
        const tintWith = (value) => () => Object.assign(material, { uniformsNeedUpdate: true }).uniforms.tint.value = value;
        stage.sheet(4, material);
        Object.assign(shrink(stage.sheet(3, material), 1), { onBeforeRender: tintWith(BLUE), onAfterRender: tintWith(RED) });
    },
    "two screens that take turns with one target"(stage) {
        const target = new THREE.WebGLRenderTarget(8, 8);
        for (const [x, color] of [[-1, "red"], [1, "lime"]]) {
            shrink(stage.sheet(3, tinted([1, 1, 1, 0.5], { map: target.texture })), x).onBeforeRender = (renderer) => {
                renderer.setRenderTarget(target);
                renderer.render(Object.assign(new THREE.Scene(), { background: new THREE.Color(color) }), stage.camera);
                renderer.setRenderTarget(null);
            };
        }
    },
    "a projection that holds the view": (stage) => foldView(stage, 0.4),
    "a projection that holds a view along x": (stage) => foldView(stage, Math.PI / 2),
    "a second scene behind a pane that writes depth"(stage) {
        const behind = stage.sheet(4, wall()).removeFromParent();
        shrink(stage.sheet(2, tinted(RED)), 0);
        stage.renderer.autoClear = false;
        return () => {
            stage.renderer.clear();
            stage.draw();
            stage.renderer.render(behind, stage.camera);
            return stage.read();
        };
    },
    "a depth texture that is read afterwards"(stage) {
        const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { depthTexture: new THREE.DepthTexture(WIDTH, HEIGHT) });
        const shown = stage.sheet(1, new THREE.MeshBasicMaterial({ map: target.depthTexture })).removeFromParent();
        shrink(stage.sheet(0.15, tinted(RED)), 0);
        return () => {
            stage.renderer.setRenderTarget(target);
            stage.renderer.render(stage.scene, stage.camera);
            stage.renderer.setRenderTarget(null);
            stage.renderer.render(shown, stage.camera);
            return stage.read();
        };
    },
    "fog that was rewritten to fade things out"(stage) {
        stage.scene.fog = new THREE.Fog("white", 1, 5);
        stage.sheet(3, tinted([0, 0, 1, 1]));
        stage.sheet(2, tinted(RED));
        return () => {
            const stock = THREE.ShaderChunk.fog_fragment;
            THREE.ShaderChunk.fog_fragment = "#ifdef USE_FOG\ngl_FragColor.a *= 1.0 - smoothstep(fogNear, fogFar, vFogDepth);\n#endif";
            const picture = stage.draw();
            THREE.ShaderChunk.fog_fragment = stock;
            return picture;
        };
    },
    "a stencil that is locked on and written"(stage) {
        const marker = stage.sheet(1, wall()).removeFromParent();
        const { stencil } = stage.renderer.state.buffers;
        const renderWith = (root, test, operation) => {
            stencil.setTest(true);
            stencil.setFunc(test, 1, 0xff);
            stencil.setOp(THREE.KeepStencilOp, THREE.KeepStencilOp, operation);
            stencil.setLocked(true);
            stage.renderer.render(root, stage.camera);
            stencil.setLocked(false);
        };
        shrink(stage.sheet(2, tinted(RED)), 0);
        stage.renderer.autoClear = false;
        return () => {
            stage.renderer.clear();
            renderWith(stage.scene, THREE.AlwaysStencilFunc, THREE.ReplaceStencilOp);
            renderWith(marker, THREE.EqualStencilFunc, THREE.KeepStencilOp);
            return stage.read();
        };
    },
};

export const listHabits = () => Object.keys(HABITS);

export function drawsAsPlainThreeDoes(name) {
    const [plain, adopted] = [false, true].map((adopt) => {
        const stage = openStage({ adopt, stencil: true });
        const draw = HABITS[name](stage) ?? (() => stage.draw());
        const frames = [draw(), draw()];
        stage.close();
        return frames;
    });
    check(difference(plain[1], new Float32Array(plain[1].length)) > 30, "the picture is black");
    plain.forEach((picture, frame) => checkSame(adopted[frame], picture, `frame ${frame}`));
}

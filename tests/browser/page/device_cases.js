// Each export is one test of the three.js module on a context that is made to behave as some real
// device does. It throws if it fails.
import * as THREE from "three";
import {
    addMisordered, check, checkColor, checkSame, difference, floatTarget, HEIGHT, openStage, pixel, RED, RED_OVER_BLUE, tinted, WIDTH,
} from "./stage.js";

const GREEN = [0, 1, 0];
const ACCUMULATING = ["exact", "sliced", "sliced-half", "weighted", "weighted-half"];
const [BEHIND_WALL, IN_THE_OPEN] = [10, WIDTH - 10];

/** Replaces a method of the context. The replacement gets the original before its arguments. */
function intercept(gl, name, replacement) {
    const original = gl[name].bind(gl);
    gl[name] = (...given) => replacement(original, ...given);
}

/** A green wall before the left half of the view. */
function addWall(stage) {
    return stage.sheet(1, tinted([...GREEN, 1], { transparent: false })).translateX(-1);
}

function checkReports(stage, ...patterns) {
    const { reports } = stage;
    check(reports.length === patterns.length && patterns.every((pattern, index) => pattern.test(reports[index])), `reports: ${reports}`);
}

/** Gives a function that draws into a target, and then reads it through the canvas. */
function drawThrough(stage, target) {
    const copy = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map: target.texture }));
    return (renders = [stage.scene]) => {
        stage.renderer.setRenderTarget(target);
        renders.forEach((scene) => stage.renderer.render(scene, stage.camera));
        stage.renderer.setRenderTarget(null);
        stage.renderer.render(copy, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
        return stage.read();
    };
}

export function asksNothingOfAttachments() {
    const stage = openStage({ wrap: (gl) => gl.getFramebufferAttachmentParameter = () => null });
    addWall(stage);
    addMisordered(stage);
    const picture = stage.draw();
    checkColor(pixel(picture, BEHIND_WALL), GREEN);
    checkColor(pixel(picture, IN_THE_OPEN), RED_OVER_BLUE);
    stage.close();
}

/** Makes a multisampled framebuffer's depth become `garbage` as soon as another is bound for drawing. */
function loseDepthOnRebind(gl, garbage) {
    const clear = gl.clearBufferfv.bind(gl);
    intercept(gl, "bindFramebuffer", (bind, point, framebuffer) => {
        if (point !== gl.READ_FRAMEBUFFER && framebuffer !== gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) && gl.getParameter(gl.SAMPLES)) {
            const [writes, scissors] = [gl.getParameter(gl.DEPTH_WRITEMASK), gl.isEnabled(gl.SCISSOR_TEST)];
            gl.depthMask(true);
            gl.disable(gl.SCISSOR_TEST);
            clear(gl.DEPTH, 0, [garbage]);
            gl.depthMask(writes);
            gl[scissors ? "enable" : "disable"](gl.SCISSOR_TEST);
        }
        bind(point, framebuffer);
    });
}

const DEPTH_FAULTS = {
    "far after a rebind": (gl) => loseDepthOnRebind(gl, 1),
    "near after a rebind": (gl) => loseDepthOnRebind(gl, 0),
    "not copied, with no error": (gl) => intercept(gl, "blitFramebuffer", (blit, ...given) =>
        (given[8] === gl.DEPTH_BUFFER_BIT && multisampledRead(gl)) || blit(...given)),
};

function multisampledRead(gl) {
    const drawing = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, gl.getParameter(gl.READ_FRAMEBUFFER_BINDING));
    const samples = gl.getParameter(gl.SAMPLES);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawing);
    return samples > 0;
}

export function neverShowsGlassThroughWalls({ fault, onCanvas }) {
    const stage = openStage({ antialias: onCanvas, wrap: DEPTH_FAULTS[fault] });
    const draw = onCanvas ? () => stage.draw() : drawThrough(stage, new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { samples: 4 }));
    addWall(stage);
    const [, back] = addMisordered(stage);
    back.renderOrder = 0;
    for (let frame = 0; frame < 2; frame++) {
        const picture = draw();
        checkColor(pixel(picture, BEHIND_WALL), GREEN);
        checkColor(pixel(picture, 0, 0), GREEN);
        checkColor(pixel(picture, IN_THE_OPEN), RED_OVER_BLUE);
    }
    checkReports(stage, /sorted: its depth cannot be copied/);
    // Targets of another kind keep their transparency.
    back.renderOrder = 1;
    const single = stage.draw(floatTarget());
    checkColor(pixel(single, BEHIND_WALL), GREEN);
    checkColor(pixel(single, IN_THE_OPEN), RED_OVER_BLUE);
    stage.close();
}

/** Before r188, a resolve leaves no framebuffer bound for reading, and three.js's cache does not know. */
export function readsFreshDepthAfterAResolve() {
    const stage = openStage();
    const draw = drawThrough(stage, new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { samples: 4 }));
    const wall = addWall(stage);
    addMisordered(stage);
    const moved = stage.scene.clone();
    wall.visible = false;
    const picture = draw([stage.scene, moved]);
    checkColor(pixel(picture, BEHIND_WALL), GREEN);
    checkColor(pixel(picture, IN_THE_OPEN), RED_OVER_BLUE);
    stage.close();
}

/** `flips` holds the signs that a release of three.js gives a polygon offset under reversed depth. */
export function keepsDecalsUnderReversedDepth({ flips }) {
    const stage = openStage({ reversedDepthBuffer: true, adopt: false });
    const gl = stage.renderer.getContext();
    const { state } = stage.renderer;
    const { setPolygonOffset, setMaterial } = state;
    const offsetAsReleased = (on, factor, units) => on && gl.polygonOffset(flips[0] * factor, flips[1] * units);
    state.setPolygonOffset = (...offset) => [setPolygonOffset, offsetAsReleased].forEach((set) => set(...offset));
    state.setMaterial = (material, ...rest) => {
        setMaterial(material, ...rest);
        offsetAsReleased(material.polygonOffset, material.polygonOffsetFactor, material.polygonOffsetUnits);
    };
    check(stage.renderer.capabilities.reversedDepthBuffer, "depth is not reversed");
    stage.adopt();
    const wall = stage.sheet(3, tinted([0, 0, 0.5, 1], { transparent: false }));
    const decal = stage.sheet(3, tinted(RED, { depthWrite: false }));
    wall.geometry = new THREE.PlaneGeometry(30, 30, 7, 5);
    // One with no offset, one with the offset that brings it forward in that release, and one that hides it.
    for (const [forward, expected] of [[0, RED_OVER_BLUE], [4, RED_OVER_BLUE], [-4, [0, 0, 0.5]]]) {
        Object.assign(decal.material, { polygonOffset: forward !== 0, polygonOffsetFactor: forward * flips[0], polygonOffsetUnits: 4 * forward * flips[1] });
        for (const slant of [0, 0.5]) {
            wall.rotation.y = decal.rotation.y = slant;
            const picture = stage.draw();
            for (let x = 30; x < 66; x++)
                checkColor(pixel(picture, x), expected);
        }
    }
    stage.close();
}

export function takesThreeTextureUnits() {
    const stage = openStage();
    const count = stage.renderer.capabilities.maxTextures - 3;
    const images = Array.from({ length: count }, () => Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 128)), { needsUpdate: true }));
    addMisordered(stage, new THREE.ShaderMaterial({
        transparent: true,
        uniforms: { images: { value: images } },
        vertexShader: "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
        fragmentShader: `uniform sampler2D images[${count}];
            void main() { gl_FragColor = (${images.map((_, index) => `texture(images[${index}], vec2(0))`).join("+")}) / ${count}.0; }`,
    }));
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    checkReports(stage);
    stage.close();
}

/** A MaskPass locks the stencil test on, which the layers must follow with no copy of the stencil. */
export function followsAStencilWithoutCopyingIt() {
    const masks = [];
    const stage = openStage({
        stencil: true,
        antialias: true,
        wrap: (gl) => intercept(gl, "blitFramebuffer", (blit, ...given) => masks.push(given[8]) && blit(...given)),
    });
    const gl = stage.renderer.getContext();
    const { stencil } = stage.renderer.state.buffers;
    addMisordered(stage);
    stage.renderer.render(new THREE.Scene().add(stage.sheet(1, tinted([0, 0, 0, 1], {
        transparent: false, depthWrite: false, stencilWrite: true, stencilRef: 1, stencilZPass: THREE.ReplaceStencilOp,
    })).translateX(1)), stage.camera);
    stencil.setFunc(gl.EQUAL, 1, 255);
    stencil.setOp(gl.KEEP, gl.KEEP, gl.KEEP);
    stencil.setTest(true);
    stencil.setLocked(true);
    stage.renderer.autoClear = false;
    const picture = stage.draw();
    checkColor(pixel(picture, BEHIND_WALL), [0, 0, 0]);
    checkColor(pixel(picture, IN_THE_OPEN), RED_OVER_BLUE);
    check(masks.includes(gl.DEPTH_BUFFER_BIT) && masks.every((mask) => !(mask & gl.STENCIL_BUFFER_BIT)), `blits of ${masks}`);
    stage.close();
}

export function drawsNothingWhileColourIsLockedOff() {
    const stage = openStage();
    const { color } = stage.renderer.state.buffers;
    addMisordered(stage);
    color.setMask(false);
    color.setLocked(true);
    checkColor(pixel(stage.draw()), [0, 0, 0]);
    color.setLocked(false);
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

/** Each of these waits for the GPU. */
export function asksNothingThatStallsOnceWarm() {
    const stage = openStage({ antialias: true });
    const gl = stage.renderer.getContext();
    const cheap = [gl.VIEWPORT, gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING];
    const stalls = [];
    addMisordered(stage);
    stage.draw();
    for (const name of ["getParameter", "getError", "checkFramebufferStatus", "getProgramParameter", "getUniformLocation", "readPixels"])
        intercept(gl, name, (ask, ...given) => (cheap.includes(given[0]) || stalls.push(`${name} ${given}`)) && ask(...given));
    stage.renderer.render(stage.scene, stage.camera);
    check(!stalls.length, stalls.join());
    stage.close();
}

/** Half floats that round toward zero lose faint layers. Here a draw into them keeps only its first. */
export function takesFullFloatsWhereSumsRoundDown() {
    const formats = [];
    const stage = openStage({
        technique: "weighted",
        wrap(gl) {
            intercept(gl, "texStorage2D", (store, ...given) => formats.push(given[2]) && store(...given));
            intercept(gl, "drawArrays", (draw, mode, first, count) => draw(mode, first, formats.at(-1) === gl.RGBA16F ? Math.min(count, 3) : count));
        },
    });
    const gl = stage.renderer.getContext();
    addMisordered(stage);
    stage.draw(floatTarget({ depthBuffer: false }));
    formats.length = 0;
    stage.draw();
    check(formats.includes(gl.RGBA32F) && !formats.includes(gl.RGBA16F), `formats ${formats}`);
    checkReports(stage);
    stage.close();
}

/** `most` is how many samples the device gives float targets; `loses` makes it average them wrongly. */
export function keepsSolidEdgesSmoothWithFewerSamples({ most, loses, report }) {
    const stage = openStage({ antialias: true, adopt: false });
    const gl = stage.renderer.getContext();
    intercept(gl, "renderbufferStorageMultisample", (store, ...given) => (given[2] === gl.RGBA16F && given[1] > most) || store(...given));
    if (loses)
        intercept(gl, "blitFramebuffer", (blit, ...given) => (given[8] === gl.COLOR_BUFFER_BIT && isFloat(gl)) || blit(...given));
    addWall(stage).rotateZ(0.3);
    stage.sheet(2, tinted([1, 1, 1, 0.9])).rotateZ(1.2);
    const plain = stage.draw();
    stage.adopt();
    checkSame(stage.draw(), plain, "a pane behind a wall's edge");
    check(stage.oit.status.technique === "sliced", stage.oit.status.technique);
    checkReports(stage, ...report ? [new RegExp(report)] : []);
    stage.close();
}

function isFloat(gl) {
    return gl.getFramebufferAttachmentParameter(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT;
}

export function stepsDownWhereImagesDoNotFit() {
    const stage = openStage({ adopt: false });
    const gl = stage.renderer.getContext();
    // Only the gate's images and the smaller techniques' fit.
    intercept(gl, "texStorage3D", (store, ...given) => given[3] < WIDTH / 2 && store(...given));
    stage.adopt();
    addMisordered(stage);
    for (let frame = 0; frame < 2; frame++) {
        const [red, , blue] = pixel(stage.draw());
        check(Math.abs(red + blue - 0.75) < 0.01 && stage.oit.status.technique === "weighted", stage.oit.status.technique);
    }
    checkReports(stage, /weighted, not sliced: there is no memory/);
    stage.close();
}

/** What three.js draws next must find GL as its cache has it. */
export function givesStateBack({ reversedDepthBuffer }) {
    const stages = [false, true].map((adopt) => openStage({ adopt, reversedDepthBuffer }));
    const draw = (stage) => {
        stage.scene.clear();
        stage.renderer.setViewport(7, 5, 61, 41);
        stage.renderer.setScissor(11, 3, 50, 45);
        stage.renderer.setScissorTest(true);
        addWall(stage).translateZ(-0.5).translateX(0.1).scale.y = 2;
        stage.sheet(2, tinted(RED, { depthWrite: false }));
        stage.sheet(3, tinted([1, 1, 1, 0.5], { userData: { oit: false }, polygonOffset: true })).renderOrder = 1;
        return stage.draw();
    };
    const plain = draw(stages[0]);
    check(difference(plain, new Float32Array(plain.length)) > 100, "nothing shows");
    for (stages[1].oit.technique of ACCUMULATING)
        checkSame(draw(stages[1]), plain, stages[1].oit.technique);
    stages.forEach((stage) => stage.close());
}

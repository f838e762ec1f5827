// Finds whether a technique really runs on this device, by drawing the tables' probes with it.
import { BufferGeometry, DoubleSide, GLSL3, Mesh, OrthographicCamera, RawShaderMaterial, Scene, WebGLRenderTarget } from "three";
import { classify } from "../plan/classes.js";
import { makeLayer } from "../plan/draws.js";
import { planPasses } from "../plan/passes.js";
import { findSettings } from "../plan/verdict.js";
import { Adoptions } from "./adopted.js";
import { claimsOf, contextOf, takeErrors } from "./context.js";
import { currentHost } from "./hosts.js";
import { itemFor } from "./lists.js";
import { CORNER, makeScreen } from "./screen.js";
import { BorrowedState } from "./state.js";
import { Surfaces } from "./surface.js";

/** @import { WebGLRenderer } from "three" */
/** @import { Sheet } from "../oit.json" */
/** @import { Kind } from "../plan/classes.js" */
/** @import { Layer } from "../plan/draws.js" */
/** @import { Settings } from "../plan/verdict.js" */
/** @import { Device } from "../plan/view.js" */
/** @import { PassRunner } from "./passes.js" */

const SIZE = 4;

/**
 * @param {Sheet} sheet
 * @param {Device} device
 * @returns {Layer}
 */
function layerOf({ tint, depth, count }, device) {
    const geometry = new BufferGeometry();
    const material = new RawShaderMaterial({
        glslVersion: GLSL3,
        vertexShader: `uniform float depth; void main() { gl_Position = vec4(${CORNER}, depth, 1); }`,
        fragmentShader: "uniform highp vec4 tint; out highp vec4 color; void main() { color = tint; }",
        uniforms: { tint: { value: tint }, depth: { value: device.reversed ? (1 - depth) / 2 : depth } },
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
    });
    geometry.setDrawRange(0, 3 * count);
    return makeLayer(itemFor(new Mesh(geometry, material)), /** @type {Kind} */ (classify(material)));
}

/**
 * Renders into a small target of its own, and leaves the renderer's settings as they were.
 * @param {WebGLRenderer} renderer
 * @param {WebGLRenderTarget} target
 * @param {Scene} scene
 * @param {OrthographicCamera} camera
 * @returns {number[]} One pixel, from 0 to 1.
 */
function renderPixel(renderer, target, scene, camera) {
    const held = { target: renderer.getRenderTarget(), face: renderer.getActiveCubeFace(), level: renderer.getActiveMipmapLevel() };
    const { enabled } = renderer.xr;
    const pixel = new Uint8Array(4);
    renderer.xr.enabled = false;
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 1, 1, 1, 1, pixel);
    renderer.setRenderTarget(held.target, held.face, held.level);
    renderer.xr.enabled = enabled;
    return Array.from(pixel, (level) => level / 255);
}

/**
 * @param {WebGLRenderer} renderer
 * @param {PassRunner} runner
 * @param {Device} device
 * @param {string} technique
 * @returns {Settings | undefined} The best with which it draws right.
 */
export function gateTechnique(renderer, runner, device, technique) {
    const gl = contextOf(renderer);
    const target = new WebGLRenderTarget(SIZE, SIZE, { depthBuffer: false });
    const camera = new OrthographicCamera(-1, 1, 1, -1, 0, 1);
    // The passes need a render to be under way. The first of these has three.js reverse the camera.
    const [opener, marker] = [makeScreen(), makeScreen()];
    const scene = new Scene().add(opener, marker);
    const adoptions = new Adoptions(renderer);
    const surfaces = new Surfaces(renderer);
    /** @type {Settings | undefined} */
    let tried;

    /** @type {(sheets: Sheet[], settings: Settings) => boolean} */
    const drawSheets = (sheets, settings) => {
        const host = currentHost(renderer);
        const state = new BorrowedState(renderer, host);
        const layers = sheets.map((sheet) => layerOf(sheet, device));
        const frame = { technique, settings, device, camera, layers, peels: 2, target: host, viewport: state.viewport, ownAlpha: false };
        const passes = planPasses(frame);
        gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
        const surface = surfaces.prepare(host, 0, technique, passes);
        const isDone = surface && runner.run(passes, { frame, host, surface, state, adoptions, view: { scene, camera } }).isDone;
        state.release();
        return Boolean(isDone);
    };
    takeErrors(gl);
    const found = findSettings(technique, claimsOf(renderer), (sheets, settings) => {
        let isDone = false;
        if (settings !== tried)
            surfaces.dispose();
        tried = settings;
        marker.onBeforeRender = () => isDone = drawSheets(sheets, settings);
        const color = renderPixel(renderer, target, scene, camera);
        return !takeErrors(gl) && isDone ? color : [];
    });
    for (const part of [target, adoptions, surfaces, opener.material, marker.material, opener.geometry, marker.geometry])
        part.dispose();
    return found;
}

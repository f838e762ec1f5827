// Finds whether a technique really runs on this device, by drawing the tables' probes with it.
import { BufferGeometry, DoubleSide, GLSL3, Mesh, OrthographicCamera, RawShaderMaterial, Scene, Vector4, WebGLRenderTarget } from "three";
import { classify } from "../plan/classes.js";
import { makeLayer } from "../plan/draws.js";
import { planPasses } from "../plan/schedule.js";
import { findSampling, findSettings, lackOf, PROBE_SAMPLES } from "../plan/verdict.js";
import { Adoptions } from "./adopted.js";
import { drawsOf } from "./ahead.js";
import { claimsOf, contextOf, takeErrors } from "./context.js";
import { currentHost } from "./hosts.js";
import { itemFor } from "./lists.js";
import { CORNER, makeScreen } from "./screen.js";
import { BorrowedState } from "./state.js";
import { Surfaces } from "./surface.js";

/** @import { Object3D, WebGLRenderer } from "three" */
/** @import { Sheet } from "../oit.json" */
/** @import { Kind } from "../plan/classes.js" */
/** @import { Frame, Pass } from "../plan/passes.js" */
/** @import { Layer } from "../plan/draws.js" */
/** @import { DrawProbe, Sampling, Settings } from "../plan/verdict.js" */
/** @import { Device } from "../plan/view.js" */
/** @import { PassRunner } from "./passes.js" */

const SIZE = 4;
const PROBE_FRAME = { peels: 2, output: 0, ownAlpha: false, viewport: { x: 0, y: 0, width: SIZE, height: SIZE } };
const SHEET_VERTEX = `uniform float depth, side;
void main() {
    const float firstCentre = 1.0 / ${SIZE}.0 - 1.0;
    vec2 corner = ${CORNER};
    gl_Position = vec4(side == 0.0 ? corner.x : firstCentre + side * (corner.x + 1.0), corner.y, depth, 1);
}`;

/**
 * @param {Sheet} sheet
 * @param {Device} device
 * @returns {Layer}
 */
function layerOf({ tint, depth, side, count }, device) {
    const geometry = new BufferGeometry();
    const material = new RawShaderMaterial({
        glslVersion: GLSL3,
        vertexShader: SHEET_VERTEX,
        fragmentShader: "uniform highp vec4 tint; out highp vec4 color; void main() { color = tint; }",
        uniforms: { tint: { value: tint }, side: { value: side }, depth: { value: device.reversed ? (1 - depth) / 2 : depth } },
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
 * @param {() => Object3D} plan Runs once the target is bound, and gives the draws to link together.
 * @returns {number[]} The first pixel, from 0 to 1.
 */
function renderPixel(renderer, target, scene, camera, plan) {
    const held = { target: renderer.getRenderTarget(), face: renderer.getActiveCubeFace(), level: renderer.getActiveMipmapLevel() };
    const { enabled } = renderer.xr;
    const viewport = renderer.getCurrentViewport(new Vector4());
    const pixel = new Uint8Array(4);
    renderer.xr.enabled = false;
    renderer.setRenderTarget(target);
    // Within another render, this takes three.js off that one's lights. The next line puts it back.
    renderer.compile(plan(), camera, scene);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    renderer.setRenderTarget(held.target, held.face, held.level);
    // That of one camera of an ArrayCamera is not the target's.
    renderer.state.viewport(viewport);
    renderer.xr.enabled = enabled;
    return Array.from(pixel, (level) => level / 255);
}

/** It proves each technique when that is first needed, and remembers what it found. */
export class Gate {
    /** @type {Map<string, Settings | undefined>} */
    #settings = new Map();
    /** @type {Map<string, Sampling>} */
    #samplings = new Map();
    #renderer;
    #runner;
    #device;

    /**
     * @param {WebGLRenderer} renderer
     * @param {PassRunner} runner
     * @param {Device} device
     */
    constructor(renderer, runner, device) {
        this.#renderer = renderer;
        this.#runner = runner;
        this.#device = device;
    }

    /**
     * @param {string} technique
     * @returns {Settings | undefined} The best with which it draws right.
     */
    settingsOf(technique) {
        if (!this.#settings.has(technique)) {
            const claims = claimsOf(this.#renderer);
            const find = (/** @type {DrawProbe} */ draw) => findSettings(technique, claims, draw);
            this.#settings.set(technique, lackOf(technique, claims) ? undefined : this.#probe(technique, 0, find));
        }
        return this.#settings.get(technique);
    }

    /**
     * @param {string} technique
     * @param {number} samples The host's.
     * @returns {Sampling}
     */
    samplingOf(technique, samples) {
        const settings = this.settingsOf(technique);
        if (!settings || !samples)
            return settings ? "without twins" : "not at all";
        const sampling = this.#samplings.get(technique) ??
            this.#probe(technique, PROBE_SAMPLES, (draw) => findSampling(technique, settings, draw));
        this.#samplings.set(technique, sampling);
        return sampling;
    }

    /**
     * @template Found
     * @param {string} technique
     * @param {number} samples Of the target to draw into.
     * @param {(draw: DrawProbe) => Found} find
     * @returns {Found}
     */
    #probe(technique, samples, find) {
        const renderer = this.#renderer;
        const device = this.#device;
        const gl = contextOf(renderer);
        const target = new WebGLRenderTarget(SIZE, SIZE, { depthBuffer: false, samples });
        const camera = new OrthographicCamera(-1, 1, 1, -1, 0, 1);
        // The passes need a render to be under way. The first of these has three.js reverse the camera.
        const [opener, marker] = [makeScreen(), makeScreen()];
        const view = { scene: new Scene().add(opener, marker), camera };
        const adoptions = new Adoptions(renderer);
        const surfaces = new Surfaces(renderer);
        /** @type {Settings | undefined} */
        let tried;

        /** @type {(frame: Frame, passes: Pass[]) => boolean} */
        const drawPasses = (frame, passes) => {
            const host = currentHost(renderer);
            const state = new BorrowedState(renderer, host);
            gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
            const surface = surfaces.prepare(host, 0, frame, passes);
            const isDone = surface && this.#runner.run(passes, { frame, host, surface, state, adoptions, view }).isDone;
            state.release();
            return Boolean(isDone);
        };
        takeErrors(gl);
        const found = find((sheets, settings, twins) => {
            let isDone = false;
            if (settings !== tried)
                surfaces.dispose();
            tried = settings;
            const color = renderPixel(renderer, target, view.scene, camera, () => {
                const layers = sheets.map((sheet) => layerOf(sheet, device));
                const frame = { ...PROBE_FRAME, technique, settings, twins, device, camera, layers, target: currentHost(renderer) };
                marker.onBeforeRender = () => isDone = drawPasses(frame, planPasses(frame));
                return drawsOf(planPasses(frame), adoptions, this.#runner);
            });
            return !takeErrors(gl) && isDone ? color : [];
        });
        for (const part of [target, adoptions, surfaces, opener.material, marker.material, opener.geometry, marker.geometry])
            part.dispose();
        return found;
    }
}

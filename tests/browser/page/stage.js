// What the three.js tests share in the page.
import { adoptRenderer } from "oitc-three";
import * as THREE from "three";
import { createContext } from "./wasm.js";

export const WIDTH = 96;
export const HEIGHT = 54;
export const RED = [1, 0, 0, 0.5];
export const BLUE = [0, 0, 1, 0.5];
export const RED_OVER_BLUE = [0.5, 0, 0.25];

/**
 * A renderer, scene and camera. `hidden` lists extensions as createContext takes them, and `wrap`
 * may make the context behave as another device's, before three.js sees it.
 */
export function openStage({ hidden = "", wrap, adopt = true, technique, width = WIDTH, height = HEIGHT, ...settings } = {}) {
    const attributes = { antialias: Boolean(settings.antialias), stencil: Boolean(settings.stencil) };
    const context = createContext(2, width, height, attributes, hidden);
    wrap?.(context);
    const renderer = new THREE.WebGLRenderer({ canvas: context.canvas, context, ...settings });
    renderer.setClearColor(0, 1);
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    const reports = [];
    const stage = {
        renderer,
        reports,
        scene: new THREE.Scene(),
        camera: new THREE.PerspectiveCamera(45, width / height, 0.1, 1000),
        adopt: (options) => stage.oit = adoptRenderer(renderer, { technique, report: (message) => reports.push(message), ...options }),
        /** The canvas or a float target as RGBA from 0 to 1, bottom row first. */
        read(target, textureIndex = 0) {
            const values = new (target ? Float32Array : Uint8Array)(4 * width * height);
            if (target)
                renderer.readRenderTargetPixels(target, 0, 0, width, height, values, undefined, textureIndex);
            else
                context.readPixels(0, 0, width, height, context.RGBA, context.UNSIGNED_BYTE, values);
            return target ? values : Float32Array.from(values, (value) => value / 255);
        },
        draw(target = null) {
            renderer.setRenderTarget(target);
            renderer.render(stage.scene, stage.camera);
            return stage.read(target);
        },
        /** Adds a plane that fills the view at a distance. */
        sheet(distance, material) {
            const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2 * distance, distance), material).translateZ(-distance);
            stage.scene.add(mesh);
            return mesh;
        },
        close() {
            const error = context.getError();
            renderer.forceContextLoss();
            check(!error, `GL error ${error}`);
        },
    };
    if (adopt)
        stage.adopt();
    return stage;
}

export function tinted([red, green, blue, opacity], settings = {}) {
    const color = new THREE.Color(red, green, blue);
    return new THREE.MeshBasicMaterial({ color, opacity, transparent: true, side: THREE.DoubleSide, ...settings });
}

export const floatTarget = (settings) => new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType, ...settings });

/** Red before blue, in the order that plain blending gets wrong. */
export function addMisordered(stage, front = tinted(RED), back = tinted(BLUE)) {
    const sheets = [stage.sheet(2, front), stage.sheet(3, back)];
    sheets[1].renderOrder = 1;
    return sheets;
}

export function pixel(picture, x = WIDTH / 2, y = HEIGHT / 2) {
    return [...picture.subarray(4 * (y * WIDTH + x), 4 * (y * WIDTH + x) + 3)];
}

/** The greatest difference in colour, in 8-bit steps. */
export function difference(first, second) {
    return first.reduce((most, value, index) => index % 4 === 3 ? most : Math.max(most, 255 * Math.abs(value - second[index])), 0);
}

export function check(holds, message) {
    if (!holds)
        throw new Error(message);
}

export function checkColor(color, expected) {
    check(difference(color, expected) <= 2.01, `${color} is not ${expected}`);
}

export function checkSame(picture, expected, what, steps = 2.01) {
    check(difference(picture, expected) <= steps, `${what} is ${difference(picture, expected)} steps off`);
}

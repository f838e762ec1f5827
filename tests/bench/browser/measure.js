// The benchmark's half in the page.
import { makeScene, rmse } from "../../browser/page/oracle.js";
import { CONTENDERS } from "./contenders.js";
import { unlit, workloadOf } from "./workloads.js";

const [WIDTH, HEIGHT] = [320, 180];
const SEED = 101;
const ROUNDS = 5;

const toLinear = (value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

const contenders = [];
for (const [name, open] of Object.entries(CONTENDERS)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const contender = { name, ...await open(canvas), gl: canvas.getContext("webgl2") };
    // An 8-bit canvas would add an error of its own, as large as the best contender's.
    contender.gl.drawingBufferStorage(contender.gl.RGBA16F, WIDTH, HEIGHT);
    contenders.push(contender);
}

/** Reading the pixels also waits for the frame. */
function drawAndRead({ draw, gl }) {
    const values = new Float32Array(4 * WIDTH * HEIGHT);
    draw();
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.FLOAT, values);
    return values;
}

/** Null past the last family. No RMSE for a scene with blends that the others leave to sorting. */
export async function measureError(family) {
    const scene = makeScene(family, SEED);
    if (!scene || scene.quads.some(({ kind }) => kind !== "alpha" && kind !== "opaque"))
        return scene && { name: scene.name };
    const errors = {};
    for (const contender of contenders) {
        await contender.show(unlit(scene));
        errors[contender.name] = rmse(drawAndRead(contender).map(toLinear), WIDTH, HEIGHT);
    }
    return { name: scene.name, errors };
}

/** Median milliseconds. The contenders take turns, so that other load falls on them alike. */
export async function measureTime(workload) {
    const scene = workloadOf(workload);
    const times = contenders.map(() => []);
    for (const contender of contenders) {
        await contender.show(scene);
        drawAndRead(contender);
    }
    for (let round = 0; round < ROUNDS; round++) {
        contenders.forEach((contender, index) => {
            const start = performance.now();
            drawAndRead(contender);
            times[index].push(performance.now() - start);
        });
    }
    const medians = contenders.map(({ name }, index) => [name, times[index].sort((a, b) => a - b)[ROUNDS >> 1]]);
    return Object.fromEntries(medians);
}

// Each export is one test of the three.js module on a target with several textures, and throws if it fails.
import * as THREE from "three";
import { addMisordered, BLUE, check, checkColor, floatTarget, HEIGHT, openStage, pixel, RED, RED_OVER_BLUE, tinted, WIDTH } from "./stage.js";

const PLACE = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";

/** Each value is a GLSL constructor, which also gives its output's type. */
function writer(values, settings) {
    return new THREE.ShaderMaterial({
        glslVersion: THREE.GLSL3,
        transparent: true,
        vertexShader: PLACE,
        fragmentShader: `${values.map((value, at) => `layout(location = ${at}) out highp ${value.split("(")[0]} output${at};`).join("\n")}
            void main() { ${values.map((value, at) => `output${at} = ${value};`).join(" ")} }`,
        ...settings,
    });
}

function close(stage) {
    check(!stage.reports.length && !stage.oit.status.drawnDirectly.length, JSON.stringify([stage.reports, stage.oit.status]));
    stage.close();
}

export function blendsEachOutputByItsOwnAlpha({ samples }) {
    const stage = openStage();
    const target = floatTarget({ count: 3, samples });
    stage.sheet(5, writer(["vec4(0, 0, 0, 1)", "vec4(0, 1, 0, 1)", "vec4(7, 7, 0, 1)"], { transparent: false }));
    const [front] = addMisordered(stage,
        writer([`vec4(${RED})`, "vec4(4, 0, 0, 0.25)", "vec2(0.25, -0.25)"]), writer([`vec4(${BLUE})`, "vec4(0, 0, 2, 0.5)", "vec2(9, 9)"]));
    for (stage.oit.technique of ["exact", "sliced"]) {
        checkColor(pixel(stage.draw(target)), RED_OVER_BLUE);
        checkColor(pixel(stage.read(target, 1)), [1, 0.375, 0.75]);
        checkColor(pixel(stage.read(target, 2)), [0.25, -0.25, 0]);
    }
    // What is solid hides the layers behind it in every texture.
    front.material = writer(["vec4(1, 0, 0, 1)", "vec4(4, 0, 0, 0.25)", "vec2(0.5, 0)"]);
    for (stage.oit.technique of ["sliced", "weighted", "weighted-half"]) {
        checkColor(pixel(stage.draw(target)), [1, 0, 0]);
        checkColor(pixel(stage.read(target, 1)), [1, 0.75, 0]);
    }
    close(stage);
}

export function findsOutputsThatAHookAdds() {
    const stage = openStage();
    const target = floatTarget({ count: 2 });
    const glowing = (tint, defines) => Object.assign(tinted(tint), {
        defines,
        onBeforeCompile(shader) {
            shader.fragmentShader = `#ifdef GLOWS\nlayout(location = 1) out vec4 glow;\n#endif\n${shader.fragmentShader}`
                .replace("#include <dithering_fragment>", "#ifdef GLOWS\nglow = gl_FragColor.bgra;\n#endif");
        },
    });
    addMisordered(stage, glowing(RED, { GLOWS: 1 }), glowing(BLUE, { GLOWS: 1 }));
    stage.sheet(1, glowing([0, 0, 0, 0.5], {}));
    checkColor(pixel(stage.draw(target)), [0.25, 0, 0.125]);
    checkColor(pixel(stage.read(target, 1)), [0.25, 0, 0.5]);
    close(stage);
}

export function writesIntegersOnlyWhereSolid() {
    const stage = openStage();
    const gl = stage.renderer.getContext();
    const target = floatTarget({ count: 2, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter });
    Object.assign(target.textures[1], { type: THREE.IntType, format: THREE.RGBAIntegerFormat });
    // three.js cannot clear such a target's colour, and a new one holds zeros.
    stage.renderer.autoClearColor = false;
    addMisordered(stage, writer([`vec4(${RED})`, "ivec4(5)"]), writer(["vec4(0, 0, 1, 1)", "ivec4(3)"]));
    checkColor(pixel(stage.draw(target)), [0.5, 0, 0.5]);
    const names = new Int32Array(4);
    gl.readBuffer(gl.COLOR_ATTACHMENT1);
    gl.readPixels(WIDTH / 2, HEIGHT / 2, 1, 1, gl.RGBA_INTEGER, gl.INT, names);
    check(names[0] === 3, `it holds ${names}`);
    close(stage);
}

export function leavesOutputsThatNoLayerWrites() {
    const stage = openStage();
    const target = floatTarget({ count: 2 });
    const ground = stage.sheet(5, writer(["vec4(0)"]));
    addMisordered(stage);
    for (const [index, technique] of ["exact", "sliced", "sliced-half", "weighted", "weighted-half"].entries()) {
        stage.oit.technique = technique;
        // Each frame's own velocity shows that the draw buffers were put back.
        ground.material = writer(["vec4(0, 0, 0, 1)", `vec4(0.25, -0.25, ${index}, 1)`], { transparent: false });
        const [red, , blue] = pixel(stage.draw(target));
        check(Math.abs(red + blue - 0.75) < 0.01 && stage.oit.status.technique === technique, `${technique} drew ${red}, ${blue}`);
        check(pixel(stage.read(target, 1)).join() === `0.25,-0.25,${index}`, `${technique} left ${pixel(stage.read(target, 1))}`);
    }
    close(stage);
}

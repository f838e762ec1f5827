// Each export is one test of the three.js module, and throws if it fails.
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { cornersOf, makeScene, rmse } from "./oracle.js";
import {
    addMisordered, BLUE, check, checkColor, checkSame, difference, floatTarget, HEIGHT, openStage, pixel, RED, RED_OVER_BLUE, tinted, WIDTH,
} from "./stage.js";
import { lightUp, STOCK_NAMES, stockObject } from "./stock_materials.js";

const BLENDINGS = {
    alpha: {},
    premultiplied: { blending: THREE.CustomBlending, blendSrc: THREE.OneFactor, depthWrite: false },
    additive: { blending: THREE.AdditiveBlending, depthWrite: false },
    opaque: { transparent: false },
};

function showScene(stage, { near, far, orthoHeight, background, quads }) {
    const [right, top] = [orthoHeight * WIDTH / HEIGHT / 2, orthoHeight / 2];
    stage.camera = orthoHeight ? new THREE.OrthographicCamera(-right, right, top, -top, near, far) :
        new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, near, far);
    stage.scene = new THREE.Scene();
    stage.scene.background = new THREE.Color(...background);
    for (const quad of quads) {
        const geometry = new THREE.BufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
        geometry.setAttribute("position", new THREE.Float32BufferAttribute(cornersOf(quad), 3));
        stage.scene.add(new THREE.Mesh(geometry, tinted(quad.tint, BLENDINGS[quad.kind])));
    }
}

/** `mostErrors` has a bound for each scene to draw, by its name. */
export function matchesTheOracle({ onCanvas, mostErrors, technique = "sliced", ...settings }) {
    const stage = openStage({ technique, ...settings });
    const target = onCanvas ? null : floatTarget();
    const errors = {};
    for (let family = 0; makeScene(family, 1); family++) {
        for (const flat of [false, true]) {
            const scene = makeScene(family, 1, flat);
            if (!(scene.name in mostErrors))
                continue;
            showScene(stage, scene);
            errors[scene.name] = Math.max(errors[scene.name] ?? 0, rmse(stage.draw(target), WIDTH, HEIGHT));
        }
    }
    check(Object.keys(mostErrors).every((name) => errors[name] <= mostErrors[name]), `RMSE ${JSON.stringify(errors)}`);
    check(stage.oit.status.technique === technique && !stage.reports.length, stage.reports.join());
    stage.close();
}

export function loneLayersEqualPlainBlending(names = STOCK_NAMES) {
    const stage = openStage({ adopt: false });
    lightUp(stage);
    const empty = stage.draw();
    const oit = stage.adopt();
    for (const name of names) {
        const object = stockObject(name);
        stage.scene.add(object);
        oit.technique = "sorted";
        const plain = stage.draw();
        check(difference(plain, empty) > 10, `${name} does not show`);
        for (oit.technique of ["sliced", "sliced-half", "weighted", "exact"]) {
            checkSame(stage.draw(), plain, `${name}, ${oit.technique},`);
            check(oit.status.technique === oit.technique || object.material.transmission, `${name} was not adopted`);
        }
        stage.scene.remove(object);
    }
    check(!stage.reports.length, stage.reports.join());
    stage.close();
}

/** The answer is plain blending of the same sheets in their true order. */
export function keepsToneMappingAndColourSpace({ composed, antialias }) {
    const stage = openStage({ antialias });
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    stage.renderer.outputColorSpace = THREE.SRGBColorSpace;
    const target = floatTarget({ type: THREE.HalfFloatType, samples: antialias ? 4 : 0 });
    const composer = new EffectComposer(stage.renderer, target);
    composer.addPass(new RenderPass(stage.scene, stage.camera));
    composer.addPass(new OutputPass());
    const draw = () => composed ? (composer.render(), stage.read()) : stage.draw();
    const [, back] = addMisordered(stage, tinted([4, 0.3, 0.1, 0.5]), tinted([0.1, 0.4, 2, 0.7]));
    stage.sheet(2.5, tinted([0, 1, 0, 1], BLENDINGS.opaque)).translateX(-2.7).rotateZ(0.2);
    const picture = draw();
    stage.oit.dispose();
    check(difference(picture, draw()) > 20, "the order of draws does not matter here");
    back.renderOrder = 0;
    // The wall's edge has one sample for the sheet behind it.
    const plain = draw();
    for (const x of [5, WIDTH - 5])
        checkColor(pixel(picture, x), pixel(plain, x));
    stage.close();
}

export function keepsAntialiasedEdgesBehindGlass() {
    const stage = openStage({ antialias: true });
    stage.sheet(4, tinted([0, 1, 0, 1], BLENDINGS.opaque)).translateX(-4).rotateZ(0.3);
    const bare = stage.draw();
    check(bare.filter((value, index) => index % 4 === 1 && value > 0.1 && value < 0.9).length > 30, "no smooth edge");
    stage.sheet(2, tinted(RED));
    checkSame(stage.draw(), bare.map((value, index) => index % 4 ? value / 2 : 0.5), "the glazed edge");
    stage.close();
}

export function takesClassesFromFlags() {
    const stage = openStage();
    const [front, back] = addMisordered(stage);
    const cases = [
        [tinted(RED, { premultipliedAlpha: true }), RED_OVER_BLUE],
        [tinted(RED, { alphaTest: 0.4 }), RED_OVER_BLUE],
        [tinted(RED, { alphaTest: 0.6 }), [0, 0, 0.5]],
        [tinted(RED, BLENDINGS.additive), [0.5, 0, 0.5]],
        [tinted([1, 0, 0, 1], { depthWrite: false }), [1, 0, 0]],
        [tinted(RED, { depthWrite: false, userData: { oit: false } }), [0.25, 0, 0.5]],
    ];
    for (const [material, expected] of cases) {
        front.material = material;
        checkColor(pixel(stage.draw()), expected);
    }
    // What is drawn after the layers is hidden only by those that write depth.
    back.material.depthWrite = false;
    stage.sheet(4, tinted([0, 1, 0, 1], { userData: { oit: false } })).renderOrder = 2;
    for (const depthWrite of [true, false]) {
        front.material = tinted([1, 0, 0, 1], { depthWrite });
        checkColor(pixel(stage.draw()), depthWrite ? [1, 0, 0] : [0, 1, 0]);
    }
    stage.sheet(9, tinted([1, 1, 1, 1], { depthTest: false })).renderOrder = 3;
    checkColor(pixel(stage.draw()), [1, 1, 1]);
    stage.close();
}

export function adoptsCustomShaders() {
    const stage = openStage();
    const [front] = addMisordered(stage);
    const place = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
    const matrices = "uniform mat4 projectionMatrix, modelViewMatrix;\n";
    const old = "uniform vec4 tint; // main\nvoid main() { gl_FragColor = tint; }";
    const modern = "uniform vec4 tint; /* out vec4 no; */ out lowp vec4 color; void main() { color = tint; }";
    const shaders = [
        [THREE.ShaderMaterial, { vertexShader: place, fragmentShader: old }],
        [THREE.ShaderMaterial, { vertexShader: place, fragmentShader: modern, glslVersion: THREE.GLSL3 }],
        [THREE.ShaderMaterial, { vertexShader: place, fragmentShader: old.replace("tint; }", "tint; gl_FragDepth = 0.5; }") }],
        [THREE.RawShaderMaterial, { vertexShader: `${matrices}attribute vec3 position;\n${place}`,
            fragmentShader: `#extension GL_OES_standard_derivatives : enable\nprecision mediump float;\n${old}` }],
        [THREE.RawShaderMaterial, { vertexShader: `${matrices}in vec3 position;\n${place}`,
            fragmentShader: `precision lowp float;\n${modern}`, glslVersion: THREE.GLSL3 }],
    ];
    for (const [Type, settings] of shaders) {
        front.material = new Type({ ...settings, transparent: true, uniforms: { tint: { value: RED } } });
        checkColor(pixel(stage.draw()), RED_OVER_BLUE);
        front.material.uniforms.tint.value = [0, 1, 0, 0.75];
        checkColor(pixel(stage.draw()), [0, 0.75, 0.125]);
        check(Object.keys(front.material.uniforms).join() === "tint", "its uniforms were added to");
    }
    stage.close();
}

export function raisesOldShadersThatUseNewerWords() {
    const stage = openStage();
    const [front, back] = addMisordered(stage);
    const old = (declarations, color, attribute = "uv") => new THREE.RawShaderMaterial({
        transparent: true,
        uniforms: {
            texture: { value: Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255)), { needsUpdate: true }) },
            smooth: { value: 0.5 },
        },
        vertexShader: `uniform mat4 projectionMatrix, modelViewMatrix; attribute vec3 position; attribute vec2 ${attribute};
            varying vec2 sample;
            void main() { sample = ${attribute}; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
        fragmentShader: `precision mediump float; varying vec2 sample; ${declarations} void main() { gl_FragData[0] = ${color}; }`,
    });
    for (front.material of [
        old("uniform sampler2D texture; uniform float smooth;", "vec4(texture2D(texture, sample).rgb, smooth)"),
        old("float round(float value) { return 0.5; }", "vec4(1, 0, 0, round(9.0))"),
    ])
        checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    check(!stage.oit.status.drawnDirectly.length, JSON.stringify(stage.oit.status));
    back.renderOrder = 0;
    front.geometry.setAttribute("centroid", new THREE.Float32BufferAttribute(Array(8).fill(0.5), 2));
    front.material = old("", "vec4(1, 0, 0, sample.x)", "centroid");
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    check(/"centroid"/.test(stage.oit.status.drawnDirectly[0].reason), JSON.stringify(stage.oit.status));
    stage.close();
}

export function followsLaterEditsToAMaterial() {
    const stage = openStage();
    const [{ material }] = addMisordered(stage, tinted([0, 1, 0, 0.9]));
    stage.draw();
    Object.assign(material, { color: new THREE.Color(1, 0, 0), opacity: 0.5 });
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    Object.assign(material, { defines: { DIM: "0.5" }, needsUpdate: true });
    material.onBeforeCompile = (shader) => shader.fragmentShader = shader.fragmentShader.replace("#include <dithering_fragment>", "gl_FragColor.r *= DIM;");
    checkColor(pixel(stage.draw()), [0.25, 0, 0.25]);
    material.side = THREE.BackSide;
    checkColor(pixel(stage.draw()), [0, 0, 0.5]);
    stage.close();
}

/** Alpha is computed by programs that materials share, which must take each one's own settings. */
export function sharesAlphaProgramsBetweenMaterials() {
    const stage = openStage();
    const gray = (level) => Object.assign(new THREE.DataTexture(Uint8Array.of(255, level, 255, level)), { needsUpdate: true });
    const lit = (Type, settings) => new Type({ transparent: true, depthWrite: false, color: "black", emissive: "red", ...settings });
    const [front, back] = addMisordered(stage);
    stage.renderer.localClippingEnabled = true;
    back.material = lit(THREE.MeshLambertMaterial, { emissive: "blue", map: gray(255), opacity: 0.5 });
    front.geometry.setAttribute("color", new THREE.Float32BufferAttribute(Array(16).fill(0.25), 4));
    for (const [settings, alpha] of [
        [{ map: gray(51) }, 0.2],
        [{ map: gray(204), opacity: 0.5 }, 0.4],
        [{ alphaMap: gray(153) }, 0.6],
        [{ vertexColors: true }, 0.25],
        [{ map: gray(51), alphaTest: 0.3 }, 0],
        [{ map: gray(255), clippingPlanes: [new THREE.Plane(new THREE.Vector3(1, 0, 0), -0.5)] }, 0],
        [{ map: gray(255), side: THREE.BackSide }, 0],
    ]) {
        for (const Type of [THREE.MeshPhongMaterial, THREE.MeshStandardMaterial]) {
            front.material = lit(Type, settings);
            checkColor(pixel(stage.draw()), [alpha, 0, 0.5 * (1 - alpha)]);
        }
    }
    const { length } = stage.renderer.info.programs.filter((program) => program.type === "MeshLambertMaterial");
    check(length === 1, `${length} lit programs for one material`);
    stage.close();
}

/** three.js needs no `needsUpdate` on these, since it sets that itself for each draw. */
export function followsNewFeaturesOfDoubleSidedMaterials() {
    const stage = openStage();
    const [{ material }] = addMisordered(stage, new THREE.MeshLambertMaterial({
        transparent: true, opacity: 0.5, emissive: "white", side: THREE.DoubleSide,
    }));
    stage.draw();
    material.emissiveMap = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255)), { needsUpdate: true });
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

export function compilesNoTechniqueUntilLayersShow() {
    const stage = openStage();
    check(stage.renderer.info.programs.length === 0 && stage.oit.status.tier === "sliced", "adoption compiled something");
    addMisordered(stage);
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

/** Asking a program anything waits for its link. */
export async function startsLinksBeforeWaitingForAny() {
    const stage = openStage();
    const gl = stage.renderer.getContext();
    const { linkProgram, getProgramParameter } = gl;
    let calls = "";
    gl.linkProgram = (...given) => (calls += "L", linkProgram.apply(gl, given));
    gl.getProgramParameter = (...given) => (calls += "?", getProgramParameter.apply(gl, given));
    addMisordered(stage, new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.5 }));
    await stage.oit.compile(stage.scene, stage.camera);
    // First the gate's programs, and last the materials'.
    check(/^L{6,}.*L{5,}\?*$/.test(calls), calls);
    stage.close();
}

export function drawsNoLayerThatIsSolidOrInvisible() {
    const stage = openStage();
    const [front] = addMisordered(stage);
    const drawsWith = (opacity, expected) => {
        front.material.opacity = opacity;
        stage.draw();
        checkColor(pixel(stage.draw()), expected);
        return stage.renderer.info.render.calls;
    };
    const blended = drawsWith(0.5, RED_OVER_BLUE);
    check(drawsWith(0, [0, 0, 0.5]) === blended - 4, "an invisible layer is drawn");
    check(drawsWith(1, [1, 0, 0]) === blended - 3, "a solid is drawn more than once");
    stage.close();
}

export function takesATargetOfNoWholeSize() {
    const stage = openStage();
    const target = floatTarget();
    target.setSize(WIDTH + 0.9, HEIGHT + 0.9);
    target.viewport.set(0, 0, WIDTH, HEIGHT);
    addMisordered(stage).forEach((sheet) => sheet.rotateY(0.2).scale.setScalar(2));
    checkSame(stage.draw(target), stage.draw(floatTarget()), "the picture");
    stage.close();
}

export function keepsHooksAndCallbacks() {
    const stage = openStage();
    const material = tinted([1, 1, 1, 1], { side: THREE.FrontSide });
    material.onBeforeCompile = (shader) => {
        shader.uniforms.tint = { value: RED };
        shader.fragmentShader = shader.fragmentShader.replace("void main() {", "uniform vec4 tint;\nvoid main() {")
            .replace("#include <dithering_fragment>", "gl_FragColor = tint;");
        material.userData.shader = shader;
    };
    const [front, back] = addMisordered(stage, material);
    for (stage.oit.technique of ["sliced", "sorted", "sliced"])
        stage.draw();
    material.userData.shader.uniforms.tint.value = [0, 1, 0, 0.75];
    checkColor(pixel(stage.draw()), [0, 0.75, 0.125]);
    material.userData.shader.uniforms.tint = { value: [0, 1, 0, 0.5] };
    checkColor(pixel(stage.draw()), [0, 0.5, 0.25]);
    stage.oit.technique = "weighted";
    check(pixel(stage.draw())[0] === 0, "a new variant undid the update");
    stage.oit.technique = "sliced";

    front.material = back.material = new THREE.ShaderMaterial({
        transparent: true,
        uniforms: { tint: { value: RED } },
        fragmentShader: "uniform vec4 tint; void main() { gl_FragColor = tint; }",
    });
    for (const [sheet, tint] of [[front, RED], [back, BLUE]]) {
        sheet.onBeforeRender = () => {
            sheet.material.uniforms.tint.value = tint;
            sheet.material.uniformsNeedUpdate = true;
        };
    }
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    stage.close();
}

export function leavesOtherRendersOfAMaterialAlone() {
    const [stage, other] = [openStage(), openStage({ adopt: false })];
    lightUp(stage);
    lightUp(other);
    const caster = stockObject("basic, mapped").translateX(-1);
    caster.scale.setScalar(0.3);
    caster.material.shadowSide = THREE.DoubleSide;
    caster.castShadow = true;
    const wall = stage.sheet(5, new THREE.MeshLambertMaterial());
    wall.receiveShadow = true;
    const before = JSON.stringify(caster.material);
    stage.scene.add(caster);
    const picture = stage.draw();
    check(JSON.stringify(caster.material) === before, "the material was changed");
    other.scene.add(caster, wall);
    checkSame(picture, other.draw(), "a layer and its shadow");
    caster.castShadow = false;
    check(difference(picture, other.draw()) > 10, "no shadow falls");

    stage.scene.add(caster, wall);
    stage.scene.overrideMaterial = new THREE.MeshBasicMaterial({ color: "red", fog: false, toneMapped: false });
    checkColor(pixel(stage.draw(), 27), [1, 0, 0]);
    stage.close();
    other.close();
}

export function lightsOneMaterialInTwoScenes() {
    const stage = openStage();
    const material = new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.5, ...BLENDINGS.additive });
    const scenes = ["red", "blue"].map((color) => {
        stage.scene = new THREE.Scene().add(new THREE.AmbientLight(color, Math.PI));
        stage.sheet(2, material);
        return stage.scene;
    });
    // Only the second scene needs the passes, so the first draws the material itself.
    stage.sheet(3, tinted([0, 0, 0, 0.5]));
    for (let frame = 0; frame < 4; frame++) {
        stage.scene = scenes[frame % 2];
        checkColor(pixel(stage.draw()), frame % 2 ? [0, 0, 0.5] : [0.5, 0, 0]);
    }
    stage.close();
}

export function softParticlesFadeAtTheGround() {
    const stage = openStage();
    const target = floatTarget({ depthTexture: new THREE.DepthTexture(WIDTH, HEIGHT) });
    stage.sheet(4.5, tinted([0, 0, 0, 1], BLENDINGS.opaque)).rotateX(-Math.atan(0.5)).scale.setScalar(2);
    stage.sheet(4, new THREE.ShaderMaterial({
        transparent: true,
        depthWrite: false,
        uniforms: { depth: { value: target.depthTexture } },
        fragmentShader: `uniform sampler2D depth; void main() {
            float ground = 100.0 / (1000.0 - 999.9 * texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r);
            gl_FragColor = vec4(1, 1, 1, clamp(ground - 1.0 / gl_FragCoord.w, 0.0, 1.0)); }`,
    }));
    const picture = stage.draw(target);
    for (let row = 0; row < HEIGHT; row++) {
        const slope = (2 * row + 1 - HEIGHT) / HEIGHT * Math.tan(Math.PI / 8);
        checkColor(pixel(picture, 40, row), Array(3).fill(THREE.MathUtils.clamp(4.5 / (1 - slope / 2) - 4, 0, 1)));
    }
    stage.close();
}

export function drawsInMirrorsAndSplitScreens() {
    const stage = openStage();
    addMisordered(stage).forEach((sheet) => sheet.position.z *= -1);
    const mirror = new Reflector(new THREE.PlaneGeometry(9, 9), { textureWidth: WIDTH, textureHeight: HEIGHT, multisample: 0 });
    mirror.material.uniforms.color.value.setScalar(0.5);
    mirror.material.transparent = true;
    stage.scene.add(mirror.translateZ(-1));
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);

    stage.scene.clear();
    const [front] = addMisordered(stage);
    front.layers.set(1);
    stage.camera = new THREE.ArrayCamera([0, 1].map((half) =>
        Object.assign(stage.camera.clone(), { viewport: new THREE.Vector4(half * WIDTH / 2, 0, WIDTH / 2, HEIGHT) })));
    stage.camera.layers.enable(1);
    stage.camera.cameras[1].layers.enable(1);
    const picture = stage.draw();
    checkColor(pixel(picture, 20), [0, 0, 0.5]);
    checkColor(pixel(picture, 70), RED_OVER_BLUE);
    stage.close();
}

export function fallsBackAndSaysWhyOnce() {
    const stage = openStage({ hidden: "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float" });
    addMisordered(stage)[1].renderOrder = 0;
    for (let frame = 0; frame < 2; frame++)
        checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    check(stage.reports.length === 1 && /no float targets/.test(stage.reports[0]), stage.reports.join());
    check(stage.oit.status.framesSkipped === 2, "frames were not counted");
    stage.close();

    for (const [call, why] of [["clearBufferfv", /draw wrongly/], ["blitFramebuffer", /depth cannot be copied/]]) {
        const faulty = openStage({ adopt: false });
        const gl = faulty.renderer.getContext();
        let errors = 0;
        gl[call] = () => errors += Number(call === "blitFramebuffer");
        gl.getError = () => errors && errors--;
        faulty.adopt();
        addMisordered(faulty)[1].renderOrder = 0;
        checkColor(pixel(faulty.draw()), RED_OVER_BLUE);
        check(faulty.reports.length === 1 && why.test(faulty.reports[0]), `${call}: ${faulty.reports}`);
        faulty.close();
    }
}

export function leavesAMaterialThatDoesNotLinkToThree() {
    const stage = openStage();
    stage.renderer.debug.checkShaderErrors = false;
    const count = stage.renderer.capabilities.maxTextures;
    const reads = Array.from({ length: count }, (_, index) => `texture(images[${index}], vec2(0)).a`);
    addMisordered(stage);
    stage.sheet(1, new THREE.ShaderMaterial({
        name: "crowded",
        transparent: true,
        fragmentShader: `uniform sampler2D images[${count}];
            void main() { gl_FragColor = vec4(0, 1, 0, 0.5 + 1e-6 * (${reads.join("+")})); }`,
    })).renderOrder = 2;
    for (let frame = 0; frame < 2; frame++)
        checkColor(pixel(stage.draw()), [0.25, 0.5, 0.125]);
    stage.renderer.getContext().getError();
    check(stage.reports.length === 1 && /crowded/.test(stage.reports[0]), stage.reports.join());
    stage.close();
}

export async function survivesContextLossAndResizes() {
    const stage = openStage();
    const { renderer } = stage;
    const next = (event) => new Promise((resolve) => renderer.domElement.addEventListener(event, () => setTimeout(resolve)));
    addMisordered(stage);
    const first = stage.draw();
    renderer.forceContextLoss();
    await next("webglcontextlost");
    renderer.render(stage.scene, stage.camera);
    renderer.forceContextRestore();
    await next("webglcontextrestored");
    renderer.setSize(200, 100);
    renderer.render(stage.scene, stage.camera);
    renderer.setSize(WIDTH, HEIGHT);
    checkSame(stage.draw(), first, "the restored picture", 0);
    checkColor(pixel(first), RED_OVER_BLUE);
    stage.close();
}

export async function compilesAheadAndNamesLateMaterials() {
    const stage = openStage();
    const { renderer, oit } = stage;
    const [front, back] = addMisordered(stage, tinted([1, 0, 0, 1]));
    await oit.compile(stage.scene, stage.camera);
    const variants = () => renderer.info.programs.filter((program) => program.type === "MeshBasicMaterial").length;
    const compiled = variants();
    stage.draw();
    front.material.opacity = 0.5;
    checkColor(pixel(stage.draw()), RED_OVER_BLUE);
    check(compiled > 0 && variants() === compiled, "frames compiled more");
    const late = stage.sheet(1, tinted(RED, { name: "tardy" }));
    stage.draw();
    check(oit.status.materialsAdopted === 3 && oit.status.adoptedLate.join() === "tardy", JSON.stringify(oit.status));
    [front, back, late].forEach((sheet) => sheet.material.dispose());
    check(variants() === 0, "programs outlive their materials");
    oit.dispose();
    check(renderer.info.programs.length === 0, "programs outlive the adoption");
    stage.close();
}

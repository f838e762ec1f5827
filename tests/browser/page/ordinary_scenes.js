// Ordinary scenes that plain three.js draws right. Each fills a scene whose camera looks at the
// origin from above and to one side, and may return another camera.
import * as THREE from "three";
import { DecalGeometry } from "three/addons/geometries/DecalGeometry.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { configureTextBuilder, Text } from "troika-three-text";

const FONT = "/node_modules/three-oldest/examples/fonts/ttf/kenpixel.ttf";
configureTextBuilder({ useWorker: false });

const glass = (color, opacity, settings) =>
    new THREE.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false, ...settings });
const litGlass = (color, opacity, settings) =>
    new THREE.MeshStandardMaterial({ color, opacity, transparent: true, depthWrite: false, roughness: 0.4, ...settings });
const ink = (color, opacity) => new THREE.LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
const solid = (color) => new THREE.MeshLambertMaterial({ color });
const plane = (width, height = width, parts = 1) => new THREE.PlaneGeometry(width, height, parts, parts);
const floor = (size, parts) => plane(size, size, parts).rotateX(-Math.PI / 2);
const ball = (radius) => new THREE.SphereGeometry(radius, 24, 16);

/** Adds an object. Any other setting is assigned to it. */
function put(parent, object, { at = [0, 0, 0], ...settings } = {}) {
    object.position.set(...at);
    parent.add(Object.assign(object, settings));
    return object;
}

const mesh = (parent, geometry, material, settings) => put(parent, new THREE.Mesh(geometry, material), settings);

/** White, with the alpha that a function gives for each place from -1 to 1. */
function mask(alphaAt) {
    const size = 32;
    const texels = new Uint8Array(4 * size * size).fill(255);
    for (let index = 0; index < size * size; index++)
        texels[4 * index + 3] = 255 * THREE.MathUtils.clamp(alphaAt(...[index % size, Math.floor(index / size)].map((at) => (2 * at + 1) / size - 1)), 0, 1);
    return Object.assign(new THREE.DataTexture(texels, size, size), { magFilter: THREE.LinearFilter, needsUpdate: true });
}

const disc = () => mask((x, y) => 4 * (1 - Math.hypot(x, y)));
const puff = () => mask((x, y) => 1 - Math.hypot(x, y));
const cross = () => mask((x, y) => 6 * (0.35 - Math.min(Math.abs(x), Math.abs(y))));

function sprite(parent, color, map, size, settings, materialSettings) {
    const made = put(parent, new THREE.Sprite(new THREE.SpriteMaterial({ color, map, ...materialSettings })), settings);
    made.scale.setScalar(size);
    return made;
}

async function text(parent, settings) {
    const made = put(parent, new Text(), { text: "OIT", font: FONT, fontSize: 1.3, anchorX: "center", anchorY: "middle", gpuAccelerateSDF: false, ...settings });
    await new Promise((resolve) => made.sync(resolve));
    return made;
}

/** Something translucent at each end of the sort, which meets whatever is between. */
function glaze(scene) {
    mesh(scene, plane(9, 5), glass("teal", 0.5), { at: [-1, -1, -3] });
    mesh(scene, plane(0.7), glass("white", 0.4), { at: [1, 0.9, 2] });
}

function flatCamera() {
    return put(new THREE.Scene(), new THREE.OrthographicCamera(-4, 4, 2.25, -2.25, 0, 10), { at: [0, 0, 5] });
}

const STENCIL_WRITER = { stencilWrite: true, stencilRef: 1, stencilZPass: THREE.ReplaceStencilOp };
const STENCIL_TESTER = { stencilWrite: true, stencilRef: 1, stencilFunc: THREE.EqualStencilFunc };

export const SCENES = {
    "yellow over blue in one plane, by renderOrder"(scene) {
        mesh(scene, plane(2.5, 2, 3), glass("yellow", 0.7), { at: [-0.5, 0, 0], renderOrder: 1 });
        mesh(scene, plane(3, 2.5), glass("blue", 0.7), { at: [0.5, 0, 0] });
    },
    "one plane, by the renderOrder of groups"(scene) {
        mesh(put(scene, new THREE.Group(), { renderOrder: 2 }), plane(2), glass("red", 0.8), { at: [-0.5, 0, 0], renderOrder: -1 });
        mesh(put(scene, new THREE.Group(), { renderOrder: 1 }), plane(2.5, 2.5, 2), glass("lime", 0.8), { renderOrder: 5 });
    },
    "cards on a table, by three.js's own sort"(scene) {
        ["red", "lime", "blue", "yellow", "white"].forEach((color, index) =>
            mesh(scene, floor(2, index + 1), glass(color, 0.6), { at: [0.4 * index - 0.8, 0, 0.2 * index] }).rotateY(index));
    },
    "five sheets in one plane, far away and at a slant"(scene) {
        const camera = put(scene, new THREE.PerspectiveCamera(1, 16 / 9, 0.1, 1000), { at: [60, 90, 200] });
        camera.lookAt(0, 0, 0);
        ["red", "lime", "blue", "yellow", "white"].forEach((color, index) =>
            mesh(scene, floor(5 - 0.6 * index, 5 - index), glass(color, 0.5), { renderOrder: index }));
        return camera;
    },
    "a decal with polygonOffset on a bottle"(scene) {
        const bottle = mesh(scene, new THREE.CylinderGeometry(1, 1.1, 3, 24), litGlass("green", 0.6, { depthWrite: true }));
        bottle.updateMatrixWorld();
        const shape = new DecalGeometry(bottle, new THREE.Vector3(0.3, 0, 1), new THREE.Euler(0, 0.3, 0.2), new THREE.Vector3(1.5, 1.5, 1));
        mesh(scene, shape, litGlass("orange", 0.9, { map: disc(), polygonOffset: true, polygonOffsetFactor: -4 }));
    },
    "decals with no offset on a ball"(scene) {
        const base = mesh(scene, ball(1.5), litGlass("blue", 0.6));
        base.updateMatrixWorld();
        ["red", "yellow"].forEach((color, index) => mesh(scene,
            new DecalGeometry(base, new THREE.Vector3(0.5 * index, 0.4, 1.4), new THREE.Euler(), new THREE.Vector3(1.3, 1.3, 1)), glass(color, 0.8, { map: disc() })));
    },
    "splashes with polygonOffset on a solid wall"(scene) {
        mesh(scene, plane(5, 3), solid("gray"));
        ["red", "yellow", "blue"].forEach((color, index) => mesh(scene, plane(1.8),
            glass(color, 1, { map: disc(), polygonOffset: true, polygonOffsetFactor: -4 }), { at: [0.7 * index - 0.7, 0, 0], renderOrder: index }));
    },
    "a label on the face of a glass box"(scene) {
        mesh(scene, new THREE.BoxGeometry(2, 2, 2), litGlass("cyan", 0.5));
        mesh(scene, plane(1.4), glass("red", 1, { map: cross() }), { at: [0, 0, 1] });
    },
    "a highlight over the same mesh"(scene) {
        const shape = new THREE.IcosahedronGeometry(1.5, 1);
        mesh(scene, shape, litGlass("blue", 0.7));
        mesh(scene, shape, glass("orange", 0.5));
    },
    "two materials on the same triangles"(scene) {
        const shape = ball(1.5);
        [0, 1].forEach((index) => shape.addGroup(0, Infinity, index));
        mesh(scene, shape, [litGlass("white", 0.6), glass("red", 0.9, { map: cross() })]);
    },
    "one sprite over another at one place"(scene) {
        sprite(scene, "blue", disc(), 3);
        sprite(scene, "yellow", cross(), 2);
    },
    "markers that keep their size, with badges"(scene) {
        for (const x of [-1.5, 0, 1.5]) {
            sprite(scene, "red", disc(), 0.2, { at: [x, 0, -x] }, { sizeAttenuation: false, opacity: 0.8 });
            sprite(scene, "white", disc(), 0.1, { at: [x, 0, -x] }, { sizeAttenuation: false }).center.set(0, 0);
        }
    },
    "smoke and sparks"(scene) {
        for (let index = 0; index < 6; index++) {
            sprite(scene, index % 2 ? "orange" : "gray", puff(), 2, { at: [0.4 * index - 1, 0.1 * index, 0.3 * index - 1] },
                { depthWrite: false, opacity: 0.4, blending: index % 2 ? THREE.AdditiveBlending : THREE.NormalBlending });
        }
    },
    "a flat game of tiles and figures"(scene) {
        for (let index = 0; index < 24 * 12; index++)
            mesh(scene, plane(0.3), glass(index % 5 ? "green" : "navy", 0.9), { at: [0.3 * (index % 24) - 3.45, 0.3 * Math.floor(index / 24) - 1.65, 0] });
        ["red", "white", "yellow"].forEach((color, index) => sprite(scene, color, disc(), 1.5, { at: [2 + 0.5 * index, 1, 0] }));
        return flatCamera();
    },
    "a pile of 200 cards in one plane"(scene) {
        for (let index = 0; index < 200; index++)
            mesh(scene, plane(1.5), glass(new THREE.Color().setHSL(index / 7, 1, 0.5), 0.9), { at: [index / 40 - 2.5, Math.sin(index / 9), 0] });
        return flatCamera();
    },
    async "outlined text"(scene) {
        await text(scene, { color: "white", outlineColor: "black", outlineWidth: "8%" });
    },
    async "translucent text with a shadow, on a panel"(scene) {
        mesh(scene, plane(4.5, 2), glass("navy", 0.7));
        await text(scene, { color: "yellow", fillOpacity: 0.9, outlineBlur: "15%", outlineOffsetX: "5%", outlineOpacity: 0.7, renderOrder: 1 });
    },
    "a panel with a solid icon, under a cover"(scene) {
        mesh(scene, plane(4, 2.5), glass("navy", 0.7));
        mesh(scene, plane(1.5), glass("white", 1, { map: cross(), depthWrite: true }), { renderOrder: 1 });
        mesh(scene, plane(2.5), glass("red", 0.4), { at: [0.8, 0, 0.0002], renderOrder: 2 });
    },
    "a grid on a glass floor"(scene) {
        mesh(scene, floor(4), glass("blue", 0.7));
        Object.assign(put(scene, new THREE.GridHelper(4, 8, "yellow", "yellow"), { renderOrder: 1 }).material, { transparent: true, opacity: 0.8, depthWrite: false });
    },
    "a glass floor on a grid"(scene) {
        Object.assign(put(scene, new THREE.PolarGridHelper(2.5, 4, 4, 32, "yellow", "yellow")).material, { transparent: true, opacity: 0.8, depthWrite: false });
        mesh(scene, floor(3), glass("blue", 0.7), { renderOrder: 1 });
    },
    "an outlined pane"(scene) {
        const pane = mesh(scene, new THREE.CircleGeometry(1.5, 7), glass("red", 0.6));
        put(pane, new THREE.LineSegments(new THREE.WireframeGeometry(pane.geometry), ink("white", 0.8)), { renderOrder: 1 });
    },
    "solid edges on a glass box with polygonOffset"(scene) {
        const box = mesh(scene, new THREE.BoxGeometry(2, 2, 2), litGlass("blue", 0.6, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 }));
        put(box, new THREE.LineSegments(new THREE.EdgesGeometry(box.geometry)));
    },
    "solid edges on a glass box with no offset"(scene) {
        const box = mesh(scene, new THREE.BoxGeometry(2, 2, 2), litGlass("white", 0.6));
        put(box, new THREE.LineSegments(new THREE.EdgesGeometry(box.geometry), new THREE.LineBasicMaterial({ color: "black" })));
    },
    "solid wires before and behind a dense pane"(scene) {
        mesh(scene, plane(4, 3), glass("white", 0.9));
        for (let index = 0; index < 10; index++)
            mesh(scene, plane(0.02, 4), solid("maroon"), { at: [0.4 * index - 2, 0, index % 2 - 0.5] }).rotateZ(0.1 * index);
    },
    "a route of wide and dashed lines over water"(scene) {
        const corners = [[-2, 0.3, 1], [-0.5, 0.4, -1], [1.5, 0.3, 1]];
        mesh(scene, floor(5), glass("blue", 0.6), { renderOrder: -1 });
        put(scene, new Line2(new LineGeometry().setPositions(corners.slice(0, 2).flat()), new LineMaterial({ color: "red", linewidth: 5, transparent: true, opacity: 0.7 })));
        const path = new THREE.BufferGeometry().setFromPoints(corners.map((corner) => new THREE.Vector3(...corner)));
        put(scene, new THREE.Line(path, new THREE.LineDashedMaterial({ dashSize: 0.3, gapSize: 0.1, transparent: true, opacity: 0.8 })), { at: [0, 0.4, 0] }).computeLineDistances();
    },
    "helpers in a glass ball"(scene) {
        const globe = mesh(scene, ball(1.2), litGlass("white", 0.4));
        scene.add(new THREE.AxesHelper(2), new THREE.BoxHelper(globe), new THREE.ArrowHelper(new THREE.Vector3(-1, 0, 0), undefined, 2));
    },
    "a plane helper through a cube"(scene) {
        mesh(scene, new THREE.BoxGeometry(), solid("red"));
        scene.add(new THREE.PlaneHelper(new THREE.Plane(new THREE.Vector3(0, 0.6, 0.8), 0), 3));
    },
    "a gizmo that ignores depth"(scene) {
        glaze(scene);
        mesh(scene, ball(1), solid("gray"));
        mesh(scene, new THREE.TorusGeometry(1, 0.1), glass("red", 0.8, { depthTest: false }), { renderOrder: Infinity });
    },
    "stars behind glass"(scene) {
        const stars = new THREE.BufferGeometry().setFromPoints(Array.from({ length: 12 }, (_, index) => new THREE.Vector3(index / 2 - 3, Math.sin(index), -1)));
        put(scene, new THREE.Points(stars, new THREE.PointsMaterial({ size: 0.5, map: puff(), transparent: true, depthWrite: false })));
        mesh(scene, plane(3), glass("red", 0.5), { at: [0, 0, 1] });
    },
    "a layer seen through a stencil mask"(scene) {
        glaze(scene);
        mesh(scene, new THREE.CircleGeometry(1.2), new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false, ...STENCIL_WRITER }));
        mesh(scene, plane(4), glass("red", 0.8, STENCIL_TESTER));
    },
    "a layer that writes stencil, behind a pane"(scene) {
        glaze(scene);
        mesh(scene, plane(2), glass("red", 0.8, STENCIL_WRITER));
    },
    "a hole cut by a mask of depth alone"(scene) {
        mesh(scene, plane(9, 5), glass("teal", 0.5), { at: [-1, -1, -3], renderOrder: -3 });
        mesh(scene, floor(2), glass("white", 1, { colorWrite: false, depthWrite: true }), { at: [0, 0.05, 0], renderOrder: -2 });
        mesh(scene, floor(4), glass("blue", 0.7), { renderOrder: 1 });
    },
    "a ghost, after a copy of its depth"(scene) {
        const knot = new THREE.TorusKnotGeometry(0.9, 0.3, 48, 8);
        mesh(scene, plane(9, 5), glass("teal", 0.5), { at: [-1, -1, -3] });
        mesh(scene, knot, glass("white", 1, { colorWrite: false, depthWrite: true }), { renderOrder: 1 });
        mesh(scene, knot, litGlass("white", 0.5), { renderOrder: 2 });
    },
    "an x-ray of what is behind a pane"(scene) {
        mesh(scene, plane(2), glass("blue", 0.7, { depthWrite: true }), { at: [0.8, 0, 1.2] });
        mesh(scene, ball(1), glass("red", 0.6, { depthFunc: THREE.GreaterDepth }), { renderOrder: 1 });
    },
    "a multiplying shadow between layers"(scene) {
        glaze(scene);
        mesh(scene, plane(2.5), glass("magenta", 1, { blending: THREE.MultiplyBlending, premultipliedAlpha: true }));
    },
    "a material that opts out, between layers"(scene) {
        glaze(scene);
        mesh(scene, plane(2.5), glass("orange", 0.8, { userData: { oit: false } }));
    },
    "twelve panes, with a label between each two"(scene) {
        for (let index = 0; index < 24; index++)
            mesh(scene, plane(1.5), glass(new THREE.Color().setHSL(index / 5, 1, 0.5), 0.5, { depthTest: index % 2 === 0 }), { at: [0, 0, index / 6 - 2] });
    },
    "a sky at the far plane, behind glass"(scene) {
        mesh(scene, ball(2), new THREE.ShaderMaterial({
            vertexShader: "void main() { gl_Position = (projectionMatrix * modelViewMatrix * vec4(position, 1.0)).xyww; gl_Position.z *= 0.99999; }",
            fragmentShader: "void main() { gl_FragColor = vec4(0.2, 0.4, 1.0, 0.8); }",
            transparent: true,
            depthWrite: false,
        }), { renderOrder: -1 });
        mesh(scene, plane(3), glass("red", 0.6));
    },
    "a fade and a vignette over the whole screen"(scene) {
        glaze(scene);
        for (const color of ["0.0, 0.0, 0.0, 0.6 * length(place)", "1.0, 0.0, 0.0, 0.3"]) {
            mesh(scene, plane(2), new THREE.ShaderMaterial({
                vertexShader: "varying vec2 place; void main() { place = position.xy; gl_Position = vec4(place, -0.99, 1.0); }",
                fragmentShader: `varying vec2 place; void main() { gl_FragColor = vec4(${color}); }`,
                transparent: true,
            }), { renderOrder: 9, frustumCulled: false });
        }
    },
    "a two-sided gem, mirrored, with an environment map"(scene) {
        // three.js renders this into a cube in the middle of the first draw that uses it.
        const envMap = Object.assign(new THREE.DataTexture(Uint8Array.from({ length: 4 * 64 * 32 }, (_, index) => index / 40), 64, 32),
            { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
        mesh(scene, new THREE.IcosahedronGeometry(1.5), glass("white", 0.5, { side: THREE.DoubleSide, envMap })).scale.x = -1;
    },
    "a glow on a see-through canvas"(scene) {
        scene.background = null;
        sprite(scene, "orange", puff(), 3, {}, { blending: THREE.AdditiveBlending, depthWrite: false });
    },
    "a glow on a see-through canvas, with layers elsewhere and around it"(scene) {
        scene.background = null;
        sprite(scene, "orange", puff(), 3, {}, { blending: THREE.AdditiveBlending, depthWrite: false, opacity: 0.6 });
        mesh(scene, plane(1), glass("blue", 0.5), { at: [-3, 0, 0] });
        mesh(scene, plane(1), glass("blue", 0.4), { at: [-1, -0.5, -1.5] });
        mesh(scene, plane(1), glass("lime", 0.4), { at: [1, 0.5, 1.5] });
    },
    "custom blending on a see-through canvas"(scene) {
        scene.background = null;
        mesh(scene, plane(3), glass("red", 0.6, { blending: THREE.CustomBlending }));
        mesh(scene, plane(1.5), glass("blue", 0.5), { at: [1, 0, 1] });
    },
};

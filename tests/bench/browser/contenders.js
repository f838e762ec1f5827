// The renderers that the benchmark compares. Each draws the same workloads in linear light, with no
// tone mapping, into an sRGB canvas. `open` gives `show(workload)` and `draw()`.
import { adoptRenderer } from "oitc-three";
import * as THREE from "three";
import { oitPass } from "three/addons/tsl/display/OITPassNode.js";
import * as NODES from "three/webgpu";
import { cornersOf } from "../../browser/page/oracle.js";

const INDICES = [0, 1, 2, 2, 1, 3];
const lightPlace = (index) => [3 * Math.cos(index), 3 * Math.sin(index), -1];

/** Gives the draws of a workload: each has a tint, and either arrays of vertices or the place of a unit box. */
function drawsOf({ quads, boxes, isJoined }) {
    const drawOf = (joined) => ({
        ...joined[0],
        positions: joined.flatMap(cornersOf),
        uvs: joined.flatMap(() => [0, 0, 1, 0, 0, 1, 1, 1]),
        indices: joined.flatMap((_, quad) => INDICES.map((index) => 4 * quad + index)),
    });
    return [...isJoined ? [drawOf(quads)] : quads.map((quad) => drawOf([quad])), ...boxes];
}

function threeGeometry(three, { positions, uvs, indices }) {
    const geometry = new three.BufferGeometry().setIndex(indices);
    geometry.setAttribute("position", new three.Float32BufferAttribute(positions, 3));
    geometry.setAttribute("uv", new three.Float32BufferAttribute(uvs, 2));
    geometry.computeVertexNormals();
    return geometry;
}

function threeScene(three, workload, aspect) {
    const { near, far, background, lights, texture } = workload;
    const scene = new three.Scene();
    const box = new three.BoxGeometry();
    const map = texture ? new three.DataTexture(texture.texels, texture.size, texture.size) : null;
    if (map)
        Object.assign(map, { minFilter: three.LinearFilter, magFilter: three.LinearFilter, needsUpdate: true });
    scene.background = new three.Color(...background);
    for (let index = 0; index < lights; index++)
        scene.add(new three.PointLight(0xffffff, 10)).children.at(-1).position.fromArray(lightPlace(index));
    for (const draw of drawsOf(workload)) {
        const transparent = draw.kind !== "opaque";
        const mesh = new three.Mesh(draw.positions ? threeGeometry(three, draw) : box, new (lights ? three.MeshStandardMaterial : three.MeshBasicMaterial)({
            color: new three.Color(...draw.tint.slice(0, 3)),
            opacity: draw.tint[3],
            map,
            transparent,
            depthWrite: !transparent,
            side: draw.positions ? three.DoubleSide : three.FrontSide,
            forceSinglePass: true,
        }));
        if (!draw.positions)
            mesh.rotateY(draw.turn).position.fromArray(draw.centre);
        scene.add(mesh);
    }
    return [scene, new three.PerspectiveCamera(45, aspect, near, far)];
}

/** A half-float output buffer makes it blend in linear light, as the other two do. */
function openWebGLRenderer(canvas, technique) {
    const renderer = new THREE.WebGLRenderer({ canvas, outputBufferType: THREE.HalfFloatType });
    renderer.toneMapping = THREE.LinearToneMapping;
    if (technique)
        adoptRenderer(renderer, { technique });
    let view;
    return {
        show: (workload) => view = threeScene(THREE, workload, canvas.width / canvas.height),
        draw: () => renderer.render(...view),
    };
}

async function openOitPass(canvas) {
    const renderer = new NODES.WebGPURenderer({ canvas, forceWebGL: true });
    await renderer.init();
    let pipeline;
    return {
        show(workload) {
            pipeline = new NODES.RenderPipeline(renderer);
            pipeline.outputNode = oitPass(...threeScene(NODES, workload, canvas.width / canvas.height));
            // Its passes run once for each animation frame, and the benchmark waits for none.
            pipeline.outputNode.updateBeforeType = NODES.NodeUpdateType.RENDER;
        },
        draw: () => pipeline.render(),
    };
}

function babylonMesh(BABYLON, { positions, uvs, indices, centre, turn }) {
    if (!positions)
        return Object.assign(BABYLON.MeshBuilder.CreateBox("part"), { position: new BABYLON.Vector3(...centre), rotation: new BABYLON.Vector3(0, turn, 0) });
    const data = Object.assign(new BABYLON.VertexData(), { positions, uvs, indices, normals: [] });
    BABYLON.VertexData.ComputeNormals(data.positions, data.indices, data.normals);
    const mesh = new BABYLON.Mesh("quads");
    data.applyToMesh(mesh);
    return mesh;
}

function addBabylonDraw(BABYLON, draw, lights, map) {
    babylonMesh(BABYLON, draw).material = Object.assign(new BABYLON.PBRMaterial("pane"), {
        albedoColor: new BABYLON.Color3(...draw.tint.slice(0, 3)),
        albedoTexture: map,
        useAlphaFromAlbedoTexture: Boolean(map),
        alpha: draw.kind === "opaque" ? 1 : draw.tint[3],
        unlit: !lights,
        metallic: 0,
        roughness: 1,
        backFaceCulling: !draw.positions,
        twoSidedLighting: true,
        maxSimultaneousLights: lights,
    });
}

async function openBabylon(canvas) {
    if (!globalThis.BABYLON) {
        const script = Object.assign(document.createElement("script"), { src: "/node_modules/babylonjs/babylon.js" });
        await new Promise((resolve) => document.head.appendChild(script).addEventListener("load", resolve));
    }
    const { BABYLON } = globalThis;
    const engine = new BABYLON.Engine(canvas, false, { useExactSrgbConversions: true });
    engine.setSize(canvas.width, canvas.height);
    let scene;
    return {
        async show(workload) {
            const { near, far, background, lights, texture } = workload;
            scene?.dispose();
            scene = new BABYLON.Scene(engine);
            scene.useRightHandedSystem = true;
            scene.clearColor = new BABYLON.Color4(...background, 1);
            const camera = new BABYLON.FreeCamera("eye", BABYLON.Vector3.Zero());
            Object.assign(camera, { fov: Math.PI / 4, minZ: near, maxZ: far }).setTarget(new BABYLON.Vector3(0, 0, -1));
            new BABYLON.ImageProcessingPostProcess("output", 1, camera, undefined, engine, false, BABYLON.Constants.TEXTURETYPE_HALF_FLOAT);
            scene.useOrderIndependentTransparency = true;
            for (let index = 0; index < lights; index++)
                new BABYLON.PointLight("light", new BABYLON.Vector3(...lightPlace(index))).intensity = 10;
            const map = texture ? BABYLON.RawTexture.CreateRGBATexture(texture.texels, texture.size, texture.size, scene, false, false, BABYLON.Texture.BILINEAR_SAMPLINGMODE) : null;
            if (map)
                map.hasAlpha = true;
            drawsOf(workload).forEach((draw) => addBabylonDraw(BABYLON, draw, lights, map));
            // Peeling asks for its shaders only once it draws.
            for (let round = 0; round < 3; round++) {
                await scene.whenReadyAsync();
                scene.render();
            }
        },
        draw: () => scene.render(),
    };
}

export const CONTENDERS = {
    "sliced": (canvas) => openWebGLRenderer(canvas, "sliced"),
    "sliced-half": (canvas) => openWebGLRenderer(canvas, "sliced-half"),
    "oitPass": openOitPass,
    "Babylon peeling": openBabylon,
    "three.js plain": (canvas) => openWebGLRenderer(canvas),
};

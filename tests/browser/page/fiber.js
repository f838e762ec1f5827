// A react-three-fiber app around the recipe in docs/three.md. esbuild bundles it, with that as "recipe".
import { Canvas, useThree } from "@react-three/fiber";
import { createElement as element, StrictMode, useLayoutEffect } from "react";
import { createRoot } from "react-dom/client";
import { Transparency } from "recipe";

const root = createRoot(document.body.appendChild(document.createElement("div")));

function Sheet({ color, z, renderOrder }) {
    return element("mesh", { position: [0, 0, z], renderOrder },
        element("planeGeometry", { args: [20, 20] }),
        element("meshBasicMaterial", { color, transparent: true, opacity: 0.5, depthWrite: false }));
}

/** It asks for no frame itself, so the recipe must. */
function Reader({ onRead }) {
    const { gl: renderer, scene } = useThree();
    useLayoutEffect(() => {
        scene.onAfterRender = () => {
            const gl = renderer.getContext();
            const color = new Uint8Array(4);
            gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
            onRead([...color].slice(0, 3));
        };
    }, [renderer, scene, onRead]);
    return null;
}

/** Red before blue, in the order that plain blending gets wrong. Gives the colour of the next frame. */
export function show(props) {
    return new Promise((onRead) => root.render(element(StrictMode, null,
        element(Canvas, { frameloop: "demand", flat: true, linear: true, style: { width: 64, height: 64 } },
            props && element(Transparency, props),
            element(Reader, { onRead }),
            element(Sheet, { color: "red", z: 1 }),
            element(Sheet, { color: "blue", z: 0, renderOrder: 1 })))));
}

// Has three.js start linking the programs of many passes at once. A draw would wait for each in turn.
import { Object3D } from "three";
import { sidesOf } from "./adopted.js";

/** @import { Material } from "three" */
/** @import { Pass } from "../plan/passes.js" */
/** @import { Adoptions } from "./adopted.js" */
/** @import { PassRunner } from "./passes.js" */

/**
 * An object that inherited from the app's would make that one slow for good.
 * @param {Object3D} object
 * @param {Material} material
 * @returns {Object3D}
 */
function withMaterial(object, material) {
    const own = { material, children: [] };
    return new Proxy(object, { get: (target, key) => Reflect.get(Object.hasOwn(own, key) ? own : target, key) });
}

/**
 * @param {Pass[]} passes
 * @param {Adoptions} adoptions
 * @param {PassRunner} runner
 * @returns {Object3D} For `renderer.compile`. Its children stand for the passes' draws.
 */
export function drawsOf(passes, adoptions, runner) {
    const root = new Object3D();
    /** @type {Set<Material>} */
    const seen = new Set();
    for (const pass of passes) {
        if (pass.screen)
            root.children.push(runner.screenOf(pass));
        for (const layer of pass.layers) {
            const encoding = adoptions.encodingFor(/** @type {NonNullable<Pass["encoding"]>} */ (pass.encoding), layer.kind.switches);
            const drawer = adoptions.drawerOf(layer);
            for (const side of sidesOf(drawer, encoding)) {
                const { material } = adoptions.variantOf(drawer, encoding, side);
                if (!seen.has(material))
                    root.children.push(withMaterial(layer.item.object, material));
                seen.add(material);
            }
        }
    }
    return root;
}

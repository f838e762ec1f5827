// Runs passes. three.js makes each draw, as it would of the material; but between its choosing the
// program and drawing, where it would set the material's state, the pass's is set instead.
import { CustomBlending } from "three";
import { drawValuesOf } from "../plan/values.js";
import { sidesOf } from "./adopted.js";
import { afterDraw, beforeDraw } from "./callbacks.js";
import { contextOf } from "./context.js";
import { FIRST_SIGHT_READ, Program, unitOf } from "./programs.js";
import { makeScreen } from "./screen.js";
import { evenAlphaOf } from "./stand_ins.js";
import { blit, isDepth } from "./surface.js";

/** @import { Material, Side, WebGLRenderer } from "three" */
/** @import { Layer, View } from "../plan/draws.js" */
/** @import { Encoding, Frame, Pass } from "../plan/passes.js" */
/** @import { Values } from "../plan/view.js" */
/** @import { Adoptions, Drawer, Numbered, Properties, Variant } from "./adopted.js" */
/** @import { FaceCounter } from "./face_counter.js" */
/** @import { Host } from "./hosts.js" */
/** @import { BorrowedState } from "./state.js" */
/** @import { Surface } from "./surface.js" */

/**
 * What the passes of one frame run with.
 * @typedef {object} Stage
 * @property {Frame} frame
 * @property {View} view
 * @property {Host} host
 * @property {Surface} surface
 * @property {Surface} [backdrop] The one that holds the images of sight.
 * @property {BorrowedState} state
 * @property {Adoptions} adoptions
 * @property {FaceCounter} [counter]
 */

/** @typedef {{layer: Layer, drawer: Drawer, values: Values, isEmpty: boolean}} Prepared */

/**
 * @param {Layer} layer Its alpha is computed as MeshBasicMaterial's is.
 * @param {Values} values
 * @returns {boolean} Whether it is invisible, or has been drawn wholly as solid.
 */
function isEmptyLayer({ item, kind }, values) {
    const alpha = kind.isFace ? undefined : evenAlphaOf(item);
    return alpha === 0 ? item.material.blending !== CustomBlending : values.alpha.solid > 0 && (alpha ?? 0) >= values.alpha.solid;
}

/** One frame's passes, while they run. */
class Run {
    /** @type {Map<Layer, string>} The layers whose variants did not link, with the log. */
    failures = new Map();
    /** @type {Map<Layer[], Prepared[]>} Most passes have the same layers. */
    #prepared = new Map();
    #valuesOf;
    /** @type {Pass} */
    #pass = /** @type {any} */ (undefined);
    /** @type {Variant | undefined} What is being drawn. */
    #variant;
    /** @type {Prepared | undefined} Nothing for a screen. */
    #draw;
    /** @type {Side | undefined} Where the draw is of one of the layer's two. */
    #side;
    /** @type {Program | undefined} */
    #program;
    #isAimed = false;
    #renderer;
    #gl;
    #stage;
    #unitCount;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Stage} stage
     * @param {number} unitCount
     */
    constructor(renderer, stage, unitCount) {
        this.#renderer = renderer;
        this.#gl = contextOf(renderer);
        this.#stage = stage;
        this.#unitCount = unitCount;
        this.#valuesOf = drawValuesOf(stage.frame);
    }

    /**
     * @param {Pass} pass
     * @param {ReturnType<typeof makeScreen> | undefined} screen
     */
    run(pass, screen) {
        const { counter, host, surface, view } = this.#stage;
        const { copiesColor, encoding } = pass;
        const source = typeof copiesColor === "object" ? surface.framebufferFor({ targets: [copiesColor] }, host) : host.framebuffer;
        this.#pass = pass;
        this.#aim();
        if (pass.copiesDepth)
            blit(this.#gl, host.framebuffer, host, this.#gl.DEPTH_BUFFER_BIT);
        if (copiesColor)
            blit(this.#gl, source ?? null, host, this.#gl.COLOR_BUFFER_BIT);
        if (copiesColor && pass.targets[0].mipmaps)
            surface.makeMipmaps(pass.targets[0], unitOf(this.#unitCount, 0));
        if (pass.clearValue !== undefined)
            this.#clear(pass.clearValue);
        if (screen) {
            this.#draw = undefined;
            this.#variant = { material: screen.material, properties: /** @type {Properties} */ (this.#renderer.properties.get(screen.material)) };
            this.#renderer.renderBufferDirect(view.camera, view.scene, screen.geometry, screen.material, screen, /** @type {any} */ (null));
        }
        if (encoding && pass.findsFace && counter)
            counter.count(() => this.#drawLayers(encoding));
        else if (encoding)
            this.#drawLayers(encoding);
    }

    /** three.js may render something else in the middle of a draw, as when it filters an environment map. */
    interrupt() {
        this.#isAimed = false;
        this.#stage.state.sync();
    }

    /**
     * @param {Material} material
     * @param {boolean} isMirrored
     * @returns {boolean} False if that is not one of this run's draws.
     */
    setMaterial(material, isMirrored) {
        if (material !== this.#variant?.material)
            return false;
        if (!this.#isAimed)
            this.#aim();
        const { state } = this.#stage;
        const program = this.#enterProgram(/** @type {WebGLProgram} */ (this.#variant.properties.currentProgram?.program));
        state.setSide(this.#draw ? this.#side ?? this.#draw.drawer.material.side : material.side, isMirrored);
        if (!this.#draw)
            return true;
        const { layer, values } = this.#draw;
        const { nudge, blend } = this.#pass;
        if (program.failure !== undefined)
            this.failures.set(layer, program.failure);
        program.setDrawValues(values);
        if (layer.sight) {
            program.setSight(layer.sight, layer.owner, this.#unitCount);
            layer.sight.reads.forEach(([, image], read) => this.#stage.backdrop?.bind(image, unitOf(this.#unitCount, FIRST_SIGHT_READ + read)));
        }
        // Lines and points should ignore an offset, but SwiftShader gives them that of some earlier triangle.
        if (layer.isThin)
            state.setOffset(0, 0);
        else
            state.setOffset(layer.offsetFactor + nudge.factor, layer.offsetUnits + nudge.units);
        if (blend === "own")
            state.setOwnBlending(layer.item.material);
        return true;
    }

    #aim() {
        const { host, state, surface } = this.#stage;
        const pass = this.#pass;
        state.set(pass, pass.targets.length ? surface.framebufferFor(pass, host) : undefined);
        pass.reads.forEach(([, image], read) => surface.bind(image, unitOf(this.#unitCount, read)));
        this.#program = undefined;
        this.#isAimed = true;
    }

    /** @param {number} value */
    #clear(value) {
        const gl = this.#gl;
        let drawBuffer = 0;
        for (const image of this.#pass.targets) {
            if (isDepth(image))
                gl.clearBufferfv(gl.DEPTH, 0, [value]);
            for (let layer = 0; !isDepth(image) && layer < (image.layers || 1); layer++)
                gl.clearBufferfv(gl.COLOR, drawBuffer++, [value, value, value, value]);
        }
    }

    /**
     * @param {WebGLProgram} handle
     * @returns {Program}
     */
    #enterProgram(handle) {
        if (this.#program && this.#program.handle === handle)
            return this.#program;
        this.#program = Program.of(this.#gl, handle);
        this.#program.enter(this.#pass, this.#unitCount);
        return this.#program;
    }

    /**
     * @param {Layer[]} layers
     * @returns {Prepared[]}
     */
    #prepare(layers) {
        /** @type {Drawer | undefined} */
        let drawer;
        const prepared = this.#prepared.get(layers) ?? layers.map((layer) => {
            const values = this.#valuesOf(layer, Number(this.#pass.negates ?? false));
            drawer = this.#stage.adoptions.drawerOf(layer, drawer);
            return { layer, drawer, values, isEmpty: drawer.standInKey >= 0 && isEmptyLayer(layer, values) };
        });
        this.#prepared.set(layers, prepared);
        return prepared;
    }

    /** @param {Encoding} encoding */
    #drawLayers(encoding) {
        const { adoptions, view } = this.#stage;
        const renderer = this.#renderer;
        /** @type {Numbered[]} By the kind's number. */
        const encodings = [];
        const readsLayers = encoding.encoder && (this.#pass.targets.length || !this.#pass.writesDepth);
        for (const draw of this.#prepare(this.#pass.layers)) {
            const { item, kind, replays } = draw.layer;
            if (replays) {
                beforeDraw(renderer, item, view);
                draw.drawer.adopted.follow();
            }
            const { number } = encodings[kind.number] ??= adoptions.encodingFor(encoding, kind.switches);
            // An empty layer is still drawn once, so that a fade finds its programs linked.
            if (draw.isEmpty && readsLayers && !draw.drawer.adopted.warmUp(number))
                continue;
            this.#draw = draw;
            const { geometry, object, group } = /** @type {any} three.js's types have these wrong */ (item);
            for (const side of sidesOf(draw.drawer, encoding)) {
                this.#side = side;
                this.#variant = adoptions.variantOf(draw.drawer, encodings[kind.number], side);
                renderer.renderBufferDirect(view.camera, view.scene, geometry, this.#variant.material, object, group);
            }
            if (replays) {
                afterDraw(renderer, item, view);
                draw.drawer.adopted.follow();
            }
        }
    }
}

export class PassRunner {
    /** @type {Map<string, ReturnType<typeof makeScreen>>} */
    #screens = new Map();
    /** @type {Run | undefined} */
    #running;
    #renderer;
    #unitCount;

    /** @param {WebGLRenderer} renderer */
    constructor(renderer) {
        const gl = contextOf(renderer);
        this.#renderer = renderer;
        this.#unitCount = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    }

    /**
     * It stops after a pass into our own targets in which a variant did not link, since what that
     * layer left in earlier ones would show.
     * @param {Pass[]} passes
     * @param {Stage} stage
     * @returns {{failures: Map<Layer, string>, isDone: boolean}} The layers that did not link, with the log.
     */
    run(passes, stage) {
        const { state } = this.#renderer;
        const { setMaterial } = state;
        const outer = this.#running;
        const run = this.#running = new Run(this.#renderer, stage, this.#unitCount);
        state.setMaterial = (material, isMirrored, planes) => run.setMaterial(material, isMirrored) || setMaterial(material, isMirrored, planes);
        try {
            const isDone = passes.every((pass) => {
                const before = run.failures.size;
                run.run(pass, pass.screen ? this.screenOf(pass) : undefined);
                return run.failures.size === before || !pass.targets.length;
            });
            return { failures: run.failures, isDone };
        } finally {
            state.setMaterial = setMaterial;
            this.#running = outer;
        }
    }

    /** To be called when any render begins. */
    interrupt() {
        this.#running?.interrupt();
    }

    dispose() {
        this.#screens.forEach((screen) => screen.material.dispose());
    }

    /** @param {Pass} pass One that has a screen. */
    screenOf({ screen: text = "", targets, output }) {
        const location = targets.length ? 0 : output;
        const fragment = location ? text.replace("layout(location = 0)", `layout(location = ${location})`) : text;
        const screen = this.#screens.get(fragment) ?? makeScreen(fragment);
        this.#screens.set(fragment, screen);
        return screen;
    }
}

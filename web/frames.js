// Joins the planner to the WebGL side, for as long as one context lives.
import { Object3D } from "three";
import { Backdrops } from "./backdrops.js";
import { Adoptions } from "./gl/adopted.js";
import { drawsOf } from "./gl/ahead.js";
import { Callbacks } from "./gl/callbacks.js";
import { claimsOf, deviceOf } from "./gl/context.js";
import { DepthGate } from "./gl/depth_gate.js";
import { Gate } from "./gl/gate.js";
import { currentHost, rangeOf } from "./gl/hosts.js";
import { itemFor, LayerLists } from "./gl/lists.js";
import { PassRunner } from "./gl/passes.js";
import { BorrowedState, isLocked, watchLocks } from "./gl/state.js";
import { Surfaces } from "./gl/surface.js";
import { planNearestFaces } from "./plan/backdrop.js";
import { blendsAlphaItsOwnWay } from "./plan/blends.js";
import { classify, NEAREST_FACE } from "./plan/classes.js";
import { leaveDepth, makeLayer, setOffset } from "./plan/draws.js";
import { rankLayers } from "./plan/ranks.js";
import { planDepthTrace, planPasses } from "./plan/schedule.js";
import { chainOf, PLAIN } from "./plan/tiers.js";
import { lackOf, NO_TWINS, twinsToTry, wantsTwins } from "./plan/verdict.js";

/** @import { Camera, Material, Mesh, RenderItem, Scene, WebGLRenderer } from "three" */
/** @import { DrawPasses } from "./backdrops.js" */
/** @import { Stage } from "./gl/passes.js" */
/** @import { Surface } from "./gl/surface.js" */
/** @import { Kind } from "./plan/classes.js" */
/** @import { Layer, View } from "./plan/draws.js" */
/** @import { Frame, Pass, Twins } from "./plan/passes.js" */
/** @import { Settings } from "./plan/verdict.js" */
/** @import { Ledger } from "./status.js" */

/**
 * What the app asks of frames.
 * @typedef {{technique: string, layers: number}} Wishes
 */

export class Frames {
    /** @type {WeakMap<Camera, Surface>} The one that its last backdrop was drawn with. */
    #backdropSurfaces = new WeakMap();
    #renderer;
    #ledger;
    #wishes;
    #device;
    #runner;
    #surfaces;
    #gate;
    #depthGate;
    #adoptions;
    #callbacks;
    #lists;
    #backdrops;
    #locks;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Ledger} ledger
     * @param {() => Wishes} wishes
     */
    constructor(renderer, ledger, wishes) {
        this.#renderer = renderer;
        this.#ledger = ledger;
        this.#wishes = wishes;
        this.#device = deviceOf(renderer);
        this.#locks = watchLocks(renderer);
        this.#runner = new PassRunner(renderer);
        this.#surfaces = new Surfaces(renderer);
        this.#gate = new Gate(renderer, this.#runner, this.#device);
        this.#depthGate = new DepthGate(renderer);
        this.#adoptions = new Adoptions(renderer, (material) => ledger.adopted(material));
        this.#callbacks = new Callbacks(renderer);
        this.#backdrops = new Backdrops(renderer, ledger, (given, plan) => this.#drawBackdrop(given, plan));
        this.#lists = new LayerLists(renderer, {
            renderBegins: () => {
                this.#runner.interrupt();
                this.#depthGate.proveCurrentHost();
            },
            classify: (item) => this.#classify(item),
            leftDirect: (material, reason) => ledger.leftDirect(material, reason),
            layersSeen: () => this.#prove(),
            layersBegin: () => ledger.beginFrame(),
            draw: (layers, view) => this.#draw(layers, view),
            takesGlass: (glass) => !isLocked(renderer) && !glass.some((item) => this.#callbacks.needsItsPlace(item)) &&
                this.#backdrops.takes(glass) && wishes().technique !== PLAIN,
            backdropBegins: () => this.#depthGate.proveCurrentHost(),
            drawBackdrop: (glass, layers, view) => this.#backdrops.draw(glass, layers, view),
            drawGlass: (glass, view) => this.#drawGlass(glass, view),
        });
    }

    /**
     * @param {string} technique
     * @returns {string} That technique, or the first of its fallbacks whose needs the device claims to meet.
     */
    firstClaimed(technique) {
        const claims = claimsOf(this.#renderer);
        return this.#firstThat(technique, (other) => !lackOf(other, claims));
    }

    /**
     * Runs the gate for those that it has not yet seen.
     * @param {string} technique
     * @returns {string} That technique, or the first of its fallbacks that the device runs.
     */
    firstWorking(technique) {
        return this.#firstThat(technique, (other) => this.#gate.settingsOf(other));
    }

    /**
     * @param {Object3D} root
     * @param {Camera} camera
     * @returns {Object3D} Its children stand for each draw that the layers in `root` may need.
     */
    drawsIn(root, camera) {
        /** @type {Layer[]} */
        const layers = [];
        root.traverse((object) => {
            for (const material of /** @type {Material[]} */ ([Reflect.get(object, "material") ?? []].flat())) {
                const item = { ...itemFor(/** @type {Mesh<any, Material>} */ (object)), material };
                const kind = material.transparent && this.#classify(item);
                if (kind)
                    layers.push(makeLayer(item, kind));
            }
        });
        this.#prove();
        const { technique } = this.#wishes();
        if (technique === PLAIN)
            return new Object3D();
        const frame = this.#frameFor({ technique, camera, layers, viewport: { x: 0, y: 0, width: 1, height: 1 }, twins: NO_TWINS });
        return drawsOf(planPasses(frame), this.#adoptions, this.#runner);
    }

    dispose() {
        for (const part of [this.#lists, this.#locks, this.#adoptions, this.#surfaces, this.#runner, this.#depthGate])
            part.dispose();
    }

    /**
     * @param {string} technique
     * @param {(technique: string) => unknown} serves
     * @returns {string}
     */
    #firstThat(technique, serves) {
        const first = chainOf(technique).find(serves) ?? PLAIN;
        if (first !== technique && !this.#renderer.getContext().isContextLost()) {
            const why = lackOf(technique, claimsOf(this.#renderer)) ?? "better techniques draw wrongly on this device";
            this.#ledger.say(`transparency is ${first}: ${why}`);
        }
        return first;
    }

    /** Runs the gate while the target is still untouched: some devices lose its depth when they leave it. */
    #prove() {
        if (!isLocked(this.#renderer))
            this.#gate.samplingOf(this.#wishes().technique, currentHost(this.#renderer).samples);
    }

    /**
     * @param {RenderItem} item
     * @returns {Kind | undefined}
     */
    #classify(item) {
        const { material } = item;
        const kind = this.#callbacks.needsItsPlace(item) ? "its onBeforeRender acts on the target" : classify(material);
        const reason = typeof kind === "string" ? kind : this.#adoptions.of(material).refusal;
        if (reason)
            this.#ledger.leftDirect(material, reason);
        return reason ? undefined : /** @type {Kind} */ (kind);
    }

    /**
     * @param {Pick<Frame, "technique" | "twins" | "layers" | "camera" | "viewport">} given The technique has passed the gate.
     * @returns {Frame}
     */
    #frameFor(given) {
        const seeThrough = this.#renderer.getClearAlpha() < 1;
        return {
            settings: /** @type {Settings} */ (this.#gate.settingsOf(given.technique)),
            peels: this.#wishes().layers,
            device: this.#device,
            output: 0,
            target: currentHost(this.#renderer),
            ownAlpha: given.layers.some(({ item }) => blendsAlphaItsOwnWay(item.material, seeThrough)),
            ...given,
        };
    }

    /**
     * @param {Layer[]} batch
     * @param {View} view
     * @returns {Layer[]} Those that were drawn.
     */
    #draw(batch, view) {
        if (isLocked(this.#renderer))
            return [];
        const { technique } = this.#wishes();
        const hasDepth = this.#depthGate.formatOf(currentHost(this.#renderer)) !== undefined;
        if (technique !== PLAIN && !hasDepth)
            this.#ledger.say(`a target is drawn ${PLAIN}: its depth cannot be copied`);
        if (technique === PLAIN || !hasDepth) {
            this.#ledger.drew(PLAIN, []);
            return [];
        }
        this.#backdrops.giveSightTo(batch, view.camera);
        this.#prepare(batch, view);
        const free = this.#beforeFirstPlaced(batch);
        const ranked = rankLayers(free, view.camera, this.#device.reversed);
        for (const { item } of free.slice(ranked))
            this.#ledger.leftDirect(item.material, "it follows too many layers in one plane");
        const result = ranked ? this.#drawWithFallbacks(technique, free.slice(0, ranked), view) : { technique: PLAIN, drawn: [] };
        this.#callbacks.finish(batch, view);
        this.#ledger.drew(result.technique, result.drawn);
        return result.drawn;
    }

    /**
     * @param {Layer[]} batch Its callbacks have run.
     * @returns {Layer[]} Those before the first that turned out to need its place. three.js draws the rest, this once.
     */
    #beforeFirstPlaced(batch) {
        const first = batch.findIndex(({ item }) => this.#callbacks.needsItsPlace(item));
        if (first < 0)
            return batch;
        leaveDepth(batch);
        return batch.slice(0, first);
    }

    /**
     * @param {Layer[]} layers
     * @param {View} view
     */
    #prepare(layers, view) {
        this.#callbacks.prepare(layers, view);
        layers.forEach((layer) => setOffset(layer, this.#device));
    }

    /** @type {DrawPasses} */
    #drawBackdrop({ layers, faces, view, counter }, plan) {
        const { technique } = this.#wishes();
        if (this.#depthGate.formatOf(currentHost(this.#renderer)) === undefined) {
            this.#ledger.say("glass shows only opaque things: the depth of three.js's target for it cannot be copied");
            return undefined;
        }
        const all = [...faces, ...layers];
        this.#prepare(all, view);
        const ranked = layers.slice(0, rankLayers(layers, view.camera, this.#device.reversed));
        const result = this.#run({ technique, twins: NO_TWINS, layers: ranked, isBackdrop: true, ownAlpha: false }, plan, { view, counter });
        this.#callbacks.finish(all, view);
        if (!result)
            this.#ledger.say("glass shows only opaque things: there is no memory for more");
        return result?.failures;
    }

    /**
     * @param {RenderItem[]} glass It hides what is behind it.
     * @param {View} view
     * @returns {RenderItem[]} Those that were drawn, as they need sight.
     */
    #drawGlass(glass, view) {
        const all = glass.map((item) => makeLayer(item, NEAREST_FACE));
        this.#backdrops.giveSightTo(all, view.camera);
        const faces = all.filter(({ sight }) => sight);
        // A pass fills only one of a target's textures.
        if (!faces.length || currentHost(this.#renderer).drawBuffers > 1)
            return [];
        this.#prepare(faces, view);
        const result = this.#run({ technique: this.#wishes().technique, twins: NO_TWINS, layers: faces }, planNearestFaces, { view });
        this.#callbacks.finish(faces, view);
        return result ? this.#withoutFailures(faces, result.failures).map(({ item }) => item) : [];
    }

    /**
     * @param {Pick<Frame, "technique" | "twins" | "layers"> & Partial<Frame>} given
     * @param {(frame: Frame) => Pass[]} plan
     * @param {Pick<Stage, "view" | "counter">} setting
     * @returns {ReturnType<PassRunner["run"]> | undefined} Nothing if the images cannot be made.
     */
    #run(given, plan, setting) {
        const host = currentHost(this.#renderer);
        const state = new BorrowedState(this.#renderer, host);
        try {
            const frame = this.#frameFor({ ...given, camera: setting.view.camera, viewport: state.viewport });
            const passes = plan(frame);
            const surface = this.#surfaces.prepare(host, this.#depthGate.formatOf(host) ?? 0, frame, passes);
            if (surface && frame.isBackdrop)
                this.#backdropSurfaces.set(frame.camera, surface);
            const backdrop = this.#backdropSurfaces.get(frame.camera);
            return surface && this.#runner.run(passes, { ...setting, frame, host, surface, backdrop, state, adoptions: this.#adoptions });
        } finally {
            state.release();
        }
    }

    /**
     * @param {string} wished
     * @param {Layer[]} layers
     * @param {View} view
     * @returns {{technique: string, drawn: Layer[]}}
     */
    #drawWithFallbacks(wished, layers, view) {
        const host = currentHost(this.#renderer);
        let why = "it draws wrongly with samples";
        for (const technique of chainOf(wished)) {
            for (const twins of twinsToTry(host, this.#gate.samplingOf(technique, host.samples))) {
                const drawn = this.#drawWith(technique, twins, layers, view);
                if (drawn && technique !== wished)
                    this.#ledger.say(`a target is drawn ${technique}, not ${wished}: ${why}`);
                if (drawn && twins.samples < host.samples && wantsTwins(technique))
                    this.#ledger.say(`on a target of ${host.samples} samples, the device gives the layers' colours only ${twins.samples || 1}`);
                if (drawn)
                    return { technique, drawn };
                why = "there is no memory for better";
            }
        }
        this.#ledger.say(`a target is drawn ${PLAIN}, not ${wished}: ${why}`);
        return { technique: PLAIN, drawn: [] };
    }

    /**
     * @param {string} technique
     * @param {Twins} twins
     * @param {Layer[]} layers
     * @param {View} view
     * @returns {Layer[] | undefined} Those that were drawn; nothing if the images cannot be made.
     */
    #drawWith(technique, twins, layers, view) {
        const result = this.#run({ technique, twins, layers }, planPasses, { view });
        if (!result)
            return undefined;
        const rest = this.#withoutFailures(layers, result.failures);
        if (!result.isDone)
            return this.#drawWith(technique, twins, rest, view);
        const textures = this.#renderer.getRenderTarget()?.textures ?? [];
        for (let output = 1; output < textures.length; output++) {
            const writers = rest.filter(({ item }) => this.#adoptions.of(item.material).outputs >> output & 1);
            const target = { ...currentHost(this.#renderer), ...rangeOf(textures[output]) };
            if (writers.length)
                this.#withoutFailures(writers, this.#run({ technique, twins, layers: writers, output, target }, planPasses, { view })?.failures);
        }
        const leavers = rest.filter((layer) => layer.leavesDepth);
        if (leavers.length)
            this.#run({ technique, twins, layers: leavers }, planDepthTrace, { view });
        return rest;
    }

    /**
     * @param {Layer[]} layers
     * @param {Map<Layer, string>} [failures] Those that did not link, with the log. From now on they lack sight, or else are direct.
     * @returns {Layer[]}
     */
    #withoutFailures(layers, failures) {
        for (const [{ item: { material }, sight }, log] of failures ?? []) {
            if (sight) {
                this.#backdrops.takeSightFrom(material, log);
                continue;
            }
            const reason = `it does not link with the templates: ${log}`;
            this.#adoptions.of(material).refusal = reason;
            this.#ledger.refused(material, reason);
        }
        return failures?.size ? layers.filter((layer) => !failures.has(layer)) : layers;
    }
}

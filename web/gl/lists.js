// Takes the layers out of three.js's list of transparent things. A marker goes before each batch of
// them, and draws it when three.js comes to it; whatever it leaves in the list is drawn as usual.
import { arrange, batchesOf, MOST_BATCHES, needsOrder } from "../plan/batches.js";
import { hidesWhatIsBehind } from "../plan/classes.js";
import { leaveDepth, makeLayer } from "../plan/draws.js";
import { makeScreen } from "./screen.js";

/** @import { Material, Mesh, RenderItem, Scene, WebGLRenderer, WebGLRenderList } from "three" */
/** @import { Kind } from "../plan/classes.js" */
/** @import { Layer, View } from "../plan/draws.js" */

/** @typedef {{item: RenderItem, kind: Kind | undefined}} Draw */

/**
 * @typedef {object} Listener
 * @property {() => void} renderBegins Before three.js has drawn or cleared anything.
 * @property {(item: RenderItem) => Kind | undefined} classify
 * @property {(material: Material, reason: string) => void} leftDirect
 * @property {() => void} layersSeen Still before that, if there are any.
 * @property {() => void} layersBegin Once for each camera that sees some, before their batches.
 * @property {(layers: Layer[], view: View) => Layer[]} draw Returns those that it drew.
 * @property {(glass: RenderItem[]) => boolean} takesGlass Those that have `transmission`.
 * @property {() => void} backdropBegins three.js has cleared the target that glass looks at.
 * @property {(glass: RenderItem[], layers: Layer[], view: View) => boolean} drawBackdrop After the opaque things.
 * @property {(glass: RenderItem[], view: View) => RenderItem[]} drawGlass After those in the host. Returns those that it drew.
 */

/**
 * @param {Mesh<any, Material>} object
 * @returns {RenderItem}
 */
export function itemFor(object) {
    const { id, geometry, material } = object;
    return { id, object, geometry, material, materialVariant: 0, groupOrder: 0, renderOrder: 0, z: 0, group: null };
}

/**
 * @param {View} view
 * @param {Draw[]} draws
 * @returns {Draw[]}
 */
function seenBy({ camera }, draws) {
    return draws.filter(({ item }) => item.object.layers.test(camera.layers));
}

export class LayerLists {
    #marker = makeScreen();
    /** @type {WeakSet<object>} The targets that some render has gone into without clearing their depth. */
    #shared = new WeakSet();
    /** It stands in the list for what needs no drawing. */
    #idle = itemFor(makeScreen());
    #renderer;
    #listener;
    #lists;
    #getList;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Listener} listener
     */
    constructor(renderer, listener) {
        this.#renderer = renderer;
        this.#listener = listener;
        this.#marker.layers.enableAll();
        this.#idle.object.layers.disableAll();
        this.#lists = renderer.renderLists;
        this.#getList = this.#lists.get;
        this.#lists.get = (scene, depth) => this.#watch(this.#getList(scene, depth), scene);
    }

    dispose() {
        this.#lists.get = this.#getList;
        this.#marker.material.dispose();
    }

    /**
     * @param {(view: View) => void} action
     * @returns {RenderItem} One that draws nothing, and runs the action when three.js comes to it.
     */
    #markerFor(action) {
        /** @type {Mesh<any, Material>} */
        const marker = Object.create(this.#marker);
        marker.onBeforeRender = (_, scene, camera) => action({ scene, camera });
        return itemFor(marker);
    }

    /**
     * @param {WebGLRenderList} list
     * @param {Scene} scene
     * @returns {WebGLRenderList} The same, but that it marks its layers once they are in order.
     */
    #watch(list, scene) {
        const mark = () => scene.overrideMaterial || this.#mark(list);
        return Object.assign({}, list, {
            init: (/** @type {Parameters<WebGLRenderList["init"]>} */ ...given) => {
                list.init(...given);
                if (!this.#renderer.autoClear || !this.#renderer.autoClearDepth)
                    this.#shared.add(this.#renderer.getRenderTarget() ?? this.#renderer);
                this.#listener.renderBegins();
            },
            finish: () => {
                list.finish();
                if (!this.#renderer.sortObjects)
                    mark();
            },
            sort: (/** @type {Parameters<WebGLRenderList["sort"]>} */ ...orders) => {
                list.sort(...orders);
                mark();
            },
        });
    }

    /** @param {WebGLRenderList} list */
    #mark(list) {
        const { transparent: items, transmissive } = list;
        let draws = items.map((item) => ({ item, kind: this.#listener.classify(item) }));
        if (transmissive.length && this.#listener.takesGlass(transmissive)) {
            const blended = this.#markGlass(list, draws);
            draws = [...blended, ...draws];
            items.unshift(...blended.map(({ item }) => item));
        }
        if (!needsOrder(draws))
            return;
        this.#listener.layersSeen();
        // three.js reads the list's length before its first item, so the markers need their room now.
        items.unshift(this.#markerFor((view) => this.#layOut(items, draws, view)));
        items.push(...Array(MOST_BATCHES).fill(this.#idle));
    }

    /**
     * three.js draws the opaque list into the target that glass looks at, and then into the host.
     * Markers at its two ends tell which is bound, and set what is left for it to draw of the glass.
     * @param {WebGLRenderList} list
     * @param {Draw[]} draws
     * @returns {Draw[]} The glass that goes into the host as layers.
     */
    #markGlass({ opaque, transmissive }, draws) {
        const host = this.#renderer.getRenderTarget();
        const glass = transmissive.map((item) => ({ item, kind: hidesWhatIsBehind(item.material) ? undefined : this.#listener.classify(item) }));
        const leave = (/** @type {(draw: Draw) => boolean} */ isLeft) =>
            glass.forEach((draw, index) => transmissive[index] = isLeft(draw) ? draw.item : this.#idle);
        opaque.unshift(this.#markerFor(() => {
            if (this.#renderer.getRenderTarget() === host)
                leave(({ kind }) => !kind);
            else
                this.#listener.backdropBegins();
        }));
        opaque.push(this.#markerFor((view) => {
            if (this.#renderer.getRenderTarget() === host) {
                const drawn = new Set(this.#listener.drawGlass(seenBy(view, glass).flatMap(({ item, kind }) => kind ? [] : item), view));
                leave(({ item, kind }) => !kind && !drawn.has(item));
                return;
            }
            const layers = seenBy(view, draws).flatMap(({ item, kind }) => kind ? makeLayer(item, kind) : []);
            const isDrawn = this.#listener.drawBackdrop(seenBy(view, glass).map(({ item }) => item), layers, view);
            // It would add the back faces of double-sided glass.
            leave(() => !isDrawn);
        }));
        return glass.filter(({ kind }) => kind);
    }

    /** @returns {boolean} Whether another render or a shader may see the depth that this render leaves. */
    #isDepthReadLater() {
        const target = this.#renderer.getRenderTarget();
        return Boolean(target?.depthTexture) || this.#shared.has(target ?? this.#renderer);
    }

    /**
     * Fills the list after its first marker. It runs once for each camera of an ArrayCamera.
     * @param {RenderItem[]} items
     * @param {Draw[]} draws
     * @param {View} view
     */
    #layOut(items, draws, view) {
        const arranged = arrange(seenBy(view, draws).map(({ item, kind }) => kind ? makeLayer(item, kind) : { item }), view.camera);
        const batches = batchesOf(arranged);
        if (this.#isDepthReadLater())
            batches.forEach(leaveDepth);
        for (const { item } of batches.splice(MOST_BATCHES).flat())
            this.#listener.leftDirect(item.material, "too many direct draws part the layers");
        if (batches.length)
            this.#listener.layersBegin();
        let slot = 1;
        for (const part of arranged) {
            if (Array.isArray(part) && batches.includes(part)) {
                const first = slot + 1;
                items[slot++] = this.#markerFor(() => this.#drawBatch(part, view, items, first));
            }
            for (const { item } of Array.isArray(part) ? part : [part])
                items[slot++] = item;
        }
        items.fill(this.#idle, slot);
    }

    /**
     * @param {Layer[]} batch
     * @param {View} view
     * @param {RenderItem[]} items
     * @param {number} first Where the batch stands among them.
     */
    #drawBatch(batch, view, items, first) {
        const drawn = this.#listener.draw(batch, view);
        let next = 0;
        batch.forEach((layer, index) => {
            if (layer === drawn[next]) {
                items[first + index] = this.#idle;
                next++;
            }
        });
    }
}

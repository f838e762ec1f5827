// Ranks the layers, so that those at equal depth stack as three.js would draw them.
//
// The templates move a layer forward a little for each rank. That also moves the line along which
// it crosses another, so a layer is ranked only above those that it may tie with: first by polygon
// offset, then in the order of three.js's list. The less sure a tie is, the fewer ranks it may cost.
import { Vector3 } from "three";
import tables from "../oit.json" with { type: "json" };
import { Extent, ROUNDING } from "./extents.js";
import { findMeetings } from "./sweep.js";

/** @import { Camera } from "three" */
/** @import { Layer } from "./draws.js" */

/**
 * How a layer stands to an earlier one, whose rank it should exceed.
 * @typedef {object} Tie
 * @property {number} most The highest rank that it may take for this.
 * @property {boolean} keepsUp Whether it takes the other's rank even past that.
 */

/** @type {Tie} They lie in one plane, or have one shape in one place. */
const CERTAIN = { most: tables.ranks, keepsUp: true };
/** @type {Tie} It lies just before the other, which must not be moved past it. */
const JUST_BEFORE = { most: 0, keepsUp: true };
/** @type {Tie} The same, and the app gave them different orders or offsets. */
const STATED_JUST_BEFORE = { most: 16, keepsUp: true };
/** @type {Tie} Their boxes meet, and the app gave them different orders or offsets. */
const STATED = { most: 16, keepsUp: false };
/** @type {Tie} Their boxes meet. */
const POSSIBLE = { most: 3, keepsUp: false };

/** As a share of the distance: how near two layers must be for ranks to change their order. */
const NEAR = 1e-3;
/** In a crowd, a layer is compared with no more than so many that it is not certain to tie with. */
const MOST_GUESSES = 16;

/** A layer, while it is being ranked. It holds all that most pairs need, since a crowd has many thousands. */
class Entry {
    /** In the order of ranking. */
    index = 0;
    /** The same for neighbours in that order whose offsets and stated orders are. */
    standing = 0;
    /** The same for layers with the same matrix. */
    placeHash = 0;
    isFlat = false;
    /** How many of `others` and `ties` are of this frame. */
    tieCount = 0;
    /** @type {Entry[]} The earlier ones that it may tie with, */
    others = [];
    /** @type {Tie[]} and how. */
    ties = [];
    rank = 0;
    forward = 0;
    extent = new Extent();
    /** @type {Layer} */
    layer = /** @type {any} */ (undefined);

    /** @param {Entry} [previous] In the order of ranking. */
    follow(previous) {
        const { groupOrder, renderOrder } = this.layer.item;
        const { elements } = this.extent.matrix;
        const isLevel = previous?.forward === this.forward && previous.layer.item.groupOrder === groupOrder &&
            previous.layer.item.renderOrder === renderOrder;
        this.index = previous ? previous.index + 1 : 0;
        this.standing = isLevel ? previous.standing : this.index;
        this.placeHash = 4096 * (elements[12] + Math.E * elements[13] + Math.PI * elements[14]) & 0xffffff;
        this.isFlat = this.extent.isFlat;
        this.tieCount = this.rank = 0;
    }

    /** @returns {Layer[]} Those that it is more than guessed to tie with. */
    closeLayers() {
        return this.others.filter((_, at) => at < this.tieCount && this.ties[at] !== POSSIBLE).map(({ layer }) => layer);
    }
}

/** @type {Entry[]} */
const pool = [];
const apart = new Vector3();

/**
 * @param {Extent} first
 * @param {Extent} second
 * @returns {boolean}
 */
function areTwins(first, second) {
    const tolerance = 0.01 * first.sphere.radius;
    return first.matrix.equals(second.matrix) && Math.abs(first.sphere.radius - second.sphere.radius) < tolerance &&
        first.sphere.center.distanceTo(second.sphere.center) < tolerance;
}

/**
 * @param {Extent} earlier
 * @param {Extent} later
 * @returns {Tie | undefined} Nothing unless their planes are the same, or nearly.
 */
function tieOfFlats(earlier, later) {
    // The larger one's plane is the more precise, and a straight line has none.
    const area = (/** @type {Extent} */ extent) => extent.normal.lengthSq() * extent.reach.lengthSq();
    const [base, other] = area(earlier) >= area(later) ? [earlier, later] : [later, earlier];
    if (!area(base))
        return POSSIBLE;
    let least = Infinity;
    let most = -Infinity;
    for (const point of other.points) {
        const before = apart.subVectors(point, base.points[0]).dot(base.normal) * (base === earlier ? 1 : -1);
        least = Math.min(least, before);
        most = Math.max(most, before);
    }
    const size = other.centre.length() + other.reach.length();
    if (Math.max(-least, most) <= ROUNDING * size)
        return CERTAIN;
    return least > 0 && most <= NEAR * size ? JUST_BEFORE : undefined;
}

/**
 * @param {Entry} earlier
 * @param {Entry} later Its box meets the other's.
 * @returns {Tie | undefined}
 */
function tieOf(earlier, later) {
    const first = earlier.extent;
    const second = later.extent;
    const isStated = earlier.standing !== later.standing;
    if (earlier.isFlat && later.isFlat) {
        const tie = tieOfFlats(first, second);
        if (tie || (first.isRigid && second.isRigid))
            return tie === JUST_BEFORE && isStated ? STATED_JUST_BEFORE : tie;
    } else if (earlier.placeHash === later.placeHash && areTwins(first, second)) {
        return CERTAIN;
    }
    return isStated ? STATED : POSSIBLE;
}

/**
 * @param {Entry} first
 * @param {Entry} second
 */
function link(first, second) {
    const earlier = first.index < second.index ? first : second;
    const later = first.index < second.index ? second : first;
    const tie = tieOf(earlier, later);
    if (tie && (tie !== POSSIBLE || later.tieCount < MOST_GUESSES)) {
        later.others[later.tieCount] = earlier;
        later.ties[later.tieCount++] = tie;
    }
}

/**
 * @param {Entry[]} entries
 * @returns {Float32Array[]} For each axis, where each box starts and ends.
 */
function spansOf(entries) {
    return [0, 1, 2].map((axis) => {
        const spans = new Float32Array(2 * entries.length);
        for (const { extent: { centre, reach }, index } of entries) {
            // Tiles that only touch do not meet, but sheets that are near in depth do.
            const half = reach.getComponent(axis) * (1 - NEAR) + (axis === 2 ? NEAR * (Math.abs(centre.z) + reach.z) + ROUNDING : 0);
            spans[2 * index] = centre.getComponent(axis) - half;
            spans[2 * index + 1] = centre.getComponent(axis) + half;
        }
        return spans;
    });
}

/**
 * A line's depth at a pixel is that of a point up to a pixel away, so it dips in and out of a
 * surface that it lies in. That surface is moved clear of it, and takes along those that it ties with.
 * @param {Entry[]} entries
 */
function clearLines(entries) {
    for (const entry of entries) {
        const follows = entry.closeLayers().some(({ isThin, setBack }) => isThin || setBack < 0);
        entry.layer.setBack = follows && !entry.layer.isThin ? -1 : 0;
    }
    for (const entry of [...entries].reverse()) {
        if (entry.layer.isThin || entry.layer.setBack > 0)
            entry.closeLayers().filter(({ isThin }) => !isThin).forEach((other) => other.setBack = 1);
    }
}

/**
 * Sets each layer's `rank` and `setBack`.
 * @param {Layer[]} layers In the order of three.js's list, with their offsets set.
 * @param {Camera} camera
 * @param {boolean} reversed Whether greater depth is nearer.
 * @returns {number} How many of them, from the first, have ranks that the templates can hold.
 */
export function rankLayers(layers, camera, reversed) {
    const entries = layers.map((layer, index) => {
        const entry = pool[index] ??= new Entry();
        entry.layer = layer;
        entry.forward = (reversed ? 1 : -1) * (layer.offsetFactor + layer.offsetUnits);
        entry.extent.measure(layer.item, camera);
        return entry;
    });
    entries.sort((a, b) => a.forward - b.forward).forEach((entry, index) => entry.follow(entries[index - 1]));
    findMeetings(spansOf(entries), (first, second) => link(entries[first], entries[second]));
    for (const entry of entries) {
        for (let at = 0; at < entry.tieCount; at++) {
            const { rank } = entry.others[at];
            const { most, keepsUp } = entry.ties[at];
            entry.rank = Math.max(entry.rank, Math.min(rank + 1, most), keepsUp ? rank : 0);
        }
        entry.layer.rank = entry.rank;
    }
    if (layers.some((layer) => layer.isThin))
        clearLines(entries);
    // The pool must not keep the app's objects alive.
    entries.forEach((entry) => entry.layer = /** @type {any} */ (undefined));
    const firstTooHigh = layers.findIndex(({ rank }) => rank >= tables.ranks);
    return firstTooHigh < 0 ? layers.length : firstTooHigh;
}

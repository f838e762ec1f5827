// Ranks the layers, so that those at equal depth stack as three.js would draw them.
//
// The templates move a layer forward a little for each rank. That also moves the line along which
// it crosses another, so a layer is ranked only above those that it may tie with: first by polygon
// offset, then in the order of three.js's list. The less sure a tie is, the fewer ranks it may cost.
import { Vector3 } from "three";
import tables from "../oit.json" with { type: "json" };
import { Extent, ROUNDING } from "./extents.js";

/** @import { Camera } from "three" */
/** @import { Layer } from "./draws.js" */

/**
 * How a layer stands to an earlier one, whose rank it should exceed.
 * @typedef {object} Tie
 * @property {number} most The highest rank that it may take for this.
 * @property {boolean} [keepsUp] Whether it takes the other's rank even past that.
 */

/** @type {Tie} They lie in one plane, or have one shape in one place. */
const CERTAIN = { most: Infinity };
/** @type {Tie} It lies just before the other, which must not be moved past it. */
const JUST_BEFORE = { most: 0, keepsUp: true };
/** @type {Tie} The same, and the app gave them different orders or offsets. */
const STATED_JUST_BEFORE = { most: 16, keepsUp: true };
/** @type {Tie} Their boxes meet, and the app gave them different orders or offsets. */
const STATED = { most: 16 };
/** @type {Tie} Their boxes meet. */
const POSSIBLE = { most: 3 };

/** As a share of the distance: how near two layers must be for ranks to change their order. */
const NEAR = 1e-3;
/** In a crowd, a layer is compared with no more than so many that it is not certain to tie with. */
const MOST_GUESSES = 16;
/** A prime, to pair layers that are far apart in the list. */
const SCATTER = 7919;

/** A layer, while it is being ranked. */
class Entry {
    extent = new Extent();
    /** @type {Layer} */
    layer = /** @type {any} */ (undefined);
    /** In the order of ranking. */
    index = 0;
    forward = 0;
    /** @type {Entry[]} The earlier ones that it may tie with, */
    others = [];
    /** @type {Tie[]} and how. */
    ties = [];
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
    return first.isAt(second) && Math.abs(first.sphere.radius - second.sphere.radius) < tolerance &&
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
    const { groupOrder, renderOrder } = earlier.layer.item;
    const { item } = later.layer;
    const isStated = earlier.forward !== later.forward || groupOrder !== item.groupOrder || renderOrder !== item.renderOrder;
    if (first.isFlat && second.isFlat) {
        const tie = tieOfFlats(first, second);
        if (tie || (first.isRigid && second.isRigid))
            return tie === JUST_BEFORE && isStated ? STATED_JUST_BEFORE : tie;
    } else if (areTwins(first, second)) {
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
    if (tie && (tie !== POSSIBLE || later.ties.length < MOST_GUESSES)) {
        later.others.push(earlier);
        later.ties.push(tie);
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
 * @param {Float32Array} spans
 * @returns {number} How many pairs meet, of a sample.
 */
function crowdingOf(spans) {
    const count = spans.length / 2;
    let meeting = 0;
    for (let index = 0; index < count; index++) {
        const other = index * SCATTER % count;
        meeting += Number(spans[2 * index] <= spans[2 * other + 1] && spans[2 * other] <= spans[2 * index + 1]);
    }
    return meeting;
}

/**
 * Links each pair whose boxes meet, by a sweep along the axis that parts them best.
 * @param {Entry[]} entries
 */
function linkNeighbours(entries) {
    const [swept, second, third] = spansOf(entries).sort((a, b) => crowdingOf(a) - crowdingOf(b));
    const sorted = entries.slice().sort((a, b) => swept[2 * a.index] - swept[2 * b.index]);
    // Side by side in memory, since the loop below reads each many times.
    const boxes = new Float32Array(6 * sorted.length);
    sorted.forEach(({ index }, place) => [swept, second, third].forEach((spans, axis) => {
        boxes[6 * place + 2 * axis] = spans[2 * index];
        boxes[6 * place + 2 * axis + 1] = spans[2 * index + 1];
    }));
    for (let a = 0; a < boxes.length; a += 6) {
        const end = boxes[a + 1], left = boxes[a + 2], right = boxes[a + 3], bottom = boxes[a + 4], top = boxes[a + 5];
        for (let b = a + 6; b < boxes.length && boxes[b] <= end; b += 6) {
            // One branch that is seldom taken is far faster than four that cannot be foreseen.
            if (+(left <= boxes[b + 3]) & +(boxes[b + 2] <= right) & +(bottom <= boxes[b + 5]) & +(boxes[b + 4] <= top))
                link(sorted[a / 6], sorted[b / 6]);
        }
    }
}

/**
 * A line's depth at a pixel is that of a point up to a pixel away, so it dips in and out of a
 * surface that it lies in. That surface is moved clear of it, and takes along those that it ties with.
 * @param {Entry[]} entries
 */
function clearLines(entries) {
    const areClose = (/** @type {Tie} */ tie) => tie !== POSSIBLE;
    for (const { layer, others, ties } of entries) {
        const follows = others.some((other, at) => areClose(ties[at]) && (other.layer.isThin || other.layer.setBack < 0));
        layer.setBack = follows && !layer.isThin ? -1 : 0;
    }
    for (const { layer, others, ties } of [...entries].reverse()) {
        if (layer.isThin || layer.setBack > 0)
            others.filter((other, at) => areClose(ties[at]) && !other.layer.isThin).forEach((other) => other.layer.setBack = 1);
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
        entry.others.length = entry.ties.length = 0;
        entry.extent.measure(layer.item, camera);
        return entry;
    });
    entries.sort((a, b) => a.forward - b.forward).forEach((entry, index) => entry.index = index);
    linkNeighbours(entries);
    for (const { layer, others, ties } of entries) {
        layer.rank = 0;
        ties.forEach(({ most, keepsUp }, at) => {
            const { rank } = others[at].layer;
            layer.rank = Math.max(layer.rank, Math.min(rank + 1, most), keepsUp ? rank : 0);
        });
    }
    if (layers.some((layer) => layer.isThin))
        clearLines(entries);
    // The pool must not keep the app's objects alive.
    entries.forEach((entry) => entry.layer = /** @type {any} */ (undefined));
    const firstTooHigh = layers.findIndex(({ rank }) => rank >= tables.ranks);
    return firstTooHigh < 0 ? layers.length : firstTooHigh;
}

// Finds the pairs that meet among many boxes.

/** A prime, to pair boxes that are far apart in the list. */
const SCATTER = 7919;
const MOST_BANDS = 32;

/**
 * @param {Float32Array} spans
 * @returns {number} The share of the pairs that meet, in a sample.
 */
function crowdingOf(spans) {
    const count = spans.length / 2;
    let meeting = 0;
    for (let index = 0; index < count; index++) {
        const other = (index * SCATTER + 1) % count;
        meeting += Number(spans[2 * index] <= spans[2 * other + 1] && spans[2 * other] <= spans[2 * index + 1]);
    }
    return meeting / count;
}

/**
 * @param {Float32Array} spans
 * @param {number} count
 * @returns {number[]} Where each band starts, and the last one's end. They hold about as many boxes each.
 */
function bandsOf(spans, count) {
    const starts = Float32Array.from({ length: count > 1 ? 8 * count : 0 }, (_, index) => spans[2 * (index * SCATTER % (spans.length / 2))]).sort();
    return [-Infinity, ...starts.filter((start, index) => index > 0 && index % 8 === 0 && Number.isFinite(start)), Infinity];
}

/**
 * It sweeps along the axis that parts the boxes best, in bands across the next best.
 * @param {Float32Array[]} axes For each of three, where each box starts and ends.
 * @param {(first: number, second: number) => void} meet Called once for each pair, with their indices.
 */
export function findMeetings(axes, meet) {
    const count = axes[0].length / 2;
    if (count < 2)
        return;
    const [[swept], [across, crowding], [third]] = axes
        .map((spans) => /** @type {[Float32Array, number]} */ ([spans, crowdingOf(spans)])).sort((a, b) => a[1] - b[1]);
    const sorted = Array.from({ length: count }, (_, index) => index).sort((a, b) => swept[2 * a] - swept[2 * b]);
    const bands = bandsOf(across, Math.floor(Math.min(1.5 / crowding, count / 64, MOST_BANDS)));
    // Side by side in memory, since the loop below reads each many times.
    const boxes = new Float32Array(6 * count);
    const members = new Int32Array(count);
    for (let band = 1; band < bands.length; band++) {
        const from = bands[band - 1];
        let size = 0;
        for (const index of sorted) {
            const at = 2 * index;
            if (across[at] < bands[band] && across[at + 1] >= from) {
                members[size / 6] = index;
                boxes[size++] = swept[at];
                boxes[size++] = swept[at + 1];
                boxes[size++] = across[at];
                boxes[size++] = across[at + 1];
                boxes[size++] = third[at];
                boxes[size++] = third[at + 1];
            }
        }
        for (let a = 0; a < size; a += 6) {
            const end = boxes[a + 1], left = boxes[a + 2], right = boxes[a + 3], bottom = boxes[a + 4], top = boxes[a + 5];
            for (let b = a + 6; b < size && boxes[b] <= end; b += 6) {
                // One branch that is seldom taken is far faster than four that cannot be foreseen.
                const meets = +(left <= boxes[b + 3]) & +(boxes[b + 2] <= right) & +(bottom <= boxes[b + 5]) & +(boxes[b + 4] <= top);
                // A pair belongs to the band in which its later box starts.
                if (meets && (left >= from || boxes[b + 2] >= from))
                    meet(members[a / 6], members[b / 6]);
            }
        }
    }
}

// Chooses among the techniques: by what the device runs, and by frame times.
import tables from "../oit.json" with { type: "json" };

const { techniques, tiers } = tables;
export const TECHNIQUES = Object.keys(techniques);
/** The end of every chain of fallbacks: plain blending, which is left to three.js. */
export const PLAIN = /** @type {string} */ (TECHNIQUES.find((name) => !techniques[name].fallback));
export const BEST_TIER = TECHNIQUES.find((name) => techniques[name].slowMs > 0) ?? TECHNIQUES[0];

/**
 * @param {string} technique
 * @returns {string[]} It and its fallbacks, without PLAIN.
 */
export function chainOf(technique) {
    const { fallback } = techniques[technique];
    return fallback ? [technique, ...chainOf(fallback)] : [];
}

/** Follows frame times down and up the tiers. */
export class Governor {
    /** Frames counted toward a step down, and up. */
    #slow = 0;
    #fast = 0;
    /** Fast frames needed for a step up. */
    #wait = tiers.fastFrames;
    /** Frames left in which a step down undoes the last step up. */
    #probation = 0;
    /** @type {string[]} The tiers that it came down from, the best first. */
    #above = [];
    #firstWorking;
    #slowMs;

    /**
     * @param {string} best
     * @param {(technique: string) => string} firstWorking That technique, or the fallback that the device runs.
     * @param {Record<string, number>} slowMs Limits in place of the tables'.
     */
    constructor(best, firstWorking, slowMs) {
        this.tier = firstWorking(best);
        this.#firstWorking = firstWorking;
        this.#slowMs = slowMs;
    }

    /** @param {number} frameMs Of a frame that had layers. */
    follow(frameMs) {
        const limitOf = (/** @type {string} */ tier) => this.#slowMs[tier] || techniques[tier].slowMs;
        const above = this.#above.at(-1);
        const { fallback } = techniques[this.tier];
        const isSlow = limitOf(this.tier) > 0 && frameMs > limitOf(this.tier);
        const isFast = above && 100 * frameMs < tiers.fastPercent * limitOf(above);
        this.#slow = isSlow ? this.#slow + 1 : Math.max(this.#slow - 1, 0);
        this.#fast = isFast ? this.#fast + 1 : Math.floor(this.#fast * 7 / 8);
        this.#probation = Math.max(this.#probation - 1, 0);
        if (fallback && this.#slow >= tiers.slowFrames) {
            // A step up that did not hold doubles the next wait, so the picture does not flicker.
            this.#wait = Math.min(this.#probation ? 2 * this.#wait : tiers.fastFrames, tiers.mostFastFrames);
            this.#above.push(this.tier);
            this.#moveTo(this.#firstWorking(fallback), 0);
        } else if (isFast && this.#fast >= this.#wait) {
            this.#above.pop();
            this.#moveTo(above, 2 * tiers.fastFrames);
        }
    }

    /**
     * @param {string} tier
     * @param {number} probation
     */
    #moveTo(tier, probation) {
        this.tier = tier;
        this.#probation = probation;
        this.#slow = this.#fast = 0;
    }
}

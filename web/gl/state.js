// Sets GL's state for passes, behind three.js's back, and gives it back as three.js's cache has it.
// That cache flips and locks some of what it is told, in ways that differ between versions.
import { AddEquation, BackSide, Color, CustomBlending, DoubleSide, KeepStencilOp, LessEqualDepth, NoBlending, NormalBlending, OneFactor, ZeroFactor } from "three";
import { contextOf } from "./context.js";

/** @import { Side, WebGLRenderer } from "three" */
/** @import { Box, Pass } from "../plan/passes.js" */
/** @import { Host } from "./hosts.js" */

const BLACK = new Color(0);

/** @type {WeakMap<object, Set<object>>} By three.js's state, the buffers whose masks are locked. */
const locks = new WeakMap();

/**
 * A stencil that is locked on and only tested is followed by the resolve. One that is written counts as a locked mask.
 * @param {WebGLRenderer["state"]["buffers"]["stencil"]} stencil
 * @param {Set<object>} locked
 * @returns {() => any} It ends the watch.
 */
function watchStencil(stencil, locked) {
    const { setLocked, setOp } = stencil;
    let isLockedOn = false;
    let writes = false;
    const follow = () => locked[isLockedOn && writes ? "add" : "delete"](stencil);
    stencil.setLocked = (lock) => {
        isLockedOn = lock;
        follow();
        setLocked(lock);
    };
    stencil.setOp = (...operations) => {
        writes = operations.some((operation) => operation !== KeepStencilOp);
        follow();
        setOp(...operations);
    };
    return () => Object.assign(stencil, { setLocked, setOp });
}

/**
 * Keeps track of the masks that the app locks, as a MaskPass does. To ask WebGL would stall it.
 * @param {WebGLRenderer} renderer
 * @returns {{dispose: () => void}}
 */
export function watchLocks({ state }) {
    const locked = new Set();
    const restorers = [state.buffers.color, state.buffers.depth].map((buffer) => {
        const { setLocked } = buffer;
        buffer.setLocked = (lock) => {
            locked[lock ? "add" : "delete"](buffer);
            setLocked(lock);
        };
        return () => buffer.setLocked = setLocked;
    });
    restorers.push(watchStencil(state.buffers.stencil, locked));
    locks.set(state, locked);
    return { dispose: () => restorers.forEach((restore) => restore()) };
}

/**
 * @param {WebGLRenderer} renderer
 * @returns {boolean} Whether the app has locked a mask, so that nothing may be drawn past three.js.
 */
export function isLocked(renderer) {
    return Boolean(locks.get(renderer.state)?.size);
}

export class BorrowedState {
    /** @type {Box} */
    viewport;
    #offset = { factor: 0, units: 0 };
    #drawsToOneAlone = false;
    #held;
    #host;
    #gl;
    #state;

    /**
     * @param {WebGLRenderer} renderer
     * @param {Host} host It is bound for drawing, and no mask is locked.
     */
    constructor(renderer, host) {
        const gl = this.#gl = contextOf(renderer);
        const state = this.#state = renderer.state;
        this.#host = host;
        state.buffers.color.setMask(true);
        state.buffers.depth.setMask(true);
        state.buffers.stencil.setTest(false);
        state.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
        const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
        this.viewport = { x, y, width, height };
        this.#held = {
            reading: gl.getParameter(gl.READ_FRAMEBUFFER_BINDING),
            scissors: gl.isEnabled(gl.SCISSOR_TEST),
            // Only a lock keeps this on. The host's stencil is never copied, so the resolve tests it.
            stencils: gl.isEnabled(gl.STENCIL_TEST),
        };
    }

    /**
     * @param {Pick<Pass, "blend" | "depthTest" | "writesDepth" | "writesColor" | "writesAlpha" | "viewport" | "scissored"> & Partial<Pass>} pass
     * @param {WebGLFramebuffer} [framebuffer] Without one, the host's.
     */
    set({ blend, depthTest, writesDepth, writesColor, writesAlpha, onlyChannel, output = 0, viewport, scissored }, framebuffer) {
        const gl = this.#gl;
        this.sync();
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer ?? this.#host.framebuffer);
        if (!framebuffer && this.#host.drawBuffers > 1) {
            gl.drawBuffers([...Array(output).fill(gl.NONE), gl.COLOR_ATTACHMENT0 + output]);
            this.#drawsToOneAlone = true;
        }
        gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
        this.#state.setScissorTest(this.#held.scissors && scissored);
        if (this.#held.stencils && framebuffer)
            gl.disable(gl.STENCIL_TEST);
        const writes = (/** @type {number} */ channel) => writesColor && (!onlyChannel || onlyChannel === channel);
        gl.colorMask(writes(1), writes(2), writes(3), writesAlpha);
        gl.depthMask(writesDepth);
        this.#state.buffers.depth.setTest(Boolean(depthTest));
        if (depthTest)
            gl.depthFunc({ always: gl.ALWAYS, less: gl.LEQUAL, greater: gl.GEQUAL }[depthTest]);
        this.#state.enable(gl.POLYGON_OFFSET_FILL);
        if (!blend) {
            this.#state.setBlending(NoBlending);
        } else if (blend !== "own") {
            gl.blendEquationSeparate(blend.colorEquation, blend.alphaEquation);
            gl.blendFuncSeparate(blend.sourceColor, blend.destinationColor, blend.sourceAlpha, blend.destinationAlpha);
        }
    }

    /**
     * @param {number} factor
     * @param {number} units
     */
    setOffset(factor, units) {
        if (factor !== this.#offset.factor || units !== this.#offset.units)
            this.#gl.polygonOffset(this.#offset.factor = factor, this.#offset.units = units);
    }

    /**
     * @param {Side} side
     * @param {boolean} isMirrored
     */
    setSide(side, isMirrored) {
        this.#state[side === DoubleSide ? "disable" : "enable"](this.#gl.CULL_FACE);
        this.#state.setFlipSided((side === BackSide) !== Boolean(isMirrored));
    }

    /** @param {any} material In a pass whose blend is "own". three.js's types lack these arguments. */
    setOwnBlending(material) {
        const blending = material.blending === NormalBlending && !material.transparent ? NoBlending : material.blending;
        /** @type {Function} */ (this.#state.setBlending)(
            blending, material.blendEquation, material.blendSrc, material.blendDst, material.blendEquationAlpha,
            material.blendSrcAlpha, material.blendDstAlpha, material.blendColor, material.blendAlpha, material.premultipliedAlpha);
    }

    /** Makes three.js's cache true again, by setting the same state through it and past it. */
    sync() {
        const gl = this.#gl;
        const state = this.#state;
        /** @type {Function} */ (state.setBlending)(
            CustomBlending, AddEquation, OneFactor, ZeroFactor, AddEquation, OneFactor, ZeroFactor, BLACK, 0, false);
        gl.blendEquation(gl.FUNC_ADD);
        gl.blendFunc(gl.ONE, gl.ZERO);
        state.buffers.depth.setFunc(LessEqualDepth);
        gl.depthFunc(state.buffers.depth.getReversed() ? gl.GEQUAL : gl.LEQUAL);
        state.setPolygonOffset(true, 0, 0);
        gl.polygonOffset(this.#offset.factor = 0, this.#offset.units = 0);
        gl.colorMask(true, true, true, true);
        gl.depthMask(true);
        if (this.#held.stencils)
            gl.enable(gl.STENCIL_TEST);
    }

    release() {
        const gl = this.#gl;
        const state = this.#state;
        const { framebuffer, drawBuffers } = this.#host;
        const { x, y, width, height } = this.viewport;
        this.sync();
        state.setPolygonOffset(false);
        // copyFramebufferToTexture of older releases takes the first unit for the active one.
        state.activeTexture(gl.TEXTURE0);
        state.setScissorTest(this.#held.scissors);
        gl.viewport(x, y, width, height);
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
        // After a resolve, three.js draws to one framebuffer and reads another. Newer releases restore
        // that one from their cache. Older ones lose track of it, so their cache is left knowing nothing.
        const tracksReading = "getBoundFramebuffer" in state;
        state.bindFramebuffer(gl.READ_FRAMEBUFFER, tracksReading ? this.#held.reading : undefined);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#held.reading);
        if (this.#drawsToOneAlone)
            gl.drawBuffers(Array.from({ length: drawBuffers }, (_, index) => gl.COLOR_ATTACHMENT0 + index));
    }
}

// The scenes that are timed. Each has quads, which may be joined into one draw, or boxes.
import { makeScene } from "../../browser/page/oracle.js";

const SHARDS = 1;
const TEXELS = 64;
const SETTING = { near: 0.1, far: 1000, background: [0.5, 0.5, 0.5], quads: [], boxes: [], lights: 8 };

/** Spreads whole numbers evenly from 0 to 1, differently for each `axis`. */
const scatter = (index, axis) => index * Math.sqrt([2, 3, 5, 7, 11][axis]) % 1;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** White RGBA bytes, whose alpha is a function of a place from -1 to 1. */
function textureOf(alphaAt) {
    const texels = new Uint8Array(4 * TEXELS * TEXELS).fill(255);
    const place = (index) => (2 * index + 1) / TEXELS - 1;
    for (let index = 0; index < TEXELS * TEXELS; index++)
        texels[4 * index + 3] = 255 * Math.max(alphaAt(place(index % TEXELS), place(Math.floor(index / TEXELS))), 0);
    return { texels, size: TEXELS };
}

const layers = () => many(8, (index) => ({
    centre: [0, 0, -4 - index], u: [12, 0, 0], v: [0, 7, 0], tint: [index / 8, 0.5, 0.3, 0.3], kind: "alpha",
}));

function hairCard(index) {
    const [angle, radius] = [2 * Math.PI * scatter(index, 0), 0.7 + 0.4 * scatter(index, 1)];
    const [x, z] = [Math.cos(angle), Math.sin(angle)];
    return {
        centre: [radius * x, scatter(index, 2) - 0.5, radius * z - 4],
        u: [-0.12 * z, 0, 0.12 * x], v: [-0.15 * x, 0.6, -0.15 * z], tint: [0.4, 0.2, 0.1, 0.95], kind: "alpha",
    };
}

const puff = (index) => ({
    centre: [5 * scatter(index, 0) - 2.5, 3 * scatter(index, 1) - 1.5, -4 - 3 * scatter(index, 2)],
    u: [0.5, 0, 0], v: [0, 0.5, 0], tint: [scatter(index, 3), 0.6, 0.7, 0.4], kind: "alpha",
});

const part = (index) => ({
    centre: [1.5 * (index % 13 - 6), index % 11 - 5, -14 - index % 14], turn: index, tint: [scatter(index, 0), scatter(index, 1), 0.5, 0.3],
});

const WORKLOADS = {
    "8 full-screen layers": () => ({ quads: layers() }),
    "40 crossing shards": () => makeScene(SHARDS, 101),
    "a head of hair": () => ({
        quads: many(400, hairCard), isJoined: true, texture: textureOf((x, y) => Math.cos(5 * Math.PI * x) ** 2 * (1 - y ** 4)),
    }),
    "an assembly of 2,000 parts": () => ({ boxes: many(2000, part) }),
    "300 soft particles, unlit": () => ({ quads: many(300, puff), lights: 0, texture: textureOf((x, y) => 1 - x * x - y * y) }),
    "8 full-screen layers, unlit": () => ({ quads: layers(), lights: 0 }),
};

export const workloadOf = (name) => ({ ...SETTING, ...WORKLOADS[name]() });
export const unlit = (scene) => ({ ...SETTING, ...scene, lights: 0 });

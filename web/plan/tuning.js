// The planner's numbers that oit.json does not hold.
export const tuning = {
    halfKeyTop: 30719, floatKeyTop: 1 << 22, bitsPerKey: 64, keysPerTie: 4, defaultLayers: 8,
    nudge: 1 / 32, resolvedNudge: 0.6, nudgeUnits: 2, depthRounding: 2 ** -21,
    curveScale: 10, curveNear: 10, curveFar: 200, curveMin: 0.01, curveMax: 1000,
};

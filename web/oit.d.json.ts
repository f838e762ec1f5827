// The parts of oit.json that this module reads. oitc writes the file itself.

/** GL enums. */
export interface Blend {
    colorEquation: number;
    alphaEquation: number;
    sourceColor: number;
    destinationColor: number;
    sourceAlpha: number;
    destinationAlpha: number;
}

export interface Step {
    name: string;
    classes?: string[];
    encoder?: string;
    screen?: string;
    targets: string[];
    blending: string;
    clearValue?: number;
    writesDepth?: boolean;
    noColor?: boolean;
    oneBuffer?: boolean;
    ordered?: boolean;
    withLight?: boolean;
    painted?: boolean;
    unpainted?: boolean;
    sampled?: boolean;
    average?: boolean;
    source?: string;
    peel?: boolean;
    forAllChannels?: boolean;
    asks?: boolean;
    byRank?: boolean;
    behind?: string;
    levelWith?: string;
    swaps?: string[];
}

export interface Technique {
    first: Step[];
    steps: Step[];
    halfResolution: boolean;
    averages: boolean;
    ordersGain: boolean;
    fallback: string | null;
    slowMs: number;
    needs: { drawBuffers: number; floatTargets: boolean };
    probe: { red: number; blue: number; edge: number; sumsHaze: boolean };
}

export interface Buffer {
    sampler: string;
    format: string;
    channels: number;
    layers: number;
    holdsLight: boolean;
    followsResolution: boolean;
}

export interface Sheet {
    tint: number[];
    depth: number;
    side: number;
    count: number;
}

declare const tables: {
    techniques: Record<string, Technique>;
    buffers: Record<string, Buffer>;
    blendings: Record<string, Blend | null> & Record<"add" | "subtract", Blend>;
    encoders: Record<string, { define: string; reads: string[]; alphaOnly?: boolean }>;
    screens: Record<string, { fragment: string; reads: string[] }>;
    depthStep: Step;
    spreadStep: Step;
    coverSteps: Step[];
    firstFaceSteps: Step[];
    nextFaceSteps: Step[];
    probe: { haze: Sheet[]; hazeCover: number; pair: Sheet[]; edge: Sheet[]; tolerance: number };
    tiers: { slowFrames: number; fastFrames: number; mostFastFrames: number; fastPercent: number };
    ranks: number;
    tuning: Record<
        "most_keys" | "least_tie" | "bits_per_key" | "keys_per_tie" | "depth_rounding" | "layers" | "most_gain" |
        `${"" | "multisampled_"}nudge_slope` | "nudge_units" | `curve_${"scale" | "near" | "far" | "min" | "max"}`,
        number
    >;
    wrappers: Record<"vertex" | "fragment", { prefix: string; suffix: string }>;
    lanes: Record<string, string[]>;
    words: {
        old: { old: string; name: string; givesVec4: boolean }[];
        taken: { esSince: number; functions: boolean; words: string }[];
        absorbedExtensions: string;
    };
};
export default tables;

OIT_SAMPLER oit_depth;

// A host with no depth gives a texture of one texel.
float oit_hostDepth(vec2 pixel) {
    return oit_fetch(oit_depth, min(ivec2(pixel), textureSize(oit_depth, 0) - 1)).r;
}

// How much two distances differ, from 0 to 1. An infinite far plane gives infinite distances.
float oit_contrast(float first, float second) {
    vec2 pair = clamp(abs(vec2(first, second)), 1e-15, 1e15);
    return abs(pair.x - pair.y) / (pair.x + pair.y);
}

// The first two passes of `sliced` find where a pixel's layers lie. A key is a place from 0 to the
// top key. MAX blending finds the farthest, and the nearest when the key is stored reversed.
#if defined(OIT_KEYS) || defined(OIT_GAPS) || defined(OIT_SLICES) || defined(OIT_SHADE)
const float oit_visible = 1.0 / 2048.0;
const float oit_noticeable = 0.125;
const float oit_dense = 0.6;

float oit_ownKey() {
    return oit_rankedPlace() * oit_key.top;
}

// A stored zero means none, and reads back below zero.
#ifdef OIT_HALF_KEYS
// Half floats hold the key in their bits, which order as they do.
float oit_store(float key) {
    return unpackHalf2x16(uint(key + 1024.5)).x;
}
vec4 oit_fetchKeys(highp sampler2D keys) {
    vec4 stored = texelFetch(keys, ivec2(gl_FragCoord.xy), 0);
    return vec4((floatBitsToInt(stored) >> 13) - 0x1c400);
}
#else
float oit_store(float key) {
    return key + 1.0;
}
vec4 oit_fetchKeys(highp sampler2D keys) {
    return texelFetch(keys, ivec2(gl_FragCoord.xy), 0) - 1.0;
}
#endif

#ifdef OIT_KEYS
vec4 oit_encode(vec4 color) {
    float alpha = oit_layerOf(color).a;
    float key = oit_ownKey();
    float reversed = oit_store(oit_key.top - key);
    return vec4(reversed, oit_store(key), reversed, reversed) *
           step(vec4(oit_visible, oit_visible, oit_noticeable, oit_dense), vec4(alpha));
}
#else
uniform highp sampler2D oit_keys;

// The nearest and farthest visible layers, the first noticeable one and the first dense one.
// One that is missing lies past the top key, but the nearest stands in for the first.
vec4 oit_landmarks() {
    vec4 keys = oit_fetchKeys(oit_keys);
    vec3 nearest = oit_key.top - keys.xzw;
    return vec4(nearest.x, keys.y, keys.z < 0.0 ? nearest.x : nearest.y, nearest.z);
}
#endif

// Finds the empty stretches, so that no slot is spent on them: what follows the first layer, what
// follows the dense one, and the layers on each side of a point far back in the rest.
#ifdef OIT_GAPS
vec4 oit_encode(vec4 color) {
    float alpha = oit_layerOf(color).a;
    float key = oit_ownKey();
    vec4 marks = oit_landmarks();
    float dense = marks.w >= marks.y + 1.0 ? marks.z : marks.w;
    // If the first layer is the dense one, the next dense layer takes its part.
    float denseAlpha = dense > marks.z + 1.0 ? oit_visible : oit_dense;
    float split = mix(dense, marks.y, 0.6);
    float reversed = oit_store(oit_key.top - key);
    return vec4(reversed, reversed, reversed, oit_store(key)) *
           vec4(greaterThan(vec4(key, key, key, split), vec4(marks.z + 1.0, dense + 1.0, split, key - 0.5))) *
           step(vec4(oit_visible, denseAlpha, oit_visible, oit_visible), vec4(alpha));
}
#endif
#endif

OIT_SAMPLER oit_veil;

vec4 oit_screen(vec2 pixel) {
    return vec4(0.0, 0.0, 0.0, oit_coverOf(oit_fetch(oit_veil, pixel).r));
}

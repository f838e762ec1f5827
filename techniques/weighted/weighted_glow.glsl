// On a multisampled host, the paint has carried the average. This adds the light beyond the cover.
OIT_SAMPLER oit_sampledThickness;

vec4 oit_screen(vec2 pixel) {
    return vec4(oit_finite(oit_fetch(oit_sampledThickness, pixel)).gba, 0.0);
}

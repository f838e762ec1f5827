OIT_SAMPLER oit_weightedSum;
OIT_SAMPLER oit_thickness;

vec4 oit_average(vec2 pixel) {
    vec4 sum = oit_finite(oit_fetch(oit_weightedSum, pixel));
    vec4 thickness = oit_finite(oit_fetch(oit_thickness, pixel));
    float cover = oit_coverOf(thickness.r);
    return vec4(sum.rgb * (cover / max(sum.a, 1e-7)) + thickness.gba * oit_size.has_light, cover);
}

#ifndef OIT_UPSAMPLE
vec4 oit_screen(vec2 pixel) {
    return oit_average(pixel);
}
#endif

// The total cover is exact, and the weighed sum gives its colour. On a multisampled host, the paint
// has carried that, and only the light beyond the cover is left to add.
OIT_SAMPLER oit_fullThickness;
OIT_SAMPLER oit_light;

vec4 oit_screen(vec2 pixel) {
    vec4 thickness = oit_finite(oit_fetch(oit_fullThickness, pixel));
    vec4 result = vec4(thickness.gba * oit_size.has_light, 0.0);
#ifndef OIT_GLOW
    vec4 sum = oit_finite(oit_fetch(oit_light, pixel));
    result += oit_coverOf(thickness.r) * vec4(sum.rgb / max(sum.a, 1e-7), 1.0);
#endif
    return result;
}

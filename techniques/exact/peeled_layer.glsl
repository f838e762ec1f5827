// One peeled layer. Mostly it is a single fragment, which passes through unchanged. Fragments that
// tie in both depth and order have no right sequence, so they are taken as evenly mixed: each gives
// light in proportion to its thickness, and together they cover as their summed thickness does.
#if defined(OIT_LAYER) || defined(OIT_UNDER)
// How much thicker than its cover a layer is: from 1 when faint, to oit_solidThickness.
float oit_densityOf(float thickness) {
    return abs(thickness) < 1e-6 ? 1.0 : thickness / oit_coverOf(thickness);
}
#endif

#ifdef OIT_LAYER
vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color);
    float thickness = oit_thicknessOf(layer.a);
    // The division keeps the brightest light within a half float.
    return vec4(layer.rgb * (oit_densityOf(thickness) / oit_solidThickness), thickness);
}
#endif

#ifdef OIT_UNDER
OIT_SAMPLER oit_layer;

vec4 oit_screen(vec2 pixel) {
    vec4 sum = oit_finite(oit_fetch(oit_layer, pixel));
    return vec4(sum.rgb * (oit_solidThickness / oit_densityOf(sum.a)), oit_coverOf(sum.a));
}
#endif

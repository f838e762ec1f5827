// Weighted blending needs no order. Each fragment adds its light and cover, times a weight that
// falls with distance, to `weightedSum`; their ratio is an average colour in which near layers count
// most. It also adds its thickness to `thickness`, which gives the exact cover. Light beyond the
// cover has nothing to be averaged by, and is summed in the other three channels there.
#if defined(OIT_WEIGHTED) || defined(OIT_ACCUMULATE) || defined(OIT_REVEAL)
uniform vec4 oit_curve, oit_curveLimits;
#ifdef OIT_WEIGHTED
layout(location = 1) out vec4 oit_output1;
#endif

float oit_weightOf(vec4 layer) {
    vec2 scaled = min(abs(oit_roughDistance()) * vec2(oit_curve.per_near, oit_curve.per_far), 1e4);
    vec2 cubed = scaled * scaled * scaled;
    float curve = oit_curve.scale / (1e-5 + cubed.x + cubed.y * cubed.y);
    // Half floats are coarse under 2^-14 and end at 65504. A lone layer's weight cancels, so it is
    // free to move until the products are clear of the one, and a thousand of them under the other.
    const float headroom = 16.0, leastProduct = 0.001, greatestProduct = 64.0;
    float weight = clamp(curve, oit_curveLimits.min, oit_curveLimits.max) / headroom;
    vec3 light = abs(layer.rgb);
    float brightest = max(max(light.r, light.g), max(light.b, 1e-4));
    return min(max(weight, leastProduct / max(layer.a, 1e-4)), greatestProduct / brightest);
}

vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color);
    vec4 covering = vec4(clamp(layer.rgb, 0.0, layer.a), layer.a);
#ifndef OIT_ADDITIVE
    covering = OIT_HOLDS_LIGHT ? covering : layer;
#endif
    vec4 thickness = vec4(oit_thicknessOf(layer.a), layer.rgb - covering.rgb);
#ifdef OIT_WEIGHTED
    oit_output1 = thickness;
#endif
#ifdef OIT_REVEAL
    return thickness;
#else
    return covering * oit_weightOf(covering);
#endif
}
#endif

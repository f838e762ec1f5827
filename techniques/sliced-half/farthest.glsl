// Halves the scene's depth, and keeps the farthest of each texel's pixels. A layer that only some of
// them see lies behind all that the others see, so it dims nothing there.
OIT_SAMPLER oit_depth;
uniform vec4 oit_sceneRegion;

vec4 oit_screen(vec2 pixel) {
    // A host with no depth gives a texture of one texel.
    vec2 last = min(vec2(oit_sceneRegion.right, oit_sceneRegion.top), vec2(textureSize(oit_depth, 0) - 1));
    vec2 first = vec2(oit_sceneRegion.left, oit_sceneRegion.bottom);
    vec2 low = min(max(oit_hostPixel() - 0.5, first), last), high = min(max(oit_hostPixel() + 0.5, first), last);
    float away = oit_view.reversed > 0.0 ? -1.0 : 1.0;
    vec4 depths = away * vec4(oit_fetch(oit_depth, low).r, oit_fetch(oit_depth, vec2(low.x, high.y)).r,
                              oit_fetch(oit_depth, high).r, oit_fetch(oit_depth, vec2(high.x, low.y)).r);
    gl_FragDepth = away * max(max(depths.x, depths.y), max(depths.z, depths.w));
    return vec4(0.0);
}

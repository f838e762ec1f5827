// Halves the scene's depth. A smooth surface keeps its farthest depth, so that a layer lying on it
// shows. At an edge, texels alternate between the nearest and the farthest depth around, so that
// every pixel of either side finds a texel like itself in the upsample.
uniform vec4 oit_sceneRegion;

float oit_depthAt(vec2 offset) {
    return oit_hostDepth(clamp(oit_hostPixel() + offset, vec2(oit_sceneRegion.left, oit_sceneRegion.bottom),
                               vec2(oit_sceneRegion.right, oit_sceneRegion.top)));
}

vec4 oit_screen(vec2 pixel) {
    vec4 inner = vec4(oit_depthAt(vec2(-0.5)), oit_depthAt(vec2(0.5, -0.5)),
                      oit_depthAt(vec2(-0.5, 0.5)), oit_depthAt(vec2(0.5)));
    float mean = dot(inner, vec4(0.25));
    vec2 slope = inner.yz + inner.w - 2.0 * mean;
    float least = 1.0, most = 0.0, bend = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 offset = vec2(i & 3, i >> 2) - 1.5;
        float depth = oit_depthAt(offset);
        least = min(least, depth);
        most = max(most, depth);
        bend = max(bend, abs(depth - mean - dot(slope, offset)));
    }
    const float edgeContrast = 0.005;
    // Window depth is linear across a plane, however steep.
    float away = oit_view.reversed > 0.0 ? -1.0 : 1.0;
    bool edge = oit_contrast(oit_distanceAt(mean), oit_distanceAt(mean - away * bend)) > edgeContrast;
    inner *= away;
    float farthest = away * max(max(inner.x, inner.y), max(inner.z, inner.w));
    gl_FragDepth = !edge ? farthest : mod(pixel.x + pixel.y, 2.0) > 0.5 ? least : most;
    return vec4(0.0);
}

// Screens that work on the marks of separators' faces; see clip.glsl. A depth of 1 is no mark.
OIT_SAMPLER oit_found;

// A face may look past its own outline, and must find there too what lies behind it and not what
// lies in front. So a pixel with no face takes the mark of one nearby: first across, then up.
#ifdef OIT_WIDEN
uniform vec4 oit_region, oit_window;

float oit_foundAt(vec2 pixel) {
    return oit_fetch(oit_found, clamp(pixel, vec2(oit_region.left, oit_region.bottom),
                                      vec2(oit_region.right, oit_region.top))).r;
}

float oit_markFor(vec2 pixel) {
    vec4 reaches = vec4(1.0, oit_window.height * vec3(0.02, 0.07, 0.2));
    float mark = oit_foundAt(pixel);
    for (int i = 0; i < 4; i++) {
        float beside = min(oit_foundAt(pixel - reaches[i] * OIT_WIDEN), oit_foundAt(pixel + reaches[i] * OIT_WIDEN));
        mark = mark < 1.0 ? mark : beside;
    }
    return mark;
}
#endif

// A pixel with no face this deep keeps the mark before. What lies behind its last face is then in
// the first run, and so in every copy of the scene.
#ifdef OIT_FILL
OIT_SAMPLER oit_front;

float oit_markFor(vec2 pixel) {
    float found = oit_fetch(oit_found, pixel).r;
    return found < 1.0 ? found : oit_fetch(oit_front, pixel).r;
}
#endif

// OIT_COUNT keeps the pixels that have a face, for an occlusion query.
vec4 oit_screen(vec2 pixel) {
#ifdef OIT_COUNT
    if (oit_fetch(oit_found, pixel).r == 1.0)
        discard;
#else
    gl_FragDepth = oit_markFor(pixel);
#endif
    return vec4(0.0);
}

// Gives every sample of a pixel the one depth that could be copied from the host.
OIT_SAMPLER oit_depth;

vec4 oit_screen(vec2 pixel) {
    gl_FragDepth = oit_fetch(oit_depth, pixel).r;
    return vec4(0.0);
}

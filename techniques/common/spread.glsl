// Gives every sample of a pixel the one depth that could be copied from the host. It is moved back
// by the host's rounding, which a layer's nudge in this finer depth would not make up for.
OIT_SAMPLER oit_depth;
uniform vec4 oit_mark;

vec4 oit_screen(vec2 pixel) {
    gl_FragDepth = oit_fetch(oit_depth, pixel).r + oit_mark.spread;
    return vec4(0.0);
}

// The encoders that draw straight into the host's target.
#if defined(OIT_PLAIN) || defined(OIT_SOLID) || defined(OIT_DEPTH_ONLY)
vec4 oit_encode(vec4 color) {
#ifdef OIT_CUTOFF
#if defined(OIT_PLAIN) && !defined(OIT_CUTOUT)
    float cutoff = oit_alpha.cutoff;
#else
    float cutoff = oit_alpha.cutoff == 0.0 ? OIT_CUTOFF : oit_alpha.cutoff;
#endif
    float pastCutoff = oit_alphaOf(color) - min(cutoff, oit_nearlyOne);
#if defined(OIT_SOLID) && __VERSION__ > 100
    // The edge is made one pixel wide, so that it stays where the alpha test would put it.
    float coverage = 0.5 + pastCutoff / max(fwidth(pastCutoff), 1e-4);
    if (oit_alpha.to_coverage > 0.0 && coverage > 0.0)
        return vec4(color.rgb, min(coverage, 1.0));
#endif
    if (pastCutoff < 0.0)
        discard;
#endif
#if defined(OIT_PLAIN) && defined(OIT_THROUGH)
    return oit_layerOf(color);
#elif defined(OIT_PLAIN)
    return color;
#elif defined(OIT_SOLID)
    return vec4(color.rgb, 1.0);
#else
    return vec4(0.0);
#endif
}
#endif

#ifdef OIT_BLEND
vec4 oit_encode(vec4 color) {
    return oit_layerOf(color);
}
#endif

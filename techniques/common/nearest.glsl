// Leaves the mark of each pixel's nearest layer in a depth texture, for oit_clipFragment.
#ifdef OIT_NEAREST
vec4 oit_encode(vec4 color) {
#ifndef OIT_SEPARATOR
    if (!OIT_HOLDS_LIGHT && oit_alphaOf(color) <= 0.0)
        discard;
#endif
    highp int key = oit_markKeyOf(oit_ownPlace);
#ifdef OIT_CLIP
    // Layers that tie take the key of the nearest, so that rank alone parts them.
    if (oit_clip.has_back > 1.0)
        key = oit_markIn(oit_back).key;
#endif
    gl_FragDepth = intBitsToFloat(oit_leastMark + (key + 1) * oit_ranks - 1 - int(oit_order.rank));
    return vec4(oit_order.owner);
}
#endif

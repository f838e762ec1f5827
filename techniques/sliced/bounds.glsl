// Finds the cells of the nearest and the farthest layer. MAX blending keeps the farthest, and also
// the nearest when that is stored negated.
#ifdef OIT_BOUNDS
vec4 oit_encode(vec4 color) {
    float cell = oit_signedHalfOf(oit_ownDepth());
    return oit_layerOf(color).a < oit_leastCover ? vec4(-oit_greatestHalf) : vec4(-cell, cell, 0.0, 0.0);
}
#endif

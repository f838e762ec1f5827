// Finds the cells of the nearest layer (x), of the farthest (y), and for `sliced-half` of the nearest
// dense one (z). MAX blending keeps the farthest, and also the nearest when that is stored negated.
#ifdef OIT_BOUNDS
const float oit_denseCover = 0.55;

vec4 oit_encode(vec4 color) {
    float cell = oit_signedHalfOf(oit_ownDepth()), cover = oit_layerOf(color).a;
    vec3 found = vec3(-cell, cell, cover < oit_denseCover ? -oit_greatestHalf : -cell);
    return vec4(cover < oit_leastCover ? vec3(-oit_greatestHalf) : found, 0.0);
}
#endif

// Peeling on a multisampled host. Marks have one sample, at the pixel's centre, but each fragment is
// blended under the samples that it covers. One that misses the centre is never marked, and goes in
// just before the next layer that is. Such slivers are drawn by rank, for those that lie in one plane.
#ifdef OIT_STACK
uniform highp sampler2D oit_peel, oit_layer;

vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color);
#ifdef OIT_CLIP
    bool isSliver = oit_markKeyOf(oit_ownPlace) < oit_markIn(oit_peel).key - 1;
    bool wantsSlivers = oit_clip.has_back < 2.0;
    if (isSliver != wantsSlivers)
        discard;
    // Fragments that tie take the colour of their mixture, so that their sequence does not matter.
    vec4 level = texelFetch(oit_layer, ivec2(gl_FragCoord.xy), 0);
    if (!isSliver && level.a > 1.02 * oit_thicknessOf(layer.a))
        layer.rgb = level.rgb * (oit_solidThickness * layer.a / level.a);
#endif
    return layer;
}
#endif

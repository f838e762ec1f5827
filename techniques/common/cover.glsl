// Before a technique runs for each channel, this gives the host what those runs cannot.
//
// One is its alpha, which needs no order. The other is a colour, with one of two blend states:
//
//   - A filter that passes more than 1 brightens what the host holds by that much.
//   - A see-through canvas has one alpha for all three channels, so glass takes that of its densest.
//     What the other two would have passed of a white page is laid under it, in the gap that the
//     canvas leaves. The runs then tint that, and the glass keeps its hue.
#ifdef OIT_COVER
vec4 oit_encode(vec4 color) {
#ifdef OIT_COLORED
    vec3 gain = max(oit_ownThrough - 1.0 - oit_round.most_gain, 0.0);
#if defined(OIT_THROUGH) || defined(OIT_FAR_FACE)
    float least = min(oit_leastOf(oit_ownThrough), 1.0);
    vec3 backdrop = max(oit_ownThrough - least, 0.0) / max(oit_ownThrough, 0.001);
    return vec4(oit_round.see_through > 0.0 ? backdrop : gain, 1.0 - least);
#else
    // A tinting state is blended by its own alpha factors, and a grey one as `over`.
    return vec4(gain, oit_round.channel > 0.0 ? oit_alphaOf(color) : oit_ownCover());
#endif
#else
    return vec4(0.0, 0.0, 0.0, oit_layerOf(color).a);
#endif
}
#endif

// Reads the user's fragment: its colour and its distance. tint.glsl makes a layer of that colour.
uniform vec4 oit_alpha, oit_slack;
#if defined(OIT_FURTHER_OUTPUTS) || defined(OIT_HAS_EFFECTS)
uniform vec4 oit_role;
#endif

// A further attachment may have a blend state of its own, which says otherwise than the material.
#if defined(OIT_FURTHER_OUTPUTS) && defined(OIT_PREMULTIPLIED)
#define OIT_HOLDS_LIGHT (oit_role.premultiplies >= 0.0)
#elif defined(OIT_FURTHER_OUTPUTS)
#define OIT_HOLDS_LIGHT (oit_role.premultiplies > 0.0)
#elif defined(OIT_PREMULTIPLIED)
#define OIT_HOLDS_LIGHT true
#else
#define OIT_HOLDS_LIGHT false
#endif

#if __VERSION__ == 100
#define OIT_DEPTH gl_FragDepthEXT
#else
#define OIT_DEPTH gl_FragDepth
#endif

// Only gl_Position is the same in two programs; alpha may round differently. So the solid pass of
// `prepass` and its layer passes overlap. A fragment in both is blended over its own colour, which
// does not show, where one in neither would be a hole.
const float oit_nearlyOne = 0.999999;
const float oit_overlap = 0.001;

// NaN fails the comparison and counts as 0.
float oit_within(float value, float low, float high) {
    return abs(value) > 1e-30 ? clamp(value, low, high) : 0.0;
}

float oit_alphaOf(vec4 color) {
    return oit_within(color.a, 0.0, 1.0);
}

// An output as blending takes it, which clamps it first where the target is fixed-point.
vec4 oit_blendable(vec4 color) {
    float high = oit_view.clamps_color > 0.0 ? 1.0 : oit_greatestHalf;
    float low = oit_view.clamps_color > 0.0 ? 0.0 : -high;
    return vec4(oit_within(color.r, low, high), oit_within(color.g, low, high),
                oit_within(color.b, low, high), oit_alphaOf(color));
}

// Good enough for a weight. To put layers in order, see place.glsl.
float oit_roughDistance() {
#ifdef OIT_WRITES_DEPTH
    return oit_distanceAt(OIT_DEPTH);
#else
    // In GLSL ES 1.00, window depth may have only ten bits.
    bool readsDepth = __VERSION__ > 100 && oit_slack.nearness > 0.0 && oit_slack.nearness < 1.0;
    bool byW = oit_view.distance_per_w > 0.0 && !readsDepth;
    return byW ? oit_view.distance_per_w / gl_FragCoord.w : oit_unprojected(gl_FragCoord.z);
#endif
}

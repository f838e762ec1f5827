// The one lit pass of `sliced-half`. A fragment follows its own plane to the centre of its block,
// where the buckets were made, and finds there what lies in front of it.
//
// That is only a weight: the resolve divides by their sum. So a lone layer is exact whatever its
// block holds, and a layer that covers the block's centre but not this pixel does little harm.
#ifdef OIT_WEIGH
uniform highp sampler2DArray oit_halfBuckets;
uniform vec4 oit_halving;

const float oit_facetSlopes = 0.5; // by so many pixels' slope, the facet at the centre may lie apart
const float oit_mostSpread = 3.0; // as in sliced/shade.glsl
const float oit_mostBoosted = 0.95; // a cover

// Lengths are in buckets.
struct oit_Bucket {
    float nearest, farthest;
    float first, all; // the thickness of its nearest layer, and of all
    float before;     // that of the buckets in front
};

oit_Bucket oit_bucketIn(vec2 uv, float index, float before) {
    vec4 found = textureLod(oit_halfBuckets, vec3(uv, index), 0.0);
    float steps = float(oit_codeOf(found.b) & oit_thicknessSteps - 1);
    vec2 grains = vec2(oit_codes - 0.5 - float(oit_codeOf(found.r)), 0.5 + float(oit_codeOf(found.g)));
    vec2 ends = found.r > 0.0 ? index + grains / oit_codes : vec2(1e9, -1e9);
    return oit_Bucket(ends.x, ends.y, steps * steps * oit_perPackedStep, found.a, before);
}

// The bucket whose layers lie closest, which near a border need not be the one that it falls in.
oit_Bucket oit_closestBucket(vec2 uv, float at) {
    oit_Bucket closest = oit_bucketIn(uv, 0.0, 0.0), next = closest;
    for (int i = 1; i < int(oit_halfBucketCount); i++) {
        next = oit_bucketIn(uv, float(i), next.before + next.all);
        if (next.nearest - at < at - closest.farthest && next.nearest < 1e9)
            closest = next;
    }
    return closest;
}

// `tie` and `doubt` are how far two meshes of one plane, and two facets of one mesh, may lie apart.
float oit_thicknessAhead(oit_Bucket bucket, float at, float own, float tie, float doubt) {
    float width = max(bucket.farthest - bucket.nearest, 0.0), inside = min(at - bucket.nearest, width);
    float pastFirst = clamp(2.5 * inside / clamp(width, tie, doubt) - 0.75, 0.0, 1.0);
    float along = clamp(inside / max(width, tie), 0.0, 1.0) * pastFirst;
    // Of layers in one coarse grain, the thickest was packed, and that may be this one.
    float others = max(bucket.all - own, 0.0);
    float first = width * oit_codes < float(oit_thicknessSteps) ? min(bucket.first, others) : bucket.first;
    // A solid layer that is only perhaps in front must not hide the fragment for certain.
    float between = along * min(max(others - first, 0.0), oit_mostSpread / max(1.0 - along, 1e-9));
    float behind = clamp((at - bucket.farthest) / doubt - 1.0, 0.0, 1.0);
    return bucket.before + mix(first * pastFirst + between, bucket.all, behind);
}

// x: the thickness in front. y: from 0 to 1, how sure it is that the block lacks the fragment.
vec2 oit_lookAhead(float own) {
    vec2 perPixel = vec2(oit_halving.across, oit_halving.up);
    vec2 texel = gl_FragCoord.xy * perPixel + vec2(oit_halving.left, oit_halving.bottom);
    vec2 uv = texel * vec2(oit_texel.width, oit_texel.height);
    // The block's passes saw twice this slope.
    float nearness = oit_rankedNearness + oit_rankLift + dot(oit_gradient, (0.5 - fract(texel)) / perPixel);
    vec2 scale = oit_bucketScaleAt(oit_depthOf(nearness), textureLod(oit_halfBounds, uv, 0.0).xyz);
    float slope = oit_ownSlope * oit_cells;
    float tie = scale.y * (4.0 * oit_levelReach() + 2.0 * oit_slack.tie_slope * slope) + 2.0 / oit_codes;
#ifdef OIT_SPARKS
    float doubt = tie;
#else
    float doubt = tie + scale.y * oit_facetSlopes * slope;
#endif
    oit_Bucket bucket = oit_closestBucket(uv, scale.x);
    float outside = max(bucket.nearest - scale.x, scale.x - bucket.farthest);
    return vec2(oit_thicknessAhead(bucket, scale.x, own, tie, doubt), clamp(outside / doubt - 1.0, 0.0, 1.0));
}

#ifdef OIT_SPARKS
vec4 oit_encode(vec4 color) {
    return vec4(oit_through(oit_lookAhead(0.0).x) * oit_layerOf(color).rgb, 0.0);
}
#else
layout(location = 1) out vec4 oit_output1;

vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color), covering = layer;
    float own = oit_thicknessOf(layer.a);
    vec2 ahead = oit_lookAhead(own);
#if defined(OIT_PREMULTIPLIED) || defined(OIT_COLORED)
    covering.rgb = clamp(layer.rgb, 0.0, layer.a);
#endif
    float through = oit_through(ahead.x);
    // Light beyond the cover has nothing to be divided by, and is summed beside the thickness.
    oit_output1 = vec4(own, through * (layer.rgb - covering.rgb));
    // A fragment that the block lacks dims nothing, so it gains what those behind it should lose.
    // That is at the cost of those in front too, so the more they hide, the less it gains.
    float weight = oit_lift * through / (1.0 - ahead.y * through * min(layer.a, oit_mostBoosted));
    // What the block hides may be all that this pixel has, and must not vanish in half floats.
    const float leastProduct = 2e-4, greatestProduct = 4096.0;
    vec3 light = abs(covering.rgb);
    float brightest = max(max(light.r, light.g), light.b);
    weight = max(weight, leastProduct / (max(layer.a, 0.002) + 0.01 * brightest));
    return covering * min(weight, greatestProduct / max(brightest, 1.0));
}
#endif
#endif

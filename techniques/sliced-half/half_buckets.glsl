// `sliced-half` finds what lies in front of a fragment once for each block of 2 x 2 pixels:
//
//     bounds    finds the nearest and the farthest layer of each block           sliced/bounds.glsl
//     buckets   cuts that depth into three buckets, and describes each            this file
//     weigh     at full resolution, weighs each fragment by what is in front      weigh.glsl
//     resolve   gives the weighed colour the exact total cover                    resolve_weighed.glsl
//
// A bucket is one texel. MAX blending finds its nearest grain (r), its farthest (g), and the
// thickness of its nearest layer (b), which is packed under a coarse grain. Its thickness is added (a).
#if defined(OIT_HALF_BUCKETS) || defined(OIT_WEIGH)
uniform highp sampler2D oit_halfBounds;

const float oit_halfBucketCount = 3.0;
const float oit_frontBias = 2.0; // how much finer the front is cut than by an even share, less 1

// A packed thickness has this many steps, the finest near zero.
const highp int oit_thicknessSteps = 64;
const float oit_mostPacked = 6.0;
const float oit_perPackedStep = oit_mostPacked / float((oit_thicknessSteps - 1) * (oit_thicknessSteps - 1));

// Bends a share of the pixel's depth so that the front is cut finest. y is the slope there. Before the
// nearest layer and behind the farthest, it goes on evenly.
vec2 oit_bent(float share) {
    float bend = 1.0 / (1.0 + oit_frontBias * clamp(share, 0.0, 1.0));
    return oit_halfBucketCount * (1.0 + oit_frontBias) * bend * vec2(share, bend);
}

// x: the bucket, with its grains as the fraction. y: how much that grows for each cell.
//
// The border that lies closest to the nearest dense layer is moved onto it. In one bucket with a pane
// well before them, dense layers would be taken as spread up to that pane, and so hide each other.
vec2 oit_bucketScaleAt(float depth, vec3 bounds) {
    float nearest = -oit_middleOf(bounds.x) - 0.5, perCell = 1.0 / max(oit_middleOf(bounds.y) + 0.5 - nearest, 1.0);
    vec2 at = oit_bent((depth - nearest) * perCell);
    float dense = oit_bent((-oit_middleOf(bounds.z) - 0.5 - nearest) * perCell).x;
    float border = dense < oit_halfBucketCount ? min(floor(dense + 0.5), oit_halfBucketCount - 1.0) : 0.0;
    dense = border > 0.0 ? dense : 0.0;
    float stretch = at.x < dense && border > 0.0 ? border / dense : (oit_halfBucketCount - border) / (oit_halfBucketCount - dense);
    return vec2(border + stretch * (at.x - dense), stretch * at.y * perCell);
}
#endif

#ifdef OIT_HALF_BUCKETS
layout(location = 1) out vec4 oit_output1;
layout(location = 2) out vec4 oit_output2;

vec4 oit_encode(vec4 color) {
    float cover = oit_layerOf(color).a, thickness = oit_thicknessOf(cover);
    vec3 bounds = texelFetch(oit_halfBounds, ivec2(gl_FragCoord.xy), 0).xyz;
    float at = clamp(oit_bucketScaleAt(oit_ownDepth(), bounds).x, 0.0, oit_halfBucketCount - 1e-5);
    highp int grain = int(fract(at) * oit_codes), reversed = int(oit_codes) - 1 - grain;
    highp int steps = int(sqrt(clamp(thickness, 0.0, oit_mostPacked) / oit_perPackedStep));
    vec4 found = vec4(oit_halfOf(reversed), oit_halfOf(grain), oit_halfOf(reversed & -oit_thicknessSteps | steps), thickness);
    float index = cover < oit_leastCover ? -1.0 : floor(at);
    oit_output1 = found * float(index == 1.0);
    oit_output2 = found * float(index == 2.0);
    return found * float(index == 0.0);
}
#endif

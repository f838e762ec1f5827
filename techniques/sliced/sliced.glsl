// To be drawn in any order, a fragment needs one number: the thickness in front of it. `sliced`
// sums thickness into 16 slots for each pixel, and first finds out where those slots should lie.
//
//     bounds    finds the nearest and the farthest layer                        bounds.glsl
//     buckets   cuts what lies between into buckets, and finds the ends of each  buckets.glsl
//     deal      shares the slots among the buckets, and writes the map           deal.glsl, write_map.glsl
//     slices    sums thickness into the slots                                    slots.glsl
//     hide      where it pays, keeps what nothing shows of from being lit        hide.glsl
//     shade     dims each fragment by the slots in front of it                   shade.glsl
//     resolve   scales that light to the exact total cover                       resolve_sliced.glsl
//
// Where the slots lie depends on the depths of the visible layers alone, and not on their alphas.
// edges.glsl adds what a multisampled host needs. This file holds what the passes must agree on.
#ifdef OIT_SLICED
const highp int oit_slotCount = 16;
const highp int oit_bucketCount = 8;
const float oit_bucketParts = 48.0; // see buckets.glsl

// For the passes that write four texels.
#ifdef OIT_FOUR
layout(location = 1) out vec4 oit_output1;
layout(location = 2) out vec4 oit_output2;
layout(location = 3) out vec4 oit_output3;
#endif

uniform vec4 oit_texel;

// Software renderers sample faster than they fetch.
vec4 oit_texelOf(highp sampler2DArray image, float layer) {
    return textureLod(image, vec3(gl_FragCoord.xy * vec2(oit_texel.width, oit_texel.height), layer), 0.0);
}

float oit_sumOf(vec4 lanes) {
    return dot(lanes, vec4(1.0));
}

// The sum of the lanes before each.
vec4 oit_sumsBefore(vec4 lanes) {
    return vec4(0.0, lanes.x, lanes.x + lanes.y, lanes.x + lanes.y + lanes.z);
}

// A fainter fragment is still drawn, but no slots are dealt for it.
const float oit_leastCover = 1.0 / 2048.0;

// Light is summed at this scale, which lifts faint sums clear of the coarse half floats near zero.
const float oit_lift = 4.0;
#define OIT_GAIN oit_lift // for common/paint.glsl

// The share of light that passes.
float oit_through(float thickness) {
    return exp(-max(thickness, 0.0));
}

// A half float holds whole numbers only up to 2048, but it has this many bit patterns that are
// positive, finite and normal. They order as their values do, so MAX blending can compare them.
const float oit_codes = 30720.0;
const highp int oit_leastHalfBits = 0x38800000; // of the least normal half float, as a full one
const highp int oit_bitsBeyondHalf = 13;

// For whole numbers from 0 up to oit_codes - 1.
float oit_halfOf(highp int code) {
    return intBitsToFloat((code << oit_bitsBeyondHalf) + oit_leastHalfBits);
}

// Zero gives less than any code.
highp int oit_codeOf(float stored) {
    return (floatBitsToInt(stored) - oit_leastHalfBits) >> oit_bitsBeyondHalf;
}

// With a sign there are twice as many. This gives the whole number below a value within oit_codes
// of zero. Negating the result reverses their order.
float oit_signedHalfOf(float value) {
    float stored = oit_halfOf(int(abs(value)));
    return value < 0.0 ? -stored : stored;
}

// The middle of the values that are stored as this.
float oit_middleOf(float stored) {
    float size = float(oit_codeOf(abs(stored))) + 0.5;
    return stored < 0.0 ? -size : size;
}

// The map has four texels of half floats for each pixel:
//
//     0        the bounds (x, y), then the first slots of buckets 1 to 7 as hexadecimal digits (z, w)
//     1 to 3   the nearest and the farthest grain of two buckets each, from bucket 1 to bucket 6
//
// The signs of a bucket's two grains are the bits of its crowding, from 0 to 3 quarters.
const highp int oit_digitBits = 4, oit_bitsInLane = 14;
const float oit_crowdingSteps = 4.0;

highp int oit_digitsIn(vec4 head) {
    return oit_codeOf(head.z) | oit_codeOf(head.w) << oit_bitsInLane;
}

float oit_firstSlotOf(highp int bucket, highp int digits) {
    return float((digits << oit_digitBits >> bucket * oit_digitBits) & (oit_slotCount - 1));
}

// Depth is measured in cells, of which there is one for each code from the near plane to the far.
const float oit_cells = 2.0 * oit_codes;
const float oit_rankRoom = 1.0 / 64.0; // the share of those that ranks may move layers into

#ifdef OIT_PLACES
// In cells. Layers closer than a quarter of a tie are level, so that rounding cannot part two meshes
// of one plane.
float oit_levelReach() {
    return oit_placing.w * (0.25 * oit_cells);
}

// It adds the rest of each rank's tie, so that depth alone orders layers in one plane.
float oit_depthOf(float rankedNearness) {
    float place = oit_rankRoom - oit_placing.z + (1.0 - oit_rankRoom) * oit_placeOf(rankedNearness);
    return clamp(place * oit_cells - oit_codes, 0.5 - oit_codes, oit_codes - 0.5);
}

float oit_ownDepth() {
    return oit_depthOf(oit_rankedNearness);
}
#endif
#endif

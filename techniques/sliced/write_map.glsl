// The screen that deals the slots, and writes the map that sliced.glsl lays out.
OIT_SAMPLER oit_sum;                     // until `shade`, it holds the bounds
uniform highp sampler2DArray oit_slices; // until `slices`, it holds the buckets

vec4 oit_halvesOf(vec4 codes, bvec4 negated) {
    highp ivec4 whole = ivec4(codes);
    vec4 stored = vec4(oit_halfOf(whole.x), oit_halfOf(whole.y), oit_halfOf(whole.z), oit_halfOf(whole.w));
    return stored * (1.0 - 2.0 * vec4(negated));
}

// Turns the grains into the map's lanes. Crowding is the share of a slot's thickness that is likely
// to come from hidden layers.
void oit_storeEnds(inout oit_Buckets buckets, float sureHidden) {
    vec4 hidden = buckets.likelyHidden * vec4(greaterThan(buckets.mostHidden, vec4(sureHidden)));
    vec4 crowding = hidden / (hidden + max(buckets.slots - 1.0, 1.0));
    highp ivec4 steps = ivec4(min(crowding * oit_crowdingSteps + 0.5, oit_crowdingSteps - 1.0));
    buckets.nearest = oit_halvesOf(buckets.nearest, bvec4(steps & 1));
    buckets.farthest = oit_halvesOf(buckets.farthest, bvec4(steps & 2));
}

vec2 oit_digitsOf(oit_Buckets even, oit_Buckets odd) {
    vec4 evenStarts = oit_sumsBefore(even.slots + odd.slots);
    highp ivec4 pairs = (ivec4(evenStarts) | ivec4(evenStarts + even.slots) << oit_digitBits) << ivec4(0, 8, 16, 24);
    highp int digits = (pairs.x | pairs.y | pairs.z | pairs.w) >> oit_digitBits;
    const highp int lane = (1 << oit_bitsInLane) - 1;
    return vec2(oit_halfOf(digits & lane), oit_halfOf(digits >> oit_bitsInLane & lane));
}

vec4 oit_screen(vec2 pixel) {
    vec4 nearFront = oit_texelOf(oit_slices, 0.0), nearBack = oit_texelOf(oit_slices, 1.0);
    vec4 farFront = oit_texelOf(oit_slices, 2.0), farBack = oit_texelOf(oit_slices, 3.0);
    vec4 counts = vec4(nearFront.a, nearBack.a, farFront.a, farBack.a);
    oit_Buckets even = oit_readBuckets(vec4(0.0, nearFront.y, nearBack.xz), vec4(0.0, farFront.y, farBack.xz), bvec4(1, 0, 0, 0));
    oit_Buckets odd = oit_readBuckets(vec4(nearFront.xz, nearBack.y, 0.0), vec4(farFront.xz, farBack.y, 0.0), bvec4(0, 0, 0, 1));

    float sureHidden = oit_sumOf(counts) <= oit_fewLayers ? oit_sureHidden : 0.0;
    vec4 hidden = max(counts - even.known - odd.known, 0.0), room = max(even.room + odd.room, oit_leastRoom);
    oit_hide(even, hidden, room, sureHidden);
    oit_hide(odd, hidden, room, sureHidden);
    oit_dealSpareSlots(even, odd);

    oit_storeEnds(even, sureHidden);
    oit_storeEnds(odd, sureHidden);
    oit_output1 = vec4(odd.nearest.x, odd.farthest.x, even.nearest.y, even.farthest.y);
    oit_output2 = vec4(odd.nearest.y, odd.farthest.y, even.nearest.z, even.farthest.z);
    oit_output3 = vec4(odd.nearest.z, odd.farthest.z, even.nearest.w, even.farthest.w);
    return vec4(oit_fetch(oit_sum, pixel).xy, oit_digitsOf(even, odd));
}

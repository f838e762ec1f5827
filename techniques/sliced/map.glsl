// Reads what the map says of a fragment's bucket. sliced.glsl has the map's layout.
#ifdef OIT_MAPPED
uniform highp sampler2DArray oit_map;

// Over a span of fewer grains, several layers may well lie in the grain at an end.
const float oit_wideGrains = 16.0;

// The stretch that the layers of the fragment's bucket fill. Lengths are in cells.
struct oit_Span {
    float width, grain;
    float inside; // how far the fragment lies behind its start
    float firstSlot, lastSlot, slots;
    float crowding; // see deal.glsl
    bool isWide;    // enough for the layers at its ends to be told from their neighbours
    // Of the whole pixel:
    vec2 pastBounds;   // how far the fragment lies behind the middles of the two bounds' cells
    highp uint digits; // the last slot of each bucket
};

float oit_lastSlotOf(int bucket, highp uint digits) {
    return float(int(digits >> ((oit_bucketCount - 1 - bucket) * oit_digitBits)) & (oit_slotCount - 1));
}

oit_Span oit_ownSpan() {
    float depth = oit_ownDepth();
    vec4 head = texelFetch(oit_map, ivec3(gl_FragCoord.xy, 0), 0);
    oit_Bucket bucket = oit_bucketAt(depth, head.xy);
    vec4 pair = texelFetch(oit_map, ivec3(gl_FragCoord.xy, clamp((bucket.index + 1) >> 1, 1, 3)), 0);
    vec2 ends = bucket.isBound ? vec2(oit_halfOf(0.0)) : (bucket.index & 1) == 1 ? pair.xy : pair.zw;
    float nearest = oit_codeOf(abs(ends.x)), farthest = oit_codeOf(abs(ends.y));

    oit_Span span;
    span.pastBounds = depth - 0.5 - vec2(oit_codeOf(-head.x), oit_codeOf(head.y));
    span.digits = uint(oit_codeOf(head.z) + oit_codes) << (oit_digitsInLane * oit_digitBits) |
                  uint(oit_codeOf(head.w) + oit_codes);
    span.grain = bucket.grain;
    span.width = bucket.grain * (farthest + 1.0 - nearest);
    span.inside = depth - bucket.start - bucket.grain * nearest;
    span.firstSlot = bucket.index == 0 ? 0.0 : oit_lastSlotOf(max(bucket.index - 1, 0), span.digits) + 1.0;
    span.lastSlot = oit_lastSlotOf(bucket.index, span.digits);
    span.slots = span.lastSlot - span.firstSlot + 1.0;
    span.crowding = dot(vec2(lessThan(ends, vec2(0.0))), vec2(1.0, 2.0) / oit_crowdingSteps);
    span.isWide = span.width > max(oit_wideGrains * span.grain, span.slots * oit_tieStep());
    return span;
}
#endif

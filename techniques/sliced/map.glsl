// Reads what the map says of a fragment's bucket. sliced.glsl has the map's layout.
#ifdef OIT_MAPPED
uniform highp sampler2DArray oit_map;

// Over a span of fewer grains, several layers may well lie in the grain at an end.
const float oit_wideGrains = 16.0;

// The stretch that the layers of the fragment's bucket fill. Lengths are in its grains.
struct oit_Span {
    float width;
    float inside; // how far the fragment lies behind its start
    float reach;  // what is this close is level with it
    float perCell;
    float firstSlot, lastSlot, slots;
    float crowding; // see deal.glsl
    bool isWide;    // enough for the layers at its ends to be told from their neighbours
    // Of the whole pixel:
    vec2 pastBounds;  // see buckets.glsl
    highp int digits; // the first slot of each bucket
};

float oit_lastSlotOf(highp int bucket, highp int digits) {
    return float(((digits >> bucket * oit_digitBits) - 1) & (oit_slotCount - 1));
}

oit_Span oit_ownSpan() {
    oit_Span span;
    vec4 head = oit_texelOf(oit_map, 0.0);
    span.pastBounds = oit_pastBounds(head.xy);
    oit_Bucket bucket = oit_bucketAt(span.pastBounds);
    // The layer is rounded, and kept within the array.
    vec4 pair = oit_texelOf(oit_map, 0.5 * bucket.index + 0.25);
    highp int index = int(bucket.index);
    vec2 ends = bucket.isBound ? vec2(oit_halfOf(0)) : (index & 1) == 1 ? pair.xy : pair.zw;
    float nearest = float(oit_codeOf(abs(ends.x))), farthest = float(oit_codeOf(abs(ends.y)));

    span.digits = oit_digitsIn(head);
    span.perCell = bucket.perCell;
    span.reach = oit_levelReach() * bucket.perCell;
    span.width = farthest + 1.0 - nearest;
    span.inside = bucket.grain - nearest;
    span.firstSlot = oit_firstSlotOf(index, span.digits);
    span.lastSlot = oit_lastSlotOf(index, span.digits);
    span.slots = span.lastSlot - span.firstSlot + 1.0;
    span.crowding = (ends.x < 0.0 ? 1.0 / oit_crowdingSteps : 0.0) + (ends.y < 0.0 ? 2.0 / oit_crowdingSteps : 0.0);
    span.isWide = span.width > oit_wideGrains && span.width > 4.0 * span.slots * span.reach;
    return span;
}
#endif

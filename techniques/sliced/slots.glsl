// Finds a fragment's position among the slots, from the map.
//
// A bucket's slots run from its nearest layer to its farthest, so none is spent on empty space.
// Where it has enough, the layers at its ends keep a slot to themselves, and are then exact however
// close their neighbours are. The other slots are shared: a fragment between two of them adds to
// both, and so the table also records where between them it lay.
#if defined(OIT_SLICES) || defined(OIT_SHADE)
uniform highp sampler2DArray oit_map;

const float oit_slotsForOwnNearest = 3.0, oit_slotsForOwnFarthest = 4.0;

// Over a span of fewer grains, several layers may well lie in the grain at an end.
const float oit_wideGrains = 16.0;

struct oit_Position {
    float slot;
    float first, last; // the slots that it shares with its neighbours; in empty space, none
    float reach;       // in slots: what is this close is level with it
    float crowding;    // see deal.glsl
    bvec2 holdEnds;    // whether `first` and `last` also hold the layers at the bucket's ends
};

// The stretch that a bucket's layers fill, in cells from the bucket's start.
struct oit_Span {
    float from, width;
    float firstSlot, lastSlot, crowding;
};

oit_Span oit_spanOf(oit_Bucket bucket, vec2 slotLanes) {
    highp uvec2 lanes = uvec2(oit_codeOf(slotLanes.x) + oit_codes, oit_codeOf(slotLanes.y) + oit_codes);
    highp uint digits = (lanes.x << (oit_digitsInLane * oit_digitBits) | lanes.y) >>
                        ((oit_bucketCount - 1 - bucket.index) * oit_digitBits);
    const highp uint lastDigit = uint(oit_slotCount - 1);

    int texel = clamp((bucket.index + 1) >> 1, 1, 3);
    vec4 pair = texelFetch(oit_map, ivec3(gl_FragCoord.xy, texel), 0);
    vec2 ends = bucket.isBound ? vec2(oit_halfOf(0.0)) : (bucket.index & 1) == 1 ? pair.xy : pair.zw;

    oit_Span span;
    float nearest = oit_codeOf(abs(ends.x)), farthest = oit_codeOf(abs(ends.y));
    span.from = bucket.grain * nearest;
    span.width = bucket.grain * (farthest + 1.0 - nearest);
    span.firstSlot = bucket.index == 0 ? 0.0 : float(int(digits >> oit_digitBits & lastDigit) + 1);
    span.lastSlot = float(int(digits & lastDigit));
    span.crowding = dot(vec2(lessThan(ends, vec2(0.0))), vec2(1.0, 2.0) / oit_crowdingSteps);
    return span;
}

oit_Position oit_ownPosition() {
    float depth = oit_ownDepth(), reach = oit_levelReach(), tie = oit_tieStep();
    vec4 head = texelFetch(oit_map, ivec3(gl_FragCoord.xy, 0), 0);
    oit_Bucket bucket = oit_bucketAt(depth, head.xy);
    oit_Span span = oit_spanOf(bucket, head.zw);

    float slots = span.lastSlot - span.firstSlot + 1.0, width = span.width;
    float inside = depth - bucket.start - span.from;
    bool isWide = width > max(oit_wideGrains * bucket.grain, slots * tie);
    bool ownNearest = isWide && slots >= oit_slotsForOwnNearest;
    bool ownFarthest = isWide && slots >= oit_slotsForOwnFarthest;
    bool isNearest = inside < bucket.grain + reach;
    bool isFarthest = inside >= width - bucket.grain - reach;

    oit_Position position;
    position.first = span.firstSlot + float(ownNearest);
    position.last = span.lastSlot - float(ownFarthest);
    position.crowding = span.crowding;
    position.holdEnds = bvec2(isWide && !ownNearest && !isNearest, isWide && !ownFarthest && !isFarthest);

    // Slots that were closer than half a tie would part layers that are level.
    float stretch = min(position.last - position.first, 2.0 * width / tie);
    // In a wide span the front is cut finest: a share u of the way in becomes 2 u / (1 + u).
    float along = clamp(inside / width, 0.0, 1.0);
    float bend = isWide ? 2.0 / (1.0 + along) : 1.0;
    position.slot = position.first + stretch * min(along * bend, 1.0);
    position.reach = reach * stretch / width * (isWide ? 0.5 * bend * bend : 1.0);

    // Only fragments that took no part in `buckets`, such as additive ones, lie in empty space.
    bool isBefore = slots < 1.0 || inside < -reach, isBehind = inside > width + reach;
    bool isAlone = ownNearest && isNearest || ownFarthest && isFarthest;
    if (isBefore || isBehind || isAlone) {
        position.slot = isBefore || isNearest && !isBehind ? span.firstSlot : span.lastSlot + float(isBehind);
        position.first = position.slot;
        position.last = position.slot - float(isBefore || isBehind);
        position.holdEnds = bvec2(false);
    }
    return position;
}
#endif

#ifdef OIT_SLICES
layout(location = 1) out vec4 oit_output1;
layout(location = 2) out vec4 oit_output2;
layout(location = 3) out vec4 oit_output3;

// The share of a fragment at `slot` that each of one texel's four slots takes.
vec4 oit_sharesOf(float slot, float texel) {
    return max(1.0 - abs(slot - (4.0 * texel + vec4(0.0, 1.0, 2.0, 3.0))), 0.0);
}

vec4 oit_encode(vec4 color) {
    float thickness = oit_thicknessOf(oit_layerOf(color).a);
    float slot = min(oit_ownPosition().slot, float(oit_slotCount - 1));
    oit_output1 = thickness * oit_sharesOf(slot, 1.0);
    oit_output2 = thickness * oit_sharesOf(slot, 2.0);
    oit_output3 = thickness * oit_sharesOf(slot, 3.0);
    return thickness * oit_sharesOf(slot, 0.0);
}
#endif

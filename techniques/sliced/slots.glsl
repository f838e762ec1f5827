// Finds a fragment's position among the slots, sums thickness into them, and reads them back.
//
// A bucket's slots run from its nearest layer to its farthest, so none is spent on empty space.
// Where it has enough, the layers at its ends keep a slot to themselves, and are then exact however
// close their neighbours are. The other slots are shared: a fragment between two of them adds to
// both, and so the table also records where between them it lay.
#ifdef OIT_MAPPED
const float oit_slotsForOwnNearest = 3.0, oit_slotsForOwnFarthest = 4.0;

struct oit_Position {
    float slot;
    float first, last; // the slots that it shares with its neighbours; none if last < first
    float reach;       // in slots: what is this close is level with it
    float crowding;
    bvec2 holdEnds; // whether `first` and `last` also hold the layers at the bucket's ends
    bool inSpace;   // it is among no bucket's layers, and `slot` is the one that comes next
};

oit_Position oit_positionIn(oit_Span span) {
    bool ownNearest = span.isWide && span.slots >= oit_slotsForOwnNearest;
    bool ownFarthest = span.isWide && span.slots >= oit_slotsForOwnFarthest;
    bool isNearest = span.inside < 1.0 + span.reach;
    bool isFarthest = span.inside >= span.width - 1.0 - span.reach;

    oit_Position position;
    position.first = span.firstSlot + float(ownNearest);
    position.last = span.lastSlot - float(ownFarthest);
    position.crowding = span.crowding;
    position.holdEnds = bvec2(span.isWide && !ownNearest && !isNearest, span.isWide && !ownFarthest && !isFarthest);

    // Slots that were closer than half a tie would part layers that are level.
    float stretch = min(position.last - position.first, 0.5 * span.width / span.reach);
    // In a wide span the front is cut finest: a share u of the way in becomes 2 u / (1 + u).
    float along = clamp(span.inside / span.width, 0.0, 1.0);
    float bend = span.isWide ? 2.0 / (1.0 + along) : 1.0;
    position.slot = position.first + stretch * min(along * bend, 1.0);
    position.reach = span.reach * stretch / span.width * (span.isWide ? 0.5 * bend * bend : 1.0);

    // Only fragments that took no part in `buckets`, such as additive ones, lie in empty space.
    bool isBefore = span.slots < 1.0 || span.inside < -span.reach, isBehind = span.inside > span.width + span.reach;
    position.inSpace = isBefore || isBehind;
    if (position.inSpace || ownNearest && isNearest || ownFarthest && isFarthest) {
        position.slot = isBefore || isNearest ? span.firstSlot : span.lastSlot + float(isBehind);
        position.first = position.slot;
        position.last = position.slot - float(position.inSpace);
        position.holdEnds = bvec2(false);
    }
    return position;
}
#endif

#ifdef OIT_SLICES
vec4 oit_encode(vec4 color) {
    float thickness = oit_thicknessOf(oit_layerOf(color).a);
    float slot = min(oit_positionIn(oit_ownSpan()).slot, float(oit_slotCount - 1));
    // Of the two slots that it lies between, one is even and one odd.
    float even = floor(0.5 * slot + 0.5), odd = floor(0.5 * slot);
    float inOdd = thickness * abs(slot - 2.0 * even), inEven = thickness - inOdd;
    vec4 pairs = vec4(even, odd, even - 1.0, odd - 1.0), shares = vec4(inEven, inOdd, inEven, inOdd);
    oit_output1 = shares * vec4(equal(pairs, vec4(2.0)));
    oit_output2 = shares * vec4(equal(pairs, vec4(4.0)));
    oit_output3 = shares * vec4(equal(pairs, vec4(6.0)));
    return shares * vec4(equal(pairs, vec4(0.0)));
}
#endif

#ifdef OIT_SHADE
uniform highp sampler2DArray oit_slices;

// The thickness in four slots in a row, and in all slots before `near`, `previous` included.
struct oit_Window {
    float previous, near, far, next;
    float before;
};

// Slides along the table by 8, 4, 2 and 1, which is faster than indexing it. Slots past the
// table's end hold anything.
oit_Window oit_windowAt(float slot) {
    vec4 own = oit_texelOf(oit_slices, 0.0), second = oit_texelOf(oit_slices, 1.0);
    vec4 third = oit_texelOf(oit_slices, 2.0), fourth = oit_texelOf(oit_slices, 3.0);
    highp int index = min(int(slot), oit_slotCount - 1);
    bool by8 = (index & 8) > 0, by4 = (index & 4) > 0, by2 = (index & 2) > 0, by1 = (index & 1) > 0;

    float before = by8 ? oit_sumOf(own) + oit_sumOf(second) : 0.0, previous = by8 ? second.w : 0.0;
    own = by8 ? third : own;
    second = by8 ? fourth : second;

    before += by4 ? oit_sumOf(own) : 0.0;
    previous = by4 ? own.w : previous;
    own = by4 ? second : own;
    vec2 rest = by4 ? third.xy : second.xy;

    before += by2 ? own.x + own.y : 0.0;
    previous = by2 ? own.y : previous;
    own = by2 ? vec4(own.zw, rest) : own;

    vec4 window = by1 ? own : vec4(previous, own.xyz);
    before += (by1 ? own.x : 0.0) + (slot < float(oit_slotCount) ? 0.0 : window.y);
    return oit_Window(window.x, window.y, window.z, window.w, before);
}
#endif

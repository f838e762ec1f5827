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
    float reach = oit_levelReach();
    bool ownNearest = span.isWide && span.slots >= oit_slotsForOwnNearest;
    bool ownFarthest = span.isWide && span.slots >= oit_slotsForOwnFarthest;
    bool isNearest = span.inside < span.grain + reach;
    bool isFarthest = span.inside >= span.width - span.grain - reach;

    oit_Position position;
    position.first = span.firstSlot + float(ownNearest);
    position.last = span.lastSlot - float(ownFarthest);
    position.crowding = span.crowding;
    position.holdEnds = bvec2(span.isWide && !ownNearest && !isNearest, span.isWide && !ownFarthest && !isFarthest);

    // Slots that were closer than half a tie would part layers that are level.
    float stretch = min(position.last - position.first, 2.0 * span.width / oit_tieStep());
    // In a wide span the front is cut finest: a share u of the way in becomes 2 u / (1 + u).
    float along = clamp(span.inside / span.width, 0.0, 1.0);
    float bend = span.isWide ? 2.0 / (1.0 + along) : 1.0;
    position.slot = position.first + stretch * min(along * bend, 1.0);
    position.reach = reach * stretch / span.width * (span.isWide ? 0.5 * bend * bend : 1.0);

    // Only fragments that took no part in `buckets`, such as additive ones, lie in empty space.
    bool isBefore = span.slots < 1.0 || span.inside < -reach, isBehind = span.inside > span.width + reach;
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
// The share of a fragment at `slot` that each of one texel's four slots takes.
vec4 oit_sharesOf(float slot, float texel) {
    return max(1.0 - abs(slot - (4.0 * texel + vec4(0, 1, 2, 3))), 0.0);
}

vec4 oit_encode(vec4 color) {
    float thickness = oit_thicknessOf(oit_layerOf(color).a);
    float slot = min(oit_positionIn(oit_ownSpan()).slot, float(oit_slotCount - 1));
    oit_output1 = thickness * oit_sharesOf(slot, 1.0);
    oit_output2 = thickness * oit_sharesOf(slot, 2.0);
    oit_output3 = thickness * oit_sharesOf(slot, 3.0);
    return thickness * oit_sharesOf(slot, 0.0);
}
#endif

#ifdef OIT_SHADE
uniform highp sampler2DArray oit_slices;

// The thickness in four slots in a row, and in all slots before `near`, `previous` included.
struct oit_Window {
    float previous, near, far, next;
    float before;
};

vec4 oit_slotsIn(int texel) {
    return texelFetch(oit_slices, ivec3(gl_FragCoord.xy, texel), 0);
}

// Slides along the table by texels and then by slots, which is faster than indexing it.
oit_Window oit_windowAt(int slot) {
    vec4 own = oit_slotsIn(0), second = oit_slotsIn(1), third = oit_slotsIn(2), fourth = oit_slotsIn(3);
    float previous = 0.0, before = 0.0;
    for (int i = 1; i <= 4; i++) {
        if (slot >= 4 * i) {
            before += dot(own, vec4(1.0));
            previous = own.w;
            own = second;
            second = third;
            third = fourth;
            fourth = vec4(0.0);
        }
    }
    vec4 window = vec4(previous, own.xyz);
    vec3 rest = vec3(own.w, second.xy);
    for (int i = 0; i < 3; i++) {
        if ((slot & 3) > i) {
            before += window.y;
            window = vec4(window.yzw, rest.x);
            rest = rest.yzz;
        }
    }
    return oit_Window(window.x, window.y, window.z, window.w, before);
}
#endif

// Deals 16 slots out along this pixel's layers. The first and the dense layer get one each. Four
// runs share the others: before the first, up to the dense one, up to the split, and the rest.
// Keys within 1 of each other are level.
#if defined(OIT_SLICES) || defined(OIT_SHADE)
uniform highp sampler2D oit_gaps;

// x: the slot. y: 1 among the layers; 0 in a gap, where x is the slot that comes next.
vec2 oit_slotOf(float key) {
    vec4 marks = oit_landmarks();
    vec4 gaps = oit_fetchKeys(oit_gaps);
    vec3 next = oit_key.top - gaps.xyz;
    float farthest = marks.y, first = marks.z;
    float dense = marks.w <= first + 1.0 ? next.y : marks.w;
    bool hasDense = dense < farthest + 1.0 ;
    dense = hasDense ? dense : first;

    vec4 from = vec4(marks.x, next.x, max(vec2(hasDense ? next.y : next.x, next.z), dense + 2.0));
    vec4 to = vec4(first - 2.0, dense - 2.0, gaps.w, farthest);
    vec4 span = to - from;
    vec4 present = vec4(greaterThan(span, vec4(-1.0)));
    // A run of one depth needs one slot. The last matters more where it starts after a real gap.
    vec4 shares = step(2.0, span) * vec4(3.0, 4.0, 5.0, from.w - to.z > span.w ? 5.0 : 2.0);
    vec4 ends = vec4(shares.x, shares.x + shares.y, 0.0, 0.0);
    ends.z = ends.y + shares.z;
    ends.w = ends.z + shares.w;
    float spare = 15.0 - float(hasDense) - dot(present, vec4(1.0));
    ends = floor(ends * (spare / max(ends.w, 1.0)) + 0.5);
    vec4 extra = ends - vec4(0.0, ends.xyz);

    // The front of a run is cut finest: it shows most, and a wall's two faces lie there.
    vec4 along = sqrt(clamp((key - from) / max(span, 1.0), 0.0, 1.0));
    along = mix(along, sqrt(along), 0.25);
    vec4 passed = present * vec4(greaterThan(vec4(key), to + 1.0));
    vec4 reached = present * step(from - 1.0, vec4(key));
    vec2 single = vec2(1.0, hasDense);
    vec2 passedSingle = single * vec2(greaterThan(vec2(key), vec2(first, dense) + 1.0));
    vec2 reachedSingle = single * vec2(greaterThan(vec2(key), vec2(first, dense) - 1.0));
    float behind = dot(passed, vec4(1.0)) + passedSingle.x + passedSingle.y;
    bool among = dot(reached, vec4(1.0)) + reachedSingle.x + reachedSingle.y > behind || farthest < 0.0;
    return vec2(behind + dot(extra, along), among);
}

// How far `slot` lies behind each of the four slots of one slice texture.
vec4 oit_behind(float slot, float firstSlot) {
    return slot - firstSlot - vec4(0.0, 1.0, 2.0, 3.0);
}

vec4 oit_tent(vec4 behind) {
    return max(1.0 - abs(behind), 0.0);
}
#endif

#ifdef OIT_SLICES
layout(location = 1) out vec4 oit_output1;
layout(location = 2) out vec4 oit_output2;
layout(location = 3) out vec4 oit_output3;

vec4 oit_encode(vec4 color) {
    float thickness = oit_thicknessOf(oit_layerOf(color).a);
    float slot = clamp(oit_slotOf(oit_ownKey()).x, 0.0, 15.0);
    oit_output1 = thickness * oit_tent(oit_behind(slot, 4.0));
    oit_output2 = thickness * oit_tent(oit_behind(slot, 8.0));
    oit_output3 = thickness * oit_tent(oit_behind(slot, 12.0));
    return thickness * oit_tent(oit_behind(slot, 0.0));
}
#endif

// Where a fragment stands among the layers of its pixel.
//
// Layers go by the window depth that the host's own draw would give them. Far away that depth is
// coarse, while clip w stays precise. So w is used while the two agree, and window depth where a
// shader has moved gl_Position.z. Polygon offset is added by hand, since not every driver puts it
// into gl_FragCoord.z. An orthographic camera has no w to go by; there the vertices' depth stands in,
// which is free of the offsets that differ from pass to pass.
//
// All of that is worked out in nearness, which is linear in window depth: 1 at the near plane, and
// then near / distance, or for an orthographic camera evenly down to 1/2. A place is the logarithm
// of nearness, from 0 at the near plane to 1 at the far one, so the unit of length cancels.
#if defined(OIT_PLACES) || defined(OIT_CLIP)
uniform vec4 oit_nearness, oit_order;
in float oit_vertexDepth;

float oit_ownNearness;
float oit_ownPlace;
float oit_ownSlope; // in places for each pixel
float oit_tie; // two meshes of this fragment's plane may differ by so many places

// A float's bits are a logarithm that is exactly monotonic and the same on every device. Between
// 1/2 and 1 they are linear.
float oit_placeOf(float nearness) {
    highp int bits = floatBitsToInt(1.0) - floatBitsToInt(clamp(nearness, 1e-30, 1.0));
    return min(float(bits) * oit_nearness.place_per_bit, 1.0);
}

float oit_slopeOf(float value) {
    return max(abs(dFdx(value)), abs(dFdy(value)));
}

float oit_nearnessAt(float depth) {
    return oit_nearness.per_depth * depth + oit_nearness.base;
}

float oit_rasterisedNearness() {
    float byDepth = oit_nearnessAt(gl_FragCoord.z), perW = oit_nearness.per_w;
    float byW = perW > 0.0 ? gl_FragCoord.w * perW : oit_nearnessAt(oit_vertexDepth);
    float slope = oit_slopeOf(byW);
    float offset = oit_order.offset_slope * slope + oit_order.offset;
    float slack = oit_slack.nearness + oit_slack.nudge * slope + 2.0 * abs(offset);
    float moved = byDepth - byW;
    // Window depth takes over by degrees, so that a rounding just past the slack makes no jump.
    float excess = moved - clamp(moved, -slack, slack);
    return byW + clamp(2.0 * excess, -abs(moved), abs(moved)) + offset;
}

// It takes derivatives, so it is called before the user's code can discard a neighbour.
void oit_locate() {
#ifdef OIT_WRITES_DEPTH
    float near = oit_nearness.per_w * oit_view.distance_per_w;
    oit_ownNearness = oit_view.logarithmic_far > 0.0 ? near / oit_distanceAt(OIT_DEPTH) : oit_nearnessAt(OIT_DEPTH);
#else
    oit_ownNearness = oit_rasterisedNearness();
#endif
    oit_ownPlace = oit_placeOf(oit_ownNearness);
    oit_ownSlope = oit_slopeOf(oit_ownPlace);
    oit_tie = oit_slack.tie_place + oit_slack.tie_slope * oit_ownSlope;
}

// The place, moved forward by one tie for each rank, so that it alone orders layers in one plane.
// The scale is squeezed to leave room for that before the near plane.
float oit_rankedPlace() {
    const float room = 1.0 / 64.0;
    return max(room + (1.0 - room) * oit_ownPlace - oit_order.rank * oit_tie, 0.0);
}
#endif

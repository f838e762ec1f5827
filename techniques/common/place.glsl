// Where a fragment stands among the layers of its pixel.
//
// Layers go by the window depth that the host's own draw would give them. Far away that depth is
// coarse, while clip w stays precise. So the distance comes from w while the two agree, and from
// window depth where a shader has moved gl_Position.z. Polygon offset is added by hand, since not
// every driver puts it into gl_FragCoord.z.
//
// A place is that distance on a scale from 0 at the near plane to 1 at the far one.
#if defined(OIT_PLACES) || defined(OIT_CLIP)
uniform vec4 oit_key, oit_order;

float oit_ownDistance;
float oit_ownPlace;
float oit_tie; // two meshes of this fragment's plane may differ by so many places

// A float's bits are a logarithm that is exactly monotonic and the same on every device, so the
// unit of length cancels. An orthographic range is mapped to 1..2, where the bits are linear.
float oit_placeOf(float viewDistance) {
    highp int bits = floatBitsToInt(max(viewDistance * oit_key.scale + oit_key.shift, 1.0));
    return min(float(bits - floatBitsToInt(1.0)) * oit_key.place_per_bit, 1.0);
}

float oit_slopeOf(float value) {
    return max(abs(dFdx(value)), abs(dFdy(value)));
}

// Works in nearness, 1 / distance, which is linear in window depth.
float oit_perspectiveDistance() {
    float perDepth = oit_unproject.bottom_slope / oit_unproject.top_base;
    float byDepth = perDepth * gl_FragCoord.z + oit_unproject.bottom_base / oit_unproject.top_base;
    float byW = gl_FragCoord.w / oit_view.distance_per_w;
    float slope = oit_slopeOf(byW);
    float offset = sign(perDepth) * oit_order.offset_slope * slope + perDepth * oit_order.offset_depth;
    float slack = abs(perDepth) * oit_slack.depth + oit_slack.nudge * slope + 2.0 * abs(offset);
    float moved = byDepth - byW;
    // Window depth takes over by degrees, so that a rounding just past the slack makes no jump.
    float trust = clamp(abs(moved) / slack - 1.0, 0.0, 1.0);
    return 1.0 / max(byW + (oit_slack.depth > 0.0 ? trust * moved : 0.0) + offset, 1e-30);
}

// It takes derivatives, so it is called before the user's code can discard a neighbour.
void oit_locate() {
#ifdef OIT_WRITES_DEPTH
    oit_ownDistance = oit_distanceAt(OIT_DEPTH);
#else
    float depth = gl_FragCoord.z + oit_order.offset_slope * oit_slopeOf(gl_FragCoord.z) + oit_order.offset_depth;
    float perspective = oit_perspectiveDistance();
    oit_ownDistance = oit_view.distance_per_w > 0.0 ? perspective : oit_unprojected(depth);
#endif
    oit_ownPlace = oit_placeOf(oit_ownDistance);
    oit_tie = oit_slack.tie_place + oit_slack.tie_slope * oit_slopeOf(oit_ownPlace);
}

// The place, moved forward by one tie for each rank, so that it alone orders layers in one plane.
// The scale is squeezed to leave room for that before the near plane.
float oit_rankedPlace() {
    const float room = 1.0 / 64.0;
    return max(room + (1.0 - room) * oit_ownPlace - oit_order.rank * oit_tie, 0.0);
}
#endif

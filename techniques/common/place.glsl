// Where a fragment stands among the layers of its pixel. place_vertex.glsl does the first half.
//
// It is worked out in nearness, which is linear in window depth: 1 at the near plane, and then
// near / distance, or for an orthographic camera evenly down to 1/2. A place is the logarithm of
// nearness, from 0 at the near plane to 1 at the far one, so the unit of length cancels.
// gl_FragCoord.z is not read: it is coarse, and not every driver puts polygon offset into it.
#if defined(OIT_PLACES) || defined(OIT_CLIP)
uniform vec4 oit_nearness, oit_order;
in vec4 oit_placing;

// A pass pays only for those of these that it reads.
float oit_ownNearness;
float oit_ownPlace;
float oit_ownSlope;       // in places for each pixel
float oit_tie;            // two meshes of this fragment's plane may differ by so many places
float oit_rankedNearness; // moved forward by the part of a tie that comes of its slope, for each rank
float oit_rankLift;       // by so much, with the slope of its polygon offset
vec2 oit_gradient;        // of nearness, for each pixel

// A float's bits are a logarithm that is exactly monotonic and the same on every device. Between
// 1/2 and 1 they are linear.
float oit_bitsBehind(float nearness) {
    return float(floatBitsToInt(1.0) - floatBitsToInt(clamp(nearness, 1e-30, 1.0)));
}

float oit_placeOf(float nearness) {
    return min(oit_bitsBehind(nearness) * oit_nearness.place_per_bit, 1.0);
}

// It takes derivatives, so it is called before the user's code can discard a neighbour.
void oit_locate() {
#ifdef OIT_WRITES_DEPTH
    float near = oit_nearness.per_w * oit_view.distance_per_w;
    float nearness = oit_view.logarithmic_far > 0.0 ? near / oit_distanceAt(OIT_DEPTH)
                                                    : oit_nearness.per_depth * OIT_DEPTH + oit_nearness.base;
    // Polygon offset does not reach a depth that the shader writes.
    vec2 forward = vec2(0.0, oit_order.rank * oit_slack.tie_slope);
#else
    float nearness = oit_placing.x * gl_FragCoord.w;
    vec2 forward = vec2(oit_order.offset_slope, oit_placing.y);
#endif
    oit_gradient = vec2(dFdx(nearness), dFdy(nearness));
    float slope = max(abs(oit_gradient.x), abs(oit_gradient.y));
    oit_ownNearness = nearness + forward.x * slope;
    oit_rankLift = forward.y * slope;
    oit_rankedNearness = nearness + oit_rankLift;
    oit_ownPlace = oit_placeOf(oit_ownNearness);
    float place = oit_placeOf(nearness);
    oit_ownSlope = max(abs(dFdx(place)), abs(dFdy(place)));
    oit_tie = oit_slack.tie_place + oit_slack.tie_slope * oit_ownSlope;
}
#endif

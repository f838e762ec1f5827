// The part of place.glsl that a vertex can do, so that each pass's fragments need not.
//
// Layers go by the window depth that the host's own draw would give them. Far away that depth is
// coarse, while clip w stays precise. So w is used while the two agree, and window depth where a
// shader has moved gl_Position.z, or where an orthographic camera has no w to go by.
#if __VERSION__ > 100 && !defined(OIT_NOT_LAST)
uniform highp vec4 oit_nearness, oit_slack, oit_order;

// x: nearness times clip w, which is linear in clip space. y: the share of its slope by which
// polygon offset and rank move the fragment forward. z: the places that rank adds. w: a level tie.
out highp vec4 oit_placing;

// `depth` is clip z, from 0 to w.
void oit_placeVertex(highp float depth, highp float w) {
    highp float window = gl_DepthRange.near * w + gl_DepthRange.diff * depth;
    highp float moved = oit_nearness.per_depth * window + oit_nearness.base * w - oit_nearness.per_w;
    highp float slack = oit_slack.nearness * max(abs(w), oit_nearness.per_w);
    // Window depth takes over by degrees, so that a rounding just past the slack makes no jump.
    highp float excess = moved - clamp(moved, -slack, slack);
    oit_placing = vec4(oit_nearness.per_w + clamp(2.0 * excess, -abs(moved), abs(moved)) + oit_order.offset * w,
                       oit_order.offset_slope + oit_order.rank * oit_slack.tie_slope,
                       oit_order.rank * oit_slack.tie_place, oit_slack.tie_place);
}
#endif

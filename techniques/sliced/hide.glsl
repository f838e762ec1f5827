// Finds the bucket behind which nothing shows, and leaves the depth of its end in the copy of the
// scene's. The early depth test then spares `shade` the lighting of what lies behind.
// Other pixels are discarded, so that a query can tell whether there is any such.
uniform highp sampler2DArray oit_map, oit_slices;
uniform vec4 oit_nearness, oit_slack;

// How many slots it takes to reach the hiding thickness, less one.
highp int oit_hidingSlot() {
    float sum = 0.0;
    highp int slot = 0;
    for (int texel = 0; texel < 4; texel++) {
        vec4 slots = oit_texelOf(oit_slices, float(texel));
        vec4 sums = sum + oit_sumsBefore(slots) + slots;
        slot += int(oit_sumOf(vec4(lessThan(sums, vec4(oit_size.hiding_thickness)))));
        sum = sums.w;
    }
    return slot;
}

vec4 oit_screen(vec2 pixel) {
    vec4 head = oit_texelOf(oit_map, 0.0);
    highp int digits = oit_digitsIn(head), slot = oit_hidingSlot();
    float next = 1.0; // the bucket that follows that slot's
    for (highp int bucket = 1; bucket < oit_bucketCount; bucket++)
        next += float(oit_firstSlotOf(bucket, digits) <= float(slot));

    const float margin = 2.0; // in cells
    float nearest = -oit_middleOf(head.x), farthest = oit_middleOf(head.y);
    float end = nearest + margin + (next * next - 1.0) / oit_bucketParts * max(farthest - nearest, 0.0);
    if (end >= farthest)
        discard;
    // The reverse of common/place.glsl.
    float place = max(((end + oit_codes) / oit_cells - oit_rankRoom) / (1.0 - oit_rankRoom), 0.0);
    float nearness = intBitsToFloat(floatBitsToInt(1.0) - int(place / oit_nearness.place_per_bit));
    gl_FragDepth = (nearness - 4.0 * oit_slack.nearness - oit_nearness.base) / oit_nearness.per_depth;
    return vec4(0.0);
}

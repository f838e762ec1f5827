// The one lit pass of `sliced`: each fragment reads how much lies in front of it.
#ifdef OIT_SHADE
uniform highp sampler2DArray oit_slices;

// x: the thickness in front, counting half of what is level. y: the thickness that is level.
vec2 oit_gather(int slice, vec4 behind) {
    vec4 thickness = texelFetch(oit_slices, ivec3(gl_FragCoord.xy, slice), 0);
    return vec2(dot(thickness, 0.5 + 0.5 * clamp(behind, -1.0, 1.0)), dot(thickness, oit_tent(behind)));
}

vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color);
    vec2 place = oit_slotOf(oit_ownKey());
    float slot = place.x, share = fract(slot);
    vec2 sums = oit_gather(0, oit_behind(slot, 0.0)) + oit_gather(1, oit_behind(slot, 4.0)) +
                oit_gather(2, oit_behind(slot, 8.0)) + oit_gather(3, oit_behind(slot, 12.0));
    // Take this fragment's own thickness back out. In a gap, nothing is level with it.
    float own = oit_thicknessOf(layer.a);
    float level = max(sums.y - own * (1.0 - 2.0 * share * (1.0 - share)), 0.0);
    float ahead = sums.x - 0.5 * (own + level);
    // What is level is taken as mixed evenly with it, so each gets a share by thickness.
    own = max(own, 0.001);
    float slab = own + level * place.y;
    float through = exp(-clamp(ahead, 0.0, 30.0)) * oit_coverOf(slab) * own / (slab * max(layer.a, 0.0009995));
    // The factor lifts faint sums clear of the coarse half floats near zero.
    return clamp(4.0 * through * layer, -65504.0, 65504.0);
}
#endif

// The one lit pass: each fragment reads from the table how much lies in front of it.
//
// A fragment lies in the gap between a near slot and a far one. The slots before those are all in
// front of it. It takes its own thickness back out of the two, and what is left is other layers'.
// If that is one layer, the way that it is split between the two slots tells exactly where it lies,
// so two layers in one gap keep their order. If it is several, the split tells where their middle
// is, and they are taken as spread evenly around that.
#ifdef OIT_SHADE
const float oit_trace = 1e-9;          // of thickness; keeps 0 / 0 away
const float oit_sumError = 0.003;      // what a few roundings to half floats leave of a sum
const float oit_leastOwn = 0.001;      // stands in for the thickness of light without cover
const float oit_leastLight = 1e-4;     // too little to see, but a normal half float
const float oit_mostSpread = 3.0;      // the most thickness that counts at a spread lump's front

// Keeps only the thickness of other layers, in the slots that the fragment shares with them.
oit_Window oit_othersAround(oit_Position position, float own) {
    float near = floor(position.slot), along = position.slot - near;
    oit_Window window = oit_windowAt(near);
    window.previous = near > position.first ? window.previous : 0.0;
    window.near = near <= position.last ? max(window.near - own * (1.0 - along), 0.0) : 0.0;
    window.far = near + 1.0 <= position.last ? max(window.far - own * along, 0.0) : 0.0;
    window.next = near + 2.0 <= position.last ? window.next : 0.0;
    return window;
}

// A slot also holds thickness from the gap on its other side. This is the part of the near and of
// the far slot that comes from the gap between them, judged by the slots across the two gaps.
vec2 oit_inGap(oit_Window others, oit_Position position) {
    vec2 across = vec2(others.far, others.near) + oit_trace;
    vec2 shares = across / (across + vec2(others.previous, others.next));
    float near = floor(position.slot);
    // A layer at a bucket's end lies on its slot, so only hidden ones can be in the gap.
    shares.x = position.holdEnds.x && near == position.first ? position.crowding : shares.x;
    shares.y = position.holdEnds.y && near + 1.0 == position.last ? position.crowding : shares.y;
    return shares * vec2(others.near, others.far);
}

struct oit_Depths {
    float ahead, level; // the thickness in front of a fragment, and that level with it
};

oit_Depths oit_depthsAt(oit_Position position, float own) {
    oit_Window others = oit_othersAround(position, own);
    vec2 inGap = oit_inGap(others, position);

    // Three lumps of thickness: just before the gap, in it, and just behind it.
    vec3 lumps = vec3(others.near - inGap.x, inGap.x + inGap.y, others.far - inGap.y);
    vec3 outer = vec3(others.previous, 0.0, others.next);
    vec3 centres = vec3(-others.previous, inGap.y, others.next) / (lumps + outer + oit_trace) + vec3(0.0, 0.0, 1.0);
    float along = fract(position.slot);
    vec3 passed = along - centres;

    // How far the middle lump is spread to each side, and how well each centre is known at best.
    float spread = min(centres.y, 1.0 - centres.y) * min(2.0 * position.crowding, 1.0);
    vec3 doubt = oit_sumError * (along * (1.0 - along) + oit_sumError) * (1.0 + own / (lumps + oit_sumError));
    vec3 blur = 2.0 * position.reach + doubt;

    vec3 level = lumps * clamp(2.0 - 2.0 * abs(passed) / blur, 0.0, 1.0);
    level.y *= blur.y / (blur.y + spread);
    vec3 apart = lumps - level;
    float inFront = clamp(0.5 + 0.5 * passed.y / (blur.y + spread), 0.0, 1.0);
    // A solid layer that is only perhaps in front must not hide the fragment for certain.
    float middle = inFront * min(apart.y, oit_mostSpread / max(1.0 - inFront, oit_trace));
    return oit_Depths(others.before + apart.x + middle, dot(level, vec3(1.0)));
}

vec4 oit_encode(vec4 color) {
    vec4 layer = oit_layerOf(color);
    float own = oit_thicknessOf(layer.a);
    oit_Span span = oit_ownSpan();
#if defined(OIT_ZONES) && !defined(OIT_SPARKS)
    oit_Position position = oit_facetPositionIn(span);
#else
    oit_Position position = oit_positionIn(span);
#endif
    oit_Depths depths = oit_depthsAt(position, own);
#ifdef OIT_ZONES
    // The table serves only from the start of the fragment's zone.
    oit_Zone zone = oit_zoneAt(position, span.digits);
    float beforeZone = oit_windowAt(zone.firstSlot).before;
    float through = oit_throughTo(zone, beforeZone) * oit_through(depths.ahead - beforeZone);
#else
    float through = oit_through(depths.ahead);
#endif
    // Layers that are level make one slab, and share its cover by thickness.
    own = max(own, oit_leastOwn);
    float slab = own + depths.level;
    through *= oit_coverOf(slab) * own / (slab * max(layer.a, oit_coverOf(oit_leastOwn)));
#ifdef OIT_SPARKS
    return vec4(through * layer.rgb, 0.0);
#else
#ifdef OIT_ZONES
    through = oit_isSpareFacet(position, span, layer.a) ? 0.0 : through;
    // A solid layer at the pixel's centre may cover none of its samples. What it seems to hide must
    // still give the paint a colour.
    through = max(through, oit_leastLight / (1.0 + length(layer.rgb)));
#endif
    return clamp(oit_lift * through * layer, -oit_greatestHalf, oit_greatestHalf);
#endif
}
#endif

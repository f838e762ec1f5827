// On a multisampled host, a layer may cover a part of a pixel. The table is made at the pixel's
// centre, so it has all of that layer or none, and dims what lies behind too much or too little.
//
// The layers at the front matter most, so the depth is cut into five zones there. Each of the first
// four ends with one of the first four buckets that hold anything. The pass `edges` multiplies up,
// sample by sample, the share of light that passes up to the end of each. The mean over the samples
// then stands in for the table on the way to the next zone.
#ifdef OIT_ZONES
const float oit_facetPixels = 0.7;

// A fragment that misses the pixel's centre is not in the table. If it lies within this many pixels'
// slope of a known layer, it is most likely the next facet of that surface, which must not dim it.
// So it goes just before that layer's slots.
oit_Position oit_facetPositionIn(oit_Span span) {
    oit_Position position = oit_positionIn(span);
    vec2 fromEnds = span.slots < 1.0 ? vec2(oit_cells) : vec2(span.inside, span.inside - span.width) / span.perCell;
    vec4 misses = abs(vec4(fromEnds, span.pastBounds));
    vec4 slots = vec4(span.firstSlot, span.isWide ? span.lastSlot : span.firstSlot, 0.0,
                      oit_firstSlotOf(oit_bucketCount - 1, span.digits));
    float least = position.inSpace ? oit_facetPixels * oit_ownSlope * oit_cells : 0.0;
    for (int i = 0; i < 4; i++) {
        if (misses[i] < least) {
            least = misses[i];
            position.slot = position.first = slots[i];
            position.last = slots[i] - 1.0;
            position.inSpace = false;
        }
    }
    return position;
}

// The slot that follows each of the first four zones.
vec4 oit_zoneEnds(highp int digits) {
    vec4 ends = vec4(oit_slotCount);
    for (highp int bucket = oit_bucketCount - 1; bucket > 0; bucket--) {
        float end = oit_firstSlotOf(bucket, digits);
        ends = end < ends.x ? vec4(end, ends.xyz) : ends;
    }
    return ends;
}

// Whether the fragment lies before each of those ends. A zone takes in the empty space behind its
// bucket, but for the first: what shows beside the nearest layer needs to know how much that covers.
bvec4 oit_precedes(oit_Position position, vec4 zoneEnds) {
    return lessThan(vec4(position.first), zoneEnds + float(position.inSpace) * vec4(0, 1, 1, 1));
}
#endif

#ifdef OIT_EDGES
vec4 oit_encode(vec4 color) {
    oit_Span span = oit_ownSpan();
    bvec4 precedes = oit_precedes(oit_facetPositionIn(span), oit_zoneEnds(span.digits));
    return 1.0 - oit_layerOf(color).a * vec4(precedes);
}
#elif defined(OIT_ZONES)
uniform highp sampler2D oit_edges;

const float oit_rounding = 2.0 / 255.0; // of what that holds

vec4 oit_meansThrough() {
    return texelFetch(oit_edges, ivec2(gl_FragCoord.xy), 0);
}

struct oit_Zone {
    float firstSlot;
    float through; // the mean over the pixel's samples, on the way to it
};

oit_Zone oit_zoneAt(oit_Position position, highp int digits) {
    vec4 ends = oit_zoneEnds(digits), through = oit_meansThrough();
    bvec4 precedes = oit_precedes(position, ends);
    oit_Zone zone = oit_Zone(0.0, 1.0);
    for (int i = 0; i < 4; i++) {
        zone.firstSlot = precedes[i] ? zone.firstSlot : ends[i];
        zone.through = precedes[i] ? zone.through : through[i];
    }
    return zone;
}

// Facets that miss the centre are not in the table, so nothing puts those of several meshes in one
// plane in order among themselves. Where such a plane is all that a pixel holds, and no outline
// changes its cover, the facets at the centre give its colour alone.
bool oit_isSpareFacet(oit_Position position, oit_Span span, float cover) {
    const float tiesInPlane = 16.0, cellsOffPlane = 16.0;
    float plane = tiesInPlane * oit_tie * oit_cells, byTable = oit_through(oit_windowAt(float(oit_slotCount)).before);
    // Where nothing shows through, the cover cannot tell of an outline. A lone mesh needs no order.
    return position.last < position.first && abs(oit_meansThrough().w - byTable) < oit_rounding &&
           min(byTable, 1.0 - cover - byTable) > oit_rounding &&
           span.pastBounds.x - span.pastBounds.y < plane && abs(span.pastBounds.x) < plane + cellsOffPlane;
}

// The mean has eight bits. Where it differs from the table by no more than its rounding, there is
// no edge, and the table is the more precise.
float oit_throughTo(oit_Zone zone, float thicknessByTable) {
    float byTable = oit_through(thicknessByTable), change = zone.through - byTable;
    return byTable + change * clamp(abs(change) / oit_rounding - 1.0, 0.0, 1.0);
}
#endif

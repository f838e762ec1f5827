// Cuts a pixel's depth into eight buckets, from near to far.
//
// The first is the cell of the nearest layer and the last that of the farthest, so a pane before
// or behind a cluster never shares a bucket with it. The other six fill the space between. The front
// shows most, so their widths grow as 3, 5, 7, 9, 11 and 13: bucket n starts n * n - 1 parts in.
//
// A bucket has a scale of its own, in grains. Those of the six are 30,720 to a bucket, which is how
// half floats come to tell apart layers that lie far closer than a cell.
#if defined(OIT_BUCKETS) || defined(OIT_MAPPED)
struct oit_Bucket {
    float index;
    bool isBound;  // the first or the last, which is one grain wide
    float grain;   // the fragment's, with its fraction
    float perCell; // grains, there
};

// `pastBounds` is how far the fragment lies behind the middles of the two bounds' cells.
oit_Bucket oit_bucketAt(vec2 pastBounds) {
    float perPart = oit_bucketParts / max(pastBounds.x - pastBounds.y - 1.0, 1.0);
    float parts = (pastBounds.x - 0.5) * perPart + 1.0, index = floor(sqrt(clamp(parts, 1.0, oit_bucketParts)));
    float grainsInPart = oit_codes / (2.0 * index + 1.0);
    float reach = 0.5 + oit_levelReach();
    bool isFirst = pastBounds.x < reach, isLast = pastBounds.y >= -reach;

    oit_Bucket bucket;
    bucket.isBound = isFirst || isLast;
    bucket.index = isFirst ? 0.0 : isLast ? float(oit_bucketCount - 1) : index;
    bucket.grain = bucket.isBound ? (isFirst ? pastBounds.x : pastBounds.y) + 0.5 : (parts - index * index) * grainsInPart;
    bucket.perCell = bucket.isBound ? 1.0 : perPart * grainsInPart;
    return bucket;
}

// `bounds` is what the pass of that name found.
vec2 oit_pastBounds(vec2 bounds) {
    return oit_ownDepth() + vec2(oit_middleOf(bounds.x), -oit_middleOf(bounds.y));
}
#endif

// Finds the nearest and the farthest grain in each of the six, by MAX blending in rgb. Alpha is
// added, and counts the layers in buckets 0 and 1, in 2 and 3, and so on.
#ifdef OIT_BUCKETS
uniform highp sampler2D oit_sum; // until `shade`, it holds the bounds

vec4 oit_encode(vec4 color) {
    oit_Bucket bucket = oit_bucketAt(oit_pastBounds(texelFetch(oit_sum, ivec2(gl_FragCoord.xy), 0).xy));
    highp int grain = int(clamp(bucket.grain, 0.0, oit_codes - 1.0));
    float nearest = oit_halfOf(int(oit_codes) - 1 - grain), farthest = oit_halfOf(grain);

    float index = oit_layerOf(color).a < oit_leastCover ? -1.0 : bucket.index;
    vec3 inFront = vec3(equal(vec3(index), vec3(1, 2, 3)));
    vec3 inBack = vec3(equal(vec3(index), vec3(4, 5, 6)));
    vec4 inPair = vec4(equal(vec4(floor(0.5 * index)), vec4(0, 1, 2, 3)));
    oit_output1 = vec4(nearest * inBack, inPair[1]);
    oit_output2 = vec4(farthest * inFront, inPair[2]);
    oit_output3 = vec4(farthest * inBack, inPair[3]);
    return vec4(nearest * inFront, inPair[0]);
}
#endif

// Cuts a pixel's depth into eight buckets, from near to far.
//
// The first is the cell of the nearest layer and the last that of the farthest, so a pane before
// or behind a cluster never shares a bucket with it. The other six fill the space between. The front
// shows most, so their widths grow as 3, 5, 7, 9, 11 and 13: bucket n starts n * n - 1 parts in.
//
// A bucket has a scale of its own, in grains. Those of the six are 30,720 to a bucket, which is how
// half floats come to tell apart layers that lie far closer than a cell.
#if defined(OIT_BUCKETS) || defined(OIT_MAPPED)
const float oit_bucketParts = 48.0;

struct oit_Bucket {
    int index;
    bool isBound; // the first or the last, which is one grain wide
    float start, grain; // in cells
};

// `bounds` is what the pass of that name found.
oit_Bucket oit_bucketAt(float depth, vec2 bounds) {
    float nearest = oit_codeOf(-bounds.x), farthest = oit_codeOf(bounds.y);
    float start = nearest + 1.0, part = max(farthest - start, 1.0) / oit_bucketParts;
    float index = floor(sqrt(clamp((depth - start) / part, 0.0, oit_bucketParts - 1.0) + 1.0));
    bool isFirst = depth < start + oit_levelReach(), isLast = depth >= farthest - oit_levelReach();

    oit_Bucket bucket;
    bucket.isBound = isFirst || isLast;
    bucket.index = isFirst ? 0 : isLast ? oit_bucketCount - 1 : int(index);
    bucket.start = isFirst ? nearest : isLast ? farthest : start + (index * index - 1.0) * part;
    bucket.grain = bucket.isBound ? 1.0 : (2.0 * index + 1.0) * part / oit_codes;
    return bucket;
}
#endif

// Finds the nearest and the farthest grain in each of the six, by MAX blending in rgb. Alpha is
// added, and counts the layers in buckets 0 and 1, in 2 and 3, and so on.
#ifdef OIT_BUCKETS
uniform highp sampler2D oit_sum; // until `shade`, it holds the bounds

vec4 oit_encode(vec4 color) {
    float depth = oit_ownDepth();
    oit_Bucket bucket = oit_bucketAt(depth, texelFetch(oit_sum, ivec2(gl_FragCoord.xy), 0).xy);
    float grain = clamp(floor((depth - bucket.start) / bucket.grain), 0.0, oit_codes - 1.0);
    float nearest = oit_halfOf(oit_codes - 1.0 - grain), farthest = oit_halfOf(grain);

    int index = oit_layerOf(color).a < oit_leastCover ? oit_bucketCount : bucket.index;
    vec3 inFront = vec3(equal(ivec3(index), ivec3(1, 2, 3)));
    vec3 inBack = vec3(equal(ivec3(index), ivec3(4, 5, 6)));
    vec4 inPair = vec4(equal(ivec4(index >> 1), ivec4(0, 1, 2, 3)));
    oit_output1 = vec4(nearest * inBack, inPair[1]);
    oit_output2 = vec4(farthest * inFront, inPair[2]);
    oit_output3 = vec4(farthest * inBack, inPair[3]);
    return vec4(nearest * inFront, inPair[0]);
}
#endif

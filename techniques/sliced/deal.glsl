// Shares the slots among a pixel's buckets, and writes the map that sliced.glsl lays out.
//
// The layers at a bucket's ends are known, and get a slot each. Any that the counts show beyond
// those are hidden somewhere between, and the spare slots go where they are likely to be.
OIT_SAMPLER oit_sum;                     // until `shade`, it holds the bounds
uniform highp sampler2DArray oit_slices; // until `slices`, it holds the buckets

// Two buckets share a count. Their hidden layers are split by the room that each has for them,
// which is its layers' span as a share of its width, plus this much even where they span nothing.
const float oit_leastRoom = 0.01;
const float oit_boundRoom = 0.02;

// With so few layers, there are slots enough for two hidden ones in every bucket that may hold them.
const float oit_fewLayers = 8.0;
const float oit_sureHidden = 2.0;

// A bucket's claim to the spare slots fades as if each layer in front of it were this thick.
const float oit_typicalThickness = 0.2;

struct oit_Bucket {
    float nearest, farthest; // grains; below zero in an empty bucket
    float known, room;
    float mostHidden, likelyHidden;
    float claim, slots;
};

oit_Bucket oit_buckets[oit_bucketCount];

// Fills in what is known and what is hidden, and returns the number of layers.
float oit_readBuckets(ivec2 pixel) {
    vec4 found[4];
    for (int i = 0; i < 4; i++)
        found[i] = texelFetch(oit_slices, ivec3(pixel, i), 0);
    for (int i = 0; i < oit_bucketCount; i++)
        oit_buckets[i] = oit_Bucket(0.0, 0.0, 1.0, oit_boundRoom, 0.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < oit_bucketCount - 2; i++) {
        float nearest = oit_codes - 1.0 - oit_codeOf(found[i / 3][i % 3]);
        float farthest = oit_codeOf(found[2 + i / 3][i % 3]);
        oit_buckets[i + 1].nearest = farthest < 0.0 ? 0.0 : nearest;
        oit_buckets[i + 1].farthest = max(farthest, 0.0);
        oit_buckets[i + 1].known = farthest < 0.0 ? 0.0 : farthest > nearest ? 2.0 : 1.0;
        oit_buckets[i + 1].room = farthest < 0.0 ? 0.0 : oit_leastRoom + (farthest - nearest) / oit_codes;
    }
    for (int i = 0; i < oit_bucketCount; i++) {
        oit_Bucket own = oit_buckets[i], partner = oit_buckets[i ^ 1];
        float hidden = max(found[i / 2].a - own.known - partner.known, 0.0);
        oit_buckets[i].mostHidden = own.known > 0.0 ? hidden : 0.0;
        oit_buckets[i].likelyHidden = hidden * own.room / max(own.room + partner.room, oit_leastRoom);
    }
    return found[0].a + found[1].a + found[2].a + found[3].a;
}

void oit_dealSlots(float sureHidden) {
    float spare = float(oit_slotCount), claims = 0.0, layersInFront = 0.0;
    for (int i = 0; i < oit_bucketCount; i++) {
        oit_Bucket bucket = oit_buckets[i];
        // Where nothing is hidden, the trace of a claim keeps the division below from failing.
        bucket.claim = (bucket.likelyHidden + 1e-6 * bucket.known) * exp(-oit_typicalThickness * layersInFront);
        bucket.slots = bucket.known + min(bucket.mostHidden, sureHidden);
        spare -= bucket.slots;
        claims += bucket.claim;
        layersInFront += bucket.known + bucket.likelyHidden;
        oit_buckets[i] = bucket;
    }
    // Rounding the running total, rather than each share, deals exactly the slots that there are.
    float due = 0.0, dealt = 0.0;
    for (int i = 0; i < oit_bucketCount; i++) {
        due += oit_buckets[i].claim * (spare / claims);
        float extra = floor(due + 0.5) - dealt;
        oit_buckets[i].slots += extra;
        dealt += extra;
    }
}

// Crowding is the share of a slot's thickness that is likely to come from hidden layers.
vec2 oit_lanesOf(oit_Bucket bucket, float sureHidden) {
    float hidden = bucket.mostHidden > sureHidden ? bucket.likelyHidden : 0.0;
    float crowding = hidden / (hidden + max(bucket.slots - 1.0, 1.0));
    int steps = int(min(crowding * oit_crowdingSteps + 0.5, oit_crowdingSteps - 1.0));
    return vec2(oit_halfOf(bucket.nearest), oit_halfOf(bucket.farthest)) *
           (1.0 - 2.0 * vec2(steps & 1, steps >> 1));
}

// The last bucket always has a slot, so a lane's first digit is below 15, and the lane is a code.
vec2 oit_lastSlots() {
    vec2 lanes = vec2(0.0);
    float lastSlot = -1.0;
    for (int i = 0; i < oit_bucketCount; i++) {
        lastSlot += oit_buckets[i].slots;
        lanes[i / oit_digitsInLane] = lanes[i / oit_digitsInLane] * float(1 << oit_digitBits) + lastSlot;
    }
    return vec2(oit_halfOf(lanes.x - oit_codes), oit_halfOf(lanes.y - oit_codes));
}

vec4 oit_screen(vec2 pixel) {
    float sureHidden = oit_readBuckets(ivec2(pixel)) <= oit_fewLayers ? oit_sureHidden : 0.0;
    oit_dealSlots(sureHidden);
    oit_output1 = vec4(oit_lanesOf(oit_buckets[1], sureHidden), oit_lanesOf(oit_buckets[2], sureHidden));
    oit_output2 = vec4(oit_lanesOf(oit_buckets[3], sureHidden), oit_lanesOf(oit_buckets[4], sureHidden));
    oit_output3 = vec4(oit_lanesOf(oit_buckets[5], sureHidden), oit_lanesOf(oit_buckets[6], sureHidden));
    return vec4(oit_fetch(oit_sum, pixel).xy, oit_lastSlots());
}

// Shares the slots among a pixel's buckets.
//
// The layers at a bucket's ends are known, and get a slot each. Any that the counts show beyond
// those are hidden somewhere between, and the spare slots go where they are likely to be.

// Two buckets share a count. Their hidden layers are split by the room that each has for them,
// which is its layers' span as a share of its width, plus this much even where they span nothing.
const float oit_leastRoom = 0.01;
const float oit_boundRoom = 0.02;

// With so few layers, there are slots enough for two hidden ones in every bucket that may hold them.
const float oit_fewLayers = 8.0;
const float oit_sureHidden = 2.0;

// A bucket's claim to the spare slots fades as if each layer in front of it were this thick.
const float oit_typicalThickness = 0.2;

// Each lane is a bucket: the even ones in one of these, and the odd ones in another. So the same lane
// of the two is a pair that shares a count. Arrays would do, but some drivers index them slowly.
struct oit_Buckets {
    vec4 nearest, farthest; // grains
    vec4 known, room;
    vec4 mostHidden, likelyHidden;
    vec4 slots;
};

vec4 oit_codesOf(vec4 stored) {
    return vec4(oit_codeOf(stored.x), oit_codeOf(stored.y), oit_codeOf(stored.z), oit_codeOf(stored.w));
}

// Takes what the pass `buckets` found, but for the lane of a bound.
oit_Buckets oit_readBuckets(vec4 nearest, vec4 farthest, bvec4 isBound) {
    oit_Buckets buckets;
    vec4 used = vec4(greaterThan(farthest, vec4(0.0)));
    buckets.nearest = used * (oit_codes - 1.0 - oit_codesOf(nearest));
    buckets.farthest = used * oit_codesOf(farthest);
    vec4 width = buckets.farthest - buckets.nearest;
    buckets.known = mix(used + min(width, 1.0), vec4(1.0), vec4(isBound));
    buckets.room = mix(used * oit_leastRoom + width / oit_codes, vec4(oit_boundRoom), vec4(isBound));
    return buckets;
}

// Gives each bucket the slots that it is sure of.
void oit_hide(inout oit_Buckets buckets, vec4 hidden, vec4 room, float sureHidden) {
    buckets.mostHidden = hidden * min(buckets.known, 1.0);
    buckets.likelyHidden = buckets.room * (hidden / room);
    buckets.slots = buckets.known + min(buckets.mostHidden, sureHidden);
}

// Where nothing is hidden, the trace of a claim keeps a division from failing.
vec4 oit_claimsOf(oit_Buckets buckets, vec4 layersInFront) {
    return (buckets.likelyHidden + 1e-6 * buckets.known) * exp(-oit_typicalThickness * layersInFront);
}

void oit_dealSpareSlots(inout oit_Buckets even, inout oit_Buckets odd) {
    vec4 inEven = even.known + even.likelyHidden;
    vec4 inFront = oit_sumsBefore(inEven + odd.known + odd.likelyHidden);
    vec4 evenClaims = oit_claimsOf(even, inFront), claims = evenClaims + oit_claimsOf(odd, inFront + inEven);
    float spare = float(oit_slotCount) - oit_sumOf(even.slots + odd.slots), perClaim = spare / oit_sumOf(claims);
    // Rounding the running total, rather than each share, deals exactly the slots that there are.
    vec4 due = oit_sumsBefore(claims);
    vec4 beforeEven = floor(due * perClaim + 0.5), beforeOdd = floor((due + evenClaims) * perClaim + 0.5);
    even.slots += beforeOdd - beforeEven;
    odd.slots += vec4(beforeEven.yzw, spare) - beforeOdd;
}

// What runs around the user's code.
//
// A mark names one layer of a pixel by its key, which is its place as a whole number, and by its
// rank. Marks lie in depth textures, as the bits of floats that are least for the nearest key and
// then for the highest rank. With OIT_CLIP, only fragments between two marks stay. That one test
// serves both peeling and refraction.
#if defined(OIT_CLIP) || defined(OIT_NEAREST)
uniform vec4 oit_clip, oit_mark;

const highp int oit_ranks = 128;
const highp int oit_leastMark = 0x1f000000; // leaves room for 2^22 keys below 1.0, which is no mark

highp int oit_markKeyOf(float place) {
    return int(place * oit_clip.keys);
}
#endif

#ifdef OIT_CLIP
uniform highp sampler2D oit_front, oit_back;

struct oit_Mark {
    highp int key, rank;
};

oit_Mark oit_markAt(highp sampler2D marks, vec2 pixel) {
    float mark = texelFetch(marks, min(ivec2(pixel), textureSize(marks, 0) - 1), 0).r;
    highp int bits = floatBitsToInt(mark) - oit_leastMark;
    return oit_Mark(bits / oit_ranks, oit_ranks - 1 - bits % oit_ranks);
}

oit_Mark oit_markIn(highp sampler2D marks) {
    return oit_markAt(marks, oit_hostPixel());
}

// A mark is made at its pixel's centre. `reach` is how many pixels from there the fragment may lie.
bool oit_isBehind(oit_Mark mark, float reach) {
    highp int key = oit_markKeyOf(oit_ownPlace), slack = 1 + oit_markKeyOf(reach * oit_ownSlope);
    // The program that made the mark may also have rounded one key apart.
    bool pastTie = key > mark.key + slack + oit_markKeyOf(oit_mark.ordered * oit_tie);
    return pastTie || (key >= mark.key - slack && int(oit_order.rank) < mark.rank);
}

void oit_clipFragment() {
    oit_Mark back = oit_markIn(oit_back);
    if (oit_clip.has_front > 0.0 && !oit_isBehind(oit_markIn(oit_front), oit_mark.front_reach) ||
        oit_clip.has_back > 0.0 && oit_isBehind(back, oit_mark.back_reach) ||
        oit_clip.has_back > 1.0 && back.key > oit_markKeyOf(1.0))
        discard;
#ifdef OIT_FACE
    bool isSliver = oit_markKeyOf(oit_ownPlace + oit_mark.back_reach * oit_ownSlope + oit_tie) < back.key;
    if (oit_clip.part == (isSliver ? 1.0 : 2.0))
        discard;
#endif
}

// Derivatives are undefined after a neighbour's discard.
#if defined(OIT_NO_DERIVATIVES) && !defined(OIT_WRITES_DEPTH)
#define OIT_CLIP_FIRST
#endif
#endif

void oit_before() {
#ifdef OIT_WRITES_DEPTH
    OIT_DEPTH = gl_FragCoord.z;
#elif defined(OIT_PLACES) || defined(OIT_CLIP)
    oit_locate();
#endif
#ifdef OIT_CLIP_FIRST
    oit_clipFragment();
#endif
}

void oit_after() {
#if defined(OIT_WRITES_DEPTH) && __VERSION__ > 100
#if defined(OIT_PLACES) || defined(OIT_CLIP)
    oit_locate();
#endif
    // GL's nudge toward the eye does not reach a depth that the shader writes.
    if (oit_slack.nudge > 0.0 && oit_view.logarithmic_far > 0.0)
        OIT_DEPTH -= oit_slack.nudge * fwidth(OIT_DEPTH) + 2e-7;
#endif
#if defined(OIT_CLIP) && !defined(OIT_CLIP_FIRST)
    oit_clipFragment();
#endif
}

/* The numbers that a planner works with. oit.json carries them as `tuning`, under these names. */
#ifndef OIT_TUNING_H
#define OIT_TUNING_H

/* clang-format off */
#define OIT_TUNING(NUMBER) \
    /* The most keys that a mark has room for. */ \
    NUMBER(most_keys, 0x1p22f) \
    /* Finer keys would part layers of one plane by the rasteriser's rounding. */ \
    NUMBER(bits_per_key, 64) \
    NUMBER(keys_per_tie, 4) \
    /* The least step in place that `sliced` tells apart. */ \
    NUMBER(least_tie, 1 / 368640.0f) \
    /* Between window depth and what clip w gives for it. */ \
    NUMBER(depth_rounding, 0x1p-21f) \
    /* The polygon offset of layers. Two meshes of one plane differ by the rasteriser's snapping, \
     * and by up to half a pixel's slope where the depth is one sample of several. */ \
    NUMBER(nudge_units, 2) \
    NUMBER(nudge_slope, 0.03125f) \
    NUMBER(multisampled_nudge_slope, 0.6f) \
    /* In pixels: how far from a face's mark a sample, or a halved texel, may lie. */ \
    NUMBER(face_reach, 1.5f) \
    /* The answers in a row that must miss a face before frames stop expecting it. */ \
    NUMBER(face_patience, 16) \
    /* The most that a filter brightens by, where that is ordered. */ \
    NUMBER(most_gain, 1000) \
    /* The defaults of oit_frame. */ \
    NUMBER(layers, 8) \
    NUMBER(curve_scale, 10) \
    NUMBER(curve_near, 10) \
    NUMBER(curve_far, 200) \
    NUMBER(curve_min, 0.01f) \
    NUMBER(curve_max, 1000)

#define OIT_TUNING_MEMBER(name, value) float name; /* NOLINT(bugprone-macro-parentheses) */
#define OIT_TUNING_VALUE(name, value) value,
static const struct { OIT_TUNING(OIT_TUNING_MEMBER) } oit_tuning = {OIT_TUNING(OIT_TUNING_VALUE)};
/* clang-format on */

#endif

#include "languages.h"

#include "support.h"

enum {
    SINCE_120 = HAS_FREE_LOOPS | HAS_ARRAY_VALUES | HAS_TRANSPOSE | HAS_ARRAY_RESULTS |
                HAS_ARRAY_ASSIGNMENT,
    SINCE_130 =
        SINCE_120 | HAS_IN_OUT | HAS_SWITCH | HAS_REMAINDER | HAS_INTEGER_MATHS | HAS_ROUNDING,
    SINCE_330 = SINCE_130 | HAS_BLOCKS | HAS_LOCATIONS,
    DESKTOP = HAS_CONVERSIONS | HAS_OVERLOADS
};

/* clang-format off */
const Dialect dialects[] = {
    {"100", HEADLESS_GLES3, HAS_PRECISION | HAS_OVERLOADS | HAS_ARRAY_RESULTS,
     {"smooth", "sample", "texture", "round", "layout", "uint"}},
    {"300 es", HEADLESS_GLES3, SINCE_330 | HAS_PRECISION,
     {"texture1D", "noise1", "average", "shared", "distance", "reflect"}},
    {"330", HEADLESS_GL33, SINCE_330 | DESKTOP,
     {"sample", "patch", "resource", "distance", "packHalf2x16", "buffer"}},
    {"110", HEADLESS_GL33, HAS_FREE_LOOPS,
     {"smooth", "flat", "texture", "transpose", "centroid", "filter"}},
    {"120", HEADLESS_GL33, SINCE_120 | HAS_CONVERSIONS,
     {"smooth", "active", "texture", "inverse", "uint", "common"}},
    {"130", HEADLESS_GL33, SINCE_130 | DESKTOP,
     {"sample", "inverse", "readonly", "determinant", "length", "patch"}},
    {"150", HEADLESS_GL33, SINCE_130 | HAS_BLOCKS | DESKTOP,
     {"sample", "restrict", "floatBitsToInt", "noise", "subroutine", "coherent"}},
};

const Target targets[OIT_TARGET_COUNT] = {
    {"es300", OIT_TARGET_ES300, HEADLESS_GLES3, 0},
    {"gl330", OIT_TARGET_GL330, HEADLESS_GL33, 0},
    {"es100", OIT_TARGET_ES100, HEADLESS_GLES3,
     HAS_FREE_LOOPS | HAS_ARRAY_VALUES | HAS_INTEGER_MATHS | HAS_ROUNDING | HAS_BLOCKS},
};
/* clang-format on */

const int dialect_count = COUNT_OF(dialects);

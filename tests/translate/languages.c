#include "languages.h"

#include "support.h"

enum {
    SINCE_120 = HAS_FREE_LOOPS | HAS_ARRAY_VALUES | HAS_TRANSPOSE | HAS_ARRAY_RESULTS |
                HAS_ARRAY_ASSIGNMENT,
    SINCE_130 =
        SINCE_120 | HAS_IN_OUT | HAS_SWITCH | HAS_REMAINDER | HAS_INTEGER_MATHS | HAS_ROUNDING,
    SINCE_330 = SINCE_130 | HAS_BLOCKS | HAS_LOCATIONS,
    SINCE_400 = SINCE_330 | HAS_BIT_FUNCTIONS | HAS_FMA | HAS_SAMPLER_INDEXING | HAS_DOUBLES,
    SINCE_420 = SINCE_400 | HAS_LOCATED_VARYINGS | HAS_LISTS | HAS_BINDINGS,
    SINCE_430 = SINCE_420 | HAS_NESTED_ARRAYS | HAS_STORAGE,
    SINCE_ES310 = SINCE_330 | HAS_PRECISION | HAS_BIT_FUNCTIONS | HAS_BINDINGS |
                  HAS_LOCATED_VARYINGS | HAS_NESTED_ARRAYS | HAS_STORAGE,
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
    {"310 es", HEADLESS_GLES3, SINCE_ES310,
     {"fma", "textureQueryLod", "min3", "average", "dFdxFine", "noise1"}},
    {"320 es", HEADLESS_GLES3, SINCE_ES310 | HAS_FMA | HAS_SAMPLER_INDEXING,
     {"textureQueryLevels", "pack32", "imageSamples", "average", "distance", "noise2"}},
    {"400", HEADLESS_GL45, SINCE_400 | DESKTOP,
     {"buffer", "imageSize", "atomicAdd", "restrict", "packHalf2x16", "reflect"}},
    {"410", HEADLESS_GL45, SINCE_400 | HAS_LOCATED_VARYINGS | DESKTOP,
     {"buffer", "imageLoad", "coherent", "dFdxFine", "memoryBarrier", "distance"}},
    {"420", HEADLESS_GL45, SINCE_420 | DESKTOP,
     {"buffer", "imageSize", "atomicMin", "textureSamples", "average", "reflect"}},
    {"430", HEADLESS_GL45, SINCE_430 | DESKTOP,
     {"fwidthFine", "imageSize", "distance", "average", "textureGather", "noise"}},
    {"450", HEADLESS_GL45, SINCE_430 | DESKTOP,
     {"nonprivate", "imageSize", "distance", "average", "anyInvocation", "sampler"}},
};

const Target targets[OIT_TARGET_COUNT] = {
    {"es300", OIT_TARGET_ES300, HEADLESS_GLES3, HAS_NESTED_ARRAYS | HAS_STORAGE | HAS_DOUBLES, true},
    {"gl330", OIT_TARGET_GL330, HEADLESS_GL33, HAS_NESTED_ARRAYS | HAS_STORAGE | HAS_DOUBLES, true},
    {"es310", OIT_TARGET_ES310, HEADLESS_GLES3, HAS_DOUBLES, false},
    {"es320", OIT_TARGET_ES320, HEADLESS_GLES3, HAS_DOUBLES, false},
    {"gl410", OIT_TARGET_GL410, HEADLESS_GL45, HAS_NESTED_ARRAYS | HAS_STORAGE, false},
    {"gl450", OIT_TARGET_GL450, HEADLESS_GL45, 0, false},
    {"es100", OIT_TARGET_ES100, HEADLESS_GLES3,
     HAS_FREE_LOOPS | HAS_ARRAY_VALUES | HAS_INTEGER_MATHS | HAS_ROUNDING | HAS_BLOCKS |
     HAS_BIT_FUNCTIONS | HAS_NESTED_ARRAYS | HAS_STORAGE | HAS_DOUBLES, false},
};
/* clang-format on */

const int dialect_count = COUNT_OF(dialects);

/* The versions of GLSL that oitc reads or writes, each as one row of a table. Code asks a row what
 * it has, never which row it is. */
#ifndef OITC_LANGUAGE_H
#define OITC_LANGUAGE_H

#include "base/arena.h"
#include "oit.h"

typedef enum Profile { PROFILE_ES, PROFILE_DESKTOP } Profile;

typedef enum Feature {
    /* Precision qualifiers count, and some types have no default. */
    FEATURE_PRECISION = 1 << 0,
    /* `in` and `out` with their qualifiers, in place of `attribute`, `varying` and gl_FragColor. */
    FEATURE_IN_OUT = 1 << 1,
    /* `texture2D` and its kin. */
    FEATURE_OLD_LOOKUPS = 1 << 2,
    /* `texture` and its kin, derivatives and gl_FragDepth, with no extension. */
    FEATURE_NEW_BUILT_INS = 1 << 3,
    /* packHalf2x16 and its kin, with no extension. */
    FEATURE_PACKING = 1 << 4,
    FEATURE_SWITCH = 1 << 5,
    /* Any loop and any index, where WebGL 1 wants those that can be unrolled. */
    FEATURE_FREE_LOOPS = 1 << 6,
    /* A loop's index may choose from an array of samplers. */
    FEATURE_SAMPLER_INDEXING = 1 << 7,
    /* `float[3] name` as well as `float name[3]`, and `1.0f` as well as `1.0`. */
    FEATURE_NEW_SPELLINGS = 1 << 8,
    FEATURE_UNIFORM_BLOCKS = 1 << 9,
    FEATURE_UNIFORM_INITIALISERS = 1 << 10,
    /* `layout(binding = N)`. */
    FEATURE_BINDINGS = 1 << 11,
    /* A vertex output may be invariant while the fragment input is not. */
    FEATURE_LONE_INVARIANCE = 1 << 12,
    /* No global may have the name of a built-in function. */
    FEATURE_SEALED_FUNCTIONS = 1 << 13,
    /* gl_FragCoord and others may be declared again, with a layout. */
    FEATURE_REDECLARATIONS = 1 << 14,
    /* A backslash carries a // comment to the next line. */
    FEATURE_CONTINUED_COMMENTS = 1 << 15,
    /* `#line N` numbers the next line N, not N + 1. */
    FEATURE_EXACT_LINE = 1 << 16,
    /* `%`, and arrays that are constructed or assigned whole. */
    FEATURE_NEW_OPERATORS = 1 << 17,
    FEATURE_UNIFORM_LOCATIONS = 1 << 18,
    /* Storage blocks, images and atomic counters. */
    FEATURE_STORAGE = 1 << 19,
    FEATURE_VARYING_BLOCKS = 1 << 20,
    FEATURE_GEOMETRY = 1 << 21,
    FEATURE_TESSELLATION = 1 << 22,
    /* Any index that is the same throughout a draw may choose from an array of samplers. */
    FEATURE_DYNAMIC_SAMPLERS = 1 << 23,
    FEATURE_ARRAYS_OF_ARRAYS = 1 << 24,
    FEATURE_DOUBLES = 1 << 25,
    /* `sample`, gl_SampleID and their kin. */
    FEATURE_SAMPLE_SHADING = 1 << 26,
    /* Shaders for Vulkan are written in it, with their sets and their looser matching of stages. */
    FEATURE_VULKAN = 1 << 27
} Feature;

typedef struct Language {
    int version; /* as #version gives it */
    Profile profile;
    unsigned features;
    /* The target whose language this is. A version that is no target is read as that one. */
    oit_target target;
    /* Plain names to every driver, which glslang takes for keywords or built-ins. */
    const char *glslang_reserved;
} Language;

static inline bool language_has(const Language *language, Feature feature)
{
    return (language->features & feature) != 0;
}

const Language *target_language(oit_target target);

/* "es310, es320 and gl450": the targets that have it. */
const char *targets_with(Arena *arena, Feature feature);

/* NULL if oitc does not read it. */
const Language *find_language(int version, Profile profile);

extern const char *const target_names[OIT_TARGET_COUNT];

#endif

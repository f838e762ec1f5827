/* What the tests know of GLSL's versions and of oitc's targets. It is written apart from the
 * compiler's own table, so that the two cannot share a mistake. A new row is tested at once. */
#ifndef TRANSLATE_LANGUAGES_H
#define TRANSLATE_LANGUAGES_H

#include "headless.h"
#include "oit.h"

/* What a random program may use. */
typedef enum Ability {
    HAS_PRECISION = 1 << 0,
    HAS_IN_OUT = 1 << 1, /* and `texture` */
    HAS_LOCATIONS = 1 << 2,
    HAS_SWITCH = 1 << 3,
    HAS_CONVERSIONS = 1 << 4, /* implicit ones */
    HAS_REMAINDER = 1 << 5,
    HAS_TRANSPOSE = 1 << 6,
    HAS_FREE_LOOPS = 1 << 7,    /* `while`, `do`, and any bound or index */
    HAS_ARRAY_VALUES = 1 << 8,  /* within expressions */
    HAS_INTEGER_MATHS = 1 << 9, /* uint, bits, and functions of integers */
    HAS_ROUNDING = 1 << 10,
    HAS_BLOCKS = 1 << 11,
    HAS_OVERLOADS = 1 << 12,        /* of built-in functions */
    HAS_ARRAY_RESULTS = 1 << 13,    /* as `inout` parameters */
    HAS_ARRAY_ASSIGNMENT = 1 << 14, /* and initialisers */
    HAS_BIT_FUNCTIONS = 1 << 15,    /* bitCount, ldexp and their kin */
    HAS_FMA = 1 << 16,              /* and `precise` */
    HAS_SAMPLER_INDEXING = 1 << 17, /* by a uniform */
    HAS_LISTS = 1 << 18,            /* in braces, and 4.20's other spellings */
    HAS_BINDINGS = 1 << 19,
    HAS_LOCATED_VARYINGS = 1 << 20,
    HAS_NESTED_ARRAYS = 1 << 21,
    HAS_STORAGE = 1 << 22,
    HAS_DOUBLES = 1 << 23
} Ability;

typedef struct Dialect {
    const char *version; /* what follows #version */
    HeadlessApi api;     /* that runs it as written */
    unsigned abilities;
    const char *free_words[6]; /* names here, which other versions have taken */
} Dialect;

typedef struct Target {
    const char *name;
    oit_target target;
    HeadlessApi api;
    unsigned lacks; /* the abilities for which oitc may refuse a shader */
    bool adopts;    /* oit_wrap raises old text to it */
} Target;

extern const Dialect dialects[];
extern const int dialect_count;
extern const Target targets[OIT_TARGET_COUNT]; /* es100 comes last */

#endif

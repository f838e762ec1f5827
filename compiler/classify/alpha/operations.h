/* The few scalar operations that every instruction is broken into, and their effect on ranges. */
#ifndef OITC_OPERATIONS_H
#define OITC_OPERATIONS_H

#include "classify/alpha/range.h"

typedef enum Operation {
    /* Leaves, whose range is given. */
    OPERATION_CONSTANT,
    OPERATION_INPUT,   /* a uniform or a varying */
    OPERATION_SAMPLER, /* a uniform that is one */
    OPERATION_UNKNOWN,
    OPERATION_PROVISIONAL, /* unknown, but a closer look at calls and loops may tell more */
    /* Texture lookups. */
    OPERATION_PAIR,         /* has no value: it makes equal lookups one node */
    OPERATION_TEXEL_ALPHA,  /* sampler, coordinates, whether it fetches from level 0 */
    OPERATION_TEXEL_COLOUR, /* that lookup's alpha, channel */
    /* Logic. */
    OPERATION_LESS,
    OPERATION_EQUAL,
    OPERATION_NOT,
    OPERATION_AND,
    OPERATION_SELECT,
    /* Arithmetic on one operand. */
    OPERATION_NARROW, /* to mediump */
    OPERATION_WRAP,   /* an integer result, which may overflow */
    OPERATION_WRAP_UNSIGNED,
    OPERATION_NEGATE,
    OPERATION_ABSOLUTE,
    OPERATION_SQUARE,
    OPERATION_FLOOR,
    OPERATION_TRUNCATE,
    OPERATION_ROUND,
    OPERATION_FRACTION,
    OPERATION_ROOT,
    OPERATION_EXP2,
    OPERATION_WAVE,   /* sin or cos, which a second operand tells apart */
    OPERATION_SMOOTH, /* smoothstep's polynomial, of 0 to 1 */
    /* On two. */
    OPERATION_ADD,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_MINIMUM,
    OPERATION_POWER,
    /* On three. */
    OPERATION_MIX
} Operation;

/* For logic and arithmetic. `narrow`: a device may use half floats, and 16-bit integers. */
Range operate(Operation operation, bool narrow, const Range *a, const Range *b, const Range *c);

#endif

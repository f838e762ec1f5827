/* Random pairs of shaders for canvas.h, whose picture the GLSL specifications fix to the last bit.
 *
 * Every number is a small multiple of 1/4, so all arithmetic is exact, and no branch hangs on
 * rounding. The code notes values as it runs, and the colour is a hash of all that was noted. */
#ifndef TRANSLATE_RANDOM_PROGRAM_H
#define TRANSLATE_RANDOM_PROGRAM_H

#include "languages.h"
#include "support.h"

typedef struct RandomProgram {
    const char *vertex, *fragment;
    unsigned used; /* abilities */
} RandomProgram;

/* It uses only `abilities`, which the dialect must have. */
RandomProgram random_program(Random *random, const Dialect *dialect, unsigned abilities);

#endif

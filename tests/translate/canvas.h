/* Draws a pair of shaders on real GL, as one point on each pixel of a small picture.
 *
 * The attribute `a_cell` is the pixel's column and row. Every uniform of type float, vec4 or int,
 * and every uniform or storage block at binding 0, holds the same few numbers. A sampler2D reads a
 * pattern, and a sampler2DShadow a depth of 0.5. */
#ifndef TRANSLATE_CANVAS_H
#define TRANSLATE_CANVAS_H

#include "stages.h"

enum { CANVAS_SIZE = 8 };

typedef struct Drawing {
    const char *failure; /* the driver's log, or NULL */
    const char *vertex, *fragment;
    unsigned char pixels[CANVAS_SIZE][CANVAS_SIZE][4]; /* by row from the bottom, then column */
} Drawing;

Drawing draw_as_written(HeadlessApi api, const char *vertex, const char *fragment);

/* The material's plain variant. */
Drawing draw_as_emitted(const Target *target, const oitc_material *material);

/* As oit_wrap raises the text, with no encoder. */
Drawing draw_as_adopted(const Target *target, const char *vertex, const char *fragment);

/* NULL if both were drawn and are the same; otherwise what is wrong. */
const char *find_difference(const Drawing *expected, const Drawing *drawn);

/* In the current context. Gives the log of what failed, or NULL. */
const char *link_pair(unsigned program, const char *vertex, const char *fragment);

/* As the material "pair". */
const oitc_result *compile_pair(const char *vertex, const char *fragment, unsigned target_bits);

#endif

/* Boxes and random numbers, for everything that places objects. */
#ifndef VIEWER_SPACE_H
#define VIEWER_SPACE_H

#include <cglm/struct.h>
#include <stdint.h>

typedef struct Box {
    vec3s low, high;
} Box;

enum { BOX_CORNERS = 8 };

Box box_empty(void);
Box box_with(Box box, vec3s point);

/* Bit i of `corner` picks the high side on axis i. */
vec3s box_corner(Box box, int corner);
vec3s box_centre(Box box);
bool boxes_overlap(Box a, Box b);

/* The same numbers on every machine, so that a seed names one picture. */
typedef struct Dice {
    uint64_t state;
} Dice;

/* From -1 to 1. */
float dice_signed(Dice *dice);

/* Items are at most 128 bytes each. */
void dice_shuffle(Dice *dice, void *items, int count, size_t item_size);

#endif

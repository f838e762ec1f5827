#include "scene/space.h"

#include <float.h>
#include <string.h>

Box box_empty(void)
{
    return (Box){glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
}

Box box_with(Box box, vec3s point)
{
    return (Box){glms_vec3_minv(box.low, point), glms_vec3_maxv(box.high, point)};
}

vec3s box_corner(Box box, int corner)
{
    vec3s point = box.low;
    for (int axis = 0; axis < 3; axis++)
        if (corner >> axis & 1)
            point.raw[axis] = box.high.raw[axis];
    return point;
}

bool boxes_overlap(Box a, Box b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.high.raw[axis] < b.low.raw[axis] || a.low.raw[axis] > b.high.raw[axis])
            return false;
    return true;
}

vec3s box_centre(Box box)
{
    return glms_vec3_center(box.low, box.high);
}

/* Knuth's 64-bit congruential generator. Its low bits are poor, so they are folded away. */
static uint32_t dice_bits(Dice *dice)
{
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((dice->state ^ dice->state >> 29) * 6364136223846793005U) >> 32);
}

float dice_signed(Dice *dice)
{
    return (float)(dice_bits(dice) / 2147483648.0 - 1);
}

void dice_shuffle(Dice *dice, void *items, int count, size_t item_size)
{
    char held[128];
    for (int left = count; left > 1; left--) {
        char *last = (char *)items + (size_t)(left - 1) * item_size;
        char *chosen = (char *)items + dice_bits(dice) % (uint32_t)left * item_size;
        memcpy(held, last, item_size);
        memmove(last, chosen, item_size);
        memcpy(chosen, held, item_size);
    }
}

/* Rectangles of pixels. */
#include "plan/plan.h"

#include <string.h>

static void confine_span(int *start, int *size, int least, int most)
{
    int end = *start + *size < most ? *start + *size : most;
    *start = *start > least ? *start : least;
    *size = end > *start ? end - *start : 0;
}

OIT_INTERNAL void oit_confine(oit_box *box, const oit_box *bounds)
{
    confine_span(&box->x, &box->width, bounds->x, bounds->x + bounds->width);
    confine_span(&box->y, &box->height, bounds->y, bounds->y + bounds->height);
}

OIT_INTERNAL void oit_grow(oit_box *box, int margin)
{
    box->x -= margin;
    box->y -= margin;
    box->width += 2 * margin;
    box->height += 2 * margin;
}

static int floor_half(int value)
{
    return (value - (value & 1)) / 2;
}

OIT_INTERNAL void oit_halve(oit_box *box)
{
    box->x = floor_half(box->x);
    box->y = floor_half(box->y);
    box->width = floor_half(box->width + 1);
    box->height = floor_half(box->height + 1);
}

OIT_INTERNAL void oit_centres_of(const oit_box *box, float per_width, float per_height, void *value)
{
    const float centres[4] = {((float)box->x + 0.5f) * per_width,
                              ((float)box->y + 0.5f) * per_height,
                              ((float)(box->x + box->width) - 0.5f) * per_width,
                              ((float)(box->y + box->height) - 0.5f) * per_height};
    memcpy(value, centres, sizeof centres);
}

/* What `exact` borrows, for the layers that it has not peeled, and what `sliced-half` does. */
#ifndef OIT_SLICED_H
#define OIT_SLICED_H

#include "common/common.h"

OIT_INTERNAL_DATA const oit_step oit_sliced_steps[6];
OIT_INTERNAL_DATA const oit_program_row oit_sliced_screen; /* gives their light and cover */

OIT_INTERNAL_DATA const oit_blending_row oit_max, oit_max_and_add;
OIT_INTERNAL_DATA const oit_program_row oit_bounds_encoder;

/* Finds the nearest and the farthest layer. It starts from the least half float. */
#define OIT_BOUNDS_STEP(buffer)                                                                    \
    {                                                                                              \
        .name = "bounds", .program = &oit_bounds_encoder, .blending = &oit_max,                    \
        .targets = {buffer}, .clear_value = -65504, .classes = OIT_COVERING_CLASSES,               \
        .flags = OIT_STEP_CLEAR                                                                    \
    }

#endif

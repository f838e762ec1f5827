/* What `exact` borrows, for the layers that it has not peeled. */
#ifndef OIT_SLICED_H
#define OIT_SLICED_H

#include "common/common.h"

OIT_INTERNAL_DATA const oit_step oit_sliced_steps[5];
OIT_INTERNAL_DATA const oit_program_row oit_sliced_screen; /* gives their light and cover */

#endif

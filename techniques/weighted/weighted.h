/* What `weighted-half` borrows. */
#ifndef OIT_WEIGHTED_H
#define OIT_WEIGHTED_H

#include "common/common.h"

OIT_INTERNAL_DATA const oit_buffer_row oit_weighted_sum, oit_weighted_thickness;
OIT_INTERNAL_DATA const oit_step oit_weighted_steps[3], oit_additive_steps[1];

#endif

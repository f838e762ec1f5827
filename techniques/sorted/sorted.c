/* `sorted`: plain blending, in the order in which the host draws. Every device runs it. */
#include "common/common.h"

static const oit_step sorted_first_steps[] = {{.name = "solid",
                                               .program = &oit_common_programs[OIT_ENCODER_SOLID],
                                               .classes = OIT_SOLID_CLASSES,
                                               .flags = OIT_STEP_WRITES_DEPTH},
                                              {.name = "depth",
                                               .program = &oit_common_programs[OIT_ENCODER_DEPTH],
                                               .classes = OIT_BIT(OIT_CLASS_PREPASS),
                                               .flags = OIT_STEP_WRITES_DEPTH | OIT_STEP_NO_COLOR}};

static const oit_step sorted_steps[] = {{.name = "blend",
                                         .program = &oit_common_programs[OIT_ENCODER_BLEND],
                                         .blending = &oit_over,
                                         .classes = OIT_LAYER_CLASSES,
                                         .flags = OIT_STEP_BACK_TO_FRONT}};

OIT_INTERNAL const oit_technique_row oit_sorted_technique = {
    .name = "sorted",
    .first = {OIT_STEPS(sorted_first_steps)},
    .groups = {{OIT_STEPS(sorted_steps)}},
    .id = OIT_SORTED,
};

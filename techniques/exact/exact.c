/* `exact`: depth peeling, the reference. Each round marks the nearest layer that is left, draws it
 * alone, and puts it under those before it. `sliced` draws what is left after the last round. */
#include "sliced/sliced.h"

#include "embedded_exact.h"

static const oit_blending_row under_blending = {"under",
                                                {OIT_FUNC_ADD, OIT_FUNC_ADD,
                                                 OIT_ONE_MINUS_DST_ALPHA, OIT_ONE,
                                                 OIT_ONE_MINUS_DST_ALPHA, OIT_ONE}};

static const oit_buffer_row peel_buffer = {
    .sampler = "oit_peel", .format = OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row ranked_buffer = {
    .sampler = "oit_ranked", .format = OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row peeled_buffer = {
    .sampler = "oit_peeled", .format = OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row layer_buffer = {
    .sampler = "oit_layer", .format = OIT_FORMAT_KEY, .channels = 4};

static const oit_program_row layer_encoder = {.name = "layer",
                                              .define = "#define OIT_LAYER\n",
                                              .templates =
                                                  OIT_TEMPLATES(embedded_peeled_layer_glsl)};
static const oit_program_row under_screen = {.name = "under",
                                             .define = "#define OIT_UNDER\n",
                                             .templates = OIT_TEMPLATES(embedded_peeled_layer_glsl),
                                             .reads = {&layer_buffer}};

static const oit_program_row stack_encoder = {.name = "stack",
                                              .define = "#define OIT_STACK\n",
                                              .templates = OIT_TEMPLATES(embedded_stack_glsl),
                                              .reads = {&peel_buffer, &layer_buffer}};

static const oit_step start_steps[] = {
    {.name = "start", .targets = {&oit_picture}, .flags = OIT_STEP_CLEAR | OIT_STEP_UNPAINTED},
    {.name = "start",
     .targets = {&oit_light},
     .flags = OIT_STEP_CLEAR | OIT_STEP_PAINTED | OIT_STEP_SAMPLED}};

static const oit_peeling within_the_layer = {.level_with = &peel_buffer};
static const oit_peeling refining_the_mark = {.level_with = &peel_buffer,
                                              .swaps = {&peel_buffer, &ranked_buffer}};
static const oit_peeling ending_the_round = {.level_with = &peel_buffer,
                                             .swaps = {&peel_buffer, &peeled_buffer}};

static const oit_step peel_steps[] = {
    {.name = "peel",
     .program = &oit_common_programs[OIT_ENCODER_NEAREST],
     .targets = {&peel_buffer},
     .clear_value = 1,
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_CLEAR},
    /* Rounding decides which of the layers in one plane is nearest. This finds the highest. */
    {.name = "rank",
     .program = &oit_common_programs[OIT_ENCODER_NEAREST],
     .targets = {&ranked_buffer},
     .peeling = &refining_the_mark,
     .clear_value = 1,
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_ORDERED},
    {.name = "layer",
     .program = &layer_encoder,
     .blending = &oit_add,
     .targets = {&layer_buffer},
     .peeling = &within_the_layer,
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_CLEAR},
    {.name = "under",
     .program = &under_screen,
     .blending = &under_blending,
     .targets = {&oit_picture},
     .peeling = &ending_the_round,
     .flags = OIT_STEP_UNPAINTED},
    {.name = "slivers",
     .program = &stack_encoder,
     .blending = &under_blending,
     .targets = {&oit_light},
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_PAINTED | OIT_STEP_SAMPLED | OIT_STEP_BY_RANK},
    {.name = "stack",
     .program = &stack_encoder,
     .blending = &under_blending,
     .targets = {&oit_light},
     .peeling = &ending_the_round,
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_PAINTED | OIT_STEP_SAMPLED}};

static const oit_step picture_steps[] = {
    {.name = "under",
     .program = &oit_sliced_screen,
     .blending = &under_blending,
     .targets = {&oit_picture}},
    {.name = "resolve", .program = &oit_common_programs[OIT_SCREEN_COPY], .blending = &oit_over}};

static const oit_step painted_picture_steps[] = {
    {.name = "under",
     .program = &oit_sliced_screen,
     .blending = &under_blending,
     .targets = {&oit_light},
     .flags = OIT_STEP_SAMPLED},
    {.name = "average", .targets = {&oit_light}, .flags = OIT_STEP_AVERAGE},
    OIT_PAINT_STEP(&oit_light),
    {.name = "glow",
     .program = &oit_common_programs[OIT_SCREEN_GLOW],
     .blending = &oit_over,
     .source = &oit_light}};

OIT_INTERNAL const oit_technique_row oit_exact_technique = {
    .name = "exact",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(start_steps)},
               {OIT_STEPS(peel_steps), .peels = true, .behind = &peeled_buffer},
               {OIT_STEPS(oit_sliced_steps), .one_sample = true, .behind = &peeled_buffer},
               {OIT_STEPS(picture_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(painted_picture_steps), .flags = OIT_STEP_PAINTED}},
    .needs = {.draw_buffers = 4, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .id = OIT_EXACT,
    .fallback = OIT_SLICED,
    .builds_on = OIT_SLICED,
    .has_twins = true,
    .orders_gain = true,
};

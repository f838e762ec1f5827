/* `exact`: depth peeling, the reference. Each round marks the nearest layer that is left, draws it
 * alone, and puts it under those before it. `sliced` draws what is left after the last round. */
#include "sliced/sliced.h"

#include "embedded_exact.h"

static const oit_blending_row under_blending = {"under",
                                                {OIT_FUNC_ADD, OIT_FUNC_ADD,
                                                 OIT_ONE_MINUS_DST_ALPHA, OIT_ONE,
                                                 OIT_ONE_MINUS_DST_ALPHA, OIT_ONE}};

static const oit_buffer_row peel_buffer = {"oit_peel", OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row ranked_buffer = {"oit_ranked", OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row peeled_buffer = {"oit_peeled", OIT_FORMAT_PLACE, .channels = 1};
static const oit_buffer_row layer_buffer = {"oit_layer", OIT_FORMAT_KEY, .channels = 4};

static const oit_program_row layer_encoder = {
    "layer", "#define OIT_LAYER\n", .templates = OIT_TEMPLATES(embedded_peeled_layer_glsl)};
static const oit_program_row under_screen = {"under", "#define OIT_UNDER\n",
                                             .templates = OIT_TEMPLATES(embedded_peeled_layer_glsl),
                                             .reads = {&layer_buffer}};

static const oit_program_row stack_encoder = {"stack", "#define OIT_STACK\n",
                                              .templates = OIT_TEMPLATES(embedded_stack_glsl),
                                              .reads = {&peel_buffer, &layer_buffer}};

static const oit_step start_steps[] = {
    {"start", .targets = {&oit_picture}, .flags = OIT_STEP_CLEAR | OIT_STEP_UNPAINTED},
    {"start", .targets = {&oit_light},
     .flags = OIT_STEP_CLEAR | OIT_STEP_PAINTED | OIT_STEP_SAMPLED}};

static const oit_peeling within_the_layer = {.level_with = &peel_buffer};
static const oit_peeling refining_the_mark = {&peel_buffer,
                                              .swaps = {&peel_buffer, &ranked_buffer}};
static const oit_peeling ending_the_round = {&peel_buffer, .swaps = {&peel_buffer, &peeled_buffer}};

static const oit_step peel_steps[] = {
    {"peel", &oit_common_programs[OIT_ENCODER_NEAREST], .classes = OIT_LAYER_CLASSES,
     .targets = {&peel_buffer}, .flags = OIT_STEP_CLEAR, .clear_value = 1},
    /* Rounding decides which of the layers in one plane is nearest. This finds the highest. */
    {"rank", &oit_common_programs[OIT_ENCODER_NEAREST], .classes = OIT_LAYER_CLASSES,
     .targets = {&ranked_buffer}, .flags = OIT_STEP_CLEAR | OIT_STEP_ORDERED, .clear_value = 1,
     .peeling = &refining_the_mark},
    {"layer", &layer_encoder, &oit_add, .classes = OIT_LAYER_CLASSES, .targets = {&layer_buffer},
     .flags = OIT_STEP_CLEAR, .peeling = &within_the_layer},
    {"under", &under_screen, &under_blending, .targets = {&oit_picture},
     .peeling = &ending_the_round, .flags = OIT_STEP_UNPAINTED},
    {"slivers", &stack_encoder, &under_blending, .classes = OIT_LAYER_CLASSES,
     .targets = {&oit_light}, .flags = OIT_STEP_PAINTED | OIT_STEP_SAMPLED},
    {"stack", &stack_encoder, &under_blending, .classes = OIT_LAYER_CLASSES,
     .targets = {&oit_light}, .flags = OIT_STEP_PAINTED | OIT_STEP_SAMPLED,
     .peeling = &ending_the_round}};

static const oit_step picture_steps[] = {
    {"under", &oit_sliced_screen, &under_blending, .targets = {&oit_picture}},
    {"resolve", &oit_common_programs[OIT_SCREEN_COPY], .blending = &oit_over}};

static const oit_step painted_picture_steps[] = {
    {"under", &oit_sliced_screen, &under_blending, .targets = {&oit_light},
     .flags = OIT_STEP_SAMPLED},
    {"average", .targets = {&oit_light}, .flags = OIT_STEP_AVERAGE},
    OIT_PAINT_STEP(&oit_light),
    {"glow", &oit_common_programs[OIT_SCREEN_GLOW], &oit_over, .source = &oit_light}};

OIT_INTERNAL const oit_technique_row oit_exact_technique = {
    .name = "exact",
    .id = OIT_EXACT,
    .fallback = OIT_SLICED,
    .builds_on = OIT_SLICED,
    .needs = {.draw_buffers = 4, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .has_twins = true,
    .orders_gain = true,
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(start_steps)},
               {OIT_STEPS(peel_steps), .behind = &peeled_buffer, .peels = true},
               {OIT_STEPS(oit_sliced_steps), .behind = &peeled_buffer, .one_sample = true},
               {OIT_STEPS(picture_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(painted_picture_steps), .flags = OIT_STEP_PAINTED}},
};

/* `sliced`: builds a table of thickness along each pixel's layers, then dims each fragment by what
 * the table has in front of it. */
#include "sliced/sliced.h"

#include "embedded_common.h"
#include "embedded_sliced.h"

static const oit_blending_row max_blending = {
    "max", {OIT_MAX, OIT_MAX, OIT_ONE, OIT_ONE, OIT_ONE, OIT_ONE}};

static const oit_buffer_row keys_buffer = {"oit_keys", OIT_FORMAT_KEY, .channels = 4};
static const oit_buffer_row gaps_buffer = {"oit_gaps", OIT_FORMAT_KEY, .channels = 4};
static const oit_buffer_row slices_buffer = {"oit_slices", OIT_FORMAT_SUM, .channels = 4,
                                             .layers = 4};
static const oit_buffer_row sum_buffer = {"oit_sum", OIT_FORMAT_SUM, .channels = 4};

static const oit_program_row keys_encoder = {"keys", "#define OIT_KEYS\n#define OIT_PLACES\n",
                                             .templates = {embedded_keys_glsl}};
static const oit_program_row gaps_encoder = {"gaps", "#define OIT_GAPS\n#define OIT_PLACES\n",
                                             .templates = {embedded_keys_glsl},
                                             .reads = {&keys_buffer}};
static const oit_program_row slices_encoder = {
    "slices", "#define OIT_SLICES\n#define OIT_PLACES\n",
    .templates = {embedded_keys_glsl, embedded_slots_glsl}, .reads = {&keys_buffer, &gaps_buffer}};
static const oit_program_row shade_encoder = {
    "shade", "#define OIT_SHADE\n#define OIT_PLACES\n",
    .templates = {embedded_keys_glsl, embedded_slots_glsl, embedded_shade_glsl},
    .reads = {&keys_buffer, &gaps_buffer, &slices_buffer}};
OIT_INTERNAL const oit_program_row oit_sliced_screen = {
    "sliced", .templates = {embedded_resolve_sliced_glsl}, .reads = {&sum_buffer, &slices_buffer}};

OIT_INTERNAL const oit_step oit_sliced_steps[6] = {
    {"keys", &keys_encoder, &max_blending, .classes = OIT_COVERING_CLASSES,
     .targets = {&keys_buffer}, .flags = OIT_STEP_CLEAR},
    {"gaps", &gaps_encoder, &max_blending, .classes = OIT_COVERING_CLASSES,
     .targets = {&gaps_buffer}, .flags = OIT_STEP_CLEAR},
    {"slices", &slices_encoder, &oit_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&slices_buffer}, .flags = OIT_STEP_CLEAR},
    {"shade", &shade_encoder, &oit_add, .classes = OIT_LAYER_CLASSES, .targets = {&sum_buffer},
     .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {"average", .targets = {&sum_buffer}, .flags = OIT_STEP_AVERAGE},
};

static const oit_program_row sliced_glow_screen = {
    "slicedGlow", "#define OIT_GLOW\n#define OIT_GAIN 4.0\n", .templates = {embedded_paint_glsl},
    .reads = {&oit_picture}};

static const oit_step sliced_ending_steps[] = {
    {"resolve", &oit_sliced_screen, &oit_over, .flags = OIT_STEP_UNPAINTED},
    OIT_PAINT_STEP(&sum_buffer),
    {"glow", &sliced_glow_screen, &oit_over, .source = &sum_buffer, .flags = OIT_STEP_PAINTED},
    {0}};

OIT_INTERNAL const oit_technique_row oit_sliced_technique = {
    .name = "sliced",
    .id = OIT_SLICED,
    .fallback = OIT_WEIGHTED,
    .slow_ms = 25,
    .needs = {.draw_buffers = 4, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .first = oit_solid_steps,
    .groups = {{.steps = oit_sliced_steps}, {.steps = sliced_ending_steps}},
};

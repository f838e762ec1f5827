/* `veil`: draws the layers' cover in black. It shows that a row and its templates are all that a
 * technique needs. */
#include "common/common.h"

#include "embedded_veil.h"

static const oit_buffer_row veil_buffer = {"oit_veil", OIT_FORMAT_SUM, .channels = 2};

static const oit_program_row veil_encoder = {"veil", "#define OIT_VEIL\n",
                                             .templates = OIT_TEMPLATES(embedded_veil_glsl)};
static const oit_program_row veil_screen = {
    "veil", .templates = OIT_TEMPLATES(embedded_resolve_veil_glsl), .reads = {&veil_buffer}};

static const oit_step veil_steps[] = {{"veil", &veil_encoder, &oit_add,
                                       .classes = OIT_COVERING_CLASSES, .targets = {&veil_buffer},
                                       .flags = OIT_STEP_CLEAR},
                                      {"resolve", &veil_screen, .blending = &oit_over}};

OIT_INTERNAL const oit_technique_row oit_veil_technique = {
    .name = "veil",
    .id = OIT_TECHNIQUE_COUNT,
    .fallback = OIT_WEIGHTED,
    .needs = {.float_targets = true, .gles3 = true},
    .probe = {.red = 0, .blue = 0},
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(veil_steps)}},
};

/* `veil`: draws the layers' cover in black. It shows that a row and its templates are all that a
 * technique needs. */
#include "common/common.h"

#include "embedded_veil.h"

static const oit_buffer_row veil_buffer = {
    .sampler = "oit_veil", .format = OIT_FORMAT_SUM, .channels = 2};

static const oit_program_row veil_encoder = {
    .name = "veil", .define = "#define OIT_VEIL\n", .templates = OIT_TEMPLATES(embedded_veil_glsl)};
static const oit_program_row veil_screen = {.name = "veil",
                                            .templates = OIT_TEMPLATES(embedded_resolve_veil_glsl),
                                            .reads = {&veil_buffer}};

static const oit_step veil_steps[] = {
    {.name = "veil",
     .program = &veil_encoder,
     .blending = &oit_add,
     .targets = {&veil_buffer},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR},
    {.name = "resolve", .program = &veil_screen, .blending = &oit_over}};

OIT_INTERNAL const oit_technique_row oit_veil_technique = {
    .name = "veil",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(veil_steps)}},
    .needs = {.float_targets = true, .gles3 = true},
    .probe = {.red = 0, .blue = 0},
    .id = OIT_TECHNIQUE_COUNT,
    .fallback = OIT_WEIGHTED,
};

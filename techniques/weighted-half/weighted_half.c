/* `weighted-half`: `weighted` at half resolution, with a resolve that keeps solid edges crisp. */
#include "weighted/weighted.h"

#include "embedded_weighted.h"
#include "embedded_weighted_half.h"

static const oit_program_row downsample_screen = {
    .name = "downsample",
    .templates = OIT_TEMPLATES(embedded_host_depth_glsl, embedded_downsample_glsl),
    .reads = {&oit_depth}};

static const oit_program_row upsample_screen = {
    .name = "upsample",
    .define = "#define OIT_UPSAMPLE\n",
    .templates = OIT_TEMPLATES(embedded_resolve_weighted_glsl, embedded_host_depth_glsl,
                               embedded_upsample_glsl),
    .reads = {&oit_weighted_sum, &oit_weighted_thickness, &oit_depth, &oit_half_depth}};

static const oit_step downsample_steps[] = {
    {.name = "downsample", .program = &downsample_screen, .targets = {&oit_half_depth}}};

static const oit_step upsample_steps[] = {{.name = "resolve",
                                           .program = &upsample_screen,
                                           .blending = &oit_over,
                                           .flags = OIT_STEP_UNPAINTED},
                                          {.name = "upsample",
                                           .program = &upsample_screen,
                                           .targets = {&oit_light},
                                           .flags = OIT_STEP_PAINTED},
                                          OIT_PAINT_STEP(&oit_light),
                                          {.name = "glow",
                                           .program = &oit_common_programs[OIT_SCREEN_GLOW],
                                           .blending = &oit_over,
                                           .source = &oit_light,
                                           .flags = OIT_STEP_PAINTED | OIT_STEP_WITH_LIGHT}};

OIT_INTERNAL const oit_technique_row oit_weighted_half_technique = {
    .name = "weighted-half",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(downsample_steps), .for_all_channels = true},
               {OIT_STEPS(oit_weighted_steps)},
               {OIT_STEPS(upsample_steps)},
               {OIT_STEPS(oit_additive_steps)}},
    .needs = {.float_targets = true, .gles3 = true},
    .probe = {.red = 0.375f, .blue = 0.375f, .sums_haze = true},
    .slow_ms = 55,
    .id = OIT_WEIGHTED_HALF,
    .fallback = OIT_SORTED,
    .builds_on = OIT_WEIGHTED,
    .half_resolution = true,
    .averages = true,
};

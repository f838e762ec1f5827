/* `sliced-half`: finds the order of the layers at half resolution, and weighs their light by it at
 * full resolution. half_buckets.glsl explains the steps. */
#include "sliced/sliced.h"

#include "embedded_sliced.h"
#include "embedded_sliced_half.h"

static const oit_buffer_row half_bounds_buffer = {.sampler = "oit_halfBounds",
                                                  .format = OIT_FORMAT_SUM,
                                                  .channels = 4,
                                                  .follows_resolution = true};
static const oit_buffer_row half_buckets_buffer = {.sampler = "oit_halfBuckets",
                                                   .format = OIT_FORMAT_SUM,
                                                   .channels = 4,
                                                   .layers = 3,
                                                   .follows_resolution = true};
static const oit_buffer_row full_thickness_buffer = {
    .sampler = "oit_fullThickness", .format = OIT_FORMAT_SUM, .channels = 1, .holds_light = true};

#define HALF_PLACED "#define OIT_SLICED\n#define OIT_PLACES\n"

static const char *const weighing_templates[] = {embedded_sliced_glsl, embedded_half_buckets_glsl,
                                                 embedded_weigh_glsl, NULL};

static const oit_program_row farthest_screen = {
    .name = "farthest", .templates = OIT_TEMPLATES(embedded_farthest_glsl), .reads = {&oit_depth}};
static const oit_program_row half_buckets_encoder = {
    .name = "halfBuckets",
    .define = HALF_PLACED "#define OIT_HALF_BUCKETS\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_half_buckets_glsl),
    .reads = {&half_bounds_buffer},
    .alpha_only = true};
static const oit_program_row weigh_encoder = {.name = "weigh",
                                              .define = HALF_PLACED "#define OIT_WEIGH\n",
                                              .templates = weighing_templates,
                                              .reads = {&half_bounds_buffer, &half_buckets_buffer}};
static const oit_program_row half_sparks_encoder = {
    .name = "halfSparks",
    .define = HALF_PLACED "#define OIT_WEIGH\n#define OIT_SPARKS\n",
    .templates = weighing_templates,
    .reads = {&half_bounds_buffer, &half_buckets_buffer}};
static const oit_program_row weighed_screen = {.name = "weighed",
                                               .templates =
                                                   OIT_TEMPLATES(embedded_resolve_weighed_glsl),
                                               .reads = {&full_thickness_buffer, &oit_light}};
static const oit_program_row weighed_glow_screen = {
    .name = "weighedGlow",
    .define = "#define OIT_GLOW\n",
    .templates = OIT_TEMPLATES(embedded_resolve_weighed_glsl),
    .reads = {&full_thickness_buffer}};

static const oit_step half_bounds_steps[] = {
    {.name = "downsample", .program = &farthest_screen, .targets = {&oit_half_depth}},
    OIT_BOUNDS_STEP(&half_bounds_buffer)};

static const oit_step weighing_steps[] = {{.name = "buckets",
                                           .program = &half_buckets_encoder,
                                           .blending = &oit_max_and_add,
                                           .targets = {&half_buckets_buffer},
                                           .classes = OIT_COVERING_CLASSES,
                                           .flags = OIT_STEP_CLEAR},
                                          {.name = "weigh",
                                           .program = &weigh_encoder,
                                           .blending = &oit_add,
                                           .targets = {&oit_light, &full_thickness_buffer},
                                           .classes = OIT_COVERING_CLASSES,
                                           .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
                                          {.name = "resolve",
                                           .program = &weighed_screen,
                                           .blending = &oit_over,
                                           .flags = OIT_STEP_UNPAINTED}};

static const oit_step weighed_painted_steps[] = {
    {.name = "average", .targets = {&oit_light}, .flags = OIT_STEP_AVERAGE},
    {.name = "average",
     .targets = {&full_thickness_buffer},
     .flags = OIT_STEP_AVERAGE | OIT_STEP_WITH_LIGHT},
    OIT_PAINT_STEP(&oit_light),
    {.name = "glow",
     .program = &weighed_glow_screen,
     .blending = &oit_over,
     .flags = OIT_STEP_WITH_LIGHT}};

static const oit_step half_sparks_steps[] = {{.name = "sparks",
                                              .program = &half_sparks_encoder,
                                              .blending = &oit_over,
                                              .classes = OIT_BIT(OIT_CLASS_ADDITIVE)}};

OIT_INTERNAL const oit_technique_row oit_sliced_half_technique = {
    .name = "sliced-half",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(half_bounds_steps), .for_all_channels = true},
               {OIT_STEPS(weighing_steps)},
               {OIT_STEPS(weighed_painted_steps), .flags = OIT_STEP_PAINTED},
               {OIT_STEPS(half_sparks_steps)}},
    .needs = {.draw_buffers = 3, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .slow_ms = 30,
    .id = OIT_SLICED_HALF,
    .fallback = OIT_WEIGHTED,
    .builds_on = OIT_SLICED,
    .half_resolution = true,
    .has_twins = true,
};

/* `sliced-half`: finds the order of the layers at half resolution, and weighs their light by it at
 * full resolution. half_buckets.glsl explains the steps. */
#include "sliced/sliced.h"

#include "embedded_sliced.h"
#include "embedded_sliced_half.h"

static const oit_buffer_row half_bounds_buffer = {"oit_halfBounds", OIT_FORMAT_SUM, .channels = 4,
                                                  .follows_resolution = true};
static const oit_buffer_row half_buckets_buffer = {"oit_halfBuckets", OIT_FORMAT_SUM, .channels = 4,
                                                   .layers = 3, .follows_resolution = true};
static const oit_buffer_row full_thickness_buffer = {"oit_fullThickness", OIT_FORMAT_SUM,
                                                     .channels = 1, .holds_light = true};

#define HALF_PLACED "#define OIT_SLICED\n#define OIT_PLACES\n"

static const char *const weighing_templates[] = {embedded_sliced_glsl, embedded_half_buckets_glsl,
                                                 embedded_weigh_glsl, NULL};

static const oit_program_row farthest_screen = {
    "farthest", .templates = OIT_TEMPLATES(embedded_farthest_glsl), .reads = {&oit_depth}};
static const oit_program_row half_buckets_encoder = {
    "halfBuckets", HALF_PLACED "#define OIT_HALF_BUCKETS\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_half_buckets_glsl),
    .reads = {&half_bounds_buffer}, .alpha_only = true};
static const oit_program_row weigh_encoder = {"weigh", HALF_PLACED "#define OIT_WEIGH\n",
                                              weighing_templates,
                                              .reads = {&half_bounds_buffer, &half_buckets_buffer}};
static const oit_program_row half_sparks_encoder = {
    "halfSparks", HALF_PLACED "#define OIT_WEIGH\n#define OIT_SPARKS\n", weighing_templates,
    .reads = {&half_bounds_buffer, &half_buckets_buffer}};
static const oit_program_row weighed_screen = {
    "weighed", .templates = OIT_TEMPLATES(embedded_resolve_weighed_glsl),
    .reads = {&full_thickness_buffer, &oit_light}};
static const oit_program_row weighed_glow_screen = {
    "weighedGlow", "#define OIT_GLOW\n", .templates = OIT_TEMPLATES(embedded_resolve_weighed_glsl),
    .reads = {&full_thickness_buffer}};

static const oit_step half_bounds_steps[] = {
    {"downsample", &farthest_screen, .targets = {&oit_half_depth}},
    OIT_BOUNDS_STEP(&half_bounds_buffer)};

static const oit_step weighing_steps[] = {
    {"buckets", &half_buckets_encoder, &oit_max_and_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&half_buckets_buffer}, .flags = OIT_STEP_CLEAR},
    {"weigh", &weigh_encoder, &oit_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&oit_light, &full_thickness_buffer}, .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {"resolve", &weighed_screen, &oit_over, .flags = OIT_STEP_UNPAINTED}};

static const oit_step weighed_painted_steps[] = {
    {"average", .targets = {&oit_light}, .flags = OIT_STEP_AVERAGE},
    {"average", .targets = {&full_thickness_buffer},
     .flags = OIT_STEP_AVERAGE | OIT_STEP_WITH_LIGHT},
    OIT_PAINT_STEP(&oit_light),
    {"glow", &weighed_glow_screen, &oit_over, .flags = OIT_STEP_WITH_LIGHT}};

static const oit_step half_sparks_steps[] = {
    {"sparks", &half_sparks_encoder, &oit_over, .classes = OIT_BIT(OIT_CLASS_ADDITIVE)}};

OIT_INTERNAL const oit_technique_row oit_sliced_half_technique = {
    .name = "sliced-half",
    .id = OIT_SLICED_HALF,
    .fallback = OIT_WEIGHTED,
    .builds_on = OIT_SLICED,
    .slow_ms = 30,
    .needs = {.draw_buffers = 3, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .half_resolution = true,
    .has_twins = true,
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(half_bounds_steps), .for_all_channels = true},
               {OIT_STEPS(weighing_steps)},
               {OIT_STEPS(weighed_painted_steps), .flags = OIT_STEP_PAINTED},
               {OIT_STEPS(half_sparks_steps)}},
};

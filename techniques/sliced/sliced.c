/* `sliced`: builds a table of thickness along each pixel's layers, then dims each fragment by what
 * the table has in front of it. sliced.glsl explains the steps. */
#include "sliced/sliced.h"

#include "embedded_common.h"
#include "embedded_sliced.h"

OIT_INTERNAL const oit_blending_row oit_max = {
    "max", {OIT_MAX, OIT_MAX, OIT_ONE, OIT_ONE, OIT_ONE, OIT_ONE}};
OIT_INTERNAL const oit_blending_row oit_max_and_add = {
    "maxAndAdd", {OIT_MAX, OIT_FUNC_ADD, OIT_ONE, OIT_ONE, OIT_ONE, OIT_ONE}};

/* Two of the three buffers serve twice: `sum` first holds the bounds, and `slices` the buckets. */
static const oit_buffer_row sum_buffer = {
    .sampler = "oit_sum", .format = OIT_FORMAT_SUM, .channels = 4};
static const oit_buffer_row slices_buffer = {
    .sampler = "oit_slices", .format = OIT_FORMAT_SUM, .channels = 4, .layers = 4};
static const oit_buffer_row map_buffer = {
    .sampler = "oit_map", .format = OIT_FORMAT_SUM, .channels = 4, .layers = 4};

#define SLICED "#define OIT_SLICED\n"
#define FOUR "#define OIT_FOUR\n"
#define PLACED SLICED "#define OIT_PLACES\n"
#define MAPPED PLACED "#define OIT_MAPPED\n"
#define ZONED MAPPED "#define OIT_ZONES\n"
#define MAP_TEMPLATES                                                                              \
    embedded_sliced_glsl, embedded_buckets_glsl, embedded_map_glsl, embedded_slots_glsl

static const char *const shade_templates[] = {MAP_TEMPLATES, embedded_edges_glsl,
                                              embedded_shade_glsl, NULL};

OIT_INTERNAL const oit_program_row oit_bounds_encoder = {
    .name = "bounds",
    .define = PLACED "#define OIT_BOUNDS\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_bounds_glsl),
    .alpha_only = true};
static const oit_program_row buckets_encoder = {
    .name = "buckets",
    .define = PLACED FOUR "#define OIT_BUCKETS\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_buckets_glsl),
    .reads = {&sum_buffer},
    .alpha_only = true};
static const oit_program_row deal_screen = {
    .name = "deal",
    .define = SLICED FOUR,
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_deal_glsl, embedded_write_map_glsl),
    .reads = {&sum_buffer, &slices_buffer}};
static const oit_program_row slices_encoder = {.name = "slices",
                                               .define = MAPPED FOUR "#define OIT_SLICES\n",
                                               .templates = OIT_TEMPLATES(MAP_TEMPLATES),
                                               .reads = {&map_buffer},
                                               .alpha_only = true};
static const oit_program_row hide_screen = {
    .name = "hide",
    .define = SLICED,
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_hide_glsl),
    .reads = {&map_buffer, &slices_buffer}};
static const oit_program_row shade_encoder = {.name = "shade",
                                              .define = MAPPED "#define OIT_SHADE\n",
                                              .templates = shade_templates,
                                              .reads = {&map_buffer, &slices_buffer}};
OIT_INTERNAL const oit_program_row oit_sliced_screen = {
    .name = "sliced",
    .define = SLICED,
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_resolve_sliced_glsl),
    .reads = {&sum_buffer, &slices_buffer}};

enum { PLACING_STEPS = 3 }; /* those that only find where the slots lie */

OIT_INTERNAL const oit_step oit_sliced_steps[6] = {
    OIT_BOUNDS_STEP(&sum_buffer),
    {.name = "buckets",
     .program = &buckets_encoder,
     .blending = &oit_max_and_add,
     .targets = {&slices_buffer},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR},
    {.name = "deal", .program = &deal_screen, .targets = {&map_buffer}},
    {.name = "slices",
     .program = &slices_encoder,
     .blending = &oit_add,
     .targets = {&slices_buffer},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR},
    {.name = "hide",
     .program = &hide_screen,
     .targets = {&sum_buffer},
     .flags = OIT_STEP_HIDES | OIT_STEP_ASKS | OIT_STEP_NO_COLOR},
    {.name = "shade",
     .program = &shade_encoder,
     .blending = &oit_add,
     .targets = {&sum_buffer},
     .classes = OIT_LAYER_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_UNPAINTED},
};

static const oit_step sliced_resolve_steps[] = {
    {.name = "resolve", .program = &oit_sliced_screen, .blending = &oit_over}};

/* ---- On a multisampled host; see edges.glsl and common/paint.glsl ---- */

static const oit_blending_row multiply_blending = {
    "multiply", {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ZERO, OIT_SRC_COLOR, OIT_ZERO, OIT_SRC_COLOR}};

static const oit_buffer_row edges_buffer = {
    .sampler = "oit_edges", .format = OIT_FORMAT_BYTE, .channels = 4};

static const oit_program_row edges_encoder = {.name = "edges",
                                              .define = ZONED "#define OIT_EDGES\n",
                                              .templates =
                                                  OIT_TEMPLATES(MAP_TEMPLATES, embedded_edges_glsl),
                                              .reads = {&map_buffer},
                                              .alpha_only = true};
static const oit_program_row zoned_shade_encoder = {
    .name = "zonedShade",
    .define = ZONED "#define OIT_SHADE\n",
    .templates = shade_templates,
    .reads = {&map_buffer, &slices_buffer, &edges_buffer}};
static const oit_program_row sparks_encoder = {
    .name = "sparks",
    .define = ZONED "#define OIT_SHADE\n#define OIT_SPARKS\n",
    .templates = shade_templates,
    .reads = {&map_buffer, &slices_buffer, &edges_buffer}};
static const oit_program_row sliced_glow_screen = {
    .name = "slicedGlow",
    .define = SLICED "#define OIT_GLOW\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_paint_glsl),
    .reads = {&oit_picture}};

static const oit_step sliced_painted_steps[] = {
    {.name = "edges",
     .program = &edges_encoder,
     .blending = &multiply_blending,
     .targets = {&edges_buffer},
     .clear_value = 1,
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {.name = "average", .targets = {&edges_buffer}, .flags = OIT_STEP_AVERAGE},
    {.name = "shade",
     .program = &zoned_shade_encoder,
     .blending = &oit_add,
     .targets = {&sum_buffer},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {.name = "average", .targets = {&sum_buffer}, .flags = OIT_STEP_AVERAGE},
    OIT_PAINT_STEP(&sum_buffer),
    {.name = "glow",
     .program = &sliced_glow_screen,
     .blending = &oit_over,
     .source = &sum_buffer,
     .flags = OIT_STEP_WITH_LIGHT},
    /* Straight into the host, so that they light only the samples that they cover. */
    {.name = "sparks",
     .program = &sparks_encoder,
     .blending = &oit_over,
     .classes = OIT_BIT(OIT_CLASS_ADDITIVE)}};

OIT_INTERNAL const oit_technique_row oit_sliced_technique = {
    .name = "sliced",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{.steps = oit_sliced_steps, .count = PLACING_STEPS, .for_all_channels = true},
               {.steps = oit_sliced_steps + PLACING_STEPS,
                .count = OIT_LENGTH(oit_sliced_steps) - PLACING_STEPS},
               {OIT_STEPS(sliced_resolve_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(sliced_painted_steps), .flags = OIT_STEP_PAINTED}},
    .needs = {.draw_buffers = 4, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .slow_ms = 25,
    .id = OIT_SLICED,
    .fallback = OIT_SLICED_HALF,
    .can_hide = true,
    .has_twins = true,
};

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
static const oit_buffer_row sum_buffer = {"oit_sum", OIT_FORMAT_SUM, .channels = 4};
static const oit_buffer_row slices_buffer = {"oit_slices", OIT_FORMAT_SUM, .channels = 4,
                                             .layers = 4};
static const oit_buffer_row map_buffer = {"oit_map", OIT_FORMAT_SUM, .channels = 4, .layers = 4};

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
    "bounds", PLACED "#define OIT_BOUNDS\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_bounds_glsl), .alpha_only = true};
static const oit_program_row buckets_encoder = {
    "buckets", PLACED FOUR "#define OIT_BUCKETS\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_buckets_glsl), .reads = {&sum_buffer},
    .alpha_only = true};
static const oit_program_row deal_screen = {
    "deal", SLICED FOUR,
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_deal_glsl, embedded_write_map_glsl),
    .reads = {&sum_buffer, &slices_buffer}};
static const oit_program_row slices_encoder = {"slices", MAPPED FOUR "#define OIT_SLICES\n",
                                               .templates = OIT_TEMPLATES(MAP_TEMPLATES),
                                               .reads = {&map_buffer}, .alpha_only = true};
static const oit_program_row shade_encoder = {
    "shade", MAPPED "#define OIT_SHADE\n", shade_templates, .reads = {&map_buffer, &slices_buffer}};
OIT_INTERNAL const oit_program_row oit_sliced_screen = {
    "sliced", SLICED,
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_resolve_sliced_glsl),
    .reads = {&sum_buffer, &slices_buffer}};

enum { PLACING_STEPS = 3 }; /* those that only find where the slots lie */

OIT_INTERNAL const oit_step oit_sliced_steps[5] = {
    OIT_BOUNDS_STEP(&sum_buffer),
    {"buckets", &buckets_encoder, &oit_max_and_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&slices_buffer}, .flags = OIT_STEP_CLEAR},
    {"deal", &deal_screen, .targets = {&map_buffer}},
    {"slices", &slices_encoder, &oit_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&slices_buffer}, .flags = OIT_STEP_CLEAR},
    {"shade", &shade_encoder, &oit_add, .classes = OIT_LAYER_CLASSES, .targets = {&sum_buffer},
     .flags = OIT_STEP_CLEAR | OIT_STEP_UNPAINTED},
};

static const oit_step sliced_resolve_steps[] = {
    {"resolve", &oit_sliced_screen, .blending = &oit_over}};

/* ---- On a multisampled host; see edges.glsl and common/paint.glsl ---- */

static const oit_blending_row multiply_blending = {
    "multiply", {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ZERO, OIT_SRC_COLOR, OIT_ZERO, OIT_SRC_COLOR}};

static const oit_buffer_row edges_buffer = {"oit_edges", OIT_FORMAT_BYTE, .channels = 4};

static const oit_program_row edges_encoder = {"edges", ZONED "#define OIT_EDGES\n",
                                              .templates =
                                                  OIT_TEMPLATES(MAP_TEMPLATES, embedded_edges_glsl),
                                              .reads = {&map_buffer}, .alpha_only = true};
static const oit_program_row zoned_shade_encoder = {
    "zonedShade", ZONED "#define OIT_SHADE\n", shade_templates,
    .reads = {&map_buffer, &slices_buffer, &edges_buffer}};
static const oit_program_row sparks_encoder = {
    "sparks", ZONED "#define OIT_SHADE\n#define OIT_SPARKS\n", shade_templates,
    .reads = {&map_buffer, &slices_buffer, &edges_buffer}};
static const oit_program_row sliced_glow_screen = {
    "slicedGlow", SLICED "#define OIT_GLOW\n",
    .templates = OIT_TEMPLATES(embedded_sliced_glsl, embedded_paint_glsl), .reads = {&oit_picture}};

static const oit_step sliced_painted_steps[] = {
    {"edges", &edges_encoder, &multiply_blending, .classes = OIT_COVERING_CLASSES,
     .targets = {&edges_buffer}, .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED, .clear_value = 1},
    {"average", .targets = {&edges_buffer}, .flags = OIT_STEP_AVERAGE},
    {"shade", &zoned_shade_encoder, &oit_add, .classes = OIT_COVERING_CLASSES,
     .targets = {&sum_buffer}, .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {"average", .targets = {&sum_buffer}, .flags = OIT_STEP_AVERAGE},
    OIT_PAINT_STEP(&sum_buffer),
    {"glow", &sliced_glow_screen, &oit_over, .source = &sum_buffer, .flags = OIT_STEP_WITH_LIGHT},
    /* Straight into the host, so that they light only the samples that they cover. */
    {"sparks", &sparks_encoder, &oit_over, .classes = OIT_BIT(OIT_CLASS_ADDITIVE)}};

OIT_INTERNAL const oit_technique_row oit_sliced_technique = {
    .name = "sliced",
    .id = OIT_SLICED,
    .fallback = OIT_SLICED_HALF,
    .slow_ms = 25,
    .needs = {.draw_buffers = 4, .float_targets = true, .gles3 = true},
    .probe = {.red = 0.5f, .blue = 0.25f, .edge = 0.25f},
    .has_twins = true,
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{oit_sliced_steps, .count = PLACING_STEPS, .for_all_channels = true},
               {oit_sliced_steps + PLACING_STEPS,
                .count = OIT_LENGTH(oit_sliced_steps) - PLACING_STEPS},
               {OIT_STEPS(sliced_resolve_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(sliced_painted_steps), .flags = OIT_STEP_PAINTED}},
};

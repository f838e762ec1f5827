/* `weighted`: one pass gives the right cover, and the layers' colours averaged by distance. */
#include "weighted/weighted.h"

#include "embedded_weighted.h"

OIT_INTERNAL const oit_buffer_row oit_weighted_sum = {.sampler = "oit_weightedSum",
                                                      .format = OIT_FORMAT_LONG_SUM,
                                                      .channels = 4,
                                                      .follows_resolution = true};
OIT_INTERNAL const oit_buffer_row oit_weighted_thickness = {.sampler = "oit_thickness",
                                                            .format = OIT_FORMAT_LONG_SUM,
                                                            .channels = 1,
                                                            .holds_light = true,
                                                            .follows_resolution = true};

/* Few devices have full floats with samples, and the cover comes from the paint in any case. */
static const oit_buffer_row sampled_thickness = {.sampler = "oit_sampledThickness",
                                                 .format = OIT_FORMAT_SUM,
                                                 .channels = 1,
                                                 .holds_light = true};

static const oit_program_row weighted_encoder = {
    .name = "weighted",
    .define = "#define OIT_WEIGHTED\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_weighted_glsl)};
static const oit_program_row accumulate_encoder = {
    .name = "accumulate",
    .define = "#define OIT_ACCUMULATE\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_weighted_glsl),
    .es100 = true};
static const oit_program_row reveal_encoder = {
    .name = "reveal",
    .define = "#define OIT_REVEAL\n#define OIT_MAY_BE_HALVED\n",
    .templates = OIT_TEMPLATES(embedded_weighted_glsl),
    .es100 = true};

static const oit_program_row weighted_screen = {
    .name = "weighted",
    .templates = OIT_TEMPLATES(embedded_resolve_weighted_glsl),
    .reads = {&oit_weighted_sum, &oit_weighted_thickness},
    .es100 = true};

static const oit_program_row weighted_glow_screen = {.name = "weightedGlow",
                                                     .templates =
                                                         OIT_TEMPLATES(embedded_weighted_glow_glsl),
                                                     .reads = {&sampled_thickness}};

OIT_INTERNAL const oit_step oit_weighted_steps[3] = {
    {.name = "weighted",
     .program = &weighted_encoder,
     .blending = &oit_add,
     .targets = {&oit_weighted_sum, &oit_weighted_thickness},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_MANY_BUFFERS},
    {.name = "accumulate",
     .program = &accumulate_encoder,
     .blending = &oit_add,
     .targets = {&oit_weighted_sum},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_ONE_BUFFER},
    {.name = "reveal",
     .program = &reveal_encoder,
     .blending = &oit_add,
     .targets = {&oit_weighted_thickness},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_ONE_BUFFER},
};

static const oit_step weighted_resolve_steps[] = {
    {.name = "resolve", .program = &weighted_screen, .blending = &oit_over}};

static const oit_step weighted_painted_steps[] = {
    {.name = "weighted",
     .program = &weighted_encoder,
     .blending = &oit_add,
     .targets = {&oit_light, &sampled_thickness},
     .classes = OIT_COVERING_CLASSES,
     .flags = OIT_STEP_CLEAR | OIT_STEP_SAMPLED},
    {.name = "average", .targets = {&oit_light}, .flags = OIT_STEP_AVERAGE},
    {.name = "average",
     .targets = {&sampled_thickness},
     .flags = OIT_STEP_AVERAGE | OIT_STEP_WITH_LIGHT},
    OIT_PAINT_STEP(&oit_light),
    {.name = "glow",
     .program = &weighted_glow_screen,
     .blending = &oit_over,
     .flags = OIT_STEP_WITH_LIGHT}};

/* Light with no cover has nothing to be averaged by, so it follows the resolve, undimmed. */
OIT_INTERNAL const oit_step oit_additive_steps[1] = {
    {.name = "additive",
     .program = &oit_common_programs[OIT_ENCODER_BLEND],
     .blending = &oit_over,
     .classes = OIT_BIT(OIT_CLASS_ADDITIVE)}};

OIT_INTERNAL const oit_technique_row oit_weighted_technique = {
    .name = "weighted",
    .first = {OIT_STEPS(oit_solid_steps)},
    .groups = {{OIT_STEPS(oit_weighted_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(weighted_resolve_steps), .flags = OIT_STEP_UNPAINTED},
               {OIT_STEPS(weighted_painted_steps), .flags = OIT_STEP_PAINTED},
               {OIT_STEPS(oit_additive_steps)}},
    .needs = {.float_targets = true},
    .probe = {.red = 0.375f, .blue = 0.375f, .edge = 0.25f, .sums_haze = true},
    .slow_ms = 36,
    .id = OIT_WEIGHTED,
    .fallback = OIT_WEIGHTED_HALF,
    .has_twins = true,
    .averages = true,
};

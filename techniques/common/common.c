#include "common/common.h"

#include "embedded_common.h"

OIT_INTERNAL const oit_blending_row oit_over = {"over",
                                                {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ONE,
                                                 OIT_ONE_MINUS_SRC_ALPHA, OIT_ONE,
                                                 OIT_ONE_MINUS_SRC_ALPHA}};
OIT_INTERNAL const oit_blending_row oit_add = {
    "add", {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ONE, OIT_ONE, OIT_ONE, OIT_ONE}};
OIT_INTERNAL const oit_blending_row oit_subtract = {
    "subtract", {OIT_FUNC_REVERSE_SUBTRACT, OIT_FUNC_ADD, OIT_ONE, OIT_ONE, OIT_ZERO, OIT_ONE}};
static const oit_blending_row alpha_blending = {
    "alphaOver", {OIT_FUNC_ADD, OIT_FUNC_ADD, OIT_ZERO, OIT_ONE, OIT_ONE, OIT_ONE_MINUS_SRC_ALPHA}};
OIT_INTERNAL const oit_blending_row oit_own_blending = {"own", {0}};

OIT_INTERNAL const oit_buffer_row oit_picture = {
    .sampler = "oit_picture", .format = OIT_FORMAT_KEY, .channels = 4};
OIT_INTERNAL const oit_buffer_row oit_depth = {
    .sampler = "oit_depth", .format = OIT_FORMAT_HOST_DEPTH, .channels = 1};
OIT_INTERNAL const oit_buffer_row oit_half_depth = {.sampler = "oit_halfDepth",
                                                    .format = OIT_FORMAT_PLACE,
                                                    .channels = 1,
                                                    .follows_resolution = true};
OIT_INTERNAL const oit_buffer_row oit_spread_depth = {
    .sampler = "oit_spreadDepth", .format = OIT_FORMAT_PLACE, .channels = 1};
OIT_INTERNAL const oit_buffer_row oit_light = {
    .sampler = "oit_light", .format = OIT_FORMAT_SUM, .channels = 4};
OIT_INTERNAL const oit_buffer_row oit_scene = {
    .sampler = "oit_scene", .format = OIT_FORMAT_HOST_COLOR, .channels = 4};
OIT_INTERNAL const oit_buffer_row oit_scene_depth = {
    .sampler = "oit_sceneDepth", .format = OIT_FORMAT_HOST_DEPTH, .channels = 1};

#define MARKS(name)                                                                                \
    {                                                                                              \
        .sampler = (name), .format = OIT_FORMAT_PLACE, .channels = 1                               \
    }
OIT_INTERNAL const oit_buffer_row oit_face_marks[OIT_MOST_FACES] = {
    MARKS("oit_face1"), MARKS("oit_face2"), MARKS("oit_face3")};
OIT_INTERNAL const oit_buffer_row oit_found = MARKS("oit_found");
OIT_INTERNAL const oit_buffer_row oit_front = MARKS("oit_front");
OIT_INTERNAL const oit_buffer_row oit_back = MARKS("oit_back");
OIT_INTERNAL const oit_buffer_row oit_beyond = MARKS("oit_beyond");

static const char *const faces_templates[] = {embedded_faces_glsl, NULL};
static const char *const direct_templates[] = {embedded_direct_glsl, NULL};
static const char *const paint_templates[] = {embedded_paint_glsl, NULL};

OIT_INTERNAL const oit_program_row oit_common_programs[OIT_COMMON_PROGRAMS] = {
    [OIT_ENCODER_PLAIN] = {.name = "plain",
                           .define = "#define OIT_PLAIN\n",
                           .templates = direct_templates,
                           .es100 = true},
    [OIT_ENCODER_SOLID] = {.name = "solid",
                           .define = "#define OIT_SOLID\n",
                           .templates = direct_templates,
                           .es100 = true},
    [OIT_ENCODER_DEPTH] = {.name = "depth",
                           .define = "#define OIT_DEPTH_ONLY\n",
                           .templates = direct_templates,
                           .es100 = true,
                           .alpha_only = true},
    [OIT_ENCODER_BLEND] = {.name = "blend",
                           .define = "#define OIT_BLEND\n",
                           .templates = direct_templates,
                           .es100 = true},
    [OIT_ENCODER_NEAREST] =
        {.name = "nearest",
         .define = "#define OIT_NEAREST\n#define OIT_PLACES\n#define OIT_MAY_BE_HALVED\n",
         .templates = OIT_TEMPLATES(embedded_nearest_glsl),
         .alpha_only = true},
    [OIT_ENCODER_PAINT] = {.name = "paint",
                           .define = "#define OIT_PAINT\n",
                           .templates = paint_templates,
                           .reads = {&oit_picture},
                           .alpha_only = true},
    [OIT_ENCODER_COVER] = {.name = "cover",
                           .define = "#define OIT_COVER\n",
                           .templates = OIT_TEMPLATES(embedded_cover_glsl),
                           .es100 = true,
                           .alpha_only = true},
    [OIT_ENCODER_FACE] = {.name = "face",
                          .define = "#define OIT_FACE\n#define OIT_BLEND\n",
                          .templates = direct_templates},
    [OIT_SCREEN_WIDEN_ACROSS] = {.name = "widenAcross",
                                 .define = "#define OIT_WIDEN vec2(1, 0)\n",
                                 .templates = faces_templates,
                                 .reads = {&oit_found}},
    [OIT_SCREEN_WIDEN_UP] = {.name = "widenUp",
                             .define = "#define OIT_WIDEN vec2(0, 1)\n",
                             .templates = faces_templates,
                             .reads = {&oit_found}},
    [OIT_SCREEN_FILL] = {.name = "fill",
                         .define = "#define OIT_FILL\n",
                         .templates = faces_templates,
                         .reads = {&oit_found, &oit_front}},
    [OIT_SCREEN_COUNT] = {.name = "count",
                          .define = "#define OIT_COUNT\n",
                          .templates = faces_templates,
                          .reads = {&oit_found}},
    [OIT_SCREEN_GLOW] = {.name = "glow",
                         .define = "#define OIT_GLOW\n",
                         .templates = paint_templates,
                         .reads = {&oit_picture}},
    [OIT_SCREEN_SPREAD] = {.name = "spread",
                           .templates = OIT_TEMPLATES(embedded_spread_glsl),
                           .reads = {&oit_depth}},
    [OIT_SCREEN_COPY] = {.name = "copy",
                         .templates = OIT_TEMPLATES(embedded_copy_glsl),
                         .reads = {&oit_picture},
                         .es100 = true},
};

OIT_INTERNAL const oit_step oit_solid_steps[1] = {
    {.name = "solid",
     .program = &oit_common_programs[OIT_ENCODER_SOLID],
     .classes = OIT_SOLID_CLASSES | OIT_BIT(OIT_CLASS_PREPASS),
     .flags = OIT_STEP_WRITES_DEPTH}};

OIT_INTERNAL const oit_step oit_depth_step = {
    .name = "depth copy", .targets = {&oit_depth}, .flags = OIT_STEP_COPY};

OIT_INTERNAL const oit_step oit_spread_step = {.name = "depth spread",
                                               .program = &oit_common_programs[OIT_SCREEN_SPREAD],
                                               .targets = {&oit_spread_depth},
                                               .flags = OIT_STEP_SAMPLED};

OIT_INTERNAL const oit_step oit_scene_steps[2] = {
    {.name = "scene copy", .targets = {&oit_scene}, .flags = OIT_STEP_COPY},
    {.name = "scene copy", .targets = {&oit_scene_depth}, .flags = OIT_STEP_COPY}};

OIT_INTERNAL const oit_step oit_stencil_step = {.name = "stencil",
                                                .program = &oit_common_programs[OIT_ENCODER_PLAIN],
                                                .classes = OIT_LAYER_CLASSES,
                                                .flags = OIT_STEP_NO_COLOR};

OIT_INTERNAL const oit_step oit_direct_step = {.name = "direct",
                                               .program = &oit_common_programs[OIT_ENCODER_PLAIN],
                                               .blending = &oit_own_blending,
                                               .classes = OIT_BIT(OIT_CLASS_DIRECT),
                                               .flags = OIT_STEP_BACK_TO_FRONT};

OIT_INTERNAL const oit_step oit_cover_steps[2] = {
    {.name = "tinted cover",
     .program = &oit_common_programs[OIT_ENCODER_COVER],
     .blending = &oit_own_blending,
     .classes = OIT_COVERING_CLASSES},
    {.name = "cover",
     .program = &oit_common_programs[OIT_ENCODER_COVER],
     .blending = &alpha_blending,
     .classes = OIT_COVERING_CLASSES}};

#define FIND_FACES(marks)                                                                          \
    {                                                                                              \
        .name = "find faces", .program = &oit_common_programs[OIT_ENCODER_NEAREST],                \
        .targets = {(marks)}, .clear_value = 1, .classes = OIT_BIT(OIT_CLASS_OIT),                 \
        .flags = OIT_STEP_CLEAR                                                                    \
    }

OIT_INTERNAL const oit_step oit_first_face_steps[OIT_FACE_STEPS] = {
    FIND_FACES(&oit_back),
    {.name = "widen",
     .program = &oit_common_programs[OIT_SCREEN_WIDEN_ACROSS],
     .targets = {&oit_found},
     .source = &oit_back},
    {.name = "widen",
     .program = &oit_common_programs[OIT_SCREEN_WIDEN_UP],
     .targets = {&oit_back}}};

OIT_INTERNAL const oit_step oit_next_face_steps[OIT_FACE_STEPS] = {
    FIND_FACES(&oit_found),
    {.name = "count",
     .program = &oit_common_programs[OIT_SCREEN_COUNT],
     .flags = OIT_STEP_NO_COLOR | OIT_STEP_ASKS},
    {.name = "fill", .program = &oit_common_programs[OIT_SCREEN_FILL], .targets = {&oit_back}}};

OIT_INTERNAL const oit_step oit_face_step = {.name = "face",
                                             .program = &oit_common_programs[OIT_ENCODER_FACE],
                                             .blending = &oit_over,
                                             .classes = OIT_BIT(OIT_CLASS_OIT),
                                             .flags = OIT_STEP_BACK_TO_FRONT};

/* The first sheet has thickness 1, where a half float's step is more than a faint sheet adds. */
OIT_INTERNAL const oit_probe_sheet oit_probe_haze[4] = {
    {.tint = {0, 1, 0, 0.633f}, .depth = 0.1f, .count = 1},
    {.tint = {0, 1, 0, 0.0009f}, .depth = 0.55f, .count = 60},
    {.tint = {0, 1, 0, 0.0009f}, .depth = 0.9f, .count = 60},
};

OIT_INTERNAL const oit_probe_sheet oit_probe_pair[3] = {
    {.tint = {1, 0, 0, 0.5f}, .depth = 0.5f, .count = 1},
    {.tint = {0, 0, 1, 0.5f}, .depth = 0.502f, .count = 1},
};

OIT_INTERNAL const oit_probe_sheet oit_probe_edge[3] = {
    {.tint = {1, 0, 0, 0.5f}, .depth = 0.5f, .side = 1, .count = 1},
    {.tint = {0, 0, 1, 0.5f}, .depth = 0.5f, .side = -1, .count = 1},
};

OIT_INTERNAL const char *const oit_target_versions[OIT_TARGET_COUNT] = {
    [OIT_TARGET_ES300] = "#version 300 es\n", [OIT_TARGET_ES100] = "#version 100\n",
    [OIT_TARGET_GL330] = "#version 330\n",    [OIT_TARGET_ES310] = "#version 310 es\n",
    [OIT_TARGET_ES320] = "#version 320 es\n", [OIT_TARGET_GL410] = "#version 410\n",
    [OIT_TARGET_GL450] = "#version 450\n"};

OIT_INTERNAL const oit_wrapper oit_wrappers[OIT_WRAPPERS] = {
    [OIT_WRAP_VERTEX] = {.before = {embedded_place_vertex_glsl, embedded_vertex_prefix_glsl},
                         .after = {embedded_rename_glsl},
                         .suffix = embedded_vertex_suffix_glsl},
    [OIT_WRAP_FRAGMENT] = {.before = {embedded_common_glsl, embedded_layer_glsl, embedded_tint_glsl,
                                      embedded_place_glsl, embedded_clip_glsl, embedded_scene_glsl},
                           .after = {embedded_host_pixel_glsl, embedded_further_glsl,
                                     embedded_rename_glsl},
                           .suffix = embedded_fragment_suffix_glsl},
    [OIT_WRAP_SCREEN_VERTEX] = {.before = {embedded_screen_vertex_glsl}},
    [OIT_WRAP_SCREEN] = {.before = {embedded_common_glsl, embedded_screen_glsl}},
};

static int add_parts(const char **parts, int count, const char *const *texts, int most)
{
    for (int i = 0; i < most && texts[i]; i++)
        parts[count++] = texts[i];
    return count;
}

OIT_INTERNAL int oit_list_prefix(const oit_wrapper *wrapper, const oit_program_row *program,
                                 const char *parts[OIT_MOST_PARTS])
{
    int count = program ? add_parts(parts, 0, &program->define, 1) : 0;
    count = add_parts(parts, count, wrapper->before, OIT_LENGTH(wrapper->before));
    if (program)
        count = add_parts(parts, count, program->templates, OIT_MOST_TEMPLATES);
    return add_parts(parts, count, wrapper->after, OIT_LENGTH(wrapper->after));
}

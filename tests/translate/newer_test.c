/* What GLSL has gained since 3.30 and ES 3.00, and what Vulkan adds, on every target. */
#include "canvas.h"

#include <string.h>

#define BIT(target) (1u << OIT_TARGET_##target)
#define PLACE_POINT "gl_PointSize = 1.0; gl_Position = vec4((a_cell + 0.5) / 4.0 - 1.0, 0.0, 1.0);"

enum {
    WITH_STORAGE = BIT(ES310) | BIT(ES320) | BIT(GL450),
    WITH_GEOMETRY = BIT(ES320) | BIT(GL330) | BIT(GL410) | BIT(GL450),
    WITH_TESSELLATION = BIT(ES320) | BIT(GL410) | BIT(GL450),
    BUT_ES100 = ALL_TARGETS & ~BIT(ES100)
};

/* The fragment shader leaves a number in `red`, which is read at column 2 of row 1. A float uniform
 * is 1.25, an int 3, and a vec4 or a block starts 1.25, -2, 0.5, 3. The pattern's green is 237. */
typedef struct Case {
    const char *version, *vertex_declarations, *vertex_code, *declarations, *code;
    int red;
    unsigned targets;    /* that can express it */
    const char *refusal; /* a part of what es300 says, if it cannot */
} Case;

#define UV "gl_FragCoord.xy / 8.0"

static const Case cases[] = {
    {"450", "", "", "layout(location = 3) uniform float x;", "red = 8 * x;", 10, ALL_TARGETS, NULL},
    {"460 core", "", "", "const vec2 pairs[] = {{1, 2}, {3, 4}};;", "red = pairs[1].y;", 4,
     ALL_TARGETS, NULL},
    {"450", "", "", "uniform float x; float twice = 2 * x; vec2 both = {twice, x};",
     "red = 4 * both.x;", 10, ALL_TARGETS, NULL},
    {"400", "", "", "uniform float x; float buffer = 4.0;",
     "precise float y = fma(x, buffer, 1.0); red = y;", 6, ALL_TARGETS, NULL},
    {"450", "", "", "", "red = 6.0 + dFdxFine(7.0) + fwidthCoarse(2.0);", 6, ALL_TARGETS, NULL},
    {"450", "", "", "uniform int n; const float w[][3] = {{1, 2, 3,}, {10, 20, 30}};",
     "vec2 v[2][2][2] = {{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}}, {{{9, 10}, {11, 12}}, {{13, 14}, "
     "{15, 16}}}};"
     "red = w[n - 2][n - 1] + v[1][n - 3][int(w[0][0])][1];",
     42, BUT_ES100, NULL},
    {"310 es", "", "", "uniform int n;",
     "float w[2][2] = float[2][2](float[2](1.0, 2.0), float[](30.0, 4.0)); red = w[n - 2][0];", 30,
     BUT_ES100, NULL},
    {"400", "", "",
     "uniform sampler2D map; float at(int x, int y) { return texelFetch(map, ivec2(x, y), 0).g; }",
     "vec4 four = textureGather(map, (gl_FragCoord.xy + 0.25) / 8.0, 1);"
     "red = four == vec4(at(2, 2), at(3, 2), at(3, 1), at(2, 1)) ? 255 * four.w : 0;",
     237, BUT_ES100, NULL},
    /* Varyings. */
    {"450", "out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[1]; };",
     "", "", "red = 1;", 1, ALL_TARGETS, NULL},
    {"450", "layout(location = 1) out int id; layout(location = 0) out int unread;",
     "id = 7; unread = 1;", "layout(location = 1) flat in int number;", "red = number;", 7,
     BUT_ES100, NULL},
    {"440", "layout(location = 0, component = 1) out float a; layout(location = 0) out float b;",
     "a = 1; b = 20;",
     "layout(location = 0) in float a; layout(location = 0, component = 1) in float b;",
     "red = 2 * a + b;", 41, ALL_TARGETS, NULL},
    {"450", "layout(location = 0) out Out { vec2 v; } to;", "to.v = vec2(3, 9);",
     "layout(location = 0) in In { vec2 v; } from;", "red = from.v.y;", 9, ALL_TARGETS, NULL},
    {"440", "", "",
     "layout(location = 1, component = 2) out vec2 late; layout(location = 1) out float early;",
     "late = vec2(2); early = 1; red = late.y + early;", 3, BUT_ES100, NULL},
    /* Storage. */
    {"310 es", "", "", "layout(std430, binding = 0) readonly buffer Store { float numbers[]; };",
     "red = 4.0 * numbers[3];", 12, WITH_STORAGE,
     "pair.frag:2:68: error: the target es300 cannot express this: storage blocks are for es310, "
     "es320 and gl450"},
    {"430", "", "", "readonly buffer Store { vec4 first; } store;", "red = 4 * store.first.w;", 12,
     WITH_STORAGE, "storage blocks"},
    {"450", "", "", "layout(rgba8) readonly uniform image2D a, b;",
     "red = 5 + 0 * imageSize(a).x * imageSize(b).x;", 5, WITH_STORAGE, "images are for"},
    {"410", "", "", "uniform float x;", "double big = 1e12lf + x; red = float(4 * (big - 1e12lf));",
     5, BIT(GL410) | BIT(GL450), "doubles are for gl410 and gl450"},
    {"430", "", "", "uniform float grid[2][2];", "red = 4 * grid[1][0];", 5, WITH_STORAGE,
     "arrays of arrays"},
    {"420", "", "", "layout(binding = 0) uniform sampler2D maps[4]; uniform int which;",
     "red = 0 * texture(maps[which], " UV ").g + 3;", 3, ALL_TARGETS, NULL},
    {"400", "", "", "layout(std140) uniform Row { vec4 first; } rows[1]; uniform int which;",
     "red = 4 * rows[which - 3].first.w;", 12, BUT_ES100, NULL},
    /* Vulkan. */
    {"450", "layout(binding = 0) uniform Near { vec4 first; }; layout(location = 0) out float v;",
     "v = first.w;",
     "layout(binding = 0) uniform Far { vec4 first, second; }; layout(location = 0) in float v;",
     "red = v + 4 * first.x + second.y;", 10, BUT_ES100, NULL},
    {"450",
     "layout(binding = 0) uniform UBO { vec4 first; } ubo; layout(location = 0) out float v;",
     "v = ubo.first.w;",
     "\n#extension GL_EXT_scalar_block_layout : require\nlayout(set = 0, binding = 0) uniform UBO "
     "{ vec4 first, second; } ubo; layout(location = 0) in float v;",
     "red = v + ubo.second.y;", 5, BUT_ES100, NULL},
    {"450", "layout(location = 0) flat out int index;",
     "index = gl_VertexIndex + gl_InstanceIndex;",
     "layout(location = 0) flat in int index; layout(constant_id = 4) const int MORE = 30;",
     "[[unroll]] for (int i = 0; i < 2; i++) red += index + MORE;", 80, BUT_ES100, NULL},
    {"450",
     "layout(push_constant) uniform Push { float scale; } push; layout(location = 0) out float v;",
     "v = push.scale;",
     "layout(push_constant) uniform Tint { layout(offset = 16) vec4 tint; } push; layout(location "
     "= 0) in float v;",
     "red = 8 * v + push.tint.w;", 13, ALL_TARGETS, NULL},
    {"450", "", "", "layout(push_constant, std430) uniform Push { int count, other; };",
     "red = count + other;", 6, ALL_TARGETS, NULL},
    {"450", "", "",
     "layout(set = 1, binding = 0) uniform texture2D map; layout(set = 1, binding = 1) uniform "
     "sampler linear;"
     "float green(texture2D t, sampler s) { return texture(sampler2D(t, s), " UV ").g; }",
     "red = 255 * green(map, linear);", 237, ALL_TARGETS, NULL},
    {"310 es", "", "",
     "layout(set = 0, binding = 0) uniform highp texture2D map; layout(set = 0, binding = 1) "
     "uniform highp samplerShadow lit;",
     "red = 9.0 * texture(sampler2DShadow(map, lit), vec3(0.25));", 9, BUT_ES100, NULL},
};

static Stages stages_for(const Case *shader)
{
    const char *opening =
        format_text("#version %s\n%s", shader->version,
                    strstr(shader->version, "es") ? "precision highp float; " : "");
    return (Stages){
        {[VERTEX] = format_text(
             "%s%s layout(location = 0) in vec2 a_cell; void main() { %s " PLACE_POINT " }",
             opening, shader->vertex_declarations, shader->vertex_code),
         [FRAGMENT] =
             format_text("%s%s layout(location = 0) out vec4 c; void main() { float red = 0.0; %s"
                         "c = vec4(red / 255.0, 0.0, 0.0, 0.5); }",
                         opening, shader->declarations, shader->code)}};
}

static void expect_on_targets(const Stages *stages, unsigned able, int red, const char *refusal)
{
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++) {
        const oitc_result *result = compile_stages(stages, "", 1u << target->target);
        if (!(able >> target->target & 1)) {
            assert_contains(expect_failure(result),
                            format_text("the target %s cannot express", target->name));
            if (refusal && target->target == OIT_TARGET_ES300)
                assert_contains(diagnostics_of(result), refusal);
            continue;
        }
        Drawing drawing = draw_as_emitted(target, expect_material(result));
        ck_assert_msg(!drawing.failure, "%s: %s", target->name, drawing.failure);
        ck_assert_msg(drawing.pixels[1][2][0] == red, "%s drew %d, not %d", target->name,
                      drawing.pixels[1][2][0], red);
    }
}

START_TEST(each_target_draws_it_or_says_why_not)
{
    Stages stages = stages_for(&cases[_i]);
    expect_on_targets(&stages, cases[_i].targets, cases[_i].red, cases[_i].refusal);
}
END_TEST

/* Each stage multiplies the number that it passes on. The first has a block of its own name. */
START_TEST(further_stages_pass_through)
{
    bool tessellates = _i;
    Stages stages =
        stages_for(&(Case){"450", "layout(location = 2) out float one;", "one = 1;",
                           "layout(location = 0) in float last;", "red = last;", 0, 0, NULL});
    stages.texts[GEOMETRY] =
        "#version 450\nlayout(points) in; layout(triangle_strip, max_vertices = 4) out;"
        "in gl_PerVertex { vec4 gl_Position; } gl_in[];"
        "layout(location = 2) in float before[]; layout(location = 0) out float after;"
        "void main() { for (int i = 0; i < 4; i++) { after = 7 * before[0]; gl_PointSize = 1;"
        "gl_Position = gl_in[0].gl_Position + vec4(i % 2 - 0.5, i / 2 - 0.5, 0, 0) / 4; "
        "EmitVertex(); } }";
    if (tessellates) {
        stages.texts[TESS_CONTROL] =
            "#version 450\nlayout(vertices = 1) out; layout(location = 2) in float a[];"
            "out Corner { float b; } corners[]; patch out float whole;"
            "void main() { corners[gl_InvocationID].b = 2 * a[0]; "
            "gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;"
            "barrier(); whole = 3; gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1.0; }";
        stages.texts[TESS_EVALUATION] = "#version 450\nlayout(isolines, point_mode) in; in Corner "
                                        "{ float b; } given[]; patch in float whole;"
                                        "layout(location = 2) out float c; void main() { c = "
                                        "given[0].b * whole; gl_Position = gl_in[0].gl_Position; }";
    }
    expect_on_targets(&stages, tessellates ? WITH_TESSELLATION : WITH_GEOMETRY,
                      tessellates ? 42 : 7,
                      tessellates ? "tessControl shaders are for es320, gl410 and gl450"
                                  : "geometry shaders are for es320, gl330, gl410 and gl450");
}
END_TEST

static const cJSON *manifest_for(const char *vertex_declarations, const char *declarations,
                                 const char *code)
{
    Stages stages =
        stages_for(&(Case){"450", vertex_declarations, "", declarations, code, 0, 0, NULL});
    const oitc_material *material = expect_material(compile_stages(&stages, "", BIT(GL450)));
    const Target *target = targets;
    while (target->target != OIT_TARGET_GL450)
        target++;
    ck_assert_pstr_eq(draw_as_emitted(target, material).failure, NULL);
    return manifest_of(material);
}

static void expect_json(const cJSON *manifest, const char *const (*expected)[2], int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(strcmp(json_at(manifest, expected[i][0]), expected[i][1]) == 0, "%s is %s",
                      expected[i][0], json_at(manifest, expected[i][0]));
}

START_TEST(a_sets_binding_stays_unless_an_earlier_one_has_it)
{
    const cJSON *manifest =
        manifest_for("layout(set = 0, binding = 0) uniform UBO { mat4 view; } ubo;",
                     "layout(set = 1, binding = 0) uniform UBO { vec4 tint; } ubo; layout(set = 2, "
                     "binding = 5) uniform Fog { vec4 fog; };"
                     "layout(set = 1, binding = 1) uniform sampler2D maps[2]; layout(set = 1, "
                     "binding = 2) uniform sampler2D after;"
                     "layout(set = 1, binding = 0) readonly buffer Late { float a; }; "
                     "layout(binding = 0) readonly buffer Early { float b; };",
                     "red = ubo.tint.x + a + b;");
    static const char *const expected[][2] = {
        {"blocks/UBO/binding", "0"},        {"blocks/UBO_fragment/binding", "1"},
        {"blocks/Fog/binding", "5"},        {"uniforms/maps/unit", "1"},
        {"uniforms/after/unit", "0"},       {"storageBlocks/Early/binding", "0"},
        {"storageBlocks/Late/binding", "1"}};
    expect_json(manifest, expected, COUNT_OF(expected));
}
END_TEST

START_TEST(a_texture_with_two_samplers_becomes_two)
{
    const cJSON *manifest = manifest_for(
        "",
        "layout(binding = 3) uniform texture2D map; layout(binding = 1) uniform sampler soft; "
        "layout(binding = 2) uniform sampler hard;"
        "vec4 look(texture2D t, sampler s) { return texture(sampler2D(t, s), vec2(0)); }",
        "red = look(map, soft).r + texture(sampler2D(map, soft), vec2(1)).r + look(map, hard).r;");
    static const char *const expected[][2] = {
        {"uniforms/map/unit", "3"}, {"uniforms/map_hard/unit", "0"}, {"uniforms/2", "absent"}};
    expect_json(manifest, expected, COUNT_OF(expected));
}
END_TEST

START_TEST(images_and_storage_blocks_have_bindings_in_the_text)
{
    const cJSON *manifest = manifest_for("",
                                         "layout(r32f) readonly uniform image2D loose[2]; "
                                         "layout(binding = 1, r32f) readonly uniform image2D first;"
                                         "readonly buffer Rows { float a; } rows[2]; "
                                         "layout(binding = 1) readonly buffer One { float b; };",
                                         "red = rows[1].a + b;");
    static const char *const expected[][2] = {
        {"uniforms/loose/binding", "2"},        {"uniforms/loose/unit", "absent"},
        {"uniforms/first/binding", "1"},        {"storageBlocks/Rows[0]/binding", "2"},
        {"storageBlocks/Rows[1]/binding", "3"}, {"sideEffects", "absent"}};
    expect_json(manifest, expected, COUNT_OF(expected));
}
END_TEST

START_TEST(further_outputs_are_listed_and_leave_the_colour_alone)
{
    Stages stages = stages_for(&(Case){
        "450", "", "",
        "layout(location = 1) out vec2 velocity; out uint id; layout(location = 3) out vec4 "
        "glows[2];",
        "velocity = vec2(1); id = 4u; glows[1] = vec4(2); red = 3 * glows[1].x + velocity.y;", 0, 0,
        NULL});
    expect_on_targets(&stages, BUT_ES100, 7, NULL);
    const oitc_material *material = expect_material(compile_stages(&stages, "", 0));
    static const char *const expected[][2] = {{"furtherOutputs/velocity/location", "1"},
                                              {"furtherOutputs/id/location", "2"},
                                              {"furtherOutputs/id/type", "\"uint\""},
                                              {"furtherOutputs/glows[1]/location", "4"}};
    expect_json(manifest_of(material), expected, COUNT_OF(expected));
    ck_assert_uint_eq(material->desc->shaders->further_outputs, 0x1E);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_target_draws_it_or_says_why_not, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, further_stages_pass_through, 0, 2);
    tcase_add_test(tests, a_sets_binding_stays_unless_an_earlier_one_has_it);
    tcase_add_test(tests, a_texture_with_two_samplers_becomes_two);
    tcase_add_test(tests, images_and_storage_blocks_have_bindings_in_the_text);
    tcase_add_test(tests, further_outputs_are_listed_and_leave_the_colour_alone);
}

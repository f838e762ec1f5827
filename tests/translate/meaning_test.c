/* Shaders whose meaning a translation could lose, each with a colour that is worked out by hand. */
#include "canvas.h"

#include <string.h>

#define ES100 "100", "precision highp float; "
#define ES300 "300 es", "precision highp float; out vec4 c; "
#define GL120 "120", ""
#define GL330 "330", "out vec4 c; "

/* Each leaves a number in `red`, which is read at column 2 of row 1. A float uniform is 1.25, and
 * an int 3. The pattern's texel there has a green of 237. */
typedef struct Case {
    const char *version, *opening, *declarations, *code;
    int red;
    bool refused_by_es100;
} Case;

static const Case cases[] = {
    /* Switches. */
    {ES300, "uniform int mode;",
     "for (int i = 0; i < 4; i++) { switch (i + mode) { case 3: red += 1.0; break;"
     "case 4: continue; default: red += 10.0; } red += 50.0; }",
     171, false},
    {ES300, "uniform int mode;",
     "switch (mode) { case 0: red = 9.0; break; case 3: red += 1.0; default: red += 20.0;"
     "case 5: red += 100.0; }",
     121, false},
    {ES300, "uniform int mode;",
     "for (int i = 0; i < 3; i++) { switch (mode) { default: switch (i) { case 1: continue; }"
     "red += 1.0; } red += 10.0; }",
     22, false},
    {ES300, "uniform int mode; float calls = 0.0; float count() { return ++calls; }",
     "float x = 7.0; switch (mode % 2) { case 0: float y = count(), z; case 1: float x = x + "
     "count();"
     "y = 10.0; z = 2.0; red = x * y + z; }",
     82, false},
    /* Arrays, which ES 1.00 cannot construct or assign. */
    {ES300, "const float weights[3] = float[](1.0, 10.0, 100.0);",
     "float a[] = float[](2.0, 1.0); a = float[](a[1], a[0]);"
     "for (int i = 0; i < 3; i++) red += weights[2 - i] * a[i % 2];",
     121, false},
    /* What SPIRV-Cross would change. */
    {ES300, "uniform float x;", "red = dot(transpose(mat2(x, 1.0, 20.0, 3.0))[0], vec2(4.0, 1.0));",
     25, false},
    {GL330, "", "red = 40 * gl_DepthRange.far + gl_DepthRange.diff;", 41, false},
    /* Precision means nothing in desktop text. */
    {GL330, "precision mediump float; uniform float x;",
     "mediump float big = x * 4096.0 + 1.0; red = big - x * 4096.0;", 1, false},
    /* Old lookups. */
    {GL120, "uniform sampler2DShadow map;",
     "vec4 lit = shadow2D(map, vec3(0.25)), dark = shadow2DProj(map, vec4(1.5, 1.5, 1.5, 2.0));"
     "red = dot(lit, vec4(1, 2, 4, 8)) + dot(dark, vec4(16, 32, 64, 128));",
     143, true},
    {GL120, "uniform sampler2DShadow map; uniform sampler2D texture;",
     "red = shadow2D(map, vec3(0.25), 0.0).b * texture2D(texture, gl_FragCoord.xy / 8.0).g * "
     "255.0;",
     237, true},
    /* Names that later versions took. */
    {ES100, "uniform sampler2D texture;",
     "red = texture2D(texture, gl_FragCoord.xy / 8.0).g * 255.0;", 237, false},
    {ES100, "uniform sampler2D textureProj; struct S { float texture; };",
     "S s = S(255.0); red = texture2DProj(textureProj, vec3(gl_FragCoord.xy, 8.0)).g * s.texture;",
     237, false},
    {GL120, "uniform float smooth; struct Light { float active; }; uniform Light light;",
     "red = 8.0 * smooth + 80.0 * light.active;", 110, false},
    {GL120, "float round(float x) { return x + 1.0; } mat2 inverse(mat2 m) { return 2.0 * m; }",
     "float uint = round(2.0), flat[2]; flat[1] = 10.0; red = uint * inverse(mat2(flat[1]))[0][0];",
     60, false},
    {GL330, "uniform float sample;", "float patch = 4.0; red = sample * patch;", 5, false},
    {ES100, "float distance = 4.0; const float step = 2.0;", "red = distance * step;", 8, false},
    /* The preprocessor's own macros. */
    {ES300, "\n#line 100 7\nconst int here = __LINE__;\n",
     "red = float(here + __LINE__ + __FILE__);", 208, false},
    {GL120, "", "\n#if __VERSION__ == 120\nred = 12.0;\n#endif\n", 12, false},
    /* Built-ins that are declared again. */
    {GL330, "layout(origin_upper_left) in vec4 gl_FragCoord;",
     "red = 2.0 * gl_FragCoord.x + 20.0 * gl_FragCoord.y;", 135, false},
    {GL330, "layout(pixel_center_integer) in vec4 gl_FragCoord;",
     "red = 2.0 * gl_FragCoord.x + 20.0 * gl_FragCoord.y;", 24, false},
    {GL330, "layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;",
     "red = 2.0 * gl_FragCoord.x + 20.0 * gl_FragCoord.y;", 124, false},
};

static bool is_old(const char *version)
{
    return strcmp(version, "130") < 0;
}

static const char *vertex_shader(const char *version, const char *declarations, const char *code)
{
    return format_text("#version %s\n%s\n%s vec2 a_cell;\nvoid main() { %s gl_PointSize = 1.0;"
                       "gl_Position = vec4((a_cell + 0.5) / 4.0 - 1.0, 0.0, 1.0); }",
                       version, declarations, is_old(version) ? "attribute" : "in", code);
}

static const char *fragment_shader(const Case *shader)
{
    return format_text("#version %s\n%s%s void main() { float red = 0.0; %s"
                       "%s = vec4(red / 255.0, 0.0, 0.0, 0.5); }",
                       shader->version, shader->opening, shader->declarations, shader->code,
                       is_old(shader->version) ? "gl_FragColor" : "c");
}

static void expect_red(Drawing drawing, int red, const char *how)
{
    ck_assert_msg(!drawing.failure, "%s: %s", how, drawing.failure);
    ck_assert_msg(drawing.pixels[1][2][0] == red, "%s drew %d, not %d", how,
                  drawing.pixels[1][2][0], red);
}

/* Mesa is lenient, so the reference compiler judges the text too. */
static void expect_valid(Drawing drawing)
{
    write_text("emitted.vert", drawing.vertex);
    write_text("emitted.frag", drawing.fragment);
    expect_status(run("glslangValidator", "-l", "emitted.vert", "emitted.frag"), 0);
}

START_TEST(every_target_draws_what_was_meant)
{
    const Case *shader = &cases[_i];
    const char *vertex = vertex_shader(shader->version, "", "");
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++) {
        const oitc_result *result =
            compile_pair(vertex, fragment_shader(shader), 1u << target->target);
        if (shader->refused_by_es100 && target->target == OIT_TARGET_ES100) {
            assert_contains(expect_failure(result), "the target es100 cannot express");
            continue;
        }
        Drawing drawing = draw_as_emitted(target, expect_material(result));
        expect_red(drawing, shader->red, target->name);
        expect_valid(drawing);
    }
}
END_TEST

/* On the API that the text was written for. */
START_TEST(adoption_draws_what_was_meant)
{
    const Case *shader = &cases[_i];
    HeadlessApi api = strstr(shader->opening, "precision") ? HEADLESS_GLES3 : HEADLESS_GL33;
    const Target *target = targets;
    while (target->api != api)
        target++;
    expect_red(
        draw_as_adopted(target, vertex_shader(shader->version, "", ""), fragment_shader(shader)),
        shader->red, "adopted text");
}
END_TEST

START_TEST(a_loop_picks_from_an_array_of_samplers_in_old_desktop_text)
{
    const Case shader = {
        GL120, "uniform sampler2D maps[3];",
        "for (int i = 0; i < 3; i++) red += 85 * texture2D(maps[i], gl_FragCoord.xy / 8).g;", 237,
        false};
    const oitc_material *material = expect_material(
        compile_pair(vertex_shader("120", "", ""), fragment_shader(&shader), ALL_TARGETS));
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++)
        expect_red(draw_as_emitted(target, material), shader.red, target->name);
}
END_TEST

START_TEST(before_330_a_line_directive_numbers_its_own_line)
{
    const Case shader = {GL120, "\n#line 40\n", "red = float(__LINE__);", 41, false};
    const char *vertex = vertex_shader("120", "", ""), *fragment = fragment_shader(&shader);
    const oitc_material *material = expect_material(compile_pair(vertex, fragment, ALL_TARGETS));
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++) {
        expect_red(draw_as_emitted(target, material), shader.red, target->name);
        if (target->adopts)
            expect_red(draw_as_adopted(target, vertex, fragment), shader.red, "adopted text");
    }
}
END_TEST

#define SEPARATE "#extension GL_ARB_separate_shader_objects : require\n"

START_TEST(varyings_find_each_other_by_location)
{
    const char *vertex = vertex_shader(
        "330",
        SEPARATE "layout(location = 0) out float one; layout(location = 1) out float two;"
                 "layout(location = 2) out float same; out gl_PerVertex { vec4 gl_Position; float "
                 "gl_PointSize; };",
        "one = 1.0; two = 2.0; same = 100.0;");
    const Case shader = {"330",
                         SEPARATE "out vec4 c;",
                         "layout(location = 1) in float one; layout(location = 0) in float two;"
                         "layout(location = 2) in float same;",
                         "red = 10.0 * one + two + same;",
                         121,
                         false};
    const char *fragment = fragment_shader(&shader);
    expect_red(draw_as_written(HEADLESS_GL33, vertex, fragment), shader.red, "the text");
    const oitc_material *material = expect_material(compile_pair(vertex, fragment, ALL_TARGETS));
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++)
        expect_red(draw_as_emitted(target, material), shader.red, target->name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_target_draws_what_was_meant, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, adoption_draws_what_was_meant, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_loop_picks_from_an_array_of_samplers_in_old_desktop_text);
    tcase_add_test(tests, before_330_a_line_directive_numbers_its_own_line);
    tcase_add_test(tests, varyings_find_each_other_by_location);
}

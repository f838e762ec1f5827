/* The bindings, locations and names that the user wrote reach the host, on every target. */
#include "canvas.h"
#include "oit_adopt.h"

#include <GLES3/gl3.h>

#define BINDINGS "#version 330\n#extension GL_ARB_shading_language_420pack : require\n"
#define VERTEX(declarations)                                                                       \
    BINDINGS declarations "layout(location = 6) in vec2 a_cell;"                                   \
                          "void main() { gl_Position = vec4(a_cell, 0.0, 1.0); }"

static const char bound_fragment[] =
    BINDINGS "uniform sampler2D loose[2]; layout(binding = 1) uniform sampler2D pair[2];"
             "layout(binding = 0x7) uniform sampler2D seventh; uniform sampler2D last;"
             "uniform Loose { vec4 a; }; layout(binding = 0, std140) uniform Zero { vec4 b; };"
             "layout(std140, binding = 4) uniform Rows { vec4 c; } rows[2];"
             "layout(binding = 9) uniform Camera { vec4 d; };"
             "out vec4 colour; void main() { vec2 p = vec2(%s);"
             "colour = texture(loose[1], p) + texture(pair[1], p) + texture(seventh, p) +"
             "texture(last, p) + a + b + rows[1].c + d; }";

/* The second needs an implicit conversion, and so is written again by SPIRV-Cross. */
START_TEST(written_bindings_stay_and_the_rest_go_around_them)
{
    const Target *target = &targets[_i / 2];
    const oitc_material *material = expect_material(compile_pair(
        VERTEX("uniform sampler2D seventh; layout(binding = 9) uniform Camera { vec4 d; };"),
        format_text(bound_fragment, _i % 2 ? "0.5 * 2" : "0.5"), 1u << target->target));
    static const char *const expected[][2] = {
        {"uniforms/pair/unit", "1"},     {"uniforms/seventh/unit", "7"},
        {"uniforms/loose/unit", "3"},    {"uniforms/last/unit", "5"},
        {"blocks/Zero/binding", "0"},    {"blocks/Loose/binding", "1"},
        {"blocks/Rows[0]/binding", "4"}, {"blocks/Rows[1]/binding", "5"},
        {"blocks/Camera/binding", "9"},  {"attributes/a_cell/location", "6"}};
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_str_eq(json_at(manifest_of(material), expected[i][0]), expected[i][1]);
    ck_assert_pstr_eq(draw_as_emitted(target, material).failure, NULL);
}
END_TEST

START_TEST(bindings_that_disagree_are_an_error)
{
    const char *text =
        expect_failure(compile_pair(VERTEX("layout(binding = 2) uniform sampler2D seventh;"),
                                    format_text(bound_fragment, "0.5"), 0));
    assert_contains(text, "'seventh' has the binding 7 here, but 2 elsewhere");
    text = expect_failure(compile_text(
        "material { options : [FAR] } fragment {\n" BINDINGS
        "#ifdef FAR\n#define AT 3\n#else\n#define AT 2\n#endif\n"
        "layout(binding = AT) uniform Fog { vec4 fog; }; out vec4 c; void main() { c = fog; } }"));
    assert_contains(text, "'Fog' has the binding 3 here, but 2 elsewhere");
}
END_TEST

START_TEST(a_uniforms_location_stays_where_it_can_and_is_warned_of_elsewhere)
{
    static const char fragment[] =
        "#version 330\n#extension GL_ARB_explicit_uniform_location : require\n"
        "layout(location = 12) uniform vec4 tint; out vec4 c; void main() { c = tint; }";
    const oitc_result *result = compile_pair(VERTEX(""), fragment, 1u << OIT_TARGET_GL330);
    assert_contains(file_text(expect_material(result), "pair.gl330.plain.frag"),
                    "layout(location = 12) uniform vec4 tint;");
    ck_assert_str_eq(diagnostics_of(result), "");
    result = compile_pair(VERTEX(""), fragment, 1u << OIT_TARGET_ES300);
    expect_material(result);
    assert_contains(diagnostics_of(result),
                    "warning: the target es300 cannot fix a uniform's location");
}
END_TEST

static const char old_vertex[] = "#version 100\nattribute vec2 sample;"
                                 "void main() { gl_Position = vec4(sample, 0.0, 1.0); }";
static const char old_fragment[] =
    "#version 100\nprecision highp float; struct Light { float active; }; uniform Light light;"
    "uniform float smooth; uniform sampler2D texture; void main() {"
    "gl_FragColor = vec4(smooth, light.active, texture2D(texture, vec2(0.5)).r, 0.5); }";

START_TEST(only_a_target_that_has_taken_a_name_makes_it_change)
{
    const cJSON *manifest =
        manifest_of(expect_material(compile_pair(old_vertex, old_fragment, ALL_TARGETS)));
    ck_assert_str_eq(json_at(manifest, "uniforms/smooth/glslName"), "\"oitc_Rsmooth\"");
    ck_assert_str_eq(json_at(manifest, "uniforms/light.active/glslName"), "\"light.oitc_Ractive\"");
    ck_assert_str_eq(json_at(manifest, "attributes/sample/glslName"), "\"oitc_Rsample\"");
    const oitc_material *material =
        expect_material(compile_pair(old_vertex, old_fragment, 1u << OIT_TARGET_ES100));
    ck_assert_int_eq(material->desc->rename_count, 0);
    assert_lacks(file_text(material, "pair.json"), "glslName");
}
END_TEST

static GLint integer_in(GLuint program, GLint location)
{
    GLint value = -1;
    glGetUniformiv(program, location, &value);
    return value;
}

/* Compiled, and then adopted. */
START_TEST(the_runtime_goes_by_the_users_names)
{
    Headless *headless = headless_create(&(HeadlessDesc){0}, NULL);
    ck_assert_ptr_nonnull(headless);
    oit_context *oit =
        oit_create(&(oit_desc){.get_proc = headless_get_proc, .techniques = 1u << OIT_SORTED});
    ck_assert_ptr_nonnull(oit);
    const oit_binding bindings[] = {{"sample", 5}, {"texture", 3}};
    oit_material *material =
        _i ? oit_adopt(oit, &(oit_adopt_desc){.vertex = old_vertex,
                                              .fragment = old_fragment,
                                              .bindings = bindings,
                                              .binding_count = 2})
           : oit_load_with(oit, expect_material(compile_pair(old_vertex, old_fragment, 0))->desc,
                           &(oit_load_desc){.bindings = bindings, .binding_count = 2});
    ck_assert(oit_bind_plain(oit, material));
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    const int *locations = oit_locations(material);
    ck_assert_int_ge(locations[oit_slot(material, "smooth")], 0);
    ck_assert_int_ge(locations[oit_slot(material, "light.active")], 0);
    ck_assert_int_eq(integer_in((GLuint)program, locations[oit_slot(material, "texture")]), 3);
    ck_assert_int_eq(glGetAttribLocation((GLuint)program, _i ? "oitc_sample" : "oitc_Rsample"), 5);
    oit_destroy(oit);
    headless_destroy(headless);
}
END_TEST

START_TEST(adoption_takes_a_renamed_uniforms_value_from_the_engines_program)
{
    Headless *headless = headless_create(&(HeadlessDesc){0}, NULL);
    ck_assert_ptr_nonnull(headless);
    GLuint engines = glCreateProgram();
    glBindAttribLocation(engines, 4, "sample");
    ck_assert_pstr_eq(link_pair(engines, old_vertex, old_fragment), NULL);
    glUseProgram(engines);
    glUniform1f(glGetUniformLocation(engines, "smooth"), 7);
    oit_context *oit =
        oit_create(&(oit_desc){.get_proc = headless_get_proc, .techniques = 1u << OIT_SORTED});
    oit_material *material = oit_adopt(
        oit, &(oit_adopt_desc){.vertex = old_vertex, .fragment = old_fragment, .program = engines});
    ck_assert(oit_bind_plain(oit, material));
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    int slot = oit_slot(material, "smooth");
    ck_assert_int_eq(integer_in((GLuint)program, oit_locations(material)[slot]), 7);
    ck_assert_int_eq(glGetAttribLocation((GLuint)program, "oitc_sample"), 4);
    oit_destroy(oit);
    headless_destroy(headless);
}
END_TEST

/* Compiled, and then adopted. The top quarter of the picture is brighter than the rest. */
START_TEST(the_origin_is_at_the_top_in_every_technique)
{
    enum { SIZE = 16 };
    static const char vertex[] =
        "#version 330\nvoid main() {"
        "gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }";
    static const char fragment[] =
        "#version 330\nlayout(origin_upper_left) in vec4 gl_FragCoord; out vec4 c;"
        "void main() { c = vec4(1.0, 1.0, 1.0, gl_FragCoord.y < 4.0 ? 0.5 : 0.1); }";
    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -1, 1};
    Headless *headless = headless_create(
        &(HeadlessDesc){.api = HEADLESS_GL33, .width = SIZE, .height = SIZE, .depth_bits = 24},
        NULL);
    ck_assert_ptr_nonnull(headless);
    oit_context *oit = oit_create(&(oit_desc){.get_proc = headless_get_proc});
    oit_material *material =
        _i ? oit_adopt(oit, &(oit_adopt_desc){.vertex = vertex, .fragment = fragment})
           : oit_load(
                 oit,
                 expect_material(compile_pair(vertex, fragment, 1u << OIT_TARGET_GL330))->desc);
    ck_assert_ptr_nonnull(material);
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (oit_technique technique = OIT_SLICED; technique <= OIT_SORTED; technique++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        oit_begin(oit, &(oit_frame){.width = SIZE,
                                    .height = SIZE,
                                    .projection = projection,
                                    .technique = technique});
        while (oit_next_pass(oit))
            if (oit_bind(oit, material))
                glDrawArrays(GL_TRIANGLES, 0, 3);
        ck_assert_int_eq(oit_get_status(oit)->technique, technique);
        unsigned char column[SIZE][4];
        glReadPixels(SIZE / 2, 0, 1, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, column);
        ck_assert_float_eq_tol(column[SIZE - 2][0], 127.5f, 2);
        ck_assert_float_eq_tol(column[SIZE - 7][0], 25.5f, 2);
        ck_assert_float_eq_tol(column[1][0], 25.5f, 2);
    }
    oit_destroy(oit);
    headless_destroy(headless);
}
END_TEST

void add_tests(TCase *tests)
{
    int with_blocks = 0;
    while (!(targets[with_blocks].lacks & HAS_BLOCKS))
        with_blocks++;
    tcase_add_loop_test(tests, written_bindings_stay_and_the_rest_go_around_them, 0,
                        2 * with_blocks);
    tcase_add_test(tests, bindings_that_disagree_are_an_error);
    tcase_add_test(tests, a_uniforms_location_stays_where_it_can_and_is_warned_of_elsewhere);
    tcase_add_test(tests, only_a_target_that_has_taken_a_name_makes_it_change);
    tcase_add_loop_test(tests, the_runtime_goes_by_the_users_names, 0, 2);
    tcase_add_loop_test(tests, the_origin_is_at_the_top_in_every_technique, 0, 2);
    tcase_add_test(tests, adoption_takes_a_renamed_uniforms_value_from_the_engines_program);
}

/* What a scene gives each object, and the bounds that the viewer draws it within. */
#include "view.h"

#define TEXTURED(header)                                                                           \
    "material { " header " } fragment { in vec2 v_uv; uniform sampler2D base; out vec4 c;"         \
    "void main() { c = texture(base, v_uv); } }"

static const unsigned char corners[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                        0,   0, 255, 255, 188, 188, 188, 255};

static void write_moving_pane(const char *offset)
{
    write_text("pane.mat",
               format_text("material { doubleSided : true }\n"
                           "vertex { layout(location = 5) in vec3 a_position;"
                           "uniform mat4 u_model, u_view, u_projection; void main() {"
                           "vec4 world = u_model * vec4(a_position, 1.0) + vec4(%s, 0.0);"
                           "gl_Position = u_projection * (u_view * world); } }\n"
                           "fragment { uniform vec4 tint; out vec4 c; void main() { c = tint; } }",
                           offset));
}

START_TEST(a_vertex_shader_may_bring_an_object_into_view)
{
    write_moving_pane("-50.0, 0.0, 0.0");
    Image image = view_flat(
        0, "{material: pane.mat, position: [50, 0, 0], parameters: {tint: [1, 0, 0, 0.5]}}");
    assert_colour(colour_at(image, 0.9, 0.9), 0.5, 0, 0);
}
END_TEST

/* A material with its own vertex shader is drawn with no bounds and is never culled. */
START_TEST(bounds_cut_nothing_off)
{
    Random random = {(uint64_t)_i};
    char *objects = "";
    for (int i = 0; i < 6; i++) {
        float at[6];
        for (int j = 0; j < 6; j++)
            at[j] = random_between(&random, -1, 1);
        objects = format_text("%s{material: pane.mat, mesh: %s, position: [%g, %g, %g], scale: 0.5,"
                              "rotation: [%g, %g, 0], parameters: {tint: [%g, 0.5, 1, 0.4]}},",
                              objects, i % 2 ? "cube" : "quad", 1 + at[0], at[1], 2 * at[2] - 1,
                              90 * at[3], 90 * at[4], 1 + at[5]);
    }
    write_scene("camera: {target: [0, 0, -1], fov: 90, near: 0.2, far: 2.5}", objects);
    Image bounded = view("scene.json", "--technique=exact");
    write_moving_pane("0.0, 0.0, 0.0");
    ck_assert_double_lt(largest_difference(bounded, view("scene.json", "--technique=exact")),
                        0.004);
    ck_assert_double_gt(largest_difference(bounded, view_flat(0.18, "")), 0.2);
}
END_TEST

START_TEST(written_depth_orders_layers_outside_their_meshes)
{
    write_text("pane.mat", "fragment { uniform vec4 tint; out vec4 c;"
                           "void main() { c = tint; gl_FragDepth = 0.1 + 0.1 * tint.b; } }");
    Image image = view_flat(0, format_text("%s%s", pane_at(0, (Colour){1, 0, 0}, 0.8),
                                           pane_at(1, (Colour){0, 0, 1}, 0.8)));
    assert_colour(colour_at(image, 0, 0), 0.8, 0, 0.16);
}
END_TEST

START_TEST(a_mirrored_object_keeps_its_front)
{
    write_text("pane.mat", "fragment { out vec4 c; void main() { c = vec4(1.0); } }");
    Image image = view_flat(0, "{material: pane.mat, position: [1, 0, 0], scale: [-1, 1, 1]},"
                               "{material: pane.mat, position: [-1, 0, 0], rotation: [0, 180, 0]}");
    assert_colour(colour_at(image, 0.5, 0), 1, 1, 1);
    assert_colour(colour_at(image, -0.5, 0), 0, 0, 0);
}
END_TEST

START_TEST(parameters_and_options_belong_to_one_object)
{
    write_text("a.mat", "material { options : [BLUE], parameters : { red : 0.25 } } fragment {\n"
                        "uniform float red; uniform int steps[2]; uniform bool on; out vec4 c;\n"
                        "void main() { c = vec4(red, on ? float(steps[1]) / -4.0 : 0.0, 0, 1);\n"
                        "#ifdef BLUE\nc.b = 1.0;\n#endif\n} }");
    Image image = view_flat(0, "{material: a.mat, position: [-1, 1, 0], options: [BLUE]},"
                               "{material: a.mat, position: [1, 1, 0], "
                               "parameters: {red: 1, steps: [0, -3], on: true}},"
                               "{material: a.mat, position: [0, -1, 0]}");
    assert_colour(colour_at(image, -0.5, 0.5), 0.25, 0, 1);
    assert_colour(colour_at(image, 0.5, 0.5), 1, 0.75, 0);
    assert_colour(colour_at(image, 0, -0.5), 0.25, 0, 0);
}
END_TEST

START_TEST(the_viewer_sets_the_eye_the_time_and_the_resolution)
{
    write_text("a.mat", "fragment { uniform vec3 u_eye; uniform float u_time; uniform vec2 "
                        "u_resolution; out vec4 c; void main() { "
                        "c = vec4(u_eye.z, u_time, u_resolution.y, 100.0) / 100.0; } }");
    write_scene("time: 30, " FLAT_CAMERA, "{material: a.mat}");
    assert_colour(colour_at(view("scene.json"), 0, 0), 0.1, 0.3, SIDE / 100.0);
}
END_TEST

START_TEST(keyframes_blend_values)
{
    write_scene("background: [0, 0, 0], " FLAT_CAMERA,
                "{material: pane.mat, keyframes: [{time: 1, parameters: {tint: [1, 0, 0, 1]}},"
                "{time: 3, parameters: {tint: [0, 1, 0, 1]}},"
                "{time: 7, parameters: {tint: [0, 0, 1, 1]}}]}");
    assert_colour(colour_at(view("scene.json"), 0, 0), 1, 0, 0);
    assert_colour(colour_at(view("scene.json", "--time=4"), 0, 0), 0, 0.75, 0.25);
    assert_colour(colour_at(view("scene.json", "--time=9"), 0, 0), 0, 0, 1);
}
END_TEST

START_TEST(an_image_stands_upright_on_a_quad)
{
    write_png("a.png", 2, 2, corners);
    write_text("a.mat",
               TEXTURED("parameters : { base : { file : a.png, filter : nearest, srgb : true } }"));
    Image image = view_flat(0, "{material: a.mat}");
    assert_colour(colour_at(image, -0.5, 0.5), 1, 0, 0);
    assert_colour(colour_at(image, 0.5, 0.5), 0, 1, 0);
    assert_colour(colour_at(image, 0.5, -0.5), 0.503, 0.503, 0.503);
}
END_TEST

START_TEST(only_a_region_is_bound)
{
    write_png("a.png", 2, 2, corners);
    write_text("a.mat",
               TEXTURED("parameters : { base : { file : a.png, region : [0, 1, 1, 1] } }"));
    Image image =
        view_flat(0, "{material: a.mat, position: [-1, 0, 0]}, {material: a.mat, position: "
                     "[1, 0, 0], parameters: {base: {file: a.png, region: [1, 0, 1, 1]}}}");
    assert_colour(colour_at(image, -0.1, 0.9), 0, 0, 1);
    assert_colour(colour_at(image, 0.1, -0.9), 0, 1, 0);
}
END_TEST

static const char *const swappable[] = {
    TEXTURED(""),
    TEXTURED("parameters : { base : a.png }"),
    TEXTURED("parameters : { base : { file : a.png, dynamic : true } }"),
};

START_TEST(a_translucent_texture_blends_in_place_of_a_solid_one)
{
    write_png("a.png", 2, 2, corners);
    write_png("b.png", 1, 1, (const unsigned char[]){255, 0, 0, 51});
    write_text("a.mat", swappable[_i]);
    Image image = view_flat(0.5, "{material: a.mat, parameters: {base: b.png}}");
    assert_colour(colour_at(image, 0, 0), 0.6, 0.4, 0.4);
}
END_TEST

static const char *const attribute_names[][2] = {
    {"aPos", "aTexCoords"},
    {"aVertexPosition", "aTextureCoord"},
    {"a_position", "a_texCoord0"},
    {"vertexPosition", "vertexTexCoord"},
};

START_TEST(attributes_answer_to_their_usual_names)
{
    write_text("a.mat",
               format_text("material { defines : { P : %s, T : %s } }"
                           "vertex { in vec3 P; in vec2 T; out vec2 v; void main() { v = T; "
                           "gl_Position = vec4(P, 1); } }"
                           "fragment { in vec2 v; out vec4 c; void main() { c = vec4(v, 1, 1); } }",
                           attribute_names[_i][0], attribute_names[_i][1]));
    assert_colour(colour_at(view_flat(0, "{material: a.mat}"), 0, 0), 0.5, 0.5, 1);
}
END_TEST

START_TEST(what_the_viewer_cannot_feed_is_named)
{
    write_text("a.mat",
               "vertex { in vec4 aPos, bones, weights; uniform mat4 projection; void main() {"
               "gl_Position = projection * aPos + 1e-9 * bones * weights; } }"
               "fragment { out vec4 c; void main() { c = vec4(1); } }");
    Run result = expect_status(run_viewer("a.mat", "--size=8x8", "-o", "a.pfm"), 0);
    assert_contains(result.errors, "no attribute 'bones'");
    assert_contains(result.errors, "no attribute 'weights'");
    assert_contains(result.errors, "'projection' is zero");
    result = run_viewer("a.mat", "--size=8x8", "-o", "a.pfm", "-D", "projection=u_projection");
    assert_lacks(expect_status(result, 0).errors, "is zero");
}
END_TEST

static const char *const misfits[][2] = {
    {"material: b.mat", "scene.json:2:22: error: cannot read 'b.mat'"},
    {"mesh: b.obj", "scene.json:2:18: error: cannot read 'b.obj'"},
    {"material: a.mat, parameters: {tnt: 1}", "scene.json:2:42: error: the material 'a' has no "
                                              "uniform 'tnt'; did you mean 'tint'?"},
    {"material: a.mat, parameters: {tint: [1, 1, 1]}", "'tint' (vec4) takes 4 numbers, not 3"},
    {"material: a.mat, parameters: {count: 0.5}", "'count' (int) cannot hold 0.5"},
    {"material: a.mat, parameters: {gain: 2}", "'gain' is fixed"},
    {"material: a.mat, parameters: {base: 2}", "takes a file or a ramp"},
    {"material: a.mat, parameters: {tint: a.png}", "takes no texture"},
    {"material: a.mat, parameters: {base: a.mat}", "is not a PNG or JPEG"},
    {"material: a.mat, parameters: {base: {file: a.png, region: [1, 1, 2, 1]}}", "reaches outside"},
    {"material: a.mat, options: [FAST]", "has no options"},
};

START_TEST(what_does_not_fit_the_material_is_refused_at_its_line)
{
    write_png("a.png", 2, 2, corners);
    write_text("a.mat",
               "material { parameters : { gain : { value : 1, fixed : true } } } fragment {"
               "uniform vec4 tint; uniform int count; uniform float gain; uniform sampler2D base;"
               "out vec4 c; void main() { c = gain * texture(base, tint.xy, float(count)); } }");
    write_scene(FLAT_CAMERA, format_text("{%s}", misfits[_i][0]));
    Run result = expect_status(run_viewer("scene.json", "-o", "a.pfm"), 1);
    assert_contains(result.errors, "scene.json:2:");
    assert_contains(result.errors, misfits[_i][1]);
}
END_TEST

START_TEST(ten_thousand_objects_each_keep_their_own_colour)
{
    enum { ROWS = 100 };
    char *objects = "";
    for (int y = 0; y < ROWS; y++) {
        char *row = "";
        for (int x = 0; x < ROWS; x++)
            row = format_text("%s{material: pane.mat, scale: 0.01, position: [%g, %g, 0], "
                              "parameters: {tint: [%g, %g, 0, 0.5]}}\n",
                              row, x / 50.0 - 0.99, y / 50.0 - 0.99, x / 100.0, y / 100.0);
        objects = format_text("%s%s", objects, row);
    }
    write_scene("background: [0, 0, 0], " FLAT_CAMERA, objects);
    Image image = view("scene.json", "--size=100x100");
    assert_colour(colour_at(image, -0.59, 0.81), 0.1, 0.45, 0);
    assert_colour(colour_at(image, 0.99, -0.99), 0.495, 0, 0);
}
END_TEST

START_TEST(a_material_that_needs_newer_glsl_is_shown)
{
    write_text("new.mat",
               "fragment {\n#version 450\nlayout(location = 0) out vec4 color;\n"
               "void main() { color = vec4(0, gl_HelperInvocation ? 0 : 1, 0, 0.5); } }");
    assert_colour(colour_at(view_flat(0, "{material: new.mat}"), 0, 0), 0, 0.5, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_material_that_needs_newer_glsl_is_shown);
    tcase_add_test(tests, a_vertex_shader_may_bring_an_object_into_view);
    tcase_add_loop_test(tests, bounds_cut_nothing_off, 1, 5);
    tcase_add_test(tests, written_depth_orders_layers_outside_their_meshes);
    tcase_add_test(tests, a_mirrored_object_keeps_its_front);
    tcase_add_test(tests, parameters_and_options_belong_to_one_object);
    tcase_add_test(tests, the_viewer_sets_the_eye_the_time_and_the_resolution);
    tcase_add_loop_test(tests, attributes_answer_to_their_usual_names, 0,
                        COUNT_OF(attribute_names));
    tcase_add_test(tests, what_the_viewer_cannot_feed_is_named);
    tcase_add_test(tests, keyframes_blend_values);
    tcase_add_test(tests, an_image_stands_upright_on_a_quad);
    tcase_add_test(tests, only_a_region_is_bound);
    tcase_add_loop_test(tests, a_translucent_texture_blends_in_place_of_a_solid_one, 0,
                        COUNT_OF(swappable));
    tcase_add_loop_test(tests, what_does_not_fit_the_material_is_refused_at_its_line, 0,
                        COUNT_OF(misfits));
    tcase_add_test(tests, ten_thousand_objects_each_keep_their_own_colour);
}

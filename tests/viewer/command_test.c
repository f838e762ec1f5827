#include "view.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static const Colour red = {1, 0, 0}, blue = {0, 0, 1};

/* They cross near x = 0: red is in front on the left, though its centre is the farther. */
static void write_crossing_panes(void)
{
    write_scene(
        "background: [0, 0, 0], " FLAT_CAMERA,
        format_text("%s{material: pane.mat, position: [0.51, 0, -0.5], rotation: [0, 45, 0],"
                    "scale: 3, parameters: {tint: [1, 0, 0, 0.8]}}",
                    pane_at(0, blue, 0.8)));
}

START_TEST(a_pfm_is_linear_and_a_png_is_srgb_and_both_are_upright)
{
    Image image = view_flat(0, "{material: pane.mat, position: [0, 1, 0]},"
                               "{material: pane.mat, position: [1.5, 0, 1], "
                               "parameters: {tint: [100, 0, 0, 0.5]}}");
    assert_colour(colour_at(image, 0, 0.5), 0.5, 0.5, 0.5);
    assert_colour(colour_at(image, 0, -0.5), 0, 0, 0);
    ck_assert_double_eq_tol(colour_at(image, 0.9, -0.5).r, 50, 0.5);
    expect_status(run_viewer("scene.json", "-o", "a b.PNG", "--size", "8x4"), 0);
    int width = 0, height = 0, channels = 0;
    stbi_uc *bytes = keep(stbi_load("a b.PNG", &width, &height, &channels, 0));
    ck_assert(width == 8 && height == 4 && channels == 3);
    ck_assert_int_le(abs(bytes[3 * 3] - 188), 1);
    ck_assert_int_eq(bytes[3 * (3 * 8 + 3)], 0);
}
END_TEST

START_TEST(a_clear_background_gives_straight_alpha)
{
    write_scene("background: [0, 1, 0, 0], " FLAT_CAMERA, pane_at(0, red, 0.25));
    expect_status(run_viewer("scene.json", "-o", "a.png"), 0);
    int width = 0, height = 0;
    stbi_uc *bytes = keep(stbi_load("a.png", &width, &height, NULL, 4));
    ck_assert(bytes[0] == 255 && bytes[1] == 0 && abs(bytes[3] - 64) <= 1);
}
END_TEST

static const char *const multisampled_ways[][2] = {{"--framebuffer", "rgba32f"},
                                                   {"--framebuffer", "rgba16f"},
                                                   {"--framebuffer", "srgb8"},
                                                   {"--supersample", "2"},
                                                   {"--frames", "1"}};

/* A solid white wall ends half way across the middle pixel, with glass before its left part. */
START_TEST(samples_smooth_an_edge)
{
    write_text("wall.mat", "fragment { out vec4 c; void main() { c = vec4(1.0); } }");
    write_scene("background: [0, 0, 0], " FLAT_CAMERA,
                "{material: wall.mat, position: [-2, 0, -1], scale: 2},"
                "{material: pane.mat, position: [-1.5, 0, 0], parameters: {tint: [1, 0, 0, 0.5]}}");
    const char *const *way = multisampled_ways[_i];
    Image image = view("scene.json", "--samples", "4", way[0], way[1]);
    assert_colour(colour_at(image, 0, 0), 0.5, 0.5, 0.5);
    assert_colour(colour_at(image, -0.8, 0), 1, 0.5, 0.5);
    assert_colour(colour_at(image, 0.5, 0), 0, 0, 0);
}
END_TEST

START_TEST(samples_can_be_verified_and_too_many_are_refused)
{
    write_crossing_panes();
    expect_status(run_viewer("scene.json", "--samples=4", "--verify", "--orders=1"), 0);
    Run result = expect_status(run_viewer("scene.json", "--samples=64", "-o", "a.png"), 1);
    assert_contains(result.errors, "samples a pixel, not 64");
}
END_TEST

static const char *const right_ways[][2] = {
    {"--technique", "sliced"},          {"--technique", "exact"},   {"--shuffle", "5"},
    {"--framebuffer", "rgba16f"},       {"--framebuffer", "srgb8"}, {"--supersample", "2"},
    {"--half-float-keys", "--frames=1"}};

START_TEST(crossing_panes_are_right_on_both_sides)
{
    write_crossing_panes();
    Image image = view("scene.json", right_ways[_i][0], right_ways[_i][1]);
    assert_colour(colour_at(image, -0.5, 0), 0.8, 0, 0.16);
    assert_colour(colour_at(image, 0.5, 0), 0.16, 0, 0.8);
}
END_TEST

START_TEST(sorted_orders_objects_by_their_centres)
{
    write_crossing_panes();
    assert_colour(colour_at(view("scene.json", "--technique", "sorted"), -0.5, 0), 0.16, 0, 0.8);
}
END_TEST

START_TEST(shuffle_changes_the_order_and_repeats_for_a_seed)
{
    write_scene(FLAT_CAMERA, "{material: pane.mat, mesh: sphere}");
    write_text("pane.mat", "material { doubleSided : true } fragment { in vec3 v_normal; "
                           "out vec4 c; void main() { c = vec4(0.5 + 0.5 * v_normal, 0.8); } }");
    Image one = view("scene.json", "--technique=sorted", "--shuffle=1");
    ck_assert(largest_difference(one, view("scene.json", "--technique=sorted", "--shuffle=1")) ==
              0);
    ck_assert(largest_difference(one, view("scene.json", "--technique=sorted", "--shuffle=2")) >
              0.3);
    ck_assert(largest_difference(view("scene.json"), view("scene.json", "--shuffle=2")) < 0.005);
}
END_TEST

START_TEST(exact_is_right_behind_many_layers)
{
    char *objects = "";
    Colour wanted = {0};
    for (int i = 0; i < 20; i++) {
        double alpha = i < 2 ? 0.9 : 0.01;
        objects = format_text("%s%s", objects,
                              pane_at(i < 2 ? i * 0.001 : i / 4.0, i % 2 ? red : blue, alpha));
        wanted.r += alpha * (i % 2 - wanted.r);
        wanted.b += alpha * (1 - i % 2 - wanted.b);
    }
    write_scene("background: [0, 0, 0], " FLAT_CAMERA, objects);
    assert_colour(colour_at(view("scene.json", "--technique", "exact"), 0, 0), wanted.r, 0,
                  wanted.b);
}
END_TEST

START_TEST(verify_measures_the_error_and_keeps_to_the_limit)
{
    write_crossing_panes();
    ck_assert_int_eq(
        count_text(expect_status(run_viewer("scene.json", "--verify"), 0).output, "order "), 3);
    ck_assert(file_exists("scene.verify.png"));
    Run sorted = run_viewer("scene.json", "--verify", "--technique=sorted", "-o", "sheet.pfm");
    expect_status(sorted, 1);
    /* Two channels of half the pixels swap 0.8 and 0.16, which are 231 and 111 in sRGB. */
    double rmse = strtod(strstr(sorted.output, "sorted: RMSE ") + strlen("sorted: RMSE "), NULL);
    ck_assert_double_eq_tol(rmse, (231 - 111) * sqrt(1.0 / 3), 1.5);
    Image sheet = read_pfm("sheet.pfm");
    assert_colour(colour_at(sheet, -0.85, 0), 0.16, 0, 0.8);
    assert_colour(colour_at(sheet, -0.15, 0), 0.8, 0, 0.16);
    ck_assert(colour_at(sheet, 0.5, 0).r > 0.9 && colour_at(sheet, 0.85, 0).r < 0.05);
    expect_status(run_viewer("scene.json", "--verify", "--technique=sorted", "--limit=80"), 0);
}
END_TEST

static const struct {
    const char *header, *rule;
    int status;
} classings[] = {{"", "", 0},
                 {"class : prepass", "", 0},
                 {"class : cutout", "", 1},
                 {"class : opaque", "", 1},
                 {"class : additive", "", 1},
                 {"solidAlpha : 0.5", "", 1},
                 {"", "class = 'cutout'", 1}};

/* The wall is blended by default and opaque by inference. It must not dilute the error, and must
 * hide the gel in both pictures. */
START_TEST(verify_catches_a_class_that_changes_the_picture)
{
    write_png("soft.png", 3, 1, (unsigned char[]){0, 0, 0, 60, 0, 0, 0, 160, 0, 0, 0, 255});
    write_text("soft.mat",
               format_text("material { parameters : { base : soft.png }, %s }\n"
                           "fragment { in vec2 v_uv; uniform sampler2D base; out vec4 c;"
                           "void main() { c = texture(base, v_uv); } }",
                           classings[_i].header));
    write_text("wall.mat", "fragment { out vec4 c; void main() { c = vec4(0.7, 0.6, 0.3, 1); } }");
    write_text("a.lua", format_text("rule('r', function(m) return m.name == 'soft' and { %s } end)",
                                    classings[_i].rule));
    write_scene(FLAT_CAMERA,
                "{material: wall.mat, position: [0, 0, -1]}, {material: soft.mat, scale: 0.2},"
                "{material: " STOCK("gel") ", position: [0, 0, -2]}");
    Run result = run_viewer("scene.json", "--verify", "--orders=1", "--rules=a.lua");
    expect_status(result, classings[_i].status);
    long pixels = strtol(strstr(result.output, "over ") + strlen("over "), NULL, 10);
    ck_assert(pixels > 50 && pixels <= 13L * 13);
}
END_TEST

START_TEST(verify_says_when_it_has_compared_nothing)
{
    write_text("mask.mat", "material { blending : masked }\n"
                           "fragment { in vec2 v_uv; out vec4 c; void main() { c = v_uv.xxxx; } }");
    write_scene(FLAT_CAMERA, "{material: mask.mat}, {mesh: cube, scale: 0.2}");
    Run result = expect_status(run_viewer("scene.json", "--verify"), 0);
    assert_contains(result.errors, "there was nothing to verify");
    assert_lacks(result.output, "within the limit");
}
END_TEST

START_TEST(frames_prints_a_time)
{
    write_crossing_panes();
    Run result = run_viewer("scene.json", "--frames", "3", "--technique", "weighted-half");
    assert_contains(expect_status(result, 0).output, "weighted-half: median frame time ");
}
END_TEST

START_TEST(a_device_with_no_float_target_still_draws)
{
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    setenv("MESA_EXTENSION_OVERRIDE",
           "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float -GL_EXT_float_blend", 1);
    assert_colour(colour_at(view_flat(0.2, pane_at(0, red, 0.5)), 0, 0), 0.6, 0.1, 0.1);
    assert_contains(run_viewer("scene.json", "-o", "a.png").errors, "drawn with `sorted`");
    assert_contains(expect_status(run_viewer("scene.json", "--verify"), 1).errors, "cannot verify");
}
END_TEST

START_TEST(a_material_is_shown_with_its_includes_defines_and_rules)
{
    write_text("lib/green.glsl", "const float green = 0.25;");
    write_text("a.mat", "fragment {\n#include \"green.glsl\"\n"
                        "out vec4 c; void main() { c = vec4(RED, green, 0.0, 0.5); } }");
    write_text("r.lua", "rule('solid', function(m) return { blending = 'opaque' } end)");
    Image image = view("a.mat", "--size=32x18", "-I", "lib", "-D", "RED=0.75", "--rules", "r.lua");
    assert_colour(colour_at(image, 0, 0), 0.75, 0.25, 0);
}
END_TEST

START_TEST(a_failure_leaves_the_earlier_picture)
{
    write_text("a.png", "earlier");
    write_text("pane.mat", "fragment {\nvoid main() { oops; } }");
    write_scene(FLAT_CAMERA, pane_at(0, red, 1));
    assert_contains(expect_status(run_viewer("scene.json", "-o", "a.png"), 1).errors,
                    "pane.mat:2:");
    ck_assert_str_eq(read_text("a.png"), "earlier");
    write_scene(FLAT_CAMERA, "");
    assert_contains(expect_status(run_viewer("scene.json", "-o", "a.png/b.png"), 1).errors,
                    "cannot write 'a.png/b.png'");
    expect_status(run_viewer("scene.json", "-o", "new folder/a.png"), 0);
    ck_assert(file_exists("new folder/a.png"));
    assert_contains(expect_status(run_viewer("none.json", "-o", "a.png"), 1).errors, "none.json");
}
END_TEST

START_TEST(a_desktop_shader_is_refused_with_the_reason)
{
    write_text("a.mat", "fragment {\n#version 330\nuniform sampler1D ramp; out vec4 c;\n"
                        "void main() { c = texture(ramp, 0.5); } }");
    assert_contains(expect_status(run_viewer("a.mat", "-o", "a.png"), 1).errors,
                    "the viewer draws with OpenGL ES");
}
END_TEST

static const char *const bad_usages[][2] = {
    {"--technique=slised", "did you mean 'sliced'"},
    {"--size=100", "as in 1280x720"},
    {"--size=0x5", "from 1 to 8192"},
    {"--samples=0", "from 1 to 64"},
    {"--frames=1.5", "whole number"},
    {"--output=a.gif", "ends in .png"},
    {"--nonsense", "--help"},
    {"b.json", "only one file"},
};

START_TEST(bad_usage_exits_2)
{
    assert_contains(expect_status(run_viewer("a.json", bad_usages[_i][0]), 2).errors,
                    bad_usages[_i][1]);
}
END_TEST

static const char *const examples[] = {"panes", "lab", "tank", "hair", "smoke", "bottles"};

START_TEST(each_example_scene_passes_verify)
{
    Run result = run_viewer(format_text(SOURCE_FOLDER "/examples/scenes/%s.json", examples[_i]),
                            "--verify", "--orders=1", "--shuffle=1", "--size=128x72");
    ck_assert_str_eq(expect_status(result, 0).errors, "");
    assert_lacks(result.output, "over 0 pixels");
}
END_TEST

static const char *const ways_to_an_input[] = {
    "leaf.mat -o leaf.png",          "leaf.mat -o \"$PWD/leaf.png\"",
    "leaf.mat -o new/../leaf.png",   "leaf.mat -o soft.png",
    "leaf.mat -o hard.png",          "leaf.mat -o here/leaf.png",
    "leaf.mat --verify -o leaf.png", "leaf.mat --verify",
    "tree.json -o leaf.png",         "tree.obj -o leaf.png"};

START_TEST(no_input_is_written_over)
{
    write_text("leaf.mat", "material { parameters : { base : { file : leaf.png } } }\n"
                           "fragment { uniform sampler2D base; out vec4 c;\n"
                           "  void main() { c = texture(base, vec2(0.5)); } }");
    write_text("tree.json", "{ \"objects\": [{ \"material\": \"leaf.mat\" }] }");
    write_text("tree.obj", "mtllib tree.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("tree.mtl", "newmtl leaf\nmap_Kd leaf.png\n");
    const char *original = SOURCE_FOLDER "/materials/textures/markings.png";
    expect_status(run_shell("cp '%s' leaf.png && ln -s leaf.png soft.png && ln leaf.png hard.png &&"
                            "ln -s . here && ln -s leaf.png leaf.verify.png",
                            original),
                  0);
    Run result = run_shell("'%s' %s --size 8x8", OITC_VIEW_PROGRAM, ways_to_an_input[_i]);
    assert_contains(expect_status(result, 1).errors, "would replace the input 'leaf.png'");
    expect_status(run("cmp", "leaf.png", original), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_pfm_is_linear_and_a_png_is_srgb_and_both_are_upright);
    tcase_add_test(tests, a_clear_background_gives_straight_alpha);
    tcase_add_loop_test(tests, crossing_panes_are_right_on_both_sides, 0, COUNT_OF(right_ways));
    tcase_add_loop_test(tests, samples_smooth_an_edge, 0, COUNT_OF(multisampled_ways));
    tcase_add_test(tests, samples_can_be_verified_and_too_many_are_refused);
    tcase_add_test(tests, sorted_orders_objects_by_their_centres);
    tcase_add_test(tests, shuffle_changes_the_order_and_repeats_for_a_seed);
    tcase_add_test(tests, exact_is_right_behind_many_layers);
    tcase_add_test(tests, verify_measures_the_error_and_keeps_to_the_limit);
    tcase_add_loop_test(tests, verify_catches_a_class_that_changes_the_picture, 0,
                        COUNT_OF(classings));
    tcase_add_test(tests, verify_says_when_it_has_compared_nothing);
    tcase_add_test(tests, frames_prints_a_time);
    tcase_add_test(tests, a_device_with_no_float_target_still_draws);
    tcase_add_test(tests, a_material_is_shown_with_its_includes_defines_and_rules);
    tcase_add_test(tests, a_failure_leaves_the_earlier_picture);
    tcase_add_test(tests, a_desktop_shader_is_refused_with_the_reason);
    tcase_add_loop_test(tests, no_input_is_written_over, 0, COUNT_OF(ways_to_an_input));
    tcase_add_loop_test(tests, bad_usage_exits_2, 0, COUNT_OF(bad_usages));
    tcase_add_loop_test(tests, each_example_scene_passes_verify, 0, COUNT_OF(examples));
}

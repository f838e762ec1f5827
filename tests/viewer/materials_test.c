/* Each stock material does what its page says. */
#include "oitc.h"
#include "view.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define WHITE_RAMP "colors: {ramp: [[1, 1, 1]]}"
#define CLEAR_WATER "tint: [1, 1, 1], murk: [0, 0, 0, 0]"

static const Colour red = {1, 0, 0}, blue = {0, 0, 1};

/* The share of the background that shows through, whatever light the objects add. */
static double transmittance(const char *objects, double x, double y)
{
    return colour_at(view_flat(1, objects), x, y).g - colour_at(view_flat(0, objects), x, y).g;
}

static const char *const classes[][2] = {
    {"colored_glass", "oit"},
    {"foliage", "cutout"},
    {"gel", "oit"},
    {"glass", "oit"},
    {"hair", "prepass"},
    {"hair_unlit", "prepass"},
    {"liquid", "oit"},
    {"markings", "cutout"},
    {"plastic", "opaque"},
    {"smoke", "oit"},
    {"solid_glass", "oit"},
    {"sparks", "additive"},
    {"stained_glass", "prepass"},
    {"steam", "oit"},
    {"water", "oit"},
};

START_TEST(each_has_its_class_and_no_warning_on_any_target)
{
    unsigned targets = (1u << OIT_TARGET_COUNT) - 1;
    if (!strcmp(classes[_i][0], "water") || !strcmp(classes[_i][0], "solid_glass"))
        targets &= ~(1u << OIT_TARGET_ES100); /* which has no separators */
    oitc_result *result = oitc_compile(
        &(oitc_desc){.path = format_text(SOURCE_FOLDER "/materials/%s.mat", classes[_i][0]),
                     .targets = targets});
    ck_assert_msg(result->diagnostic_count == 0, "%s", result->diagnostics[0].text);
    ck_assert_str_eq(result->materials[0].class_name, classes[_i][1]);
    oitc_free(result);
}
END_TEST

START_TEST(the_textures_are_what_their_painter_paints)
{
    static const char *const names[] = {"hair", "leaves", "markings", "stained_glass"};
    expect_status(run(PAINT_TEXTURES_PROGRAM), 0);
    for (int i = 0; i < COUNT_OF(names); i++) {
        int size[2][2];
        const char *name = format_text("%s.png", names[i]);
        stbi_uc *painted = keep(stbi_load(name, &size[0][0], &size[0][1], NULL, 4));
        stbi_uc *kept = keep(stbi_load(format_text(SOURCE_FOLDER "/materials/textures/%s", name),
                                       &size[1][0], &size[1][1], NULL, 4));
        ck_assert_mem_eq(size[0], size[1], sizeof size[0]);
        int count = 4 * size[0][0] * size[0][1], unlike = 0;
        for (int j = 0; j < count; j++)
            unlike += abs(painted[j] - kept[j]) > 1;
        /* Another maths library may round a texel on an edge the other way. */
        ck_assert_int_le(unlike, count / 1000);
    }
}
END_TEST

static const double angles[] = {0, 60, 80, 180};

START_TEST(glass_follows_schlick_over_its_base_alpha)
{
    double reflected = 0.04 + 0.96 * pow(1 - fabs(cos(angles[_i] * acos(-1) / 180)), 5);
    char *pane = format_text("{material: " STOCK("glass") ", rotation: [0, %g, 0]}", angles[_i]);
    ck_assert_double_eq_tol(transmittance(pane, 0, 0), 0.85 * (1 - reflected), 0.005);
}
END_TEST

START_TEST(glass_reflects_the_warm_lamp)
{
    /* Turned half way between the eye and the lamp, which is 8 times as bright as white. */
    Image image = view_flat(0, "{material: " STOCK("glass") ", rotation: [-5, -32, 0], "
                                                            "parameters: {tint: [0, 0, 0, 0]}}");
    ck_assert_double_eq_tol(colour_at(image, 0, 0).r, 0.04 * 8, 0.03);
}
END_TEST

START_TEST(liquid_thickens_toward_its_rim_whichever_way_it_winds)
{
    double rim = 1 - fabs(cos(angles[_i] * acos(-1) / 180)), alpha = 0.2 + 0.7 * rim * rim;
    Image image =
        view_flat(0, format_text("{material: " STOCK("liquid") ", rotation: [0, %g, 0], "
                                                               "parameters: {" WHITE_RAMP "}}",
                                 angles[_i]));
    assert_colour(colour_at(image, 0, 0), alpha, alpha, alpha);
}
END_TEST

START_TEST(a_stream_shows_both_walls_of_its_open_tube)
{
    Image image =
        view_flat(0, "{material: " STOCK("liquid") ", mesh: {lathe: [[0.5, 1], [0.5, -1]]},"
                                                   "parameters: {" WHITE_RAMP "}}");
    assert_colour(colour_at(image, 0, 0), 0.36, 0.36, 0.36);
}
END_TEST

START_TEST(a_thin_band_of_liquid_shows_on_two_triangles)
{
    Image image = view_flat(
        0, "{material: " STOCK(
               "liquid") ", parameters: {levels: [0, 1], opacity: [1, 1], colors: {ramp: ["
                         "{at: 0.47, color: [0, 0, 1]}, {at: 0.47, color: [1, 0, 0]},"
                         "{at: 0.52, color: [1, 0, 0]}, {at: 0.52, color: [0, 0, 1]}]}}}");
    assert_colour(colour_at(image, 0, 0.5), 1, 0, 0);
    assert_colour(colour_at(image, 0, 0.43), 0, 0, 1);
    assert_colour(colour_at(image, 0, 0.56), 0, 0, 1);
}
END_TEST

/* Half way from black to white in OKLab is a lightness of 0.5, which is 0.125 in linear light. */
START_TEST(liquid_keyframes_blend_in_oklab)
{
    Image image = view_flat(
        0, "{material: " STOCK("liquid") ", parameters: {opacity: [1, 1]}, keyframes: ["
                                         "{time: -1, parameters: {colors: {ramp: [[0, 0, 0]]}}},"
                                         "{time: 1, parameters: {" WHITE_RAMP "}}]}");
    assert_colour(colour_at(image, 0, 0), 0.125, 0.125, 0.125);
}
END_TEST

static const struct {
    const char *camera, *placement;
    double length;
} steam_rays[] = {
    {FLAT_CAMERA, "scale: [1, 1, 0.25]", 0.5},
    {FLAT_CAMERA, "scale: [0.5, 3, 2], rotation: [0, 45, 0]", 1.41421},
    {"camera: {eye: [0, 0, 5]}", "scale: [1, 1, -1]", 2},
    {"camera: {eye: [0, 0, 0.5]}", "scale: 1", 1.5},
};

START_TEST(steam_absorbs_by_the_length_of_the_ray)
{
    write_scene(format_text("background: [1, 1, 1], %s", steam_rays[_i].camera),
                format_text("{material: " STOCK(
                                "steam") ", mesh: cube, %s, "
                                         "parameters: {tint: [0, 0, 0], density: 0.7, wisps: 0}}",
                            steam_rays[_i].placement));
    double through = exp(-0.7 * steam_rays[_i].length);
    assert_colour(colour_at(view("scene.json"), 0, 0), through, through, through);
}
END_TEST

/* The card is at z = 0.25, with 0.75 of steam before it, or less for an eye inside. */
START_TEST(a_card_in_steam_is_fogged_by_what_is_in_front_of_it)
{
    const char *cameras[] = {FLAT_CAMERA, "camera: {eye: [0, 0, 5]}",
                             "camera: {eye: [0, 0, 0.75]}"};
    write_text("card.mat", "fragment { out vec4 color; void main() { color = vec4(1); } }");
    write_scene(
        cameras[_i],
        "{material: card.mat, position: [0, 0, 0.25]}, {material: " STOCK(
            "steam") ", mesh: cube, parameters: {tint: [0, 0, 0], density: 0.7, wisps: 0}}");
    double through = exp(-0.7 * (_i < 2 ? 0.75 : 0.5));
    assert_colour(colour_at(view("scene.json"), 0, 0), through, through, through);
}
END_TEST

START_TEST(smoke_fades_where_it_meets_a_wall)
{
    write_text("wall.mat", "fragment { out vec4 color; void main() { color = vec4(1); } }");
    const double gaps[] = {2, 0.25, 0.001};
    double hidden[COUNT_OF(gaps)];
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        const char *objects =
            format_text("{material: wall.mat, position: [0, 0, %g]}, {material: " STOCK(
                            "smoke") ", parameters: {tint: [0, 0, 0, 0.8]}}",
                        -gaps[i]);
        hidden[i] = 1 - colour_at(view_flat(0, objects), 0, 0).g;
    }
    ck_assert_double_gt(hidden[0], 0.3);
    ck_assert_double_eq_tol(hidden[1], hidden[0] / 2, 0.01);
    ck_assert_double_lt(hidden[2], 0.01);
}
END_TEST

START_TEST(each_wall_of_colored_glass_tints_once_more)
{
    const char *box =
        "{material: " STOCK("colored_glass") ", mesh: cube, parameters: {tint: [1, 0.5, 1]}}";
    ck_assert_double_eq_tol(transmittance(box, 0.1, 0.2), 0.48 * 0.48, 0.005);
    ck_assert_double_eq_tol(transmittance("{material: " STOCK("solid_glass") "}", 0, 0), 0.96 * 0.9,
                            0.005);
}
END_TEST

/* The rows in which the column at x is tinged with red, or else with blue. */
static int rows_showing(Image image, double x, bool reddish)
{
    int rows = 0;
    for (int row = 0; row < image.height; row++) {
        Colour colour = colour_at(image, x, (2 * row + 1.0) / image.height - 1);
        rows += (reddish ? colour.r - colour.g : colour.b - colour.g) > 0.2;
    }
    return rows;
}

/* Each pane has an upright edge just right of the centre. Waves bend only the one behind. */
START_TEST(water_bends_the_pane_behind_it_and_not_the_one_in_front)
{
    double distance = _i == 0 ? 3 : 500;
    const char *pane =
        "{material: pane.mat, position: [2.015, 0, %g], scale: 2, parameters: {tint: [%s, 0.5]}},";
    write_scene(format_text("background: [0, 0, 0], camera: {eye: [0, 0, %g], fov: %g, near: 1}",
                            distance, 2 * atan(1 / distance) * 180 / acos(-1)),
                format_text("%s%s{material: " STOCK("water") ", scale: 2, parameters: {" CLEAR_WATER
                                                             ", steepness: 0.2, refraction: 1}}",
                            format_text(pane, -0.5, "1, 0, 0"), format_text(pane, 0.5, "0, 0, 1")));
    Image image = view("scene.json");
    ck_assert_int_eq(rows_showing(image, 0, false), 0);
    ck_assert_int_eq(rows_showing(image, 0.03, false), SIDE);
    ck_assert_int_gt(rows_showing(image, 0, true), SIDE / 8);
    ck_assert_int_lt(rows_showing(image, 0.03, true), SIDE - SIDE / 8);
}
END_TEST

START_TEST(water_tints_from_above_and_from_below)
{
    write_scene(format_text("background: [1, 1, 1], camera: {eye: [0, %d, 0]}", _i ? -5 : 5),
                "{material: " STOCK(
                    "water") ", rotation: [-90, 0, 0], "
                             "parameters: {tint: [0, 0.5, 0], murk: [0, 0, 0, 0], steepness: 0}}");
    Colour colour = colour_at(view("scene.json"), 0, 0);
    ck_assert_double_eq_tol(colour.g - colour.r, 0.5 * 0.98, 0.01);
}
END_TEST

START_TEST(a_pane_behind_a_whole_tank_shows)
{
    Image image =
        view_flat(0, format_text("%s{material: " STOCK("water") ", mesh: cube, "
                                                                "parameters: {" CLEAR_WATER
                                                                ", steepness: 0}}",
                                 pane_at(-3, red, 0.5)));
    ck_assert_double_eq_tol(colour_at(image, 0, 0).r - colour_at(image, 0, 0).g, 0.49, 0.01);
}
END_TEST

static const char *const textured[] = {STOCK("markings"), STOCK("foliage"), STOCK("stained_glass"),
                                       STOCK("hair"), STOCK("hair_unlit")};
enum { CUTOUT_COUNT = 2 };

/* The pane is behind the card but sorts after it, so only depth can keep it off solid texels. */
START_TEST(solid_texels_hide_a_pane_that_is_drawn_after_them)
{
    const char *size = "--size=200x200";
    const char *card = format_text("{material: %s},", textured[_i]);
    write_scene("background: [0, 0, 0], " FLAT_CAMERA, card);
    Image dark = view("scene.json", size);
    write_scene("background: [1, 1, 1], " FLAT_CAMERA, card);
    Image light = view("scene.json", size);
    write_scene("background: [0, 0, 0], " FLAT_CAMERA,
                format_text("%s{material: pane.mat, position: [3, 0, 1], rotation: [0, -45, 0], "
                            "scale: [6, 1, 1], parameters: {tint: [1, 1, 1, 0.9]}}",
                            card));
    Image sorted = view("scene.json", size, "--technique=sorted"),
          sliced = view("scene.json", size);
    int solid = 0, partial = 0, holes = 0, wrong = 0;
    for (int i = 0; i < 3 * dark.width * dark.height; i += 3) {
        double through = light.rgb[i] - dark.rgb[i];
        solid += through == 0;
        holes += through == 1;
        partial += through > 0 && through < 1;
        wrong += through == 0 && fabsf(sorted.rgb[i] - dark.rgb[i]) > 0.01;
        wrong += fabs(sliced.rgb[i] - dark.rgb[i] - 0.9 * through) > 0.01;
    }
    ck_assert_msg(solid > 50 && holes > 50 && wrong == 0, "%d solid, %d holes, %d wrong", solid,
                  holes, wrong);
    ck_assert(_i < CUTOUT_COUNT ? partial == 0 : partial > 500);
}
END_TEST

START_TEST(only_lit_hair_changes_as_it_turns_from_the_light)
{
    const char *card = "{material: %s, rotation: [0, %d, 0], parameters: {variation: 0}}";
    const char *material = _i ? STOCK("hair") : STOCK("hair_unlit");
    double toward = colour_at(view_flat(0, format_text(card, material, -45)), 0, 0.3).r;
    double away = colour_at(view_flat(0, format_text(card, material, 45)), 0, 0.3).r;
    ck_assert_double_gt(away, 0.01);
    ck_assert(_i ? toward > 1.5 * away : fabs(toward - away) < 0.002);
}
END_TEST

START_TEST(smoke_faces_the_camera_and_fades_before_its_edge)
{
    const char *puff = "{material: " STOCK("smoke") ", rotation: [90, 0, 0]}";
    ck_assert_double_lt(transmittance(puff, 0, 0), 0.9);
    ck_assert_double_eq_tol(transmittance(puff, 0.98, 0), 1, 0.002);
}
END_TEST

START_TEST(a_spark_hides_nothing_and_is_dimmed_by_a_pane)
{
    const char *spark = "{material: " STOCK("sparks") ", rotation: [0, 90, 0]},";
    double alone = colour_at(view_flat(0, spark), 0, 0.5).r;
    Image behind = view_flat(0, format_text("%s%s", spark, pane_at(2, blue, 0.75)));
    ck_assert_double_gt(alone, 1);
    ck_assert_double_eq_tol(colour_at(behind, 0, 0.5).r / alone, 0.25, 0.005);
    ck_assert_double_eq_tol(transmittance(spark, 0, 0.5), 1, 0.005);
}
END_TEST

START_TEST(a_gel_multiplies_and_plastic_hides)
{
    assert_colour(colour_at(view_flat(0.5, "{material: " STOCK("gel") "}"), 0, 0), 0.5, 0.275,
                  0.075);
    ck_assert_double_eq(transmittance("{material: " STOCK("plastic") "}", 0, 0), 0);
}
END_TEST

/* One column in eight is solid white, so a lookup that spans them all gives an eighth. */
START_TEST(thin_blended_lines_become_a_veil_in_the_distance)
{
    static const char *const lookups[] = {"v_uv * 300.0", "v_uv, 8.0"};
    unsigned char texels[8 * 8][4];
    memset(texels, 255, sizeof texels);
    for (int i = 0; i < COUNT_OF(texels); i++)
        texels[i][3] = i % 8 ? 0 : 255;
    write_png("bars.png", 8, 8, texels[0]);
    write_text("bars.mat",
               format_text("material { parameters : { bars : bars.png } }\n"
                           "fragment { in vec2 v_uv; uniform sampler2D bars; out vec4 c;"
                           "void main() { c = texture(bars, %s); } }",
                           lookups[_i]));
    assert_colour(colour_at(view_flat(0, "{material: bars.mat}"), 0.3, 0), 0.125, 0.125, 0.125);
}
END_TEST

/* With a solid texel beside it the class is `prepass`, and without one `oit`. */
START_TEST(a_nearly_solid_texel_lets_a_bright_background_through)
{
    write_png("soot.png", 2, 1, (unsigned char[]){0, 0, 0, 254, 0, 0, 0, _i ? 255 : 254});
    write_text("soot.mat",
               "material { parameters : { soot : { file : soot.png, filter : nearest } } }\n"
               "fragment { in vec2 v_uv; uniform sampler2D soot; out vec4 c;"
               "void main() { c = texture(soot, v_uv); } }");
    assert_colour(colour_at(view_flat(51, "{material: soot.mat}"), -0.5, 0), 0.2, 0.2, 0.2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, thin_blended_lines_become_a_veil_in_the_distance, 0, 2);
    tcase_add_loop_test(tests, a_nearly_solid_texel_lets_a_bright_background_through, 0, 2);
    tcase_add_loop_test(tests, each_has_its_class_and_no_warning_on_any_target, 0,
                        COUNT_OF(classes));
    tcase_add_test(tests, the_textures_are_what_their_painter_paints);
    tcase_add_loop_test(tests, glass_follows_schlick_over_its_base_alpha, 0, COUNT_OF(angles));
    tcase_add_test(tests, glass_reflects_the_warm_lamp);
    tcase_add_loop_test(tests, liquid_thickens_toward_its_rim_whichever_way_it_winds, 0,
                        COUNT_OF(angles));
    tcase_add_test(tests, a_stream_shows_both_walls_of_its_open_tube);
    tcase_add_test(tests, a_thin_band_of_liquid_shows_on_two_triangles);
    tcase_add_test(tests, liquid_keyframes_blend_in_oklab);
    tcase_add_loop_test(tests, steam_absorbs_by_the_length_of_the_ray, 0, COUNT_OF(steam_rays));
    tcase_add_loop_test(tests, water_bends_the_pane_behind_it_and_not_the_one_in_front, 0, 2);
    tcase_add_loop_test(tests, water_tints_from_above_and_from_below, 0, 2);
    tcase_add_test(tests, a_pane_behind_a_whole_tank_shows);
    tcase_add_loop_test(tests, solid_texels_hide_a_pane_that_is_drawn_after_them, 0,
                        COUNT_OF(textured));
    tcase_add_loop_test(tests, only_lit_hair_changes_as_it_turns_from_the_light, 0, 2);
    tcase_add_loop_test(tests, a_card_in_steam_is_fogged_by_what_is_in_front_of_it, 0, 3);
    tcase_add_test(tests, smoke_fades_where_it_meets_a_wall);
    tcase_add_test(tests, each_wall_of_colored_glass_tints_once_more);
    tcase_add_test(tests, smoke_faces_the_camera_and_fades_before_its_edge);
    tcase_add_test(tests, a_spark_hides_nothing_and_is_dimmed_by_a_pane);
    tcase_add_test(tests, a_gel_multiplies_and_plastic_hides);
}

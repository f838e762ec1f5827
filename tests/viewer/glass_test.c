/* glTF glass, against the formulas of its extensions worked by hand. */
#include "view.h"

#include <math.h>
#include <string.h>

#define TRANSMITS "KHR_materials_transmission: {transmissionFactor: 1}"
#define THICK TRANSMITS ", KHR_materials_volume: {thicknessFactor: 0.5}"
#define DARK "parameters: {sunColor: [0, 0, 0], skyColor: [0, 0, 0], groundColor: [0, 0, 0]}"

/* What a surface with an index of 1.5 lets in, head on. */
static const double entering = 0.96;

/* Puts quotes around the keys. */
static char *as_json(const char *text)
{
    char *json = "";
    while (*text) {
        int size = (int)strcspn(text, " {}[],:\"");
        bool is_key = size && text[size] == ':';
        size += !size;
        json = format_text(is_key ? "%s\"%.*s\"" : "%s%.*s", json, size, text);
        text += size;
    }
    return json;
}

/* A square from -1 to 1 that faces +Z. */
static void write_pane(const char *path, const char *color, double roughness,
                       const char *extensions)
{
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0};
    write_bytes("pane.bin", corners, sizeof corners);
    write_text(
        path,
        as_json(format_text(
            "{asset: {version: \"2.0\"}, scene: 0, scenes: [{nodes: [0]}], nodes: [{mesh: 0}],"
            "buffers: [{uri: \"pane.bin\", byteLength: 72}], bufferViews: [{buffer: 0, byteLength: "
            "72}],"
            "accessors: [{bufferView: 0, componentType: 5126, count: 6, type: \"VEC3\","
            "min: [-1, -1, 0], max: [1, 1, 0]}],"
            "meshes: [{primitives: [{attributes: {POSITION: 0}, material: 0}]}],"
            "materials: [{pbrMetallicRoughness: {baseColorFactor: [%s, 1], metallicFactor: 0,"
            "roughnessFactor: %g}, extensions: {%s}}]}",
            color, roughness, extensions)));
}

static char *pane(const char *path, double z)
{
    return format_text("{mesh: '%s', position: [0, 0, %g], " DARK "},", path, z);
}

START_TEST(each_of_one_to_eight_faces_tints_once_more)
{
    write_pane("amber.gltf", "1, 0.9, 0.7", 0, _i % 2 ? THICK : TRANSMITS);
    const char *objects = "";
    for (int faces = 1; faces <= 8; faces++) {
        objects = format_text("%s%s", objects, pane("amber.gltf", faces * 3 % 8 * 0.01));
        write_scene("background: [1, 1, 1], " FLAT_CAMERA, objects);
        if (_i / 2 && faces % 4)
            continue;
        Image image = view("scene.json", "--technique", _i / 2 ? "exact" : "sliced");
        assert_colour(colour_at(image, 0, 0), pow(entering, faces), pow(0.9 * entering, faces),
                      pow(0.7 * entering, faces));
    }
}
END_TEST

START_TEST(a_layer_shows_through_red_and_clear_glass)
{
    write_pane("red.gltf", "1, 0.05, 0.05", 0, _i ? THICK : TRANSMITS);
    write_pane("clear.gltf", "1, 1, 1", 0, _i ? THICK : TRANSMITS);
    Image image = view_flat(0, format_text("%s%s%s", pane("clear.gltf", 0), pane("red.gltf", -1),
                                           pane_at(-3, (Colour){1, 1, 1}, 0.5)));
    double white = 0.5 * entering * entering;
    assert_colour(colour_at(image, 0, 0), white, 0.05 * white, 0.05 * white);
}
END_TEST

START_TEST(a_volume_absorbs_by_its_thickness_in_the_world)
{
    write_pane("green.gltf", "1, 1, 1", 0,
               TRANSMITS
               ", KHR_materials_ior: {ior: 2}, KHR_materials_volume: {thicknessFactor: 0.5,"
               "attenuationDistance: 0.75, attenuationColor: [0.5, 1, 0]}");
    Image image = view_flat(1, "{mesh: green.gltf, scale: 3, " DARK "}");
    assert_colour(colour_at(image, 0, 0), 0.25 * 8 / 9, 8.0 / 9, 0);
}
END_TEST

/* Where the picture's middle row turns from black to white, and how many pixels that takes. */
static void find_edge(Image image, double *x, int *width)
{
    double white = colour_at(image, 0.6, 0).g, sum = 0;
    *width = 0;
    for (int pixel = -19; pixel <= 19; pixel++) {
        double share = colour_at(image, 2.0 * pixel / SIDE, 0).g / white;
        sum += share;
        *width += share > 0.05 && share < 0.95;
    }
    *x = 2 * (19.5 - sum) / SIDE;
}

static const char white_half[] =
    "{material: pane.mat, position: [2, 0, -4], scale: 2, parameters: {tint: [1, 1, 1, 0.8]}},";

START_TEST(a_slanted_slab_shifts_a_layer_by_snells_law)
{
    write_pane("slab.gltf", "1, 1, 1", 0, THICK);
    write_scene(
        "background: [0, 0, 0], camera: {eye: [0, 0, 200], fov: 0.573, near: 100}",
        format_text("%s{mesh: slab.gltf, rotation: [0, 45, 0], scale: 2, " DARK "}", white_half));
    double x = 0, slant = atan(1);
    int width = 0;
    find_edge(view("scene.json"), &x, &width);
    ck_assert_double_eq_tol(x, sin(slant - asin(sin(slant) / 1.5)), 0.03);
    ck_assert_int_le(width, 2);
}
END_TEST

START_TEST(rougher_glass_blurs_a_layer_more)
{
    int widths[3];
    for (int i = 0; i < COUNT_OF(widths); i++) {
        double x = 0;
        write_pane("frosted.gltf", "1, 1, 1", 0.5 * i, TRANSMITS);
        find_edge(view_flat(0, format_text("%s%s", white_half, pane("frosted.gltf", 0))), &x,
                  &widths[i]);
        ck_assert_double_eq_tol(x, 0, 0.04);
    }
    ck_assert(widths[0] <= 1 && widths[1] > 2 && widths[2] > 2 * widths[1]);
}
END_TEST

START_TEST(amber_glass_stays_amber_over_a_see_through_canvas)
{
    write_pane("amber.gltf", "1, 0.5, 0.1", 0, _i ? THICK : TRANSMITS);
    const char *objects = "";
    for (int faces = 1; faces <= 5; faces++) {
        objects = format_text("%s%s", objects, pane("amber.gltf", -faces));
        if (faces % 4 != 1)
            continue;
        write_scene("background: [0, 0, 0, 0], " FLAT_CAMERA, objects);
        /* The page shows by what blue passes. The picture holds the rest, premultiplied. */
        double page = pow(0.1 * entering, faces);
        assert_colour(colour_at(view("scene.json"), 0, 0), pow(entering, faces) - page,
                      pow(0.5 * entering, faces) - page, 0);
    }
}
END_TEST

START_TEST(a_rule_may_trade_refraction_for_tint_alone)
{
    write_pane("amber.gltf", "1, 0.5, 0.1", 0, THICK);
    write_text("thin.lua",
               "rule('thin', function(m) return m.separator and {separator = false} end)");
    write_scene("background: [1, 1, 1], " FLAT_CAMERA, pane("amber.gltf", 0));
    assert_colour(colour_at(view("scene.json", "--rules", "thin.lua"), 0, 0), entering,
                  0.5 * entering, 0.1 * entering);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_of_one_to_eight_faces_tints_once_more, 0, 4);
    tcase_add_loop_test(tests, a_layer_shows_through_red_and_clear_glass, 0, 2);
    tcase_add_test(tests, a_volume_absorbs_by_its_thickness_in_the_world);
    tcase_add_test(tests, a_slanted_slab_shifts_a_layer_by_snells_law);
    tcase_add_test(tests, rougher_glass_blurs_a_layer_more);
    tcase_add_loop_test(tests, amber_glass_stays_amber_over_a_see_through_canvas, 0, 2);
    tcase_add_test(tests, a_rule_may_trade_refraction_for_tint_alone);
}

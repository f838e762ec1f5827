/* Layers go by the window depth that the host would give them, and then by its stated order. */
#include "fixture.h"
#include "scenes.h"

#include <math.h>
#include <string.h>

static const struct Way {
    oit_technique technique;
    bool half_keys;
} ways[] = {{OIT_EXACT, false}, {OIT_SLICED, false}, {OIT_SLICED, true}};

static Rig *open_way(int way)
{
    return rig_open((RigDesc){.oit.half_float_keys = ways[way].half_keys});
}

/* A pane whose vertex shader ends with `placing`, which may change `p`, the clip position. */
static Thing placed(Rig *rig, float distance, const float tint[4], const char *keys,
                    const char *placing)
{
    Thing thing = rig_sheet(rig, PANE_ALPHA, distance, tint);
    thing.material = rig_load(
        rig,
        format_text("material { %s doubleSided : true, parameters : { tint : [1, 1, 1, 0.5] } }\n"
                    "vertex { uniform mat4 u_model, u_view, u_projection; in vec3 corner;\n"
                    "void main() { vec4 p = u_projection * u_view * u_model * vec4(corner, 1);\n"
                    "%s; gl_Position = p; } }\n"
                    "fragment { uniform vec4 tint; out vec4 color; void main() { color = tint; } }",
                    keys, placing));
    return thing;
}

static const float red[4] = {1, 0, 0, 0.8f}, blue[4] = {0, 0, 1, 0.8f};

#define assert_red_over_blue(rig, way, things)                                                     \
    assert_rgb(rig_centre(rig, rig_draw(rig, ways[way].technique, things, 2)), 0.8f, 0, 0.16f)

START_TEST(a_sky_at_the_far_plane_lies_behind_glass_that_is_farther)
{
    Rig *rig = open_way(_i);
    Thing things[] = {placed(rig, 1, blue, "", "p = p.xyww"), rig_sheet(rig, PANE_ALPHA, 30, red)};
    for (int infinite = 0; infinite < 2; infinite++) {
        rig->camera.infinite = infinite;
        assert_red_over_blue(rig, _i, things);
    }
    rig_close(rig);
}
END_TEST

START_TEST(overlays_with_no_perspective_go_by_their_z)
{
    Rig *rig = open_way(_i);
    Thing things[] = {placed(rig, 5, red, "", "p = vec4(corner.xy, -0.5, 1)"),
                      placed(rig, 2, blue, "", "p = vec4(corner.xy, 0.5, 1)")};
    assert_red_over_blue(rig, _i, things);
    /* The scene's own layers lie behind both. */
    things[1] = rig_sheet(rig, PANE_ALPHA, 0.5f, blue);
    assert_red_over_blue(rig, _i, things);
    rig_close(rig);
}
END_TEST

START_TEST(a_label_moved_forward_in_z_lies_in_front)
{
    static const float distances[] = {0.5f, 5, 40};
    Rig *rig = open_way(_i);
    oit_material *label = placed(rig, 1, red, "", "p.z -= 1e-3").material;
    for (int i = 0; i < COUNT_OF(distances); i++) {
        Thing things[] = {rig_sheet(rig, PANE_ALPHA, distances[i] * 1.001f, red),
                          rig_sheet(rig, PANE_ALPHA, distances[i], blue)};
        things[0].material = label;
        assert_red_over_blue(rig, _i, things);
    }
    rig_close(rig);
}
END_TEST

/* Window depth has a step of 0.15 there. */
START_TEST(layers_far_away_keep_the_precision_of_clip_w)
{
    Rig *rig = open_way(_i);
    for (int i = 0; i < 12; i++) {
        float distance = 400 + 37.3f * (float)i;
        Thing things[] = {
            {rig_pane(rig, PANE_ALPHA), upright_quad(0, 0, distance, 90, 90, 5.0f * (float)i)},
            {0}};
        things[1] = things[0];
        things[1].quad.centre[2] -= 0.06f;
        memcpy(things[0].quad.tint, red, sizeof red);
        memcpy(things[1].quad.tint, blue, sizeof blue);
        assert_red_over_blue(rig, _i, things);
    }
    rig_close(rig);
}
END_TEST

START_TEST(polygon_offset_orders_layers_and_outranks_stated_order)
{
    Rig *rig = open_way(_i);
    for (int i = 0; i < 4; i++) {
        float toward_eye = i % 2 ? 1 : -1;
        rig->camera.reversed = i % 2;
        rig->camera.ortho_height = i / 2 ? 3 : 0;
        Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, red), rig_sheet(rig, PANE_ALPHA, 2, blue)};
        oit_draw draws[2] = {{0, toward_eye, toward_eye}, {.order = 9}};
        rig->draws = draws;
        assert_red_over_blue(rig, _i, things);
        /* A great offset brings a layer before one that is truly nearer. */
        things[0].quad.centre[2] -= 0.01f;
        draws[0].offset_units = toward_eye * 20000;
        assert_red_over_blue(rig, _i, things);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_lone_layer_shows_whatever_its_polygon_offset)
{
    Rig *rig = open_way(_i);
    for (int i = 0; i < 8; i++) {
        rig->camera.ortho_height = i % 2 ? 3 : 0;
        float units = (i & 2 ? 8.0f : 500.0f) * (i & 4 ? 1.0f : -1.0f);
        Thing pane = {rig_pane(rig, PANE_ALPHA), upright_quad(0, 0, 4, 2, 2, 30)};
        memcpy(pane.quad.tint, red, sizeof red);
        rig->draws = &(oit_draw){.offset_factor = units / 100, .offset_units = units};
        assert_rgb(rig_centre(rig, rig_draw(rig, ways[_i].technique, &pane, 1)), 0.8f, 0, 0);
    }
    rig_close(rig);
}
END_TEST

START_TEST(order_decides_only_at_equal_depth)
{
    Rig *rig = open_way(_i);
    Thing things[] = {placed(rig, 3, red, "order : 2,", ""),
                      placed(rig, 3, blue, "order : -1,", "")};
    assert_red_over_blue(rig, _i, things);
    /* A draw's order adds to its material's, and may be any number. */
    memcpy(things[0].quad.tint, blue, sizeof blue);
    memcpy(things[1].quad.tint, red, sizeof red);
    rig->draws = (const oit_draw[]){{.order = -2000000}, {.order = 1000000}};
    assert_red_over_blue(rig, _i, things);
    things[0] = rig_sheet(rig, PANE_ALPHA, 2.999f, red);
    things[1] = rig_sheet(rig, PANE_ALPHA, 3, blue);
    assert_red_over_blue(rig, _i, things);
    rig_close(rig);
}
END_TEST

enum { PLANE_LAYERS = 5, MOST_TILES = 5 };

/* Cuts a quad into tiles, so that no two layers share their vertices. */
static int add_tiles(Thing *things, oit_draw *draws, Thing whole, int tiles, int order)
{
    for (int i = 0; i < tiles * tiles; i++) {
        int column = i % tiles, row = i / tiles;
        float s = (float)(2 * column + 1 - tiles), t = (float)(2 * row + 1 - tiles);
        things[i] = whole;
        Quad *quad = &things[i].quad;
        for (int axis = 0; axis < 3; axis++) {
            quad->u[axis] /= (float)tiles;
            quad->v[axis] /= (float)tiles;
            quad->centre[axis] += s * quad->u[axis] + t * quad->v[axis];
        }
        draws[i] = (oit_draw){.order = order};
    }
    return tiles * tiles;
}

START_TEST(five_layers_in_one_slanted_plane_stack_in_their_order)
{
    static const float distances[] = {0.6f, 7, 300}, yaws[] = {0, 35, 70};
    static const int orders[PLANE_LAYERS] = {3, 0, 4, 1, 2};
    static Thing things[PLANE_LAYERS * MOST_TILES * MOST_TILES + 2];
    static oit_draw draws[COUNT_OF(things)];
    Rig *rig = open_way(_i);
    rig->draws = draws;
    for (int view = 0; view < 9; view++) {
        float distance = distances[view % 3];
        /* The oracle gets the same layers, face on and well apart. */
        Scene *stack = empty_scene();
        int count = 0;
        for (int i = 0; i < PLANE_LAYERS; i++) {
            int order = orders[i];
            float half = distance * (0.5f + 0.03f * (float)i);
            Thing layer = {rig_pane(rig, PANE_ALPHA),
                           upright_quad(0, 0, distance, half, half, yaws[view / 3])};
            memcpy(layer.quad.tint, RGBA(order & 1, order >> 1 & 1, order >> 2, 0.6f), sizeof red);
            count += add_tiles(things + count, draws + count, layer, i + 1, order);
            stack->quads[stack->count++] =
                rig_sheet(rig, PANE_ALPHA, 9 - (float)order, layer.quad.tint).quad;
        }
        memcpy(rig->background, stack->background, sizeof stack->background);
        double expected[3];
        oracle_color(stack, 0, 0, expected);
        const float *picture = rig_draw(rig, ways[_i].technique, things, count);
        for (int i = 0; i < 11 * 21; i++)
            assert_rgb(rig_pixel(rig, picture, 27 + i % 11, 14 + i / 11), expected[0], expected[1],
                       expected[2]);
    }
    rig_close(rig);
}
END_TEST

/* From the bottom: a card, a solid outline, solid letters, and a film. Each is narrower than the
 * last, so every one shows somewhere. They are offered from the top down. */
START_TEST(solid_fragments_keep_their_place_in_a_stack)
{
    static const char *const classes[] = {"oit", "prepass", "opaque", "oit"};
    static const float tints[4][4] = {{0, 0, 1, 0.8f}, {0, 1, 0, 1}, {1, 0, 0, 1}, {1, 1, 1, 0.5f}};
    static Thing things[1 + 4 + 9 + 16];
    static oit_draw draws[COUNT_OF(things)];
    Rig *rig = open_way(_i);
    Thing layers[4];
    for (int i = 0; i < 4; i++)
        layers[i] = placed(rig, 1, tints[i], format_text("class : %s,", classes[i]), "");
    rig->draws = draws;
    for (int view = 0; view < 4; view++) {
        rig->camera.reversed = view & 1;
        for (int i = 3, count = 0; i >= 0; i--) {
            layers[i].quad = upright_quad(0, 0, 4, 1, 1.4f - 0.35f * (float)i, view & 2 ? 55 : 0);
            memcpy(layers[i].quad.tint, tints[i], sizeof red);
            count += add_tiles(things + count, draws + count, layers[i], i + 1, 100 * i);
        }
        const float *picture = rig_draw(rig, ways[_i].technique, things, COUNT_OF(things));
        for (int x = 29; x < 35; x++) {
            assert_rgb(rig_pixel(rig, picture, x, 41), 0, 0, 0.8f);
            assert_rgb(rig_pixel(rig, picture, x, 36), 0, 1, 0);
            assert_rgb(rig_pixel(rig, picture, x, 31), 1, 0, 0);
            assert_rgb(rig_pixel(rig, picture, x, 24), 1, 0.5f, 0.5f);
        }
    }
    rig_close(rig);
}
END_TEST

/* At some of these gaps, the cover ties with one of the two behind it and not with the other. */
START_TEST(exact_keeps_a_plane_in_order_whatever_the_gap_to_a_cover)
{
    static Thing things[2 + 9];
    static oit_draw draws[COUNT_OF(things)];
    Rig *rig = open_way(0);
    rig->draws = draws;
    rig->frame.layers = 3;
    for (int step = 1; step <= 24; step++) {
        for (int i = 0, count = 0; i < 3; i++) {
            float distance = 5 - (i == 2 ? 5e-5f * (float)step : 0);
            Thing layer = {rig_pane(rig, PANE_ALPHA), upright_quad(0, 0, distance, 2, 2.1f, 50)};
            memcpy(layer.quad.tint, RGBA(i == 0, i == 1, i == 2, 0.5f), sizeof red);
            count += add_tiles(things + count, draws + count, layer, i == 1 ? 3 : 1, i);
        }
        const float *picture = rig_draw(rig, OIT_EXACT, things, COUNT_OF(things));
        for (int i = 0; i < 15 * 21; i++)
            assert_rgb(rig_pixel(rig, picture, 25 + i % 15, 14 + i / 15), 0.125f, 0.25f, 0.5f);
    }
    rig_close(rig);
}
END_TEST

/* `sliced` moves each rank forward a little, which adds up. The reference does not. */
START_TEST(exact_goes_by_depth_however_many_orders_there_are)
{
    static Thing things[100];
    static oit_draw draws[COUNT_OF(things)];
    Rig *rig = open_way(0);
    for (int i = 0; i < COUNT_OF(things); i++) {
        things[i] = rig_sheet(rig, PANE_ALPHA, 9, RGBA(0));
        draws[i].order = i;
    }
    things[0] = rig_sheet(rig, PANE_ALPHA, 3, red);
    things[COUNT_OF(things) - 1] = rig_sheet(rig, PANE_ALPHA, 3.0005f, blue);
    rig->draws = draws;
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_EXACT, things, COUNT_OF(things))), 0.8f, 0, 0.16f);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *each_way[] = {a_sky_at_the_far_plane_lies_behind_glass_that_is_farther,
                               overlays_with_no_perspective_go_by_their_z,
                               a_label_moved_forward_in_z_lies_in_front,
                               layers_far_away_keep_the_precision_of_clip_w,
                               polygon_offset_orders_layers_and_outranks_stated_order,
                               solid_fragments_keep_their_place_in_a_stack,
                               a_lone_layer_shows_whatever_its_polygon_offset,
                               order_decides_only_at_equal_depth,
                               five_layers_in_one_slanted_plane_stack_in_their_order};
    for (int i = 0; i < COUNT_OF(each_way); i++)
        tcase_add_loop_test(tests, each_way[i], 0, COUNT_OF(ways));
    tcase_add_test(tests, exact_keeps_a_plane_in_order_whatever_the_gap_to_a_cover);
    tcase_add_test(tests, exact_goes_by_depth_however_many_orders_there_are);
}

/* `sliced` and `exact` against the oracle, and against sums worked out by hand. */
#include "fixture.h"
#include "scenes.h"

#include <math.h>
#include <string.h>

enum { ALL_LAYERS = 90 };

static const struct Way {
    const char *name;
    oit_technique technique;
    bool half_keys;
    int layers;
} ways[] = {{"sliced", OIT_SLICED, false, 0},
            {"sliced on half floats", OIT_SLICED, true, 0},
            {"exact to 2 layers", OIT_EXACT, false, 2},
            {"exact to all layers", OIT_EXACT, false, ALL_LAYERS}};

/* RMSE: at most twice what llvmpipe gives on the worse of the two seeds. Below 0.02, that is only
 * rounding. */
static const struct {
    double sliced, after_two_peeled;
} bounds[SCENE_FAMILIES] = {
    [SCENE_FAN] = {0.06, 0.02},
    [SCENE_SHARDS] = {0.07, 0.02},
    [SCENE_VIALS] = {0.045, 0.02},
    [SCENE_FOG] = {0.4, 0.3},
    [SCENE_FUR] = {0.12, 0.02},
    [SCENE_FUR_BEHIND_WINDOW] = {0.35, 0.02},
    [SCENE_FUR_BEHIND_TWO_WINDOWS] = {0.4, 0.02},
    [SCENE_FUR_BEHIND_CLEAR_GLASS] = {1.3, 1},
    [SCENE_SHARDS_BEHIND_WINDOWS] = {0.65, 0.65},
    [SCENE_SHARDS_IN_FOG] = {1.1, 1},
    [SCENE_EMBERS] = {0.07, 0.025},
};

static double most_rmse(int way, int family)
{
    bool peels_all = ways[way].layers == ALL_LAYERS;
    /* Coarsely snapped vertices move the lines where quads cross, which then outweighs all else. */
    GLint subpixel_bits;
    glGetIntegerv(GL_SUBPIXEL_BITS, &subpixel_bits);
    if (subpixel_bits < 8)
        return peels_all ? 0.3 : 1.5;
    if (peels_all)
        return 0.02;
    return ways[way].layers ? bounds[family].after_two_peeled : bounds[family].sliced;
}

static Rig *open_way(int way)
{
    Rig *rig =
        rig_open((RigDesc){.width = 96, .height = 54, .oit.half_float_keys = ways[way].half_keys});
    rig->frame.layers = ways[way].layers;
    ck_assert(oit_get_status(rig->oit)->float_keys != ways[way].half_keys);
    return rig;
}

static PictureError error_of(Rig *rig, int way, const Scene *scene)
{
    return oracle_error(scene, rig_draw_scene(rig, ways[way].technique, scene), rig->desc.width,
                        rig->desc.height);
}

START_TEST(seeded_scenes_match_the_oracle)
{
    Rig *rig = open_way(_i);
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        for (int seed = 1; seed <= 2; seed++) {
            Scene *scene = make_scene(family, seed);
            if (seed == 2)
                flatten_scene(scene);
            PictureError error = error_of(rig, _i, scene);
            ck_assert_int_gt(error.pixels, 150);
            ck_assert_msg(error.rmse <= most_rmse(_i, family), "%s, seed %d: RMSE %.2f",
                          scene_name(family), seed, error.rmse);
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(the_oracle_tells_weighted_blending_from_the_truth)
{
    Rig *rig = open_way(0);
    Scene *scene = make_scene(SCENE_FUR, 1);
    const float *picture = rig_draw_scene(rig, OIT_WEIGHTED, scene);
    ck_assert_double_gt(oracle_error(scene, picture, rig->desc.width, rig->desc.height).rmse, 20);
    rig_close(rig);
}
END_TEST

START_TEST(the_unit_of_length_does_not_matter)
{
    static const float factors[] = {0.01f, 1000};
    Rig *rig = open_way(_i);
    for (int i = 0; i < 4; i++) {
        Scene *scene = make_scene(i < 2 ? SCENE_SHARDS : SCENE_SHARDS_IN_FOG, 3);
        const float *first = rig_draw_scene(rig, ways[_i].technique, scene);
        scale_scene(scene, factors[i % 2]);
        ck_assert_float_le(
            rig_difference(rig, first, rig_draw_scene(rig, ways[_i].technique, scene)), 2 / 255.0f);
    }
    rig_close(rig);
}
END_TEST

static const float *draw_centre(Rig *rig, int way, const Thing *things, int count)
{
    return rig_centre(rig, rig_draw(rig, ways[way].technique, things, count));
}

START_TEST(the_nearer_of_two_dense_layers_wins)
{
    Rig *rig = open_way(_i);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 5, RGBA(1, 0, 0, 0.99f)),
                      rig_sheet(rig, PANE_ALPHA, 5.005f, RGBA(0, 0, 1, 0.99f))};
    check_color(draw_centre(rig, _i, things, 2), RGBA(0.99f, 0, 0.0099f), 3, 0.002f, __LINE__);
    rig_close(rig);
}
END_TEST

START_TEST(light_is_dimmed_by_what_is_in_front)
{
    Rig *rig = open_way(_i);
    Thing things[] = {rig_sheet(rig, PANE_ADDITIVE, 4, RGBA(1, 1, 1, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 5, RGBA(0, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(0, 0, 0, 0.7f))};
    assert_rgb(draw_centre(rig, _i, things, 1), 0.5f, 0.5f, 0.5f);
    assert_rgb(draw_centre(rig, _i, things, 2), 0.5f, 0.5f, 0.5f);
    things[1] = rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 0, 0.5f));
    assert_rgb(draw_centre(rig, _i, things, 2), 0.25f, 0.25f, 0.25f);
    things[0] = rig_sheet(rig, PANE_ADDITIVE, 4, RGBA(50, 50, 50, 1));
    things[1].quad.tint[3] = 0.99f;
    assert_rgb(draw_centre(rig, _i, things, 3), 0.15f, 0.15f, 0.15f);
    rig_close(rig);
}
END_TEST

START_TEST(a_solid_fragment_hides_a_very_bright_layer)
{
    Rig *rig = open_way(_i);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 3, RGBA(1e4f, 1e4f, 1e4f, 0.8f)),
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(0.1f, 0.2f, 0.3f, 1))};
    assert_rgb(draw_centre(rig, _i, things, 2), 0.1f, 0.2f, 0.3f);
    rig_close(rig);
}
END_TEST

/* What lies behind the sprite is flat, so the right picture follows from the sprite's own formula.
 */
START_TEST(a_soft_sprite_leaves_no_ring)
{
    Rig *rig = open_way(_i);
    oit_material *sprite =
        rig_load(rig, "fragment { out vec4 color; void main() {\n"
                      "color = vec4(1, 1, 1, max(1.0 - distance(gl_FragCoord.xy, vec2(48.5, 27.5)) "
                      "/ 26.0, 0.0)); } }");
    for (int hair = 0; hair < 2; hair++) {
        Thing things[7] = {rig_sheet(rig, PANE_ALPHA, 1, RGBA(0))};
        Scene *scene = empty_scene();
        things[0].material = sprite;
        for (int i = 1; i < 7; i++) {
            things[i] = rig_sheet(rig, PANE_ALPHA, 6 + 0.01f * (float)i,
                                  RGBA(i & 1, i >> 1 & 1, i >> 2, hair ? 0.95f : 0.5f));
            scene->quads[scene->count++] = things[i].quad;
        }
        memcpy(rig->background, scene->background, sizeof scene->background);
        double behind[3];
        oracle_color(scene, 0, 0, behind);
        const float *picture = rig_draw(rig, ways[_i].technique, things, 7);
        for (int i = 0; i < 96 * 54; i++) {
            int x = i % 96, y = i / 96;
            double alpha = fmax(1 - hypot(x - 48, y - 27) / 26, 0);
            for (int channel = 0; channel < 3; channel++)
                ck_assert_double_eq_tol(picture[4 * i + channel],
                                        alpha + (1 - alpha) * behind[channel], 2 / 255.0);
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(layers_in_one_plane_are_all_kept)
{
    Rig *rig = open_way(_i);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 3, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 1, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 4, RGBA(0, 0, 1, 0.5f))};
    assert_rgb(draw_centre(rig, _i, things, 3), 0.375f, 0.375f, 0.125f);
    /* Unequal ones hide 95% of what is behind, and share that by thickness. */
    things[0].quad.tint[3] = 0.9f;
    const float *pixel = draw_centre(rig, _i, things, 3);
    assert_rgb(pixel, 0.95f * logf(0.1f) / logf(0.05f), 0.95f * logf(0.5f) / logf(0.05f), 0.025f);
    rig_close(rig);
}
END_TEST

START_TEST(a_thousand_faint_layers_add_up)
{
    Rig *rig = open_way(_i);
    Scene *scene = empty_scene();
    rig_resize(rig, 8, 8);
    for (; scene->count < 1000; scene->count++) {
        float depth = (float)(scene->count * 617 % 1000) / 1000;
        scene->quads[scene->count] = upright_quad(0, 0, 4 + 4 * depth, 9, 9, 0);
        memcpy(scene->quads[scene->count].tint, RGBA(1 - depth, 0.1f, depth, 0.001f),
               sizeof(float[4]));
    }
    ck_assert_double_le(error_of(rig, _i, scene).worst, 3);
    rig_close(rig);
}
END_TEST

START_TEST(every_depth_convention_gives_the_same_picture)
{
    Rig *rig = open_way(_i);
    for (int convention = 1; convention < 6; convention++) {
        Scene *scene = make_scene(SCENE_FAN, convention);
        scene->camera.reversed = convention & 1;
        scene->camera.infinite = convention & 2;
        if (convention & 4)
            flatten_scene(scene);
        ck_assert_double_le(error_of(rig, _i, scene).rmse, most_rmse(_i, SCENE_FAN));
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *each_way[] = {seeded_scenes_match_the_oracle,
                               the_unit_of_length_does_not_matter,
                               the_nearer_of_two_dense_layers_wins,
                               light_is_dimmed_by_what_is_in_front,
                               a_solid_fragment_hides_a_very_bright_layer,
                               a_soft_sprite_leaves_no_ring,
                               layers_in_one_plane_are_all_kept,
                               a_thousand_faint_layers_add_up,
                               every_depth_convention_gives_the_same_picture};
    for (int i = 0; i < COUNT_OF(each_way); i++)
        add_table_test(tests, each_way[i], ways);
    tcase_add_test(tests, the_oracle_tells_weighted_blending_from_the_truth);
}

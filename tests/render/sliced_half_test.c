/* `sliced-half` against the oracle. docs/sliced.md says what it keeps at full resolution. */
#include "fixture.h"
#include "scenes.h"

#include <math.h>
#include <string.h>

static double rmse_of(Rig *rig, oit_technique technique, const Scene *scene)
{
    const float *picture = rig_draw_scene(rig, technique, scene);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, technique);
    return oracle_error(scene, picture, rig->desc.width, rig->desc.height).rmse;
}

/* An odd size is not halved exactly. */
START_TEST(seeded_scenes_have_a_fraction_of_the_error_of_weighted)
{
    Rig *rig = rig_open((RigDesc){.width = 160 + _i, .height = 90 + _i});
    double half_sum = 0, weighted_sum = 0;
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        Scene *scene = make_scene(family, 1 + _i);
        scene->camera.reversed = _i;
        double half = rmse_of(rig, OIT_SLICED_HALF, scene);
        double weighted = rmse_of(rig, OIT_WEIGHTED, scene);
        ck_assert_msg(half <= weighted, "%s: %.2f against %.2f", scene_name(family), half,
                      weighted);
        half_sum += half;
        weighted_sum += weighted;
    }
    ck_assert_double_le(half_sum, 0.3 * weighted_sum);
    rig_close(rig);
}
END_TEST

/* Their slope over half a pixel is ten times their gap. */
START_TEST(three_close_slanted_layers_are_in_order_at_every_pixel)
{
    Rig *rig = rig_open((RigDesc){.width = 64 + _i, .height = 48 + _i});
    Scene *scene = empty_scene();
    for (int i = 0; i < 3; i++) {
        Quad *quad = &scene->quads[scene->count++];
        *quad = upright_quad(0, 0, 4 + 0.003f * (float)(i * 2 % 3), 7, 7, 30);
        memcpy(quad->tint, RGBA(i == 0, i == 1, i == 2, 0.6f), sizeof quad->tint);
    }
    const float *picture = rig_draw_scene(rig, OIT_SLICED_HALF, scene);
    ck_assert_double_le(oracle_error(scene, picture, rig->desc.width, rig->desc.height).worst, 2);
    rig_close(rig);
}
END_TEST

START_TEST(a_decal_stacks_by_its_order)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[2];
    for (int i = 0; i < 2; i++) {
        things[i] = (Thing){rig_pane(rig, PANE_ALPHA), upright_quad(0, 0, 4, 2 + (float)i, 2, 30)};
        memcpy(things[i].quad.tint, RGBA(i == 0, 0, i == 1, 0.8f), sizeof things->quad.tint);
    }
    rig->draws = (const oit_draw[]){{.order = 1}, {0}};
    const float *picture = rig_draw(rig, OIT_SLICED_HALF, things, 2);
    for (int i = 0; i < 16 * 16; i++)
        assert_rgb(rig_pixel(rig, picture, 24 + i % 16, 16 + i / 16), 0.8f, 0, 0.16f);
    rig_close(rig);
}
END_TEST

/* A strand one pixel wide, on even columns or on odd ones, is in its block's buckets or is not. */
START_TEST(a_thin_strand_keeps_its_cover_and_its_place_before_a_pane)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.8f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    float pixel = 2 * 2 * (float)tangent_of_half_fov / 48;
    things[0].quad.u[0] = 0.5f * pixel;
    things[0].quad.centre[0] = (0.25f + (float)_i) * pixel;
    const float *picture = rig_draw(rig, OIT_SLICED_HALF, things, 2);
    for (int x = 28; x < 38; x++) {
        bool on_strand = x == 32 + _i;
        assert_rgb(rig_pixel(rig, picture, x, 20), on_strand ? 0.8f : 0, 0,
                   on_strand ? 0.1f : 0.5f);
    }
    rig_close(rig);
}
END_TEST

START_TEST(layers_behind_a_wall_change_nothing)
{
    Rig *rig = rig_open((RigDesc){0});
    Scene *scene = make_scene(SCENE_FUR, 1);
    Quad *wall = &scene->quads[scene->count++];
    *wall = upright_quad(0, 0, 30, 99, 99, 0);
    wall->kind = PANE_OPAQUE;
    const float *without = rig_draw_scene(rig, OIT_SLICED_HALF, scene);
    scene->quads[scene->count] = upright_quad(0, 0, 60, 99, 99, 0);
    scene->quads[scene->count++].tint[3] = 0.5f;
    ck_assert_float_eq(rig_difference(rig, without, rig_draw_scene(rig, OIT_SLICED_HALF, scene)),
                       0);
    rig_close(rig);
}
END_TEST

START_TEST(light_without_cover_is_dimmed_by_what_is_in_front)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {
        rig_sheet(rig, _i ? PANE_PREMULTIPLIED : PANE_ADDITIVE, 4, RGBA(1, 1, 1, !_i)),
        rig_sheet(rig, PANE_ALPHA, 5, RGBA(0, 0, 0, 0.5f)),
        rig_sheet(rig, PANE_ALPHA, 2, RGBA(0, 0, 0, 0.7f))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED_HALF, things, 2)), 1, 1, 1);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED_HALF, things, 3)), 0.3f, 0.3f, 0.3f);
    rig_close(rig);
}
END_TEST

START_TEST(it_takes_three_passes_and_at_most_28_bytes_a_pixel)
{
    enum { SIDE = 256, FIRST_PASS = 1 };
    Rig *rig = rig_open((RigDesc){.width = SIDE, .height = SIDE});
    const oit_status *status = oit_get_status(rig->oit);
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    rig_draw(rig, OIT_SLICED_HALF, &sheet, 1);
    ck_assert_uint_eq(status->passes, FIRST_PASS + 3);
    ck_assert_uint_le(status->target_bytes, 28 * SIDE * SIDE);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, seeded_scenes_have_a_fraction_of_the_error_of_weighted, 0, 2);
    tcase_add_loop_test(tests, three_close_slanted_layers_are_in_order_at_every_pixel, 0, 2);
    tcase_add_test(tests, a_decal_stacks_by_its_order);
    tcase_add_loop_test(tests, a_thin_strand_keeps_its_cover_and_its_place_before_a_pane, 0, 2);
    tcase_add_test(tests, layers_behind_a_wall_change_nothing);
    tcase_add_loop_test(tests, light_without_cover_is_dimmed_by_what_is_in_front, 0, 2);
    tcase_add_test(tests, it_takes_three_passes_and_at_most_28_bytes_a_pixel);
}

/* Refracting surfaces, which must see what is behind them and nothing that is in front. */
#include "fixture.h"
#include "spy.h"

#include <string.h>

/* Shows the scene from 16 pixels to the right, times its tint. */
static Thing water(Rig *rig, float distance, const float tint[4], int shift)
{
    Thing thing = rig_sheet(rig, PANE_ALPHA, distance, tint);
    thing.material =
        rig_load(rig, format_text("material { separator : true, doubleSided : true, parameters : { "
                                  "tint : [1, 1, 1, 1] } }\n"
                                  "fragment { uniform vec4 tint; out vec4 color; void main() {\n"
                                  "color = tint * vec4(oit_sceneColor((gl_FragCoord.xy + vec2(%d, "
                                  "0)) / vec2(64, 48)).rgb, 1); } }",
                                  shift));
    return thing;
}

/* Covers the right half of the view. */
static Thing half_sheet(Rig *rig, PaneKind kind, float distance, const float tint[4])
{
    Thing thing = rig_sheet(rig, kind, distance, tint);
    thing.quad.centre[0] = thing.quad.u[0];
    return thing;
}

static const RigDesc hosts[] = {{0},
                                {.samples = 4, .color_format = GL_RGBA8},
                                {.color_format = GL_SRGB8_ALPHA8},
                                {.default_framebuffer = true, .samples = 4},
                                {.oit.half_float_keys = true},
                                {.api = HEADLESS_GL33}};

static void check_refraction(Rig *rig, oit_technique technique, Thing surface, float distance)
{
    float level = rig->desc.color_format == GL_SRGB8_ALPHA8 ? 188 / 255.0f : 0.5f;
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, distance, surface.quad.tint), {0}};
    things[0].material = surface.material;
    for (int i = 0; i < 4; i++) {
        bool behind = i % 2;
        things[1] = half_sheet(rig, i < 2 ? PANE_ALPHA : PANE_ADDITIVE,
                               distance + (behind ? 0.05f : -0.05f), RGBA(1, 0, 0, 0.5f));
        const float *picture = rig_draw(rig, technique, things, 2);
        /* Here only refraction could bring the pane. */
        assert_rgb(rig_pixel(rig, picture, 24, 20), behind ? level : 0, 0, 0);
        assert_rgb(rig_pixel(rig, picture, 40, 20), level, 0, 0);
        bool unhalved = technique == OIT_WEIGHTED_HALF && rig->desc.samples;
        ck_assert_int_eq(oit_get_status(rig->oit)->technique, unhalved ? OIT_WEIGHTED : technique);
    }
}

START_TEST(refraction_shows_a_pane_behind_and_never_one_in_front)
{
    Rig *rig = rig_open(hosts[_i]);
    Thing surface = water(rig, 1, RGBA(1, 1, 1, 1), 16);
    for (int i = 0; i < 6; i++) {
        rig->camera.reversed = i / 2 == 1;
        rig->camera.ortho_height = i / 2 == 2 ? 3 : 0;
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++)
            check_refraction(rig, technique, surface, i % 2 ? 500 : 0.3f);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_solid_thing_in_front_is_not_refracted)
{
    Rig *rig = rig_open(hosts[_i]);
    Thing things[] = {water(rig, 4, RGBA(1, 1, 1, 1), 16), {0}};
    rig->background[2] = 1;
    for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++) {
        for (int i = 0; i < 4; i++) {
            bool behind = i % 2;
            rig->camera.reversed = rig->camera.infinite = i / 2;
            things[1] = half_sheet(rig, PANE_OPAQUE, behind ? 5 : 3, RGBA(1, 0, 0, 1));
            assert_rgb(rig_pixel(rig, rig_draw(rig, technique, things, 2), 24, 20), behind, 0,
                       !behind);
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(the_bias_is_set_for_each_frame)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {water(rig, 5, RGBA(1, 1, 1, 1), 16),
                      half_sheet(rig, PANE_ALPHA, 5.01f, RGBA(1, 0, 0, 0.5f))};
    assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 2), 24, 20), 0, 0, 0);
    rig->frame.separator_bias = 0.005f;
    assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 2), 24, 20), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(water_is_seen_through_water_and_from_below)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {water(rig, 2, RGBA(0.5f, 1, 1, 1), 8), water(rig, 4, RGBA(1, 0.5f, 1, 1), 8),
                      half_sheet(rig, PANE_OPAQUE, 6, RGBA(1, 1, 1, 1))};
    things[0].quad.u[0] *= -1;
    const float *picture = rig_draw(rig, _i, things, 3);
    assert_rgb(rig_pixel(rig, picture, 20, 20), 0.5f, 0.5f, 1);
    assert_rgb(rig_pixel(rig, picture, 12, 20), 0, 0, 0);
    rig_close(rig);
}
END_TEST

/* The tunnel's wall starts before the water and ends behind it, so the split runs through one draw.
 */
START_TEST(a_glass_tunnel_passes_through_a_tank)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {water(rig, 4, RGBA(0, 1, 1, 0.5f), 0),
                      {rig_pane(rig, PANE_ALPHA),
                       {{0, 0, -4}, {3, 0, -2}, {0, 4, 0}, {1, 1, 0, 0.5f}, PANE_ALPHA}}};
    const float *picture = rig_draw(rig, _i, things, 2);
    assert_rgb(rig_pixel(rig, picture, 44, 20), 0.25f, 0.5f, 0);
    if (_i != OIT_SORTED)
        assert_rgb(rig_pixel(rig, picture, 20, 20), 0.5f, 0.5f, 0);
    /* Each fragment is drawn once, on one side or the other. */
    for (int x = 12; x < 52; x++)
        ck_assert_float_eq_tol(rig_pixel(rig, picture, x, 20)[3], 0.75f,
                               _i == OIT_WEIGHTED_HALF ? 0.04f : 0.002f);
    rig_close(rig);
}
END_TEST

START_TEST(with_no_separator_in_view_there_is_one_phase_and_no_copy)
{
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 3, RGBA(1, 0, 0, 0.5f)), {0}};
    rig_draw(rig, _i, things, 1);
    unsigned passes = status->passes;
    things[1] = water(rig, 2, RGBA(1, 1, 1, 1), 0);
    spy.links = 0;
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.5f, 0, 0);
    ck_assert(status->scene_copies == 2 && status->passes >= 2 * passes && spy.links == 0);
    spy.blits = 0;
    rig_draw(rig, _i, things, 1);
    ck_assert(status->scene_copies == 0 && status->passes == passes);
    ck_assert_int_eq(spy.blits, _i == OIT_WEIGHTED_HALF);
    rig_close(rig);
}
END_TEST

START_TEST(a_separator_is_never_black)
{
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    Thing surface = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    surface.material =
        rig_load(rig, "material { separator : true, oit : false } fragment { out vec4 color;\n"
                      "void main() { color = vec4(oit_sceneColor(vec2(0.5)).gbr, 1); } }");
    rig->background[1] = 1;
    rig_clear(rig);
    glReadBuffer(GL_NONE);
    rig_frame(rig, _i, &surface, 1);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    assert_rgb(rig_centre(rig, rig_read(rig)), 1, 0, 0);
    rig_resize(rig, 60, 40);
    spy.blits_fail = true;
    rig_draw(rig, _i, &surface, 1);
    spy.blits = 0;
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, &surface, 1)), 0, 1, 0);
    ck_assert(count_text(rig->messages, "separators are not drawn") == 1 && spy.blits == 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, a_separator_is_never_black);
    tcase_add_loop_test(tests, refraction_shows_a_pane_behind_and_never_one_in_front, 0,
                        COUNT_OF(hosts));
    tcase_add_loop_test(tests, a_solid_thing_in_front_is_not_refracted, 0, 2);
    add_technique_test(tests, the_bias_is_set_for_each_frame);
    add_technique_test(tests, water_is_seen_through_water_and_from_below);
    add_technique_test(tests, a_glass_tunnel_passes_through_a_tank);
    add_technique_test(tests, with_no_separator_in_view_there_is_one_phase_and_no_copy);
}

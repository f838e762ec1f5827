/* Refracting surfaces, which must see what is behind them and nothing that is in front. */
#include "fixture.h"
#include "spy.h"

#include <math.h>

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
        ck_assert_int_eq(oit_get_status(rig->oit)->technique, technique);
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

START_TEST(an_orthographic_view_refracts_behind_its_eye_too)
{
    Rig *rig = rig_open((RigDesc){0});
    rig->camera = (Camera){.near_plane = -20, .far_plane = 20, .ortho_height = 3};
    Thing things[] = {water(rig, -4, RGBA(1, 1, 1, 1), 16), {0}};
    for (int behind = 0; behind < 2; behind++) {
        things[1] = half_sheet(rig, PANE_OPAQUE, behind ? -3 : -5, RGBA(1, 0, 0, 1));
        assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 2), 24, 20), behind, 0, 0);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_layer_just_behind_is_refracted_and_one_in_the_surface_is_not)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {water(rig, 5, RGBA(1, 1, 1, 1), 16),
                      half_sheet(rig, PANE_ALPHA, 5.001f, RGBA(1, 0, 0, 0.5f))};
    assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 2), 24, 20), 0.5f, 0, 0);
    things[1] = half_sheet(rig, PANE_ALPHA, 5, RGBA(1, 0, 0, 0.5f));
    const float *picture = rig_draw(rig, _i, things, 2);
    assert_rgb(rig_pixel(rig, picture, 24, 20), 0, 0, 0);
    assert_rgb(rig_pixel(rig, picture, 40, 20), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

enum { MOST_PANES = 8 };

/* A white translucent sheet from pixel 32 on, behind panes that each shift it by 6 pixels. */
static void stack_panes(Rig *rig, Thing things[1 + MOST_PANES])
{
    things[0] = half_sheet(rig, PANE_ALPHA, 20, RGBA(1, 1, 1, 0.8f));
    oit_material *glass = water(rig, 1, RGBA(0), 6).material;
    for (int i = 1; i <= MOST_PANES; i++) {
        things[i] =
            rig_sheet(rig, PANE_ALPHA, (float)(1 + i * 5 % MOST_PANES), RGBA(1, 0.9f, 0.6f, 1));
        things[i].material = glass;
    }
}

static void check_panes(const Rig *rig, const float *picture, int panes, int bending)
{
    int edge = 32 - 6 * bending;
    assert_rgb(rig_pixel(rig, picture, edge + 2, 20), 0.8f, 0.8f * powf(0.9f, (float)panes),
               0.8f * powf(0.6f, (float)panes));
    assert_rgb(rig_pixel(rig, picture, edge - 3, 20), 0, 0, 0);
}

START_TEST(the_nearest_three_faces_bend_and_farther_ones_tint)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[1 + MOST_PANES];
    stack_panes(rig, things);
    for (int panes = MOST_PANES; panes > 0; panes--)
        if (_i == OIT_EXACT || _i == OIT_SLICED || panes <= 3)
            check_panes(rig, rig_draw(rig, _i, things, 1 + panes), panes, panes < 3 ? panes : 3);
    rig_close(rig);
}
END_TEST

START_TEST(a_frame_pays_for_the_faces_that_earlier_ones_found)
{
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    Thing things[1 + MOST_PANES];
    stack_panes(rig, things);
    rig_draw(rig, OIT_SLICED, things, 2);
    /* By docs/color.md: the solid pass, the searches, the far run, and each face with its run. */
    ck_assert_uint_eq(status->passes, 1 + 4 + 10 + 3 * (1 + 4));
    spy.waits = 0;
    check_panes(rig, rig_draw(rig, OIT_SLICED, things, 2), 1, 1);
    ck_assert(status->refracting_faces == 1 && status->scene_copies == 1);
    ck_assert_uint_eq(status->passes, 1 + 2 + (4 + 4) + (1 + 4));
    /* Faces that come unannounced tint at once, and bend when the GPU has told of them. */
    spy.answers_lag = true;
    for (int frame = 0; frame < 40; frame++)
        check_panes(rig, rig_draw(rig, OIT_SLICED, things, 6), 5, 1);
    ck_assert_int_eq(spy.waits, 0);
    spy.answers_lag = false;
    for (int bending = 2; bending <= 3; bending++)
        check_panes(rig, rig_draw(rig, OIT_SLICED, things, 6), 5, bending);
    for (int frame = 0; frame < 20; frame++)
        check_panes(rig, rig_draw(rig, OIT_SLICED, things, 3), 2, 2);
    ck_assert_int_eq(status->refracting_faces, 2);
    rig_close(rig);
}
END_TEST

START_TEST(a_query_of_the_hosts_is_left_alone)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[1 + MOST_PANES];
    stack_panes(rig, things);
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    check_panes(rig, rig_draw(rig, OIT_SLICED, things, 3), 2, 2);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    rig_close(rig);
}
END_TEST

/* It covers pixels 22 to 32. */
static Thing narrow_water(Rig *rig, float distance, const float tint[4], int shift)
{
    Thing thing = water(rig, distance, tint, shift);
    thing.quad.u[0] = distance * (float)tangent_of_half_fov * 5 / 24;
    thing.quad.centre[0] = -thing.quad.u[0];
    return thing;
}

START_TEST(a_face_finds_layers_past_its_own_outline)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {narrow_water(rig, 4, RGBA(1, 1, 1, 1), 6),
                      half_sheet(rig, PANE_ALPHA, 5, RGBA(1, 0, 0, 0.5f)),
                      half_sheet(rig, PANE_ALPHA, 3, RGBA(0, 1, 0, 0.5f))};
    assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 3), 29, 20), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

/* The near pane's edge crosses the pixels at every offset. Where it shows without the far one's
 * tint, there is red. */
START_TEST(the_outline_of_glass_over_glass_has_no_seam)
{
    Rig *rig = rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA8});
    rig->background[0] = rig->background[1] = 1;
    Thing things[] = {narrow_water(rig, 2, RGBA(1, 0.5f, 1, 1), 0),
                      water(rig, 4, RGBA(0, 1, 1, 1), 0)};
    things[0].quad.v[0] = 0.3f;
    const float *picture = rig_draw(rig, OIT_SLICED, things, 2);
    int between = 0;
    for (int i = 0; i < 64 * 48; i++) {
        ck_assert_float_lt(picture[4 * i], 0.01f);
        between += fabsf(picture[4 * i + 1] - 0.75f) < 0.2f;
    }
    ck_assert_int_gt(between, 48);
    rig_close(rig);
}
END_TEST

/* The far pane looks into the near one's outline, where it is the second face and so drawn already.
 */
START_TEST(glass_behind_other_glass_does_not_tint_itself)
{
    Rig *rig = rig_open((RigDesc){0});
    rig->background[0] = 1;
    Thing things[] = {narrow_water(rig, 2, RGBA(1, 1, 1, 1), 0),
                      water(rig, 4, RGBA(0.5f, 1, 1, 1), 8)};
    const float *picture = rig_draw(rig, _i, things, 2);
    for (int x = 4; x < 60; x++)
        assert_rgb(rig_pixel(rig, picture, x, 20), 0.5f, 0, 0);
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
    /* The first frame expects far faces, and finds its alpha apart from the half resolution. */
    rig_draw(rig, _i, things, 2);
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
    ck_assert(status->scene_copies > 0 && status->passes > passes && spy.links == 0);
    spy.blits = 0;
    rig_draw(rig, _i, things, 1);
    ck_assert(status->scene_copies == 0 && status->passes == passes);
    ck_assert_int_eq(spy.blits, _i == OIT_WEIGHTED_HALF || _i == OIT_SLICED_HALF);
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
    ck_assert(count_text(rig->messages, "do not refract") == 1 && spy.blits == 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, a_separator_is_never_black);
    tcase_add_loop_test(tests, refraction_shows_a_pane_behind_and_never_one_in_front, 0,
                        COUNT_OF(hosts));
    tcase_add_loop_test(tests, a_solid_thing_in_front_is_not_refracted, 0, 2);
    add_technique_test(tests, an_orthographic_view_refracts_behind_its_eye_too);
    add_technique_test(tests, a_layer_just_behind_is_refracted_and_one_in_the_surface_is_not);
    add_technique_test(tests, the_nearest_three_faces_bend_and_farther_ones_tint);
    add_technique_test(tests, a_face_finds_layers_past_its_own_outline);
    add_technique_test(tests, glass_behind_other_glass_does_not_tint_itself);
    tcase_add_test(tests, a_frame_pays_for_the_faces_that_earlier_ones_found);
    tcase_add_test(tests, the_outline_of_glass_over_glass_has_no_seam);
    tcase_add_test(tests, a_query_of_the_hosts_is_left_alone);
    add_technique_test(tests, water_is_seen_through_water_and_from_below);
    add_technique_test(tests, a_glass_tunnel_passes_through_a_tank);
    add_technique_test(tests, with_no_separator_in_view_there_is_one_phase_and_no_copy);
}

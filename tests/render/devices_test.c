/* The gate and the tiers, on devices made weak by Mesa's overrides and a lying loader. */
#include "fixture.h"
#include "spy.h"

#include <stdlib.h>
#include <string.h>

#define NO_FLOATS "-GL_EXT_color_buffer_float -GL_EXT_float_blend "
#define NO_HALVES "-GL_EXT_color_buffer_half_float "

static const struct Device {
    const char *name, *version, *extensions;
    Spy lies;
    oit_technique best;
    bool float_keys, two_pass;
    const char *verdict;
} devices[] = {
    {"complete", "3.0", "", {0}, OIT_SLICED, true, false, "sliced, in half floats"},
    {"no float blending",
     "3.0",
     "-GL_EXT_float_blend",
     {0},
     OIT_SLICED,
     false,
     false,
     "sliced, in half floats"},
    {"half floats alone",
     "3.0",
     NO_FLOATS,
     {0},
     OIT_SLICED,
     false,
     false,
     "sliced, in half floats"},
    {"no float targets",
     "3.0",
     NO_FLOATS NO_HALVES,
     {0},
     OIT_SORTED,
     false,
     false,
     "no half-float targets"},
    {"floats never clear",
     "3.0",
     "",
     {.floats_never_clear = true},
     OIT_SLICED,
     false,
     false,
     "sliced, in half floats"},
    {"half floats never clear",
     "3.0",
     "",
     {.half_floats_never_clear = true},
     OIT_SLICED,
     true,
     false,
     "in full floats; half-float targets are advertised, but"},
    {"half and full floats never clear",
     "3.0",
     "",
     {.half_floats_never_clear = true, .floats_never_clear = true},
     OIT_SORTED,
     false,
     true,
     "advertised, but draw wrongly"},
    {"two draw buffers",
     "3.0",
     "",
     {.draw_buffers = 2},
     OIT_WEIGHTED,
     false,
     false,
     "too few draw buffers"},
    {"one draw buffer",
     "3.0",
     "",
     {.draw_buffers = 1},
     OIT_WEIGHTED,
     false,
     true,
     "too few draw buffers"},
    {"one draw buffer, and half floats never clear",
     "3.0",
     "",
     {.draw_buffers = 1, .half_floats_never_clear = true},
     OIT_WEIGHTED,
     false,
     true,
     "in full floats"},
    {"GLES 2", "2.0", "", {0}, OIT_WEIGHTED, false, true, "weighted"},
    {"GLES 2 with no float targets",
     "2.0",
     NO_FLOATS NO_HALVES,
     {0},
     OIT_SORTED,
     false,
     false,
     "sorted"},
};

static Rig *open_device(const struct Device *device)
{
    spy = device->lies;
    return rig_open((RigDesc){.api = *device->version == '2' ? HEADLESS_GLES2 : HEADLESS_GLES3,
                              .color_format = GL_RGBA8,
                              .version = device->version,
                              .lacks = device->extensions});
}

START_TEST(every_rung_and_tier_draws_right)
{
    const struct Device *device = &devices[_i];
    Rig *rig = open_device(device);
    const oit_status *status = oit_get_status(rig->oit);
    ck_assert_int_eq(status->tier, device->best);
    ck_assert(status->float_keys == device->float_keys && status->two_pass == device->two_pass);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 4, RGBA(0, 0, 1, 0.3f)),
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(0)),
                      rig_sheet(rig, PANE_PREMULTIPLIED, 4, RGBA(0.4f, 0, 0, 0.1f))};
    /* Solid on the left, a hole in the middle, and soft on the right, where the other layers end.
     */
    things[1].material = rig_load(
        rig, "material { class : prepass } fragment { void main() { float x = gl_FragCoord.x;\n"
             "gl_FragColor = vec4(0, 1, 0, x < 16.0 ? 1.0 : x < 48.0 ? 0.0 : 0.5); } }");
    things[0].quad.centre[0] = things[2].quad.centre[0] = -3.5f;
    memcpy(rig->background, RGBA(0.2f, 0.2f, 0.2f, 1), sizeof rig->background);
    spy.links = 0;
    for (int technique = OIT_AUTOMATIC; technique < OIT_TECHNIQUE_COUNT; technique++) {
        const float *picture = rig_draw(rig, technique, things, 2);
        assert_rgba(rig_pixel(rig, picture, 15, 20), 0, 1, 0, 1);
        assert_rgba(rig_pixel(rig, picture, 16, 20), 0.14f, 0.14f, 0.44f, 1);
        assert_rgba(rig_pixel(rig, picture, 56, 20), 0.1f, 0.6f, 0.1f, 1);
        int best = technique == OIT_SLICED_HALF ? OIT_WEIGHTED : technique;
        ck_assert((int)status->technique >= best && (status->techniques >> status->technique & 1));
        assert_rgba(rig_pixel(rig, rig_draw(rig, technique, things + 1, 2), 24, 20), 0.58f, 0.18f,
                    0.18f, 1);
    }
    ck_assert_int_eq(spy.links, 0);
    ck_assert((status->frames_skipped[OIT_SKIP_DEVICE] > 0) == (device->best == OIT_SORTED));
    ck_assert_int_eq(count_text(rig->messages, "\n"), 1);
    assert_contains(rig->messages, device->verdict);
    rig_close(rig);
}
END_TEST

START_TEST(a_material_with_many_samplers_lowers_the_tier_by_name)
{
    spy.texture_units = 16;
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0))};
    things[1].material = rig_load(
        rig, "material { name : greedy } fragment { uniform sampler2D maps[15]; out vec4 color;\n"
             "void main() { color = vec4(1, texture(maps[14], vec2(0)).rg, 0.5); } }");
    assert_contains(rig->messages, "greedy lowers the tier");
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, things, 2)), 0.75f, 0, 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_WEIGHTED);
    rig_draw(rig, OIT_AUTOMATIC, things, 1);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SLICED);
    rig_close(rig);
}
END_TEST

/* Each frame takes the time that its technique costs. Returns how often the technique changed. */
static int play(Rig *rig, int frames, const float cost_ms[OIT_TECHNIQUE_COUNT])
{
    const oit_status *status = oit_get_status(rig->oit);
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    int changes = 0;
    for (int frame = 0; frame < frames; frame++) {
        oit_technique last = status->tier;
        rig->frame.frame_ms = cost_ms[last];
        rig_frame(rig, OIT_AUTOMATIC, &sheet, 1);
        changes += status->technique != last;
        /* A second view with nothing transparent, such as a map, must not hide the first's cost. */
        rig->frame.frame_ms = 0;
        rig_frame(rig, OIT_AUTOMATIC, NULL, 0);
    }
    return changes;
}

static Rig *open_tiny(oit_desc desc)
{
    Rig *rig = rig_open((RigDesc){.width = 4, .height = 4, .oit = desc});
    rig_clear(rig);
    return rig;
}

static const float quick[] = {0, 0, 10, 8, 6, 4, 9.5f}, slow[] = {0, 0, 90, 80, 70, 60, 85};

START_TEST(tiers_follow_frame_time_down_and_up)
{
    Rig *rig = open_tiny((oit_desc){.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    ck_assert_int_eq(play(rig, 50, quick) + play(rig, 5, slow) + play(rig, 50, quick), 0);
    spy.links = 0;
    ck_assert_int_eq(play(rig, 100, slow), 4);
    ck_assert_int_eq(status->technique, OIT_SORTED);
    ck_assert_int_eq(play(rig, 520, quick), 4);
    ck_assert_int_eq(status->technique, OIT_SLICED);
    ck_assert_int_eq(spy.links, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_tier_that_does_not_hold_is_tried_ever_less_often)
{
    static const float borderline[] = {0, 0, 33, 16, 16, 16, 16};
    Rig *rig = open_tiny((oit_desc){0});
    ck_assert_int_le(play(rig, 2000, borderline), 9);
    ck_assert_int_le(play(rig, 1500, borderline), 2);
    rig_close(rig);
}
END_TEST

START_TEST(boundaries_can_be_set_or_switched_off)
{
    Rig *rig = open_tiny((oit_desc){.slow_ms = {[OIT_SLICED] = 9, [OIT_WEIGHTED] = -1}});
    ck_assert_int_eq(play(rig, 100, quick) + play(rig, 100, slow), 2);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_WEIGHTED);
    rig_close(rig);
    rig = open_tiny((oit_desc){.techniques = 1U << OIT_SLICED});
    ck_assert_int_eq(play(rig, 100, slow), 1);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SORTED);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, every_rung_and_tier_draws_right, devices);
    tcase_add_test(tests, a_material_with_many_samplers_lowers_the_tier_by_name);
    tcase_add_test(tests, tiers_follow_frame_time_down_and_up);
    tcase_add_test(tests, a_tier_that_does_not_hold_is_tried_ever_less_often);
    tcase_add_test(tests, boundaries_can_be_set_or_switched_off);
}

/* A runtime that was built with one more folder: veil/. */
#include "fixture.h"
#include "spy.h"

#include <string.h>

static const oit_technique veil = OIT_TECHNIQUE_COUNT;

static void check_frame(Rig *rig, oit_technique expected, const float *left, const float *right)
{
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 1, 1, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 4, RGBA(1, 1, 1, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1))};
    things[2].quad.centre[0] = -things[2].quad.u[0];
    rig->background[2] = 1;
    const float *picture = rig_draw(rig, veil, things, 3);
    assert_rgb(rig_pixel(rig, picture, 10, 20), left[0], left[1], left[2]);
    assert_rgb(rig_pixel(rig, picture, 50, 20), right[0], right[1], right[2]);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, expected);
}

START_TEST(a_technique_added_by_its_folder_runs)
{
    Rig *rig = rig_open((RigDesc){.default_framebuffer = _i});
    ck_assert_str_eq(oit_technique_name(veil), "veil");
    ck_assert_int_eq(oit_get_status(rig->oit)->tier, OIT_SLICED);
    check_frame(rig, veil, RGBA(0, 0.5f, 0), RGBA(0, 0, 0.25f));
    rig_close(rig);
}
END_TEST

static const char *spoil_the_veil(const char *shader)
{
    return strstr(shader, "oit_veil") ? "#error this device cannot\n" : "";
}

START_TEST(its_fallback_runs_where_it_cannot)
{
    spy.prelude = spoil_the_veil;
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    check_frame(rig, OIT_WEIGHTED, RGBA(0.5f, 1, 0.5f), RGBA(0.75f, 0.75f, 1));
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_technique_added_by_its_folder_runs, 0, 2);
    tcase_add_test(tests, its_fallback_runs_where_it_cannot);
}

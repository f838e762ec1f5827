/* `sliced` stops lighting the layers that nothing shows of, and the picture stays right. */
#include "fixture.h"
#include "scenes.h"

#include <string.h>

enum { LAYERS = 30, FRAMES = 3 };

static Rig *rig;
static Thing things[LAYERS + 1];
static GLuint farthest_was_lit;

/* The pass is still set up, so the farthest sheet meets the depth test that it just met. */
static void ask_about_the_farthest(const oit_pass *pass)
{
    const Thing *farthest = &things[LAYERS - 1];
    if (strcmp(pass->name, "shade") != 0 || !oit_bind(rig->oit, farthest->material))
        return;
    GLuint query;
    glGenQueries(1, &query);
    glColorMask(0, 0, 0, 0);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    rig_draw_quad(rig, farthest->material, &farthest->quad);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &farthest_was_lit);
    glDeleteQueries(1, &query);
}

static void open_with_sheets(GLenum color_format, float alpha)
{
    rig = rig_open((RigDesc){.width = 16, .height = 16, .color_format = color_format});
    rig->after_pass = ask_about_the_farthest;
    for (int i = 0; i < LAYERS; i++)
        things[i] =
            rig_sheet(rig, PANE_ALPHA, 2 + 0.1f * (float)i, RGBA(i == 0, i == 1, i > 1, alpha));
}

static const float *settled_centre(int count)
{
    for (int frame = 1; frame < FRAMES; frame++)
        rig_draw(rig, OIT_SLICED, things, count);
    return rig_centre(rig, rig_draw(rig, OIT_SLICED, things, count));
}

static void leave_the_right_half_empty(void)
{
    for (int i = 0; i < LAYERS; i++)
        things[i].quad.centre[0] = -things[i].quad.u[0];
}

static const Camera cameras[] = {{.near_plane = 0.1f, .far_plane = 1000},
                                 {.near_plane = 0.1f, .far_plane = 1000, .reversed = true},
                                 {.near_plane = 0.1f, .far_plane = 20, .ortho_height = 1}};

START_TEST(the_back_of_a_dense_stack_is_not_lit)
{
    open_with_sheets(GL_RGBA8, 0.7f);
    rig->camera = cameras[_i];
    assert_rgb(settled_centre(LAYERS), 0.7f, 0.21f, 0.09f);
    ck_assert(!farthest_was_lit);
    rig_close(rig);
}
END_TEST

START_TEST(a_view_that_hides_nothing_holds_no_copy_of_the_depth)
{
    open_with_sheets(GL_RGBA8, 0.1f);
    leave_the_right_half_empty();
    settled_centre(LAYERS);
    ck_assert(farthest_was_lit);
    ck_assert_uint_eq(oit_get_status(rig->oit)->target_bytes, 72 * 16 * 16);
    rig_close(rig);
}
END_TEST

START_TEST(light_beside_a_dense_stack_shows)
{
    open_with_sheets(GL_RGBA8, 0.95f);
    leave_the_right_half_empty();
    things[LAYERS] = rig_sheet(rig, PANE_ADDITIVE, 9, RGBA(0, 1, 0, 0.5f));
    assert_rgb(settled_centre(LAYERS + 1) + 4, 0, 0.5f, 0);
    ck_assert(!farthest_was_lit);
    rig_close(rig);
}
END_TEST

/* The sheets pass a ten-thousandth. */
START_TEST(very_bright_light_still_shows_through_on_a_float_host)
{
    open_with_sheets(GL_RGBA16F, 0.9f);
    for (int i = 0; i < LAYERS; i++)
        memcpy(things[i].quad.tint, RGBA(0, 0, 0, i < 4 || i > 20 ? 0.9f : 0),
               sizeof things->quad.tint);
    memcpy(things[19].quad.tint, RGBA(5000, 0, 0, 1), sizeof things->quad.tint);
    assert_rgb(settled_centre(LAYERS), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_wall_still_hides_layers_and_its_depth_is_left_alone)
{
    open_with_sheets(GL_RGBA8, 0.7f);
    things[LAYERS] = rig_sheet(rig, PANE_OPAQUE, 2.05f, RGBA(1, 1, 1, 1));
    things[LAYERS].quad.centre[0] = -things[LAYERS].quad.u[0];
    settled_centre(LAYERS + 1);
    ck_assert(!farthest_was_lit);
    /* A second frame over the first, with no clear, finds the host's depth as the wall left it. */
    Thing behind = rig_sheet(rig, PANE_OPAQUE, 50, RGBA(0, 1, 0, 1));
    rig_frame(rig, OIT_SLICED, &behind, 1);
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 3, 8), 1, 0.3f, 0.3f);
    assert_rgb(rig_pixel(rig, picture, 12, 8), 0, 1, 0);
    rig_close(rig);
}
END_TEST

START_TEST(fur_is_the_same_in_the_frames_that_skip_lighting)
{
    RigDesc host = {.color_format = GL_RGBA8, .default_framebuffer = _i, .default_depth_bits = 16};
    if (!rig_has_window(host))
        host.default_depth_bits = 24;
    rig = rig_open(host);
    const Scene *scene = make_scene(SCENE_FUR_BEHIND_WINDOW, 1);
    const float *first = rig_draw_scene(rig, OIT_SLICED, scene);
    for (int frame = 1; frame < FRAMES; frame++)
        ck_assert_float_le(rig_difference(rig, first, rig_draw_scene(rig, OIT_SLICED, scene)),
                           1.01f / 255);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_back_of_a_dense_stack_is_not_lit, 0, COUNT_OF(cameras));
    tcase_add_test(tests, a_view_that_hides_nothing_holds_no_copy_of_the_depth);
    tcase_add_test(tests, light_beside_a_dense_stack_shows);
    tcase_add_test(tests, very_bright_light_still_shows_through_on_a_float_host);
    tcase_add_test(tests, a_wall_still_hides_layers_and_its_depth_is_left_alone);
    tcase_add_loop_test(tests, fur_is_the_same_in_the_frames_that_skip_lighting, 0, 2);
}

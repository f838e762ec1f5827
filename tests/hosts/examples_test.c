/* The native examples, in real windows on a virtual display. */
#include "example_picture.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SDL2_FOLDER SOURCE_FOLDER "/examples/sdl2"
#define GL45_FOLDER SOURCE_FOLDER "/examples/gl45"

/* Gives the path of what it saved. */
static const char *run_in(const char *folder, const char *program)
{
    const char *path = format_text("%s/picture", (char *)keep(getcwd(NULL, 0)));
    /* SDL, Allegro and the X libraries leave their memory to the end of the process. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    ck_assert_int_eq(chdir(folder), 0);
    expect_status(
        run("xvfb-run", "--auto-servernum", "--server-args=-screen 0 800x600x24", program, path),
        0);
    return path;
}

static const float *run_example(const char *program)
{
    return load_example_picture(run_in(SDL2_FOLDER, program));
}

static int changed_lines(const char *folder)
{
    const char *change =
        run("diff", format_text("%s/before.c", folder), format_text("%s/after.c", folder)).output;
    return count_text(change, "\n<") + count_text(change, "\n>");
}

START_TEST(sdl2_is_wrong_before)
{
    ck_assert_double_gt(example_error(run_example(BEFORE_PROGRAM)).rmse, 15);
}
END_TEST

START_TEST(sdl2_is_right_after_a_change_of_under_30_lines)
{
    ck_assert_double_lt(example_error(run_example(AFTER_PROGRAM)).rmse, 1);
    ck_assert_int_lt(changed_lines(SDL2_FOLDER), 30);
}
END_TEST

START_TEST(allegro_draws_right_before_and_after_the_panes)
{
    const float *picture = run_example(ALLEGRO_PANES_PROGRAM);
    ck_assert_double_lt(example_error(picture).rmse, 1);
    /* Its yellow badge, at half cover over grey. */
    const float *badge = picture + 4 * ((EXAMPLE_HEIGHT - 16) * EXAMPLE_WIDTH + 16);
    ck_assert_float_eq_tol(badge[0], 0.7f, 2 / 255.0f);
    ck_assert_float_eq_tol(badge[2], 0.2f, 2 / 255.0f);
}
END_TEST

enum { COLOR, VELOCITY, GLOW, PIXELS = EXAMPLE_WIDTH * EXAMPLE_HEIGHT };

/* One attachment of a saved frame, as RGBA. */
static const float *attachment_of(const char *path, int attachment, float scale)
{
    size_t size, one_size = sizeof(float[3]) * PIXELS;
    const char *file = read_bytes(path, &size);
    const char *start = file + size - 4 * one_size + attachment * one_size;
    float *picture = keep(calloc(PIXELS, sizeof(float[4])));
    for (int i = 0; i < 3 * PIXELS; i++) {
        float value;
        memcpy(&value, start + i * sizeof value, sizeof value);
        picture[i / 3 * 4 + i % 3] = scale * value;
    }
    return picture;
}

/* The oracle's measure ends at 1, so the colour is taken at a quarter. */
static const float quarter_tints[4][4] = {{1, 0.05f, 0.05f, 0.6f},
                                          {0.05f, 0.5f, 0.05f, 0.6f},
                                          {0.05f, 0.05f, 0.75f, 0.6f},
                                          {0.25f, 0.25f, 0.25f, 1}};
static const float glows[4][4] = {
    {1, 0.5f, 0, 0.8f}, {0, 0, 0, 0.5f}, {0, 0.5f, 1, 0.3f}, {1, 1, 1, 1}};

static EdgeError gl45_error(const char *path, int attachment)
{
    bool is_glow = attachment == GLOW;
    return oracle_edge_error(is_glow ? example_scene(glows, 0) : example_scene(quarter_tints, 0.1f),
                             attachment_of(path, attachment, is_glow ? 1 : 0.25f), EXAMPLE_WIDTH,
                             EXAMPLE_HEIGHT);
}

START_TEST(gl45_is_wrong_before)
{
    const char *path = run_in(GL45_FOLDER, GL45_BEFORE_PROGRAM);
    ck_assert_double_gt(gl45_error(path, COLOR).inside, 15);
    ck_assert_double_gt(gl45_error(path, GLOW).inside, 15);
}
END_TEST

START_TEST(gl45_is_right_after_a_change_of_under_30_lines)
{
    const char *path = run_in(GL45_FOLDER, GL45_AFTER_PROGRAM);
    for (int attachment = COLOR; attachment <= GLOW; attachment += GLOW) {
        EdgeError error = gl45_error(path, attachment);
        ck_assert_double_lt(error.inside, 1);
        ck_assert_double_lt(error.ratio, 1.5);
    }
    ck_assert_int_lt(changed_lines(GL45_FOLDER), 30);

    /* The bar's point at x = 1 was a thirtieth of a radian away. Above the bar, nothing moves. */
    const float *velocity = attachment_of(path, VELOCITY, 1);
    double per_unit = 1 / (2 * tangent_of_half_fov) * EXAMPLE_HEIGHT / EXAMPLE_WIDTH;
    int x = (int)(EXAMPLE_WIDTH * (0.5 + per_unit / 4)), row = EXAMPLE_HEIGHT / 2;
    double moved = per_unit * (0.25 - cos(1 / 30.0) / (4 + sin(1 / 30.0)));
    ck_assert_double_eq_tol(velocity[4 * (row * EXAMPLE_WIDTH + x)], moved, 0.03 * moved);
    ck_assert_float_eq(velocity[4 * ((row + 40) * EXAMPLE_WIDTH + x)], 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sdl2_is_wrong_before);
    tcase_add_test(tests, sdl2_is_right_after_a_change_of_under_30_lines);
    tcase_add_test(tests, allegro_draws_right_before_and_after_the_panes);
    tcase_add_test(tests, gl45_is_wrong_before);
    tcase_add_test(tests, gl45_is_right_after_a_change_of_under_30_lines);
}

/* A small change to a scene makes no pixel of `sliced` jump by more than the right picture does. */
#include "scenes.h"
#include "stacks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_JUMP = 4, WIDTH = 64, HEIGHT = 36, VALUES = 4 * WIDTH * HEIGHT };

static Stack stacks[STACKS];

/* Each frame holds some stacks, each at ALPHAS steps of one layer's alpha from `least` to `most`.
 */
static void sweep_alpha(Random *random, int least_layers, int most_layers, float least, float most)
{
    enum { ALPHAS = 64, FRAMES = 6 };
    Rig *rig = open_stacks_rig();
    for (int frame = 0; frame < FRAMES; frame++) {
        fill_with_clusters(stacks, random, least_layers, most_layers);
        /* From the back, so that the first stacks are copied before they are replaced. */
        for (int i = STACKS - 1; i >= 0; i--) {
            stacks[i] = stacks[i / ALPHAS];
            stacks[i].layers[frame % stacks[i].count].tint[3] =
                least + (most - least) * (float)(i % ALPHAS) / (ALPHAS - 1);
        }
        const StackError *errors = stack_errors(rig, stacks);
        for (int i = 1; i < STACKS; i++)
            if (i % ALPHAS)
                ck_assert_double_le(steps_off(&errors[i], &errors[i - 1]), MOST_JUMP);
    }
    rig_close(rig);
}

START_TEST(one_of_five_layers_fades_from_nothing_to_solid)
{
    sweep_alpha(&(Random){1}, 2, 5, 0, 1);
}
END_TEST

START_TEST(one_of_eight_layers_fades_from_faint_to_dense)
{
    sweep_alpha(&(Random){2}, 6, 8, 0.001f, 0.99f);
}
END_TEST

/* Each pixel has the next alpha, a thousandth up from its neighbour's. */
START_TEST(print_behind_two_panes_is_right_at_every_alpha)
{
    Rig *rig = open_stacks_rig();
    for (int i = 0; i < STACKS; i++)
        stacks[i] = (Stack){5,
                            {{1.5f, {0.2f, 0.2f, 0.2f, 0.14f}, 0},
                             {1.6f, {0.2f, 0.2f, 0.2f, 0.14f}, 0},
                             {4.992f, {0, 0, 0.1f, (float)i / (STACKS - 1)}, 0},
                             {5, {1, 1, 0.9f, 0.55f}, 0},
                             {9, {0.2f, 0.2f, 0.2f, 0.14f}, 0}}};
    ck_assert_int_eq(count_over(stack_errors(rig, stacks), NULL, 1), 0);
    rig_close(rig);
}
END_TEST

START_TEST(the_camera_backs_away_from_clusters_by_a_hair)
{
    Rig *rig = open_stacks_rig();
    Random random = {3};
    fill_with_clusters(stacks, &random, 3, 8);
    const StackError *before = stack_errors(rig, stacks);
    for (int step = 0; step < 6; step++) {
        for (int i = 0; i < STACKS; i++)
            for (int layer = 0; layer < stacks[i].count; layer++)
                stacks[i].layers[layer].distance += 0x1p-13f;
        const StackError *errors = stack_errors(rig, stacks);
        ck_assert_int_eq(count_over(errors, before, MOST_JUMP), 0);
        before = errors;
    }
    rig_close(rig);
}
END_TEST

typedef struct Pictures {
    const float *sliced, *exact;
} Pictures;

static double change_at(const float *before, const float *after, int index)
{
    return fabs(srgb_steps(after[index]) - srgb_steps(before[index]));
}

/* Where two layers cross, rounding decides when `exact` turns from one order to the other. */
static bool is_on_a_crossing(const Scene *scene, int pixel)
{
    int column = pixel % WIDTH, row = pixel / WIDTH;
    double x = (2.0 * column + 1 - WIDTH) / HEIGHT, y = (2.0 * row + 1 - HEIGHT) / HEIGHT;
    return oracle_least_gap(scene, x, y) < 5e-5;
}

static void assert_no_jump(const Scene *scene, Pictures before, Pictures after)
{
    for (int i = 0; i < VALUES; i++) {
        double jump =
            change_at(before.sliced, after.sliced, i) - change_at(before.exact, after.exact, i);
        if (!(jump <= MOST_JUMP))
            ck_assert_msg(is_on_a_crossing(scene, i / 4), "%.1f steps at pixel %d", jump, i / 4);
    }
}

static Rig *open_scene_rig(void)
{
    Rig *rig = rig_open((RigDesc){.width = WIDTH, .height = HEIGHT});
    rig->frame.layers = 48;
    return rig;
}

static Pictures draw_both(Rig *rig, const Scene *scene)
{
    const float *sliced = rig_draw_scene(rig, OIT_SLICED, scene);
    return (Pictures){sliced, rig_draw_scene(rig, OIT_EXACT, scene)};
}

START_TEST(the_camera_moves_through_a_scene_by_a_hair)
{
    Rig *rig = open_scene_rig();
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        Scene *scene = make_scene(family, 4);
        Pictures before = draw_both(rig, scene);
        float hair = 1e-5f * -scene->quads[0].centre[2];
        for (int i = 0; i < scene->count; i++)
            for (int axis = 0; axis < 3; axis++)
                scene->quads[i].centre[axis] += hair;
        assert_no_jump(scene, before, draw_both(rig, scene));
    }
    rig_close(rig);
}
END_TEST

/* These are the scenes that `sliced` finds hardest. The right picture is linear in one layer's
 * alpha, so `exact` is drawn only at the two ends. */
START_TEST(a_sheet_that_cuts_through_a_scene_fades)
{
    enum { STEPS = 128 };
    Rig *rig = open_scene_rig();
    for (int family = SCENE_FUR_BEHIND_CLEAR_GLASS; family <= SCENE_SHARDS_IN_FOG; family++) {
        Scene *scene = make_scene(family, 5);
        float distance = -scene->quads[0].centre[2];
        Quad *sheet = &scene->quads[scene->count++];
        *sheet = upright_quad(0, 0, distance, distance, distance, 10);
        memcpy(sheet->tint, RGBA(1, 0.4f, 0.1f, 0), sizeof sheet->tint);
        const float *without = rig_draw_scene(rig, OIT_EXACT, scene);
        sheet->tint[3] = 1;
        const float *solid = rig_draw_scene(rig, OIT_EXACT, scene);
        Pictures before = {0};
        for (int step = 1; step < STEPS; step++) {
            float alpha = sheet->tint[3] = (float)step / STEPS;
            float *exact = keep(calloc(VALUES, sizeof *exact));
            for (int i = 0; i < VALUES; i++)
                exact[i] = without[i] + alpha * (solid[i] - without[i]);
            Pictures after = {rig_draw_scene(rig, OIT_SLICED, scene), exact};
            if (before.sliced)
                assert_no_jump(scene, before, after);
            before = after;
        }
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, one_of_five_layers_fades_from_nothing_to_solid);
    tcase_add_test(tests, one_of_eight_layers_fades_from_faint_to_dense);
    tcase_add_test(tests, print_behind_two_panes_is_right_at_every_alpha);
    tcase_add_test(tests, the_camera_backs_away_from_clusters_by_a_hair);
    tcase_add_test(tests, the_camera_moves_through_a_scene_by_a_hair);
    tcase_add_test(tests, a_sheet_that_cuts_through_a_scene_fades);
}

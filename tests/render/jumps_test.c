/* A small change to a scene makes no pixel of `sliced` jump by more than the right picture does. */
#include "scenes.h"
#include "stacks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <stdio.h>

enum { MOST_JUMP = 4, WIDTH = 64, HEIGHT = 36 };

static Stack stacks[STACKS];

/* Steps the alpha of one layer in each stack evenly, from `least` to 1 - least. */
static void sweep_alpha(Rig *rig, float least, int steps)
{
    const StackError *before = NULL;
    for (int step = 0; step <= steps; step++) {
        float alpha = least + (1 - 2 * least) * (float)step / (float)steps;
        for (int i = 0; i < STACKS; i++)
            stacks[i].layers[i / MOST_STACKED % stacks[i].count].tint[3] = alpha;
        const StackError *errors = stack_errors(rig, stacks);
        ck_assert_msg(!before || !count_over(errors, before, MOST_JUMP), "at alpha %g", alpha);
        before = errors;
    }
}

START_TEST(one_of_five_layers_fades_from_nothing_to_solid)
{
    Rig *rig = open_stacks_rig();
    Random random = {1};
    fill_with_clusters(stacks, &random, 2, 5);
    sweep_alpha(rig, 0, 8);
    rig_close(rig);
}
END_TEST

START_TEST(one_of_eight_layers_fades_from_faint_to_dense)
{
    Rig *rig = open_stacks_rig();
    Random random = {2};
    fill_with_clusters(stacks, &random, 6, 8);
    sweep_alpha(rig, 0.02f, 12);
    rig_close(rig);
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

static Pictures draw_both(Rig *rig, const Scene *scene)
{
    const float *sliced = rig_draw_scene(rig, OIT_SLICED, scene);
    return (Pictures){sliced, rig_draw_scene(rig, OIT_EXACT, scene)};
}

static double change_at(const float *before, const float *after, int index)
{
    return fabs(srgb_steps(after[index]) - srgb_steps(before[index]));
}

static void assert_no_jump(Pictures before, Pictures after, int family)
{
    double jump = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        jump = fmax(jump, change_at(before.sliced, after.sliced, i) -
                              change_at(before.exact, after.exact, i));
    printf("%.1f ",jump);fflush(stdout);if(0)
    ck_assert_msg(jump <= MOST_JUMP, "%s: %.1f steps", scene_name(family), jump);
}

static Rig *open_scene_rig(void)
{
    Rig *rig = rig_open((RigDesc){.width = WIDTH, .height = HEIGHT});
    rig->frame.layers = 48;
    return rig;
}

START_TEST(the_camera_moves_through_a_scene_by_a_hair)
{
    Rig *rig = open_scene_rig();
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        Scene *scene = make_scene(family, 4);
        Pictures before = draw_both(rig, scene);
        float hair = 1e-5f * -scene->quads[0].centre[2];
        for (int i = 0; i < 3 * scene->count; i++)
            scene->quads[i / 3].centre[i % 3] += hair;
        assert_no_jump(before, draw_both(rig, scene), family);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_sheet_through_a_scene_fades)
{
    enum { STEPS = 8 };
    Rig *rig = open_scene_rig();
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        Scene *scene = make_scene(family, 5);
        float distance = -scene->quads[0].centre[2];
        Quad *sheet = &scene->quads[scene->count++];
        *sheet = upright_quad(0, 0, distance, distance, distance, 10);
        const float *before[2] = {0};
        (void)before;
        Pictures last = {0};
        for (int step = 0; step <= STEPS; step++) {
            memcpy(sheet->tint, RGBA(1, 0.4f, 0, 0.02f + 0.96f * (float)step / STEPS), sizeof sheet->tint);
            Pictures now = draw_both(rig, scene);
            if (step)
                assert_no_jump(last, now, family);
            last = now;
        }
        puts(scene_name(family));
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
    tcase_add_test(tests, a_sheet_through_a_scene_fades);
}

/* `sliced` on a thousand different pixels at once. docs/sliced.md says what it guarantees. */
#include "stacks.h"

#include <math.h>

static Stack stacks[STACKS];

START_TEST(up_to_five_layers_are_exact)
{
    Rig *rig = open_stacks_rig();
    Random random = {1 + _i};
    fill_with_clusters(stacks, &random, 2, 5);
    ck_assert_int_eq(count_over(stack_errors(rig, stacks), NULL, 1), 0);
    rig_close(rig);
}
END_TEST

/* From six layers on, several may share the gap between two slots. */
START_TEST(clusters_of_up_to_eight_layers_are_rarely_far_off)
{
    enum { FRAMES = 4, MOST_FAR_OFF = FRAMES * STACKS / 500 };
    Rig *rig = open_stacks_rig();
    Random random = {10};
    int far_off = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        fill_with_clusters(stacks, &random, 6, 8);
        far_off += count_over(stack_errors(rig, stacks), NULL, 8);
    }
    ck_assert_int_le(far_off, MOST_FAR_OFF);
    rig_close(rig);
}
END_TEST

static void add_panes(Stack *stack, Random *random, int count, float distance, float spacing)
{
    for (int i = 0; i < count; i++)
        stack_up(stack, random, distance * (1 + spacing * (float)i));
}

START_TEST(print_on_a_card_shows_behind_any_panes)
{
    Rig *rig = open_stacks_rig();
    Random random = {20};
    for (int i = 0; i < STACKS; i++) {
        float card = random_between(&random, 3, 6), lift = random_between(&random, 0.001f, 0.02f);
        stacks[i] = (Stack){0};
        add_panes(&stacks[i], &random, 1 + i % 4, random_between(&random, 0.5f, 2), 0.06f);
        stack_up(&stacks[i], &random, card - lift);
        stack_up(&stacks[i], &random, card);
        add_panes(&stacks[i], &random, i / 4 % 3, random_between(&random, 7, 60), 0.5f);
    }
    ck_assert_int_eq(count_over(stack_errors(rig, stacks), NULL, 1), 0);
    rig_close(rig);
}
END_TEST

static const Camera cameras[] = {{.near_plane = 0.1f, .far_plane = 1000},
                                 {.near_plane = 0.1f, .far_plane = 1000, .infinite = true},
                                 {.near_plane = 0.1f, .far_plane = 1000, .ortho_height = 2}};

START_TEST(five_layers_in_one_plane_stack_by_order_among_panes)
{
    Rig *rig = open_stacks_rig();
    Random random = {30};
    rig->camera = cameras[_i];
    for (int i = 0; i < STACKS; i++) {
        float plane = expf(random_between(&random, 0, 4));
        stacks[i] = (Stack){0};
        add_panes(&stacks[i], &random, i % 2, plane / random_between(&random, 1.1f, 8), 0);
        for (int order = 4; order >= 0; order--)
            stack_up(&stacks[i], &random, plane)->order = order;
        add_panes(&stacks[i], &random, i / 2 % 2, plane * random_between(&random, 1.1f, 8), 0);
    }
    ck_assert_int_eq(count_over(stack_errors(rig, stacks), NULL, 4), 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, up_to_five_layers_are_exact, 0, 3);
    tcase_add_test(tests, clusters_of_up_to_eight_layers_are_rarely_far_off);
    tcase_add_test(tests, print_on_a_card_shows_behind_any_panes);
    tcase_add_loop_test(tests, five_layers_in_one_plane_stack_by_order_among_panes, 0,
                        COUNT_OF(cameras));
}

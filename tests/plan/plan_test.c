/* The planner, with no GL: which passes a frame gets, and what is in them. */
#include "plan/plan.h"
#include "support.h"

#include <string.h>

enum { ALL = (1 << OIT_TECHNIQUE_COUNT) - (1 << OIT_EXACT) };

/* Tests change these, then call plan_names or plan_pass. */
static oit_abilities abilities = {
    .techniques = ALL, .sampled_techniques = ALL, .painted_techniques = ALL, .subpixel_bits = 8};
static oit_frame frame = {.framebuffer = 1, .width = 100, .height = 60};
static oit_host_state host = {.viewport = {0, 0, 100, 60}};
static oit_host_target target = {.depth_bits = 24, .attachable = true};
static oit_refusals refusals;
static oit_view view = {
    .classes = OIT_BIT(OIT_CLASS_OIT), .techniques = {ALL, ALL}, .needs_order = true};
static int face_depth = 1;
static oit_plan plan;

static void start(oit_technique asked)
{
    oit_pass_plan pass;
    oit_plan_frame(&plan, &abilities, &frame, &host, asked);
    ck_assert(oit_plan_next(&plan, &pass) && !pass.images[OIT_FIRST_TARGET].buffer);
    plan.view = view;
    plan.target = target;
    plan.face_depth = face_depth;
    oit_plan_layers(&plan, &refusals);
}

static const char *plan_names(oit_technique asked)
{
    const char *names = "";
    oit_pass_plan pass;
    for (start(asked); oit_plan_next(&plan, &pass);)
        names = format_text("%s%s%s", names, *names ? ", " : "", pass.step->name);
    return names;
}

static oit_pass_plan plan_pass(oit_technique asked, const char *name, int earlier)
{
    oit_pass_plan pass;
    for (start(asked); oit_plan_next(&plan, &pass);)
        if (!strcmp(pass.step->name, name) && !earlier--)
            return pass;
    give_up("no pass %s", name);
}

static oit_technique chosen(oit_technique asked)
{
    start(asked);
    return plan.technique->id;
}

START_TEST(steps_follow_what_is_in_view_and_the_draw_buffers)
{
    ck_assert_str_eq(plan_names(OIT_WEIGHTED), "weighted, resolve");
    abilities.settings.two_pass = true;
    view.classes |= OIT_BIT(OIT_CLASS_ADDITIVE) | OIT_BIT(OIT_CLASS_DIRECT);
    ck_assert_str_eq(plan_names(OIT_WEIGHTED), "accumulate, reveal, resolve, additive, direct");
    view.classes = OIT_BIT(OIT_CLASS_ADDITIVE);
    ck_assert_str_eq(plan_names(OIT_SLICED), "blend");
    view.classes = OIT_SOLID_CLASSES;
    ck_assert_str_eq(plan_names(OIT_SLICED), "");
}
END_TEST

START_TEST(a_frame_falls_back_and_says_why)
{
    abilities.techniques &= ~OIT_BIT(OIT_EXACT);
    ck_assert_int_eq(chosen(OIT_EXACT), OIT_SLICED);
    view.techniques[0] &= ~OIT_BIT(OIT_SLICED);
    ck_assert_int_eq(chosen(OIT_SLICED), OIT_SLICED_HALF);
    view.techniques[0] &= ~OIT_BIT(OIT_SLICED_HALF);
    ck_assert(chosen(OIT_SLICED) == OIT_WEIGHTED && plan.skip == OIT_SKIP_MATERIAL);
    refusals.techniques = OIT_BIT(OIT_WEIGHTED);
    ck_assert(chosen(OIT_SLICED) == OIT_WEIGHTED_HALF && plan.skip == OIT_SKIP_MEMORY);
    refusals.depth_copies = true;
    ck_assert(chosen(OIT_SLICED) == OIT_SORTED && plan.skip == OIT_SKIP_DEPTH);
}
END_TEST

START_TEST(depth_comes_by_a_way_that_is_known_to_work)
{
    ck_assert(plan_pass(OIT_WEIGHTED, "weighted", 0).attaches_host_depth);
    abilities.lost_ways = OIT_BIT(OIT_DEPTH_ATTACHED) | OIT_BIT(OIT_DEPTH_RESOLVED);
    ck_assert_str_eq(plan_names(OIT_WEIGHTED), "depth copy, weighted, resolve");
    ck_assert_ptr_eq(plan_pass(OIT_WEIGHTED, "weighted", 0).images[OIT_TESTED_DEPTH].buffer,
                     &oit_depth);
    /* Not even a separator makes the frame leave such a target. */
    target.samples = 4;
    view.materials = OIT_SEPARATORS;
    start(OIT_WEIGHTED);
    ck_assert(plan.technique->id == OIT_SORTED && !plan.separated);
    target.depth_bits = target.samples = 0;
    view.materials = 0;
    ck_assert_str_eq(plan_names(OIT_WEIGHTED), "weighted, resolve");
}
END_TEST

START_TEST(long_sums_are_as_precise_as_a_host_of_full_floats)
{
    for (int i = 0; i < 4; i++) {
        target.full_floats = i & 1;
        abilities.settings.float_keys = i & 2;
        oit_image_plan sum = plan_pass(OIT_WEIGHTED, "weighted", 0).images[OIT_FIRST_TARGET];
        ck_assert_int_eq(sum.storage, i == 3 ? OIT_FULL_FLOATS : OIT_HALF_FLOATS);
    }
}
END_TEST

START_TEST(faces_split_the_frame_into_runs)
{
    view.materials = OIT_ORDINARY | OIT_SEPARATORS;
    view.separator = true;
    face_depth = 2;
    assert_contains(plan_names(OIT_WEIGHTED), "scene copy, face, weighted, resolve, "
                                              "scene copy, face, weighted, resolve");
    const oit_buffer_row *marks[] = {NULL, &oit_face_marks[1], &oit_face_marks[0], NULL};
    for (int run = 0; run < 3; run++) {
        oit_pass_plan pass = plan_pass(OIT_WEIGHTED, "weighted", run);
        ck_assert(pass.clipped && pass.materials == OIT_LAYERS);
        ck_assert_ptr_eq(pass.images[OIT_FIRST_READ].buffer, marks[run + 1]);
        ck_assert_ptr_eq(pass.images[OIT_FIRST_READ + 1].buffer, marks[run]);
    }
    view.classes = 0;
    ck_assert_int_eq(count_text(plan_names(OIT_WEIGHTED), "weighted"), 0);
    /* The longest plan there is. */
    view.classes = OIT_LAYER_CLASSES;
    view.materials = OIT_ALL_MATERIALS;
    view.tinted_faces = target.has_alpha = true;
    target.samples = 4;
    for (face_depth = OIT_MOST_FACES; face_depth <= OIT_MOST_FACES + 1; face_depth++) {
        start(OIT_EXACT);
        ck_assert_int_le(plan.stretch_count + 3, OIT_MOST_STRETCHES);
    }
}
END_TEST

START_TEST(tinted_layers_repeat_a_technique_for_each_channel)
{
    view.materials = OIT_ORDINARY | OIT_TINTED;
    ck_assert_str_eq(plan_names(OIT_WEIGHTED),
                     "tinted cover, weighted, resolve, weighted, resolve, weighted, resolve");
    for (int channel = OIT_RED; channel <= OIT_BLUE; channel++) {
        ck_assert_int_eq(plan_pass(OIT_WEIGHTED, "resolve", channel - 1).masked,
                         OIT_ALL_CHANNELS - OIT_BIT(channel - 1));
        ck_assert_int_eq(plan_pass(OIT_WEIGHTED, "weighted", channel - 1).masked, 0);
    }
    ck_assert_str_eq(plan_names(OIT_SORTED), "blend");
    view.needs_order = false;
    ck_assert_str_eq(plan_names(OIT_SLICED), "blend");
    view.needs_order = true;
    view.traits = OIT_TRAIT_DUAL_SOURCE;
    target.has_alpha = true;
    ck_assert_str_eq(plan_names(OIT_SORTED), "tinted cover, cover, blend, blend, blend");
}
END_TEST

START_TEST(a_face_is_expected_until_many_answers_have_missed_it)
{
    oit_face_history history = {0};
    ck_assert_int_eq(oit_expected_faces(&history), OIT_MOST_FACES + 1);
    oit_note_face(&history, 3, false);
    /* Six views by turns, of which one has a second face. */
    for (int turn = 0; turn < 60; turn++) {
        oit_note_face(&history, 2, turn % 6 == 0);
        ck_assert_int_eq(oit_expected_faces(&history), 2);
    }
    for (int turn = 0; turn < 16; turn++)
        oit_note_face(&history, 2, false);
    ck_assert_int_eq(oit_expected_faces(&history), 1);
}
END_TEST

START_TEST(exact_peels_each_layer_and_ranks_only_where_orders_differ)
{
    frame.layers = 2;
    assert_contains(plan_names(OIT_EXACT), "start, peel, layer, under, peel, layer, under, ");
    ck_assert_int_eq(count_text(plan_names(OIT_EXACT), "peel"), 2);
    ck_assert_ptr_null(plan_pass(OIT_EXACT, "peel", 0).images[OIT_FIRST_READ].buffer);
    ck_assert_ptr_nonnull(plan_pass(OIT_EXACT, "peel", 1).images[OIT_FIRST_READ].buffer);
    view.standing_count = 2;
    assert_contains(plan_names(OIT_EXACT), "peel, rank, layer");
}
END_TEST

START_TEST(sliced_keeps_to_its_passes_units_and_memory)
{
    static const int channel_bytes[] = {
        [OIT_HALF_FLOATS] = 2, [OIT_FULL_FLOATS] = 4, [OIT_BYTES] = 1};
    const oit_buffer_row *counted[32];
    int buffers = 0, bytes = 0, draws = 0;
    oit_pass_plan pass;
    abilities.settings.float_keys = _i;
    view.classes = OIT_LAYER_CLASSES;
    for (start(OIT_SLICED); oit_plan_next(&plan, &pass);) {
        draws += pass.step->classes != 0;
        ck_assert(!pass.step->classes || pass.read_count <= 3);
        for (const oit_image_plan *image = pass.images; image < pass.images + OIT_MOST_DRAWN;
             image++) {
            int same = 0;
            while (same < buffers && counted[same] != image->buffer)
                same++;
            if (!image->buffer || same < buffers)
                continue;
            counted[buffers++] = image->buffer;
            int layers = image->buffer->layers ? image->buffer->layers : 1;
            bytes += channel_bytes[image->storage] * image->channels * layers;
        }
    }
    ck_assert(draws <= 4 && bytes <= 72);
}
END_TEST

START_TEST(half_resolution_covers_the_region_and_no_more_than_its_images)
{
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        host.viewport = (oit_box){random_below(&random, 40) - 9, random_below(&random, 30) - 9,
                                  20 + random_below(&random, 120), 20 + random_below(&random, 70)};
        oit_pass_plan pass = plan_pass(OIT_WEIGHTED_HALF, "weighted", 0);
        const oit_image_plan *image = &pass.images[OIT_FIRST_TARGET];
        const oit_box *drawn = &pass.scissor;
        ck_assert(drawn->x >= 0 && drawn->x + drawn->width <= image->width);
        ck_assert(drawn->y >= 0 && drawn->y + drawn->height <= image->height);
        ck_assert(2 * drawn->x <= plan.region.x &&
                  2 * (drawn->x + drawn->width) + 1 >= plan.region.x + plan.region.width);
    }
}
END_TEST

static float rank_for(oit_draw draw)
{
    oit_draw_values values = {0};
    oit_plan_draw(&plan, &(oit_pass_plan){0}, &draw, &values);
    return values.order.rank;
}

START_TEST(ranks_count_only_the_orders_in_view)
{
    static const oit_draw draws[] = {
        {.order = 900, .offset_units = 1}, {.order = -70}, {0}, {.order = 5000}, {-9, -1, -1}};
    start(OIT_SLICED);
    for (int i = 0; i < 20; i++)
        oit_see_draw(&plan, &draws[i * 3 % COUNT_OF(draws)]);
    for (int i = 0; i < COUNT_OF(draws); i++)
        ck_assert_float_eq(rank_for(draws[i]), (float)i);
    /* With too many to count, neighbours still keep their sequence. */
    for (int i = 0; i < 1000; i++)
        oit_see_draw(&plan, &(oit_draw){.order = i});
    ck_assert_float_eq(rank_for((oit_draw){.order = 701}), rank_for((oit_draw){.order = 700}) + 1);
}
END_TEST

START_TEST(the_catalog_has_room_for_another_technique)
{
    oit_catalog catalog;
    oit_fill_catalog(&catalog);
    ck_assert_int_le(catalog.count + 2, OIT_MOST_PROGRAMS);
}
END_TEST

START_TEST(the_gate_is_offered_only_what_a_device_claims)
{
    oit_claims claims = {.half_targets = true, .draw_buffers = 1};
    oit_settings list[OIT_MOST_SETTINGS];
    ck_assert_uint_eq(oit_candidates(&claims, ALL), OIT_BIT(OIT_WEIGHTED));
    ck_assert(oit_list_settings(&claims, false, list) == 1 && list[0].two_pass);
    claims = (oit_claims){true, true, true, 4};
    ck_assert_uint_eq(oit_candidates(&claims, ALL), ALL & ~OIT_BIT(OIT_SORTED));
    ck_assert_int_eq(oit_list_settings(&claims, false, list), OIT_MOST_SETTINGS);
    ck_assert(!list[0].two_pass && !list[0].float_sums && !list[0].float_long_sums);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, steps_follow_what_is_in_view_and_the_draw_buffers);
    tcase_add_test(tests, a_frame_falls_back_and_says_why);
    tcase_add_test(tests, depth_comes_by_a_way_that_is_known_to_work);
    tcase_add_test(tests, long_sums_are_as_precise_as_a_host_of_full_floats);
    tcase_add_test(tests, faces_split_the_frame_into_runs);
    tcase_add_test(tests, tinted_layers_repeat_a_technique_for_each_channel);
    tcase_add_test(tests, a_face_is_expected_until_many_answers_have_missed_it);
    tcase_add_test(tests, exact_peels_each_layer_and_ranks_only_where_orders_differ);
    tcase_add_loop_test(tests, sliced_keeps_to_its_passes_units_and_memory, 0, 2);
    tcase_add_test(tests, half_resolution_covers_the_region_and_no_more_than_its_images);
    tcase_add_test(tests, ranks_count_only_the_orders_in_view);
    tcase_add_test(tests, the_catalog_has_room_for_another_technique);
    tcase_add_test(tests, the_gate_is_offered_only_what_a_device_claims);
}

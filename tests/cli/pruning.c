/* A variant's file holds only the template text that it can use. */
#include "variants/pruning.h"
#include "project.h"

#define HEAD "#version 300 es\n#define OIT_ON\n"

static const char *const cases[][2] = {
    {"#ifdef OIT_ON\na\n#else\nb\n#endif\nc\n", "a\nc\n"},
    {"#ifndef OIT_ON\na\n#elif defined(OIT_OFF)\nb\n#else\nc\n#endif\n", "c\n"},
    {"#if defined(OIT_OFF) && defined(OIT_CLIP) || !defined(OIT_OFF)\na\n#endif\n", "a\n"},
    {"#if __VERSION__ == 100 && defined(GL_X)\na\n#elif __VERSION__ > 100\nb\n#endif\n", "b\n"},
    {"#ifdef OIT_OFF\n#ifdef OIT_CLIP\n#define OIT_B\n#endif\n#endif\n#ifdef OIT_B\na\n#endif\n",
     ""},
    {"#if defined(OIT_OFF)\na\n#elif defined(OIT_CLIP)\nb\n#elif defined(OIT_ON)\nc\n#else\nd\n"
     "#endif\n",
     "#if defined(OIT_CLIP)\nb\n#else\nc\n#endif\n"},
    {"#undef OIT_ON\n#ifdef OIT_ON\na\n#endif\n", "#undef OIT_ON\n"},
    /* These must stay as they are. */
    {"#ifdef OIT_CLIP\n#define OIT_B\n#endif\n#ifdef OIT_B\na\n#else\nb\n#endif\n"},
    {"#ifdef GL_X\na\n#endif\n"},
    {"#if (defined(OIT_OFF) || 1)\na\n#endif\n"},
    {"#if __VERSION__ >= 300\na\n#endif\n"},
    {"#if __VERSION__ > 100 + 300\na\n#endif\n"},
};

START_TEST(only_what_is_certain_is_decided)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    Pruner pruner = pruner_start(&arena, &text);
    append_pruned(&pruner, HEAD);
    append_pruned(&pruner, cases[_i][0]);
    ck_assert_str_eq(text.data, format_text(HEAD "%s", cases[_i][cases[_i][1] != NULL]));
    arena_free(&arena);
}
END_TEST

START_TEST(a_file_has_one_encoder_and_can_still_be_clipped)
{
    write_material("glass.mat", "0.5");
    oitc_passes("glass.mat", "-o", "build");
    const char *file = read_text("build/glass.es300.blend.frag");
    ck_assert_int_eq(count_text(file, "vec4 oit_encode("), 1);
    assert_contains(file, "#ifdef OIT_CLIP\n");
    assert_lacks(file, "oit_sceneColor");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_what_is_certain_is_decided, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_file_has_one_encoder_and_can_still_be_clipped);
}

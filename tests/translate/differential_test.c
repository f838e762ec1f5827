/* Random shaders in each dialect must draw the same picture as they are written, as oitc emits them
 * for each target, and as oit_wrap raises them.
 *
 * OITC_SEEDS=FIRST-LAST picks the seeds. With KEEP_TEST_FILES=1, the shaders of each failure stay.
 */
#include "canvas.h"
#include "random_program.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS_IN_A_TEST = 7 };

static long first_seed = 1, last_seed = 56;

static bool complain(long seed, const char *how, const Drawing *drawing, const char *problem)
{
    fprintf(stderr, "seed %ld, %s: %s\n", seed, how, problem);
    write_text(format_text("%ld/%s.vert", seed, how), drawing->vertex);
    write_text(format_text("%ld/%s.frag", seed, how), drawing->fragment);
    return false;
}

static bool agrees(long seed, const char *how, const Drawing *expected, Drawing drawn)
{
    const char *difference = find_difference(expected, &drawn);
    return !difference || complain(seed, how, &drawn, difference);
}

static bool target_agrees(long seed, const Target *target, const RandomProgram *program,
                          const Drawing *expected)
{
    const oitc_result *result =
        compile_pair(program->vertex, program->fragment, 1u << target->target);
    if (result->ok)
        return agrees(seed, target->name, expected, draw_as_emitted(target, result->materials));
    const char *refusal = diagnostics_of(result);
    return (program->used & target->lacks && count_text(refusal, "cannot express")) ||
           complain(seed, target->name, expected, refusal);
}

/* Every other round of the dialects keeps to what all targets can express. */
static bool seed_agrees(long seed)
{
    Random random = {(uint64_t)seed};
    const Dialect *dialect = &dialects[seed % dialect_count];
    unsigned abilities = dialect->abilities;
    for (int i = 0; seed / dialect_count % 2 && i < OIT_TARGET_COUNT; i++)
        abilities &= ~targets[i].lacks;
    RandomProgram program = random_program(&random, dialect, abilities);
    Drawing expected = draw_as_written(dialect->api, program.vertex, program.fragment);
    if (expected.failure)
        return complain(seed, "written", &expected, expected.failure);
    bool ok = true;
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++) {
        ok &= target_agrees(seed, target, &program, &expected);
        /* Adoption leaves text that overloads a built-in in its own version. */
        bool same_api = headless_is_desktop(target->api) == headless_is_desktop(dialect->api);
        if (same_api && target->adopts && !(program.used & HAS_OVERLOADS))
            ok &= agrees(seed, "adopted", &expected,
                         draw_as_adopted(target, program.vertex, program.fragment));
    }
    if (!ok)
        complain(seed, "written", &expected, format_text("#version %s", dialect->version));
    return ok;
}

START_TEST(translations_draw_what_was_written)
{
    long first = first_seed + (long)_i * SEEDS_IN_A_TEST;
    int failures = 0;
    for (long seed = first; seed < first + SEEDS_IN_A_TEST && seed <= last_seed; seed++)
        failures += !seed_agrees(seed);
    ck_assert_int_eq(failures, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *range = getenv("OITC_SEEDS");
    if (range) {
        char *end = NULL;
        first_seed = last_seed = strtol(range, &end, 10);
        if (*end == '-')
            last_seed = strtol(end + 1, &end, 10);
        if (*end || first_seed < 0 || last_seed < first_seed)
            give_up("OITC_SEEDS must be FIRST-LAST, or one seed");
    }
    tcase_add_loop_test(tests, translations_draw_what_was_written, 0,
                        (int)((last_seed - first_seed) / SEEDS_IN_A_TEST) + 1);
}

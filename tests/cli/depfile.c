/* Make and Ninja read the depfile as it is meant, whatever the paths hold. */
#include "project.h"

#include <unistd.h>

static const char *const includes[] = {"my shaders/é #1: $x.glsl",
                                       "Tom's.glsl",
                                       "R&D/a^2.glsl",
                                       "100%.glsl",
                                       "a[1].glsl",
                                       "a*?.glsl",
                                       "copy(alpha)",
                                       "a;touch b|c=d.h",
                                       "~alpha",
                                       "`a`<b.glsl"};

static const struct {
    const char *name, *file, *rules;
} tools[] = {
    {"make", "Makefile", "build/a.h:\n\t%s\n-include deps/a.d\n"},
    {"ninja", "build.ninja",
     "rule oitc\n  command = %s\n  depfile = deps/a.d\n  deps = gcc\n  restat = 1\n"
     "build build/a.json build/a.h: oitc\n"},
};

static bool runs_oitc(const char *tool)
{
    return count_text(expect_status(run(tool), 0).output, "a: o") > 0;
}

/* As an editor saves: by renaming. The time is ahead, since the clock of files is coarse. */
static void save(const char *path, const char *text)
{
    write_text("saved", text);
    expect_status(run("touch", "-d", "next minute", "saved"), 0);
    expect_status(run("mv", "saved", path), 0);
}

START_TEST(each_tool_follows_the_depfile)
{
    const char *tool = tools[_i % 2].name, *include = includes[_i / 2];
    write_text(include, "const float alpha = 0.5;\n");
    write_text("a1.glsl", "what a wildcard would find");
    write_material_with("a b.mat", "name : a", format_text("#include \"%s\"", include), "alpha");
    const char *command = format_text("'%s' 'a b.mat' -o build --depfile deps/a.d", oitc_path());
    write_text(tools[_i % 2].file, format_text(tools[_i % 2].rules, command));
    ck_assert(runs_oitc(tool));
    ck_assert(!runs_oitc(tool));
    save(include, "const float alpha = 0.25;\n");
    ck_assert(runs_oitc(tool));

    remove_tree(include);
    write_material_with("a b.mat", "name : a", "", "1.0");
    ck_assert(runs_oitc(tool));
    ck_assert(!runs_oitc(tool));
    ck_assert(!file_exists("b"));
}
END_TEST

START_TEST(ninja_rests_in_a_project_whose_own_path_it_cannot_read)
{
    write_material("Tom's/a.mat", "0.5");
    write_text("Tom's/build.ninja",
               format_text(tools[1].rules,
                           format_text("'%s' \"$$PWD/a.mat\" -o \"$$PWD/build\" --depfile deps/a.d",
                                       oitc_path())));
    ck_assert_int_eq(chdir("Tom's"), 0);
    ck_assert(runs_oitc("ninja"));
    ck_assert(!runs_oitc("ninja"));
}
END_TEST

START_TEST(a_percent_in_a_target_is_no_pattern)
{
    write_material_with("a.mat", "name : \"50%\"", "", "0.5");
    oitc_passes("a.mat", "-o", "build", "--depfile", "a.d");
    write_text("Makefile", "build/50\\%.h:\n\t@echo stale\ninclude a.d\n");
    expect_status(run("make", "--question", "build/50%.h"), 0);
    save("a.mat", "");
    ck_assert_str_eq(run("make", "--silent", "build/50%.h").output, "stale\n");
}
END_TEST

START_TEST(a_skipped_material_stays_in_the_depfile)
{
    write_materials(2);
    oitc_passes("materials", "-o", "build", "--depfile", "first.d");
    oitc_passes("materials", "-o", "build", "--depfile", "second.d");
    const char *first = read_text("first.d");
    assert_contains(first, "materials/m001.mat");
    ck_assert_str_eq(first, read_text("second.d"));
}
END_TEST

START_TEST(a_target_never_becomes_a_recipe)
{
    write_material("a;touch b.mat", "0.5");
    Run result = oitc_fails("a;touch b.mat", "-o", "build", "--depfile", "a.d");
    assert_contains(result.errors, "a.d: error: a depfile cannot hold the path 'build/a;touch b.");
    ck_assert(!file_exists("a.d"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_tool_follows_the_depfile, 0, 2 * COUNT_OF(includes));
    tcase_add_test(tests, ninja_rests_in_a_project_whose_own_path_it_cannot_read);
    tcase_add_test(tests, a_percent_in_a_target_is_no_pattern);
    tcase_add_test(tests, a_skipped_material_stays_in_the_depfile);
    tcase_add_test(tests, a_target_never_becomes_a_recipe);
}

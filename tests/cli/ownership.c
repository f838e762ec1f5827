/* oitc replaces and removes only what it wrote. */
#include "project.h"

#include <string.h>
#include <unistd.h>

static const char *const own_files[][2] = {
    {"glass.h", "#define GLASS_THICKNESS 3\n"},
    {"glass.json", "{ \"format\": 1, \"name\": \"glass\", \"objects\": [] }\n"},
    {"glass.es300.vert", "#version 300 es\nvoid main() { gl_Position = vec4(0.0); }\n"},
    {"glass.es300.blend.frag", "// Not written by oitc.\n"},
    {"oit.h", "/* Our wrapper for the oitc runtime. */\n"},
    {"oit.c", "int oit;\n"},
    {"oit_census.c", "#include \"oit_census.h\"\n"},
    {"oit.json", "{ \"techniques\": [] }\n"},
    {"glass.d", "all: glass.h\n\tcc main.c\n"},
    {"glass.stamp", "my notes\n"},
};

#define build_here() oitc("glass.mat", "-o", ".", "--depfile", "glass.d", "--stamp", "glass.stamp")

START_TEST(a_users_file_in_the_way_is_an_error_that_names_it)
{
    const char *name = own_files[_i][0], *text = own_files[_i][1];
    write_material("glass.mat", "0.5");
    /* The second time, the record says that oitc once wrote a file of that name. */
    for (int pass = 0; pass < 2; pass++) {
        write_text(name, text);
        const char *errors = expect_status(build_here(), 1).errors;
        assert_contains(errors, name);
        assert_contains(errors, "oitc did not write");
        ck_assert_str_eq(read_text(name), text);
        remove_tree(name);
        expect_status(build_here(), 0);
    }
}
END_TEST

START_TEST(an_edit_to_the_output_is_kept_aside)
{
    const char *name = _i ? "oit.c" : "glass.h";
    write_material("glass.mat", "0.5");
    oitc_passes("glass.mat", "-o", "build");
    const char *written = read_text(format_text("build/%s", name));
    const char *edited = format_text("%s/* my fix */\n", written);
    write_text(format_text("build/%s", name), edited);
    const char *errors = oitc_passes("glass.mat", "-o", "build", "--quiet").errors;
    assert_contains(errors, format_text("build/%s: note: it was edited", name));
    ck_assert(strcmp(read_text(format_text("build/%s", name)), written) == 0);
    ck_assert(strcmp(read_text(format_text("build/.oitc/edited/%s", name)), edited) == 0);
}
END_TEST

START_TEST(a_refused_material_writes_none_of_its_files)
{
    write_material("glass.mat", "0.5");
    write_text("build/glass.json", "{}");
    oitc_fails("glass.mat", "-o", "build");
    ck_assert_str_eq(run("ls", "build").output, "glass.json\n");
}
END_TEST

static const char *const depfile_paths[] = {"a.mat", "link", "new/../a.mat", "build/a.h"};

START_TEST(a_depfile_replaces_no_input_or_output)
{
    write_material("a.mat", "0.5");
    ck_assert_int_eq(symlink("a.mat", "link"), 0);
    oitc_passes("a.mat", "-o", "build");
    const char *before = run("cksum", "a.mat", "build/a.h").output;
    oitc_fails("a.mat", "-o", "build", "--depfile", depfile_paths[_i]);
    ck_assert_str_eq(run("cksum", "a.mat", "build/a.h").output, before);
}
END_TEST

/* What happens to committed output between one checkout and the next. */
static const char *const checkouts[] = {
    "true",
    "sed -i 's/$/\\r/' build/*",
    "sed -i 's/\\t/  /g' build/*.json",
    "sed -i '1i /* Copyright the studio */' build/glass.h",
    "for file in build/oit*; do echo 'another version' >>$file; done",
    /* As 0.1.0 wrote it. */
    ("sed -i '/^#version/a #define main oit_main' build/*.vert build/*.frag && "
     "sed -i '/Written by oitc/d; /\"source\":/d' build/glass.*[!h] && "
     "sed -i '/\"version\":/s/\"[0-9.]*\"/\"0.1.0\"/; s/$/\\r/' build/glass.json"),
};

START_TEST(a_fresh_clone_builds_over_its_committed_output)
{
    write_material("glass.mat", "0.5");
    oitc_passes("glass.mat", "-o", "build", "--target", "es300,es100", "--depfile", "build/a.d");
    expect_status(run_shell("rm -r build/.oitc && %s", checkouts[_i]), 0);
    write_material("glass.mat", "0.75");
    oitc_passes("glass.mat", "-o", "build", "--target", "es300,es100", "--depfile", "build/a.d");
    oitc_passes("glass.mat", "-o", "clean", "--target", "es300,es100");
    expect_status(run("diff", "-r", "-x", ".oitc", "-x", "a.d", "build", "clean"), 0);
}
END_TEST

START_TEST(a_copy_of_a_project_is_no_rival_of_the_original)
{
    write_material("one/art/glass.mat", "0.5");
    oitc_passes("one/art", "-o", "one/build");
    expect_status(run("cp", "-r", "one", "two"), 0);
    write_material("two/art/glass.mat", "1.0");
    const char *output = oitc_passes("two/art", "-o", "two/build").output;
    assert_contains(output, "glass: opaque");
}
END_TEST

START_TEST(a_deleted_materials_output_goes_with_its_folders_next_build)
{
    write_material("art/kept.mat", "0.5");
    write_material("art/deep/gone.mat", "0.5");
    write_material("elsewhere/other.mat", "0.5");
    oitc_passes("art", "elsewhere", "-o", "build");
    expect_status(run_shell("rm -r art/deep elsewhere && sed -i 's/$/\\r/' build/gone.h"), 0);
    write_text("build/gone.es300.vert", "edited");
    oitc_passes("art/kept.mat", "-o", "build");
    ck_assert(file_exists("build/gone.h"));

    Run result = expect_status(run_shell("cd art && '%s' . -o ../build", oitc_path()), 0);
    assert_contains(result.errors, "gone.es300.vert: note: ");
    ck_assert_str_eq(run_shell("ls build/gone*").output, "build/gone.es300.vert\n");
    ck_assert(file_exists("build/kept.h") && file_exists("build/other.h"));

    remove_tree("art/kept.mat");
    oitc_fails("art", "-o", "build");
    ck_assert(!file_exists("build/kept.h"));
}
END_TEST

START_TEST(a_moved_material_keeps_its_name)
{
    write_material("old/glass.mat", "0.5");
    oitc_passes("old/glass.mat", "-o", "build");
    remove_tree("old");
    write_material("new/glass.mat", "1.0");
    oitc_passes("new/glass.mat", "-o", "build");
    oitc_passes("new/glass.mat", "-o", "clean");
    expect_status(run("diff", "-r", "-x", ".oitc", "build", "clean"), 0);
}
END_TEST

START_TEST(a_stamp_stands_for_the_files_that_were_last_named_with_it)
{
    write_materials(3);
    oitc_passes("materials/m000.mat", "materials/m001.mat", "-o", "build", "--stamp", "first");
    oitc_passes("materials/m002.mat", "-o", "build", "--stamp", "second");
    Run result = oitc_passes("materials/m000.mat", "-o", "build", "--stamp", "first");
    ck_assert_str_eq(result.output, "");
    ck_assert_str_eq(run_shell("ls build/m*.h").output, "build/m000.h\nbuild/m002.h\n");
    ck_assert_str_eq(strchr(read_text("first"), '\n'), "\nm000.h\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_users_file_in_the_way_is_an_error_that_names_it, 0,
                        COUNT_OF(own_files));
    tcase_add_loop_test(tests, a_depfile_replaces_no_input_or_output, 0, COUNT_OF(depfile_paths));
    tcase_add_loop_test(tests, a_fresh_clone_builds_over_its_committed_output, 0,
                        COUNT_OF(checkouts));
    tcase_add_loop_test(tests, an_edit_to_the_output_is_kept_aside, 0, 2);
    tcase_add_test(tests, a_refused_material_writes_none_of_its_files);
    tcase_add_test(tests, a_copy_of_a_project_is_no_rival_of_the_original);
    tcase_add_test(tests, a_deleted_materials_output_goes_with_its_folders_next_build);
    tcase_add_test(tests, a_moved_material_keeps_its_name);
    tcase_add_test(tests, a_stamp_stands_for_the_files_that_were_last_named_with_it);
}

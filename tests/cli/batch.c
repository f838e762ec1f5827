/* Many files at once: folders, order, failures among them, and names that clash. */
#include "project.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

START_TEST(any_number_of_workers_gives_the_same)
{
    write_materials(30);
    write_broken_material("materials/m007.mat");
    write_broken_material("materials/m021.mat");
    /* The first is the slowest, so the others finish before it. */
    write_material_with("materials/m000.mat", "options : [A, B, C, D]", "", "0.5");
    Run one = oitc_fails("materials", "-o", "one", "-j", "1");
    Run many = oitc_fails("materials", "-o", "many", "-j", "7");
    ck_assert_int_eq(count_text(one.output, "\n"), 28);
    assert_contains(one.errors, "2 of 30 files failed");
    ck_assert_str_eq(one.output, many.output);
    ck_assert_str_eq(one.errors, many.errors);
    ck_assert(strcmp(contents_of("one"), contents_of("many")) == 0);
}
END_TEST

START_TEST(a_batch_writes_what_single_runs_write)
{
    write_materials(3);
    oitc_passes("materials", "-o", "batch", "-j1");
    for (int i = 2; i >= 0; i--)
        oitc_passes(format_text("materials/m%03d.mat", i), "-o", "single");
    ck_assert(strcmp(contents_of("batch"), contents_of("single")) == 0);
}
END_TEST

START_TEST(folders_are_searched_deeply_and_each_file_once)
{
    write_material("art/b.mat", "0.5");
    write_material("art/a folder/C.MAT", "0.5");
    write_text("art/._b.mat", "AppleDouble");
    write_text("art/.git/x.mat", "hidden");
    write_text("art/b.mat~", "backup");
    ck_assert_int_eq(symlink("..", "art/a folder/loop"), 0);
    Run result = oitc_passes("art/", "./art/b.mat", "art", "-o", "build");
    ck_assert_int_eq(count_text(result.output, "\n"), 2);
    ck_assert_ptr_eq(strstr(result.output, "C: "), result.output);
    assert_contains(result.output, "\nb: ");
}
END_TEST

START_TEST(a_folder_without_materials_is_an_error)
{
    write_text("art/deep/notes.txt", "");
    write_material("a.mat", "0.5");
    Run result = oitc_fails("art", "a.mat", "-o", "build");
    assert_contains(result.errors, "art: error: this folder holds no .mat file");
    ck_assert(file_exists("build/a.h"));
}
END_TEST

START_TEST(a_shared_error_is_printed_once)
{
    write_text("shared.glsl", "float broken() { return undeclared; }\n");
    write_material_with("a.mat", "", "#include \"shared.glsl\"", "0.5");
    write_material_with("b.mat", "", "#include \"shared.glsl\"", "0.5");
    Run result = oitc_fails("a.mat", "b.mat", "-o", "build");
    ck_assert_int_eq(count_text(result.errors, "shared.glsl:1:"), 1);
    assert_contains(result.errors, "b.mat: error: it fails as a.mat does");
}
END_TEST

START_TEST(a_newcomer_cannot_take_a_name)
{
    write_material("art/old/glass.mat", "0.5");
    oitc_passes("art", "-o", "build");
    const char *before = stamps_of("build");
    write_material("art/new/glass.mat", "1.0");
    Run result = oitc_fails("art", "-o", "build");
    assert_contains(result.errors, "art/new/glass.mat: error: it would write");

    write_broken_material("art/old/glass.mat");
    oitc_fails("art", "-o", "build");
    ck_assert(strcmp(stamps_of("build"), before) == 0);
}
END_TEST

START_TEST(two_materials_can_swap_names)
{
    write_material_with("a.mat", "name : x", "", "0.5");
    write_material_with("b.mat", "name : y", "", "1.0");
    oitc_passes("a.mat", "b.mat", "-o", "build", "-j1");
    write_material_with("a.mat", "name : y", "", "0.5");
    write_material_with("b.mat", "name : x", "", "1.0");
    oitc_passes("a.mat", "b.mat", "-o", "build", "-j1");
    oitc_passes("a.mat", "b.mat", "-o", "clean");
    ck_assert(strcmp(contents_of("build"), contents_of("clean")) == 0);
}
END_TEST

static const char *const hostile_names[] = {"oit",      "OIT", "oit_census", "../escaped",
                                            "/escaped", "..",  ".oitc/x",    "a/../../escaped"};

START_TEST(no_name_replaces_the_runtime_or_leaves_the_folder)
{
    write_material("good.mat", "0.5");
    oitc_passes("good.mat", "-o", "parent/build");
    const char *runtime = run_shell("cksum parent/build/oit*").output;
    write_material_with("bad.mat", format_text("name : \"%s\"", hostile_names[_i]), "", "0.5");
    Run result = oitc("bad.mat", "good.mat", "-o", "parent/build");
    ck_assert_int_le(result.status, 1);
    ck_assert_str_eq(run("ls", "-A", "parent").output, "build\n");
    write_text("sums", runtime);
    expect_status(run_shell("cut -d' ' -f3 sums | xargs cksum | cmp - sums"), 0);
    ck_assert_str_eq(run_shell("ls parent/build | sort -f | uniq -di").output, "");
}
END_TEST

START_TEST(a_shared_texture_is_read_once_and_is_everyones_input)
{
    expect_status(run("cp", SOURCE_FOLDER "/materials/textures/hair.png", "shared.png"), 0);
    for (int i = 0; i < 5; i++)
        write_material_with(format_text("art/m%d.mat", i),
                            "parameters : { base : { file : \"../shared.png\" } }",
                            "uniform sampler2D base; in vec2 v_uv;", "texture(base, v_uv).a");
    /* Reads merge into one event until the file is closed. */
    int events = inotify_init1(IN_NONBLOCK);
    ck_assert_int_ge(inotify_add_watch(events, "shared.png", IN_ACCESS | IN_CLOSE), 0);
    oitc_passes("art", "-o", "build", "-j1", "--depfile", "all.d");
    int readings = 0;
    for (struct inotify_event event; read(events, &event, sizeof event) > 0;)
        readings += event.mask == IN_ACCESS;
    ck_assert_int_eq(readings, 1);
    ck_assert_int_eq(count_text(read_text("all.d"), "shared.png\n"), 5);
}
END_TEST

START_TEST(an_input_is_never_replaced)
{
    write_text("glass.h", "const float alpha = 0.5;\n");
    write_material_with("glass.mat", "", "#include \"glass.h\"", "alpha");
    Run result = oitc_fails("glass.mat", "-o", ".");
    assert_contains(result.errors, "would replace its input glass.h");
    ck_assert_str_eq(read_text("glass.h"), "const float alpha = 0.5;\n");
    ck_assert(!file_exists("glass.json"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_name_replaces_the_runtime_or_leaves_the_folder, 0,
                        COUNT_OF(hostile_names));
    tcase_add_test(tests, any_number_of_workers_gives_the_same);
    tcase_add_test(tests, a_batch_writes_what_single_runs_write);
    tcase_add_test(tests, folders_are_searched_deeply_and_each_file_once);
    tcase_add_test(tests, a_folder_without_materials_is_an_error);
    tcase_add_test(tests, a_shared_error_is_printed_once);
    tcase_add_test(tests, a_newcomer_cannot_take_a_name);
    tcase_add_test(tests, two_materials_can_swap_names);
    tcase_add_test(tests, an_input_is_never_replaced);
    tcase_add_test(tests, a_shared_texture_is_read_once_and_is_everyones_input);
}

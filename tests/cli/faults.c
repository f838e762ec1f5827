/* Failures leave no half-written file, and lose nothing. */
#include "project.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void assert_same_folders(const char *a, const char *b)
{
    expect_status(run("diff", "-r", "-x", ".oitc", a, b), 0);
}

START_TEST(a_failed_material_keeps_its_output)
{
    write_material("a.mat", "0.5");
    oitc_passes("a.mat", "-o", "build", "--depfile", "build/a.d");
    const char *before = stamps_of("build");
    write_broken_material("a.mat");
    oitc_fails("a.mat", "-o", "build", "--depfile", "build/a.d");
    oitc_fails("a.mat", "-o", "build");
    ck_assert(strcmp(stamps_of("build"), before) == 0);
}
END_TEST

/* The shaders fit under the limit, and the header, which holds all option sets, does not. */
START_TEST(a_write_that_fails_part_way_changes_nothing)
{
    const char *table = format_text("const float table[400] = float[](%s A_SCALE);",
                                    repeat_text("0.123456789012345678901234567890, ", 399));
    const char *code = format_text("#ifdef A\n#define A_SCALE 0.1\n#else\n#define A_SCALE 0.2\n"
                                   "#endif\n%s",
                                   table);
    write_material_with("a.mat", "options : [A]", code, "0.5");
    oitc_passes("a.mat", "-o", "build");
    const char *before = stamps_of("build");
    write_material_with("a.mat", "options : [A]", code, "0.6");
    size_t size = strlen(read_text("build/a.h"));
    /* A program under Wine cannot ignore the signal by itself. */
    Run result = run_shell("%s prlimit --fsize=%zu '%s' a.mat -o build",
                           is_port("windows") ? "trap '' XFSZ;" : "", size - 1, oitc_path());
    assert_contains(expect_status(result, 1).errors, "a.mat: error: cannot write build/a.");
    ck_assert(strcmp(stamps_of("build"), before) == 0);

    oitc_passes("a.mat", "-o", "build");
    oitc_passes("a.mat", "-o", "clean");
    assert_same_folders("build", "clean");
}
END_TEST

/* Wine's server opens the files, so the namespace needs one of its own. Each prefix has one. */
static const char own_wine_server[] =
    "mkdir prefix; cp \"$WINEPREFIX\"/*.reg \"$WINEPREFIX\"/.update-timestamp prefix\n"
    "ln -s \"$WINEPREFIX\"/dosdevices \"$WINEPREFIX\"/drive_c prefix; WINEPREFIX=$PWD/prefix\n"
    "wineserver --persistent=60; trap 'wineserver --kill; wineserver --wait' EXIT\n";

/* Runs a script in a mount namespace of its own, with a small file system on disk/. */
static Run run_on_small_disk(const char *script)
{
    return run("unshare", "--map-root-user", "--mount", "sh", "-ec",
               format_text("mkdir -p disk; mount -t tmpfs -o size=4m none disk; oitc='%s'; %s%s",
                           oitc_path(), is_port("windows") ? own_wine_server : "", script));
}

START_TEST(a_full_disk_loses_nothing)
{
    write_materials(4);
    Run result = run_on_small_disk("$oitc materials -o disk/build; cp -r disk/build before\n"
                                   "cat /dev/zero >disk/filler || truncate -s -20K disk/filler\n"
                                   "sed -i s/0.25/0.75/ materials/*\n"
                                   "$oitc materials -o disk/build || echo status $?\n"
                                   "cp -r disk/build after; rm disk/filler\n"
                                   "$oitc materials -o disk/build; cp -r disk/build mended");
    assert_contains(expect_status(result, 0).output, "status 1");
    assert_contains(result.errors, "materials/m003.mat: error: cannot write disk/build/m003");
    assert_same_folders("before", "after");
    oitc_passes("materials", "-o", "clean");
    assert_same_folders("mended", "clean");
}
END_TEST

START_TEST(a_read_only_folder_is_an_error_only_if_it_must_change)
{
    write_materials(1);
    Run result = run_on_small_disk("$oitc materials -o disk/build; cp -r disk/build before\n"
                                   "mount -o remount,ro,bind disk; $oitc materials -o disk/build\n"
                                   "sed -i s/0.25/0.75/ materials/*\n"
                                   "$oitc materials -o disk/build || echo old $?\n"
                                   "$oitc materials -o disk/new || echo new $?\n"
                                   "$oitc materials -o disk || echo top $?");
    assert_contains(expect_status(result, 0).output, "old 1\nnew 1\ntop 1\n");
    const char *cause = is_port("windows") ? "not permitted" : "Read-only file system";
    ck_assert_msg(count_text(result.errors, cause) == 3, "%s", result.errors);
}
END_TEST

START_TEST(things_in_the_way_are_errors)
{
    write_material("a.mat", "0.5");
    write_text("file", "mine");
    Run result = oitc_fails("a.mat", "-o", "file");
    assert_contains(result.errors, "file: error: cannot use it as the output folder");
    ck_assert_str_eq(read_text("file"), "mine");

    write_text("build/a.h/inside", "mine");
    result = oitc_fails("a.mat", "-o", "build");
    assert_contains(result.errors, "cannot write build/a.h: Is a directory");
    ck_assert_str_eq(run("ls", "build").output, "a.h\n");
}
END_TEST

START_TEST(a_link_in_the_folder_is_not_written_through)
{
    write_material("a.mat", "0.5");
    write_text("precious", "mine");
    write_text("build/other", "");
    ck_assert_int_eq(symlink("../precious", "build/a.h"), 0);
    oitc_fails("a.mat", "-o", "build");
    ck_assert_str_eq(read_text("build/a.h"), "mine");
    ck_assert_str_eq(read_text("precious"), "mine");
}
END_TEST

static const int signals[] = {SIGKILL, SIGINT, SIGTERM};

START_TEST(a_kill_leaves_each_file_old_or_new)
{
    write_materials(60);
    oitc_passes("materials", "-o", "build");
    const char *old = contents_of("build");
    expect_status(run_shell("sed -i s/0.25/0.75/ materials/*"), 0);
    oitc_passes("materials", "-o", "clean");
    const char *both = format_text("%s%s", old, contents_of("clean"));

    const char *watched = format_text("build/m%03d.h", 1 + 7 * _i);
    const char *header = read_text(watched);
    Process process = start_process(oitc_path(), "materials", "-o", "build");
    while (strcmp(read_text(watched), header) == 0)
        usleep(500);
    kill(process.pid, signals[_i]);
    finish_process(process);

    char *now = contents_of("build");
    for (const char *line = strtok(now, "\n"); line; line = strtok(NULL, "\n"))
        assert_contains(both, line);
    oitc_passes("materials", "-o", "build");
    assert_same_folders("build", "clean");
    ck_assert(!file_exists("build/.oitc/stage"));
}
END_TEST

START_TEST(builds_at_once_take_turns)
{
    write_materials(20);
    const char *targets[] = {"es300", "es100", "es300", "es100"};
    Process builds[COUNT_OF(targets)];
    for (int i = 0; i < COUNT_OF(builds); i++)
        builds[i] = start_process(oitc_path(), "materials", "-o", "build", "--target", targets[i]);
    for (int i = 0; i < COUNT_OF(builds); i++)
        expect_status(finish_process(builds[i]), 0);
    bool es300_was_last = count_text(read_text("build/m000.json"), "\"es300\"") > 0;
    oitc_passes("materials", "-o", "clean", "--target", es300_was_last ? "es300" : "es100");
    assert_same_folders("build", "clean");
}
END_TEST

START_TEST(closed_streams_do_not_stop_the_build)
{
    write_materials(100);
    run_shell("'%s' materials -o build --explain | true", oitc_path());
    ck_assert(file_exists("build/m099.h") && file_exists("build/oit.c"));
    /* With all three closed, Wine would take its own channels for the streams. */
    const char *closed = is_port("windows") ? ">&-" : "<&- >&- 2>&-";
    expect_status(run_shell("'%s' materials/m000.mat -o other %s", oitc_path(), closed), 0);
    ck_assert(file_exists("other/m000.h"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_kill_leaves_each_file_old_or_new, 0, COUNT_OF(signals));
    if (run("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/tmp")
            .status == 0) {
        tcase_add_test(tests, a_full_disk_loses_nothing);
        tcase_add_test(tests, a_read_only_folder_is_an_error_only_if_it_must_change);
    } else {
        puts("Two tests are left out: this machine allows no mount namespace.");
    }
    tcase_add_test(tests, a_failed_material_keeps_its_output);
    tcase_add_test(tests, a_write_that_fails_part_way_changes_nothing);
    tcase_add_test(tests, things_in_the_way_are_errors);
    tcase_add_test(tests, a_link_in_the_folder_is_not_written_through);
    tcase_add_test(tests, builds_at_once_take_turns);
    tcase_add_test(tests, closed_streams_do_not_stop_the_build);
}

/* --watch follows edits, however they are saved, and outlives errors. */
#include "project.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static Process watcher;

/* Returns once the next build is over. The test's own time limit ends the wait for one that never
 * comes. */
static void await_build(void)
{
    static int builds;
    builds++;
    while (count_text(captured(watcher.errors), "watching for changes") < builds)
        usleep(20000);
}

static void assert_class(const char *name, const char *class_name)
{
    const char *manifest = read_text(format_text("build/%s.json", name));
    const char *quoted = format_text("\"%s\"", class_name);
    assert_contains(manifest, quoted);
}

static void save_by_renaming(const char *path, const char *alpha)
{
    write_material("unsaved", alpha);
    ck_assert_int_eq(rename("unsaved", path), 0);
    await_build();
}

static Run stop_watching(void)
{
    kill(watcher.pid, SIGTERM);
    return expect_status(finish_process(watcher), 128 + SIGTERM);
}

START_TEST(saves_errors_and_new_files)
{
    write_material("art/a.mat", "0.5");
    write_material("art/still.mat", "0.5");
    watcher = start_process(oitc_path(), "art", "-o", "build", "--watch");
    await_build();
    save_by_renaming("art/a.mat", "1.0");
    assert_class("a", "opaque");
    save_by_renaming("art/a.mat", "undeclared");
    assert_class("a", "opaque");
    save_by_renaming("art/a.mat", "0.7");
    assert_class("a", "oit");
    save_by_renaming("art/new.mat", "1.0");
    assert_class("new", "opaque");
    ck_assert_int_eq(rename("build", "moved"), 0);
    await_build();
    assert_class("still", "oit");

    Run result = stop_watching();
    ck_assert_int_eq(count_text(result.output, "still: "), 2);
    ck_assert_int_eq(count_text(result.errors, "art/a.mat:5:"), 1);
    ck_assert_int_eq(count_text(result.errors, "watching for changes"), 6);
}
END_TEST

START_TEST(a_missing_include_is_awaited)
{
    write_material_with("a.mat", "", "#include \"later/alpha.glsl\"", "alpha");
    watcher = start_process(oitc_path(), "a.mat", "-o", "build", "--watch");
    await_build();
    ck_assert(!file_exists("build/a.json"));
    write_text("unsaved/alpha.glsl", "const float alpha = 0.5;\n");
    ck_assert_int_eq(rename("unsaved", "later"), 0);
    await_build();
    assert_class("a", "oit");
    stop_watching();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, saves_errors_and_new_files);
    tcase_add_test(tests, a_missing_include_is_awaited);
}

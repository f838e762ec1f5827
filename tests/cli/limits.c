/* A worker that runs away or dies costs one material, and says which limit it met. */
#include "project.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Slow for the one material, in a way that no count of tokens or instructions can see. */
static void write_runaway_project(void)
{
    write_materials(3);
    write_text("rules.lua", "rule('slow', function(m) if m.name == 'm001' then\n"
                            "    local text, twin = ('a'):rep(500000), ('a'):rep(500000)\n"
                            "    while text == twin do end\n"
                            "end end)\n");
}

static void assert_only_the_second_failed(Run result, const char *reason)
{
    expect_status(result, 1);
    assert_contains(result.errors, "materials/m001.mat: error: ");
    assert_contains(result.errors, reason);
    ck_assert_int_eq(count_text(result.output, "\n"), 2);
    ck_assert(file_exists("build/m002.h") && !file_exists("build/m001.h"));
}

START_TEST(the_time_limit_ends_one_material)
{
    write_runaway_project();
    Run result = oitc("materials", "-o", "build", "-j1", "--rules", "rules.lua", "--time-limit=1");
    assert_only_the_second_failed(result, "time limit of 1 s");
}
END_TEST

/* Wine's processes are not the children of those that start them. This test's own worker is the one
 * that runs in its folder. */
static pid_t find_worker(Process build)
{
    Run found = is_port("windows")
                    ? run_shell("for p in /proc/[0-9]*; do [ $p/cwd -ef . ] && "
                                "grep -qxz -e --worker $p/cmdline && echo ${p#/proc/}; done")
                    : run_shell("cat /proc/%d/task/%d/children", build.pid, build.pid);
    pid_t worker = (pid_t)strtol(found.output, NULL, 10);
    ck_assert_int_gt(worker, 0);
    return worker;
}

START_TEST(a_killed_worker_is_replaced)
{
    write_runaway_project();
    Process process = start_process(oitc_path(), "materials", "-o", "build", "-j1", "--rules",
                                    "rules.lua", "--time-limit=500");
    while (!file_exists("build/m000.h"))
        usleep(1000);
    kill(find_worker(process), SIGKILL);
    assert_only_the_second_failed(finish_process(process),
                                  is_port("windows") ? "its worker ended" : "Killed");
}
END_TEST

#ifndef OITC_SANITIZED
/* Under one limit oitc's own memory runs out, and under the other glslang's. */
START_TEST(the_memory_limit_ends_one_material)
{
    write_materials(3);
    int limit = _i ? 110 : 20;
    const char *body = repeat_text("x = sin(x) * cos(x) + x;\n", 25000);
    write_material_with("materials/m001.mat", "",
                        format_text("float f(float x) {\n%sreturn x; }", body), "f(0.5)");
    Run result = oitc("materials", "-o", "build", "-j1", format_text("--memory-limit=%d", limit));
    assert_only_the_second_failed(result, format_text("memory limit of %d MiB", limit));
}
END_TEST
#endif

START_TEST(endless_files_are_refused)
{
    ck_assert_int_eq(mkfifo("pipe.mat", 0600), 0);
    write_material_with("zero.mat", "", "#include \"/dev/zero\"", "0.5");
    Run result = oitc_fails("pipe.mat", "zero.mat", "-o", "build");
    assert_contains(result.errors, "pipe.mat");
    assert_contains(result.errors, "/dev/zero");
    assert_contains(result.errors, "2 of 2 files failed");
}
END_TEST

void add_tests(TCase *tests)
{
#ifndef OITC_SANITIZED
    tcase_add_loop_test(tests, the_memory_limit_ends_one_material, 0, 2);
#endif
    tcase_add_test(tests, the_time_limit_ends_one_material);
    if (!is_port("wasm")) /* whose workers are threads */
        tcase_add_test(tests, a_killed_worker_is_replaced);
    tcase_add_test(tests, endless_files_are_refused);
}

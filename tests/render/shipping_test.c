/* The runtime as the one file that users get. */
#include "fixture.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char include_flag[] = "-I" SOURCE_FOLDER "/runtime";

START_TEST(it_is_strict_c99_links_alone_and_is_called_from_cpp)
{
    expect_status(run("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-O2",
                      include_flag, "-c", RUNTIME_FILE),
                  0);
    write_text("main.cpp", "#include \"oit.h\"\nint main() { oit_desc desc = {}; return "
                           "oit_create(&desc) ? 1 : 0; }\n");
    expect_status(run("c++", "-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", include_flag,
                      "-c", "main.cpp"),
                  0);
    expect_status(run("cc", "main.o", "oit.o", "-o", "host"), 0);
    expect_status(run("./host"), 0);
}
END_TEST

START_TEST(it_is_cpp_too)
{
    const char *compiler = _i % 2 ? "clang++" : "g++",
               *standard = _i / 2 ? "-std=c++20" : "-std=gnu++17";
    const char *script = "$0 $1 \"$2\" -x c++ -Wall -Wno-c99-designator -Werror -c "
                         "\"$3\" \"$4\"/runtime/oit_*.c";
    expect_status(
        run("sh", "-c", script, compiler, standard, include_flag, RUNTIME_FILE, SOURCE_FOLDER), 0);
}
END_TEST

/* Code and data, by `size`. There must be no global state. */
static long size_of(const char *compiler, const char *source)
{
    expect_status(run(compiler, "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Os",
                      include_flag, "-c", source),
                  0);
    char *figures = strchr(expect_status(run("size", "oit.o"), 0).output, '\n');
    ck_assert_ptr_nonnull(figures);
    long code = strtol(figures, &figures, 10), data = strtol(figures, &figures, 10);
    ck_assert(code > 0 && strtol(figures, NULL, 10) == 0);
    return code + data;
}

static const char *const compilers[] = {"gcc", "clang"};

START_TEST(it_is_at_most_112_kb_and_has_no_global_state)
{
    ck_assert_int_le(size_of(compilers[_i], RUNTIME_FILE), 112 * 1024);
}
END_TEST

static void write_runtime_for(oit_technique technique)
{
    int count = 0;
    const oitc_file *files = oitc_runtime_files_for(1U << technique, &count);
    for (int i = 0; i < count; i++)
        write_text(files[i].name, files[i].bytes.data);
}

/* The gate admits only what it has seen draw right. */
START_TEST(a_runtime_for_one_technique_draws_with_it)
{
    write_runtime_for(_i);
    expect_status(
        run("cc", "-std=c99", "-Wall", "-Werror", "-shared", "-fPIC", "oit.c", "-o", "oit.so"), 0);
    void *library = dlopen("./oit.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    oit_context *(*create)(const oit_desc *);
    set_function(create, dlsym(library, "oit_create"));
    const oit_status *(*get_status)(const oit_context *);
    set_function(get_status, dlsym(library, "oit_get_status"));
    ck_assert_ptr_nonnull(headless_create(&(HeadlessDesc){0}, NULL));
    oit_context *oit = create(&(oit_desc){.get_proc = headless_get_proc, .techniques = ~0U});
    unsigned admitted = get_status(oit)->techniques;
    ck_assert(admitted & 1U << _i);
    ck_assert(_i == OIT_EXACT || !(admitted & 1U << OIT_EXACT));
}
END_TEST

START_TEST(it_is_at_most_82_kb_with_weighted_alone)
{
    write_runtime_for(OIT_WEIGHTED);
    ck_assert_int_le(size_of("gcc", "oit.c"), 82 * 1024);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_is_strict_c99_links_alone_and_is_called_from_cpp);
    tcase_add_loop_test(tests, it_is_at_most_112_kb_and_has_no_global_state, 0,
                        COUNT_OF(compilers));
    tcase_add_loop_test(tests, it_is_cpp_too, 0, 4);
    tcase_add_loop_test(tests, a_runtime_for_one_technique_draws_with_it, OIT_EXACT,
                        OIT_TECHNIQUE_COUNT);
    tcase_add_test(tests, it_is_at_most_82_kb_with_weighted_alone);
}

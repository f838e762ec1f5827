/* Flags, exit codes, and what is printed. */
#include "project.h"

#include <string.h>

static const char *const bad_usages[] = {
    "",
    "a.mat",
    "-o build",
    "a.mat -o",
    "a.mat -o ''",
    "a.mat -o build -o other",
    "a.mat -o build --nonsense",
    "a.mat -o build --target es200",
    "a.mat -o build --target ,",
    "a.mat -o build --techniques peeled",
    "a.mat -o build --techniques ,",
    "a.mat -o build -j 0",
    "a.mat -o build -j two",
    "a.mat -o build -j 99999999999999999999",
    "a.mat -o build -D 1X",
    "a.mat -o build -D =1",
    "a.mat -o build --time-limit -1",
};

START_TEST(bad_usage_exits_2_and_writes_nothing)
{
    write_material("a.mat", "0.5");
    Run result = expect_status(run_shell("'%s' %s", oitc_path(), bad_usages[_i]), 2);
    assert_contains(result.errors, "usage: oitc");
    ck_assert_str_eq(result.output, "");
    ck_assert(!file_exists("build"));
}
END_TEST

START_TEST(version_is_the_runtimes)
{
    char *version = oitc_passes("--version").output;
    ck_assert_int_eq(strncmp(version, "oitc ", 5), 0);
    version[strcspn(version, "\n")] = '\0';
    const char *header = read_text(SOURCE_FOLDER "/runtime/oit.h");
    const char *line = format_text("#define OIT_VERSION \"%s\"", version + 5);
    assert_contains(header, line);
}
END_TEST

START_TEST(every_option_is_in_the_manual)
{
    const char *page = read_text(SOURCE_FOLDER "/docs/command.md");
    const char *man = run_shell("tr -d '\\\\' <'%s/docs/oitc.1.in'", SOURCE_FOLDER).output;
    char *help = oitc_passes("--help").output;
    ck_assert_int_ge(count_text(help, " --"), 14);
    for (const char *word = strtok(help, " \n"); word; word = strtok(NULL, " \n")) {
        if (strncmp(word, "--", 2) == 0) {
            assert_contains(page, word);
            assert_contains(man, word);
        }
    }
}
END_TEST

START_TEST(one_line_a_material)
{
    write_material("glass.mat", "0.5");
    write_material("stone.mat", "1.0");
    Run result = oitc_passes("glass.mat", "-o", "deep/in/build", "stone.mat");
    ck_assert_int_eq(count_text(result.output, "\n"), 2);
    ck_assert_ptr_eq(strstr(result.output, "glass: oit ("), result.output);
    assert_contains(result.output, "\nstone: opaque (");
    ck_assert_str_eq(result.errors, "");
    const char *files = contents_of("deep/in/build");
    const char *expected[] = {" glass.json\n", " glass.h\n", " stone.h\n", " oit.h\n", " oit.c\n"};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_contains(files, expected[i]);
}
END_TEST

START_TEST(explain_adds_reasons_and_quiet_removes_all)
{
    write_material_with("a.mat", "", "", "0.5");
    write_text("rules.lua",
               "rule('first', function(m) return { doubleSided = true, why = 'one' } end)\n"
               "rule('second', function(m) return { class = 'direct', why = 'two' } end)\n");
    Run brief = oitc_passes("a.mat", "-o", "build", "--rules", "rules.lua");
    Run full = oitc_passes("a.mat", "-o", "build", "--rules", "rules.lua", "--explain");
    ck_assert_int_eq(count_text(brief.output, "\n"), 1);
    ck_assert_ptr_eq(strstr(full.output, brief.output), full.output);
    assert_contains(full.output, "first");
    assert_contains(full.output, "second");
    ck_assert_str_eq(oitc_passes("a.mat", "-o", "build", "--quiet").output, "");
}
END_TEST

START_TEST(flags_reach_the_shader)
{
    write_text("shared/alpha.glsl", "const float alpha = HALF * float(ONE);\n");
    write_material_with("a.mat", "", "#include \"alpha.glsl\"", "alpha");
    oitc_passes("a.mat", "-obuild", "-Ishared", "-D", "HALF=0.4375", "-DONE", "--target",
                "ES100, gl330");
    const char *header = read_text("build/a.h");
    const char *manifest = read_text("build/a.json");
    assert_contains(header, "0.4375");
    assert_contains(manifest, "\"es100\"");
    assert_contains(manifest, "\"gl330\"");
    assert_lacks(manifest, "\"es300\"");
}
END_TEST

START_TEST(fewer_techniques_give_fewer_variants_and_a_smaller_runtime)
{
    write_material("a.mat", "0.5");
    oitc_passes("a.mat", "-o", "build");
    ck_assert(file_exists("build/a.es300.shade.frag"));
    oitc_passes("a.mat", "-o", "build", "--techniques", "Weighted");
    ck_assert(!file_exists("build/a.es300.shade.frag"));
    ck_assert(file_exists("build/a.es300.weighted.frag"));
    write_text("main.c", "#include \"a.h\"\n#include <stdio.h>\nint main(void) {\n"
                         "  for (int i = OIT_EXACT; i < OIT_TECHNIQUE_COUNT; i++)\n"
                         "    if (oit_technique_name(i)) puts(oit_technique_name(i));\n}\n");
    Run names = expect_status(run_shell("cc -Ibuild main.c build/oit.c && ./a.out"), 0);
    ck_assert_str_eq(names.output, "weighted\nsorted\n");

    ck_assert_str_eq(oitc_passes("a.mat", "-o", "build").errors, "");
    oitc_passes("a.mat", "-o", "clean");
    expect_status(run("diff", "-r", "-x", ".oitc", "build", "clean"), 0);
}
END_TEST

START_TEST(bad_input_exits_1_with_a_caret)
{
    write_broken_material("a.mat");
    Run result = oitc_fails("a.mat", "-o", "build", "--quiet");
    ck_assert_ptr_eq(strstr(result.errors, "a.mat:5:"), result.errors);
    ck_assert_int_eq(count_text(result.errors, ": error: "), 1);
    assert_contains(result.errors, "^");
    ck_assert(!file_exists("build/oit.c"));
    result = oitc_fails("missing.mat", "-o", "build");
    assert_contains(result.errors, "missing.mat");
}
END_TEST

START_TEST(werror_fails_a_material_that_warns_even_if_it_was_built)
{
    write_materials(2);
    write_text("rules.lua", "rule('nag', function(m) if m.name == 'm001' then warn('hm') end end)");
    oitc_passes("materials", "-o", "build", "--rules", "rules.lua");
    Run result = oitc_fails("materials", "-o", "build", "--rules", "rules.lua", "--werror");
    assert_contains(result.errors, "hm [warnings are errors]");
    assert_lacks(result.errors, "warning:");
    oitc_fails("materials", "-o", "strict", "--rules", "rules.lua", "--werror");
    ck_assert(file_exists("strict/m000.h") && !file_exists("strict/m001.h"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bad_usage_exits_2_and_writes_nothing, 0, COUNT_OF(bad_usages));
    tcase_add_test(tests, version_is_the_runtimes);
    tcase_add_test(tests, every_option_is_in_the_manual);
    tcase_add_test(tests, one_line_a_material);
    tcase_add_test(tests, explain_adds_reasons_and_quiet_removes_all);
    tcase_add_test(tests, flags_reach_the_shader);
    tcase_add_test(tests, fewer_techniques_give_fewer_variants_and_a_smaller_runtime);
    tcase_add_test(tests, bad_input_exits_1_with_a_caret);
    tcase_add_test(tests, werror_fails_a_material_that_warns_even_if_it_was_built);
}

/* A rebuild does no needless work, and always ends as a clean build would. */
#include "project.h"

#include <stb_image_write.h>
#include <string.h>
#include <unistd.h>

static void write_texture(const char *path, unsigned char alpha)
{
    const unsigned char texels[] = {9, 9, 9, alpha, 9, 9, 9, alpha};
    ck_assert(stbi_write_png(path, 2, 1, 4, texels, 0));
}

static void write_project(void)
{
    write_text("second/alpha.glsl", "const float alpha = 0.5;\n");
    write_text("first/other.txt", "");
    write_material_with("art/included.mat", "", "#include \"alpha.glsl\"", "alpha * SCALE");
    write_texture("art/base.png", 255);
    for (int i = 0; i < 2; i++)
        write_material_with(format_text("art/textured%d.mat", i),
                            "parameters : { base : { file : \"base.png\" } }",
                            "uniform sampler2D base; in vec2 v_uv;", "texture(base, v_uv).a");
    write_text("rules.lua", "rule('none', function(m) end)\n");
}

static Run build(const char *folder, const char *flags)
{
    return expect_status(run_shell("'%s' art -o %s -j1 -I first -I second --rules rules.lua %s",
                                   oitc_path(), folder, flags),
                         0);
}

static void assert_as_clean(const char *flags)
{
    Run rebuilt = build("build", flags);
    remove_tree("clean");
    Run clean = build("clean", flags);
    ck_assert_str_eq(rebuilt.output, clean.output);
    ck_assert_str_eq(rebuilt.errors, clean.errors);
    expect_status(run("diff", "-r", "-x", ".oitc", "build", "clean"), 0);
}

/* Each compile rewrites its record. */
static char *records_of(const char *folder)
{
    return stamps_of(format_text("%s/.oitc", folder));
}

static const char plain[] = "-DSCALE=1.0";

typedef struct Change {
    const char *command, *flags;
} Change;

static const Change changes[] = {
    {"sed -i s/0.25/0.75/ art/included.mat", plain},
    {"echo 'const float alpha = 1.0;' >second/alpha.glsl", plain},
    {"cp -p second/alpha.glsl old; echo 'const float alpha = 0.7;' >second/alpha.glsl;"
     "touch -r old second/alpha.glsl",
     plain},
    {"echo 'const float alpha = 1.0;' >first/alpha.glsl", plain},
    {"echo 'const float alpha = 1.0;' >art/alpha.glsl", plain},
    {"cp clear.png art/base.png", plain},
    {"ln -sf ../clear.png art/base.png", plain},
    {"echo 'rule(\"all\", function(m) return { class = \"direct\" } end)' >rules.lua", plain},
    {"sed -i 's/material {/material { name : renamed/' art/included.mat", plain},
    {"sed -i 's/material {/material { name : INCLUDED/' art/included.mat", plain},
    {"true", "-DSCALE=0.5"},
    {"true", "-DSCALE=1.0 --target gl330"},
};

START_TEST(a_change_to_an_input_is_seen)
{
    write_project();
    write_texture("clear.png", 100);
    build("build", plain);
    const char *before = contents_of("build");
    expect_status(run_shell("%s", changes[_i].command), 0);
    assert_as_clean(changes[_i].flags);
    ck_assert(strcmp(contents_of("build"), before) != 0);
}
END_TEST

/* Files older than two seconds are known by their stamps, not read. */
START_TEST(a_change_to_an_old_input_is_seen)
{
    write_project();
    write_texture("clear.png", 100);
    sleep(3);
    build("build", plain);
    expect_status(run_shell("%s; cp clear.png art/base.png", changes[2].command), 0);
    assert_as_clean(plain);
    const char *header = read_text("build/included.h");
    assert_contains(header, "0.7");
}
END_TEST

static const char *const damages[] = {
    "rm build/included.h",
    "rm build/oit.c",
    "echo >>build/oit.h",
    "printf X | dd of=build/included.json conv=notrunc",
    "for file in build/*.frag; do : >$file; done",
    "rm -r build/.oitc",
    "for file in build/.oitc/*; do truncate -s -9 $file; done; rm build/included.h",
    "for file in build/.oitc/*; do yes | head -c 900 >$file; done",
};

START_TEST(damage_to_the_output_is_mended)
{
    write_project();
    build("build", plain);
    expect_status(run_shell("%s", damages[_i]), 0);
    build("build", plain);
    assert_as_clean(plain);
}
END_TEST

START_TEST(nothing_changed_nothing_is_touched)
{
    write_project();
    write_text("rules.lua", "rule('nag', function(m) warn('said again') end)\n");
    sleep(3);
    Run first = build("build", plain);
    const char *files = stamps_of("build"), *records = records_of("build");
    Run second = build("build", plain);
    ck_assert(strcmp(stamps_of("build"), files) == 0);
    ck_assert_str_eq(records_of("build"), records);
    ck_assert_str_eq(second.output, first.output);
    ck_assert_str_eq(second.errors, first.errors);
    assert_contains(second.errors, "said again");
}
END_TEST

START_TEST(equal_output_is_not_written_again)
{
    write_project();
    build("build", plain);
    const char *files = stamps_of("build");
    expect_status(run_shell("echo '// a comment' >>art/included.mat"), 0);
    build("build", plain);
    remove_tree("build/.oitc");
    build("build", plain);
    ck_assert(strcmp(stamps_of("build"), files) == 0);
}
END_TEST

START_TEST(another_oitc_compiles_again)
{
    write_material("a.mat", "0.5");
    expect_status(run("cp", oitc_path(), "copy"), 0);
    expect_status(run("./copy", "a.mat", "-o", "build"), 0);
    const char *records = contents_of("build/.oitc");
    expect_status(run_shell("echo >>copy && ./copy a.mat -o build"), 0);
    ck_assert_str_ne(contents_of("build/.oitc"), records);
}
END_TEST

START_TEST(a_missing_include_that_becomes_unreadable_is_seen)
{
    write_project();
    build("build", plain);
    ck_assert_int_eq(symlink("alpha.glsl", "first/alpha.glsl"), 0);
    Run result =
        oitc_fails("art", "-o", "build", "-Ifirst", "-Isecond", "--rules=rules.lua", plain);
    assert_contains(result.errors, "first/alpha.glsl");
}
END_TEST

START_TEST(only_our_own_files_are_removed)
{
    write_material_with("a.mat", "name : old", "", "0.5");
    write_material("b.mat", "0.5");
    write_text("build/old.txt", "the user's");
    oitc_passes("a.mat", "b.mat", "-o", "build");
    write_text("build/old.h", "edited by hand");
    write_material_with("a.mat", "name : new", "", "0.5");
    oitc_passes("a.mat", "-o", "build");
    ck_assert_str_eq(run_shell("cd build && ls old*").output, "old.h\nold.txt\n");
    ck_assert(file_exists("build/b.json"));
}
END_TEST

START_TEST(any_series_of_edits_ends_as_a_clean_build)
{
    static const char *const alphas[] = {"0.5", "1.0", "alpha", "alpha * SCALE"};
    static const char *const headers[] = {"", "blending : additive", "options : [A]",
                                          "oit : false"};
    static const char *const includes[] = {"first/alpha.glsl", "art/alpha.glsl"};
    static const char *const flags[] = {plain, "-DSCALE=0.5", "-DSCALE=1.0 --target es300,es100"};
    Random random = {_i};
    write_project();
    const char *flag = plain;
    for (int step = 0; step < 10; step++) {
        const char *include = includes[random_below(&random, 2)];
        int file = random_below(&random, 3), kind = random_below(&random, 6);
        if (kind == 0)
            write_text(include, format_text("const float alpha = 0.%d;\n", step));
        else if (kind == 1)
            remove_tree(include);
        else if (kind == 2)
            flag = flags[random_below(&random, COUNT_OF(flags))];
        else
            write_material_with(format_text("art/m%d.mat", file),
                                format_text("name : n%d_%d, %s", file, random_below(&random, 2),
                                            headers[random_below(&random, COUNT_OF(headers))]),
                                "#include \"alpha.glsl\"",
                                alphas[random_below(&random, COUNT_OF(alphas))]);
        assert_as_clean(flag);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_change_to_an_input_is_seen, 0, COUNT_OF(changes));
    tcase_add_loop_test(tests, damage_to_the_output_is_mended, 0, COUNT_OF(damages));
    tcase_add_loop_test(tests, any_series_of_edits_ends_as_a_clean_build, 0, 3);
    tcase_add_test(tests, a_missing_include_that_becomes_unreadable_is_seen);
    tcase_add_test(tests, a_change_to_an_old_input_is_seen);
    tcase_add_test(tests, nothing_changed_nothing_is_touched);
    tcase_add_test(tests, equal_output_is_not_written_again);
    if (!is_port("windows") && !is_port("wasm")) /* for which it would copy a script */
        tcase_add_test(tests, another_oitc_compiles_again);
    tcase_add_test(tests, only_our_own_files_are_removed);
}

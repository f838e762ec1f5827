/* The zip, and the paths of Windows. Wine's drive Z: is the root folder, and C: is its own. */
#include "project.h"

#include <stdlib.h>
#include <string.h>

#define shell(...) expect_status(run_shell(__VA_ARGS__), 0)

/* With a drive and backslashes. */
static const char *on_drive(const char *path)
{
    char *whole = format_text("Z:%s/%s", (char *)keep(realpath(".", NULL)), path);
    for (char *slash = whole; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return whole;
}

static void unzip(void)
{
    shell("cmake -E tar xf '%s'/oitc-*.zip && mv oitc-* 'my tools'", PORTS_FOLDER);
}

#define C_COMPILER "x86_64-w64-mingw32-gcc-posix -std=c99"
#define CXX_COMPILER "x86_64-w64-mingw32-g++-posix"
#define STRICT " -pedantic -Wall -Wextra -Werror"

START_TEST(the_zip_does_the_main_job_and_mingw_builds_its_output)
{
    unzip();
    Run result = shell("wine 'my tools/bin/oitc.exe' 'my tools/share/oitc/materials/glass.mat' "
                       "-o build");
    assert_contains(result.output, "glass: oit");
    write_text("main.c", "#include \"glass.h\"\n#include <stdio.h>\nint main(void) {\n"
                         "    printf(\"%s %s\", glass_material.name, "
                         "oit_technique_name(OIT_WEIGHTED));\n}\n");
    shell(C_COMPILER STRICT " -c build/oit*.c");
    shell(C_COMPILER STRICT " -Ibuild main.c oit*.o -o c.exe");
    ck_assert_str_eq(shell("wine c.exe").output, "glass weighted");
    write_text("main.cpp", "#include \"oit_adopt.h\"\n#include \"oit_census.h\"\n"
                           "#include \"oit_ramp.h\"\n#include \"main.c\"\n");
    shell(CXX_COMPILER STRICT " -std=c++11 -static -Ibuild main.cpp oit*.o -o cxx.exe");
    ck_assert_str_eq(shell("wine cxx.exe").output, "glass weighted");
    shell(CXX_COMPILER " -static -Ibuild main.cpp -x c++ build/oit*.c -o all_cxx.exe");
    ck_assert_str_eq(shell("wine all_cxx.exe").output, "glass weighted");
}
END_TEST

START_TEST(the_zip_has_a_library_and_needs_only_windows)
{
    unzip();
    write_material("art/a.mat", "0.5");
    shell("%s '%s/tests/package/editor.c' -I'my tools/include' -L'my tools/lib' -loitc "
          "-o 'my tools/bin/editor.exe'",
          C_COMPILER, SOURCE_FOLDER);
    assert_contains(shell("wine 'my tools/bin/editor.exe' 'art\\a.mat'").output, "oit");
    Run libraries = shell("cd 'my tools/bin' && x86_64-w64-mingw32-objdump -p oitc.exe liboitc.dll "
                          "| grep 'DLL Name'");
    assert_contains(libraries.output, "KERNEL32.dll");
    assert_lacks(libraries.output, "lib");
    ck_assert(file_exists("my tools/share/doc/oitc/licences/glslang/LICENSE.txt"));
}
END_TEST

START_TEST(drives_backslashes_spaces_and_accents)
{
    write_text("shared 日本/alpha.glsl", "const float alpha = 0.5;\n");
    write_text("art é/near.glsl", "#include \"alpha.glsl\"\n");
    write_material_with("art é/vitré.mat", "", "#include \"near.glsl\"", "alpha");
    write_text("my rules/r.lua", "rule('path', function(m) warn(m.path) end)");
    shell("'%s' 'art é' -I 'shared 日本' --rules 'my rules/r.lua' -o linux", OITC_PROGRAM);

    Run result =
        oitc_passes(on_drive("art é/vitré.mat"), "-I", on_drive("shared 日本"), "--rules",
                    "my rules\\r.lua", "-o", on_drive("out ü/build/"), "--depfile", "deps\\a.d");
    assert_contains(result.errors, "../art é/vitré.mat");
    shell("diff -r -x .oitc linux 'out ü/build'");
    const char *depfile = read_text("deps/a.d");
    assert_contains(depfile, "\n  Z:/");
    assert_contains(depfile, "/shared\\ 日本/alpha.glsl");

    /* The same folders by other names: the file is no rival of itself, and leaves when deleted. */
    oitc_passes(".\\art é\\", format_text("\\\\?\\%s", on_drive("art é")), "-Ishared 日本", "-o",
                "out ü\\build");
    remove_tree("art é/vitré.mat");
    oitc_fails("art é", "-o", "out ü\\build");
    ck_assert(!file_exists("out ü/build/vitré.h"));
}
END_TEST

START_TEST(the_output_may_be_on_another_drive)
{
    write_material("art/a.mat", "0.5");
    write_material("art/b.mat", "0.5");
    const char *folder = format_text("%s/drive_c/other drive", getenv("WINEPREFIX"));
    remove_tree(folder);
    oitc_passes("art", "-o", "c:\\other drive\\build");
    remove_tree("art/b.mat");
    oitc_passes("art", "-o", "C:/other drive/build");
    ck_assert(file_exists(format_text("%s/build/a.h", folder)));
    ck_assert(!file_exists(format_text("%s/build/b.h", folder)));
}
END_TEST

START_TEST(letter_case_does_not_tell_files_apart)
{
    write_text("Art/Alpha.glsl", "const float alpha = 0.5;\n");
    write_material_with("Art/glass.mat", "name : glass", "#include \"ALPHA.GLSL\"", "alpha");
    Run result = oitc_passes("Art/glass.mat", "ART/GLASS.MAT", "art", "-o", "build");
    ck_assert_int_eq(count_text(result.output, "\n"), 1);
    const char *files = contents_of("build");
    oitc_passes("ART", "-o", "BUILD");
    ck_assert_str_eq(contents_of("build"), files);
    remove_tree("Art/glass.mat");
    oitc_fails("art", "-o", "Build");
    ck_assert(!file_exists("build/glass.h"));
}
END_TEST

START_TEST(it_expands_wildcards_itself)
{
    write_materials(3);
    Run result = oitc_passes("materials\\*.mat", "-DPRODUCT=a*b", "-o", "build");
    ck_assert_int_eq(count_text(result.output, "\n"), 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_zip_does_the_main_job_and_mingw_builds_its_output);
    tcase_add_test(tests, the_zip_has_a_library_and_needs_only_windows);
    tcase_add_test(tests, drives_backslashes_spaces_and_accents);
    tcase_add_test(tests, the_output_may_be_on_another_drive);
    tcase_add_test(tests, letter_case_does_not_tell_files_apart);
    tcase_add_test(tests, it_expands_wildcards_itself);
}

/* Every way to get oitc works in a folder far from the checkout. */
#include "support.h"

#define shell(...) expect_status(run_shell(__VA_ARGS__), 0)

static void write_material(const char *path, const char *header, const char *alpha)
{
    write_text(path, format_text("material { %s }\nfragment {\n%s\nout vec4 colour;\n"
                                 "void main() { colour = vec4(alpha); }\n}\n",
                                 header, alpha));
}

static void write_game(void)
{
    const char *folder = SOURCE_FOLDER "/tests/package";
    shell("cp -r '%s/game' 'my game' && cp '%s/editor.c' 'my game'", folder, folder);
    write_text("my game/game.c",
               "#include \"pane.h\"\n#include \"smoke.h\"\n#include <stdio.h>\n"
               "int main(void) {\n"
               "    int opaque = pane_material.shaders[0].material_class == OIT_CLASS_OPAQUE;\n"
               "    printf(\"%s %d %s\", opaque ? \"opaque\" : \"clear\",\n"
               "           smoke_material.shader_count, oit_technique_name(OIT_SORTED));\n"
               "}\n");
    write_text("my game/shaders/alpha.glsl", "const float alpha = 0.5 * SCALE;\n");
    write_material("my game/art/window.mat", "name : pane", "#include \"alpha.glsl\"");
    write_material("my game/more/smoke.mat", "", "const float alpha = 0.5;");
}

static const char *build_game(const char *expected)
{
    const char *log = shell("cmake --build out --parallel 2").output;
    ck_assert_str_eq(shell("out/game").output, expected);
    return log;
}

/* What is left is what the tool says of any project. */
static void assert_nothing_to_do(void)
{
    Run result = shell("cmake --build out 2>&1 | sed '/Built target\\|no work to do/d'");
    ck_assert_str_eq(result.output, "");
}

static void assert_build_fails(const char *message)
{
    Run result = run_shell("cmake --build out 2>&1");
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.output, message);
}

static void check_game(const char *configure_options)
{
    write_game();
    shell("cmake -S 'my game' -B out %s", configure_options);
    build_game("clear 2 sorted");
    shell("cd out/oitc/game_materials && test -f smoke.es300.weighted.frag && ! ls *.keys.frag");
    ck_assert_str_eq(shell("out/editor 'my game/more/smoke.mat'").output, "oit\n");

    write_text("my game/shaders/alpha.glsl", "const float alpha = 1.0;\n");
    build_game("opaque 2 sorted");
    const char *log = build_game("opaque 2 sorted");
    assert_lacks(log, "Building C");
    write_text("my game/art/alpha.glsl", "const float alpha = 0.25;\n");
    build_game("clear 2 sorted");
    write_material("my game/more/unused.mat", "", "const float alpha = 0.5;");
    log = build_game("clear 2 sorted");
    assert_lacks(log, "Building C");

    write_text("my game/art/alpha.glsl", "broken\n");
    assert_build_fails(": error: ");
}

static void check_main_job(const char *prefix)
{
    const char *glass = format_text("%s/share/oitc/materials/glass.mat", prefix);
    Run result = shell("'%s/bin/oitc' '%s' -o build", prefix, glass);
    assert_contains(result.output, "glass: oit");
    shell("cc -std=c99 -c build/oit.c");
    shell("'%s/bin/oitc-view' '%s' -o glass.png --size 64x64", prefix, glass);
    result = shell("file glass.png");
    assert_contains(result.output, "64 x 64");
}

static void install(void)
{
    shell("cmake --install '%s' --prefix \"$PWD/first\" && mv first moved", BINARY_FOLDER);
}

static const char *const generators[] = {"Ninja", "Unix Makefiles"};

START_TEST(find_package_rebuilds_what_changed)
{
    install();
    check_game(format_text("-G '%s' -DCMAKE_PREFIX_PATH=\"$PWD/moved\"", generators[_i]));
}
END_TEST

/* `calls` follow add_executable. main.c includes gone.h. */
static void write_lists(const char *calls)
{
    write_text("app/CMakeLists.txt",
               format_text("cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
                           "find_package(oitc REQUIRED)\nadd_executable(app main.c)\n%s\n",
                           calls));
}

static const char *build_app(const char *generator, const char *calls)
{
    install();
    write_text("app/main.c", "#include \"gone.h\"\nint main(void) { return 0; }\n");
    write_material("app/art/gone.mat", "", "const float alpha = 0.5;");
    write_material("app/art/kept.mat", "name : math", "const float alpha = 0.5;");
    write_lists(calls);
    shell("cmake -S app -B out -G '%s' -DCMAKE_PREFIX_PATH=\"$PWD/moved\"", generator);
    return shell("cmake --build out 2>&1").output;
}

START_TEST(a_deleted_material_fails_the_next_build)
{
    build_app(generators[_i], "oitc_add_materials(app art)");
    remove_tree("app/art/gone.mat");
    assert_build_fails("gone.h");
}
END_TEST

START_TEST(a_material_taken_off_the_list_fails_the_next_build)
{
    build_app(generators[_i], "oitc_add_materials(app art/gone.mat art/kept.mat)");
    write_lists("oitc_add_materials(app art/kept.mat)");
    assert_build_fails("gone.h");
}
END_TEST

START_TEST(a_build_with_nothing_to_do_prints_nothing)
{
    const char *model =
        "{\"asset\": {\"version\": \"2.0\"}, \"materials\": [{\"name\": \"Oak #2\"}]}";
    write_text("app/chair.gltf", model);
    write_text("app/Tom's.gltf", model);
    const char *log = build_app(generators[_i], "oitc_add_materials(app art chair.gltf)\n"
                                                "oitc_add_materials(app Tom's.gltf)");
    assert_contains(log, "warning: 'math' is built as");
    assert_contains(log, "is built as 'Tom's_Oak #2'");
    assert_nothing_to_do();
    write_text("app/main.c", "#include \"Oak #2.h\"\nint main(void) { return 0; }\n");
    shell("cmake --build out");
    write_text("app/chair.gltf", "{\"asset\": {\"version\": \"2.0\"}}");
    assert_build_fails("Oak #2.h");
    write_lists("oitc_add_materials(app art WERROR)");
    assert_build_fails("[warnings are errors]");
}
END_TEST

START_TEST(an_installed_tree_works_alone)
{
    install();
    check_main_job("moved");
    shell("export PKG_CONFIG_PATH=$(dirname $(find moved -name oitc.pc))\n"
          "cc '%s/tests/package/editor.c' $(pkg-config --cflags --libs oitc) -o editor &&\n"
          "LD_LIBRARY_PATH=$(pkg-config --variable=libdir oitc) \\\n"
          "    ./editor moved/share/oitc/materials/glass.mat &&\n"
          "test \"oitc $(pkg-config --modversion oitc)\" = \\\n"
          "    \"$($(pkg-config --variable=oitc oitc) --version)\"",
          SOURCE_FOLDER);
    Run symbols = shell("nm --dynamic --defined-only $(find moved -name liboitc.so)");
    ck_assert_int_eq(count_text(symbols.output, " oitc_"), count_text(symbols.output, "\n"));
    Run manual = shell("groff -man -ww -Tascii moved/share/man/man1/oitc.1");
    ck_assert_str_eq(manual.errors, "");
    assert_contains(manual.output, "oitc-view");
}
END_TEST

START_TEST(the_deb_holds_it_all)
{
    shell("cpack --config '%s/CPackConfig.cmake' -B \"$PWD\" && dpkg-deb -x oitc_*.deb root",
          BINARY_FOLDER);
    const char *depends = shell("dpkg-deb --field oitc_*.deb Depends").output;
    const char *needed[] = {"libc6", "libcjson1", "liblua5.4", "libegl1", "libgl1-mesa-dri"};
    for (int i = 0; i < COUNT_OF(needed); i++)
        assert_contains(depends, needed[i]);
    assert_lacks(depends, "-dev");
    check_main_job("root/usr");
}
END_TEST

START_TEST(fetch_content_builds_it_from_git)
{
    shell(
        "mkdir oitc && cd '%s' && cp -r CMakeLists.txt cmake compiler materials runtime techniques "
        "\"$OLDPWD/oitc\"",
        SOURCE_FOLDER);
    shell("cd oitc && git init -b main && git add . && "
          "git -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -m all");
    check_game("-G Ninja -DOITC_URL=\"file://$PWD/oitc\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, find_package_rebuilds_what_changed, 0, COUNT_OF(generators));
    tcase_add_loop_test(tests, a_deleted_material_fails_the_next_build, 0, COUNT_OF(generators));
    tcase_add_loop_test(tests, a_material_taken_off_the_list_fails_the_next_build, 0,
                        COUNT_OF(generators));
    tcase_add_loop_test(tests, a_build_with_nothing_to_do_prints_nothing, 0, COUNT_OF(generators));
    tcase_add_test(tests, an_installed_tree_works_alone);
    tcase_add_test(tests, the_deb_holds_it_all);
    tcase_add_test(tests, fetch_content_builds_it_from_git);
}

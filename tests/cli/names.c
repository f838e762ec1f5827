/* Two materials never share a name silently, in one run or in several. */
#include "project.h"

#include <string.h>

/* One material for each of the comma-separated names, with the red that tells the model. */
static void write_model(const char *path, const char *names, int red)
{
    const char *materials = "";
    char *list = format_text("%s", names);
    for (const char *name = strtok(list, ","); name; name = strtok(NULL, ","))
        materials = format_text("%s%s{\"name\": \"%s\", \"pbrMetallicRoughness\": "
                                "{\"baseColorFactor\": [0.%d, 0, 0, 1]}}",
                                materials, *materials ? ", " : "", name, red);
    write_text(path,
               format_text("{\"asset\": {\"version\": \"2.0\"}, \"materials\": [%s]}", materials));
}

static void assert_red(const char *material, int red)
{
    const char *header = read_text(format_text("build/%s.h", material));
    assert_contains(header, format_text("{0.%df, 0.0f, 0.0f, 1.0f}", red));
}

static void assert_headers_build_together(void)
{
    expect_status(run_shell("for header in build/*.h; do echo \"#include \\\"$header\\\"\"; done "
                            ">all.c && cc -fsyntax-only -Ibuild all.c"),
                  0);
}

static const struct {
    const char *first, *second, *cause;
} clashes[] = {
    {"glass", "glass", "writes too"},
    {"glass", "Glass", "letter case"},
    {"vitré", "VITRÉ", "letter case"},
    {"a-b", "a_b", "same names in C"},
    {"wet glass", "Wet.glass", "same names in C"},
};

START_TEST(the_later_of_two_mat_files_fails)
{
    write_material_with("a.mat", format_text("name : \"%s\"", clashes[_i].first), "", "0.5");
    write_material_with("b.mat", format_text("name : \"%s\"", clashes[_i].second), "", "1.0");
    oitc_passes("a.mat", "-o", "alone");
    const char *const runs[] = {"a.mat b.mat", "b.mat a.mat", "b.mat", "b.mat"};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        if (i == COUNT_OF(runs) - 1)
            remove_tree("build/.oitc");
        Run result = expect_status(run_shell("'%s' %s -o build", oitc_path(), runs[i]), 1);
        assert_contains(result.errors, "b.mat: error: it would write");
        assert_contains(result.errors, " a.mat writes");
        assert_contains(result.errors, clashes[_i].cause);
        ck_assert(strcmp(contents_of("build"), contents_of("alone")) == 0);
    }
}
END_TEST

START_TEST(a_file_of_the_same_name_in_another_folder_is_a_rival)
{
    write_material("old/glass.mat", "0.5");
    write_material("new/glass.mat", "1.0");
    oitc_passes("old", "-o", "build");
    const char *errors = oitc_fails("new", "-o", "build").errors;
    assert_contains(errors, "which old/glass.mat writes too");
    assert_contains(errors, "delete build/glass.json");
    remove_tree("build/glass.json");
    oitc_passes("new", "-o", "build");
    errors = oitc_fails("old", "-o", "build").errors;
    assert_contains(errors, "which new/glass.mat writes too");
}
END_TEST

static const struct {
    const char *paths[3], *names[3];
} families[] = {
    {{"chair.gltf", "table.gltf", "lamp.gltf"}, {"Wood", "table_Wood", "lamp_Wood"}},
    {{"chair/scene.gltf", "table/scene.gltf", "lamp/scene.gltf"},
     {"Wood", "table_scene_Wood", "lamp_scene_Wood"}},
    {{"chair.gltf", "table/scene.gltf", "lamp/scene.gltf"},
     {"Wood", "scene_Wood", "lamp_scene_Wood"}},
};

START_TEST(models_that_share_a_name_are_all_built_and_keep_their_names)
{
    const char *const *paths = families[_i].paths, *const *names = families[_i].names;
    for (int i = 0; i < 3; i++)
        write_model(paths[i], "Wood", 1 + i);
    Run together = oitc_passes(paths[0], paths[1], paths[2], "-o", "together");
    assert_contains(together.errors, format_text("'Wood' is built as '%s'", names[2]));
    const char *apart = "";
    for (int i = 0; i < 3; i++)
        apart = format_text("%s%s", apart, oitc_passes(paths[i], "-o", "build").output);
    ck_assert_str_eq(apart, together.output);
    expect_status(run("diff", "-r", "-x", ".oitc", "build", "together"), 0);
    assert_headers_build_together();

    /* In the other order, after edits: with the records, and then as in a fresh clone. */
    for (int red = 4; red <= 7; red += 3) {
        for (int i = 2; i >= 0; i--) {
            write_model(paths[i], "Wood", red + i);
            const char *output = oitc_passes(paths[i], "-o", "build").output;
            ck_assert_ptr_eq(strstr(output, format_text("%s: ", names[i])), output);
        }
        for (int i = 0; i < 3; i++)
            assert_red(names[i], red + i);
        remove_tree("build/.oitc");
    }
}
END_TEST

START_TEST(a_model_gives_way_to_a_mat_file_and_to_its_own_names)
{
    write_model("chair.gltf", "glass,chair_glass,Leg.1,Leg_1,string,É,é", 5);
    write_material("glass.mat", "0.5");
    Run result = oitc_passes("chair.gltf", "glass.mat", "-o", "build", "--werror");
    ck_assert_int_eq(count_text(result.output, "\n"), 8);
    ck_assert_int_eq(count_text(result.errors, "is built as"), 4);
    assert_contains(result.output, "\nchair_glass: opaque");
    assert_contains(result.output, "\nglass: oit");
    assert_red("material_string", 5);
    assert_red("chair_é", 5);
    assert_headers_build_together();
}
END_TEST

START_TEST(a_quiet_build_tells_a_new_name_once)
{
    write_model("a.gltf", "Wood", 1);
    write_model("b.gltf", "Wood", 2);
    const char *errors = oitc_passes("a.gltf", "b.gltf", "-o", "build", "-q").errors;
    assert_contains(errors, "b.gltf: note: 'Wood' is built as 'b_Wood'");
    const char *manifest = read_text("build/b_Wood.json");
    assert_contains(manifest, "\"originalName\":\t\"Wood\"");
    ck_assert_str_eq(oitc_passes("a.gltf", "b.gltf", "-o", "build", "-q").errors, "");
}
END_TEST

START_TEST(rules_know_a_renamed_material_by_its_own_name)
{
    write_model("a.gltf", "Wood", 1);
    write_model("b.gltf", "Wood", 2);
    write_text("rules.lua", "rule('wood', function(m)\n"
                            "  if m.name == 'Wood' then return { class = 'direct' } end end)\n");
    Run result = oitc_passes("a.gltf", "b.gltf", "-o", "build", "--rules", "rules.lua");
    assert_contains(result.output, "b_Wood: direct");
}
END_TEST

START_TEST(a_model_that_partly_fails_keeps_what_it_built)
{
    write_model("a/scene.gltf", "Wood,Bad", 1);
    write_model("b/scene.gltf", "Wood", 2);
    write_text("rules.lua", "rule('no', function(m) if m.name == 'Bad' then error('no') end end)");
    oitc_fails("a/scene.gltf", "-o", "build", "--rules", "rules.lua");
    oitc_fails("a/scene.gltf", "-o", "build", "--rules", "rules.lua");
    oitc_passes("b/scene.gltf", "-o", "build");
    assert_red("Wood", 1);
    assert_red("b_scene_Wood", 2);
}
END_TEST

/* Whatever was built before, each model's line names a header that holds its own colour. */
START_TEST(any_series_of_builds_keeps_models_apart)
{
    static const char *const paths[] = {"a.gltf", "b.gltf", "x/scene.gltf", "y/scene.gltf"};
    static const char *const names[] = {"Wood", "wood", "b_Wood", "Old-Oak", "Old_Oak"};
    const char *built_as[COUNT_OF(paths)] = {0};
    Random random = {_i};
    for (int step = 0; step < 12; step++) {
        int first = random_below(&random, COUNT_OF(paths)), count = 1 + random_below(&random, 2);
        const char *files = "";
        for (int i = 0; i < count; i++) {
            int model = (first + i) % COUNT_OF(paths);
            write_model(paths[model], names[random_below(&random, COUNT_OF(names))], 1 + model);
            files = format_text("%s %s", files, paths[model]);
        }
        char *lines = expect_status(run_shell("'%s' %s -o build", oitc_path(), files), 0).output;
        for (int i = 0; i < count; i++, lines = strchr(lines, '\n') + 1)
            built_as[(first + i) % COUNT_OF(paths)] =
                format_text("%.*s", (int)strcspn(lines, ":"), lines);
        int built_count = 0;
        for (int model = 0; model < COUNT_OF(paths); model++) {
            if (built_as[model])
                assert_red(built_as[model], 1 + model);
            built_count += built_as[model] != NULL;
        }
        ck_assert_int_eq(count_text(run_shell("ls build/*.json").output, "\n"), built_count + 1);
    }
    assert_headers_build_together();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_later_of_two_mat_files_fails, 0, COUNT_OF(clashes));
    tcase_add_loop_test(tests, models_that_share_a_name_are_all_built_and_keep_their_names, 0,
                        COUNT_OF(families));
    tcase_add_loop_test(tests, any_series_of_builds_keeps_models_apart, 0, 4);
    tcase_add_test(tests, a_file_of_the_same_name_in_another_folder_is_a_rival);
    tcase_add_test(tests, a_model_gives_way_to_a_mat_file_and_to_its_own_names);
    tcase_add_test(tests, a_quiet_build_tells_a_new_name_once);
    tcase_add_test(tests, rules_know_a_renamed_material_by_its_own_name);
    tcase_add_test(tests, a_model_that_partly_fails_keeps_what_it_built);
}

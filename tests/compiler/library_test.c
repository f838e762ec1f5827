/* liboitc as an editor uses it: from memory, and on several threads. */
#include "fixture.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Editor {
    const char *asked; /* every path, in order */
    int progress;
} Editor;

static int read_buffer(void *user, const char *path, char **data, size_t *size)
{
    Editor *editor = user;
    editor->asked = format_text("%s%s;", editor->asked, path);
    if (strcmp(path, "open/a.mat") == 0)
        *data = strdup("fragment { #include \"body.glsl\" }");
    else if (strcmp(path, "library/body.glsl") == 0)
        *data = strdup("out vec4 c; void main() { c = vec4(0.5); }");
    else
        return ENOENT;
    *size = strlen(*data);
    return 0;
}

static void count_progress(void *user)
{
    ((Editor *)user)->progress++;
}

START_TEST(every_file_comes_through_the_callback)
{
    Editor editor = {.asked = ""};
    const oitc_result *result = compile((oitc_desc){.path = "open/a.mat",
                                                    .include_folders = (const char *[]){"library"},
                                                    .include_folder_count = 1,
                                                    .read_file = read_buffer,
                                                    .progress = count_progress,
                                                    .user = &editor});
    ck_assert_str_eq(expect_material(result)->class_name, "oit");
    ck_assert_str_eq(editor.asked, "open/a.mat;open/body.glsl;library/body.glsl;");
    ck_assert_int_eq(result->dependency_count, 2);
    ck_assert_int_gt(editor.progress, 0);
}
END_TEST

START_TEST(a_bad_desc_is_an_error)
{
    write_text("test.mat", TINT_SHADER);
    assert_contains(expect_failure(compile((oitc_desc){0})), "path is not set");
    assert_contains(
        expect_failure(compile((oitc_desc){.path = "test.mat", .targets = ALL_TARGETS + 1})),
        "no target");
    assert_contains(expect_failure(compile((oitc_desc){.path = "."})), "cannot read");
    oitc_desc desc = {
        .path = "test.mat", .defines = (const char *[]){"A=1", "2B"}, .define_count = 2};
    assert_contains(expect_failure(compile(desc)), "'2B' is not a name");
    oitc_free(NULL);
}
END_TEST

START_TEST(warnings_can_be_errors)
{
    write_text("test.mat", "material { name : math }" TINT_SHADER);
    ck_assert_int_eq(compile((oitc_desc){.path = "test.mat"})->diagnostics->severity, OITC_WARNING);
    const oitc_result *result =
        compile((oitc_desc){.path = "test.mat", .warnings_are_errors = true});
    assert_contains(expect_failure(result), "test.mat:1:");
    ck_assert_int_eq(result->diagnostics->severity, OITC_ERROR);
    ck_assert_int_eq(result->material_count, 0);
}
END_TEST

static const char *add_prefix(void *prefix, const char *name)
{
    return format_text("%s%s", (const char *)prefix, name);
}

START_TEST(the_caller_can_rename_a_material)
{
    write_text("test.mat", TINT_SHADER);
    const oitc_material *material = expect_material(
        compile((oitc_desc){.path = "test.mat", .rename = add_prefix, .user = "a/"}));
    ck_assert_str_eq(material->desc->name, "a_test");
    assert_contains(file_text(material, "a_test.h"), " a_test_material ");
    ck_assert_str_eq(json_at(manifest_of(material), "originalName"), "\"test\"");
    ck_assert_str_eq(json_at(manifest_of(material), "variants/0/vertex"), "\"a_test.es300.vert\"");
}
END_TEST

/* The same tokens in another place, stage or version must not be taken for what the cache holds. */
START_TEST(a_cache_changes_no_result)
{
    static const char *const texts[] = {
        "fragment { uniform float a; out vec4 c; void main() { c = vec4(a); } }",
        "\n\nfragment { uniform float a; out vec4 c;\nvoid main() { c = vec4(a); } }",
        "fragment { #version 330\nout vec4 c; void main() { c = vec4(0.5) * 1; } }",
        "fragment { #version 300 es\nout vec4 c; void main() { c = vec4(0.5) * 1; } }",
        "vertex { void main() { gl_Position; } } fragment { void main() { gl_Position; } }",
    };
    oitc_cache *cache = oitc_cache_create();
    for (int i = 0; i < 2 * COUNT_OF(texts); i++) {
        const oitc_result *fresh = compile_text(texts[i % COUNT_OF(texts)]);
        const oitc_result *cached = compile((oitc_desc){.path = "test.mat", .cache = cache});
        ck_assert_int_eq(fresh->ok, i % COUNT_OF(texts) < 3);
        ck_assert_str_eq(diagnostics_of(cached), diagnostics_of(fresh));
        if (fresh->ok)
            ck_assert_str_eq(json_at(manifest_of(cached->materials), "reasons"),
                             json_at(manifest_of(fresh->materials), "reasons"));
    }
    oitc_cache_destroy(cache);
}
END_TEST

static void *compile_on_thread(void *path)
{
    return oitc_compile(&(oitc_desc){.path = path, .targets = ALL_TARGETS});
}

START_TEST(threads_and_folders_give_the_same_bytes)
{
    const char *text = read_text(SOURCE_FOLDER "/tests/compiler/awkward/gl330_conversions.mat");
    pthread_t threads[3];
    for (int i = 0; i < COUNT_OF(threads); i++) {
        char *path = format_text("%s/a.mat", repeat_text("folder", i + 1));
        write_text(path, text);
        ck_assert_int_eq(pthread_create(&threads[i], NULL, compile_on_thread, path), 0);
    }
    const oitc_material *first = NULL;
    for (int i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        const oitc_material *material = expect_material(keep(result));
        first = first ? first : material;
        ck_assert_int_eq(material->file_count, first->file_count);
        for (int j = 0; j < first->file_count; j++)
            ck_assert_msg(strcmp(file_text(material, first->files[j].name),
                                 file_text(first, first->files[j].name)) == 0,
                          "%s differs", first->files[j].name);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_file_comes_through_the_callback);
    tcase_add_test(tests, a_bad_desc_is_an_error);
    tcase_add_test(tests, warnings_can_be_errors);
    tcase_add_test(tests, the_caller_can_rename_a_material);
    tcase_add_test(tests, a_cache_changes_no_result);
    tcase_add_test(tests, threads_and_folders_give_the_same_bytes);
}

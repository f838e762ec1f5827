/* The .mat reader: every key, and the ways in which people write them. */
#include "fixture.h"

#include <string.h>

static const cJSON *manifest_with(const char *header)
{
    return manifest_of(
        expect_material(compile_text(format_text("material { %s }" TINT_SHADER, header))));
}

START_TEST(keys_have_their_defaults)
{
    const cJSON *json = manifest_of(expect_material(compile_text(TINT_SHADER)));
    ck_assert_str_eq(json_at(json, "name"), "\"test\"");
    ck_assert_str_eq(json_at(json, "blending"), "\"alpha\"");
    ck_assert_str_eq(json_at(json, "alphaCutoff"), "0.5");
    ck_assert_str_eq(json_at(json, "solidAlpha"), "1");
    ck_assert_str_eq(json_at(json, "doubleSided"), "false");
    ck_assert_str_eq(json_at(json, "oit"), "true");
    ck_assert_str_eq(json_at(json, "separator"), "false");
    ck_assert_str_eq(json_at(json, "order"), "0");
}
END_TEST

static const struct {
    const char *header, *path, *expected;
} keys[] = {
    {"name : stained-glass", "name", "\"stained-glass\""},
    {"\"name\" : \"verre \\u00e9tam\xC3\xA9\"", "name", "\"verre \xC3\xA9tam\xC3\xA9\""},
    {"name : 007", "name", "\"007\""},
    {"BLENDING : Additive", "class", "\"additive\""},
    {"blending : 'masked', alpha_cutoff : .25", "cutoff", "0.25"},
    {"class : prepass, solidAlpha : 9e-1f", "solidAlpha", "0.9"},
    {"doubleSided : TRUE,", "variants/blend/state/cull", "\"none\""},
    {"oit : false /* no comma */\n tags : [a, \"b c\",]", "tags", "[\"a\",\"b c\"]"},
    {"oit : false", "class", "\"direct\""},
    {"separator : true", "separator", "true"},
    {"order : -3", "order", "-3"},
    {"options : FOG", "combinations/1/options", "[\"FOG\"]"},
    {"parameters : { TINT : [1, -2, 3.5, +4] }", "uniforms/tint/value", "[1,-2,3.5,4]"},
    {"parameters : { tint : { value : [0, 0, 0, 1], range : [0, 2], fixed : true } }",
     "uniforms/tint",
     "{\"name\":\"tint\",\"type\":\"vec4\",\"value\":[0,0,0,1],\"range\":[0,2],\"fixed\":true}"},
    {"blending : { source : ONE_MINUS_DST_COLOR, destination : one, equation : max, sourceAlpha : "
     "zero }",
     "variants/plain/state/blend",
     "{\"colorEquation\":32776,\"alphaEquation\":32776,\"sourceColor\":775,\"destinationColor\":1,"
     "\"sourceAlpha\":0,\"destinationAlpha\":1}"},
};

START_TEST(each_key_reaches_the_manifest)
{
    ck_assert_str_eq(json_at(manifest_with(keys[_i].header), keys[_i].path), keys[_i].expected);
}
END_TEST

START_TEST(an_order_is_a_whole_number)
{
    assert_contains(expect_failure(compile_text("material { order : 1.5 }" TINT_SHADER)),
                    "test.mat:1:20: error: 'order' must be a whole number");
}
END_TEST

START_TEST(textures_keep_what_the_host_needs)
{
    const oitc_material *material = expect_material(compile_text(
        "material { parameters : {\n"
        "  sheet : { frames : ['a.png', 'sub\\b.png'], region : [1, 2, 3, 4], dynamic : true,\n"
        "            filter : nearest, wrap : [clamp, mirror], srgb : true },\n"
        "  heat : { ramp : [[1, 0, 0], { at : 0.5, color : [0, 0, 1, 0.5] }] } } }\n"
        "fragment { uniform sampler2D extra[2], sheet, heat; out vec4 c;\n"
        "  void main() { c = texture(sheet, vec2(0)) * texture(heat, vec2(0)) + texture(extra[1], "
        "vec2(0)); } }"));
    const cJSON *json = manifest_of(material);
    ck_assert_str_eq(
        json_at(json, "uniforms/sheet/texture"),
        "{\"files\":[\"a.png\",\"sub\\\\b.png\"],\"region\":[1,2,3,4],\"minFilter\":9728,"
        "\"magFilter\":9728,\"wrapS\":33071,\"wrapT\":33648,\"srgb\":true,\"dynamic\":true}");
    ck_assert_str_eq(json_at(json, "uniforms/extra/unit"), "0");
    ck_assert_str_eq(json_at(json, "uniforms/sheet/unit"), "2");
    ck_assert_str_eq(json_at(json, "uniforms/heat/texture/ramp/3"), "1");
    ck_assert_str_eq(json_at(json, "uniforms/heat/texture/ramp/511"), "0.5");
    ck_assert_int_eq(material->image_count, 1);
    ck_assert_str_eq(material->images[0].path, "a.png");
}
END_TEST

START_TEST(shaders_can_be_files_and_the_header_plain_json)
{
    write_text("art/shaders/a b.frag", "out vec4 c; void main() { c = vec4(0.5); }");
    write_text("art/a.mat", "{ \"name\": \"pane\", \"fragment\": \"shaders/a b.frag\" }");
    const oitc_result *result = compile((oitc_desc){.path = "art/a.mat"});
    ck_assert_str_eq(expect_material(result)->name, "pane");
    ck_assert_int_eq(result->dependency_count, 2);
    ck_assert_str_eq(result->dependencies[1], "art/shaders/a b.frag");
}
END_TEST

START_TEST(a_parameter_may_name_a_uniform_that_a_define_leaves_out)
{
    const oitc_material *material =
        expect_material(compile_text("material { parameters : { fog : 1 } }\n"
                                     "fragment {\n#ifdef FOG\nuniform float fog;\n#endif\nout vec4 "
                                     "c; void main() { c = vec4(0.5); } }"));
    ck_assert_uint_eq(material->desc->parameter_size, 0);
}
END_TEST

static const char *const words[] = {
    "material", "{", "blending", ":", "premultiplied", ",", "parameters", ":", "{",    "tint",
    ":",        "[", "1",        ",", "0.5",           ",", "0",          ",", "0.25", "]",
    "}",        "}"};

/* The same header with other spaces, comments and line ends must give the same bytes. */
START_TEST(layout_does_not_change_the_result)
{
    static const char *const gaps[] = {" ",    "\t",      "\r\n",         "\r",
                                       "\n\n", "/* } */", " // \xE9 {\n", "\xC2\xA0"};
    Random random = {(uint64_t)_i};
    const char *clean = "", *varied = _i % 2 ? "\xEF\xBB\xBF" : "";
    for (int i = 0; i < COUNT_OF(words); i++) {
        clean = format_text("%s %s", clean, words[i]);
        varied =
            format_text("%s%s%s", varied, gaps[random_below(&random, COUNT_OF(gaps))], words[i]);
    }
    const char *expected =
        file_text(expect_material(compile_text(format_text("%s" TINT_SHADER, clean))), "test.h");
    const char *actual =
        file_text(expect_material(compile_text(format_text("%s" TINT_SHADER, varied))), "test.h");
    ck_assert(strcmp(expected, actual) == 0);
}
END_TEST

/* Whatever is cut out of a material or dropped into it, it compiles or an error has a place. */
START_TEST(damaged_materials_get_placed_errors)
{
    static const char noise[] = "{}[]()\"',:;#\\/*\n=.x0\xFF";
    const char *whole = read_text(SOURCE_FOLDER "/tests/compiler/awkward/macros.mat");
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 50; round++) {
        char *text = format_text("%s", whole);
        for (int edits = 1 + random_below(&random, 3); edits > 0; edits--)
            text[random_below(&random, (int)strlen(whole))] =
                noise[random_below(&random, sizeof noise)];
        const oitc_result *result = compile_text(text);
        ck_assert_msg(result->ok ||
                          (result->diagnostic_count > 0 && result->diagnostics[0].line > 0),
                      "%s", text);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, keys_have_their_defaults);
    tcase_add_loop_test(tests, each_key_reaches_the_manifest, 0, COUNT_OF(keys));
    tcase_add_test(tests, an_order_is_a_whole_number);
    tcase_add_test(tests, textures_keep_what_the_host_needs);
    tcase_add_test(tests, shaders_can_be_files_and_the_header_plain_json);
    tcase_add_test(tests, a_parameter_may_name_a_uniform_that_a_define_leaves_out);
    tcase_add_loop_test(tests, layout_does_not_change_the_result, 0, 10);
    tcase_add_loop_test(tests, damaged_materials_get_placed_errors, 0, 6);
}

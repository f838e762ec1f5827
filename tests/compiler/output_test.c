/* What is emitted: the header as strict C and C++, the manifest, and the shaders' files. */
#include "fixture.h"

#include <string.h>

static void write_files(const oitc_file *files, int count)
{
    for (int i = 0; i < count; i++)
        write_bytes(files[i].name, files[i].bytes.data, files[i].bytes.size);
}

static void write_output(const oitc_material *material)
{
    int count = 0;
    const oitc_file *runtime = oitc_runtime_files(&count);
    write_files(runtime, count);
    write_files(material->files, material->file_count);
}

#define STRICT "-pedantic -Wall -Wextra -Werror"

static const char awkward_material[] =
    "material { name : \"3d caf\xC3\xA9-glass\", options : [FOG], class : oit, parameters : {\n"
    "  register : [1, 2], count : -2147483648, mask : 4294967295, on : true,\n"
    "  \"lamps[1].power\" : { value : 1e-7, range : [0, 1] }, lamps_1_power : 3, turn : [[1, 2], "
    "[3, 4]],\n"
    "  sheet : { file : \"*/ \\\"?\?/\\\\ %%s.png\", dynamic : true }, heat : { ramp : [[1, 0, 0]] "
    "} } }\n"
    "fragment { #version 300 es\n"
    "  struct Lamp { float power; }; uniform Lamp lamps[2]; uniform Block { float member; };\n"
    "  uniform vec2 register; uniform highp int count; uniform highp uint mask; uniform bool on;\n"
    "  uniform float lamps_1_power; uniform mat2 turn; uniform sampler2D sheet, heat;\n"
    "  out vec4 c; void main() { %s } }";

static const char client[] =
    "#include \"3d caf\xC3\xA9-glass.h\"\n#include \"3d caf\xC3\xA9-glass.h\"\n#include <stdio.h>\n"
    "#define NAMED(name) m3d_cafxc3xa9_glass_##name\n"
    "int main(void) {\n"
    "  const oit_material_desc *desc = &NAMED(material);\n"
    "  NAMED(parameters) values = NAMED(defaults);\n"
    "  printf(\"%s|%g %d %u %d %g %g|%d %d\\n\", desc->name, values.register_[1], values.count, "
    "values.mask,\n"
    "         values.on, values.lamps_1_power, values.turn[2], (int)desc->parameter_size, "
    "M3D_CAFXC3XA9_GLASS_OPTION_FOG);\n"
    "  for (int i = 0; i < desc->uniform_count; i++)\n"
    "    if (desc->uniforms[i].texture && desc->uniforms[i].texture->files)\n"
    "      puts(desc->uniforms[i].texture->files[0]);\n"
    "  for (const char *const *piece = desc->shaders[3].fragment.body; *piece; piece++)\n"
    "    fputs(*piece, stdout);\n"
    "  return 0;\n}\n";

START_TEST(the_header_is_strict_c_and_cxx_and_holds_the_desc)
{
    static const char *const compilers[] = {"cc -std=c99", "c++ -std=c++11 -x c++"};
    write_text("test.mat",
               format_text(awkward_material, repeat_text("c += on ? vec4(1.0) : vec4(0.0);", 400)));
    const oitc_material *material = expect_material(compile(
        (oitc_desc){.path = "test.mat", .targets = ALL_TARGETS & ~(1u << OIT_TARGET_ES100)}));
    write_output(material);
    write_text("client.c", client);
    expect_status(run_shell("%s " STRICT " client.c -o client", compilers[_i]), 0);
    const char *expected = format_text(
        "3d caf\xC3\xA9-glass|2 -2147483648 4294967295 1 1e-07 3|44 1\n*/ \"?\?/\\ %%s.png\n%s",
        material->desc->shaders[3].fragment.body[0]);
    const char *printed = expect_status(run("./client"), 0).output;
    ck_assert_msg(strcmp(printed, expected) == 0, "%.300s", printed);
    ck_assert_uint_eq(material->desc->parameter_size, 44);
}
END_TEST

START_TEST(a_runtime_of_another_version_is_a_compile_error_that_names_both)
{
    write_output(expect_material(compile_text(TINT_SHADER)));
    write_text("client.c", "#include \"oit.h\"\n#undef OIT_VERSION\n#undef "
                           "OIT_VERSION_NAME\n#undef OIT_VERSION_NUMBER\n"
                           "#define OIT_VERSION \"9.8.7\"\n#define OIT_VERSION_NAME 9_8_7\n#define "
                           "OIT_VERSION_NUMBER 90807\n"
                           "#include \"test.h\"\n");
    const char *errors = expect_status(run("cc", "-c", "client.c"), 1).errors;
    assert_contains(errors, "from oitc " OIT_VERSION ", but oit.h is from oitc 9.8.7");
    assert_contains(errors, "but_runtime_from_9_8_7");
}
END_TEST

START_TEST(the_runtime_files_build_alone)
{
    write_output(expect_material(compile_text(TINT_SHADER)));
    expect_status(run_shell("cc -std=c99 " STRICT " -fsyntax-only oit*.c -x c test.h"), 0);
    ck_assert_str_eq(json_at(keep(cJSON_Parse(read_text("oit.json"))), "format"), "2");
}
END_TEST

START_TEST(slots_and_locations_are_the_same_under_every_option)
{
    const oitc_material *material = expect_material(compile_text(
        "material { options : [SKIN] }\n"
        "vertex {\n#ifdef SKIN\nin mat3 bones; uniform Bones { vec4 root; };\n#endif\n"
        "in vec2 a_uv; in vec3 place; layout(location = 1) in float size; in float unread;\n"
        "void main() { gl_Position = vec4(place, size) + a_uv.xyxy;\n"
        "#ifdef SKIN\ngl_Position.xyz *= bones;\n#endif\n} }" TINT_SHADER));
    const cJSON *json = manifest_of(material);
    ck_assert_str_eq(json_at(json, "attributes/place/location"), "0");
    ck_assert_str_eq(json_at(json, "attributes/size/location"), "1");
    ck_assert_str_eq(json_at(json, "attributes/a_uv/location"), "2");
    ck_assert_str_eq(json_at(json, "attributes/bones"),
                     "{\"name\":\"bones\",\"type\":\"mat3\",\"location\":3}");
    ck_assert_str_eq(json_at(json, "attributes/unread"), "absent");
    ck_assert_str_eq(json_at(json, "blocks"), "[{\"name\":\"Bones\",\"binding\":0}]");
    ck_assert_str_ne(file_text(material, "test.es300.vert"),
                     file_text(material, "test.es300.1.vert"));
}
END_TEST

START_TEST(the_stock_vertex_shader_writes_only_what_is_read)
{
    const oitc_material *material = expect_material(
        compile_text("fragment { in vec2 v_uv; out vec4 c; void main() { c = v_uv.xyxy; } }"));
    const char *file = file_text(material, "test.es300.vert");
    ck_assert(material->stock_vertex);
    assert_contains(file, "layout(location = 2) in vec2 a_uv;");
    assert_lacks(file, "v_normal");
    assert_lacks(material->desc->shaders[0].vertex.body[0], "layout");
}
END_TEST

static const struct {
    const char *code, *defined, *undefined;
} switches[] = {
    {"c = texture(t, vec2(0));", "OIT_OUTPUT c", "OIT_NO_DERIVATIVES"},
    {"c = vec4(fwidth(gl_FragCoord.x));", "OIT_OUTPUT c", "OIT_NO_DERIVATIVES"},
    {"c = textureLod(t, vec2(0), 0.0);", "OIT_NO_DERIVATIVES", "OIT_WRITES_DEPTH"},
    {"c = vec4(0.5); gl_FragDepth = 0.5;", "OIT_WRITES_DEPTH", "OIT_CUTOFF"},
};

START_TEST(the_head_says_what_the_shader_does)
{
    const char *text = format_text(
        "fragment { uniform sampler2D t; out vec4 c; void main() { %s } }", switches[_i].code);
    const char *head = expect_material(compile_text(text))->desc->shaders[0].fragment.head;
    assert_contains(head, switches[_i].defined);
    assert_lacks(head, switches[_i].undefined);
}
END_TEST

START_TEST(any_file_name_gives_a_safe_material_name)
{
    static const char *const names[][2] = {
        {"oit.mat", "material_oit"}, {"..mat", "_"}, {"a\"b\n\xFF.MAT", "a_b__"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        write_text(names[i][0], TINT_SHADER);
        const oitc_material *material = expect_material(compile((oitc_desc){.path = names[i][0]}));
        ck_assert_str_eq(json_at(manifest_of(material), "name"),
                         format_text("\"%s\"", names[i][1]));
    }
}
END_TEST

static const char *const taken_names[] = {"string", "Float",   "features", "time",
                                          "oitc",   "oit-set", "OIT.load"};

START_TEST(a_name_of_the_c_library_or_of_oitc_is_changed_with_a_warning)
{
    const char *name = taken_names[_i];
    const oitc_result *result = compile_text(format_text(
        "material { name : \"%s\", parameters : { tint : [1, 1, 1, 1] } }" TINT_SHADER, name));
    ck_assert_str_eq(expect_material(result)->name, format_text("material_%s", name));
    assert_contains(diagnostics_of(result), format_text("warning: '%s' is built as", name));
    write_output(result->materials);
    write_text("client.c", format_text("#include <string.h>\n#include <oitc.h>\n"
                                       "#include \"material_%s.h\"\n"
                                       "int main(void) { return (int)strlen(\"\"); }\n",
                                       name));
    expect_status(run_shell("cc " STRICT " -I. -I'%s/compiler/include' client.c", SOURCE_FOLDER),
                  0);
}
END_TEST

START_TEST(a_name_of_a_rare_header_stays_with_a_note)
{
    const oitc_result *result = compile_text("material { name : shadow }" TINT_SHADER);
    ck_assert_str_eq(expect_material(result)->name, "shadow");
    assert_contains(diagnostics_of(result), "note: some C libraries have a shadow.h");
}
END_TEST

/* The C library here says what its macros are. */
START_TEST(a_parameter_may_have_the_name_of_any_macro)
{
    write_text("libc.h", run_shell("printf '#include <%%s.h>\\n' assert complex ctype errno fenv "
                                   "float inttypes iso646 limits locale math setjmp signal stdarg "
                                   "stddef stdint stdio stdlib string time wchar wctype")
                             .output);
    char *macros = run_shell("cc -dM -E -D_GNU_SOURCE libc.h | cut -d' ' -f2 | grep -v '[(]\\|^_'"
                             " | grep -vx 'bool\\|true\\|false\\|not'")
                       .output;
    ck_assert_int_gt(count_text(macros, "\n"), 300);
    const char *uniforms = "uniform float ALPHA_MAX;", *parameters = "ALPHA_MAX : 2";
    for (const char *name = strtok(macros, "\n"); name; name = strtok(NULL, "\n")) {
        uniforms = format_text("%s uniform float %s;", uniforms, name);
        parameters = format_text("%s, %s : 1", parameters, name);
    }
    write_output(expect_material(
        compile_text(format_text("material { parameters : { %s } }\n"
                                 "fragment { %s out vec4 c; void main() { c = vec4(0.5); } }",
                                 parameters, uniforms))));
    write_text("client.c", "#include \"libc.h\"\n#include \"test.h\"\nint main(void) {\n"
                           "  return test_defaults.INT_MAX_ + test_defaults.ALPHA_MAX != 3 ||\n"
                           "         ENOSPC == 0;\n}\n");
    expect_status(run_shell("cc -D_GNU_SOURCE -Wall -Werror client.c && ./a.out"), 0);
    expect_status(run_shell("c++ -Wall -Werror -x c++ client.c && ./a.out"), 0);
}
END_TEST

START_TEST(two_uniforms_that_give_one_field_get_a_warning)
{
    const oitc_result *result = compile_text(
        "material { parameters : { \"sun.power\" : 1, sun_power : 2 } }\n"
        "fragment { struct Sun { float power; }; uniform Sun sun; uniform float sun_power;\n"
        "  out vec4 c; void main() { c = vec4(sun.power * sun_power); } }");
    assert_contains(diagnostics_of(result), "so 'sun_power' is the field 'sun_power_1'");
    assert_contains(file_text(expect_material(result), "test.h"), "sun_power; /* float sun.power");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_header_is_strict_c_and_cxx_and_holds_the_desc, 0, 2);
    tcase_add_test(tests, a_runtime_of_another_version_is_a_compile_error_that_names_both);
    tcase_add_test(tests, the_runtime_files_build_alone);
    tcase_add_test(tests, slots_and_locations_are_the_same_under_every_option);
    tcase_add_test(tests, the_stock_vertex_shader_writes_only_what_is_read);
    tcase_add_loop_test(tests, the_head_says_what_the_shader_does, 0, COUNT_OF(switches));
    tcase_add_test(tests, any_file_name_gives_a_safe_material_name);
    tcase_add_loop_test(tests, a_name_of_the_c_library_or_of_oitc_is_changed_with_a_warning, 0,
                        COUNT_OF(taken_names));
    tcase_add_test(tests, a_name_of_a_rare_header_stays_with_a_note);
    tcase_add_test(tests, a_parameter_may_have_the_name_of_any_macro);
    tcase_add_test(tests, two_uniforms_that_give_one_field_get_a_warning);
}

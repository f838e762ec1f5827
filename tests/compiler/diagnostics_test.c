/* In each material here, "@" marks where the error must point. */
#include "fixture.h"

#include <float.h>
#include <string.h>

#define HEADER(keys) "material { " keys " }" TINT_SHADER
#define FRAGMENT(code) "fragment {\nout vec4 c;\n" code "\n}"
#define MAIN(code) FRAGMENT("void main() {\n" code "\n}")
#define VERTEX(code) "vertex { " code " void main() { gl_Position = vec4(0); } }\n"

typedef struct Mistake {
    const char *text, *message;
    unsigned targets;
} Mistake;

enum { ES100 = 1 << OIT_TARGET_ES100 };

static const Mistake mistakes[] = {
    /* 4.10 would take these. */
    {"fragment {\n#version 450\nout vec4 c; void main() { float @buffer; c = vec4(1); } }",
     "buffer", 0},
    {"fragment {\n#version 450\nout vec4 c; @invariant in vec2 v_uv; void main() { c = v_uv.xyxy; "
     "} }",
     "'invariant'", 0},
    {HEADER("@blendng : alpha"), "unknown key 'blendng' in the material; did you mean 'blending'?",
     0},
    {HEADER("oit : true,\n@OIT : false"), "repeated key 'OIT'; it was first set on line 1", 0},
    {HEADER("blending : @addative"), "did you mean 'additive'?", 0},
    {HEADER("alphaCutoff : @128"), "from 0 to 1", 0},
    {HEADER("alphaCutoff : 0,@5"), "a fraction takes a point", 0},
    {HEADER("doubleSided : @maybe"), "true or false", 0},
    {HEADER("name @= glass"), "expected ':' after 'name'", 0},
    {HEADER("name : @\xE2\x80\x9Cglass\xE2\x80\x9D"), "curly quote", 0},
    {HEADER("name : @\"../up\""), "used for files", 0},
    {HEADER("name : @OIT"), "the runtime's files", 0},
    {HEADER("name : @\"caf\xE9\""), "UTF-8", 0},
    {HEADER("vertex : @\"shaders\\a.vert\""), "write / and not \\", 0},
    {HEADER("vertex : @absent.vert"), "cannot read 'absent.vert'", 0},
    {HEADER("fragment : @a.frag"), "both as a path and as a block", 0},
    {HEADER("options : [A, @A]"), "repeated option", 0},
    {HEADER("defines : { A : @\"1\\n#extension all : warn\" }"), "control character", 0},
    {HEADER("parameters : { @tnit : 1 }"), "no uniform 'tnit'; did you mean 'tint'?", 0},
    {HEADER("parameters : { @tint : [1, 1, 1] }"), "is vec4, which needs 4 numbers, not 3", 0},
    {HEADER("parameters : { tint : [1, 1, 1, @1e99] }"), "that a float can hold", 0},
    {HEADER("parameters : { @tint : { value : [1, 1, 1, 2], range : [0, 1] } }"),
     "outside its range", 0},
    {HEADER("parameters : { @tint : { file : a.png } }"), "needs a value, not a texture", 0},
    {"material { parameters : { @n : 0.5 } }" FRAGMENT("uniform int n; void main() {}"),
     "cannot hold 0.5", 0},
    {"@material { }", "no fragment shader", 0},
    {"@fragmnet { }", "did you mean 'fragment'?", 0},
    {"@fragment { void main() { }", "no closing '}'", 0},
    {TINT_SHADER "@fragment { }", "a second fragment block", 0},
    {"fragment {@ out vec4 c; }", "no main function", 0},
    {MAIN("\tc = /* \xC3\xA9 */ vec4(@missing);"), "'missing': undeclared identifier", 0},
    {MAIN("c = vec4(1.0)@\nc.a = 0.5;"), "expected ';'", 0},
    {FRAGMENT("@flaot x; void main() {}"), "'flaot' is not a type", 0},
    {MAIN("c = @absent(1.0, vec2(0.0));"), "'absent': no matching overloaded function", 0},
    {MAIN("c @= 1.0;"), "from 'const float' to 'out highp", 0},
    {MAIN("c.rgb = @tnit.rgb;\nc.a = tnit.a;\nc = tnit;"), "'tnit': undeclared identifier", 0},
    {MAIN("c = vec4(1.0,\nvec3(1.0), 1.0@);"), "too many arguments", 0},
    {MAIN("float @smooth = 1.0;"), "'smooth' is a keyword", 0},
    {FRAGMENT("float f(vec2 @flat) { return 1.0; } void main() {}"), "'flat' is a keyword", 0},
    {FRAGMENT("uniform sampler2D t; void main() { c = @texture2D(t, vec2(0)); }"),
     "GLSL ES 3.00 calls it 'texture'", 0},
    {"fragment { #version 300 es\nvoid main() { @gl_FragColor = vec4(1); } }",
     "declare an 'out vec4'", 0},
    {"fragment { #version 120\nvoid main() { gl_FragColor = @gl_Color; } }",
     "no fixed-function state", 0},
    {"@#version 300 es\nout vec4 c; void main() {}", "GLSL goes in", 0},
    {"@precision mediump float;", "GLSL goes in", 0},
    {"@# if this were a comment", "a comment starts with //", 0},
    {"material { parameters : { @\"w[0]\" : 1 } }" FRAGMENT("uniform float w[2]; void main() {}"),
     "write 'w', with a value for every element", 0},
    {HEADER("parameters : { tint : [1, 1, 1, @3.4028236e38] }"), "that a float can hold", 0},
    {MAIN("c = vec4@(1.0;"), "is not closed", 0},
    {MAIN("c = vec4(1.0 @\xE2\x88\x92 0.5);"), "is not part of GLSL", 0},
    {MAIN("float @oit_alpha;"), "reserved", 0},
    {MAIN("c = @oit_sceneColor(vec2(0));"), "separator : true", 0},
    {MAIN("#define BAD(x) x + wrong\nc = @BAD(c);"), "'wrong': undeclared", 0},
    {MAIN("#@error stop \"here\""), "#error stop \"here\"", 0},
    {MAIN("#include @\"absent.glsl\""), "cannot find 'absent.glsl'", 0},
    {MAIN("#@if 1"), "no #endif", 0},
    {MAIN("#if 1 + @)\n#endif"), "expected a value", 0},
    {"fragment { #version @470\n}", "unsupported #version", 0},
    {FRAGMENT("float @f();\nvoid main() { c = vec4(f()); }"), "'f'", 0},
    {"fragment { layout(location = 0) out vec4 a; layout(location = 0) out vec4 @b; void main() {} "
     "}",
     "'b' has the same location as 'a'", 0},
    {"fragment { layout(location = 7) out vec4 @c[2]; void main() {} }", "the locations 0 to 7", 0},
    {"fragment { void main() { int i = 1; @gl_FragData[i] = vec4(0.0); } }",
     "write an output's index as a number", 0},
    {"fragment { out @uvec4 id; void main() {} }", "must be a vec4", 0},
    {FRAGMENT("in vec2 @v_other; void main() { c.xy = v_other; }"),
     "the stock vertex shader writes only", 0},
    {FRAGMENT("in vec3 @v_uv; void main() {}"), "'v_uv' is vec3 here, but vec2 in the stock", 0},
    {VERTEX("out vec2 uv;") FRAGMENT("in vec2 a, @vu; void main() { c.xy = vu; }"),
     "does not write 'vu'", 0},
    {VERTEX("flat out vec2 uv;") FRAGMENT("in vec2 @uv; void main() {}"), "smooth here, but flat",
     0},
    {VERTEX("uniform vec2 u;") FRAGMENT("uniform vec2 @u[2]; void main() {}"),
     "vec2[2] here, but vec2", 0},
    {VERTEX("uniform B { vec2 a; };") FRAGMENT("uniform @B { vec2 b; }; void main() {}"),
     "other members", 0},
    {"fragment { #version 330\nin vec4 @gl_Color; out vec4 c; void main() {} }",
     "cannot be declared again", 0},
    {"fragment { #version 330\nuniform float @a = 1; out vec4 c; void main() {} }",
     "cannot initialise a uniform", 0},
    {"fragment { #version 330\nuniform @sampler1D t; out vec4 c; void main() { c = texture(t, "
     "0.5); } }",
     "the target es300 cannot", 0},
    {FRAGMENT("uniform vec3 @a_position; void main() {}"), "an attribute in the vertex shader", 0},
    {"vertex { #extension GL_ANGLE_multi_draw : require\nvoid main() { gl_Position = "
     "vec4(@gl_DrawID); } }" TINT_SHADER,
     "the target gl330 cannot", 1 << OIT_TARGET_GL330},
    {FRAGMENT("uniform sampler2D t; void main() { c = @texelFetch(t, ivec2(0), 0); }"),
     "the target es100 cannot", ES100},
    {FRAGMENT("uniform int n; void main() { @for (int i = 0; i < n; i++) c += 0.1; }"),
     "the target es100 cannot", ES100},
};

START_TEST(each_mistake_is_named_and_placed)
{
    const Mistake *mistake = &mistakes[_i];
    const char *mark = strchr(mistake->text, '@');
    int line = 1, column = 1;
    for (const char *cursor = mistake->text; cursor < mark; cursor++) {
        line += *cursor == '\n';
        column = *cursor == '\n' ? 1 : column + ((*cursor & 0xC0) != 0x80);
    }
    write_text("test.mat",
               format_text("%.*s%s", (int)(mark - mistake->text), mistake->text, mark + 1));
    const oitc_result *result =
        compile((oitc_desc){.path = "test.mat", .targets = mistake->targets});
    const char *text = expect_failure(result);
    assert_contains(text, format_text("test.mat:%d:%d: error: ", line, column));
    assert_contains(text, mistake->message);
    assert_lacks(text, "oitc_U");
    ck_assert_msg(result->diagnostic_count == 1, "%s", text);
}
END_TEST

START_TEST(an_error_in_an_include_shows_its_line_once)
{
    write_text("lib/light.glsl", "\n\tfloat light() { return dark; }\n");
    write_text(
        "test.mat",
        "material { options : [A, B] }\n" VERTEX(
            "\n#include \"lib/light.glsl\"\n") "fragment { #include \"lib/light.glsl\"\nout vec4 "
                                               "c; void main() { c = vec4(light()); } }");
    ck_assert_str_eq(
        expect_failure(compile((oitc_desc){.path = "test.mat", .targets = ALL_TARGETS})),
        "lib/light.glsl:2:25: error: 'dark': undeclared identifier\n"
        "\tfloat light() { return dark; }\n"
        "\t                       ^\n");
}
END_TEST

START_TEST(an_error_under_an_option_names_the_option)
{
    const char *text = expect_failure(
        compile_text("material { options : [A, B] }\n" MAIN("#ifdef B\nwrong;\n#endif")));
    assert_contains(text, "test.mat:6:1: error");
    assert_contains(text, "note: with B defined");
}
END_TEST

START_TEST(an_error_under_an_inferred_version_says_why)
{
    const char *text = expect_failure(
        compile_text("fragment { in vec2 v_uv; void main() { gl_FragColor = v_uv.xyxy; } }"));
    assert_contains(text, "note: with no #version, 'gl_FragColor' makes this shader GLSL ES 1.00");
}
END_TEST

START_TEST(separate_mistakes_are_each_reported)
{
    const oitc_result *result = compile_text(MAIN("c = vec4(one,\ntwo, 1.0, 1.0);\nfloat a = 1;"));
    assert_contains(expect_failure(result), "'two': undeclared");
    ck_assert_int_eq(result->diagnostic_count, 3);
}
END_TEST

START_TEST(an_alpha_that_is_never_set_gets_a_warning)
{
    assert_contains(diagnostics_of(compile_text(MAIN("c.rgb = vec3(1);"))),
                    "test.mat:4:1: warning: the alpha of 'c' is never set");
    assert_contains(
        diagnostics_of(compile_text("fragment { void main() { gl_FragColor.xyz = vec3(1); } }")),
        "the alpha of 'gl_FragColor' is never set");
    ck_assert_str_eq(diagnostics_of(compile_text(MAIN("c.rgb = vec3(1); c.w = 0.5;"))), "");
    ck_assert_str_eq(
        diagnostics_of(compile_text("material { blending : opaque }" MAIN("c.rgb = vec3(1);"))),
        "");
}
END_TEST

START_TEST(numbers_may_be_spelt_in_any_way)
{
    expect_material(compile_text(
        "fragment { layout(location = 0u) out vec4 c[0x1]; void main() { c[0] = vec4(1); } }"));
    const oitc_material *material = expect_material(
        compile_text(HEADER("parameters : { tint : [3.4028235e38, -3.402823466e+38, 0, 1] }")));
    ck_assert_float_eq(((const float *)material->desc->defaults)[0], FLT_MAX);
}
END_TEST

START_TEST(other_encodings_and_control_characters_are_explained)
{
    write_bytes("wide.mat", "\xFF\xFEm\0a\0t\0", 8);
    assert_contains(expect_failure(compile((oitc_desc){.path = "wide.mat"})), "UTF-16");
    assert_lacks(expect_failure(compile_text(MAIN("\x1B[2J"))), "\x1B");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_mistake_is_named_and_placed, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, an_error_in_an_include_shows_its_line_once);
    tcase_add_test(tests, an_error_under_an_option_names_the_option);
    tcase_add_test(tests, an_error_under_an_inferred_version_says_why);
    tcase_add_test(tests, separate_mistakes_are_each_reported);
    tcase_add_test(tests, an_alpha_that_is_never_set_gets_a_warning);
    tcase_add_test(tests, numbers_may_be_spelt_in_any_way);
    tcase_add_test(tests, other_encodings_and_control_characters_are_explained);
}

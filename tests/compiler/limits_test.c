/* Past a limit, the refusal names the file and the limit. Just below, the material compiles. */
#include "base/limits.h"
#include "fixture.h"

#include <stdio.h>

static const char *fragment(const char *globals, const char *statements)
{
    return format_text("fragment {\n%s\nout vec4 c; uniform float x;\nvoid main() {\n%s\n} }",
                       globals, statements);
}

static const char *nested(const char *open, const char *inner, const char *close, int depth)
{
    return format_text("%s%s%s", repeat_text(open, depth), inner, repeat_text(close, depth));
}

/* `format` gets i + 1, then i twice. */
static const char *numbered(const char *format, int count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    for (int i = 0; i < count; i++)
        fprintf(stream, format, i + 1, i, i);
    fclose(stream);
    return keep(text);
}

static void expect_limit(const char *text, const char *message)
{
    const char *diagnostics = expect_failure(compile_text(text));
    assert_contains(diagnostics, "test.mat");
    assert_contains(diagnostics, message);
}

START_TEST(source_size)
{
    expect_limit(fragment(repeat_text(" ", LIMIT_SOURCE_BYTES), ""), "size limit of 1 MB");
    expect_material(compile_text(fragment(repeat_text(" ", LIMIT_SOURCE_BYTES - 100), "")));
    expect_limit(fragment("#include \"/dev/zero\"", ""), "not a regular file");
}
END_TEST

START_TEST(nesting)
{
    expect_limit(format_text("material { tags : %s }", nested("[", "", "]", 100000)),
                 "limit of 128");
    expect_limit(fragment("", nested("(", "x", ")", 100000)), "limit of 128");
    expect_limit(fragment(format_text("#if %s\n#endif", nested("(", "1", ")", 100000)), ""),
                 "limit of 128");
    expect_limit(fragment(nested("#if 1\n", "", "#endif\n", 1000), ""), "limit of 128");
    expect_limit(fragment("#define F(a) a", nested("F(", "x", ")", 200)), "limit of 128");
    expect_material(compile_text(
        fragment("", format_text("c.a = %s;", nested("(", "x", ")", LIMIT_NESTING - 1)))));
}
END_TEST

START_TEST(long_expressions)
{
    expect_limit(fragment("", format_text("c.a = x%s;", repeat_text("+x", 100000))),
                 "limit of 4096 tokens");
    expect_limit(fragment("", format_text("x%s;", repeat_text(",x", 100000))),
                 "limit of 4096 tokens");
    expect_limit(fragment("", format_text("%s;", repeat_text("if (x > 0.0) ; else ", 3000))),
                 "limit of glslang's parser");
    expect_limit(fragment("", repeat_text("if (x > 0.5) c *= x;", 40000)),
                 "limit of 4096 branches");
    expect_material(
        compile_text(fragment("", repeat_text("if (x > 0.5) c *= x;", LIMIT_BRANCHES))));
    expect_material(compile_text(fragment("", format_text("c.a = x%s;", repeat_text("+x", 2000)))));
    expect_material(compile_text(
        fragment(format_text("const float table[] = float[](%s0.0);", numbered("%d.0,", 5000)),
                 "c.a = table[int(x)];")));
}
END_TEST

START_TEST(macros_that_multiply)
{
    expect_limit(fragment(numbered("#define M%d M%d M%d\n", 40), "M40"),
                 "macro expansion is over the limit");
    expect_limit(
        fragment(format_text("#define M0\n%s", numbered("#define M%d M%d M%d\n", 40)), "M40"),
        "macro expansion is over the limit");
    expect_limit(fragment("#define J(a) a##a\n#define D(a) J(a)", nested("D(", "x", ")", 40)),
                 "limit of 1024 characters");
}
END_TEST

START_TEST(includes_that_multiply)
{
    write_text("self.glsl", "#include \"./self.glsl\"\n");
    assert_contains(expect_failure(compile_text(fragment("#include \"self.glsl\"", ""))),
                    "includes itself");
    for (int i = 0; i < 30; i++)
        write_text(format_text("%d.glsl", i),
                   repeat_text(format_text("#include \"%d.glsl\"\n", i + 1), 2));
    write_text("30.glsl", "");
    assert_contains(expect_failure(compile_text(fragment("#include \"0.glsl\"", ""))),
                    "limit of 8 MB");
}
END_TEST

START_TEST(declarations_that_multiply)
{
    expect_limit(fragment(format_text("struct S0 { float a; };%s",
                                      numbered("struct S%d { S%d a; S%d b; };\n", 40)),
                          ""),
                 "limit of 65536 members");
    expect_limit(fragment("struct S { float a[300]; }; struct T { S b[300]; };", ""),
                 "limit of 65536 members");
    expect_limit(
        fragment("struct S { float m[4000]; }; S a, b;", repeat_text("if (a == b) c *= x;", 300)),
        "comparisons of arrays");
    expect_material(compile_text(
        fragment("float a[4000], b[4000];", repeat_text("if (a[0] == b[1]) c *= x;", 300))));
    expect_limit(fragment("float a[100000000], b[100000000];", "c = vec4(a == b);"),
                 "limit of 65536 elements");
    expect_limit(fragment("struct S { float a; }; uniform S many[50000];", ""), "limit of 4096");
    expect_limit(fragment(numbered("void f%d() {}\n", LIMIT_FUNCTIONS + 1), ""),
                 "limit of 2000 functions");
    expect_limit(fragment("", numbered("c.a += %d.0;\n", LIMIT_LITERALS + 1)),
                 "limit of 16384 different numbers");
}
END_TEST

START_TEST(options)
{
    expect_limit(format_text("material { options : [%s] }" TINT_SHADER, numbered("O%d,", 30)),
                 "limit of 8 (256 combinations)");
    const char *header =
        format_text("material { options : [%s] }", numbered("O%d,", LIMIT_OPTIONS));
    expect_limit(format_text("%s%s", header, fragment("", repeat_text("c.a += x;", 3000))),
                 "limit of 4000000 tokens");
    const oitc_material *material =
        expect_material(compile_text(format_text("%s" TINT_SHADER, header)));
    ck_assert_int_eq(material->desc->shader_count, 256);
    ck_assert_int_eq(material->file_count, expect_material(compile_text(TINT_SHADER))->file_count);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, source_size);
    tcase_add_test(tests, nesting);
    tcase_add_test(tests, long_expressions);
    tcase_add_test(tests, macros_that_multiply);
    tcase_add_test(tests, includes_that_multiply);
    tcase_add_test(tests, declarations_that_multiply);
    tcase_add_test(tests, options);
}

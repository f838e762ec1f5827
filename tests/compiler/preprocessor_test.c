#include "base/lexer.h"
#include "fixture.h"
#include "glsl/shader.h"

static bool preprocess_shader(Session *session, const char *text, Shader *shader)
{
    ShaderText source = {"main.glsl", text, strlen(text), {"main.glsl", 1, 1}};
    *shader = shader_start(session, STAGE_FRAGMENT, source.place);
    return shader_preprocess(shader, &source, NULL, NULL, 0);
}

/* The tokens with a space between each two, or the diagnostics. */
static const char *preprocess_with(oitc_desc desc, const char *text)
{
    Arena arena = {0};
    Session session = session_start(&arena, &desc);
    Shader shader;
    const char *result = "";
    if (!preprocess_shader(&session, text, &shader))
        result = format_text("%s", session.diagnostics.items[0].text);
    for (int i = 0; session.error_count == 0 && i < shader.tokens.count; i++)
        result = format_text("%s%s%s", result, i ? " " : "",
                             token_string(&arena, &shader.tokens.items[i]));
    arena_free(&session.scratch);
    arena_free(&arena);
    return result;
}

static const char *preprocess(const char *text)
{
    return preprocess_with((oitc_desc){0}, text);
}

static const struct {
    const char *text, *expected;
} expansions[] = {
    {"#define A B\n#define B A\nA B", "A B"},
    {"#define F(x) x F\nF(1)(2)", "1 F ( 2 )"},
    {"#define F(x, y) y x\nF((1, 2), F(3, 4))", "4 3 ( 1 , 2 )"},
    {"#define F(x) [x]\n#define G F\nG\n(1) F + F()", "[ 1 ] F + [ ]"},
    {"#define F (x)\nF", "( x )"},
    {"#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define N 4\nJ(vec, N) K(vec, N) J(, x) "
     "J(y, )",
     "vecN vec4 x y"},
    {"#define F(x) x\nF(\n#ifdef A\n1\n#else\n2\n#endif\n)", "2"},
    {"#define A 1\n#undef A\n#define A 2\n#define A 2\nA", "2"},
    {"#define LONG a \\\n b \\  \n c\nLO\\\nNG", "a b c"},
    {"#if 0\n#bogus 'x\n#if 1/0\n#endif\n#elif 1\na\n#elif 1\nb\n#else\nc\n#endif", "a"},
    {"#define HAS defined(GL_ES)\n#if HAS && !defined MISSING && MISSING == 0\nyes\n#endif", "yes"},
    {"#if 0 && 1 / 0 || 0x10 == 020\nyes\n#endif", "yes"},
    {"a /* \n */ b // c \\\n d\n__LINE__ __VERSION__", "a b 4 300"},
    {"#define N 20\n#line (N + 1) 3\n__LINE__\n__LINE__ __FILE__", "21 22 3"},
    {"#line 7 \"a.glsl\"\r\n#if __LINE__ == 7\n__LINE__\n#endif", "8"},
    {"#version 150\n#line 7\n__LINE__ __VERSION__", "8 150"},
    {"#version 100\na // c \\\n d __VERSION__", "a d 100"},
    {"#ifdef GL_OES_standard_derivatives\nvarying\n#endif\ngl_FragColor __VERSION__",
     "varying gl_FragColor 100"},
    {"#define gl_FragColor colour\ngl_FragColor __VERSION__", "colour 300"},
    {"#version 330 core\n#ifndef GL_ES\ndesktop\n#endif", "desktop"},
    {"a +\\\n= b <\\\n<\\\n= c +\\\n d __LINE__", "a += b <<= c + d 5"},
    {"1.e-3+0x1e+2 a<<=b", "1.e-3 + 0x1e + 2 a <<= b"},
};

START_TEST(macros_and_conditions_work_as_in_c)
{
    ck_assert_str_eq(preprocess(expansions[_i].text), expansions[_i].expected);
}
END_TEST

START_TEST(includes_are_sought_beside_the_file_then_in_order)
{
    write_text("one/a.glsl", "#include \"b.glsl\"\n#include <lib/c d.glsl>\n");
    write_text("one/b.glsl", "near");
    write_text("b.glsl", "wrong");
    write_text("two/a.glsl", "wrong");
    write_text("two/lib/c d.glsl", "\xEF\xBB\xBF#pragma once\r\nfar");
    oitc_desc desc = {.include_folders = (const char *[]){"one", "two/"},
                      .include_folder_count = 2};
    ck_assert_str_eq(preprocess_with(desc,
                                     "#include \"a.glsl\"\n#include \"one/../two/lib/c d.glsl\"\n"
                                     "#if 0\n#include \"absent.glsl\"\n#endif\nend"),
                     "near far end");
}
END_TEST

START_TEST(guarded_files_may_include_each_other)
{
    write_text("a.glsl", "#ifndef A\n#define A\n#include \"b.glsl\"\na\n#endif\n");
    write_text("b.glsl", "#ifndef B\n#define B\n#include \"a.glsl\"\nb\n#endif\n");
    ck_assert_str_eq(preprocess("#include \"a.glsl\"\n#include \"b.glsl\""), "b a");
}
END_TEST

START_TEST(the_caller_overrides_the_materials_defines)
{
    write_text("test.mat", "material { defines : { A : 1, B : 2.0, C : \"1.0 + 2.0\" } }\n"
                           "fragment { out vec4 c; void main() { c = vec4(A, B, C, D); } }");
    oitc_desc desc = {
        .path = "test.mat", .defines = (const char *[]){"A=7", "D"}, .define_count = 2};
    assert_contains(expect_material(compile(desc))->desc->shaders[0].fragment.body[0],
                    "vec4(7, 2.0, 1.0 + 2.0, 1)");
}
END_TEST

typedef struct Expression {
    const char *text;
    int value, level;
} Expression;

/* Small values, and brackets only where precedence needs them. */
static Expression random_expression(Random *random, int depth)
{
    static const char *const operators[] = {
        "||", "&&", "|", "^", "&", "==", "<=", ">", "+", "-", "*"};
    static const int levels[] = {0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8};
    int number = random_below(random, 7) - 2;
    if (depth == 0)
        return (Expression){format_text("%d", number), number, 9};
    Expression left = random_expression(random, depth - 1),
               right = random_expression(random, random_below(random, depth));
    int a = left.value, b = right.value, choice = random_below(random, COUNT_OF(operators));
    const int values[] = {a || b, a && b, a | b, a ^ b, a & b, a == b,
                          a <= b, a > b,  a + b, a - b, a * b};
    return (Expression){
        format_text("%s %s %s",
                    left.level < levels[choice] ? format_text("(%s)", left.text) : left.text,
                    operators[choice],
                    right.level <= levels[choice] ? format_text("(%s)", right.text) : right.text),
        values[choice], levels[choice]};
}

START_TEST(random_conditions_have_the_value_that_c_gives)
{
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        Expression expression = random_expression(&random, 3);
        const char *text =
            format_text("#if (%s) == %d\nsame\n#endif", expression.text, expression.value);
        ck_assert_msg(strcmp(preprocess(text), "same") == 0, "%s", text);
    }
}
END_TEST

/* Macros put tokens side by side that had no space between them. */
START_TEST(printed_text_reads_back_as_the_same_tokens)
{
    static const char *const pieces[] = {"+", "-", "/", "*",  "<", "=",
                                         "&", "x", "1", "2.", "e", "(x)"};
    Random random = {2};
    for (int round = 0; round < 300; round++) {
        const char *text = "#define F(a) a\n";
        for (int i = 0; i < 8; i++)
            text = format_text("%sF(%s)", text, pieces[random_below(&random, COUNT_OF(pieces))]);
        Arena arena = {0};
        oitc_desc desc = {0};
        Session session = session_start(&arena, &desc);
        Shader shader;
        ck_assert(preprocess_shader(&session, text, &shader));
        ck_assert_str_eq(preprocess(shader_print(&shader).body), preprocess(text));
        arena_free(&session.scratch);
        arena_free(&arena);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, printed_text_reads_back_as_the_same_tokens);
    tcase_add_loop_test(tests, macros_and_conditions_work_as_in_c, 0, COUNT_OF(expansions));
    tcase_add_test(tests, includes_are_sought_beside_the_file_then_in_order);
    tcase_add_test(tests, guarded_files_may_include_each_other);
    tcase_add_test(tests, the_caller_overrides_the_materials_defines);
    tcase_add_test(tests, random_conditions_have_the_value_that_c_gives);
}

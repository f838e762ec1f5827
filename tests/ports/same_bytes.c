/* A port writes and prints what the Linux build does. */
#include "project.h"

static Run assert_as_on_linux(const char *arguments, int status)
{
    remove_tree("build");
    remove_tree("linux");
    Run expected = expect_status(run_shell("'%s' %s -o build", OITC_PROGRAM, arguments), status);
    expect_status(run("mv", "build", "linux"), 0);
    Run result = expect_status(run_shell("'%s' %s -o build", oitc_path(), arguments), status);
    expect_status(run("diff", "-r", "-x", ".oitc", "linux", "build"), 0);
    write_text("expected", format_text("%s%s", expected.output, expected.errors));
    write_text("printed", format_text("%s%s", result.output, result.errors));
    expect_status(run("diff", "expected", "printed"), 0);
    return result;
}

static void copy_stock(void)
{
    expect_status(run("cp", "-r", SOURCE_FOLDER "/materials", SOURCE_FOLDER "/examples/rules", "."),
                  0);
}

START_TEST(the_stock_materials)
{
    copy_stock();
    Run result = assert_as_on_linux("materials --explain --target es300,gl330,es320,gl450", 0);
    assert_contains(result.output, "glass: oit");
    /* ES 1.00 cannot draw them all, and takes the others through SPIRV-Cross. */
    assert_as_on_linux("materials --target es100 --techniques weighted", 1);
}
END_TEST

START_TEST(a_model_with_rules)
{
    copy_stock();
    write_text(
        "art é/my model.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"textures\": [{\"source\": 0}],\n"
        " \"images\": [{\"uri\": \"../materials/textures/hair.png\"}], \"materials\": [\n"
        "  {\"name\": \"Vitré\", \"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\":\n"
        "   {\"baseColorFactor\": [0.1, 1e-7, 0.333333333, 0.96]}},\n"
        "  {\"name\": \"VITRÉ\", \"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\":\n"
        "   {\"baseColorTexture\": {\"index\": 0, \"extensions\": {\"KHR_texture_transform\":\n"
        "    {\"rotation\": 0.7, \"scale\": [3, 1e10]}}}}}]}\n");
    write_text("rules/tell.lua",
               "rule('tell', function(m)\n"
               "  warn(('%s %g %s %.9g'):format(m.path, m.alpha.min, 1 << 40, math.exp(0.5)))\n"
               "  if not pcall(error) then return { doubleSided = true, why = m.name } end\n"
               "end)\n");
    Run result = assert_as_on_linux(
        "'art é/my model.gltf' --explain --target es300,es100 --rules rules/tell.lua "
        "--rules rules/budget.lua --rules rules/foliage.lua --rules rules/antialiased.lua",
        0);
    assert_contains(result.errors, "../art é/my model.gltf");
    ck_assert(file_exists("build/Vitré.h"));
}
END_TEST

/* What is just within a limit needs the most stack; what is past one must be refused alike. */
START_TEST(input_at_the_limits)
{
    write_material("art/nested.mat",
                   format_text("%s0.5%s", repeat_text("abs(", 120), repeat_text(")", 120)));
    write_material("art/too_nested.mat",
                   format_text("%s0.5%s", repeat_text("(", 200), repeat_text(")", 200)));
    write_material_with("art/chained.mat", "", "uniform float x;",
                        format_text("%sx", repeat_text("x + ", 2000)));
    write_material_with("art/branches.mat", "",
                        format_text("float f(float x) { %s return x; }",
                                    repeat_text("if (x < 0.1) x = 0.2; else\n", 1000)),
                        "0.5");
    write_material_with("art/array.mat", "", "uniform float a[4294967297];", "a[0]");
    write_text("art/large.mat", repeat_text("// 16 bytes ...\n", (1 << 16) + 1));
    write_broken_material("art/broken.mat");
    Run result = assert_as_on_linux("art --time-limit 60", 1);
    assert_contains(result.output, "nested: ");
    assert_contains(result.output, "chained: ");
    assert_contains(result.errors, "file size limit");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_stock_materials);
    tcase_add_test(tests, a_model_with_rules);
    tcase_add_test(tests, input_at_the_limits);
}

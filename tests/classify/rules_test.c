/* Lua rules: what they see, what they can change, and what they cannot reach. */
#include "compile.h"
#include "png.h"

#include <string.h>
#include <unistd.h>

static const char leaf_header[] =
    "name : leaf, tags : [Foliage], alphaCutoff : 0.3, defines : { SIZE : 3 }, parameters : {"
    "base : \"mixed.png\", mask : { dynamic : true }, fade : { value : 1, range : [0.1, 1] } }";
static const char leaf_code[] = "colour = texture(base, v_uv) * fade;";

static const oitc_result *compile_leaf(const char *rules)
{
    write_stock_images();
    return compile_text(material_text(leaf_header, leaf_code), rules);
}

static const oitc_result *run_in_rule(const char *body)
{
    return compile_leaf(format_text("-- a comment\nrule('test', function(m)\n%s\nend)\n", body));
}

START_TEST(a_rule_sees_the_material)
{
    const oitc_result *result = run_in_rule(
        "print(m.name, m.path, m.class, m.blending, m.alphaCutoff == 0.3, m.tags.foliage,"
        "m.tags.bark, m.alpha.min, m.alpha.max, m.uniforms.tint.type, m.defines.SIZE,"
        "m.textures.base.hole, m.textures.base.solid, m.textures.mask.known,"
        "m.parameters.fade.range[1], m.oit, m.doubleSided)");
    assert_contains(all_diagnostics(result), "leaf test.mat prepass alpha true true nil 0.0 1.0 "
                                             "vec4 3 0.25 0.5 false 0.1 true false\n");
    assert_class(first_material(result), "prepass");
}
END_TEST

START_TEST(what_a_material_may_lack_is_nil)
{
    const oitc_result *result = run_in_rule(
        "print(m.vertex, m.defines.FOG, m.options.FOG, m.textures.bark, m.uniforms.sun,"
        "m.parameters.sun, m.parameters.base.value, m.parameters.fade.hole, m.textures.mask.file)");
    assert_contains(all_diagnostics(result), "nil nil nil nil nil nil nil nil nil\n");
}
END_TEST

START_TEST(paths_are_the_same_from_any_working_folder)
{
    /* The working folder, the material, and the rules. */
    static const char *const ways[][3] = {
        {"game", "art/trees/oak.mat", "art/policy/all.lua"},
        {"game/art/trees", "oak.mat", "../policy/all.lua"},
        {"game/art/policy", "./../trees//oak.mat", "all.lua"},
        {".", "link/art/trees/oak.mat", "game/art/policy/all.lua"}};
    write_text("game/art/trees/oak.mat", "material { fragment : '../bark.frag' }");
    write_text("game/art/bark.frag", "out vec4 c; void main() { c = vec4(1); }");
    write_text("game/art/policy/all.lua", "rule('r', function(m) print(m.path, m.fragment) end)");
    ck_assert_int_eq(symlink("game", "link"), 0);
    ck_assert_int_eq(chdir(ways[_i][0]), 0);
    const char *absolute = format_text("%s/%s", (char *)keep(getcwd(NULL, 0)), ways[_i][1]);
    for (int i = 0; i < 2; i++) {
        const oitc_result *result = compile_desc((oitc_desc){
            .path = i ? absolute : ways[_i][1], .rule_files = &ways[_i][2], .rule_file_count = 1});
        assert_contains(all_diagnostics(result), ": ../trees/oak.mat ../bark.frag\n");
    }
}
END_TEST

START_TEST(rules_run_in_order_and_join_the_reasons)
{
    write_stock_images();
    write_text("test.mat", material_text(leaf_header, leaf_code));
    write_text("late.lua",
               "\xEF\xBB\xBFrule('late', function(m)\r\n"
               "  if m.class == 'cutout' and m.doubleSided then\r\n"
               "    return { alphaCutoff = m.alphaCutoff / 2, why = 'thin\\nstems' }\r\n"
               "  end\r\nend)\r\n");
    const char *files[] = {SOURCE_FOLDER "/examples/rules/foliage.lua", "late.lua"};
    const oitc_result *result =
        compile_desc((oitc_desc){.path = "test.mat", .rule_files = files, .rule_file_count = 2});
    const oitc_material *material = first_material(result);
    assert_class(material, "cutout");
    ck_assert_float_eq(material->desc->shaders->cutoff, 0.2f);
    ck_assert(material->desc->double_sided);
    assert_contains(material->reasons[0], "rule 'foliage' (foliage.lua:3)");
    assert_contains(material->reasons[0], "foliage is cut out");
    assert_contains(all_reasons(material),
                    "rule 'late' (late.lua:1) sets alphaCutoff to 0.2: thin stems");
    int listed = 0;
    for (int i = 0; i < result->dependency_count; i++)
        listed += count_text(result->dependencies[i], ".lua");
    ck_assert_int_eq(listed, 2);
}
END_TEST

START_TEST(a_rule_reads_and_sets_the_order)
{
    const oitc_material *material =
        first_material(compile_text(material_text("order : 2", "colour = vec4(0.5);"),
                                    "rule('r', function(m) return { order = m.order - 5 } end)"));
    const char *manifest = material->files[material->file_count - 1].bytes.data;
    assert_contains(manifest, "\"order\":\t-3,");
}
END_TEST

START_TEST(the_header_class_outranks_a_rule)
{
    const oitc_material *material =
        first_material(compile_text(material_text("class : oit", "colour = vec4(1);"),
                                    "rule('r', function() return { class = 'opaque' } end)"));
    assert_class(material, "oit");
    assert_contains(all_reasons(material), "the header's own class stands");
}
END_TEST

START_TEST(as_declared_outranks_every_class)
{
    static const char *const cases[][2] = {{"prepass", ""},
                                           {"prepass", "class : cutout, oit : false"},
                                           {"cutout", "class : oit, blending : masked"},
                                           {"additive", "class : opaque, blending : additive"}};
    const char *rules = "rule('plain', function() return { asDeclared = true } end)\n"
                        "rule('later', function() return { class = 'opaque' } end)";
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const oitc_material *material =
            first_material(compile_text(material_text(cases[i][1], "colour = vec4(1);"), rules));
        assert_class(material, cases[i][0]);
        assert_contains(all_reasons(material), "rule 'plain' (rules.lua:1) sets asDeclared");
    }
}
END_TEST

START_TEST(alpha_to_coverage_is_for_cutouts)
{
    const char *turn_on = "rule('r', function(m) assert(m.alphaToCoverage == false) "
                          "return { alphaToCoverage = true } end)";
    const oitc_result *result =
        compile_text(material_text("blending : masked", "colour = tint;"), turn_on);
    const oitc_material *material = first_material(result);
    ck_assert_str_eq(all_diagnostics(result), "");
    assert_contains(material->files[material->file_count - 1].bytes.data,
                    "\"alphaToCoverage\":\ttrue");
    const char *text = material_text("alphaToCoverage : true", "colour = tint;");
    assert_contains(all_diagnostics(compile_text(text, NULL)),
                    "test.mat:1:12: note: 'alphaToCoverage' has no effect");
    const char *cut = "rule('r', function() return { class = 'cutout' } end)";
    ck_assert_str_eq(all_diagnostics(compile_text(text, cut)), "");
}
END_TEST

START_TEST(glass_that_opts_out_gets_a_warning)
{
    const char *opt_out = "rule('r', function() return { oit = false } end)";
    assert_contains(
        all_diagnostics(compile_text(material_text("separator : true", "colour = tint;"), opt_out)),
        "warning: a separator is always class oit");
    const char *tinted = "material { oit : false, blending : tinted }\n"
                         "fragment { layout(location = 0, index = 0) out vec4 light;\n"
                         "layout(location = 0, index = 1) out vec4 through;\n"
                         "void main() { light = vec4(0); through = vec4(1, 0, 0, 1); } }";
    assert_contains(all_diagnostics(compile_text(tinted, NULL)),
                    "test.mat:1:12: warning: with 'oit : false', 'test' passes all channels alike");
}
END_TEST

START_TEST(a_change_is_inferred_from_again)
{
    static const char *const cases[][2] = {
        {"opaque", "defines = { ALPHA = 1.0 }"},
        {"opaque", "parameters = { fade = { value = 1, fixed = true } }"},
        {"additive", "blending = 'additive'"},
        {"direct", "oit = false"},
        {"oit", "separator = true, blending = 'opaque', tags = { wet = true }"}};
    const char *text = material_text("defines : { ALPHA : fade }", "colour = vec4(ALPHA);");
    const char *rules = format_text("rule('r', function() return { %s } end)", cases[_i][1]);
    assert_class(first_material(compile_text(text, rules)), cases[_i][0]);
}
END_TEST

START_TEST(a_rule_runs_for_each_combination)
{
    const char *rules =
        "rule('r', function(m) if m.options.FAR then return { class = 'cutout' } end end)";
    const oit_material_desc *desc =
        first_material(compile_text(material_text("options : [FAR]", "colour = tint;"), rules))
            ->desc;
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(desc->shaders[i].material_class,
                         desc->shaders[i].options ? OIT_CLASS_CUTOUT : OIT_CLASS_OIT);
}
END_TEST

static const char *const failures[][3] = {
    {"error('no glass here')", "rules.lua:3:", "rule 'test' on 'leaf': no glass here"},
    {"error({})", "rules.lua:3:", "no message"},
    {"return m.textures.absent.hole", "rules.lua:3:", "attempt to index a nil value"},
    {"if m.clas == 'oit' then end", "rules.lua:3:", "has no key 'clas'; did you mean 'class'"},
    {"print(m.alpha.least)", "rules.lua:3:", "'alpha' has no key 'least'"},
    {"print(m.textures.base.holes)", "rules.lua:3:", "no key 'holes'; did you mean 'hole'"},
    {"print(m.parameters.fade.valeu)", "rules.lua:3:", "a parameter has no key 'valeu'"},
    {"print(m.uniforms.tint.size)", "rules.lua:3:", "a uniform has no key 'size'"},
    {"if then", "rules.lua:3:", "unexpected symbol"},
    {"\xC2\xA0return", "rules.lua:3:", "no-break spaces"},
    {"return { clas = 'oit' }", "rules.lua:2:", "did you mean 'class'"},
    {"return { class = 'glass' }", "rules.lua:2:", "'class' must be"},
    {"return { alphaCutoff = 0 / 0 }", "rules.lua:2:", "'alphaCutoff' must be"},
    {"return { options = { 'A' } }", "rules.lua:2:", "cannot change 'options'"},
    {"return { asDeclared = 1 }", "rules.lua:2:", "must be true or false"},
    {"return 'cutout'", "rules.lua:2:", "must return nothing, or a table"},
    {"local t = {} t.tags = t return t", "rules.lua:2:", "holds itself"},
    {"rule('inner', print)", "rules.lua:3:", "cannot define another"},
    {"io.open('test.mat')", "rules.lua:3:", "global 'io'"},
    {"os.time()", "rules.lua:3:", "global 'os'"},
    {"require('os')", "rules.lua:3:", "global 'require'"},
    {"load('return 1')", "rules.lua:3:", "global 'load'"},
    {"math.random()", "rules.lua:3:", "field 'random'"},
    {"string.format('%5p', 'a')", "rules.lua:3:", "differs from run to run"},
    {"while true do end", "rules.lua:3:", "time limit"},
    {"while true do pcall(function() while true do end end) end", "rules.lua:3:", "time limit"},
    {"local function f() return 1 + f() end f()", "rules.lua:", "error"},
    {"local s = 'x' while true do s = s .. s end", "rules.lua:2:", "memory limit"},
    {"(''):rep(1 << 60)", "rules.lua:3:", "memory limit"},
    {"('a'):rep(50):find(('a*'):rep(20) .. 'b')", "rules.lua:3:", "time limit"},
    {"local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end t[3] = 1 "
     "for i = 1, 1e9 do table.insert(t, 1, 0) end",
     "rules.lua:", "error"},
};

START_TEST(a_failing_rule_names_its_line)
{
    const oitc_result *result = run_in_rule(failures[_i][0]);
    ck_assert(!result->ok);
    ck_assert_int_eq(result->material_count, 0);
    assert_contains(all_diagnostics(result), failures[_i][1]);
    assert_contains(all_diagnostics(result), failures[_i][2]);
}
END_TEST

START_TEST(nothing_depends_on_addresses)
{
    const oitc_result *result = run_in_rule(
        "local seen, t = {}, { pear = 1, fig = 1, [2] = 1, [1] = 1, apple = 1 }\n"
        "for key in pairs(t) do seen[#seen + 1] = key t.pear = nil end\n"
        "for key in next, t do table.insert(seen, key) end\n"
        "local sizes = { 3, 1, 4, 1, 5 } table.sort(sizes, function(a, b) return a > b end)\n"
        "warn(table.concat(seen, ','), ' ', tostring(t), ('%s'):format(print), table.concat(sizes),"
        "  m.path:match('^(.-)%.(%w+)$'))");
    ck_assert(result->ok);
    assert_contains(all_diagnostics(result),
                    "rules.lua:7:1: warning: rule 'test' on 'leaf': "
                    "1,2,apple,fig,1,2,apple,fig tablefunction54311testmat\n");
}
END_TEST

static const oitc_result *compile_with_example(const char *name, const char *header,
                                               const char *code)
{
    return compile_text(material_text(header, code),
                        read_text(format_text(SOURCE_FOLDER "/examples/rules/%s.lua", name)));
}

START_TEST(the_examples_work)
{
    unsigned char alphas[64] = {[40] = 128};
    memset(alphas + 41, 255, 23);
    write_alphas("label.png", 8, 8, alphas);
    assert_class(
        first_material(compile_with_example("antialiased", "parameters : { base : \"label.png\" }",
                                            "colour = texture(base, v_uv);")),
        "cutout");
    write_stock_images();
    assert_class(
        first_material(compile_with_example("antialiased", "parameters : { base : \"holes.png\" }",
                                            "colour = texture(base, v_uv);")),
        "cutout");
    assert_contains(all_diagnostics(compile_with_example("budget", "", "colour = vec4(0.97);")),
                    "alpha is never under 0.97");
    ck_assert_str_eq(
        all_diagnostics(compile_with_example("budget", "blending : multiply", "colour = vec4(1);")),
        "");
    ck_assert(!compile_with_example("budget", "tags : [terrain]", "colour = tint;")->ok);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_rule_sees_the_material);
    tcase_add_test(tests, what_a_material_may_lack_is_nil);
    tcase_add_loop_test(tests, paths_are_the_same_from_any_working_folder, 0, 4);
    tcase_add_test(tests, rules_run_in_order_and_join_the_reasons);
    tcase_add_test(tests, a_rule_reads_and_sets_the_order);
    tcase_add_test(tests, the_header_class_outranks_a_rule);
    tcase_add_test(tests, as_declared_outranks_every_class);
    tcase_add_test(tests, alpha_to_coverage_is_for_cutouts);
    tcase_add_test(tests, glass_that_opts_out_gets_a_warning);
    tcase_add_loop_test(tests, a_change_is_inferred_from_again, 0, 5);
    tcase_add_test(tests, a_rule_runs_for_each_combination);
    tcase_add_loop_test(tests, a_failing_rule_names_its_line, 0, COUNT_OF(failures));
    tcase_add_test(tests, nothing_depends_on_addresses);
    tcase_add_test(tests, the_examples_work);
}

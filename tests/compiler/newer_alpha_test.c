/* The alpha analysis proves what it can of newer GLSL, and nothing that is not so. */
#include "fixture.h"

#define STORE "buffer Store { float value; uint count; };"

static const struct {
    const char *declarations, *code, *expected;
} cases[] = {
    /* What memory holds may change between two reads. */
    {STORE, "float a = value; value = 0.5; alpha = a == value ? 1.0 : 0.5;", "oit"},
    {"readonly " STORE, "float a = value; alpha = a == value ? 1.0 : 0.5;", "oit"},
    {STORE, "alpha = atomicAdd(count, 1) == atomicAdd(count, 1) ? 1.0 : 0.5;", "oit"},
    {"layout(r32f) uniform image2D image;",
     "float a = imageLoad(image, ivec2(0)).r; imageStore(image, ivec2(0), vec4(x));"
     "alpha = a == imageLoad(image, ivec2(0)).r ? 1.0 : 0.5;",
     "oit"},
    /* Stores leave the rest provable. */
    {STORE "layout(r32ui) uniform uimage2D image;",
     "value = x; atomicAdd(count, 1); imageAtomicOr(image, ivec2(0), 1); imageStore(image, "
     "ivec2(0), uvec4(1)); memoryBarrier();",
     "opaque"},
    {STORE, "alpha = value > 0.5 ? 1.0 : 0.0;", "cutout"},
    /* A double is no float. */
    {"uniform double d;", "alpha = d > double(3.5e38lf) ? 0.5 : 1.0;", "oit"},
    {"", "double n = 4096; n = n * n; alpha = n + (x > 0 ? 1 : 0) == n ? 1.0 : 0.5;", "oit"},
    {"uniform dvec2 d;", "c.rg = vec2(d * d);", "opaque"},
    /* Built-ins that write their arguments. */
    {"", "uint carry = 0; uaddCarry(uint(x), 7u, carry); alpha = 1.0 - 0.5 * carry;", "oit"},
    {"", "int e = 0; frexp(x, e); alpha = e == 0 ? 1.0 : 0.5;", "oit"},
    {"", "float a = 1; vec2 v = {a, a = 0.5}; alpha = v.x;", "oit"},
    /* Constants and new functions. */
    {"", "alpha = fma(step(0.5, x), 0.0, 1.0);", "opaque"},
    {"uniform sampler2D map;", "c = textureGather(map, vec2(x), 1) * (0.5 * 3.0);", "opaque"},
    {"layout(constant_id = 0) const bool SOLID = true;", "alpha = SOLID ? 1.0 : x;", "opaque"},
    {"layout(push_constant) uniform Push { float fade; } push;", "alpha = push.fade;", "oit"},
};

START_TEST(the_class_follows_from_the_code)
{
    write_text("test.mat",
               format_text("fragment {\n#version 450\nuniform float x; out vec4 c; %s\n"
                           "void main() { c = vec4(1); float alpha = 1; %s c.a = alpha; } }",
                           cases[_i].declarations, cases[_i].code));
    const oitc_material *material = expect_material(
        compile((oitc_desc){.path = "test.mat", .targets = 1u << OIT_TARGET_GL450}));
    ck_assert_str_eq(material->class_name, cases[_i].expected);
}
END_TEST

START_TEST(a_push_constant_can_be_a_fixed_parameter)
{
    const oitc_material *material =
        expect_material(compile_text("material { parameters : { \"push.fade\" : { value : 1, fixed "
                                     ": true } } } fragment {\n#version 450\n"
                                     "layout(push_constant) uniform Push { float fade; } push; out "
                                     "vec4 c; void main() { c = vec4(push.fade); } }"));
    ck_assert_str_eq(material->class_name, "opaque");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_class_follows_from_the_code, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_push_constant_can_be_a_fixed_parameter);
}

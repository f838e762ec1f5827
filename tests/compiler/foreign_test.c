/* A file in another tool's language gets one message, however it reaches the compiler. */
#include "fixture.h"

static const struct {
    const char *what, *text;
} files[] = {
    {"this is HLSL", "Texture2D map : register(t0);\nfloat4 main(float2 uv : TEXCOORD0) : "
                     "SV_Target { return uv.xyxy; }"},
    {"this is HLSL", "\xEF\xBB\xBF// Glass\r\n#include \"common.hlsli\"\r\nfloat4 Shade() : "
                     "sv_target\r\n{ return 1; }\r\n"},
    {"this is HLSL", "cbuffer Frame { float4 tint; };\nfloat4 shade() { return tint; }"},
    {"this is WGSL", "@fragment\nfn main() -> @location(0) vec4f { return vec4f(1); }"},
    {"this is WGSL", "fn tint(x: f32) -> f32 { return x; }"},
    {"this is a Filament material",
     "material { name : Glass, blending : transparent, parameters : [ { type : float3, name : tint "
     "} ] }\n"
     "fragment { void material(inout MaterialInputs material) { prepareMaterial(material); } }"},
    {"this is written for sokol-shdc",
     "@vs vs\nin vec4 p;\nvoid main() { gl_Position = p; }\n@end\n@program glass vs fs\n"},
    {"this is written for sokol-shdc",
     "#pragma sokol @fs fs\nout vec4 c;\nvoid main() { c = vec4(1); }\n#pragma sokol @end\n"
     "#pragma sokol @vs vs\nvoid main() { gl_Position = vec4(1); }\n#pragma sokol @end\n"},
    {"this is a Godot shader", "shader_type spatial;\nvoid fragment() { ALPHA = 0.5; }"},
    {"this is a Unity shader", "Shader \"Glass\" { SubShader { Pass { CGPROGRAM\nfloat4 frag() : "
                               "SV_Target { return 1; }\nENDCG } } }"},
    {"this is Metal", "#include <metal_stdlib>\nfragment float4 shade() { return 1; }"},
};

/* As the input, as both stages of a material, and as a file that a shader includes. */
START_TEST(one_message_names_the_language)
{
    static const char *const materials[] = {NULL,
                                            "material { vertex : \"other\", fragment : \"other\" }",
                                            "fragment { #include \"other\" }"};
    write_text("other", files[_i].text);
    for (int i = 0; i < COUNT_OF(materials); i++) {
        const oitc_result *result = compile_text(materials[i] ? materials[i] : files[_i].text);
        assert_contains(expect_failure(result), files[_i].what);
        ck_assert_msg(result->diagnostic_count == 1, "%s", diagnostics_of(result));
        ck_assert_int_gt(result->diagnostics->line, 0);
    }
}
END_TEST

START_TEST(glsl_that_only_looks_foreign_keeps_its_own_error)
{
    static const char *const texts[] = {
        "// As float4 main() : SV_Target\nvoid main() { c = missing; }",
        "#define float4 vec4\nvoid main() { float4 COLOR; c = true ? c : COLOR; c = missing; }",
        "float fn; void main() { c = missing; }"};
    const char *text =
        expect_failure(compile_text(format_text("fragment { out vec4 c;\n%s }", texts[_i])));
    assert_contains(text, "'missing': undeclared identifier");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_message_names_the_language, 0, COUNT_OF(files));
    tcase_add_loop_test(tests, glsl_that_only_looks_foreign_keeps_its_own_error, 0, 3);
}

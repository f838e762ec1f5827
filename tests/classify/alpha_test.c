/* The class that the analysis gives to shaders whose right class was worked out by reading them. */
#include "compile.h"
#include "png.h"

#include <string.h>

typedef struct Case {
    const char *expected, *header, *code;
} Case;

#define BASE(file) "parameters : { base : \"" file ".png\" }"
#define BASE_AND(file, more) "parameters : { base : \"" file ".png\", " more " }"
#define NEAREST_FILE(file) "{ file : \"" file ".png\", filter : nearest }"
#define NEAREST(file) "parameters : { base : " NEAREST_FILE(file) " }"
#define NEAREST_AND(file, more) "parameters : { base : " NEAREST_FILE(file) ", " more " }"
#define PREMULTIPLIED "blending : premultiplied, "
#define ALPHA(expression) "colour = vec4(tint.rgb, " expression ");"
#define CHANGES_G "float g = 1.0; float f() { g = 0.25; return 1.0; }"
#define TEXEL "texture(base, v_uv)"

static const Case provable[] = {
    {"opaque", "", ALPHA("1.0")},
    {"opaque", "", ALPHA("2.0")},
    {"opaque", "", "colour = v_color; colour.a = 1.0;"},
    {"opaque", "", "colour.wzyx = vec4(1.0, v_color.rgb);"},
    {"opaque", "", "colour = vec4(1.0, v_color.rgb).yzwx * vec4(tint.rgb, 2.0) / 2.0;"},
    {"opaque", "", ALPHA("max(v_uv.x, 1.0)")},
    {"opaque", "", ALPHA("clamp(v_uv.x, 1.0, 3.0)")},
    {"opaque", "", ALPHA("1.0 + abs(v_uv.x)")},
    {"opaque", "", ALPHA("1.0 + v_uv.x * v_uv.x")},
    {"opaque", "", "colour = mix(vec4(tint.rgb, 1), vec4(v_color.rgb, 1), v_uv.x);"},
    {"opaque", "", ALPHA("fade < 1.0 ? 1.0 : fade")},
    {"opaque", "", "if (flag) { colour = vec4(1); return; } colour = vec4(0, 0, 0, 1);"},
    {"opaque", "", "void f(out vec4 c) { c = vec4(1); } void main() { f(colour); }"},
    {"opaque", "",
     "void f(inout float a) { a *= 2.0; } void main() { colour = vec4(0.5); f(colour.a); }"},
    {"opaque", "",
     "struct S { vec3 c; float a; }; S f() { return S(tint.rgb, 1.0); }"
     "void main() { S s = f(); colour = vec4(s.c, s.a); }"},
    {"opaque", "", "colour = vec4(1); for (int i = 0; i < count; i++) colour.rgb += tint.rgb;"},
    {"opaque", "", "colour = vec4(0); for (int i = 0; i < 4; i++) colour.a += 0.25;"},
    {"opaque", "", "vec4 c; for (int i = 0; i < 4; i++) c[i] = i == 3 ? 1.0 : fade; colour = c;"},
    {"opaque", "", "colour = vec4(1); while (colour.r < fade) colour.a = max(colour.a, 1.5);"},
    {"opaque", "", "float a[2] = float[2](1.0, 2.0);" ALPHA("a[clamp(count, 0, 1)]")},
    {"opaque", "", "switch (count) { case 0: colour.a = 0.5; default: colour = vec4(1); }"},
    {"opaque", "", "colour = mat4(1.0) * vec4(tint.rgb, 1.0);"},
    {"opaque", "", "float a = 1.0; void main() { colour = vec4(a); }"},
    {"opaque", "parameters : { fade : { value : 1, fixed : true } }", ALPHA("fade")},
    {"opaque", "parameters : { fade : { value : 1, range : [1, 2] } }", ALPHA("fade")},
    {"opaque", "parameters : { flag : { value : false, fixed : true } }",
     "if (flag) discard;" ALPHA("flag ? 0.5 : 1.0")},
    {"opaque", "parameters : { \"lamps[1].a\" : { value : [0, 1], fixed : true } }",
     "struct L { float b; vec2 a; }; uniform L lamps[2];"
     "void main() { colour = vec4(lamps[1].a.y); }"},
    {"opaque", BASE("solid"), "colour = " TEXEL ";"},
    {"opaque", "solidAlpha : 0.99, " BASE("nearly"), "colour = " TEXEL " * vec4(tint.rgb, 1.0);"},
    {"opaque", BASE("partial"), ALPHA("step(0.1, " TEXEL ".a)")},
    {"opaque", BASE("solid"),
     "precision mediump float; void main() { vec4 t = " TEXEL "; colour = t * t; }"},
    {"opaque", "solidAlpha : 0.2, " BASE("partial"), "colour = " TEXEL ";"},
    {"opaque", "parameters : { base : { ramp : [[1, 0, 0], [0, 1, 0]], fixed : true } }",
     "colour = " TEXEL ";"},
    {"opaque", "blending : opaque", ALPHA("0.5")},

    /* Constant arithmetic, and changes within an expression, that alpha does not hang on. */
    {"opaque", "",
     "const float PI = 3.14159, TURN = 2.0 * PI; const vec3 SUN = normalize(vec3(1, 2, 3));"
     "void main() { colour = vec4(SUN * fade / TURN, 1.0); }"},
    {"opaque", "", "const vec4 RED = vec4(vec3(200, 30, 30) / 255.0, 1); colour = RED;"},
    {"opaque", "", ALPHA("0.5 + 0.5")},
    {"opaque", "", ALPHA("0.25 * 2.0 < 0.75 ? 1.0 : 0.5")},
    {"opaque", "",
     "const int N = 2; const float STEP = 1.0 / 3.0; const ivec2 UP = ivec2(0, 1);"
     "uniform vec3 lamps[N + 1]; void main() { colour = vec4(1);"
     "switch (count) { case N - 1: colour.r = STEP * float(N); }"
     "colour.rgb += lamps[int(fade * STEP)] + textureOffset(base, v_uv * STEP, UP).rgb"
     " + textureOffset(base, v_uv, ivec2(1, -1), 0.5).rgb; }"},
    {"opaque", "",
     "float seed = 0.1; float roll() { return seed = fract(seed * 9.0); }"
     "void main() { colour = vec4(roll(), roll(), roll(), 1); }"},
    {"opaque", "",
     "float g = 0.5; float f() { g = 1.0; return 1.0; }"
     "void main() { float a = f(); a *= g; if (g > 0.0 && f() > 0.0) colour = vec4(a); }"},
    {"opaque", "",
     "vec3 f(vec3 colour) { colour *= 2.0; return colour; }"
     "void main() { colour = vec4(f(tint.rgb), 1); }"},
    {"opaque", "", "float a[2]; int i = 0; a[i++] = 0.5; a[i++] = 1.0;" ALPHA("a[1]")},

    {"cutout", "", ALPHA("step(0.5, v_uv.x)")},
    {"cutout", "", ALPHA("1.0 - step(0.5, length(v_uv)) * step(fade, sin(v_uv.y))")},
    {"cutout", "", ALPHA("float(v_uv.x > 0.5 && v_uv.y < fade)")},
    {"cutout", "", ALPHA("mix(0.0, 1.0, step(0.5, fade))")},
    {"cutout", "", ALPHA("floor(fract(v_uv.x) + 0.5)")},
    {"cutout", "", "if (v_uv.x > 0.5) discard;" ALPHA("1.0")},
    {"cutout", "", "if (v_color.a < 1.0) discard; colour = v_color;"},
    {"cutout", "",
     "void f(float a) { if (a < 1.0) discard; } void main() { f(fade);" ALPHA("fade") "}"},
    {"cutout", "", "colour = vec4(1); for (int i = 0; i < count; i++) if (flag) colour.a = 0.0;"},
    {"cutout", NEAREST("holes"), "colour = " TEXEL ";"},
    {"cutout", NEAREST("holes"), "colour = " TEXEL "; if (colour.a < 0.5) discard;"},
    {"cutout", NEAREST("holes"),
     "vec4 f(sampler2D s) { return texture(s, v_uv); } void main() { colour = f(base); }"},
    {"cutout", NEAREST("holes"), "colour = pow(" TEXEL ", vec4(2.2));"},
    {"cutout", BASE("mixed"), "if (" TEXEL ".a < 1.0) discard; colour = " TEXEL ";"},
    {"cutout", BASE("mixed"), ALPHA("step(0.5, " TEXEL ".a)")},
    {"cutout", BASE("empty"), "colour = " TEXEL ";"},
    {"cutout", NEAREST_AND("holes", "mask : " NEAREST_FILE("holes")),
     "colour = " TEXEL " * texture(mask, v_uv);"},
    {"cutout", NEAREST_AND("holes", "tint : { value : [1, 0, 0, 1], fixed : true }"),
     "colour = " TEXEL " * tint;"},
    {"cutout", PREMULTIPLIED NEAREST("black_holes"), "colour = " TEXEL ";"},
    {"cutout", PREMULTIPLIED NEAREST("holes"),
     "vec4 t = " TEXEL "; colour = vec4(t.rgb * t.a, t.a);"},
    {"cutout", PREMULTIPLIED, "colour = vec4(tint.rgb, 1.0) * step(0.5, v_uv.x);"},
    {"cutout", BASE("holes"), "colour = texelFetch(base, ivec2(gl_FragCoord.xy), 0);"},
    {"cutout", BASE("holes"), ALPHA("step(0.5, " TEXEL ".a)")},
    {"cutout", "blending : masked", ALPHA("fade")},
    {"cutout", "blending : opaque", "if (flag) discard;" ALPHA("0.5")},

    {"prepass", BASE("mixed"), "colour = " TEXEL ";"},
    {"prepass", BASE("partial_solid"), "colour = " TEXEL ";"},
    {"prepass", BASE("holes"), "colour = " TEXEL " * v_color;"},
    {"prepass", BASE_AND("holes", "fade : { value : 1, range : [0, 1] }"),
     ALPHA(TEXEL ".a * fade")},
    {"prepass", "oit : false, " BASE("mixed"), "colour = " TEXEL ";"},
    {"prepass", "class : prepass, " BASE("holes"), "colour = " TEXEL ";"},

    {"additive", "blending : additive", ALPHA("1.0")},
    {"additive", PREMULTIPLIED, ALPHA("0.0")},
    {"oit", "blending : multiply", ALPHA("1.0")},
    {"oit", "blending : screen", ALPHA("1.0")},
    {"additive", "blending : subtract", ALPHA("1.0")},
    {"additive", "blending : { source : one, destination : one }", ALPHA("1.0")},
    {"oit", "blending : { source : oneMinusDstColor, destination : one }", ALPHA("1.0")},
    {"direct", "blending : { source : oneMinusDstColor, destination : zero }", ALPHA("1.0")},
    {"direct", "blending : { source : one, destination : one, equation : max }", ALPHA("1.0")},
    {"direct", "blending : { source : dstAlpha, destination : one }", ALPHA("1.0")},
    {"direct", "blending : multiply, oit : false", ALPHA("1.0")},
    {"direct", "oit : false", ALPHA("0.5")},
    {"opaque", "oit : false", ALPHA("1.0")},
    {"oit", "separator : true", ALPHA("1.0")},
    {"oit", "class : oit", ALPHA("1.0")},
};

/* Each looks cheaper than it is. */
static const Case traps[] = {
    {"oit", "", ALPHA("0.995")},
    {"oit", "", ALPHA("v_color.a")},
    {"oit", "", "colour.rgb = tint.rgb;"},
    {"oit", "", "if (flag) return; colour = vec4(1);"},
    {"oit", "", "colour = vec4(1); colour.wx = vec2(0.5, 1.0);"},
    {"oit", "", "vec4 c = vec4(1); c[count] = 0.5; colour = c;"},
    {"oit", "", "vec4 c = vec4(1); c[clamp(count, 2, 3)] = 0.5; colour = c;"},
    {"oit", "", "float a[2] = float[2](1.0, 1.0); a[count] = 0.5;" ALPHA("a[0]")},
    {"oit", "", "float a[2] = float[2](1.0, 1.0);" ALPHA("a[count]")},
    {"oit", "", "colour = vec4(1); modf(fade, colour.a); colour.a *= 0.5;"},
    {"oit", "", "float a = 0.5; modf(fade, a);" ALPHA("a + 0.5")},
    {"oit", "", "void f() { colour.a = 0.5; } void main() { colour = vec4(1); f(); }"},
    {"oit", "",
     "bool f() { colour.a = 0.5; return true; }"
     "void main() { colour = vec4(1); if (flag && f()) colour.r = 0.0; }"},
    {"oit", "",
     "void f(inout float a) { colour.a = 1.0; } void main() { colour = vec4(0.5); f(colour.a); }"},
    {"oit", "", "colour = vec4(1); for (int i = 0; i < count; i++) colour.a *= 0.5;"},
    {"oit", "", "colour = vec4(1); for (int i = 0; i < 100; i++) if (i == 90) colour.a = 0.5;"},
    {"oit", "",
     "vec4 v = vec4(1, 1, 1, 0.5); for (int i = 0; i < count; i++) v = v.yzww; colour = v.xxxx;"},
    {"oit", "",
     "for (int i = 0; i < count; i++) { colour = vec4(0.5); if (flag) return; } colour = vec4(1);"},
    {"oit", "", "do { colour = vec4(0.5); if (flag) continue; colour.a = 1.0; } while (false);"},
    {"oit", "",
     "colour = vec4(1); float a = 1.0;"
     "switch (count) { case 1: a = 0.5; default: colour.a = a; break; case 2: break; }"},
    {"oit", "", ALPHA("fade / fade")},
    {"oit", "", ALPHA("1.0 + pow(fade, 2.0)")},
    {"oit", "", ALPHA("smoothstep(0.0, 1.0, v_uv.x)")},
    {"oit", "", ALPHA("clamp(1.0, 1.0, fade)")},
    {"oit", "", "int i = 2147483647; i += abs(count);" ALPHA("i > 0 ? 1.0 : 0.5")},
    {"oit", "", "uint u = 0u; u -= 1u;" ALPHA("u < 1u ? 1.0 : 0.5")},
    {"oit", "", "float a = fade; if (a < 1.0) discard; a = v_uv.x;" ALPHA("a")},
    {"oit", "", "float n = sqrt(fade);" ALPHA("n < 1.0 || n >= 1.0 ? 1.0 : 0.5")},
    {"cutout", "", ALPHA("1.0 + 0.0 * (1.0 / fade)")},
    {"cutout", "", "float three = 3.0;" ALPHA("floor(three / three)")},
    {"oit", "", "mediump float a = 2049.0; a -= 2048.0;" ALPHA("a * 0.5 + 0.5")},
    {"oit", "parameters : { fade : 1 }", ALPHA("fade")},
    {"oit", "parameters : { fade : { value : 1, range : [0, 1] } }", ALPHA("fade")},
    {"oit", "", "colour = " TEXEL ";"},
    {"oit", BASE("partial"), "colour = " TEXEL ";"},
    {"oit", BASE("holes"), "colour = " TEXEL " * 0.5;"},
    {"oit", BASE("solid"), "colour = " TEXEL ".argb;"},
    {"oit", BASE("solid"), "colour = texture(mask, v_uv) * " TEXEL ".r;"},
    {"oit", "parameters : { base : { ramp : [[1, 0, 0], [0, 1, 0]] } }", "colour = " TEXEL ";"},
    {"cutout", BASE("solid"), "colour = texelFetch(base, ivec2(gl_FragCoord.xy), 0);"},
    {"oit", BASE("solid"), "colour = " TEXEL " * 0.995;"},
    {"prepass", "solidAlpha : 0.99, " BASE("nearly"), ALPHA("(" TEXEL ".a - 0.99) * 100.0")},
    {"prepass", BASE("holes"), "float a = " TEXEL ".a;" ALPHA("1.0 - 4.0 * a * (1.0 - a)")},
    {"prepass", BASE("holes"), ALPHA(TEXEL ".a * 0.5 + texture(base, v_uv.yx).a * 0.5")},
    {"prepass", BASE("partial_solid"), "colour = " TEXEL "; if (colour.a < 0.5) discard;"},
    {"prepass", PREMULTIPLIED NEAREST("holes"), "colour = " TEXEL ";"},
    {"oit", PREMULTIPLIED, ALPHA("step(0.5, v_uv.x)")},

    /* Only full alpha is solid, and lookups mix holes with solid texels. */
    {"oit", BASE("under_solid"), "colour = " TEXEL ";"},
    {"prepass", BASE("nearly"), "colour = " TEXEL ";"},
    {"prepass", BASE("holes"), "colour = " TEXEL ";"},
    {"prepass", BASE("holes"), "colour = " TEXEL "; if (colour.a < 0.5) discard;"},
    {"prepass", BASE("holes"), "colour = textureLod(base, v_uv, 0.0);"},
    {"prepass", BASE("holes"), "colour = texelFetch(base, ivec2(0), 1);"},
    {"prepass", BASE("holes"), "colour = texelFetch(base, ivec2(0), count);"},
    {"prepass", "parameters : { base : { file : \"holes.png\", filter : linear } }",
     "colour = " TEXEL ";"},
    {"prepass", PREMULTIPLIED BASE("black_holes"),
     "vec4 t = " TEXEL "; colour = vec4(t.rgb, t.a > 0.0);"},
    {"prepass",
     "parameters : { base : { fixed : true, filter : nearest, ramp : [[1, 1, 1, 0],"
     "{ at : 0.5, color : [1, 1, 1, 0] }, { at : 0.5001, color : [1, 1, 1, 1] }, [1, 1, 1, 1]] } }",
     "colour = " TEXEL ";"},

    /* Drivers may evaluate these in another order than glslang. */
    {"oit", "", CHANGES_G "void main() {" ALPHA("g * f()") "}"},
    {"oit", "", CHANGES_G "void main() { colour = vec4(0, 0, 0, g) + vec4(f()) * 0.0; }"},
    {"oit", "", CHANGES_G "void main() {" ALPHA("vec2(g, f()).x") "}"},
    {"oit", "", CHANGES_G "float h() { return g; } void main() {" ALPHA("h() * f()") "}"},
    {"oit", "",
     "float g = 1.0; float f(); float h() { return f(); } void main() {" ALPHA(
         "g * h()") "} float f() { g = 0.25; return 1.0; }"},
    {"oit", "", "float g = 0.25; float f() { return g = 1.0; } void main() {" ALPHA("f() * g") "}"},
    {"oit", "",
     "float g = 0.25; float f() { return g = 1.0; } void main() { g *= f();" ALPHA("g") "}"},
    {"oit", "", "float a = 0.25;" ALPHA("(a = 1.0) * a")},
    {"oit", "", "float a = 0.25;" ALPHA("(a += 0.75, 1.0) * a")},
    {"oit", "", "vec2 a = vec2(0.25);" ALPHA("(++a[1] - 0.25) * a.y")},
    {"oit", "",
     "float a[2] = float[2](1.0, 1.0); int i = 0; a[i++] = 0.25 + float(i);" ALPHA("a[0]")},
    {"oit", "",
     "float f(out float x) { x = 0.25; return 1.0; } void main() { float a = 1.0;" ALPHA(
         "a * f(a)") "}"},
    {"oit", "",
     "void f(out float x, out float y) { x = 0.25; y = 1.0; }"
     "void main() { colour = tint; f(colour.a, colour.a); }"},
    {"oit", "",
     "float f(float x) { return x * (x = 0.25, 1.0); } void main() {" ALPHA("f(1.0)") "}"},

    /* Drivers may work these out otherwise than glslang, or GLSL gives them no value. */
    {"oit", "", ALPHA("0.1 + 0.2 == 0.3 ? 0.25 : 1.0")},
    {"oit", "", "const float SUM = 0.1 + 0.2; colour = vec4(1); if (SUM == 0.3) colour.a = 0.25;"},
    {"oit", "", "const bool SAME = 0.7 + 0.1 >= 0.8; void main() {" ALPHA("SAME ? 0.25 : 1.0") "}"},
    /* In functions that are entered only by some drivers, or never by the analysis. */
    {"oit", "",
     "float thin() { return 0.25; }"
     "void main() { colour = vec4(1); if (0.1 + 0.2 == 0.3) colour.a = thin(); }"},
    {"oit", "",
     "float g; void thin() { g = 0.25; } void main() { g = 1.0; if (0.1 + 0.2 == 0.3) "
     "thin();" ALPHA("g") "}"},
    {"oit", "",
     "vec3 inner() { return vec3(0.1 + 0.2 == 0.3 ? 0.25 : 1.0); }"
     "void main() {" ALPHA("inner().x") "}"},
    {"cutout", "",
     "void cut() { if (0.1 + 0.2 == 0.3) discard; } void main() { cut(); colour = vec4(1); }"},
    {"opaque", "",
     "struct S { vec3 v; }; vec3 unused(S s, out float[2] a) { return s.v * (1.0 / 3.0); }"
     "vec3 lit() { float a[2]; return unused(S(tint.rgb), a); }"
     "void main() { colour = vec4(lit() * (2.0 / 3.0), 1); }"},

    /* More that drivers may work out otherwise. */
    {"oit", "", ALPHA("-1.00000001 < -1.0 ? 1.0 : 0.25")},
    {"oit", "", ALPHA("0.25 + (16777217.0 - 16777216.0)")},
    {"oit", "", ALPHA("step(0.3, 0.29999999999) == 0.0 ? 1.0 : 0.25")},
    {"oit", "", ALPHA("int(0.999999999) == 0 ? 1.0 : 0.25")},
    {"oit", "", "float a[2] = float[2](1.0, 0.25);" ALPHA("a[int(0.29 * 100.0) - 28]")},
    {"oit", "", "const mediump float BIG = 2049.0;" ALPHA("0.25 + (BIG - 2048.0)")},
    {"oit", "", ALPHA("pow(-1.0, 2.0)")},
    {"oit", "", ALPHA("0.25 + round(0.5)")},
    {"oit", "", ALPHA("smoothstep(1.0, 0.0, 2.0)")},
    {"oit", "", ALPHA("-7 % 3 < 0 ? 1.0 : 0.25")},
    {"oit", "", ALPHA("gl_MaxDrawBuffers > 8 ? 1.0 : 0.25")},
    {"oit", "", "float tiny = 1e-40;" ALPHA("tiny > 0.0 ? 1.0 : 0.25")},
    {"oit", "", "for (int i = 0; i < 2; i++) { float a; if (i == 0) a = 1.0;" ALPHA("a") "}"},
    {"oit", "",
     "void f(bool sets, out float a) { if (sets) a = 1.0; }"
     "void main() { for (int i = 0; i < 2; i++) f(i == 0, colour.a); }"},
};

static void check_case(const Case *example)
{
    write_stock_images();
    const oitc_material *material =
        first_material(compile_text(material_text(example->header, example->code), NULL));
    ck_assert_msg(strcmp(material->class_name, example->expected) == 0,
                  "%s, not %s: %.300s\n%.1200s", material->class_name, example->expected,
                  example->code, all_reasons(material));
}

START_TEST(common_shaders_are_proved)
{
    check_case(&provable[_i]);
}
END_TEST

START_TEST(traps_are_seen)
{
    check_case(&traps[_i]);
}
END_TEST

START_TEST(each_combination_of_options_has_its_class)
{
    const char *code = "colour = vec4(1);\n#ifdef FADE\ncolour.a = fade;\n#endif\n"
                       "#ifdef CUT\nif (flag) discard;\n#endif\n";
    const oit_material_desc *desc =
        first_material(compile_text(material_text("options : [FADE, CUT]", code), NULL))->desc;
    const oit_class expected[] = {OIT_CLASS_OPAQUE, OIT_CLASS_OIT, OIT_CLASS_CUTOUT, OIT_CLASS_OIT};
    ck_assert_int_eq(desc->shader_count, 4);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(desc->shaders[i].material_class, expected[desc->shaders[i].options]);
}
END_TEST

START_TEST(the_reasons_tell_of_combinations_in_other_classes)
{
    const char *code = "colour = vec4(1);\n#ifdef FADE\ncolour.a = fade;\n#endif\n"
                       "#ifdef CUT\nif (flag) discard;\n#endif\n";
    const oitc_material *material =
        first_material(compile_text(material_text("options : [FADE, CUT]", code), NULL));
    ck_assert_str_eq(material->reasons[0], "alpha is always solid; cutout with CUT; oit with FADE, "
                                           "and in 1 more combination");
    char *reasons = all_reasons(material);
    assert_contains(reasons, "with FADE and CUT: oit (alpha can be anything from 0 to 1)");
    assert_contains(reasons, "    test.mat:7: alpha follows 'fade'");
    material = first_material(compile_text(material_text("options : [FOG]", code), NULL));
    assert_lacks(all_reasons(material), "FOG");
}
END_TEST

START_TEST(constants_are_doubted_in_every_version)
{
    static const char *const shaders[] = {
        "precision highp float; const float K = 1.0 / 4.0; float g = 2.0 * K;\n"
        "void main() { gl_FragColor = vec4(g, g, g, %s); }",
        "#version 330\nuniform float u = 2 * 0.3; layout(location = 0) out vec4 c;\n"
        "const float K[2] = float[](1 / 3.0f, 2); void main() { c = vec4(u * K[0], 0, 0, %s); }"};
    static const char *const alphas[][2] = {{"1.0", "opaque"},
                                            {"0.1 + 0.2 == 0.3 ? 0.25 : 1.0", "oit"}};
    for (int i = 0; i < COUNT_OF(alphas); i++) {
        const char *mark = strstr(shaders[_i], "%s");
        const char *text = format_text("fragment {\n%.*s%s%s\n}", (int)(mark - shaders[_i]),
                                       shaders[_i], alphas[i][0], mark + 2);
        write_text("test.mat", text);
        const oitc_desc desc = {.path = "test.mat", .targets = 1u << OIT_TARGET_GL330};
        assert_class(first_material(compile_desc(desc)), alphas[i][1]);
    }
}
END_TEST

START_TEST(the_reason_for_soft_edges_says_how_to_get_a_cutout)
{
    write_stock_images();
    const oitc_result *result =
        compile_text(material_text(BASE("holes"), "colour = " TEXEL ";"), NULL);
    assert_contains(first_material(result)->reasons[0], "set 'blending : masked', or use a rule");
}
END_TEST

START_TEST(an_inferred_cutout_cuts_between_holes_and_solids)
{
    write_stock_images();
    for (int cutoff = 0; cutoff <= 1; cutoff++) {
        const char *header = format_text("alphaCutoff : %d, " NEAREST("holes"), cutoff);
        const oitc_material *material =
            first_material(compile_text(material_text(header, "colour = " TEXEL ";"), NULL));
        ck_assert_float_gt(material->desc->shaders->cutoff, 0);
        ck_assert_float_lt(material->desc->shaders->cutoff, 1);
    }
}
END_TEST

START_TEST(reasons_give_lines_and_shares)
{
    write_stock_images();
    const char *header = BASE_AND("mixed", "fade : { value : 1, range : [0.5, 1] }");
    const char *code = "\nvec4 texel = " TEXEL ";\ncolour = texel * fade;\nif (flag) discard;\n";
    char *reasons = all_reasons(first_material(compile_text(material_text(header, code), NULL)));
    assert_contains(reasons, "test.mat:6: alpha follows the texture 'base', mixed.png: 25% holes, "
                             "25% partial, 50% solid");
    assert_contains(reasons, "test.mat:7: alpha is written: colour = texel * fade;");
    assert_contains(reasons, "the parameter 'fade', which runs from 0.5 to 1");
    assert_contains(reasons, "test.mat:8: fragments are discarded");
}
END_TEST

/* Followed to the end, each of these would take years. */
START_TEST(a_quoted_line_has_no_trailing_spaces)
{
    const char *text = material_text("", "\ncolour = tint; \t\n");
    assert_contains(all_reasons(first_material(compile_text(text, NULL))), "colour = tint;\n");
}
END_TEST

START_TEST(runaway_shaders_end)
{
    char *calls = format_text("%s", "float f0(float x) { return x * fade + 1.0; }\n");
    for (int i = 1; i <= 60; i++)
        calls =
            format_text("%sfloat f%d(float x) { return f%d(f%d(x)); }\n", calls, i, i - 1, i - 1);
    const char *nest =
        repeat_text("for (int i = 0; i < count; i++) { a = fade - a; float a = 1.;", 40);
    const Case cases[] = {
        {"opaque", "", format_text("%svoid main() { colour = vec4(vec3(f60(fade)), 1); }", calls)},
        {"oit", "", format_text("%svoid main() { colour = vec4(f60(fade)); }", calls)},
        {"oit", "", format_text("float a = 1.0; %s%s" ALPHA("a"), nest, repeat_text("}", 40))},
        {"oit", "",
         format_text("float a = 0.0, x = fade; %s" ALPHA("a"),
                     repeat_text("x = sin(x); a += x < 0.0 ? 1e-4 : 2.0;\n", 3000))},
        {"opaque", "", "float big[60000]; big[count] = fade; colour = vec4(vec3(big[7]), 1);"}};
    check_case(&cases[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, common_shaders_are_proved, 0, COUNT_OF(provable));
    tcase_add_loop_test(tests, traps_are_seen, 0, COUNT_OF(traps));
    tcase_add_test(tests, each_combination_of_options_has_its_class);
    tcase_add_test(tests, the_reasons_tell_of_combinations_in_other_classes);
    tcase_add_loop_test(tests, constants_are_doubted_in_every_version, 0, 2);
    tcase_add_test(tests, the_reason_for_soft_edges_says_how_to_get_a_cutout);
    tcase_add_test(tests, an_inferred_cutout_cuts_between_holes_and_solids);
    tcase_add_test(tests, reasons_give_lines_and_shares);
    tcase_add_test(tests, a_quoted_line_has_no_trailing_spaces);
    tcase_add_loop_test(tests, runaway_shaders_end, 0, 5);
}

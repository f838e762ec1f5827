#include "random_shader.h"

#include <string.h>

/* In a form, $ and a letter stand for a form of that symbol. The first `leaves` hold no symbol that
 * could recur. A repeated form is likelier. */
typedef struct Symbol {
    const char *const *forms;
    int count, leaves;
    char letter;
} Symbol;

/* clang-format off */
static const char *const numbers[] = {
    "0.0", "1.0", "1.0", "1.0", "0.5", "2.0", "-1.0", "0.25", "a", "a", "b", "g", "v.w", "v.x",
    "fade", "tint.a", "v_uv.x", "texture(base, v_uv).a", "$t.a", "$t.a", "list[1]", "pair.y",
    "(0.1 + 0.2 == 0.3 ? $f : $f)", "fract(0.29 * 100.0)", "(g * change($f))", "(change($f) * g)",
    "(b + (b = $f))",
    "($f + $f)", "($f - $f)", "($f * $f)", "($f * $f)", "($f / $f)", "(1.0 - $f)", "min($f, $f)",
    "max($f, $f)", "max($f, $f)", "clamp($f, 0.0, 1.0)", "mix($f, $f, $f)", "step($f, $f)",
    "step(0.5, $f)", "smoothstep(0.25, 0.5, $f)", "floor($f)", "ceil($f)", "fract($f)", "abs($f)",
    "sign($f)", "round($f * 0.9)", "sqrt(abs($f))", "pow(abs($f), 2.0)", "exp($f)", "sin($f)",
    "mod($f, 2.0)", "($b ? $f : $f)", "($b ? $f : $f)", "float($b)", "float($i)", "$v.w", "$v.y",
    "dot($v, vec4(0, 0, 0, 1))", "length($v.zw)", "pick($f, $f)", "list[clamp($i, 0, 2)]",
    "v[$i & 3]"};
static const char *const vectors[] = {
    "v", "v", "tint", "vec4(1)", "$t", "$t",
    "vec4($f)", "vec4($v.xyz, $f)", "($v * $v)", "($v * $f)", "$v.wzyx", "$v.xyzz", "max($v, $f)",
    "mix($v, $v, $f)", "step(0.5, $v)", "(mat4(1.0) * $v)", "($b ? $v : $v)"};
/* The textures are 4 texels across and the quad some 19 pixels, so `v_uv` alone magnifies. */
static const char *const lookups[] = {
    "texture(base, v_uv)", "texture(mask, v_uv.yx)", "texture(base, v_uv * 0.3)",
    "texture(base, v_uv * 9.0 - 4.0)", "texture(mask, v_uv * vec2(50, 3))",
    "texture(base, v_uv, 3.0)", "texture(mask, v_uv, 3.7)", "textureLod(base, v_uv, 1.5)",
    "textureGrad(base, v_uv, vec2(0.5, 0), vec2(0, 0.5))", "textureProj(mask, vec3(v_uv, 0.1))",
    "texelFetch(base, ivec2(v_uv * 3.9), 0)", "texelFetch(base, ivec2(v_uv * 1.9), 1)"};
static const char *const booleans[] = {
    "flag", "v_uv.y < 0.5", "a < 1.0", "v.a < 0.5",
    "$f < $f", "$f >= $f", "$f == $f", "$f <= 0.0", "!($b)", "($b && $b)", "($b || $b)", "$i > $i",
    "any(lessThan($v, vec4(0.5)))"};
static const char *const integers[] = {
    "count", "0", "1", "3",
    "($i + $i)", "($i - $i)", "($i * $i)", "(abs($i) % 2)", "int(clamp($f, -4.0, 4.0))"};
static const char *const statements[] = {
    "a = $f;", "a = $f;", "a *= $f;", "b = $f;", "g = $f;", "v = $v;", "v.wx = vec2($f, $f);",
    "v[count & 3] = $f;", "list[count % 3] = $f;", "pair = Pair($f, $f);", "swap(a, b);",
    "swap(v.w, list[1]);", "if ($b) discard;", "if (a < 1.0) discard;", "if (spoil($f)) b = g;",
    "if ($b) { finish($f); return; }",
    "if ($b) { $s }", "if ($b) { $s $s } else { $s }", "if ($b && spoil($f)) { $s }",
    "for (int i = 0; i < 3; i++) { $s }", "for (int i = 0; i < count; i++) { $s $s }",
    "for (int i = 0; i < 2; i++) { if ($b) continue; $s if ($b) break; }",
    "switch ($i) { case 1: $s default: $s break; case 3: $s }"};
/* clang-format on */

static const Symbol symbols[] = {{numbers, COUNT_OF(numbers), 22, 'f'},
                                 {vectors, COUNT_OF(vectors), 6, 'v'},
                                 {lookups, COUNT_OF(lookups), COUNT_OF(lookups), 't'},
                                 {booleans, COUNT_OF(booleans), 4, 'b'},
                                 {integers, COUNT_OF(integers), 4, 'i'},
                                 {statements, COUNT_OF(statements), 16, 's'}};

static char *expand(Random *random, const char *form, int depth)
{
    const char *mark = strchr(form, '$');
    if (!mark)
        return format_text("%s", form);
    const Symbol *symbol = symbols;
    while (symbol->letter != mark[1])
        symbol++;
    int choice = random_below(random, depth > 0 ? symbol->count : symbol->leaves);
    char *part = expand(random, symbol->forms[choice], depth - 1);
    return format_text("%.*s%s%s", (int)(mark - form), form, part, expand(random, mark + 2, depth));
}

char *random_shader(Random *random, bool premultiplied)
{
    static const char *const lights[] = {"clamp(x, 0.0, 1.0)", "0.5", "texture(base, v_uv).r"};
    const char *light = premultiplied ? lights[random_below(random, COUNT_OF(lights))] : "1.0";
    char *text = format_text(
        "struct Pair { float x, y; };\n"
        "float g = 1.0;\n"
        "float pick(float x, float y) { if (x < y) return y; return x * y; }\n"
        "void swap(inout float x, inout float y) { float z = x; x = y; y = z; }\n"
        "bool spoil(float x) { g = x; return x > 0.5; }\n"
        "float change(float x) { g = x; return 1.0; }\n"
        "void finish(float x) { colour = vec4(vec3(0.9, 0.1, 0.4) * %s, x); }\n"
        "void main() {\n"
        "float a = 1.0, b = 0.0, list[3] = float[3](0.0, 1.0, 1.0);\n"
        "vec4 v = $t; Pair pair = Pair(0.5, 1.0);\n"
        "%sfinish(%s);\n}\n",
        light, repeat_text("$s\n", 1 + random_below(random, 4)),
        (const char *[]){"a", "a * v.w", "v.w", "$f", "min(a, $f)"}[random_below(random, 5)]);
    return expand(random, text, 1 + random_below(random, 3));
}

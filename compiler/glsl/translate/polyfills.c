/* Built-in functions of ES 3.10 and 4.00 and later, written out for the targets that lack them. */
#include "glsl/shader.h"

/* In `text`, $F, $I and $U stand for the float, int and uint type of each size in turn, and $T for
 * each of the last two. With @ in place of $, the type is declared highp. */
typedef struct Polyfill {
    const char *name, *calls, *text;
} Polyfill;

/* Each follows what it calls. */
static const Polyfill polyfills[] = {
    {"fma", "", "@F oitc_fma(@F a, @F b, @F c) { return a * b + c; }"},
    {"ldexp", "",
     "@F oitc_ldexp(@F x, @I e) { @I h = e >> 1;"
     " return x * intBitsToFloat((h + 127) << 23) * intBitsToFloat((e - h + 127) << 23); }"},
    {"frexp", "",
     "@F oitc_frexp(@F x, out @I e) { @I bits = floatBitsToInt(x), field = (bits >> 23) & 255;"
     " @I some = min(field, 1); e = (field - 126) * some;"
     " return intBitsToFloat(((bits & ~0x7f800000) | 0x3f000000) * some); }"},
    {"bitfieldExtract", "",
     "@T oitc_bitfieldExtract(@T x, int at, int n) {"
     " return n == 0 ? $T(0) : (x << (32 - at - n)) >> (32 - n); }"},
    {"bitfieldInsert", "",
     "@T oitc_bitfieldInsert(@T x, @T y, int at, int n) { if (n == 0) return x;"
     " @T mask = $T((0xffffffffu >> (32 - n)) << at); return (x & ~mask) | ((y << at) & mask); }"},
    {"bitfieldReverse", "",
     "@T oitc_bitfieldReverse(@T value) { @U x = $U(value);"
     " x = ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);"
     " x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);"
     " x = ((x >> 4) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4);"
     " x = ((x >> 8) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8); return $T((x >> 16) | (x << 16)); "
     "}"},
    {"bitCount", "",
     "@I oitc_bitCount(@T value) { @U x = $U(value); x -= (x >> 1) & 0x55555555u;"
     " x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);"
     " return $I((((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24); }"},
    {"findMSB", "bitCount",
     "@I oitc_findMSB(@T value) { @U x = $U(value ^ (min(value, $T(0)) >> 31));"
     " x |= x >> 1; x |= x >> 2; x |= x >> 4; x |= x >> 8; x |= x >> 16;"
     " return oitc_bitCount(x) - 1; }"},
    {"findLSB", "findMSB",
     "@I oitc_findLSB(@T value) { @U x = $U(value); return oitc_findMSB(x & (0u - x)); }"},
    {"uaddCarry", "",
     "@U oitc_uaddCarry(@U a, @U b, out @U carry) { @U sum = a + b;"
     " carry = ((a & b) | ((a | b) & ~sum)) >> 31; return sum; }"},
    {"usubBorrow", "",
     "@U oitc_usubBorrow(@U a, @U b, out @U borrow) { @U rest = a - b;"
     " borrow = ((~a & b) | (~(a ^ b) & rest)) >> 31; return rest; }"},
    {"umulExtended", "",
     "void oitc_umulExtended(@U a, @U b, out @U high, out @U low) {"
     " @U a0 = a & 0xffffu, a1 = a >> 16, b0 = b & 0xffffu, b1 = b >> 16;"
     " @U first = a1 * b0 + ((a0 * b0) >> 16), second = a0 * b1 + (first & 0xffffu);"
     " high = a1 * b1 + (first >> 16) + (second >> 16); low = a * b; }"},
    {"imulExtended", "umulExtended",
     "void oitc_imulExtended(@I a, @I b, out @I high, out @I low) { @U h, l;"
     " oitc_umulExtended($U(a), $U(b), h, l);"
     " high = $I(h) - (a & (b >> 31)) - (b & (a >> 31)); low = $I(l); }"},
    {"packUnorm4x8", "",
     "highp uint oitc_packUnorm4x8(vec4 v) { highp uvec4 b = uvec4(roundEven(clamp(v, 0.0, 1.0) * "
     "255.0));"
     " return b.x | (b.y << 8) | (b.z << 16) | (b.w << 24); }"},
    {"packSnorm4x8", "",
     "highp uint oitc_packSnorm4x8(vec4 v) {"
     " highp uvec4 b = uvec4(ivec4(roundEven(clamp(v, -1.0, 1.0) * 127.0)) & 255);"
     " return b.x | (b.y << 8) | (b.z << 16) | (b.w << 24); }"},
    {"unpackUnorm4x8", "",
     "vec4 oitc_unpackUnorm4x8(highp uint p) {"
     " return vec4((uvec4(p) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }"},
    {"unpackSnorm4x8", "",
     "vec4 oitc_unpackSnorm4x8(highp uint p) {"
     " return max(vec4((ivec4(p) << ivec4(24, 16, 8, 0)) >> 24) / 127.0, -1.0); }"},
    /* A lookup at the middle of a texel gives that texel, and wraps as a gather does. */
    {"textureGather", "",
     "highp vec4 oitc_corners(highp vec2 p, highp vec2 size) {"
     " return (floor(p * size - 0.5).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy; }\n"
     "highp vec4 oitc_textureGather(highp sampler2D s, highp vec2 p, int c) {"
     " highp vec4 at = oitc_corners(p, vec2(textureSize(s, 0)));"
     " return vec4(textureLod(s, at.xw, 0.0)[c], textureLod(s, at.zw, 0.0)[c],"
     " textureLod(s, at.zy, 0.0)[c], textureLod(s, at.xy, 0.0)[c]); }\n"
     "highp vec4 oitc_textureGather(highp sampler2D s, highp vec2 p) { return "
     "oitc_textureGather(s, p, 0); }\n"
     "highp vec4 oitc_textureGather(highp sampler2DShadow s, highp vec2 p, highp float z) {"
     " highp vec4 at = oitc_corners(p, vec2(textureSize(s, 0)));"
     " return vec4(textureLod(s, vec3(at.xw, z), 0.0), textureLod(s, vec3(at.zw, z), 0.0),"
     " textureLod(s, vec3(at.zy, z), 0.0), textureLod(s, vec3(at.xy, z), 0.0)); }"},
    /* The plain derivative is one of the two, as the driver chooses. */
    {"dFdxFine", "", "@F oitc_dFdxFine(@F x) { return dFdx(x); }"},
    {"dFdyFine", "", "@F oitc_dFdyFine(@F x) { return dFdy(x); }"},
    {"fwidthFine", "", "@F oitc_fwidthFine(@F x) { return fwidth(x); }"},
    {"dFdxCoarse", "", "@F oitc_dFdxCoarse(@F x) { return dFdx(x); }"},
    {"dFdyCoarse", "", "@F oitc_dFdyCoarse(@F x) { return dFdy(x); }"},
    {"fwidthCoarse", "", "@F oitc_fwidthCoarse(@F x) { return fwidth(x); }"},
};

enum { POLYFILL_COUNT = COUNT_OF(polyfills) };

static void write_overload(Text *text, const char *pattern, int size, Scalar integer)
{
    for (const char *at = pattern; *at; at++) {
        if (*at != '$' && *at != '@') {
            text_append_character(text, *at);
            continue;
        }
        text_append(text, *at++ == '@' ? "highp " : "");
        Scalar scalar = *at == 'F' ? SCALAR_FLOAT : *at == 'I' ? SCALAR_INT : SCALAR_UINT;
        scalar = *at == 'T' ? integer : scalar;
        text_append(text, find_numeric_type(scalar, size, 1)->name);
    }
    text_append_character(text, '\n');
}

static void write_overloads(Text *text, const char *pattern)
{
    int sizes = strchr(pattern, '@') ? 4 : 1;
    for (int size = 1; size <= sizes; size++) {
        write_overload(text, pattern, size, SCALAR_INT);
        if (strstr(pattern, "@T"))
            write_overload(text, pattern, size, SCALAR_UINT);
    }
}

/* Global constants are left alone: glslang folds them, and no function of ours could give one. */
static void redirect_calls(const Shader *shader, const Table *lacking, Tokens *edited,
                           bool *is_called)
{
    const Declaration *declaration = shader->declarations.items;
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = token_at(shader, i);
        declaration += i == declaration->end;
        const Polyfill *polyfill =
            token_is(token_at(shader, i + 1), "(") && declaration->kind == DECLARATION_FUNCTION
                ? table_get_token(lacking, token)
                : NULL;
        if (!polyfill)
            continue;
        if (!edited->count)
            copy_tokens(shader, edited, 0, shader->tokens.count);
        replace_token(&edited->items[i], string_format(shader->arena, "oitc_%s", polyfill->name));
        is_called[polyfill - polyfills] = true;
    }
}

void shader_supply_built_ins(Shader *shader, const Language *target)
{
    Table lacking = {.arena = shader->arena};
    for (const Polyfill *polyfill = polyfills; polyfill < polyfills + POLYFILL_COUNT; polyfill++) {
        Token name = word_token(polyfill->name);
        bool needs_es300 = strpbrk(polyfill->text, "&>[") != NULL;
        if (!language_has_word(target, &name) && !is_own_function(shader, &name) &&
            (!needs_es300 || language_has(target, FEATURE_NEW_OPERATORS)))
            table_set(&lacking, polyfill->name, polyfill);
    }
    bool is_called[POLYFILL_COUNT] = {false};
    Tokens edited = {0};
    redirect_calls(shader, &lacking, &edited, is_called);
    if (!edited.count)
        return;
    for (int caller = POLYFILL_COUNT - 1; caller >= 0; caller--)
        for (int callee = 0; is_called[caller] && callee < caller; callee++)
            is_called[callee] |= string_equals(polyfills[caller].calls, polyfills[callee].name);
    Text text = {.arena = shader->arena};
    for (int i = 0; i < POLYFILL_COUNT; i++)
        if (is_called[i])
            write_overloads(&text, polyfills[i].text);
    shader->tokens = edited;
    prepend_generated(shader, text_string(&text));
}

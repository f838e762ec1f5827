#include "random_expression.h"

#include <string.h>

int roll(Writer *writer, int bound)
{
    return random_below(writer->random, bound);
}

bool use(Writer *writer, Ability ability)
{
    writer->used |= writer->abilities & ability;
    return writer->abilities & ability;
}

static bool is_hidden(const Writer *writer, int index)
{
    for (int i = index + 1; i < writer->name_count; i++)
        if (strcmp(writer->names[i].text, writer->names[index].text) == 0)
            return true;
    return false;
}

const char *pick_name(Writer *writer, Kind kind)
{
    const char *picked = NULL;
    for (int i = 0, seen = 0; i < writer->name_count; i++)
        if (writer->names[i].kind == kind && !is_hidden(writer, i) && roll(writer, ++seen) == 0)
            picked = writer->names[i].text;
    return picked;
}

static const char *array_index(Writer *writer)
{
    const char *counter = pick_name(writer, COUNTER);
    if (counter && roll(writer, 3))
        return roll(writer, 2) ? counter : format_text("3 - %s", counter);
    if (roll(writer, 2) && use(writer, HAS_FREE_LOOPS))
        return format_text("%s / 8", pick_name(writer, INT));
    return format_text("%d", roll(writer, 4));
}

const char *float_place(Writer *writer)
{
    Kind kind = (Kind)roll(writer, COUNTER);
    const char *name = pick_name(writer, kind);
    if (name && kind == VECTOR)
        return format_text("%s.%c", name, "xyzrgb"[roll(writer, 6)]);
    if (name && kind == MATRIX)
        return format_text("%s[%d].y", name, roll(writer, 2));
    if (name && kind == PAIR)
        return format_text("%s.amount", name);
    if (name && kind == ARRAY)
        return format_text("%s[%s]", name, array_index(writer));
    return pick_name(writer, FLOAT);
}

static const char *float_leaf(Writer *writer)
{
    static const char *const inputs[] = {"cell.x", "cell.y", "u_numbers[1].z", "u_numbers[0].x"};
    static const char *const members[] = {"turn[1][0]", "turn[0][1]", "offset.by.z"};
    int choice = roll(writer, 10);
    if (choice < 2)
        return format_text("(%.2f)", (roll(writer, 33) - 16) / 4.0);
    if (choice < 5)
        return inputs[roll(writer, COUNT_OF(inputs))];
    if (choice == 6 && roll(writer, 2) && use(writer, HAS_ARRAY_ASSIGNMENT))
        return format_text("table[%s]", array_index(writer));
    if (choice == 5 && use(writer, HAS_BLOCKS))
        return members[roll(writer, COUNT_OF(members))];
    return float_place(writer);
}

static const char *int_leaf(Writer *writer)
{
    const char *counter = pick_name(writer, COUNTER), *pair = pick_name(writer, PAIR);
    int choice = roll(writer, 8);
    if (choice < 2 && counter)
        return counter;
    if (choice == 2 && pair)
        return format_text("%s.count", pair);
    if (choice == 3)
        return format_text("%d", roll(writer, 8));
    if (choice < 6)
        return roll(writer, 2) ? "int(cell.x)" : "int(cell.y)";
    return choice == 6 ? "u_count" : pick_name(writer, INT);
}

/* C leaves the order of a call's arguments open, and a seed must mean the same everywhere. So the
 * operands are made first, and a form has a letter for each: F, I and B for an expression, f and i
 * for a leaf, V and M for a vector and a matrix, and K for a digit from 1. */
typedef struct Form {
    const char *pattern; /* with $ before each letter */
    unsigned needs;
} Form;

static const char *operand(Writer *writer, char letter, int depth)
{
    const char *vector = letter == 'V' ? pick_name(writer, VECTOR) : NULL;
    const char *matrix = letter == 'M' ? pick_name(writer, MATRIX) : NULL;
    switch (letter) {
    case 'F':
        return float_expression(writer, depth);
    case 'I':
        return int_expression(writer, depth);
    case 'B':
        return bool_expression(writer, depth);
    case 'f':
        return float_leaf(writer);
    case 'i':
        return int_leaf(writer);
    case 'V':
        return vector ? vector : "vec3(cell, 1.5)";
    case 'M':
        return matrix ? matrix : "mat2(cell, 1.0, -2.0)";
    default:
        return format_text("%d", 1 + roll(writer, 7));
    }
}

static const char *fill(Writer *writer, const Form *forms, int count, int depth)
{
    const Form *form = NULL;
    do
        form = &forms[roll(writer, count)];
    while (form->needs & ~writer->abilities);
    writer->used |= form->needs;
    const char *text = "", *rest = form->pattern;
    for (const char *mark = strchr(rest, '$'); mark; rest = mark + 2, mark = strchr(rest, '$'))
        text = format_text("%s%.*s%s", text, (int)(mark - rest), rest,
                           operand(writer, mark[1], depth - 1));
    return format_text("%s%s", text, rest);
}

const char *float_expression(Writer *writer, int depth)
{
    static const Form forms[] = {
        {"($F + $F)", 0},
        {"($F - ($F - $f))", 0},
        {"($F * $f)", 0},
        {"(- -$F / 2.0)", 0},
        {"float($I)", 0},
        {"float($B)", 0},
        {"($B ? $F : $F)", 0},
        {"($B ? tally($F) : $F)", 0},
        {"(tally($f), $F)", 0},
        {"max($F, $F)", 0},
        {"clamp($F, -2.0, 3.5)", 0},
        {"mod($F, 4.0)", 0},
        {"(sign($F) * floor($F))", 0},
        {"dot($V, $V.zxy)", 0},
        {"($M * $V.yx).y", 0},
        {"($V.xz * $M).x", 0},
        {"($M * $M)[1][0]", 0},
        {"vec3(ivec3($V)).y", 0},
        {"vec4($B, $I, $V.yz).g", 0},
        {"Pair($F, $I).amount", 0},
        {"look($f)", 0},
        {"pow(vec2(2.0), $K.0).y", HAS_OVERLOADS},
        {"($F + $I)", HAS_CONVERSIONS},
        {"($i / 2 * $f)", HAS_CONVERSIONS},
        {"($i / 2.0)", HAS_CONVERSIONS},
        {"tally($I)", HAS_CONVERSIONS},
        {"($V * $K + ivec3($I)).z", HAS_CONVERSIONS},
        {"transpose($M)[0][1]", HAS_TRANSPOSE},
        {"float[3]($F, 1.5, $f)[$i / 11]", HAS_ARRAY_VALUES | HAS_FREE_LOOPS},
        {"transpose($M * $M)[1].x", HAS_TRANSPOSE},
        {"dot(transpose($M)[0], $V.xy)", HAS_TRANSPOSE},
        {"(mat3x2($V, $V) * $V).y", HAS_TRANSPOSE | HAS_INTEGER_MATHS},
        {"(gl_DepthRange.far * $F)", 0},
        {"($B ? $V : -$V).z", 0},
        {"($B ? Pair($F, 1) : Pair(2.0, $I)).amount", 0},
        {"mat3($V, $V.yzx, $V.zzy)[1][2]", 0},
        {"(mat2($F) + $M - $f)[1][1]", 0},
        {"step($f, $F)", 0},
        {"trunc($F)", HAS_ROUNDING},
        {"roundEven($F)", HAS_ROUNDING},
        {"mix($F, $F, $B)", HAS_ROUNDING},
        {"fma($f, $f, $F)", HAS_FMA},
        {"ldexp($f, $i / 8 - 2)", HAS_BIT_FUNCTIONS},
        {"fraction($f)", HAS_BIT_FUNCTIONS},
        {"floor(unpackUnorm4x8(uint($i) * 0x01030507u).z * 15.3)", HAS_BIT_FUNCTIONS},
        {"floor(unpackSnorm4x8(uint($i) * 0x01030507u).x * 15.3)", HAS_BIT_FUNCTIONS},
        {"floor(texture(u_maps[u_count - 2], (cell + 0.5) / 8.0).r * 7.3)", HAS_SAMPLER_INDEXING},
        {"($F).xx.y", HAS_LISTS},
        {"listed($f, $i)", HAS_LISTS},
        {"nested($f, $i)", HAS_NESTED_ARRAYS},
        {"stored[$i / 4]", HAS_STORAGE},
        {"float(double($f) * 2.0lf)", HAS_DOUBLES},
    };
    return depth > 0 && roll(writer, 5) ? fill(writer, forms, COUNT_OF(forms), depth)
                                        : float_leaf(writer);
}

const char *int_expression(Writer *writer, int depth)
{
    static const Form forms[] = {
        {"($I + $I)", 0},
        {"($I - $I)", 0},
        {"($I * $K)", 0},
        {"($i / $K)", 0},
        {"int($F)", 0},
        {"int($B)", 0},
        {"($B ? $I : $I)", 0},
        {"(ivec2($V) + $i).y", 0},
        {"($i % $K)", HAS_REMAINDER},
        {"($K * ($i % $K) - $I)", HAS_REMAINDER},
        {"(ivec2($i, $i) % $K).y", HAS_REMAINDER},
        {"($I & $i | $K)", HAS_INTEGER_MATHS},
        {"(~$I >> 1 ^ $i << 2)", HAS_INTEGER_MATHS},
        {"int((uint($I) - $Ku) >> 28u)", HAS_INTEGER_MATHS},
        {"int(uint($i) / $Ku + uint(uint($i) - 3u > 5u))", HAS_INTEGER_MATHS},
        {"min(abs($I), $I)", HAS_INTEGER_MATHS},
        {"bitCount($I * 77777)", HAS_BIT_FUNCTIONS},
        {"(findMSB($I) - findLSB(ivec2($I, 8)).x + findMSB(uint($I)))", HAS_BIT_FUNCTIONS},
        {"bitfieldExtract($I * 1234, $K, $K - 1)", HAS_BIT_FUNCTIONS},
        {"int(bitfieldExtract(uint($I * 1234), $K, $K))", HAS_BIT_FUNCTIONS},
        {"bitfieldInsert($i, $I, $K, $K - 1)", HAS_BIT_FUNCTIONS},
        {"(bitfieldReverse($I) >> 26)", HAS_BIT_FUNCTIONS},
        {"int(packUnorm4x8(vec4($V, $f) / 7.0) % 61u)", HAS_BIT_FUNCTIONS},
        {"int(packSnorm4x8(vec4($f, $V) / 7.0) % 61u)", HAS_BIT_FUNCTIONS},
        {"extended($I, $I)", HAS_BIT_FUNCTIONS},
    };
    return depth > 0 && roll(writer, 4) ? fill(writer, forms, COUNT_OF(forms), depth)
                                        : int_leaf(writer);
}

const char *bool_expression(Writer *writer, int depth)
{
    static const Form leaves[] = {{"($f < $f)", 0}, {"($i >= $K)", 0}, {"(cell.x > cell.y)", 0}};
    static const Form forms[] = {
        {"($F <= $F)", 0},
        {"($I != $I)", 0},
        {"($I < $K)", 0},
        {"!$B", 0},
        {"($B && $B)", 0},
        {"($B || tally($F) > 0.0)", 0},
        {"($B && tally($F) < 1.0)", 0},
        {"($B ^^ $B)", 0},
        {"bool($I)", 0},
        {"bool($F)", 0},
        {"all(not(bvec2($I, $F)))", 0},
        {"($M != $M)", 0},
        {"any(lessThan($V, $V.yzx))", 0},
        {"($V.xy == vec2($f, $f))", 0},
        {"(Pair(1.0, $i) == Pair(1.0, $i))", 0},
        {"($I > $F)", HAS_CONVERSIONS},
        {"(int[2]($i, 1) != int[2]($i, 1))", HAS_ARRAY_VALUES},
    };
    const char *name = pick_name(writer, BOOL);
    if (name && roll(writer, 5) == 0)
        return name;
    return depth > 0 ? fill(writer, forms, COUNT_OF(forms), depth)
                     : fill(writer, leaves, COUNT_OF(leaves), 0);
}

const char *storable(Writer *writer, Kind kind)
{
    static const Form forms[] = {[FLOAT] = {"tame($F)", 0},
                                 [INT] = {"tame($I)", 0},
                                 [BOOL] = {"$B", 0},
                                 [VECTOR] = {"vec3($V.zx, tame($F))", 0},
                                 [MATRIX] = {"mat2($V, tame($F))", 0},
                                 [PAIR] = {"Pair($f, tame($I))", 0}};
    return fill(writer, &forms[kind], 1, 3);
}

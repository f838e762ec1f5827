#include "random_program.h"

#include "random_expression.h"

#include <stdarg.h>
#include <string.h>

static const char *const type_names[] = {"float", "int", "bool", "vec3", "mat2", "Pair"};

/* Where a statement stands, which decides how it may leave. */
typedef struct Site {
    bool in_main, in_loop;
    int switches; /* around it, within the innermost loop */
    int depth;
} Site;

enum { DEEPEST = 4 };

PRINTF_LIKE(2) static void line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(writer->out, format, arguments);
    va_end(arguments);
    fputc('\n', writer->out);
}

static void add_name(Writer *writer, const char *text, Kind kind)
{
    ck_assert_int_lt(writer->name_count, MOST_NAMES);
    writer->names[writer->name_count++] = (Name){text, kind};
}

/* Some hide an outer variable, and some are words that another version has taken. */
static const char *choose_name(Writer *writer)
{
    static const char *const common[] = {"first", "second"};
    const char *const *words = writer->dialect->free_words;
    const char *name = roll(writer, 2) ? common[roll(writer, COUNT_OF(common))]
                                       : words[roll(writer, COUNT_OF(writer->dialect->free_words))];
    bool is_free = roll(writer, 3) > 0;
    for (int i = writer->scope; i < writer->name_count; i++)
        is_free &= strcmp(writer->names[i].text, name) != 0;
    return is_free ? name : format_text("v%d", writer->serial++);
}

typedef struct Scope {
    int scope, name_count;
} Scope;

static Scope open_scope(Writer *writer)
{
    Scope outer = {writer->scope, writer->name_count};
    writer->scope = writer->name_count;
    return outer;
}

static void close_scope(Writer *writer, Scope outer)
{
    writer->scope = outer.scope;
    writer->name_count = outer.name_count;
}

static void declare(Writer *writer, Kind kind)
{
    const char *name = choose_name(writer);
    bool is_precise = kind == FLOAT && roll(writer, 6) == 0 && use(writer, HAS_FMA);
    line(writer, "%s%s %s = %s;", is_precise ? "precise " : "", type_names[kind], name,
         storable(writer, kind));
    add_name(writer, name, kind);
}

static void declare_array(Writer *writer)
{
    const char *name = format_text("list%d", writer->serial++), *value = storable(writer, FLOAT);
    if (roll(writer, 2) && use(writer, HAS_ARRAY_ASSIGNMENT))
        line(writer, "float %s[] = float[](cell.y, %s, -1.5, cell.x);", name, value);
    else
        line(writer, "float %s[4];\nfor (int n = 0; n < 4; n++) %s[n] = tame(float(n) + %s);", name,
             name, value);
    add_name(writer, name, ARRAY);
}

static void write_assignment(Writer *writer)
{
    Kind kind = (Kind)roll(writer, ARRAY);
    const char *name = pick_name(writer, kind), *place = float_place(writer);
    const char *whole = pick_name(writer, INT), *array = pick_name(writer, ARRAY);
    const char *vector = pick_name(writer, VECTOR), *pair = pick_name(writer, PAIR);
    int choice = roll(writer, 13);
    if (choice == 0)
        line(writer, "%s %c= %s;\n%s = tame(%s);", place, "+-"[writer->serial % 2],
             float_expression(writer, 2), place, place);
    else if (choice == 1)
        line(writer, "note(float(%s++));\nnote(float(--%s * 2));", whole, whole);
    else if (choice == 2 && array && use(writer, HAS_ARRAY_RESULTS))
        line(writer, "rotate(%s);", array);
    else if (choice == 7 && array && use(writer, HAS_ARRAY_ASSIGNMENT))
        line(writer, "%s = float[4](%s[2], %s, %s[0], 1.0);", array, array, place, array);
    else if (choice == 8 && array && use(writer, HAS_ARRAY_ASSIGNMENT))
        line(writer, "%s = %s;", array, roll(writer, 2) ? "table" : pick_name(writer, ARRAY));
    else if (choice == 9 && use(writer, HAS_REMAINDER))
        line(writer, "%s %%= %d + int(cell.x);", whole, 1 + roll(writer, 5));
    else if (choice == 10 && vector)
        line(writer, "split(%s, %s.%s);", storable(writer, FLOAT), vector,
             writer->serial % 2 ? "zx" : "yz");
    else if (choice == 11 && pair)
        line(writer, "%s = advance(%s);\nrecount(%s);", pair, pair, pair);
    else if (choice == 12)
        line(writer, "level = %s = %s;", place, storable(writer, FLOAT));
    else if (choice == 3 && kind == VECTOR && name)
        line(writer, "%s.zx = %s.xy;", name, name);
    else if (choice == 4 || !name)
        line(writer, "%s = %s;", place, storable(writer, FLOAT));
    else
        line(writer, "%s = %s;", name, storable(writer, kind));
}

static void write_call(Writer *writer)
{
    int function = roll(writer, writer->functions);
    const char *condition = roll(writer, 2) ? bool_expression(writer, 1) : NULL;
    const char *place = pick_name(writer, FLOAT);
    const char *call = format_text("helper%d(%s, %s)", function, storable(writer, INT), place);
    if (condition)
        line(writer, "note(float(%s && %s > 0.0));", condition, call);
    else
        line(writer, "note(%s);", call);
    line(writer, "note(%s);", place);
}

static const char *exit_statement(Writer *writer, Site site)
{
    int choice = roll(writer, 10);
    /* Mesa 22 gets `continue` wrong within two switches, so meaning_test.c has that case. */
    if (choice < 4 && site.in_loop && site.switches < 2)
        return "continue;";
    if (choice < 8 && (site.in_loop || site.switches))
        return "break;";
    if (choice == 8 && writer->is_fragment)
        return "discard;";
    return site.in_main ? "{ finish(); return; }"
                        : format_text("return %s;", storable(writer, FLOAT));
}

static void write_statement(Writer *writer, Site site);

static void write_statements(Writer *writer, Site site)
{
    site.depth++;
    for (int count = 1 + roll(writer, 3); count > 0; count--)
        write_statement(writer, site);
}

static void write_block(Writer *writer, Site site)
{
    Scope outer = open_scope(writer);
    line(writer, "{");
    write_statements(writer, site);
    line(writer, "}");
    close_scope(writer, outer);
}

static void write_loop(Writer *writer, Site site)
{
    const char *counter = format_text("i%d", writer->serial++), *end = "}";
    int turns = 2 + roll(writer, 3), form = roll(writer, 8);
    if (form >= 5 && !use(writer, HAS_FREE_LOOPS))
        form -= 5;
    Scope outer = open_scope(writer);
    if (form <= 1) {
        line(writer, "for (int %s = 0; %s < %d; %s%s%s) {", counter, counter, turns,
             form ? "++" : "", counter, form ? "" : "++");
    } else if (form <= 3) {
        line(writer, "for (int %s = 3; %s >= 1; %s%s) {", counter, counter, counter,
             form == 2 ? "--" : " -= 2");
    } else if (form == 4) {
        line(writer, "for (float %s = 0.5; %s < 2.0; %s += 0.5) {\nnote(%s);", counter, counter,
             counter, counter);
    } else if (form == 5) {
        line(writer, "for (int %s = 0; %s < 4 && %s; note(1.0), %s++) {", counter, counter,
             bool_expression(writer, 1), counter);
    } else if (form == 6) {
        line(writer, "{ int %s = -1;\nwhile (++%s < int(cell.x) / 2) {", counter, counter);
        end = "} }";
    } else {
        line(writer, "{ int %s = 0;\ndo {", counter);
        end = format_text("} while (++%s < %d); }", counter, turns);
    }
    if (form != 4)
        add_name(writer, counter, COUNTER);
    site.in_loop = true;
    site.switches = 0;
    write_statements(writer, site);
    line(writer, "note(2.25);\n%s", end);
    close_scope(writer, outer);
}

/* `default` stands anywhere or nowhere, labels may share a section, and any section may fall into
 * the next. A variable of one section is set again in the later ones, where it has no value. */
static void write_switch(Writer *writer, Site site)
{
    int sections = 2 + roll(writer, 3), by_default = roll(writer, sections + 1);
    int label = roll(writer, 5);
    line(writer, "switch (%s %% 5) {", storable(writer, INT));
    Scope outer = open_scope(writer);
    site.switches++;
    site.depth++;
    for (int i = 0; i < sections; i++, label = (label + 2) % 5) {
        if (i == by_default)
            line(writer, "default:");
        if (i != by_default || roll(writer, 3) == 0)
            line(writer, roll(writer, 4) ? "case %d:" : "case true ? %d : 9:", label);
        if (i + 1 < sections && roll(writer, 5) == 0)
            continue;
        for (int j = writer->scope; j < writer->name_count; j++)
            line(writer, "%s = cell.x;", writer->names[j].text);
        if (roll(writer, 4) == 0)
            declare(writer, FLOAT);
        line(writer, "note(%d.0);", i);
        write_statement(writer, site);
        if (roll(writer, 2))
            line(writer, "%s", roll(writer, 2) ? "break;" : exit_statement(writer, site));
    }
    line(writer, "}");
    close_scope(writer, outer);
}

static void write_if(Writer *writer, Site site)
{
    line(writer, "if (%s)", bool_expression(writer, 2));
    if (roll(writer, 2) && site.depth > 0)
        line(writer, "%s", exit_statement(writer, site));
    else
        write_block(writer, site);
    if (roll(writer, 3))
        return;
    line(writer, "else");
    if (roll(writer, 2))
        write_if(writer, site);
    else
        write_block(writer, site);
}

/* It leaves the scope as it found it. */
static void write_statement(Writer *writer, Site site)
{
    bool may_nest = writer->budget-- > 0 && site.depth < DEEPEST;
    int choice = may_nest ? roll(writer, 12) : 8 + roll(writer, 4);
    if (choice < 2) {
        write_loop(writer, site);
    } else if (choice < 4 && use(writer, HAS_SWITCH)) {
        write_switch(writer, site);
    } else if (choice < 7) {
        write_if(writer, site);
    } else if (choice == 7) {
        Scope outer = open_scope(writer);
        line(writer, "{");
        if (roll(writer, 3))
            declare(writer, (Kind)roll(writer, ARRAY));
        else
            declare_array(writer);
        write_statements(writer, site);
        line(writer, "note(%s);\n}", float_place(writer));
        close_scope(writer, outer);
    } else if (choice == 8 && writer->functions > 0) {
        write_call(writer);
    } else if (choice < 11) {
        write_assignment(writer);
    } else {
        line(writer, "note(%s);", float_expression(writer, 3));
    }
}

static void write_body(Writer *writer, Site site, int budget)
{
    writer->budget = budget;
    for (int count = 1 + roll(writer, 3); count > 0; count--)
        declare(writer, (Kind)roll(writer, ARRAY));
    if (roll(writer, 2))
        declare_array(writer);
    if (site.in_main && roll(writer, 2))
        write_loop(writer, site);
    while (writer->budget > 0)
        write_statement(writer, site);
    line(writer, "note(%s);", float_expression(writer, 2));
}

static void write_helper(Writer *writer)
{
    Scope outer = open_scope(writer);
    line(writer, "float helper%d(int given, inout float shared_out) {", writer->functions);
    add_name(writer, "given", INT);
    add_name(writer, "shared_out", FLOAT);
    write_body(writer, (Site){0}, 3);
    line(writer, "return %s;\n}", storable(writer, FLOAT));
    close_scope(writer, outer);
    writer->functions++;
}

static void write_interface(Writer *writer)
{
    bool is_modern = writer->dialect->abilities & HAS_IN_OUT;
    const char *varying = writer->is_fragment ? "in" : "out";
    line(writer, "#version %s", writer->dialect->version);
    if (writer->dialect->abilities & HAS_PRECISION)
        line(writer, "precision highp float; precision highp int; precision highp sampler2D;");
    line(writer, "uniform vec4 u_numbers[2]; uniform int u_count; uniform sampler2D u_pattern;");
    if (use(writer, HAS_BLOCKS))
        line(writer,
             "struct Offset { vec4 by; };\nlayout(std140, %srow_major) uniform Frame { mat2 "
             "turn; Offset offset; };",
             use(writer, HAS_BINDINGS) ? "binding = 0, " : "");
    if (use(writer, HAS_STORAGE))
        line(writer, "layout(std430, binding = 0) readonly buffer Store { float stored[]; };");
    if (use(writer, HAS_SAMPLER_INDEXING))
        line(writer, "uniform sampler2D u_maps[2];");
    if (use(writer, HAS_LOCATED_VARYINGS))
        line(writer,
             "#define v_cell %s_cell\n"
             "layout(location = 3) %s vec2 v_cell; layout(location = 1) %s vec3 v_hash;",
             varying, varying, varying);
    else
        line(writer, "%s vec2 v_cell; %s vec3 v_hash;", is_modern ? varying : "varying",
             is_modern ? varying : "varying");
    if (writer->is_fragment && is_modern)
        line(writer, "out vec4 colour;");
    if (!writer->is_fragment && use(writer, HAS_LOCATIONS))
        line(writer, "layout(location = %d)", roll(writer, 8));
    if (!writer->is_fragment)
        line(writer, "%s vec2 a_cell;", is_modern ? "in" : "attribute");
}

static void write_newer_library(Writer *writer)
{
    if (use(writer, HAS_BIT_FUNCTIONS))
        line(writer,
             "float fraction(float x) { int e; float m = frexp(x, e); return m + float(e); }\n"
             "int extended(int a, int b) { a *= 123456789; b *= 987654321;\n"
             "int high, low; uint top, bottom, carry, borrow;\n"
             "imulExtended(a, b, high, low); umulExtended(uint(a), uint(b), top, bottom);\n"
             "uint sum = uaddCarry(top, bottom, carry) ^ usubBorrow(uint(high), uint(low), "
             "borrow);\n"
             "return int(sum %% 53u + carry * 2u + borrow); }");
    if (use(writer, HAS_LISTS))
        line(writer,
             "float listed(float x, int n) { const float twice = 2 * x; vec2 v = {twice, n};\n"
             "Pair pair = {v.y, v.length()}; return v.x + pair.amount * pair.count; }");
    if (use(writer, HAS_NESTED_ARRAYS))
        line(writer, "float nested(float x, int n) { float grid[2][3];\n"
                     "for (int i = 0; i < 6; i++) grid[i / 3][i %% 3] = x + float(i);\n"
                     "return grid[n & 1][n %% 3]; }");
}

/* `tally` only adds, so that its calls may come in any order. Multiplying by an odd number loses
 * nothing modulo 256, so one wrong note always shows. */
static void write_library(Writer *writer)
{
    bool is_modern = writer->dialect->abilities & HAS_IN_OUT;
    line(writer,
         "struct Pair { float amount; int count; };\n"
         "vec2 cell; vec3 hash = vec3(1.0); float tallied = 0.0;\n"
         "float tame(float x) { return mod(floor(x * 4.0), 64.0) / 4.0 - 8.0; }\n"
         "int tame(int x) { return int(mod(float(x), 32.0)); }\n"
         "float tally(float x) { tallied += tame(x) + 8.25; return x; }\n"
         "void note(float x) {\n"
         "hash = mod(hash * vec3(3.0, 5.0, 7.0) + floor(x * vec3(1.0, 4.0, 16.0)), 256.0); }");
    line(writer, "void split(float x, out vec2 parts) { parts.x = floor(x); parts.y = fract(x); }\n"
                 "Pair advance(Pair pair) { pair.count = tame(pair.count + 7); return pair; }\n"
                 "void recount(inout Pair pair) { if (cell.x > 2.0) pair.count = 5; }");
    if (writer->abilities & HAS_ARRAY_RESULTS)
        line(writer,
             "void rotate(inout float list[4]) {\n"
             "float last = list[3]; list[3] = list[1]; list[1] = list[0]; list[0] = last; }");
    line(writer,
         "float look(float x) { return floor(%s(u_pattern, (cell + floor(x) + 0.5) / 8.0).g * "
         "7.3); }",
         is_modern ? "texture" : "texture2D");
    if (writer->abilities & HAS_ARRAY_ASSIGNMENT)
        line(writer, "const float table[4] = float[4](0.5, -3.0, 2.25, 7.0);");
    write_newer_library(writer);
    if (use(writer, HAS_OVERLOADS))
        line(writer, "vec2 pow(vec2 x, float y) { return x * y + 1.0; }");
    line(writer, "void finish() {\nnote(tallied);");
    if (writer->is_fragment)
        line(writer, "%s = vec4(hash / 255.0, 0.6);\n}", is_modern ? "colour" : "gl_FragColor");
    else
        line(writer, "v_cell = cell; v_hash = hash; gl_PointSize = 1.0;\n"
                     "gl_Position = vec4((cell + 0.5) / 4.0 - 1.0, 0.0, 1.0);\n}");
    line(writer, "float level = 1.5; int whole = 2;");
    add_name(writer, "level", FLOAT);
    add_name(writer, "whole", INT);
}

static const char *write_shader(Writer *writer, bool is_fragment, int budget)
{
    char *text = NULL;
    size_t size = 0;
    writer->out = open_memstream(&text, &size);
    ck_assert_ptr_nonnull(writer->out);
    writer->is_fragment = is_fragment;
    writer->name_count = writer->scope = writer->functions = 0;
    write_interface(writer);
    write_library(writer);
    for (int helpers = budget ? roll(writer, 3) : 0; helpers > 0; helpers--)
        write_helper(writer);
    open_scope(writer);
    line(writer, "void main() {\n%s",
         is_fragment ? "cell = floor(v_cell + 0.5); hash = floor(v_hash + 0.5);"
                     : "cell = a_cell;");
    if (budget)
        write_body(writer, (Site){.in_main = true}, budget);
    line(writer, "note(level); note(float(whole));\nfinish();\n}");
    fclose(writer->out);
    return keep(text);
}

RandomProgram random_program(Random *random, const Dialect *dialect, unsigned abilities)
{
    Writer writer = {.random = random, .dialect = dialect, .abilities = abilities};
    /* These decide how a shader is translated, or whether, so most programs go without each. */
    static const Ability rare[] = {HAS_BLOCKS,        HAS_OVERLOADS, HAS_LISTS,
                                   HAS_NESTED_ARRAYS, HAS_STORAGE,   HAS_DOUBLES};
    for (int i = 0; i < COUNT_OF(rare); i++)
        if (roll(&writer, 3))
            writer.abilities &= ~rare[i];
    bool in_vertex = roll(&writer, 4) == 0;
    const char *vertex = write_shader(&writer, false, in_vertex ? 10 : 0);
    const char *fragment = write_shader(&writer, true, in_vertex ? 0 : 10);
    return (RandomProgram){vertex, fragment, writer.used};
}

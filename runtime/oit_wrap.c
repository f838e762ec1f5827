/* Only the driver knows which #if branches count. So the head repeats the text's conditionals and
 * macros, with each #extension and switch in the branch that needs it, and then undefines the
 * macros. The body keeps the text's lines, so that the driver's errors name them. */
#include "oit_wrap.h"

#include "oit_effects.h"
#include "oit_outputs.h"
#include "oit_words.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct wrapper {
    const oit_wrap_desc *desc;
    token first;
    long version; /* of the text: 100, 110... */
    oit_target dialect;
    long compiled_version;
    bool raised; /* the text is older than ES 3.00, and will be compiled as that or newer */
    bool declares_output, uses_color, uses_data, moves_coordinate;
    uint32_t own_words[OIT_TAKEN_COUNT]; /* bits: the taken words that are names in the text */
    bool uses_old_word[OIT_OLD_WORD_COUNT];
    bool hides_new_word[OIT_OLD_WORD_COUNT]; /* with a variable of that name */
    int initialisers;                        /* moved so far, in the head or in the body */
    bool has_first_output;                   /* the driver knows one at location 0 */
    unsigned further_outputs;                /* bits, by location */
    bool has_effects;
    buffer_names buffers;
    const char *store_end; /* where the silent form of the store that is being written ends */
    bool store_has_value;
    char *out;
    size_t size, capacity;
} wrapper;

/* Text older than 1.30 declares outputs only in branches that its __VERSION__ leaves out. */
static output_declaration output_at(const wrapper *wrap, token held)
{
    return wrap->desc->fragment && wrap->version >= 130 ? read_output(held)
                                                        : (output_declaration){.name = {0}};
}

/* Outputs become plain variables. Some drivers keep every store to a real output, and with it all
 * the lighting, in passes that read alpha alone. */
static bool moves_outputs(const wrapper *wrap)
{
    return wrap->desc->fragment && wrap->desc->locate_output && wrap->dialect != OIT_TARGET_ES100;
}

/* Whether gl_FragColor and gl_FragData give way to outputs of ours. */
static bool replaces_old_outputs(const wrapper *wrap)
{
    return wrap->desc->fragment && !wrap->declares_output && wrap->dialect != OIT_TARGET_ES100;
}

static int locate(const wrapper *wrap, token name, int element)
{
    char text[1056];
    snprintf(text, sizeof text, element ? "%.*s[%d]" : "%.*s",
             (int)(name.size < 1024 ? name.size : 1024), name.text, element);
    int location = wrap->desc->locate_output(wrap->desc->user, text);
    return location < MOST_OUTPUTS ? location : -1;
}

/* WebGL1 lets a global's initialiser read a uniform, and ES 3.00 does not. So `T x = e;` becomes
 * `T x; void oitc_init0() { x = e; }`, which main calls first. Returns the `;`, if this is one. */
static token end_of_initialiser(const wrapper *wrap, token held)
{
    if (wrap->version != 100 || wrap->dialect != OIT_TARGET_ES300 || held.depth ||
        !held.starts_statement)
        return (token){0};
    accept(&held, "lowp mediump highp");
    if (!is(next(next(held)), "="))
        return (token){0};
    while (held.size && !held.in_directive && !is(held, "; }"))
        held = next(held);
    return !held.in_directive && is(held, ";") ? held : (token){0};
}

static long read_version(token first)
{
    if (is_directive(first, "version"))
        return read_number(next(next(first)));
    for (token held = first; held.size; held = next(held))
        if (is(held, "gl_FragColor gl_FragData gl_Vertex ftransform attribute varying"))
            return 100;
    return 300;
}

static bool is_es(long version)
{
    return version <= 100 || (version >= 300 && version <= 320);
}

static oit_target dialect_of(oit_target target)
{
    if (target == OIT_TARGET_ES310 || target == OIT_TARGET_ES320)
        return OIT_TARGET_ES300;
    return target == OIT_TARGET_GL410 || target == OIT_TARGET_GL450 ? OIT_TARGET_GL330 : target;
}

/* Newer text keeps its version. In the other kind of GL, it gets the newest that there is. */
static long choose_version(long version, oit_target dialect, oit_target target)
{
    static const short versions[OIT_TARGET_COUNT] = {
        [OIT_TARGET_ES300] = 300, [OIT_TARGET_ES100] = 100, [OIT_TARGET_GL330] = 330,
        [OIT_TARGET_ES310] = 310, [OIT_TARGET_ES320] = 320, [OIT_TARGET_GL410] = 410,
        [OIT_TARGET_GL450] = 450};
    if (dialect == OIT_TARGET_ES100 || version <= (is_es(version) ? 300 : 330))
        return versions[dialect];
    return is_es(version) == (dialect == OIT_TARGET_ES300) ? version : versions[target];
}

/* The word's bit in its row of oit_taken, if the text's version left it free and the one that it
 * will be compiled as does not; otherwise 0. */
static uint32_t taken_bit(const wrapper *wrap, int row, token held)
{
    const oit_taken_words *taken = &oit_taken[row];
    if (oit_is_taken(taken, (int)wrap->version, is_es(wrap->version)) ||
        !oit_is_taken(taken, (int)wrap->compiled_version, is_es(wrap->compiled_version)))
        return 0;
    int index = find(held, taken->words);
    return index < 0 ? 0 : UINT32_C(1) << index;
}

/* Extensions give old text some newer keywords and functions, so a word is the text's own only if
 * the text declares a function by it, or uses it as no keyword can be used. */
static void note_own_word(wrapper *wrap, token before, token held)
{
    if (wrap->version == wrap->compiled_version)
        return;
    token after = next(held);
    bool is_function = is(after, "(") && !held.depth && !held.in_directive &&
                       !held.starts_statement && (in_word(*before.text) || is(before, "]"));
    bool is_variable = is(after, "; , = ) [ ] . {");
    for (int row = 0; (is_function || is_variable) && row < OIT_TAKEN_COUNT; row++)
        if (is_function || !oit_taken[row].are_functions)
            wrap->own_words[row] |= taken_bit(wrap, row, held);
    for (int row = 0; is_variable && *held.text == 't' && row < OIT_OLD_WORD_COUNT; row++)
        wrap->hides_new_word[row] |= is(held, oit_old_words[row].name);
}

/* Its row of oit_old_words, or -1. */
static int find_old_word(const wrapper *wrap, token held)
{
    for (int row = 0; wrap->raised && held.size > 7 && row < OIT_OLD_WORD_COUNT; row++)
        if (*held.text == *oit_old_words[row].old_name && is(held, oit_old_words[row].old_name))
            return row;
    return -1;
}

static void survey_output(wrapper *wrap, output_declaration output)
{
    for (token name = output.name; name.size; name = next_output_name(name)) {
        wrap->declares_output = true;
        wrap->has_first_output |= moves_outputs(wrap) && locate(wrap, name, 0) == 0;
    }
}

/* It needs the names of all buffers, and so a walk of its own. */
static void survey_effects(wrapper *wrap)
{
    for (token held = wrap->first; held.size && !wrap->has_effects; held = next(held)) {
        token before = wrap->buffers.before;
        follow_scope(&wrap->buffers, held);
        wrap->has_effects = is(held, "imageStore") || atomic_kind_of(held) ||
                            read_store(&wrap->buffers, before, held).place.size;
    }
    for (int i = 0; i < wrap->buffers.count; i++)
        wrap->buffers.names[i].hidden_from = 0;
    wrap->buffers.nesting = wrap->buffers.declaring_at = 0;
}

static void survey(wrapper *wrap)
{
    for (token held = wrap->first, before = held; held.size; before = held, held = next(held)) {
        redeclaration again = read_redeclaration(held);
        wrap->moves_coordinate |= again.from_top || again.whole_centres;
        survey_output(wrap, output_at(wrap, held));
        note_buffer_names(&wrap->buffers, held);
        if (!in_word(*held.text))
            continue;
        wrap->uses_color |= is(held, "gl_FragColor");
        wrap->uses_data |= is(held, "gl_FragData");
        note_own_word(wrap, before, held);
        int old = find_old_word(wrap, held);
        if (old >= 0)
            wrap->uses_old_word[old] = true;
    }
}

static void put_span(wrapper *wrap, const char *text, size_t size)
{
    if (wrap->size < wrap->capacity) {
        size_t room = wrap->capacity - wrap->size;
        memcpy(wrap->out + wrap->size, text, size < room ? size : room);
    }
    wrap->size += size;
}

static void put(wrapper *wrap, const char *text)
{
    put_span(wrap, text, strlen(text));
}

static void put_gap(wrapper *wrap, token held)
{
    put_span(wrap, held.gap, (size_t)(held.text - held.gap));
}

/* `format` has %d for the number, once or twice. */
static void put_numbered(wrapper *wrap, const char *format, int number)
{
    char text[128];
    snprintf(text, sizeof text, format, number, number);
    put(wrap, text);
}

static void put_line_breaks(wrapper *wrap, const char *from, const char *to)
{
    for (; from < to; from++)
        if (*from == '\n' || (*from == '\r' && from[1] != '\n'))
            put(wrap, "\n");
}

/* What a name is given in front, to move it out of the way of a keyword or a built-in. */
static const char prefix[] = "oitc_";

/* A variable may hide a built-in function, unless an old lookup is about to get that name. A lookup
 * whose result must be widened goes through a function ahead of the text. */
static bool needs_prefix(const wrapper *wrap, token held)
{
    for (int row = 0; row < OIT_TAKEN_COUNT; row++)
        if (wrap->own_words[row] && wrap->own_words[row] & taken_bit(wrap, row, held) &&
            (!oit_taken[row].are_functions || is(next(held), "(")))
            return true;
    for (int row = 0; *held.text == 't' && row < OIT_OLD_WORD_COUNT; row++)
        if (wrap->uses_old_word[row] && wrap->hides_new_word[row] &&
            is(held, oit_old_words[row].name) && !is(next(held), "("))
            return true;
    int old = find_old_word(wrap, held);
    return old >= 0 && oit_old_words[old].gives_vec4;
}

/* What a word of the text is called now, or NULL. */
static const char *new_word(const wrapper *wrap, token held)
{
    if (wrap->moves_coordinate && is(held, "gl_FragCoord"))
        return "oitc_fragCoord";
    if (!wrap->raised)
        return NULL;
    if (is(held, "attribute varying"))
        return wrap->desc->fragment || is(held, "attribute") ? "in" : "out";
    if (is(held, "__VERSION__"))
        return "oitc_version";
    if (*held.text == 'G' && is(held, oit_absorbed_extensions))
        return "oitc_builtIn";
    int old = find_old_word(wrap, held);
    return old < 0 ? NULL : oit_old_words[old].name;
}

/* Returns the last token that it used. */
static token put_word(wrapper *wrap, token held)
{
    if (replaces_old_outputs(wrap)) {
        int location = is(held, "gl_FragColor") ? 0 : accept_frag_data(&held);
        if (location >= 0) {
            put_numbered(wrap, location ? "oitc_data%d" : "oitc_color", location);
            return held;
        }
    }
    const char *word = NULL;
    if (in_word(*held.text) && wrap->version != wrap->compiled_version && needs_prefix(wrap, held))
        put(wrap, prefix);
    else if (in_word(*held.text))
        word = new_word(wrap, held);
    put_span(wrap, word ? word : held.text, word ? strlen(word) : held.size);
    return held;
}

static void put_directive(wrapper *wrap, token held)
{
    bool renames = !is_directive(held, "extension");
    put(wrap, "#");
    for (held = next(held); held.size && !held.starts_line; held = next(held)) {
        put(wrap, held.gap < held.text ? " " : "");
        if (renames)
            held = put_word(wrap, held);
        else
            put_span(wrap, held.text, held.size);
    }
    put(wrap, "\n");
}

static void put_version(wrapper *wrap)
{
    const char *profile = wrap->dialect == OIT_TARGET_ES300 ? " es" : "";
    if (wrap->dialect == OIT_TARGET_GL330 && wrap->desc->lenient)
        profile = " compatibility";
    char line[96];
    snprintf(line, sizeof line, "#version %ld%s\n", wrap->compiled_version, profile);
    put(wrap, line);
    snprintf(line, sizeof line, "#define oitc_version %ld\n#define oitc_builtIn 1\n",
             wrap->version);
    put(wrap, wrap->raised ? line : "");
}

/* One output, or one element of it. `element` is -1 unless it is an array. */
static void put_output_name(wrapper *wrap, token name, int element)
{
    put_word(wrap, name);
    if (element >= 0)
        put_numbered(wrap, "[%d]", element);
}

static void put_as_color(wrapper *wrap, token type, token name, int element)
{
    static const char *const ends[] = {", 0.0, 0.0, 1.0)", ", 0.0, 1.0)", ", 1.0)", ")"};
    put(wrap, "vec4(");
    put_output_name(wrap, name, element);
    put(wrap, ends[components_of(type) - 1]);
}

static void define_first_output(wrapper *wrap, token type, token name, int element)
{
    put(wrap, "#ifndef OIT_OUTPUT\n");
    if (is(type, "int uint ivec2 ivec3 ivec4 uvec2 uvec3 uvec4"))
        put(wrap, "#error the first output holds integers, which cannot be blended\n");
    if (is(type, "vec4")) {
        put(wrap, "#define OIT_OUTPUT ");
        put_output_name(wrap, name, element);
    } else {
        put(wrap, "#define OIT_OUTPUT oitc_color\n#define OIT_FIRST_COLOR ");
        put_as_color(wrap, type, name, element);
    }
    put(wrap, "\n#endif\n");
}

/* Tells the templates of an output; see further.glsl. */
static void define_output(wrapper *wrap, int location, token type, token name, int element)
{
    if (location == OIT_WRAP_SECOND_SOURCE) {
        put(wrap, "#define OIT_THROUGH ");
        put_as_color(wrap, type, name, element);
        put(wrap, "\n");
    } else if (location > 0) {
        wrap->further_outputs |= 1U << location;
        put_numbered(wrap, "#define oitc_further%d(OIT_EACH) OIT_EACH(%d, ", location);
        put_word(wrap, type);
        put(wrap, ", ");
        put_output_name(wrap, name, element);
        put_numbered(wrap, ", oit_further%d, ", location);
        put_as_color(wrap, type, name, element);
        put(wrap, ")\n");
    } else if (location == 0 || (element <= 0 && !wrap->has_first_output)) {
        /* The driver does not know an output by a name that is a macro. */
        define_first_output(wrap, type, name, element);
    }
}

static void define_outputs(wrapper *wrap, output_declaration output)
{
    for (token name = output.name; name.size; name = next_output_name(name)) {
        if (!is_array_output(&output, name))
            define_output(wrap, locate(wrap, name, 0), output.type, name, -1);
        for (int i = 0; is_array_output(&output, name) && i < MOST_OUTPUTS; i++)
            define_output(wrap, locate(wrap, name, i), output.type, name, i);
    }
}

static void define_old_output(wrapper *wrap, token held)
{
    int location = replaces_old_outputs(wrap) ? accept_frag_data(&held) : -1;
    if (location <= 0)
        return;
    char text[32];
    snprintf(text, sizeof text, "oitc_data%d", location);
    token name = token_at(text);
    put_numbered(wrap, "#define oitc_writes%d\n", location);
    if (moves_outputs(wrap) && locate(wrap, name, 0) > 0)
        define_output(wrap, location, token_at("vec4"), name, -1);
}

static void put_switch_for(wrapper *wrap, token held)
{
    define_old_output(wrap, held);
    if (is(held, "oit_sceneDistance oit_ownDistance"))
        put(wrap, "#define OIT_READS_DISTANCES\n");
    if (is(held, wrap->desc->fragment ? "gl_FragDepth gl_FragDepthEXT" : "gl_PointSize"))
        put(wrap, wrap->desc->fragment ? "#define OIT_WRITES_DEPTH\n"
                                       : "#define OIT_WRITES_POINT_SIZE\n");
}

/* Returns the first token of the next line. */
static token repeat_directive(wrapper *wrap, token held)
{
    bool absorbed = wrap->raised && is(next(next(held)), oit_absorbed_extensions);
    if (is_directive(held, "if ifdef ifndef elif else endif define undef") ||
        (is_directive(held, "extension") && !absorbed))
        put_directive(wrap, held);
    /* Many engines define one name of the depth as the other, and write neither. */
    bool defines = is_directive(held, "define") && !is(next(next(held)), "gl_FragDepthEXT");
    for (held = next(held); held.size && !held.starts_line; held = next(held))
        if (defines)
            put_switch_for(wrap, held);
    return held;
}

/* The runtime sets oit_window to the size of the host's framebuffer. */
static void define_coordinate(wrapper *wrap, redeclaration again)
{
    if (!again.from_top && !again.whole_centres)
        return;
    put(wrap, "#define oitc_fragCoord vec4(vec2(gl_FragCoord.x, ");
    put(wrap, again.from_top ? "oit_window.y - gl_FragCoord.y)" : "gl_FragCoord.y)");
    put(wrap, again.whole_centres ? " - 0.5, gl_FragCoord.zw)\n" : ", gl_FragCoord.zw)\n");
}

static void put_head(wrapper *wrap)
{
    put_version(wrap);
    for (token held = wrap->first; held.size;) {
        if (is_directive(held, NULL)) {
            held = repeat_directive(wrap, held);
            continue;
        }
        define_coordinate(wrap, read_redeclaration(held));
        if (moves_outputs(wrap))
            define_outputs(wrap, output_at(wrap, held));
        if (end_of_initialiser(wrap, held).size)
            put_numbered(wrap, "#define oitc_call%d oitc_init%d();\n", wrap->initialisers++);
        put_switch_for(wrap, held);
        held = next(held);
    }
    /* oitc_callsN calls those of the first N that are in active branches. */
    put(wrap, wrap->initialisers ? "#define oitc_calls0\n" : "");
    for (int i = 0; i < wrap->initialisers; i++) {
        put_numbered(wrap, "#ifndef oitc_call%d\n#define oitc_call%d\n#endif\n", i);
        put_numbered(wrap, "#define oitc_calls%d", i + 1);
        put_numbered(wrap, " oitc_calls%d oitc_call%d\n", i);
    }
    wrap->initialisers = 0;
    for (token held = wrap->first; held.size; held = next_line(held)) {
        token name = next(next(held));
        if (!is_directive(held, "define") || !strncmp(name.text, "GL_", 3))
            continue;
        put(wrap, "#undef ");
        put_word(wrap, name);
        put(wrap, "\n");
    }
}

static void put_output_switches(wrapper *wrap)
{
    if (wrap->dialect == OIT_TARGET_ES100) {
        put(wrap, wrap->uses_data ? "#define OIT_OUTPUT gl_FragData[0]\n"
                                  : "#define OIT_OUTPUT gl_FragColor\n");
        return;
    }
    put(wrap, "#define OIT_TARGET oitc_target\n"
              "#ifndef OIT_OUTPUT\n#define OIT_OUTPUT oitc_color\n#endif\n");
    if (!wrap->further_outputs)
        return;
    put(wrap, "#define OIT_FURTHER_OUTPUTS(OIT_EACH)");
    for (int location = 1; location < MOST_OUTPUTS; location++)
        if (wrap->further_outputs >> location & 1)
            put_numbered(wrap, " oitc_further%d(OIT_EACH)", location);
    put(wrap, "\n");
}

static void put_switches(wrapper *wrap)
{
    put(wrap, wrap->desc->keeps_main ? "" : "#define OIT_ADOPTED\n");
    put(wrap, wrap->desc->switches ? wrap->desc->switches : "");
    put(wrap, wrap->has_effects ? "#define OIT_HAS_EFFECTS\n" : "");
    if (wrap->buffers.too_many)
        put_numbered(wrap, "#error its buffer blocks declare more than %d names\n",
                     MOST_BUFFER_NAMES);
    if (wrap->desc->fragment)
        put_output_switches(wrap);
}

/* `third` is for a bias or a level. */
static void put_stand_in(wrapper *wrap, const oit_old_word *old, bool third)
{
    char line[256];
    snprintf(line, sizeof line,
             "highp vec4 %s%s(highp %s s, highp %s p%s) { return vec4(vec3(%s(s, p%s)), 1.0); }\n",
             prefix, old->old_name, old->sampler, old->place, third ? ", highp float b" : "",
             old->name, third ? ", b" : "");
    put(wrap, line);
}

static void put_stand_ins(wrapper *wrap)
{
    for (int row = 0; row < OIT_OLD_WORD_COUNT; row++) {
        const oit_old_word *old = &oit_old_words[row];
        if (!wrap->uses_old_word[row] || !old->gives_vec4)
            continue;
        /* Text for several platforms may name these in a branch that ES leaves out. */
        bool is_rectangle = strstr(old->sampler, "Rect") != NULL;
        if (is_es(wrap->compiled_version) && (is_rectangle || strstr(old->sampler, "1D")))
            continue;
        bool takes_level = strstr(old->name, "Lod") != NULL;
        put_stand_in(wrap, old, takes_level);
        if (!takes_level && !is_rectangle && wrap->desc->fragment)
            put_stand_in(wrap, old, true);
    }
}

static void put_parameters(wrapper *wrap, int count)
{
    for (int i = 0; i < count; i++)
        put_numbered(wrap, i ? ", p%d" : "(p%d", i);
    put(wrap, ")");
}

/* A macro does not expand within itself, so one of an atomic's name can still call it. In a silent
 * pass it gives the value that is there. */
static void guard_atomic(wrapper *wrap, token name, atomic_kind kind)
{
    int count = count_arguments(next(name));
    put(wrap, "#ifndef ");
    put_word(wrap, name);
    for (int i = 0; i < 2; i++) {
        put(wrap, i ? " (OIT_EFFECTS ? " : "\n#define ");
        put_word(wrap, name);
        put_parameters(wrap, count);
    }
    if (kind == OF_IMAGE) {
        put(wrap, " : imageLoad");
        put_parameters(wrap, count - 1 - is(name, "imageAtomicCompSwap"));
        put(wrap, ".x");
    } else {
        put(wrap, kind == OF_COUNTER ? " : atomicCounter(p0)" : " : (p0)");
        put(wrap, is(name, "atomicCounterDecrement") ? " - 1u" : "");
    }
    put(wrap, ")\n#endif\n");
}

/* With its `else`, this can stand wherever a statement can. */
#define UNLESS_SILENT "if (!OIT_EFFECTS) {} else "

static void guard_functions(wrapper *wrap)
{
    put(wrap, "#define imageStore " UNLESS_SILENT "imageStore\n");
    for (token held = wrap->first; held.size; held = next(held))
        if (atomic_kind_of(held) && is(next(held), "("))
            guard_atomic(wrap, held, atomic_kind_of(held));
}

static void declare_outputs(wrapper *wrap)
{
    if (moves_outputs(wrap))
        put(wrap,
            "layout(location = 0) out highp vec4 oitc_target;\nhighp vec4 oitc_color;\n"
            "#ifdef OIT_EARLY_TESTS\n#define oitc_earlyTests layout(early_fragment_tests) in;\n"
            "#else\n#define oitc_earlyTests\n#endif\n");
    else if (replaces_old_outputs(wrap))
        put(wrap, "layout(location = 0) out highp vec4 oitc_color;\n");
    for (int i = 1; replaces_old_outputs(wrap) && wrap->uses_data && i < MOST_OUTPUTS; i++) {
        put_numbered(wrap, "#ifdef oitc_writes%d\n", i);
        put_numbered(wrap, moves_outputs(wrap) ? "" : "layout(location = %d) out ", i);
        put_numbered(wrap, "highp vec4 oitc_data%d;\n#endif\n", i);
    }
}

static void put_prologue(wrapper *wrap)
{
    bool fragment = wrap->desc->fragment;
    if (fragment && wrap->dialect == OIT_TARGET_ES300)
        put(wrap, "precision highp float;\n");
    declare_outputs(wrap);
    if (wrap->has_effects)
        guard_functions(wrap);
    if (wrap->moves_coordinate)
        put(wrap, "uniform highp vec4 oit_window;\n"
                  "#ifndef oitc_fragCoord\n#define oitc_fragCoord gl_FragCoord\n#endif\n");
    put_stand_ins(wrap);
    put(wrap, "#line 1\n");
}

/* Returns the token after the statement. */
static token put_initialiser(wrapper *wrap, token held, token end)
{
    token name = held;
    accept(&name, "lowp mediump highp");
    name = next(name);
    put_span(wrap, held.text, (size_t)(name.text - held.text));
    put_word(wrap, name);
    int nesting = 0;
    for (token at = name; at.text < end.text; at = next(at)) {
        nesting += is(at, "(") - is(at, ")");
        if (nesting || !is(at, ","))
            continue;
        put(wrap, ", ");
        put_word(wrap, next(at));
    }
    put_numbered(wrap, "; void oitc_init%d() { ", wrap->initialisers++);
    for (token at = next(put_word(wrap, name)); at.size && at.text <= end.text; at = next(at)) {
        put_gap(wrap, at);
        at = put_word(wrap, at);
    }
    put(wrap, " }");
    return next(end);
}

/* Keeps the text's own `void main() {`. Returns the token after it. */
static token put_main(wrapper *wrap, token held)
{
    token brace = held;
    while (brace.size && !is(brace, "{ ;"))
        brace = next(brace);
    put_span(wrap, held.text, (size_t)(brace.text - held.text) + brace.size);
    if (is(brace, "{"))
        put_numbered(wrap, " oitc_calls%d ", wrap->initialisers);
    return next(brace);
}

/* Before 3.30, desktop GLSL gave the number to the directive's own line. Returns the token after
 * the number. */
static token put_line_number(wrapper *wrap, token held)
{
    token number = next(next(held));
    put_span(wrap, held.text, (size_t)(number.text - held.text));
    put_numbered(wrap, "%d", (int)read_number(number) + 1);
    return next(number);
}

/* Writes the tokens up to `end` on one line. */
static void put_tokens(wrapper *wrap, token held, token end)
{
    for (; held.size && held.text < end.text; held = next(held)) {
        put(wrap, held.gap < held.text ? " " : "");
        held = put_word(wrap, held);
    }
}

/* `a = b` becomes `(OIT_EFFECTS ? a = b : (b))`, and `a += b` gives `a + (b)` when silent. The
 * value is left to the caller, who writes the stores within it in their silent form alone. Returns
 * the token to go on from. */
static token put_store(wrapper *wrap, token held, const store *found)
{
    bool is_outermost = !wrap->store_end;
    wrap->buffers.before = found->sign;
    if (is_outermost) {
        token end = found->has_value ? end_of_value(held, found->rest) : found->rest;
        if (found->has_value && end.in_directive && !held.in_directive) {
            put(wrap, UNLESS_SILENT);
            put_tokens(wrap, held, found->rest);
            return found->rest;
        }
        put(wrap, "(OIT_EFFECTS ? ");
        put_tokens(wrap, held, end);
        put(wrap, " : ");
        wrap->store_end = end.text;
        wrap->store_has_value = found->has_value;
    }
    if (!found->has_value || found->operator_size)
        put_tokens(wrap, found->place, found->sign);
    put_span(wrap, found->sign.text, found->operator_size);
    put(wrap, is_outermost && found->has_value ? "(" : "");
    return found->rest;
}

/* Returns the token after it. */
static token put_redeclaration(wrapper *wrap, token held, const redeclaration *again)
{
    put(wrap, again->early_tests && moves_outputs(wrap) ? "oitc_earlyTests" : "");
    /* A loop over the distances needs their number. */
    for (token at = again->members; at.size && at.text < again->end.text; at = next(at)) {
        if (!is(at, "gl_ClipDistance gl_CullDistance"))
            continue;
        put(wrap, "out float");
        put_tokens(wrap, at, past_brackets(next(at)));
        put(wrap, ";");
    }
    put_line_breaks(wrap, held.text, again->end.text);
    return next(again->end);
}

/* Writes a token, or the whole of something that changes. Returns the token after that. */
static token put_piece(wrapper *wrap, token held)
{
    token end = end_of_initialiser(wrap, held);
    if (end.size)
        return put_initialiser(wrap, held, end);
    if (wrap->initialisers && !held.in_directive && !held.depth && is(held, "main"))
        return put_main(wrap, held);
    if (wrap->raised && !is_es(wrap->version) && is_directive(held, "line") &&
        is_digit(*next(next(held)).text))
        return put_line_number(wrap, held);
    if (is_directive(held, "version extension")) {
        end = next_line(held);
        put_line_breaks(wrap, held.text, end.gap);
        return end;
    }
    redeclaration again = read_redeclaration(held);
    if (again.end.size)
        return put_redeclaration(wrap, held, &again);
    output_declaration output = output_at(wrap, held);
    if (output.name.size && moves_outputs(wrap)) {
        put(wrap, output.rest.text == output.type.text ? "highp " : "");
        put_line_breaks(wrap, held.text, output.rest.text);
        held = output.rest;
    }
    if (wrap->has_effects) {
        token before = wrap->buffers.before;
        follow_scope(&wrap->buffers, held);
        store found = read_store(&wrap->buffers, before, held);
        if (found.place.size)
            return put_store(wrap, held, &found);
    }
    return next(put_word(wrap, held));
}

static void put_body(wrapper *wrap)
{
    for (token held = wrap->first; held.size;) {
        put_gap(wrap, held);
        held = put_piece(wrap, held);
        if (wrap->store_end && (!held.size || held.text >= wrap->store_end)) {
            put(wrap, wrap->store_has_value ? "))" : ")");
            wrap->store_end = NULL;
        }
    }
    put(wrap, "\n");
}

size_t oit_wrap(const oit_wrap_desc *desc, char *out, size_t capacity)
{
    const char *text = desc->text + (strncmp(desc->text, "\xef\xbb\xbf", 3) ? 0 : 3);
    wrapper wrap = {.desc = desc, .first = next((token){.text = text}), .capacity = capacity};
    wrap.out = out;
    wrap.version = read_version(wrap.first);
    wrap.dialect = dialect_of(desc->target);
    if (desc->lenient && wrap.dialect == OIT_TARGET_ES300 && wrap.version < 130)
        wrap.dialect = OIT_TARGET_ES100;
    wrap.compiled_version = choose_version(wrap.version, wrap.dialect, desc->target);
    wrap.raised = wrap.version < 300 && wrap.dialect != OIT_TARGET_ES100;
    survey(&wrap);
    if (desc->fragment && !wrap.declares_output && !wrap.uses_color && !wrap.uses_data)
        return 0;
    if (desc->locate_output)
        survey_effects(&wrap);
    put_head(&wrap);
    put_switches(&wrap);
    put_span(&wrap, "", 1);
    put_prologue(&wrap);
    put_body(&wrap);
    put_span(&wrap, "", 1);
    return wrap.size;
}

bool oit_wrap_own_name(char *name)
{
    bool changed = false;
    for (char *part = name; part; part = strchr(part, '.')) {
        part += *part == '.';
        if (strncmp(part, prefix, strlen(prefix)) != 0)
            continue;
        memmove(part, part + strlen(prefix), strlen(part + strlen(prefix)) + 1);
        changed = true;
    }
    return changed;
}

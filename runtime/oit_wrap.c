/* Only the driver knows which #if branches count. So the head repeats the text's conditionals and
 * macros, with each #extension and switch in the branch that needs it, and then undefines the
 * macros. The body keeps the text's lines, so that the driver's errors name them. */
#include "oit_wrap.h"

#include "oit_tokens.h"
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
    char *out;
    size_t size, capacity;
} wrapper;

/* Reads `[layout(location = 0)] out [precision] vec4 NAME ;`, and leaves `held` at NAME.
 * Text older than 1.30 has that only in branches that its __VERSION__ leaves out. */
static bool accept_output(const wrapper *wrap, token *held)
{
    token at = *held;
    if (!wrap->desc->fragment || wrap->version < 130 || !at.starts_statement)
        return false;
    if (accept(&at, "layout")) {
        for (int count = 0; count < 16 && !is(at, ")"); count++, at = next(at))
            if (is_digit(*at.text) && !is(at, "0"))
                return false;
        at = next(at);
    }
    accept(&at, "lowp mediump highp");
    if (!accept(&at, "out"))
        return false;
    accept(&at, "lowp mediump highp");
    if (!accept(&at, "vec4") || !is(next(at), ";"))
        return false;
    *held = at;
    return true;
}

/* Desktop text may declare a built-in again, but not after the encoder has used it. */
typedef struct redeclaration {
    token end; /* its `;`, or empty if there is none here */
    bool from_top, whole_centres;
} redeclaration;

static redeclaration read_redeclaration(token held)
{
    redeclaration found = {.from_top = false};
    if (!held.starts_statement || held.depth)
        return found;
    if (accept(&held, "layout")) {
        for (int count = 0; count < 16 && !accept(&held, ")"); count++, held = next(held)) {
            found.from_top |= is(held, "origin_upper_left");
            found.whole_centres |= is(held, "pixel_center_integer");
        }
    }
    bool is_declared = accept(&held, "in out varying");
    if (is_declared && accept(&held, "gl_PerVertex") && accept(&held, "{")) {
        while (held.size && !held.in_directive && !accept(&held, "}"))
            held = next(held);
    } else {
        is_declared = is_declared && accept(&held, "vec4 float") &&
                      accept(&held, "gl_FragCoord gl_FragDepth");
    }
    found.end = held;
    return is_declared && is(held, ";") ? found : (redeclaration){.from_top = false};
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

static long choose_version(long version, oit_target target)
{
    if (target == OIT_TARGET_ES100)
        return 100;
    if (target == OIT_TARGET_ES300)
        return is_es(version) && version > 300 ? version : 300;
    return version > 330 ? version : 330;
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

static void survey(wrapper *wrap)
{
    for (token held = wrap->first, before = held; held.size; before = held, held = next(held)) {
        redeclaration again = read_redeclaration(held);
        wrap->moves_coordinate |= again.from_top || again.whole_centres;
        wrap->declares_output |= accept_output(wrap, &held);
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
    if (!wrap->declares_output && wrap->dialect != OIT_TARGET_ES100) {
        token end = held;
        if (is(held, "gl_FragColor") || (accept(&end, "gl_FragData") && accept(&end, "[") &&
                                         accept(&end, "0") && is(end, "]"))) {
            put(wrap, "oitc_color");
            return end;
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

static void put_switch_for(wrapper *wrap, token held)
{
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
        if (accept_output(wrap, &held)) {
            put(wrap, "#define OIT_OUTPUT ");
            put_word(wrap, held);
            put(wrap, "\n");
        }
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

/* The text's output becomes a plain variable. Some drivers keep every store to a real output, and
 * with it all the lighting, in passes that read alpha alone. */
static bool moves_output(const wrapper *wrap)
{
    return wrap->desc->fragment && wrap->dialect != OIT_TARGET_ES100;
}

static void put_switches(wrapper *wrap)
{
    put(wrap, "#define OIT_ADOPTED\n");
    put(wrap, wrap->desc->switches ? wrap->desc->switches : "");
    put(wrap, moves_output(wrap) ? "#define OIT_TARGET oitc_target\n" : "");
    if (!wrap->desc->fragment || wrap->declares_output)
        return;
    put(wrap, "#define OIT_OUTPUT ");
    if (wrap->dialect != OIT_TARGET_ES100)
        put(wrap, "oitc_color\n");
    else
        put(wrap, wrap->uses_data ? "gl_FragData[0]\n" : "gl_FragColor\n");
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

static void put_prologue(wrapper *wrap)
{
    bool fragment = wrap->desc->fragment;
    if (fragment && wrap->dialect == OIT_TARGET_ES300)
        put(wrap, "precision highp float;\n");
    if (moves_output(wrap))
        put(wrap, "#ifndef oitc_storage\n#define oitc_storage highp\n"
                  "layout(location = 0) out highp vec4 oitc_target;\n#endif\n");
    if (moves_output(wrap) && !wrap->declares_output)
        put(wrap, "oitc_storage vec4 oitc_color;\n");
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

static void put_body(wrapper *wrap)
{
    token held = wrap->first;
    while (held.size) {
        token start = held;
        token end = end_of_initialiser(wrap, held);
        put_gap(wrap, held);
        if (end.size) {
            held = put_initialiser(wrap, held, end);
            continue;
        }
        if (wrap->initialisers && !held.in_directive && !held.depth && is(held, "main")) {
            held = put_main(wrap, held);
            continue;
        }
        if (wrap->raised && !is_es(wrap->version) && is_directive(held, "line") &&
            is_digit(*next(next(held)).text)) {
            held = put_line_number(wrap, held);
            continue;
        }
        end = read_redeclaration(held).end;
        if (end.size || is_directive(held, "version extension")) {
            held = end.size ? next(end) : next_line(held);
            put_line_breaks(wrap, start.text, held.gap);
            continue;
        }
        if (accept_output(wrap, &held)) {
            put(wrap, "oitc_storage vec4 ");
            put_line_breaks(wrap, start.text, held.text);
        }
        held = next(put_word(wrap, held));
    }
    put(wrap, "\n");
}

size_t oit_wrap(const oit_wrap_desc *desc, char *out, size_t capacity)
{
    const char *text = desc->text + (strncmp(desc->text, "\xef\xbb\xbf", 3) ? 0 : 3);
    wrapper wrap = {.desc = desc, .first = next((token){.text = text}), .capacity = capacity};
    wrap.out = out;
    wrap.version = read_version(wrap.first);
    bool stays_old = desc->lenient && desc->target == OIT_TARGET_ES300 && wrap.version < 130;
    wrap.dialect = stays_old ? OIT_TARGET_ES100 : desc->target;
    wrap.compiled_version = choose_version(wrap.version, wrap.dialect);
    wrap.raised = wrap.version < 300 && wrap.dialect != OIT_TARGET_ES100;
    survey(&wrap);
    if (desc->fragment && !wrap.declares_output && !wrap.uses_color && !wrap.uses_data)
        return 0;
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

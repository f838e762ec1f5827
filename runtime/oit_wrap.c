/* Only the driver knows which #if branches count. So the head repeats the text's conditionals and
 * macros, with each #extension and switch in the branch that needs it, and then undefines the
 * macros. The body keeps the text's lines, so that the driver's errors name them. */
#include "oit_wrap.h"

#include "oit_wrap_effects.h"
#include "oit_wrap_outputs.h"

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
    define_old_output(wrap, held);
    if (!wrap->desc->fragment && is(held, "gl_ViewportIndex"))
        put(wrap, "#define OIT_PICKS_VIEWPORT\n");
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

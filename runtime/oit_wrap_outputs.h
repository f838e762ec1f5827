/* For oit_wrap.c: turns a fragment shader's outputs into plain variables, and names them to the
 * templates. */
#ifndef OIT_WRAP_OUTPUTS_H
#define OIT_WRAP_OUTPUTS_H

#include "oit_writer.h"

/* Text older than 1.30 declares outputs only in branches that its __VERSION__ leaves out. */
static inline output_declaration output_at(const wrapper *wrap, token held)
{
    return wrap->desc->fragment && wrap->version >= 130 ? read_output(held)
                                                        : (output_declaration){.name = {0}};
}

static inline int locate(const wrapper *wrap, token name, int element)
{
    char text[1056];
    snprintf(text, sizeof text, element ? "%.*s[%d]" : "%.*s",
             (int)(name.size < 1024 ? name.size : 1024), name.text, element);
    int location = wrap->desc->locate_output(wrap->desc->user, text);
    return location < MOST_OUTPUTS ? location : -1;
}

static inline void survey_output(wrapper *wrap, output_declaration output)
{
    for (token name = output.name; name.size; name = next_output_name(name)) {
        wrap->declares_output = true;
        wrap->has_first_output |= moves_outputs(wrap) && locate(wrap, name, 0) == 0;
    }
}

/* One output, or one element of it. `element` is -1 unless it is an array. */
static inline void put_output_name(wrapper *wrap, token name, int element)
{
    put_word(wrap, name);
    if (element >= 0)
        put_numbered(wrap, "[%d]", element);
}

static inline void put_as_color(wrapper *wrap, token type, token name, int element)
{
    static const char *const ends[] = {", 0.0, 0.0, 1.0)", ", 0.0, 1.0)", ", 1.0)", ")"};
    put(wrap, "vec4(");
    put_output_name(wrap, name, element);
    put(wrap, ends[components_of(type) - 1]);
}

static inline void define_first_output(wrapper *wrap, token type, token name, int element)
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
static inline void define_output(wrapper *wrap, int location, token type, token name, int element)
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

static inline void define_outputs(wrapper *wrap, output_declaration output)
{
    for (token name = output.name; name.size; name = next_output_name(name)) {
        if (!is_array_output(&output, name))
            define_output(wrap, locate(wrap, name, 0), output.type, name, -1);
        for (int i = 0; is_array_output(&output, name) && i < MOST_OUTPUTS; i++)
            define_output(wrap, locate(wrap, name, i), output.type, name, i);
    }
}

static inline void define_old_output(wrapper *wrap, token held)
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

static inline void put_output_switches(wrapper *wrap)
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

static inline void declare_outputs(wrapper *wrap)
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

#endif

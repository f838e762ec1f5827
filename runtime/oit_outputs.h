/* Reads the declarations that wrapping moves or drops: a fragment shader's outputs, and built-ins
 * that are declared again. It serves oit_wrap.c. */
#ifndef OIT_OUTPUTS_H
#define OIT_OUTPUTS_H

#include "oit_tokens.h"

enum { MOST_OUTPUTS = 8, LONGEST_DECLARATION = 96 }; /* locations; tokens */

/* QUALIFIERS out [PRECISION] TYPE NAME [, NAME]... ; with brackets after the type or a name. */
typedef struct output_declaration {
    token rest; /* what follows `out` and the precision */
    token type;
    token name; /* the first; empty if there is no such declaration here */
} output_declaration;

static inline token past_brackets(token held)
{
    return is(held, "[") ? past_group(held, LONGEST_DECLARATION) : held;
}

/* The name after the next comma, or an empty token. */
static inline token next_output_name(token name)
{
    token after = past_brackets(next(name));
    return is(after, ",") ? next(after) : (token){0};
}

/* The qualifiers may be macros, with or without arguments. */
static inline output_declaration read_output(token held)
{
    const output_declaration none = {.name = {0}};
    if (!held.starts_statement || held.depth)
        return none;
    for (int count = 0; !accept(&held, "out"); count++) {
        if (count > LONGEST_DECLARATION || !is_word(held))
            return none;
        held = next(held);
        held = is(held, "(") ? past_group(held, LONGEST_DECLARATION) : held;
    }
    accept(&held, "lowp mediump highp");
    output_declaration found = {.rest = held};
    for (int count = 0; count < LONGEST_DECLARATION && is_word(held); count++) {
        found.type = found.name;
        found.name = held;
        held = past_brackets(next(held));
    }
    for (int count = 0; count < MOST_OUTPUTS && is(held, ",") && is_word(next(held)); count++)
        held = past_brackets(next(next(held)));
    return found.type.size && is(held, ";") ? found : none;
}

static inline bool is_array_output(const output_declaration *output, token name)
{
    return is(next(output->type), "[") || is(next(name), "[");
}

/* A type that is a macro counts as having four, unless its name ends in a digit. */
static inline int components_of(token type)
{
    char last = type.text[type.size - 1];
    if (is(type, "float int uint"))
        return 1;
    return last == '2' || last == '3' ? last - '0' : 4;
}

/* N, if `gl_FragData[N]` starts here; `held` is then left at its end. Otherwise -1. */
static inline int accept_frag_data(token *held)
{
    token index = *held;
    if (!accept(&index, "gl_FragData") || !accept(&index, "[") || !is(next(index), "]") ||
        !is_digit(*index.text) || read_number(index) >= MOST_OUTPUTS)
        return -1;
    *held = next(index);
    return (int)read_number(index);
}

/* Text may declare a built-in again, but not after the encoder has used it. Nor may every encoder
 * have early tests. */
typedef struct redeclaration {
    token end;     /* its `;`, or empty if there is none here */
    token members; /* the first in `out gl_PerVertex { ... };` */
    bool from_top, whole_centres, early_tests;
} redeclaration;

static inline redeclaration read_redeclaration(token held)
{
    redeclaration found = {.from_top = false};
    if (!held.starts_statement || held.depth)
        return found;
    if (accept(&held, "layout")) {
        for (int count = 0; count < 16 && !accept(&held, ")"); count++, held = next(held)) {
            found.from_top |= is(held, "origin_upper_left");
            found.whole_centres |= is(held, "pixel_center_integer");
            found.early_tests |= is(held, "early_fragment_tests");
        }
    }
    bool is_declared = accept(&held, "in out varying");
    if (is_declared && accept(&held, "gl_PerVertex") && is(held, "{")) {
        token members = next(held);
        held = past_group(held, LONGEST_DECLARATION);
        if (accept(&held, "gl_in gl_out"))
            held = past_brackets(held);
        else
            found.members = members;
    } else if (!found.early_tests) {
        is_declared = is_declared && accept(&held, "vec4 float") &&
                      accept(&held, "gl_FragCoord gl_FragDepth");
    }
    found.end = held;
    return is_declared && is(held, ";") ? found : (redeclaration){.from_top = false};
}

#endif

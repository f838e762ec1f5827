/* The user's Lua rules: loading them, and asking one about a material. */
#ifndef OITC_RULES_H
#define OITC_RULES_H

#include "classify/infer.h"
#include "classify/rules/sandbox.h"
#include "classify/texels/texels.h"

typedef struct Rule {
    const char *name;
    Place place;
    int function; /* in Lua's registry */
} Rule;

/* It must not be moved while it is open. */
typedef struct Rules {
    Sandbox sandbox;
    ARRAY(Rule) list;
    bool loaded;
    Table identities; /* of the paths that rules have been shown, by path */
} Rules;

/* What a rule sees as `m`. */
typedef struct Subject {
    const Material *material;
    const Program *program;
    const Inference *inference;
    const Texels *texels; /* by parameter */
} Subject;

/* What it returns. */
typedef struct Answer {
    ARRAY(Value) changes; /* header keys */
    const char *why;      /* or NULL */
    bool as_declared;     /* the class is to follow `blending` alone */
} Answer;

/* Runs the session's rule files. These give false after reporting why; close either way. */
bool rules_open(Rules *rules, Session *session);
bool rules_ask(Rules *rules, const Rule *rule, const Subject *subject, Answer *answer);
void rules_close(Rules *rules);

/* ---- subject.c ---- */

void push_subject(lua_State *lua, Rules *rules, const Rule *rule, const Subject *subject);

#endif

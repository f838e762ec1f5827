/* The half of random_program.c that writes expressions. None changes a variable that another can
 * read, since GLSL leaves much of the order of evaluation open. */
#ifndef TRANSLATE_RANDOM_EXPRESSION_H
#define TRANSLATE_RANDOM_EXPRESSION_H

#include "languages.h"
#include "support.h"

#include <stdio.h>

/* A stored float is in -8..8, an int in 0..31, and a loop's counter in 0..3. */
typedef enum Kind { FLOAT, INT, BOOL, VECTOR, MATRIX, PAIR, ARRAY, COUNTER } Kind;

typedef struct Name {
    const char *text;
    Kind kind;
} Name;

enum { MOST_NAMES = 256 };

typedef struct Writer {
    Random *random;
    const Dialect *dialect;
    unsigned abilities, used;
    bool is_fragment;
    FILE *out;
    Name names[MOST_NAMES]; /* in scope, the innermost last */
    int name_count;
    int scope;     /* the first name of the innermost scope */
    int functions; /* written so far */
    int serial;    /* for fresh names */
    int budget;    /* of statements */
} Writer;

int roll(Writer *writer, int bound);

/* True if the ability is allowed, and then it counts as used. */
bool use(Writer *writer, Ability ability);

/* A visible variable of this kind, or NULL. */
const char *pick_name(Writer *writer, Kind kind);

/* A float that can be assigned to: a variable, an element, a member or a component. */
const char *float_place(Writer *writer);

const char *float_expression(Writer *writer, int depth);
const char *int_expression(Writer *writer, int depth);
const char *bool_expression(Writer *writer, int depth);

/* A value of any kind up to PAIR, within the range that may be stored. */
const char *storable(Writer *writer, Kind kind);

#endif

/* Leaves out of a variant's file the template text that its switches rule out. */
#ifndef OITC_PRUNING_H
#define OITC_PRUNING_H

#include "base/table.h"
#include "base/text.h"

typedef struct Pruner {
    Text *text;
    Table macros; /* whether each is defined so far */
    int version;  /* of GLSL */
} Pruner;

/* `scratch` need only last as long as the pruner. */
Pruner pruner_start(Arena *scratch, Text *text);

/* Appends the next whole lines of a shader, which starts with its #version. What is in doubt stays,
 * with its #if: all that hangs on a driver's macros, or on OIT_CLIP, which hosts may add. */
void append_pruned(Pruner *pruner, const char *lines);

#endif

/* Runs a fragment shader on symbols, down every path, to get its colour as a graph. */
#ifndef OITC_TRACE_H
#define OITC_TRACE_H

#include "classify/alpha/graph.h"
#include "classify/alpha/module.h"

typedef ARRAY(uint32_t) Lines;

typedef struct Trace {
    Graph graph;
    NodeId colour[4];
    NodeId kept; /* the fragment is not discarded */
    Lines alpha_lines, discard_lines;
    Strings functions; /* the names of those that it entered */
    bool discards, has_loops, skipped_calls;
    bool gave_up; /* the colour is unknown */
} Trace;

typedef enum Look {
    LOOK_GLANCING, /* skips the calls that seldom give alpha; what a loop changes is unknown */
    LOOK_AT_CALLS,
    LOOK_AT_LOOPS /* unrolls them, and finds the bounds that they keep */
} Look;

/* `steps` bounds the work. */
void trace_shader(Trace *trace, const Module *module, const Material *material, long steps,
                  Look look);

#endif

/* What the files of trace_shader share. */
#ifndef OITC_TRACER_H
#define OITC_TRACER_H

#include "classify/alpha/trace.h"

/* The shader's memory, for the fragments that meet a guard. No fragment is on two paths. */
typedef struct Path Path;
struct Path {
    NodeId guard;
    NodeId *cells;
    Path *next_spare;
};

/* One of the places that a computed index may mean. */
typedef struct Choice {
    NodeId when;
    int offset;
} Choice;

typedef struct Pointer {
    uint32_t variable;
    int base; /* the variable's first cell in a path; -1 if it is an input, or is not followed */
    int offset;
    const Choice *choices; /* to add to the offset; NULL if every index is known */
    int choice_count;
    bool astray;    /* an index may be out of bounds */
    bool lost;      /* it could be anywhere in the variable */
    bool unordered; /* nothing is known of what is read or written through it */
} Pointer;

/* What an id stands for just now. GLSL has no recursion, so one is enough. */
typedef struct Binding {
    NodeId *cells; /* a value; or those of an input that have been read */
    Pointer pointer;
    int home; /* from the start of its frame: a variable, an OpPhi, a function's result; or -1 */
    int frame_size;             /* of a function */
    int first_block, end_block; /* the span of blocks that use a function's variable */
    bool is_entered;            /* a function, by this trace */
} Binding;

typedef struct Tracer {
    Trace *trace;
    Graph *graph;
    const Module *module;
    Table parameters;
    Binding *bindings;
    Path *path;     /* the one being followed */
    Path **waiting; /* at the top of each block */
    Path *returned, *spares;
    uint32_t function;
    int global_cells, frame, top, most_cells;
    int escapes, discards; /* how many returns and discards have been passed */
    int depth;
    long steps, step_limit;
    Look look;
} Tracer;

/* ---- trace_memory.c ---- */

/* Gives every variable its cells. */
void lay_out_memory(Tracer *tracer);

/* The cells of an id's value, to read or to fill. NULL if it is too large to follow. */
NodeId *cells_of(Tracer *tracer, uint32_t id);
int size_of(const Tracer *tracer, uint32_t id);

/* A cell of a value; a scalar stands for every cell of a vector. */
NodeId cell_of(Tracer *tracer, uint32_t id, int index);
void set_unknown(Tracer *tracer, uint32_t id, const char *what);

/* The pointer to the cells that `id` has in the current frame. */
Pointer home_of(const Tracer *tracer, uint32_t id);
void load_value(Tracer *tracer, uint32_t result, const Pointer *pointer);
void store_value(Tracer *tracer, const Pointer *pointer, uint32_t value);
void forget_variable(Tracer *tracer, const Pointer *pointer);

/* Forgets the current function's variables that only the blocks from `top` to `merge` use. */
void forget_loop_variables(Tracer *tracer, int top, int merge);
void run_access_chain(Tracer *tracer, Instruction instruction);
void note_line(Tracer *tracer, Lines *lines);

/* ---- trace_inputs.c ---- */

NodeId read_input(Tracer *tracer, uint32_t variable, int offset);

/* False if the instruction is no texture lookup. */
bool run_lookup(Tracer *tracer, Instruction instruction);

/* ---- trace_values.c ---- */

/* Any instruction that gives a value and touches neither memory nor the flow of control. */
void run_computation(Tracer *tracer, Instruction instruction);

/* ---- trace_arithmetic.c ---- */

/* One cell of an instruction that works on each cell apart; NODE_UNDEFINED for any other. */
NodeId compute_cell(Tracer *tracer, Instruction instruction, int index);

#endif

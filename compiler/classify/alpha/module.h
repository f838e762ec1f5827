/* An index of a shader's SPIR-V: what each id is, and each function's blocks in a good order. */
#ifndef OITC_MODULE_H
#define OITC_MODULE_H

#include "glsl/program.h"

#include <spirv_cross/spirv.h>

/* A cell is one scalar. What has more than this many is not followed. */
enum { MOST_CELLS = 4096 };

enum { HEADER_WORDS = 5 };

typedef const uint32_t *Instruction;

typedef struct Definition {
    Instruction instruction; /* NULL if the id is unused */
    uint32_t type;
    const char *name;
    bool narrow;     /* mediump or lowp */
    bool is_storage; /* the struct of a storage block */
    bool unordered;  /* a variable whose value depends on the order of evaluation */
    int size;        /* of a type, in cells; more than MOST_CELLS stands for any larger size */
    int block;       /* a label's place in `blocks`; a function's first block */
    int block_count;
} Definition;

typedef struct Module {
    Arena *arena;
    const Spirv *spirv;
    Definition *ids;
    uint32_t id_count, entry;
    Table member_names;
    /* Labels. A block follows all that lead to it, but for a loop's return to its top; and a loop's
     * blocks lie together, just before its merge block. */
    ARRAY(uint32_t) blocks;
    bool discards, helpers_discard; /* anywhere, and outside the entry point */
    bool has_odd_sizes;
    bool is_doubtful; /* drivers may give its constants other values, so it proves nothing */
} Module;

void module_read(Module *module, Arena *arena, const Spirv *spirv);

/* Marks every variable that has one of these names. */
void module_mark_unordered(Module *module, const Table *names);

static inline SpvOp opcode_of(Instruction instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline int length_of(Instruction instruction)
{
    return (int)(instruction[0] >> SpvWordCountShift);
}

static inline Instruction next_of(Instruction instruction)
{
    return instruction + length_of(instruction);
}

bool is_discard(SpvOp opcode);
bool is_terminator(SpvOp opcode);

/* Whether it gives a typed result: its first operand is then the type, and its second the id. */
bool gives_value(SpvOp opcode);

/* The block's OpLoopMerge or OpSelectionMerge, or NULL. */
Instruction module_merge(const Module *module, uint32_t label);

int module_size(const Module *module, uint32_t type);
bool module_is_pointer(const Module *module, uint32_t type);
uint32_t module_pointee(const Module *module, uint32_t type);

/* Whether it holds numbers of other than 32 bits, such as doubles. Those are not followed. */
bool module_is_odd_sized(const Module *module, uint32_t type);

/* Whether the variable is a storage block, which this shader or another may change at any time. */
bool module_is_storage(const Module *module, uint32_t variable);

/* How many members, elements, columns or components it has; 0 for a scalar. */
uint32_t module_part_count(const Module *module, uint32_t type);

/* The type of one of them. Adds its first cell to `offset`. */
uint32_t module_part(const Module *module, uint32_t type, uint32_t index, int *offset);

/* The scalar type that fills a vector, matrix or array. */
Instruction module_scalar(const Module *module, uint32_t type);
const char *module_member_name(const Module *module, uint32_t type, uint32_t index);

#endif

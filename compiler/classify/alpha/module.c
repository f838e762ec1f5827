#define SPV_ENABLE_UTILITY_CODE
#include "classify/alpha/module.h"

enum { BOUND_WORD = 3 };

/* NOLINTNEXTLINE(readability-redundant-declaration): in C, this makes its inline body linkable. */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

bool is_discard(SpvOp opcode)
{
    return opcode == SpvOpKill || opcode == SpvOpTerminateInvocation ||
           opcode == SpvOpDemoteToHelperInvocation;
}

bool is_terminator(SpvOp opcode)
{
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
           opcode == SpvOpTerminateInvocation;
}

bool gives_value(SpvOp opcode)
{
    bool has_result = false, has_type = false;
    SpvHasResultAndType(opcode, &has_result, &has_type);
    return has_type;
}

int module_size(const Module *module, uint32_t type)
{
    return module->ids[type].size;
}

bool module_is_pointer(const Module *module, uint32_t type)
{
    return type && opcode_of(module->ids[type].instruction) == SpvOpTypePointer;
}

uint32_t module_pointee(const Module *module, uint32_t type)
{
    return module->ids[type].instruction[3];
}

uint32_t module_part_count(const Module *module, uint32_t type)
{
    Instruction definition = module->ids[type].instruction;
    switch (opcode_of(definition)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return definition[3];
    case SpvOpTypeArray: {
        Instruction length = module->ids[definition[3]].instruction;
        return opcode_of(length) == SpvOpConstant ? length[3] : UINT32_MAX;
    }
    case SpvOpTypeRuntimeArray:
        return UINT32_MAX;
    case SpvOpTypeStruct:
        return (uint32_t)length_of(definition) - 2;
    default:
        return 0;
    }
}

static int capped(uint64_t size)
{
    return size > MOST_CELLS ? MOST_CELLS + 1 : (int)size;
}

uint32_t module_part(const Module *module, uint32_t type, uint32_t index, int *offset)
{
    Instruction definition = module->ids[type].instruction;
    if (opcode_of(definition) != SpvOpTypeStruct) {
        *offset += capped((uint64_t)index * (uint64_t)module_size(module, definition[2]));
        return definition[2];
    }
    for (uint32_t i = 0; i < index; i++)
        *offset += module_size(module, definition[2 + i]);
    return definition[2 + index];
}

Instruction module_scalar(const Module *module, uint32_t type)
{
    while (opcode_of(module->ids[type].instruction) != SpvOpTypeStruct &&
           module_part_count(module, type) > 0)
        type = module->ids[type].instruction[2];
    return module->ids[type].instruction;
}

bool module_is_odd_sized(const Module *module, uint32_t type)
{
    if (!module->has_odd_sizes || !type)
        return false;
    Instruction scalar = module_scalar(module, type);
    SpvOp opcode = opcode_of(scalar);
    return (opcode == SpvOpTypeFloat || opcode == SpvOpTypeInt) && scalar[2] != 32;
}

bool module_is_storage(const Module *module, uint32_t variable)
{
    Instruction instruction = module->ids[variable].instruction;
    return opcode_of(instruction) == SpvOpVariable && instruction[3] == SpvStorageClassUniform &&
           module->ids[module_scalar(module, module_pointee(module, instruction[1]))[1]].is_storage;
}

const char *module_member_name(const Module *module, uint32_t type, uint32_t index)
{
    uint32_t key[] = {type, index};
    const char *name = table_get_bytes(&module->member_names, (const char *)key, sizeof key);
    return name ? spirv_user_name(name) : "";
}

static int measure(const Module *module, uint32_t type)
{
    uint32_t count = module_part_count(module, type);
    if (count == 0)
        return 1;
    int offset = 0;
    uint32_t last = module_part(module, type, count - 1, &offset);
    return capped((uint64_t)offset + (uint64_t)module_size(module, last));
}

static void read_instruction(Module *module, Instruction instruction)
{
    SpvOp opcode = opcode_of(instruction);
    if (gives_value(opcode)) {
        module->ids[instruction[2]].instruction = instruction;
        module->ids[instruction[2]].type = instruction[1];
    } else if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction) {
        module->ids[instruction[1]].instruction = instruction;
        module->ids[instruction[1]].size = measure(module, instruction[1]);
        module->has_odd_sizes |=
            (opcode == SpvOpTypeFloat || opcode == SpvOpTypeInt) && instruction[2] != 32;
    } else if (opcode == SpvOpLabel) {
        module->ids[instruction[1]].instruction = instruction;
    } else if (opcode == SpvOpName) {
        module->ids[instruction[1]].name = spirv_user_name((const char *)&instruction[2]);
    } else if (opcode == SpvOpMemberName) {
        table_set_bytes(&module->member_names, (const char *)&instruction[1], 8, &instruction[3]);
    } else if (opcode == SpvOpDecorate && instruction[2] == SpvDecorationRelaxedPrecision) {
        module->ids[instruction[1]].narrow = true;
    } else if (opcode == SpvOpDecorate && instruction[2] == SpvDecorationBufferBlock) {
        module->ids[instruction[1]].is_storage = true;
    } else if (opcode == SpvOpEntryPoint) {
        module->entry = instruction[2];
    }
}

static Instruction find_terminator(const Module *module, uint32_t label, Instruction *merge)
{
    Instruction at = module->ids[label].instruction;
    for (*merge = NULL; !is_terminator(opcode_of(at)); at = next_of(at))
        if (opcode_of(at) == SpvOpLoopMerge || opcode_of(at) == SpvOpSelectionMerge)
            *merge = at;
    return at;
}

Instruction module_merge(const Module *module, uint32_t label)
{
    Instruction merge = NULL;
    find_terminator(module, label, &merge);
    return merge;
}

typedef struct Visit {
    uint32_t label;
    bool leaving;
} Visit;

typedef ARRAY(Visit) Visits;

/* The last to be pushed is visited first, and so ends up last in the order. */
static void push_successors(const Module *module, uint32_t label, Visits *stack)
{
    Instruction merge = NULL, end = find_terminator(module, label, &merge);
    SpvOp opcode = opcode_of(end);
    if (opcode == SpvOpBranch)
        ARRAY_PUSH(module->arena, *stack, (Visit){end[1], false});
    for (int i = 2; opcode == SpvOpBranchConditional && i <= 3; i++)
        ARRAY_PUSH(module->arena, *stack, (Visit){end[i], false});
    for (int i = 2; opcode == SpvOpSwitch && i < length_of(end); i += 2)
        ARRAY_PUSH(module->arena, *stack, (Visit){end[i], false});
    if (merge && opcode_of(merge) == SpvOpLoopMerge)
        ARRAY_PUSH(module->arena, *stack, (Visit){merge[2], false});
    if (merge)
        ARRAY_PUSH(module->arena, *stack, (Visit){merge[1], false});
}

/* Reverse postorder. glslang's own order will not do: a `case` may fall into an earlier block. */
static void order_blocks(Module *module, Definition *function, uint32_t entry, Visits *stack)
{
    int first = function->block = module->blocks.count;
    ARRAY_PUSH(module->arena, *stack, (Visit){entry, false});
    while (stack->count > 0) {
        Visit visit = stack->items[--stack->count];
        if (visit.leaving) {
            ARRAY_PUSH(module->arena, module->blocks, visit.label);
        } else if (module->ids[visit.label].block_count++ == 0) {
            ARRAY_PUSH(module->arena, *stack, (Visit){visit.label, true});
            push_successors(module, visit.label, stack);
        }
    }
    function->block_count = module->blocks.count - first;
    uint32_t *labels = module->blocks.items;
    for (int i = first, j = module->blocks.count - 1; i <= j; i++, j--) {
        uint32_t early = labels[j], late = labels[i];
        module->ids[labels[i] = early].block = i;
        module->ids[labels[j] = late].block = j;
    }
}

void module_read(Module *module, Arena *arena, const Spirv *spirv)
{
    *module = (Module){.arena = arena,
                       .spirv = spirv,
                       .id_count = spirv->words[BOUND_WORD],
                       .ids = ARENA_ARRAY(arena, Definition, spirv->words[BOUND_WORD]),
                       .member_names = {.arena = arena}};
    Visits stack = {0};
    uint32_t function = 0, entry = 0;
    Instruction end = spirv->words + spirv->word_count;
    for (Instruction at = spirv->words + HEADER_WORDS; at < end; at = next_of(at)) {
        read_instruction(module, at);
        module->discards |= is_discard(opcode_of(at));
        module->helpers_discard |= is_discard(opcode_of(at)) && function != module->entry;
        if (opcode_of(at) == SpvOpFunction) {
            function = at[2];
            entry = 0;
        } else if (opcode_of(at) == SpvOpLabel && !entry) {
            entry = at[1];
        } else if (opcode_of(at) == SpvOpFunctionEnd && entry) {
            order_blocks(module, &module->ids[function], entry, &stack);
        }
    }
}

void module_mark_unordered(Module *module, const Table *names)
{
    for (Definition *id = module->ids; id < module->ids + module->id_count; id++)
        id->unordered = id->name && table_get(names, id->name);
}

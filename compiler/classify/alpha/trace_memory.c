/* Variables, pointers into them, and the values of ids. */
#include "classify/alpha/tracer.h"

#include <math.h>

enum { MOST_MEMORY = 32768, MOST_CHOICES = 256, MOST_LINES = 8 };

static const char too_large[] = "an array too large to follow";
static const char unordered[] =
    "a variable that one expression both changes and uses, in an order that drivers may choose";

static int size_in_memory(const Module *module, uint32_t id)
{
    uint32_t type = module->ids[id].type;
    return module_size(module,
                       module_is_pointer(module, type) ? module_pointee(module, type) : type);
}

static void give_home(Tracer *tracer, uint32_t id, int *frame_size)
{
    int size = size_in_memory(tracer->module, id);
    bool fits = size <= MOST_CELLS && tracer->most_cells + size <= MOST_MEMORY;
    tracer->bindings[id].home = fits ? *frame_size : -1;
    *frame_size += fits ? size : 0;
    tracer->most_cells += fits ? size : 0;
}

static bool is_input(const Module *module, uint32_t variable)
{
    Instruction instruction = module->ids[variable].instruction;
    return opcode_of(instruction) == SpvOpVariable &&
           (instruction[3] == SpvStorageClassUniformConstant ||
            instruction[3] == SpvStorageClassUniform || instruction[3] == SpvStorageClassInput);
}

static void lay_out_global(Tracer *tracer, Instruction variable)
{
    Binding *binding = &tracer->bindings[variable[2]];
    binding->home = -1;
    if (variable[3] == SpvStorageClassPrivate || variable[3] == SpvStorageClassOutput)
        give_home(tracer, variable[2], &tracer->global_cells);
    binding->pointer = (Pointer){.variable = variable[2],
                                 .base = binding->home,
                                 .unordered = tracer->module->ids[variable[2]].unordered};
}

static void note_use(Tracer *tracer, uint32_t pointer, int block)
{
    Binding *binding = &tracer->bindings[pointer];
    if (binding->end_block == 0 || block < binding->first_block)
        binding->first_block = block;
    if (block >= binding->end_block)
        binding->end_block = block + 1;
}

static void note_uses(Tracer *tracer, Instruction instruction, int block)
{
    SpvOp opcode = opcode_of(instruction);
    if (opcode == SpvOpStore)
        note_use(tracer, instruction[1], block);
    else if (opcode == SpvOpLoad || opcode == SpvOpAccessChain)
        note_use(tracer, instruction[3], block);
    for (int i = 4; opcode == SpvOpFunctionCall && i < length_of(instruction); i++)
        note_use(tracer, instruction[i], block);
}

void lay_out_memory(Tracer *tracer)
{
    const Spirv *spirv = tracer->module->spirv;
    uint32_t function = 0;
    int block = 0;
    for (Instruction at = spirv->words + HEADER_WORDS; at < spirv->words + spirv->word_count;
         at = next_of(at)) {
        SpvOp opcode = opcode_of(at);
        function = opcode == SpvOpFunction ? at[2] : function;
        block = opcode == SpvOpLabel ? tracer->module->ids[at[1]].block : block;
        note_uses(tracer, at, block);
        if (opcode == SpvOpVariable && !function)
            lay_out_global(tracer, at);
        else if (opcode == SpvOpVariable || opcode == SpvOpPhi || opcode == SpvOpFunction)
            give_home(tracer, at[2], &tracer->bindings[function].frame_size);
    }
    tracer->top = tracer->global_cells;
}

int size_of(const Tracer *tracer, uint32_t id)
{
    return module_size(tracer->module, tracer->module->ids[id].type);
}

static bool is_constant(SpvOp opcode)
{
    return opcode == SpvOpUndef || (opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp);
}

NodeId *cells_of(Tracer *tracer, uint32_t id)
{
    Binding *binding = &tracer->bindings[id];
    int size = size_of(tracer, id);
    if (binding->cells || size > MOST_CELLS)
        return binding->cells;
    binding->cells = ARENA_ARRAY(tracer->graph->arena, NodeId, (size_t)size);
    tracer->steps += size / 4;
    Instruction instruction = tracer->module->ids[id].instruction;
    if (instruction && is_constant(opcode_of(instruction))) {
        bool narrow = tracer->graph->narrow;
        run_computation(tracer, instruction);
        tracer->graph->narrow = narrow;
    }
    return binding->cells;
}

NodeId cell_of(Tracer *tracer, uint32_t id, int index)
{
    const NodeId *cells = cells_of(tracer, id);
    int size = size_of(tracer, id);
    if (!cells || (size != 1 && index >= size))
        return graph_unknown(tracer->graph, too_large);
    return graph_defined(tracer->graph, cells[size == 1 ? 0 : index]);
}

void set_unknown(Tracer *tracer, uint32_t id, const char *what)
{
    NodeId *cells = cells_of(tracer, id);
    for (int i = 0; cells && i < size_of(tracer, id); i++)
        cells[i] = graph_unknown(tracer->graph, what);
}

Pointer home_of(const Tracer *tracer, uint32_t id)
{
    int home = tracer->bindings[id].home;
    return (Pointer){.variable = id,
                     .base = home < 0 ? -1 : tracer->frame + home,
                     .unordered = tracer->module->ids[id].unordered};
}

void note_line(Tracer *tracer, Lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (lines->items[i] == tracer->graph->line)
            return;
    if (lines->count < MOST_LINES)
        ARRAY_PUSH(tracer->graph->arena, *lines, tracer->graph->line);
}

static NodeId read_cell(Tracer *tracer, const Pointer *pointer, int offset)
{
    if (pointer->base >= 0)
        return tracer->path->cells[pointer->base + offset];
    return read_input(tracer, pointer->variable, offset);
}

static NodeId load_cell(Tracer *tracer, const Pointer *pointer, int offset)
{
    if (!pointer->choices)
        return read_cell(tracer, pointer, offset);
    if (pointer->astray)
        return graph_provisional(tracer->graph, "an index that may be out of bounds");
    NodeId value = read_cell(tracer, pointer, offset + pointer->choices[0].offset);
    for (int i = 1; i < pointer->choice_count; i++) {
        const Choice *choice = &pointer->choices[i];
        NodeId chosen = read_cell(tracer, pointer, offset + choice->offset);
        value = graph_select(tracer->graph, choice->when, chosen, value);
    }
    return value;
}

static bool is_within_budget(Tracer *tracer, const Pointer *pointer, int size)
{
    tracer->steps += (long)size * (1 + pointer->choice_count);
    return size <= MOST_CELLS && tracer->steps <= tracer->step_limit;
}

void load_value(Tracer *tracer, uint32_t result, const Pointer *pointer)
{
    const Module *module = tracer->module;
    int size = size_of(tracer, result);
    bool reads_input = is_input(module, pointer->variable);
    if (reads_input && module_is_storage(module, pointer->variable)) {
        set_unknown(tracer, result, "what a storage block holds");
        return;
    }
    if (pointer->unordered && !reads_input) {
        set_unknown(tracer, result, unordered);
        return;
    }
    if (pointer->lost || (pointer->base < 0 && !reads_input) ||
        size_in_memory(module, pointer->variable) > MOST_CELLS ||
        !is_within_budget(tracer, pointer, size)) {
        set_unknown(tracer, result, too_large);
        return;
    }
    bool narrows = module->ids[result].narrow &&
                   opcode_of(module_scalar(module, module->ids[result].type)) == SpvOpTypeFloat;
    NodeId *cells = cells_of(tracer, result);
    for (int i = 0; i < size; i++) {
        cells[i] = load_cell(tracer, pointer, pointer->offset + i);
        /* What the host gives is finite at the precision that it is declared with. */
        if (narrows && (!reads_input || graph_node(tracer->graph, cells[i])->parameter))
            cells[i] = graph_narrow(tracer->graph, cells[i]);
    }
}

void forget_variable(Tracer *tracer, const Pointer *pointer)
{
    int size = pointer->base < 0 ? 0 : size_in_memory(tracer->module, pointer->variable);
    tracer->steps += size / 4;
    for (int i = 0; i < size; i++)
        tracer->path->cells[pointer->base + i] = NODE_UNDEFINED;
}

/* A variable that is declared in a loop starts each turn with no value. SPIR-V declares them all at
 * the top of the function, so they are known by where they are used. */
void forget_loop_variables(Tracer *tracer, int top, int merge)
{
    const Module *module = tracer->module;
    uint32_t entry = module->blocks.items[module->ids[tracer->function].block];
    for (Instruction at = next_of(module->ids[entry].instruction);
         opcode_of(at) == SpvOpVariable || opcode_of(at) == SpvOpLine; at = next_of(at)) {
        const Binding *binding = opcode_of(at) == SpvOpVariable ? &tracer->bindings[at[2]] : NULL;
        if (binding && binding->first_block >= top && binding->end_block <= merge)
            forget_variable(tracer, &binding->pointer);
    }
    tracer->steps += tracer->bindings[tracer->function].frame_size / 16;
}

void store_value(Tracer *tracer, const Pointer *pointer, uint32_t value)
{
    int size = size_of(tracer, value);
    if (pointer->base < 0 || pointer->lost || !is_within_budget(tracer, pointer, size)) {
        forget_variable(tracer, pointer);
        return;
    }
    if (pointer->variable == tracer->module->spirv->colour_id &&
        (pointer->choices || pointer->offset + size > 3))
        note_line(tracer, &tracer->trace->alpha_lines);
    const NodeId *cells = cells_of(tracer, value);
    NodeId *target = tracer->path->cells + pointer->base + pointer->offset;
    for (int i = 0; i < size; i++) {
        NodeId stored = pointer->unordered ? graph_unknown(tracer->graph, unordered) : cells[i];
        if (!pointer->choices)
            target[i] = stored;
        for (int j = 0; pointer->choices && j < pointer->choice_count; j++) {
            NodeId *cell = &target[pointer->choices[j].offset + i];
            *cell = graph_select(tracer->graph, pointer->choices[j].when, stored, *cell);
        }
    }
}

/* An index out of bounds may be clamped, wrapped or ignored, so it may mean any element. */
static void branch_pointer(Tracer *tracer, Pointer *pointer, NodeId index, uint32_t count,
                           int stride)
{
    Graph *graph = tracer->graph;
    Range range = *graph_range(graph, index);
    bool astray = range.nan || !(range_low(&range) >= 0 && range_high(&range) < (float)count);
    int old_count = pointer->choices ? pointer->choice_count : 1;
    if ((uint64_t)count * (uint64_t)old_count > MOST_CHOICES) {
        pointer->lost = true;
        return;
    }
    Choice *choices = ARENA_ARRAY(graph->arena, Choice, count * (size_t)old_count);
    int total = 0;
    for (int element = 0; element < (int)count; element++) {
        if (!astray && !range_holds(&range, (float)element))
            continue;
        NodeId when = astray ? graph_leaf(graph, OPERATION_PROVISIONAL, range_boolean(true, true),
                                          "an index that may be out of bounds")
                             : graph_binary(graph, OPERATION_EQUAL, index,
                                            graph_constant(graph, (float)element));
        for (int i = 0; i < old_count; i++) {
            Choice old = pointer->choices ? pointer->choices[i] : (Choice){NODE_TRUE, 0};
            choices[total++] =
                (Choice){graph_and(graph, old.when, when), old.offset + element * stride};
        }
    }
    tracer->steps += (long)count * old_count;
    pointer->choices = choices;
    pointer->choice_count = total;
    pointer->astray |= astray;
    pointer->lost |= total == 0;
}

void run_access_chain(Tracer *tracer, Instruction instruction)
{
    const Module *module = tracer->module;
    Pointer pointer = tracer->bindings[instruction[3]].pointer;
    uint32_t type = module_pointee(module, module->ids[instruction[3]].type);
    for (int i = 4; i < length_of(instruction) && !pointer.lost; i++) {
        NodeId index = cell_of(tracer, instruction[i], 0);
        const Range *range = graph_range(tracer->graph, index);
        uint32_t count = module_part_count(module, type);
        float known = range_low(range);
        if (range_is_point(range) && known >= 0 && known < (float)count) {
            type = module_part(module, type, (uint32_t)known, &pointer.offset);
        } else {
            int ignored = 0;
            type = module_part(module, type, 0, &ignored);
            branch_pointer(tracer, &pointer, index, count, module_size(module, type));
        }
    }
    tracer->bindings[instruction[2]].pointer = pointer;
}

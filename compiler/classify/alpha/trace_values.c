/* Instructions that build, take apart and combine whole values. */
#include "classify/alpha/tracer.h"

#include <math.h>
#include <spirv_cross/GLSL.std.450.h>
#include <string.h>

static const char not_followed[] = "an operation that is not followed";

static NodeId read_constant(Tracer *tracer, Instruction instruction)
{
    Instruction type = tracer->module->ids[instruction[1]].instruction;
    if (length_of(instruction) != 4)
        return graph_unknown(tracer->graph, not_followed);
    if (opcode_of(type) == SpvOpTypeFloat) {
        float value = 0;
        memcpy(&value, &instruction[3], sizeof value);
        if (fpclassify(value) == FP_SUBNORMAL)
            return graph_leaf(tracer->graph, OPERATION_UNKNOWN,
                              range_between(fminf(value, 0), fmaxf(value, 0)),
                              "a number so small that a device may take it for 0");
        return graph_constant(tracer->graph, value);
    }
    float value = type[3] ? (float)(int32_t)instruction[3] : (float)instruction[3];
    if (value <= -0x1p24f || value >= 0x1p24f)
        return graph_leaf(tracer->graph, OPERATION_UNKNOWN, range_between(-0x1p31f, 0x1p32f),
                          "a large integer");
    return graph_constant(tracer->graph, value);
}

/* A part that is too large to follow, or that would overrun, leaves cells undefined. */
static void copy_cells(Tracer *tracer, NodeId *cells, int room, uint32_t from, int offset)
{
    const NodeId *source = cells_of(tracer, from);
    int count = size_of(tracer, from) - offset;
    for (int i = 0; i < room && (i < count || !source); i++)
        cells[i] = source ? source[offset + i] : NODE_UNDEFINED;
}

static int offset_of_part(const Tracer *tracer, Instruction instruction, int composite)
{
    uint32_t type = tracer->module->ids[instruction[composite]].type;
    int offset = 0;
    for (int i = composite + 1; i < length_of(instruction); i++)
        type = module_part(tracer->module, type, instruction[i], &offset);
    return offset;
}

static void construct(Tracer *tracer, Instruction instruction, NodeId *cells, int size)
{
    for (int i = 3, offset = 0; i < length_of(instruction) && offset < size; i++) {
        copy_cells(tracer, cells + offset, size - offset, instruction[i], 0);
        offset += size_of(tracer, instruction[i]);
    }
}

static void shuffle(Tracer *tracer, Instruction instruction, NodeId *cells, int size)
{
    uint32_t first_size = (uint32_t)size_of(tracer, instruction[3]);
    for (int i = 0; i < size; i++) {
        uint32_t index = instruction[5 + i];
        bool in_first = index < first_size;
        cells[i] = NODE_UNDEFINED;
        if (index != UINT32_MAX)
            copy_cells(tracer, &cells[i], 1, instruction[in_first ? 3 : 4],
                       (int)(in_first ? index : index - first_size));
    }
}

static NodeId pick_component(Tracer *tracer, uint32_t vector, NodeId index)
{
    Graph *graph = tracer->graph;
    int size = size_of(tracer, vector);
    Range valid = range_between(0, (float)(size - 1));
    if (!range_covers(&valid, graph_range(graph, index)))
        return graph_provisional(graph, "an index that may be out of bounds");
    NodeId value = cell_of(tracer, vector, 0);
    graph->narrow = false;
    for (int i = 1; i < size; i++) {
        NodeId chosen =
            graph_binary(graph, OPERATION_EQUAL, index, graph_constant(graph, (float)i));
        value = graph_select(graph, chosen, cell_of(tracer, vector, i), value);
    }
    return value;
}

static NodeId multiply_add(Graph *graph, NodeId a, NodeId b, NodeId sum)
{
    NodeId term = graph_binary(graph, OPERATION_MULTIPLY, a, b);
    return sum == NODE_UNDEFINED ? term : graph_binary(graph, OPERATION_ADD, sum, term);
}

/* A vector times the cells of `other` from `first`, `stride` apart. */
static NodeId dot(Tracer *tracer, uint32_t vector, uint32_t other, int first, int stride)
{
    NodeId sum = NODE_UNDEFINED;
    for (int i = 0; i < size_of(tracer, vector); i++) {
        NodeId a = cell_of(tracer, vector, i), b = cell_of(tracer, other, first + i * stride);
        sum = multiply_add(tracer->graph, a, b, sum);
    }
    return sum;
}

/* From `origin`, or from zero if that is 0. */
static NodeId distance(Tracer *tracer, uint32_t point, uint32_t origin)
{
    NodeId sum = NODE_UNDEFINED;
    for (int i = 0; i < size_of(tracer, point); i++) {
        NodeId side = cell_of(tracer, point, i);
        side = origin ? graph_subtract(tracer->graph, side, cell_of(tracer, origin, i)) : side;
        sum = multiply_add(tracer->graph, side, side, sum);
    }
    return graph_unary(tracer->graph, OPERATION_ROOT, sum);
}

static NodeId fold_booleans(Tracer *tracer, uint32_t vector, bool all)
{
    NodeId result = all ? NODE_TRUE : NODE_FALSE;
    for (int i = 0; i < size_of(tracer, vector); i++)
        result = (all ? graph_and : graph_or)(tracer->graph, result, cell_of(tracer, vector, i));
    return result;
}

static NodeId combine_cell(Tracer *tracer, Instruction instruction, int index, int size)
{
    switch (opcode_of(instruction)) {
    case SpvOpConstantTrue:
        return NODE_TRUE;
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
        return NODE_ZERO;
    case SpvOpConstant:
        return read_constant(tracer, instruction);
    case SpvOpVectorExtractDynamic:
        return pick_component(tracer, instruction[3], cell_of(tracer, instruction[4], 0));
    case SpvOpDot:
        return dot(tracer, instruction[3], instruction[4], 0, 1);
    case SpvOpVectorTimesMatrix:
        return dot(tracer, instruction[3], instruction[4], index * size_of(tracer, instruction[3]),
                   1);
    case SpvOpMatrixTimesVector:
        return dot(tracer, instruction[4], instruction[3], index, size);
    case SpvOpAny:
    case SpvOpAll:
        return fold_booleans(tracer, instruction[3], opcode_of(instruction) == SpvOpAll);
    case SpvOpExtInst:
        if (instruction[4] == GLSLstd450Length || instruction[4] == GLSLstd450Distance)
            return distance(tracer, instruction[5],
                            instruction[4] == GLSLstd450Distance ? instruction[6] : 0);
        return compute_cell(tracer, instruction, index);
    default:
        return compute_cell(tracer, instruction, index);
    }
}

static bool rearrange(Tracer *tracer, Instruction instruction, NodeId *cells, int size)
{
    switch (opcode_of(instruction)) {
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
    case SpvOpCopyObject:
    case SpvOpImage:
        construct(tracer, instruction, cells, size);
        return true;
    case SpvOpCompositeExtract:
        copy_cells(tracer, cells, size, instruction[3], offset_of_part(tracer, instruction, 3));
        return true;
    case SpvOpCompositeInsert: {
        int offset = offset_of_part(tracer, instruction, 4);
        copy_cells(tracer, cells, size, instruction[4], 0);
        copy_cells(tracer, cells + offset, size - offset, instruction[3], 0);
        return true;
    }
    case SpvOpVectorShuffle:
        shuffle(tracer, instruction, cells, size);
        return true;
    default:
        return run_lookup(tracer, instruction);
    }
}

static void give_no_value(Tracer *tracer, Instruction instruction)
{
    const Module *module = tracer->module;
    if (opcode_of(module_scalar(module, instruction[1])) == SpvOpTypeBool) {
        for (int i = 0; i < size_of(tracer, instruction[2]); i++)
            cells_of(tracer, instruction[2])[i] = graph_leaf(
                tracer->graph, OPERATION_UNKNOWN, range_boolean(true, true), not_followed);
        return;
    }
    set_unknown(tracer, instruction[2], not_followed);
    /* modf and frexp write through an argument. */
    for (int i = 5; opcode_of(instruction) == SpvOpExtInst && i < length_of(instruction); i++)
        if (module_is_pointer(module, module->ids[instruction[i]].type))
            forget_variable(tracer, &tracer->bindings[instruction[i]].pointer);
}

static bool touches_odd_sizes(const Module *module, Instruction instruction)
{
    SpvOp opcode = opcode_of(instruction);
    bool only_moves = opcode >= SpvOpVectorShuffle && opcode <= SpvOpCopyObject;
    if (!module->has_odd_sizes || only_moves || opcode == SpvOpConstantComposite)
        return false;
    int first = opcode == SpvOpExtInst ? 5 : 3;
    bool has_operand = opcode == SpvOpExtInst || opcode >= SpvOpVectorExtractDynamic;
    return module_is_odd_sized(module, instruction[1]) ||
           (has_operand && length_of(instruction) > first &&
            instruction[first] < module->id_count &&
            module_is_odd_sized(module, module->ids[instruction[first]].type));
}

void run_computation(Tracer *tracer, Instruction instruction)
{
    NodeId *cells = cells_of(tracer, instruction[2]);
    int size = size_of(tracer, instruction[2]);
    if (!cells)
        return;
    tracer->steps += size;
    tracer->graph->narrow = tracer->module->ids[instruction[2]].narrow;
    if (touches_odd_sizes(tracer->module, instruction)) {
        give_no_value(tracer, instruction);
    } else if (!rearrange(tracer, instruction, cells, size)) {
        int done = 0;
        while (done < size &&
               (cells[done] = combine_cell(tracer, instruction, done, size)) != NODE_UNDEFINED)
            done++;
        if (done < size)
            give_no_value(tracer, instruction);
    }
    tracer->graph->narrow = false;
}

/* Instructions that treat each component alike, written as the operations of operations.h. */
#include "classify/alpha/tracer.h"

#include <math.h>
#include <spirv_cross/GLSL.std.450.h>
#include <stdlib.h>

static NodeId negate(Graph *graph, NodeId a)
{
    return graph_unary(graph, OPERATION_NEGATE, a);
}

static NodeId less(Graph *graph, NodeId a, NodeId b)
{
    return graph_binary(graph, OPERATION_LESS, a, b);
}

static NodeId maximum(Graph *graph, NodeId a, NodeId b)
{
    NodeId minus_a = negate(graph, a), minus_b = negate(graph, b);
    return negate(graph, graph_binary(graph, OPERATION_MINIMUM, minus_a, minus_b));
}

static NodeId clamp(Graph *graph, NodeId x, NodeId low, NodeId high)
{
    NodeId clamped = graph_binary(graph, OPERATION_MINIMUM, maximum(graph, x, low), high);
    NodeId crossed = less(graph, high, low);
    if (!range_can_be_true(graph_range(graph, crossed)))
        return clamped;
    return graph_select(graph, crossed, graph_unknown(graph, "a clamp whose bounds may cross"),
                        clamped);
}

static NodeId smoothstep(Graph *graph, NodeId start, NodeId end, NodeId x)
{
    NodeId along = graph_subtract(graph, x, start), width = graph_subtract(graph, end, start);
    NodeId share = graph_binary(graph, OPERATION_DIVIDE, along, width);
    NodeId value = graph_unary(graph, OPERATION_SMOOTH, clamp(graph, share, NODE_ZERO, NODE_ONE));
    NodeId undefined = graph_unknown(graph, "a smoothstep whose edges may not rise");
    return graph_select(graph, less(graph, start, end), value, undefined);
}

static NodeId sign(Graph *graph, NodeId x)
{
    NodeId unless_negative = graph_select(graph, less(graph, NODE_ZERO, x), NODE_ONE, NODE_ZERO);
    NodeId minus_one = graph_constant(graph, -1);
    NodeId value = graph_select(graph, less(graph, x, NODE_ZERO), minus_one, unless_negative);
    /* Unlike a comparison, it may pass NaN on. */
    return graph_range(graph, x)->nan ? graph_unknown(graph, "the sign of what may be NaN") : value;
}

static NodeId modulo(Graph *graph, NodeId x, NodeId y)
{
    NodeId times = graph_unary(graph, OPERATION_FLOOR, graph_binary(graph, OPERATION_DIVIDE, x, y));
    return graph_subtract(graph, x, graph_binary(graph, OPERATION_MULTIPLY, y, times));
}

static NodeId compute_function(Graph *graph, enum GLSLstd450 function, NodeId a, NodeId b, NodeId c)
{
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
        return graph_unary(graph, OPERATION_ROUND, a);
    case GLSLstd450Trunc:
        return graph_unary(graph, OPERATION_TRUNCATE, a);
    case GLSLstd450FAbs:
    case GLSLstd450SAbs:
        return graph_unary(graph, OPERATION_ABSOLUTE, a);
    case GLSLstd450FSign:
    case GLSLstd450SSign:
        return sign(graph, a);
    case GLSLstd450Floor:
        return graph_unary(graph, OPERATION_FLOOR, a);
    case GLSLstd450Ceil:
        return negate(graph, graph_unary(graph, OPERATION_FLOOR, negate(graph, a)));
    case GLSLstd450Fract:
        return graph_unary(graph, OPERATION_FRACTION, a);
    case GLSLstd450Sin:
    case GLSLstd450Cos:
        return graph_binary(graph, OPERATION_WAVE, a,
                            function == GLSLstd450Sin ? NODE_ZERO : NODE_ONE);
    case GLSLstd450Pow:
        return graph_binary(graph, OPERATION_POWER, a, b);
    case GLSLstd450Exp:
        return graph_unary(
            graph, OPERATION_EXP2,
            graph_binary(graph, OPERATION_MULTIPLY, a, graph_constant(graph, 1 / logf(2))));
    case GLSLstd450Exp2:
        return graph_unary(graph, OPERATION_EXP2, a);
    case GLSLstd450Sqrt:
        return graph_unary(graph, OPERATION_ROOT, a);
    case GLSLstd450FMin:
    case GLSLstd450UMin:
    case GLSLstd450SMin:
        return graph_binary(graph, OPERATION_MINIMUM, a, b);
    case GLSLstd450FMax:
    case GLSLstd450UMax:
    case GLSLstd450SMax:
        return maximum(graph, a, b);
    case GLSLstd450FClamp:
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
        return clamp(graph, a, b, c);
    case GLSLstd450Fma:
        return graph_binary(graph, OPERATION_ADD, graph_binary(graph, OPERATION_MULTIPLY, a, b), c);
    case GLSLstd450FMix:
        return graph_mix(graph, a, b, c);
    case GLSLstd450Step:
        return graph_select(graph, less(graph, b, a), NODE_ZERO, NODE_ONE);
    case GLSLstd450SmoothStep:
        return smoothstep(graph, a, b, c);
    default:
        return NODE_UNDEFINED;
    }
}

/* Division and bit operations are followed only on known numbers that are not negative. */
static NodeId compute_bits(Graph *graph, SpvOp opcode, NodeId a, NodeId b)
{
    const Range *left = graph_range(graph, a), *right = graph_range(graph, b);
    if (!range_is_point(right) || range_low(right) < 0)
        return NODE_UNDEFINED;
    long y = (long)range_low(right);
    bool natural = !left->nan && range_low(left) >= 0;
    bool is_remainder = opcode == SpvOpSMod || opcode == SpvOpUMod;
    bool is_quotient = opcode == SpvOpSDiv || opcode == SpvOpUDiv;
    if ((is_remainder || is_quotient) && (y == 0 || !natural))
        return NODE_UNDEFINED;
    if (!natural || !range_is_point(left)) {
        if (is_quotient)
            return NODE_UNDEFINED;
        return graph_leaf(graph, OPERATION_UNKNOWN, range_integers(0, (double)(y - is_remainder)),
                          "an integer that is not followed");
    }
    long x = (long)range_low(left);
    if (is_quotient)
        return graph_constant(graph, (float)ldiv(x, y).quot);
    return graph_constant(graph, (float)(is_remainder ? x % y : x & y));
}

static NodeId compute_operator(Graph *graph, SpvOp opcode, NodeId a, NodeId b, NodeId c)
{
    switch (opcode) {
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return graph->narrow ? graph_narrow(graph, a) : a;
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        return graph_unary(graph, OPERATION_TRUNCATE, a);
    case SpvOpFNegate:
    case SpvOpSNegate:
        return negate(graph, a);
    case SpvOpFAdd:
    case SpvOpIAdd:
        return graph_binary(graph, OPERATION_ADD, a, b);
    case SpvOpFSub:
    case SpvOpISub:
        return graph_subtract(graph, a, b);
    case SpvOpFMul:
    case SpvOpIMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
        return graph_binary(graph, OPERATION_MULTIPLY, a, b);
    case SpvOpFDiv:
        return graph_binary(graph, OPERATION_DIVIDE, a, b);
    case SpvOpFMod:
        return modulo(graph, a, b);
    case SpvOpSDiv:
    case SpvOpUDiv:
    case SpvOpSMod:
    case SpvOpUMod:
    case SpvOpBitwiseAnd:
        return compute_bits(graph, opcode, a, b);
    case SpvOpLogicalNot:
        return graph_not(graph, a);
    case SpvOpLogicalAnd:
        return graph_and(graph, a, b);
    case SpvOpLogicalOr:
        return graph_or(graph, a, b);
    case SpvOpSelect:
        return graph_select(graph, a, b, c);
    case SpvOpLogicalEqual:
    case SpvOpIEqual:
    case SpvOpFOrdEqual:
        return graph_binary(graph, OPERATION_EQUAL, a, b);
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual:
        return graph_not(graph, graph_binary(graph, OPERATION_EQUAL, a, b));
    case SpvOpSLessThan:
    case SpvOpULessThan:
    case SpvOpFOrdLessThan:
        return less(graph, a, b);
    case SpvOpSGreaterThan:
    case SpvOpUGreaterThan:
    case SpvOpFOrdGreaterThan:
        return less(graph, b, a);
    case SpvOpSLessThanEqual:
    case SpvOpULessThanEqual:
    case SpvOpFOrdLessThanEqual:
        return graph_not(graph, less(graph, b, a));
    case SpvOpSGreaterThanEqual:
    case SpvOpUGreaterThanEqual:
    case SpvOpFOrdGreaterThanEqual:
        return graph_not(graph, less(graph, a, b));
    default:
        return NODE_UNDEFINED;
    }
}

static bool is_componentwise(SpvOp opcode)
{
    return opcode == SpvOpExtInst || (opcode >= SpvOpConvertFToU && opcode <= SpvOpBitCount);
}

static Instruction scalar_of(const Tracer *tracer, uint32_t id)
{
    return module_scalar(tracer->module, tracer->module->ids[id].type);
}

NodeId compute_cell(Tracer *tracer, Instruction instruction, int index)
{
    Graph *graph = tracer->graph;
    SpvOp opcode = opcode_of(instruction);
    int first = opcode == SpvOpExtInst ? 5 : 3, count = length_of(instruction) - first;
    if (!is_componentwise(opcode) || count < 1)
        return NODE_UNDEFINED;
    NodeId operands[3] = {0};
    for (int i = 0; i < count && i < 3; i++) {
        if (module_is_pointer(tracer->module, tracer->module->ids[instruction[first + i]].type))
            return NODE_UNDEFINED;
        operands[i] = cell_of(tracer, instruction[first + i], index);
    }
    Instruction result_type = scalar_of(tracer, instruction[2]);
    bool narrow = graph->narrow, gives_integer = opcode_of(result_type) == SpvOpTypeInt;
    bool takes_floats = opcode_of(scalar_of(tracer, instruction[first])) == SpvOpTypeFloat;
    graph->narrow = narrow && (takes_floats || opcode_of(result_type) == SpvOpTypeFloat);
    NodeId cell = NODE_UNDEFINED;
    if (opcode == SpvOpExtInst)
        cell = compute_function(graph, instruction[4], operands[0], operands[1], operands[2]);
    else if (opcode == SpvOpBitcast && gives_integer && !takes_floats)
        cell = operands[0];
    else
        cell = compute_operator(graph, opcode, operands[0], operands[1], operands[2]);
    graph->narrow = narrow;
    if (cell == NODE_UNDEFINED || !gives_integer)
        return cell;
    return graph_unary(graph, result_type[3] ? OPERATION_WRAP : OPERATION_WRAP_UNSIGNED, cell);
}

/* What comes from outside the shader: uniforms, varyings and texels. All are taken to be finite. */
#include "classify/alpha/tracer.h"

#include <math.h>

/* Follows a cell down to its uniform, named as GL names it: "lights[0].colour". What is left of
 * `offset` is the component. */
static const char *name_cell(const Tracer *tracer, uint32_t variable, uint32_t *type, int *offset)
{
    const Module *module = tracer->module;
    Arena *arena = tracer->graph->arena;
    const char *name = module->ids[variable].name ? module->ids[variable].name : "";
    while (opcode_of(module_scalar(module, *type)) == SpvOpTypeStruct) {
        Instruction definition = module->ids[*type].instruction;
        uint32_t index = 0;
        if (opcode_of(definition) == SpvOpTypeStruct) {
            for (; *offset >= module_size(module, definition[2 + index]); index++)
                *offset -= module_size(module, definition[2 + index]);
            name = string_format(arena, "%s%s%s", name, *name ? "." : "",
                                 module_member_name(module, *type, index));
            *type = definition[2 + index];
        } else {
            *type = definition[2];
            name = string_format(arena, "%s[%d]", name, *offset / module_size(module, *type));
            *offset %= module_size(module, *type);
        }
    }
    return name;
}

static Range range_of_input(Instruction scalar, const Parameter *parameter, int component)
{
    bool fixed = parameter && parameter->fixed && component < parameter->values.count;
    bool bounded = parameter && parameter->bounded;
    float value = fixed ? (float)parameter->values.items[component] : 0;
    if (opcode_of(scalar) == SpvOpTypeBool)
        return range_boolean(!fixed || value == 0, !fixed || value != 0);
    Range range = bounded ? range_between(parameter->min, parameter->max) : range_finite();
    range = fixed ? range_point(value) : range;
    if (opcode_of(scalar) != SpvOpTypeInt)
        return range;
    range = range_integers(floorf(range_low(&range)), ceilf(range_high(&range)));
    return operate(scalar[3] ? OPERATION_WRAP : OPERATION_WRAP_UNSIGNED, false, &range, &range,
                   &range);
}

static NodeId make_input(Tracer *tracer, uint32_t variable, int offset)
{
    const Module *module = tracer->module;
    uint32_t type = module_pointee(module, module->ids[variable].type);
    int cell = offset + 1;
    const char *name = name_cell(tracer, variable, &type, &offset);
    Instruction scalar = module_scalar(module, type);
    bool is_sampler = opcode_of(scalar) == SpvOpTypeSampledImage;
    bool is_loose = module->ids[variable].instruction[3] == SpvStorageClassUniformConstant;
    const Parameter *parameter = is_loose && (!is_sampler || module_size(module, type) == 1)
                                     ? table_get(&tracer->parameters, name)
                                     : NULL;
    NodeId id = graph_leaf(tracer->graph, is_sampler ? OPERATION_SAMPLER : OPERATION_INPUT,
                           range_of_input(scalar, parameter, offset), name);
    tracer->graph->nodes.items[id].parameter = parameter;
    bool is_varying = module->ids[variable].instruction[3] == SpvStorageClassInput;
    tracer->graph->nodes.items[id].cell = is_loose || is_varying ? cell : 0;
    return id;
}

NodeId read_input(Tracer *tracer, uint32_t variable, int offset)
{
    const Module *module = tracer->module;
    Binding *binding = &tracer->bindings[variable];
    if (!binding->cells) {
        int size = module_size(module, module_pointee(module, module->ids[variable].type));
        binding->cells = ARENA_ARRAY(tracer->graph->arena, NodeId, (size_t)size);
        tracer->steps += size / 4;
    }
    if (binding->cells[offset] == NODE_UNDEFINED)
        binding->cells[offset] = make_input(tracer, variable, offset);
    return binding->cells[offset];
}

/* lookup = type result sampler coordinate [mask operand...] */
enum { COORDINATE = 4, MASK = 5 };

static bool fetches_from_level_0(Tracer *tracer, Instruction lookup)
{
    return opcode_of(lookup) == SpvOpImageFetch && length_of(lookup) > MASK + 1 &&
           lookup[MASK] & SpvImageOperandsLodMask &&
           cell_of(tracer, lookup[MASK + 1], 0) == NODE_ZERO;
}

static NodeId coordinates_of(Tracer *tracer, Instruction instruction)
{
    Graph *graph = tracer->graph;
    NodeId chain = graph_constant(graph, (float)opcode_of(instruction));
    for (int i = COORDINATE; i < length_of(instruction); i++) {
        for (int j = 0; j < (i == MASK ? 1 : size_of(tracer, instruction[i])); j++) {
            NodeId part = i == MASK ? graph_constant(graph, (float)instruction[i])
                                    : cell_of(tracer, instruction[i], j);
            chain = graph_binary(graph, OPERATION_PAIR, chain, part);
        }
    }
    return chain;
}

bool run_lookup(Tracer *tracer, Instruction instruction)
{
    SpvOp opcode = opcode_of(instruction);
    if (opcode != SpvOpImageSampleImplicitLod && opcode != SpvOpImageSampleExplicitLod &&
        opcode != SpvOpImageSampleProjImplicitLod && opcode != SpvOpImageSampleProjExplicitLod &&
        opcode != SpvOpImageFetch)
        return false;
    Graph *graph = tracer->graph;
    NodeId sampler = cell_of(tracer, instruction[3], 0);
    if (graph_node(graph, sampler)->operation != OPERATION_SAMPLER ||
        size_of(tracer, instruction[2]) != 4 ||
        opcode_of(module_scalar(tracer->module, instruction[1])) != SpvOpTypeFloat)
        return false;
    NodeId texel[4];
    NodeId coordinates = coordinates_of(tracer, instruction);
    texel[3] =
        graph_texel_alpha(graph, sampler, coordinates, fetches_from_level_0(tracer, instruction));
    for (int i = 0; i < 3; i++)
        texel[i] =
            graph_binary(graph, OPERATION_TEXEL_COLOUR, texel[3], graph_constant(graph, (float)i));
    /* A fetch outside the image gives black, with an alpha of 0 or 1. */
    if (opcode == SpvOpImageFetch) {
        static const char what[] = "texelFetch, which may miss the image";
        NodeId misses = graph_leaf(graph, OPERATION_UNKNOWN, range_boolean(true, true), what);
        NodeId alpha = graph_leaf(graph, OPERATION_UNKNOWN, range_boolean(true, true), what);
        for (int i = 0; i < 4; i++)
            texel[i] = graph_select(graph, misses, i == 3 ? alpha : NODE_ZERO, texel[i]);
    }
    NodeId *cells = cells_of(tracer, instruction[2]);
    for (int i = 0; i < 4; i++)
        cells[i] = graph->narrow ? graph_narrow(graph, texel[i]) : texel[i];
    return true;
}

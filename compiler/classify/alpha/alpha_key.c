#include "classify/alpha/alpha_key.h"

#include <string.h>
#include <xxhash.h>

/* Whether the node tells its value. Others, such as a rounding, may stand for several functions. */
static bool is_exact(const Node *node)
{
    switch (node->operation) {
    case OPERATION_INPUT:
    case OPERATION_SAMPLER:
        return node->cell > 0 && strncmp(node->name, "gl_", 3) != 0; /* those can be redeclared */
    case OPERATION_CONSTANT:
    case OPERATION_PAIR:
    case OPERATION_TEXEL_ALPHA:
    case OPERATION_TEXEL_COLOUR:
    case OPERATION_NARROW:
    case OPERATION_NEGATE:
    case OPERATION_ABSOLUTE:
    case OPERATION_SQUARE:
    case OPERATION_ADD:
    case OPERATION_MULTIPLY:
    case OPERATION_MINIMUM:
    case OPERATION_MIX:
        return true;
    default:
        return false;
    }
}

/* `keys` holds those of the nodes before it. */
static uint64_t key_of(const Node *node, const uint64_t *keys)
{
    if (!is_exact(node))
        return 0;
    uint64_t parts[] = {node->operation, node->narrow, (uint64_t)node->cell, 0, 0, 0};
    uint64_t *operands = parts + 3;
    if (node->operation == OPERATION_CONSTANT)
        *operands = (uint32_t)node->operands[0];
    else if (!node_has_operands(node))
        *operands = XXH3_64bits(node->name, strlen(node->name));
    for (int i = 0; node_has_operands(node) && i < COUNT_OF(node->operands); i++) {
        operands[i] = keys[node->operands[i]];
        if (!operands[i] && node->operands[i] != NODE_UNDEFINED)
            return 0;
    }
    return XXH3_64bits(parts, sizeof parts);
}

/* The trace leaves out what their stated values make idle, which the values of another material may
 * not. */
static bool has_assumed_parameters(const Material *material)
{
    for (int i = 0; i < material->parameters.count; i++)
        if (material->parameters.items[i].fixed || material->parameters.items[i].bounded)
            return true;
    return false;
}

uint64_t alpha_key_of(const Trace *trace, const Material *material)
{
    NodeId alpha = trace->colour[3];
    if (trace->gave_up || trace->discards || trace->kept != NODE_TRUE ||
        has_assumed_parameters(material))
        return 0;
    uint64_t *keys = ARENA_ARRAY(trace->graph.arena, uint64_t, (size_t)alpha + 1);
    for (NodeId id = NODE_ZERO; id <= alpha; id++)
        keys[id] = key_of(graph_node(&trace->graph, id), keys);
    return keys[alpha];
}

#include "classify/alpha/graph.h"

#include <math.h>
#include <string.h>

const Node *graph_node(const Graph *graph, NodeId id)
{
    return &graph->nodes.items[id];
}

const Range *graph_range(const Graph *graph, NodeId id)
{
    return &graph->nodes.items[id].range;
}

bool node_has_operands(const Node *node)
{
    return node->operation >= OPERATION_PAIR;
}

bool node_compares(const Node *node)
{
    return node->operation == OPERATION_LESS || node->operation == OPERATION_EQUAL;
}

static NodeId append(Graph *graph, Node node)
{
    node.line = graph->line;
    ARRAY_PUSH(graph->arena, graph->nodes, node);
    return graph->nodes.count - 1;
}

static NodeId *find_bucket(const Graph *graph, const Node *wanted)
{
    uint64_t hash = 2 * (uint64_t)wanted->operation + wanted->narrow;
    for (int i = 0; i < 3; i++)
        hash = (hash ^ (hash >> 29) ^ (uint32_t)wanted->operands[i]) * 0x9E3779B97F4A7C15u + 1;
    for (uint32_t index = (uint32_t)(hash >> 32);; index++) {
        NodeId *bucket = &graph->buckets[index & (graph->bucket_count - 1)];
        const Node *node = graph_node(graph, *bucket);
        if (*bucket == NODE_UNDEFINED ||
            (node->operation == wanted->operation && node->narrow == wanted->narrow &&
             memcmp(node->operands, wanted->operands, sizeof node->operands) == 0))
            return bucket;
    }
}

static void grow_buckets(Graph *graph)
{
    const NodeId *old = graph->buckets;
    uint32_t old_count = graph->bucket_count;
    graph->bucket_count = old_count ? 4 * old_count : 256;
    graph->buckets = ARENA_ARRAY(graph->arena, NodeId, graph->bucket_count);
    for (uint32_t i = 0; i < old_count; i++)
        if (old[i] != NODE_UNDEFINED)
            *find_bucket(graph, graph_node(graph, old[i])) = old[i];
}

static NodeId intern(Graph *graph, Node node)
{
    if (2 * (uint32_t)graph->nodes.count > graph->bucket_count)
        grow_buckets(graph);
    NodeId *bucket = find_bucket(graph, &node);
    if (*bucket != NODE_UNDEFINED)
        return *bucket;
    if (node.operation >= OPERATION_LESS)
        node.range =
            operate(node.operation, node.narrow, graph_range(graph, node.operands[0]),
                    graph_range(graph, node.operands[1]), graph_range(graph, node.operands[2]));
    else if (node_has_operands(&node))
        node.range = range_finite();
    /* With NaN, a < b and a >= b may both be false, so one node must not decide the two. */
    if (node_compares(&node) &&
        (graph_range(graph, node.operands[0])->nan || graph_range(graph, node.operands[1])->nan))
        return append(graph, node);
    return *bucket = append(graph, node);
}

void graph_start(Graph *graph, Arena *arena)
{
    *graph = (Graph){.arena = arena};
    graph_unknown(graph, "nothing");
    graph_constant(graph, 0);
    graph_constant(graph, 1);
}

NodeId graph_leaf(Graph *graph, Operation operation, Range range, const char *name)
{
    return append(graph, (Node){.operation = operation, .range = range, .name = name});
}

NodeId graph_unknown(Graph *graph, const char *what)
{
    return graph_leaf(graph, OPERATION_UNKNOWN, range_anything(), what);
}

NodeId graph_provisional(Graph *graph, const char *what)
{
    return graph_leaf(graph, OPERATION_PROVISIONAL, range_anything(), what);
}

NodeId graph_defined(Graph *graph, NodeId id)
{
    return id == NODE_UNDEFINED ? graph_provisional(graph, "a value that may never have been set")
                                : id;
}

NodeId graph_constant(Graph *graph, float value)
{
    Node node = {.operation = OPERATION_CONSTANT, .range = range_point(value)};
    memcpy(&node.operands[0], &value, sizeof value);
    return intern(graph, node);
}

static bool is_anything(const Node *node)
{
    return !node_has_operands(node) && node->range.nan && node->range.spans[0].low == -INFINITY &&
           node->range.spans[0].high == INFINITY;
}

NodeId graph_narrow(Graph *graph, NodeId id)
{
    const Node *node = graph_node(graph, id);
    if (node->narrow || is_anything(node))
        return id;
    if (range_is_point(&node->range)) {
        Range narrowed = operate(OPERATION_NARROW, true, &node->range, &node->range, &node->range);
        if (range_is_point(&narrowed))
            return id;
    }
    return intern(graph, (Node){.operation = OPERATION_NARROW, .operands = {id}, .narrow = true});
}

/* Most lighting soon becomes unknown, and is then not worth an expression. A product is, while one
 * factor may be 0 or a texel. */
static const Node *find_absorber(const Graph *graph, Operation operation, NodeId a, NodeId b)
{
    const Node *first = graph_node(graph, a), *second = graph_node(graph, b);
    if (operation == OPERATION_ADD && is_anything(second))
        return second;
    bool absorbs = operation == OPERATION_ADD || operation == OPERATION_NEGATE ||
                   (operation == OPERATION_MULTIPLY && is_anything(second) &&
                    first->operation == second->operation);
    return absorbs && is_anything(first) ? first : NULL;
}

static NodeId apply(Graph *graph, Operation operation, NodeId a, NodeId b, NodeId c)
{
    const Node *absorber = find_absorber(graph, operation, a, b);
    if (absorber)
        return graph_leaf(graph, absorber->operation, absorber->range, absorber->name);
    Node node = {.operation = operation, .operands = {a, b, c}};
    bool wraps = operation == OPERATION_WRAP || operation == OPERATION_WRAP_UNSIGNED;
    if (graph->narrow && operation >= OPERATION_LESS) {
        node.narrow = true;
        for (int i = 0; i < 3 && !wraps; i++)
            node.operands[i] = graph_narrow(graph, node.operands[i]);
    }
    NodeId id = intern(graph, node);
    /* An integer is not yet rounded as a half float would be. */
    return wraps && node.narrow ? intern(graph, (Node){.operation = operation, .operands = {id}})
                                : id;
}

NodeId graph_unary(Graph *graph, Operation operation, NodeId a)
{
    return apply(graph, operation, a, NODE_UNDEFINED, NODE_UNDEFINED);
}

NodeId graph_binary(Graph *graph, Operation operation, NodeId a, NodeId b)
{
    if (operation == OPERATION_MULTIPLY && a == b)
        return graph_unary(graph, OPERATION_SQUARE, a);
    return apply(graph, operation, a, b, NODE_UNDEFINED);
}

NodeId graph_subtract(Graph *graph, NodeId a, NodeId b)
{
    return graph_binary(graph, OPERATION_ADD, a, graph_unary(graph, OPERATION_NEGATE, b));
}

NodeId graph_mix(Graph *graph, NodeId from, NodeId to, NodeId share)
{
    return apply(graph, OPERATION_MIX, from, to, share);
}

NodeId graph_texel_alpha(Graph *graph, NodeId sampler, NodeId coordinates, bool unfiltered)
{
    return apply(graph, OPERATION_TEXEL_ALPHA, sampler, coordinates,
                 unfiltered ? NODE_TRUE : NODE_FALSE);
}

static NodeId settled(const Graph *graph, NodeId condition)
{
    if (!range_can_be_true(graph_range(graph, condition)))
        return NODE_FALSE;
    return range_can_be_false(graph_range(graph, condition)) ? condition : NODE_TRUE;
}

NodeId graph_not(Graph *graph, NodeId a)
{
    a = settled(graph, a);
    if (a <= NODE_TRUE)
        return a == NODE_TRUE ? NODE_FALSE : NODE_TRUE;
    if (graph_node(graph, a)->operation == OPERATION_NOT)
        return graph_node(graph, a)->operands[0];
    return intern(graph, (Node){.operation = OPERATION_NOT, .operands = {a}});
}

NodeId graph_and(Graph *graph, NodeId a, NodeId b)
{
    a = settled(graph, a);
    b = settled(graph, b);
    if (a == NODE_FALSE || b == NODE_TRUE || a == b)
        return a;
    if (b == NODE_FALSE || a == NODE_TRUE)
        return b;
    return intern(graph, (Node){.operation = OPERATION_AND, .operands = {a, b}});
}

NodeId graph_or(Graph *graph, NodeId a, NodeId b)
{
    NodeId not_a = graph_not(graph, a), not_b = graph_not(graph, b);
    return graph_not(graph, graph_and(graph, not_a, not_b));
}

NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false)
{
    condition = settled(graph, condition);
    if (condition == NODE_TRUE || if_true == if_false)
        return if_true;
    if (condition == NODE_FALSE)
        return if_false;
    Node node = {.operation = OPERATION_SELECT, .operands = {condition}};
    node.operands[1] = graph_defined(graph, if_true);
    node.operands[2] = graph_defined(graph, if_false);
    return intern(graph, node);
}

static bool negates(const Graph *graph, NodeId a, NodeId b)
{
    const Node *first = graph_node(graph, a), *second = graph_node(graph, b);
    return (first->operation == OPERATION_NOT && first->operands[0] == b) ||
           (second->operation == OPERATION_NOT && second->operands[0] == a);
}

NodeId graph_fork_of(const Graph *graph, NodeId a, NodeId b, NodeId *common)
{
    const Node *first = graph_node(graph, a), *second = graph_node(graph, b);
    *common = NODE_TRUE;
    if (negates(graph, a, b))
        return a;
    if (first->operation != OPERATION_AND || second->operation != OPERATION_AND ||
        first->operands[0] != second->operands[0] ||
        !negates(graph, first->operands[1], second->operands[1]))
        return NODE_UNDEFINED;
    *common = first->operands[0];
    return first->operands[1];
}

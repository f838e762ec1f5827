/* A shader's scalars as expressions of its inputs. Equal expressions are one node, and a node
 * comes after its operands. */
#ifndef OITC_GRAPH_H
#define OITC_GRAPH_H

#include "classify/alpha/operations.h"
#include "material/material.h"

#include <stdint.h>

typedef int NodeId;

/* UNDEFINED fills memory that holds no value, and operands that are absent. It stands for no one
 * value, so graph_defined replaces it before it is used. */
enum { NODE_UNDEFINED, NODE_FALSE, NODE_TRUE, NODE_ZERO = NODE_FALSE, NODE_ONE = NODE_TRUE };

typedef struct Node {
    Operation operation;
    NodeId operands[3]; /* a constant has its bits in the first */
    bool narrow;
    uint32_t line;
    Range range;                /* whatever the textures hold */
    const char *name;           /* of an input or a sampler; for an unknown, what it is */
    const Parameter *parameter; /* of an input or a sampler, or NULL */
    int cell; /* of an input or a sampler that is in no block: its place in its variable, from 1 */
} Node;

typedef struct Graph {
    Arena *arena;
    ARRAY(Node) nodes;
    NodeId *buckets;
    uint32_t bucket_count;
    /* Of the nodes that are made next. */
    uint32_t line;
    bool narrow;
} Graph;

void graph_start(Graph *graph, Arena *arena);

/* Good until the next node is made. */
const Node *graph_node(const Graph *graph, NodeId id);
const Range *graph_range(const Graph *graph, NodeId id);
bool node_has_operands(const Node *node);
bool node_compares(const Node *node);

/* A new node, unrelated to any other. */
NodeId graph_leaf(Graph *graph, Operation operation, Range range, const char *name);
NodeId graph_unknown(Graph *graph, const char *what);
NodeId graph_provisional(Graph *graph, const char *what);
NodeId graph_defined(Graph *graph, NodeId id);
NodeId graph_constant(Graph *graph, float value);

NodeId graph_unary(Graph *graph, Operation operation, NodeId a);
NodeId graph_binary(Graph *graph, Operation operation, NodeId a, NodeId b);
NodeId graph_subtract(Graph *graph, NodeId a, NodeId b);
NodeId graph_mix(Graph *graph, NodeId from, NodeId to, NodeId share);
NodeId graph_texel_alpha(Graph *graph, NodeId sampler, NodeId coordinates, bool unfiltered);
NodeId graph_narrow(Graph *graph, NodeId id);

NodeId graph_not(Graph *graph, NodeId a);
NodeId graph_and(Graph *graph, NodeId a, NodeId b);
NodeId graph_or(Graph *graph, NodeId a, NodeId b);
NodeId graph_select(Graph *graph, NodeId condition, NodeId if_true, NodeId if_false);

/* If `a` is "common and x" and `b` is "common and not x", gives x and sets `common`. Otherwise
 * gives NODE_UNDEFINED. */
NodeId graph_fork_of(const Graph *graph, NodeId a, NodeId b, NodeId *common);

#endif

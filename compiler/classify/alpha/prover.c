#include "classify/alpha/prover.h"

#include <math.h>

enum { MOST_SPLITS = 200 };

static void search(Prover *prover, int depth);

static void mark_operands(Prover *prover, const Node *node, unsigned use)
{
    if (node->operation == OPERATION_TEXEL_COLOUR)
        use = USED_OTHERWISE;
    /* Where a lookup lands is not followed. */
    int count = node->operation < OPERATION_LESS ? 1 : 3;
    for (int i = 0; node_has_operands(node) && i < count; i++)
        prover->uses[node->operands[i]] |= (unsigned char)use;
}

void prover_start(Prover *prover, const Trace *trace, bool premultiplied, long steps)
{
    const Graph *graph = &trace->graph;
    Arena *arena = graph->arena;
    size_t count = (size_t)graph->nodes.count;
    *prover = (Prover){.trace = trace,
                       .premultiplied = premultiplied,
                       .uses = arena_allocate(arena, count),
                       .assumptions = arena_allocate(arena, sizeof(Assumption *[1]) * count),
                       .ranges = ARENA_ARRAY(arena, Range, count),
                       .limits = arena_allocate(arena, sizeof(Range *[1]) * count),
                       .live = ARENA_ARRAY(arena, bool, count),
                       .step_limit = steps};
    prover->uses[trace->colour[3]] |= USED_BY_ALPHA;
    prover->uses[trace->kept] |= USED_BY_DISCARD;
    for (int i = 0; premultiplied && i < 3; i++)
        prover->uses[trace->colour[i]] |= USED_OTHERWISE;
    for (NodeId id = graph->nodes.count - 1; id > 0; id--)
        if (prover->uses[id])
            mark_operands(prover, graph_node(graph, id), prover->uses[id]);
    for (NodeId id = 0; id < graph->nodes.count; id++) {
        if (!prover->uses[id])
            continue;
        prover->ranges[id] = *graph_range(graph, id);
        if (id != NODE_UNDEFINED)
            ARRAY_PUSH(arena, prover->slice, id);
    }
}

static const Node *node_at(const Prover *prover, NodeId id)
{
    return graph_node(&prover->trace->graph, id);
}

static Range evaluate_texel(const Prover *prover, const Node *node)
{
    bool is_alpha = node->operation == OPERATION_TEXEL_ALPHA;
    const Node *lookup = is_alpha ? node : node_at(prover, node->operands[0]);
    const Assumption *assumption = prover->assumptions[lookup->operands[0]];
    if (!assumption || range_is_empty(&assumption->sampled.alpha))
        return node->range;
    const TexelBounds *bounds =
        lookup->operands[2] == NODE_TRUE ? &assumption->fetched : &assumption->sampled;
    if (is_alpha)
        return bounds->alpha;
    bool black = bounds->black_holes && range_high(&prover->ranges[node->operands[0]]) == 0;
    return black ? range_point(0) : node->range;
}

/* False if no fragment can be within the limits. */
static bool evaluate(Prover *prover)
{
    /* Such a slice keeps the ranges that hold for any texture. */
    if (prover->slice.count > prover->step_limit)
        return true;
    prover->steps += prover->slice.count;
    Range *ranges = prover->ranges;
    for (int i = 0; i < prover->slice.count; i++) {
        NodeId id = prover->slice.items[i];
        const Node *node = node_at(prover, id);
        if (!node_has_operands(node))
            ranges[id] = node->range;
        else if (node->operation < OPERATION_LESS)
            ranges[id] = evaluate_texel(prover, node);
        else
            ranges[id] = operate(node->operation, node->narrow, &ranges[node->operands[0]],
                                 &ranges[node->operands[1]], &ranges[node->operands[2]]);
        if (!prover->limits[id])
            continue;
        ranges[id] = range_meet(&ranges[id], prover->limits[id]);
        if (range_is_empty(&ranges[id]))
            return false;
    }
    return true;
}

static void wake_operands(Prover *prover, const Node *node)
{
    const Range *first = &prover->ranges[node->operands[0]];
    bool selects = node->operation == OPERATION_SELECT,
         computes = node->operation >= OPERATION_LESS;
    prover->live[node->operands[0]] = true;
    prover->live[node->operands[1] * computes] |= !selects || range_can_be_true(first);
    prover->live[node->operands[2] * computes] |= !selects || range_can_be_false(first);
}

/* The earliest open question that the result still hangs on, or NODE_UNDEFINED. */
static NodeId choose_split(Prover *prover, bool colour_matters)
{
    const Trace *trace = prover->trace;
    if (prover->slice.count > prover->step_limit)
        return NODE_UNDEFINED;
    prover->live[trace->colour[3]] = prover->live[trace->kept] = true;
    for (int i = 0; colour_matters && i < 3; i++)
        prover->live[trace->colour[i]] = true;
    NodeId choice = NODE_UNDEFINED;
    for (int i = prover->slice.count - 1; i >= 0; i--) {
        NodeId id = prover->slice.items[i];
        const Node *node = node_at(prover, id);
        bool open = prover->live[id] && !range_is_point(&prover->ranges[id]);
        prover->live[id] = false;
        if (open && prover->ranges[id].count > 1 &&
            (node->operation <= OPERATION_TEXEL_ALPHA || node_compares(node)))
            choice = id;
        if (open && node_has_operands(node))
            wake_operands(prover, node);
    }
    return choice;
}

/* Narrows two ranges to what a comparison of them allows. With NaN it says nothing. */
static void apply_comparison(Operation operation, bool holds, Range *a, Range *b)
{
    Range for_a = range_anything(), for_b = range_anything();
    if (operation == OPERATION_LESS && holds) {
        for_a = range_between(-INFINITY, nextafterf(range_high(b), -INFINITY));
        for_b = range_between(nextafterf(range_low(a), INFINITY), INFINITY);
    } else if (operation == OPERATION_LESS) {
        for_a = range_between(range_low(b), INFINITY);
        for_b = range_between(-INFINITY, range_high(a));
    } else if (holds) {
        for_a = *b;
        for_b = *a;
    }
    for_a.nan = for_b.nan = true;
    bool a_may_be_nan = a->nan;
    *a = b->nan ? *a : range_meet(a, &for_a);
    *b = a_may_be_nan ? *b : range_meet(b, &for_b);
}

static void split(Prover *prover, NodeId id, int depth)
{
    const Node *node = node_at(prover, id);
    int count = node_compares(node) ? 3 : 1;
    NodeId ids[3] = {id, node->operands[0], node->operands[1]};
    Range before[3];
    const Range *outer[3];
    for (int i = 0; i < count; i++) {
        before[i] = prover->ranges[ids[i]];
        outer[i] = prover->limits[ids[i]];
    }
    for (int span = 0; span < before[0].count && !prover->outcome.partial; span++) {
        Range limits[3] = {range_between(before[0].spans[span].low, before[0].spans[span].high)};
        limits[0].nan = before[0].nan;
        if (count == 3) {
            limits[1] = before[1];
            limits[2] = before[2];
            apply_comparison(node->operation, range_low(limits) != 0, &limits[1], &limits[2]);
        }
        for (int i = 0; i < count; i++)
            prover->limits[ids[i]] = &limits[i];
        if (evaluate(prover))
            search(prover, depth + 1);
        for (int i = 0; i < count; i++)
            prover->limits[ids[i]] = outer[i];
    }
}

static bool may_give_light(const Prover *prover)
{
    bool light = false;
    for (int i = 0; prover->premultiplied && i < 3; i++) {
        const Range *channel = &prover->ranges[prover->trace->colour[i]];
        light |= range_low(channel) < -ALPHA_TOLERANCE || range_high(channel) > ALPHA_TOLERANCE;
    }
    return light;
}

/* NaN is drawn as 0, in alpha and in colour. */
static void search(Prover *prover, int depth)
{
    Outcome *outcome = &prover->outcome;
    const Range *kept = &prover->ranges[prover->trace->kept];
    const Range *alpha = &prover->ranges[prover->trace->colour[3]];
    if (!range_can_be_true(kept)) {
        outcome->discarded = true;
        return;
    }
    Range between = range_between(nextafterf(ALPHA_TOLERANCE, 1), nextafterf(prover->solid, 0));
    bool partial = range_meet(alpha, &between).count > 0;
    bool hole = alpha->nan || range_low(alpha) <= ALPHA_TOLERANCE;
    bool glow = hole && !outcome->glow && may_give_light(prover);
    bool solid = range_high(alpha) >= prover->solid;
    bool in_doubt = partial || glow || (hole && solid && !(outcome->hole && outcome->solid));
    if (in_doubt && depth < MOST_SPLITS && prover->steps < prover->step_limit) {
        NodeId id = choose_split(prover, !partial && range_high(alpha) <= ALPHA_TOLERANCE);
        if (id != NODE_UNDEFINED) {
            split(prover, id, depth);
            return;
        }
    }
    outcome->discarded |= range_can_be_false(kept);
    outcome->partial |= partial;
    outcome->hole |= hole;
    outcome->glow |= glow;
    outcome->solid |= solid;
}

static float clamp_alpha(float alpha)
{
    return alpha > 0 ? fminf(alpha, 1) : 0;
}

Outcome prove(Prover *prover, float solid)
{
    prover->solid = solid;
    prover->steps = 0;
    evaluate(prover);
    const Range *alpha = &prover->ranges[prover->trace->colour[3]];
    prover->outcome = (Outcome){.low = alpha->nan ? 0 : clamp_alpha(range_low(alpha)),
                                .high = clamp_alpha(range_high(alpha)),
                                .reaches_solid = range_high(alpha) >= solid};
    search(prover, 0);
    return prover->outcome;
}

bool may_pass(Prover *prover, float cutoff)
{
    evaluate(prover);
    return range_can_be_true(&prover->ranges[prover->trace->kept]) &&
           clamp_alpha(range_high(&prover->ranges[prover->trace->colour[3]])) >= cutoff;
}

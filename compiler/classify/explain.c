#include "classify/explain.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_CAUSES = 12, MOST_QUOTED_BYTES = 100 };

const char *describe_place(Arena *arena, Place place)
{
    const char *name = place.path ? place.path : "", *slash = strrchr(name, '/');
    name = slash ? slash + 1 : name;
    return place.line ? string_format(arena, "%s:%d", name, place.line) : name;
}

const char *describe_witnesses(Arena *arena, const Evidence *evidence, unsigned kinds)
{
    Text names = {.arena = arena};
    int count = 0;
    for (int i = 0; i < evidence->witnesses.count; i++) {
        const Witness *witness = &evidence->witnesses.items[i];
        if ((witness->kinds & kinds) == kinds)
            text_printf(&names, "%s'%s'", count++ ? " and " : "", witness->parameter->name);
    }
    return string_format(arena, "the texture%s %s", count > 1 ? "s" : "", text_string(&names));
}

/* Enough digits that what is not quite 1 does not read as 1. */
static const char *describe_number(Arena *arena, float value)
{
    bool close = value > 0.999f && value < 1 - ALPHA_TOLERANCE;
    return string_format(arena, "%.*g", close ? 6 : 3, fabsf(value) < ALPHA_TOLERANCE ? 0 : value);
}

static const char *describe_span(Arena *arena, const char *verb, float low, float high)
{
    const char *from = describe_number(arena, low), *to = describe_number(arena, high);
    if (string_equals(from, to))
        return string_format(arena, "is always %s", to);
    return string_format(arena, "%s from %s to %s", verb, from, to);
}

const char *describe_alpha(Arena *arena, Outcome outcome)
{
    return describe_span(arena, "can be anything", outcome.low, outcome.high);
}

static const char *describe_share(Arena *arena, double share)
{
    if (share > 0 && share < 0.001)
        return "under 0.1%";
    if (share > 0.999 && share < 1)
        return "over 99.9%";
    return string_format(arena, "%g%%", round(share * 1000) / 10);
}

const char *describe_shares(Arena *arena, const Texels *texels, float solid_alpha)
{
    const char *shares[3];
    for (int i = 0; i < 3; i++)
        shares[i] = describe_share(arena, texel_share(texels, 1u << i, solid_alpha));
    return string_format(arena, "%s holes, %s partial, %s solid", shares[0], shares[1], shares[2]);
}

static const char *describe_texture(Arena *arena, const Witness *witness, float solid_alpha)
{
    const Texture *texture = &witness->parameter->texture;
    if (texture->dynamic)
        return "which is dynamic: the class follows its texels at run time";
    if (!witness->texels.known)
        return texture->ramp ? "a ramp that the engine may replace, as it is not fixed"
                             : "whose texels are unknown";
    Text text = {.arena = arena};
    text_append(&text, texture->ramp ? "a ramp" : texture->frames.items[0].name);
    if (texture->frames.count > 1)
        text_printf(&text, " and %d more frames", texture->frames.count - 1);
    if (texture->region[2])
        text_printf(&text, ", region [%d, %d, %d, %d]", texture->region[0], texture->region[1],
                    texture->region[2], texture->region[3]);
    text_printf(&text, ": %s", describe_shares(arena, &witness->texels, solid_alpha));
    return text_string(&text);
}

static const char *describe_sampler(Arena *arena, const Evidence *evidence, NodeId sampler)
{
    const char *name = graph_node(&evidence->trace.graph, sampler)->name;
    for (int i = 0; i < evidence->witnesses.count; i++) {
        const Witness *witness = &evidence->witnesses.items[i];
        if (witness->sampler == sampler)
            return string_format(arena, "the texture '%s', %s", name,
                                 describe_texture(arena, witness, evidence->material->solid_alpha));
    }
    return string_format(arena, "the texture '%s', which has no 'file' to show its texels", name);
}

static const char *describe_input(Arena *arena, const Node *node)
{
    const Parameter *parameter = node->parameter;
    if (!parameter)
        return string_format(arena, "'%s', which can be anything", node->name);
    if (parameter->fixed)
        return string_format(arena, "the parameter '%s', which is fixed", node->name);
    if (parameter->bounded)
        return string_format(arena, "the parameter '%s', which %s", node->name,
                             describe_span(arena, "runs", parameter->min, parameter->max));
    return string_format(arena,
                         "the parameter '%s', which can be anything: it has no 'range' and is not "
                         "'fixed'",
                         node->name);
}

static const char *describe_cause(Arena *arena, const Evidence *evidence, const Node *node)
{
    const Graph *graph = &evidence->trace.graph;
    switch (node->operation) {
    case OPERATION_INPUT:
        return describe_input(arena, node);
    case OPERATION_TEXEL_ALPHA:
        return describe_sampler(arena, evidence, node->operands[0]);
    case OPERATION_TEXEL_COLOUR:
        return string_format(
            arena, "the colour of the texture '%s'; only a texture's alpha is counted",
            graph_node(graph, graph_node(graph, node->operands[0])->operands[0])->name);
    case OPERATION_UNKNOWN:
    case OPERATION_PROVISIONAL:
        return node->name;
    default:
        return NULL;
    }
}

static void explain_causes(Arena *arena, const Evidence *evidence, Strings *reasons)
{
    const Prover *prover = &evidence->prover;
    Table said = {.arena = evidence->module.arena};
    for (int i = 0, count = 0; i < prover->slice.count && count < MOST_CAUSES; i++) {
        NodeId id = prover->slice.items[i];
        const Node *node = graph_node(&evidence->trace.graph, id);
        if (!(prover->uses[id] & (USED_BY_ALPHA | USED_BY_DISCARD)))
            continue;
        const char *cause = describe_cause(said.arena, evidence, node);
        if (!cause || table_get(&said, cause))
            continue;
        table_set(&said, cause, cause);
        Place place = spirv_place(evidence->module.spirv, node->line);
        ARRAY_PUSH(arena, *reasons,
                   string_format(arena, "%s: %s follows %s", describe_place(arena, place),
                                 prover->uses[id] & USED_BY_ALPHA ? "alpha" : "a discard", cause));
        count++;
    }
}

/* ": " and the line's text, cut at a whole character; or "". */
static const char *quote_line(Session *session, Place place)
{
    const Source *source = place.path ? table_get(&session->sources, place.path) : NULL;
    const char *start = source ? source->text : NULL;
    for (int line = 1; start && line < place.line; line++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start)
        return "";
    start += strspn(start, " \t");
    size_t length = strcspn(start, "\n");
    while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t'))
        length--;
    Text text = {.arena = session->arena};
    for (size_t at = 0, size = 0; at < length && at < MOST_QUOTED_BYTES; at += size ? size : 1) {
        size = (size_t)utf8_length(start + at, length - at);
        bool prints = size > 1 || (size == 1 && start[at] >= ' ' && start[at] <= '~');
        text_append_bytes(&text, prints ? start + at : " ", prints ? size : 1);
    }
    return string_format(session->arena, ": %s%s", text_string(&text),
                         length > MOST_QUOTED_BYTES ? "..." : "");
}

static void explain_lines(Session *session, const Evidence *evidence, const Lines *lines,
                          const char *what, Strings *reasons)
{
    Arena *arena = session->arena;
    for (int i = 0; i < lines->count; i++) {
        Place place = spirv_place(evidence->module.spirv, lines->items[i]);
        const char *reason = string_format(arena, "%s: %s%s", describe_place(arena, place), what,
                                           quote_line(session, place));
        if (i == 0 || !string_equals(reason, reasons->items[reasons->count - 1]))
            ARRAY_PUSH(arena, *reasons, reason);
    }
}

void explain_evidence(Session *session, const Evidence *evidence, Strings *reasons)
{
    const Trace *trace = &evidence->trace;
    if (trace->gave_up) {
        ARRAY_PUSH(session->arena, *reasons,
                   evidence->module.is_doubtful ? "an index, a size or a case rests on constant "
                                                  "arithmetic that drivers may round otherwise"
                                                : "the shader is too large to follow");
        return;
    }
    explain_lines(session, evidence, &trace->alpha_lines, "alpha is written", reasons);
    explain_causes(session->arena, evidence, reasons);
    explain_lines(session, evidence, &trace->discard_lines, "fragments are discarded", reasons);
}

#include "classify/evidence.h"

#include "base/gl_enums.h"
#include "classify/alpha/folding.h"
#include "classify/alpha/order.h"
#include "classify/alpha/outline.h"

#include <math.h>

/* A material's combinations of options share the steps. */
enum { TRACE_STEPS = 600000, LEAST_TRACE_STEPS = 100000, STEPS_PER_PROOF_STEP = 20 };

float least_solid_alpha(const Material *material)
{
    return material->solid_alpha * 0.999f;
}

/* From the least to the greatest alpha among the texels of those kinds. */
static Range span_of_kinds(const Witness *witness, unsigned kinds, float solid_alpha)
{
    kinds &= witness->kinds;
    if (!kinds)
        return (Range){0};
    if (!witness->texels.known) {
        float low = kinds & OIT_TEXELS_PARTIAL ? 0 : solid_alpha;
        float high = kinds & OIT_TEXELS_PARTIAL ? solid_alpha : 0;
        return range_between(kinds & OIT_TEXELS_HOLE ? 0 : low,
                             kinds & OIT_TEXELS_SOLID ? 1 : high);
    }
    int least = 255, greatest = 0;
    for (int alpha = 0; alpha < 256; alpha++) {
        if (witness->texels.census.alphas[alpha] && kinds & oit_texel_kind(alpha, solid_alpha)) {
            least = alpha < least ? alpha : least;
            greatest = alpha;
        }
    }
    /* A device's byte over 255 is only close to ours, and deeper alphas were rounded to bytes. */
    float slack = witness->texels.deep ? 1.01f : 0.01f;
    return range_between(least == 255 ? 1 : ((float)least - slack) / 255,
                         greatest == 0 ? 0 : ((float)greatest + slack) / 255);
}

/* The alphas of the texels themselves, or, with `blends`, of any mix of them. `snapped` takes every
 * solid texel as 1. */
static Range assume_alpha(const Witness *witness, float solid_alpha, bool blends, bool snapped)
{
    Range bands[] = {range_point(0), range_between(nextafterf(0, 1), nextafterf(solid_alpha, 0)),
                     range_between(solid_alpha, 1)};
    Range alpha = {0};
    for (int i = 0; i < COUNT_OF(bands); i++) {
        unsigned kind = 1u << i;
        Range held = span_of_kinds(witness, blends ? OIT_TEXELS_ANY : kind, solid_alpha);
        /* Slack may reach into the band of a kind that is not there. */
        bool between = kind == OIT_TEXELS_PARTIAL && witness->kinds & OIT_TEXELS_HOLE &&
                       witness->kinds & OIT_TEXELS_SOLID;
        held = witness->kinds & kind || between ? range_meet(&held, &bands[i]) : (Range){0};
        if (snapped && kind == OIT_TEXELS_SOLID && held.count)
            held = range_point(1);
        alpha = range_join(alpha, &held);
    }
    /* A host that keeps fewer bits than the file has rounds these to a hole, or to 1. */
    if (witness->texels.deep && witness->texels.census.alphas[1])
        range_include(&alpha, 0, 1.0f / 255);
    if (witness->texels.deep && witness->texels.census.alphas[254] && !snapped)
        range_include(&alpha, 254.0f / 255, 1);
    return alpha;
}

/* Mip levels are mixes of texels too, and the runtime filters every ramp. */
static bool is_filtered(const Texture *texture)
{
    return texture->min_filter != FILTER_NEAREST || texture->mag_filter != FILTER_NEAREST ||
           texture->ramp;
}

static void assume(Evidence *evidence, bool crisp, bool snapped)
{
    float solid_alpha = evidence->material->solid_alpha;
    for (int i = 0; i < evidence->witnesses.count; i++) {
        Witness *witness = &evidence->witnesses.items[i];
        bool blends = is_filtered(&witness->parameter->texture) &&
                      (!crisp || witness->kinds & OIT_TEXELS_PARTIAL);
        bool black_holes = witness->texels.known && !witness->texels.census.lit_holes;
        /* A mix can round to an alpha of 0 and still keep some colour. */
        bool stays_black = !blends || witness->kinds == OIT_TEXELS_HOLE;
        witness->assumption = (Assumption){
            .sampled = {assume_alpha(witness, solid_alpha, blends, snapped),
                        black_holes && stays_black},
            .fetched = {assume_alpha(witness, solid_alpha, false, snapped), black_holes}};
        evidence->prover.assumptions[witness->sampler] = &witness->assumption;
    }
}

/* A material that lowers solidAlpha makes texels solid below 1, and nothing else. So alpha must be
 * 1 where solid texels are taken as 1, and must stay within solidAlpha for their real values. */
Outcome weigh_evidence(Evidence *evidence, bool crisp)
{
    bool snaps = evidence->witnesses.count > 0 && evidence->material->solid_alpha < 1;
    assume(evidence, crisp, snaps);
    Outcome snapped = prove(&evidence->prover, 1 - ALPHA_TOLERANCE);
    if (!snaps)
        return snapped;
    assume(evidence, crisp, false);
    Outcome outcome = prove(&evidence->prover, least_solid_alpha(evidence->material));
    outcome.partial |= snapped.partial;
    outcome.reaches_solid &= snapped.reaches_solid;
    return outcome;
}

void assume_dynamic_texels(Evidence *evidence, unsigned kinds)
{
    for (int i = 0; i < evidence->witnesses.count; i++)
        if (evidence->witnesses.items[i].parameter->texture.dynamic)
            evidence->witnesses.items[i].kinds = kinds;
}

int least_drawn_texel(Evidence *evidence, Witness *witness, float cutoff)
{
    assume(evidence, false, false);
    int low = 0, high = 256;
    while (low < high) {
        int middle = (low + high) / 2;
        witness->assumption.sampled.alpha = range_between(0, (float)middle / 255);
        witness->assumption.fetched = witness->assumption.sampled;
        if (may_pass(&evidence->prover, cutoff))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool call_witnesses(Evidence *evidence, Images *images)
{
    const Prover *prover = &evidence->prover;
    evidence->witnesses.count = 0;
    evidence->dynamic = false;
    for (int i = 0; i < prover->slice.count; i++) {
        NodeId id = prover->slice.items[i];
        const Node *node = graph_node(&evidence->trace.graph, id);
        if (node->operation != OPERATION_SAMPLER || !node->parameter ||
            !(prover->uses[id] & (USED_BY_ALPHA | USED_BY_DISCARD)))
            continue;
        Witness witness = {.sampler = id,
                           .parameter = node->parameter,
                           .gives_alpha = prover->uses[id] & USED_BY_ALPHA};
        if (!count_texels(images, node->parameter, &witness.texels))
            return false;
        if (witness.texels.known)
            witness.kinds =
                oit_census_kinds(&witness.texels.census, evidence->material->solid_alpha);
        evidence->dynamic |= node->parameter->texture.dynamic;
        ARRAY_PUSH(evidence->module.arena, evidence->witnesses, witness);
    }
    assume_dynamic_texels(evidence, OIT_TEXELS_ANY);
    return true;
}

static bool is_provisional(const Evidence *evidence)
{
    const Prover *prover = &evidence->prover;
    const Graph *graph = &evidence->trace.graph;
    bool colour_matters = range_low(graph_range(graph, evidence->trace.colour[3])) <= 0;
    unsigned uses = USED_BY_ALPHA | USED_BY_DISCARD | (colour_matters ? USED_OTHERWISE : 0);
    for (int i = 0; i < prover->slice.count; i++) {
        NodeId id = prover->slice.items[i];
        if (graph_node(graph, id)->operation == OPERATION_PROVISIONAL && prover->uses[id] & uses)
            return true;
    }
    return false;
}

static void follow_shader(Evidence *evidence)
{
    const Material *material = evidence->material;
    long steps = TRACE_STEPS >> material->options.count;
    steps = steps < LEAST_TRACE_STEPS ? LEAST_TRACE_STEPS : steps;
    long proof_steps = steps / STEPS_PER_PROOF_STEP;
    bool premultiplied = material->blending == BLENDING_PREMULTIPLIED;
    /* Most calls and loops only add up light, and a glance shows that. */
    for (Look look = LOOK_GLANCING;;) {
        const Trace *trace = &evidence->trace;
        trace_shader(&evidence->trace, &evidence->module, material, steps, look);
        prover_start(&evidence->prover, trace, premultiplied, proof_steps);
        Look next = look == LOOK_GLANCING && trace->skipped_calls ? LOOK_AT_CALLS : LOOK_AT_LOOPS;
        if (look == LOOK_AT_LOOPS || (next == LOOK_AT_LOOPS && !trace->has_loops) ||
            trace->gave_up || !is_provisional(evidence))
            break;
        look = next;
    }
}

bool gather_evidence(Evidence *evidence, Images *images, const Material *material,
                     const Program *program)
{
    *evidence = (Evidence){.material = material, .program = program};
    module_read(&evidence->module, &images->session->scratch, &program->fragment_spirv);
    follow_shader(evidence);
    return call_witnesses(evidence, images);
}

/* Follows the shader again with its doubts marked. False, with nothing done, if it has none. */
static bool follow_with_doubts(Evidence *evidence, Shader *fragment, const Table *unordered)
{
    bool folds = folds_constants(fragment);
    if (!folds && unordered->count == 0)
        return false;
    if (folds && compile_unfolded(fragment))
        module_read(&evidence->module, fragment->arena, &fragment->spirv);
    else
        evidence->module.is_doubtful = folds;
    module_mark_unordered(&evidence->module, unordered);
    follow_shader(evidence);
    return true;
}

/* The same, with only the functions that were entered so far. False if those are not enough. */
static bool follow_outline(Evidence *evidence, const Shader *fragment, const Table *unordered,
                           bool *revised)
{
    const Module whole = evidence->module;
    const Strings *entered = &evidence->trace.functions;
    Table kept = {.arena = fragment->arena};
    for (int i = 0; i < entered->count; i++)
        table_set(&kept, entered->items[i], fragment);
    *revised = follow_with_doubts(evidence, shader_outline(fragment, &kept), unordered);
    bool is_enough = !evidence->module.is_doubtful;
    for (int i = 0; i < entered->count; i++)
        is_enough &= table_get(&kept, entered->items[i]) != NULL;
    if (!is_enough)
        evidence->module = whole;
    return is_enough;
}

bool allow_for_other_drivers(Evidence *evidence, Images *images, bool *revised)
{
    Shader *fragment = shader_copy(evidence->program->fragment, &images->session->scratch);
    shader_find_declarations(fragment);
    *revised = false;
    Table unordered = find_unordered_variables(fragment);
    /* An outline would lose the discards of the functions that it leaves out. */
    if (evidence->module.helpers_discard ||
        !follow_outline(evidence, fragment, &unordered, revised))
        *revised |= follow_with_doubts(evidence, fragment, &unordered);
    return !*revised || call_witnesses(evidence, images);
}

/* Divides what follows a frame's first passes into rounds. Most frames have only the main one.
 *
 * Techniques put one colour in order. So each further attachment that the host blends gets a round
 * of its own, in which it stands in for the first. These come before the main round, which may
 * write the stencil. Side effects come last, so that every other pass reads the same values. */
#include "plan/plan.h"

enum { BLENDED_CLASSES = OIT_LAYER_CLASSES | OIT_BIT(OIT_CLASS_DIRECT) };

static const oit_step unordered_step = {.name = "further",
                                        .program = &oit_common_programs[OIT_ENCODER_PLAIN],
                                        .blending = &oit_own_blending,
                                        .classes = BLENDED_CLASSES,
                                        .flags = OIT_STEP_BACK_TO_FRONT};

static const oit_step effects_step = {.name = "effects",
                                      .program = &oit_common_programs[OIT_ENCODER_PLAIN],
                                      .classes = BLENDED_CLASSES | OIT_BIT(OIT_CLASS_CUTOUT),
                                      .flags = OIT_STEP_NO_COLOR};

static bool blends_color_as(const oit_blend *blend, unsigned source, unsigned destination)
{
    return blend->color_equation == OIT_FUNC_ADD && blend->source_color == source &&
           blend->destination_color == destination;
}

/* A material's blend state takes the place of the host's for the first attachment, and so for all
 * that blend like it. One with a state of its own keeps that. False if layers leave it alone. */
static bool plan_further_round(oit_plan *plan, int location)
{
    const oit_attachment_use *use = &plan->host.attachments[location];
    const oit_blend *first = &plan->host.attachments[0].blend, *own = &use->blend;
    bool differs = own->color_equation != first->color_equation ||
                   own->source_color != first->source_color ||
                   own->destination_color != first->destination_color;
    if (!use->takes_layers || (differs && blends_color_as(own, OIT_ONE, OIT_ZERO)))
        return false;
    oit_round *round = &plan->round;
    bool premultiplied = blends_color_as(own, OIT_ONE, OIT_ONE_MINUS_SRC_ALPHA);
    bool straight = blends_color_as(own, OIT_SRC_ALPHA, OIT_ONE_MINUS_SRC_ALPHA);
    round->location = location;
    round->own_blend = differs ? own : NULL;
    round->premultiplies = differs ? premultiplied - straight : 0;
    round->kind = differs && !premultiplied && !straight ? OIT_ROUND_UNORDERED : OIT_ROUND_FURTHER;
    return true;
}

static bool next_further_round(oit_plan *plan, int after)
{
    for (int location = after + 1; location < OIT_MOST_ATTACHMENTS; location++)
        if ((plan->view.further_outputs & OIT_BIT(location)) && plan_further_round(plan, location))
            return true;
    return false;
}

OIT_INTERNAL bool oit_plan_round(oit_plan *plan)
{
    oit_round last = plan->round;
    plan->round = (oit_round){.solids_done = plan->in_layers};
    if (plan->in_layers && (last.kind == OIT_ROUND_MAIN || last.kind == OIT_ROUND_EFFECTS)) {
        plan->round.kind = OIT_ROUND_EFFECTS;
        return last.kind == OIT_ROUND_MAIN && plan->view.effects;
    }
    if (!next_further_round(plan, last.location))
        return plan->in_layers || oit_has_layers(plan) || plan->view.solid_order_count ||
               plan->view.effects || (plan->view.classes & OIT_BIT(OIT_CLASS_DIRECT));
    if (!plan->in_layers && plan->view.solid_order_count)
        plan->round = (oit_round){.kind = OIT_ROUND_SOLIDS};
    return true;
}

OIT_INTERNAL const oit_step *oit_lone_step(const oit_round *round)
{
    if (round->kind == OIT_ROUND_UNORDERED)
        return &unordered_step;
    return round->kind == OIT_ROUND_EFFECTS ? &effects_step : NULL;
}

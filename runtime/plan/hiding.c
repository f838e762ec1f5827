/* Decides whether a frame skips the lighting of layers that others hide.
 *
 * That takes a copy of the depth and a screen, which most views would pay for in vain. So a frame
 * now and then only looks for such layers, with a query, and later frames follow the answer. */
#include "plan/plan.h"

enum {
    FRAMES_BETWEEN_LOOKS = 31, /* a prime, so that each of the views that take turns gets one */
    PATIENCE = 16,             /* answers in a row that find nothing */
};

/* Thicknesses. Behind the first, light of 1 is under a step of 8-bit sRGB. Behind the second, so is
 * the most that a pixel can sum. */
static const float hides_white = 8.5f, hides_all = 18;

OIT_INTERNAL oit_hiding oit_expected_hiding(oit_hiding_history *history)
{
    if (history->patience)
        return OIT_HIDES;
    return history->frames++ % FRAMES_BETWEEN_LOOKS ? OIT_LIGHTS_ALL : OIT_LOOKS_FOR_HIDDEN;
}

OIT_INTERNAL void oit_note_hidden(oit_hiding_history *history, bool found)
{
    history->patience = found ? PATIENCE : history->patience - (history->patience > 0);
}

static bool can_hide(const oit_plan *plan)
{
    const oit_view *view = &plan->view;
    /* The copy is written into, so only one run may test it. */
    bool one_run = view->materials == OIT_ORDINARY && plan->round.kind == OIT_ROUND_MAIN;
    /* Orders and offsets move layers past each other in ways that a depth cannot follow. */
    bool by_depth = plan->reads_depth && view->standing_count == 1 && !view->solid_order_count &&
                    view->standings[0].forward == 0;
    return OIT_HAS(plan->technique, can_hide) && plan->copies_depth && !plan->target.samples &&
           !plan->host.stencils && one_run && by_depth;
}

OIT_INTERNAL void oit_plan_hiding(oit_plan *plan)
{
    if (!can_hide(plan))
        plan->hiding = OIT_LIGHTS_ALL;
    if (plan->hiding == OIT_HIDES)
        plan->depth_way = OIT_DEPTH_COPIED;
    bool at_most_white = plan->target.clamps_color && !plan->has_light &&
                         !(plan->view.classes & OIT_BIT(OIT_CLASS_ADDITIVE));
    plan->values.size.hiding_thickness = at_most_white ? hides_white : hides_all;
}

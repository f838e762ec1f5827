/* Ranks the draws in view, for layers that tie in depth.
 *
 * Polygon offset comes before the stated order. It is added to the depth too, but a unit or two of
 * it is finer than a key, and must still part two layers of one plane.
 *
 * Solid fragments, such as the cores of letters, meet layers in the depth test. So each order that
 * has some is one step of polygon offset nearer than the last, and layers go with their order. */
#include "plan/plan.h"

#include <string.h>

static oit_offset offset_of(const oit_plan *plan, const oit_draw *draw)
{
    bool own = draw->offset_factor != 0 || draw->offset_units != 0;
    return own ? (oit_offset){draw->offset_factor, draw->offset_units} : plan->host.offset;
}

static oit_standing standing_of(const oit_plan *plan, const oit_draw *draw)
{
    oit_offset offset = offset_of(plan, draw);
    float deeper = offset.factor + offset.units;
    return (oit_standing){plan->reversed ? deeper : -deeper, draw->order};
}

static bool stands_behind(oit_standing first, oit_standing second)
{
    return first.forward != second.forward ? first.forward < second.forward
                                           : first.order < second.order;
}

/* How many of the standings in view are behind this one. */
static int rank_of(const oit_view *view, oit_standing standing)
{
    int low = 0;
    for (int high = view->standing_count; low < high;) {
        int middle = (low + high) / 2;
        if (stands_behind(view->standings[middle], standing))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

OIT_INTERNAL void oit_see_draw(oit_plan *plan, const oit_draw *draw)
{
    oit_view *view = &plan->view;
    oit_standing standing = standing_of(plan, draw);
    int rank = rank_of(view, standing), later = view->standing_count - rank;
    if (later && !stands_behind(standing, view->standings[rank]))
        return;
    if (view->standing_count == OIT_RANKS) {
        view->too_many_standings = true;
        return;
    }
    memmove(view->standings + rank + 1, view->standings + rank, later * sizeof standing);
    view->standings[rank] = standing;
    view->standing_count++;
}

OIT_INTERNAL bool oit_takes_solid(oit_plan *plan, const oit_draw *draw)
{
    oit_view *view = &plan->view;
    if (plan->in_layers || draw->order <= 0)
        return plan->in_layers == (draw->order > 0);
    int known = 0;
    while (known < view->solid_order_count && view->solid_orders[known] != draw->order)
        known++;
    if (known == view->solid_order_count && known < OIT_MOST_SOLID_ORDERS)
        view->solid_orders[view->solid_order_count++] = draw->order;
    return false;
}

/* A step is more than a layer's nudge and a tie, which leaves an order's layers between two steps.
 */
static void step_past_solids(const oit_plan *plan, int order, oit_offset *offset)
{
    float toward_eye = plan->reversed ? 1 : -1;
    for (int i = 0; i < plan->view.solid_order_count; i++) {
        if (plan->view.solid_orders[i] <= order) {
            offset->factor +=
                toward_eye * (oit_tuning.nudge_slope + 2 * plan->values.slack.tie_slope);
            offset->units += toward_eye * 2 * oit_tuning.nudge_units;
        }
    }
}

OIT_INTERNAL float oit_depth_unit(const oit_plan *plan)
{
    int bits = plan->target.depth_bits;
    /* Reversed float depth has steps too small to count. */
    if (plan->target.float_depth && plan->reversed)
        return 0;
    return bits == 16 ? 0x1p-16f : 0x1p-24f;
}

static int rank_of_draw(const oit_plan *plan, const oit_draw *draw)
{
    const oit_view *view = &plan->view;
    /* So many orders are a numbering of the draws, in which those that tie are neighbours. */
    unsigned rank = view->too_many_standings ? draw->order : rank_of(view, standing_of(plan, draw));
    return (int)(rank % OIT_RANKS);
}

OIT_INTERNAL bool oit_takes_rank(const oit_plan *plan, const oit_draw *draw)
{
    return rank_of_draw(plan, draw) == plan->view.standing_count - 1 - plan->cursor.repeats;
}

OIT_INTERNAL oit_offset oit_plan_draw(const oit_plan *plan, const oit_pass_plan *pass,
                                      const oit_draw *draw, oit_draw_values *values)
{
    oit_offset offset = offset_of(plan, draw);
    step_past_solids(plan, draw->order, &offset);
    values->order.rank = (float)rank_of_draw(plan, draw);
    /* Where window depth cannot be turned into distance, the offset counts by its rank alone. */
    if (plan->reads_depth) {
        values->order.offset_slope = plan->reversed ? offset.factor : -offset.factor;
        values->order.offset =
            offset.units * oit_depth_unit(plan) * plan->values.nearness.per_depth;
    }
    return (oit_offset){offset.factor + pass->nudge.factor, offset.units + pass->nudge.units};
}

/* Decides which technique a frame runs: the best that the host, the device, the materials in view
 * and the framebuffer all allow. Then lists its steps. */
#include "plan/plan.h"

#include <string.h>

static const oit_run whole_frame = {.materials = OIT_ALL_MATERIALS};

static void find_boxes(oit_plan *plan)
{
    const oit_frame *frame = &plan->frame;
    const oit_box whole = {0, 0, frame->width, frame->height};
    oit_box bounds;
    memcpy(&bounds, frame->screen_bounds, sizeof bounds);
    plan->visible = plan->host.viewport;
    oit_confine(&plan->visible, &whole);
    plan->scissored = plan->visible;
    if (plan->host.scissors)
        oit_confine(&plan->scissored, &plan->host.scissor);
    plan->region = plan->scissored;
    if (bounds.x || bounds.y || bounds.width || bounds.height)
        oit_confine(&plan->region, &bounds);
}

/* Why the frame would run `sorted`, before anything is in view. */
static oit_skip first_skip(const oit_plan *plan)
{
    bool gated = plan->abilities->gated && plan->frame.technique != OIT_SORTED;
    return gated ? OIT_SKIP_DEVICE : OIT_SKIP_TIER;
}

OIT_INTERNAL void oit_plan_frame(oit_plan *plan, const oit_abilities *abilities,
                                 const oit_frame *frame, const oit_host_state *host,
                                 oit_technique asked)
{
    memset(plan, 0, offsetof(oit_plan, view.standings));
    plan->abilities = abilities;
    plan->frame = *frame;
    plan->host = *host;
    if (!frame->width && !frame->height) {
        plan->frame.width = host->viewport.x + host->viewport.width;
        plan->frame.height = host->viewport.y + host->viewport.height;
    }
    plan->view.techniques[0] = plan->view.techniques[1] = ~0U;
    plan->asked = oit_first_of(abilities->techniques, asked);
    plan->skip = first_skip(plan);
    plan->technique = oit_row_of(plan->asked);
    plan->solids_drawn = plan->technique->first.steps->classes & OIT_BIT(OIT_CLASS_PREPASS);
    find_boxes(plan);
    oit_read_camera(plan);
    oit_add_stretch(plan, &plan->technique->first, whole_frame);
}

OIT_INTERNAL bool oit_has_layers(const oit_plan *plan)
{
    return (oit_classes_in(&plan->view, OIT_ALL_MATERIALS) & OIT_LAYER_CLASSES) &&
           plan->region.width && plan->region.height;
}

/* Our targets have one layer and one viewport, and take their fragments in no order. */
static bool needs_plain_blending(const oit_plan *plan)
{
    return plan->host.needs_plain_blending || plan->target.layered ||
           (plan->host.forces_alpha && plan->target.samples) ||
           (plan->view.traits & OIT_TRAIT_PICKS_VIEWPORT);
}

static bool may_use(const oit_plan *plan, oit_depth_way way)
{
    return !(plan->abilities->lost_ways & OIT_BIT(way));
}

static oit_depth_way copying_way(const oit_plan *plan, const oit_refusals *refusals)
{
    oit_depth_way way = plan->target.samples ? OIT_DEPTH_RESOLVED : OIT_DEPTH_COPIED;
    bool works = !refusals->depth_copies && !plan->target.loses_depth && !plan->target.layered &&
                 may_use(plan, way) &&
                 (plan->frame.framebuffer || may_use(plan, OIT_DEPTH_FROM_WINDOW));
    return works ? way : OIT_DEPTH_LOST;
}

static oit_depth_way depth_way_for(const oit_plan *plan, const oit_refusals *refusals)
{
    const oit_host_target *target = &plan->target;
    oit_depth_way copying = copying_way(plan, refusals);
    bool attachable = target->attachable && !target->samples && may_use(plan, OIT_DEPTH_ATTACHED) &&
                      !OIT_HAS(plan->technique, half_resolution);
    /* Sampling a texture that is attached is a feedback loop, even with writes off. */
    bool may_be_sampled = target->depth_is_texture && plan->view.foreign_textures;
    if (!target->depth_bits)
        return OIT_DEPTH_NONE;
    return attachable && (!may_be_sampled || copying == OIT_DEPTH_LOST) ? OIT_DEPTH_ATTACHED
                                                                        : copying;
}

/* Whether the frame can run plan->technique. If not, plan->skip says why. */
static bool can_run(oit_plan *plan, const oit_refusals *refusals)
{
    unsigned bit = OIT_BIT(plan->technique->id);
    plan->depth_way = depth_way_for(plan, refusals);
    if (needs_plain_blending(plan))
        plan->skip = OIT_SKIP_HOST;
    else if (!(plan->view.techniques[plan->separated] & bit))
        plan->skip = OIT_SKIP_MATERIAL;
    else if (plan->target.samples && !(plan->abilities->painted_techniques & bit) &&
             plan->depth_way != OIT_DEPTH_LOST)
        plan->skip = OIT_SKIP_DEVICE;
    else if (refusals->techniques & bit)
        plan->skip = OIT_SKIP_MEMORY;
    else if (plan->depth_way == OIT_DEPTH_LOST)
        plan->skip = OIT_SKIP_DEPTH;
    else
        return true;
    return false;
}

static void choose_technique(oit_plan *plan, const oit_refusals *refusals)
{
    const oit_technique_row *asked = oit_row_of(plan->asked);
    /* The halved depth has no stencil, so such frames run at full resolution if they may. */
    bool unhalved = OIT_HAS(asked, half_resolution) && plan->host.stencils;
    oit_technique technique = unhalved ? asked->builds_on : asked->id;
    plan->skip = first_skip(plan);
    /* Light alone adds up in any order, and filters alone multiply. */
    if (!(oit_classes_in(&plan->view, OIT_ALL_MATERIALS) & OIT_COVERING_CLASSES) ||
        !plan->view.needs_order) {
        technique = OIT_SORTED;
        plan->skip = OIT_SKIP_NOTHING_IN_VIEW;
    }
    for (;; technique = plan->technique->fallback) {
        technique = oit_first_of(plan->abilities->techniques, technique);
        plan->technique = oit_row_of(technique);
        if (technique == OIT_SORTED) {
            plan->depth_way = OIT_DEPTH_NONE;
            return;
        }
        if (can_run(plan, refusals))
            return;
    }
}

/* Twins have the host's samples, or else fewer, or else there are none. The paint follows the
 * host's in any case, so solid edges stay smooth. */
static void choose_samples(oit_plan *plan, const oit_refusals *refusals)
{
    const oit_host_target *target = &plan->target;
    int samples = target->samples >> refusals->sample_halvings;
    plan->wants_twins = target->samples && plan->technique->has_twins;
    bool works = plan->abilities->sampled_techniques & OIT_BIT(plan->technique->id);
    plan->samples = plan->wants_twins && works && samples > 1 ? samples : 0;
    bool attachable = target->attachable && may_use(plan, OIT_DEPTH_ATTACHED);
    plan->spreads_depth =
        plan->samples && target->depth_bits && !(attachable && plan->samples == target->samples);
    plan->values.mark.spread =
        (plan->reversed ? -1.0f : 1.0f) * oit_tuning.nudge_units * oit_depth_unit(plan);
}

static void plan_colors(oit_plan *plan)
{
    const oit_view *view = &plan->view;
    plan->has_light = plan->abilities->has_light || (view->materials & ~OIT_ORDINARY) ||
                      plan->round.premultiplies > 0;
    plan->values.size.has_light = plan->has_light;
    plan->values.round.see_through = plan->frame.see_through && !plan->round.location ? 1 : 0;
    plan->blends_as_declared = plan->technique->id == OIT_SORTED && !view->separator &&
                               !(view->traits & OIT_TRAIT_DUAL_SOURCE);
}

OIT_INTERNAL bool oit_wants_samples(const oit_plan *plan, const oit_refusals *refusals)
{
    return plan->target.samples && plan->asked != OIT_SORTED && oit_has_layers(plan) &&
           (!plan->target.depth_bits || copying_way(plan, refusals) != OIT_DEPTH_LOST);
}

OIT_INTERNAL void oit_plan_target(oit_plan *plan, const oit_refusals *refusals)
{
    plan->values.view.clamps_color = plan->target.clamps_color;
    plan->copies_depth = plan->target.depth_bits && copying_way(plan, refusals) != OIT_DEPTH_LOST;
}

OIT_INTERNAL void oit_plan_layers(oit_plan *plan, const oit_refusals *refusals)
{
    const oit_host_target *target = &plan->target;
    plan->in_layers = true;
    plan->stretch_count = 0;
    plan->cursor = (oit_cursor){0};
    oit_plan_target(plan, refusals);
    if (plan->view.solid_order_count && !plan->round.solids_done)
        oit_add_stretch(plan, &oit_row_of(plan->asked)->first, whole_frame);
    if (plan->round.kind == OIT_ROUND_SOLIDS)
        return;
    /* Where a multisampled depth cannot be copied, leaving the target may well destroy it. */
    bool must_stay = target->samples && target->depth_bits && !plan->copies_depth;
    bool has_memory = !(refusals->techniques & OIT_BIT(OIT_SORTED));
    plan->separated = (plan->view.materials & OIT_SEPARATORS) && oit_has_layers(plan) &&
                      !refusals->color_copies && !must_stay && has_memory &&
                      !needs_plain_blending(plan);
    if (plan->separated || (has_memory && (plan->view.traits & OIT_TRAIT_READS_DISTANCES)))
        oit_add_steps(plan, &oit_scene_steps[1], 1, whole_frame);
    if (oit_lone_step(&plan->round)) {
        oit_add_steps(plan, oit_lone_step(&plan->round), 1, whole_frame);
        return;
    }
    if (oit_has_layers(plan)) {
        choose_technique(plan, refusals);
        /* Direct3D copies a multisampled stencil through the CPU, so there the resolve tests it. */
        plan->shares_stencil = plan->host.stencils && plan->depth_way != OIT_DEPTH_NONE &&
                               !target->samples && !OIT_HAS(plan->technique, half_resolution);
        choose_samples(plan, refusals);
        plan_colors(plan);
        oit_plan_hiding(plan);
        oit_add_layer_steps(plan);
        if (plan->host.writes_stencil && plan->technique->id != OIT_SORTED &&
            plan->round.kind == OIT_ROUND_MAIN)
            oit_add_steps(plan, &oit_stencil_step, 1, whole_frame);
    }
    oit_add_steps(plan, &oit_direct_step, 1, whole_frame);
}

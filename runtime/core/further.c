/* Further outputs and side effects: what each round draws into, and what each draw writes there.
 * plan/rounds.c says why there are rounds. */
#include "core/internal.h"

/* An opaque material is drawn once, and so is a direct one. They need no pass for their effects. */
static bool has_effects_in_passing(oit_class material_class)
{
    return material_class == OIT_CLASS_OPAQUE || material_class == OIT_CLASS_DIRECT;
}

OIT_INTERNAL void oit_see_outputs(oit_view *view, const oit_material *material)
{
    const oit_shaders *shaders = material->family->shaders;
    if (!(OIT_BIT(material->material_class) & OIT_SOLID_CLASSES))
        view->further_outputs |= shaders->further_outputs;
    view->effects |= shaders->has_effects && !has_effects_in_passing(material->material_class);
}

OIT_INTERNAL bool oit_is_in_round(const oit_round *round, const oit_material *material)
{
    const oit_shaders *shaders = material->family->shaders;
    if (round->kind == OIT_ROUND_EFFECTS)
        return shaders->has_effects && !has_effects_in_passing(material->material_class);
    return !round->location || (shaders->further_outputs & OIT_BIT(round->location));
}

OIT_INTERNAL void oit_enter_round(oit_context *oit)
{
    oit_plan *plan = &oit->plan;
    oit_round *round = &plan->round;
    oit_gl *gl = &oit->gl;
    oit_set_outputs(gl, OIT_BIT(0));
    oit_empty_stand_in(gl);
    oit_enter_host(gl, plan->frame.framebuffer);
    /* A host that cannot be left, or an attachment that cannot be moved, gets plain blending. */
    if (round->kind == OIT_ROUND_FURTHER && (plan->target.loses_depth || plan->target.layered ||
                                             !oit_enter_stand_in(gl, round->location))) {
        round->kind = OIT_ROUND_UNORDERED;
        oit_empty_stand_in(gl);
        oit_enter_host(gl, plan->frame.framebuffer);
    }
    oit_see_again(oit);
}

OIT_INTERNAL int oit_choose_outputs(oit_context *oit, const oit_material *material, int encoder)
{
    const oit_round *round = &oit->plan.round;
    unsigned flags = oit->pass.step->flags, further = material->family->shaders->further_outputs;
    if (round->kind == OIT_ROUND_UNORDERED)
        oit_set_outputs(&oit->gl, OIT_BIT(round->location));
    if (!(flags & OIT_STEP_WRITES_DEPTH))
        return encoder;
    /* Solid fragments whose first colour is blended later still leave their further outputs. */
    bool has_first = !(flags & OIT_STEP_NO_COLOR);
    oit_set_outputs(&oit->gl, further | has_first);
    for (int location = 1; further >> location; location++)
        if (further & OIT_BIT(location) && location < oit->gl.device.draw_buffers)
            oit_mask_attachment(&oit->gl, location, ~(unsigned)oit_masked_at(&oit->plan, location));
    return has_first ? encoder : OIT_ENCODER_SOLID;
}

OIT_INTERNAL void oit_set_role(const oit_context *oit, const oit_material *material,
                               oit_draw_values *values)
{
    const oit_round *round = &oit->plan.round;
    bool in_passing = !round->location && has_effects_in_passing(material->material_class);
    values->role.silent = in_passing || round->kind == OIT_ROUND_EFFECTS ? 0 : 1;
    values->role.attachment = (float)round->location;
    values->role.premultiplies = (float)round->premultiplies;
    if (round->location && material->material_class == OIT_CLASS_PREPASS) {
        values->role.solid = material->family->interface.desc->solid_alpha;
        values->alpha.solid = 0;
    }
}

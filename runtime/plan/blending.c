/* Decides how one draw is blended, where that is not the same for all of a pass. */
#include "plan/plan.h"

OIT_INTERNAL bool oit_only_filters(const oit_material_desc *desc)
{
    unsigned source = desc->blend.source_color;
    return !desc->separator && (source == OIT_ZERO || source == OIT_DST_COLOR);
}

/* common/cover.glsl explains the colour factors. */
static oit_blend cover_blend(const oit_plan *plan, const oit_material_desc *desc)
{
    bool is_glass = desc->separator || (desc->traits & OIT_TRAIT_DUAL_SOURCE);
    oit_blend blend = is_glass ? oit_over.blend : desc->blend;
    blend.color_equation = OIT_FUNC_ADD;
    blend.source_color =
        is_glass && plan->values.round.see_through > 0 ? OIT_ONE_MINUS_DST_ALPHA : OIT_DST_COLOR;
    blend.destination_color = OIT_ONE;
    return blend;
}

OIT_INTERNAL oit_draw_blend oit_plan_blend(const oit_plan *plan, const oit_pass_plan *pass,
                                           const oit_material_desc *desc, oit_class own_class)
{
    const oit_step *step = pass->step;
    const oit_program_row *plain = &oit_common_programs[OIT_ENCODER_PLAIN];
    const oit_program_row *blend = &oit_common_programs[OIT_ENCODER_BLEND];
    oit_draw_blend draw = {step->program, step->blending->blend, false};
    bool subtracts = desc->traits & OIT_TRAIT_SUBTRACTS;
    bool kept_out = step == &oit_direct_step && own_class != OIT_CLASS_DIRECT;
    if (step == &oit_cover_steps[0]) {
        draw.blend = cover_blend(plan, desc);
    } else if (plan->round.kind == OIT_ROUND_UNORDERED) {
        draw.blend = plan->round.own_blend ? *plan->round.own_blend : desc->blend;
    } else if (kept_out && !subtracts) {
        draw = (oit_draw_blend){blend, oit_over.blend, false};
    } else if (step == &oit_direct_step || (plan->blends_as_declared && step->program == blend &&
                                            (desc->traits & OIT_TRAIT_TINTS))) {
        draw = (oit_draw_blend){plain, desc->blend, false};
    } else if (subtracts && !(step->flags & OIT_STEP_PAINTED) && step != &oit_cover_steps[1]) {
        /* A fixed-point host would clamp negative light away. */
        draw.blend.color_equation = OIT_FUNC_REVERSE_SUBTRACT;
        draw.negated = true;
    }
    return draw;
}

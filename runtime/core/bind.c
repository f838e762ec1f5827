/* Binds a material for one draw. This is the runtime's hot path. */
#include "core/internal.h"

/* Sampling what is attached is a feedback loop, so a material that is given the host's depth gets a
 * copy instead. */
static unsigned stand_in_for(oit_context *oit, unsigned texture)
{
    const oit_pass_plan *pass = &oit->pass;
    const oit_host *host = &oit->gl.host;
    if (!oit->drawing || !host->framebuffer ||
        (pass->step->targets[0] && !pass->attaches_host_depth))
        return texture;
    oit_surface *surface = oit_host_surface(oit);
    if (host->depth.type != GL_TEXTURE || (unsigned)host->depth.name != texture)
        return texture;
    oit_pass_plan copy;
    if (oit_plan_scene_depth(&oit->plan, &copy)) {
        surface->refusals.depth_copies |= oit_copy_from_host(&oit->gl, &copy) != OIT_NO_OBSTACLE;
        oit_resume_pass(&oit->gl, pass);
    }
    unsigned stand_in = oit_texture_of(oit, &oit_scene_depth);
    return stand_in ? stand_in : texture;
}

static void bind_textures(oit_context *oit, const oit_material *material)
{
    const oit_interface *interface = &material->family->interface;
    for (int slot = 0; slot < interface->desc->uniform_count; slot++) {
        const oit_slot_state *state = &material->slots[slot];
        unsigned texture = state->texture ? state->texture : state->ramp_texture;
        if (texture && material->locations[slot] >= 0)
            oit_bind_texture(&oit->gl, interface->units[slot],
                             oit_texture_kind_of(interface->desc->uniforms[slot].type),
                             stand_in_for(oit, texture), !state->texture);
    }
}

static void set_alpha(const oit_context *oit, const oit_material *material, int encoder,
                      oit_draw_values *values)
{
    const oit_family *family = material->family;
    float solid_alpha = family->interface.desc->solid_alpha;
    values->alpha.cutoff = -1;
    if (material->material_class == OIT_CLASS_CUTOUT && family->shaders->cutoff > 0)
        values->alpha.cutoff = family->shaders->cutoff;
    if (material->material_class != OIT_CLASS_PREPASS)
        return;
    if (encoder != OIT_ENCODER_PLAIN)
        values->alpha.cutoff = solid_alpha;
    if (oit->drawing && oit->plan.solids_drawn)
        values->alpha.solid = solid_alpha;
}

/* The program is in use. */
static void feed_program(oit_context *oit, oit_material *material, oit_program *program,
                         int encoder)
{
    material->locations = program->locations;
    if (material->family->last_unit >= 0)
        bind_textures(oit, material);
    const oit_material_desc *desc = material->family->interface.desc;
    if (desc->separator || (desc->traits & OIT_TRAIT_READS_DISTANCES))
        oit_bind_scene(oit, desc, encoder);
    oit_upload_parameters(material, program);
}

/* The class whose passes draw the material's blended part. `sorted` accumulates nothing, so there
 * it has nothing to stay out of. */
static oit_class blended_class(const oit_context *oit, const oit_material *material)
{
    bool after = material->family->interface.desc->drawn_after && oit->plan.solids_drawn;
    oit_class own = material->material_class;
    return after && (own == OIT_CLASS_PREPASS || own == OIT_CLASS_ADDITIVE) ? OIT_CLASS_DIRECT
                                                                            : own;
}

static bool has_foreign_textures(const oit_material *material)
{
    const oit_interface *interface = &material->family->interface;
    for (int slot = 0; slot < interface->desc->uniform_count; slot++) {
        const oit_slot_state *state = &material->slots[slot];
        if (interface->units[slot] >= 0 && !state->texture && !state->ramp_texture &&
            !interface->desc->uniforms[slot].texture)
            return true;
    }
    return false;
}

static unsigned kind_of(const oit_context *oit, const oit_material *material)
{
    const oit_family *family = material->family;
    const oit_material_desc *desc = family->interface.desc;
    if (!desc->separator) {
        bool tints = (desc->traits & OIT_TRAIT_TINTS) && material->material_class == OIT_CLASS_OIT;
        return tints ? OIT_TINTED : OIT_ORDINARY;
    }
    bool refracts = !(oit_tint_programs(0, true) & ~family->linked[OIT_CLIPPED]) &&
                    !(OIT_FACE_SCREENS & ~oit->screens->linked[OIT_WHOLE]);
    return refracts ? OIT_SEPARATORS : OIT_TINTED;
}

/* Adds what depends on the round to the view. */
static void see_material(oit_context *oit, const oit_material *material)
{
    oit_view *view = &oit->plan.view;
    const oit_material_desc *desc = material->family->interface.desc;
    oit_class blended = blended_class(oit, material);
    unsigned kind = kind_of(oit, material);
    view->classes |= kind == OIT_ORDINARY ? OIT_BIT(blended) : 0;
    view->traits |= desc->traits;
    if (!(OIT_BIT(blended) & OIT_LAYER_CLASSES))
        return;
    view->materials |= kind;
    view->separator |= desc->separator;
    view->needs_order |= kind != OIT_TINTED || !oit_only_filters(desc);
    view->tinted_faces |= kind == OIT_SEPARATORS && (desc->traits & OIT_TRAIT_TINTS);
}

OIT_INTERNAL void oit_see_again(oit_context *oit)
{
    oit_view *view = &oit->plan.view;
    const oit_round *round = &oit->plan.round;
    view->classes = view->materials = view->traits = 0;
    view->separator = view->tinted_faces = view->needs_order = false;
    for (const oit_material *material = oit->materials; material; material = material->next)
        if (material->offered == oit->frame &&
            (!round->location || oit_is_in_round(round, material)))
            see_material(oit, material);
}

static void record(oit_context *oit, oit_material *material, const oit_draw *draw)
{
    oit_view *view = &oit->plan.view;
    const oit_family *family = material->family;
    oit_class blended = blended_class(oit, material);
    bool layered = OIT_BIT(blended) & OIT_LAYER_CLASSES;
    if (layered)
        oit_see_draw(&oit->plan, draw);
    if (material->offered == oit->frame)
        return;
    material->offered = oit->frame;
    see_material(oit, material);
    oit_see_outputs(view, material);
    oit->status.materials_drawn_after += blended == OIT_CLASS_DIRECT;
    oit->additives += blended == OIT_CLASS_ADDITIVE;
    if (!layered)
        return;
    view->techniques[OIT_UNSEPARATED] &= family->techniques[OIT_UNSEPARATED];
    view->techniques[OIT_SEPARATED] &= family->techniques[OIT_SEPARATED];
    view->foreign_textures |= has_foreign_textures(material);
}

static void set_culling(oit_context *oit, const oit_family *family)
{
    oit_culling culling = family->interface.desc->double_sided ? OIT_CULL_NONE : OIT_CULL_BACK;
    if (family->host_culls)
        culling = OIT_CULL_AS_HOST;
    if (culling != oit->bound.culling)
        oit_set_culling(&oit->gl, culling);
    oit->bound.culling = culling;
}

static void set_coverage(oit_context *oit, const oit_material *material, int encoder,
                         oit_draw_values *values)
{
    bool wanted = material->family->interface.desc->alpha_to_coverage &&
                  material->material_class == OIT_CLASS_CUTOUT && encoder == OIT_ENCODER_SOLID &&
                  oit_host_surface(oit) && oit->plan.target.samples;
    values->alpha.to_coverage = wanted;
    if (wanted != oit->bound.alpha_to_coverage)
        oit_set_alpha_to_coverage(&oit->gl, wanted);
    oit->bound.alpha_to_coverage = wanted;
}

static bool enter_material(oit_context *oit, oit_material *material, const oit_draw *draw)
{
    const oit_pass_plan *pass = &oit->pass;
    const oit_family *family = material->family;
    const oit_material_desc *desc = family->interface.desc;
    bool solid = pass->step->flags & OIT_STEP_WRITES_DEPTH;
    if (!oit->plan.in_layers)
        record(oit, material, draw);
    oit_class drawn_as = solid ? material->material_class : blended_class(oit, material);
    if (!(pass->step->classes & OIT_BIT(drawn_as)) || !(pass->materials & kind_of(oit, material)) ||
        (solid && !oit_takes_solid(&oit->plan, draw)) ||
        ((pass->step->flags & OIT_STEP_BY_RANK) && !oit_takes_rank(&oit->plan, draw)) ||
        !oit_is_in_round(&oit->plan.round, material))
        return false;

    int encoder = oit->encoder;
    oit_draw_values values = {0};
    if (pass->blending == &oit_own_blending) {
        oit_draw_blend own = oit_plan_blend(&oit->plan, pass, desc, material->material_class);
        encoder = oit_program_number(&oit->catalog, own.encoder);
        values.alpha.negated = own.negated;
        oit_set_blend(&oit->gl, &own.blend);
    }
    if (oit->gl.saved.narrowed)
        encoder = oit_choose_outputs(oit, material, encoder);
    /* One that cannot be clipped is drawn whole, in front. */
    bool clipped = pass->clipped && (oit_variant_of(family, OIT_CLIPPED, encoder)->name ||
                                     oit->plan.values.clip.has_front > 0);
    oit_program *program = oit_variant_of(family, clipped, encoder);
    if (!program->name)
        return false;
    if (program != oit->bound.program)
        oit_use_program(&oit->gl, program, &oit->plan.values, oit->values_stamp);
    oit->bound.program = program;

    oit_offset offset = oit_plan_draw(&oit->plan, pass, draw, &values);
    set_alpha(oit, material, encoder, &values);
    set_coverage(oit, material, encoder, &values);
    if (family->shaders->further_outputs || family->shaders->has_effects)
        oit_set_role(oit, material, &values);
    oit_set_draw_values(&oit->gl, program, &values);
    if (offset.factor != oit->gl.offset.factor || offset.units != oit->gl.offset.units)
        oit_set_offset(&oit->gl, offset);
    /* The solid fragments of `prepass` write the stencil later, with its others. */
    if (solid && oit->plan.host.writes_stencil)
        oit_mask_stencil(&oit->gl, drawn_as != OIT_CLASS_PREPASS);
    set_culling(oit, family);
    feed_program(oit, material, program, encoder);
    return true;
}

bool oit_bind_with(oit_context *oit, oit_material *material, const oit_draw *draw)
{
    if (!material || !oit->drawing)
        return false;
    oit_draw whole = {0};
    if (draw)
        whole = *draw;
    /* Unsigned, since a sum that is too great must only wrap. */
    whole.order = (int)((unsigned)whole.order + material->family->interface.desc->order);
    if (!enter_material(oit, material, &whole))
        return false;
    oit->bound.material = draw ? NULL : material;
    return true;
}

bool oit_bind(oit_context *oit, oit_material *material)
{
    if (!material || material != oit->bound.material || !oit->drawing)
        return oit_bind_with(oit, material, NULL);
    oit_upload_parameters(material, oit->bound.program);
    return true;
}

static bool bind_alone(oit_context *oit, oit_material *material, int encoder)
{
    oit_program *program = material ? &material->family->programs[OIT_WHOLE][encoder] : NULL;
    if (!program || !program->name)
        return false;
    oit_pass_values values = {0};
    oit_draw_values draw_values = {0};
    if (program->values[offsetof(oit_pass_values, window) / sizeof values.window] >= 0) {
        oit_box viewport = oit_viewport(&oit->gl);
        values.window.width = (float)(viewport.x + viewport.width);
        values.window.height = (float)(viewport.y + viewport.height);
    }
    oit->bound.material = NULL;
    oit->bound.program = NULL;
    /* The stamp is new, so that nothing of a frame reaches this draw, nor the reverse. */
    oit_use_program(&oit->gl, program, &values, ++oit->values_stamp);
    oit->values_stamp++;
    set_alpha(oit, material, encoder, &draw_values);
    draw_values.role.silent = encoder == OIT_ENCODER_PLAIN ? 0 : 1;
    oit_set_draw_values(&oit->gl, program, &draw_values);
    feed_program(oit, material, program, encoder);
    return true;
}

bool oit_bind_plain(oit_context *oit, oit_material *material)
{
    return bind_alone(oit, material, OIT_ENCODER_PLAIN);
}

bool oit_bind_depth(oit_context *oit, oit_material *material)
{
    return material && material->material_class <= OIT_CLASS_PREPASS &&
           bind_alone(oit, material, OIT_ENCODER_DEPTH);
}

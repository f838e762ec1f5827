/* Runs a frame: asks the planner for each pass, and gives it to the back end or to the host. */
#include "core/internal.h"

static void finish(oit_context *oit)
{
    const oit_plan *plan = &oit->plan;
    oit_status *status = &oit->status;
    bool has_layers = oit_has_layers(plan);
    oit->had_layers |= has_layers;
    status->technique = plan->technique->id;
    if (has_layers && status->technique != OIT_SORTED)
        status->frames_accumulated++;
    else
        status->frames_skipped[has_layers ? plan->skip : OIT_SKIP_NOTHING_IN_VIEW]++;
    if (plan->technique->averages)
        status->materials_drawn_after += oit->additives;
    int faces = plan->face_depth < OIT_MOST_FACES ? plan->face_depth : OIT_MOST_FACES;
    status->refracting_faces = plan->separated ? faces : 0;
    status->samples = plan->samples ? plan->samples : 1;
    status->target_bytes = oit->gl.image_bytes;
    oit->in_frame = oit->drawing = false;
    oit_restore_state(&oit->gl);
}

static oit_technique asked_for(oit_context *oit, const oit_frame *frame)
{
    if (frame->technique > OIT_AUTOMATIC &&
        (frame->technique < OIT_TECHNIQUE_COUNT || oit_row_of(frame->technique)))
        return frame->technique;
    /* A frame with no layers says nothing of what they cost. */
    if (frame->frame_ms > 0 && oit->had_layers) {
        oit->had_layers = false;
        oit->status.tier =
            oit_follow_frame_time(&oit->governor, oit->abilities.techniques, oit->desc.slow_ms,
                                  oit->status.tier, frame->frame_ms);
    }
    return oit->status.tier;
}

OIT_INTERNAL void oit_start_frame(oit_context *oit, const oit_frame *frame,
                                  const oit_host_state *host)
{
    oit->frame = ++oit->gl.frame;
    oit->in_frame = true;
    oit->sized = frame->width || frame->height;
    oit->status.passes = oit->status.scene_copies = oit->status.materials_drawn_after = 0;
    oit->additives = 0;
    oit_plan_frame(&oit->plan, &oit->abilities, frame, host, asked_for(oit, frame));
    oit_enter_host(&oit->gl, frame->framebuffer);
    if (oit->gl.saved.narrowed && !oit->probing)
        oit_describe_attachments(&oit->gl, oit->plan.host.attachments);
}

void oit_begin(oit_context *oit, const oit_frame *frame)
{
    oit_gl *gl = &oit->gl;
    if (oit->in_frame) {
        oit_report(oit, OIT_ERROR_USAGE, "oit_begin came before oit_next_pass had returned NULL");
        finish(oit);
    }
    if (frame->width < 0 || frame->height < 0 || !gl->triangle) {
        oit_report(oit, OIT_ERROR_USAGE, "oit_begin needs a GL context and the framebuffer's size");
        return;
    }
    oit->started = true;
    if (gl->frame % 16 == 0 && gl->frame > OIT_IDLE_FRAMES)
        oit_free_images(gl, gl->frame - OIT_IDLE_FRAMES);
    oit_save_state(gl, !oit->desc.leave_state);
    oit_host_state host = oit_describe_state(gl);
    oit_start_frame(oit, frame, &host);
}

OIT_INTERNAL oit_surface *oit_host_surface(oit_context *oit)
{
    oit_plan *plan = &oit->plan;
    if (!oit->gl.host.surface) {
        /* The stand-in changes its format from round to round, which is no resize. */
        bool is_stand_in = oit->gl.host.framebuffer != plan->frame.framebuffer;
        bool sized = oit->sized && !is_stand_in;
        plan->target = oit_inspect_host(&oit->gl, plan->frame.width, plan->frame.height, sized);
        oit_plan_target(plan, &oit->gl.host.surface->refusals);
    }
    return oit->gl.host.surface;
}

/* Makes all that the planned passes need. Where it cannot, the planner is told what to avoid. */
static bool prepare_passes(oit_context *oit, oit_surface *surface)
{
    oit_plan *plan = &oit->plan;
    oit_refusals *refusals = &surface->refusals;
    oit_obstacle obstacle = OIT_NO_OBSTACLE;
    oit->gl.exhausted = false;
    while (!obstacle && oit_plan_next(plan, &oit->pass))
        obstacle = oit_prepare_pass(&oit->gl, &oit->pass);
    plan->cursor = (oit_cursor){0};
    refusals->depth_copies |= obstacle == OIT_CANNOT_COPY_DEPTH;
    refusals->color_copies |= obstacle == OIT_CANNOT_COPY_COLOR;
    plan->target.attachable &= obstacle != OIT_CANNOT_ATTACH;
    /* Twins are the first thing to do without. */
    if (obstacle == OIT_NO_TWIN || (obstacle == OIT_NO_MEMORY && plan->samples))
        refusals->sample_halvings++;
    else if (obstacle == OIT_NO_MEMORY)
        refusals->techniques |= OIT_BIT(plan->technique->id);
    if (obstacle == OIT_NO_MEMORY || obstacle == OIT_NO_TWIN) {
        if (oit->gl.exhausted)
            surface->refused = oit->gl.frame;
        /* What was made for it goes, to leave room for the next technique. */
        oit_free_images(&oit->gl, UINT64_MAX);
    }
    return !obstacle;
}

/* NULL for one that has nothing to do with the framebuffer. */
static const char *reason_for(oit_skip skip)
{
    if (skip == OIT_SKIP_DEPTH)
        return "its depth does not reach the layers; that of oit_scene_framebuffer does";
    if (skip == OIT_SKIP_HOST)
        return "its draws pick a layer or a viewport, use a logic op or alpha-to-one, or test the "
               "stencil that they write";
    return skip == OIT_SKIP_MEMORY ? "there is no memory for the targets" : NULL;
}

static void report_refusals(oit_context *oit, oit_surface *surface)
{
    const oit_plan *plan = &oit->plan;
    const oit_frame *frame = &plan->frame;
    const char *reason = reason_for(plan->skip);
    if (reason && !surface->told_of_technique) {
        surface->told_of_technique = true;
        oit_report(oit, OIT_EVENT_LOWERED, "framebuffer %u (%dx%d) cannot have %s: %s",
                   frame->framebuffer, frame->width, frame->height, oit_technique_name(plan->asked),
                   reason);
    }
    bool fewer = plan->wants_twins && plan->samples != plan->target.samples;
    if ((fewer ||
         (plan->target.samples && plan->skip == OIT_SKIP_DEVICE && !plan->abilities->gated)) &&
        !surface->told_of_samples) {
        surface->told_of_samples = true;
        oit_report(oit, OIT_EVENT_LOWERED,
                   "framebuffer %u has %d samples, and the device cannot give %s as many: it is "
                   "drawn %s, with %d for colour",
                   frame->framebuffer, plan->target.samples, oit_technique_name(plan->asked),
                   plan->technique->name, plan->samples ? plan->samples : 1);
    }
    if (plan->view.separator && !plan->separated && !surface->told_of_separators) {
        surface->told_of_separators = true;
        oit_report(oit, OIT_EVENT_LOWERED,
                   "separators tint, but do not refract: the scene cannot be copied");
    }
}

/* The gate draws frames of its own, so this one is put aside. */
static void admit_samples_in_frame(oit_context *oit)
{
    oit_plan plan = oit->plan;
    oit_host host = oit->gl.host;
    uint64_t frame = oit->frame;
    unsigned additives = oit->additives;
    oit_admit_samples(oit);
    for (const oit_material *material = oit->materials; material; material = material->next)
        for (int i = 0; material->offered == frame && i <= (int)oit->has_separator; i++)
            plan.view.techniques[i] &= material->family->techniques[i];
    oit->plan = plan;
    oit->gl.host = host;
    oit->frame = frame;
    oit->additives = additives;
    oit->in_frame = true;
    host.surface->used = oit->gl.frame;
}

static void follow_answers(oit_context *oit)
{
    bool found = false;
    for (int subject; (subject = oit_take_answer(&oit->gl, &found));) {
        if (subject == OIT_HIDDEN_LAYERS)
            oit_note_hidden(&oit->hidden, found);
        else
            oit_note_face(&oit->faces, subject, found);
    }
    oit->plan.face_depth = oit_expected_faces(&oit->faces);
    if (OIT_HAS(oit->plan.technique, can_hide) && !oit->probing)
        oit->plan.hiding = oit_expected_hiding(&oit->hidden);
}

/* Plans and prepares the next round. False if the frame needs no more. */
static bool plan_the_rest(oit_context *oit)
{
    oit_plan *plan = &oit->plan;
    int last_location = plan->round.location;
    if (!oit_plan_round(plan))
        return false;
    oit_surface *surface = oit_host_surface(oit);
    if (!oit->has_samples && oit_wants_samples(plan, &surface->refusals))
        admit_samples_in_frame(oit);
    if (plan->round.location != last_location) {
        oit_enter_round(oit);
        surface = oit_host_surface(oit);
    }
    /* Memory may have come free. */
    if (surface->refused && oit->gl.frame > surface->refused + OIT_IDLE_FRAMES)
        surface->refused = surface->refusals.techniques = surface->refusals.sample_halvings = 0;
    follow_answers(oit);
    do
        oit_plan_layers(plan, &surface->refusals);
    while (!prepare_passes(oit, surface));
    if (oit_has_layers(plan) && plan->round.kind == OIT_ROUND_MAIN)
        report_refusals(oit, surface);
    return true;
}

OIT_INTERNAL void oit_run_pass(oit_context *oit, const oit_pass_plan *pass)
{
    const oit_step *step = pass->step;
    oit->values_stamp++;
    oit->bound = (oit_bound){0};
    oit_set_outputs(&oit->gl, OIT_BIT(0));
    oit_start_pass(&oit->gl, pass);
    if (!step->program)
        return;
    oit->encoder = oit_program_number(&oit->catalog, step->program);
    if (step->classes)
        return;
    oit_use_program(&oit->gl, &oit->screens->programs[OIT_WHOLE][oit->encoder], &oit->plan.values,
                    oit->values_stamp);
    oit_modes modes = oit_suspend_modes(&oit->gl, false);
    if (step->flags & OIT_STEP_ASKS)
        oit_ask_by_triangle(&oit->gl,
                            step->flags & OIT_STEP_HIDES ? OIT_HIDDEN_LAYERS : pass->face);
    else
        oit_draw_triangle(&oit->gl);
    oit_resume_modes(&oit->gl, &modes);
}

const oit_pass *oit_next_pass(oit_context *oit)
{
    if (!oit->in_frame)
        return NULL;
    do {
        while (oit_plan_next(&oit->plan, &oit->pass)) {
            const oit_step *step = oit->pass.step;
            oit_run_pass(oit, &oit->pass);
            oit->status.scene_copies += step->targets[0] == &oit_scene;
            if (!step->classes)
                continue;
            oit->status.passes++;
            oit->drawing = true;
            oit->public_pass = (oit_pass){step->name, (step->flags & OIT_STEP_BACK_TO_FRONT) != 0,
                                          oit->pass.remainder};
            return &oit->public_pass;
        }
    } while (plan_the_rest(oit));
    finish(oit);
    return NULL;
}

bool oit_get_buffer(const oit_context *oit, int index, oit_buffer *buffer)
{
    const oit_surface *surface = oit->gl.host.surface;
    for (int i = 0; surface && i < OIT_MOST_IMAGES; i++) {
        const oit_image *image = &surface->images[i];
        if (image->texture && image->used == oit->gl.frame && index-- == 0) {
            *buffer = (oit_buffer){image->buffer->sampler + strlen("oit_"), image->texture,
                                   image->width, image->height, image->buffer->layers};
            return true;
        }
    }
    return false;
}

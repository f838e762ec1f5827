/* Walks the planned steps, and makes a whole pass of each. */
#include "plan/plan.h"

#include <string.h>

enum { DOWNSAMPLE_REACH = 8 }; /* pixels of depth that the outermost halved texels are made from */

OIT_INTERNAL unsigned oit_skipped_flags(const oit_settings *settings)
{
    return settings->two_pass ? OIT_STEP_MANY_BUFFERS : OIT_STEP_ONE_BUFFER;
}

static bool draws_layers(const oit_step *step)
{
    return !(step->flags & OIT_STEP_WRITES_DEPTH) &&
           step->program != &oit_common_programs[OIT_ENCODER_PLAIN];
}

static void plan_copy(oit_plan *plan, oit_pass_plan *pass)
{
    /* oit_sceneColor may look anywhere in the viewport. */
    pass->scissor = plan->visible;
    if (pass->step != &oit_depth_step)
        return;
    if (plan->shares_stencil) {
        /* Direct3D copies a part of a stencil through the CPU. */
        pass->stencil = OIT_STENCIL_TESTED;
        pass->scissor = (oit_box){0, 0, plan->frame.width, plan->frame.height};
        return;
    }
    oit_box reach = plan->region;
    oit_grow(&reach, DOWNSAMPLE_REACH);
    oit_confine(&pass->scissor, &reach);
}

/* Layers are nudged toward the eye, so that one in the very plane of an opaque surface shows on it.
 */
static void plan_nudge(oit_plan *plan, oit_pass_plan *pass)
{
    float slope = pass->step->targets[0] && plan->target.samples
                      ? oit_tuning.multisampled_nudge_slope
                      : oit_tuning.nudge_slope;
    float toward_eye = plan->reversed ? 1 : -1;
    pass->nudge = (oit_offset){toward_eye * slope, toward_eye * oit_tuning.nudge_units};
    /* With samples, gl_FragCoord.z may also be that of a sample, while w is the centre's. */
    bool off_centre = plan->target.samples && plan->reads_depth;
    plan->values.slack.nudge = off_centre ? oit_tuning.multisampled_nudge_slope + 1 : slope;
    float per_depth = plan->values.nearness.per_depth;
    float rounding = oit_tuning.depth_rounding + oit_tuning.nudge_units * oit_depth_unit(plan);
    plan->values.slack.nearness =
        plan->reads_depth ? rounding * (per_depth < 0 ? -per_depth : per_depth) : 1e30f;
}

static oit_depth_test nearer_test(const oit_plan *plan)
{
    return plan->reversed ? OIT_TEST_GREATER_OR_EQUAL : OIT_TEST_LESS_OR_EQUAL;
}

/* Returns the copy of the host's depth that the pass tests, if it tests one. */
static const oit_buffer_row *plan_tests(oit_plan *plan, oit_pass_plan *pass, bool sampled)
{
    const oit_step *step = pass->step;
    const oit_buffer_row *target = step->targets[0];
    bool own_depth = target && target->format == OIT_FORMAT_PLACE;
    pass->writes_depth = own_depth || (step->flags & OIT_STEP_WRITES_DEPTH);
    if ((step->flags & OIT_STEP_HIDES) && plan->hiding == OIT_HIDES) {
        pass->writes_depth = true;
        pass->depth_test = nearer_test(plan);
        return &oit_depth;
    }
    if (!step->classes) {
        pass->depth_test = own_depth ? OIT_TEST_ALWAYS : OIT_TEST_NOTHING;
        if (!target && plan->host.stencils && !plan->shares_stencil)
            pass->stencil = OIT_STENCIL_TESTED;
        return NULL;
    }
    pass->depth_test = own_depth ? OIT_TEST_LESS_OR_EQUAL : nearer_test(plan);
    if (!(step->flags & OIT_STEP_WRITES_DEPTH))
        plan_nudge(plan, pass);
    /* A technique repeats the host's draws, so their writes are left to oit_stencil_step. */
    bool repeats = target || (draws_layers(step) && plan->technique->id != OIT_SORTED);
    if (plan->host.stencils)
        pass->stencil = repeats ? OIT_STENCIL_TESTED : OIT_STENCIL_AS_HOST;
    if (!target || own_depth)
        return NULL;
    pass->attaches_host_depth = sampled ? plan->target.depth_bits && !plan->spreads_depth
                                        : plan->depth_way == OIT_DEPTH_ATTACHED;
    if (!plan->shares_stencil && !pass->attaches_host_depth)
        pass->stencil = OIT_STENCIL_IGNORED;
    if (pass->attaches_host_depth || plan->depth_way == OIT_DEPTH_NONE)
        return NULL;
    if (sampled)
        return &oit_spread_depth;
    return oit_is_halved(plan, target) ? &oit_half_depth : &oit_depth;
}

/* Gives the marks in front of and behind what the pass keeps. */
static void plan_clip(oit_plan *plan, oit_pass_plan *pass, const oit_stretch *stretch,
                      const oit_buffer_row *marks[2])
{
    enum { FRONT, BACK, ONLY_WHERE_MARKED = 2 };
    const oit_step *step = pass->step;
    const oit_group *group = &stretch->group;
    const oit_run *run = &stretch->run;
    pass->clipped = plan->separated || group->behind;
    pass->remainder = group->behind && !group->peels && step->classes == OIT_LAYER_CLASSES;
    marks[FRONT] = run->front;
    marks[BACK] = run->face ? NULL : run->back;
    if (group->behind && (plan->cursor.round || !group->peels))
        marks[FRONT] = group->behind;
    if (step->peeling)
        marks[BACK] = step->peeling->level_with;
    bool off_centre = plan->target.samples || OIT_HAS(plan->technique, half_resolution);
    float face_reach =
        off_centre ? oit_tuning.face_reach / (1 + plan->values.pixel.extra_width) : 0;
    plan->values.mark.front_reach = marks[FRONT] == run->front ? face_reach : 0;
    plan->values.mark.back_reach = marks[BACK] == run->back ? face_reach : 0;
    plan->values.mark.ordered = plan->view.standing_count > 1 ? 1 : 0;
    plan->values.clip.part = run->part;
    plan->values.clip.has_front = marks[FRONT] ? 1 : 0;
    plan->values.clip.has_back = marks[BACK] ? 1 : 0;
    if (step->peeling)
        plan->values.clip.has_back = ONLY_WHERE_MARKED;
}

/* A whole mask is left by a pass for depth alone, or on a further attachment only keeps layers out.
 */
OIT_INTERNAL unsigned char oit_masked_at(const oit_plan *plan, int location)
{
    unsigned char masked = plan->host.attachments[location].masked;
    return masked == OIT_ALL_CHANNELS ? 0 : masked;
}

/* Sets which channel the pass works on, how it blends, and whether it is repeated. */
static void plan_color(oit_plan *plan, oit_pass_plan *pass, const oit_run *run)
{
    const oit_step *step = pass->step;
    bool into_host = !step->targets[0] && step->blending;
    bool negated = plan->cursor.repeats && !step->classes;
    bool has_negative_light = into_host && (plan->view.traits & OIT_TRAIT_SUBTRACTS);
    /* A fixed-point host takes a screen's negative light in a second pass. */
    int passes = has_negative_light && !step->classes && plan->target.clamps_color ? 2 : 1;
    if (step->flags & OIT_STEP_BY_RANK)
        passes = plan->view.standing_count;
    plan->cursor.again = plan->cursor.repeats + 1 < passes ? step : NULL;
    pass->blending = negated ? &oit_subtract : step->blending;
    if (into_host && step->classes &&
        (has_negative_light || (plan->blends_as_declared && (plan->view.materials & OIT_TINTED))))
        pass->blending = &oit_own_blending;
    pass->masked = step->targets[0] ? 0 : oit_masked_at(plan, plan->round.location);
    if (into_host && run->channel && run->channel <= OIT_BLUE)
        pass->masked |= OIT_ALL_CHANNELS & ~OIT_BIT(run->channel - OIT_RED);
    /* A pass that is repeated must not repeat its writes. */
    bool is_last =
        (!run->channel || run->channel == OIT_BLUE) && plan->round.kind <= OIT_ROUND_SOLIDS;
    if (pass->stencil == OIT_STENCIL_AS_HOST && (!is_last || step == &oit_cover_steps[1]))
        pass->stencil = OIT_STENCIL_TESTED;
    plan->values.round.channel = run->channel;
    plan->values.round.negated = negated;
    plan->values.round.most_gain = run->orders_gain ? oit_tuning.most_gain : 0;
}

static const oit_buffer_row *marks_for(const oit_buffer_row *buffer, const oit_run *run)
{
    if (buffer == &oit_front)
        return run->front;
    return buffer == &oit_back ? run->back : buffer;
}

static void plan_pass(oit_plan *plan, oit_pass_plan *pass, const oit_stretch *stretch,
                      const oit_step *step)
{
    const oit_buffer_row *buffers[OIT_PASS_IMAGES] = {0};
    bool sampled = plan->samples && (step->flags & OIT_STEP_SAMPLED) && !stretch->group.one_sample;
    memset(pass, 0, sizeof *pass);
    pass->step = step;
    pass->materials = stretch->run.materials;
    pass->face = stretch->run.face;
    pass->beyond = stretch->run.beyond;
    pass->viewport = plan->host.viewport;
    pass->scissor = draws_layers(step) ? plan->region : plan->scissored;
    memcpy(buffers + OIT_FIRST_TARGET, step->targets, sizeof step->targets);
    if (step->peeling)
        memcpy(buffers + OIT_FIRST_SWAPPED, step->peeling->swaps, sizeof step->peeling->swaps);
    if (step->flags & OIT_STEP_COPY) {
        plan_copy(plan, pass);
    } else {
        oit_plan_resolution(plan, pass);
        buffers[OIT_TESTED_DEPTH] = plan_tests(plan, pass, sampled);
        plan_color(plan, pass, &stretch->run);
    }
    if (pass->face || step == &oit_face_step)
        oit_centres_of(&plan->region, 1, 1, &plan->values.region);
    const oit_buffer_row **read = buffers + OIT_FIRST_READ;
    for (int i = 0; step->program && i < OIT_MOST_READS && step->program->reads[i]; i++)
        *read++ = step->program->reads[i];
    if (step->source)
        buffers[OIT_FIRST_READ] = step->source;
    if (step->classes && draws_layers(step))
        plan_clip(plan, pass, stretch, read);
    pass->read_count = read - (buffers + OIT_FIRST_READ) + 2 * pass->clipped;
    for (int i = 0; i < OIT_PASS_IMAGES; i++) {
        pass->images[i] = oit_plan_image(plan, marks_for(buffers[i], &stretch->run));
        pass->images[i].samples = sampled && i <= OIT_TESTED_DEPTH ? plan->samples : 0;
    }
    if (step->flags & OIT_STEP_AVERAGE) {
        pass->images[OIT_FIRST_READ] = pass->images[OIT_FIRST_TARGET];
        pass->images[OIT_FIRST_READ].samples = plan->samples;
    }
}

static const oit_step *const scene_depth_step = &oit_scene_steps[1];

OIT_INTERNAL bool oit_plan_scene_depth(oit_plan *plan, oit_pass_plan *pass)
{
    if (plan->cursor.has_scene_depth || !plan->copies_depth)
        return false;
    plan->cursor.has_scene_depth = true;
    plan_pass(plan, pass, plan->stretches, scene_depth_step);
    return true;
}

static const oit_step *next_step(oit_plan *plan)
{
    oit_cursor *cursor = &plan->cursor;
    int layers = plan->frame.layers > 0 ? plan->frame.layers : (int)oit_tuning.layers;
    cursor->repeats = cursor->again ? cursor->repeats + 1 : 0;
    if (cursor->again)
        return cursor->again;
    while (cursor->stretch < plan->stretch_count) {
        const oit_group *group = &plan->stretches[cursor->stretch].group;
        if (cursor->step < group->count)
            return &group->steps[cursor->step++];
        cursor->step = 0;
        if (!group->peels || ++cursor->round >= layers) {
            cursor->round = 0;
            cursor->stretch++;
        }
    }
    return NULL;
}

static bool has_work(const oit_plan *plan, const oit_step *step)
{
    /* The very first pass runs in any case, since it is how the planner sees what is in view. */
    bool sees = (step->flags & OIT_STEP_WRITES_DEPTH) && plan->cursor.step == 1;
    const oit_stretch *stretch = &plan->stretches[plan->cursor.stretch];
    const oit_group *group = &stretch->group;
    unsigned classes = oit_classes_in(&plan->view, stretch->run.materials);
    unsigned skipped = oit_skipped_flags(&plan->abilities->settings) |
                       (plan->view.standing_count > 1 ? 0 : OIT_STEP_ORDERED) |
                       (plan->has_light ? 0 : OIT_STEP_WITH_LIGHT) |
                       (plan->target.samples ? OIT_STEP_UNPAINTED : OIT_STEP_PAINTED) |
                       (plan->samples ? 0 : OIT_STEP_AVERAGE) | (plan->hiding ? 0 : OIT_STEP_HIDES);
    return !((step->flags | group->flags) & oit_skipped_in(group, skipped)) &&
           (sees || !step->classes || (step->classes & classes));
}

OIT_INTERNAL bool oit_plan_next(oit_plan *plan, oit_pass_plan *pass)
{
    for (const oit_step *step; (step = next_step(plan));) {
        if (step == scene_depth_step) {
            if (oit_plan_scene_depth(plan, pass))
                return true;
        } else if (has_work(plan, step)) {
            plan_pass(plan, pass, &plan->stretches[plan->cursor.stretch], step);
            return true;
        }
    }
    return false;
}

/* Lists the steps that draw a frame's layers.
 *
 * A refracting face must see all that is behind it already composited. So the nearest few faces of
 * each pixel are marked, and the frame is drawn from the back, in runs between the marks:
 *
 *     eye    run    face 1    run    face 2    run    face 3    far run
 *
 * Each face is blended straight into the host, over a fresh copy of the scene. Faces beyond the
 * last mark are tinted layers of the far run. With no separator in view, there is just one run. */
#include "plan/plan.h"

OIT_INTERNAL void oit_add_stretch(oit_plan *plan, const oit_group *group, oit_run run)
{
    plan->stretches[plan->stretch_count++] = (oit_stretch){*group, run};
}

OIT_INTERNAL void oit_add_steps(oit_plan *plan, const oit_step *steps, int count, oit_run run)
{
    const oit_group group = {.steps = steps, .count = (unsigned char)count};
    oit_add_stretch(plan, &group, run);
}

OIT_INTERNAL unsigned oit_classes_in(const oit_view *view, unsigned materials)
{
    unsigned classes = materials & OIT_ORDINARY ? view->classes : 0;
    return classes | (materials & view->materials & ~OIT_ORDINARY ? OIT_BIT(OIT_CLASS_OIT) : 0);
}

static void add_cover(oit_plan *plan, oit_run run)
{
    oit_run tinted = run;
    tinted.materials &= ~OIT_ORDINARY;
    tinted.channel = OIT_DENSEST_CHANNEL;
    oit_add_steps(plan, &oit_cover_steps[0], 1, tinted);
    run.materials &= OIT_ORDINARY;
    if (plan->target.has_alpha)
        oit_add_steps(plan, &oit_cover_steps[1], 1, run);
}

static void add_for_each_channel(oit_plan *plan, const oit_group *groups, int count, oit_run run)
{
    add_cover(plan, run);
    int first = 0;
    for (run.channel = OIT_DENSEST_CHANNEL; first < count && groups[first].for_all_channels;)
        oit_add_stretch(plan, &groups[first++], run);
    for (run.channel = OIT_RED; run.channel <= OIT_BLUE; run.channel++)
        for (int i = first; i < count; i++)
            oit_add_stretch(plan, &groups[i], run);
}

static void add_run(oit_plan *plan, const oit_technique_row *technique, oit_run run)
{
    /* Light alone adds up in any order. */
    if (!(oit_classes_in(&plan->view, run.materials) & OIT_COVERING_CLASSES))
        technique = oit_row_of(OIT_SORTED);
    run.orders_gain = technique->orders_gain && !plan->target.clamps_color && !plan->target.samples;
    int count = 0;
    while (count < OIT_MOST_GROUPS && technique->groups[count].steps)
        count++;
    if (run.materials & plan->view.materials & ~OIT_ORDINARY && !plan->blends_as_declared) {
        add_for_each_channel(plan, technique->groups, count, run);
        return;
    }
    for (int i = 0; i < count; i++)
        oit_add_stretch(plan, &technique->groups[i], run);
}

static const oit_buffer_row *marks_of(int face)
{
    return face > 0 ? &oit_face_marks[face - 1] : NULL;
}

/* One face more is looked for than is refracted, so that later frames know of it. */
static void add_marks(oit_plan *plan, int faces)
{
    for (int face = 1; face <= faces + 1; face++) {
        oit_run run = {
            .front = marks_of(face - 1), .materials = OIT_SEPARATORS, .face = (unsigned char)face};
        run.back = face <= faces ? marks_of(face) : NULL;
        oit_add_steps(plan, face == 1 ? oit_first_face_steps : oit_next_face_steps,
                      OIT_FACE_STEPS - !run.back, run);
    }
}

static void add_face(oit_plan *plan, oit_run run)
{
    run.materials = OIT_SEPARATORS;
    oit_add_steps(plan, &oit_scene_steps[0], 1, run);
    const oit_group face = {.steps = &oit_face_step, .count = 1};
    if (plan->view.tinted_faces)
        add_for_each_channel(plan, &face, 1, run);
    else
        oit_add_stretch(plan, &face, run);
}

static void add_refraction(oit_plan *plan)
{
    bool expects_far_faces = plan->face_depth > OIT_MOST_FACES;
    int faces = plan->face_depth - expects_far_faces;
    add_marks(plan, faces);
    oit_run run = {.front = marks_of(faces)};
    run.materials = expects_far_faces ? OIT_ALL_MATERIALS : OIT_LAYERS;
    add_run(plan, plan->technique, run);
    /* What earlier frames found may no longer hold. Any face that they missed must still tint. */
    run.materials = OIT_SEPARATORS;
    if (!expects_far_faces)
        add_run(plan, oit_row_of(OIT_SORTED), run);
    for (int face = faces; face > 0; face--) {
        run = (oit_run){.front = marks_of(face - 1),
                        .back = marks_of(face),
                        .beyond = face < faces ? marks_of(face + 1) : &oit_found,
                        .materials = OIT_LAYERS};
        /* The outline of a face lies over the next one, so it needs a copy that holds that. */
        run.part = plan->target.samples && faces > 1 ? OIT_MARKED_FACES : OIT_WHOLE_FACES;
        add_face(plan, run);
        if (run.part) {
            run.part = OIT_SLIVERS;
            add_face(plan, run);
        }
        add_run(plan, plan->technique, run);
    }
}

OIT_INTERNAL void oit_add_layer_steps(oit_plan *plan)
{
    const oit_run whole = {.materials = OIT_ALL_MATERIALS};
    bool only_faces = plan->separated && plan->face_depth <= OIT_MOST_FACES &&
                      !(oit_classes_in(&plan->view, OIT_LAYERS) & OIT_COVERING_CLASSES);
    if (plan->depth_way >= OIT_DEPTH_COPIED && !only_faces)
        oit_add_steps(plan, &oit_depth_step, 1, whole);
    if (plan->spreads_depth && !only_faces)
        oit_add_steps(plan, &oit_spread_step, 1, whole);
    if (plan->separated)
        add_refraction(plan);
    else
        add_run(plan, plan->technique, whole);
}

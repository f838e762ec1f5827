/* What a GPU would feel, and no software renderer shows: memory and its traffic. It is counted from
 * the planned passes, for an RGBA8 host with a depth that can be attached, and draws nothing. */
#include "bench.h"
#include "plan/plan.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 16384, HOST_BYTES = 4, MOST_IMAGES = 32 };

typedef struct Traffic {
    double passes, held;
    double read, written;  /* for each fragment of a layer, over all passes */
    double stored, loaded; /* for each pixel, as passes end and begin */
    int image_count;
    oit_image_plan images[MOST_IMAGES];
} Traffic;

static double texel_bytes(const oit_image_plan *image)
{
    static const int channel_bytes[] = {
        [OIT_HALF_FLOATS] = 2, [OIT_FULL_FLOATS] = 4, [OIT_BYTES] = 1};
    if (!image->buffer)
        return 0;
    int bytes =
        image->storage > OIT_BYTES ? HOST_BYTES : channel_bytes[image->storage] * image->channels;
    return bytes * (image->buffer->layers ? image->buffer->layers : 1) *
           (image->samples ? image->samples : 1);
}

static double texels_for_a_pixel(const oit_image_plan *image)
{
    return image->buffer ? (double)image->width * image->height / SIDE / SIDE : 1;
}

static double pixel_bytes(const oit_image_plan *image)
{
    return texel_bytes(image) * texels_for_a_pixel(image);
}

static void hold(Traffic *traffic, const oit_image_plan *image)
{
    for (int i = 0; i < traffic->image_count; i++)
        if (traffic->images[i].buffer == image->buffer &&
            traffic->images[i].samples == image->samples)
            return;
    traffic->images[traffic->image_count++] = *image;
    traffic->held += pixel_bytes(image);
}

static void count_pass(Traffic *traffic, const oit_pass_plan *pass, double host_bytes)
{
    const oit_step *step = pass->step;
    const oit_image_plan *first = &pass->images[OIT_FIRST_TARGET];
    double targets = first->buffer ? 0 : host_bytes, fetched = 0, sources = 0;
    for (int i = 0; i < OIT_MOST_DRAWN; i++) {
        targets += pixel_bytes(first + i);
        hold(traffic, first + i);
    }
    for (int i = OIT_FIRST_READ; i < OIT_PASS_IMAGES; i++) {
        fetched += texel_bytes(&pass->images[i]) * texels_for_a_pixel(first);
        sources += pixel_bytes(&pass->images[i]);
    }
    double depth = pixel_bytes(&pass->images[OIT_TESTED_DEPTH]);
    if (pass->attaches_host_depth || (step->classes && !first->buffer) ||
        (step->flags & OIT_STEP_COPY))
        depth = first->buffer && !first->samples && step->classes ? HOST_BYTES : host_bytes;
    double blended = pass->blending ? targets : 0;
    traffic->stored += targets;
    traffic->loaded += sources + depth + (step->flags & OIT_STEP_CLEAR ? 0 : blended);
    if (step->classes) {
        traffic->passes++;
        traffic->read += fetched + depth + blended;
        traffic->written += targets;
    }
}

static Traffic traffic_of(oit_technique technique, int samples)
{
    enum { ALL = (1 << OIT_TECHNIQUE_COUNT) - (1 << OIT_EXACT) };
    static const oit_abilities abilities = {.techniques = ALL,
                                            .sampled_techniques = ALL,
                                            .painted_techniques = ALL,
                                            .settings.float_keys = true};
    static oit_plan plan;
    oit_plan_frame(&plan, &abilities, &(oit_frame){.framebuffer = 1},
                   &(oit_host_state){.viewport = {0, 0, SIDE, SIDE}}, technique);
    plan.view.classes = OIT_BIT(OIT_CLASS_OIT);
    plan.view.materials = OIT_ORDINARY;
    plan.view.needs_order = true;
    plan.target = (oit_host_target){
        .depth_bits = 24, .samples = samples, .clamps_color = true, .attachable = true};
    oit_plan_layers(&plan, &(oit_refusals){0});
    if (plan.technique->id != technique)
        give_up("the planner did not choose %s", oit_technique_name(technique));
    Traffic traffic = {0};
    for (oit_pass_plan pass; oit_plan_next(&plan, &pass);)
        count_pass(&traffic, &pass, HOST_BYTES * (samples ? samples : 1));
    return traffic;
}

void bench_traffic(const char *filter)
{
    printf("%-36s%10s%10s%20s%20s\n%-36s%10s%10s%10s%10s%10s%10s\n", "Bytes", "geometry", "held",
           "for a fragment", "between passes", "", "passes", "a pixel", "read", "written", "stored",
           "loaded");
    for (int samples = 0; samples <= 4; samples += 4) {
        for (int i = 0; i < COUNT_OF(bench_techniques); i++) {
            const char *label =
                format_text("%s%s", oit_technique_name(bench_techniques[i]), samples ? ", x4" : "");
            if (!strstr(label, filter))
                continue;
            Traffic traffic = traffic_of(bench_techniques[i], samples);
            printf("%-36s%10.0f%10.1f%10.1f%10.1f%10.1f%10.1f\n", label, traffic.passes,
                   traffic.held, traffic.read, traffic.written, traffic.stored, traffic.loaded);
        }
    }
}

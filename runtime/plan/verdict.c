/* What is worth trying on a device. The gate finds out which of it works. */
#include "plan/plan.h"

#include <string.h>

OIT_INTERNAL unsigned oit_candidates(const oit_claims *claims, unsigned allowed)
{
    unsigned candidates = 0;
    for (const oit_technique_row *const *row = oit_techniques; *row; row++) {
        const oit_needs *needs = &(*row)->needs;
        if (claims->draw_buffers >= needs->draw_buffers && claims->gles3 >= needs->gles3 &&
            (claims->half_targets || claims->float_targets) >= needs->float_targets)
            candidates |= OIT_BIT((*row)->id);
    }
    return candidates & allowed & ~OIT_BIT(OIT_SORTED);
}

OIT_INTERNAL int oit_list_settings(const oit_claims *claims, bool wants_half_keys,
                                   oit_settings list[OIT_MOST_SETTINGS])
{
    bool halves = claims->half_targets, floats = claims->float_targets;
    bool float_keys = floats && claims->gles3 && !wants_half_keys;
    int count = 0;
    for (int passes = claims->draw_buffers < 2 ? 2 : 1; passes <= 2; passes++) {
        bool two_pass = passes == 2;
        if (halves)
            list[count++] = (oit_settings){.float_keys = float_keys, .two_pass = two_pass};
        if (halves && floats)
            list[count++] = (oit_settings){
                .float_keys = float_keys, .float_long_sums = true, .two_pass = two_pass};
        if (halves && float_keys)
            list[count++] = (oit_settings){.two_pass = two_pass};
        if (floats)
            list[count++] = (oit_settings){
                .float_keys = claims->gles3, .float_sums = true, .two_pass = two_pass};
    }
    return count;
}

OIT_INTERNAL int oit_plan_depth_proof(oit_depth_way way, oit_pass_plan passes[2])
{
    static const oit_buffer_row witness = {
        .sampler = "oit_witness", .format = OIT_FORMAT_BYTE, .channels = 4};
    static const oit_blending_row black = {"black", {OIT_FUNC_ADD, OIT_FUNC_ADD, 0, 0, 0, 0}};
    static const oit_step blacken = {.name = "proof",
                                     .program = &oit_common_programs[OIT_SCREEN_COPY],
                                     .blending = &black,
                                     .clear_value = 1,
                                     .flags = OIT_STEP_CLEAR};
    oit_pass_plan *first = &passes[0], *last = &passes[way != OIT_DEPTH_ATTACHED];
    memset(first, 0, sizeof *first);
    first->step = &blacken;
    first->blending = &black;
    first->read_count = 1;
    first->viewport = first->scissor = (oit_box){0, 0, 1, 1};
    first->images[OIT_FIRST_TARGET] =
        (oit_image_plan){&witness, OIT_PROBE_SIZE, OIT_PROBE_SIZE, OIT_BYTES, 4, 0};
    *last = *first;
    last->depth_test = OIT_TEST_LESS;
    last->attaches_host_depth = way == OIT_DEPTH_ATTACHED;
    if (way == OIT_DEPTH_NONE)
        last->images[OIT_FIRST_TARGET].buffer = NULL;
    if (way >= OIT_DEPTH_COPIED) {
        first->step = &oit_depth_step;
        first->images[OIT_FIRST_TARGET].buffer = &oit_depth;
        first->images[OIT_FIRST_TARGET].storage = OIT_AS_HOST_DEPTH;
        last->images[OIT_TESTED_DEPTH] = first->images[OIT_FIRST_TARGET];
    }
    return (int)(last - first) + 1;
}

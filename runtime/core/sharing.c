/* Lets materials that differ only in how they compute their colour share the programs that read
 * their alpha alone. Those lie in a pool: a family of which only the programs and their count of
 * users are read. Any member links what the pool lacks, from its own text. */
#include "core/internal.h"

static bool has_same_text(const oit_stage *first, const oit_stage *second)
{
    int piece = 0;
    while (first->body[piece] && second->body[piece] &&
           !strcmp(first->body[piece], second->body[piece]))
        piece++;
    return !first->body[piece] && !second->body[piece] && !strcmp(first->head, second->head);
}

static bool has_same_interface(const oit_interface *first, const oit_interface *second)
{
    bool same = first->desc->uniform_count == second->desc->uniform_count &&
                first->point_count == second->point_count;
    for (int i = 0; same && i < first->desc->uniform_count; i++) {
        const oit_uniform *one = &first->desc->uniforms[i], *other = &second->desc->uniforms[i];
        same = one->type == other->type && one->count == other->count &&
               !strcmp(one->name, other->name);
    }
    for (int i = 0; same && i < first->point_count; i++) {
        const oit_point_of_binding *one = &first->points[i], *other = &second->points[i];
        same = one->kind == other->kind && one->index == other->index &&
               !strcmp(one->name, other->name);
    }
    return same;
}

static bool is_alike(const oit_family *first, const oit_family *second)
{
    const oit_shaders *one = first->shaders, *other = second->shaders;
    return one->alpha_key == other->alpha_key &&
           !strcmp(one->fragment.head, other->fragment.head) &&
           has_same_interface(&first->interface, &second->interface) &&
           has_same_text(&one->vertex, &other->vertex);
}

OIT_INTERNAL void oit_join_pool(oit_context *oit, oit_family *family)
{
    if (!family->shaders->alpha_key || family->follows_program || family->pool ||
        family->tried[OIT_WHOLE])
        return;
    for (const oit_material *other = oit->materials; other && !family->pool; other = other->next)
        if (other->family->pool && is_alike(family, other->family))
            family->pool = other->family->pool;
    static const oit_load_desc plainly = {0};
    if (!family->pool)
        family->pool = oit_make_family(oit, family->interface.desc, family->shaders, &plainly);
    if (!family->pool)
        return;
    family->pool->users++;
    /* oit_bind_depth may come between a host's own calls, so each material keeps that program. */
    for (int number = 0; number < oit->catalog.count; number++)
        if (oit->catalog.programs[number]->alpha_only && number != OIT_ENCODER_DEPTH)
            family->pooled |= OIT_PROGRAM_BIT(number);
}

OIT_INTERNAL void oit_compare_with_pool(oit_family *family)
{
    oit_family *pool = family->pool;
    for (int clipped = OIT_WHOLE; pool && clipped <= OIT_CLIPPED; clipped++) {
        pool->tried[clipped] |= family->tried[clipped] & family->pooled;
        pool->linked[clipped] |= family->linked[clipped] & family->pooled;
        family->tried[clipped] |= pool->tried[clipped];
        family->linked[clipped] |= pool->linked[clipped];
    }
}

OIT_INTERNAL oit_program *oit_variant_of(const oit_family *family, bool clipped, int number)
{
    return &(family->pooled & OIT_PROGRAM_BIT(number) ? family->pool : family)
                ->programs[clipped][number];
}

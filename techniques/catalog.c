#include "common/common.h"

OIT_INTERNAL const oit_technique_row *oit_row_of(oit_technique technique)
{
    const oit_technique_row *const *row = oit_techniques;
    while (*row && (*row)->id != technique)
        row++;
    return *row;
}

/* The order of cost, which serves where a row is left out. */
static oit_technique cheaper_than(oit_technique technique)
{
    if (technique == OIT_SLICED)
        return OIT_SLICED_HALF;
    if (technique == OIT_SLICED_HALF)
        return OIT_WEIGHTED;
    return technique < OIT_SORTED ? (oit_technique)(technique + 1) : OIT_SORTED;
}

OIT_INTERNAL oit_technique oit_first_of(unsigned techniques, oit_technique from)
{
    while (from != OIT_SORTED && !(techniques & OIT_BIT(from))) {
        const oit_technique_row *row = oit_row_of(from);
        from = row ? row->fallback : cheaper_than(from);
    }
    return from;
}

OIT_INTERNAL int oit_program_number(oit_catalog *catalog, const oit_program_row *program)
{
    int number = 0;
    while (number < catalog->count && catalog->programs[number] != program)
        number++;
    if (number == catalog->count)
        catalog->programs[catalog->count++] = program;
    return number;
}

OIT_INTERNAL unsigned oit_skipped_in(const oit_group *group, unsigned skipped_flags)
{
    if (!group->one_sample)
        return skipped_flags;
    return (skipped_flags & ~OIT_STEP_UNPAINTED) | OIT_STEP_PAINTED | OIT_STEP_AVERAGE;
}

OIT_INTERNAL oit_programs oit_programs_in(oit_catalog *catalog, const oit_group *group,
                                          oit_program_filter filter)
{
    oit_programs programs = 0;
    unsigned skipped = oit_skipped_in(group, filter.skipped_flags);
    for (int i = 0; i < group->count; i++) {
        const oit_step *step = &group->steps[i];
        bool wanted = filter.classes ? step->classes & filter.classes : !step->classes;
        if (wanted && step->program && !((step->flags | group->flags) & skipped))
            programs |= OIT_PROGRAM_BIT(oit_program_number(catalog, step->program));
    }
    return programs;
}

OIT_INTERNAL void oit_fill_catalog(oit_catalog *catalog)
{
    catalog->count = 0;
    for (int i = 0; i < OIT_COMMON_PROGRAMS; i++)
        oit_program_number(catalog, &oit_common_programs[i]);
    for (const oit_technique_row *const *row = oit_techniques; *row; row++) {
        for (int i = 0; i < OIT_MOST_GROUPS; i++) {
            oit_programs_in(catalog, &(*row)->groups[i], (oit_program_filter){~0U, 0});
            oit_programs_in(catalog, &(*row)->groups[i], (oit_program_filter){0});
        }
    }
}

OIT_INTERNAL oit_programs oit_direct_programs(unsigned classes)
{
    oit_programs programs = OIT_PROGRAM_BIT(OIT_ENCODER_PLAIN);
    if (classes & (OIT_SOLID_CLASSES | OIT_BIT(OIT_CLASS_PREPASS)))
        programs |= OIT_PROGRAM_BIT(OIT_ENCODER_SOLID) | OIT_PROGRAM_BIT(OIT_ENCODER_DEPTH);
    if (classes & OIT_LAYER_CLASSES)
        programs |= OIT_PROGRAM_BIT(OIT_ENCODER_BLEND);
    return programs;
}

OIT_INTERNAL oit_programs oit_tint_programs(unsigned classes, bool separator)
{
    oit_programs faces = OIT_PROGRAM_BIT(OIT_ENCODER_NEAREST) | OIT_PROGRAM_BIT(OIT_ENCODER_FACE);
    return (classes & OIT_COVERING_CLASSES ? OIT_PROGRAM_BIT(OIT_ENCODER_COVER) : 0) |
           (separator ? faces : 0);
}

OIT_INTERNAL unsigned oit_classes_of(const oit_shaders *shaders)
{
    unsigned classes = OIT_BIT(shaders->material_class);
    for (int kinds = 1; shaders->dynamic && kinds <= OIT_TEXELS_ANY; kinds++)
        classes |= OIT_BIT(shaders->class_by_texels[kinds]);
    return classes;
}

#include "variants/technique_set.h"

unsigned whole_technique_set(unsigned asked)
{
    unsigned techniques = OIT_BIT(OIT_SORTED);
    for (const oit_technique_row *const *row = oit_techniques; *row; row++)
        if (!asked || (asked & OIT_BIT((*row)->id)))
            for (const oit_technique_row *base = *row; base; base = oit_row_of(base->builds_on))
                techniques |= OIT_BIT(base->id);
    return techniques;
}

oit_programs encoders_for(oit_catalog *catalog, unsigned techniques, unsigned classes,
                          bool separator)
{
    oit_programs encoders = oit_direct_programs(classes) | oit_tint_programs(classes, separator);
    for (const oit_technique_row *const *row = oit_techniques; *row; row++)
        for (int i = 0; (techniques & OIT_BIT((*row)->id)) && i < OIT_MOST_GROUPS; i++)
            encoders |= oit_programs_in(catalog, &(*row)->groups[i],
                                        (oit_program_filter){.classes = classes});
    return encoders;
}

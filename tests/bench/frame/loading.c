/* The time to create a context, and to load materials. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MATERIALS = 100 };

/* Every material differs, and the driver's cache is off, so that each link is real. */
static double time_loading(unsigned techniques)
{
    const oit_material_desc *descs[MATERIALS];
    Rig *rig = rig_open((RigDesc){.oit.techniques = techniques});
    const char *text = bench_material("lit"), *end = strstr(text, "sum, tint.a");
    for (int i = 0; i < MATERIALS; i++)
        descs[i] = rig_compile(rig, format_text("%.*s0.%d%u * %s", (int)(end - text), text, 100 + i,
                                                techniques, end))
                       ->desc;
    double start = bench_seconds();
    for (int i = 0; i < MATERIALS; i++)
        if (!oit_load(rig->oit, descs[i]))
            give_up("%s", rig->messages);
    double seconds = bench_seconds() - start;
    rig_close(rig);
    return seconds;
}

void bench_loading(const char *filter)
{
    static const struct {
        const char *label;
        unsigned techniques;
    } sets[] = {{"weighted", 1U << OIT_WEIGHTED},
                {"sliced-half", 1U << OIT_SLICED_HALF},
                {"sliced", 1U << OIT_SLICED},
                {"every tier", ~(1U << OIT_EXACT)}};
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    double sorted = time_loading(1U << OIT_SORTED);
    printf("%-36s%10s%10s\n%-36s%10.0f%10.2f\n", "Loading 100 lit materials", "ms", "/ sorted",
           "sorted", 1000 * sorted, 1.0);
    for (int i = 0; i < COUNT_OF(sets); i++) {
        if (strstr(sets[i].label, filter)) {
            double seconds = time_loading(sets[i].techniques);
            printf("%-36s%10.0f%10.2f\n", sets[i].label, 1000 * seconds, seconds / sorted);
        }
    }
}

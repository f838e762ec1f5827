/* The time to create a context, and to load materials. */
#include "bench.h"

#include <stdio.h>
#include <string.h>

enum { MATERIALS = 100 };

/* In milliseconds. It runs the gate. */
static double time_creating(unsigned techniques)
{
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SORTED});
    double start = bench_seconds();
    oit_context *oit =
        oit_create(&(oit_desc){.get_proc = headless_get_proc, .techniques = techniques});
    double seconds = bench_seconds() - start;
    oit_destroy(oit);
    rig_close(rig);
    return 1000 * seconds;
}

/* Every material differs, in its colour or in its alpha too, and the driver's cache is off, so that
 * each link is real. */
static double time_loading(unsigned techniques, bool alphas_differ)
{
    const oit_material_desc *descs[MATERIALS];
    Rig *rig = rig_open((RigDesc){.oit.techniques = techniques});
    const char *text = bench_material("lit"),
               *end = strstr(text, alphas_differ ? "tint.a)" : "sum, tint.a");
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
        bool alphas_differ;
    } sets[] = {{"sorted", 1U << OIT_SORTED, false},
                {"weighted", 1U << OIT_WEIGHTED, false},
                {"sliced-half", 1U << OIT_SLICED_HALF, false},
                {"sliced", 1U << OIT_SLICED, false},
                {"every tier", ~(1U << OIT_EXACT), false},
                {"every tier, no two alphas alike", ~(1U << OIT_EXACT), true}};
    printf("%-36s%10s%10s%16s\n", "Loading 100 lit materials", "ms", "/ sorted", "oit_create, ms");
    double sorted = 0;
    for (int i = 0; i < COUNT_OF(sets); i++) {
        if (i && !strstr(sets[i].label, filter))
            continue;
        double seconds = time_loading(sets[i].techniques, sets[i].alphas_differ);
        sorted = i ? sorted : seconds;
        printf("%-36s%10.0f%10.2f%16.0f\n", sets[i].label, 1000 * seconds, seconds / sorted,
               time_creating(sets[i].techniques));
    }
}

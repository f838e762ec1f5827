/* Frame time of every technique against `sorted`, and the time to load materials. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAYERS = 8, MOST_ROUNDS = 15, MATERIALS = 100 };

typedef struct Workload {
    const char *shader;
    int width, height;
    int tiles;  /* along each side of a layer */
    float side; /* of a layer, as a share of the view's */
    int samples;
} Workload;

static Rig *open_rig_for(const Workload *work)
{
    return rig_open((RigDesc){.width = work->width,
                              .height = work->height,
                              .samples = work->samples,
                              .color_format = GL_RGBA8});
}

static Thing *make_layers(oit_material *material, const Workload *work)
{
    int tiles = work->tiles;
    Thing *things = keep(calloc(LAYERS * tiles * tiles, sizeof *things)), *thing = things;
    for (int layer = 0; layer < LAYERS; layer++) {
        float distance = 3 + (float)(layer * 3 % LAYERS) / 2;
        float half_height = work->side * distance * (float)tangent_of_half_fov / (float)tiles;
        float half_width = half_height * (float)work->width / (float)work->height;
        for (int i = 0; i < tiles * tiles; i++) {
            int column = 2 * (i % tiles) + 1 - tiles, row = 2 * (i / tiles) + 1 - tiles;
            *thing++ = (Thing){
                material,
                {{(float)column * half_width, (float)row * half_height, -distance},
                 {half_width, 0, 0},
                 {0, half_height, 0},
                 {(float)(layer & 1), 0.5f, (float)(layer & 2) / 2, 0.2f + 0.07f * (float)layer},
                 PANE_ALPHA}};
        }
    }
    return things;
}

static double time_frame(Rig *rig, oit_technique technique, const Thing *things, int count)
{
    double start = bench_seconds();
    rig_clear(rig);
    rig_frame(rig, technique, things, count);
    double seconds = bench_seconds() - start;
    if (oit_get_status(rig->oit)->technique != technique)
        give_up("%s did not run: %s", oit_technique_name(technique), rig->messages);
    return seconds;
}

/* Techniques take turns, so that each ratio compares frames of the same moment. */
static void print_workload(const Workload *work)
{
    Rig *rig = open_rig_for(work);
    const Thing *things = make_layers(rig_load(rig, bench_material(work->shader)), work);
    int count = LAYERS * work->tiles * work->tiles, rounds = 0;
    int width = (int)(work->side * (float)work->width),
        height = (int)(work->side * (float)work->height);
    memcpy(rig->frame.screen_bounds,
           (const int[]){(work->width - width) / 2, (work->height - height) / 2, width, height},
           sizeof(int[4]));
    double ratios[OIT_TECHNIQUE_COUNT][MOST_ROUNDS], sorted[MOST_ROUNDS];
    glEnable(GL_SCISSOR_TEST);
    glScissor(work->width / 2, work->height / 2, 1, 1);
    for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++)
        time_frame(rig, technique, things, count);
    glDisable(GL_SCISSOR_TEST);
    for (double start = bench_seconds();
         rounds < 3 || (rounds < MOST_ROUNDS && bench_seconds() < start + 6); rounds++) {
        sorted[rounds] = time_frame(rig, OIT_SORTED, things, count);
        for (int technique = OIT_SLICED; technique < OIT_SORTED; technique++)
            ratios[technique][rounds] = time_frame(rig, technique, things, count) / sorted[rounds];
    }
    double baseline = median(sorted, rounds);
    printf("%10.1f", 1000 * baseline);
    for (int technique = OIT_WEIGHTED_HALF; technique >= OIT_SLICED; technique--)
        printf("%10.2f", median(ratios[technique], rounds));
    printf("%10.1f\n", time_frame(rig, OIT_EXACT, things, count) / baseline);
    rig_close(rig);
}

static const struct Screen {
    const char *name;
    int width, height, samples;
} screens[] = {{"720p", 1280, 720, 0}, {"4K", 3840, 2160, 0}, {"720p x4", 1280, 720, 4}};

void bench_frames(const char *filter)
{
    printf("%-36s%10s%10s%10s%10s%10s\n", "Eight layers: time / sorted's", "sorted ms", "half",
           "weighted", "sliced", "exact");
    for (int i = 0; i < 8 * COUNT_OF(screens); i++) {
        const struct Screen *screen = &screens[i / 8];
        Workload work = {i & 4 ? "flat" : "lit", screen->width,     screen->height,
                         i & 1 ? 16 : 1,         i & 2 ? 0.25f : 1, screen->samples};
        const char *label =
            format_text("%s %s %s, %d draws", screen->name, work.shader,
                        i & 2 ? "1/16 cover" : "full cover", LAYERS * work.tiles * work.tiles);
        if (strstr(label, filter)) {
            printf("%-36s", label);
            print_workload(&work);
        }
    }
}

typedef struct PassTime {
    const char *name;
    double seconds[MOST_ROUNDS];
} PassTime;

static PassTime pass_times[16];
static int pass_count, pass_round;
static double pass_start;

static void end_pass(const oit_pass *pass)
{
    double now = bench_seconds();
    pass_times[pass_count].name = pass ? pass->name : "resolve";
    pass_times[pass_count++].seconds[pass_round] = now - pass_start;
    pass_start = now;
}

void bench_passes(const char *filter)
{
    printf("Milliseconds for each pass, with its clears: eight layers at 720p\n");
    for (int i = 0; i < 16; i++) {
        Workload work = {i & 4 ? "flat" : "lit", 1280, 720, 1, 1, i & 8 ? 4 : 0};
        oit_technique technique = OIT_SLICED + i % 4;
        const char *label = format_text("%s%s %s", work.samples ? "x4 " : "", work.shader,
                                        oit_technique_name(technique));
        if (!strstr(label, filter))
            continue;
        Rig *rig = open_rig_for(&work);
        const Thing *things = make_layers(rig_load(rig, bench_material(work.shader)), &work);
        rig->after_pass = end_pass;
        for (pass_round = 0; pass_round < 5; pass_round++) {
            rig_clear(rig);
            pass_count = 0;
            pass_start = bench_seconds();
            rig_frame(rig, technique, things, LAYERS);
            end_pass(NULL);
        }
        printf("%-24s", label);
        for (int pass = 1; pass < pass_count; pass++)
            printf("  %s %.0f", pass_times[pass].name,
                   1000 * median(pass_times[pass].seconds, pass_round));
        printf("\n");
        rig_close(rig);
    }
}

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

/* Each technique's error against the oracle, on the seeded scenes of the render tests. */
#include "bench.h"
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 90, SEEDS = 3 };

static double mean_rmse(Rig *rig, int family, oit_technique technique)
{
    double sum = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        const Scene *scene = make_scene(family, seed);
        rig->frame.layers = scene->count;
        sum += oracle_error(scene, rig_draw_scene(rig, technique, scene), WIDTH, HEIGHT).rmse;
    }
    return sum / SEEDS;
}

void bench_accuracy(const char *filter)
{
    Rig *rig = rig_open((RigDesc){.width = WIDTH, .height = HEIGHT});
    double sums[COUNT_OF(bench_techniques)] = {0};
    int rows = 0;
    print_techniques("RMSE in 8-bit sRGB steps");
    for (int family = 0; family < SCENE_FAMILIES; family++) {
        if (!strstr(scene_name(family), filter))
            continue;
        printf("%-36s", scene_name(family));
        for (int i = 0; i < COUNT_OF(bench_techniques); i++) {
            double rmse = mean_rmse(rig, family, bench_techniques[i]);
            printf("%14.2f", rmse);
            sums[i] += rmse;
        }
        printf("\n");
        rows++;
    }
    printf("%-36s", "mean");
    for (int i = 0; i < COUNT_OF(bench_techniques); i++)
        printf("%14.2f", sums[i] / fmax(rows, 1));
    printf("\n");
    rig_close(rig);
}

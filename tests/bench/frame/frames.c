/* Frame time of every technique against `sorted`, and of each pass. */
#include "bench.h"
#include "workloads.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_ROUNDS = 3, MOST_ROUNDS = 15, SECONDS_FOR_A_ROW = 4 };

/* Techniques take turns, so that each ratio compares frames of the same moment. */
static void print_workload(const Workload *work)
{
    enum { EXACT = COUNT_OF(bench_techniques) - 1 };
    Stage stage = open_stage(work);
    double ratios[EXACT][MOST_ROUNDS], sorted[MOST_ROUNDS],
        end = bench_seconds() + SECONDS_FOR_A_ROW;
    int rounds = 0;
    for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && bench_seconds() < end); rounds++) {
        sorted[rounds] = time_frame(&stage, OIT_SORTED);
        for (int i = 1; i < EXACT; i++)
            ratios[i][rounds] = time_frame(&stage, bench_techniques[i]) / sorted[rounds];
    }
    double baseline = median(sorted, rounds);
    printf("%14.1f", 1000 * baseline);
    for (int i = 1; i < EXACT; i++)
        printf("%14.2f", median(ratios[i], rounds));
    printf("%14.1f\n", time_frame(&stage, OIT_EXACT) / baseline);
    rig_close(stage.rig);
}

void bench_frames(const char *filter)
{
    print_techniques("sorted's ms, and time over that");
    for (const Workload *work = workloads; work->label; work++) {
        if (strstr(work->label, filter)) {
            printf("%-36s", work->label);
            print_workload(work);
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

static void print_passes(const Stage *stage, oit_technique technique)
{
    for (pass_round = 0; pass_round < LEAST_ROUNDS; pass_round++) {
        rig_clear(stage->rig);
        pass_count = 0;
        pass_start = bench_seconds();
        rig_frame(stage->rig, technique, stage->things, stage->count);
        end_pass(NULL);
    }
    printf("%-14s", oit_technique_name(technique));
    for (int pass = 1; pass < pass_count; pass++)
        printf("  %s %.3g", pass_times[pass].name,
               1000 * median(pass_times[pass].seconds, pass_round));
    printf("\n");
}

void bench_passes(const char *filter)
{
    static const oit_technique techniques[] = {OIT_SORTED, OIT_WEIGHTED, OIT_SLICED_HALF,
                                               OIT_SLICED};
    printf("Milliseconds for each pass, with the clears and screens before it\n");
    for (const Workload *work = workloads; work->label; work++) {
        /* The others have too many passes for a line, or too little time in each. */
        if (!strstr(work->label, filter) || *work->label != '8' || work->small || work->tiled)
            continue;
        Stage stage = open_stage(work);
        stage.rig->after_pass = end_pass;
        for (int i = 0; i < COUNT_OF(techniques); i++) {
            printf("%-24s", work->label);
            print_passes(&stage, techniques[i]);
        }
        rig_close(stage.rig);
    }
}

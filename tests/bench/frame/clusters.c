/* How often `sliced` is far off on pixels whose layers lie in clusters within clusters. */
#include "bench.h"
#include "stacks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES = 20 };

static void print_row(Rig *rig, int layers)
{
    static Stack stacks[STACKS];
    Random random = {layers};
    int over_2 = 0, over_8 = 0;
    double worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        fill_with_clusters(stacks, &random, layers, layers);
        const StackError *errors = stack_errors(rig, stacks);
        over_2 += count_over(errors, NULL, 2);
        over_8 += count_over(errors, NULL, 8);
        for (int i = 0; i < STACKS; i++)
            worst = fmax(worst, steps_off(&errors[i], NULL));
    }
    printf("%10d%10d%10.1f\n", over_2, over_8, worst);
}

void bench_clusters(const char *filter)
{
    Rig *rig = open_stacks_rig();
    printf("%-36s%10s%10s%10s\n", format_text("Of %d pixels, off by", FRAMES * STACKS), "over 2",
           "over 8", "at most");
    for (int layers = 2; layers <= MOST_STACKED; layers++) {
        const char *label = format_text("%d layers", layers);
        if (strstr(label, filter)) {
            printf("%-36s", label);
            print_row(rig, layers);
        }
    }
    rig_close(rig);
}

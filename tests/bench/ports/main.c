/* Times the builds that scripts/ports has made against Linux's, and prints a table. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RUNS = 5, COPIES = 200 };

static const char *const programs[] = {OITC_PROGRAM, PORTS_FOLDER "/oitc-under-wine",
                                       PORTS_FOLDER "/unpacked/package/node/command.js"};

static int compare_seconds(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void print_row(const char *title, const char *input, bool is_rebuild)
{
    double seconds[COUNT_OF(programs)][RUNS];
    for (int turn = 0; turn < RUNS; turn++) {
        for (int i = 0; i < COUNT_OF(programs); i++) {
            const char *output = format_text("output%d", i);
            if (!is_rebuild)
                remove_tree(output);
            seconds[i][turn] =
                expect_status(run(programs[i], input, "-o", output, "-j1"), 0).seconds;
        }
    }
    printf("| %s |", title);
    for (int i = 0; i < COUNT_OF(programs); i++) {
        qsort(seconds[i], RUNS, sizeof(double), compare_seconds);
        printf(" %.3f s", seconds[i][RUNS / 2]);
        if (i > 0)
            printf(" (%.1fx)", seconds[i][RUNS / 2] / seconds[0][RUNS / 2]);
        printf(" |");
    }
    printf("\n");
}

static void write_materials(void)
{
    for (int i = 0; i < COPIES; i++)
        write_text(format_text("art/m%d.mat", i),
                   format_text("fragment { uniform vec3 tint; in vec3 v_normal; out vec4 colour;\n"
                               "void main() { colour = vec4(tint * v_normal.z, 0.%03d); } }\n",
                               i + 1));
}

int main(void)
{
    const char *folder = make_temporary_folder();
    if (chdir(folder) != 0)
        give_up("cannot enter %s", folder);
    setenv("WINEPREFIX", PORTS_FOLDER "/wine", true);
    setenv("WINEDEBUG", "-all", true);
    /* Wine's own start, which takes seconds, is no part of oitc's time. */
    run("wineserver", "--persistent=10");
    run("wineboot");
    write_materials();

    puts("| Job | Linux | Windows, under Wine | npm |\n|---|---|---|---|");
    print_row("`glass.mat`", SOURCE_FOLDER "/materials/glass.mat", false);
    print_row(format_text("%d small materials", COPIES), "art", false);
    print_row("The same, with nothing to do", "art", true);
    remove_tree(folder);
    return EXIT_SUCCESS;
}

#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const oit_technique bench_techniques[6] = {OIT_SORTED,      OIT_WEIGHTED_HALF, OIT_WEIGHTED,
                                           OIT_SLICED_HALF, OIT_SLICED,        OIT_EXACT};

void print_techniques(const char *title)
{
    printf("%-36s", title);
    for (int i = 0; i < COUNT_OF(bench_techniques); i++)
        printf("%14s", oit_technique_name(bench_techniques[i]));
    printf("\n");
}

double bench_seconds(void)
{
    struct timespec now;
    glFinish();
    if (!strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"))
        return monotonic_seconds();
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, int count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

const char *bench_material(const char *name)
{
    return read_text(format_text("%s/tests/bench/frame/%s.mat", SOURCE_FOLDER, name));
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*print)(const char *filter);
    } parts[] = {{"frames", bench_frames},    {"passes", bench_passes},
                 {"traffic", bench_traffic},  {"loading", bench_loading},
                 {"calls", bench_calls},      {"accuracy", bench_accuracy},
                 {"clusters", bench_clusters}};
    const char *folder = make_temporary_folder();
    int printed = 0;
    if (chdir(folder))
        give_up("cannot enter %s", folder);
    /* For bench_loading. Mesa reads it once, with the first context. */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (count < 2 || !strcmp(arguments[1], parts[i].name)) {
            parts[i].print(count > 2 ? arguments[2] : "");
            printed += printf("\n");
        }
    }
    remove_tree(folder);
    if (!printed)
        fputs(
            "usage: frame_bench [frames|passes|traffic|loading|calls|accuracy|clusters [PART OF A "
            "LABEL]]\n",
            stderr);
    return printed ? 0 : 2;
}

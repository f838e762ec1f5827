/* Times oitc against glslangValidator and spirv-cross, in one run.
 *
 *     bench_compile [--cpu] [--quick] [SHADER.vert SHADER.frag]
 *
 * --cpu counts CPU time, for a busy machine. --quick leaves out the largest batches. */
#include "inputs.h"
#include "oitc.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SINGLE_ROUNDS = 9, BATCH_ROUNDS = 3 };

static bool count_cpu;

static double seconds_of(Run result)
{
    expect_status(result, 0);
    return count_cpu ? result.cpu_seconds : result.seconds;
}

static int compare_seconds(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double median(double *seconds, int count)
{
    qsort(seconds, count, sizeof *seconds, compare_seconds);
    return seconds[count / 2];
}

/* Folders are removed only at the end: a file system is slow to reuse inodes just freed. */
static const char *new_folder(void)
{
    static int count;
    return format_text("output%d", count++);
}

static double time_spirv_cross(void)
{
    double seconds = 0;
    const char *stages[] = {"vert.spv", "frag.spv"};
    for (int i = 0; i < COUNT_OF(stages); i++)
        seconds += seconds_of(run("spirv-cross", "--es", "--version", "300", stages[i]));
    return seconds;
}

#define to_spirv(...) seconds_of(run("glslangValidator", "-G", "--aml", "--amb", __VA_ARGS__))

/* One program, as build scripts make it: each tool runs once for each stage. */
static double time_peer(void)
{
    double seconds = to_spirv("spirv.vert") + to_spirv("spirv.frag");
    return seconds + time_spirv_cross();
}

/* The quickest that those tools can do: glslang sets up once for both stages. */
static double time_linked_peer(void)
{
    double seconds = to_spirv("-l", "spirv.vert", "spirv.frag");
    return seconds + time_spirv_cross();
}

static double time_validation(void)
{
    return seconds_of(run("glslangValidator", "-l", "own.vert", "own.frag"));
}

static double time_command(void)
{
    return seconds_of(run(OITC_PROGRAM, "one.mat", "-o", new_folder()));
}

static double time_library(void)
{
    double start = count_cpu ? (double)clock() / CLOCKS_PER_SEC : monotonic_seconds();
    oitc_result *result = oitc_compile(&(oitc_desc){.path = "one.mat"});
    if (!result->ok)
        give_up("%s", result->diagnostics[0].text);
    oitc_free(result);
    return (count_cpu ? (double)clock() / CLOCKS_PER_SEC : monotonic_seconds()) - start;
}

enum { PEER, LINKED_PEER, VALIDATION, COMMAND, LIBRARY, TOOL_COUNT };

typedef struct Times {
    double ms[TOOL_COUNT];
} Times;

static const char *speedups(const Times *times, double ms)
{
    return format_text("%.1fx (%.1fx)", times->ms[PEER] / ms, times->ms[LINKED_PEER] / ms);
}

/* Prints a row. The tools take turns, so that all meet the same load. */
static Times measure_single(const Program *program)
{
    double (*const timers[TOOL_COUNT])(void) = {time_peer, time_linked_peer, time_validation,
                                                time_command, time_library};
    double samples[TOOL_COUNT][SINGLE_ROUNDS];
    write_single(program);
    for (int round = 0; round < SINGLE_ROUNDS; round++)
        for (int tool = 0; tool < TOOL_COUNT; tool++)
            samples[tool][round] = timers[tool]();
    Times times;
    double *ms = times.ms;
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        ms[tool] = 1000 * median(samples[tool], SINGLE_ROUNDS);
    printf("| %s | %d | %.0f (%.0f) ms | %.1f ms | %s | %.2fx | %.1f ms | %s |\n", program->name,
           count_text(program->fragment, "\n"), ms[PEER], ms[LINKED_PEER], ms[COMMAND],
           speedups(&times, ms[COMMAND]), ms[COMMAND] / ms[VALIDATION], ms[LIBRARY],
           speedups(&times, ms[LIBRARY]));
    return times;
}

/* A child starts as a copy of this process, so only a small parent can measure its memory. */
static double peak_megabytes(const char *folder)
{
    Run result = run("time", "--format=%M", OITC_PROGRAM, folder, "-o", new_folder(), "-j1");
    return strtod(expect_status(result, 0).errors, NULL) / 1024;
}

static void measure_batch(const Program *program, int count, const char *texture,
                          const Times *peers)
{
    const char *folder = new_folder();
    write_batch(program, folder, count, texture);
    double one[BATCH_ROUNDS], two[BATCH_ROUNDS], again[BATCH_ROUNDS];
    int rounds = count > 1000 ? 1 : BATCH_ROUNDS; /* each leaves 200 kB a material on the disk */
    for (int i = 0; i < rounds; i++) {
        const char *output = new_folder();
        sync();
        one[i] = seconds_of(run("taskset", "-c", "0", OITC_PROGRAM, folder, "-o", output, "-j1"));
        again[i] = seconds_of(run(OITC_PROGRAM, folder, "-o", output, "-j1"));
        sync();
        two[i] = expect_status(run(OITC_PROGRAM, folder, "-o", new_folder(), "-j2"), 0).seconds;
    }
    double cold = median(one, rounds), rebuild = median(again, rounds);
    printf("| %d %s%s | %.2f s | %.2f ms | %s | %.2fx | %.3f s | %.0fx | %.0f MB |\n", count,
           program->name, texture ? ", one texture" : "", cold, 1000 * cold / count,
           speedups(peers, 1000 * cold / count), cold / median(two, rounds), rebuild,
           cold / rebuild, peak_megabytes(folder));
}

int main(int count, char **arguments)
{
    bool quick = false;
    for (; count > 1 && arguments[1][0] == '-'; count--, arguments++) {
        count_cpu |= strcmp(arguments[1], "--cpu") == 0;
        quick |= strcmp(arguments[1], "--quick") == 0;
    }
    Program programs[] = {lit_program("small", 0, false), lit_program("large", 70, false),
                          lit_program("huge", 700, false), lit_program("small, 4.50", 0, true)};
    int program_count = COUNT_OF(programs);
    if (count == 3) {
        programs[0] = program_from_files(arguments[1], arguments[2]);
        program_count = 1;
    }
    const char *folder = make_temporary_folder();
    if (chdir(folder) != 0)
        give_up("cannot enter %s", folder);
    setvbuf(stdout, NULL, _IOLBF, 0);

    puts("| Shader | Lines | Peer (linked) | oitc | Faster than peer | Time over validation's "
         "| liboitc | Faster than peer |\n|---|---|---|---|---|---|---|---|");
    Times peers[COUNT_OF(programs)];
    for (int i = 0; i < program_count; i++)
        peers[i] = measure_single(&programs[i]);

    puts("\n| Batch | One core | Each | Faster than peer | Two cores | Rebuild | Faster than cold "
         "| Memory |\n|---|---|---|---|---|---|---|---|");
    measure_batch(&programs[0], program_count == 1 ? 100 : 1000, NULL, &peers[0]);
    if (program_count > 1 && !quick) {
        measure_batch(&programs[0], 10000, NULL, &peers[0]);
        write_noise_image("shared.png", 2048);
        measure_batch(&programs[0], 1000, "shared.png", &peers[0]);
        measure_batch(&programs[1], 200, NULL, &peers[1]);
    }
    remove_tree(folder);
    return EXIT_SUCCESS;
}

#include "worker_limits.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

enum { BYTES_PER_EXTRA_SECOND = 8 << 20 };

/* C cannot catch glslang's std::bad_alloc, which ends in abort(). */
static void on_abort(int number)
{
    (void)number;
    /* NOLINTNEXTLINE(bugprone-signal-handler): POSIX lets a handler read errno. */
    if (errno == ENOMEM)
        _Exit(EXIT_OUT_OF_MEMORY);
}

void limit_this_worker(const Options *options)
{
    signal(SIGABRT, on_abort);
    limit_worker(options->memory_limit);
}

void restart_time_limit(const Options *options, size_t largest_file)
{
    restart_worker_clock(options->time_limit + (int)(largest_file / BYTES_PER_EXTRA_SECOND));
}

void die_if_out_of_memory(const oitc_result *result)
{
    for (int i = 0; i < result->diagnostic_count; i++)
        if (string_equals(result->diagnostics[i].message, "out of memory"))
            _Exit(EXIT_OUT_OF_MEMORY);
}

const char *describe_death(Arena *arena, const Options *options, WorkerEnd end)
{
    if (end.signal)
        return string_format(arena, "its worker was stopped: %s", end.signal);
    switch (end.status) {
    case EXIT_OUT_OF_MEMORY:
        return string_format(arena,
                             "compiling it passed the memory limit of %d MiB (--memory-limit)",
                             options->memory_limit);
    case EXIT_OUT_OF_TIME:
        return string_format(arena, "compiling it passed the time limit of %d s (--time-limit)",
                             options->time_limit);
    case EXIT_CRASHED:
        return "compiling it crashed; code nested or chained past the limit of the stack does that";
    default:
        return string_format(arena, "its worker ended with status %d", end.status);
    }
}

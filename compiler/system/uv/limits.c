/* A thread keeps a worker's limits: macOS ignores those on memory, and Windows has no timer of CPU
 * time. */
#include "system/threads.h"
#include "system/workers.h"

#include <stdlib.h>
#include <uv.h>

enum { LOOK_EVERY_MS = 5 };

static uint64_t most_bytes;
static double deadline; /* in CPU seconds; under lock_globals */

static double cpu_seconds(void)
{
    uv_rusage_t usage = {0};
    uv_getrusage(&usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static uint64_t resident_bytes(void)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return bytes;
}

static bool is_past_deadline(void)
{
    lock_globals();
    bool is_past = deadline > 0 && cpu_seconds() > deadline;
    unlock_globals();
    return is_past;
}

/* On Windows, libuv itself ends a process with its parent. */
static bool is_orphan(void)
{
#ifdef _WIN32
    return false;
#else
    static uv_pid_t parent;
    parent = parent ? parent : uv_os_getppid();
    return uv_os_getppid() != parent;
#endif
}

static void keep_limits(void *unused)
{
    (void)unused;
    for (;; uv_sleep(LOOK_EVERY_MS)) {
        if (resident_bytes() > most_bytes)
            _Exit(EXIT_OUT_OF_MEMORY);
        if (is_past_deadline())
            _Exit(EXIT_OUT_OF_TIME);
        if (is_orphan())
            _Exit(EXIT_FAILURE);
    }
}

void limit_worker(int mebibytes)
{
    most_bytes = resident_bytes() + ((uint64_t)mebibytes << 20);
    uv_thread_t thread;
    if (uv_thread_create(&thread, keep_limits, NULL) != 0)
        _Exit(EXIT_OUT_OF_MEMORY);
}

void restart_worker_clock(int seconds)
{
    lock_globals();
    deadline = cpu_seconds() + seconds;
    unlock_globals();
}

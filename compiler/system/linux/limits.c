/* Here the kernel keeps a worker's limits, at no cost. */
#include "system/workers.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

/* Page faults are a fifth of a short run. This gives malloc a heap of huge pages that it keeps. */
static void prepare_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    enum { HUGE_PAGE = 2 << 20, HEAP = 12 * HUGE_PAGE };
    mallopt(M_MMAP_THRESHOLD, HEAP + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP);
    char *heap = malloc(HEAP);
    if (heap)
        madvise(heap + -(uintptr_t)heap % HUGE_PAGE, HEAP - HUGE_PAGE, MADV_HUGEPAGE);
    free(heap);
#endif
}

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

void limit_worker(int mebibytes)
{
    prepare_heap();
    lower_limit(RLIMIT_CORE, 0);
    signal(SIGPROF, SIG_DFL);
#ifdef OITC_SANITIZED
    /* The sanitizers reserve terabytes, and report on standard error. */
    (void)mebibytes;
#else
    lower_limit(RLIMIT_DATA, (rlim_t)mebibytes << 20);
    /* The C++ library's last words would come out of order, and name no file. */
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
#endif
}

void restart_worker_clock(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

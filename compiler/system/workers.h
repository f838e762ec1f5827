/* Workers: other runs of this program, which can be limited and may die, each with a channel of
 * bytes to the run that started it. */
#ifndef OITC_SYSTEM_WORKERS_H
#define OITC_SYSTEM_WORKERS_H

#include "base/text.h"

/* Where a worker starts from main, this is its only argument. */
#define WORKER_ARGUMENT "--worker"

enum { EXIT_CRASHED = 97, EXIT_OUT_OF_TIME = 98, EXIT_OUT_OF_MEMORY = 99 };

typedef struct WorkerEnd {
    int status;
    const char *signal; /* the name of one that stopped it from outside, or NULL */
} WorkerEnd;

/* Some bytes, which last until the next call; or, with none, the worker's end. */
typedef struct WorkerNews {
    int index;
    const char *bytes;
    size_t size;
    WorkerEnd end;
} WorkerNews;

typedef struct Workers Workers;

/* Room for `count`. `serve` is what main calls when it is given WORKER_ARGUMENT. */
Workers *workers_create(Arena *arena, int count, void (*serve)(void));

/* Each must have ended or been dismissed. */
void workers_destroy(Workers *workers);

/* Returns 0 or an errno. An index is free again after the news of its end. */
int workers_start(Workers *workers, int index);

/* If this fails the worker is dead, which workers_wait tells. */
void workers_send(Workers *workers, int index, const char *bytes, size_t size);

/* Closes its channel for good. No more news of it comes. */
void workers_dismiss(Workers *workers, int index);

WorkerNews workers_wait(Workers *workers);

/* ---- In a worker ---- */

/* Waits for bytes and appends them. These two end the worker once its channel is closed. */
void channel_receive(Text *inbox);
void channel_send(const char *bytes, size_t size);

/* Call it once. Past the limit, malloc fails or the worker ends with EXIT_OUT_OF_MEMORY. */
void limit_worker(int mebibytes);

/* The worker ends with EXIT_OUT_OF_TIME after this much CPU time from now. */
void restart_worker_clock(int seconds);

#endif

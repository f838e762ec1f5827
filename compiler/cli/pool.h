/* Hands jobs to workers. A job's request and its answer are each a record ending with ENTRY_END. */
#ifndef OITC_CLI_POOL_H
#define OITC_CLI_POOL_H

#include "record.h"
#include "system/workers.h"

typedef struct PoolDesc {
    int workers;
    int jobs;
    void (*serve)(void); /* runs in each worker */
    void *user;
    /* Fills in an empty request. */
    void (*describe)(void *user, int job, int worker, Record *request);
    /* In any order. `answer` lasts for the call. If it has no ENTRY_END the worker died. */
    void (*done)(void *user, int job, int worker, const Record *answer, WorkerEnd end);
} PoolDesc;

/* Returns 0, or the errno that kept every worker from starting. */
int pool_run(Arena *arena, const PoolDesc *desc);

#endif

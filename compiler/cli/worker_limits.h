/* glslang and Lua can run without end, or fill memory, on a small file. A worker that does dies. */
#ifndef OITC_CLI_WORKER_LIMITS_H
#define OITC_CLI_WORKER_LIMITS_H

#include "oitc.h"
#include "options.h"
#include "system/workers.h"

void limit_this_worker(const Options *options);

/* Gives the next step of work the whole time limit, and more if it may decode a large file. */
void restart_time_limit(const Options *options, size_t largest_file);

/* For when the library saw the lack in time. The next job gets a worker with a clean heap. */
void die_if_out_of_memory(const oitc_result *result);

const char *describe_death(Arena *arena, const Options *options, WorkerEnd end);

#endif

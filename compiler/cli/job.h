/* A worker's side of a job: compiles one file, stages its output, and sends the record. */
#ifndef OITC_CLI_JOB_H
#define OITC_CLI_JOB_H

#include "base/table.h"
#include "folder.h"
#include "options.h"

/* Lasts from a worker's first job to its last. Set `options`, `folder` and `hashes.arena`. */
typedef struct Workshop {
    const Options *options;
    const Folder *folder;
    Table hashes; /* of the files that this worker has read, by path */
    oitc_cache *cache;
    bool started;
} Workshop;

/* `renames` is as in Task. */
void job_run(Workshop *workshop, const char *path, const Table *renames, Stage stage, int channel);

#endif

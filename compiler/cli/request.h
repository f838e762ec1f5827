/* All that a worker is told of a job. It may share no memory with the build. */
#ifndef OITC_CLI_REQUEST_H
#define OITC_CLI_REQUEST_H

#include "tasks.h"

typedef struct Request {
    Options options; /* their one input is the job's file */
    Table renames;   /* the names to build materials under, by their own */
    Stage stage;
    int state_error; /* as in Folder */
} Request;

void request_write(Record *record, const Options *options, const Folder *folder, const Task *task,
                   Stage stage);

/* It points into the record. */
Request request_read(Arena *arena, const Record *record);

#endif

/* A build's files, each with its record from the last build, and whether that still holds. */
#ifndef OITC_CLI_TASKS_H
#define OITC_CLI_TASKS_H

#include "folder.h"
#include "options.h"
#include "sources.h"

typedef enum TaskState {
    TASK_WAITING,  /* for a worker's answer */
    TASK_ANSWERED, /* its names are not settled yet */
    TASK_RENAMING, /* waiting again, to be compiled under its new names */
    TASK_SETTLED
} TaskState;

typedef struct Rename {
    const char *own_name, *new_name;
} Rename;

typedef ARRAY(Rename) Renames;

typedef struct Task {
    const char *path, *identity;
    const char *source, *stamp; /* as a record holds them; `stamp` may be NULL */
    const char *record_name;
    uint64_t settings;
    Record before;   /* from the last build in which it compiled */
    Record record;   /* from this build */
    Renames renames; /* of a model's materials; of two for one name, the later holds */
    Stage stage;
    TaskState state;
    bool fresh; /* nothing changed, so `record` is `before` */
    bool has_new_names;
    bool failed;
    bool refused; /* none of its files is put in place */
} Task;

typedef ARRAY(Task) Tasks;

/* `program` is program_stamp(). */
Tasks tasks_plan(Arena *arena, const Options *options, uint64_t program, const Folder *folder,
                 const Sources *sources);

/* The file of --stamp as a record holds it, or NULL. */
const char *stamp_for_records(Arena *arena, const Options *options, const Folder *folder);

/* Empties `record` but for what is known before a compile. */
void task_start_record(Task *task);

void task_fail(Task *task, const char *message);

#endif

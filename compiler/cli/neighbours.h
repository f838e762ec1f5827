/* What other builds have left in the output folder: the output of files that this build does not
 * name. Their records say where those files are; without one, a manifest still gives the file's
 * name. Nothing is read until it is needed. */
#ifndef OITC_CLI_NEIGHBOURS_H
#define OITC_CLI_NEIGHBOURS_H

#include "tasks.h"

typedef struct Neighbour {
    const char *record_name;
    Record record;
    const char *identity; /* of its source */
    bool is_leaving;      /* its output is to be removed */
} Neighbour;

/* Who has a name. */
typedef struct Holder {
    const char *material; /* NULL: nobody */
    const char *source;   /* an identity, or only a file's name */
    const Task *task;     /* NULL for a neighbour */
} Holder;

typedef struct Neighbours {
    Arena *arena;
    const Folder *folder;
    const Sources *sources;
    const Tasks *tasks;
    const char *stamp; /* as in Task */
    bool has_records, has_manifests;
    ARRAY(Neighbour *) all;
    Table by_manifest;
    Table materials; /* the name of each manifest in the folder, by its keys */
} Neighbours;

/* The neighbour that keeps `task` from using this name. One whose source is gone gives way. */
Holder neighbours_find_holder(Neighbours *neighbours, const Task *task, const char *name);

/* Whether the folder has a renamed material of this name, from a file named as the task's is. */
bool neighbours_recall_rename(const Neighbours *neighbours, const Task *task, const char *name);

/* Fills `all`, if some may be leaving: those deleted from a folder that this build searched, and
 * those that an earlier build with the same --stamp named. */
void neighbours_find_leavers(Neighbours *neighbours);

#endif

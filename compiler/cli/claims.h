/* Which task has each material's name in the output folder. A name stays with the file that had it
 * last time, else goes to the first that asks. A .mat file that comes too late fails, since its
 * author can give it another name. A model's material gets the model's name in front. */
#ifndef OITC_CLI_CLAIMS_H
#define OITC_CLI_CLAIMS_H

#include "neighbours.h"

typedef struct Claims {
    Table by_key;
    Neighbours *neighbours;
} Claims;

Claims claims_start(Neighbours *neighbours);

/* False while a task that holds one of its names may yet give that up. */
bool claims_are_known(const Claims *claims, const Task *task);

/* Gives each of the task's materials a name and returns NULL, or says why not. Sets `has_new_names`
 * if it changed the task's `renames`. */
const char *claims_grant(Claims *claims, Task *task);

/* Whether every material of the task has a name that it was granted. */
bool claims_are_kept(const Claims *claims, const Task *task);

#endif

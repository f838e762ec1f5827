/* Saves the records of a build, and removes output that no material gives any more. A record stays
 * until its leftovers are gone, so that a kill cannot orphan them. */
#ifndef OITC_CLI_LEFTOVERS_H
#define OITC_CLI_LEFTOVERS_H

#include "neighbours.h"

typedef struct Leftovers {
    Neighbours *neighbours;
    ARRAY(const Task *) tasks; /* whose files are not those of last time */
    Table in_use;              /* the name of each file of this build, by its key */
    Strings edited;            /* leftovers that stay */
} Leftovers;

/* Call it once the task's files are in place. */
void leftovers_add_task(Leftovers *leftovers, const Task *task);

/* Last of all, since another task may take a name over. A file that the user edited stays. */
void leftovers_remove(Leftovers *leftovers);

#endif

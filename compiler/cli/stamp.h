/* The file of --stamp: the one output that a build tool can count on, whatever the materials are
 * called. It lists their headers. */
#ifndef OITC_CLI_STAMP_H
#define OITC_CLI_STAMP_H

#include "tasks.h"

/* Returns NULL, or why it was not written. */
const char *stamp_write(Arena *arena, const char *path, const Tasks *tasks);

#endif

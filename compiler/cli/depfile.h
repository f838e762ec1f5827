/* The list of what each output was made from, in the syntax that Make and Ninja share. */
#ifndef OITC_CLI_DEPFILE_H
#define OITC_CLI_DEPFILE_H

#include "tasks.h"

/* Returns NULL, or why it was not written. */
const char *depfile_write(Arena *arena, const Options *options, const Sources *sources,
                          const Tasks *tasks);

#endif

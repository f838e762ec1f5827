/* --watch. */
#ifndef OITC_CLI_WATCH_H
#define OITC_CLI_WATCH_H

#include "build.h"

/* Returns once another build could give another result. */
void wait_for_change(Arena *arena, const Options *options, const BuildResult *last);

#endif

/* Notices when files and folders change. It looks at paths rather than listening to open files, so
 * it is blind neither to an editor that saves by renaming, nor to a network or container mount. */
#ifndef OITC_SYSTEM_WATCH_H
#define OITC_SYSTEM_WATCH_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct Watch Watch;

/* Destroy it before the arena is freed. */
Watch *watch_create(Arena *arena);
void watch_destroy(Watch *watch);

/* They need not exist yet. One that is watched already stays as it is. */
void watch_add(Watch *watch, const Strings *paths);

/* Waits for at most this long. True if something may have changed since the last call. */
bool watch_wait(Watch *watch, int milliseconds);

/* The milliseconds between two looks. A large library gets more, to leave the CPU idle. */
static inline int watch_interval(int path_count)
{
    return 100 + path_count / 8;
}

void sleep_milliseconds(int milliseconds);

#endif

/* Paths that mean the same from any working folder. */
#ifndef OITC_CLI_PATHS_H
#define OITC_CLI_PATHS_H

#include "base/text.h"

/* Unlike path_join, it changes nothing in `name`. */
const char *path_inside(Arena *arena, const char *folder, const char *name);

/* What comes before the last part: "." if there is nothing, and "/" for the root itself. */
const char *path_parent(Arena *arena, const char *path);

/* Absolute and without links, or `path` itself if there is no such file. */
const char *path_real(Arena *arena, const char *path);

/* The same, but only its folder is resolved: a link stays apart from what it leads to. */
const char *path_identity(Arena *arena, const char *path);

/* The way from a real folder to an identity, and the identity at the end of such a way. */
const char *path_relative(Arena *arena, const char *folder, const char *identity);
const char *path_follow(Arena *arena, const char *folder, const char *relative);

#endif

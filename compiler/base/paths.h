/* Paths. Between folders they have '/' on every system, once path_from_user has seen them. */
#ifndef OITC_PATHS_H
#define OITC_PATHS_H

#include "base/text.h"

/* A copy of a path as a person or a program gave it. On Windows its backslashes become '/'. */
const char *path_from_user(Arena *arena, const char *path);

/* Undoes %20 and the like. The result is no longer, and %00 becomes another control character. */
const char *path_from_uri(Arena *arena, const char *uri);

/* The length of "/" at its start, or on Windows of "C:/", "C:" or "//server/share/". 0 if the path
 * is relative. */
size_t path_root_length(const char *path);

/* Whether it is only such a root. */
bool path_is_root(const char *path);

/* `name` inside `folder`, unless it is absolute. A backslash in `name` separates folders. */
const char *path_join(Arena *arena, const char *folder, const char *name);

/* Unlike path_join, it changes nothing in `name`, which must be relative. */
const char *path_inside(Arena *arena, const char *folder, const char *name);

/* `name` as the file at `path` means it. */
const char *path_beside(Arena *arena, const char *path, const char *name);

/* What comes before the last part: "." if there is nothing, and the root for the root itself. */
const char *path_parent(Arena *arena, const char *path);

/* "a/glass.mat" gives "glass.mat", and "glass". */
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);

/* Whether it names a glTF model, and not a .mat file. */
bool path_is_model(const char *path);

/* ---- Paths that mean the same from any working folder ---- */

/* Absolute and without links, or `path` itself if there is no such file. */
const char *path_real(Arena *arena, const char *path);

/* The same, but only its folder is resolved: a link stays apart from what it leads to. */
const char *path_identity(Arena *arena, const char *path);

/* The way from a real folder to an identity, which is the identity itself from another drive. */
const char *path_relative(Arena *arena, const char *folder, const char *identity);

/* The identity at the end of such a way. */
const char *path_follow(Arena *arena, const char *folder, const char *relative);

#endif

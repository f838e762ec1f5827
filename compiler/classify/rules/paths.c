/* NOLINTNEXTLINE(bugprone-reserved-identifier): for realpath. */
#define _XOPEN_SOURCE 700
#include "classify/rules/rules.h"

#include <limits.h>
#include <stdlib.h>

/* The absolute folder of a file, with no links, and a "/" at its end; "" if there is none. */
static const char *real_folder_of(Table *real_folders, const char *path)
{
    const char *known = table_get(real_folders, path);
    if (known)
        return known;
    Arena *arena = real_folders->arena;
    char real[PATH_MAX];
    const char *folder = string_format(arena, "%.*s.", (int)(path_name(path) - path), path);
    known = realpath(folder, real) ? path_join(arena, real, "") : "";
    table_set(real_folders, path, known);
    return known;
}

const char *path_seen_from(Table *real_folders, const char *origin, const char *path)
{
    const char *from = real_folder_of(real_folders, origin);
    const char *to = real_folder_of(real_folders, path);
    if (!*from || !*to)
        return path;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    Text relative = {.arena = real_folders->arena};
    for (const char *at = from + shared; *at; at++)
        text_append(&relative, *at == '/' ? "../" : "");
    text_printf(&relative, "%s%s", to + shared, path_name(path));
    return text_string(&relative);
}

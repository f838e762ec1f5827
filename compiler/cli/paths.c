#include "paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_inside(Arena *arena, const char *folder, const char *name)
{
    bool has_slash = string_ends_with_any_case(folder, "/");
    return string_format(arena, has_slash ? "%s%s" : "%s/%s", folder, name);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : string_copy(arena, path, slash - path);
}

const char *path_real(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? string_copy(arena, real, strlen(real)) : path;
}

const char *path_identity(Arena *arena, const char *path)
{
    return path_inside(arena, path_real(arena, path_parent(arena, path)), path_name(path));
}

const char *path_relative(Arena *arena, const char *folder, const char *identity)
{
    if (folder[0] != '/' || identity[0] != '/')
        return identity;
    folder = path_inside(arena, folder, "");
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == identity[i]; i++)
        if (folder[i] == '/')
            shared = i + 1;
    Text way = {.arena = arena};
    for (const char *rest = folder + shared; *rest; rest++)
        if (*rest == '/')
            text_append(&way, "../");
    text_append(&way, identity + shared);
    return text_string(&way);
}

const char *path_follow(Arena *arena, const char *folder, const char *relative)
{
    for (; string_starts_with(relative, "../"); relative += strlen("../"))
        folder = path_parent(arena, folder);
    return path_inside(arena, folder, relative);
}

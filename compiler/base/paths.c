#include "base/paths.h"

#include "system/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static char *with_forward_slashes(Arena *arena, const char *path)
{
    char *copy = string_copy(arena, path, strlen(path));
    for (char *backslash = copy; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return copy;
}

const char *path_from_user(Arena *arena, const char *path)
{
    if (!system_has_drives())
        return string_copy(arena, path, strlen(path));
    /* Some programs put this in front of a long path. It works only with backslashes. */
    if (string_starts_with(path, "\\\\?\\UNC\\"))
        path = string_format(arena, "//%s", path + strlen("\\\\?\\UNC\\"));
    else if (string_starts_with(path, "\\\\?\\"))
        path += strlen("\\\\?\\");
    return with_forward_slashes(arena, path);
}

const char *path_from_uri(Arena *arena, const char *uri)
{
    Text path = {.arena = arena};
    for (const char *at = uri; *at; at++) {
        char character = *at;
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            character = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_append_character(&path, (char)(character ? character : '\1'));
    }
    return text_string(&path);
}

size_t path_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && system_has_drives())
        return 2 + (path[2] == '/');
    if (!string_starts_with(path, "//") || !system_has_drives())
        return path[0] == '/';
    const char *share = strchr(path + 2, '/');
    const char *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : strlen(path);
}

bool path_is_root(const char *path)
{
    return path[0] && !path[path_root_length(path)];
}

const char *path_inside(Arena *arena, const char *folder, const char *name)
{
    size_t size = strlen(folder), name_size = strlen(name);
    char *path = arena_reserve(arena, size + name_size + 2);
    memcpy(path, folder, size + 1);
    bool is_bare_drive = size == 2 && path_root_length(folder) == 2;
    if (size > 0 && folder[size - 1] != '/' && !is_bare_drive)
        path[size++] = '/';
    memcpy(path + size, name, name_size + 1);
    return path;
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    bool is_absolute = name[0] == '/';
    name = with_forward_slashes(arena, name);
    if (is_absolute || path_root_length(name) > 1)
        return name;
    while (string_starts_with(name, "./"))
        name += 2;
    return path_inside(arena, folder, name);
}

const char *path_beside(Arena *arena, const char *path, const char *name)
{
    return path_join(arena, string_copy(arena, path, (size_t)(path_name(path) - path)), name);
}

const char *path_parent(Arena *arena, const char *path)
{
    size_t size = (size_t)(path_name(path) - path);
    return size ? string_copy(arena, path, size - (size > path_root_length(path))) : ".";
}

const char *path_name(const char *path)
{
    path += path_root_length(path);
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return string_copy(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool path_is_model(const char *path)
{
    return string_ends_with_any_case(path, ".gltf") || string_ends_with_any_case(path, ".glb");
}

const char *path_real(Arena *arena, const char *path)
{
    const char *real = file_resolve(arena, path);
    return real ? path_from_user(arena, real) : path;
}

const char *path_identity(Arena *arena, const char *path)
{
    return path_inside(arena, path_real(arena, path_parent(arena, path)), path_name(path));
}

const char *path_relative(Arena *arena, const char *folder, const char *identity)
{
    size_t root = path_root_length(folder);
    if (!root || strncmp(folder, identity, root) != 0)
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
    if (path_root_length(relative))
        return relative;
    for (; string_starts_with(relative, "../"); relative += strlen("../"))
        folder = path_parent(arena, folder);
    return path_inside(arena, folder, relative);
}

#include "sources.h"

#include "paths.h"
#include "printer.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Search {
    Arena *arena;
    Sources sources;
    int matches;
} Search;

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Also ends a loop of links. */
static bool first_sight(Search *search, const char *identity)
{
    search->matches++;
    if (table_get(&search->sources.seen, identity))
        return false;
    table_set(&search->sources.seen, identity, identity);
    return true;
}

static void add_file(Search *search, const char *path, const char *identity)
{
    if (first_sight(search, identity))
        ARRAY_PUSH(search->arena, search->sources.files, (SourceFile){path, identity});
}

static void add_error(Search *search, const char *path, const char *message)
{
    ARRAY_PUSH(search->arena, search->sources.errors, error_text(search->arena, path, message));
}

/* Hidden files are editors' locks and backups, and macOS's "._" twins. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void add_folder(Search *search, const char *folder)
{
    Arena *arena = search->arena;
    const char *identity = path_real(arena, folder);
    if (!first_sight(search, identity))
        return;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        add_error(search, folder, string_format(arena, "cannot list it: %s", strerror(errno)));
        return;
    }
    ARRAY_PUSH(arena, search->sources.folders, identity);
    search->matches--; /* a folder counts only for what it holds */
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *path = path_inside(arena, folder, name);
        if (entries[i]->d_type != DT_REG && is_folder(path))
            add_folder(search, path);
        else if (string_ends_with_any_case(name, ".mat"))
            add_file(search, path, path_inside(arena, identity, name));
        free(entries[i]);
    }
    free(entries);
}

Sources sources_find(Arena *arena, const Strings *inputs)
{
    Search search = {.arena = arena, .sources.seen = {.arena = arena}};
    for (int i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i];
        search.matches = 0;
        if (is_folder(path))
            add_folder(&search, path);
        else
            add_file(&search, path, path_identity(arena, path));
        if (search.matches == 0)
            add_error(&search, path, "this folder holds no .mat file");
    }
    return search.sources;
}

bool sources_searched(Arena *arena, const Sources *sources, const char *identity)
{
    while (identity[0] == '/' && identity[1]) {
        identity = path_parent(arena, identity);
        if (table_get(&sources->seen, identity))
            return true;
    }
    return false;
}

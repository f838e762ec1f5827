#include "sources.h"

#include "base/paths.h"
#include "name_keys.h"
#include "printer.h"
#include "system/files.h"

#include <string.h>

typedef struct Search {
    Arena *arena;
    Sources sources;
    Table by_key; /* an identity that was seen, by its file_key */
    int matches;
} Search;

static bool is_folder(const char *path)
{
    FileStatus status;
    return file_status(path, &status) == 0 && status.kind == FILE_KIND_FOLDER;
}

/* Where the file system ignores letter case, two identities that differ in it are one file. This
 * also ends a loop of links. */
static bool first_sight(Search *search, const char *identity)
{
    search->matches++;
    const char *key = file_key(search->arena, identity);
    const char *twin = table_get(&search->by_key, key);
    if (table_get(&search->sources.seen, identity) || (twin && is_same_file(twin, identity)))
        return false;
    table_set(&search->sources.seen, identity, identity);
    table_set(&search->by_key, key, identity);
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

static void add_folder(Search *search, const char *folder)
{
    Arena *arena = search->arena;
    const char *identity = path_real(arena, folder);
    if (!first_sight(search, identity))
        return;
    FolderEntries entries;
    int error = folder_list(arena, folder, &entries);
    if (error) {
        add_error(search, folder, string_format(arena, "cannot list it: %s", strerror(error)));
        return;
    }
    ARRAY_PUSH(arena, search->sources.folders, identity);
    search->matches--; /* a folder counts only for what it holds */
    for (int i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        /* Hidden files are editors' locks and backups, and macOS's "._" twins. */
        if (name[0] == '.')
            continue;
        const char *path = path_inside(arena, folder, name);
        if (!entries.items[i].is_regular && is_folder(path))
            add_folder(search, path);
        else if (string_ends_with_any_case(name, ".mat"))
            add_file(search, path, path_inside(arena, identity, name));
    }
}

Sources sources_find(Arena *arena, const Strings *inputs)
{
    Search search = {.arena = arena, .sources.seen = {.arena = arena}, .by_key = {.arena = arena}};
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
    while (path_root_length(identity) && !path_is_root(identity)) {
        identity = path_parent(arena, identity);
        if (table_get(&sources->seen, identity))
            return true;
    }
    return false;
}

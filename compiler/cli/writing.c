#include "writing.h"

#include "base/paths.h"
#include "system/process.h"

#include <errno.h>

static int make_parent(const char *path)
{
    Arena scratch = {0};
    const char *parent = path_parent(&scratch, path);
    int error = path_is_root(parent) || string_equals(parent, ".") ? 0 : make_folders(parent);
    arena_free(&scratch);
    return error;
}

int make_folders(const char *path)
{
    int error = folder_make(path);
    if (error == ENOENT) {
        error = make_parent(path);
        error = error ? error : folder_make(path);
    }
    return error == EEXIST ? 0 : error;
}

int write_new_file(const char *path, oitc_bytes bytes)
{
    int error = file_write(path, true, bytes.data, bytes.size);
    if (error == ENOENT) {
        error = make_parent(path);
        error = error ? error : file_write(path, true, bytes.data, bytes.size);
    }
    if (error && error != EEXIST)
        file_remove(path);
    return error;
}

void prepare_path(Arena *arena, const char *path)
{
    make_folders(path_parent(arena, path));
}

int replace_file(Arena *arena, const char *path, oitc_bytes bytes)
{
    /* A link or a device, such as /dev/stdout, is written to, not replaced. */
    FileStatus status;
    if (link_status(path, &status) == 0 && status.kind != FILE_KIND_REGULAR)
        return file_write(path, false, bytes.data, bytes.size);
    const char *temporary = string_format(arena, "%s.%d.tmp", path, process_id());
    int error = write_new_file(temporary, bytes);
    if (!error) {
        error = file_rename(temporary, path);
        if (error)
            file_remove(temporary);
    }
    return error;
}

void remove_all(const char *path)
{
    FileStatus status;
    if (link_status(path, &status) != 0)
        return;
    if (status.kind != FILE_KIND_FOLDER) {
        file_remove(path);
        return;
    }
    Arena scratch = {0};
    FolderEntries entries;
    folder_list(&scratch, path, &entries);
    for (int i = 0; i < entries.count; i++)
        remove_all(path_inside(&scratch, path, entries.items[i].name));
    arena_free(&scratch);
    folder_remove(path);
}

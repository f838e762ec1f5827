#include "system/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int file_read(const char *path, size_t limit, char **data, size_t *size)
{
    FileStatus status;
    int error = file_status(path, &status);
    if (error)
        return error;
    if (status.kind != FILE_KIND_REGULAR)
        return status.kind == FILE_KIND_FOLDER ? EISDIR : ENODEV;
    if (status.size > limit)
        return EFBIG;
    size_t count = (size_t)status.size;
    char *bytes = malloc(count + 1);
    error = bytes ? file_read_start(path, bytes, &count) : ENOMEM;
    if (error) {
        free(bytes);
        return error;
    }
    bytes[count] = '\0';
    *data = bytes;
    *size = count;
    return 0;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

int folder_list(Arena *arena, const char *path, FolderEntries *entries)
{
    *entries = (FolderEntries){0};
    int error = folder_read(arena, path, entries);
    if (entries->count > 0)
        qsort(entries->items, (size_t)entries->count, sizeof *entries->items, compare_names);
    return error;
}

bool is_same_file(const char *a, const char *b)
{
    FileStatus first, second;
    /* Some network drives give every file the number 0. */
    return file_status(a, &first) == 0 && file_status(b, &second) == 0 && first.inode != 0 &&
           first.inode == second.inode && first.device == second.device;
}

int errno_named(const char *name)
{
    static const struct {
        const char *name;
        int number;
    } errors[] = {{"ENOENT", ENOENT}, {"EEXIST", EEXIST}, {"ENOTDIR", ENOTDIR},
                  {"EISDIR", EISDIR}, {"EACCES", EACCES}, {"ENAMETOOLONG", ENAMETOOLONG},
                  {"EPERM", EPERM},   {"ENOSPC", ENOSPC}, {"EROFS", EROFS},
                  {"EFBIG", EFBIG},   {"ELOOP", ELOOP},   {"EBUSY", EBUSY},
                  {"EINVAL", EINVAL}, {"ENOMEM", ENOMEM}, {"EMFILE", EMFILE},
                  {"EXDEV", EXDEV},   {"EAGAIN", EAGAIN}};
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (strcmp(name, errors[i].name) == 0)
            return errors[i].number;
    return EIO;
}

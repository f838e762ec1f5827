/* A build with nothing to do is mostly these calls, and libuv's take a tenth longer. */
#include "system/uv/status.h"

#include <errno.h>
#include <unistd.h>

static int convert(int result, const struct stat *found, FileStatus *status)
{
    *status = result != 0 ? (FileStatus){.kind = FILE_KIND_OTHER} : FILE_STATUS_OF(*found);
    return result != 0 ? errno : 0;
}

int file_status(const char *path, FileStatus *status)
{
    struct stat found;
    return convert(stat(path, &found), &found, status);
}

int link_status(const char *path, FileStatus *status)
{
    struct stat found;
    return convert(lstat(path, &found), &found, status);
}

int standard_output_status(FileStatus *status)
{
    struct stat found;
    return convert(fstat(STDOUT_FILENO, &found), &found, status);
}

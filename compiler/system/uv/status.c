#include "system/uv/status.h"

#include "system/uv/errors.h"

static int finish_status(uv_fs_t *request, int result, FileStatus *status)
{
    *status = result < 0 ? (FileStatus){.kind = FILE_KIND_OTHER} : FILE_STATUS_OF(request->statbuf);
    return finish(request, result);
}

int file_status(const char *path, FileStatus *status)
{
    uv_fs_t request;
    return finish_status(&request, uv_fs_stat(NULL, &request, path, NULL), status);
}

int link_status(const char *path, FileStatus *status)
{
    uv_fs_t request;
    return finish_status(&request, uv_fs_lstat(NULL, &request, path, NULL), status);
}

int standard_output_status(FileStatus *status)
{
    uv_fs_t request;
    return finish_status(&request, uv_fs_fstat(NULL, &request, 1, NULL), status);
}

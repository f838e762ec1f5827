/* With no loop and no callback, libuv does each request at once. */
#include "system/files.h"

#include "base/text.h"
#include "system/uv/errors.h"

#include <string.h>

bool system_has_drives(void)
{
#ifdef _WIN32
    return true;
#else
    return false;
#endif
}

static int open_file(const char *path, int flags, uv_file *file)
{
    uv_fs_t request;
    *file = uv_fs_open(NULL, &request, path, flags, 0666, NULL);
    return finish(&request, *file);
}

/* Returns the first error. */
static int close_file(uv_file file, int error)
{
    uv_fs_t request;
    int last_error = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return error ? error : last_error;
}

int file_read_start(const char *path, char *buffer, size_t *size)
{
    uv_file file;
    /* Were it a pipe by now, opening it would wait for a writer. */
    int error = open_file(path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, &file);
    if (error)
        return error;
    size_t done = 0;
    for (int count = 1; count > 0 && done<*size; done += count> 0 ? (size_t)count : 0) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init(buffer + done, (unsigned)(*size - done));
        count = uv_fs_read(NULL, &request, file, &rest, 1, -1, NULL);
        error = finish(&request, count);
    }
    *size = done;
    return close_file(file, error);
}

int file_write(const char *path, bool is_new, const char *bytes, size_t size)
{
    uv_file file;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | (is_new ? UV_FS_O_EXCL : UV_FS_O_TRUNC);
    int error = open_file(path, flags, &file);
    if (error)
        return error;
    uv_fs_t request;
    for (size_t done = 0; done < size && !error;) {
        uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(size - done));
        int count = uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL);
        error = finish(&request, count);
        done += (size_t)count;
    }
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    double seconds = (double)now.tv_sec + 1e-6 * now.tv_usec;
    finish(&request, uv_fs_futime(NULL, &request, file, seconds, seconds, NULL));
    return close_file(file, error);
}

int file_rename(const char *from, const char *to)
{
    uv_fs_t request;
    return finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int file_remove(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int link_make(const char *target, const char *path)
{
    uv_fs_t request;
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): libuv calls the target `path`. */
    return finish(&request, uv_fs_symlink(NULL, &request, target, path, 0, NULL));
}

int folder_make(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
}

int folder_remove(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

int folder_read(Arena *arena, const char *path, FolderEntries *entries)
{
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        ARRAY_PUSH(arena, *entries,
                   (FolderEntry){string_copy(arena, entry.name, strlen(entry.name)),
                                 entry.type == UV_DIRENT_FILE});
    return finish(&request, count);
}

const char *file_resolve(Arena *arena, const char *path)
{
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path, NULL);
    const char *real = result < 0 ? NULL : string_copy(arena, request.ptr, strlen(request.ptr));
    finish(&request, result);
    return real;
}

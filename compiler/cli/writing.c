#include "writing.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int make_parents(int base, char *path)
{
    int error = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdirat(base, path, 0777) != 0 && errno != EEXIST && !error)
            error = errno;
        *slash = '/';
    }
    return error;
}

/* Closes the file. */
static int fill_file(int file, oitc_bytes bytes)
{
    int error = 0;
    for (size_t done = 0; done < bytes.size && !error;) {
        ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count < 0)
            error = errno;
        else
            done += count;
    }
    /* The kernel stamps writes from a coarse clock. A time from the fine one makes any later edit
     * change the stamp, even within the same tick. */
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    futimens(file, times);
    if (close(file) != 0 && !error)
        error = errno;
    return error;
}

int write_new_file(int folder, char *path, oitc_bytes bytes)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL;
    int file = openat(folder, path, flags, 0666);
    if (file < 0 && errno == ENOENT) {
        int error = make_parents(folder, path);
        file = openat(folder, path, flags, 0666);
        if (file < 0 && error)
            return error;
    }
    if (file < 0)
        return errno;
    int error = fill_file(file, bytes);
    if (error)
        unlinkat(folder, path, 0);
    return error;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void prepare_path(Arena *arena, const char *path)
{
    make_parents(AT_FDCWD, string_copy(arena, path, strlen(path)));
}

int replace_file(Arena *arena, const char *path, oitc_bytes bytes)
{
    /* A link or a device, such as /dev/stdout, is written to, not replaced. */
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
        return file < 0 ? errno : fill_file(file, bytes);
    }
    Text temporary = {.arena = arena};
    text_printf(&temporary, "%s.%d.tmp", path, (int)getpid());
    int error = write_new_file(AT_FDCWD, temporary.data, bytes);
    if (!error && rename(temporary.data, path) != 0) {
        error = errno;
        unlink(temporary.data);
    }
    return error;
}

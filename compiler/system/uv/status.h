#ifndef OITC_SYSTEM_UV_STATUS_H
#define OITC_SYSTEM_UV_STATUS_H

#include "system/files.h"

#include <sys/stat.h>
#include <uv.h>

static inline uint64_t file_kind_of(uint64_t mode)
{
    switch (mode & S_IFMT) {
    case S_IFREG:
        return FILE_KIND_REGULAR;
    case S_IFDIR:
        return FILE_KIND_FOLDER;
    case S_IFLNK:
        return FILE_KIND_LINK;
    default:
        return FILE_KIND_OTHER;
    }
}

#define NANOSECONDS_OF(time) ((uint64_t)(time).tv_sec * 1000000000u + (uint64_t)(time).tv_nsec)

/* Of a uv_stat_t or a struct stat, whose fields have the same names. */
#define FILE_STATUS_OF(found)                                                                      \
    ((FileStatus){file_kind_of((found).st_mode), (found).st_dev, (found).st_ino,                   \
                  (uint64_t)(found).st_size, NANOSECONDS_OF((found).st_mtim),                      \
                  NANOSECONDS_OF((found).st_ctim)})

#endif

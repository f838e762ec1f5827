/* Files and folders. Paths are UTF-8. An int is 0 or an errno. */
#ifndef OITC_SYSTEM_FILES_H
#define OITC_SYSTEM_FILES_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { FILE_KIND_REGULAR, FILE_KIND_FOLDER, FILE_KIND_LINK, FILE_KIND_OTHER };

typedef struct FileStatus {
    uint64_t kind, device, inode, size;
    uint64_t modified, changed; /* nanoseconds since 1970; no tool can set `changed` back */
} FileStatus;

typedef struct FolderEntry {
    const char *name;
    bool is_regular; /* false also where the listing does not say */
} FolderEntry;

typedef ARRAY(FolderEntry) FolderEntries;

/* Whether paths are those of Windows: with drives, and with backslashes between folders. */
bool system_has_drives(void);

/* Only the first follows a link. */
int file_status(const char *path, FileStatus *status);
int link_status(const char *path, FileStatus *status);
int standard_output_status(FileStatus *status);

/* Reads at most `*size` bytes, and sets it to their count. */
int file_read_start(const char *path, char *buffer, size_t *size);

/* With `is_new`, fails if anything has this path. The time of modification comes from the finest
 * clock, so that any later edit changes it. */
int file_write(const char *path, bool is_new, const char *bytes, size_t size);

/* Replaces a file at `to` in one step. */
int file_rename(const char *from, const char *to);
int file_remove(const char *path);
int link_make(const char *target, const char *path);
int folder_make(const char *path);
int folder_remove(const char *path);

/* Appends the entries in any order, without "." and "..". */
int folder_read(Arena *arena, const char *path, FolderEntries *entries);

/* Absolute and without links, as the system writes it. NULL if there is no such file. */
const char *file_resolve(Arena *arena, const char *path);

/* ---- common.c: the same on every system ---- */

/* A regular file's bytes and a NUL, from malloc. EFBIG past the limit; ENODEV for a device or a
 * pipe, which might never end. */
int file_read(const char *path, size_t limit, char **data, size_t *size);

/* In the byte order of their names. */
int folder_list(Arena *arena, const char *path, FolderEntries *entries);

/* Whether both exist and are one file, through whatever links and in whatever letter case. */
bool is_same_file(const char *a, const char *b);

/* For "ENOENT" and the like, as libuv and Node name errors. */
int errno_named(const char *name);

#endif

/* Reads what is already where the command writes. */
#ifndef OITC_CLI_READING_H
#define OITC_CLI_READING_H

#include "base/text.h"

#include <stdint.h>

/* 0 if the file cannot be read. */
uint64_t hash_at(const char *path);

/* Without the carriage returns that a checkout on Windows adds. The caller frees it. NULL if the
 * file cannot be read. */
char *read_text_at(const char *path, size_t *size);

/* What writing to a path outside the folder would lose: "" if nothing. */
const char *read_before_replacing(Arena *arena, const char *path);

/* The names in a folder that match a pattern, in byte order. */
Strings list_folder(Arena *arena, const char *path, const char *pattern);

#endif

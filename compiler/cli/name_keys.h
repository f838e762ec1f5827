/* When two names are one. Letter case does not tell files apart on Windows and macOS, where the
 * output may be checked out, and `a-b` is `a_b` in C. */
#ifndef OITC_CLI_NAME_KEYS_H
#define OITC_CLI_NAME_KEYS_H

#include "base/text.h"

/* The same for two names that differ only in letter case. */
const char *file_key(Arena *arena, const char *name);

/* Two materials clash if they share a key. */
enum { FILE_KEY, C_KEY, KEYS_OF_A_NAME };

typedef struct NameKeys {
    const char *items[KEYS_OF_A_NAME];
} NameKeys;

NameKeys name_keys(Arena *arena, const char *material);

/* "glass.json" gives "glass"; NULL if it is not the name of a manifest. */
const char *material_of_manifest(Arena *arena, const char *file);

#endif

/* Tells whether a file is as it was: by its stamp where that is safe, else by its contents. */
#ifndef OITC_CLI_FINGERPRINT_H
#define OITC_CLI_FINGERPRINT_H

#include "base/table.h"
#include "record.h"
#include "system/files.h"

/* Never 0. */
uint64_t hash_bytes(const void *bytes, size_t size);
uint64_t stamp_of(const FileStatus *status);

/* Of what oitc_read_file gave. A missing file is 0; one that cannot be read is not. */
uint64_t hash_reading(int error, const char *data, size_t size);

/* 0 if there is no such file. */
uint64_t stamp_at(const char *path);

/* The stamp, or 0 if the file is so new that another change could leave its stamp the same. */
uint64_t settled_stamp(const char *path);

/* Reads the file unless `known` holds it. `known` is a table that lasts one build, so that a file
 * which many materials share is read once. */
Fingerprint input_fingerprint(Table *known, const char *path);

/* Whether the contents are the same. If so, brings the entry's stamp up to date. */
bool input_is_unchanged(Table *known, Entry *entry);

/* Changes when this program or a library that it loads is replaced. */
uint64_t program_stamp(void);

#endif

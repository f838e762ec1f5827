/* One call of oitc_compile: its memory, the files that it has read, and its diagnostics. */
#ifndef OITC_SESSION_H
#define OITC_SESSION_H

#include "base/arena.h"
#include "base/memo.h"
#include "base/paths.h"
#include "base/table.h"
#include "base/text.h"
#include "oitc.h"

/* Lines and columns count from 1, columns in bytes; 0 where there is none. */
typedef struct Place {
    const char *path;
    int line, column;
} Place;

/* Text with no byte-order mark, with LF line ends, and ended by its only NUL. */
typedef struct Source {
    const char *path;
    const char *text;
    size_t size;
} Source;

typedef struct Session {
    Arena *arena;
    Arena scratch; /* emptied after each program is compiled */
    const oitc_desc *desc;
    Memo *memo;    /* of shaders that glslang has passed; may be NULL */
    Table sources; /* by path */

    /* What a model's materials share. */
    Table stock_programs, variant_prefixes, variant_states;

    Strings dependencies;
    Table dependency_set;
    ARRAY(oitc_diagnostic) diagnostics;
    Table diagnostic_set;
    int error_count;         /* repeats included, so a step can tell whether it failed */
    int fatal_warning_count; /* under warnings_are_errors; they stop no step, so that all are seen
                              */
} Session;

Session session_start(Arena *arena, const oitc_desc *desc);

/* Tells the caller that a unit of work begins: a program, a target, an image. */
void session_progress(const Session *session);

/* ---- diagnostics.c ---- */

/* A repeat is dropped. If `place` is in a Source, its line and a caret are shown. */
void report(Session *session, oitc_severity severity, Place place, const char *format, ...)
    PRINTF_LIKE(4);

/* Returns false, for `return report_error(...);`. */
bool report_error(Session *session, Place place, const char *format, ...) PRINTF_LIKE(3);

/* ---- files.c: each read is recorded as a dependency; a failure is reported at `named_at` ---- */

/* The caller frees `*data`, so that a large image need not outlive its use. */
bool read_binary(Session *session, const char *path, Place named_at, char **data, size_t *size);

/* Reads a text file, once in a session. NULL on failure. */
const Source *read_source(Session *session, const char *path, Place named_at);

/* As read_source, but a file that does not exist sets `*absent` and is not reported. */
const Source *find_source(Session *session, const char *path, Place named_at, bool *absent);

/* Makes built-in text readable, and includable, as `path`. It is no dependency. */
const Source *add_source(Session *session, const char *path, const char *text);

/* For a file whose contents came from a cache. */
void add_dependency(Session *session, const char *path);

#endif

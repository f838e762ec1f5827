/* The files that the command line's files and folders stand for. */
#ifndef OITC_CLI_SOURCES_H
#define OITC_CLI_SOURCES_H

#include "base/table.h"

#include <stdbool.h>

typedef struct SourceFile {
    const char *path;     /* as the user would write it */
    const char *identity; /* the same however its folder is spelled */
} SourceFile;

typedef struct Sources {
    ARRAY(SourceFile) files; /* each once; a folder's in byte order of their names */
    Strings folders;         /* the identity of each that was searched */
    Table seen;              /* files and folders, by identity */
    Strings errors;
} Sources;

Sources sources_find(Arena *arena, const Strings *inputs);

/* Whether a file with this identity would lie under a folder that was searched. */
bool sources_searched(Arena *arena, const Sources *sources, const char *identity);

#endif

/* The command line. */
#ifndef OITC_CLI_OPTIONS_H
#define OITC_CLI_OPTIONS_H

#include "base/arena.h"

#include <stdbool.h>

enum { EXIT_BAD_USAGE = 2 };

typedef struct Options {
    Strings inputs, include_folders, defines, rule_files;
    const char *output, *depfile, *stamp;
    unsigned targets;
    unsigned techniques; /* 0: all */
    int jobs;
    int time_limit;   /* CPU seconds for one step of a material */
    int memory_limit; /* MiB for one worker */
    bool watch, explain, quiet, warnings_are_errors;
} Options;

/* Exits after --help, --version or bad usage. */
Options options_parse(Arena *arena, int count, char **arguments);

#endif

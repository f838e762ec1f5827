/* The command line. */
#ifndef OITC_CLI_OPTIONS_H
#define OITC_CLI_OPTIONS_H

#include "base/arena.h"
#include "oitc.h"

#include <stdbool.h>

enum { EXIT_BAD_USAGE = 2 };

typedef struct Options {
    Strings inputs, include_folders, defines, rule_files;
    Strings flags; /* every option, as one argument each */
    const char *output, *depfile, *stamp;
    unsigned targets;
    unsigned techniques; /* 0: all */
    int jobs;            /* 0: one for each core */
    int time_limit;      /* CPU seconds for one step of a material */
    int memory_limit;    /* MiB for one worker */
    bool watch, explain, quiet, warnings_are_errors;
} Options;

/* `arguments` come after the program's name, and end with NULL. Exits after --help, --version or
 * bad usage. */
Options options_parse(Arena *arena, const char *const *arguments);

/* What the options ask of the library for their first input. */
oitc_desc options_as_desc(const Options *options);

#endif

/* Splits a command line into options and files, by GNU's conventions. MSVC has no getopt. */
#ifndef OITC_CLI_ARGUMENTS_H
#define OITC_CLI_ARGUMENTS_H

#include "base/text.h"

typedef struct OptionName {
    const char *name; /* after "--"; NULL ends the list */
    bool takes_value;
    int code; /* a letter here is also the option's short form */
} OptionName;

/* Set the first three. */
typedef struct ArgumentReader {
    Arena *arena;
    const OptionName *names;
    const char *const *rest; /* ends with NULL */
    const char *letters;     /* what is left of an argument such as -qj4 */
    bool only_files;         /* after "--" */
} ArgumentReader;

typedef struct Argument {
    const OptionName *option; /* NULL for a file */
    const char *value;        /* the file, the option's value, or NULL */
    const char *error;        /* or NULL */
} Argument;

/* False at the end. */
bool read_argument(ArgumentReader *reader, Argument *argument);

#endif

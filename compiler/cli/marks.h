/* Tells what oitc wrote from what a person did, by the file alone: a fresh clone has no records. */
#ifndef OITC_CLI_MARKS_H
#define OITC_CLI_MARKS_H

#include "base/text.h"
#include "oitc.h"

/* Whether some version of oitc wrote this as its output `name`. `text` has no carriage returns. */
bool has_mark(const char *name, const char *text);

/* A C file of the runtime, with a mark in front if it has none. */
oitc_file mark_runtime_file(Arena *arena, oitc_file file);

#endif

/* Writes whole files, for the command and the viewer. An int is 0 or an errno. */
#ifndef OITC_WRITING_H
#define OITC_WRITING_H

#include "base/text.h"
#include "oitc.h"

/* `path` is relative to the open folder `base`. Gives the error of the first folder that failed. */
int make_parents(int base, char *path);

/* Makes missing folders too. A failure leaves no file. */
int write_new_file(int folder, char *path, oitc_bytes bytes);

/* Whether both exist and are one file, through whatever links. */
bool is_same_file(const char *a, const char *b);

/* Makes the folders on the way. Until they exist, "new/../old" hides the file that it means. */
void prepare_path(Arena *arena, const char *path);

/* The file is replaced whole or not at all. */
int replace_file(Arena *arena, const char *path, oitc_bytes bytes);

#endif

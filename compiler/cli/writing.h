/* Writes whole files, for the command and the viewer. An int is 0 or an errno. */
#ifndef OITC_WRITING_H
#define OITC_WRITING_H

#include "base/text.h"
#include "oitc.h"
#include "system/files.h"

/* Makes the folders on the way to it too. One that is there already is no error. */
int make_folders(const char *path);

/* Makes missing folders too. A failure leaves no file. */
int write_new_file(const char *path, oitc_bytes bytes);

/* Makes the folders on the way. Until they exist, "new/../old" hides the file that it means. */
void prepare_path(Arena *arena, const char *path);

/* The file is replaced whole or not at all. */
int replace_file(Arena *arena, const char *path, oitc_bytes bytes);

/* With all that is in it. It follows no link. */
void remove_all(const char *path);

#endif

/* The output folder. A file is written whole under DIR/.oitc/stage/, then renamed into place.
 * Functions that return int return 0, an errno or NOT_OURS. */
#ifndef OITC_CLI_FOLDER_H
#define OITC_CLI_FOLDER_H

#include "oitc.h"
#include "record.h"

/* A file that oitc did not write is in the way. */
enum { NOT_OURS = -1 };

#define STATE_FOLDER ".oitc"

/* A folder's path, with room after it for the name of one file at a time. */
typedef struct FolderPath {
    Text text;
    size_t folder_size;
} FolderPath;

typedef struct Folder {
    const char *path, *real_path;
    FolderPath *files, *state; /* DIR, and DIR/.oitc */
    int state_error;           /* why the second cannot be made, or 0 */
} Folder;

/* Workers stage in folders of their own, so that they do not queue for the lock of one. */
typedef struct Stage {
    int writer, job, file;
} Stage;

/* Makes the folder, and waits until no other build is using it. */
int folder_open(Folder *folder, Arena *arena, const char *path);
void folder_close(Folder *folder);

/* For a worker: the folder that its build has opened. It has no `real_path`. */
Folder folder_join(Arena *arena, const char *path, int state_error);

/* The path of a file in DIR, and of one in DIR/.oitc. Each lasts until its next call. */
const char *folder_file(const Folder *folder, const char *name);
const char *folder_state_file(const Folder *folder, const char *name);

/* Adds the file to `record`: as an output if the folder has these bytes already, else staged.
 * Only a file with a mark may be in its place. */
int folder_stage(const Folder *folder, Stage stage, const oitc_file *file, Record *record);

/* Moves aside each file that a staged one would replace, if it has changed since `before` recorded
 * it. Returns their names; they are now in EDITED_FOLDER. */
#define EDITED_FOLDER STATE_FOLDER "/edited"
Strings folder_rescue_edits(const Folder *folder, const Record *before, const Record *record);

/* Turns the job's staged entries into outputs. On failure, `*failed` is the file's name. */
int folder_commit(const Folder *folder, Stage stage, Record *record, const char **failed);

/* Frees the space that a job's staged files take. */
void folder_discard(const Folder *folder, Stage stage, const Record *record);

/* Changes the letter case of a name, which a file that replaces another may not do by itself. */
void folder_respell(const Folder *folder, const char *name, const char *new_name);

/* Whether the output still holds what we wrote. If so, brings the entry's stamp up to date. */
bool folder_holds(const Folder *folder, Entry *output);

/* The same, but for line ends, which a checkout may change. */
bool folder_holds_unedited(const Folder *folder, Entry *output);

const char *folder_error_message(Arena *arena, const Folder *folder, const char *name, int error);
const char *describe_write_error(Arena *arena, const char *what, int error);

#endif

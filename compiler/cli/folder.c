#include "folder.h"

#include "fingerprint.h"
#include "marks.h"
#include "paths.h"
#include "reading.h"
#include "writing.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct StagedName {
    char text[48];
} StagedName;

static StagedName staged_name(Stage stage)
{
    StagedName name;
    snprintf(name.text, sizeof name.text, "stage/%d/%d-%d", stage.writer, stage.job, stage.file);
    return name;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void clear_stage(const Folder *folder)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/.oitc/stage", folder->path) < PATH_MAX)
        nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

int folder_open(Folder *folder, Arena *arena, const char *path)
{
    Text state_path = {.arena = arena};
    text_printf(&state_path, "%s/.oitc/", path);
    int error = make_parents(AT_FDCWD, state_path.data);
    *folder = (Folder){.path = path, .files = open(path, O_RDONLY | O_DIRECTORY)};
    if (folder->files < 0)
        return error ? error : errno;
    folder->real_path = path_real(arena, path);
    folder->state = openat(folder->files, ".oitc", O_RDONLY | O_DIRECTORY);
    if (folder->state < 0) {
        folder->state_error = error ? error : errno;
        return 0;
    }
    /* Workers inherit the lock, so it outlasts a killed build for as long as they might write. */
    flock(folder->state, LOCK_EX);
    clear_stage(folder);
    return 0;
}

void folder_close(Folder *folder)
{
    if (folder->state >= 0) {
        clear_stage(folder);
        close(folder->state);
    }
    close(folder->files);
}

/* A link is the user's, whatever it leads to. An empty file holds nothing to lose. */
static int check_replaceable(const Folder *folder, const char *name, const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return S_ISDIR(status->st_mode) ? EISDIR : NOT_OURS;
    size_t size = 0;
    char *text = read_text_at(folder->files, name, &size);
    bool is_ours = text && (size == 0 || has_mark(name, text));
    free(text);
    return is_ours ? 0 : NOT_OURS;
}

/* No name may lead out of the folder or into its state. */
static bool is_plain_name(const char *name)
{
    return name[0] && !strchr(name, '/') && !string_equals_any_case(name, ".oitc");
}

int folder_stage(const Folder *folder, Stage stage, const oitc_file *file, Record *record)
{
    if (!is_plain_name(file->name))
        return EINVAL;
    Fingerprint fingerprint = {.hash = hash_bytes(file->bytes.data, file->bytes.size)};
    struct stat status;
    if (fstatat(folder->files, file->name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        if ((S_ISLNK(status.st_mode) || (size_t)status.st_size == file->bytes.size) &&
            hash_at(folder->files, file->name) == fingerprint.hash) {
            fingerprint.stamp = stamp_at(folder->files, file->name);
            record_add(record, ENTRY_OUTPUT, file->name, fingerprint);
            return 0;
        }
        int error = check_replaceable(folder, file->name, &status);
        if (error)
            return error;
    } else if (errno == ENAMETOOLONG) {
        return errno;
    }
    if (folder->state < 0)
        return folder->state_error;
    StagedName name = staged_name(stage);
    int error = write_new_file(folder->state, name.text, file->bytes);
    if (!error)
        record_add(record, ENTRY_STAGED, file->name, fingerprint);
    return error;
}

static Entry *next_staged(const Record *record, const Entry *entry, Stage *stage)
{
    Entry *next = record_next(record, entry);
    for (stage->file += entry != NULL; next && next->kind != ENTRY_STAGED;
         next = record_next(record, next))
        stage->file += next->kind == ENTRY_OUTPUT;
    return next;
}

Strings folder_rescue_edits(const Folder *folder, const Record *before, const Record *record)
{
    Arena *arena = record->arena, scratch = {.on_exhausted = arena->on_exhausted};
    Table earlier = {.arena = &scratch};
    EACH_ENTRY (output, before, ENTRY_OUTPUT)
        table_set(&earlier, output->text, output);
    Strings rescued = {0};
    EACH_ENTRY (staged, record, ENTRY_STAGED) {
        Entry *output = table_get(&earlier, staged->text);
        if (!output || !stamp_at(folder->files, output->text) ||
            folder_holds_unedited(folder, output))
            continue;
        mkdirat(folder->files, EDITED_FOLDER, 0777);
        if (renameat(folder->files, output->text, folder->files,
                     path_inside(&scratch, EDITED_FOLDER, output->text)) == 0)
            ARRAY_PUSH(arena, rescued, output->text);
    }
    arena_free(&scratch);
    return rescued;
}

int folder_commit(const Folder *folder, Stage stage, Record *record, const char **failed)
{
    /* Ctrl-C must not leave a material half new. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int error = 0;
    for (Entry *entry = NULL; !error && (entry = next_staged(record, entry, &stage));) {
        StagedName name = staged_name(stage);
        if (renameat(folder->state, name.text, folder->files, entry->text) == 0) {
            entry->kind = ENTRY_OUTPUT;
            entry->fingerprint.stamp = stamp_at(folder->files, entry->text);
        } else {
            error = errno;
            *failed = entry->text;
        }
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

void folder_discard(const Folder *folder, Stage stage, const Record *record)
{
    for (Entry *entry = NULL; (entry = next_staged(record, entry, &stage));) {
        StagedName name = staged_name(stage);
        unlinkat(folder->state, name.text, 0);
    }
}

bool folder_holds(const Folder *folder, Entry *output)
{
    struct stat status;
    if (!is_plain_name(output->text) || fstatat(folder->files, output->text, &status, 0) != 0)
        return false;
    uint64_t stamp = stamp_of(&status);
    if (stamp != output->fingerprint.stamp &&
        hash_at(folder->files, output->text) != output->fingerprint.hash)
        return false;
    output->fingerprint.stamp = stamp;
    return true;
}

bool folder_holds_unedited(const Folder *folder, Entry *output)
{
    if (folder_holds(folder, output))
        return true;
    size_t size = 0;
    char *text =
        is_plain_name(output->text) ? read_text_at(folder->files, output->text, &size) : NULL;
    bool is_same = text && hash_bytes(text, size) == output->fingerprint.hash;
    free(text);
    return is_same;
}

const char *describe_write_error(Arena *arena, const char *what, int error)
{
    if (error == NOT_OURS)
        return string_format(
            arena, "oitc did not write %s, and will not replace it; move it, or write elsewhere",
            what);
    return string_format(arena, "cannot write %s: %s", what, strerror(error));
}

const char *folder_error_message(Arena *arena, const Folder *folder, const char *name, int error)
{
    return describe_write_error(arena, path_inside(arena, folder->path, name), error);
}

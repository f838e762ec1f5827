#include "folder.h"

#include "base/paths.h"
#include "fingerprint.h"
#include "marks.h"
#include "reading.h"
#include "system/process.h"
#include "writing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *with_name(FolderPath *path, const char *name)
{
    path->text.size = path->folder_size;
    text_append(&path->text, name);
    return path->text.data;
}

const char *folder_file(const Folder *folder, const char *name)
{
    return with_name(folder->files, name);
}

const char *folder_state_file(const Folder *folder, const char *name)
{
    return with_name(folder->state, name);
}

static const char *staged_file(const Folder *folder, Stage stage)
{
    const int numbers[] = {stage.writer, stage.job, stage.file};
    Text *path = &folder->state->text;
    folder_state_file(folder, "stage");
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        text_append_character(path, "//-"[i]);
        text_append(path, digits_of((unsigned)numbers[i]).text);
    }
    return path->data;
}

static FolderPath *start_path(Arena *arena, const char *folder)
{
    FolderPath *path = ARENA_NEW(arena, FolderPath);
    path->text.arena = arena;
    text_append(&path->text, path_inside(arena, folder, ""));
    path->folder_size = path->text.size;
    return path;
}

Folder folder_join(Arena *arena, const char *path, int state_error)
{
    return (Folder){.path = path,
                    .files = start_path(arena, path),
                    .state = start_path(arena, path_inside(arena, path, STATE_FOLDER)),
                    .state_error = state_error};
}

static int ensure_folder(const char *path)
{
    FileStatus status;
    if (file_status(path, &status) == 0)
        return status.kind == FILE_KIND_FOLDER ? 0 : ENOTDIR;
    int error = make_folders(path);
    return error ? error : file_status(path, &status);
}

int folder_open(Folder *folder, Arena *arena, const char *path)
{
    int error = ensure_folder(path);
    if (error)
        return error;
    const char *state = path_inside(arena, path, STATE_FOLDER);
    *folder = folder_join(arena, path, ensure_folder(state));
    folder->real_path = path_real(arena, path);
    if (!folder->state_error) {
        lock_folder(arena, state);
        remove_all(folder_state_file(folder, "stage"));
    }
    return 0;
}

void folder_close(Folder *folder)
{
    if (!folder->state_error) {
        remove_all(folder_state_file(folder, "stage"));
        unlock_folder();
    }
}

/* A link is the user's, whatever it leads to. An empty file holds nothing to lose. */
static int check_replaceable(const Folder *folder, const char *name, const FileStatus *status)
{
    if (status->kind != FILE_KIND_REGULAR)
        return status->kind == FILE_KIND_FOLDER ? EISDIR : NOT_OURS;
    size_t size = 0;
    char *text = read_text_at(folder_file(folder, name), &size);
    bool is_ours = text && (size == 0 || has_mark(name, text));
    free(text);
    return is_ours ? 0 : NOT_OURS;
}

/* No name may lead out of the folder or into its state. */
static bool is_plain_name(const char *name)
{
    return name[0] && !strpbrk(name, "/\\:") && !string_equals_any_case(name, STATE_FOLDER);
}

int folder_stage(const Folder *folder, Stage stage, const oitc_file *file, Record *record)
{
    if (!is_plain_name(file->name))
        return EINVAL;
    Fingerprint fingerprint = {.hash = hash_bytes(file->bytes.data, file->bytes.size)};
    FileStatus status;
    int absence = link_status(folder_file(folder, file->name), &status);
    if (!absence) {
        if ((status.kind == FILE_KIND_LINK || status.size == file->bytes.size) &&
            hash_at(folder_file(folder, file->name)) == fingerprint.hash) {
            fingerprint.stamp = stamp_at(folder_file(folder, file->name));
            record_add(record, ENTRY_OUTPUT, file->name, fingerprint);
            return 0;
        }
        int error = check_replaceable(folder, file->name, &status);
        if (error)
            return error;
    } else if (absence == ENAMETOOLONG) {
        return absence;
    }
    if (folder->state_error)
        return folder->state_error;
    int error = write_new_file(staged_file(folder, stage), file->bytes);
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
        if (!output || !stamp_at(folder_file(folder, output->text)) ||
            folder_holds_unedited(folder, output))
            continue;
        const char *rescue =
            path_inside(&scratch, folder_file(folder, EDITED_FOLDER), output->text);
        prepare_path(&scratch, rescue);
        if (file_rename(folder_file(folder, output->text), rescue) == 0)
            ARRAY_PUSH(arena, rescued, output->text);
    }
    arena_free(&scratch);
    return rescued;
}

int folder_commit(const Folder *folder, Stage stage, Record *record, const char **failed)
{
    /* Ctrl-C must not leave a material half new. */
    hold_interrupts();
    int error = 0;
    for (Entry *entry = NULL; !error && (entry = next_staged(record, entry, &stage));) {
        error = file_rename(staged_file(folder, stage), folder_file(folder, entry->text));
        if (!error) {
            entry->kind = ENTRY_OUTPUT;
            entry->fingerprint.stamp = stamp_at(folder_file(folder, entry->text));
        } else {
            *failed = entry->text;
        }
    }
    release_interrupts();
    return error;
}

void folder_discard(const Folder *folder, Stage stage, const Record *record)
{
    for (Entry *entry = NULL; (entry = next_staged(record, entry, &stage));)
        file_remove(staged_file(folder, stage));
}

/* By way of another name, since some systems take the two for one and do nothing. */
void folder_respell(const Folder *folder, const char *name, const char *new_name)
{
    make_folders(folder_state_file(folder, "stage"));
    const char *between = folder_state_file(folder, "stage/respelled");
    if (file_rename(folder_file(folder, name), between) == 0)
        file_rename(between, folder_file(folder, new_name));
}

bool folder_holds(const Folder *folder, Entry *output)
{
    FileStatus status;
    if (!is_plain_name(output->text) ||
        file_status(folder_file(folder, output->text), &status) != 0)
        return false;
    uint64_t stamp = stamp_of(&status);
    if (stamp != output->fingerprint.stamp &&
        hash_at(folder_file(folder, output->text)) != output->fingerprint.hash)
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
        is_plain_name(output->text) ? read_text_at(folder_file(folder, output->text), &size) : NULL;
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

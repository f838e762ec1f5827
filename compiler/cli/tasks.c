#include "tasks.h"

#include "base/paths.h"
#include "fingerprint.h"
#include "printer.h"
#include "writing.h"

#include <inttypes.h>
#include <string.h>

static void append_strings(Text *text, const Strings *strings)
{
    text_printf(text, " %d:", strings->count);
    for (int i = 0; i < strings->count; i++)
        text_append_bytes(text, strings->items[i], strlen(strings->items[i]) + 1);
}

/* Not the working folder: inputs are checked by their paths, whatever those now lead to. */
static uint64_t hash_settings(Arena *arena, const Options *options, uint64_t program,
                              const char *stamp)
{
    Text text = {.arena = arena};
    text_printf(&text, "%s %" PRIx64 " %u %u %d %s", oitc_version(), program, options->targets,
                options->techniques, options->warnings_are_errors, stamp ? stamp : "");
    append_strings(&text, &options->include_folders);
    append_strings(&text, &options->defines);
    append_strings(&text, &options->rule_files);
    return hash_bytes(text.data, text.size);
}

static bool is_fresh(const Folder *folder, const Task *task, Table *known_inputs)
{
    const Record *record = &task->before;
    const Entry *settings = record_find(record, NULL, ENTRY_SETTINGS);
    if (!settings || settings->fingerprint.hash != task->settings)
        return false;
    bool restamped = false;
    for (Entry *entry = NULL; (entry = record_next(record, entry));) {
        uint64_t stamp = entry->fingerprint.stamp;
        if (entry->kind == ENTRY_INPUT && !input_is_unchanged(known_inputs, entry))
            return false;
        if (entry->kind == ENTRY_OUTPUT && !folder_holds(folder, entry))
            return false;
        restamped |= entry->fingerprint.stamp != stamp;
    }
    if (restamped)
        record_save(record, folder_state_file(folder, task->record_name));
    return true;
}

const char *stamp_for_records(Arena *arena, const Options *options, const Folder *folder)
{
    if (!options->stamp)
        return NULL;
    prepare_path(arena, options->stamp);
    return path_relative(arena, folder->real_path, path_identity(arena, options->stamp));
}

/* A name that was given stays, since programs use it. */
static Renames earlier_renames(Arena *arena, const Record *record)
{
    Renames renames = {0};
    EACH_ENTRY (material, record, ENTRY_MATERIAL) {
        const char *own_name = record_own_name(record, material);
        if (own_name != material->text)
            ARRAY_PUSH(arena, renames, (Rename){own_name, material->text});
    }
    return renames;
}

Tasks tasks_plan(Arena *arena, const Options *options, uint64_t program, const Folder *folder,
                 const Sources *sources)
{
    const char *stamp = stamp_for_records(arena, options, folder);
    uint64_t settings = hash_settings(arena, options, program, stamp);
    Table known_inputs = {.arena = arena};
    Tasks tasks = {0};
    for (int i = 0; i < sources->files.count; i++) {
        const SourceFile *file = &sources->files.items[i];
        const char *source = path_relative(arena, folder->real_path, file->identity);
        Task task = {
            .path = file->path,
            .identity = file->identity,
            .source = source,
            .stamp = stamp,
            .record_name = record_name_for(arena, source),
            .settings = settings ^ hash_bytes(file->path, strlen(file->path)),
        };
        task.before = record_load(arena, folder_state_file(folder, task.record_name));
        task.renames = earlier_renames(arena, &task.before);
        task.fresh = is_fresh(folder, &task, &known_inputs);
        task.state = task.fresh ? TASK_ANSWERED : TASK_WAITING;
        task.record = task.fresh ? task.before : (Record){.arena = arena};
        ARRAY_PUSH(arena, tasks, task);
    }
    return tasks;
}

void task_start_record(Task *task)
{
    task->record = (Record){.arena = task->record.arena};
    record_add(&task->record, ENTRY_SETTINGS, "", (Fingerprint){.hash = task->settings});
    record_add_text(&task->record, ENTRY_SOURCE, task->source);
    if (task->stamp)
        record_add_text(&task->record, ENTRY_STAMP, task->stamp);
}

void task_fail(Task *task, const char *message)
{
    const char *text = error_text(task->record.arena, task->path, message);
    record_add_text(&task->record, ENTRY_ERROR, text);
    task->failed = true;
}

#include "leftovers.h"

#include "fingerprint.h"
#include "name_keys.h"

static bool lacks_an_earlier_file(const Task *task)
{
    const Entry *now = NULL;
    EACH_ENTRY (before, &task->before, ENTRY_OUTPUT) {
        now = record_find(&task->record, now, ENTRY_OUTPUT);
        if (!now || !string_equals(now->text, before->text))
            return true;
    }
    return false;
}

/* Some of a model's materials failed. It keeps the files of both builds, and is not fresh. */
static Record record_of_partial_build(Arena *arena, const Task *task)
{
    Record record = {.arena = arena};
    Table written = {.arena = arena};
    for (const Entry *entry = NULL; (entry = record_next(&task->record, entry));) {
        if (entry->kind != ENTRY_SETTINGS)
            record_add(&record, entry->kind, entry->text, entry->fingerprint);
        if (entry->kind == ENTRY_OUTPUT)
            table_set(&written, entry->text, entry);
    }
    EACH_ENTRY (output, &task->before, ENTRY_OUTPUT)
        if (!table_get(&written, output->text))
            record_add(&record, ENTRY_OUTPUT, output->text, output->fingerprint);
    return record;
}

void leftovers_add_task(Leftovers *leftovers, const Task *task)
{
    Arena *arena = leftovers->neighbours->arena;
    const char *path = folder_state_file(leftovers->neighbours->folder, task->record_name);
    if (task->failed) {
        if (record_find(&task->record, NULL, ENTRY_OUTPUT)) {
            Record record = record_of_partial_build(arena, task);
            record_save(&record, path);
        }
    } else if (lacks_an_earlier_file(task)) {
        ARRAY_PUSH(arena, leftovers->tasks, task);
    } else {
        record_save(&task->record, path);
    }
}

static void list_files_in_use(Leftovers *leftovers)
{
    const Tasks *tasks = leftovers->neighbours->tasks;
    Arena *arena = leftovers->in_use.arena = leftovers->neighbours->arena;
    for (const Task *task = tasks->items; task < tasks->items + tasks->count; task++) {
        if (task->failed)
            EACH_ENTRY (output, &task->before, ENTRY_OUTPUT)
                table_set(&leftovers->in_use, file_key(arena, output->text), output->text);
        if (!task->refused)
            EACH_ENTRY (output, &task->record, ENTRY_OUTPUT)
                table_set(&leftovers->in_use, file_key(arena, output->text), output->text);
    }
}

static void remove_unused_files(Leftovers *leftovers, const Record *record)
{
    Arena *arena = leftovers->neighbours->arena;
    const Folder *folder = leftovers->neighbours->folder;
    if (!leftovers->in_use.arena)
        list_files_in_use(leftovers);
    EACH_ENTRY (output, record, ENTRY_OUTPUT) {
        const char *spelling = table_get(&leftovers->in_use, file_key(arena, output->text));
        uint64_t stamp = stamp_at(folder_file(folder, output->text));
        if (!stamp || (spelling && string_equals(spelling, output->text)))
            continue;
        /* Where the file system ignores case, both spellings are the one new file. */
        if (spelling && stamp_at(folder_file(folder, spelling)) == stamp)
            folder_respell(folder, output->text, spelling);
        else if (folder_holds_unedited(folder, output))
            file_remove(folder_file(folder, output->text));
        else
            ARRAY_PUSH(arena, leftovers->edited, output->text);
    }
}

void leftovers_remove(Leftovers *leftovers)
{
    Neighbours *neighbours = leftovers->neighbours;
    for (int i = 0; i < leftovers->tasks.count; i++) {
        const Task *task = leftovers->tasks.items[i];
        remove_unused_files(leftovers, &task->before);
        record_save(&task->record, folder_state_file(neighbours->folder, task->record_name));
    }
    neighbours_find_leavers(neighbours);
    for (int i = 0; i < neighbours->all.count; i++) {
        const Neighbour *neighbour = neighbours->all.items[i];
        if (neighbour->is_leaving) {
            remove_unused_files(leftovers, &neighbour->record);
            file_remove(folder_state_file(neighbours->folder, neighbour->record_name));
        }
    }
}

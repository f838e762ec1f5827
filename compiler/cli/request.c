#include "request.h"

static void add_number(Record *record, int number)
{
    record_add(record, ENTRY_NUMBER, "", (Fingerprint){.hash = (uint64_t)number});
}

void request_write(Record *record, const Options *options, const Folder *folder, const Task *task,
                   Stage stage)
{
    add_number(record, stage.writer);
    add_number(record, stage.job);
    add_number(record, folder->state_error);
    for (int i = 0; i < options->flags.count; i++)
        record_add_text(record, ENTRY_ARGUMENT, options->flags.items[i]);
    record_add_text(record, ENTRY_ARGUMENT, "--");
    record_add_text(record, ENTRY_ARGUMENT, task->path);
    for (int i = 0; i < task->renames.count; i++) {
        record_add_text(record, ENTRY_MATERIAL, task->renames.items[i].new_name);
        record_add_text(record, ENTRY_OWN_NAME, task->renames.items[i].own_name);
    }
    record_add_text(record, ENTRY_END, "");
}

static int read_number(const Record *record, const Entry **entry)
{
    *entry = record_find(record, *entry, ENTRY_NUMBER);
    return (int)(*entry)->fingerprint.hash;
}

Request request_read(Arena *arena, const Record *record)
{
    Request request = {.renames = {.arena = arena}};
    const Entry *number = NULL;
    request.stage.writer = read_number(record, &number);
    request.stage.job = read_number(record, &number);
    request.state_error = read_number(record, &number);

    Strings arguments = {0};
    EACH_ENTRY (argument, record, ENTRY_ARGUMENT)
        ARRAY_PUSH(arena, arguments, argument->text);
    ARRAY_PUSH(arena, arguments, NULL);
    request.options = options_parse(arena, arguments.items);

    EACH_ENTRY (material, record, ENTRY_MATERIAL)
        table_set(&request.renames, record_own_name(record, material), material->text);
    return request;
}

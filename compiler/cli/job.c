#include "job.h"

#include "base/paths.h"
#include "fingerprint.h"
#include "printer.h"
#include "request.h"
#include "worker_limits.h"

#include <stdlib.h>
#include <string.h>

/* Lasts from a worker's first job to its last. */
typedef struct Workshop {
    Table hashes; /* of the files that this worker has read, by path */
    oitc_cache *cache;
    bool started;
} Workshop;

typedef struct Job {
    Workshop *workshop;
    Arena arena;
    const Options *options;
    Folder folder;
    const Table *renames;
    Table own_names; /* of renamed materials, by their new ones */
    Record record;
    Table inputs;
    size_t largest_file;
} Job;

static void send_record(Job *job)
{
    channel_send(job->record.data, job->record.size);
    job->record.size = 0;
}

static void add_input(Job *job, const char *path, Fingerprint fingerprint)
{
    if (table_get(&job->inputs, path))
        return;
    table_set(&job->inputs, string_copy(&job->arena, path, strlen(path)), job);
    record_add(&job->record, ENTRY_INPUT, path, fingerprint);
    /* Should this input kill the worker, the watcher must still know of it. */
    if (job->options->watch)
        send_record(job);
}

/* The stamp is taken before the read, so an edit during the compile is seen by the next build. */
static int read_and_record(void *user, const char *path, char **data, size_t *size)
{
    Job *job = user;
    Fingerprint now = {.stamp = settled_stamp(path)};
    *data = NULL;
    *size = 0;
    int error = oitc_read_file(NULL, path, data, size);

    Table *hashes = &job->workshop->hashes;
    Fingerprint *known = table_get(hashes, path);
    if (!known) {
        known = ARENA_NEW(hashes->arena, Fingerprint);
        table_set(hashes, string_copy(hashes->arena, path, strlen(path)), known);
    }
    if (!error && *size > job->largest_file)
        job->largest_file = *size;
    bool is_same = !error && now.stamp && now.stamp == known->stamp;
    now.hash = is_same ? known->hash : hash_reading(error, *data, *size);
    /* The first sight is kept: the library's cache may go on serving those bytes. */
    if (!known->hash)
        *known = now;
    else if (known->hash != now.hash) /* it changed during the build: let no later one match it */
        now = (Fingerprint){.hash = ~now.hash};
    add_input(job, path, now);
    return error;
}

static void on_progress(void *user)
{
    const Job *job = user;
    restart_time_limit(job->options, job->largest_file);
}

static const char *rename_material(void *user, const char *name)
{
    Job *job = user;
    const char *new_name = table_get(job->renames, name);
    if (!new_name)
        return name;
    table_set(&job->own_names, new_name, string_copy(&job->arena, name, strlen(name)));
    return new_name;
}

static void add_error(Job *job, const char *message)
{
    record_add_text(&job->record, ENTRY_ERROR,
                    error_text(&job->arena, job->options->inputs.items[0], message));
}

static void add_diagnostics(Job *job, const oitc_result *result)
{
    static const EntryKind kinds[] = {
        [OITC_NOTE] = ENTRY_NOTE, [OITC_WARNING] = ENTRY_WARNING, [OITC_ERROR] = ENTRY_ERROR};
    bool has_error = false;
    for (int i = 0; i < result->diagnostic_count; i++) {
        const oitc_diagnostic *diagnostic = &result->diagnostics[i];
        record_add_text(&job->record, kinds[diagnostic->severity], diagnostic->text);
        has_error |= diagnostic->severity == OITC_ERROR;
    }
    if (!result->ok && !has_error)
        add_error(job, "it did not compile");
}

static void add_summary(Job *job, const oitc_material *material)
{
    const char *own_name = table_get(&job->own_names, material->name);
    record_add_text(&job->record, ENTRY_MATERIAL, material->name);
    if (own_name)
        record_add_text(&job->record, ENTRY_OWN_NAME, own_name);
    const char *line = string_format(&job->arena, "%s: %s", material->name, material->class_name);
    record_add_text(&job->record, ENTRY_SUMMARY, line);
    for (int i = 0; i < material->reason_count; i++)
        record_add_text(&job->record, ENTRY_REASON, material->reasons[i]);
}

/* As with `-o .` and a shader that includes "glass.h". */
static bool would_replace_an_input(Job *job, const oitc_result *result, const char *name)
{
    for (int i = 0; i < result->dependency_count; i++) {
        const char *path = result->dependencies[i];
        if (string_equals_any_case(path_name(path), name) &&
            stamp_at(path) == stamp_at(folder_file(&job->folder, name))) {
            add_error(job, string_format(&job->arena,
                                         "its output would replace its input %s; "
                                         "use another name or output folder",
                                         path));
            return true;
        }
    }
    return false;
}

static bool stage_file(Job *job, Stage stage, const oitc_file *file, Record *staged)
{
    const Folder *folder = &job->folder;
    int error = folder_stage(folder, stage, file, staged);
    if (error)
        add_error(job, folder_error_message(&job->arena, folder, file->name, error));
    return !error;
}

/* All of the files, or none. */
static void add_materials(Job *job, const oitc_result *result, Stage stage)
{
    Record staged = {.arena = &job->arena};
    Stage next = stage;
    for (int i = 0; i < result->material_count; i++) {
        const oitc_material *material = &result->materials[i];
        on_progress(job);
        for (int j = 0; j < material->file_count; j++, next.file++) {
            const oitc_file *file = &material->files[j];
            if (would_replace_an_input(job, result, file->name) ||
                !stage_file(job, next, file, &staged)) {
                folder_discard(&job->folder, stage, &staged);
                return;
            }
        }
    }
    if (staged.size > 0)
        text_append_bytes(&job->record, staged.data, staged.size);
    for (int i = 0; i < result->material_count; i++)
        add_summary(job, &result->materials[i]);
}

static oitc_result *compile(Job *job)
{
    oitc_desc desc = options_as_desc(job->options);
    desc.read_file = read_and_record;
    desc.progress = on_progress;
    desc.rename = rename_material;
    desc.user = job;
    desc.cache = job->workshop->cache;
    desc.files_are_stable = true; /* if one does change, the next build sees it */
    return oitc_compile(&desc);
}

static void run_job(Workshop *workshop, const Record *message)
{
    Job job = {.workshop = workshop, .arena = {.on_exhausted = message->arena->on_exhausted}};
    Request request = request_read(&job.arena, message);
    job.options = &request.options;
    job.renames = &request.renames;
    job.folder = folder_join(&job.arena, request.options.output, request.state_error);
    job.record.arena = job.inputs.arena = job.own_names.arena = &job.arena;
    if (!workshop->started) {
        limit_this_worker(job.options);
        workshop->cache = oitc_cache_create();
        workshop->started = true;
    }
    on_progress(&job);

    oitc_result *result = compile(&job);
    die_if_out_of_memory(result);
    /* These differ from the reads where the cache spared one. */
    for (int i = 0; i < result->dependency_count; i++) {
        const char *dependency = result->dependencies[i];
        add_input(&job, dependency, input_fingerprint(&workshop->hashes, dependency));
    }
    add_diagnostics(&job, result);
    add_materials(&job, result, request.stage);
    record_add_text(&job.record, ENTRY_END, "");
    send_record(&job);
    oitc_free(result);
    arena_free(&job.arena);
}

void serve_jobs(void)
{
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted))
        _Exit(EXIT_OUT_OF_MEMORY);
    Arena arena = {.on_exhausted = &on_exhausted};
    Workshop workshop = {.hashes = {.arena = &arena}};
    for (Record message = {.arena = &arena};; message.size = 0) {
        size_t checked = 0;
        do
            channel_receive(&message);
        while (!record_has_end(&message, &checked));
        run_job(&workshop, &message);
    }
}

#include "job.h"

#include "fingerprint.h"
#include "pool.h"
#include "printer.h"
#include "worker_limits.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct Job {
    Workshop *workshop;
    Arena arena;
    const char *path;
    const Table *renames;
    Table own_names; /* of renamed materials, by their new ones */
    Record record;
    Table inputs;
    size_t largest_file;
    int channel;
} Job;

/* Page faults are a fifth of a short run. This gives malloc a heap of huge pages that it keeps. */
static void prepare_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    enum { HUGE_PAGE = 2 << 20, HEAP = 12 * HUGE_PAGE };
    mallopt(M_MMAP_THRESHOLD, HEAP + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP);
    char *heap = malloc(HEAP);
    if (heap)
        madvise(heap + -(uintptr_t)heap % HUGE_PAGE, HEAP - HUGE_PAGE, MADV_HUGEPAGE);
    free(heap);
#endif
}

static void send_record(Job *job)
{
    pool_send(job->channel, job->record.data, job->record.size);
    job->record.size = 0;
}

static void add_input(Job *job, const char *path, Fingerprint fingerprint)
{
    if (table_get(&job->inputs, path))
        return;
    table_set(&job->inputs, string_copy(&job->arena, path, strlen(path)), job);
    record_add(&job->record, ENTRY_INPUT, path, fingerprint);
    /* Should this input kill the worker, the watcher must still know of it. */
    if (job->workshop->options->watch)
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
    restart_time_limit(job->workshop->options, job->largest_file);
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
    record_add_text(&job->record, ENTRY_ERROR, error_text(&job->arena, job->path, message));
}

static void add_diagnostics(Job *job, const oitc_result *result)
{
    static const EntryKind kinds[] = {
        [OITC_NOTE] = ENTRY_NOTE, [OITC_WARNING] = ENTRY_WARNING, [OITC_ERROR] = ENTRY_ERROR};
    bool has_error = false;
    for (int i = 0; i < result->diagnostic_count; i++) {
        const oitc_diagnostic *diagnostic = &result->diagnostics[i];
        if (string_equals(diagnostic->message, "out of memory"))
            die_of_memory_limit();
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
            stamp_at(AT_FDCWD, path) == stamp_at(job->workshop->folder->files, name)) {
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
    const Folder *folder = job->workshop->folder;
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
                folder_discard(job->workshop->folder, stage, &staged);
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
    const Options *options = job->workshop->options;
    return oitc_compile(&(oitc_desc){
        .path = job->path,
        .targets = options->targets,
        .techniques = options->techniques,
        .include_folders = options->include_folders.items,
        .include_folder_count = options->include_folders.count,
        .defines = options->defines.items,
        .define_count = options->defines.count,
        .rule_files = options->rule_files.items,
        .rule_file_count = options->rule_files.count,
        .read_file = read_and_record,
        .progress = on_progress,
        .user = job,
        .cache = job->workshop->cache,
        .files_are_stable = true, /* if one does change, the next build sees it */
        .warnings_are_errors = options->warnings_are_errors,
        .rename = rename_material,
    });
}

void job_run(Workshop *workshop, const char *path, const Table *renames, Stage stage, int channel)
{
    if (!workshop->started) {
        prepare_heap();
        limit_this_process(workshop->options);
        workshop->cache = oitc_cache_create();
        workshop->started = true;
    }
    Job job = {.workshop = workshop, .path = path, .renames = renames, .channel = channel};
    job.record.arena = job.inputs.arena = job.own_names.arena = &job.arena;
    on_progress(&job);

    oitc_result *result = compile(&job);
    /* These differ from the reads where the cache spared one. */
    for (int i = 0; i < result->dependency_count; i++) {
        const char *dependency = result->dependencies[i];
        add_input(&job, dependency, input_fingerprint(&workshop->hashes, dependency));
    }
    add_diagnostics(&job, result);
    add_materials(&job, result, stage);
    record_add_text(&job.record, ENTRY_END, "");
    send_record(&job);
    oitc_free(result);
    arena_free(&job.arena);
}

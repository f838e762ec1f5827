#include "build.h"

#include "base/paths.h"
#include "claims.h"
#include "depfile.h"
#include "fingerprint.h"
#include "job.h"
#include "leftovers.h"
#include "marks.h"
#include "pool.h"
#include "printer.h"
#include "request.h"
#include "stamp.h"
#include "system/process.h"
#include "worker_limits.h"

#include <string.h>

typedef struct Build {
    Arena *arena;
    const Options *options;
    uint64_t program; /* its stamp */
    bool only_news;
    Folder folder;
    Printer printer;
    Sources sources;
    Tasks tasks;
    ARRAY(Task *) by_precedence; /* the order in which tasks may choose their names */
    ARRAY(Task *) jobs;          /* the tasks that are not fresh, then those that were renamed */
    int first_job;               /* of those that the pool is running */
    Neighbours neighbours;
    Claims claims;
    Leftovers leftovers;
    int answered_count, settled_count, finished_count, failed_count;
    bool has_output, ok;
} Build;

static void fail_build(Build *build, const char *path, const char *message)
{
    print_error(&build->printer, error_text(build->arena, path, message));
    build->ok = false;
}

static void refuse_task(Build *build, Task *task, const char *why)
{
    folder_discard(&build->folder, task->stage, &task->record);
    task_fail(task, why);
    task->refused = true;
}

static void settle_names(Build *build, Task *task)
{
    const char *clash = claims_grant(&build->claims, task);
    task->state = TASK_SETTLED;
    if (clash) {
        refuse_task(build, task, clash);
    } else if (task->has_new_names) {
        folder_discard(&build->folder, task->stage, &task->record);
        task->state = TASK_RENAMING;
        task->fresh = false;
        ARRAY_PUSH(build->arena, build->jobs, task);
    }
}

static void rescue_edits(Build *build, const Record *before, const Record *record)
{
    Arena *arena = build->arena;
    Strings names = folder_rescue_edits(&build->folder, before, record);
    for (int i = 0; i < names.count; i++)
        print_note(&build->printer, path_inside(arena, build->folder.path, names.items[i]),
                   string_format(arena,
                                 "it was edited, and is written again; the edited file is in %s",
                                 path_inside(arena, build->folder.path, EDITED_FOLDER)));
}

static void commit(Build *build, Task *task)
{
    rescue_edits(build, &task->before, &task->record);
    const char *name = NULL;
    int error = folder_commit(&build->folder, task->stage, &task->record, &name);
    if (error)
        refuse_task(build, task, folder_error_message(build->arena, &build->folder, name, error));
    else
        leftovers_add_task(&build->leftovers, task);
}

static void finish_task(Build *build, Task *task)
{
    if (!task->fresh && !task->refused)
        commit(build, task);
    build->has_output |= !task->refused && record_find(&task->record, NULL, ENTRY_OUTPUT);
    build->failed_count += task->failed;
    if (task->fresh && !task->failed && build->only_news)
        return;
    print_diagnostics(&build->printer, task->path, &task->record);
    if (task->refused)
        return;
    /* Even a quiet build says once what a program must now include. */
    bool is_first_with_stamp = build->options->stamp && !build->only_news;
    if (!build->options->quiet || task->has_new_names || is_first_with_stamp)
        print_renames(&build->printer, task->path, &task->record);
    print_materials(&build->printer, &task->record);
}

static void finish_ready_tasks(Build *build)
{
    for (; build->settled_count < build->tasks.count; build->settled_count++) {
        Task *task = build->by_precedence.items[build->settled_count];
        if (task->state == TASK_WAITING || !claims_are_known(&build->claims, task))
            break;
        settle_names(build, task);
    }
    for (; build->finished_count < build->tasks.count; build->finished_count++) {
        Task *task = &build->tasks.items[build->finished_count];
        if (task->state != TASK_SETTLED)
            break;
        finish_task(build, task);
    }
}

static void describe_job(void *user, int job, int worker, Record *request)
{
    Build *build = user;
    Stage stage = {worker, build->first_job + job, 0};
    request_write(request, build->options, &build->folder, build->jobs.items[stage.job], stage);
}

static void take_answer(void *user, int job, int worker, const Record *answer, WorkerEnd end)
{
    Build *build = user;
    Stage stage = {worker, build->first_job + job, 0};
    Task *task = build->jobs.items[stage.job];
    task->stage = stage;
    task_start_record(task);
    if (record_find(answer, NULL, ENTRY_END)) {
        text_append_bytes(&task->record, answer->data, answer->size);
        task->failed = record_find(answer, NULL, ENTRY_ERROR) != NULL;
    } else {
        EACH_ENTRY (input, answer, ENTRY_INPUT)
            record_add(&task->record, ENTRY_INPUT, input->text, input->fingerprint);
        task_fail(task, describe_death(build->arena, build->options, end));
    }
    if (task->state == TASK_RENAMING && !claims_are_kept(&build->claims, task))
        refuse_task(build, task, "it changed during the build; build again");
    task->state = task->state == TASK_RENAMING ? TASK_SETTLED : TASK_ANSWERED;
    finish_ready_tasks(build);
    print_progress(&build->printer, ++build->answered_count, build->jobs.count);
}

/* Runs the jobs that are queued. Returns 0, or why no worker started. */
static int run_jobs(Build *build)
{
    int count = build->jobs.count - build->first_job,
        most = build->options->jobs ? build->options->jobs : core_count();
    PoolDesc pool = {
        .workers = count < most ? count : most,
        .jobs = count,
        .user = build,
        .serve = serve_jobs,
        .describe = describe_job,
        .done = take_answer,
    };
    int error = pool_run(build->arena, &pool);
    build->first_job += count;
    return error;
}

/* A model's materials can be renamed, so .mat files choose first. */
static void queue_tasks(Build *build)
{
    for (int models = 0; models <= 1; models++) {
        for (int i = 0; i < build->tasks.count; i++) {
            Task *task = &build->tasks.items[i];
            if (path_is_model(task->path) != models)
                continue;
            ARRAY_PUSH(build->arena, build->by_precedence, task);
            if (!task->fresh)
                ARRAY_PUSH(build->arena, build->jobs, task);
        }
    }
}

static void remove_leftovers(Build *build)
{
    leftovers_remove(&build->leftovers);
    const Strings *edited = &build->leftovers.edited;
    for (int i = 0; i < edited->count && !build->options->quiet; i++)
        print_note(&build->printer, path_inside(build->arena, build->folder.path, edited->items[i]),
                   "no material gives this file any more, but it was edited, so it stays");
}

static void run_tasks(Build *build)
{
    build->neighbours =
        (Neighbours){.arena = build->arena,
                     .folder = &build->folder,
                     .sources = &build->sources,
                     .tasks = &build->tasks,
                     .stamp = stamp_for_records(build->arena, build->options, &build->folder)};
    build->claims = claims_start(&build->neighbours);
    build->leftovers.neighbours = &build->neighbours;
    queue_tasks(build);
    finish_ready_tasks(build);
    int error = 0;
    while (!error && build->first_job < build->jobs.count)
        error = run_jobs(build);
    if (error)
        fail_build(build, "oitc",
                   string_format(build->arena, "cannot start a worker: %s", strerror(error)));
    else
        remove_leftovers(build);
}

/* The same program would make the same files. */
static bool is_runtime_fresh(const Build *build, const Record *before, uint64_t settings)
{
    const Entry *earlier = record_find(before, NULL, ENTRY_SETTINGS);
    if (!earlier || earlier->fingerprint.hash != settings)
        return false;
    EACH_ENTRY (output, before, ENTRY_OUTPUT)
        if (stamp_at(folder_file(&build->folder, output->text)) != output->fingerprint.stamp)
            return false;
    return true;
}

static void write_runtime(Build *build)
{
    const Stage first = {.job = build->jobs.count};
    Record before = record_load(build->arena, folder_state_file(&build->folder, "runtime"));
    uint64_t settings = build->program + build->options->techniques;
    if (is_runtime_fresh(build, &before, settings))
        return;
    Record record = {.arena = build->arena};
    record_add(&record, ENTRY_SETTINGS, "", (Fingerprint){.hash = settings});
    int count = 0, error = 0;
    const oitc_file *files = oitc_runtime_files_for(build->options->techniques, &count);
    if (count == 0)
        arena_give_up(build->arena);
    const char *name = NULL;
    for (Stage stage = first; stage.file < count && !error; stage.file++) {
        oitc_file file = mark_runtime_file(build->arena, files[stage.file]);
        name = file.name;
        error = folder_stage(&build->folder, stage, &file, &record);
    }
    if (!error) {
        rescue_edits(build, &before, &record);
        error = folder_commit(&build->folder, first, &record, &name);
    }
    if (error)
        fail_build(build, "oitc", folder_error_message(build->arena, &build->folder, name, error));
    else if (!before.data || before.size != record.size ||
             memcmp(before.data, record.data, record.size) != 0)
        record_save(&record, folder_state_file(&build->folder, "runtime"));
}

static void conclude(Build *build)
{
    const Options *options = build->options;
    if (build->has_output)
        write_runtime(build);
    if (build->failed_count > 0) {
        build->ok = false;
        if (build->tasks.count > 1)
            print_error(&build->printer, string_format(build->arena, "oitc: %d of %d files failed",
                                                       build->failed_count, build->tasks.count));
    }
    if (build->ok && options->depfile) {
        const char *problem = depfile_write(build->arena, options, &build->sources, &build->tasks);
        if (problem)
            fail_build(build, options->depfile, problem);
    }
    if (build->ok && options->stamp) {
        const char *problem = stamp_write(build->arena, options->stamp, &build->tasks);
        if (problem)
            fail_build(build, options->stamp, problem);
    }
}

BuildResult build_all(Arena *arena, const Options *options, uint64_t program, bool only_news)
{
    Sources sources = sources_find(arena, &options->inputs);
    Build build = {
        .arena = arena,
        .options = options,
        .program = program,
        .only_news = only_news || (options->stamp && stamp_at(options->stamp)),
        .sources = sources,
        .printer = printer_start(arena, options),
        .ok = sources.errors.count == 0,
    };
    for (int i = 0; i < sources.errors.count; i++)
        print_error(&build.printer, sources.errors.items[i]);

    int error = folder_open(&build.folder, arena, options->output);
    if (error) {
        fail_build(&build, options->output,
                   string_format(arena, "cannot use it as the output folder: %s", strerror(error)));
    } else {
        build.tasks = tasks_plan(arena, options, program, &build.folder, &sources);
        run_tasks(&build);
        conclude(&build);
        folder_close(&build.folder);
    }
    printer_finish(&build.printer);
    return (BuildResult){build.ok, sources, build.tasks};
}

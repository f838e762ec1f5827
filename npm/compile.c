/* The C side of compile(): one file, with the command's options and limits, and nothing written. */
#include "cli/marks.h"
#include "cli/printer.h"
#include "cli/worker_limits.h"

#include <stdlib.h>

/* serve.js collects the result from these. Reasons and files belong to the latest material. */
void give_material(const char *name, const char *class_name);
void give_reason(const char *reason);
void give_file(bool is_runtime, const char *name, const char *bytes, size_t size);
void give_dependency(const char *path);
void give_diagnostic(oitc_severity severity, const char *path, int line, int column,
                     const char *message, const char *text);

typedef struct Call {
    Options options;
    size_t largest_file;
} Call;

static int read_and_measure(void *user, const char *path, char **data, size_t *size)
{
    Call *call = user;
    int error = oitc_read_file(NULL, path, data, size);
    if (!error && *size > call->largest_file)
        call->largest_file = *size;
    return error;
}

static void on_progress(void *user)
{
    const Call *call = user;
    restart_time_limit(&call->options, call->largest_file);
}

static void give_result(const oitc_result *result)
{
    for (int i = 0; i < result->material_count; i++) {
        const oitc_material *material = &result->materials[i];
        give_material(material->name, material->class_name);
        for (int j = 0; j < material->reason_count; j++)
            give_reason(material->reasons[j]);
        for (int j = 0; j < material->file_count; j++) {
            oitc_file file = material->files[j];
            give_file(false, file.name, file.bytes.data, file.bytes.size);
        }
    }
    for (int i = 0; i < result->diagnostic_count; i++) {
        oitc_diagnostic said = result->diagnostics[i];
        give_diagnostic(said.severity, said.path, said.line, said.column, said.message, said.text);
    }
    for (int i = 0; i < result->dependency_count; i++)
        give_dependency(result->dependencies[i]);
}

static void give_runtime(Arena *arena, unsigned techniques)
{
    int count = 0;
    const oitc_file *files = oitc_runtime_files_for(techniques, &count);
    if (count == 0)
        _Exit(EXIT_OUT_OF_MEMORY);
    for (int i = 0; i < count; i++) {
        oitc_file file = mark_runtime_file(arena, files[i]);
        give_file(true, file.name, file.bytes.data, file.bytes.size);
    }
}

/* Returns the command's exit status. */
int compile_one(const char *const *arguments)
{
    Arena arena = {0};
    Call call = {.options = options_parse(&arena, arguments)};
    limit_this_worker(&call.options);
    on_progress(&call);
    oitc_desc desc = options_as_desc(&call.options);
    desc.read_file = read_and_measure;
    desc.progress = on_progress;
    desc.user = &call;
    oitc_result *result = oitc_compile(&desc);
    die_if_out_of_memory(result);
    give_result(result);
    if (result->material_count > 0)
        give_runtime(&arena, desc.techniques);
    int status = result->ok ? EXIT_SUCCESS : EXIT_FAILURE;
    oitc_free(result);
    arena_free(&arena);
    return status;
}

/* For a new worker to say why compile_one ended the one before it with this status. */
int explain_death(const char *const *arguments, int status)
{
    Arena arena = {0};
    Options options = options_parse(&arena, arguments);
    const char *path = options.inputs.items[0];
    const char *message = describe_death(&arena, &options, (WorkerEnd){.status = status});
    give_diagnostic(OITC_ERROR, path, 0, 0, message, error_text(&arena, path, message));
    give_dependency(path);
    arena_free(&arena);
    return EXIT_FAILURE;
}

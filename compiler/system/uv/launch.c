#include "system/uv/launch.h"
#include "system/process.h"

static void on_end(uv_process_t *process, int64_t status, int signal_number)
{
    Worker *worker = process->data;
    worker->end = worker_end(status, signal_number);
    worker->has_ended = true;
    uv_close((uv_handle_t *)process, forget_handle);
}

int launch_worker(Workers *workers, Worker *worker)
{
    Strings program = program_files(worker->inbox.arena);
    if (program.count == 0)
        return UV_ENOENT;
    /* The last is worker_channel. */
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
         .data.stream = (uv_stream_t *)&worker->pipe}};
    uv_process_options_t options = {.file = program.items[0],
                                    .args = (char *[]){"oitc", WORKER_ARGUMENT, NULL},
                                    .exit_cb = on_end,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams),
                                    .flags = UV_PROCESS_WINDOWS_HIDE};
    int result = uv_spawn(&workers->loop, &worker->process, &options);
    worker->process.data = worker;
    if (result < 0)
        uv_close((uv_handle_t *)&worker->process, forget_handle);
    return result;
}

void await_worker(Workers *workers, Worker *worker)
{
    while (!worker->has_ended)
        uv_run(&workers->loop, UV_RUN_ONCE);
}

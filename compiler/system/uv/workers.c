#include "system/uv/errors.h"
#include "system/uv/launch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 1 << 16 };

uv_file worker_channel = 3;

Workers *workers_create(Arena *arena, int count, void (*serve)(void))
{
    Workers *workers = ARENA_NEW(arena, Workers);
    workers->serve = serve;
    workers->count = count;
    workers->items = ARENA_ARRAY(arena, Worker, count);
    for (int i = 0; i < count; i++)
        workers->items[i].inbox.arena = arena;
    if (uv_loop_init(&workers->loop) != 0)
        arena_give_up(arena);
    return workers;
}

/* Also lets libuv finish with the worker's handles, so that they can be used again. */
static void reap(Workers *workers, Worker *worker)
{
    if (worker->is_launched)
        await_worker(workers, worker);
    worker->is_launched = false;
    while (worker->pipe.data || worker->process.data)
        uv_run(&workers->loop, UV_RUN_ONCE);
}

void workers_destroy(Workers *workers)
{
    for (int i = 0; i < workers->count; i++)
        reap(workers, &workers->items[i]);
    uv_loop_close(&workers->loop);
}

static void lend_buffer(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Worker *worker = pipe->data;
    *buffer = uv_buf_init(text_reserve(&worker->inbox, READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    Worker *worker = pipe->data;
    if (count >= 0) {
        worker->inbox.size += (size_t)count;
    } else {
        worker->is_silent = true;
        uv_read_stop(pipe);
    }
}

int workers_start(Workers *workers, int index)
{
    Worker *worker = &workers->items[index];
    *worker = (Worker){.inbox = worker->inbox};
    uv_pipe_init(&workers->loop, &worker->pipe, false);
    worker->pipe.data = worker;
    int result = launch_worker(workers, worker);
    if (result < 0) {
        workers_dismiss(workers, index);
        reap(workers, worker);
        return errno_of(result);
    }
    worker->is_launched = worker->is_heard = true;
    worker->is_silent = uv_read_start((uv_stream_t *)&worker->pipe, lend_buffer, on_read) < 0;
    return 0;
}

static void on_sent(uv_write_t *request, int result)
{
    (void)result;
    free(request);
}

void workers_send(Workers *workers, int index, const char *bytes, size_t size)
{
    Worker *worker = &workers->items[index];
    uv_write_t *request = malloc(sizeof *request + size);
    if (!request)
        arena_give_up(worker->inbox.arena);
    uv_buf_t copy = uv_buf_init(memcpy(request + 1, bytes, size), (unsigned)size);
    if (uv_write(request, (uv_stream_t *)&worker->pipe, &copy, 1, on_sent) < 0) {
        free(request);
        worker->is_silent = true;
    }
}

void forget_handle(uv_handle_t *handle)
{
    handle->data = NULL;
}

void workers_dismiss(Workers *workers, int index)
{
    workers->items[index].is_heard = false;
    uv_close((uv_handle_t *)&workers->items[index].pipe, forget_handle);
}

WorkerNews workers_wait(Workers *workers)
{
    for (;; uv_run(&workers->loop, UV_RUN_ONCE)) {
        for (int index = 0; index < workers->count; index++) {
            Worker *worker = &workers->items[index];
            size_t size = worker->inbox.size;
            worker->inbox.size = 0;
            if (worker->is_heard && size > 0)
                return (WorkerNews){index, worker->inbox.data, size, {0}};
            if (worker->is_heard && worker->is_silent) {
                workers_dismiss(workers, index);
                reap(workers, worker);
                return (WorkerNews){.index = index, .end = worker->end};
            }
        }
    }
}

WorkerEnd worker_end(int64_t status, int signal_number)
{
#ifndef _WIN32
    if (signal_number == SIGPROF)
        return (WorkerEnd){.status = EXIT_OUT_OF_TIME};
    if (signal_number == SIGSEGV || signal_number == SIGBUS)
        return (WorkerEnd){.status = EXIT_CRASHED};
    if (signal_number)
        return (WorkerEnd){.signal = strsignal(signal_number)};
#endif
    (void)signal_number;
    return (WorkerEnd){.status = (int)status};
}

void channel_receive(Text *inbox)
{
    uv_fs_t request;
    uv_buf_t room = uv_buf_init(text_reserve(inbox, READ_BYTES), READ_BYTES);
    int count = uv_fs_read(NULL, &request, worker_channel, &room, 1, -1, NULL);
    if (count <= 0)
        _Exit(EXIT_SUCCESS);
    inbox->size += (size_t)count;
    uv_fs_req_cleanup(&request);
}

void channel_send(const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(size - done));
        int count = uv_fs_write(NULL, &request, worker_channel, &rest, 1, -1, NULL);
        if (count < 0)
            _Exit(EXIT_FAILURE);
        done += (size_t)count;
        uv_fs_req_cleanup(&request);
    }
}

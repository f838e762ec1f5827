/* How a worker's process begins and ends: by fork on Linux, else as a new run of the program. */
#ifndef OITC_SYSTEM_UV_LAUNCH_H
#define OITC_SYSTEM_UV_LAUNCH_H

#include "system/workers.h"

#include <uv.h>

typedef struct Worker {
    uv_pipe_t pipe;
    uv_process_t process;
    Text inbox;
    bool is_launched; /* and its end has not been awaited */
    bool is_heard;    /* workers_wait gives news of it */
    bool is_silent;   /* it has closed its side of the channel */
    bool has_ended;
    WorkerEnd end;
} Worker;

struct Workers {
    uv_loop_t loop;
    void (*serve)(void);
    int count;
    Worker *items;
};

/* In a worker, the descriptor of its channel. */
extern uv_file worker_channel;

/* Starts the process, and connects `pipe` to it. Returns libuv's result. */
int launch_worker(Workers *workers, Worker *worker);

/* Waits for the process, and fills `end` in with worker_end(). */
void await_worker(Workers *workers, Worker *worker);

WorkerEnd worker_end(int64_t status, int signal_number);

/* For uv_close. A handle's `data` is its worker until libuv has finished with it. */
void forget_handle(uv_handle_t *handle);

#endif

/* A fork spares each worker the loading of the program and its libraries. */
#include "system/uv/launch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become_worker(const Workers *workers, int channel)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A worker sees its channel close only once nobody holds the other end. */
    for (int i = 0; i < workers->count; i++) {
        const uv_handle_t *pipe = (const uv_handle_t *)&workers->items[i].pipe;
        int other_end;
        if (pipe->data && uv_fileno(pipe, &other_end) == 0)
            close(other_end);
    }
    worker_channel = channel;
    workers->serve();
    _exit(EXIT_SUCCESS);
}

int launch_worker(Workers *workers, Worker *worker)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return -errno;
    uv_pipe_open(&worker->pipe, ends[0]);
    signal(SIGCHLD, SIG_DFL); /* a caller that ignores it would hide why a worker died */
    fflush(NULL);
    worker->process.pid = fork();
    if (worker->process.pid == 0)
        become_worker(workers, ends[1]);
    int result = worker->process.pid < 0 ? -errno : 0;
    close(ends[1]);
    return result;
}

void await_worker(Workers *workers, Worker *worker)
{
    (void)workers;
    int status = 0;
    waitpid(worker->process.pid, &status, 0);
    worker->end =
        WIFEXITED(status) ? worker_end(WEXITSTATUS(status), 0) : worker_end(0, WTERMSIG(status));
}

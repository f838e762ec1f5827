#include "system/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

static sigset_t signals_before;
static int locked_folder = -1;

void prepare_process(void)
{
    /* Were a standard stream closed, a folder or a socket would take its number. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void hold_interrupts(void)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &signals_before);
}

void release_interrupts(void)
{
    pthread_sigmask(SIG_SETMASK, &signals_before, NULL);
}

/* Forked workers inherit it, so it outlasts a killed build for as long as they might write. */
void lock_folder(Arena *arena, const char *path)
{
    (void)arena;
    locked_folder = open(path, O_RDONLY | O_DIRECTORY);
    flock(locked_folder, LOCK_EX);
}

void unlock_folder(void)
{
    close(locked_folder);
}

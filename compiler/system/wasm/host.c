/* As WebAssembly, oitc imports most of system/'s functions, by their own names, from the JavaScript
 * in npm/. Here are those that take or give a struct, and those with nothing to do. */
#include "system/files.h"
#include "system/process.h"
#include "system/watch.h"
#include "system/workers.h"

/* Each of these puts its bytes into the arena or the text. */
const char *host_program_path(Arena *arena);
int host_wait_for_worker(Text *inbox, int *status);

/* For folder_read to call. */
void add_folder_entry(Arena *arena, FolderEntries *entries, const char *name, bool is_regular)
{
    ARRAY_PUSH(arena, *entries, (FolderEntry){name, is_regular});
}

void prepare_process(void)
{
}

Strings program_files(Arena *arena)
{
    Strings files = {0};
    ARRAY_PUSH(arena, files, host_program_path(arena));
    return files;
}

/* Node runs a signal's handler only between tasks, and a whole build is one task. */
void hold_interrupts(void)
{
}

void release_interrupts(void)
{
}

struct Workers {
    Text inbox;
};

Workers *workers_create(Arena *arena, int count, void (*serve)(void))
{
    (void)count, (void)serve;
    Workers *workers = ARENA_NEW(arena, Workers);
    workers->inbox.arena = arena;
    return workers;
}

void workers_destroy(Workers *workers)
{
    (void)workers;
}

WorkerNews workers_wait(Workers *workers)
{
    WorkerNews news = {0};
    workers->inbox.size = 0;
    news.index = host_wait_for_worker(&workers->inbox, &news.end.status);
    news.bytes = workers->inbox.data;
    news.size = workers->inbox.size;
    return news;
}

/* For the same reason no event of Node's can arrive, so after a pause anything may have changed. */
struct Watch {
    int path_count;
};

Watch *watch_create(Arena *arena)
{
    return ARENA_NEW(arena, Watch);
}

void watch_destroy(Watch *watch)
{
    (void)watch;
}

void watch_add(Watch *watch, const Strings *paths)
{
    watch->path_count += paths->count;
}

bool watch_wait(Watch *watch, int milliseconds)
{
    int pause = watch_interval(watch->path_count);
    sleep_milliseconds(pause < milliseconds ? pause : milliseconds);
    return true;
}

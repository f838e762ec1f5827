#include "system/watch.h"

#include "base/table.h"
#include "base/text.h"
#include "system/process.h"

#include <string.h>
#include <uv.h>

enum { LONGEST_FIRST_LOOK_MS = 2000 };

struct Watch {
    Table polls;       /* by path */
    void *being_added; /* the `data` of the polls that watch_add is starting */
    bool has_changed, is_due;
    uv_loop_t loop;
    uv_timer_t timer;
};

Watch *watch_create(Arena *arena)
{
    Watch *watch = ARENA_NEW(arena, Watch);
    watch->polls.arena = arena;
    if (uv_loop_init(&watch->loop) != 0)
        arena_give_up(arena);
    watch->loop.data = watch;
    uv_timer_init(&watch->loop, &watch->timer);
    return watch;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

void watch_destroy(Watch *watch)
{
    uv_walk(&watch->loop, close_handle, NULL);
    uv_run(&watch->loop, UV_RUN_DEFAULT);
    uv_loop_close(&watch->loop);
}

static void on_change(uv_fs_poll_t *poll, int result, const uv_stat_t *old, const uv_stat_t *now)
{
    (void)old, (void)now;
    Watch *watch = poll->loop->data;
    /* libuv also calls for a path that is missing from the start. */
    watch->has_changed |= result == 0 || poll->data != watch->being_added;
}

static void on_due(uv_timer_t *timer)
{
    Watch *watch = timer->loop->data;
    watch->is_due = true;
    uv_stop(timer->loop);
}

static void run_until(Watch *watch, bool (*is_done)(const Watch *watch), int milliseconds)
{
    watch->is_due = false;
    uv_update_time(&watch->loop);
    uv_timer_start(&watch->timer, on_due, (uint64_t)milliseconds, 0);
    while (!is_done(watch) && !watch->is_due)
        uv_run(&watch->loop, UV_RUN_ONCE);
    uv_timer_stop(&watch->timer);
}

static bool has_seen_all(const Watch *watch)
{
    return watch->loop.active_reqs.count == 0;
}

static bool has_changed(const Watch *watch)
{
    return watch->has_changed;
}

void watch_add(Watch *watch, const Strings *paths)
{
    Arena *arena = watch->polls.arena;
    unsigned interval = (unsigned)watch_interval(paths->count);
    watch->being_added = arena_allocate(arena, 1);
    hold_interrupts(); /* libuv's threads start here, and must never take a signal */
    for (int i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (table_get(&watch->polls, path))
            continue;
        uv_fs_poll_t *poll = ARENA_NEW(arena, uv_fs_poll_t);
        table_set(&watch->polls, string_copy(arena, path, strlen(path)), poll);
        uv_fs_poll_init(&watch->loop, poll);
        poll->data = watch->being_added;
        uv_fs_poll_start(poll, on_change, path, interval);
    }
    release_interrupts();
    /* A change counts only from the first look on. */
    run_until(watch, has_seen_all, LONGEST_FIRST_LOOK_MS);
    watch->being_added = NULL;
}

bool watch_wait(Watch *watch, int milliseconds)
{
    run_until(watch, has_changed, milliseconds);
    bool changed = watch->has_changed;
    watch->has_changed = false;
    return changed;
}

void sleep_milliseconds(int milliseconds)
{
    uv_sleep((unsigned)milliseconds);
}

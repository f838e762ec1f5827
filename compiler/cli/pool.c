#include "pool.h"

typedef struct Seat {
    bool is_taken; /* by a running worker */
    int job;
    Record answer;
    size_t checked; /* as for record_has_end */
} Seat;

typedef struct Pool {
    const PoolDesc *desc;
    Workers *workers;
    Seat *seats;
    Record request;
    int next_job, running;
    int error;
} Pool;

static void set_taken(Pool *pool, int index, bool is_taken)
{
    pool->seats[index].is_taken = is_taken;
    pool->running += is_taken ? 1 : -1;
}

/* Starts the worker if need be; dismisses it if no job is left. */
static void hand_out(Pool *pool, int index)
{
    Seat *seat = &pool->seats[index];
    if (pool->next_job == pool->desc->jobs) {
        if (seat->is_taken) {
            workers_dismiss(pool->workers, index);
            set_taken(pool, index, false);
        }
        return;
    }
    if (!seat->is_taken) {
        pool->error = workers_start(pool->workers, index);
        if (pool->error)
            return;
        set_taken(pool, index, true);
    }
    seat->job = pool->next_job++;
    pool->request.size = 0;
    pool->desc->describe(pool->desc->user, seat->job, index, &pool->request);
    workers_send(pool->workers, index, pool->request.data, pool->request.size);
}

static void receive(Pool *pool, WorkerNews news)
{
    Seat *seat = &pool->seats[news.index];
    if (news.size > 0) {
        text_append_bytes(&seat->answer, news.bytes, news.size);
        if (!record_has_end(&seat->answer, &seat->checked))
            return;
    } else {
        set_taken(pool, news.index, false);
        seat->answer.size = seat->checked;
    }
    int job = seat->job;
    hand_out(pool, news.index); /* first, so that the worker runs while we store its answer */
    pool->desc->done(pool->desc->user, job, news.index, &seat->answer, news.end);
    seat->answer.size = seat->checked = 0;
}

int pool_run(Arena *arena, const PoolDesc *desc)
{
    Pool pool = {
        .desc = desc,
        .workers = workers_create(arena, desc->workers, desc->serve),
        .seats = ARENA_ARRAY(arena, Seat, desc->workers),
        .request = {.arena = arena},
    };
    for (int i = 0; i < desc->workers; i++) {
        pool.seats[i].answer.arena = arena;
        hand_out(&pool, i);
    }
    while (pool.running > 0)
        receive(&pool, workers_wait(pool.workers));
    workers_destroy(pool.workers);
    return pool.next_job < desc->jobs ? pool.error : 0;
}

#include "build.h"
#include "fingerprint.h"
#include "job.h"
#include "system/process.h"
#include "system/workers.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>

static bool build_and_watch(const Options *options, jmp_buf *on_exhausted)
{
    uint64_t program = program_stamp();
    for (bool again = false;; again = true) {
        Arena arena = {.on_exhausted = on_exhausted};
        BuildResult result = build_all(&arena, options, program, again);
        if (options->watch)
            wait_for_change(&arena, options, &result);
        arena_free(&arena);
        if (!options->watch)
            return result.ok;
    }
}

int main(int count, char **arguments)
{
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        fputs("oitc: error: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    prepare_process();
    if (count == 2 && string_equals(arguments[1], WORKER_ARGUMENT))
        serve_jobs();

    Arena arena = {.on_exhausted = &on_exhausted};
    Options options = options_parse(&arena, (const char *const *)arguments + (count > 0));
    bool ok = build_and_watch(&options, &on_exhausted);
    arena_free(&arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "watch.h"

#include "fingerprint.h"
#include "system/watch.h"

#include <stdio.h>

enum {
    LONGEST_PAUSE_MS = 4000, /* a file system with a coarse clock may hide a change from a watch */
    SETTLE_MS = 30           /* for the steps of one save */
};

typedef struct Inputs {
    const Options *options;
    const Sources *sources;
    ARRAY(Entry *) files;
    uint64_t output_stamp;
} Inputs;

static bool sources_differ(const Sources *a, const Sources *b)
{
    if (a->files.count != b->files.count || a->errors.count != b->errors.count)
        return true;
    for (int i = 0; i < a->files.count; i++)
        if (!string_equals(a->files.items[i].path, b->files.items[i].path))
            return true;
    return false;
}

/* By contents, so that a file which was only touched starts no build. */
static bool have_changed(Arena *arena, const Inputs *inputs)
{
    Arena scratch = {.on_exhausted = arena->on_exhausted};
    Table known = {.arena = &scratch};
    Sources sources = sources_find(&scratch, &inputs->options->inputs);
    bool changed = sources_differ(&sources, inputs->sources) ||
                   stamp_at(inputs->options->output) != inputs->output_stamp;
    for (int i = 0; i < inputs->files.count && !changed; i++)
        changed = !input_is_unchanged(&known, inputs->files.items[i]);
    arena_free(&scratch);
    return changed;
}

/* Each once, unless tasks saw different contents. */
static void collect_files(Arena *arena, Inputs *inputs, const Tasks *tasks)
{
    Table seen = {.arena = arena};
    for (int i = 0; i < tasks->count; i++) {
        EACH_ENTRY (input, &tasks->items[i].record, ENTRY_INPUT) {
            const Entry *twin = table_get(&seen, input->text);
            if (twin && twin->fingerprint.hash == input->fingerprint.hash)
                continue;
            table_set(&seen, input->text, input);
            ARRAY_PUSH(arena, inputs->files, input);
        }
    }
}

static Strings paths_to_watch(Arena *arena, const Inputs *inputs)
{
    Strings paths = {0};
    ARRAY_PUSH(arena, paths, inputs->options->output);
    for (int i = 0; i < inputs->options->inputs.count; i++)
        ARRAY_PUSH(arena, paths, inputs->options->inputs.items[i]);
    for (int i = 0; i < inputs->sources->folders.count; i++)
        ARRAY_PUSH(arena, paths, inputs->sources->folders.items[i]);
    for (int i = 0; i < inputs->files.count; i++)
        ARRAY_PUSH(arena, paths, inputs->files.items[i]->text);
    return paths;
}

void wait_for_change(Arena *arena, const Options *options, const BuildResult *last)
{
    Inputs inputs = {options, &last->sources, .output_stamp = stamp_at(options->output)};
    collect_files(arena, &inputs, &last->tasks);
    Watch *watch = watch_create(arena);
    Strings paths = paths_to_watch(arena, &inputs);
    watch_add(watch, &paths);
    if (!options->quiet)
        fputs("oitc: watching for changes\n", stderr);
    fflush(stderr);
    while (!have_changed(arena, &inputs))
        watch_wait(watch, LONGEST_PAUSE_MS);
    watch_destroy(watch);
    sleep_milliseconds(SETTLE_MS);
}

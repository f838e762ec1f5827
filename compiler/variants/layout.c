#include "variants/layout.h"

#include "base/limits.h"

#include <string.h>

enum { MOST_LOCATIONS = 64 };

/* The stock vertex shader's. Any shader gets these where they are free, so one mesh serves all. */
static const char *const usual_attributes[] = {"a_position", "a_normal", "a_uv", "a_color"};

static bool merge_variables(Session *session, const Variables *from, Variables *merged,
                            Table *indices)
{
    for (int i = 0; i < from->count; i++) {
        const Variable *variable = &from->items[i];
        const int *index = table_get(indices, variable->name);
        if (!index) {
            table_set(indices, variable->name,
                      arena_copy(session->arena, &merged->count, sizeof(int)));
            ARRAY_PUSH(session->arena, *merged, *variable);
            continue;
        }
        Variable *same = &merged->items[*index];
        if (same->type != variable->type || same->is_array != variable->is_array ||
            same->location != variable->location ||
            !string_equals(same->glsl_name, variable->glsl_name))
            return report_error(
                session, variable->place,
                "'%s' must have the same type and location under every combination of options",
                variable->name);
        if (!merge_binding(session, variable->name, variable->place, variable->binding,
                           &same->binding))
            return false;
        same->count = variable->count > same->count ? variable->count : same->count;
        same->used |= variable->used;
    }
    return merged->count <= LIMIT_UNIFORMS ||
           report_error(session, merged->items[LIMIT_UNIFORMS].place,
                        "over the limit of %d uniforms", LIMIT_UNIFORMS);
}

static bool take_locations(bool *taken, Variable *attribute, int location)
{
    int size = attribute->type->columns * attribute->count;
    if (location + size > MOST_LOCATIONS || memchr(taken + location, true, (size_t)size))
        return false;
    memset(taken + location, true, (size_t)size);
    attribute->location = location;
    return true;
}

/* An attribute that nothing reads gets no location, since a device has few. */
static bool place_attributes(Session *session, Variables *attributes)
{
    bool taken[MOST_LOCATIONS] = {false};
    int kept = 0;
    for (int i = 0; i < attributes->count; i++)
        if (attributes->items[i].used || attributes->items[i].location >= 0)
            attributes->items[kept++] = attributes->items[i];
    attributes->count = kept;
    for (int i = 0; i < kept; i++)
        if (attributes->items[i].location >= 0)
            take_locations(taken, &attributes->items[i], attributes->items[i].location);
    for (int i = 0; i < kept; i++) {
        Variable *attribute = &attributes->items[i];
        for (int usual = 0; attribute->location < 0 && usual < COUNT_OF(usual_attributes); usual++)
            if (string_equals(attribute->name, usual_attributes[usual]))
                take_locations(taken, attribute, usual);
    }
    for (int i = 0; i < kept; i++) {
        Variable *attribute = &attributes->items[i];
        for (int location = 0; attribute->location < 0 && location < MOST_LOCATIONS; location++)
            take_locations(taken, attribute, location);
        if (attribute->location < 0)
            return report_error(session, attribute->place,
                                "the attributes are over the limit of %d locations",
                                MOST_LOCATIONS);
    }
    return true;
}

/* A run of units or of block bindings. */
typedef struct Run {
    int *first; /* -1 until it is placed */
    int count;
    int set;
} Run;

typedef ARRAY(Run) Runs;

static bool overlap(const Run *a, const Run *b)
{
    return *a->first < *b->first + b->count && *b->first < *a->first + a->count;
}

/* Vulkan counts bindings within each set, and an array as one. Where two then overlap, that of the
 * later set, or else the later binding, gives way. Two names for one binding share it. */
static void give_way(Arena *arena, Runs runs)
{
    bool *moves = ARENA_ARRAY(arena, bool, (size_t)runs.count);
    for (int i = 0; i < runs.count; i++) {
        const Run *run = &runs.items[i];
        for (const Run *other = runs.items; *run->first >= 0 && other < runs.items + runs.count;
             other++)
            moves[i] |=
                *other->first >= 0 && overlap(run, other) &&
                (other->set == run->set ? *other->first < *run->first : other->set < run->set);
    }
    for (int i = 0; i < runs.count; i++)
        *runs.items[i].first = moves[i] ? -1 : *runs.items[i].first;
}

/* Those that the user placed stay. The others follow each other in order, around them. */
static void place_runs(Arena *arena, Runs runs, bool is_vulkan)
{
    if (is_vulkan)
        give_way(arena, runs);
    int end = 0, next = 0;
    for (const Run *run = runs.items; run && run < runs.items + runs.count; run++)
        if (*run->first >= 0 && *run->first + run->count > end)
            end = *run->first + run->count;
    bool *taken = ARENA_ARRAY(arena, bool, (size_t)end + 1);
    for (int i = 0; i < runs.count; i++)
        if (*runs.items[i].first >= 0)
            memset(taken + *runs.items[i].first, true, (size_t)runs.items[i].count);
    for (int i = 0; i < runs.count; i++) {
        Run run = runs.items[i];
        if (*run.first >= 0)
            continue;
        for (int index = next; index < next + run.count && index < end; index++)
            next = taken[index] ? index + 1 : next;
        *run.first = next;
        next += run.count;
    }
}

static void place_units(Arena *arena, Variables *uniforms, Scalar kind, bool is_vulkan)
{
    Runs runs = {0};
    for (int i = 0; i < uniforms->count; i++) {
        Variable *uniform = &uniforms->items[i];
        if (uniform->type->scalar == kind)
            ARRAY_PUSH(arena, runs, (Run){&uniform->binding, uniform->count, uniform->set});
    }
    place_runs(arena, runs, is_vulkan);
}

/* The elements of an array follow each other, in the list and in their bindings. */
static void place_blocks(Arena *arena, Blocks *blocks, bool is_vulkan)
{
    Runs runs = {0};
    for (int i = 0; i < blocks->count; i++) {
        Block *block = &blocks->items[i];
        if (block->element == 0)
            ARRAY_PUSH(arena, runs, (Run){&block->binding, block->length, block->set});
    }
    place_runs(arena, runs, is_vulkan);
    for (int i = 0; i < blocks->count; i++)
        if (blocks->items[i].element > 0)
            blocks->items[i].binding = blocks->items[i - 1].binding + 1;
}

static bool merge_blocks(Session *session, const Blocks *from, Blocks *merged, Table *indices)
{
    for (int i = 0; i < from->count; i++) {
        const Block *block = &from->items[i];
        const int *index = table_get(indices, block->name);
        if (!index) {
            table_set(indices, block->name,
                      arena_copy(session->arena, &merged->count, sizeof(int)));
            ARRAY_PUSH(session->arena, *merged, *block);
        } else if (merged->items[*index].length != block->length) {
            return report_error(
                session, block->place,
                "'%s' must be in an array of one length under every combination of options",
                block->name);
        } else if (!merge_binding(session, block->name, block->place, block->binding,
                                  &merged->items[*index].binding)) {
            return false;
        }
    }
    return true;
}

bool merge_layout(Session *session, const Program *programs, int count, Layout *layout)
{
    Arena *arena = session->arena;
    Table uniforms = {.arena = arena}, attributes = {.arena = arena}, blocks = {.arena = arena};
    Table storage_blocks = {.arena = arena};
    bool is_vulkan = false;
    *layout = (Layout){0};
    for (const Program *program = programs; program < programs + count; program++) {
        is_vulkan |= program->is_vulkan;
        if (!merge_variables(session, &program->uniforms, &layout->uniforms, &uniforms) ||
            !merge_variables(session, &program->attributes, &layout->attributes, &attributes) ||
            !merge_blocks(session, &program->blocks, &layout->blocks, &blocks) ||
            !merge_blocks(session, &program->storage_blocks, &layout->storage_blocks,
                          &storage_blocks))
            return false;
    }
    place_units(arena, &layout->uniforms, SCALAR_SAMPLER, is_vulkan);
    place_units(arena, &layout->uniforms, SCALAR_IMAGE, is_vulkan);
    place_blocks(arena, &layout->blocks, is_vulkan);
    place_blocks(arena, &layout->storage_blocks, is_vulkan);
    return place_attributes(session, &layout->attributes);
}

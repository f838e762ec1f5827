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

/* A run of texture units or of block bindings. */
typedef struct Run {
    int *first; /* -1 until it is placed */
    int count;
} Run;

typedef ARRAY(Run) Runs;

/* Those that the user placed stay. The others follow each other in order, around them. */
static void place_runs(Arena *arena, Runs runs)
{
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

static void place_bindings(Arena *arena, Layout *layout)
{
    Runs units = {0}, blocks = {0};
    for (int i = 0; i < layout->uniforms.count; i++) {
        Variable *uniform = &layout->uniforms.items[i];
        if (uniform->type->scalar == SCALAR_SAMPLER)
            ARRAY_PUSH(arena, units, (Run){&uniform->binding, uniform->count});
    }
    for (int i = 0; i < layout->blocks.count; i++)
        ARRAY_PUSH(arena, blocks, (Run){&layout->blocks.items[i].binding, 1});
    place_runs(arena, units);
    place_runs(arena, blocks);
}

static bool merge_blocks(Session *session, const UniformBlocks *from, UniformBlocks *merged,
                         Table *indices)
{
    for (int i = 0; i < from->count; i++) {
        const UniformBlock *block = &from->items[i];
        const int *index = table_get(indices, block->name);
        if (!index) {
            table_set(indices, block->name,
                      arena_copy(session->arena, &merged->count, sizeof(int)));
            ARRAY_PUSH(session->arena, *merged, *block);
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
    *layout = (Layout){0};
    for (const Program *program = programs; program < programs + count; program++)
        if (!merge_variables(session, &program->uniforms, &layout->uniforms, &uniforms) ||
            !merge_variables(session, &program->attributes, &layout->attributes, &attributes) ||
            !merge_blocks(session, &program->blocks, &layout->blocks, &blocks))
            return false;
    place_bindings(arena, layout);
    return place_attributes(session, &layout->attributes);
}

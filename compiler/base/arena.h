/* Memory that lives as long as one compile, and arrays that grow in it. */
#ifndef OITC_ARENA_H
#define OITC_ARENA_H

#include <setjmp.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* All zero is an empty arena. */
typedef struct Arena {
    ArenaBlock *blocks;
    char *cursor;
    size_t left;
    jmp_buf *on_exhausted; /* where to go when memory runs out, so that no caller need check */
} Arena;

/* Zeroed, aligned for any type, and never NULL. */
void *arena_allocate(Arena *arena, size_t size);

/* The same, but not zeroed. */
void *arena_reserve(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);

/* The arena frees `memory`, which comes from malloc. */
void arena_adopt(Arena *arena, void *memory);
void arena_free(Arena *arena);

/* For when another allocator has run out. */
_Noreturn void arena_give_up(Arena *arena);

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);

/* `items`, or a larger copy of them, with room for one more. */
static inline void *arena_make_room(Arena *arena, void *items, int count, int *capacity,
                                    size_t item_size)
{
    return count < *capacity ? items : arena_grow(arena, items, count, capacity, item_size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count)                                                            \
    ((Type *)arena_allocate(arena, sizeof(__typeof__(Type)[1]) * (count)))

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        int count, capacity;                                                                       \
    }

/* Appends a value, which may be a compound literal. Pointers into the array go stale. */
#define ARRAY_PUSH(arena, array, ...)                                                              \
    ((array).items = arena_make_room(arena, (void *)(array).items, (array).count,                  \
                                     &(array).capacity, sizeof(__typeof__(*(array).items)[1])),    \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))

typedef ARRAY(const char *) Strings;

#endif

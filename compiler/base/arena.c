#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED 1
#endif
#endif

/* Under AddressSanitizer every allocation is a block of its own, so that overruns are seen. */
#ifdef SANITIZED
enum { LARGEST_SHARED = 0, BLOCK_SIZE = 1 };
#else
enum { LARGEST_SHARED = 8 * 1024, BLOCK_SIZE = 32 * 1024 };
#endif

/* As for max_align_t, which MSVC's C lacks. */
enum { ALIGNMENT = alignof(long double) };

struct ArenaBlock {
    ArenaBlock *next;
    void *adopted;
    alignas(ALIGNMENT) char data[];
};

void arena_give_up(Arena *arena)
{
    if (arena->on_exhausted)
        longjmp(*arena->on_exhausted, 1);
    abort();
}

static void *add_block(Arena *arena, ArenaBlock *block, void *adopted)
{
    if (!block) {
        free(adopted);
        arena_give_up(arena);
    }
    block->next = arena->blocks;
    block->adopted = adopted;
    arena->blocks = block;
    return block->data;
}

void *arena_reserve(Arena *arena, size_t size)
{
    if (size == 0 || size > LARGEST_SHARED)
        return add_block(arena, malloc(sizeof(ArenaBlock) + size), NULL);
    size = (size + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
    if (size > arena->left) {
        arena->cursor = add_block(arena, malloc(sizeof(ArenaBlock) + BLOCK_SIZE), NULL);
        arena->left = BLOCK_SIZE;
    }
    void *memory = arena->cursor;
    arena->cursor += size;
    arena->left -= size;
    return memory;
}

void *arena_allocate(Arena *arena, size_t size)
{
    /* calloc need not touch fresh pages, of which a large array may use few. */
    if (size > LARGEST_SHARED)
        return add_block(arena, calloc(1, sizeof(ArenaBlock) + size), NULL);
    return memset(arena_reserve(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_reserve(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_adopt(Arena *arena, void *memory)
{
    add_block(arena, malloc(sizeof(ArenaBlock)), memory);
}

void arena_free(Arena *arena)
{
    ArenaBlock *block = arena->blocks;
    *arena = (Arena){.on_exhausted = arena->on_exhausted};
    while (block) {
        ArenaBlock *next = block->next;
        free(block->adopted);
        free(block);
        block = next;
    }
}

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size)
{
    *capacity = count < 4 ? 8 : 2 * count;
    void *larger = arena_reserve(arena, (size_t)*capacity * item_size);
    return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

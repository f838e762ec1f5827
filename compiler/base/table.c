#include "base/table.h"

#include <string.h>
#define XXH_INLINE_ALL /* keys are short, so a call would cost as much as the hash */
#include <xxhash.h>

struct TableEntry {
    const char *key;
    size_t size;
    const void *value;
};

static TableEntry *find(const Table *table, const char *key, size_t size)
{
    size_t mask = table->capacity - 1;
    for (size_t i = (size_t)XXH3_64bits(key, size) & mask;; i = (i + 1) & mask) {
        TableEntry *entry = &table->entries[i];
        if (!entry->key || (entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(Table *table)
{
    Table larger = *table;
    larger.capacity = table->capacity ? 4 * table->capacity : 32;
    larger.entries = ARENA_ARRAY(table->arena, TableEntry, larger.capacity);
    for (size_t i = 0; i < table->capacity; i++) {
        const TableEntry *entry = &table->entries[i];
        if (entry->key)
            *find(&larger, entry->key, entry->size) = *entry;
    }
    *table = larger;
}

void *table_get_bytes(const Table *table, const char *key, size_t size)
{
    return table->count ? (void *)find(table, key, size)->value : NULL;
}

void *table_get(const Table *table, const char *key)
{
    return table_get_bytes(table, key, strlen(key));
}

void table_set_bytes(Table *table, const char *key, size_t size, const void *value)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    TableEntry *entry = find(table, key, size);
    table->count += !entry->key;
    *entry = (TableEntry){key, size, value};
}

void table_set(Table *table, const char *key, const void *value)
{
    table_set_bytes(table, key, strlen(key), value);
}

#include "classify/texels/cache.h"

#include "classify/classify.h"

#include <stdlib.h>
#include <string.h>

enum { CACHED_BYTES = 256 << 20 };

oitc_cache *oitc_cache_create(void)
{
    oitc_cache *cache = calloc(1, sizeof *cache);
    if (cache)
        cache->findings.arena = &cache->arena;
    return cache;
}

void oitc_cache_destroy(oitc_cache *cache)
{
    if (!cache)
        return;
    for (int i = 0; i < cache->image_count; i++)
        free(cache->images[i].rgba);
    memo_free(&cache->memo);
    arena_free(&cache->arena);
    free(cache);
}

Memo *cache_memo(oitc_cache *cache)
{
    return &cache->memo;
}

static const Image *put_first(oitc_cache *cache, Image image, int later_count)
{
    memmove(&cache->images[1], &cache->images[0], (size_t)later_count * sizeof image);
    cache->images[0] = image;
    return &cache->images[0];
}

const Image *cache_find_image(oitc_cache *cache, ImageHash hash)
{
    for (int i = 0; i < cache->image_count; i++)
        if (memcmp(&cache->images[i].hash, &hash, sizeof hash) == 0)
            return put_first(cache, cache->images[i], i);
    return NULL;
}

static size_t size_of_image(const Image *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

const Image *cache_add_image(oitc_cache *cache, Image image)
{
    size_t total = size_of_image(&image);
    int kept = 0;
    while (kept < cache->image_count && kept < CACHED_IMAGES - 1 &&
           (total += size_of_image(&cache->images[kept])) <= CACHED_BYTES)
        kept++;
    for (int i = kept; i < cache->image_count; i++)
        free(cache->images[i].rgba);
    cache->image_count = kept + 1;
    return put_first(cache, image, kept);
}

const void *cache_add_finding(Session *session, oitc_cache *cache, oitc_bytes key,
                              oitc_bytes finding)
{
    cache->arena.on_exhausted = session->arena->on_exhausted;
    const void *copy = arena_copy(&cache->arena, finding.data, finding.size);
    table_set_bytes(&cache->findings, arena_copy(&cache->arena, key.data, key.size), key.size,
                    copy);
    return copy;
}

/* What outlives one compile. Images are known by their bytes, so an edited file is never stale. */
#ifndef OITC_CACHE_H
#define OITC_CACHE_H

#include "base/memo.h"
#include "base/session.h"

#include <stdint.h>

enum { CACHED_IMAGES = 64 };

typedef struct ImageHash {
    uint64_t halves[2];
} ImageHash;

typedef struct Image {
    ImageHash hash;
    int width, height;
    unsigned char *rgba; /* from malloc */
    bool deep;           /* the file has 16 bits a channel */
} Image;

struct oitc_cache {
    Memo memo;
    Arena arena;
    Table findings;              /* small, so kept for good */
    Image images[CACHED_IMAGES]; /* for an atlas's other regions; the latest first */
    int image_count;
};

/* NULL if it is not held. An image is good until the next call of either. */
const Image *cache_find_image(oitc_cache *cache, ImageHash hash);

/* Takes over the pixels, and lets go of the oldest images if they grow too large. */
const Image *cache_add_image(oitc_cache *cache, Image image);

/* Keeps a copy of `finding`, for table_get_bytes(&cache->findings, ...). */
const void *cache_add_finding(Session *session, oitc_cache *cache, oitc_bytes key,
                              oitc_bytes finding);

#endif

/* Reads PNG and JPEG files. */
#ifndef OITC_IMAGE_H
#define OITC_IMAGE_H

#include "classify/texels/cache.h"
#include "material/material.h"

enum { LIMIT_IMAGE_SIDE = 16384, LIMIT_IMAGE_TEXELS = 16384 * 8192 };

/* What can be told of a file without decoding it. */
typedef struct ImageFile {
    ImageHash hash;
    int width, height;
    bool foreign; /* in some other format, so that nothing is known of it */
    bool may_have_alpha;
} ImageFile;

/* The images of one material. Start it with the first three members. */
typedef struct Images {
    Session *session;
    oitc_cache *cache;
    Table files;
    /* The file last read, so that decoding it needs no second read. Call images_release. */
    const char *held_path;
    char *held_data;
    size_t held_size;
} Images;

/* Both give NULL after reporting why. */
const ImageFile *image_inspect(Images *images, const Frame *frame);
const Image *image_decode(Images *images, const Frame *frame, const ImageFile *file);

void images_release(Images *images);

#endif

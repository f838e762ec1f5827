/* Reads and decodes the images that a material names. */
#ifndef OITC_IMAGE_H
#define OITC_IMAGE_H

#include "classify/texels/formats.h"
#include "material/material.h"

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

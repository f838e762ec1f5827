/* Optional: counts the holes, partial and solid texels of an image, exactly as oitc does.
 *
 *     oit_census census = {0};
 *     oit_census_add(&census, &(oit_pixels){.rgba = atlas, .width = 512, .height = 512,
 *                                           .region = {64, 0, 16, 16}});
 *     oit_replan(slot, oit_census_kinds(&census, block_material.solid_alpha));
 */
#ifndef OIT_CENSUS_H
#define OIT_CENSUS_H

#include "oit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Four bytes a texel, alpha last. Zero means "default". */
typedef struct oit_pixels {
    const void *rgba;
    int width, height;
    size_t stride; /* bytes from one row to the next; default: 4 * width */
    int region[4]; /* x, y, width and height, from the first row; default: all of it */
} oit_pixels;

/* All zero is an empty census. */
typedef struct oit_census {
    size_t alphas[256]; /* how many texels have each alpha */
    bool lit_holes;     /* a texel of alpha 0 is not black */
} oit_census;

/* Call it for each frame and each texture. False, with nothing added, if the region is not
 * inside the image. */
bool oit_census_add(oit_census *census, const oit_pixels *pixels);

/* The OIT_TEXELS_ bit of one alpha byte. `solid_alpha` is the material's; default: 1. */
unsigned oit_texel_kind(int alpha, float solid_alpha);

/* How many texels are of the given kinds. */
size_t oit_census_count(const oit_census *census, unsigned kinds, float solid_alpha);

/* The OIT_TEXELS_ bits that oit_replan takes. */
unsigned oit_census_kinds(const oit_census *census, float solid_alpha);

#ifdef __cplusplus
}
#endif

#endif

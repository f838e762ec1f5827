/* What a texture parameter's alpha holds, over its region and all its frames. */
#ifndef OITC_TEXELS_H
#define OITC_TEXELS_H

#include "classify/texels/image.h"
#include "oit_census.h"

enum { MOST_MIP_LEVELS = 15 };

typedef struct Texels {
    bool known; /* false: it is dynamic, or has no image that can be read */
    bool deep;  /* its alphas were rounded to bytes */
    oit_census census;
} Texels;

/* The share of texels that pass a test, at each mip level that is still a picture. */
typedef struct Coverage {
    float shares[MOST_MIP_LEVELS];
    int level_count;
} Coverage;

/* These give false after reporting why. */
bool count_texels(Images *images, const Parameter *parameter, Texels *texels);

/* Of the frame's texels with an alpha byte of `threshold` or more. */
bool measure_coverage(Images *images, const Texture *texture, const Frame *frame, int threshold,
                      Coverage *coverage);

double texel_share(const Texels *texels, unsigned kinds, float solid_alpha);

#endif

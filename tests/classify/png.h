/* Writes PNG files of any colour type and depth, which stb_image_write cannot. */
#ifndef CLASSIFY_PNG_H
#define CLASSIFY_PNG_H

#include "oitc.h"

enum { PNG_GREY = 0, PNG_RGB = 2, PNG_PALETTE = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 };

typedef struct Png {
    int width, height, depth, colour_type;
    bool interlaced;
    oitc_bytes rows; /* each with its filter byte */
    oitc_bytes palette, transparency;
} Png;

#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

void write_png(const char *path, const Png *png);

/* White RGBA with the given alphas. */
void write_alphas(const char *path, int width, int height, const unsigned char *alphas);

/* Each is 2x2 and named for what it holds: solid.png, under_solid.png (all 254), nearly.png (253 to
 * 255), holes.png (holes and solids), black_holes.png (the same, with black holes), mixed.png,
 * partial.png, partial_solid.png and empty.png. */
void write_stock_images(void);

#endif

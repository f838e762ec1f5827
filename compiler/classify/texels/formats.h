/* The headers of PNG, JPEG, TGA and BMP files, for what stb_image does not tell: whether a file
 * can hold alpha, and whether it is whole. */
#ifndef OITC_FORMATS_H
#define OITC_FORMATS_H

#include "classify/texels/cache.h"

enum { LIMIT_IMAGE_SIDE = 16384, LIMIT_IMAGE_TEXELS = 16384 * 8192 };

/* What can be told of a file without decoding it. */
typedef struct ImageFile {
    ImageHash hash;
    int width, height;
    bool foreign; /* in some other format, so that nothing is known of it */
    bool may_have_alpha;
} ImageFile;

typedef enum FormatFinding {
    FORMAT_READABLE,
    FORMAT_FOREIGN,
    FORMAT_CUT_SHORT,
    FORMAT_BAD_HEADER
} FormatFinding;

/* Sets the size and `may_have_alpha` of a readable file. A TGA has no signature, so it is known by
 * its `name`. */
FormatFinding inspect_format(const char *name, oitc_bytes bytes, ImageFile *file);

#endif

/* Images in GL textures, each loaded once. */
#ifndef VIEWER_TEXTURES_H
#define VIEWER_TEXTURES_H

#include "base/session.h"

#include <GLES3/gl3.h>

typedef struct LoadedTexture {
    GLuint name;
    bool has_alpha; /* under 1, in some texel */
} LoadedTexture;

typedef struct Textures {
    Session *session;
    Table by_key;
    ARRAY(GLuint) names;
    LoadedTexture white;
} Textures;

/* Only the region, filters, wraps and `srgb` of `how` count. NULL after a report of why. */
const LoadedTexture *texture_load(Textures *textures, const oitc_image *image,
                                  const oit_texture *how, Place named_at);

/* For a sampler that nothing gives an image. */
const LoadedTexture *texture_white(Textures *textures);
void textures_destroy(Textures *textures);

#endif

#include "world/textures.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

/* `rgba` starts at the region's first texel, in rows of `stride` texels. */
static GLuint upload(Textures *textures, const oit_texture *how, const stbi_uc *rgba, int stride)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    ARRAY_PUSH(textures->session->arena, textures->names, name);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    glTexImage2D(GL_TEXTURE_2D, 0, how->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, how->region[2],
                 how->region[3], 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)how->min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)how->mag_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)how->wrap_s);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)how->wrap_t);
    if (how->min_filter != GL_NEAREST && how->min_filter != GL_LINEAR)
        glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static bool holds_alpha(const stbi_uc *rgba, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rgba[4 * i + 3] < UCHAR_MAX)
            return true;
    return false;
}

/* Gives NULL, or why the image cannot be used. */
static const char *decode(Textures *textures, oitc_bytes bytes, oit_texture how,
                          LoadedTexture *texture)
{
    const stbi_uc *encoded = (const stbi_uc *)bytes.data;
    int width = 0, height = 0, channels = 0, largest = 0;
    if (!stbi_info_from_memory(encoded, (int)bytes.size, &width, &height, NULL))
        return "it is not a PNG or JPEG image, nor a TGA or BMP";
    height = abs(height); /* negative for a BMP whose top row comes first */
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (width > largest || height > largest)
        return string_format(textures->session->arena,
                             "it is over this device's limit of %d texels a side", largest);
    int *region = how.region;
    if (region[2] == 0) {
        region[2] = width;
        region[3] = height;
    }
    if (region[2] > width - region[0] || region[3] > height - region[1])
        return "the region reaches outside it";
    stbi_uc *rgba = stbi_load_from_memory(encoded, (int)bytes.size, &width, &height, &channels, 4);
    if (!rgba)
        return stbi_failure_reason();
    const stbi_uc *first = rgba + 4 * ((size_t)region[1] * (size_t)width + (size_t)region[0]);
    texture->name = upload(textures, &how, first, width);
    texture->has_alpha = channels % 2 == 0 && holds_alpha(rgba, (size_t)width * (size_t)height);
    stbi_image_free(rgba);
    return NULL;
}

const LoadedTexture *texture_load(Textures *textures, const oitc_image *image,
                                  const oit_texture *how, Place named_at)
{
    Session *session = textures->session;
    const char *label = image->path ? image->path : "an embedded image";
    const int *region = how->region;
    const char *key = string_format(session->arena, "%p %d %d %d %d %x %x %x %x %d %s",
                                    image->path ? NULL : (const void *)image->bytes.data, region[0],
                                    region[1], region[2], region[3], how->min_filter,
                                    how->mag_filter, how->wrap_s, how->wrap_t, how->srgb, label);
    LoadedTexture *texture = table_get(&textures->by_key, key);
    if (texture)
        return texture;
    oitc_bytes bytes = image->bytes;
    char *file = NULL;
    if (image->path && !read_binary(session, image->path, named_at, &file, &bytes.size))
        return NULL;
    if (image->path)
        bytes.data = file;
    texture = ARENA_NEW(session->arena, LoadedTexture);
    const char *failure = decode(textures, bytes, *how, texture);
    free(file);
    if (failure) {
        report_error(session, named_at, "cannot use '%s': %s", label, failure);
        return NULL;
    }
    table_set(&textures->by_key, key, texture);
    return texture;
}

const LoadedTexture *texture_white(Textures *textures)
{
    static const stbi_uc white[4] = {255, 255, 255, 255};
    static const oit_texture how = {.region = {0, 0, 1, 1},
                                    .min_filter = GL_NEAREST,
                                    .mag_filter = GL_NEAREST,
                                    .wrap_s = GL_REPEAT,
                                    .wrap_t = GL_REPEAT};
    if (!textures->white.name)
        textures->white = (LoadedTexture){upload(textures, &how, white, 1), false};
    return &textures->white;
}

void textures_destroy(Textures *textures)
{
    glDeleteTextures(textures->names.count, textures->names.items);
}

#include "classify/texels/image.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void images_release(Images *images)
{
    free(images->held_data);
    images->held_data = NULL;
    images->held_path = NULL;
}

static bool read_frame(Images *images, const Frame *frame, oitc_bytes *bytes)
{
    *bytes = frame->bytes;
    if (!frame->path)
        return true;
    if (images->held_path != frame->path) {
        images_release(images);
        if (!read_binary(images->session, frame->path, frame->place, &images->held_data,
                         &images->held_size))
            return false;
        images->held_path = frame->path;
    }
    *bytes = (oitc_bytes){images->held_data, images->held_size};
    return true;
}

static bool report_damage(const Images *images, const Frame *frame, const char *reason)
{
    return report_error(images->session, frame->place, "cannot decode the image '%s': %s",
                        frame->name, reason && *reason ? reason : "it is damaged");
}

static bool inspect_foreign(const Images *images, const Frame *frame, ImageFile *file)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (string_ends_with_any_case(frame->name, extensions[i]))
            return report_damage(images, frame, "it is neither a PNG nor a JPEG");
    file->foreign = true;
    return true;
}

static bool inspect(const Images *images, const Frame *frame, oitc_bytes bytes, ImageFile *file)
{
    switch (inspect_format(frame->name, bytes, file)) {
    case FORMAT_FOREIGN:
        return inspect_foreign(images, frame, file);
    case FORMAT_CUT_SHORT:
        return report_damage(images, frame, "the file is cut short");
    case FORMAT_BAD_HEADER:
        return report_damage(images, frame, "its header is damaged, or of a kind that is not read");
    case FORMAT_READABLE:
        break;
    }
    if (file->width > LIMIT_IMAGE_SIDE || file->height > LIMIT_IMAGE_SIDE ||
        file->width * file->height > LIMIT_IMAGE_TEXELS)
        return report_error(images->session, frame->place,
                            "'%s' is %dx%d, over the image size limit of %d a side and %d texels",
                            frame->name, file->width, file->height, LIMIT_IMAGE_SIDE,
                            LIMIT_IMAGE_TEXELS);
    if (file->may_have_alpha) {
        XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
        file->hash = (ImageHash){{hash.low64, hash.high64}};
    }
    return true;
}

static const ImageFile *inspect_once(Images *images, const Frame *frame)
{
    Session *session = images->session;
    bool is_stable = frame->path && session->desc->files_are_stable;
    const ImageFile *known = is_stable ? table_get(&images->cache->findings, frame->path) : NULL;
    if (known) {
        add_dependency(session, frame->path);
        return known;
    }
    ImageFile *file = ARENA_NEW(session->arena, ImageFile);
    oitc_bytes bytes;
    if (!read_frame(images, frame, &bytes) || !inspect(images, frame, bytes, file))
        return NULL;
    if (is_stable)
        cache_add_finding(session, images->cache, (oitc_bytes){frame->path, strlen(frame->path)},
                          (oitc_bytes){(const char *)file, sizeof *file});
    return file;
}

const ImageFile *image_inspect(Images *images, const Frame *frame)
{
    const char *key = frame->path ? frame->path : frame->name;
    const ImageFile *file = table_get(&images->files, key);
    file = file ? file : inspect_once(images, frame);
    if (!file)
        return NULL;
    table_set(&images->files, key, file);
    if (file->foreign)
        report(
            images->session, OITC_WARNING, frame->place,
            "'%s' is not a PNG, JPEG, TGA or BMP that oitc reads, so its alpha counts as unknown",
            frame->name);
    return file;
}

/* Only 0 becomes 0, and only the greatest value 255, so no texel changes its kind for a cheaper
 * one. The result reuses the memory. */
static unsigned char *reduce_depth(stbi_us *deep, size_t count)
{
    unsigned char *bytes = (unsigned char *)deep;
    for (size_t i = 0; i < count; i++) {
        unsigned value = deep[i], rounded = (value + 128) / 257;
        bytes[i] = (unsigned char)(rounded + (rounded == 0 && value > 0) -
                                   (rounded == UCHAR_MAX && value < USHRT_MAX));
    }
    unsigned char *smaller = count ? realloc(bytes, count) : NULL;
    return smaller ? smaller : bytes;
}

const Image *image_decode(Images *images, const Frame *frame, const ImageFile *file)
{
    const Image *known = cache_find_image(images->cache, file->hash);
    oitc_bytes bytes;
    if (known || !read_frame(images, frame, &bytes))
        return known;
    session_progress(images->session);
    const stbi_uc *data = (const stbi_uc *)bytes.data;
    int size = (int)bytes.size;
    Image image = {.hash = file->hash, .deep = stbi_is_16_bit_from_memory(data, size)};
    if (image.deep) {
        stbi_us *deep = stbi_load_16_from_memory(data, size, &image.width, &image.height, NULL, 4);
        if (deep)
            image.rgba = reduce_depth(deep, 4 * (size_t)image.width * (size_t)image.height);
    } else {
        image.rgba = stbi_load_from_memory(data, size, &image.width, &image.height, NULL, 4);
    }
    if (image.rgba && image.width == file->width && image.height == file->height)
        return cache_add_image(images->cache, image);
    report_damage(images, frame,
                  image.rgba ? "it changed while being read" : stbi_failure_reason());
    free(image.rgba);
    return NULL;
}

#include "classify/texels/texels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The key of a finding. It has no padding, and its zero bytes keep it apart from any path. */
typedef struct Question {
    ImageHash hash;
    int region[4];
    int64_t threshold; /* -1 asks for the census */
} Question;

static bool ask(Images *images, const Texture *texture, const Frame *frame, const ImageFile *file,
                Question *question)
{
    const int *region = texture->region;
    question->hash = file->hash;
    memcpy(question->region, region[2] ? region : (int[4]){0, 0, file->width, file->height},
           sizeof question->region);
    if (region[0] + region[2] <= file->width && region[1] + region[3] <= file->height)
        return true;
    return report_error(images->session, texture->region_place,
                        "the region [%d, %d, %d, %d] is not inside '%s', which is %dx%d", region[0],
                        region[1], region[2], region[3], frame->name, file->width, file->height);
}

static const void *recall(const Images *images, const Question *question)
{
    return table_get_bytes(&images->cache->findings, (const char *)question, sizeof *question);
}

static const void *remember(const Images *images, const Question *question, const void *finding,
                            size_t size)
{
    return cache_add_finding(images->session, images->cache,
                             (oitc_bytes){(const char *)question, sizeof *question},
                             (oitc_bytes){finding, size});
}

static bool count_frame(Images *images, const Texture *texture, const Frame *frame, Texels *total)
{
    const ImageFile *file = image_inspect(images, frame);
    if (!file || file->foreign) {
        total->known = false;
        return file != NULL;
    }
    Question question = {.threshold = -1};
    if (!ask(images, texture, frame, file, &question))
        return false;
    if (!file->may_have_alpha) {
        total->census.alphas[255] += (size_t)question.region[2] * (size_t)question.region[3];
        return true;
    }
    const Texels *texels = recall(images, &question);
    if (!texels) {
        const Image *image = image_decode(images, frame, file);
        if (!image)
            return false;
        Texels counted = {.deep = image->deep};
        oit_pixels pixels = {.rgba = image->rgba, .width = image->width, .height = image->height};
        memcpy(pixels.region, question.region, sizeof pixels.region);
        oit_census_add(&counted.census, &pixels);
        texels = remember(images, &question, &counted, sizeof counted);
    }
    for (int alpha = 0; alpha < 256; alpha++)
        total->census.alphas[alpha] += texels->census.alphas[alpha];
    total->census.lit_holes |= texels->census.lit_holes;
    total->deep |= texels->deep;
    return true;
}

static void count_ramp(const float *ramp, Texels *texels)
{
    unsigned char bytes[4 * OIT_RAMP_TEXELS];
    for (int i = 0; i < 4 * OIT_RAMP_TEXELS; i++) {
        float inner = fminf(fmaxf(roundf(ramp[i] * 255), 1), 254), end = ramp[i] >= 1 ? 255 : 0;
        bytes[i] = (unsigned char)(ramp[i] > 0 && ramp[i] < 1 ? inner : end);
    }
    oit_census_add(&texels->census,
                   &(oit_pixels){.rgba = bytes, .width = OIT_RAMP_TEXELS, .height = 1});
    texels->known = texels->deep = true;
}

bool count_texels(Images *images, const Parameter *parameter, Texels *texels)
{
    const Texture *texture = &parameter->texture;
    *texels = (Texels){.known = !texture->dynamic && texture->frames.count > 0};
    /* The engine may replace a ramp that is not fixed. */
    if (texture->ramp && parameter->fixed && !texture->dynamic)
        count_ramp(texture->ramp, texels);
    for (int i = 0; !texture->dynamic && i < texture->frames.count; i++)
        if (!count_frame(images, texture, &texture->frames.items[i], texels))
            return false;
    return true;
}

double texel_share(const Texels *texels, unsigned kinds, float solid_alpha)
{
    return (double)oit_census_count(&texels->census, kinds, solid_alpha) /
           (double)oit_census_count(&texels->census, OIT_TEXELS_ANY, solid_alpha);
}

/* Alphas, `step` bytes apart in a row. */
typedef struct Level {
    const unsigned char *first;
    size_t width, height, stride;
} Level;

/* A box filter, as drivers use. `out` may be the level's own memory. Returns how many pass. */
static inline size_t halve(Level *level, size_t step, unsigned char *out, int threshold)
{
    size_t width = level->width > 1 ? level->width / 2 : 1, passed = 0;
    size_t height = level->height > 1 ? level->height / 2 : 1;
    size_t right = level->width > 1 ? step : 0, below = level->height > 1 ? level->stride : 0;
    for (size_t y = 0; y < height; y++) {
        const unsigned char *top = level->first + 2 * y * level->stride, *bottom = top + below;
        for (size_t x = 0; x < width; x++, top += 2 * step, bottom += 2 * step) {
            int mean = (top[0] + top[right] + bottom[0] + bottom[right] + 2) >> 2;
            out[y * width + x] = (unsigned char)mean;
            passed += mean >= threshold;
        }
    }
    *level = (Level){out, width, height, width};
    return passed;
}

/* Any cutout fades in its last few levels, where it is only a few pixels across. */
static bool is_a_picture(size_t side, int level)
{
    return side >= (level <= 2 ? 4 : 16);
}

static void cover_levels(const Image *image, const Question *question, Coverage *coverage)
{
    const int *region = question->region;
    size_t stride = 4 * (size_t)image->width;
    Level level = {image->rgba + (size_t)region[1] * stride + 4 * (size_t)region[0] + 3,
                   (size_t)region[2], (size_t)region[3], stride};
    size_t side = level.width > level.height ? level.width : level.height;
    int threshold = (int)question->threshold;
    unsigned char *alphas = calloc(level.width / 2 + 1, level.height / 2 + 1);
    for (int i = 1; alphas && i < MOST_MIP_LEVELS && is_a_picture(side >> i, i); i++) {
        size_t passed =
            i == 1 ? halve(&level, 4, alphas, threshold) : halve(&level, 1, alphas, threshold);
        coverage->shares[coverage->level_count++] =
            (float)passed / (float)(level.width * level.height);
    }
    free(alphas);
}

bool measure_coverage(Images *images, const Texture *texture, const Frame *frame, int threshold,
                      Coverage *coverage)
{
    Texels texels = {0};
    const ImageFile *file = image_inspect(images, frame);
    Question question = {.threshold = threshold};
    *coverage = (Coverage){.level_count = 1};
    if (!file || !count_frame(images, texture, frame, &texels))
        return false;
    size_t passed = 0, total = oit_census_count(&texels.census, OIT_TEXELS_ANY, 0);
    for (int alpha = threshold; alpha < 256; alpha++)
        passed += texels.census.alphas[alpha];
    if (passed == 0 || passed == total || !ask(images, texture, frame, file, &question))
        return true;
    const Coverage *known = recall(images, &question);
    if (known) {
        *coverage = *known;
        return true;
    }
    const Image *image = image_decode(images, frame, file);
    if (!image)
        return false;
    coverage->shares[0] = (float)passed / (float)total;
    cover_levels(image, &question, coverage);
    remember(images, &question, coverage, sizeof *coverage);
    return true;
}

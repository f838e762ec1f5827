#include "oit_census.h"

#include <stdint.h>
#include <string.h>

enum { CENSUS_RUN = 16 };

static void census_each(oit_census *census, const unsigned char *texels, size_t count)
{
    size_t holes = census->alphas[0];
    for (size_t i = 0; i < count; i++)
        census->alphas[texels[4 * i + 3]]++;
    for (size_t i = 0; i < count && !census->lit_holes && census->alphas[0] != holes; i++) {
        const unsigned char *texel = texels + 4 * i;
        census->lit_holes = texel[3] == 0 && (texel[0] | texel[1] | texel[2]) != 0;
    }
}

/* Most runs have one alpha. Counting them whole avoids a chain of stores to one counter. */
static bool census_even_run(oit_census *census, const unsigned char *run)
{
    if (run[3] != run[4 * CENSUS_RUN - 1])
        return false;
    uint32_t any = 0, all = UINT32_MAX;
    for (int i = 0; i < CENSUS_RUN; i++) {
        uint32_t word;
        memcpy(&word, run + 4 * i, 4);
        any |= word;
        all &= word;
    }
    unsigned char any_bytes[4], all_bytes[4];
    memcpy(any_bytes, &any, 4);
    memcpy(all_bytes, &all, 4);
    if (any_bytes[3] != all_bytes[3])
        return false;
    census->alphas[run[3]] += CENSUS_RUN;
    census->lit_holes |= run[3] == 0 && any != 0;
    return true;
}

static void census_row(oit_census *census, const unsigned char *row, size_t width)
{
    size_t x = 0;
    for (; x + CENSUS_RUN <= width; x += CENSUS_RUN)
        if (!census_even_run(census, row + 4 * x))
            census_each(census, row + 4 * x, CENSUS_RUN);
    census_each(census, row + 4 * x, width - x);
}

bool oit_census_add(oit_census *census, const oit_pixels *pixels)
{
    const int *region = pixels->region;
    bool whole = !region[0] && !region[1] && !region[2] && !region[3];
    int width = whole ? pixels->width : region[2], height = whole ? pixels->height : region[3];
    if (!pixels->rgba || pixels->width <= 0 || pixels->height <= 0 || width <= 0 || height <= 0 ||
        region[0] < 0 || region[1] < 0 || region[0] > pixels->width - width ||
        region[1] > pixels->height - height)
        return false;
    size_t stride = pixels->stride ? pixels->stride : 4 * (size_t)pixels->width;
    const unsigned char *first = (const unsigned char *)pixels->rgba + 4 * (size_t)region[0];
    for (int y = region[1]; y < region[1] + height; y++)
        census_row(census, first + (size_t)y * stride, (size_t)width);
    return true;
}

unsigned oit_texel_kind(int alpha, float solid_alpha)
{
    if (alpha == 0)
        return OIT_TEXELS_HOLE;
    return (float)alpha / 255 >= (solid_alpha > 0 ? solid_alpha : 1) ? OIT_TEXELS_SOLID
                                                                     : OIT_TEXELS_PARTIAL;
}

size_t oit_census_count(const oit_census *census, unsigned kinds, float solid_alpha)
{
    size_t count = 0;
    for (int alpha = 0; alpha < 256; alpha++)
        if (kinds & oit_texel_kind(alpha, solid_alpha))
            count += census->alphas[alpha];
    return count;
}

unsigned oit_census_kinds(const oit_census *census, float solid_alpha)
{
    unsigned kinds = 0;
    for (int alpha = 0; alpha < 256; alpha++)
        if (census->alphas[alpha])
            kinds |= oit_texel_kind(alpha, solid_alpha);
    return kinds;
}

#include "output/difference.h"

#include "base/text.h"
#include "oit_ramp.h"

#include <math.h>
#include <stb_easy_font.h>
#include <string.h>

enum { BINS_A_STEP = 10, HOTTEST_STEPS = 32, CAPTION_HEIGHT = 14, GAP = 2 };

static float steps_between(float a, float b)
{
    if (isnan(a) || isnan(b))
        return 255;
    return a == b ? 0 : 255 * fabsf(srgb_from_linear(a) - srgb_from_linear(b));
}

static float worst_channel(const float *a, const float *b)
{
    return fmaxf(steps_between(a[0], b[0]),
                 fmaxf(steps_between(a[1], b[1]), steps_between(a[2], b[2])));
}

static bool same_color(const float *a, const float *b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

Difference difference_of(Picture picture, Picture exact, Picture bare)
{
    Difference difference = {0};
    size_t histogram[255 * BINS_A_STEP + 1] = {0};
    double squares = 0;
    for (size_t i = 0; i < 4 * picture_pixel_count(picture); i += 4) {
        const float *got = &picture.rgba[i], *wanted = &exact.rgba[i];
        /* The reference has programs of its own, which may round a solid colour otherwise. */
        if (same_color(got, &bare.rgba[i]) && worst_channel(wanted, &bare.rgba[i]) < 0.5f)
            continue;
        float worst = 0;
        for (int channel = 0; channel < 3; channel++) {
            float steps = steps_between(got[channel], wanted[channel]);
            squares += steps * steps;
            worst = fmaxf(worst, steps);
        }
        histogram[lroundf(worst * BINS_A_STEP)]++;
        difference.worst = fmaxf(difference.worst, worst);
        difference.pixel_count++;
    }
    if (difference.pixel_count == 0)
        return difference;
    difference.rmse = sqrt(squares / (3 * (double)difference.pixel_count));
    int bin = 0;
    for (size_t below = histogram[0]; 100 * below < 99 * difference.pixel_count;)
        below += histogram[++bin];
    difference.percentile_99 = (float)bin / BINS_A_STEP;
    return difference;
}

/* Writes in the strip above the panel that starts at `left`. */
static void add_caption(Picture sheet, int left, int width, const char *caption)
{
    struct {
        float x, y, z;
        unsigned char color[4];
    } quads[1024][4];
    int count = stb_easy_font_print(3, 3, (char *)caption, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++)
        for (int y = (int)quads[i][0].y; y < (int)quads[i][2].y; y++)
            for (int x = (int)quads[i][0].x; x < (int)quads[i][2].x && x < width; x++)
                memcpy(picture_pixel(sheet, left + x, sheet.height - 1 - y),
                       (const float[]){1, 1, 1, 1}, 4 * sizeof(float));
}

Picture difference_sheet(Arena *arena, Picture picture, Picture exact, const char *name)
{
    static const oit_ramp_stop stops[] = {{0, {0, 0, 0, 1}},
                                          {0.25f, {0.03f, 0.005f, 0.2f, 1}},
                                          {0.55f, {0.7f, 0.02f, 0.04f, 1}},
                                          {0.8f, {1, 0.45f, 0.01f, 1}},
                                          {1, {1, 1, 0.8f, 1}}};
    float heat[OIT_RAMP_FLOATS];
    oit_ramp_bake(stops, COUNT_OF(stops), heat);
    int pitch = picture.width + GAP;
    Picture sheet = picture_create(arena, 3 * pitch - GAP, picture.height + CAPTION_HEIGHT);
    for (size_t i = 0; i < picture_pixel_count(sheet); i++)
        sheet.rgba[4 * i + 3] = 1;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            const float *got = picture_pixel(picture, x, y), *wanted = picture_pixel(exact, x, y);
            float warmth = sqrtf(fminf(worst_channel(got, wanted) / HOTTEST_STEPS, 1));
            const float *panels[] = {got, wanted,
                                     &heat[4 * lroundf(warmth * (OIT_RAMP_TEXELS - 1))]};
            for (int panel = 0; panel < COUNT_OF(panels); panel++)
                memcpy(picture_pixel(sheet, panel * pitch + x, y), panels[panel], sizeof(float[3]));
        }
    add_caption(sheet, 0, picture.width, name);
    add_caption(sheet, pitch, picture.width, "exact");
    add_caption(sheet, 2 * pitch, picture.width,
                string_format(arena, "difference: black 0, white %d steps", HOTTEST_STEPS));
    return sheet;
}

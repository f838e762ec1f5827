#include "png.h"

#include "support.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_number(unsigned char *bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> (24 - 8 * i));
}

static void write_chunk(FILE *file, const char *name, const void *data, size_t size)
{
    unsigned char *chunk = keep(malloc(size + 12));
    put_number(chunk, (uint32_t)size);
    memcpy(chunk + 4, name, 4);
    memcpy(chunk + 8, data, size);
    uint32_t check = UINT32_MAX;
    for (size_t i = 4; i < size + 8; i++) {
        check ^= chunk[i];
        for (int bit = 0; bit < 8; bit++)
            check = check >> 1 ^ (check & 1 ? 0xEDB88320 : 0);
    }
    put_number(chunk + size + 8, ~check);
    fwrite(chunk, 1, size + 12, file);
}

/* One block of deflate that is not compressed. */
static void write_rows(FILE *file, oitc_bytes rows)
{
    unsigned char low = (unsigned char)rows.size, high = (unsigned char)(rows.size >> 8);
    unsigned char head[] = {0x78, 1, 1, low, high, (unsigned char)~low, (unsigned char)~high};
    unsigned char *stream = keep(malloc(sizeof head + rows.size + 4));
    memcpy(stream, head, sizeof head);
    memcpy(stream + sizeof head, rows.data, rows.size);
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t i = 0; i < rows.size; i++) {
        sum = (sum + (unsigned char)rows.data[i]) % 65521;
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    put_number(stream + sizeof head + rows.size, sum_of_sums << 16 | sum);
    write_chunk(file, "IDAT", stream, sizeof head + rows.size + 4);
}

void write_png(const char *path, const Png *png)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        give_up("cannot write %s", path);
    unsigned char header[13] = {[8] = (unsigned char)png->depth,
                                [9] = (unsigned char)png->colour_type,
                                [12] = png->interlaced};
    put_number(header, (uint32_t)png->width);
    put_number(header + 4, (uint32_t)png->height);
    fputs("\x89PNG\r\n\x1A\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    if (png->palette.size)
        write_chunk(file, "PLTE", png->palette.data, png->palette.size);
    if (png->transparency.size)
        write_chunk(file, "tRNS", png->transparency.data, png->transparency.size);
    write_rows(file, png->rows);
    write_chunk(file, "IEND", "", 0);
    fclose(file);
}

void write_alphas(const char *path, int width, int height, const unsigned char *alphas)
{
    size_t count = (size_t)width * (size_t)height;
    unsigned char *rgba = keep(malloc(4 * count));
    memset(rgba, 255, 4 * count);
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = alphas[i];
    if (!stbi_write_png(path, width, height, 4, rgba, 0))
        give_up("cannot write %s", path);
}

void write_stock_images(void)
{
    static const struct {
        const char *path;
        unsigned char alphas[4];
    } images[] = {{"solid.png", {255, 255, 255, 255}},  {"nearly.png", {253, 254, 255, 255}},
                  {"holes.png", {0, 255, 255, 255}},    {"mixed.png", {0, 128, 255, 255}},
                  {"partial.png", {60, 100, 140, 180}}, {"partial_solid.png", {60, 60, 255, 255}},
                  {"empty.png", {0, 0, 0, 0}},          {"under_solid.png", {254, 254, 254, 254}}};
    for (int i = 0; i < COUNT_OF(images); i++)
        write_alphas(images[i].path, 2, 2, images[i].alphas);
    write_png("black_holes.png",
              &(Png){2, 2, 8, PNG_GREY_ALPHA, .rows = BYTES("\0\0\0\x80\xFF\0\x80\xFF\x80\xFF")});
}

#include "classify/texels/formats.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static const char png_signature[] = "\x89PNG\r\n\x1A\n", jpeg_signature[] = "\xFF\xD8\xFF",
                  bmp_signature[] = "BM";

static bool starts_with(oitc_bytes bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.data, signature, strlen(signature)) == 0;
}

static uint32_t read_big_endian(const char *bytes)
{
    const unsigned char *at = (const unsigned char *)bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* What lies past the end of the file counts as 0. */
static uint64_t read_little_endian(oitc_bytes bytes, uint64_t offset, unsigned size)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < size && offset + i < bytes.size; i++)
        number |= (uint64_t)(unsigned char)bytes.data[offset + i] << 8 * i;
    return number;
}

static bool read_header(oitc_bytes bytes, ImageFile *file)
{
    int channels = 0;
    if (!stbi_info_from_memory((const stbi_uc *)bytes.data, (int)bytes.size, &file->width,
                               &file->height, &channels))
        return false;
    file->may_have_alpha |= channels == STBI_grey_alpha || channels == STBI_rgb_alpha;
    return true;
}

/* A colour that is keyed out shows only in a later chunk, so all are walked. */
static FormatFinding inspect_png(oitc_bytes bytes, ImageFile *file)
{
    enum { CHUNK_FRAME = 12, HEADER_SIZE = 13 };
    for (size_t at = strlen(png_signature); bytes.size - at >= CHUNK_FRAME;) {
        const char *name = bytes.data + at + 4, *data = name + 4;
        size_t size = read_big_endian(bytes.data + at);
        if (size > bytes.size - at - CHUNK_FRAME)
            break;
        if (memcmp(name, "IHDR", 4) == 0 && size == HEADER_SIZE && file->width == 0) {
            file->width = (int)(read_big_endian(data) & INT_MAX);
            file->height = (int)(read_big_endian(data + 4) & INT_MAX);
        }
        file->may_have_alpha |= memcmp(name, "tRNS", 4) == 0;
        if (memcmp(name, "IEND", 4) == 0) {
            /* stb_image would call a huge image damaged; the caller has a better message. */
            bool is_huge = file->width > LIMIT_IMAGE_SIDE || file->height > LIMIT_IMAGE_SIDE;
            return is_huge || read_header(bytes, file) ? FORMAT_READABLE : FORMAT_BAD_HEADER;
        }
        at += size + CHUNK_FRAME;
    }
    return FORMAT_CUT_SHORT;
}

static FormatFinding inspect_bmp(oitc_bytes bytes, ImageFile *file)
{
    enum { PIXELS_AT = 10, HEADER_SIZE_AT = 14, OLD_HEADER_SIZE = 12, OLD_DEPTH_AT = 24 };
    enum { DEPTH_AT = 28, ROW_ALIGNMENT = 4 };
    if (!read_header(bytes, file) || file->width <= 0 || file->height == 0 ||
        file->height == INT_MIN)
        return FORMAT_FOREIGN;
    file->height = abs(file->height); /* negative where the top row comes first */
    bool is_old = read_little_endian(bytes, HEADER_SIZE_AT, 4) == OLD_HEADER_SIZE;
    uint64_t depth = read_little_endian(bytes, is_old ? OLD_DEPTH_AT : DEPTH_AT, 2);
    uint64_t row = ((uint64_t)file->width * depth + 7) / 8;
    uint64_t stride = (row + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    uint64_t first_row_end = read_little_endian(bytes, PIXELS_AT, 4) + row;
    if (stride == 0)
        return FORMAT_FOREIGN;
    bool is_whole = first_row_end <= bytes.size &&
                    (bytes.size - first_row_end) / stride >= (uint64_t)file->height - 1;
    return is_whole ? FORMAT_READABLE : FORMAT_CUT_SHORT;
}

/* A packet's first byte is its count less one. With the top bit set, one texel stands for all. */
static uint64_t skip_tga_packets(oitc_bytes bytes, uint64_t at, uint64_t texels, uint64_t size)
{
    enum { REPEATS = 0x80 };
    for (uint64_t done = 0; done < texels && at <= bytes.size;) {
        uint64_t head = read_little_endian(bytes, at, 1), count = head % REPEATS + 1;
        at += 1 + (head & REPEATS ? 1 : count) * size;
        done += count;
    }
    return at;
}

static FormatFinding inspect_tga(oitc_bytes bytes, ImageFile *file)
{
    enum { ID_SIZE_AT, HAS_PALETTE_AT, TYPE_AT, PALETTE_COUNT_AT = 5, PALETTE_DEPTH_AT = 7 };
    enum { DEPTH_AT = 16, DESCRIPTOR_AT, HEADER_SIZE, IN_PACKETS = 8, ALPHA_BITS = 0xF };
    if (bytes.size < HEADER_SIZE || !read_header(bytes, file))
        return FORMAT_FOREIGN;
    const unsigned char *header = (const unsigned char *)bytes.data;
    /* stb_image drops the one bit of alpha that a 16-bit colour can have. */
    int colour_depth = header[header[HAS_PALETTE_AT] ? PALETTE_DEPTH_AT : DEPTH_AT];
    if (colour_depth == 16 && header[DESCRIPTOR_AT] & ALPHA_BITS && !file->may_have_alpha)
        return FORMAT_FOREIGN;
    uint64_t at = HEADER_SIZE + header[ID_SIZE_AT];
    if (header[HAS_PALETTE_AT])
        at += read_little_endian(bytes, PALETTE_COUNT_AT, 2) * ((colour_depth + 7u) / 8);
    uint64_t texels = (uint64_t)file->width * (uint64_t)file->height;
    uint64_t size = (header[DEPTH_AT] + 7u) / 8;
    uint64_t end = header[TYPE_AT] & IN_PACKETS ? skip_tga_packets(bytes, at, texels, size)
                                                : at + texels * size;
    return end <= bytes.size ? FORMAT_READABLE : FORMAT_CUT_SHORT;
}

FormatFinding inspect_format(const char *name, oitc_bytes bytes, ImageFile *file)
{
    if (starts_with(bytes, png_signature))
        return inspect_png(bytes, file);
    if (starts_with(bytes, jpeg_signature))
        return read_header(bytes, file) ? FORMAT_READABLE : FORMAT_BAD_HEADER;
    if (starts_with(bytes, bmp_signature))
        return inspect_bmp(bytes, file);
    /* stb_image goes by a file's contents, and would read a GIF of that name as a GIF. */
    bool may_be_tga = read_little_endian(bytes, 1, 1) <= 1;
    return may_be_tga && string_ends_with_any_case(name, ".tga") ? inspect_tga(bytes, file)
                                                                 : FORMAT_FOREIGN;
}

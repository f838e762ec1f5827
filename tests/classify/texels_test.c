/* The census, in the runtime and in the compiler, and the images that it reads. */
#include "compile.h"
#include "oit_census.h"
#include "png.h"

#include <stb_image_write.h>
#include <string.h>

static const oitc_result *compile_texture(const char *header, const char *texture)
{
    return compile_text(material_text(format_text("%s parameters : { base : %s }", header, texture),
                                      "colour = texture(base, v_uv);"),
                        NULL);
}

START_TEST(the_census_matches_a_plain_count)
{
    enum { WIDTH = 83, HEIGHT = 9, STRIDE = 4 * WIDTH + 7 };
    Random random = {(uint64_t)_i + 1};
    unsigned char bytes[STRIDE * HEIGHT] = {0}, alpha = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        unsigned char *texel = &bytes[i / WIDTH * STRIDE + i % WIDTH * 4];
        if (random_below(&random, 30) == 0)
            alpha = (unsigned char)(random_below(&random, 2) * random_below(&random, 256));
        texel[3] = alpha;
        texel[random_below(&random, 3)] = random_below(&random, 200) == 0;
    }
    int x = random_below(&random, 20), y = random_below(&random, 4);
    oit_pixels pixels = {bytes, WIDTH, HEIGHT, STRIDE, {x, y, WIDTH - x - _i % 5, HEIGHT - y}};
    oit_census census = {0}, expected = {0};
    ck_assert(oit_census_add(&census, &pixels));
    for (int i = 0; i < pixels.region[2] * pixels.region[3]; i++) {
        const unsigned char *texel =
            &bytes[(y + i / pixels.region[2]) * STRIDE + (x + i % pixels.region[2]) * 4];
        expected.alphas[texel[3]]++;
        expected.lit_holes |= texel[3] == 0 && texel[0] + texel[1] + texel[2] > 0;
    }
    ck_assert_mem_eq(census.alphas, expected.alphas, sizeof census.alphas);
    ck_assert(census.lit_holes == expected.lit_holes);
}
END_TEST

START_TEST(the_census_refuses_a_region_outside_the_image)
{
    const int regions[][4] = {{1, 0, 2, 1}, {0, -1, 1, 1}, {0, 0, 0, 1}, {2147483647, 0, 1, 1}};
    oit_pixels pixels = {.rgba = (unsigned char[8]){0}, .width = 2, .height = 1};
    memcpy(pixels.region, regions[_i], sizeof pixels.region);
    oit_census census = {0};
    ck_assert(!oit_census_add(&census, &pixels));
    ck_assert_uint_eq(oit_census_kinds(&census, 0), 0);
}
END_TEST

static const struct {
    const char *shares;
    Png png;
} formats[] = {
    {"0% holes, 0% partial, 100% solid", {2, 1, 1, PNG_GREY, .rows = BYTES("\0\x40")}},
    {"50% holes, 0% partial, 50% solid",
     {2, 1, 2, PNG_GREY, .rows = BYTES("\0\x60"), .transparency = BYTES("\0\2")}},
    {"50% holes, 0% partial, 50% solid",
     {2, 1, 16, PNG_GREY, .rows = BYTES("\0\1\2\1\3"), .transparency = BYTES("\1\3")}},
    {"0% holes, 0% partial, 100% solid", {1, 1, 8, PNG_RGB, .rows = BYTES("\0\0\0\0")}},
    {"50% holes, 0% partial, 50% solid",
     {2, 1, 8, PNG_RGB, .rows = BYTES("\0\1\2\3\1\2\4"), .transparency = BYTES("\0\1\0\2\0\3")}},
    {"0% holes, 0% partial, 100% solid",
     {2, 1, 1, PNG_PALETTE, .rows = BYTES("\0\x40"), .palette = BYTES("abcdef")}},
    {"25% holes, 25% partial, 50% solid",
     {4, 1, 4, PNG_PALETTE, .rows = BYTES("\0\x01\x22"), .palette = BYTES("abcdefghi"),
      .transparency = BYTES("\0\x80")}},
    {"0% holes, 50% partial, 50% solid",
     {2, 1, 8, PNG_GREY_ALPHA, .rows = BYTES("\0\xFF\xFE\0\xFF")}},
    {"25% holes, 50% partial, 25% solid",
     {4, 1, 16, PNG_GREY_ALPHA,
      .rows = BYTES("\0ab\0\0ab\0\1ab\xFF\xFE"
                    "ab\xFF\xFF")}},
    {"0% holes, 100% partial, 0% solid", {1, 1, 16, PNG_RGBA, .rows = BYTES("\0aabbcc\x80\0")}},
    {"50% holes, 0% partial, 50% solid",
     {2, 1, 8, PNG_RGBA, .interlaced = true, .rows = BYTES("\0abc\0\0abc\xFF")}},
};

START_TEST(every_kind_of_png_is_read)
{
    write_png("image.png", &formats[_i].png);
    assert_contains(all_reasons(first_material(compile_texture("", "\"image.png\""))),
                    format_text("image.png: %s", formats[_i].shares));
}
END_TEST

START_TEST(a_jpeg_is_solid)
{
    ck_assert(stbi_write_jpg("photo.jpg", 2, 2, 3, (unsigned char[12]){0}, 90));
    assert_class(first_material(compile_texture("", "\"photo.jpg\"")), "opaque");
}
END_TEST

static void write_bitmap(const char *path, int channels, bool packed)
{
    static const unsigned char texels[] = {9, 9, 9, 0, 9, 9, 9, 90, 9, 9, 9, 255, 9, 9, 9, 255};
    stbi_write_tga_with_rle = packed;
    ck_assert(strstr(path, "bmp") ? stbi_write_bmp(path, 2, 2, channels, texels)
                                  : stbi_write_tga(path, 2, 2, channels, texels));
}

static const char *const bitmaps[] = {"plain.tga", "PACKED.TGA", "image.bmp"};

START_TEST(the_alpha_of_tga_and_bmp_is_counted)
{
    const char *path = bitmaps[_i], *texture = format_text("\"%s\"", path);
    write_bitmap(path, 3, _i == 1);
    assert_class(first_material(compile_texture("", texture)), "opaque");
    write_bitmap(path, 4, _i == 1);
    const oitc_result *result = compile_texture("", texture);
    ck_assert_str_eq(all_diagnostics(result), "");
    assert_contains(all_reasons(first_material(result)), "25% holes, 25% partial, 50% solid");
    /* Both formats keep the bottom row first, and a region counts from the top. */
    result = compile_texture("", format_text("{ file : %s, region : [0, 1, 2, 1] }", texture));
    assert_class(first_material(result), "opaque");
    size_t size = 0;
    const char *bytes = read_bytes(path, &size);
    write_bytes(path, bytes, size - 1);
    assert_contains(all_diagnostics(compile_texture("", texture)), "the file is cut short");
}
END_TEST

START_TEST(a_bmp_may_keep_its_top_row_first)
{
    enum { HEIGHT_AT = 22 };
    write_bitmap("image.bmp", 4, false);
    size_t size = 0;
    char *bytes = read_bytes("image.bmp", &size);
    memcpy(bytes + HEIGHT_AT, (unsigned char[]){0xFE, 0xFF, 0xFF, 0xFF}, 4);
    write_bytes("image.bmp", bytes, size);
    const char *top_row = "{ file : \"image.bmp\", region : [0, 0, 2, 1] }";
    assert_class(first_material(compile_texture("", top_row)), "opaque");
}
END_TEST

START_TEST(the_one_bit_alpha_of_a_tga_counts_as_unknown)
{
    const unsigned char file[20] = {[2] = 2, [12] = 1, [14] = 1, [16] = 16, [17] = 1};
    write_bytes("small.tga", file, sizeof file);
    const oitc_result *result = compile_texture("", "\"small.tga\"");
    assert_class(first_material(result), "oit");
    assert_contains(all_diagnostics(result), "its alpha counts as unknown");
}
END_TEST

START_TEST(regions_and_frames_are_judged_whole)
{
    static const char *const cases[][2] = {
        {"opaque", "{ file : \"mixed.png\", region : [0, 1, 2, 1] }"},
        {"cutout", "{ file : \"mixed.png\", region : [0, 0, 1, 2], filter : nearest }"},
        {"oit", "{ file : \"mixed.png\", region : [1, 0, 1, 1] }"},
        {"cutout", "{ frames : [\"solid.png\", \"holes.png\"], filter : nearest }"},
        {"prepass", "{ frames : [\"solid.png\", \"solid.png\", \"partial.png\"] }"},
        {"opaque", "{ frames : [\"holes.png\", \"mixed.png\"], region : [0, 1, 2, 1] }"}};
    write_stock_images();
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_class(first_material(compile_texture("", cases[i][1])), cases[i][0]);
}
END_TEST

START_TEST(bad_images_are_named_with_their_line)
{
    static const char *const cases[][2] = {
        {"\"absent.png\"", "cannot read 'absent.png'"},
        {"\"text.png\"", "neither a PNG nor a JPEG"},
        {"\"short.png\"", "cut short"},
        {"\"few_rows.png\"", "cannot decode the image 'few_rows.png'"},
        {"\"huge.png\"", "is 100000x100000, over the image size limit"},
        {"\"wide.png\"", "is 16384x16384, over the image size limit"},
        {"{ file : \"solid.png\", region : [1, 1, 2, 1] }",
         "not inside 'solid.png', which is 2x2"}};
    write_stock_images();
    write_text("text.png", "no image");
    write_bytes("short.png", read_text("mixed.png"), 50);
    write_png("few_rows.png", &(Png){9, 9, 8, PNG_RGBA, .rows = BYTES("\0abcd")});
    write_png("huge.png", &(Png){100000, 100000, 8, PNG_RGBA, .rows = BYTES("\0")});
    write_png("wide.png", &(Png){16384, 16384, 8, PNG_RGBA, .rows = BYTES("\0")});
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const oitc_result *result = compile_texture("", cases[i][0]);
        ck_assert(!result->ok);
        assert_contains(all_diagnostics(result), "test.mat:1:");
        assert_contains(all_diagnostics(result), cases[i][1]);
    }
}
END_TEST

START_TEST(another_format_counts_as_unknown)
{
    write_text("packed.ktx2", "compressed blocks");
    const oitc_result *result = compile_texture("", "\"packed.ktx2\"");
    assert_class(first_material(result), "oit");
    assert_contains(all_diagnostics(result), "warning: 'packed.ktx2' is not a PNG");
}
END_TEST

START_TEST(a_cutout_that_vanishes_in_its_mip_levels_is_warned_of)
{
    unsigned char lines[64 * 64], disc[64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64;
        lines[i] = x % 7 == 3 || y % 7 == 3 ? 255 : 0;
        disc[i] = (x - 32) * (x - 32) + (y - 32) * (y - 32) < 300 ? 255 : 0;
    }
    write_alphas("lines.png", 64, 64, lines);
    write_alphas("disc.png", 64, 64, disc);
    char *warning = all_diagnostics(compile_texture("blending : masked,", "\"lines.png\""));
    assert_contains(warning, "warning: the cutout 'test' vanishes with distance");
    assert_contains(warning, "covers 26%, 48%, 0% at mip levels 0 to 2");
    const char *const quiet[][2] = {
        {"blending : masked,", "\"disc.png\""},
        {"blending : masked,", "{ file : \"lines.png\", filter : nearest }"},
        {"blending : masked, alphaCutoff : 0.2,", "\"lines.png\""},
        {"", "\"lines.png\""}};
    for (int i = 0; i < COUNT_OF(quiet); i++)
        ck_assert_str_eq(all_diagnostics(compile_texture(quiet[i][0], quiet[i][1])), "");
}
END_TEST

START_TEST(a_dynamic_texture_has_a_class_for_each_mix_of_texels)
{
    const char *filter = _i ? "nearest" : "mipmap";
    oit_class holes_and_solids = _i ? OIT_CLASS_CUTOUT : OIT_CLASS_PREPASS;
    const oit_class expected[] = {OIT_CLASS_PREPASS, OIT_CLASS_CUTOUT, OIT_CLASS_OIT,
                                  OIT_CLASS_OIT,     OIT_CLASS_OPAQUE, holes_and_solids,
                                  OIT_CLASS_PREPASS, OIT_CLASS_PREPASS};
    write_stock_images();
    const char *texture =
        format_text("{ file : \"solid.png\", dynamic : true, filter : %s }", filter);
    const oit_shaders *shaders = first_material(compile_texture("", texture))->desc->shaders;
    ck_assert(shaders->dynamic);
    ck_assert_int_eq(shaders->material_class, OIT_CLASS_PREPASS);
    for (int kinds = 0; kinds <= OIT_TEXELS_ANY; kinds++)
        ck_assert_int_eq(shaders->class_by_texels[kinds], expected[kinds]);
}
END_TEST

static void count_unit(void *user)
{
    ++*(int *)user;
}

/* Each decode is a unit of progress, so the count of units shows whether one happened. */
static int count_units(oitc_cache *cache, const char *texture, const char *expected)
{
    int units = 0;
    write_text("test.mat", material_text(format_text("parameters : { base : %s }", texture),
                                         "colour = texture(base, v_uv);"));
    const oitc_result *result = compile_desc(
        (oitc_desc){.path = "test.mat", .cache = cache, .progress = count_unit, .user = &units});
    assert_class(first_material(result), expected);
    ck_assert_int_eq(result->dependency_count, 2);
    return units;
}

START_TEST(a_cache_decodes_an_image_once_and_sees_it_change)
{
    write_stock_images();
    oitc_cache *cache = oitc_cache_create();
    int first = count_units(cache, "\"mixed.png\"", "prepass");
    ck_assert_int_eq(count_units(cache, "\"mixed.png\"", "prepass"), first - 1);
    ck_assert_int_eq(
        count_units(cache, "{ file : \"mixed.png\", region : [0, 1, 2, 1] }", "opaque"), first - 1);
    write_alphas("mixed.png", 1, 1, (unsigned char[]){100});
    ck_assert_int_eq(count_units(cache, "\"mixed.png\"", "oit"), first);
    oitc_cache_destroy(cache);
}
END_TEST

START_TEST(a_stable_file_is_read_once)
{
    write_stock_images();
    write_text("test.mat", material_text("parameters : { base : \"mixed.png\" }",
                                         "colour = texture(base, v_uv);"));
    oitc_desc desc = {.path = "test.mat", .cache = oitc_cache_create(), .files_are_stable = true};
    assert_class(first_material(compile_desc(desc)), "prepass");
    remove_tree("mixed.png");
    const oitc_result *again = compile_desc(desc);
    assert_class(first_material(again), "prepass");
    ck_assert_str_eq(again->dependencies[1], "mixed.png");
    oitc_cache_destroy(desc.cache);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_census_matches_a_plain_count, 0, 20);
    tcase_add_loop_test(tests, the_census_refuses_a_region_outside_the_image, 0, 4);
    tcase_add_loop_test(tests, every_kind_of_png_is_read, 0, COUNT_OF(formats));
    tcase_add_test(tests, a_stable_file_is_read_once);
    tcase_add_test(tests, a_jpeg_is_solid);
    tcase_add_loop_test(tests, the_alpha_of_tga_and_bmp_is_counted, 0, COUNT_OF(bitmaps));
    tcase_add_test(tests, a_bmp_may_keep_its_top_row_first);
    tcase_add_test(tests, the_one_bit_alpha_of_a_tga_counts_as_unknown);
    tcase_add_test(tests, regions_and_frames_are_judged_whole);
    tcase_add_test(tests, bad_images_are_named_with_their_line);
    tcase_add_test(tests, another_format_counts_as_unknown);
    tcase_add_test(tests, a_cutout_that_vanishes_in_its_mip_levels_is_warned_of);
    tcase_add_loop_test(tests, a_dynamic_texture_has_a_class_for_each_mix_of_texels, 0, 2);
    tcase_add_test(tests, a_cache_decodes_an_image_once_and_sees_it_change);
}

/* Inference is sound: a random shader draws the same picture as its inferred class and as `oit`.
 * SHADER_SEEDS=N in the environment runs N seeds. */
#include "compile.h"
#include "fixture.h"
#include "random_shader.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, SHADERS_PER_SEED = 40, DEFAULT_SEEDS = 4, SETTINGS = 4 };

/* Over this background, an alpha that is 0.00001 off is 0.0002 off. Less is the rounding of floats.
 */
static const float background = 20, tolerance = 0.0001f;

static GLuint random_texture(Random *random, const char *path)
{
    static const unsigned char palettes[][3] = {{255, 255, 255}, {0, 255, 255},   {0, 255, 255},
                                                {0, 100, 255},   {30, 128, 252},  {253, 254, 255},
                                                {0, 0, 0},       {200, 255, 255}, {254, 254, 254}};
    const unsigned char *palette = palettes[random_below(random, COUNT_OF(palettes))];
    bool black_holes = random_below(random, 2);
    unsigned char texels[4 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        unsigned char alpha = texels[4 * i + 3] = palette[random_below(random, 3)];
        for (int channel = 0; channel < 3; channel++)
            texels[4 * i + channel] =
                alpha || !black_holes ? (unsigned char)random_bits(random) : 0;
    }
    ck_assert(stbi_write_png(path, SIDE, SIDE, 4, texels, 0));
    return rig_texture(SIDE, SIDE, texels);
}

static char *random_sampling(Random *random)
{
    static const char *const filters[] = {"nearest", "linear", "mipmap", "mipmap"};
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    const char *filter = filters[random_below(random, COUNT_OF(filters))];
    return format_text("filter : %s, wrap : %s", filter,
                       wraps[random_below(random, COUNT_OF(wraps))]);
}

static char *random_header(Random *random, bool premultiplied)
{
    static const char *const fades[] = {"1", "{ value : 1, fixed : true }",
                                        "{ value : 1, range : [0, 1] }",
                                        "{ value : 1, range : [1, 2] }"};
    static const char *const counts[] = {"1", "{ value : 2, fixed : true }",
                                         "{ value : 1, range : [0, 3] }"};
    const char *fade = fades[random_below(random, COUNT_OF(fades))];
    const char *count = counts[random_below(random, COUNT_OF(counts))];
    const char *base = random_sampling(random), *mask = random_sampling(random);
    return format_text("blending : %s, parameters : { fade : %s, count : %s, flag : true,"
                       "tint : { value : [0, 1, 0.5, 1], fixed : %s },"
                       "base : { file : \"base.png\", %s },"
                       "mask : { file : \"mask.png\", %s } }",
                       premultiplied ? "premultiplied" : "alpha", fade, count,
                       random_below(random, 3) ? "true" : "false", base, mask);
}

/* The runtime refuses or clamps what the header rules out. */
static void set_parameters(oit_material *material, Random random)
{
    float fade = (float)random_below(&random, 9) / 4, tint[4] = {0, 1, 0.5f, fade / 2};
    int count = random_below(&random, 5), flag = random_below(&random, 2);
    oit_set(material, oit_slot(material, "fade"), &fade);
    oit_set(material, oit_slot(material, "tint"), tint);
    oit_set(material, oit_slot(material, "count"), &count);
    oit_set(material, oit_slot(material, "flag"), &flag);
}

/* As a host does, by what the material says. */
static void apply_sampling(const oit_material_desc *desc, const char *name, GLuint texture)
{
    const oit_uniform *uniform = desc->uniforms;
    while (strcmp(uniform->name, name) != 0)
        uniform++;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)uniform->texture->min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint)uniform->texture->mag_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)uniform->texture->wrap_s);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)uniform->texture->wrap_t);
    if (uniform->texture->min_filter == GL_LINEAR_MIPMAP_LINEAR)
        glGenerateMipmap(GL_TEXTURE_2D);
}

/* In front of a pane, so that depth written in the wrong place shows. */
static float *draw(Rig *rig, oit_material *material, const GLuint *textures, Random settings)
{
    oit_set_texture(material, oit_slot(material, "base"), textures[0]);
    oit_set_texture(material, oit_slot(material, "mask"), textures[1]);
    set_parameters(material, settings);
    Thing things[] = {
        {material, {.centre = {0, 0, -3}, .u = {1}, .v = {0, 1}, .tint = {0, 1, 0.5f, 1}}},
        rig_sheet(rig, PANE_ALPHA, 5, RGBA(0, 0.9f, 0.9f, 0.25f))};
    return rig_draw(rig, OIT_SORTED, things, COUNT_OF(things));
}

static oit_class check_random_shader(Rig *rig, Random *random)
{
    GLuint textures[2];
    textures[0] = random_texture(random, "base.png");
    textures[1] = random_texture(random, "mask.png");
    bool premultiplied = random_below(random, 4) == 0;
    const char *header = random_header(random, premultiplied);
    const char *code = random_shader(random, premultiplied);
    const oitc_material *compiled = rig_compile(rig, material_text(header, code));
    if (compiled->desc->shaders->material_class == OIT_CLASS_OIT)
        return OIT_CLASS_OIT;
    oit_material *inferred = oit_load(rig->oit, compiled->desc);
    oit_material *blended =
        rig_load(rig, material_text(format_text("class : oit, %s", header), code));
    ck_assert_ptr_nonnull(inferred);
    apply_sampling(compiled->desc, "base", textures[0]);
    apply_sampling(compiled->desc, "mask", textures[1]);
    for (int i = 0; i < SETTINGS; i++) {
        Random settings = {random_bits(random)};
        float difference = rig_difference(rig, draw(rig, inferred, textures, settings),
                                          draw(rig, blended, textures, settings));
        ck_assert_msg(difference <= tolerance, "%s is %g from oit:\n%s\n%.2500s",
                      compiled->class_name, difference, header, code);
    }
    return compiled->desc->shaders->material_class;
}

START_TEST(the_inferred_class_draws_what_oit_draws)
{
    Rig *rig = rig_open((RigDesc){.width = 24, .height = 24, .oit.techniques = 1u << OIT_SORTED});
    for (int i = 0; i < 3; i++)
        rig->background[i] = background;
    Random random = {(uint64_t)_i + 1};
    int counts[OIT_CLASS_COUNT] = {0};
    for (int i = 0; i < SHADERS_PER_SEED; i++)
        counts[check_random_shader(rig, &random)]++;
    /* Calling everything `oit` would be sound too. */
    ck_assert_int_gt(counts[OIT_CLASS_OPAQUE], 0);
    ck_assert_int_gt(counts[OIT_CLASS_CUTOUT], 0);
    ck_assert_int_lt(counts[OIT_CLASS_OIT], SHADERS_PER_SEED * 3 / 4);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *seeds = getenv("SHADER_SEEDS");
    tcase_add_loop_test(tests, the_inferred_class_draws_what_oit_draws, 0,
                        seeds ? (int)strtol(seeds, NULL, 10) : DEFAULT_SEEDS);
}

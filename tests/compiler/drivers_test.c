/* Every emitted file must link on a real driver, for every target. Each material in awkward/ also
 * draws (0.25, 0.5, 0.75, 0.5) by its own reckoning, given white textures and blocks full of ones.
 * A first comment may say "refused: TARGET", "not linked: TARGET" or "alpha: 1". */
#include "fixture.h"
#include "headless.h"

#include <GLES3/gl3.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char *const target_names[OIT_TARGET_COUNT] = {"es300", "es100", "gl330", "es310",
                                                           "es320", "gl410", "gl450"};

static glob_t awkward, stock;

static Headless *open_context(oit_target target)
{
    const char *why = "";
    HeadlessDesc desc = {.api = target_names[target][0] == 'g' ? HEADLESS_GL45 : HEADLESS_GLES3,
                         .width = 4,
                         .height = 4};
    Headless *headless = headless_create(&desc, &why);
    ck_assert_msg(headless, "%s", why);
    return headless;
}

static void attach(GLuint program, GLenum stage, const oitc_material *material, const cJSON *name)
{
    const char *text = file_text(material, name->valuestring);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1000] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    ck_assert_msg(compiled, "%s: %s", name->valuestring, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_variant(const oitc_material *material, const cJSON *variant)
{
    GLuint program = glCreateProgram();
    const cJSON *fragment = cJSON_GetObjectItem(variant, "fragment");
    attach(program, GL_VERTEX_SHADER, material, cJSON_GetObjectItem(variant, "vertex"));
    attach(program, GL_FRAGMENT_SHADER, material, fragment);
    const oit_material_desc *desc = material->desc;
    for (int i = 0; i < desc->attribute_count; i++)
        glBindAttribLocation(program, (GLuint)desc->attributes[i].index, desc->attributes[i].name);
    glLinkProgram(program);
    GLint linked = 0;
    char log[1000] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    ck_assert_msg(linked, "%s: %s", fragment->valuestring, log);
    return program;
}

static void set_uniform(GLuint program, const oit_material_desc *desc, const oit_uniform *uniform)
{
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    GLint location = glGetUniformLocation(program, glsl_name(desc, uniform->name));
    if (uniform->unit >= 0)
        glUniform1iv(location, uniform->count, (GLint[]){uniform->unit, uniform->unit + 1});
    else if (uniform->type == GL_FLOAT_MAT4)
        glUniformMatrix4fv(location, 1, GL_FALSE, identity);
    else if (uniform->offset >= 0 && uniform->type == GL_FLOAT)
        glUniform1fv(location, 1, (const float *)desc->defaults + uniform->offset / 4);
    else if (uniform->offset >= 0)
        glUniform1iv(location, 1, (const GLint *)desc->defaults + uniform->offset / 4);
}

static void bind_white_textures(void)
{
    static const unsigned char white[4] = {255, 255, 255, 255};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white);
    for (GLenum face = 0; face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA, 1, 1, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, white);
}

static void bind_blocks_of_ones(GLuint program, const oit_material_desc *desc)
{
    float ones[64];
    for (int i = 0; i < COUNT_OF(ones); i++)
        ones[i] = 1;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    for (int i = 0; i < desc->block_count; i++) {
        GLuint index = glGetUniformBlockIndex(program, desc->blocks[i].name);
        ck_assert_msg(index != GL_INVALID_INDEX, "no block %s", desc->blocks[i].name);
        glUniformBlockBinding(program, index, (GLuint)desc->blocks[i].index);
        glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)desc->blocks[i].index, buffer);
        glBufferData(GL_UNIFORM_BUFFER, sizeof ones, ones, GL_STATIC_DRAW);
    }
}

static void draw_triangle(const oit_material_desc *desc)
{
    static const float corners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    for (int i = 0; i < desc->attribute_count; i++) {
        if (strcmp(desc->attributes[i].name, "a_position") != 0)
            continue;
        glEnableVertexAttribArray((GLuint)desc->attributes[i].index);
        glVertexAttribPointer((GLuint)desc->attributes[i].index, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void expect_colour(GLuint program, const oit_material_desc *desc, int alpha,
                          oit_target target)
{
    glUseProgram(program);
    for (int i = 0; i < desc->uniform_count; i++)
        set_uniform(program, desc, &desc->uniforms[i]);
    glUniform1i(glGetUniformLocation(program, "oit_scene"), 15);
    bind_white_textures();
    bind_blocks_of_ones(program, desc);
    draw_triangle(desc);
    unsigned char pixel[4] = {0};
    glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    const int expected[4] = {64, 128, 191, alpha};
    for (int i = 0; i < 4; i++)
        ck_assert_msg(abs(pixel[i] - expected[i]) <= 1, "%s on %s drew %d %d %d %d", desc->name,
                      target_names[target], pixel[0], pixel[1], pixel[2], pixel[3]);
}

/* With an alpha, the plain variants are drawn too. */
static void link_every_variant(const oitc_material *material, oit_target target, int alpha)
{
    Headless *headless = open_context(target);
    const cJSON *variants = cJSON_GetObjectItem(manifest_of(material), "variants");
    ck_assert_int_gt(cJSON_GetArraySize(variants), 0);
    for (const cJSON *variant = variants->child; variant; variant = variant->next) {
        GLuint program = link_variant(material, variant);
        if (alpha && strcmp(json_at(variant, "name"), "\"plain\"") == 0)
            expect_colour(program, material->desc, alpha, target);
        glDeleteProgram(program);
    }
    headless_destroy(headless);
}

/* The newer targets get the same text as es300 and gl330 do, so the stock materials take turns. */
static bool takes_turn(oit_target target, int material)
{
    enum { NEWER_COUNT = OIT_TARGET_COUNT - OIT_TARGET_ES310 };
    return target < OIT_TARGET_ES310 || (int)(target - OIT_TARGET_ES310) == material % NEWER_COUNT;
}

START_TEST(awkward_shaders_link_and_draw_on_every_target)
{
    const char *path = awkward.gl_pathv[_i], *text = read_text(path);
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        const oitc_result *result = compile((oitc_desc){.path = path, .targets = 1u << target});
        if (strstr(text, format_text("refused: %s", target_names[target]))) {
            assert_contains(expect_failure(result),
                            format_text("the target %s cannot", target_names[target]));
            continue;
        }
        const oitc_material *material = expect_material(result);
        if (!strstr(text, format_text("not linked: %s", target_names[target])))
            link_every_variant(material, target, strstr(text, "alpha: 1") ? 255 : 128);
    }
}
END_TEST

START_TEST(stock_materials_link_on_every_target)
{
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        if (!takes_turn(target, _i))
            continue;
        oitc_desc desc = {.path = stock.gl_pathv[_i], .targets = 1u << target};
        bool is_separator = strstr(read_text(desc.path), " separator ") != NULL;
        if (is_separator && target == OIT_TARGET_ES100)
            assert_contains(expect_failure(compile(desc)), "cannot draw a separator");
        else
            link_every_variant(expect_material(compile(desc)), target, 0);
    }
}
END_TEST

START_TEST(there_are_materials_to_link)
{
    ck_assert_uint_gt(awkward.gl_pathc, 0);
    ck_assert_uint_ge(stock.gl_pathc, OIT_CLASS_COUNT);
}
END_TEST

void add_tests(TCase *tests)
{
    glob(SOURCE_FOLDER "/tests/compiler/awkward/*.mat", 0, NULL, &awkward);
    glob(SOURCE_FOLDER "/materials/*.mat", 0, NULL, &stock);
    tcase_add_test(tests, there_are_materials_to_link);
    tcase_add_loop_test(tests, awkward_shaders_link_and_draw_on_every_target, 0,
                        (int)awkward.gl_pathc);
    tcase_add_loop_test(tests, stock_materials_link_on_every_target, 0, (int)stock.gl_pathc);
}

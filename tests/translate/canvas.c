#include "canvas.h"

#include "oit_wrap.h"

#include <GLES3/gl32.h>
#include <stdlib.h>
#include <string.h>

enum { PATTERN_UNIT, DEPTH_UNIT, PIXELS = CANVAS_SIZE * CANVAS_SIZE };

static const float numbers[] = {1.25f, -2, 0.5f, 3, -0.75f, 2, 4.5f, -1, 6, 0.25f, -3, 1.5f};

static void make_texture(int unit, GLenum internal, GLenum format, GLenum type, int size,
                         const void *texels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)internal, size, size, 0, format, type, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void furnish_context(void)
{
    unsigned char pattern[PIXELS * 4];
    float cells[PIXELS][2];
    for (int i = 0; i < PIXELS * 4; i++)
        pattern[i] = (unsigned char)(i * 37);
    for (int i = 0; i < PIXELS; i++) {
        int row = i / CANVAS_SIZE;
        cells[i][0] = (float)(i % CANVAS_SIZE);
        cells[i][1] = (float)row;
    }
    make_texture(PATTERN_UNIT, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, CANVAS_SIZE, pattern);
    make_texture(DEPTH_UNIT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 1,
                 &(float){0.5f});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    GLuint array = 0, buffers[2] = {0};
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof cells, cells, GL_STATIC_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[1]);
    glBufferData(GL_UNIFORM_BUFFER, sizeof numbers, numbers, GL_STATIC_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[1]);
}

/* A context for each API lasts as long as the test. */
static void use_api(HeadlessApi api)
{
    static Headless *contexts[HEADLESS_APIS];
    if (contexts[api]) {
        ck_assert(headless_make_current(contexts[api]));
        return;
    }
    /* Each shader draws 64 pixels once, so Mesa's optimiser and its cache only cost time. */
    setenv("GALLIVM_PERF", "nopt", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    const char *why = "";
    HeadlessDesc desc = {.api = api, .width = CANVAS_SIZE, .height = CANVAS_SIZE};
    contexts[api] = headless_create(&desc, &why);
    ck_assert_msg(contexts[api], "%s", why);
    furnish_context();
}

static Stages pair_of(const char *vertex, const char *fragment)
{
    return (Stages){{[VERTEX] = vertex, [FRAGMENT] = fragment}};
}

const char *link_pair(unsigned program, const char *vertex, const char *fragment)
{
    Stages stages = pair_of(vertex, fragment);
    return link_stages(program, &stages);
}

static void set_uniforms(GLuint program)
{
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count; i++) {
        char name[100];
        GLint size = 0;
        GLenum type = 0;
        glGetActiveUniform(program, (GLuint)i, sizeof name, NULL, &size, &type, name);
        GLint location = glGetUniformLocation(program, name);
        if (strcmp(name, "oit_window") == 0)
            glUniform4f(location, CANVAS_SIZE, CANVAS_SIZE, 0, 0);
        else if (strncmp(name, "oit_", strlen("oit_")) == 0)
            continue;
        else if (type == GL_FLOAT)
            glUniform1fv(location, size, numbers);
        else if (type == GL_FLOAT_VEC4)
            glUniform4fv(location, size, numbers);
        else if (type == GL_INT)
            glUniform1i(location, 3);
        else if (type == GL_SAMPLER_2D_SHADOW)
            glUniform1i(location, DEPTH_UNIT);
    }
}

/* With a `location` of -1, the program is asked where `a_cell` is. */
static Drawing draw(HeadlessApi api, Stages stages, GLint location)
{
    use_api(api);
    GLuint program = glCreateProgram();
    if (location >= 0)
        glBindAttribLocation(program, (GLuint)location, "a_cell");
    Drawing drawing = {
        link_stages(program, &stages), stages.texts[VERTEX], stages.texts[FRAGMENT], {{{0}}}};
    if (!drawing.failure) {
        GLuint cell = (GLuint)(location < 0 ? glGetAttribLocation(program, "a_cell") : location);
        glUseProgram(program);
        set_uniforms(program);
        glEnableVertexAttribArray(cell);
        glVertexAttribPointer(cell, 2, GL_FLOAT, GL_FALSE, 0, NULL);
        glClear(GL_COLOR_BUFFER_BIT);
        glPatchParameteri(GL_PATCH_VERTICES, 1);
        glDrawArrays(stages.texts[TESS_EVALUATION] ? GL_PATCHES : GL_POINTS, 0, PIXELS);
        glDisableVertexAttribArray(cell);
        glReadPixels(0, 0, CANVAS_SIZE, CANVAS_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, drawing.pixels);
    }
    glDeleteProgram(program);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    return drawing;
}

Drawing draw_as_written(HeadlessApi api, const char *vertex, const char *fragment)
{
    return draw(api, pair_of(vertex, fragment), -1);
}

Drawing draw_as_emitted(const Target *target, const oitc_material *material)
{
    ck_assert_str_eq(material->desc->attributes[0].name, "a_cell");
    return draw(target->api, plain_stages(material, target), material->desc->attributes[0].index);
}

static const char *adopt(const Target *target, const char *text, bool fragment)
{
    oit_wrap_desc desc = {.text = text, .fragment = fragment, .target = target->target};
    size_t size = oit_wrap(&desc, NULL, 0);
    ck_assert_uint_gt(size, 0);
    char *head = keep(malloc(size));
    oit_wrap(&desc, head, size);
    return format_text("%s%s", head, head + strlen(head) + 1);
}

Drawing draw_as_adopted(const Target *target, const char *vertex, const char *fragment)
{
    return draw(target->api, pair_of(adopt(target, vertex, false), adopt(target, fragment, true)),
                -1);
}

const char *find_difference(const Drawing *expected, const Drawing *drawn)
{
    if (expected->failure || drawn->failure)
        return expected->failure ? format_text("as written, %s", expected->failure)
                                 : drawn->failure;
    for (int i = 0; i < PIXELS; i++) {
        int row = i / CANVAS_SIZE, column = i % CANVAS_SIZE;
        const unsigned char *a = expected->pixels[row][column], *b = drawn->pixels[row][column];
        if (memcmp(a, b, 4) != 0)
            return format_text("pixel %d, %d is %d %d %d %d, not %d %d %d %d", column, row, b[0],
                               b[1], b[2], b[3], a[0], a[1], a[2], a[3]);
    }
    return NULL;
}

const oitc_result *compile_pair(const char *vertex, const char *fragment, unsigned target_bits)
{
    Stages stages = pair_of(vertex, fragment);
    return compile_stages(&stages, "", target_bits);
}

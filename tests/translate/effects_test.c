/* A store or an atomic happens once for each fragment, whatever number of passes draw it. */
#include "stages.h"

#include <GLES3/gl32.h>
#include <string.h>

enum { SIZE = 4, PIXELS = SIZE * SIZE, WORDS = 2 * PIXELS };

/* Each adds `added` to the word `at` of the memory, which starts as zeros. `at` is the pixel. */
typedef struct Case {
    const char *declarations, *code;
    unsigned added;
} Case;

#define WORDS_BLOCK "layout(std430, binding = 0) buffer Memory { uint words[]; };"
#define IMAGE "layout(r32ui, binding = 0) uniform highp uimageBuffer image;"

static const Case cases[] = {
    {WORDS_BLOCK, "words[at] += 3u;", 3},
    {WORDS_BLOCK, "if (at >= 0) words[at]++; else --words[at]; ++(words[at]);", 2},
    {WORDS_BLOCK, "uint old = atomicAdd(words[at], 2u); words[at + PIXELS] = old;", 2},
    {WORDS_BLOCK, "int n = at; words[n++] = words[at] + 5u; if (n == at) discard;", 5},
    {WORDS_BLOCK, "at < 0 ? 0u : (words[at] = words[at] + atomicOr(words[at + PIXELS], 0u) + 1u);",
     1},
    {WORDS_BLOCK "void raise(inout uint word) { word += 4u; }", "raise(words[at]);", 4},
    {WORDS_BLOCK "float faint() { float words; words = 0.25; return words; }",
     "words[at] += 1u; alpha = 2.0 * faint();", 1},
    {"struct Cell { uint count; }; layout(std430) buffer Memory { Cell cells[]; } memory;",
     "(memory.cells[at]).count += 6u;", 6},
    {"layout(early_fragment_tests) in;" WORDS_BLOCK, "words[at] += 1u;", 1},
    {IMAGE, "if (at >= 0) imageStore(image, at, imageLoad(image, at) + 7u); else discard;", 7},
    {IMAGE, "imageAtomicAdd(image, at, 2u);", 2},
};

static const char vertex[] =
    "#version %s\n%s void main() { %s"
    "gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }";

static void bind_memory(void)
{
    GLuint array = 0, buffer = 0, texture = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(GLuint[WORDS]), NULL, GL_DYNAMIC_READ);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, buffer);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
}

/* Draws white at an alpha of a half, and gives what is then in the memory. */
static void draw_frame(oit_context *oit, oit_material *material, oit_technique technique,
                       GLuint *words)
{
    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -1, 1};
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(GLuint[WORDS]), (GLuint[WORDS]){0});
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    oit_begin(oit,
              &(oit_frame){
                  .width = SIZE, .height = SIZE, .projection = projection, .technique = technique});
    while (oit_next_pass(oit))
        if (oit_bind(oit, material))
            glDrawArrays(GL_TRIANGLES, 0, 3);
    ck_assert_int_eq(oit_get_status(oit)->technique, technique);
    unsigned char pixel[4];
    glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    ck_assert_float_eq_tol(pixel[0], 127.5f, 2);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    memcpy(words,
           glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof(GLuint[WORDS]), GL_MAP_READ_BIT),
           sizeof(GLuint[WORDS]));
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
}

/* `count` words must each come to `expected`. */
static void expect_words(const Stages *stages, oit_target own, int count, unsigned expected)
{
    const Target *target = targets;
    while (target->target != own)
        target++;
    Headless *context = headless_create(
        &(HeadlessDesc){.api = target->api, .width = SIZE, .height = SIZE, .depth_bits = 24}, NULL);
    ck_assert_ptr_nonnull(context);
    bind_memory();
    oit_context *oit = oit_create(&(oit_desc){.get_proc = headless_get_proc, .techniques = ~0u});
    ck_assert_ptr_nonnull(oit);
    const oitc_material *compiled = expect_material(compile_stages(stages, "", 1u << own));
    ck_assert(compiled->desc->shaders->has_effects);
    oit_material *material = oit_load(oit, compiled->desc);
    ck_assert_msg(material, "%s", oit_get_status(oit)->last_message);
    static const oit_technique techniques[] = {OIT_EXACT, OIT_SLICED, OIT_WEIGHTED, OIT_SORTED};
    for (int i = 0; i < COUNT_OF(techniques); i++) {
        GLuint words[WORDS];
        draw_frame(oit, material, techniques[i], words);
        for (int word = 0; word < count; word++)
            ck_assert_msg(words[word] == expected, "%s left %u, not %u",
                          oit_technique_name(techniques[i]), words[word], expected);
    }
    oit_destroy(oit);
    headless_destroy(context);
}

static const char *fragment_with(const char *version, const char *declarations, const char *code)
{
    return format_text(
        "#version %s\nprecision highp float; const int PIXELS = %d; %s out vec4 c;"
        "void main() { int at = int(gl_FragCoord.y) * %d + int(gl_FragCoord.x); float alpha = 0.5;"
        "%s c = vec4(1.0, 1.0, 1.0, alpha); }",
        version, PIXELS, declarations, SIZE, code);
}

/* Each source version goes to the other's target. */
START_TEST(a_fragment_stores_once)
{
    const Case *shader = &cases[_i / 2];
    const char *version = _i % 2 ? "450" : "320 es";
    Stages stages = {{[VERTEX] = format_text(vertex, version, "", ""),
                      [FRAGMENT] = fragment_with(version, shader->declarations, shader->code)}};
    expect_words(&stages, _i % 2 ? OIT_TARGET_ES320 : OIT_TARGET_GL450, PIXELS, shader->added);
}
END_TEST

START_TEST(a_counter_counts_each_fragment_once)
{
    Stages stages = {
        {[VERTEX] = format_text(vertex, "310 es", "", ""),
         [FRAGMENT] = fragment_with("310 es", "layout(binding = 0) uniform atomic_uint count;",
                                    "atomicCounterIncrement(count);")}};
    expect_words(&stages, OIT_TARGET_ES310, 1, PIXELS);
}
END_TEST

START_TEST(a_vertex_stores_once)
{
    Stages stages = {
        {[VERTEX] = format_text(vertex, "450", WORDS_BLOCK, "atomicAdd(words[gl_VertexID], 1);"),
         [FRAGMENT] = fragment_with("450", "", "")}};
    expect_words(&stages, OIT_TARGET_GL450, 3, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fragment_stores_once, 0, 2 * COUNT_OF(cases));
    tcase_add_test(tests, a_counter_counts_each_fragment_once);
    tcase_add_test(tests, a_vertex_stores_once);
}

/* Stores and atomics happen once a fragment, however many passes a frame has. */
#include "adopting.h"

#include <GLES3/gl32.h>

enum { SIDE = 8, PIXELS = SIDE * SIDE };

/* Each of `sums` gets 1 from every fragment, by another route. */
#define DECLARATIONS                                                                               \
    "struct Cell { uint n; };\n"                                                                   \
    "layout(std430, binding = 0) buffer Sums { uint total; uint sums[6][64]; Cell cells[64]; };\n" \
    "layout(std430, binding = 1) buffer Other { uint counts[64]; } other;\n"                       \
    "layout(r32ui, binding = 0) uniform highp uimage2D image;\n"                                   \
    "layout(binding = 0) uniform atomic_uint counter;\n"                                           \
    "uniform vec4 tint; out vec4 color;\n"

static const char fragment[] = DECLARATIONS
    "#define BUMP(at) sums[5][at]++\n"
    "float one(float total) { total += 1.0; return total; }\n"
    "void main() { ivec2 pixel = ivec2(gl_FragCoord.xy); int at = 8 * pixel.y + pixel.x;\n"
    "atomicAdd(total, 1u); atomicCounterIncrement(counter);\n"
    "sums[0][at] = sums[0][at] + 1u; sums[1][at] += at >= 0 ? 1u : 0u;\n"
    "if (at >= 0) ++sums[2][at]; else sums[2][at]--;\n"
    "uint same = sums[3][at] = sums[4][at] = sums[3][at] + 1u;\n"
    "BUMP(at); cells[at].n += 1u; other.counts[at]++;\n"
    "if (at % 2 == 0) imageStore(image, pixel, imageLoad(image, pixel) + 1u);\n"
    "else imageAtomicAdd(image, pixel, 1u);\n"
    "{ float half_, total; total = 0.5; half_ = total; color = 2.0 * half_ * tint; }\n"
    "color *= one(0.0) * float(same); }";

typedef struct Sums {
    GLuint total, sums[7][PIXELS];
} Sums;

static GLuint zeroed_buffer(GLenum kind, int binding)
{
    static const Sums zeros;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(kind, binding, buffer);
    glBufferData(kind, sizeof zeros, &zeros, GL_DYNAMIC_READ);
    return buffer;
}

static Sums read_buffer(GLuint buffer)
{
    Sums sums;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    memcpy(&sums, glMapBufferRange(GL_COPY_READ_BUFFER, 0, sizeof sums, GL_MAP_READ_BIT),
           sizeof sums);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    return sums;
}

static GLuint zeroed_image(void)
{
    static const GLuint zeros[PIXELS];
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, SIDE, SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RED_INTEGER, GL_UNSIGNED_INT, zeros);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    return texture;
}

static void expect_ones_in_image(GLuint texture)
{
    GLuint framebuffer, texels[PIXELS][4];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
    for (int i = 0; i < PIXELS; i++)
        ck_assert_uint_eq(texels[i][0], 1);
}

static const struct {
    const char *name;
    oit_adopt_desc desc;
    oit_technique technique;
    float red; /* of (1, 0, 0, 0.5) over black */
} cases[] = {{"sliced", {0}, OIT_SLICED, 0.5f},
             {"exact", {0}, OIT_EXACT, 0.5f},
             {"half resolution", {0}, OIT_WEIGHTED_HALF, 0.5f},
             {"sorted", {0}, OIT_SORTED, 0.5f},
             {"prepass", {.solid_alpha = 0.4f}, OIT_SLICED, 1},
             {"cutout", {.cutoff = 0.4f}, OIT_SLICED, 1},
             {"opaque", {.blend = {.source_color = GL_ONE}}, OIT_SLICED, 1},
             {"tinted",
              {.blend = {.source_color = GL_ONE, .destination_color = GL_SRC_COLOR}},
              OIT_SLICED,
              1},
             {"direct", {.blend = {GL_MAX, 0, GL_ONE, GL_ONE, 0, 0}}, OIT_SLICED, 1}};

START_TEST(each_fragment_has_its_effects_once)
{
    bool desktop = _i % 2;
    Rig *rig = rig_open((RigDesc){.api = desktop ? HEADLESS_GL45 : HEADLESS_GLES3,
                                  .width = SIDE,
                                  .height = SIDE,
                                  .oit.techniques = 1U << cases[_i].technique});
    oit_adopt_desc desc = cases[_i].desc;
    desc.fragment = format_text("precision highp int;\n%s", fragment);
    Thing thing = sheet(adopt_or_fail(rig, in_version(desktop ? "430" : "320 es", desc)), 2,
                        RGBA(1, 0, 0, 0.5f));
    GLuint own = zeroed_buffer(GL_SHADER_STORAGE_BUFFER, 0);
    GLuint other = zeroed_buffer(GL_SHADER_STORAGE_BUFFER, 1);
    GLuint counter = zeroed_buffer(GL_ATOMIC_COUNTER_BUFFER, 0), image = zeroed_image();
    assert_rgb(rig_centre(rig, rig_draw(rig, cases[_i].technique, &thing, 1)), cases[_i].red, 0, 0);
    ck_assert_msg(!rig->events[OIT_EVENT_LOWERED], "%s", rig->messages);
    Sums sums = read_buffer(own);
    ck_assert_uint_eq(sums.total, PIXELS);
    for (int i = 0; i < 7 * PIXELS; i++)
        ck_assert_msg(sums.sums[i / PIXELS][i % PIXELS] == 1, "route %d", i / PIXELS);
    ck_assert_uint_eq(read_buffer(other).total, 1);
    ck_assert_uint_eq(read_buffer(counter).total, PIXELS);
    expect_ones_in_image(image);
    rig_close(rig);
}
END_TEST

/* A wall hides the left half. */
START_TEST(early_tests_keep_hidden_fragments_from_their_effects)
{
    static const char counting[] =
        "layout(early_fragment_tests) in; layout(std430, binding = 0) buffer Sums { uint total; "
        "};\n"
        "uniform vec4 tint; out vec4 color; void main() { atomicAdd(total, 1u); color = tint; }";
    Rig *rig = rig_open((RigDesc){.width = SIDE, .height = SIDE});
    oit_material *material =
        adopt_or_fail(rig, in_version("310 es", (oit_adopt_desc){.fragment = counting}));
    if (_i) {
        write_text("a.frag", format_text("#version 310 es\nprecision highp float;\n%s", counting));
        write_text("a.mat",
                   "material { fragment : \"a.frag\", parameters : { tint : [1, 1, 1, 0.5] } }");
        oitc_result *result =
            oitc_compile(&(oitc_desc){.path = "a.mat", .targets = 1U << OIT_TARGET_ES310});
        rig->results[rig->result_count++] = result;
        ck_assert_msg(result->ok, "%s", result->ok ? "" : result->diagnostics[0].text);
        material = oit_load(rig->oit, result->materials->desc);
    }
    Thing things[] = {sheet(material, 4, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 2, RGBA(0, 1, 0, 1))};
    things[1].quad.centre[0] = -2;
    GLuint buffer = zeroed_buffer(GL_SHADER_STORAGE_BUFFER, 0);
    const float *picture = rig_draw(rig, OIT_EXACT, things, COUNT_OF(things));
    assert_rgb(rig_pixel(rig, picture, SIDE - 1, 0), 0.5f, 0, 0);
    ck_assert_uint_eq(read_buffer(buffer).total, PIXELS / 2);
    rig_close(rig);
}
END_TEST

START_TEST(a_vertex_has_its_effects_once)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL45, .oit.techniques = 1U << OIT_SLICED});
    oit_adopt_desc desc = {
        .vertex =
            "in vec3 corner; layout(std430, binding = 0) buffer Sums { uint total; };\n" MATRICES
            "void main() { atomicAdd(total, 1u); " PLACE " }",
        .fragment = "out vec4 color; void main() { color = vec4(0.5); }"};
    Thing thing = sheet(adopt_or_fail(rig, in_version("430", desc)), 2, RGBA(0));
    GLuint buffer = zeroed_buffer(GL_SHADER_STORAGE_BUFFER, 0);
    rig_clear(rig);
    ck_assert(oit_bind_plain(rig->oit, thing.material));
    rig_draw_quad(rig, thing.material, &thing.quad);
    GLuint in_one_draw = read_buffer(buffer).total;
    ck_assert_uint_ge(in_one_draw, 4);
    rig_draw(rig, OIT_SLICED, &thing, 1);
    ck_assert_uint_eq(read_buffer(buffer).total, 2 * in_one_draw);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, each_fragment_has_its_effects_once, cases);
    tcase_add_loop_test(tests, early_tests_keep_hidden_fragments_from_their_effects, 0, 2);
    tcase_add_test(tests, a_vertex_has_its_effects_once);
}

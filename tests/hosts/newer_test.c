/* What WebGL2 lacks: newer targets, stages and bindings, and a second source. */
#include "adopting.h"
#include "plain_gl.h"
#include "scenes.h"

#include <GLES3/gl32.h>
#include <stdlib.h>
#include <string.h>

static void expect_right_scene(Rig *rig, oit_material *material, int seed)
{
    ck_assert_msg(!rig->events[OIT_EVENT_LOWERED], "%s", rig->messages);
    rig->panes[PANE_ALPHA] = material;
    const Scene *scene = make_scene(1, seed);
    PictureError error = oracle_error(scene, rig_draw_scene(rig, OIT_SLICED, scene), 64, 48);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SLICED);
    ck_assert_double_lt(error.rmse, 1.5);
}

static Rig *open_for(const char *version)
{
    HeadlessApi desktop = version[0] == '4' ? HEADLESS_GL45 : HEADLESS_GL33;
    return rig_open((RigDesc){.api = strstr(version, "es") ? HEADLESS_GLES3 : desktop,
                              .oit.techniques = 1U << OIT_SLICED});
}

#define TINTED "uniform vec4 tint; out vec4 c; void main() { c = tint; }"

/* Each writes `tint`. */
static const struct {
    const char *version;
    oit_adopt_desc desc;
} texts[] = {
    {"310 es",
     {.fragment = "layout(location = 2) uniform vec4 tint;\nlayout(early_fragment_tests) in;\n"
                  "layout(location = 0) out vec4 c; void main() { c = ldexp(tint, ivec4(0)); }"}},
    {"450 core",
     {.vertex = "in vec3 corner;\n" MATRICES "const int PLANES = 2;\n"
                "out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[PLANES]; };\n"
                "layout(location = 0) out Shared { vec3 at; } shared_out;\n"
                "void main() { " PLACE " shared_out.at = corner;\n"
                "for (int i = 0; i < PLANES; i++) gl_ClipDistance[i] = 1.0; }",
      .fragment =
          "#define AT(n) layout(location = n)\n#define COLOR result\n"
          "AT(0) in Shared { vec3 at; }; uniform vec4 tint; uniform dvec2 one = dvec2(0, 1);\n"
          "AT(0) out vec4 COLOR; void main() { COLOR = tint * float(one.y) + at.z; }"}},
    {"410", {.fragment = "uniform vec4 tint; out vec4 all[2]; void main() { all[0] = tint; }"}},
    {"330",
     {.fragment = "uniform vec4 tint; layout(location = 1) out vec2 velocity;\n"
                  "layout(location = 2) out uint id; layout(location = 0) out vec4 c;\n"
                  "void main() { c = tint; velocity = tint.xy; id = 7u; }"}},
    {"320 es",
     {.geometry = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
                  "void main() { for (int i = 0; i < 3; i++) {\n"
                  "gl_Position = gl_in[i].gl_Position; EmitVertex(); } }",
      .fragment = TINTED}},
    {"420",
     {.vertex = "in vec3 corner; out gl_PerVertex { vec4 gl_Position; };\n"
                "void main() { gl_Position = vec4(corner, 1.0); }",
      .geometry = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n" MATRICES
                  "in gl_PerVertex { vec4 gl_Position; } gl_in[];\n"
                  "out gl_PerVertex { vec4 gl_Position; };\n"
                  "void main() { for (int i = 0; i < 3; i++) {\n"
                  "vec3 corner = gl_in[i].gl_Position.xyz; " PLACE " EmitVertex(); } }",
      .fragment = TINTED}},
};

START_TEST(newer_text_gets_every_technique)
{
    Rig *rig = open_for(texts[_i].version);
    expect_right_scene(rig, adopt_or_fail(rig, in_version(texts[_i].version, texts[_i].desc)), _i);
    rig_close(rig);
}
END_TEST

static const char *const tessellating_versions[] = {"320 es", "400"};

/* One patch is two crossing sheets, which only their depth can order. An orthographic camera takes
 * that from the last stage. */
START_TEST(tessellation_passes_through)
{
    static const float flat[16] = {[0] = 1, [5] = 1, [10] = -1, [14] = -2, [15] = 1};
    Rig *rig = open_for(tessellating_versions[_i]);
    oit_adopt_desc desc = {
        .vertex = "void main() {}",
        .tess_control = "layout(vertices = 1) out; void main() { barrier();\n"
                        "for (int i = 0; i < 4; i++) gl_TessLevelOuter[i] = 2.0;\n"
                        "gl_TessLevelInner[0] = gl_TessLevelInner[1] = 2.0; }",
        .tess_evaluation =
            "layout(quads) in; out vec4 tint; void main() {\n"
            "vec2 at = 2.0 * gl_TessCoord.xy - 1.0; float id = float(gl_PrimitiveID);\n"
            "tint = vec4(1.0 - id, 0.0, id, 0.5);\n"
            "gl_Position = vec4(at, at.x * (0.5 - id), 1.0); }",
        .fragment = "in vec4 tint; out vec4 c; void main() { c = tint; }"};
    oit_material *material = adopt_or_fail(rig, in_version(tessellating_versions[_i], desc));
    rig_clear(rig);
    glPatchParameteri(GL_PATCH_VERTICES, 1);
    oit_begin(rig->oit, &(oit_frame){.framebuffer = rig->framebuffer, .projection = flat});
    while (oit_next_pass(rig->oit))
        if (oit_bind(rig->oit, material))
            glDrawArrays(GL_PATCHES, 0, 2);
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 8, 24), 0.5f, 0, 0.25f);
    assert_rgb(rig_pixel(rig, picture, 56, 24), 0.25f, 0, 0.5f);
    rig_close(rig);
}
END_TEST

static void bind_storage(int binding, float value)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof value, &value, GL_STATIC_DRAW);
}

static void bind_image(int unit, float value)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_FLOAT, &value);
    glBindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
}

static const char reader[] =
    "layout(std430, binding = 1) readonly buffer Reds { float red; };\n"
    "layout(r32f, binding = 2) uniform readonly highp image2D greens[2]; out vec4 c;\n"
    "void main() { c = vec4(red, imageLoad(greens[1], ivec2(0)).r, 0.0, 0.5); }";

typedef enum Mover { THE_TEXT, THE_TEXT_ON_GLES, THE_PROGRAM, NAMES, MOVERS } Mover;

START_TEST(storage_and_image_bindings_are_kept)
{
    static const oit_binding names[] = {{"corner", 0}, {"Reds", 4}, {"greens", 5}};
    const char *version = _i == THE_TEXT_ON_GLES ? "310 es" : "430";
    Rig *rig = open_for(version);
    oit_adopt_desc desc = in_version(version, (oit_adopt_desc){.fragment = reader});
    if (_i == THE_PROGRAM) {
        void (*move_block)(GLuint, GLuint, GLuint);
        set_function(move_block, headless_get_proc("glShaderStorageBlockBinding"));
        desc.program = finish_program(start_program(desc.vertex, desc.fragment), "reader");
        move_block(desc.program, 0, 4);
        glProgramUniform1i(desc.program, glGetUniformLocation(desc.program, "greens[1]"), 6);
    } else if (_i == NAMES) {
        desc.bindings = names;
        desc.binding_count = COUNT_OF(names);
    }
    bind_storage(_i < THE_PROGRAM ? 1 : 4, 0.8f);
    bind_image(_i < THE_PROGRAM ? 3 : 6, 0.4f);
    Thing thing = sheet(adopt_or_fail(rig, desc), 2, RGBA(0));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.4f, 0.2f, 0);
    rig_close(rig);
}
END_TEST

START_TEST(gles_says_that_it_cannot_move_a_storage_block)
{
    Rig *rig = open_for("310 es");
    oit_adopt_desc desc = in_version("310 es", (oit_adopt_desc){.fragment = reader});
    desc.bindings = &(oit_binding){"Reds", 4};
    desc.binding_count = 1;
    ck_assert_ptr_null(oit_adopt(rig->oit, &desc));
    assert_contains(rig->messages, "GLES takes the binding of Reds only from the shader");
    rig_close(rig);
}
END_TEST

START_TEST(a_first_output_of_three_floats_is_solid_and_one_of_integers_is_refused)
{
    Rig *rig = open_for("330");
    oit_adopt_desc desc = {.fragment =
                               "uniform vec4 tint; out vec3 c; void main() { c = tint.rgb; }"};
    Thing thing = sheet(adopt_or_fail(rig, in_version("330", desc)), 2, RGBA(1, 0.5f, 0, 0));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 1, 0.5f, 0);
    desc = in_version("330", (oit_adopt_desc){.fragment = "out uint c; void main() { c = 1u; }"});
    ck_assert_ptr_null(oit_adopt(rig->oit, &desc));
    assert_contains(rig->messages, "the first output holds integers");
    rig_close(rig);
}
END_TEST

enum { SRC1_COLOR = 0x88F9 };

/* (0.8, 0.4, 0.2, 0.5), behind a pane and before it. The second output is the first's reverse. */
static const struct {
    const char *name;
    oit_blend blend;
    float light[3], through[3];
} filters[] = {
    {"multiply", {0, 0, GL_DST_COLOR, GL_ZERO, 0, 0}, {0}, {0.8f, 0.4f, 0.2f}},
    {"screen",
     {0, 0, GL_ONE, GL_ONE_MINUS_SRC_COLOR, 0, 0},
     {0.8f, 0.4f, 0.2f},
     {0.2f, 0.6f, 0.8f}},
    {"subtract",
     {GL_FUNC_REVERSE_SUBTRACT, 0, GL_SRC_ALPHA, GL_ONE, 0, 0},
     {-0.4f, -0.2f, -0.1f},
     {1, 1, 1}},
    {"dual source", {0, 0, GL_ONE, SRC1_COLOR, 0, 0}, {0.8f, 0.4f, 0.2f}, {0.2f, 0.4f, 0.8f}}};

START_TEST(filters_are_put_in_order)
{
    Rig *rig = open_for("330");
    oit_adopt_desc desc = {.fragment = TINTED, .blend = filters[_i].blend};
    if (desc.blend.destination_color == SRC1_COLOR)
        desc.fragment = "uniform vec4 tint; layout(location = 0, index = 1) out vec4 through;\n"
                        "layout(location = 0, index = 0) out vec4 light;\n"
                        "void main() { light = tint; through = tint.bgra; }";
    oit_material *filter = adopt_or_fail(rig, in_version("330", desc));
    memcpy(rig->background, RGBA(0.5f, 0.5f, 0.5f, 1), sizeof rig->background);
    for (int in_front = 0; in_front < 2; in_front++) {
        const Thing things[] = {sheet(filter, in_front ? 2 : 4, RGBA(0.8f, 0.4f, 0.2f, 0.5f)),
                                rig_sheet(rig, PANE_ALPHA, 3, RGBA(1, 1, 1, 0.5f))};
        float expected[4];
        for (int i = 0; i < 3; i++) {
            float light = filters[_i].light[i], through = filters[_i].through[i];
            expected[i] =
                in_front ? light + through * 0.75f : 0.5f + 0.5f * (light + through * 0.5f);
        }
        check_color(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), expected, 3, 2 / 255.0f,
                    __LINE__);
    }
    rig_close(rig);
}
END_TEST

static const struct {
    HeadlessApi api;
    const char *version;
    unsigned built; /* bits */
    int taken;      /* __VERSION__; 0: none */
} choices[] = {
#define BUILT(first, second) (1U << OIT_TARGET_##first | 1U << OIT_TARGET_##second)
    {HEADLESS_GLES3, "3.2", BUILT(ES300, GL450), 300},
    {HEADLESS_GLES3, "3.2", BUILT(ES310, ES320), 320},
    {HEADLESS_GLES3, "3.1", BUILT(ES310, ES320), 310},
    {HEADLESS_GLES3, "3.0", BUILT(ES310, ES100), 0},
    {HEADLESS_GL33, "4.5", BUILT(GL410, GL450), 450},
    {HEADLESS_GL33, "4.3", BUILT(GL410, GL450), 410},
    {HEADLESS_GL33, "4.0", BUILT(GL410, GL330), 330},
};

START_TEST(a_context_takes_the_newest_shaders_that_it_runs)
{
    Rig *rig = rig_open((RigDesc){.api = choices[_i].api,
                                  .version = choices[_i].version,
                                  .oit.techniques = 1U << OIT_SLICED});
    write_text("a.mat", "material { blending : alpha } fragment { out vec4 c;\n"
                        "void main() { c = vec4(0.5); } }");
    oitc_result *result = oitc_compile(&(oitc_desc){.path = "a.mat", .targets = choices[_i].built});
    rig->results[rig->result_count++] = result;
    oit_material *material = oit_load(rig->oit, result->materials->desc);
    ck_assert_int_eq(material != NULL, choices[_i].taken != 0);
    if (material) {
        char source[32];
        GLuint shader;
        oit_bind_plain(rig->oit, material);
        glGetAttachedShaders(oit_bound_program(rig->oit), 1, NULL, &shader);
        glGetShaderSource(shader, sizeof source, NULL, source);
        assert_contains(source, format_text("#version %d", choices[_i].taken));
        Thing thing = sheet(material, 2, RGBA(0));
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.25f, 0.25f, 0.25f);
    } else {
        assert_contains(rig->messages, "add --target es300");
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, newer_text_gets_every_technique, 0, COUNT_OF(texts));
    tcase_add_loop_test(tests, tessellation_passes_through, 0, COUNT_OF(tessellating_versions));
    tcase_add_loop_test(tests, storage_and_image_bindings_are_kept, 0, MOVERS);
    tcase_add_test(tests, gles_says_that_it_cannot_move_a_storage_block);
    tcase_add_test(tests, a_first_output_of_three_floats_is_solid_and_one_of_integers_is_refused);
    add_table_test(tests, filters_are_put_in_order, filters);
    tcase_add_loop_test(tests, a_context_takes_the_newest_shaders_that_it_runs, 0,
                        COUNT_OF(choices));
}

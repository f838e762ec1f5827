#include "adopting.h"
#include "oit_wrap.h"
#include "plain_gl.h"
#include "scenes.h"

#include <stdlib.h>
#include <string.h>

static const char old_vertex[] = "attribute vec3 corner;\n" MATRICES "varying vec2 uv;\n"
                                 "void main() { uv = corner.xy; " PLACE " }";
static const char new_vertex[] = "in vec3 corner;\n" MATRICES "void main() { " PLACE " }";
static const char old_fragment[] =
    "precision mediump float; uniform highp vec4 tint; void main() { gl_FragColor = tint; }";

static oit_material *adopt(Rig *rig, oit_adopt_desc desc)
{
    desc.vertex = desc.vertex ? desc.vertex : old_vertex;
    desc.fragment = desc.fragment ? desc.fragment : old_fragment;
    return adopt_or_fail(rig, desc);
}

/* Each writes `tint`. */
static const struct {
    const char *version, *fragment;
} dialects[] = {
    {"", old_fragment},
    {"\xef\xbb\xbf// main\r\n#version 100\r\n",
     "#extension GL_OES_standard_derivatives : require\r\nprecision lowp float;\r\n"
     "uniform highp vec4 tint; varying vec2 uv;\r\nvoid main(void) {\r\n"
     "#ifdef GL_OES_standard_derivatives\r\n gl_FragData[ 0 ] = tint + floor(abs(dFdx(uv.x)));\r\n"
     "#endif\r\n} // no last line break"},
    {"", "precision highp float; uniform sampler2D texture; uniform vec4 tint;\n"
         "float round(float x) { return floor(x + 0.5); } mat2 inverse(mat2 m) { return m; }\n"
         "void main() { float smooth = round(0.7) * inverse(mat2(1.0))[0][0];\n"
         "gl_FragColor = tint * smooth * texture2D(texture, vec2(0.5)).a; }"},
    {"", "#if __VERSION__ >= 130\nout vec4 result;\n#else\n#define result gl_FragColor\n#endif\n"
         "#define color tint\n#define alpha 3\nprecision highp float; uniform vec4 tint;\n"
         "void main() { result = color; if (tint.a > 0.0) return; discard; }"},
    {"",
     "precision highp float; uniform vec4 tint;\nhighp float a = max(tint.a, 0.0), b, c = 1.0;\n"
     "#ifdef NEVER\nfloat d = a;\n#endif\nvec3 light = tint.rgb * c;\n"
     "void main() { gl_FragColor = vec4(light, a); }\nfloat unused = 2.0;"},
    {"#version 120\n", "uniform vec4 tint; void main() { gl_FragColor = tint; }"},
    {"#version 150\n", "uniform vec4 tint; out vec4 c; void main() { c = tint; }"},
    {"#version 300 es\n",
     "precision lowp float; uniform highp vec4 tint; /* out vec4 wrong; */\n"
     "#if defined(NORMALS)\nlayout(location = 0) out vec4 unused;\n"
     "layout(location = 1)\nout vec4 normal;\n#else\nout\nmediump vec4 c;\n#endif\n"
     "void get(out vec4 value) { value = tint; }\nvoid main() {\n get(c);\n"
     "#ifdef NORMALS\n gl_FragDepth = 0.0;\n#endif\n}"},
    {"#version 300 es\n", "#define gl_FragColor result\nprecision highp float; out vec4 result;\n"
                          "uniform vec4 tint; void main() { gl_FragColor = tint; }"},
    {"#version 330 core\n", "uniform vec4 tint; layout (location=0) out vec4 c;\n"
                            "void main() { c = tint; gl_FragDepth = gl_FragCoord.z; }"},
};

START_TEST(every_dialect_gets_every_technique)
{
    const char *version = dialects[_i / 2].version;
    bool old = !strstr(version, "150") && !strstr(version, "version 3");
    Rig *rig = rig_open((RigDesc){.api = _i % 2 ? HEADLESS_GL33 : HEADLESS_GLES3});
    rig->panes[PANE_ALPHA] = adopt(
        rig, (oit_adopt_desc){.vertex = format_text("%s%s", version, old ? old_vertex : new_vertex),
                              .fragment = format_text("%s%s", version, dialects[_i / 2].fragment)});
    ck_assert_msg(!rig->events[OIT_EVENT_LOWERED], "%s", rig->messages);
    const Scene *scene = make_scene(1, _i);
    PictureError error = oracle_error(scene, rig_draw_scene(rig, OIT_SLICED, scene), 64, 48);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SLICED);
    ck_assert_double_lt(error.rmse, 1.5);
    rig_close(rig);
}
END_TEST

START_TEST(gles2_gets_weighted)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GLES2, .version = "2.0"});
    Thing thing = sheet(adopt(rig, (oit_adopt_desc){0}), 2, RGBA(1, 0, 0, 0.5f));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &thing, 1)), 0.5f, 0, 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_WEIGHTED);
    rig_close(rig);
}
END_TEST

START_TEST(blending_decides_the_class)
{
    /* (0.8, 0, 0, 0.25) over grey 0.5. */
    static const struct {
        oit_adopt_desc desc;
        oit_class material_class;
        float red, green;
    } cases[] = {
        {{0}, OIT_CLASS_OIT, 0.575f, 0.375f},
        {{.blend = {0, 0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, 0, 0}}, OIT_CLASS_OIT, 1.175f, 0.375f},
        {{.blend = {0, 0, GL_SRC_ALPHA, GL_ONE, 0, 0}}, OIT_CLASS_ADDITIVE, 0.7f, 0.5f},
        {{.blend = {0, 0, GL_ONE, GL_ONE, 0, 0}}, OIT_CLASS_ADDITIVE, 1.3f, 0.5f},
        {{.blend = {0, 0, GL_ONE, GL_ZERO, 0, 0}}, OIT_CLASS_OPAQUE, 0.8f, 0},
        {{.blend = {0, 0, GL_ZERO, GL_SRC_COLOR, 0, 0}}, OIT_CLASS_OIT, 0.4f, 0},
        {{.blend = {GL_MIN, 0, GL_ONE, GL_ONE, 0, 0}}, OIT_CLASS_DIRECT, 0.5f, 0},
        {{.cutoff = 0.2f}, OIT_CLASS_CUTOUT, 0.8f, 0},
        {{.cutoff = 0.3f}, OIT_CLASS_CUTOUT, 0.5f, 0.5f},
        {{.solid_alpha = 0.2f}, OIT_CLASS_PREPASS, 0.8f, 0},
        {{.solid_alpha = 0.99f}, OIT_CLASS_PREPASS, 0.575f, 0.375f},
        {{.separator = true,
          .fragment = "precision highp float; uniform vec4 tint; void main() {"
                      "gl_FragColor = vec4(oit_sceneColor(vec2(0.5)).rgb * tint.rgb, 1.0); }"},
         OIT_CLASS_OIT,
         0.4f,
         0},
    };
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    memcpy(rig->background, RGBA(0.5f, 0.5f, 0.5f, 1), sizeof rig->background);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Thing thing = sheet(adopt(rig, cases[i].desc), 2, RGBA(0.8f, 0, 0, 0.25f));
        ck_assert_int_eq(oit_class_of(thing.material), cases[i].material_class);
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), cases[i].red,
                   cases[i].green, cases[i].green);
    }
    rig_close(rig);
}
END_TEST

START_TEST(adopted_text_may_ask_how_far_the_scene_is)
{
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    oit_adopt_desc desc = {
        .fragment =
            "precision highp float; uniform vec4 tint; void main() {\n"
            "gl_FragColor = vec4(tint.rgb, (oit_sceneDistance() - oit_ownDistance()) / 4.0); }"};
    const Thing things[] = {sheet(adopt(rig, desc), 2, RGBA(1, 0, 0, 1)),
                            rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 0, 0, 1))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.25f, 0, 0);
    rig_close(rig);
}
END_TEST

/* WebGL refuses a draw that leaves an enabled draw buffer unwritten. further_test.c has the rest.
 */
START_TEST(materials_with_and_without_glow_share_a_frame)
{
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    Rig *rig = rig_open((RigDesc){.color_format = GL_RGBA8, .oit.techniques = 1U << OIT_SLICED});
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, points[1], GL_TEXTURE_2D, rig_texture(64, 48, NULL), 0);
    glDrawBuffers(2, points);
    glEnable(GL_BLEND);
    oit_adopt_desc desc = {.fragment = "precision highp float; uniform vec4 tint; void main() {\n"
                                       "gl_FragData[0] = tint; gl_FragData[1] = tint.bgra; }"};
    oit_material *glass = adopt(rig, desc);
    desc.blend.source_color = GL_ONE;
    const Thing things[] = {sheet(glass, 2, RGBA(1, 0, 0, 0.5f)),
                            sheet(glass, 3, RGBA(0, 0, 1, 0.5f)),
                            sheet(adopt(rig, desc), 5, RGBA(0, 1, 0, 1)),
                            rig_sheet(rig, PANE_OPAQUE, 4, RGBA(0, 0, 0, 1))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 4)), 0.5f, 0, 0.25f);
    glReadBuffer(points[1]);
    assert_rgb(rig_centre(rig, rig_read(rig)), 0.25f, 0.25f, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(the_engines_program_gives_locations_bindings_and_values)
{
    static const char vertex[] = "#version 300 es\nin vec2 coordinate; in vec3 corner;\n" MATRICES
                                 "out vec2 uv; void main() { uv = coordinate; " PLACE " }";
    static const char fragment[] =
        "#version 300 es\nprecision highp float; in vec2 uv; out vec4 c;\n"
        "struct Light { float power; }; uniform Light lights[2]; uniform float gains[3];\n"
        "uniform bool lit; uniform sampler2D image; layout(std140) uniform Fade { vec4 fade; };\n"
        "void main() { c = vec4(texture(image, uv).r * gains[2], lit ? lights[1].power : 0.0,\n"
        "step(0.25, uv.x), fade.x); }";
    Rig *rig = rig_open((RigDesc){0});
    GLuint program = start_program(vertex, fragment), buffer;
    glBindAttribLocation(program, 0, "corner");
    glBindAttribLocation(program, 2, "coordinate");
    glUseProgram(finish_program(program, "the engine's program"));
    glUniform1f(glGetUniformLocation(program, "gains[2]"), 0.8f);
    glUniform1f(glGetUniformLocation(program, "lights[1].power"), 0.4f);
    glUniform1i(glGetUniformLocation(program, "lit"), 1);
    glUniform1i(glGetUniformLocation(program, "image"), 3);
    glUniformBlockBinding(program, 0, 5);
    glActiveTexture(GL_TEXTURE3);
    rig_texture(1, 1, (const unsigned char[]){255, 0, 0, 0});
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 5, buffer);
    glBufferData(GL_UNIFORM_BUFFER, 16, RGBA(0.5f), GL_STATIC_DRAW);

    oit_adopt_desc desc = {.vertex = vertex, .fragment = fragment, .program = program};
    Thing thing = sheet(adopt(rig, desc), 2, RGBA(0));
    GLint current;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    ck_assert_int_eq(current, program);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.4f, 0.2f, 0.5f);
    ck_assert(oit_set(thing.material, oit_slot(thing.material, "gains"), RGBA(0, 0, 0.2f)));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.1f, 0.2f, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(text_that_cannot_be_raised_still_draws)
{
    /* ES 1.00 lets a shader overload a built-in function, and ES 3.00 does not. */
    Rig *rig = rig_open((RigDesc){0});
    oit_adopt_desc desc = {.fragment = "precision highp float; uniform vec4 tint;\n"
                                       "float max(vec2 v) { return v.x > v.y ? v.x : v.y; }\n"
                                       "void main() { gl_FragColor = tint * max(vec2(0, 1)); }"};
    Thing thing = sheet(adopt(rig, desc), 2, RGBA(1, 0, 0, 0.5f));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.5f, 0, 0);
    /* NVIDIA's driver allows it in both. */
    bool is_strict = !strstr((const char *)glGetString(GL_VERSION), "NVIDIA");
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], is_strict);
    rig_close(rig);
}
END_TEST

START_TEST(errors_name_the_shader_and_its_line)
{
    Rig *rig = rig_open((RigDesc){0});
    oit_adopt_desc desc = {.name = "mist", .vertex = old_vertex};
    ck_assert_ptr_null(oit_adopt(rig->oit, &desc));
    assert_contains(rig->messages, "mist needs both");
    desc.fragment = "void main() {}";
    ck_assert_ptr_null(oit_adopt(rig->oit, &desc));
    assert_contains(rig->messages, "mist: its fragment shader has neither");
    desc.fragment = "#version 100\n#extension GL_OES_standard_derivatives : enable\n/*\n*/\n"
                    "void main() { gl_FragColor = missing; }";
    ck_assert_ptr_null(oit_adopt(rig->oit, &desc));
    assert_contains(rig->messages, "mist does not link: fragment shader: ");
    /* As Mesa and ANGLE write a line, and as NVIDIA does. */
    ck_assert_msg(strstr(rig->messages, " 0:5") || strstr(rig->messages, " 0(5)"), "%s",
                  rig->messages);
    rig_close(rig);
}
END_TEST

START_TEST(late_adoptions_are_counted_and_named)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing thing = sheet(adopt(rig, (oit_adopt_desc){.name = "early"}), 2, RGBA(1, 0, 0, 0.5f));
    rig_draw(rig, OIT_SLICED, &thing, 1);
    adopt(rig, (oit_adopt_desc){.name = "tardy"});
    ck_assert_int_eq(oit_get_status(rig->oit)->materials_loaded_late, 1);
    ck_assert_int_eq(rig->events[OIT_EVENT_LATE_LOAD], 1);
    assert_contains(rig->messages, "tardy");
    assert_lacks(rig->messages, "early");
    rig_close(rig);
}
END_TEST

START_TEST(wrapping_keeps_main_and_stays_within_its_buffer)
{
    const char *text = dialects[_i].fragment;
    oit_wrap_desc desc = {.text = format_text("%s%s", dialects[_i].version, text),
                          .fragment = true};
    size_t size = oit_wrap(&desc, NULL, 0);
    char *whole = keep(malloc(size)), *part = keep(malloc(size / 2));
    ck_assert_uint_eq(oit_wrap(&desc, whole, size), size);
    ck_assert_uint_eq(oit_wrap(&desc, part, size / 2), size);
    ck_assert_mem_eq(whole, part, size / 2);
    const char *body = whole + strlen(whole) + 1;
    ck_assert_int_eq(count_text(body, "void main() {"), count_text(text, "void main() {"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_dialect_gets_every_technique, 0, 2 * COUNT_OF(dialects));
    tcase_add_test(tests, gles2_gets_weighted);
    tcase_add_test(tests, blending_decides_the_class);
    tcase_add_test(tests, adopted_text_may_ask_how_far_the_scene_is);
    tcase_add_test(tests, materials_with_and_without_glow_share_a_frame);
    tcase_add_test(tests, the_engines_program_gives_locations_bindings_and_values);
    tcase_add_test(tests, text_that_cannot_be_raised_still_draws);
    tcase_add_test(tests, errors_name_the_shader_and_its_line);
    tcase_add_test(tests, late_adoptions_are_counted_and_named);
    tcase_add_loop_test(tests, wrapping_keeps_main_and_stays_within_its_buffer, 0,
                        COUNT_OF(dialects));
}

/* What real devices and hosts do that llvmpipe alone would not show. */
#include "fixture.h"
#include "spy.h"

#include <GLES3/gl32.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Rig *open_spied(RigDesc desc)
{
    desc.oit.get_proc = spy_get_proc;
    return rig_open(desc);
}

/* A green wall over the left half, with red glass behind it. Every frame must be right. */
static void check_glass_behind_wall(Rig *rig, oit_technique asked, oit_technique expected)
{
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 4, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1))};
    things[1].quad.centre[0] = -things[1].quad.u[0];
    for (int frame = 0; frame < 2; frame++) {
        const float *picture = rig_draw(rig, asked, things, 2);
        assert_rgb(rig_pixel(rig, picture, 10, 20), 0, 1, 0);
        assert_rgb(rig_pixel(rig, picture, 50, 20), 0.5f, 0, 0);
        ck_assert_int_eq(oit_get_status(rig->oit)->technique, expected);
    }
}

static const float velocity[4] = {0.25f, -0.25f, 7, 1};

static void add_velocity_attachment(void)
{
    GLuint name;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, 64, 48);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_RENDERBUFFER, name);
    glDrawBuffers(3, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
}

START_TEST(further_attachments_are_left_untouched)
{
    for (int way = 0; way < 3; way++) {
        Rig *rig = rig_open((RigDesc){.api = way == 1 ? HEADLESS_GL33 : HEADLESS_GLES3,
                                      .oit.leave_state = way == 2});
        Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                          rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1)),
                          rig_sheet(rig, PANE_ADDITIVE, 1, RGBA(0, 0, 1, 0.25f))};
        rig_clear(rig);
        add_velocity_attachment();
        glClearBufferfv(GL_COLOR, 2, velocity);
        rig_frame(rig, _i, things, 3);
        GLint third = 0;
        glGetIntegerv(GL_DRAW_BUFFER2, &third);
        ck_assert_int_eq(third, GL_COLOR_ATTACHMENT2);
        assert_rgb(rig_centre(rig, rig_read(rig)), 0.5f, 0.5f, 0.25f);
        glReadBuffer(GL_COLOR_ATTACHMENT2);
        check_color(rig_centre(rig, rig_read(rig)), velocity, 4, 0, __LINE__);
        rig_close(rig);
    }
}
END_TEST

START_TEST(blend_state_and_masks_are_restored_for_each_attachment)
{
    /* In OpenGL 3.3, the factors are kept apart by an extension. */
    Rig *rig = rig_open(
        (RigDesc){.api = _i ? HEADLESS_GL33 : HEADLESS_GLES3, .version = _i == 2 ? "3.3" : NULL});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    rig_clear(rig);
    add_velocity_attachment();
    glEnable(GL_BLEND);
    glDisablei(GL_BLEND, 2);
    glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glBlendFuncSeparatei(1, GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE);
    glBlendEquationi(1, GL_MAX);
    oit_destroy(oit_create(&rig->desc.oit));
    rig_frame(rig, OIT_SLICED, &sheet, 1);
    GLint mask[4], source, equation;
    glGetIntegeri_v(GL_COLOR_WRITEMASK, 2, mask);
    glGetIntegeri_v(GL_BLEND_SRC_RGB, 1, &source);
    glGetIntegeri_v(GL_BLEND_EQUATION_RGB, 1, &equation);
    ck_assert(glIsEnabledi(GL_BLEND, 0) && glIsEnabledi(GL_BLEND, 1) && !glIsEnabledi(GL_BLEND, 2));
    ck_assert(mask[0] && !mask[1] && mask[2] && !mask[3]);
    ck_assert(source == GL_DST_COLOR && equation == GL_MAX);
    rig_close(rig);
}
END_TEST

START_TEST(a_framebuffer_that_answers_no_queries_still_hides_glass)
{
    spy.attachment_queries_fail = true;
    Rig *rig = open_spied((RigDesc){.default_framebuffer = _i, .color_format = GL_RGBA8});
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SLICED);
    /* It is not asked again, so no error is left for the host. */
    spy.waits = 0;
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SLICED);
    ck_assert_int_eq(spy.waits, 0);
    GLenum (*get_error)(void);
    set_function(get_error, spy_get_proc("glGetError"));
    ck_assert_uint_eq(get_error(), GL_NO_ERROR);
    rig_close(rig);
}
END_TEST

START_TEST(depth_that_dies_with_a_rebind_is_never_left)
{
    spy.samples_lose_depth = true;
    Rig *rig =
        open_spied((RigDesc){.samples = 4, .default_framebuffer = _i, .color_format = GL_RGBA8});
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SORTED);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
    ck_assert_int_eq(oit_get_status(rig->oit)->frames_skipped[OIT_SKIP_DEPTH], 2);
    /* The report names a way out, which works. */
    rig->framebuffer = oit_scene_framebuffer(rig->oit, 64, 48);
    rig->desc.samples = 0;
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SLICED);
    rig_close(rig);
}
END_TEST

/* The gate's own multisampled target keeps its depth here, as ordinary ones do on such devices. */
START_TEST(a_texture_with_implicit_samples_is_known_by_asking)
{
    spy.more_extensions = "GL_EXT_multisampled_render_to_texture";
    Rig *rig = open_spied((RigDesc){.samples = 4, .color_format = GL_RGBA8});
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SLICED);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 64, 48, GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, texture,
                           0);
    spy.samples_lose_depth = true;
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SORTED);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
    rig_close(rig);
}
END_TEST

START_TEST(depth_takes_another_way_where_one_silently_fails)
{
    spy.shared_depth_is_ignored = true;
    Rig *rig = open_spied((RigDesc){0});
    check_glass_behind_wall(rig, OIT_AUTOMATIC, OIT_SLICED);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 0);
    rig_close(rig);

    spy = (Spy){.blits_do_nothing = true};
    for (int window = 0; window < 2; window++) {
        rig = open_spied((RigDesc){.default_framebuffer = window});
        check_glass_behind_wall(rig, OIT_AUTOMATIC, window ? OIT_SORTED : OIT_SLICED);
        check_glass_behind_wall(rig, OIT_WEIGHTED_HALF, OIT_SORTED);
        ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
        rig_close(rig);
    }
}
END_TEST

START_TEST(sliced_leaves_thirteen_of_sixteen_texture_units)
{
    spy.texture_units = 16;
    Rig *rig = open_spied((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    sheet.material =
        rig_load(rig, "fragment { uniform sampler2D maps[13]; out vec4 color;\n"
                      "void main() { color = vec4(texture(maps[12], vec2(0)).rgb, 0.5); } }");
    glActiveTexture(GL_TEXTURE12);
    rig_texture(1, 1, (const unsigned char[]){255, 0, 255, 255});
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &sheet, 1)), 0.5f, 0, 0.5f);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SLICED);
    rig_close(rig);
}
END_TEST

START_TEST(a_stencil_masks_without_the_copies_that_stall_direct3d)
{
    for (int samples = 0; samples <= 4; samples += 4) {
        Rig *rig = open_spied((RigDesc){
            .default_framebuffer = true, .depth_format = GL_DEPTH24_STENCIL8, .samples = samples});
        Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
        memcpy(rig->frame.screen_bounds, (const int[]){20, 20, 24, 10}, sizeof(int[4]));
        rig_clear(rig);
        glEnable(GL_SCISSOR_TEST);
        glScissor(32, 0, 32, 48);
        glClearBufferiv(GL_STENCIL, 0, &(GLint){1});
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_NOTEQUAL, 1, 0xff);
        rig_frame(rig, _i, &sheet, 1);
        const float *picture = rig_read(rig);
        assert_rgb(rig_pixel(rig, picture, 31, 25), 0.5f, 0, 0);
        assert_rgb(rig_pixel(rig, picture, 32, 25), 0, 0, 0);
        ck_assert_int_eq(spy.slow_stencil_blits, 0);
        rig_close(rig);
    }
}
END_TEST

/* A bool cannot be multiplied. */
static const char *refuse_mix_by_bool(const char *shader)
{
    (void)shader;
    return "#define mix(first, second, share) mix(first, second, (share) * 1.0)\n";
}

START_TEST(no_template_mixes_by_a_bool)
{
    spy.prelude = refuse_mix_by_bool;
    Rig *rig = open_spied((RigDesc){.oit.half_float_keys = _i});
    rig_pane(rig, PANE_PREMULTIPLIED);
    rig_load(rig, "material { separator : true } fragment { out vec4 color;\n"
                  "void main() { color = oit_sceneColor(vec2(0.5)); } }");
    ck_assert_uint_eq(oit_get_status(rig->oit)->techniques,
                      (1U << OIT_TECHNIQUE_COUNT) - (1U << OIT_EXACT));
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 0);
    rig_close(rig);
}
END_TEST

/* Past 1024, ten bits hold only whole numbers, and past 2048 only even ones. */
static const char *coarsen_pixels(const char *shader)
{
    return strstr(shader, "oit_screen")
               ? "#define gl_FragCoord vec4(2.0 * floor(gl_FragCoord.xy / 2.0), 0.0, 1.0)\n"
               : "";
}

START_TEST(gles2_resolves_each_column_with_a_coarse_pixel_position)
{
    spy.prelude = coarsen_pixels;
    Rig *rig =
        open_spied((RigDesc){.api = HEADLESS_GLES2, .version = "2.0", .width = 2100, .height = 4});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    sheet.quad.u[0] = 1000;
    sheet.material =
        rig_load(rig, "fragment { void main() {\n"
                      "gl_FragColor = vec4(1, 1, 1, fract(gl_FragCoord.x / 2.0)); } }");
    rig_clear(rig);
    glViewport(3, 0, 2090, 4);
    rig_frame(rig, OIT_WEIGHTED, &sheet, 1);
    const float *picture = rig_read(rig);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_WEIGHTED);
    for (int x = 3; x < 2093; x++)
        ck_assert_float_eq_tol(*rig_pixel(rig, picture, x, 1), x % 2 ? 0.75f : 0.25f, 0.01f);
    rig_close(rig);
}
END_TEST

START_TEST(webgls_own_version_strings_are_understood)
{
    static const struct {
        const char *text;
        oit_target target;
    } versions[] = {{"WebGL 2.0 (OpenGL ES 3.0 Chromium)", OIT_TARGET_ES300},
                    {"WebGL 2.0", OIT_TARGET_ES300},
                    {"OpenGL ES 3.0 (WebGL 2.0)", OIT_TARGET_ES300},
                    {"WebGL 1.0 (OpenGL ES 2.0 Chromium)", OIT_TARGET_ES100},
                    {"OpenGL ES 2.0 (WebGL 1.0)", OIT_TARGET_ES100}};
    for (int i = 0; i < COUNT_OF(versions); i++) {
        spy.version = versions[i].text;
        Rig *rig = open_spied((RigDesc){.color_format = GL_RGBA8});
        ck_assert_int_eq(oit_get_status(rig->oit)->target, versions[i].target);
        check_glass_behind_wall(rig, OIT_SORTED, OIT_SORTED);
        rig_close(rig);
    }
}
END_TEST

/* llvmpipe rounds half floats toward zero when it blends, as Direct3D must. */
START_TEST(weighted_keeps_a_thousand_faint_layers)
{
    static Thing things[1000];
    Rig *rig = rig_open((RigDesc){.width = 8, .height = 8});
    for (int i = 0; i < COUNT_OF(things); i++)
        things[i] = rig_sheet(rig, _i ? PANE_PREMULTIPLIED : PANE_ALPHA, 4 + (float)i / 250,
                              _i ? RGBA(0.0009f, 0.00054f, 0.00018f, 0.0009f)
                                 : RGBA(1, 0.6f, 0.2f, 0.0009f));
    float cover = 1 - powf(1 - 0.0009f, 1000);
    for (int technique = OIT_WEIGHTED; technique <= OIT_WEIGHTED_HALF; technique++)
        assert_rgba(rig_centre(rig, rig_draw(rig, technique, things, COUNT_OF(things))), cover,
                    0.6f * cover, 0.2f * cover, cover);
    rig_close(rig);
}
END_TEST

/* The material takes its alpha through `ceil`, so that the spy can make the solid pass's come out a
 * few roundings lower than the others', or higher. */
static const char *solid_error;

static const char *round_apart(const char *shader)
{
    bool solid = strstr(shader, "#define OIT_SOLID\n");
    return format_text("#define ceil(alpha) ((alpha) + %s)\n", solid ? solid_error : "0.0");
}

START_TEST(a_fragment_at_the_split_shows_once_however_programs_round)
{
    solid_error = _i ? "3e-7" : "-3e-7";
    spy.prelude = round_apart;
    Rig *rig = open_spied((RigDesc){0});
    rig->background[2] = 1;
    for (int i = 0; i < 2; i++) {
        float split = i ? 0.995f : 1;
        Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0, 0.6f, 0, split));
        sheet.material = rig_load(
            rig, format_text("material { class : prepass, solidAlpha : %g, parameters : { tint : "
                             "[1, 1, 1, 1] } }\nfragment { uniform vec4 tint; out vec4 color;\n"
                             "void main() { color = vec4(tint.rgb, ceil(tint.a)); } }",
                             split));
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++)
            assert_rgb(rig_centre(rig, rig_draw(rig, technique, &sheet, 1)), 0, 0.6f, 0);
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, further_attachments_are_left_untouched);
    tcase_add_loop_test(tests, blend_state_and_masks_are_restored_for_each_attachment, 0, 3);
    tcase_add_loop_test(tests, a_framebuffer_that_answers_no_queries_still_hides_glass, 0, 2);
    tcase_add_loop_test(tests, depth_that_dies_with_a_rebind_is_never_left, 0, 2);
    tcase_add_test(tests, a_texture_with_implicit_samples_is_known_by_asking);
    tcase_add_test(tests, depth_takes_another_way_where_one_silently_fails);
    tcase_add_test(tests, sliced_leaves_thirteen_of_sixteen_texture_units);
    add_technique_test(tests, a_stencil_masks_without_the_copies_that_stall_direct3d);
    tcase_add_loop_test(tests, no_template_mixes_by_a_bool, 0, 2);
    tcase_add_test(tests, gles2_resolves_each_column_with_a_coarse_pixel_position);
    tcase_add_test(tests, webgls_own_version_strings_are_understood);
    tcase_add_loop_test(tests, weighted_keeps_a_thousand_faint_layers, 0, 2);
    tcase_add_loop_test(tests, a_fragment_at_the_split_shows_once_however_programs_round, 0, 2);
}

/* Every kind of framebuffer, depth and viewport that a host may bring. */
#include "fixture.h"
#include "scenes.h"
#include "spy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const RigDesc hosts[] = {
    {.depth_texture = true},
    {.depth_texture = true, .depth_format = GL_DEPTH32F_STENCIL8, .color_format = GL_RGBA16F},
    {.depth_format = GL_DEPTH24_STENCIL8, .width = 63, .height = 47},
    {.depth_format = GL_DEPTH_COMPONENT16},
    {.depth_format = GL_DEPTH_COMPONENT32F},
    {.samples = 4, .color_format = GL_RGBA8, .depth_format = GL_DEPTH24_STENCIL8},
    {.samples = 4, .color_format = GL_RGBA16F},
    {.default_framebuffer = true},
    {.default_framebuffer = true, .depth_format = GL_DEPTH24_STENCIL8, .samples = 4},
    {.api = HEADLESS_GL33},
    {.api = HEADLESS_GL33, .default_framebuffer = true, .depth_format = GL_DEPTH24_STENCIL8},
    {.oit.leave_state = true},
    {.default_framebuffer = true, .default_depth_bits = 16},
    {.default_framebuffer = true, .default_depth_bits = 32},
    {.api = HEADLESS_GL33, .default_framebuffer = true, .default_depth_bits = 32},
};

/* A wall over the left half, with a red pane before it and a blue one behind. */
static void draw_wall_and_panes(Rig *rig, oit_technique technique, const float **left,
                                const float **right)
{
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 4, RGBA(0, 0, 1, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1)),
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f))};
    things[1].quad.centre[0] = -things[1].quad.u[0];
    const float *picture = rig_draw(rig, technique, things, 3);
    *left = rig_pixel(rig, picture, 10, 20);
    *right = rig_pixel(rig, picture, 50, 20);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, technique);
}

static void assert_panes_in_order(const float *pixel, oit_technique technique)
{
    /* The curve's weights at 2 and 4 are 1000 and 156. */
    bool weighted = technique == OIT_WEIGHTED || technique == OIT_WEIGHTED_HALF;
    assert_rgb(pixel, weighted ? 0.6486f : 0.5f, 0, weighted ? 0.1014f : 0.25f);
}

START_TEST(every_host_gets_every_technique)
{
    if (!rig_has_window(hosts[_i]))
        return;
    Rig *rig = rig_open(hosts[_i]);
    for (int convention = 0; convention < 3; convention++) {
        rig->camera.reversed = convention == 1;
        rig->camera.ortho_height = convention == 2 ? 3 : 0;
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++) {
            const float *left, *right;
            draw_wall_and_panes(rig, technique, &left, &right);
            assert_rgb(left, 0.5f, 0.5f, 0);
            assert_panes_in_order(right, technique);
        }
    }
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 0);
    rig_close(rig);
}
END_TEST

START_TEST(reversed_float_depth_from_zero_to_one_works)
{
    enum { LOWER_LEFT = 0x8CA1, ZERO_TO_ONE = 0x935F };
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL33, .depth_format = GL_DEPTH_COMPONENT32F});
    void (*clip_control)(GLenum, GLenum);
    set_function(clip_control, headless_get_proc("glClipControl"));
    clip_control(LOWER_LEFT, ZERO_TO_ONE);
    rig->camera.reversed = rig->camera.infinite = rig->camera.zero_to_one = true;
    for (int ortho = 0; ortho < 2; ortho++) {
        const float *left, *right;
        rig->camera.ortho_height = 3.0f * (float)ortho;
        draw_wall_and_panes(rig, _i, &left, &right);
        assert_rgb(left, 0.5f, 0.5f, 0);
        assert_panes_in_order(right, _i);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_host_with_no_depth_is_asked_for_none)
{
    Rig *rig = rig_open((RigDesc){.no_depth = true, .oit.get_proc = spy_get_proc});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(1, 0, 0, 0.5f))};
    spy.blits = 0;
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.75f, 0, 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, _i);
    ck_assert_int_eq(spy.blits, 0);
    rig_close(rig);
}
END_TEST

START_TEST(srgb_and_gamma_space_hosts_blend_as_they_always_did)
{
    for (int srgb = 0; srgb < 2; srgb++) {
        Rig *rig = rig_open((RigDesc){.color_format = srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8});
        Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 1, 1, 0.5f));
        ck_assert_float_eq_tol(255 * *rig_centre(rig, rig_draw(rig, _i, &sheet, 1)),
                               srgb ? 188 : 128, 1.5f);
        rig_close(rig);
    }
}
END_TEST

START_TEST(a_multisampled_edge_stays_smooth_behind_glass)
{
    Rig *rig = rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA8});
    Thing things[] = {{rig_pane(rig, PANE_OPAQUE),
                       {{-1, 0, -4}, {1, -0.3f, 0}, {1.2f, 4, 0}, {0, 1, 0, 1}, PANE_OPAQUE}},
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f))};
    const float *bare = rig_draw(rig, _i, things, 1), *glazed = rig_draw(rig, _i, things, 2);
    int smooth = 0;
    for (int i = 0; i < 64 * 48; i++) {
        smooth += bare[4 * i + 1] > 0.1f && bare[4 * i + 1] < 0.9f;
        assert_rgb(glazed + 4 * i, 0.5f, bare[4 * i + 1] / 2, 0);
    }
    ck_assert_int_gt(smooth, 40);
    rig_close(rig);
}
END_TEST

START_TEST(logarithmic_depth_orders_and_hides)
{
    static const char text[] =
        "material { blending : %s, parameters : { tint : [1, 1, 1, 1] } }\n"
        "fragment { uniform vec4 tint; out vec4 color; void main() {\n"
        "color = tint; gl_FragDepth = log2(1.0 + 1.0 / gl_FragCoord.w) / log2(1001.0); } }";
    Rig *rig = rig_open((RigDesc){0});
    rig->panes[PANE_ALPHA] = rig_load(rig, format_text(text, "alpha"));
    rig->panes[PANE_OPAQUE] = rig_load(rig, format_text(text, "opaque"));
    rig->frame.logarithmic_far = 1000;
    const float *left, *right;
    draw_wall_and_panes(rig, _i, &left, &right);
    assert_rgb(left, 0.5f, 0.5f, 0);
    assert_panes_in_order(right, _i);
    Thing things[] = {{rig->panes[PANE_OPAQUE], upright_quad(0, 0, 3, 2.7f, 3, 34)},
                      {rig->panes[PANE_ALPHA], upright_quad(0, 0, 3, 1.11f, 0.93f, 34)}};
    memcpy(things[1].quad.tint, RGBA(1, 0, 0, 0.5f), sizeof(float[4]));
    const float *decal = rig_draw(rig, _i, things, 2);
    for (int pixel = 0; pixel < 400 && _i != OIT_WEIGHTED_HALF; pixel++)
        assert_rgb(rig_pixel(rig, decal, 22 + pixel % 20, 14 + pixel / 20), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_shader_that_moves_its_depth_is_ordered_by_it)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 9, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    things[0].material = rig_load(rig, "fragment { out vec4 color; void main() { color = vec4(1, "
                                       "0, 0, 0.5); gl_FragDepth = 0.5; } }");
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.5f, 0, 0.25f);
    rig_close(rig);
}
END_TEST

START_TEST(a_stencil_mask_holds_for_layers)
{
    Rig *rig = rig_open((RigDesc){
        .depth_format = GL_DEPTH24_STENCIL8, .samples = _i % 2 ? 0 : 4, .color_format = GL_RGBA8});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    rig_clear(rig);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 32, 48);
    glClearBufferiv(GL_STENCIL, 0, &(GLint){1});
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    rig_frame(rig, _i, &sheet, 1);
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 31, 9), 0.5f, 0, 0);
    assert_rgb(rig_pixel(rig, picture, 32, 9), 0, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_material_may_sample_the_hosts_depth)
{
    Rig *rig = rig_open((RigDesc){.depth_texture = true});
    Thing things[] = {rig_sheet(rig, PANE_OPAQUE, 0.2f, RGBA(0, 0, 0, 1)),
                      rig_sheet(rig, PANE_ALPHA, 0.15f, RGBA(0))};
    things[1].material =
        rig_load(rig, "fragment { uniform highp sampler2D depth; out vec4 color; void main() {\n"
                      "color = vec4(1, 1, 1, texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r); } }");
    oit_set_texture(things[1].material, oit_slot(things[1].material, "depth"), rig->depth);
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.5f, 0.5f, 0.5f);
    /* WebGL refuses a feedback loop, which Mesa lets pass: see that there is none. */
    oit_begin(rig->oit, &(oit_frame){.framebuffer = rig->framebuffer, .technique = _i});
    while (oit_next_pass(rig->oit)) {
        GLint sampled, attached;
        if (!oit_bind(rig->oit, things[1].material))
            continue;
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &sampled);
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
        ck_assert(sampled && sampled != attached);
    }
    rig_close(rig);
}
END_TEST

START_TEST(depth_that_cannot_be_shared_falls_back_and_the_scene_target_works)
{
    Rig *rig = rig_open((RigDesc){.default_framebuffer = true, .oit.get_proc = spy_get_proc});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    const oit_status *status = oit_get_status(rig->oit);
    spy.blits_fail = true;
    for (int frame = 0; frame < 3; frame++)
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, things, 2)), 0.5f, 0, 0.25f);
    ck_assert_int_eq(status->frames_skipped[OIT_SKIP_DEPTH], 3);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
    rig_draw(rig, OIT_AUTOMATIC, NULL, 0);
    rig->framebuffer = oit_scene_framebuffer(rig->oit, 64, 48);
    rig_draw(rig, OIT_AUTOMATIC, things, 2);
    ck_assert_int_eq(status->technique, OIT_SLICED);
    oit_present(rig->oit, 0);
    rig->framebuffer = 0;
    assert_rgb(rig_centre(rig, rig_read(rig)), 0.5f, 0, 0.25f);
    rig_close(rig);
}
END_TEST

START_TEST(contexts_are_independent)
{
    Rig *rigs[] = {rig_open((RigDesc){0}), rig_open((RigDesc){.api = HEADLESS_GL33, .width = 80})};
    for (int turn = 0; turn < 4; turn++) {
        const float *left, *right;
        ck_assert(headless_make_current(rigs[turn % 2]->headless));
        draw_wall_and_panes(rigs[turn % 2], OIT_SLICED, &left, &right);
        assert_rgb(right, 0.5f, 0, 0.25f);
    }
    rig_close(rigs[1]);
    ck_assert(headless_make_current(rigs[0]->headless));
    rig_close(rigs[0]);
}
END_TEST

/* Bars one pixel wide, as a cutout's finest detail, before and behind a pane. */
START_TEST(thin_solids_stay_crisp_at_half_resolution)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(0)),
                      rig_sheet(rig, PANE_ALPHA, 4, RGBA(1, 0, 0, 0.5f))};
    things[0].material =
        rig_load(rig, "material { blending : masked } fragment { out vec4 color; void main() {\n"
                      "ivec2 at = ivec2(gl_FragCoord.xy);\n"
                      "color = vec4(0, 1, 0, (at.x % 7 == 0 || at.y % 9 == 0 || at == ivec2(10, "
                      "13)) != (at.x > 40)); } }");
    const float *full = rig_draw(rig, OIT_SORTED, things, 2),
                *half = rig_draw(rig, OIT_WEIGHTED_HALF, things, 2);
    /* The view's four corner pixels have one texel to choose from. */
    for (int i = 64; i < 64 * 47; i++)
        check_color(half + 4 * i, full + 4 * i, 4, 2 / 255.0f, __LINE__);
    rig_close(rig);
}
END_TEST

START_TEST(a_layer_of_a_depth_array_is_not_taken_for_a_plain_texture)
{
    Rig *rig = rig_open((RigDesc){.depth_texture = true});
    const float *left, *right;
    GLuint array;
    Thing wall = rig_sheet(rig, PANE_OPAQUE, 1, RGBA(0)),
          sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    rig_draw(rig, OIT_SLICED, (Thing[]){wall, sheet}, 2);
    glGenTextures(1, &array);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT24, 64, 48, 2);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, array, 0, 0);
    draw_wall_and_panes(rig, OIT_SLICED, &left, &right);
    assert_rgb(left, 0.5f, 0.5f, 0);
    assert_panes_in_order(right, OIT_SLICED);
    rig_close(rig);
}
END_TEST

START_TEST(a_stencil_without_depth_masks_too)
{
    Rig *rig = rig_open((RigDesc){.depth_format = GL_DEPTH24_STENCIL8});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    glBindRenderbuffer(GL_RENDERBUFFER, rig->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, 64, 48);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, rig->depth);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 1, 0xff);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &sheet, 1)), 0, 0, 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_layer_of_a_depth_array_is_not_taken_for_a_plain_texture);
    tcase_add_test(tests, a_stencil_without_depth_masks_too);
    tcase_add_loop_test(tests, every_host_gets_every_technique, 0, COUNT_OF(hosts));
    add_technique_test(tests, reversed_float_depth_from_zero_to_one_works);
    add_technique_test(tests, a_host_with_no_depth_is_asked_for_none);
    add_technique_test(tests, srgb_and_gamma_space_hosts_blend_as_they_always_did);
    add_technique_test(tests, a_multisampled_edge_stays_smooth_behind_glass);
    add_technique_test(tests, logarithmic_depth_orders_and_hides);
    tcase_add_loop_test(tests, a_shader_that_moves_its_depth_is_ordered_by_it, OIT_EXACT,
                        OIT_SLICED + 1);
    add_technique_test(tests, a_stencil_mask_holds_for_layers);
    add_technique_test(tests, a_material_may_sample_the_hosts_depth);
    tcase_add_test(tests, depth_that_cannot_be_shared_falls_back_and_the_scene_target_works);
    tcase_add_test(tests, contexts_are_independent);
    tcase_add_test(tests, thin_solids_stay_crisp_at_half_resolution);
}

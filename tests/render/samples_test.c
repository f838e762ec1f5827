/* Multisampled hosts: against plain blending in the right order, and against the oracle. */
#include "fixture.h"
#include "scenes.h"
#include "spy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const RigDesc hosts[] = {
    {.samples = 4, .color_format = GL_RGBA8},
    {.samples = 4, .default_framebuffer = true},
    {.samples = 4, .color_format = GL_RGBA16F, .depth_format = GL_DEPTH24_STENCIL8},
    {.samples = 4, .api = HEADLESS_GL33, .color_format = GL_RGBA16F},
    {.samples = 4, .api = HEADLESS_GL33, .default_framebuffer = true},
};

/* With GL's own blending, in the order given. */
static const float *draw_plainly(Rig *rig, const Thing *things, int count)
{
    rig_clear(rig);
    glEnable(GL_DEPTH_TEST);
    for (const Thing *thing = things; thing < things + count; thing++) {
        PaneKind kind = thing->quad.kind;
        (kind == PANE_OPAQUE ? glDisable : glEnable)(GL_BLEND);
        glDepthMask(kind == PANE_OPAQUE);
        glBlendFuncSeparate(kind == PANE_PREMULTIPLIED ? GL_ONE : GL_SRC_ALPHA,
                            kind == PANE_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                            kind != PANE_ADDITIVE,
                            kind == PANE_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
        oit_set(thing->material, oit_slot(thing->material, "tint"), thing->quad.tint);
        oit_bind_plain(rig->oit, thing->material);
        rig_draw_quad(rig, thing->material, &thing->quad);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return rig_read(rig);
}

static Thing bar(Rig *rig, PaneKind kind, const float centre[3], float half_width,
                 float half_height, float roll, const float tint[4])
{
    Thing thing = {rig_pane(rig, kind),
                   {{centre[0], centre[1], -centre[2]},
                    {half_width * cosf(roll), half_width * sinf(roll), 0},
                    {-half_height * sinf(roll), half_height * cosf(roll), 0},
                    {0},
                    kind}};
    memcpy(thing.quad.tint, tint, sizeof thing.quad.tint);
    return thing;
}

enum { WIRES = 8 };

/* Bright and dark wires, about a pixel wide, before and behind a distance of 4. */
static void add_wires(Rig *rig, Thing *things)
{
    for (int i = 0; i < WIRES; i++) {
        float level = (float)(i / 2 % 2), place = 0.3f * (float)i - 1.1f;
        things[i] = bar(rig, PANE_OPAQUE, (const float[]){place, 0, i % 2 ? 3.5f : 4.5f},
                        0.015f + 0.005f * (float)i, 3, 0.1f + 0.02f * (float)i,
                        RGBA(level, level, level, 1));
    }
}

/* Those that have twins. */
static const oit_technique sampled[] = {OIT_EXACT, OIT_SLICED, OIT_SLICED_HALF, OIT_WEIGHTED};

static const float two_steps = 2.01f / 255;

static void check_wires_and_pane(Rig *rig, oit_technique technique, PaneKind kind)
{
    Thing things[WIRES + 1];
    add_wires(rig, things);
    things[WIRES] =
        bar(rig, kind, (const float[]){0, 0, 4}, 1.5f, 1, 0.2f,
            kind == PANE_ALPHA ? RGBA(0.1f, 0.5f, 1, 0.85f) : RGBA(0.5f, 0.1f, 0.6f, 0.7f));
    memcpy(rig->background, RGBA(0.3f, 0.6f, 0.2f, 1), sizeof rig->background);
    const float *plain = draw_plainly(rig, things, WIRES + 1);
    float most = rig_difference(rig, plain, rig_draw(rig, technique, things, WIRES + 1));
    ck_assert_msg(most <= two_steps, "%s: off by %g", oit_technique_name(technique), most);
}

START_TEST(wires_before_and_behind_a_dense_pane_equal_plain_blending)
{
    Rig *rig = rig_open(hosts[_i]);
    for (int i = 0; i < COUNT_OF(sampled); i++) {
        oit_technique technique = sampled[i];
        check_wires_and_pane(rig, technique, PANE_ALPHA);
        check_wires_and_pane(rig, technique, PANE_PREMULTIPLIED);
        ck_assert_msg(oit_get_status(rig->oit)->technique == technique, "%s", rig->messages);
        ck_assert_int_eq(oit_get_status(rig->oit)->samples, 4);
    }
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 0);
    rig_close(rig);
}
END_TEST

static void assert_techniques_equal_plain(Rig *rig, const Thing *things, int count)
{
    const float *plain = draw_plainly(rig, things, count);
    for (int i = 0; i < COUNT_OF(sampled); i++)
        ck_assert_float_le(rig_difference(rig, plain, rig_draw(rig, sampled[i], things, count)),
                           two_steps);
}

START_TEST(thin_strands_and_a_pane_through_a_wall_equal_plain_blending)
{
    Rig *rig = rig_open(hosts[_i]);
    Thing things[WIRES + 2];
    things[0] = bar(rig, PANE_OPAQUE, (const float[]){0, -1.3f, 4}, 3, 0.5f, 0, RGBA(1, 1, 1, 1));
    things[1] =
        bar(rig, PANE_ALPHA, (const float[]){0, -1.3f, 4}, 1.5f, 0.3f, 0, RGBA(1, 0, 0, 0.7f));
    /* They cross along a line between two columns of samples. */
    things[1].quad.u[2] = 1;
    for (int i = 0; i < WIRES; i++)
        things[i + 2] = bar(rig, PANE_ALPHA, (const float[]){0.4f * (float)i - 1.5f, 0.5f, 4},
                            0.012f, 0.9f, 0.15f, RGBA(i & 1, i >> 1 & 1, 1, 0.9f));
    assert_techniques_equal_plain(rig, things, COUNT_OF(things));
    rig_close(rig);
}
END_TEST

/* Light with less cover than colour, or with none, takes another way into the host. */
START_TEST(sheen_and_sparks_keep_their_light_and_their_edges)
{
    Rig *rig = rig_open(hosts[_i ? 2 : 0]);
    Thing things[WIRES + 3];
    add_wires(rig, things);
    for (int i = 0; i < WIRES; i++)
        memcpy(things[i].quad.tint, RGBA(0.1f, 0.1f, 0.1f, 1), sizeof things->quad.tint);
    for (int i = 0; i < 3; i++)
        things[WIRES + i] = bar(rig, i < 2 ? PANE_PREMULTIPLIED : PANE_ADDITIVE,
                                (const float[]){0, (float)i - 1, 4}, 1.5f, 0.25f, 0.1f,
                                RGBA(0.7f, 0.4f, 0.05f, i ? 0.2f : 0));
    assert_techniques_equal_plain(rig, things, COUNT_OF(things));
    rig_close(rig);
}
END_TEST

START_TEST(a_decal_shows_on_its_wall_where_the_depth_is_spread)
{
    RigDesc host = {.samples = 4, .default_framebuffer = true, .default_depth_bits = _i ? 16 : 24};
    if (!rig_has_window(host))
        host.default_depth_bits = 24;
    Rig *rig = rig_open(host);
    rig->camera.ortho_height = _i ? 0 : 3;
    for (int i = 0; i < 12; i++) {
        float distance = 2 + 0.731f * (float)i;
        Thing things[] = {rig_sheet(rig, PANE_OPAQUE, distance, RGBA(0, 1, 0, 1)),
                          rig_sheet(rig, PANE_ALPHA, distance, RGBA(1, 0, 0, 0.5f))};
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.5f, 0.5f, 0);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_slanted_separator_shows_to_an_orthographic_camera)
{
    Rig *rig = rig_open(hosts[0]);
    rig->camera.ortho_height = 3;
    rig->background[0] = 1;
    Thing water = {
        rig_load(rig,
                 "material { separator : true, doubleSided : true } fragment { out vec4 color;\n"
                 "void main() { color = vec4(0.5 * oit_sceneColor(vec2(0.5)).gbr, 1); } }"),
        upright_quad(0, 0, 4, 3, 3, _i % 2 ? 50 : -50)};
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, &water, 1)), 0, 0, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(light_beyond_cover_passes_a_stencil_that_lets_one_draw_through)
{
    Rig *rig = rig_open(hosts[2]);
    Thing sheet =
        rig_sheet(rig, PANE_PREMULTIPLIED, 2, RGBA(0, 0.5f, 0, _i == OIT_WEIGHTED ? 0.05f : 0));
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, &sheet, 1)), 0, 0.5f, 0);
    rig_close(rig);
}
END_TEST

START_TEST(gles2_with_a_multisampled_window_draws_sorted)
{
    Rig *rig = rig_open((RigDesc){
        .api = HEADLESS_GLES2, .version = "2.0", .samples = 4, .default_framebuffer = true});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &sheet, 1)), 0.5f, 0, 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SORTED);
    /* The context stays: Mesa 22 leaks a buffer when it destroys such a one, even after a bare
     * clear. */
    oit_destroy(rig->oit);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
}
END_TEST

/* Wires at full brightness would show any light that reached their samples, or was cut off there.
 */
START_TEST(sparks_behind_wires_and_a_pane_equal_plain_blending)
{
    Rig *rig = rig_open(hosts[_i]);
    Thing things[WIRES + 3];
    add_wires(rig, things);
    const float *gold = RGBA(0.9f, 0.5f, 0.1f, 0.8f);
    things[WIRES] = bar(rig, PANE_ADDITIVE, (const float[]){0, 0, 4}, 1.5f, 0.25f, 0.1f, gold);
    /* Clear of the wires, a second spark lies wholly behind a pane. */
    things[WIRES + 1] =
        bar(rig, PANE_ADDITIVE, (const float[]){1.6f, 1, 4}, 0.2f, 0.1f, 0.5f, gold);
    things[WIRES + 2] = bar(rig, PANE_ALPHA, (const float[]){1.55f, 0.95f, 3.8f}, 0.4f, 0.4f, 0,
                            RGBA(0, 0.2f, 0.6f, 0.6f));
    const float *plain = draw_plainly(rig, things, COUNT_OF(things));
    const float *sliced = rig_draw(rig, OIT_SLICED, things, COUNT_OF(things));
    ck_assert_float_le(rig_difference(rig, plain, sliced), two_steps);
    rig_close(rig);
}
END_TEST

START_TEST(solid_edges_stay_smooth_at_every_step_down)
{
    spy.averages_do_nothing = _i == 0;
    Rig *rig =
        rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA8, .oit.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    spy.most_float_samples = _i == 1;
    oit_technique asked = _i == 2 ? OIT_WEIGHTED_HALF : OIT_SLICED;
    check_wires_and_pane(rig, asked, PANE_ALPHA);
    check_wires_and_pane(rig, asked, PANE_ALPHA);
    ck_assert(status->technique == asked && status->samples == 1);
    ck_assert_int_eq(count_text(rig->messages, "has 4 samples"), _i < 2);
    rig_close(rig);
}
END_TEST

START_TEST(only_a_multisampled_host_pays_and_it_may_come_late)
{
    Rig *rig = rig_open((RigDesc){.color_format = GL_RGBA8, .oit.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    check_wires_and_pane(rig, OIT_SLICED, PANE_ALPHA);
    unsigned passes = status->passes;
    unsigned long frames = status->frames_accumulated;
    rig->desc.samples = 4;
    for (int turn = 0; turn < 2; turn++) {
        rig_resize(rig, 64 + turn, 48);
        spy.links = 0;
        check_wires_and_pane(rig, OIT_SLICED, PANE_ALPHA);
        ck_assert((spy.links > 0) == !turn);
    }
    ck_assert(status->passes > passes && status->frames_accumulated == frames + 2);
    rig_close(rig);
}
END_TEST

START_TEST(four_samples_take_at_most_160_bytes_a_pixel)
{
    for (int technique = OIT_SLICED; technique <= OIT_WEIGHTED; technique++) {
        Rig *rig = rig_open(hosts[_i]);
        check_wires_and_pane(rig, technique, PANE_PREMULTIPLIED);
        ck_assert_uint_le(oit_get_status(rig->oit)->target_bytes, 160 * 64 * 48);
        rig_close(rig);
    }
}
END_TEST

START_TEST(a_cutout_with_alpha_to_coverage_has_a_smooth_edge_in_its_place)
{
    Rig *rig = rig_open((RigDesc){.samples = _i ? 4 : 0, .color_format = GL_RGBA8});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(0)),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 0, 1, 0.3f))};
    things[0].material = rig_load(
        rig, "material { blending : masked, alphaToCoverage : true } fragment { out vec4 color; "
             "void main() {\n"
             "color = vec4(1, 0, 0, 1.0 - distance(gl_FragCoord.xy, vec2(32, 24)) / 40.0); } }");
    const float *picture = rig_draw(rig, OIT_SLICED, things, 2);
    double area = 0;
    int smooth = 0;
    for (int i = 0; i < 64 * 48; i++, picture += 4) {
        area += *picture;
        smooth += *picture > 0.1f && *picture < 0.9f;
        ck_assert_float_eq_tol(picture[0] + picture[2], 1, 0.01f);
    }
    /* A driver may round the coverage up, by one sample all around. */
    ck_assert_double_eq_tol(area, 3.14159 * 20 * 20, 3.14159 * 40 / 4);
    ck_assert(_i ? smooth > 60 : smooth == 0);
    rig_close(rig);
}
END_TEST

/* An upright tube of flat facets, leaning a little. */
static void add_tube(Scene *scene, Random *random, float radius, float alpha)
{
    enum { FACETS = 14 };
    float x = random_between(random, -1.6f, 1.6f), distance = random_between(random, 4, 6);
    float lean = random_between(random, -0.5f, 0.5f), half_step = 3.14159265f / FACETS;
    float tint[4] = {random_between(random, 0, 1), random_between(random, 0, 1),
                     random_between(random, 0, 1), alpha};
    for (int i = 0; i < FACETS; i++) {
        float angle = 2 * half_step * (float)i;
        float reach = radius * cosf(half_step), half = radius * sinf(half_step);
        Quad *quad = &scene->quads[scene->count++];
        *quad = (Quad){{x + reach * cosf(angle), 0, reach * sinf(angle) - distance},
                       {-half * sinf(angle), 0, half * cosf(angle)},
                       {lean, 1.4f, 0},
                       {0},
                       alpha < 1 ? PANE_ALPHA : PANE_OPAQUE};
        memcpy(quad->tint, tint, sizeof tint);
    }
}

static const struct Tubes {
    const char *name;
    int count;
    float radius, alpha;
} families[] = {{"vases", 5, 0.7f, 0.4f}, {"straws", 14, 0.09f, 0.75f}};

static Scene *make_tubes(const struct Tubes *family, int seed)
{
    Scene *scene = empty_scene();
    Random random = {seed};
    for (int i = 0; i < family->count; i++)
        add_tube(scene, &random, family->radius, family->alpha);
    add_tube(scene, &random, 0.06f, 1);
    return scene;
}

START_TEST(curved_meshes_come_near_a_perfectly_sorted_picture)
{
    int scenes = _i == OIT_EXACT ? 2 : 4;
    Rig *rig = rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA16F});
    double sum = 0, most_ratio = _i == OIT_EXACT ? 1.3 : 1.6;
    rig->frame.layers = 14;
    for (int i = 0; i < scenes; i++) {
        const struct Tubes *family = &families[i % COUNT_OF(families)];
        const Scene *scene = make_tubes(family, i + 1);
        EdgeError error = oracle_edge_error(scene, rig_draw_scene(rig, _i, scene), 64, 48);
        ck_assert_msg(error.ratio <= most_ratio && error.inside <= 1, "%s: %.2fx, inside %.2f",
                      family->name, error.ratio, error.inside);
        sum += error.ratio;
    }
    ck_assert_double_le(sum / scenes, 1.3);
    rig_close(rig);
}
END_TEST

START_TEST(outlines_of_dense_cards_over_each_other_are_smooth)
{
    Rig *rig = rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA16F});
    Scene *scene = make_scene(SCENE_FUR, 1);
    for (int i = 0; i < scene->count; i++)
        scene->quads[i].v[0] = 0.3f * sinf((float)i);
    EdgeError error = oracle_edge_error(scene, rig_draw_scene(rig, OIT_SLICED, scene), 64, 48);
    ck_assert_msg(error.ratio <= 1.6 && error.inside <= 1, "%.2fx, inside %.2f", error.ratio,
                  error.inside);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, wires_before_and_behind_a_dense_pane_equal_plain_blending, 0,
                        COUNT_OF(hosts));
    tcase_add_loop_test(tests, thin_strands_and_a_pane_through_a_wall_equal_plain_blending, 0,
                        COUNT_OF(hosts));
    tcase_add_loop_test(tests, sheen_and_sparks_keep_their_light_and_their_edges, 0, 2);
    tcase_add_loop_test(tests, a_decal_shows_on_its_wall_where_the_depth_is_spread, 0, 2);
    add_technique_test(tests, a_slanted_separator_shows_to_an_orthographic_camera);
    add_technique_test(tests, light_beyond_cover_passes_a_stencil_that_lets_one_draw_through);
    tcase_add_test(tests, gles2_with_a_multisampled_window_draws_sorted);
    tcase_add_loop_test(tests, sparks_behind_wires_and_a_pane_equal_plain_blending, 0,
                        COUNT_OF(hosts));
    tcase_add_loop_test(tests, solid_edges_stay_smooth_at_every_step_down, 0, 3);
    tcase_add_test(tests, only_a_multisampled_host_pays_and_it_may_come_late);
    tcase_add_loop_test(tests, four_samples_take_at_most_160_bytes_a_pixel, 0, 2);
    tcase_add_loop_test(tests, a_cutout_with_alpha_to_coverage_has_a_smooth_edge_in_its_place, 0,
                        2);
    tcase_add_loop_test(tests, curved_meshes_come_near_a_perfectly_sorted_picture, OIT_EXACT,
                        OIT_SLICED + 1);
    tcase_add_test(tests, outlines_of_dense_cards_over_each_other_are_smooth);
}

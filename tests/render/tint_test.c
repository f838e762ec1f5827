/* Layers that pass each channel by its own share, against their blend equations worked in order. */
#include "fixture.h"
#include "scenes.h"
#include "spy.h"

#include <math.h>
#include <string.h>

typedef enum Mode { ALPHA, ADDITIVE, MULTIPLY, SCREEN, TINTED, SUBTRACT, DOUBLING, MODES } Mode;

static const char *const blendings[MODES] = {
    "alpha",
    "additive",
    "multiply",
    "screen",
    "tinted",
    "subtract",
    "{ source : dstColor, destination : srcColor, sourceAlpha : zero, destinationAlpha : one }"};

static const float sheen = 0.1f; /* the light of a TINTED sheet, in each channel */

static float blended(Mode mode, const float *tint, int channel, float behind)
{
    float color = tint[channel], alpha = tint[3];
    const float results[MODES] = {[ALPHA] = color * alpha + (1 - alpha) * behind,
                                  [ADDITIVE] = color * alpha + behind,
                                  [MULTIPLY] = color * behind,
                                  [SCREEN] = color + (1 - color) * behind,
                                  [TINTED] = sheen * alpha + color * behind,
                                  [SUBTRACT] = behind - color * alpha,
                                  [DOUBLING] = 2 * color * behind};
    return results[mode];
}

static oit_material *materials[MODES];

static Rig *open_rig(RigDesc desc)
{
    memset((void *)materials, 0, sizeof materials);
    desc.width = desc.height = 16;
    return rig_open(desc);
}

static Thing sheet(Rig *rig, Mode mode, float distance, const float tint[4])
{
    const char *code =
        mode == TINTED ? format_text("#extension GL_EXT_blend_func_extended : require\n"
                                     "layout(location = 0, index = 0) out vec4 light;\n"
                                     "layout(location = 0, index = 1) out vec4 through;\n"
                                     "void main() { light = vec4(%f * tint.a); through = tint; }",
                                     sheen)
                       : "out vec4 color; void main() { color = tint; }";
    if (!materials[mode])
        materials[mode] = rig_load(
            rig, format_text("material { blending : %s, parameters : { tint : [1, 1, 1, 1] } }\n"
                             "fragment { uniform vec4 tint;\n%s }",
                             blendings[mode], code));
    Thing thing = rig_sheet(rig, PANE_ALPHA, distance, tint);
    thing.material = materials[mode];
    return thing;
}

static void set_background(Rig *rig, const float color[4])
{
    memcpy(rig->background, color, sizeof rig->background);
}

typedef struct Host {
    const char *name;
    RigDesc desc;
} Host;

static const Host hosts[] = {
    {"floats", {0}},
    {"bytes", {.color_format = GL_RGBA8}},
    {"four samples", {.samples = 4, .color_format = GL_RGBA8}},
    {"a window with four samples", {.default_framebuffer = true, .samples = 4}},
    {"desktop", {.api = HEADLESS_GL33}}};

/* Up to five sheets, drawn in a random sequence. No partial result leaves 0..1. */
static void check_random_stack(Rig *rig, Random *random, oit_technique technique)
{
    enum { MOST = 5 };
    Thing things[MOST];
    float expected[4] = {0.6f, 0.5f, 0.4f, 1};
    set_background(rig, expected);
    int count = 0;
    for (int wanted = 2 + random_below(random, MOST - 1); count < wanted;) {
        Mode mode = (Mode)random_below(random, DOUBLING);
        float tint[4], next[3];
        bool in_range = true;
        for (int i = 0; i < 4; i++)
            tint[i] = (float)random_below(random, 11) / 10;
        for (int i = 0; i < 3; i++) {
            next[i] = blended(mode, tint, i, expected[i]);
            in_range &= next[i] >= 0 && next[i] <= 1;
        }
        if (!in_range)
            continue;
        memcpy(expected, next, sizeof next);
        int place = random_below(random, count + 1);
        things[count] = things[place];
        things[place] = sheet(rig, mode, (float)(9 - count++), tint);
    }
    const float *picture = rig_draw(rig, technique, things, count);
    ck_assert_int_ne(oit_get_status(rig->oit)->technique, OIT_WEIGHTED);
    check_color(rig_centre(rig, picture), expected, 4, 3 / 255.0f, __LINE__);
}

START_TEST(any_blend_states_in_any_sequence_give_the_sorted_picture)
{
    Rig *rig = open_rig(hosts[_i].desc);
    Random random = {1 + _i};
    const oit_technique techniques[] = {OIT_SLICED, OIT_EXACT, OIT_SLICED, OIT_SORTED};
    for (int round = 0; round < 60; round++)
        check_random_stack(rig, &random, techniques[round % COUNT_OF(techniques)]);
    rig_close(rig);
}
END_TEST

/* Every third pane becomes a filter of its colour, as dense as it was. */
static Scene *with_filters(int family)
{
    Scene *scene = make_scene(family, 1);
    for (Quad *quad = scene->quads; quad < scene->quads + scene->count; quad += 3) {
        quad->kind = PANE_MULTIPLY;
        for (int i = 0; i < 3; i++)
            quad->tint[i] = 1 - quad->tint[3] * (1 - quad->tint[i]);
    }
    return scene;
}

START_TEST(filters_among_crossing_panes_match_the_ray_caster)
{
    Rig *rig = rig_open((RigDesc){.samples = 4 * _i, .color_format = GL_RGBA16F});
    const int families[] = {SCENE_FAN, SCENE_FUR, _i ? SCENE_VIALS : SCENE_SHARDS_IN_FOG};
    for (int i = 0; i < COUNT_OF(families); i++) {
        const Scene *scene = with_filters(families[i]);
        const float *picture = rig_draw_scene(rig, OIT_SLICED, scene);
        if (_i) {
            EdgeError error = oracle_edge_error(scene, picture, 64, 48);
            ck_assert_msg(error.ratio <= 1.6 && error.inside <= 1, "%s: %.2fx, inside %.2f",
                          scene_name(families[i]), error.ratio, error.inside);
        } else {
            ck_assert_double_le(oracle_error(scene, picture, 64, 48).rmse, 1);
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_lone_layer_is_as_plain_blending_draws_it)
{
    Rig *rig = open_rig(hosts[_i].desc);
    const float tint[4] = {0.9f, 0.4f, 0, 0.5f}, behind[4] = {0.5f, 0.6f, 0.7f, 1};
    set_background(rig, behind);
    for (Mode mode = MULTIPLY; mode < MODES; mode++) {
        Thing thing = sheet(rig, mode, 2, tint);
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++)
            assert_rgba(rig_centre(rig, rig_draw(rig, technique, &thing, 1)),
                        blended(mode, tint, 0, behind[0]), blended(mode, tint, 1, behind[1]),
                        blended(mode, tint, 2, behind[2]), 1);
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_red_filter_behind_a_white_pane_leaves_it_white)
{
    Rig *rig = open_rig(hosts[_i].desc);
    Thing things[] = {sheet(rig, ALPHA, 4, RGBA(1, 1, 1, 0.9f)),
                      sheet(rig, MULTIPLY, 5, RGBA(1, 0, 0, 1))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.9f, 0.9f, 0.9f);
    things[1] = sheet(rig, MULTIPLY, 3, RGBA(1, 0, 0, 1));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.9f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(any_number_of_filters_tint_the_scene_exactly)
{
    Rig *rig = open_rig((RigDesc){0});
    Thing things[20];
    set_background(rig, RGBA(1, 1, 1, 1));
    for (int i = 0; i < COUNT_OF(things); i++)
        things[i] =
            sheet(rig, i % 2 ? MULTIPLY : TINTED, 2 + (float)i / 8, RGBA(1, 0.97f, 0.9f, 0));
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, COUNT_OF(things))), 1, powf(0.97f, 20),
               powf(0.9f, 20));
    rig_close(rig);
}
END_TEST

START_TEST(a_filter_that_brightens_is_ordered_on_a_float_host)
{
    Rig *rig = open_rig((RigDesc){0});
    set_background(rig, RGBA(0.2f, 0.2f, 0.2f, 1));
    Thing things[] = {sheet(rig, ALPHA, 2, RGBA(0, 0, 1, 0.5f)),
                      sheet(rig, MULTIPLY, 3, RGBA(3, 1, 0.5f, 1)),
                      sheet(rig, ALPHA, 4, RGBA(1, 1, 0, 0.5f))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_EXACT, things, 3)), 0.9f, 0.3f, 0.525f);
    rig_close(rig);
}
END_TEST

START_TEST(a_filter_leaves_the_hosts_alpha_and_a_pane_covers_it)
{
    Rig *rig = open_rig((RigDesc){.color_format = GL_RGBA8});
    set_background(rig, RGBA(0.2f, 0.2f, 0.2f, 0.2f));
    Thing things[] = {sheet(rig, MULTIPLY, 3, RGBA(1, 0, 0, 1)),
                      sheet(rig, ALPHA, 2, RGBA(0, 0, 0, 0.5f))};
    assert_rgba(rig_centre(rig, rig_draw(rig, _i, things, 1)), 0.2f, 0, 0, 0.2f);
    assert_rgba(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.1f, 0, 0, 0.6f);
    rig_close(rig);
}
END_TEST

START_TEST(glass_keeps_its_hue_only_over_a_see_through_canvas)
{
    Rig *rig = open_rig((RigDesc){.color_format = GL_RGBA8});
    set_background(rig, RGBA(0, 0, 0, 0));
    Thing amber = sheet(rig, TINTED, 2, RGBA(0.9f, 0.5f, 0.1f, 0));
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, &amber, 1)), 0, 0, 0);
    rig->frame.see_through = true;
    /* Over a white page, this is the amber itself. */
    assert_rgba(rig_centre(rig, rig_draw(rig, _i, &amber, 1)), 0.8f, 0.4f, 0, 0.9f);
    set_background(rig, RGBA(0, 1, 1, 1));
    assert_rgba(rig_centre(rig, rig_draw(rig, _i, &amber, 1)), 0, 0.5f, 0.1f, 1);
    rig_close(rig);
}
END_TEST

START_TEST(a_frame_with_nothing_tinted_in_view_pays_nothing)
{
    Rig *rig = open_rig((RigDesc){.oit.get_proc = spy_get_proc});
    const oit_status *status = oit_get_status(rig->oit);
    Thing things[] = {sheet(rig, ALPHA, 2, RGBA(1, 0, 0, 0.5f)), {0}};
    rig_draw(rig, _i, things, 1);
    oit_status before = *status;
    things[1] = sheet(rig, TINTED, 3, RGBA(1, 0, 0, 1));
    rig_draw(rig, _i, things, 1);
    ck_assert(status->passes == before.passes && status->target_bytes == before.target_bytes);
    spy.links = 0;
    rig_draw(rig, _i, things, 2);
    ck_assert(status->passes > before.passes && spy.links == 0);
    rig_close(rig);
}
END_TEST

START_TEST(gles_2_orders_a_filter_too)
{
    Rig *rig = open_rig((RigDesc){.api = HEADLESS_GLES2});
    set_background(rig, RGBA(1, 1, 1, 1));
    Thing things[] = {sheet(rig, TINTED, 3, RGBA(1, 0.5f, 0, 0)),
                      sheet(rig, MULTIPLY, 2, RGBA(0.5f, 1, 1, 1))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_WEIGHTED, things, 2)), 0.5f, 0.5f, 0);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SORTED, things, 2)), 0.5f, 0.5f, 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, any_blend_states_in_any_sequence_give_the_sorted_picture, hosts);
    tcase_add_loop_test(tests, filters_among_crossing_panes_match_the_ray_caster, 0, 2);
    add_table_test(tests, a_lone_layer_is_as_plain_blending_draws_it, hosts);
    add_table_test(tests, a_red_filter_behind_a_white_pane_leaves_it_white, hosts);
    add_technique_test(tests, any_number_of_filters_tint_the_scene_exactly);
    tcase_add_test(tests, a_filter_that_brightens_is_ordered_on_a_float_host);
    add_technique_test(tests, a_filter_leaves_the_hosts_alpha_and_a_pane_covers_it);
    add_technique_test(tests, glass_keeps_its_hue_only_over_a_see_through_canvas);
    add_technique_test(tests, a_frame_with_nothing_tinted_in_view_pays_nothing);
    tcase_add_test(tests, gles_2_orders_a_filter_too);
}

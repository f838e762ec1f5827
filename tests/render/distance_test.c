/* oit_sceneDistance and oit_ownDistance, for volumes and soft particles. */
#include "fixture.h"

/* Its red is a tenth of the gap to the solid scene, and its green a tenth of its own distance. */
static Thing gauge(Rig *rig, const char *keys)
{
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    thing.material = rig_load(
        rig,
        format_text("material { %s } fragment { out vec4 color; void main() {\n"
                    "float own = oit_ownDistance(), gap = min(oit_sceneDistance() - own, 10.0);\n"
                    "color = vec4(0.1 * gap, 0.1 * own, 0, 1); } }",
                    keys));
    return thing;
}

typedef struct Case {
    const char *name;
    RigDesc desc;
    const char *keys;
} Case;

static const Case cases[] = {
    {"a layer", {0}, ""},
    {"light", {.depth_texture = true}, "blending : additive"},
    {"drawn after", {.depth_format = GL_DEPTH_COMPONENT32F}, "oit : false"},
    {"four samples", {.samples = 4, .color_format = GL_RGBA8}, ""},
    {"a window", {.default_framebuffer = true}, ""},
    {"desktop", {.api = HEADLESS_GL33}, ""}};

START_TEST(the_gap_to_a_wall_is_right_under_every_technique_and_camera)
{
    Rig *rig = rig_open(cases[_i].desc);
    Thing things[] = {gauge(rig, cases[_i].keys), rig_sheet(rig, PANE_OPAQUE, 7, RGBA(0, 0, 0, 1))};
    things[1].quad.centre[0] = things[1].quad.u[0];
    for (int camera = 0; camera < 6; camera++) {
        rig->camera.reversed = camera % 2;
        rig->camera.infinite = camera / 2 == 1;
        rig->camera.ortho_height = camera / 2 == 2 ? 2 : 0;
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++) {
            const float *picture = rig_draw(rig, technique, things, 2);
            assert_rgb(rig_pixel(rig, picture, 44, 20), 0.5f, 0.2f, 0);
            assert_rgb(rig_pixel(rig, picture, 20, 20), 1, 0.2f, 0);
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(where_depth_cannot_be_read_the_scene_is_far_away)
{
    Rig *rig = rig_open(_i ? (RigDesc){.api = HEADLESS_GLES2} : (RigDesc){.no_depth = true});
    Thing thing = gauge(rig, "");
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &thing, 1)), 1, 0.2f, 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, the_gap_to_a_wall_is_right_under_every_technique_and_camera, cases);
    tcase_add_loop_test(tests, where_depth_cannot_be_read_the_scene_is_far_away, 0, 2);
}

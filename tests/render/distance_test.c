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

static const struct {
    const char *name;
    float start, end;
} ranges[] = {{"short of the end", 0, 0.9f},
              {"in the middle", 0.3f, 0.6f},
              {"backwards", 1, 0},
              {"backwards, in the middle", 0.9f, 0.1f}};

/* Glass behind a wall; before it mist, whose alpha is a quarter of its gap to the wall; and a pane.
 */
static void check_depth_range(Rig *rig, oit_technique technique, oit_material *mist, int row)
{
    bool backwards = ranges[row].start > ranges[row].end;
    bool has_order = technique != OIT_WEIGHTED && technique != OIT_WEIGHTED_HALF;
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 6, RGBA(0, 1, 0, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 5, RGBA(0, 0, 0, 1)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0)),
                      rig_sheet(rig, PANE_ALPHA, 2, RGBA(0, 0, 1, has_order ? 0.5f : 0))};
    things[2].material = mist;
    rig_clear(rig);
    glClearBufferfv(GL_DEPTH, 0, &(float){backwards ? 0 : 1});
    glDepthFunc(backwards ? GL_GREATER : GL_LESS);
    glDepthRangef(ranges[row].start, ranges[row].end);
    rig_frame(rig, technique, things, COUNT_OF(things));
    assert_rgb(rig_centre(rig, rig_read(rig)), has_order ? 0.25f : 0.5f, 0, has_order ? 0.5f : 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, technique);
}

START_TEST(a_depth_range_changes_no_picture)
{
    Rig *rig = rig_open((RigDesc){0});
    oit_material *mist = rig_load(
        rig, "fragment { out vec4 color; void main() {\n"
             "color = vec4(1, 0, 0, 0.25 * (oit_sceneDistance() - oit_ownDistance())); } }");
    for (int height = 0; height <= 3; height += 3) {
        rig->camera = (Camera){.near_plane = 1, .far_plane = 50, .ortho_height = (float)height};
        for (int technique = OIT_EXACT; technique < OIT_TECHNIQUE_COUNT; technique++)
            check_depth_range(rig, technique, mist, _i);
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, a_depth_range_changes_no_picture, ranges);
    add_table_test(tests, the_gap_to_a_wall_is_right_under_every_technique_and_camera, cases);
    tcase_add_loop_test(tests, where_depth_cannot_be_read_the_scene_is_far_away, 0, 2);
}

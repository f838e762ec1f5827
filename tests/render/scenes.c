#include "scenes.h"

#include <math.h>
#include <stdlib.h>

typedef struct Maker {
    Scene *scene;
    Random random;
} Maker;

static float between(Maker *maker, float low, float high)
{
    return random_between(&maker->random, low, high);
}

Quad upright_quad(float x, float y, float distance, float half_width, float half_height, float yaw)
{
    float angle = yaw * 0.017453293f;
    return (Quad){.centre = {x, y, -distance},
                  .u = {half_width * cosf(angle), 0, -half_width * sinf(angle)},
                  .v = {0, half_height, 0}};
}

/* Adds the quad in a random colour. */
static Quad *add(Maker *maker, Quad quad, float alpha)
{
    for (int i = 0; i < 3; i++)
        quad.tint[i] = powf(between(maker, 0, 1), 2);
    quad.tint[3] = alpha;
    maker->scene->quads[maker->scene->count] = quad;
    return &maker->scene->quads[maker->scene->count++];
}

static void add_window(Maker *maker, float distance, float alpha)
{
    add(maker, upright_quad(0, 0, distance, distance, distance, 0), alpha);
}

/* Quads of one size, scattered across a share of the view and through a range of distances. */
typedef struct Cloud {
    int count;
    float nearest, farthest, spread, half_width, half_height, most_yaw, least_alpha, most_alpha;
    PaneKind kind;
} Cloud;

static void add_cloud(Maker *maker, Cloud cloud)
{
    for (int i = 0; i < cloud.count; i++) {
        float distance = between(maker, cloud.nearest, cloud.farthest),
              reach = cloud.spread * distance;
        float x = between(maker, -reach, reach), y = between(maker, -reach, reach) / 2;
        float yaw = between(maker, -cloud.most_yaw, cloud.most_yaw);
        Quad quad = upright_quad(x, y, distance, cloud.half_width, cloud.half_height, yaw);
        quad.kind = cloud.kind;
        add(maker, quad, between(maker, cloud.least_alpha, cloud.most_alpha));
    }
}

static void fan(Maker *maker)
{
    for (int i = 0; i < 4; i++)
        add(maker, upright_quad(0, 0, 6, 3, 2, 40.0f * (float)i + between(maker, -70, -55)),
            between(maker, 0.3f, 0.9f));
    add(maker, upright_quad(0, 1, 6.2f, 5, 0.2f, 0), 1)->kind = PANE_OPAQUE;
}

static void shards(Maker *maker)
{
    add_cloud(maker, (Cloud){40, 4, 12, 0.35f, 1, 1, 70, 0.1f, 0.9f, PANE_ALPHA});
}

static void vials(Maker *maker)
{
    maker->scene->camera.near_plane = 0.02f;
    add_cloud(maker, (Cloud){36, 0.3f, 0.5f, 0.35f, 0.04f, 0.1f, 80, 0.1f, 0.4f, PANE_ALPHA});
}

static void fog(Maker *maker)
{
    add_cloud(maker, (Cloud){150, 5, 14, 0.3f, 2, 2, 0, 0.01f, 0.08f, PANE_ALPHA});
}

static void fur(Maker *maker)
{
    add_cloud(maker, (Cloud){70, 3, 3.4f, 0.4f, 0.2f, 0.9f, 10, 0.85f, 0.99f, PANE_ALPHA});
}

static void fur_behind_window(Maker *maker)
{
    fur(maker);
    add_window(maker, 0.5f, 0.7f);
}

static void fur_behind_two_windows(Maker *maker)
{
    fur_behind_window(maker);
    add_window(maker, 1, 0.65f);
}

static void fur_behind_clear_glass(Maker *maker)
{
    fur(maker);
    add_window(maker, 0.4f, 0.15f);
    add_window(maker, 0.45f, 0.15f);
    add_window(maker, 1.2f, 0.03f);
}

static void shards_behind_windows(Maker *maker)
{
    add_cloud(maker, (Cloud){40, 30, 32, 0.35f, 4, 6, 5, 0.3f, 0.55f, PANE_ALPHA});
    add_window(maker, 1, 0.3f);
    add_window(maker, 3, 0.3f);
}

static void shards_in_fog(Maker *maker)
{
    fog(maker);
    add_cloud(maker, (Cloud){5, 6, 12, 0.3f, 2, 2, 45, 0.4f, 0.85f, PANE_ALPHA});
}

static void embers(Maker *maker)
{
    maker->scene->background[0] = maker->scene->background[1] = maker->scene->background[2] = 0.02f;
    add_cloud(maker, (Cloud){3, 5, 8, 0.2f, 2.5f, 2, 20, 0.4f, 0.8f, PANE_ALPHA});
    add_cloud(maker, (Cloud){30, 3, 10, 0.4f, 0.4f, 0.4f, 0, 0.2f, 0.7f, PANE_ADDITIVE});
    add_cloud(maker, (Cloud){10, 3, 10, 0.4f, 0.4f, 0.4f, 0, 0, 0.2f, PANE_PREMULTIPLIED});
}

static const struct {
    const char *name;
    void (*fill)(Maker *maker);
} families[SCENE_FAMILIES] = {
    [SCENE_FAN] = {"fan", fan},
    [SCENE_SHARDS] = {"shards", shards},
    [SCENE_VIALS] = {"vials", vials},
    [SCENE_FOG] = {"fog", fog},
    [SCENE_FUR] = {"fur", fur},
    [SCENE_FUR_BEHIND_WINDOW] = {"fur behind a window", fur_behind_window},
    [SCENE_FUR_BEHIND_TWO_WINDOWS] = {"fur behind two windows", fur_behind_two_windows},
    [SCENE_FUR_BEHIND_CLEAR_GLASS] = {"fur behind clear glass", fur_behind_clear_glass},
    [SCENE_SHARDS_BEHIND_WINDOWS] = {"shards behind windows", shards_behind_windows},
    [SCENE_SHARDS_IN_FOG] = {"shards in fog", shards_in_fog},
    [SCENE_EMBERS] = {"embers", embers},
};

const char *scene_name(int family)
{
    return families[family].name;
}

Scene *empty_scene(void)
{
    Scene *scene = keep(calloc(1, sizeof *scene));
    scene->camera = (Camera){.near_plane = 0.1f, .far_plane = 1000};
    scene->background[0] = scene->background[1] = scene->background[2] = 0.5f;
    return scene;
}

Scene *make_scene(int family, int seed)
{
    Maker maker = {empty_scene(), {seed}};
    families[family].fill(&maker);
    return maker.scene;
}

void scale_scene(Scene *scene, float factor)
{
    scene->camera.near_plane *= factor;
    scene->camera.far_plane *= factor;
    scene->camera.ortho_height *= factor;
    for (Quad *quad = scene->quads; quad < scene->quads + scene->count; quad++) {
        for (int i = 0; i < 3; i++) {
            quad->centre[i] *= factor;
            quad->u[i] *= factor;
            quad->v[i] *= factor;
        }
    }
}

void shuffle_scene(Scene *scene, Random *random)
{
    for (int i = scene->count; i > 1; i--) {
        Quad *other = &scene->quads[random_below(random, i)], held = *other;
        *other = scene->quads[i - 1];
        scene->quads[i - 1] = held;
    }
}

void flatten_scene(Scene *scene)
{
    scene->camera.ortho_height = -0.8f * scene->quads[0].centre[2];
    scene->camera.far_plane = 100 * scene->camera.ortho_height;
}

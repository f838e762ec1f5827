#include "workloads.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THINGS = 2048, TILES = 16 };

static Quad *add_quad(Stage *stage, oit_material *material, const float tint[4])
{
    Thing *thing = &stage->things[stage->count++];
    thing->material = material;
    memcpy(thing->quad.tint, tint, sizeof thing->quad.tint);
    return &thing->quad;
}

static float side_of(const Workload *work)
{
    return work->small ? 0.25f : 1;
}

static void add_sheet(Stage *stage, const Workload *work, oit_material *material, float distance,
                      const float tint[4])
{
    int tiles = work->tiled ? TILES : 1;
    float half_height = side_of(work) * distance * (float)tangent_of_half_fov / (float)tiles;
    float half_width = half_height * 16 / 9;
    for (int i = 0; i < tiles * tiles; i++) {
        int column = 2 * (i % tiles) + 1 - tiles, row = 2 * (i / tiles) + 1 - tiles;
        Quad *quad = add_quad(stage, material, tint);
        quad->centre[0] = (float)column * half_width;
        quad->centre[1] = (float)row * half_height;
        quad->centre[2] = -distance;
        quad->u[0] = half_width;
        quad->v[1] = half_height;
    }
}

static oit_material *load(const Stage *stage, const char *shader)
{
    return rig_load(stage->rig, bench_material(shader));
}

static void fill_with_eight_sheets(Stage *stage, const Workload *work)
{
    oit_material *material = load(stage, work->shader);
    oit_material *front = work->front_shader ? load(stage, work->front_shader) : material;
    for (int i = 0; i < 8; i++)
        add_sheet(stage, work, i ? material : front, 3 + (float)(i * 3 % 8) / 2,
                  RGBA((float)(i & 1), 0.5f, (float)(i & 2) / 2, 0.2f + 0.07f * (float)i));
}

static void fill_with_dense_sheets(Stage *stage, const Workload *work)
{
    oit_material *material = load(stage, work->shader);
    for (int i = 0; i < 30; i++)
        add_sheet(stage, work, material, 3 + (float)(i * 7 % 30) / 8,
                  RGBA((float)(i & 1), 0.5f, (float)(i & 2) / 2, 0.8f));
}

/* A cloud of quads. Each has a random colour, and is turned at random by up to `roll` and `yaw`. */
typedef struct Cloud {
    int count;
    float spread[3], half_width, half_height, roll, yaw, alpha;
} Cloud;

static void add_cloud(Stage *stage, oit_material *material, Cloud cloud)
{
    Random random = {1};
    for (int i = 0; i < cloud.count; i++) {
        Quad *quad = add_quad(stage, material, RGBA(0, 0, 0, cloud.alpha));
        for (int axis = 0; axis < 3; axis++) {
            quad->tint[axis] = random_between(&random, 0.1f, 1);
            quad->centre[axis] = cloud.spread[axis] * random_between(&random, -1, 1);
        }
        quad->centre[2] -= 6;
        float roll = cloud.roll * random_between(&random, -1, 1);
        float yaw = cloud.yaw * random_between(&random, -1, 1);
        quad->u[0] = cloud.half_width * cosf(roll) * cosf(yaw);
        quad->u[1] = cloud.half_width * sinf(roll) * cosf(yaw);
        quad->u[2] = cloud.half_width * sinf(yaw);
        quad->v[0] = -cloud.half_height * sinf(roll);
        quad->v[1] = cloud.half_height * cosf(roll);
    }
}

static void fill_with_particles(Stage *stage, const Workload *work)
{
    add_sheet(stage, work, rig_pane(stage->rig, PANE_OPAQUE), 7, RGBA(0.2f, 0.2f, 0.2f, 1));
    add_cloud(stage, load(stage, work->shader),
              (Cloud){300, {2.5f, 1.5f, 1.2f}, 0.45f, 0.45f, 3, 0, 0.3f});
}

/* Strands along v, which thin out toward the tip. */
static GLuint make_hair_texture(void)
{
    enum { SIDE = 128 };
    static unsigned char texels[SIDE * SIDE * 4];
    Random random = {2};
    memset(texels, 255, sizeof texels);
    for (int column = 0; column < SIDE; column++) {
        float root = random_between(&random, 0, 255);
        for (int row = 0; row < SIDE; row++)
            texels[4 * (row * SIDE + column) + 3] =
                (unsigned char)(root * sqrtf((float)row / SIDE));
    }
    return rig_texture(SIDE, SIDE, texels);
}

static void fill_with_hair(Stage *stage, const Workload *work)
{
    oit_material *hair = load(stage, work->shader);
    oit_set_texture(hair, oit_slot(hair, "strands"), make_hair_texture());
    add_cloud(stage, hair, (Cloud){400, {1.2f, 0.8f, 0.4f}, 0.12f, 1, 0.4f, 0.8f, 1});
}

static void fill_with_parts(Stage *stage, const Workload *work)
{
    add_cloud(stage, load(stage, work->shader),
              (Cloud){2000, {3, 1.7f, 1.5f}, 0.16f, 0.1f, 3, 1.2f, 0.35f});
}

#define EIGHT fill_with_eight_sheets

const Workload workloads[] = {
    {"8 lit layers", EIGHT, .shader = "lit"},
    {"8 lit layers, small", EIGHT, "lit", .height = 720, .small = true},
    {"8 lit layers, small, 2048 draws", EIGHT, "lit", .height = 720, .tiled = true, .small = true},
    {"8 lit layers, small, 4K", EIGHT, "lit", .height = 2160, .small = true},
    {"8 lit layers, small, x4", EIGHT, "lit", .height = 720, .samples = 4, .small = true},
    {"8 flat layers", EIGHT, .shader = "flat"},
    {"8 flat layers, 2048 draws", EIGHT, "flat", .tiled = true},
    {"8 flat layers, x4", EIGHT, "flat", .samples = 4},
    {"30 dense lit layers, small", fill_with_dense_sheets, "lit", .height = 720, .small = true},
    {"300 soft particles", fill_with_particles, .shader = "particle"},
    {"400 cards of hair", fill_with_hair, .shader = "hair"},
    {"2000 lit parts", fill_with_parts, .shader = "lit"},
    {"7 lit layers and a tinted one", EIGHT, "lit", "tinted", .height = 720, .small = true},
    {"7 lit layers and a refracting one", EIGHT, "lit", "refracting", .height = 720, .small = true},
    {0}};

double time_frame(const Stage *stage, oit_technique technique)
{
    double start = bench_seconds();
    rig_clear(stage->rig);
    rig_frame(stage->rig, technique, stage->things, stage->count);
    double seconds = bench_seconds() - start;
    if (oit_get_status(stage->rig->oit)->technique != technique)
        give_up("%s did not run: %s", oit_technique_name(technique), stage->rig->messages);
    return seconds;
}

/* Also lets the runtime learn what the view holds, which it does over some frames. */
static void warm_up(const Stage *stage)
{
    enum { FRAMES = 20, SIDE = 8 };
    glEnable(GL_SCISSOR_TEST);
    glScissor(stage->rig->desc.width / 2, stage->rig->desc.height / 2, SIDE, SIDE);
    for (int i = 0; i < COUNT_OF(bench_techniques); i++)
        time_frame(stage, bench_techniques[i]);
    for (int frame = 0; frame < FRAMES; frame++)
        time_frame(stage, OIT_SLICED);
    glDisable(GL_SCISSOR_TEST);
}

Stage open_stage(const Workload *work)
{
    int height = work->height ? work->height : 360, width = height * 16 / 9;
    Stage stage = {.things = keep(calloc(MOST_THINGS, sizeof(Thing)))};
    stage.rig = rig_open((RigDesc){
        .width = width, .height = height, .samples = work->samples, .color_format = GL_RGBA8});
    int across = (int)(side_of(work) * (float)width), up = (int)(side_of(work) * (float)height);
    memcpy(stage.rig->frame.screen_bounds,
           (const int[]){(width - across) / 2, (height - up) / 2, across, up}, sizeof(int[4]));
    work->fill(&stage, work);
    warm_up(&stage);
    return stage;
}

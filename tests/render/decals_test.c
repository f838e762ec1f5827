/* Meshes that lie in one another's surface, on a multisampled host. */
#include "fixture.h"

#include <math.h>
#include <string.h>

enum { FACETS = 12 };

/* Half of a leaning tube, which bulges toward the eye or away from it. */
static void add_trough(Rig *rig, Thing *things, float bulge, const float tint[4])
{
    const float radius = 1.5f, half_step = 1.2f / FACETS;
    for (int i = 0; i < FACETS; i++) {
        float angle = half_step * (float)(2 * i + 1 - FACETS);
        float reach = radius * cosf(half_step), half = radius * sinf(half_step);
        things[i] = (Thing){rig_pane(rig, PANE_ALPHA),
                            {.centre = {reach * sinf(angle), 0, bulge * reach * cosf(angle) - 5},
                             .u = {half * cosf(angle), 0, -bulge * half * sinf(angle)},
                             .v = {0.4f, 3, 0}}};
        memcpy(things[i].quad.tint, tint, sizeof things[i].quad.tint);
    }
}

/* A facet that misses a pixel's centre must keep its order too, or the mesh shows its seams. */
START_TEST(a_decal_on_a_curved_layer_has_no_seams)
{
    Rig *rig = rig_open((RigDesc){.samples = 4, .color_format = GL_RGBA16F});
    Thing things[2 * FACETS];
    oit_draw draws[2 * FACETS] = {0};
    for (int i = FACETS; i < 2 * FACETS; i++)
        draws[i].order = 1;
    rig->draws = draws;
    for (int bulge = -1; bulge <= 1; bulge += 2) {
        add_trough(rig, things, (float)bulge, RGBA(0, 0, 1, 0.6f));
        add_trough(rig, things + FACETS, (float)bulge, RGBA(1, 0, 0, 0.5f));
        const float *picture = rig_draw(rig, _i, things, COUNT_OF(things));
        for (int pixel = 0; pixel < 16 * 16; pixel++)
            assert_rgb(rig_pixel(rig, picture, 24 + pixel % 16, 16 + pixel / 16), 0.5f, 0, 0.3f);
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_decal_on_a_curved_layer_has_no_seams, OIT_EXACT, OIT_EXACT + 1);
}

/* Seeded scenes of flat quads, each hard for transparency in its own way. */
#ifndef TEST_SCENES_H
#define TEST_SCENES_H

#include "oracle.h"
#include "support.h"

enum {
    SCENE_FAN,
    SCENE_SHARDS,
    SCENE_VIALS,
    SCENE_FOG,
    SCENE_FUR,
    SCENE_FUR_BEHIND_WINDOW,
    SCENE_FUR_BEHIND_TWO_WINDOWS,
    SCENE_FUR_BEHIND_CLEAR_GLASS,
    SCENE_SHARDS_BEHIND_WINDOWS,
    SCENE_SHARDS_IN_FOG,
    SCENE_EMBERS,
    SCENE_FAMILIES
};

const char *scene_name(int family);

/* The scene lives until the process ends. */
Scene *make_scene(int family, int seed);
Scene *empty_scene(void);

/* Upright, and turned about the vertical by `yaw` degrees. */
Quad upright_quad(float x, float y, float distance, float half_width, float half_height, float yaw);

/* Scales the quads and the camera alike, which leaves the picture as it is. */
void scale_scene(Scene *scene, float factor);
void shuffle_scene(Scene *scene, Random *random);

/* Moves the scene into an orthographic camera's view. */
void flatten_scene(Scene *scene);

#endif

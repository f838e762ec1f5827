/* A scene as its file describes it. Reading one needs no GL and opens no other file. */
#ifndef VIEWER_SCENE_H
#define VIEWER_SCENE_H

#include "material/material.h"
#include "scene/camera.h"
#include "scene/geometry.h"

enum {
    SCENE_MOST_BYTES = 32 << 20,
    SCENE_MOST_OBJECTS = 200000, /* counting copies, and each part of a model */
    SCENE_MOST_SIDE = 8192,      /* of the picture, in pixels */
    SCENE_MOST_PROFILE_POINTS = 256,
    SCENE_MOST_LATHE_POINTS = 16384, /* in all the profiles */
};

/* Only the material can tell whether they fit it. */
typedef struct Parameters {
    const Parameter *items;
    int count;
} Parameters;

typedef struct Keyframe {
    float time;
    Parameters parameters;
} Keyframe;

typedef struct SceneObject {
    Place place;
    const char *material; /* a path; NULL: a model's own, or plain grey */
    Place material_place;
    Shape shape;
    Lathe lathe;
    const char *model;
    Place mesh_place;
    const Value *options; /* a name or a list of them; NULL: none */
    Parameters parameters;
    Keyframe *keyframes; /* in rising order of time; each sets the same parameters */
    int keyframe_count;
    mat4s *placements; /* one for each copy */
    int placement_count;
    int order; /* at equal depth, the higher lies in front */
} SceneObject;

typedef struct Scene {
    int width, height;
    vec4s background;
    float time;
    Camera camera;
    SceneObject *objects;
    int object_count;
} Scene;

Scene scene_default(void);

/* `text` need not end with a NUL; paths in it are relative to `path`. The scene lives in the
 * session's arena. False after a report of why. */
bool scene_parse(Session *session, const char *path, const char *text, size_t size, Scene *scene);

#endif

/* A scene, material or model with all that it names loaded into GL, ready to draw. */
#ifndef VIEWER_WORLD_H
#define VIEWER_WORLD_H

#include "world/meshes.h"
#include "world/surfaces.h"

typedef struct Instance {
    mat4s matrix;
    const Mesh *mesh;
    const Surface *surface;
    GLuint vertex_array;
    bool mirrored;
    int order; /* its object's */
} Instance;

typedef struct World {
    Arena arena;
    Session session; /* its dependencies are every file that was read */
    bool ok;
    Scene scene;
    Meshes meshes;
    Surfaces surfaces;
    Table models; /* by path */
    ARRAY(Instance) instances;
} World;

/* Prints its diagnostics. A world that is not `ok` still lists its dependencies.
 * `compile->path` is the file, and `compile` must outlive the world. */
World *world_load(oit_context *oit, const oitc_desc *compile, jmp_buf *on_exhausted);

/* The same again, but with no inference and no `class`, so that it can judge them. It repeats no
 * warning. */
World *world_load_as_declared(const World *original);
void world_destroy(World *world);

/* Reorders the objects, and the triangles of each mesh. */
void world_shuffle(World *world, uint64_t seed);

/* The scene's own camera, or else one that frames it. */
Camera world_camera(const World *world, float aspect);

#endif

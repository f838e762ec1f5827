/* Materials: compiled by liboitc, loaded by the runtime, and given each object's parameters. */
#ifndef VIEWER_SURFACES_H
#define VIEWER_SURFACES_H

#include "scene/look.h"
#include "scene/scene.h"
#include "world/meshes.h"
#include "world/textures.h"
#include "world/uniforms.h"

/* A material with one set of options: one set of GL programs. */
typedef struct Shading {
    const oit_material_desc *desc;
    oit_material *material;
    Layout layout;
    int host_slots[HOST_UNIFORM_COUNT];
    bool stays_in_bounds; /* its vertices lie where the mesh has them */
    bool writes_depth;
    unsigned last_pass; /* in which it was given the camera */
} Shading;

typedef struct Surface {
    Shading *shading;
    oit_material *material;
    const Keyframe *keyframes;
    int keyframe_count;
    void *scratch; /* for one parameter's value */
} Surface;

typedef struct Surfaces {
    Session *session;
    oit_context *oit;
    oitc_cache *cache;
    bool as_declared; /* every material's class follows its `blending` alone */
    Textures textures;
    Table results_by_path, shadings_by_key;
    ARRAY(oitc_result *) results;
    ARRAY(oit_material *) materials; /* each clone after its original */
    ARRAY(const Surface *) animated;
    GLuint zeros; /* the buffer behind every uniform block */
} Surfaces;

Surfaces surfaces_start(Session *session, oit_context *oit);
void surfaces_destroy(Surfaces *surfaces);

/* Each of these gives NULL after a report of why. A file is compiled once for each
 * repaint_rule(), which may be NULL. */
const oitc_result *surfaces_compile(Surfaces *surfaces, const char *path, const char *rule,
                                    Place named_at);
const Surface *surface_of_object(Surfaces *surfaces, const SceneObject *object);

/* A material of the object's model. An index of -1 is glTF's default material. */
const Surface *surface_of_gltf(Surfaces *surfaces, const SceneObject *object, int index);

/* The viewer's own lit material. */
const Surface *surface_of_look(Surfaces *surfaces, const Look *look);

/* Gives every parameter that has keyframes its value at this time. */
void surfaces_animate(const Surfaces *surfaces, float time);

#endif

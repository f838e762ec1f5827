/* The colour and the opacity of a model's material, as Assimp gives them for any format but glTF.
 */
#ifndef VIEWER_LOOK_H
#define VIEWER_LOOK_H

#include "base/session.h"
#include "scene/space.h"

/* An image that has neither a path nor bytes is absent. */
typedef struct Look {
    vec4s color;
    oitc_image texture, opacity_map;
    bool has_vertex_alpha; /* some vertex of the mesh has an alpha under 1 */
} Look;

struct aiScene;

/* By the index of each material that a mesh uses. Warns of what it cannot show. */
Look *read_looks(Session *session, const char *path, const struct aiScene *scene);

#endif

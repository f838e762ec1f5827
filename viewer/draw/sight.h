/* What a camera sees of a world: which objects, in what order of depth, within what bounds. */
#ifndef VIEWER_SIGHT_H
#define VIEWER_SIGHT_H

#include "world/world.h"

typedef struct Seen {
    const Instance *instance;
    float depth; /* of its centre */
    int rank;    /* stands for its order and its material's; see ranks.h */
} Seen;

typedef struct Sight {
    mat4s view, projection;
    vec3s eye;
    Seen *in_order, *far_to_near;
    int count;
    /* Of all that is transparent, as oit_frame takes them; zero where they are unknown. */
    int screen_bounds[4];
} Sight;

/* It lives in `arena`, until the world is shuffled. */
Sight sight_of(Arena *arena, const World *world, const Camera *camera, int width, int height);

bool is_transparent(const Instance *instance);

#endif

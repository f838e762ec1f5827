#include "draw/sight.h"

#include "draw/ranks.h"

#include <limits.h>
#include <stdlib.h>

/* Room for the rounding of the GPU, as a share of the distance. */
static const float depth_margin = 1e-4f;

bool is_transparent(const Instance *instance)
{
    return oit_class_of(instance->surface->material) > OIT_CLASS_CUTOUT;
}

/* `point` is in view space. A box of these holds x and y from -1 to 1, and distance in z. */
static Box with_projected(Box box, mat4s projection, vec3s point)
{
    vec4s clip = glms_mat4_mulv(projection, glms_vec4(point, 1));
    return box_with(box, (vec3s){{clip.x / clip.w, clip.y / clip.w, -point.z}});
}

/* The extent of the part of a mesh's box that lies beyond the near plane. */
static Box extent_of(Box box, mat4s model_view, mat4s projection, float near)
{
    vec3s corners[BOX_CORNERS];
    for (int i = 0; i < BOX_CORNERS; i++)
        corners[i] = glms_mat4_mulv3(model_view, box_corner(box, i), 1);
    Box extent = box_empty();
    for (int i = 0; i < BOX_CORNERS; i++) {
        vec3s inside = corners[i];
        if (-inside.z < near)
            continue;
        extent = with_projected(extent, projection, inside);
        for (int axis = 0; axis < 3; axis++) {
            vec3s outside = corners[i ^ 1 << axis];
            if (-outside.z >= near)
                continue;
            vec3s cut = glms_vec3_lerp(inside, outside, (near + inside.z) / (inside.z - outside.z));
            cut.z = -near;
            extent = with_projected(extent, projection, cut);
        }
    }
    return extent;
}

static void set_bounds(Sight *sight, Box extent, Box frustum, int width, int height)
{
    const float sides[2] = {(float)width, (float)height};
    if (!boxes_overlap(extent, frustum))
        return;
    for (int axis = 0; axis < 2; axis++) {
        float side = sides[axis];
        float low = glm_clamp(floorf((extent.low.raw[axis] + 1) / 2 * side) - 1, 0, side);
        float high = glm_clamp(ceilf((extent.high.raw[axis] + 1) / 2 * side) + 1, 0, side);
        sight->screen_bounds[axis] = (int)low;
        sight->screen_bounds[axis + 2] = (int)(high - low);
    }
}

static int order_of(const Instance *instance)
{
    return instance->order + instance->surface->shading->desc->order;
}

/* In the world, so that ranks stay as they are when the camera turns. */
static Box room_for_ties(const Seen *seen)
{
    const Instance *instance = seen->instance;
    const Shading *shading = instance->surface->shading;
    const Box everywhere = {glms_vec3_fill(-FLT_MAX / 4), glms_vec3_fill(FLT_MAX / 4)};
    if (!shading->stays_in_bounds || shading->writes_depth)
        return everywhere;
    Box box = box_empty();
    for (int i = 0; i < BOX_CORNERS; i++)
        box =
            box_with(box, glms_mat4_mulv3(instance->matrix, box_corner(instance->mesh->box, i), 1));
    float margin = depth_margin * (fabsf(seen->depth) + glms_vec3_distance(box.low, box.high));
    if (!isfinite(margin))
        return everywhere;
    return (Box){glms_vec3_subs(box.low, margin), glms_vec3_adds(box.high, margin)};
}

static void set_ranks(Arena *arena, Sight *sight)
{
    bool orders_differ = false;
    for (int i = 1; i < sight->count; i++)
        orders_differ |=
            order_of(sight->in_order[i].instance) != order_of(sight->in_order->instance);
    if (!orders_differ)
        return;
    ARRAY(Contender) contenders = {0};
    for (Seen *seen = sight->in_order; seen < sight->in_order + sight->count; seen++) {
        int order = order_of(seen->instance);
        /* A layer shows on a wall in its plane, unless the wall asks to lie in front. */
        if (order <= 0 && !is_transparent(seen->instance))
            order = INT_MIN;
        ARRAY_PUSH(arena, contenders, (Contender){room_for_ties(seen), order, &seen->rank});
    }
    rank_contenders(arena, contenders.items, contenders.count);
}

/* Objects of one depth and order keep their sequence. */
static int compare_far_first(const void *left, const void *right)
{
    const Seen *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    if (order_of(a->instance) != order_of(b->instance))
        return order_of(a->instance) < order_of(b->instance) ? -1 : 1;
    return (a->instance > b->instance) - (a->instance < b->instance);
}

Sight sight_of(Arena *arena, const World *world, const Camera *camera, int width, int height)
{
    Sight sight = {.view = camera_view(camera),
                   .projection = camera_projection(camera, (float)width / (float)height),
                   .eye = camera->eye,
                   .in_order = ARENA_ARRAY(arena, Seen, world->instances.count)};
    const Box frustum = {{{-1, -1, camera->near}}, {{1, 1, camera->far}}};
    Box transparent = box_empty();
    for (int i = 0; i < world->instances.count; i++) {
        const Instance *instance = &world->instances.items[i];
        const Shading *shading = instance->surface->shading;
        mat4s model_view = glms_mat4_mul(sight.view, instance->matrix);
        Box extent = frustum;
        if (shading->stays_in_bounds)
            extent = extent_of(instance->mesh->box, model_view, sight.projection, camera->near);
        if (!boxes_overlap(extent, frustum))
            continue;
        if (is_transparent(instance))
            transparent = box_with(box_with(transparent, extent.low), extent.high);
        float depth = -glms_mat4_mulv3(model_view, box_centre(instance->mesh->box), 1).z;
        sight.in_order[sight.count++] =
            (Seen){.instance = instance, .depth = isnan(depth) ? 0 : depth};
    }
    set_bounds(&sight, transparent, frustum, width, height);
    set_ranks(arena, &sight);
    sight.far_to_near = arena_copy(arena, sight.in_order, sizeof(Seen) * (size_t)sight.count);
    qsort(sight.far_to_near, (size_t)sight.count, sizeof(Seen), compare_far_first);
    return sight;
}

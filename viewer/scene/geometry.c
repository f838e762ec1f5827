#include "scene/geometry.h"

#include <string.h>

enum { SEGMENTS_A_TURN = 64, SPHERE_POINTS = 33, SMOOTHING_STEPS = 3 };

const char *const stock_shape_names[STOCK_SHAPE_COUNT] = {"quad", "cube", "sphere", "cylinder"};

static Geometry allocate_geometry(Arena *arena, int most_vertices, int most_triangles)
{
    return (Geometry){.vertices = ARENA_ARRAY(arena, Vertex, most_vertices),
                      .corners = ARENA_ARRAY(arena, uint32_t, 3 * (size_t)most_triangles),
                      .primitive_size = 3};
}

static void add_vertex(Geometry *geometry, vec3s position, vec3s normal, vec3s tangent, vec2s uv)
{
    geometry->vertices[geometry->vertex_count++] = (Vertex){
        .position = {position.x, position.y, position.z},
        .normal = {normal.x, normal.y, normal.z},
        .uv = {uv.x, uv.y},
        .color = {1, 1, 1, 1},
        .tangent = {tangent.x, tangent.y, tangent.z, 1},
        .uv1 = {uv.x, uv.y},
    };
}

/* Joins the last two rows of vertices, each `columns` long. */
static void join_rows(Geometry *geometry, uint32_t columns)
{
    uint32_t end = (uint32_t)geometry->vertex_count;
    for (uint32_t low = end - columns; low + 1 < end; low++) {
        uint32_t high = low - columns;
        const uint32_t pair[] = {high, low, low + 1, high, low + 1, high + 1};
        memcpy(geometry->corners + 3 * geometry->primitive_count, pair, sizeof pair);
        geometry->primitive_count += 2;
    }
}

static void add_face(Geometry *geometry, vec3s right, vec3s up, float from_centre)
{
    vec3s normal = glms_vec3_cross(right, up);
    for (int corner = 0; corner < 4; corner++) {
        vec2s uv = {{(float)(corner & 1), (float)(corner >> 1)}};
        vec3s position = glms_vec3_scale(normal, from_centre);
        position = glms_vec3_muladds(right, 2 * uv.x - 1, position);
        position = glms_vec3_muladds(up, 1 - 2 * uv.y, position);
        add_vertex(geometry, position, normal, right, uv);
    }
    join_rows(geometry, 2);
}

static Geometry box_faces(Arena *arena, int face_count, float from_centre)
{
    static const vec3s faces[6][2] = {
        {{{1, 0, 0}}, {{0, 1, 0}}}, {{{-1, 0, 0}}, {{0, 1, 0}}}, {{{0, 0, -1}}, {{0, 1, 0}}},
        {{{0, 0, 1}}, {{0, 1, 0}}}, {{{1, 0, 0}}, {{0, 0, -1}}}, {{{1, 0, 0}}, {{0, 0, 1}}},
    };
    Geometry geometry = allocate_geometry(arena, 4 * face_count, 2 * face_count);
    for (int face = 0; face < face_count; face++)
        add_face(&geometry, faces[face][0], faces[face][1], from_centre);
    return geometry;
}

/* One step of Chaikin's corner cutting. The ends stay where they are. */
static Lathe cut_corners(Arena *arena, Lathe lathe)
{
    vec2s *points = ARENA_ARRAY(arena, vec2s, 2 * lathe.point_count);
    int count = 0;
    points[count++] = lathe.profile[0];
    for (int i = 1; i < lathe.point_count; i++) {
        points[count++] = glms_vec2_lerp(lathe.profile[i - 1], lathe.profile[i], 0.25f);
        points[count++] = glms_vec2_lerp(lathe.profile[i - 1], lathe.profile[i], 0.75f);
    }
    points[count++] = lathe.profile[lathe.point_count - 1];
    lathe.profile = points;
    lathe.point_count = count;
    return lathe;
}

static Lathe without_repeats(Arena *arena, Lathe lathe)
{
    vec2s *points = ARENA_ARRAY(arena, vec2s, lathe.point_count);
    int count = 0;
    for (int i = 0; i < lathe.point_count; i++)
        if (count == 0 || glms_vec2_distance(points[count - 1], lathe.profile[i]) > 0)
            points[count++] = lathe.profile[i];
    lathe.profile = points;
    lathe.point_count = count;
    return lathe;
}

/* Of the segment that ends at `point`. */
static vec2s segment_normal(const Lathe *lathe, int point)
{
    vec2s along = glms_vec2_sub(lathe->profile[point], lathe->profile[point - 1]);
    return glms_vec2_normalize((vec2s){{-along.y, along.x}});
}

static void add_ring(Geometry *geometry, float sweep, int segments, vec2s point, vec2s normal,
                     float v)
{
    for (int i = 0; i <= segments; i++) {
        float u = (float)i / (float)segments;
        /* A full turn ends on its very first vertex, so the seam has no crack. */
        float angle = glm_rad(sweep) * (sweep == 360 && i == segments ? -0.5f : u - 0.5f);
        float x = sinf(angle), z = cosf(angle);
        add_vertex(geometry, (vec3s){{point.x * x, point.y, point.x * z}},
                   (vec3s){{normal.x * x, normal.y, normal.x * z}}, (vec3s){{z, 0, -x}},
                   (vec2s){{u, v}});
    }
}

Geometry lathe_geometry(Arena *arena, Lathe lathe)
{
    const float crease_cosine = 0.8f;
    for (int step = 0; lathe.smooth && step < SMOOTHING_STEPS; step++)
        lathe = cut_corners(arena, lathe);
    lathe = without_repeats(arena, lathe);
    int segments = (int)ceilf(SEGMENTS_A_TURN * lathe.sweep / 360), last = lathe.point_count - 1;
    Geometry geometry = allocate_geometry(arena, 2 * last * (segments + 1), 2 * last * segments);
    float length = 0, travelled = 0;
    for (int i = 1; i <= last; i++)
        length += glms_vec2_distance(lathe.profile[i - 1], lathe.profile[i]);
    if (last > 0)
        add_ring(&geometry, lathe.sweep, segments, lathe.profile[0], segment_normal(&lathe, 1), 0);
    for (int i = 1; i <= last; i++) {
        travelled += glms_vec2_distance(lathe.profile[i - 1], lathe.profile[i]);
        vec2s before = segment_normal(&lathe, i);
        vec2s after = i < last ? segment_normal(&lathe, i + 1) : before;
        bool crease = glms_vec2_dot(before, after) < crease_cosine;
        vec2s normal = crease ? before : glms_vec2_normalize(glms_vec2_add(before, after));
        add_ring(&geometry, lathe.sweep, segments, lathe.profile[i], normal, travelled / length);
        join_rows(&geometry, (uint32_t)segments + 1);
        if (crease)
            add_ring(&geometry, lathe.sweep, segments, lathe.profile[i], after, travelled / length);
    }
    return geometry;
}

static Geometry sphere(Arena *arena)
{
    vec2s profile[SPHERE_POINTS];
    for (int i = 0; i < SPHERE_POINTS; i++) {
        float angle = GLM_PIf * (float)i / (SPHERE_POINTS - 1);
        profile[i] = (vec2s){{fmaxf(sinf(angle), 0), cosf(angle)}};
    }
    Geometry geometry = lathe_geometry(arena, (Lathe){profile, SPHERE_POINTS, 360, false});
    for (int i = 0; i < geometry.vertex_count; i++)
        memcpy(geometry.vertices[i].normal, geometry.vertices[i].position, sizeof(vec3));
    return geometry;
}

Geometry stock_geometry(Arena *arena, Shape shape)
{
    static const vec2s cylinder[] = {{{0, 1}}, {{1, 1}}, {{1, -1}}, {{0, -1}}};
    switch (shape) {
    case SHAPE_CUBE:
        return box_faces(arena, 6, 1);
    case SHAPE_SPHERE:
        return sphere(arena);
    case SHAPE_CYLINDER:
        return lathe_geometry(arena, (Lathe){cylinder, COUNT_OF(cylinder), 360, false});
    default:
        return box_faces(arena, 1, 0);
    }
}

/* Meshes in memory, and the shapes that the viewer can make by itself. */
#ifndef VIEWER_GEOMETRY_H
#define VIEWER_GEOMETRY_H

#include "base/arena.h"
#include "scene/space.h"

typedef struct Vertex {
    float position[3], normal[3], uv[2], color[4], tangent[4], uv1[2];
} Vertex;

typedef struct Geometry {
    Vertex *vertices;
    int vertex_count;
    uint32_t *corners; /* of each primitive in turn, as indices of vertices */
    int primitive_count;
    int primitive_size; /* corners: 1 for points, 2 for lines, 3 for triangles */
} Geometry;

/* A profile, turned around the Y axis. */
typedef struct Lathe {
    const vec2s *profile; /* radius and height; faces look outward where it runs downward */
    int point_count;
    float sweep; /* in degrees, centred on +Z */
    bool smooth; /* round the corners, but for those whose point is given twice */
} Lathe;

typedef enum Shape {
    SHAPE_QUAD,
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_CYLINDER,
    STOCK_SHAPE_COUNT,
    SHAPE_LATHE = STOCK_SHAPE_COUNT,
    SHAPE_MODEL
} Shape;

extern const char *const stock_shape_names[STOCK_SHAPE_COUNT];

/* Each fills the cube from -1 to 1, and has v = 0 at its top. */
Geometry stock_geometry(Arena *arena, Shape shape);
Geometry lathe_geometry(Arena *arena, Lathe lathe);

#endif

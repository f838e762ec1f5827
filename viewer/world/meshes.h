/* Geometry in GL buffers. */
#ifndef VIEWER_MESHES_H
#define VIEWER_MESHES_H

#include "base/session.h"
#include "oit.h"
#include "scene/geometry.h"

#include <GLES3/gl3.h>

enum { STREAM_COUNT = 6 };

/* The attribute location of each field of Vertex, or -1. */
typedef struct Layout {
    int locations[STREAM_COUNT];
} Layout;

typedef struct VertexArray {
    Layout layout;
    GLuint name;
} VertexArray;

typedef struct Mesh {
    Geometry geometry;
    Box box;
    GLuint vertex_buffer, index_buffer;
    ARRAY(VertexArray) vertex_arrays;
} Mesh;

typedef struct Meshes {
    Arena *arena;
    ARRAY(Mesh *) all;
    Mesh *stock[STOCK_SHAPE_COUNT];
} Meshes;

/* Warns of each attribute that no mesh has. */
Layout layout_of(Session *session, const oit_material_desc *desc, Place place);

Mesh *mesh_upload(Meshes *meshes, Geometry geometry);
Mesh *mesh_of_shape(Meshes *meshes, Shape shape);
GLuint mesh_vertex_array(Meshes *meshes, Mesh *mesh, Layout layout);

/* One of its vertex arrays must be bound. */
void mesh_draw(const Mesh *mesh);
void meshes_shuffle(Meshes *meshes, Dice *dice);
void meshes_destroy(Meshes *meshes);

#endif

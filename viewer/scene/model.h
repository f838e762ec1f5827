/* The meshes of a model file, through Assimp. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include "base/session.h"
#include "scene/geometry.h"
#include "scene/look.h"

typedef struct ModelMesh {
    Geometry geometry;
    int material; /* its index in a glTF file; -1 where `look` stands in */
    Look look;
} ModelMesh;

/* A mesh where a node puts it. */
typedef struct ModelPart {
    mat4s matrix;
    int mesh;
} ModelPart;

typedef struct Model {
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelPart) parts;
} Model;

/* Whether Assimp knows the file's extension. */
bool assimp_reads(const char *path);

/* False after a report of why. Every file that it opens becomes a dependency. */
bool model_read(Session *session, const char *path, Place named_at, Model *model);

#endif

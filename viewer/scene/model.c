#include "scene/model.h"

#include "scene/gltf_numbering.h"
#include "scene/model_files.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <float.h>
#include <string.h>

bool assimp_reads(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && aiIsExtensionSupported(extension);
}

static vec3s vector_of(struct aiVector3D vector)
{
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static Vertex vertex_of(const struct aiMesh *mesh, unsigned index)
{
    Vertex vertex = {.color = {1, 1, 1, 1}};
    memcpy(vertex.position, &mesh->mVertices[index], sizeof vertex.position);
    if (mesh->mNormals)
        memcpy(vertex.normal, &mesh->mNormals[index], sizeof vertex.normal);
    if (mesh->mTextureCoords[0])
        memcpy(vertex.uv, &mesh->mTextureCoords[0][index], sizeof vertex.uv);
    if (mesh->mTextureCoords[1])
        memcpy(vertex.uv1, &mesh->mTextureCoords[1][index], sizeof vertex.uv1);
    if (mesh->mColors[0])
        memcpy(vertex.color, &mesh->mColors[0][index], sizeof vertex.color);
    if (mesh->mNormals && mesh->mTangents && mesh->mBitangents) {
        memcpy(vertex.tangent, &mesh->mTangents[index], sizeof(vec3));
        vec3s across =
            glms_vec3_cross(vector_of(mesh->mNormals[index]), vector_of(mesh->mTangents[index]));
        vertex.tangent[3] = glms_vec3_dot(across, vector_of(mesh->mBitangents[index])) < 0 ? -1 : 1;
    }
    return vertex;
}

/* Gives each triangle vertices of its own, which face as it does. */
static void shade_flat(Arena *arena, Geometry *geometry)
{
    Vertex *vertices = ARENA_ARRAY(arena, Vertex, 3 * (size_t)geometry->triangle_count);
    int count = 0;
    for (int i = 0; i < geometry->triangle_count; i++) {
        uint32_t *corners = geometry->triangles[i].corners;
        vec3s points[3];
        for (int corner = 0; corner < 3; corner++)
            memcpy(&points[corner], geometry->vertices[corners[corner]].position, sizeof(vec3));
        vec3s normal = glms_vec3_crossn(glms_vec3_sub(points[1], points[0]),
                                        glms_vec3_sub(points[2], points[0]));
        for (int corner = 0; corner < 3; corner++) {
            vertices[count] = geometry->vertices[corners[corner]];
            memcpy(vertices[count].normal, &normal, sizeof normal);
            corners[corner] = (uint32_t)count++;
        }
    }
    geometry->vertices = vertices;
    geometry->vertex_count = count;
}

/* Points and lines are left out. */
static Geometry geometry_of(Arena *arena, const struct aiMesh *mesh)
{
    Geometry geometry = {ARENA_ARRAY(arena, Vertex, mesh->mNumVertices), (int)mesh->mNumVertices,
                         ARENA_ARRAY(arena, Triangle, mesh->mNumFaces), 0};
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        geometry.vertices[i] = vertex_of(mesh, i);
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == 3)
            memcpy(&geometry.triangles[geometry.triangle_count++], mesh->mFaces[i].mIndices,
                   sizeof(Triangle));
    if (!mesh->mNormals)
        shade_flat(arena, &geometry);
    return geometry;
}

static int count_alphas_under(const Geometry *geometry, float limit)
{
    int count = 0;
    for (int i = 0; i < geometry->vertex_count; i++)
        count += geometry->vertices[i].color[3] < limit;
    return count;
}

static ModelMesh mesh_of(Arena *arena, const struct aiScene *scene, const struct aiMesh *imported,
                         const Look *looks, bool is_gltf)
{
    struct aiString name = {0};
    aiGetMaterialString(scene->mMaterials[imported->mMaterialIndex], AI_MATKEY_NAME, &name);
    ModelMesh mesh = {geometry_of(arena, imported), is_gltf ? gltf_material_number(name.data) : -1,
                      looks[imported->mMaterialIndex]};
    Geometry *geometry = &mesh.geometry;
    /* Where colours have no alpha, Assimp and many exporters leave all of it at 0. */
    bool lacks_alpha = is_gltf ? gltf_colours_are_rgb(name.data)
                               : count_alphas_under(geometry, FLT_MIN) == geometry->vertex_count;
    for (int i = 0; lacks_alpha && i < geometry->vertex_count; i++)
        geometry->vertices[i].color[3] = 1;
    mesh.look.has_vertex_alpha = count_alphas_under(geometry, 1) > 0;
    return mesh;
}

static void add_parts(Arena *arena, const struct aiNode *node, mat4s parent, Model *model)
{
    mat4s rows;
    memcpy(&rows, &node->mTransformation, sizeof rows);
    mat4s matrix = glms_mat4_mul(parent, glms_mat4_transpose(rows));
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        ARRAY_PUSH(arena, model->parts, (ModelPart){matrix, (int)node->mMeshes[i]});
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_parts(arena, node->mChildren[i], matrix, model);
}

bool model_read(Session *session, const char *path, Place named_at, Model *model)
{
    /* Assimp puts v = 0 at the bottom row, whatever the format. */
    const unsigned steps = aiProcess_Triangulate | aiProcess_FlipUVs | aiProcess_SortByPType |
                           aiProcess_ValidateDataStructure;
    Arena *arena = session->arena;
    char *data = NULL;
    ModelFiles files = {.session = session, .path = path};
    if (!read_binary(session, path, named_at, &data, &files.bytes.size))
        return false;
    arena_adopt(arena, data);
    files.bytes.data = data;
    if (path_is_model(path))
        files.bytes = gltf_number_materials(arena, files.bytes);
    struct aiFileIO interface = model_files_interface(&files);
    const struct aiScene *scene = aiImportFileEx(path, steps, &interface);
    if (!scene)
        return report_error(session, named_at, "cannot read the meshes of '%s': %s", path,
                            aiGetErrorString());
    *model = (Model){0};
    const Look *looks = read_looks(session, path, scene);
    bool has_triangles = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        ModelMesh mesh = mesh_of(arena, scene, scene->mMeshes[i], looks, path_is_model(path));
        has_triangles = has_triangles || mesh.geometry.triangle_count > 0;
        ARRAY_PUSH(arena, model->meshes, mesh);
    }
    if (scene->mRootNode)
        add_parts(arena, scene->mRootNode, glms_mat4_identity(), model);
    aiReleaseImport(scene);
    if (!has_triangles || model->parts.count == 0)
        report(session, OITC_WARNING, named_at, "'%s' has no triangles to draw", path);
    return true;
}

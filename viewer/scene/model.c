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
    Vertex *vertices = ARENA_ARRAY(arena, Vertex, 3 * (size_t)geometry->primitive_count);
    int count = 0;
    for (int i = 0; i < geometry->primitive_count; i++) {
        uint32_t *corners = geometry->corners + 3 * i;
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

/* Assimp has sorted the primitives into meshes of one kind each. A cloud of points may list none.
 */
static Geometry geometry_of(Arena *arena, const struct aiMesh *mesh)
{
    bool is_cloud = mesh->mNumFaces == 0;
    unsigned size = is_cloud ? 1 : mesh->mFaces[0].mNumIndices;
    unsigned most = is_cloud ? mesh->mNumVertices : mesh->mNumFaces;
    Geometry geometry = {ARENA_ARRAY(arena, Vertex, mesh->mNumVertices), (int)mesh->mNumVertices,
                         ARENA_ARRAY(arena, uint32_t, (size_t)size * most), 0, (int)size};
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        geometry.vertices[i] = vertex_of(mesh, i);
    for (unsigned i = 0; i < most && size >= 1 && size <= 3; i++)
        if (is_cloud || mesh->mFaces[i].mNumIndices == size)
            memcpy(geometry.corners + size * geometry.primitive_count++,
                   is_cloud ? &i : mesh->mFaces[i].mIndices, size * sizeof *geometry.corners);
    if (!mesh->mNormals && size == 3)
        shade_flat(arena, &geometry);
    return geometry;
}

/* Points and lines often have no normal. A glTF material would make one up from derivatives, which
 * for them are noise. */
static void face_upward(Geometry *geometry)
{
    for (int i = 0; i < geometry->vertex_count; i++)
        geometry->vertices[i].normal[1] = 1;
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
    if (is_gltf && !imported->mNormals && geometry->primitive_size < 3)
        face_upward(geometry);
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

static const struct aiScene *import_scene(const char *path, struct aiFileIO *interface)
{
    /* Assimp puts v = 0 at the bottom row, whatever the format. */
    const unsigned steps = aiProcess_Triangulate | aiProcess_FlipUVs | aiProcess_SortByPType |
                           aiProcess_ValidateDataStructure;
    const struct aiScene *scene = aiImportFileEx(path, steps, interface);
    if (scene || !strstr(aiGetErrorString(), "contains no faces"))
        return scene;
    /* Its validation refuses a cloud of points, which has no indices that could be wrong. */
    scene = aiImportFileEx(path, aiProcess_FlipUVs, interface);
    if (scene && scene->mNumMeshes == 1 && scene->mMeshes[0]->mNumFaces == 0)
        return scene;
    aiReleaseImport(scene);
    return NULL;
}

bool model_read(Session *session, const char *path, Place named_at, Model *model)
{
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
    const struct aiScene *scene = import_scene(path, &interface);
    if (!scene)
        return report_error(session, named_at, "cannot read the meshes of '%s': %s", path,
                            aiGetErrorString());
    *model = (Model){0};
    const Look *looks = read_looks(session, path, scene);
    bool has_primitives = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        ModelMesh mesh = mesh_of(arena, scene, scene->mMeshes[i], looks, path_is_model(path));
        has_primitives = has_primitives || mesh.geometry.primitive_count > 0;
        ARRAY_PUSH(arena, model->meshes, mesh);
    }
    if (scene->mRootNode)
        add_parts(arena, scene->mRootNode, glms_mat4_identity(), model);
    aiReleaseImport(scene);
    if (!has_primitives || model->parts.count == 0)
        report(session, OITC_WARNING, named_at, "'%s' has nothing to draw", path);
    return true;
}

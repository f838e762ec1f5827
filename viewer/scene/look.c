#include "scene/look.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Reader {
    Session *session;
    const char *path;
    const struct aiScene *scene;
    oitc_bytes *embedded; /* copies of the scene's textures, each made when first needed */
} Reader;

/* A material names an embedded image as "*3", or by the file that it once was. -1 if it is none. */
static int find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool is_named = *name == '*' ? strtoul(name + 1, NULL, 10) == i
                                     : string_equals(name, texture->mFilename.data);
        /* With no height, it is still encoded, in mWidth bytes. */
        if (is_named && texture->mHeight == 0 &&
            stbi_info_from_memory((const stbi_uc *)texture->pcData, (int)texture->mWidth, NULL,
                                  NULL, NULL))
            return (int)i;
    }
    return -1;
}

static oitc_image find_image(const Reader *reader, const char *name)
{
    Arena *arena = reader->session->arena;
    int index = find_embedded(reader->scene, name);
    if (index >= 0) {
        const struct aiTexture *texture = reader->scene->mTextures[index];
        if (!reader->embedded[index].data)
            reader->embedded[index] =
                (oitc_bytes){arena_copy(arena, texture->pcData, texture->mWidth), texture->mWidth};
        return (oitc_image){.bytes = reader->embedded[index]};
    }
    /* Models often name a file on their author's machine, and are worth seeing without it. */
    const char *path = path_beside(arena, reader->path, name);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && stbi_info(path, NULL, NULL, NULL))
        return (oitc_image){.path = path};
    report(reader->session, OITC_WARNING, (Place){.path = reader->path},
           "its texture '%s' is not an image that can be read; drawn without it", name);
    return (oitc_image){0};
}

static void read_images(const Reader *reader, const struct aiMaterial *material, Look *look)
{
    struct aiString color = {0}, opacity = {0};
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &color) != aiReturn_SUCCESS)
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0), &color);
    aiGetMaterialString(material, AI_MATKEY_TEXTURE_OPACITY(0), &opacity);
    if (color.length > 0)
        look->texture = find_image(reader, color.data);
    /* Exporters name one image twice to say that its alpha counts, which it does already. */
    if (opacity.length > 0 && !string_equals(opacity.data, color.data))
        look->opacity_map = find_image(reader, opacity.data);
}

static void warn_of_unread_opacity(const Reader *reader, const struct aiMaterial *material,
                                   float alpha)
{
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    /* Some exporters write a filter of all 0 or all 1 for every solid material. */
    struct aiColor4D filter = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_TRANSPARENT, &filter);
    float sum = filter.r + filter.g + filter.b;
    if (alpha >= 1 && sum > 0 && sum < 3 && string_ends_with_any_case(reader->path, ".obj"))
        report(reader->session, OITC_WARNING, (Place){.path = reader->path},
               "the material '%s' is drawn solid, without its filter 'Tf'; give it a 'd'",
               name.data);
    int blend = aiBlendMode_Default;
    aiGetMaterialInteger(material, AI_MATKEY_BLEND_FUNC, &blend);
    if (blend == aiBlendMode_Additive)
        report(reader->session, OITC_WARNING, (Place){.path = reader->path},
               "the material '%s' is additive, but is drawn as any other", name.data);
}

static Look read_look(const Reader *reader, const struct aiMaterial *material)
{
    struct aiColor4D color = {0.8f, 0.8f, 0.8f, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    float opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    /* A format may state either, or the same in both. A colour's unused alpha is often 0. */
    float alpha = opacity < 1 || color.a <= 0 ? opacity : color.a;
    Look look = {.color = {{color.r, color.g, color.b, alpha}}};
    read_images(reader, material, &look);
    warn_of_unread_opacity(reader, material, alpha);
    return look;
}

Look *read_looks(Session *session, const char *path, const struct aiScene *scene)
{
    Reader reader = {session, path, scene,
                     ARENA_ARRAY(session->arena, oitc_bytes, scene->mNumTextures)};
    Look *looks = ARENA_ARRAY(session->arena, Look, scene->mNumMaterials);
    bool *is_read = ARENA_ARRAY(session->arena, bool, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        unsigned index = scene->mMeshes[i]->mMaterialIndex;
        if (!is_read[index])
            looks[index] = read_look(&reader, scene->mMaterials[index]);
        is_read[index] = true;
    }
    return looks;
}

#include "world/world.h"

#include "scene/model.h"
#include "scene/placement.h"
#include "world/builtin.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct LoadedModel {
    Model model;
    Mesh **meshes;
    const Surface **surfaces; /* the model's own, for objects that set nothing on them */
} LoadedModel;

static bool add_instances(World *world, const SceneObject *object, mat4s local, Mesh *mesh,
                          const Surface *surface)
{
    if (mesh->geometry.primitive_count == 0)
        return true;
    if (object->placement_count > SCENE_MOST_OBJECTS - world->instances.count)
        return report_too_many_objects(&world->session, object->place);
    GLuint vertex_array = mesh_vertex_array(&world->meshes, mesh, surface->shading->layout);
    for (int i = 0; i < object->placement_count; i++) {
        mat4s matrix = glms_mat4_mul(object->placements[i], local);
        vec3s across = glms_vec3_cross(glms_vec3(matrix.col[0]), glms_vec3(matrix.col[1]));
        bool mirrored = glms_vec3_dot(across, glms_vec3(matrix.col[2])) < 0;
        ARRAY_PUSH(&world->arena, world->instances,
                   (Instance){matrix, mesh, surface, vertex_array, mirrored, object->order});
    }
    return true;
}

static LoadedModel *load_model(World *world, const SceneObject *object)
{
    LoadedModel *loaded = table_get(&world->models, object->model);
    if (loaded)
        return loaded;
    loaded = ARENA_NEW(&world->arena, LoadedModel);
    if (!model_read(&world->session, object->model, object->mesh_place, &loaded->model))
        return NULL;
    int count = loaded->model.meshes.count;
    loaded->meshes = ARENA_ARRAY(&world->arena, Mesh *, count);
    loaded->surfaces = ARENA_ARRAY(&world->arena, const Surface *, count);
    for (int i = 0; i < count; i++)
        loaded->meshes[i] = mesh_upload(&world->meshes, loaded->model.meshes.items[i].geometry);
    table_set(&world->models, object->model, loaded);
    return loaded;
}

/* `made` holds those that the object's meshes have so far. */
static const Surface *own_surface(World *world, const SceneObject *object, const Model *model,
                                  int index, const Surface **made)
{
    const ModelMesh *mesh = &model->meshes.items[index];
    if (!made[index])
        made[index] = path_is_model(object->model)
                          ? surface_of_gltf(&world->surfaces, object, mesh->material)
                          : surface_of_look(&world->surfaces, &mesh->look);
    return made[index];
}

static bool add_model(World *world, const SceneObject *object, const Surface *given)
{
    /* liboitc says more of what is wrong with a glTF file than Assimp does, so it looks first. */
    if (path_is_model(object->model) &&
        !surfaces_compile(&world->surfaces, object->model, NULL, object->mesh_place))
        return false;
    LoadedModel *loaded = load_model(world, object);
    if (!loaded)
        return false;
    const Surface **made = loaded->surfaces;
    if (!given && (object->parameters.count > 0 || object->keyframe_count > 0 || object->options))
        made = ARENA_ARRAY(&world->arena, const Surface *, loaded->model.meshes.count);
    for (int i = 0; i < loaded->model.parts.count; i++) {
        const ModelPart *part = &loaded->model.parts.items[i];
        const Surface *surface =
            given ? given : own_surface(world, object, &loaded->model, part->mesh, made);
        if (!surface ||
            !add_instances(world, object, part->matrix, loaded->meshes[part->mesh], surface))
            return false;
    }
    return true;
}

static bool add_object(World *world, const SceneObject *object)
{
    const Surface *surface = NULL;
    if (object->material)
        surface = surface_of_object(&world->surfaces, object);
    else if (object->shape != SHAPE_MODEL)
        surface = surface_of_look(&world->surfaces, &(Look){.color = {{0.6f, 0.6f, 0.6f, 1}}});
    if (object->shape == SHAPE_MODEL)
        return (surface || !object->material) && add_model(world, object, surface);
    if (!surface)
        return false;
    Mesh *mesh = object->shape == SHAPE_LATHE
                     ? mesh_upload(&world->meshes, lathe_geometry(&world->arena, object->lathe))
                     : mesh_of_shape(&world->meshes, object->shape);
    return add_instances(world, object, glms_mat4_identity(), mesh, surface);
}

static bool describe_scene_file(World *world, const char *path)
{
    char *text = NULL;
    size_t size = 0;
    if (!read_binary(&world->session, path, (Place){.path = path}, &text, &size))
        return false;
    arena_adopt(&world->arena, text);
    return scene_parse(&world->session, path, text, size, &world->scene);
}

/* The objects of the stock arrangement that name no material get this one. */
static bool describe_material(World *world, const char *path)
{
    oitc_bytes text = builtin_file(BUILTIN_PREVIEW);
    if (!scene_parse(&world->session, BUILTIN_PREVIEW, text.data, text.size, &world->scene))
        return false;
    for (int i = 0; i < world->scene.object_count; i++) {
        SceneObject *object = &world->scene.objects[i];
        if (!object->material) {
            object->material = path;
            object->material_place = (Place){.path = path};
        }
    }
    return true;
}

static bool describe_model(World *world, const char *path)
{
    mat4s identity = glms_mat4_identity();
    SceneObject object = {.place = {.path = path},
                          .shape = SHAPE_MODEL,
                          .model = path,
                          .mesh_place = {.path = path},
                          .placements = arena_copy(&world->arena, &identity, sizeof identity),
                          .placement_count = 1};
    world->scene = scene_default();
    world->scene.objects = arena_copy(&world->arena, &object, sizeof object);
    world->scene.object_count = 1;
    return true;
}

static bool describe(World *world, const char *path)
{
    if (string_ends_with_any_case(path, ".json"))
        return describe_scene_file(world, path);
    if (string_ends_with_any_case(path, ".mat"))
        return describe_material(world, path);
    if (assimp_reads(path))
        return describe_model(world, path);
    return report_error(&world->session, (Place){.path = path},
                        "this is not a material (.mat), a scene (.json) or a model (.glb, .gltf, "
                        ".obj...)");
}

static World *load(oit_context *oit, const oitc_desc *compile, jmp_buf *on_exhausted,
                   bool as_declared)
{
    Arena arena = {.on_exhausted = on_exhausted};
    World *world = ARENA_NEW(&arena, World);
    world->arena = arena;
    world->session = session_start(&world->arena, compile);
    world->meshes = (Meshes){.arena = &world->arena};
    world->surfaces = surfaces_start(&world->session, oit);
    world->surfaces.as_declared = as_declared;
    world->models = (Table){.arena = &world->arena};
    add_dependency(&world->session, compile->path);
    world->ok = describe(world, compile->path);
    for (int i = 0; world->ok && i < world->scene.object_count; i++)
        world->ok = add_object(world, &world->scene.objects[i]);
    if (world->ok && glGetError() == GL_OUT_OF_MEMORY)
        world->ok = report_error(&world->session, (Place){0}, "GL has no memory for all this");
    return world;
}

static void print_diagnostics(const World *world)
{
    for (int i = 0; i < world->session.diagnostics.count; i++)
        fputs(world->session.diagnostics.items[i].text, stderr);
}

World *world_load(oit_context *oit, const oitc_desc *compile, jmp_buf *on_exhausted)
{
    World *world = load(oit, compile, on_exhausted, false);
    print_diagnostics(world);
    return world;
}

World *world_load_as_declared(const World *original)
{
    World *world =
        load(original->surfaces.oit, original->session.desc, original->arena.on_exhausted, true);
    if (!world->ok)
        print_diagnostics(world);
    return world;
}

void world_destroy(World *world)
{
    if (!world)
        return;
    surfaces_destroy(&world->surfaces);
    meshes_destroy(&world->meshes);
    Arena arena = world->arena;
    arena_free(&arena);
}

void world_shuffle(World *world, uint64_t seed)
{
    Dice dice = {seed};
    dice_shuffle(&dice, world->instances.items, world->instances.count, sizeof(Instance));
    meshes_shuffle(&world->meshes, &dice);
}

Camera world_camera(const World *world, float aspect)
{
    if (world->scene.camera.placed)
        return world->scene.camera;
    Box box = box_empty();
    for (int i = 0; i < world->instances.count; i++) {
        const Instance *instance = &world->instances.items[i];
        for (int corner = 0; corner < BOX_CORNERS; corner++)
            box = box_with(
                box, glms_mat4_mulv3(instance->matrix, box_corner(instance->mesh->box, corner), 1));
    }
    return camera_framing(world->scene.camera, box, aspect);
}

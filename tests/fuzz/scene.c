/* The input is a scene file, and also a model for the viewer to renumber. */
#include "fuzz.h"

#include "scene/gltf_numbering.h"
#include "scene/scene.h"

static void check_lathe(Arena *arena, Lathe lathe)
{
    Geometry geometry = lathe_geometry(arena, lathe);
    for (int i = 0; i < geometry.primitive_count * geometry.primitive_size; i++)
        REQUIRE(geometry.corners[i] < (uint32_t)geometry.vertex_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    oitc_desc desc = {0};
    Session session = session_start(&arena, &desc);
    Scene scene;
    bool is_read = scene_parse(&session, "a.json", (const char *)data, size, &scene);
    REQUIRE(is_read == (session.error_count == 0));
    if (is_read)
        REQUIRE(scene.width > 0 && scene.width <= SCENE_MOST_SIDE && scene.height > 0 &&
                scene.height <= SCENE_MOST_SIDE);
    for (int i = 0; is_read && i < scene.object_count; i++)
        if (scene.objects[i].shape == SHAPE_LATHE)
            check_lathe(&arena, scene.objects[i].lathe);
    gltf_number_materials(&arena, (oitc_bytes){(const char *)data, size});
    arena_free(&arena);
    return 0;
}

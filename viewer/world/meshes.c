#include "world/meshes.h"

#include "material/value.h"

#include <string.h>

enum { MOST_NAMES = 6 };

/* A stream answers to each of its names after each of these, in any letter case and with or without
 * underscores. */
static const char *const prefixes[] = {"a", "", "in", "vertex", "aVertex"};

static const struct {
    const char *names[MOST_NAMES];
    GLint size;
    size_t offset;
} streams[STREAM_COUNT] = {
    {{"position", "pos"}, 3, offsetof(Vertex, position)},
    {{"normal", "norm"}, 3, offsetof(Vertex, normal)},
    {{"uv", "uv0", "texCoord", "texCoords", "texCoord0", "textureCoord"}, 2, offsetof(Vertex, uv)},
    {{"color", "colour", "color0"}, 4, offsetof(Vertex, color)},
    {{"tangent", "tan"}, 4, offsetof(Vertex, tangent)},
    {{"uv1", "texCoord1"}, 2, offsetof(Vertex, uv1)},
};

static int find_stream(Arena *arena, const char *attribute)
{
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        for (int i = 0; i < MOST_NAMES && streams[stream].names[i]; i++)
            for (int j = 0; j < COUNT_OF(prefixes); j++) {
                const char *name =
                    string_format(arena, "%s%s", prefixes[j], streams[stream].names[i]);
                if (find_choice(attribute, &name, 1) == 0)
                    return stream;
            }
    return STREAM_COUNT;
}

Layout layout_of(Session *session, const oit_material_desc *desc, Place place)
{
    Layout layout;
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        layout.locations[stream] = -1;
    for (int i = 0; i < desc->attribute_count; i++) {
        const oit_binding *attribute = &desc->attributes[i];
        int stream = find_stream(session->arena, attribute->name);
        if (stream < STREAM_COUNT && layout.locations[stream] < 0)
            layout.locations[stream] = attribute->index;
        else
            report(session, OITC_WARNING, place,
                   "the viewer's meshes have no attribute '%s'; they have one each of a_position, "
                   "a_normal, a_uv, a_color, a_tangent and a_uv1",
                   attribute->name);
    }
    return layout;
}

static int corner_count(const Mesh *mesh)
{
    return mesh->geometry.primitive_size * mesh->geometry.primitive_count;
}

static void upload_corners(const Mesh *mesh)
{
    glBindVertexArray(0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * corner_count(mesh),
                 mesh->geometry.corners, GL_STATIC_DRAW);
}

Mesh *mesh_upload(Meshes *meshes, Geometry geometry)
{
    Mesh *mesh = ARENA_NEW(meshes->arena, Mesh);
    *mesh = (Mesh){.geometry = geometry, .box = box_empty()};
    for (int i = 0; i < geometry.vertex_count; i++) {
        const float *position = geometry.vertices[i].position;
        mesh->box = box_with(mesh->box, (vec3s){{position[0], position[1], position[2]}});
    }
    glGenBuffers(1, &mesh->vertex_buffer);
    glGenBuffers(1, &mesh->index_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(Vertex) * geometry.vertex_count,
                 geometry.vertices, GL_STATIC_DRAW);
    upload_corners(mesh);
    ARRAY_PUSH(meshes->arena, meshes->all, mesh);
    return mesh;
}

Mesh *mesh_of_shape(Meshes *meshes, Shape shape)
{
    if (!meshes->stock[shape])
        meshes->stock[shape] = mesh_upload(meshes, stock_geometry(meshes->arena, shape));
    return meshes->stock[shape];
}

GLuint mesh_vertex_array(Meshes *meshes, Mesh *mesh, Layout layout)
{
    for (int i = 0; i < mesh->vertex_arrays.count; i++)
        if (memcmp(&mesh->vertex_arrays.items[i].layout, &layout, sizeof layout) == 0)
            return mesh->vertex_arrays.items[i].name;
    VertexArray array = {.layout = layout};
    glGenVertexArrays(1, &array.name);
    glBindVertexArray(array.name);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (layout.locations[stream] < 0)
            continue;
        glEnableVertexAttribArray((GLuint)layout.locations[stream]);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer */
        const void *offset = (const void *)streams[stream].offset;
        glVertexAttribPointer((GLuint)layout.locations[stream], streams[stream].size, GL_FLOAT,
                              GL_FALSE, sizeof(Vertex), offset);
    }
    glBindVertexArray(0);
    ARRAY_PUSH(meshes->arena, mesh->vertex_arrays, array);
    return array.name;
}

void mesh_draw(const Mesh *mesh)
{
    static const GLenum modes[] = {GL_POINTS, GL_LINES, GL_TRIANGLES};
    glDrawElements(modes[mesh->geometry.primitive_size - 1], corner_count(mesh), GL_UNSIGNED_INT,
                   NULL);
}

void meshes_shuffle(Meshes *meshes, Dice *dice)
{
    for (int i = 0; i < meshes->all.count; i++) {
        Mesh *mesh = meshes->all.items[i];
        dice_shuffle(dice, mesh->geometry.corners, mesh->geometry.primitive_count,
                     sizeof(uint32_t) * mesh->geometry.primitive_size);
        upload_corners(mesh);
    }
}

void meshes_destroy(Meshes *meshes)
{
    for (int i = 0; i < meshes->all.count; i++) {
        Mesh *mesh = meshes->all.items[i];
        for (int array = 0; array < mesh->vertex_arrays.count; array++)
            glDeleteVertexArrays(1, &mesh->vertex_arrays.items[array].name);
        glDeleteBuffers(1, &mesh->vertex_buffer);
        glDeleteBuffers(1, &mesh->index_buffer);
    }
}

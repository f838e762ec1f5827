#include "view.h"

#include <string.h>

#define UNLIT(fields)                                                                              \
    "{\"extensions\": {\"KHR_materials_unlit\": {}}, \"pbrMetallicRoughness\": {" fields "}}"

/* A square from -1 to 1, as a strip: positions, then glTF's texture coordinates. */
static const float square[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0};

/* The left square uses the last material and the right one the first. None has a name. */
static char *two_squares(const char *buffer_uri)
{
    const char *mesh = "{\"primitives\": [{\"mode\": 5, \"attributes\": {\"POSITION\": 0, "
                       "\"TEXCOORD_0\": 1}, \"material\":";
    write_png("top.png", 1, 2, (const unsigned char[]){255, 0, 0, 255, 0, 0, 255, 255});
    return format_text(
        "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_materials_unlit\"],"
        "\"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"children\": [1, 2], \"scale\": [0.5, 0.5, 0.5]},"
        "{\"mesh\": 0, \"translation\": [-1, 0, 0]},"
        "{\"mesh\": 1, \"translation\": [1, 0, 0], \"scale\": [-1, 1, 1]}],"
        "\"meshes\": [%s 2}]}, %s 0}]}], \"materials\": [%s, {}, %s],"
        "\"textures\": [{\"source\": 0, \"sampler\": 0}], \"images\": [{\"uri\": \"top.png\"}],"
        "\"samplers\": [{\"magFilter\": 9728}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 4, \"type\": "
        "\"VEC3\", \"min\": [-1, -1, 0], \"max\": [1, 1, 0]}, {\"bufferView\": 0, \"byteOffset\": "
        "48, \"componentType\": 5126, \"count\": 4, \"type\": \"VEC2\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 80}],"
        "\"buffers\": [{%s \"byteLength\": 80}]}",
        mesh, mesh, UNLIT("\"baseColorFactor\": [0, 1, 0, 1]"),
        UNLIT("\"baseColorTexture\": {\"index\": 0}"), buffer_uri);
}

static void write_glb(const char *path, const char *json)
{
    uint32_t size = ((uint32_t)strlen(json) + 3) / 4 * 4;
    const uint32_t head[] = {0x46546C67, 2, 28 + size + sizeof square, size, 0x4E4F534A};
    const uint32_t binary_head[] = {sizeof square, 0x004E4942};
    char *file = format_text("%20s%-*s%88s", "", (int)size, json, "");
    memcpy(file, head, sizeof head);
    memcpy(file + 20 + size, binary_head, sizeof binary_head);
    memcpy(file + 28 + size, square, sizeof square);
    write_bytes(path, file, head[2]);
}

static const char *const gltf_paths[] = {"a.glb", "a b.GLTF", "c.gltf"};

START_TEST(each_gltf_mesh_gets_its_own_material)
{
    write_bytes("a.bin", square, sizeof square);
    write_bytes("\xC3\xA9 b.bin", square, sizeof square);
    write_glb(gltf_paths[0], two_squares(""));
    write_text(gltf_paths[1], two_squares("\"uri\": \"a.bin\","));
    write_text(gltf_paths[2],
               format_text("\xEF\xBB\xBF%s", two_squares("\"uri\": \"%C3%A9%20b.bin\",")));
    Image image = view_flat(0, format_text("{mesh: '%s'}", gltf_paths[_i]));
    assert_colour(colour_at(image, -0.5, 0.25), 1, 0, 0);
    assert_colour(colour_at(image, -0.5, -0.25), 0, 0, 1);
    assert_colour(colour_at(image, 0.5, 0), 0, 1, 0);
    assert_colour(colour_at(image, 0.5, 0.75), 0, 0, 0);
}
END_TEST

START_TEST(a_scene_may_give_a_model_another_material)
{
    write_glb("a.glb", two_squares(""));
    assert_colour(colour_at(view_flat(0, "{mesh: a.glb, material: pane.mat}"), -0.5, 0), 0.5, 0.5,
                  0.5);
}
END_TEST

START_TEST(an_obj_is_framed_and_keeps_its_colour_and_opacity)
{
    write_text("a.mtl", "newmtl m\nKd 0 0 0\nd 0.5\nmap_Kd gone.png\n");
    write_text("a.obj", "mtllib a.mtl\nusemtl m\nv 5000 0 0\nv 7000 0 0\nv 7000 2000 0\n"
                        "v 5000 2000 0\nf 1 2 3 4\n");
    assert_contains(run_viewer("a.obj", "-o", "a.png").errors, "warning: its texture 'gone.png'");
    Image image = view("a.obj", "--size=40x40");
    assert_colour(colour_at(image, 0.7, -0.7), 0.09, 0.09, 0.09);
    assert_colour(colour_at(image, 0.99, 0), 0.18, 0.18, 0.18);
}
END_TEST

#define SQUARE_OBJ                                                                                 \
    "mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"                             \
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"

/* Four bands from left to right. The second is sampled at its middle, and has 40%. */
static void write_opacity(const char *path, bool in_alpha)
{
    static const unsigned char bands[] = {0, 102, 255, 255};
    unsigned char texels[32][4];
    for (int x = 0; x < 32; x++) {
        memset(texels[x], in_alpha ? 0 : bands[x / 8], 3);
        texels[x][3] = in_alpha ? bands[x / 8] : 255;
    }
    write_png(path, 32, 1, texels[0]);
}

static const char *const opacity_maps[] = {"map_d grey.png", "map_d alpha.png", "map_Kd alpha.png",
                                           "map_Kd alpha.png\nmap_d alpha.png"};

START_TEST(an_opacity_map_makes_holes)
{
    write_opacity("grey.png", false);
    write_opacity("alpha.png", true);
    write_text("a.obj", SQUARE_OBJ);
    write_text("a.mtl", format_text("newmtl m\nKd 0 0 0\n%s\n", opacity_maps[_i]));
    Image image = view_flat(1, "{mesh: a.obj}");
    assert_colour(colour_at(image, -0.75, 0), 1, 1, 1);
    assert_colour(colour_at(image, -0.25, 0), 0.6, 0.6, 0.6);
    assert_colour(colour_at(image, 0.5, 0), 0, 0, 0);
}
END_TEST

START_TEST(a_transmission_filter_is_told_of)
{
    write_text("a.obj", SQUARE_OBJ);
    write_text("a.mtl", "newmtl m\nTf 0.9 0.1 0.1\n");
    assert_contains(run_viewer("a.obj", "-o", "a.png").errors, "without its filter 'Tf'");
}
END_TEST

START_TEST(an_opacity_map_that_cannot_be_decoded_is_told_of)
{
    write_text("a.obj", SQUARE_OBJ);
    write_text("a.mtl", "newmtl m\nmap_d holes.dds\n");
    write_text("holes.dds", "DDS compressed blocks");
    assert_contains(expect_status(run_viewer("a.obj", "-o", "a.png"), 0).errors,
                    "warning: its texture 'holes.dds'");
}
END_TEST

/* An alpha of 0 throughout is one that the exporter did not use. */
START_TEST(the_alpha_of_vertices_is_drawn)
{
    int alpha = _i ? 51 : 0;
    double through = _i ? 0.8 : 0;
    write_text("a.ply",
               format_text("ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                           "property float y\nproperty float z\nproperty uchar red\n"
                           "property uchar green\nproperty uchar blue\nproperty uchar alpha\n"
                           "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                           "-1 -1 0 0 0 0 %d\n1 -1 0 0 0 0 %d\n0 1 0 0 0 0 %d\n3 0 1 2\n",
                           alpha, alpha, alpha));
    assert_colour(colour_at(view_flat(1, "{mesh: a.ply}"), 0, 0), through, through, through);
}
END_TEST

/* One blended material, on a black triangle with RGB colours and on one with RGBA colours of 0. */
START_TEST(gltf_colours_without_alpha_are_solid)
{
    const float numbers[21] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    write_bytes("a.bin", numbers, sizeof numbers);
    const char *accessor = "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\":";
    const char *mesh =
        "{\"primitives\": [{\"material\": 0, \"attributes\": {\"POSITION\": 0, \"COLOR_0\":";
    write_text(
        "a.gltf",
        format_text(
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],"
            "\"nodes\": [{\"mesh\": 0, \"translation\": [-1, 0, 0]},"
            "{\"mesh\": 1, \"translation\": [1, 0, 0]}], \"meshes\": [%s 1}}]}, %s 2}}]}],"
            "\"materials\": [{\"alphaMode\": \"BLEND\", \"extensions\": {\"KHR_materials_unlit\": "
            "{}}}],"
            "\"accessors\": [%s \"VEC3\"}, %s \"VEC3\", \"byteOffset\": 36},"
            "%s \"VEC4\", \"byteOffset\": 36}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": "
            "84}],"
            "\"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 84}]}",
            mesh, mesh, accessor, accessor, accessor));
    Image image = view_flat(1, "{mesh: a.gltf}");
    assert_colour(colour_at(image, -0.8, -0.5), 0, 0, 0);
    assert_colour(colour_at(image, 0.8, -0.5), 1, 1, 1);
}
END_TEST

/* Black: points at (-0.5, 0.5) and (0.5, 0.5), or a line between them. */
#define ENDS_OBJ "mtllib a.mtl\nusemtl m\nv -0.5 0.5 0\nv 0.5 0.5 0\n"
#define ENDS_PLY                                                                                   \
    "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"                \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"            \
    "end_header\n-0.5 0.5 0 0 0 0\n0.5 0.5 0 0 0 0\n"
#define ENDS_GLTF(mode)                                                                            \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"            \
    "\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"mode\": " #mode                 \
    ", \"material\": 0, \"attributes\": {\"POSITION\": 0}}]}], \"materials\": [" UNLIT(            \
        "\"baseColorFactor\": [0, 0, 0, 1]") "], \"accessors\": [{\"bufferView\": 0,"              \
                                             "\"componentType\": 5126, \"count\": 2, \"type\": "   \
                                             "\"VEC3\"}], \"bufferViews\": [{\"buffer\": "         \
                                             "0, \"byteLength\": 24}], \"buffers\": [{\"uri\": "   \
                                             "\"a.bin\", \"byteLength\": 24}]}"

static const struct {
    const char *path, *text;
    bool is_line;
} thin_models[] = {{"a.obj", ENDS_OBJ "p 1 2\n", false},
                   {"a.obj", ENDS_OBJ "l 1 2\n", true},
                   {"a.obj", ENDS_OBJ "v 0 -1 0\nv 1 -1 0\nv 1 -0.5 0\nf 3 4 5\nl 1 2\n", true},
                   {"a.ply", ENDS_PLY, false},
                   {"a.obj", "v -0.5 0.5 0 0 0 0\nv 0.5 0.5 0 0 0 0\n", false},
                   {"a.gltf", ENDS_GLTF(0), false},
                   {"a.gltf", ENDS_GLTF(1), true},
                   {"a.gltf", ENDS_GLTF(2), true},
                   {"a.gltf", ENDS_GLTF(3), true}};

START_TEST(points_and_lines_are_drawn)
{
    const float ends[] = {-0.5f, 0.5f, 0, 0.5f, 0.5f, 0};
    write_bytes("a.bin", ends, sizeof ends);
    write_text("a.mtl", "newmtl m\nKd 0 0 0\n");
    write_text(thin_models[_i].path, thin_models[_i].text);
    Image image = view_flat(1, format_text("{mesh: %s}", thin_models[_i].path));
    /* Each column that it crosses loses one pixel of white, however the samples share that. */
    double left_end = 0, middle = 0;
    for (int y = SIDE / 2; y < SIDE; y++) {
        const float *row = image.rgb + 3 * y * SIDE;
        middle += 1 - row[3 * (SIDE / 2)];
        for (int x = 0; x < SIDE / 2; x++)
            left_end += 1 - row[3 * x];
    }
    ck_assert_double_eq_tol(middle, thin_models[_i].is_line, 0.01);
    ck_assert_double_eq_tol(left_end, thin_models[_i].is_line ? SIDE / 4 : 1, 0.6);
}
END_TEST

START_TEST(a_scene_fades_one_copy_of_a_gltf_model)
{
    write_glb("a.glb", two_squares(""));
    Image image = view_flat(1, "{mesh: a.glb, position: [0, 0.5, 0], parameters: {fade: 0.25}},"
                               "{mesh: a.glb, position: [0, -0.5, 0]}");
    assert_colour(colour_at(image, 0.5, 0.5), 0.75, 1, 0.75);
    assert_colour(colour_at(image, 0.5, -0.5), 0, 1, 0);
}
END_TEST

START_TEST(a_broken_model_is_refused)
{
    write_text("a.gltf", two_squares("\"uri\": \"gone.bin\","));
    assert_contains(expect_status(run_viewer("a.gltf", "-o", "a.png"), 1).errors, "gone.bin");
    write_text("a.glb", "glTF");
    assert_contains(expect_status(run_viewer("a.glb", "-o", "a.png"), 1).errors, "a.glb");
    assert_contains(expect_status(run_viewer("a.txt", "-o", "a.png"), 1).errors, "not a material");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_gltf_mesh_gets_its_own_material, 0, COUNT_OF(gltf_paths));
    tcase_add_test(tests, a_scene_may_give_a_model_another_material);
    tcase_add_test(tests, an_obj_is_framed_and_keeps_its_colour_and_opacity);
    tcase_add_loop_test(tests, an_opacity_map_makes_holes, 0, COUNT_OF(opacity_maps));
    tcase_add_test(tests, a_transmission_filter_is_told_of);
    tcase_add_test(tests, an_opacity_map_that_cannot_be_decoded_is_told_of);
    tcase_add_loop_test(tests, the_alpha_of_vertices_is_drawn, 0, 2);
    tcase_add_test(tests, gltf_colours_without_alpha_are_solid);
    tcase_add_loop_test(tests, points_and_lines_are_drawn, 0, COUNT_OF(thin_models));
    tcase_add_test(tests, a_scene_fades_one_copy_of_a_gltf_model);
    tcase_add_test(tests, a_broken_model_is_refused);
}

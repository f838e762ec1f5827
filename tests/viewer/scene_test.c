#include "support.h"

#include "scene/scene.h"

#include <string.h>

static Arena arena;
static Session session;
static Scene scene;

static bool parse(const char *text)
{
    static const oitc_desc desc;
    session = session_start(&arena, &desc);
    return scene_parse(&session, "in/s.json", text, strlen(text), &scene);
}

static void assert_point(vec3s point, float x, float y, float z)
{
    ck_assert_msg(glms_vec3_distance(point, (vec3s){{x, y, z}}) < 1e-5f, "(%g, %g, %g)", point.x,
                  point.y, point.z);
}

static const struct {
    const char *text, *message;
} faults[] = {
    {"", "1:1: error: expected a value"},
    {"[]", "1:1: error: a scene must be an object"},
    {"{} {}", "1:4: error: expected the end of the file"},
    {"{\n  \"backgrund\": [0, 0, 0]}", "2:3: error: unknown key 'backgrund' in a scene; did you "
                                       "mean 'background'?\n  \"backgrund\": [0, 0, 0]}\n  ^"},
    {"{size: [1, 1], Size: [2, 2]}", "1:16: error: repeated key"},
    {"{size: [64, 0]}", "1:13: error: each item must be a whole number from 1 to 8192"},
    {"{size: [1e30, 1]}", "1:9: error: each item must be a whole number"},
    {"{background: [0,5, 0,5, 0,5]}", "1:14: error: 'background' must be a list of 3 to 4"},
    {"{background: [0, 0, 0, 255]}", "1:14: error: the alpha of 'background'"},
    {"{time: 1e999}", "1:8: error: 'time' must be a number that a float can hold"},
    {"{camera: {eye: [0, 0, 0]}}", "1:10: error: the camera's 'eye' and 'target' must differ"},
    {"{camera: {near: 0}}", "'near' must be above 0"},
    {"{camera: {near: 2, far: 1}}", "must be beyond 'near'"},
    {"{camera: {fov: 180}}", "1:16: error: 'fov' must be from"},
    {"{camera: {fov: 40, ortho: 2}}", "1:20: error: give either"},
    {"{objects: [{order: 0.5}]}", "1:20: error: 'order' must be a whole number"},
    {"{objects: {}}", "1:11: error: 'objects' must be a list"},
    {"{objects: [{mesh: spere}]}", "did you mean 'sphere'?"},
    {"{objects: [{mesh: {lathe: [[1, 1]]}}]}", "1:27: error: 'lathe' must be a list of 2"},
    {"{objects: [{scale: 2, matrix: []}]}", "1:23: error: give either 'matrix'"},
    {"{objects: [{matrix: [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]}", "is column-major"},
    {"{objects: [{parameters: {a: 1}}]}", "need a 'material'"},
    {"{objects: [{material: a.mat, parameters: {a: {value: 1, fixed: true}}}]}",
     "belong in the material"},
    {"{objects: [{material: a.mat, keyframes: [{time: 1}, {time: 1}]}]}", "must be later"},
    {"{objects: [{material: a.mat, keyframes: [{parameters: {a: 1}}, {time: 1}]}]}",
     "the same values"},
    {"{objects: [{scatter: {count: 200000}}, {}]}", "1:40: error: the scene is over the limit"},
};

START_TEST(a_fault_is_named_at_its_place)
{
    ck_assert(!parse(faults[_i].text));
    assert_contains(session.diagnostics.items[0].text, "in/s.json:");
    assert_contains(session.diagnostics.items[0].text, faults[_i].message);
}
END_TEST

START_TEST(an_object_has_an_order)
{
    ck_assert(parse("{objects: [{order: -2}, {}]}"));
    ck_assert_int_eq(scene.objects[0].order, -2);
    ck_assert_int_eq(scene.objects[1].order, 0);
}
END_TEST

START_TEST(text_past_the_size_limit_is_refused)
{
    ck_assert(!parse(repeat_text(" ", SCENE_MOST_BYTES + 1)));
    assert_contains(session.diagnostics.items[0].text, "size limit of 32 MB");
}
END_TEST

START_TEST(a_file_saved_on_windows_reads_the_same)
{
    ck_assert(parse("\xEF\xBB\xBF{\r\n\"SIZE\": [3, 4], // a comment\r\n\"Objects\": [{\"Mesh\": "
                    "\"Cube\", \"material\": \"m\\\\\xC3\xA9 b.mat\"},]}\r\n"));
    ck_assert_int_eq(scene.height, 4);
    ck_assert_int_eq(scene.objects[0].shape, SHAPE_CUBE);
    ck_assert_str_eq(scene.objects[0].material, "in/m/\xC3\xA9 b.mat");
}
END_TEST

START_TEST(an_object_is_scaled_then_turned_then_moved)
{
    ck_assert(parse("{objects: [{position: [1, 2, 3], rotation: [90, 90, 0], scale: [1, 2, 1]},"
                    "{rotation: [0, 0, 1, 1], copies: [[0, 0, 0], [0, 0, 5]]}]}"));
    assert_point(glms_mat4_mulv3(scene.objects[0].placements[0], (vec3s){{0, 1, 0}}, 1), 3, 2, 3);
    assert_point(glms_mat4_mulv3(scene.objects[1].placements[1], (vec3s){{1, 0, 0}}, 1), 0, 1, 5);
}
END_TEST

START_TEST(scattered_copies_fill_their_ellipsoid)
{
    ck_assert(
        parse("{objects: [{position: [9, 0, 0], scatter: {count: 500, position: [2, 1, 0]}}]}"));
    ck_assert_int_eq(scene.objects[0].placement_count, 500);
    Box box = box_empty();
    for (int i = 0; i < 500; i++) {
        vec3s at = glms_vec3(scene.objects[0].placements[i].col[3]);
        ck_assert(hypotf((at.x - 9) / 2, at.y) <= 1 && at.z == 0);
        box = box_with(box, at);
    }
    ck_assert(box.low.x < 7.3f && box.high.x > 10.7f && box.high.y > 0.85f);
}
END_TEST

static vec3s vector_of(const float *numbers)
{
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

/* The signed volume is right only if the shape is closed and every face winds outward. */
START_TEST(shapes_are_closed_and_face_outward)
{
    const float volumes[STOCK_SHAPE_COUNT] = {0, 8, 4 * GLM_PIf / 3, 2 * GLM_PIf};
    Geometry geometry = stock_geometry(&arena, (Shape)_i);
    float volume = 0;
    bool normals_agree = true;
    for (int i = 0; i < geometry.primitive_count; i++) {
        const uint32_t *corners = geometry.corners + 3 * i;
        vec3s a = vector_of(geometry.vertices[corners[0]].position);
        vec3s face =
            glms_vec3_cross(glms_vec3_sub(vector_of(geometry.vertices[corners[1]].position), a),
                            glms_vec3_sub(vector_of(geometry.vertices[corners[2]].position), a));
        volume += glms_vec3_dot(a, face) / 6;
        normals_agree &= glms_vec3_dot(face, vector_of(geometry.vertices[corners[0]].normal)) >=
                         0.99f * glms_vec3_norm(face);
    }
    ck_assert(normals_agree);
    ck_assert_float_eq_tol(volume, volumes[_i], 0.02f);
}
END_TEST

START_TEST(framing_shows_all_of_a_box_at_any_scale)
{
    Random random = {3};
    for (int round = 0; round < 100; round++) {
        float scale = powf(10, random_between(&random, -3, 4));
        float aspect = random_between(&random, 0.4f, 3), reach = 0;
        Box box;
        for (int axis = 0; axis < 3; axis++) {
            box.low.raw[axis] = scale * random_between(&random, -3, 3);
            box.high.raw[axis] = box.low.raw[axis] + scale * random_between(&random, 0.01f, 2);
        }
        Camera camera = camera_framing(camera_default(), box, aspect);
        mat4s matrix = glms_mat4_mul(camera_projection(&camera, aspect), camera_view(&camera));
        for (int corner = 0; corner < BOX_CORNERS; corner++) {
            vec4s clip = glms_mat4_mulv(matrix, glms_vec4(box_corner(box, corner), 1));
            ck_assert(fabsf(clip.z) < clip.w);
            reach = fmaxf(reach, fmaxf(fabsf(clip.x), fabsf(clip.y)) / clip.w);
        }
        ck_assert_msg(reach > 0.7f && reach < 1, "it fills %g of the view", reach);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_is_named_at_its_place, 0, COUNT_OF(faults));
    tcase_add_test(tests, an_object_has_an_order);
    tcase_add_test(tests, text_past_the_size_limit_is_refused);
    tcase_add_test(tests, a_file_saved_on_windows_reads_the_same);
    tcase_add_test(tests, an_object_is_scaled_then_turned_then_moved);
    tcase_add_test(tests, scattered_copies_fill_their_ellipsoid);
    tcase_add_loop_test(tests, shapes_are_closed_and_face_outward, 0, STOCK_SHAPE_COUNT);
    tcase_add_test(tests, framing_shows_all_of_a_box_at_any_scale);
}

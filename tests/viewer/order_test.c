/* Layers go by the depth that their shaders give them, and at equal depth by their stated order. */
#include "view.h"

#include "draw/ranks.h"

#define CAMERA "background: [0, 0, 0], camera: {eye: [0, 0, 5], target: [0, 0, 0]}"

static const char *const techniques[] = {"exact", "sliced", "sorted"};

static Colour over(Colour front, double alpha, Colour back)
{
    return (Colour){alpha * front.r + (1 - alpha) * back.r, alpha * front.g + (1 - alpha) * back.g,
                    alpha * front.b + (1 - alpha) * back.b};
}

static const char *layer(const char *keys, Colour colour, double alpha)
{
    return format_text("{%s, parameters: {tint: [%g, %g, %g, %g]}},", keys, colour.r, colour.g,
                       colour.b, alpha);
}

static void write_tinted(const char *path, const char *header, const char *position)
{
    const char *vertex = format_text(
        "vertex { in vec3 a_position; uniform mat4 u_model, u_view, u_projection; void main() {\n"
        "  vec4 clip = u_projection * u_view * u_model * vec4(a_position, 1.0);\n"
        "  gl_Position = %s; } }",
        position ? position : "");
    write_text(path,
               format_text("material { %s parameters : { tint : [1, 1, 1, 0.5] } }\n%s\n"
                           "fragment { uniform vec4 tint; out vec4 c; void main() { c = tint; } }",
                           header, position ? vertex : ""));
}

START_TEST(five_layers_of_one_plane_stack_in_their_order)
{
    static const Colour colours[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 0, 0}};
    /* From the back. The material's own 1,000 counts too. */
    static const char *const keys[] = {"material: pane.mat, order: -7", "material: pane.mat",
                                       "material: high.mat, order: -998",
                                       "material: pane.mat, order: 40", "material: high.mat"};
    write_tinted("high.mat", "order : 1000,", NULL);
    const char *objects = "";
    Colour wanted = {0};
    for (int i = 0; i < 5; i++) {
        wanted = over(colours[i], 0.5, wanted);
        const char *placed =
            format_text("%s, rotation: [0, 50, 0], scale: %g", keys[i], 1 + 0.7 * i);
        objects = format_text("%s%s", layer(placed, colours[i], 0.5), objects);
    }
    write_scene(CAMERA, objects);
    const char *const orders[] = {"--time=0", "--shuffle=1", "--shuffle=2"};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        Image image = view("scene.json", "--technique", techniques[_i], orders[i]);
        check_colour(colour_at(image, 0, 0), wanted, __LINE__);
        check_colour(colour_at(image, 0.05, -0.1), wanted, __LINE__);
    }
}
END_TEST

/* The orders say the opposite of the depths, which are closer than 300 ranks would move them. */
START_TEST(many_orders_do_not_outweigh_depth)
{
    const char *objects = layer("material: pane.mat, order: -1", (Colour){1, 0, 0}, 0.8);
    for (int i = 0; i < 300; i++) {
        bool is_behind = i % 100 == 99;
        const char *keys = format_text("material: pane.mat, order: %d, position: [%d, 0, %g]", i,
                                       is_behind ? 0 : 2, -0.005 * (1 + (is_behind ? i / 100 : i)));
        objects = format_text("%s%s", objects,
                              layer(format_text("%s, scale: 0.5", keys), (Colour){0, 0, 1}, 0.5));
    }
    write_scene(CAMERA, objects);
    Image image = view("scene.json", "--technique", techniques[_i]);
    assert_colour(colour_at(image, 0, 0), 0.8, 0, 0.2 * 0.875);
}
END_TEST

START_TEST(each_of_many_labels_lies_on_its_pane)
{
    const char *objects = layer("material: pane.mat, scale: 2", (Colour){1, 1, 1}, 0.9);
    enum { ROW = 15 };
    for (int i = 0; i < ROW * ROW; i++) {
        int column = i % ROW - ROW / 2, row = i / ROW - ROW / 2;
        const char *keys =
            format_text("material: pane.mat, order: %d, scale: 0.05, position: [%g, %g, 0]", 1 + i,
                        0.125 * column, 0.125 * row);
        objects = format_text("%s%s", layer(keys, (Colour){0, 0, 0}, 0.9), objects);
    }
    write_scene("background: [0, 0, 0], " FLAT_CAMERA, objects);
    Image image = view("scene.json", "--technique", techniques[_i]);
    for (int row = -ROW / 2; row <= ROW / 2; row++)
        for (int column = -ROW / 2; column <= ROW / 2; column++)
            assert_colour(colour_at(image, 0.125 * column, 0.125 * row), 0.09, 0.09, 0.09);
}
END_TEST

/* Where the vertex shaders of the layer in front and the one behind put them. */
static const char *const positions[][2] = {
    {"clip", "vec4(clip.xy, 0.99999 * clip.w, clip.w) * 0.1"},           /* a sky, with a small w */
    {"vec4(a_position.xy, -0.4, 1.0)", "vec4(a_position.xy, 0.2, 1.0)"}, /* two overlays */
    {"clip - vec4(0.0, 0.0, 0.0005 * clip.w, 0.0)", "clip"}, /* a label, moved forward */
};

START_TEST(a_shaders_own_depth_counts_before_the_order)
{
    write_tinted("front.mat", "", positions[_i / 2][0]);
    write_tinted("back.mat", "order : 1,", positions[_i / 2][1]);
    write_scene(CAMERA, format_text("%s%s", layer("material: front.mat", (Colour){0, 0, 1}, 0.8),
                                    layer("material: back.mat", (Colour){1, 0, 0}, 0.8)));
    Image image = view("scene.json", "--technique", techniques[_i % 2]);
    assert_colour(colour_at(image, 0, 0), 0.16, 0, 0.8);
}
END_TEST

/* Against the definition, pair by pair. */
START_TEST(a_rank_is_one_above_the_lower_orders_that_it_touches)
{
    enum { COUNT = 200, ORDERS = 60 };
    Random random = {(uint64_t)_i};
    Contender given[COUNT];
    int ranks[COUNT], wanted[ORDERS] = {0};
    for (int i = 0; i < COUNT; i++) {
        given[i] = (Contender){box_empty(), random_below(&random, ORDERS), &ranks[i]};
        for (int axis = 0; axis < 3; axis++) {
            given[i].box.low.raw[axis] = random_between(&random, 0, 10);
            given[i].box.high.raw[axis] =
                given[i].box.low.raw[axis] + random_between(&random, 0, 2);
        }
    }
    for (int order = 0; order < ORDERS; order++)
        for (const Contender *a = given; a < given + COUNT; a++)
            for (const Contender *b = given; a->order == order && b < given + COUNT; b++)
                if (b->order < order && boxes_overlap(a->box, b->box) &&
                    wanted[b->order] >= wanted[order])
                    wanted[order] = wanted[b->order] + 1;
    Arena arena = {0};
    rank_contenders(&arena, given, COUNT);
    arena_free(&arena);
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(*given[i].rank, wanted[given[i].order]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, five_layers_of_one_plane_stack_in_their_order, 0,
                        COUNT_OF(techniques));
    tcase_add_loop_test(tests, many_orders_do_not_outweigh_depth, 0, COUNT_OF(techniques));
    tcase_add_loop_test(tests, each_of_many_labels_lies_on_its_pane, 0, COUNT_OF(techniques));
    tcase_add_loop_test(tests, a_shaders_own_depth_counts_before_the_order, 0,
                        2 * COUNT_OF(positions));
    tcase_add_loop_test(tests, a_rank_is_one_above_the_lower_orders_that_it_touches, 0, 5);
}

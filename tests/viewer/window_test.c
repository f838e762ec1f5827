/* All of the window but SDL's own part: events go in, and a pbuffer stands in for the screen. */
#include "view.h"

#include "headless.h"
#include "window/controls.h"

static Headless *headless;
static Stage stage;

/* Red lies in front of blue, and its centre behind blue's. */
static void open_stage(void)
{
    static const Settings settings = {.compile = {.path = "scene.json"}, .technique = OIT_SLICED};
    write_scene("background: [0, 0, 0], " FLAT_CAMERA,
                format_text("%s{material: pane.mat, position: [3, 0, -1], rotation: [0, 45, 0],"
                            "scale: [6, 1, 1], parameters: {tint: [1, 0, 0, 0.8]}}",
                            pane_at(0, (Colour){0, 0, 1}, 0.8)));
    headless = headless_create(&(HeadlessDesc){.width = SIDE, .height = SIDE}, NULL);
    ck_assert(headless && stage_create(&stage, &(Arena){0}, &settings, headless_get_proc));
}

static void close_stage(void)
{
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    stage_destroy(&stage);
    headless_destroy(headless);
}

static Colour shown_at(int x)
{
    unsigned char pixel[4];
    stage_draw(&stage, SIDE, SIDE, 0.01f);
    glReadPixels(x, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return (Colour){linear_from_srgb((float)pixel[0] / 255),
                    linear_from_srgb((float)pixel[1] / 255),
                    linear_from_srgb((float)pixel[2] / 255)};
}

static bool press(SDL_Keycode key, SDL_Scancode place, Uint16 modifiers)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {place, key, modifiers, 0}}};
    return controls_apply(&stage, &event);
}

START_TEST(keys_choose_techniques_and_split_the_view)
{
    open_stage();
    assert_colour(shown_at(10), 0.8, 0, 0.16);
    ck_assert_int_eq(stage.target.samples, 4);
    press(SDLK_5, SDL_SCANCODE_5, 0);
    assert_colour(shown_at(10), 0.16, 0, 0.8);
    press(SDLK_1, SDL_SCANCODE_1, KMOD_LSHIFT);
    assert_colour(shown_at(10), 0.16, 0, 0.8);
    assert_colour(shown_at(50), 0.8, 0, 0.16);
    assert_contains(stage_title(&stage), "scene - sorted | exact");
    ck_assert(!press(SDLK_q, SDL_SCANCODE_Q, 0));
    close_stage();
}
END_TEST

/* The test's own time limit ends the wait for one that never comes. */
static void await_reload(void)
{
    while (!stage_reload_if_changed(&stage))
        sleep_milliseconds(10);
}

START_TEST(exact_peels_until_nothing_remains)
{
    open_stage();
    write_scene(FLAT_CAMERA, "{material: pane.mat, scatter: {count: 20, position: [0, 0, 5]}}");
    await_reload();
    press(SDLK_1, SDL_SCANCODE_1, 0);
    assert_colour(shown_at(10), 1, 1, 1);
    ck_assert_int_eq(stage.renderer.layers, 32);
    close_stage();
}
END_TEST

START_TEST(every_buffer_is_shown_in_turn)
{
    open_stage();
    char *titles = "";
    double brightest = 0;
    do {
        press(SDLK_b, SDL_SCANCODE_B, 0);
        brightest = fmax(brightest, shown_at(10).g);
        titles = format_text("%s%s\n", titles, stage_title(&stage));
    } while (stage.buffer != SHOW_PICTURE);
    assert_contains(titles, "map[3].rgb");
    assert_contains(titles, "sum.rgb");
    assert_contains(titles, "[0].rgb");
    assert_contains(titles, "[3].rgb");
    ck_assert_double_gt(brightest, 0.5);
    assert_colour(shown_at(10), 0.8, 0, 0.16);
    close_stage();
}
END_TEST

START_TEST(each_layer_of_an_array_is_shown)
{
    open_stage();
    const unsigned char texels[3][4] = {{255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 0}};
    oit_buffer buffer = {.width = 1, .height = 1, .layers = 3};
    glGenTextures(1, &buffer.texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, buffer.texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, 1, 1, 3);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 1, 1, 3, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    for (int layer = 0; layer < 3; layer++) {
        unsigned char pixel[4];
        present_buffer(&stage.presenter, &buffer, layer, 0, SIDE, SIDE);
        glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        ck_assert_mem_eq(pixel, texels[layer], 3);
    }
    close_stage();
}
END_TEST

START_TEST(a_drag_orbits_and_r_comes_back)
{
    open_stage();
    assert_colour(shown_at(SIDE / 2), 0.8, 0, 0.16);
    SDL_Event drag = {.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK, .xrel = 68}};
    controls_apply(&stage, &drag);
    assert_colour(shown_at(SIDE / 2), 0.16, 0, 0.8);
    ck_assert_float_eq_tol(stage.camera.eye.z, -10, 0.01f);
    press(SDLK_r, SDL_SCANCODE_R, 0);
    assert_colour(shown_at(SIDE / 2), 0.8, 0, 0.16);
    close_stage();
}
END_TEST

START_TEST(a_saved_file_is_reloaded_and_an_error_keeps_the_picture)
{
    open_stage();
    write_text("pane.mat", "fragment {\n#include \"green.glsl\"\n}");
    await_reload();
    assert_colour(shown_at(10), 0.8, 0, 0.16);
    assert_contains(stage_title(&stage), "has errors");
    write_text("new", "uniform vec4 tint; out vec4 c; void main() { c = vec4(0, tint.a, 0, 1); }");
    ck_assert_int_eq(rename("new", "green.glsl"), 0);
    await_reload();
    assert_colour(shown_at(10), 0, 0.8, 0);
    assert_lacks(stage_title(&stage), "has errors");
    close_stage();
}
END_TEST

START_TEST(with_no_display_it_says_what_to_do)
{
    unsetenv("DISPLAY");
    setenv("SDL_VIDEODRIVER", "x11", 1);
    write_scene(FLAT_CAMERA, "");
    assert_contains(expect_status(run_viewer("scene.json"), 1).errors, "-o FILE.png");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, keys_choose_techniques_and_split_the_view);
    tcase_add_test(tests, exact_peels_until_nothing_remains);
    tcase_add_test(tests, every_buffer_is_shown_in_turn);
    tcase_add_test(tests, each_layer_of_an_array_is_shown);
    tcase_add_test(tests, a_drag_orbits_and_r_comes_back);
    tcase_add_test(tests, a_saved_file_is_reloaded_and_an_error_keeps_the_picture);
    tcase_add_test(tests, with_no_display_it_says_what_to_do);
}

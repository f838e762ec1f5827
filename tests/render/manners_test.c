/* The runtime as a guest: state, memory, lost contexts and counters. */
#include "fixture.h"
#include "scenes.h"
#include "spy.h"

#include <stdlib.h>
#include <string.h>

static char *describe_state(void)
{
    static const GLenum names[] = {GL_CURRENT_PROGRAM,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_SCISSOR_TEST,
                                   GL_BLEND,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_COLOR_WRITEMASK,
                                   GL_CULL_FACE,
                                   GL_CULL_FACE_MODE,
                                   GL_FRONT_FACE,
                                   GL_STENCIL_TEST,
                                   GL_STENCIL_WRITEMASK,
                                   GL_POLYGON_OFFSET_FILL,
                                   GL_POLYGON_OFFSET_FACTOR,
                                   GL_POLYGON_OFFSET_UNITS,
                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                   GL_COLOR_CLEAR_VALUE,
                                   GL_DEPTH_CLEAR_VALUE,
                                   GL_ACTIVE_TEXTURE,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_PACK_SKIP_PIXELS};
    char *text = "";
    for (int i = 0; i < COUNT_OF(names); i++) {
        float value[4] = {0};
        glGetFloatv(names[i], value);
        text = format_text("%s%x=%g,%g,%g,%g ", text, names[i], value[0], value[1], value[2],
                           value[3]);
    }
    GLint units, active, texture, sampler;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < units; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
        glGetIntegerv(GL_SAMPLER_BINDING, &sampler);
        text = format_text("%s%d/%d ", text, texture, sampler);
    }
    glActiveTexture(active);
    return text;
}

/* The sampler would make the runtime's textures incomplete, and the rest would spoil its passes. */
static void set_odd_state(Rig *rig)
{
    static const unsigned char white[4] = {255, 255, 255, 255};
    GLuint texture = rig_texture(1, 1, white), sampler, buffer;
    GLint units;
    glGenSamplers(1, &sampler);
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    for (int unit = 0; unit < units; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    glActiveTexture(GL_TEXTURE3);
    oit_bind_plain(rig->oit, rig_pane(rig, PANE_OPAQUE));
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 9);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glPolygonOffset(3, 4);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static bool inside(const int box[4], int x, int y)
{
    return x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3];
}

START_TEST(split_screens_keep_to_their_scissors_and_state_is_put_back)
{
    static const int viewports[2][4] = {{3, 5, 27, 31}, {33, -7, 40, 45}};
    static const int scissors[2][4] = {{3, 5, 27, 31}, {37, 9, 20, 21}};
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1))};
    things[0].material =
        rig_load(rig, "material { parameters : { tint : [0, 0, 0, 0], ramp : { ramp : [[1, 1, 1], "
                      "[1, 1, 1]] } } }\n"
                      "fragment { uniform vec4 tint; uniform sampler2D ramp; out vec4 color;\n"
                      "void main() { color = tint * texture(ramp, vec2(0.5)); } }");
    rig->background[2] = 0.3f;
    rig_clear(rig);
    set_odd_state(rig);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < 2; i++) {
        glViewport(viewports[i][0], viewports[i][1], viewports[i][2], viewports[i][3]);
        glScissor(scissors[i][0], scissors[i][1], scissors[i][2], scissors[i][3]);
        const char *before = describe_state();
        rig_frame(rig, _i, things, 2);
        ck_assert_str_eq(describe_state(), before);
    }
    const float *picture = rig_read(rig);
    for (int i = 0; i < 64 * 48; i++) {
        if (inside(scissors[0], i % 64, i / 64) || inside(scissors[1], i % 64, i / 64))
            assert_rgb(picture + 4 * i, 0.5f, 0.5f, 0);
        else
            check_color(picture + 4 * i, rig->background, 4, 0, __LINE__);
    }
    rig_close(rig);
}
END_TEST

START_TEST(starting_and_loading_leave_state_alone)
{
    Rig *rig = rig_open((RigDesc){0});
    const oit_material_desc *desc =
        rig_compile(rig, "material { parameters : { ramp : { ramp : [[1, 0, 0], [0, 1, 0]] } } }\n"
                         "fragment { uniform sampler2D ramp; out vec4 color; void main() { color = "
                         "texture(ramp, vec2(0)); } }")
            ->desc;
    set_odd_state(rig);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 1000);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_STENCIL_TEST);
    glScissor(0, 0, 0, 0);
    const char *before = describe_state();
    oit_context *second = oit_create(&(oit_desc){.get_proc = headless_get_proc});
    ck_assert_int_eq(oit_get_status(second)->tier, OIT_SLICED);
    ck_assert_ptr_nonnull(oit_load(second, desc));
    ck_assert_uint_ne(oit_scene_framebuffer(second, 9, 9), 0);
    oit_destroy(second);
    ck_assert_str_eq(describe_state(), before);
    rig_close(rig);
}
END_TEST

START_TEST(a_frame_with_nothing_transparent_costs_nothing)
{
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    Thing wall = rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0.1f, 0.2f, 0.3f, 1));
    wall.quad.centre[0] = 3;
    rig_clear(rig);
    oit_bind_plain(rig->oit, wall.material);
    oit_set(wall.material, oit_slot(wall.material, "tint"), wall.quad.tint);
    oit_bind_plain(rig->oit, wall.material);
    rig_draw_quad(rig, wall.material, &wall.quad);
    const float *plain = rig_read(rig);
    spy = (Spy){0};
    ck_assert_float_eq(rig_difference(rig, plain, rig_draw(rig, _i, &wall, 1)), 0);
    ck_assert_mem_eq(&spy, &(Spy){0}, sizeof spy);
    const oit_status *status = oit_get_status(rig->oit);
    ck_assert(status->passes == 1 && status->target_bytes == 0);
    ck_assert_int_eq(status->frames_skipped[OIT_SKIP_NOTHING_IN_VIEW], 1);
    rig_close(rig);
}
END_TEST

START_TEST(an_overlay_drawn_after_the_frame_shows)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.9f)),
          overlay = rig_sheet(rig, PANE_OPAQUE, 5, RGBA(0));
    overlay.quad.centre[0] = 5;
    rig_clear(rig);
    oit_bind_plain(rig->oit, overlay.material);
    glUniform4f(oit_locations(overlay.material)[oit_slot(overlay.material, "tint")], 0, 1, 0, 1);
    rig_frame(rig, _i, &sheet, 1);
    rig_draw_quad(rig, overlay.material, &overlay.quad);
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 50, 20), 0, 1, 0);
    assert_rgb(rig_pixel(rig, picture, 10, 20), 0.9f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(screen_bounds_change_the_work_and_not_the_picture)
{
    Rig *rig = rig_open((RigDesc){.default_framebuffer = true});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 1, RGBA(0, 1, 0, 0.9f)),
                      rig_sheet(rig, PANE_ALPHA, 4, RGBA(1, 0, 0, 0.5f))};
    things[1].quad.u[0] = things[1].quad.v[1] = 0.7f;
    const float *whole = rig_draw(rig, _i, things + 1, 1);
    rig_draw(rig, _i, things, 1);
    memcpy(rig->frame.screen_bounds, (const int[]){21, 13, 23, 23}, sizeof(int[4]));
    ck_assert_float_eq(rig_difference(rig, whole, rig_draw(rig, _i, things + 1, 1)), 0);
    assert_rgb(rig_pixel(rig, rig_draw(rig, _i, things, 1), 20, 20), 0, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_lost_context_and_resizes_give_the_first_picture_again)
{
    Rig *rig = rig_open((RigDesc){0});
    Scene *scene = make_scene(SCENE_FAMILIES - 1, 1);
    const float *first = rig_draw_scene(rig, _i, scene);
    size_t bytes = oit_get_status(rig->oit)->target_bytes;
    rig_lose_context(rig);
    ck_assert(oit_restore(rig->oit));
    ck_assert_float_eq(rig_difference(rig, first, rig_draw_scene(rig, _i, scene)), 0);
    rig_resize(rig, 101, 33);
    rig_draw_scene(rig, _i, scene);
    rig_resize(rig, 64, 48);
    ck_assert_float_eq(rig_difference(rig, first, rig_draw_scene(rig, _i, scene)), 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, _i);
    for (int frame = 0; frame < 300; frame++)
        rig_frame(rig, _i, &(Thing){rig_pane(rig, PANE_ALPHA), scene->quads[0]}, 1);
    ck_assert_uint_eq(oit_get_status(rig->oit)->target_bytes, bytes);
    rig_close(rig);
}
END_TEST

static int allocations, blocks, failing_allocation;

static void *counting_reallocate(void *user, void *memory, size_t size)
{
    (void)user;
    if (!size) {
        blocks--;
        free(memory);
        return NULL;
    }
    if (++allocations == failing_allocation)
        return NULL;
    blocks += !memory;
    return realloc(memory, size);
}

START_TEST(a_frame_allocates_links_and_waits_for_nothing)
{
    Rig *rig =
        rig_open((RigDesc){.default_framebuffer = true,
                           .oit = {.get_proc = spy_get_proc, .reallocate = counting_reallocate}});
    Scene *scene = make_scene(SCENE_FAMILIES - 1, 1);
    rig_draw_scene(rig, OIT_SORTED, scene);
    allocations = spy.links = 0;
    rig_draw_scene(rig, _i, scene);
    spy.waits = spy.textures_made = spy.invalidations = 0;
    rig_draw_scene(rig, _i, scene);
    ck_assert(!allocations && !spy.links && !spy.waits && !spy.textures_made);
    ck_assert(_i == OIT_SORTED || spy.invalidations > 0);
    rig_close(rig);
    ck_assert_int_eq(blocks, 0);
}
END_TEST

START_TEST(any_failed_allocation_is_survived)
{
    Rig *rig = rig_open((RigDesc){.width = 8, .height = 8});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    const oit_material_desc *desc = rig->results[0]->materials->desc;
    oit_context *own = rig->oit;
    int drawn = 0;
    do {
        allocations = 0;
        failing_allocation++;
        rig->oit = oit_create(
            &(oit_desc){.get_proc = headless_get_proc, .reallocate = counting_reallocate});
        sheet.material = rig->oit ? oit_load(rig->oit, desc) : NULL;
        if (sheet.material)
            assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &sheet, 1)), 0.5f, 0, 0);
        drawn += !!sheet.material;
        oit_destroy(rig->oit);
        ck_assert_int_eq(blocks, 0);
    } while (allocations >= failing_allocation);
    ck_assert(drawn > 10 && drawn < failing_allocation);
    rig->oit = own;
    rig_close(rig);
}
END_TEST

START_TEST(targets_that_do_not_fit_lower_the_tier_until_they_do)
{
    /* Of the textures that `sliced` makes, the first is the copy of the depth. */
    Rig *rig = rig_open((RigDesc){.default_framebuffer = true, .oit.get_proc = spy_get_proc});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    const oit_status *status = oit_get_status(rig->oit);
    spy.textures_left = 2 + _i;
    for (int frame = 0; frame < 3; frame++)
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, &sheet, 1)), 0.5f, 0, 0);
    ck_assert_int_eq(status->frames_skipped[OIT_SKIP_MEMORY], 3);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
    ck_assert_uint_eq(status->target_bytes, 0);
    spy.textures_left = 0;
    for (int frame = 0; frame < 300; frame++)
        rig_frame(rig, OIT_AUTOMATIC, &sheet, 1);
    ck_assert_int_eq(status->technique, OIT_SLICED);
    rig_close(rig);
}
END_TEST

START_TEST(memory_follows_what_is_in_use)
{
    Rig *rig = rig_open((RigDesc){.color_format = GL_RGBA16F});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    const oit_status *status = oit_get_status(rig->oit);
    oit_buffer buffer;
    rig_draw(rig, OIT_SLICED, &sheet, 1);
    ck_assert(oit_get_buffer(rig->oit, 0, &buffer) && glIsTexture(buffer.texture));
    for (int frame = 0; frame < 300; frame++)
        rig_frame(rig, OIT_WEIGHTED, &sheet, 1);
    /* Five channels: half floats, or full ones where blending rounds those down. */
    ck_assert_uint_eq(status->target_bytes, 64 * 48 * (rig_rounds_halves_down(rig) ? 20 : 10));
    for (int frame = 0; frame < 300; frame++)
        rig_frame(rig, OIT_WEIGHTED, NULL, 0);
    ck_assert(status->target_bytes == 0 && !glIsTexture(buffer.texture));
    ck_assert(status->frames_accumulated == 301 &&
              status->frames_skipped[OIT_SKIP_NOTHING_IN_VIEW] == 300);
    rig_close(rig);
}
END_TEST

START_TEST(late_loads_are_counted_and_named)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    rig_draw(rig, OIT_SORTED, &sheet, 1);
    rig_load(rig, "material { name : straggler } fragment { out vec4 color; void main() { color = "
                  "vec4(0.5); } }");
    const oit_status *status = oit_get_status(rig->oit);
    ck_assert(status->materials_loaded == 2 && status->materials_loaded_late == 1);
    ck_assert_int_eq(status->frames_skipped[OIT_SKIP_TIER], 1);
    assert_contains(rig->messages, "straggler");
    rig_close(rig);
}
END_TEST

START_TEST(misuse_is_reported_and_harmless)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    ck_assert_ptr_null(oit_create(&(oit_desc){0}));
    ck_assert(oit_slot(NULL, "tint") == -1 && !oit_set(NULL, 0, sheet.quad.tint) &&
              !oit_set_texture(NULL, 0, 1));
    ck_assert(!oit_next_pass(rig->oit) && !oit_bind(rig->oit, sheet.material));
    rig_clear(rig);
    oit_begin(rig->oit, &(oit_frame){.framebuffer = rig->framebuffer});
    ck_assert(oit_next_pass(rig->oit) && !oit_bind(rig->oit, NULL) &&
              !oit_bind(rig->oit, sheet.material));
    ck_assert(oit_next_pass(rig->oit) && oit_bind(rig->oit, sheet.material));
    rig_frame(rig, OIT_SLICED, &sheet, 1);
    ck_assert_int_eq(rig->events[OIT_ERROR_USAGE], 1);
    assert_rgb(rig_centre(rig, rig_read(rig)), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(views_with_no_size_given_keep_their_targets)
{
    Rig *rig = rig_open((RigDesc){.default_framebuffer = true, .oit.get_proc = spy_get_proc});
    oit_material *pane = rig_pane(rig, PANE_ALPHA);
    for (int view = 0; view < 4; view++) {
        spy.textures_made = 0;
        glViewport(32 * (view % 2), 0, 32, 48);
        oit_begin(rig->oit, &(oit_frame){0});
        while (oit_next_pass(rig->oit))
            oit_bind(rig->oit, pane);
        ck_assert((spy.textures_made > 0) == (view < 2));
    }
    rig_close(rig);
}
END_TEST

START_TEST(the_hosts_culling_holds_when_state_is_left)
{
    Rig *rig = rig_open((RigDesc){.oit.leave_state = true});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f));
    sheet.material = oit_load_with(rig->oit, rig->results[0]->materials->desc,
                                   &(oit_load_desc){.host_culls = true});
    glEnable(GL_CULL_FACE);
    for (int front = 0; front < 2; front++) {
        glCullFace(front ? GL_FRONT : GL_BACK);
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &sheet, 1)), front ? 0 : 0.5f, 0, 0);
    }
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, views_with_no_size_given_keep_their_targets);
    tcase_add_test(tests, the_hosts_culling_holds_when_state_is_left);
    add_technique_test(tests, split_screens_keep_to_their_scissors_and_state_is_put_back);
    tcase_add_test(tests, starting_and_loading_leave_state_alone);
    add_technique_test(tests, a_frame_with_nothing_transparent_costs_nothing);
    add_technique_test(tests, an_overlay_drawn_after_the_frame_shows);
    add_technique_test(tests, screen_bounds_change_the_work_and_not_the_picture);
    add_technique_test(tests, a_lost_context_and_resizes_give_the_first_picture_again);
    add_technique_test(tests, a_frame_allocates_links_and_waits_for_nothing);
    tcase_add_test(tests, any_failed_allocation_is_survived);
    tcase_add_loop_test(tests, targets_that_do_not_fit_lower_the_tier_until_they_do, 0, 4);
    tcase_add_test(tests, memory_follows_what_is_in_use);
    tcase_add_test(tests, late_loads_are_counted_and_named);
    tcase_add_test(tests, misuse_is_reported_and_harmless);
}

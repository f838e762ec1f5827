/* Classes, parameters and textures, as the runtime draws them. */
#include "fixture.h"
#include "spy.h"

#include <math.h>
#include <stb_image_write.h>
#include <string.h>

static const unsigned char hole_soft_solid[] = {255, 0, 0, 0,   255, 0, 0, 20,
                                                255, 0, 0, 128, 255, 0, 0, 255};
static const unsigned char hole_solid[] = {255, 0, 0, 0,   255, 0, 0, 0,
                                           255, 0, 0, 255, 255, 0, 0, 255};

/* Four texels across the view, times the alpha of `tint`. */
static Thing textured(Rig *rig, const char *keys, const unsigned char *texels, const char *tint)
{
    ck_assert(stbi_write_png("texels.png", 4, 1, 4, texels, 16));
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 1, 1, 1));
    thing.material = rig_load(
        rig,
        format_text("material { %s parameters : { base : { file : \"texels.png\" }, tint : %s } }\n"
                    "fragment { uniform sampler2D base; uniform vec4 tint; out vec4 color;\n"
                    "void main() { color = texture(base, gl_FragCoord.xy / 64.0) * tint; } }",
                    keys, tint));
    ck_assert(oit_set_texture(thing.material, oit_slot(thing.material, "base"),
                              rig_texture(4, 1, texels)));
    return thing;
}

static const char fading[] = "{ value : [1, 1, 1, 1], range : [0, 1] }";

static const float *texel_at(const Rig *rig, const float *picture, int texel)
{
    return rig_pixel(rig, picture, 16 * texel + 8, 20);
}

/* Draws a green wall behind everything: it shows where no depth was written. */
static bool holds_depth(Rig *rig, int texel)
{
    Thing wall = rig_sheet(rig, PANE_OPAQUE, 9, RGBA(0, 7, 0, 1));
    rig_frame(rig, OIT_SORTED, &wall, 1);
    return texel_at(rig, rig_read(rig), texel)[1] != 7;
}

START_TEST(a_low_cutoff_keeps_a_faint_texel)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing thing = textured(rig, "blending : masked, alphaCutoff : 0.05,", hole_soft_solid, fading);
    const float *picture = rig_draw(rig, _i, &thing, 1);
    assert_rgba(texel_at(rig, picture, 0), 0, 0, 0, 0);
    assert_rgba(texel_at(rig, picture, 1), 1, 0, 0, 1);
    rig_clear(rig);
    glEnable(GL_DEPTH_TEST);
    ck_assert(oit_bind_depth(rig->oit, thing.material));
    rig_draw_quad(rig, thing.material, &thing.quad);
    ck_assert(!holds_depth(rig, 0) && holds_depth(rig, 1));
    rig_close(rig);
}
END_TEST

START_TEST(a_cutout_fades_with_no_compile)
{
    static const float fades[] = {1, 0.9f, 0};
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    Thing thing = textured(rig, "", hole_solid, fading);
    rig_pane(rig, PANE_OPAQUE);
    ck_assert_int_eq(oit_class_of(thing.material), OIT_CLASS_PREPASS);
    rig->background[2] = 1;
    spy.links = 0;
    for (int i = 0; i < COUNT_OF(fades); i++) {
        thing.quad.tint[3] = fades[i];
        const float *picture = rig_draw(rig, _i, &thing, 1);
        assert_rgb(texel_at(rig, picture, 0), 0, 0, 1);
        assert_rgb(texel_at(rig, picture, 3), fades[i], 0, 1 - fades[i]);
        ck_assert(!holds_depth(rig, 0));
        ck_assert(holds_depth(rig, 3) == (fades[i] == 1));
    }
    ck_assert_int_eq(spy.links, 0);
    rig_close(rig);
}
END_TEST

START_TEST(solid_texels_hide_and_soft_ones_blend)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {textured(rig, "", hole_soft_solid, fading),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(1, 0, 0, 0.5f))};
    things[1].quad.tint[1] = 1;
    const float *picture = rig_draw(rig, _i, things, 2);
    assert_rgb(texel_at(rig, picture, 0), 0.5f, 0.5f, 0);
    ck_assert_float_eq_tol(*texel_at(rig, picture, 2), 0.75f, 2 / 255.0f);
    assert_rgb(texel_at(rig, picture, 3), 1, 0, 0);
    rig_close(rig);
}
END_TEST

static const char flat_shader[] =
    "fragment { uniform vec4 tint; out vec4 color; void main() { color = tint; } }";

static oit_material *flat(Rig *rig, const char *keys, const char *tint)
{
    return rig_load(
        rig, format_text("material { %s parameters : { tint : %s } } %s", keys, tint, flat_shader));
}

START_TEST(a_material_can_stay_out_of_the_accumulation)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    things[1].material = flat(rig, "oit : false,", "[0, 0, 0, 0]");
    const oitc_material *compiled = rig->results[rig->result_count - 1]->materials;
    ck_assert_str_eq(compiled->class_name, "direct");
    assert_contains(compiled->reasons[0], "oit");
    /* It comes after the resolve, so it lies over the nearer pane. */
    assert_rgba(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.25f, 0, 0.5f, 0.75f);
    ck_assert_int_eq(oit_get_status(rig->oit)->materials_drawn_after, 1);
    things[1].material = flat(rig, "blending : multiply, oit : false,", "[0, 0, 0, 0]");
    memcpy(things[1].quad.tint, RGBA(0.5f, 1, 1, 1), sizeof(float[4]));
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0.25f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(a_prepass_kept_out_still_hides_and_blends)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {textured(rig, "oit : false,", hole_soft_solid, fading),
                      rig_sheet(rig, PANE_ALPHA, 1, RGBA(0, 0, 1, 0.5f))};
    const float *picture = rig_draw(rig, _i, things, 1);
    assert_rgb(texel_at(rig, picture, 2), 0.5f, 0, 0);
    ck_assert_int_eq(oit_get_status(rig->oit)->frames_accumulated, 0);
    assert_rgb(texel_at(rig, rig_draw(rig, _i, things, 2), 3), 0.5f, 0, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(a_picking_pass_reads_back_what_it_wrote)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(7, 7, 7, 0.25f));
    rig_draw(rig, OIT_SLICED, &thing, 1);
    ck_assert(oit_bind_plain(rig->oit, thing.material));
    rig_draw_quad(rig, thing.material, &thing.quad);
    check_color(rig_centre(rig, rig_read(rig)), thing.quad.tint, 4, 0, __LINE__);
    ck_assert(!oit_bind_depth(rig->oit, thing.material));
    rig_close(rig);
}
END_TEST

START_TEST(back_faces_are_culled_unless_double_sided)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    things[0].material = flat(rig, "", "[0, 0, 0, 0]");
    things[0].quad.u[0] *= -1;
    things[1].quad.u[0] *= -1;
    assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 2)), 0, 0, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(parameters_keep_the_promises_that_the_class_rests_on)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(9, NAN, -1, 0.7f));
    thing.material = flat(rig, "", "{ value : [0.5, 0.5, 0.5, 0.5], range : [0.25, 0.5] }");
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.25f, 0.125f, 0.125f);
    thing.material = flat(rig, "", "{ value : [0, 1, 0, 0.5], fixed : true }");
    ck_assert(!oit_set(thing.material, oit_slot(thing.material, "tint"), thing.quad.tint));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0, 0.5f, 0);
    ck_assert_int_eq(oit_slot(thing.material, "absent"), -1);
    ck_assert_int_eq(oit_locations(thing.material)[-1], -1);
    rig_close(rig);
}
END_TEST

START_TEST(parameters_of_every_type_arrive)
{
    Rig *rig = rig_open((RigDesc){0});
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    thing.material = rig_load(rig, "material { parameters : { on : true, steps : [1, -2], mask : "
                                   "3, skew : [0, 0, 0, 0, 0, 0.5], list : [1, 2, 3] } }\n"
                                   "fragment { uniform bool on; uniform ivec2 steps; uniform uint "
                                   "mask; uniform mat2x3 skew; uniform float list[3];\n"
                                   "out vec4 color; void main() { color = vec4(steps.y, mask, "
                                   "list[2], on ? skew[1].z : 0.0); } }");
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), -1, 1.5f, 1.5f);
    ck_assert(oit_set(thing.material, oit_slot(thing.material, "list"), (const float[]){0, 0, 1}));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), -1, 1.5f, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(clones_share_programs_but_not_parameters)
{
    Rig *rig = rig_open((RigDesc){.oit.get_proc = spy_get_proc});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 0.5f)),
                      rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 0, 1, 0.5f))};
    spy.links = 0;
    things[1].material = oit_clone(things[0].material);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.5f, 0, 0.25f);
    oit_unload(things[0].material);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things + 1, 1)), 0, 0, 0.5f);
    ck_assert_int_eq(spy.links, 0);
    rig_close(rig);
}
END_TEST

START_TEST(options_and_bindings_are_chosen_at_load)
{
    static const oit_binding bindings[] = {{"base", 5}, {"Light", 3}, {"a_position", 7}};
    Rig *rig = rig_open((RigDesc){0});
    const oit_material_desc *desc =
        rig_compile(rig, "material { options : [BLUE] }\n"
                         "fragment { uniform sampler2D base; uniform Light { vec4 light; }; out "
                         "vec4 color; void main() {\n"
                         "color = light * texture(base, vec2(0));\n#ifdef BLUE\ncolor = "
                         "color.bgra;\n#endif\n} }")
            ->desc;
    Thing thing = rig_sheet(rig, PANE_ALPHA, 2, RGBA(0));
    thing.material = oit_load_with(
        rig->oit, desc, &(oit_load_desc){.options = 1, .bindings = bindings, .binding_count = 3});
    glVertexAttribPointer(7, 3, GL_FLOAT, GL_FALSE, 32, NULL);
    glEnableVertexAttribArray(7);
    glDisableVertexAttribArray(0);
    glActiveTexture(GL_TEXTURE5);
    rig_texture(1, 1, hole_solid + 8);
    GLuint block;
    glGenBuffers(1, &block);
    glBindBufferBase(GL_UNIFORM_BUFFER, 3, block);
    glBufferData(GL_UNIFORM_BUFFER, 16, RGBA(1, 1, 1, 0.5f), GL_STATIC_DRAW);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0, 0, 0.5f);
    ck_assert_ptr_null(oit_load_with(rig->oit, desc, &(oit_load_desc){.options = 2}));
    ck_assert_int_eq(rig->events[OIT_ERROR_NO_SHADERS], 1);
    rig_close(rig);
}
END_TEST

START_TEST(points_keep_their_size_at_half_resolution)
{
    Rig *rig = rig_open((RigDesc){0});
    oit_material *points = rig_load(
        rig, "vertex { void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 20.0; } }\n"
             "fragment { out vec4 color; void main() { color = vec4(0.5); } }");
    rig_clear(rig);
    oit_begin(rig->oit, &(oit_frame){.framebuffer = rig->framebuffer, .technique = _i});
    while (oit_next_pass(rig->oit))
        if (oit_bind(rig->oit, points))
            glDrawArrays(GL_POINTS, 0, 1);
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 32 + 7, 24), 0.25f, 0.25f, 0.25f);
    assert_rgb(rig_pixel(rig, picture, 32 + 13, 24), 0, 0, 0);
    oit_bind_plain(rig->oit, points);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_rgb(rig_pixel(rig, rig_read(rig), 32 + 7, 24), 0.5f, 0.5f, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(output_of_another_version_is_refused_by_name)
{
    Rig *rig = rig_open((RigDesc){0});
    /* Nothing but the first member may be read: the rest of the layout could differ. */
    const oit_material_desc desc = {.version = "9.8.7", .shader_count = 1 << 30};
    ck_assert_ptr_null(oit_load(rig->oit, &desc));
    ck_assert_int_eq(oit_get_status(rig->oit)->last_event, OIT_ERROR_VERSION);
    assert_contains(rig->messages, "9.8.7");
    assert_contains(rig->messages, OIT_VERSION);
    rig_close(rig);
}
END_TEST

START_TEST(a_shader_that_the_driver_refuses_is_reported)
{
    static const char *const broken[] = {"not glsl", NULL};
    Rig *rig = rig_open((RigDesc){0});
    oit_material_desc desc = *rig_compile(rig, flat_shader)->desc;
    oit_shaders shaders = *desc.shaders;
    shaders.fragment.body = broken;
    desc.shaders = &shaders;
    ck_assert_ptr_null(oit_load(rig->oit, &desc));
    ck_assert_int_eq(rig->events[OIT_ERROR_LINK], 1);
    assert_contains(rig->messages, "syntax error");
    ck_assert_int_eq(oit_get_status(rig->oit)->materials_loaded, 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, a_low_cutoff_keeps_a_faint_texel);
    add_technique_test(tests, a_cutout_fades_with_no_compile);
    add_technique_test(tests, solid_texels_hide_and_soft_ones_blend);
    add_technique_test(tests, a_material_can_stay_out_of_the_accumulation);
    add_technique_test(tests, a_prepass_kept_out_still_hides_and_blends);
    add_technique_test(tests, back_faces_are_culled_unless_double_sided);
    add_technique_test(tests, points_keep_their_size_at_half_resolution);
    tcase_add_test(tests, a_picking_pass_reads_back_what_it_wrote);
    tcase_add_test(tests, parameters_keep_the_promises_that_the_class_rests_on);
    tcase_add_test(tests, parameters_of_every_type_arrive);
    tcase_add_test(tests, clones_share_programs_but_not_parameters);
    tcase_add_test(tests, options_and_bindings_are_chosen_at_load);
    tcase_add_test(tests, output_of_another_version_is_refused_by_name);
    tcase_add_test(tests, a_shader_that_the_driver_refuses_is_reported);
}

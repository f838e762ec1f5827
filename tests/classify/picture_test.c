/* Models, faded and re-planned materials on real GL. */
#include "compile.h"
#include "fixture.h"
#include "oit_census.h"
#include "png.h"

/* A quad 3 away that fills the view's height, in front of a blue pane at 0.5 over black. */
static const float *draw_over_pane(Rig *rig, oit_technique technique, oit_material *material)
{
    Thing things[] = {{material, {.centre = {0, 0, -3}, .u = {1.3f}, .v = {0, 1.3f}}},
                      rig_sheet(rig, PANE_ALPHA, 5, RGBA(0, 0, 1, 0.5f))};
    for (int i = 0; i < 4; i++)
        rig->background[i] = (float)(i == 3);
    return rig_draw(rig, technique, things, COUNT_OF(things));
}

static oit_material *load_model(Rig *rig, const oitc_result *result, GLuint base_color)
{
    oit_material *material = oit_load(rig->oit, first_material(result)->desc);
    ck_assert_ptr_nonnull(material);
    oit_set_texture(material, oit_slot(material, "baseColorTexture"), base_color);
    return material;
}

static oit_material *load_fading(Rig *rig, const oitc_result *result)
{
    const oit_material_desc *desc = first_material(result)->desc;
    ck_assert_str_eq(desc->options[0], "FADE");
    return oit_load_with(rig->oit, desc, &(oit_load_desc){.options = 1});
}

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"

START_TEST(an_opaque_model_ignores_the_holes_in_its_texture)
{
    write_stock_images();
    const oitc_result *result = compile_model(
        ONE_TEXTURE("empty.png") "'materials':[{" UNLIT ", 'alphaMode':'OPAQUE',"
                                 "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    assert_class(first_material(result), "opaque");
    assert_contains(all_diagnostics(result), "note: 'model_0' is declared opaque");
    assert_contains(all_diagnostics(result), "empty.png: 100% holes");
    Rig *rig = rig_open((RigDesc){0});
    oit_material *material =
        load_model(rig, result, rig_texture(1, 1, (unsigned char[]){255, 0, 0, 0}));
    assert_rgba(rig_centre(rig, draw_over_pane(rig, (oit_technique)_i, material)), 1, 0, 0, 1);
    rig_close(rig);
}
END_TEST

/* With the lights off, only the pane shows: less the 4% that the glass reflects, times its tint. */
START_TEST(a_masked_model_with_transmission_shows_what_is_behind)
{
    static const struct {
        const char *factor;
        float blue;
    } cases[] = {{"1, 1, 1, 1", 0.48f}, {"0.1, 0.1, 0.5, 1", 0.24f}, {"1, 1, 1, 0.2", 0.5f}};
    /* The rig sets no u_resolution, so it is made a parameter. */
    write_text("size.lua", "rule('size', function(m) return m.separator and "
                           "{ parameters = { u_resolution = { 64, 48 } } } end)");
    Rig *rig = rig_open((RigDesc){0});
    for (int i = 0; i < COUNT_OF(cases); i++) {
        compile_model(
            format_text("'materials':[{'alphaMode':'MASK', 'pbrMetallicRoughness':{"
                        "'metallicFactor':0, 'roughnessFactor':%d, 'baseColorFactor':[%s]},"
                        "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}}]",
                        i % 2, cases[i].factor));
        const oitc_result *result =
            compile_desc((oitc_desc){.path = "model.gltf",
                                     .rule_files = (const char *[]){"size.lua"},
                                     .rule_file_count = 1});
        assert_class(first_material(result), "oit");
        oit_material *glass = load_model(rig, result, 0);
        static const char *const lights[] = {"sunColor", "skyColor", "groundColor"};
        for (int j = 0; j < COUNT_OF(lights); j++)
            ck_assert(oit_set(glass, oit_slot(glass, lights[j]), (float[3]){0}));
        assert_rgb(rig_centre(rig, draw_over_pane(rig, (oit_technique)_i, glass)), 0, 0,
                   cases[i].blue);
    }
    rig_close(rig);
}
END_TEST

/* A red texel of alpha 0.4, and how much of what is behind it hides before it fades. */
START_TEST(a_loaded_model_fades)
{
    static const struct {
        const char *mode;
        float cover;
    } cases[] = {{"'OPAQUE'", 1},
                 {"'MASK', 'alphaCutoff':0.3", 1},
                 {"'MASK', 'alphaCutoff':0.6", 0},
                 {"'BLEND'", 0.4f}};
    static const float fades[] = {1, 0.5f, 0.1f, 0, 1};
    write_alphas("red.png", 1, 1, (unsigned char[]){102});
    Rig *rig = rig_open((RigDesc){0});
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const oitc_result *result = compile_model(format_text(
            ONE_TEXTURE("red.png") "'materials':[{" UNLIT ", 'alphaMode':%s,"
                                   "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]",
            cases[i].mode));
        oit_material *material = load_fading(rig, result);
        oit_set_texture(material, oit_slot(material, "baseColorTexture"),
                        rig_texture(1, 1, (unsigned char[]){255, 0, 0, 102}));
        for (int j = 0; j < COUNT_OF(fades); j++) {
            float cover = cases[i].cover * fades[j];
            ck_assert(oit_set(material, oit_slot(material, "fade"), &fades[j]));
            assert_rgb(rig_centre(rig, draw_over_pane(rig, (oit_technique)_i, material)), cover, 0,
                       0.5f * (1 - cover));
        }
    }
    rig_close(rig);
}
END_TEST

START_TEST(a_faded_model_lies_between_itself_and_what_is_behind)
{
    static const char *const materials[] = {
        "'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,0.2]}",
        "'pbrMetallicRoughness':{'metallicFactor':0},"
        "'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}"};
    Rig *rig = rig_open((RigDesc){0});
    const oitc_result *result = compile_model(format_text("'materials':[{%s}]", materials[_i]));
    const float *whole =
        rig_centre(rig, draw_over_pane(rig, OIT_SLICED, load_model(rig, result, 0)));
    oit_material *fading = load_fading(rig, result);
    ck_assert(oit_set(fading, oit_slot(fading, "fade"), &(float){0.25f}));
    ck_assert_float_gt(whole[0], 0.1f);
    assert_rgb(rig_centre(rig, draw_over_pane(rig, OIT_SLICED, fading)), 0.25f * whole[0],
               0.25f * whole[1], 0.25f * whole[2] + 0.75f * 0.5f);
    rig_close(rig);
}
END_TEST

/* Both describe a rough red plastic, which reflects 4% head on. */
START_TEST(specular_glossiness_draws_as_its_metallic_twin)
{
    static const char *const materials[] = {
        "'pbrMetallicRoughness':{'baseColorFactor':[0.48,0,0,0.3], 'metallicFactor':0,"
        "'roughnessFactor':0.75}",
        "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.5,0,0,0.3],"
        "'specularFactor':[0.04,0.04,0.04], 'glossinessFactor':0.25}}"};
    Rig *rig = rig_open((RigDesc){0});
    const float *pictures[2];
    for (int i = 0; i < 2; i++) {
        const oitc_result *result =
            compile_model(format_text("'materials':[{'alphaMode':'BLEND', %s}]", materials[i]));
        pictures[i] = draw_over_pane(rig, OIT_SORTED, load_model(rig, result, 0));
    }
    ck_assert_float_lt(rig_difference(rig, pictures[0], pictures[1]), 1e-4f);
    ck_assert_float_eq_tol(rig_centre(rig, pictures[1])[2], 0.7f * 0.5f, 0.02f);
    rig_close(rig);
}
END_TEST

/* A quarter turn takes (u, v) to (v, -u); with the offset, the quad's corner at v = 1 and u = 0
 * shows the image's at u = 1 and v = 1. */
START_TEST(a_texture_transform_turns_and_shifts)
{
    write_stock_images();
    const oitc_result *result = compile_model(ONE_TEXTURE(
        "solid.png") "'materials':[{" UNLIT ", 'pbrMetallicRoughness':{"
                     "'baseColorTexture':{'index':0, 'extensions':{"
                     "'KHR_texture_transform':{'rotation':1.5707963, 'offset':[0, 1]}}}}}]");
    const unsigned char texels[] = {255, 0, 0,   255, 0,   255, 0, 255,
                                    0,   0, 255, 255, 255, 255, 0, 255};
    Rig *rig = rig_open((RigDesc){0});
    const float *picture =
        draw_over_pane(rig, OIT_SORTED, load_model(rig, result, rig_texture(2, 2, texels)));
    assert_rgb(rig_pixel(rig, picture, 22, 36), 1, 1, 0);
    assert_rgb(rig_pixel(rig, picture, 42, 12), 1, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(atlas_slots_are_replanned_with_no_compile)
{
    static const unsigned char atlas[] = {255, 0, 0, 255, 255, 0, 0, 0,
                                          255, 0, 0, 102, 255, 0, 0, 255};
    static const struct {
        int x, width;
        oit_class expected;
    } slots[] = {{0, 1, OIT_CLASS_OPAQUE},  {2, 1, OIT_CLASS_OIT},    {0, 2, OIT_CLASS_CUTOUT},
                 {2, 2, OIT_CLASS_PREPASS}, {1, 1, OIT_CLASS_CUTOUT}, {3, 1, OIT_CLASS_OPAQUE}};
    Rig *rig = rig_open((RigDesc){0});
    rig_pane(rig, PANE_ALPHA);
    oit_material *block = rig_load(
        rig, material_text("parameters : { base : { dynamic : true, filter : nearest }, fade : 0 }",
                           "colour = texture(base, vec2(fade, 0.5));"));
    oit_set_texture(block, oit_slot(block, "base"), rig_texture(4, 1, atlas));
    draw_over_pane(rig, (oit_technique)_i, block);
    /* GL gives out names in order, so the next one shows whether any program was made. */
    GLuint before = glCreateProgram();
    oit_material *slot = oit_clone(block);
    for (int i = 0; i < COUNT_OF(slots); i++) {
        oit_census census = {0};
        ck_assert(oit_census_add(
            &census, &(oit_pixels){atlas, 4, 1, 0, {slots[i].x, 0, slots[i].width, 1}}));
        ck_assert_int_eq(oit_replan(slot, oit_census_kinds(&census, 0)), slots[i].expected);
        for (int x = slots[i].x; x < slots[i].x + slots[i].width; x++) {
            float u = ((float)x + 0.5f) / 4, alpha = (float)atlas[4 * x + 3] / 255;
            oit_set(slot, oit_slot(slot, "fade"), &u);
            assert_rgb(rig_centre(rig, draw_over_pane(rig, (oit_technique)_i, slot)), alpha, 0,
                       0.5f * (1 - alpha));
        }
    }
    ck_assert_int_eq(oit_class_of(block), OIT_CLASS_PREPASS);
    ck_assert_uint_eq(glCreateProgram(), before + 1);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, an_opaque_model_ignores_the_holes_in_its_texture);
    /* Weighted blending only approximates two layers. */
    static const oit_technique precise[] = {OIT_EXACT, OIT_SLICED, OIT_SORTED};
    for (int i = 0; i < COUNT_OF(precise); i++) {
        int technique = (int)precise[i];
        tcase_add_loop_test(tests, a_masked_model_with_transmission_shows_what_is_behind, technique,
                            technique + 1);
        tcase_add_loop_test(tests, atlas_slots_are_replanned_with_no_compile, technique,
                            technique + 1);
        tcase_add_loop_test(tests, a_loaded_model_fades, technique, technique + 1);
    }
    tcase_add_loop_test(tests, a_faded_model_lies_between_itself_and_what_is_behind, 0, 2);
    tcase_add_test(tests, specular_glossiness_draws_as_its_metallic_twin);
    tcase_add_test(tests, a_texture_transform_turns_and_shifts);
}

/* Reading glTF: containers, images, names, classes and errors. */
#include "compile.h"
#include "png.h"

#include <string.h>

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"
#define BLENDED_TEXTURE                                                                            \
    "'textures':[{'source':0}], 'materials':[{'alphaMode':'BLEND'," TEXTURED "}]"
#define GLOSSY(members) "'extensions':{'KHR_materials_pbrSpecularGlossiness':{" members "}}"
#define MESH(attributes, more)                                                                     \
    "'meshes':[{'primitives':[{'attributes':{" attributes "}" more "}]}],"

static const char *const classes[][2] = {
    {"opaque", "'materials':[{}]"},
    {"opaque", "'materials':[{'alphaMode':'BLEND'}]"},
    {"cutout", "'materials':[{'alphaMode':'MASK'}]"},
    {"oit",
     "'materials':[{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.5]}}]"},
    {"prepass", "'images':[{'uri':'holes.png'}]," BLENDED_TEXTURE},
    {"cutout", ONE_TEXTURE("holes.png") "'materials':[{'alphaMode':'BLEND'," TEXTURED "}]"},
    {"prepass", "'images':[{'uri':'holes.png'}], 'textures':[{'source':0,'sampler':0}],"
                "'samplers':[{'minFilter':9984,'magFilter':9728}],"
                "'materials':[{'alphaMode':'BLEND'," TEXTURED "}]"},
    {"oit", "'extensionsRequired':['KHR_materials_pbrSpecularGlossiness'],"
            "'materials':[{'alphaMode':'BLEND'," GLOSSY("'diffuseFactor':[0,1,0,0.3]") "}]"},
    {"oit", "'materials':[{'alphaMode':'BLEND', 'pbrMetallicRoughness':{}," GLOSSY(
                "'diffuseFactor':[0,1,0,0.3]") "}]"},
    {"prepass", ONE_TEXTURE("mixed.png") "'materials':[{'alphaMode':'BLEND'," GLOSSY(
                    "'diffuseTexture':{'index':0}") "}]"},
    {"opaque", ONE_TEXTURE("mixed.png") "'materials':[{'alphaMode':'BLEND'," GLOSSY(
                   "'specularGlossinessTexture':{'index':0}") "}]"},
    {"prepass", "'images':[{'uri':'mixed.png'}]," BLENDED_TEXTURE},
    {"opaque", "'accessors':[{'type':'VEC3'}]," MESH(
                   "'COLOR_0':0", ",'material':0") "'materials':[{'alphaMode':'BLEND'}]"},
    {"oit", "'accessors':[{'type':'VEC4'}]," MESH(
                "'COLOR_0':0", ",'material':0") "'materials':[{'alphaMode':'BLEND'}]"},
    {"oit",
     "'materials':[{'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}}]"},
    {"opaque", "'materials':[{'extensions':{'KHR_materials_transmission':{}}}]"},
};

START_TEST(a_material_gets_its_class)
{
    write_stock_images();
    assert_class(first_material(compile_model(classes[_i][1])), classes[_i][0]);
}
END_TEST

START_TEST(every_texture_and_key_is_carried_over)
{
    write_stock_images();
    compile_model(
        "'images':[{'uri':'holes.png'}], 'samplers':[{'wrapS':33071,'minFilter':9729}],"
        "'textures':[{'source':0,'sampler':0}], 'accessors':[{'type':'VEC4'}]," MESH(
            "'COLOR_0':0",
            ",'material':0") "'materials':[{'alphaMode':'MASK', 'alphaCutoff':0.25, "
                             "'doubleSided':true,"
                             "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},"
                             "  'metallicRoughnessTexture':{'index':0,'texCoord':1}},"
                             "'normalTexture':{'index':0,'texCoord':2,'scale':2}, "
                             "'emissiveTexture':{'index':0},"
                             "'occlusionTexture':{'index':0,'extensions':{'KHR_texture_transform':{"
                             "'texCoord':3}}}},"
                             "{'alphaMode':'BLEND'," TEXTURED
                             ", 'extensions':{'KHR_materials_transmission':"
                             "  {'transmissionFactor':1,'transmissionTexture':{'index':0}}}}]");
    const oitc_material *material = first_material(
        compile_desc((oitc_desc){.path = "model.gltf", .targets = (1u << OIT_TARGET_COUNT) - 1}));
    ck_assert(material->desc->double_sided);
    ck_assert_float_eq(material->desc->shaders->cutoff, 0.25f);
    ck_assert_int_eq(material->desc->attribute_count, 7);
    ck_assert_int_eq(material->image_count, 5);
    for (int i = 0; i < material->image_count; i++) {
        const oit_uniform *uniform = &material->desc->uniforms[material->images[i].slot];
        bool is_colour = strstr("baseColorTexture emissiveTexture", uniform->name);
        ck_assert(uniform->texture->srgb == is_colour);
        ck_assert_uint_eq(uniform->texture->wrap_s, 33071);
        ck_assert_uint_eq(uniform->texture->min_filter, 9729);
    }
    ck_assert(!material[1].desc->separator);
    ck_assert(first_material(compile_desc((oitc_desc){.path = "model.gltf"}))[1].desc->separator);
}
END_TEST

static const char *const losses[][2] = {
    {"'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.3]}}]",
     "note: this material's alphaMode is OPAQUE, which ignores its alpha of 0.3"},
    {"'materials':[{'extensions':{'KHR_materials_common':{'values':{'transparency':0.3}}}}]",
     "warning: KHR_materials_common is not read"},
    {"'materials':[{'extensions':{'KHR_materials_unlit':{},"
     "'KHR_materials_transmission':{'transmissionFactor':1}}}]",
     "warning: this material is unlit, so its transmission is lost"},
    {"'extensionsUsed':['KHR_animation_pointer'], 'materials':[{}]", "the option FADE"},
};

START_TEST(opacity_that_is_not_drawn_is_told_of)
{
    const oitc_result *result = compile_model(losses[_i][0]);
    ck_assert(result->ok);
    assert_contains(all_diagnostics(result), losses[_i][1]);
}
END_TEST

START_TEST(rules_do_not_see_the_fading_combination)
{
    compile_model("'materials':[{}]");
    write_text("own.frag",
               "uniform vec4 baseColorFactor; uniform vec3 emissiveFactor, sunDirection,"
               "sunColor, skyColor, groundColor; uniform float metallicFactor,"
               "roughnessFactor; out vec4 c; void main() { c = baseColorFactor; }");
    write_text("rules.lua", format_text("rule('r', function(m)\n"
                                        "assert(m.class == 'opaque' and not m.parameters.fade)\n"
                                        "return { %s } end)",
                                        _i ? "fragment = 'own.frag'" : ""));
    const oitc_material *material = first_material(compile_desc((oitc_desc){
        .path = "model.gltf", .rule_files = (const char *[]){"rules.lua"}, .rule_file_count = 1}));
    ck_assert_int_eq(material->desc->shaders[0].material_class, OIT_CLASS_OPAQUE);
    ck_assert_int_eq(material->desc->shaders[1].material_class,
                     _i ? OIT_CLASS_OPAQUE : OIT_CLASS_PREPASS);
}
END_TEST

START_TEST(a_rules_vertex_shader_still_fades)
{
    compile_model("'materials':[{'extensions':{'KHR_materials_unlit':{}}}]");
    write_text("own.vert", "void main() { gl_Position = vec4(0); }");
    write_text("rules.lua", "rule('r', function(m) return { vertex = 'own.vert' } end)");
    const oitc_material *material = first_material(compile_desc((oitc_desc){
        .path = "model.gltf", .rule_files = (const char *[]){"rules.lua"}, .rule_file_count = 1}));
    ck_assert_int_eq(material->desc->shaders[1].material_class, OIT_CLASS_PREPASS);
    assert_lacks(material->desc->shaders[0].fragment.body[0], "fade");
    assert_contains(material->desc->shaders[1].fragment.body[0], "uniform float fade;");
}
END_TEST

START_TEST(materials_share_only_the_shaders_that_are_the_same)
{
    write_stock_images();
    const oitc_result *result =
        compile_model(ONE_TEXTURE("solid.png") "'materials':[{'emissiveTexture':{'index':0}},"
                                               "{'emissiveTexture':{'index':0,'texCoord':1}}, "
                                               "{'emissiveTexture':{'index':0}}]");
    const char *const lookups[] = {"v_uv0)", "v_uv1)", "v_uv0)"};
    ck_assert_int_eq(result->material_count, COUNT_OF(lookups));
    for (int i = 0; i < COUNT_OF(lookups); i++) {
        const oit_material_desc *desc = result->materials[i].desc;
        assert_contains(desc->shaders[1].fragment.body[0], lookups[i]);
        assert_lacks(desc->shaders[0].fragment.body[0], "fade");
        ck_assert_int_eq(desc->uniform_count, result->materials[0].desc->uniform_count);
    }
}
END_TEST

START_TEST(names_are_distinct_and_safe)
{
    const oitc_result *result = compile_model(
        MESH("", "") "'materials':[{'name':'Leaf'}, {}, {'name':'leaf'}, {'name':'leaf_2'},"
                     "{'name':'../up'}, {'name':'oit'}, {'name':'Caf\\u00e9 1'}]");
    const char *const names[] = {"Leaf",  "model_1",      "leaf_2_2",      "leaf_2",
                                 "_._up", "material_oit", "Caf\xC3\xA9 1", "model_default"};
    ck_assert_int_eq(result->material_count, COUNT_OF(names));
    for (int i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(result->materials[i].name, names[i]);
}
END_TEST

static void write_glb(const char *json, oitc_bytes binary)
{
    static unsigned char file[4096];
    uint32_t json_size = (uint32_t)(strlen(json) + 3) & ~3u;
    uint32_t words[] = {0x46546C67, 2,          28 + json_size + (uint32_t)binary.size,
                        json_size,  0x4E4F534A, (uint32_t)binary.size,
                        0x004E4942};
    memset(file, ' ', sizeof file);
    for (size_t i = 0; i < sizeof words; i++)
        file[i + (i >= 20 ? json_size : 0)] = (unsigned char)(words[i / 4] >> (8 * (i % 4)));
    for (size_t i = 0; json[i]; i++)
        file[20 + i] = (unsigned char)json[i];
    memcpy(file + 28 + json_size, binary.data, binary.size);
    write_bytes("model.glb", file, words[2]);
}

static void check_embedded(const oitc_result *result, oitc_bytes png)
{
    const oitc_material *material = first_material(result);
    assert_class(material, "prepass");
    ck_assert_ptr_null(material->images->path);
    ck_assert_uint_eq(material->images->bytes.size, png.size);
    ck_assert_mem_eq(material->images->bytes.data, png.data, png.size);
}

START_TEST(images_come_from_files_uris_and_buffers)
{
    write_stock_images();
    oitc_bytes png;
    png.data = read_bytes("mixed.png", &png.size);
    write_bytes("my maps/\xC3\xA9.png", png.data, png.size);
    assert_class(
        first_material(compile_model("'images':[{'uri':'my%20maps/%C3%A9.png'}]," BLENDED_TEXTURE)),
        "prepass");
    const char *base64 = expect_status(run("base64", "-w0", "mixed.png"), 0).output;
    check_embedded(compile_model(format_text(
                       "'images':[{'uri':'data:image/png;base64,%s'}]," BLENDED_TEXTURE, base64)),
                   png);
    const char *in_view = format_text("'bufferViews':[{'buffer':0,'byteLength':%zu}],"
                                      "'images':[{'bufferView':0}]," BLENDED_TEXTURE,
                                      png.size);
    check_embedded(compile_model(format_text("'buffers':[{'uri':'mixed.png'}],%s", in_view)), png);
    ck_assert(!compile_model(format_text("'buffers':[{}],%s", in_view))->ok);
    write_glb(read_text("model.gltf"), png);
    check_embedded(compile_desc((oitc_desc){.path = "model.glb"}), png);
    write_bytes("model.glb", read_text("model.glb"), 100);
    assert_contains(all_diagnostics(compile_desc((oitc_desc){.path = "model.glb"})), "cut short");
}
END_TEST

static const char *const errors[][2] = {
    {"'materials':[{},]", "model.gltf:2:17: error: this is not valid JSON"},
    {"'materials':[{'name':'a\\'b'},\n  {'doubleSided':1}]",
     "model.gltf:3:18: error: materials[1].doubleSided must be true or false"},
    {"'materials':[{'alphaMode':'GLASS'}]", "'alphaMode' must be OPAQUE, MASK or BLEND"},
    {"'materials':[{'emissiveFactor':[1,1,1,1]}]", "must be a list of 3 numbers"},
    {"'materials':[{'alphaCutoff':1e999}]", "alphaCutoff must be a number"},
    {"'materials':[{'name':'a','name':'b'}]", "materials[0].name is given twice"},
    {"'materials':[{" TEXTURED "}]", "index is 0, but 'textures' holds 0"},
    {"'extensionsRequired':['EXT_texture_webp']", "requires the extension EXT_texture_webp"},
    {"'images':[{'uri':'absent.png'}]," BLENDED_TEXTURE, "2:11: error: cannot read 'absent.png'"},
    {"'images':[{'uri':'data:image/png;base64,!'}]," BLENDED_TEXTURE, "not base64"},
    {"'images':[{'uri':'scheme://place/a.png'}]," BLENDED_TEXTURE, "not a relative path"},
    {"'images':[{}]," BLENDED_TEXTURE, "needs one of 'uri' and 'bufferView'"},
    {"'buffers':[{'uri':'data:;base64,AAAA'}], 'bufferViews':[{'buffer':0,'byteOffset':2,"
     "'byteLength':2}], 'images':[{'bufferView':0}]," BLENDED_TEXTURE,
     "runs past the 3 bytes"},
    {"'nodes':[{}, {'children':[2]}, {'children':[1]}]", "nodes[1] is its own ancestor"},
};

START_TEST(a_broken_model_gets_a_clear_error)
{
    const oitc_result *result = compile_model(errors[_i][0]);
    ck_assert(!result->ok);
    assert_contains(all_diagnostics(result), errors[_i][1]);
}
END_TEST

/* Assimp's test models, from Debian's assimp-testmodels. These hold a fault on purpose. */
static const char *const broken_folders[] = {
    "/wrongTypes/",  "/SchemaFailures/", "/IndexOutOfRange/",       "/MissingBin/",
    "/NoScene.gltf", "/RecursiveNodes/", "/IncorrectVertexArrays/", "-techniqueWebGL/"};

START_TEST(the_models_of_another_project_compile_or_are_refused)
{
    char *paths = expect_status(run("find", "/usr/share/assimp/models/glTF2", "-name", "*.gltf",
                                    "-o", "-name", "*.glb"),
                                0)
                      .output;
    ck_assert_int_gt(count_text(paths, "\n"), 40);
    for (char *path = strtok(paths, "\n"); path; path = strtok(NULL, "\n")) {
        bool broken = false;
        for (int i = 0; i < COUNT_OF(broken_folders); i++)
            broken |= strstr(path, broken_folders[i]) != NULL;
        const oitc_result *result = compile_desc((oitc_desc){.path = path});
        ck_assert_msg(result->ok != broken, "%s\n%.1000s", path, all_diagnostics(result));
        if (broken)
            ck_assert_int_gt(result->diagnostics[result->diagnostic_count - 1].line, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_material_gets_its_class, 0, COUNT_OF(classes));
    tcase_add_test(tests, every_texture_and_key_is_carried_over);
    tcase_add_loop_test(tests, opacity_that_is_not_drawn_is_told_of, 0, COUNT_OF(losses));
    tcase_add_loop_test(tests, rules_do_not_see_the_fading_combination, 0, 2);
    tcase_add_test(tests, a_rules_vertex_shader_still_fades);
    tcase_add_test(tests, materials_share_only_the_shaders_that_are_the_same);
    tcase_add_test(tests, names_are_distinct_and_safe);
    tcase_add_test(tests, images_come_from_files_uris_and_buffers);
    tcase_add_loop_test(tests, a_broken_model_gets_a_clear_error, 0, COUNT_OF(errors));
    tcase_add_test(tests, the_models_of_another_project_compile_or_are_refused);
}

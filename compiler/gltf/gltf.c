/* A model's version, extensions and list of materials. */
#include "gltf/gltf.h"

#include "gltf/model.h"

#include <ctype.h>
#include <string.h>

enum { LIMIT_MODEL_MATERIALS = 4096 };

/* The later ones leave materials as they are. */
static const char *const known_extensions[] = {"KHR_materials_pbrSpecularGlossiness",
                                               "KHR_materials_unlit",
                                               "KHR_materials_transmission",
                                               "KHR_materials_volume",
                                               "KHR_materials_ior",
                                               "KHR_materials_emissive_strength",
                                               "KHR_texture_transform",
                                               "KHR_materials_variants",
                                               "KHR_draco_mesh_compression",
                                               "KHR_mesh_quantization",
                                               "KHR_lights_punctual",
                                               "EXT_meshopt_compression",
                                               "EXT_mesh_gpu_instancing"};

static bool check_version(const Model *model)
{
    const cJSON *version = json_find(model->root, "asset.version");
    const cJSON *least = json_find(model->root, "asset.minVersion");
    if (!version || !cJSON_IsString(version))
        return report_error(model->session, model_place(model, version ? version : model->root),
                            "this is not glTF 2.0: 'asset.version' must be the string \"2.0\"");
    bool needs_later = least && cJSON_IsString(least) && !string_equals(least->valuestring, "2.0");
    if (string_starts_with(version->valuestring, "2.") && !needs_later)
        return true;
    version = needs_later ? least : version;
    return report_error(model->session, model_place(model, version),
                        "this is glTF %.20s; only 2.0 is read", version->valuestring);
}

static const cJSON *next_unknown_extension(const cJSON *name)
{
    for (; name; name = name->next) {
        bool known = !cJSON_IsString(name);
        for (int i = 0; !known && i < COUNT_OF(known_extensions); i++)
            known = string_equals(name->valuestring, known_extensions[i]);
        if (!known)
            return name;
    }
    return NULL;
}

static void note_ignored_extension(const Model *model, const cJSON *name)
{
    if (strstr(name->valuestring, "_materials_"))
        report(model->session, OITC_NOTE, model_place(model, name),
               "%.100s is ignored; its materials are drawn without it", name->valuestring);
    else if (string_equals(name->valuestring, "KHR_animation_pointer"))
        report(model->session, OITC_NOTE, model_place(model, name),
               "KHR_animation_pointer is ignored; to animate a material's alpha, load it with the "
               "option FADE and set 'fade'");
}

static bool check_extensions(const Model *model)
{
    const cJSON *required = json_find(model->root, "extensionsRequired");
    const cJSON *name = next_unknown_extension(required ? required->child : NULL);
    bool ok = !name;
    for (; name; name = next_unknown_extension(name->next))
        report_error(model->session, model_place(model, name),
                     "the model requires the extension %.100s, which oitc does not support",
                     name->valuestring);
    const cJSON *used = ok ? json_find(model->root, "extensionsUsed") : NULL;
    for (name = used ? used->child : NULL; (name = next_unknown_extension(name)); name = name->next)
        note_ignored_extension(model, name);
    return ok;
}

/* Names are file names, and some file systems ignore letter case. */
static bool claim(Table *taken, const char *name)
{
    char *key = string_copy(taken->arena, name, strlen(name));
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (table_get(taken, key))
        return false;
    table_set(taken, key, key);
    return true;
}

/* The first to have a name keeps it. The rest add their index, and the unnamed start from the
 * model's name, so that several models can share a folder. */
static void name_materials(const Model *model, Materials *materials)
{
    Arena *arena = model->session->arena;
    Table taken = {.arena = arena};
    const char **stems = ARENA_ARRAY(arena, const char *, (size_t)materials->count);
    for (int i = 0; i < materials->count; i++) {
        Material *material = &materials->items[i];
        bool is_default = i == model->items[MATERIALS].count;
        const cJSON *name = is_default ? NULL : json_find(model->items[MATERIALS].items[i], "name");
        bool is_named = name && *name->valuestring;
        if (is_named)
            material->name = material_safe_name(arena, name->valuestring);
        if (!is_named || !claim(&taken, material->name))
            stems[i] = is_default ? string_format(arena, "%.100s_default", material->name)
                                  : string_format(arena, "%.100s_%d", material->name, i);
    }
    for (int i = 0; i < materials->count; i++) {
        for (int attempt = 1; stems[i]; attempt++) {
            const char *name = material_safe_name(
                arena, attempt == 1 ? stems[i] : string_format(arena, "%s_%d", stems[i], attempt));
            materials->items[i].name = name;
            stems[i] = claim(&taken, name) ? NULL : stems[i];
        }
    }
}

static bool read_materials(Model *model, Materials *materials)
{
    Arena *arena = model->session->arena;
    int count = model->items[MATERIALS].count;
    if (count > LIMIT_MODEL_MATERIALS)
        return report_error(model->session, model_place(model, json_find(model->root, "materials")),
                            "%d materials are over the limit of %d in one model", count,
                            LIMIT_MODEL_MATERIALS);
    Usage *usages = ARENA_ARRAY(arena, Usage, (size_t)count + 1);
    if (!model_survey(model, usages))
        return false;
    model->buffers = ARENA_ARRAY(arena, oitc_bytes, (size_t)model->items[BUFFERS].count);
    model->images = ARENA_ARRAY(arena, Frame, (size_t)model->items[IMAGES].count);
    add_stock_shaders(model->session);
    for (int i = 0; i < count + usages[count].used; i++) {
        Material material;
        if (!model_material(model, i < count ? model->items[MATERIALS].items[i] : NULL, usages[i],
                            &material))
            return false;
        ARRAY_PUSH(arena, *materials, material);
    }
    if (materials->count == 0)
        report(model->session, OITC_NOTE, model_place(model, NULL),
               "the model has no materials and no meshes");
    name_materials(model, materials);
    return true;
}

bool gltf_read(Session *session, const char *path, Materials *materials)
{
    Model model = {.session = session, .path = path};
    bool ok = model_parse(&model) && check_version(&model) && check_extensions(&model) &&
              model_check(&model) && read_materials(&model, materials);
    cJSON_Delete(model.root);
    return ok;
}

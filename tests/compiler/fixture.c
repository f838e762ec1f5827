#include "fixture.h"

#include <stdlib.h>
#include <string.h>

const oitc_result *compile(oitc_desc desc)
{
    return keep(oitc_compile(&desc));
}

const oitc_result *compile_text(const char *text)
{
    write_text("test.mat", text);
    return compile((oitc_desc){.path = "test.mat"});
}

const char *diagnostics_of(const oitc_result *result)
{
    const char *text = "";
    for (int i = 0; i < result->diagnostic_count; i++)
        text = format_text("%s%s", text, result->diagnostics[i].text);
    return text;
}

const oitc_material *expect_material(const oitc_result *result)
{
    ck_assert_msg(result->ok && result->material_count == 1, "%.1500s", diagnostics_of(result));
    return result->materials;
}

const char *expect_failure(const oitc_result *result)
{
    ck_assert_msg(!result->ok && result->material_count == 0, "it compiled");
    return diagnostics_of(result);
}

const char *file_text(const oitc_material *material, const char *name)
{
    for (int i = 0; i < material->file_count; i++)
        if (strcmp(material->files[i].name, name) == 0)
            return format_text("%.*s", (int)material->files[i].bytes.size,
                               material->files[i].bytes.data);
    give_up("there is no file %s", name);
}

const cJSON *manifest_of(const oitc_material *material)
{
    cJSON *json = cJSON_ParseWithOpts(file_text(material, format_text("%s.json", material->name)),
                                      NULL, true);
    ck_assert_ptr_nonnull(json);
    return keep(json);
}

const char *glsl_name(const oit_material_desc *desc, const char *name)
{
    for (int i = 0; i < desc->rename_count; i++)
        if (strcmp(desc->renames[i].name, name) == 0)
            return desc->renames[i].glsl_name;
    return name;
}

static const cJSON *json_child(const cJSON *json, const char *key)
{
    if (!cJSON_IsArray(json))
        return cJSON_GetObjectItemCaseSensitive(json, key);
    if (key[0] >= '0' && key[0] <= '9')
        return cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10));
    const cJSON *item = json->child;
    while (item && strcmp(cJSON_GetObjectItem(item, "name")->valuestring, key) != 0)
        item = item->next;
    return item;
}

const char *json_at(const cJSON *json, const char *path)
{
    while (json && *path) {
        size_t size = strcspn(path, "/");
        json = json_child(json, format_text("%.*s", (int)size, path));
        path += size + (path[size] == '/');
    }
    return json ? keep(cJSON_PrintUnformatted(json)) : "absent";
}

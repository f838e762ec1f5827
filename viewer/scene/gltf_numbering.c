#include "scene/gltf_numbering.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char name_prefix[] = "oitc_", rgb_suffix[] = "_rgb";

/* A .glb starts with five words: magic, version, its length, the JSON's length, and "JSON". */
enum { GLB_LENGTH = 8, GLB_JSON_LENGTH = 12, GLB_HEADER_BYTES = 20 };

static size_t read_word(const char *bytes)
{
    size_t word = 0;
    for (int i = 0; i < 4; i++)
        word |= (size_t)(unsigned char)bytes[i] << 8 * i;
    return word;
}

static void write_word(char *bytes, size_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (char)(word >> 8 * i & 0xFF);
}

static void unescape_buffer_uris(Arena *arena, const cJSON *root)
{
    const cJSON *buffer = NULL;
    cJSON_ArrayForEach(buffer, cJSON_GetObjectItemCaseSensitive(root, "buffers"))
    {
        cJSON *uri = cJSON_GetObjectItemCaseSensitive(buffer, "uri");
        if (cJSON_IsString(uri))
            cJSON_SetValuestring(uri, path_from_uri(arena, uri->valuestring));
    }
}

/* Of `count` materials and as many twins, gives the twin to each primitive whose colours are RGB.
 */
static void mark_rgb_primitives(Arena *arena, const cJSON *root, int count)
{
    const cJSON *accessors = cJSON_GetObjectItemCaseSensitive(root, "accessors"), *item = NULL;
    ARRAY(bool) is_rgb = {0};
    cJSON_ArrayForEach(item, accessors)
    {
        const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "type"));
        ARRAY_PUSH(arena, is_rgb, type && string_equals(type, "VEC3"));
    }
    const cJSON *mesh = NULL;
    cJSON_ArrayForEach(mesh, cJSON_GetObjectItemCaseSensitive(root, "meshes"))
    {
        cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(mesh, "primitives"))
        {
            const cJSON *attributes = cJSON_GetObjectItemCaseSensitive(item, "attributes");
            double colours =
                cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(attributes, "COLOR_0"));
            cJSON *material = cJSON_GetObjectItemCaseSensitive(item, "material");
            if (cJSON_IsNumber(material) && colours >= 0 && colours < is_rgb.count &&
                is_rgb.items[(int)colours])
                cJSON_SetNumberHelper(material, material->valuedouble + count);
        }
    }
}

static char *renumbered_json(Arena *arena, const char *json, size_t size)
{
    cJSON *root = cJSON_ParseWithLength(json, size);
    cJSON *materials = cJSON_GetObjectItemCaseSensitive(root, "materials");
    if (cJSON_IsArray(materials)) {
        cJSON *numbered = cJSON_CreateArray();
        int count = cJSON_GetArraySize(materials);
        for (int i = 0; i < 2 * count; i++) {
            cJSON *material = cJSON_CreateObject();
            cJSON_AddStringToObject(material, "name",
                                    string_format(arena, "%s%d%s", name_prefix, i % count,
                                                  i < count ? "" : rgb_suffix));
            cJSON_AddItemToArray(numbered, material);
        }
        cJSON_ReplaceItemInObjectCaseSensitive(root, "materials", numbered);
        mark_rgb_primitives(arena, root, count);
    }
    unescape_buffer_uris(arena, root);
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    if (text)
        arena_adopt(arena, text);
    return text;
}

oitc_bytes gltf_number_materials(Arena *arena, oitc_bytes file)
{
    bool binary = file.size >= GLB_HEADER_BYTES && memcmp(file.data, "glTF", 4) == 0;
    size_t start = binary ? GLB_HEADER_BYTES : 0;
    size_t size = binary ? read_word(file.data + GLB_JSON_LENGTH) : file.size;
    const char *json =
        size <= file.size - start ? renumbered_json(arena, file.data + start, size) : NULL;
    if (!json)
        return file;
    Text copy = {.arena = arena};
    text_append_bytes(&copy, file.data, start);
    text_append(&copy, json);
    while (copy.size % 4 != 0)
        text_append_character(&copy, ' ');
    if (binary) {
        write_word(copy.data + GLB_JSON_LENGTH, copy.size - start);
        text_append_bytes(&copy, file.data + start + size, file.size - start - size);
        write_word(copy.data + GLB_LENGTH, copy.size);
    }
    return (oitc_bytes){copy.data, copy.size};
}

int gltf_material_number(const char *name)
{
    if (!string_starts_with(name, name_prefix))
        return -1;
    return (int)strtol(name + strlen(name_prefix), NULL, 10);
}

bool gltf_colours_are_rgb(const char *name)
{
    return string_ends_with_any_case(name, rgb_suffix);
}

/* The part of glTF's schema that oitc relies on, as a table. Unknown keys pass. */
#include "gltf/model.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef enum Type { OBJECT, STRING, BOOLEAN, NUMBER, COUNT, VECTOR, INDEX } Type;

typedef struct Field Field;
struct Field {
    const char *key; /* NULL ends a list of fields; "*" is every key */
    const Field *fields;
    Type type;
    int detail; /* a VECTOR's length, or an INDEX's collection */
    bool is_list, required;
};

static const char *const collection_keys[COLLECTION_COUNT] = {
    "accessors", "buffers", "bufferViews", "images", "materials",
    "meshes",    "nodes",   "samplers",    "scenes", "textures"};

#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0}})
#define IS(name, kind)                                                                             \
    {                                                                                              \
        .key = (name), .type = (kind)                                                              \
    }
#define OF(name, kind, what)                                                                       \
    {                                                                                              \
        .key = (name), .type = (kind), .detail = (what)                                            \
    }
#define HOLDS(name, members)                                                                       \
    {                                                                                              \
        .key = (name), .fields = (members)                                                         \
    }
#define LISTS(name, members)                                                                       \
    {                                                                                              \
        .key = (name), .fields = (members), .is_list = true                                        \
    }

static const Field transform[] = {OF("offset", VECTOR, 2),
                                  IS("rotation", NUMBER),
                                  OF("scale", VECTOR, 2),
                                  IS("texCoord", COUNT),
                                  {0}};

static const Field texture_use[] = {
    {.key = "index", .type = INDEX, .detail = TEXTURES, .required = true},
    IS("texCoord", COUNT),
    IS("scale", NUMBER),
    IS("strength", NUMBER),
    HOLDS("extensions", FIELDS(HOLDS("KHR_texture_transform", transform))),
    {0}};

static const Field material_extensions[] = {
    IS("KHR_materials_unlit", OBJECT),
    HOLDS("KHR_materials_emissive_strength", FIELDS(IS("emissiveStrength", NUMBER))),
    HOLDS("KHR_materials_pbrSpecularGlossiness",
          FIELDS(OF("diffuseFactor", VECTOR, 4), HOLDS("diffuseTexture", texture_use),
                 OF("specularFactor", VECTOR, 3), IS("glossinessFactor", NUMBER),
                 HOLDS("specularGlossinessTexture", texture_use))),
    HOLDS("KHR_materials_transmission",
          FIELDS(IS("transmissionFactor", NUMBER), HOLDS("transmissionTexture", texture_use))),
    HOLDS("KHR_materials_ior", FIELDS(IS("ior", NUMBER))),
    HOLDS("KHR_materials_volume",
          FIELDS(IS("thicknessFactor", NUMBER), HOLDS("thicknessTexture", texture_use),
                 IS("attenuationDistance", NUMBER), OF("attenuationColor", VECTOR, 3))),
    {0}};

static const Field material[] = {
    IS("name", STRING),
    IS("alphaMode", STRING),
    IS("alphaCutoff", NUMBER),
    IS("doubleSided", BOOLEAN),
    OF("emissiveFactor", VECTOR, 3),
    HOLDS("emissiveTexture", texture_use),
    HOLDS("normalTexture", texture_use),
    HOLDS("occlusionTexture", texture_use),
    HOLDS("pbrMetallicRoughness",
          FIELDS(OF("baseColorFactor", VECTOR, 4), HOLDS("baseColorTexture", texture_use),
                 IS("metallicFactor", NUMBER), IS("roughnessFactor", NUMBER),
                 HOLDS("metallicRoughnessTexture", texture_use))),
    HOLDS("extensions", material_extensions),
    {0}};

static const Field primitive[] = {
    {.key = "attributes", .fields = FIELDS(OF("*", INDEX, ACCESSORS)), .required = true},
    OF("indices", INDEX, ACCESSORS),
    OF("material", INDEX, MATERIALS),
    IS("mode", COUNT),
    {0}};

static const Field buffer_view[] = {
    {.key = "buffer", .type = INDEX, .detail = BUFFERS, .required = true},
    {.key = "byteLength", .type = COUNT, .required = true},
    IS("byteOffset", COUNT),
    {0}};

static const Field top[] = {
    {.key = "extensionsRequired", .type = STRING, .is_list = true},
    {.key = "extensionsUsed", .type = STRING, .is_list = true},
    OF("scene", INDEX, SCENES),
    LISTS("accessors",
          FIELDS(IS("type", STRING), IS("count", COUNT), OF("bufferView", INDEX, BUFFER_VIEWS))),
    LISTS("buffers", FIELDS(IS("uri", STRING), IS("byteLength", COUNT))),
    LISTS("bufferViews", buffer_view),
    LISTS("images", FIELDS(IS("uri", STRING), OF("bufferView", INDEX, BUFFER_VIEWS))),
    LISTS("materials", material),
    LISTS("meshes",
          FIELDS({.key = "primitives", .fields = primitive, .is_list = true, .required = true})),
    LISTS("nodes", FIELDS(IS("name", STRING), OF("mesh", INDEX, MESHES),
                          {.key = "children", .type = INDEX, .detail = NODES, .is_list = true})),
    LISTS("samplers", FIELDS(IS("magFilter", COUNT), IS("minFilter", COUNT), IS("wrapS", COUNT),
                             IS("wrapT", COUNT))),
    LISTS("scenes", FIELDS(IS("name", STRING),
                           {.key = "nodes", .type = INDEX, .detail = NODES, .is_list = true})),
    LISTS("textures", FIELDS(OF("sampler", INDEX, SAMPLERS), OF("source", INDEX, IMAGES))),
    {0}};

/* The way to a value, put into words only for an error. */
typedef struct Trail Trail;
struct Trail {
    const Trail *outer;
    const char *key; /* NULL for an item of a list */
    int index;
};

static const char *spell(Arena *arena, const Trail *trail)
{
    if (!trail)
        return "";
    const char *outer = spell(arena, trail->outer);
    return trail->key ? string_format(arena, "%s%s%.60s", outer, *outer ? "." : "", trail->key)
                      : string_format(arena, "%s[%d]", outer, trail->index);
}

static bool refuse(const Model *model, const cJSON *value, const Trail *trail, const char *fault)
{
    return report_error(model->session, model_place(model, value), "%s %s",
                        spell(model->session->arena, trail), fault);
}

static bool is_number(const cJSON *value)
{
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= FLT_MAX;
}

static bool is_count(const cJSON *value)
{
    return is_number(value) && value->valuedouble >= 0 && value->valuedouble < 0x1p53 &&
           value->valuedouble == floor(value->valuedouble);
}

static bool is_vector(const cJSON *value, int length)
{
    const cJSON *item = cJSON_IsArray(value) ? value->child : NULL;
    for (; item && is_number(item); item = item->next)
        length--;
    return !item && length == 0;
}

/* NULL if there is nothing wrong. */
static const char *find_fault(const Model *model, const cJSON *value, const Field *field)
{
    Arena *arena = model->session->arena;
    switch (field->type) {
    case OBJECT:
        return cJSON_IsObject(value) ? NULL : "must be an object";
    case STRING:
        return cJSON_IsString(value) ? NULL : "must be a string";
    case BOOLEAN:
        return cJSON_IsBool(value) ? NULL : "must be true or false";
    case NUMBER:
        return is_number(value) ? NULL : "must be a number";
    case VECTOR:
        return is_vector(value, field->detail)
                   ? NULL
                   : string_format(arena, "must be a list of %d numbers", field->detail);
    default:
        if (!is_count(value))
            return "must be a whole number, 0 or more";
        if (field->type == COUNT || value->valuedouble < model->items[field->detail].count)
            return NULL;
        return string_format(arena, "is %.0f, but '%s' holds %d", value->valuedouble,
                             collection_keys[field->detail], model->items[field->detail].count);
    }
}

static bool check_fields(const Model *model, const cJSON *object, const Field *fields,
                         const Trail *trail);

static bool check_value(const Model *model, const cJSON *value, const Field *field,
                        const Trail *trail)
{
    const char *fault = find_fault(model, value, field);
    if (fault)
        return refuse(model, value, trail, fault);
    return !field->fields || check_fields(model, value, field->fields, trail);
}

static bool check_member(const Model *model, const cJSON *member, const Field *field,
                         const Trail *outer)
{
    Trail trail = {outer, member->string, 0}, item_trail = {&trail, NULL, 0};
    if (!field->is_list)
        return check_value(model, member, field, &trail);
    if (!cJSON_IsArray(member))
        return refuse(model, member, &trail, "must be a list");
    for (const cJSON *item = member->child; item; item = item->next, item_trail.index++)
        if (!check_value(model, item, field, &item_trail))
            return false;
    return true;
}

static bool check_fields(const Model *model, const cJSON *object, const Field *fields,
                         const Trail *trail)
{
    for (const Field *field = fields; field->key; field++) {
        bool found = false, is_any = string_equals(field->key, "*");
        for (const cJSON *member = object->child; member; member = member->next) {
            if (!is_any && !string_equals(field->key, member->string))
                continue;
            if (found && !is_any)
                return refuse(model, member, &(Trail){trail, member->string, 0}, "is given twice");
            if (!check_member(model, member, field, trail))
                return false;
            found = true;
        }
        if (field->required && !found)
            return refuse(model, object, &(Trail){trail, field->key, 0}, "is missing");
    }
    return true;
}

bool model_check(Model *model)
{
    for (int i = 0; i < COLLECTION_COUNT; i++) {
        const cJSON *list = json_find(model->root, collection_keys[i]);
        for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
            ARRAY_PUSH(model->session->arena, model->items[i], item);
    }
    return check_fields(model, model->root, top, NULL);
}

const cJSON *json_find(const cJSON *object, const char *path)
{
    size_t size = strcspn(path, ".");
    const cJSON *member = object && cJSON_IsObject(object) ? object->child : NULL;
    while (member && (strncmp(member->string, path, size) != 0 || member->string[size]))
        member = member->next;
    return path[size] ? json_find(member, path + size + 1) : member;
}

double json_number(const cJSON *object, const char *path, double fallback)
{
    const cJSON *value = json_find(object, path);
    return value ? value->valuedouble : fallback;
}

const cJSON *model_item(const Model *model, Collection collection, const cJSON *object,
                        const char *path)
{
    int index = (int)json_number(object, path, -1);
    return index < 0 ? NULL : model->items[collection].items[index];
}

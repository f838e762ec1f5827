/* The table `m` that a rule is given. It is made anew each time, so changing it has no effect. */
#include "classify/rules/rules.h"

#include <stdlib.h>

/* ---- Records: tables whose keys are oitc's, so that any other key is a mistake ---- */

/* Each ends with NULL. */
static const char *const material_keys[] = {
    "name",       "path",        "class",           "inferred",   "blending",    "vertex",
    "fragment",   "alphaCutoff", "alphaToCoverage", "solidAlpha", "doubleSided", "oit",
    "separator",  "order",       "alpha",           "tags",       "options",     "defines",
    "parameters", "textures",    "uniforms",        NULL};
static const char *const alpha_keys[] = {"min", "max", NULL};
static const char *const uniform_keys[] = {"type", "count", NULL};
/* Values and textures lie side by side in m.parameters, so each may be asked for the other's. */
static const char *const parameter_keys[] = {"value",   "fixed", "range", "hole",
                                             "partial", "solid", "known", "dynamic",
                                             "srgb",    "file",  NULL};

/* Its upvalues are what to call the record, and its keys. A key that has no value just now is nil.
 */
static int read_absent_key(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    const char *key = lua_tostring(lua, 2);
    const char *const *keys = lua_touserdata(lua, lua_upvalueindex(2));
    int count = 0;
    for (; keys[count]; count++)
        if (string_equals(key, keys[count]))
            return 0;
    sandbox_spend(lua, 1000);
    return luaL_error(lua, "%s has no key '%s'%s", lua_tostring(lua, lua_upvalueindex(1)), key,
                      string_suggestion(&sandbox_of(lua)->session->scratch, key, keys, count));
}

static void push_record(lua_State *lua, const char *what, const char *const *keys)
{
    lua_newtable(lua);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, keys) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushstring(lua, what);
        lua_pushlightuserdata(lua, (void *)keys);
        lua_pushcclosure(lua, read_absent_key, 2);
        lua_setfield(lua, -2, "__index");
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, keys);
    }
    lua_setmetatable(lua, -2);
}

/* ---- Their contents ---- */

static void set_string(lua_State *lua, const char *key, const char *value)
{
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_boolean(lua_State *lua, const char *key, bool value)
{
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

/* So that an alphaCutoff of 0.4 equals Lua's 0.4. */
static double as_written(lua_State *lua, float value)
{
    return strtod(float_literal(&sandbox_of(lua)->session->scratch, value), NULL);
}

static void set_list(lua_State *lua, const char *key, const double *numbers, int count)
{
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

static int find_tag_in_any_case(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        sandbox_spend(lua, 1);
        if (lua_type(lua, -2) == LUA_TSTRING && lua_toboolean(lua, -1) &&
            string_equals_any_case(lua_tostring(lua, -2), lua_tostring(lua, 2))) {
            lua_pushboolean(lua, true);
            return 1;
        }
    }
    return 0;
}

static void set_words(lua_State *lua, const Material *material, unsigned options)
{
    lua_newtable(lua);
    for (int i = 0; i < material->tags.count; i++)
        set_boolean(lua, material->tags.items[i], true);
    lua_newtable(lua);
    lua_pushcfunction(lua, find_tag_in_any_case);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "tags");
    lua_newtable(lua);
    for (int i = 0; i < material->options.count; i++)
        set_boolean(lua, material->options.items[i], options >> i & 1);
    lua_setfield(lua, -2, "options");
    lua_newtable(lua);
    for (int i = 0; i < material->defines.count; i++) {
        const Define *define = &material->defines.items[i];
        if (!lua_stringtonumber(lua, define->value))
            lua_pushstring(lua, define->value);
        lua_setfield(lua, -2, define->name);
    }
    lua_setfield(lua, -2, "defines");
}

static void push_texture(lua_State *lua, const Texture *texture, const Texels *texels, float solid)
{
    static const char *const kinds[] = {"hole", "partial", "solid"};
    push_record(lua, "a parameter", parameter_keys);
    /* Unknown texels count as partial, so that a rule need not ask before it compares. */
    for (unsigned i = 0; i < 3; i++)
        set_number(lua, kinds[i],
                   texels->known ? texel_share(texels, 1u << i, solid)
                                 : 1u << i == OIT_TEXELS_PARTIAL);
    set_boolean(lua, "known", texels->known);
    set_boolean(lua, "dynamic", texture->dynamic);
    set_boolean(lua, "srgb", texture->srgb);
    set_string(lua, "file", texture->frames.count ? texture->frames.items[0].name : NULL);
}

static void push_parameter(lua_State *lua, const Parameter *parameter)
{
    push_record(lua, "a parameter", parameter_keys);
    if (parameter->values.count == 1)
        set_number(lua, "value", parameter->values.items[0]);
    else
        set_list(lua, "value", parameter->values.items, parameter->values.count);
    set_boolean(lua, "fixed", parameter->fixed);
    if (parameter->bounded)
        set_list(lua, "range",
                 (double[]){as_written(lua, parameter->min), as_written(lua, parameter->max)}, 2);
}

static void set_parameters(lua_State *lua, const Subject *subject, bool textures)
{
    const Material *material = subject->material;
    lua_newtable(lua);
    for (int i = 0; i < material->parameters.count; i++) {
        const Parameter *parameter = &material->parameters.items[i];
        if (parameter->is_texture)
            push_texture(lua, &parameter->texture, &subject->texels[i], material->solid_alpha);
        else
            push_parameter(lua, parameter);
        if (textures && !parameter->is_texture)
            lua_pop(lua, 1);
        else
            lua_setfield(lua, -2, parameter->name);
    }
    lua_setfield(lua, -2, textures ? "textures" : "parameters");
}

static void set_uniforms(lua_State *lua, const Variables *uniforms)
{
    lua_newtable(lua);
    for (int i = 0; i < uniforms->count; i++) {
        push_record(lua, "a uniform", uniform_keys);
        set_string(lua, "type", uniforms->items[i].type->name);
        lua_pushinteger(lua, uniforms->items[i].count);
        lua_setfield(lua, -2, "count");
        lua_setfield(lua, -2, uniforms->items[i].name);
    }
    lua_setfield(lua, -2, "uniforms");
}

static const char *identity_of(Rules *rules, const char *path)
{
    const char *identity = table_get(&rules->identities, path);
    if (!identity) {
        identity = path_identity(rules->identities.arena, path);
        table_set(&rules->identities, path, identity);
    }
    return identity;
}

/* From the rule file's folder, so that it is the same from any working folder and in any checkout.
 * If either is not on disk, the path as it is. */
static const char *path_for_rule(Rules *rules, const Rule *rule, const char *path)
{
    Arena *arena = rules->identities.arena;
    const char *folder = path_parent(arena, identity_of(rules, rule->place.path));
    return path_root_length(folder) ? path_relative(arena, folder, identity_of(rules, path)) : path;
}

static void set_path(lua_State *lua, const char *key, Rules *rules, const Rule *rule,
                     const char *path)
{
    set_string(lua, key, path ? path_for_rule(rules, rule, path) : NULL);
}

void push_subject(lua_State *lua, Rules *rules, const Rule *rule, const Subject *subject)
{
    const Material *material = subject->material;
    const Inference *inference = subject->inference;
    push_record(lua, "the material", material_keys);
    set_string(lua, "name", material->name);
    set_path(lua, "path", rules, rule, material->path);
    set_string(lua, "class", class_names[inference->verdict.material_class]);
    set_string(lua, "inferred", class_names[inference->inferred]);
    set_string(lua, "blending", blending_names[material->blending]);
    set_path(lua, "vertex", rules, rule, material->vertex.text ? NULL : material->vertex.path);
    set_path(lua, "fragment", rules, rule,
             material->fragment.text ? NULL : material->fragment.path);
    set_number(lua, "alphaCutoff", as_written(lua, material->alpha_cutoff));
    set_boolean(lua, "alphaToCoverage", material->alpha_to_coverage);
    set_number(lua, "solidAlpha", as_written(lua, material->solid_alpha));
    set_boolean(lua, "doubleSided", material->double_sided);
    set_boolean(lua, "oit", material->oit);
    set_boolean(lua, "separator", material->separator);
    lua_pushinteger(lua, material->order);
    lua_setfield(lua, -2, "order");
    push_record(lua, "'alpha'", alpha_keys);
    set_number(lua, "min", as_written(lua, inference->alpha_low));
    set_number(lua, "max", as_written(lua, inference->alpha_high));
    lua_setfield(lua, -2, "alpha");
    set_words(lua, material, subject->program->options);
    set_parameters(lua, subject, false);
    set_parameters(lua, subject, true);
    set_uniforms(lua, &subject->program->uniforms);
}

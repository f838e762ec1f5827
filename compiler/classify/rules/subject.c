/* The table `m` that a rule is given. It is made anew each time, so changing it has no effect. */
#include "classify/rules/rules.h"

#include <stdlib.h>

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
    lua_newtable(lua);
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
    lua_newtable(lua);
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
        lua_newtable(lua);
        set_string(lua, "type", uniforms->items[i].type->name);
        lua_pushinteger(lua, uniforms->items[i].count);
        lua_setfield(lua, -2, "count");
        lua_setfield(lua, -2, uniforms->items[i].name);
    }
    lua_setfield(lua, -2, "uniforms");
}

void push_subject(lua_State *lua, const Subject *subject)
{
    const Material *material = subject->material;
    const Inference *inference = subject->inference;
    lua_newtable(lua);
    set_string(lua, "name", material->name);
    set_string(lua, "path", material->path);
    set_string(lua, "class", class_names[inference->verdict.material_class]);
    set_string(lua, "inferred", class_names[inference->inferred]);
    set_string(lua, "blending", blending_names[material->blending]);
    set_string(lua, "vertex", material->vertex.text ? NULL : material->vertex.path);
    set_string(lua, "fragment", material->fragment.text ? NULL : material->fragment.path);
    set_number(lua, "alphaCutoff", as_written(lua, material->alpha_cutoff));
    set_number(lua, "solidAlpha", as_written(lua, material->solid_alpha));
    set_boolean(lua, "doubleSided", material->double_sided);
    set_boolean(lua, "oit", material->oit);
    set_boolean(lua, "separator", material->separator);
    lua_newtable(lua);
    set_number(lua, "min", as_written(lua, inference->alpha_low));
    set_number(lua, "max", as_written(lua, inference->alpha_high));
    lua_setfield(lua, -2, "alpha");
    set_words(lua, material, subject->program->options);
    set_parameters(lua, subject, false);
    set_parameters(lua, subject, true);
    set_uniforms(lua, &subject->program->uniforms);
}

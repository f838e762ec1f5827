#include "classify/rules/rules.h"

#include "base/limits.h"

#include <string.h>

enum { MOST_RULES = 10000, MOST_DEPTH = 16, INSTRUCTIONS_PER_VALUE = 100 };

typedef struct Call {
    Rules *rules;
    const Rule *rule;
    const Subject *subject;
    Answer *answer;
} Call;

static const char *keep_string(lua_State *lua, int index)
{
    size_t size = 0;
    const char *text = luaL_tolstring(lua, index, &size);
    if (size > LIMIT_STRING_BYTES)
        luaL_error(lua, "a string is over the limit of %d bytes", (int)LIMIT_STRING_BYTES);
    if (strlen(text) != size || !utf8_is_valid(text))
        luaL_error(lua, "a string is not UTF-8 text; save the file as UTF-8");
    text = string_copy(sandbox_of(lua)->session->arena, text, size);
    lua_pop(lua, 1);
    return text;
}

/* rule(name, function) */
static int define_rule(lua_State *lua)
{
    Rules *rules = lua_touserdata(lua, lua_upvalueindex(1));
    luaL_checktype(lua, 1, LUA_TSTRING);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (rules->loaded)
        return luaL_error(lua, "a rule cannot define another");
    if (rules->list.count == MOST_RULES)
        return luaL_error(lua, "over the limit of %d rules", (int)MOST_RULES);
    Rule rule = {.name = keep_string(lua, 1), .place = sandbox_here(lua)};
    lua_settop(lua, 2);
    rule.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    ARRAY_PUSH(rules->sandbox.session->arena, rules->list, rule);
    return 0;
}

static int offer_rule_function(lua_State *lua)
{
    lua_pushcclosure(lua, define_rule, 1);
    lua_setglobal(lua, "rule");
    return 0;
}

static int execute_file(lua_State *lua)
{
    sandbox_execute(lua, lua_touserdata(lua, 1));
    return 0;
}

bool rules_open(Rules *rules, Session *session)
{
    *rules = (Rules){.identities = {.arena = session->arena}};
    bool ok = sandbox_open(&rules->sandbox, session) &&
              sandbox_run(&rules->sandbox, offer_rule_function, rules, (Place){0});
    for (int i = 0; ok && i < session->desc->rule_file_count; i++) {
        const Source *source = read_source(session, session->desc->rule_files[i], (Place){0});
        ok = source && sandbox_run(&rules->sandbox, execute_file, (void *)source,
                                   (Place){.path = source->path});
    }
    rules->loaded = true;
    return ok;
}

void rules_close(Rules *rules)
{
    sandbox_close(&rules->sandbox);
}

static Value read_value(lua_State *lua, Place place, int depth);

static void read_table(lua_State *lua, Value *value, int depth)
{
    if (depth > MOST_DEPTH)
        luaL_error(lua, "returned a table that holds itself, or is nested too deeply");
    luaL_checkstack(lua, 8, NULL);
    lua_Integer count = push_sorted_keys(lua, -1);
    for (lua_Integer i = 1; i <= count; i++) {
        bool named = lua_rawgeti(lua, -1, i) == LUA_TSTRING;
        if (i == 1)
            value->kind = named ? VALUE_OBJECT : VALUE_LIST;
        if (named != (value->kind == VALUE_OBJECT) || (!named && lua_tointeger(lua, -1) != i))
            luaL_error(lua, "returned a table that is neither a list nor a set of named keys");
        const char *key = named ? keep_string(lua, -1) : NULL;
        lua_rawget(lua, -3);
        Value member = read_value(lua, value->place, depth + 1);
        member.key = key;
        ARRAY_PUSH(sandbox_of(lua)->session->arena, value->members, member);
    }
    lua_pop(lua, 1);
}

/* Pops it. */
static Value read_value(lua_State *lua, Place place, int depth)
{
    sandbox_spend(lua, INSTRUCTIONS_PER_VALUE);
    Value value = {.kind = VALUE_OBJECT, .place = place};
    int type = lua_type(lua, -1);
    if (type > LUA_TTABLE)
        luaL_error(lua, "returned a %s, which no header key takes", luaL_typename(lua, -1));
    if (type == LUA_TTABLE)
        read_table(lua, &value, depth);
    else
        value.text = keep_string(lua, -1);
    if (type == LUA_TSTRING)
        value.kind = VALUE_STRING;
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        value.kind = type == LUA_TNUMBER ? VALUE_NUMBER : VALUE_BOOLEAN;
        value.number = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1);
    }
    lua_pop(lua, 1);
    return value;
}

/* `m.tags` is a set, so a rule may return one. */
static Value list_members_of_set(Arena *arena, const Value *set)
{
    Value list = {.kind = VALUE_LIST, .place = set->place, .key = set->key};
    for (int i = 0; i < set->members.count; i++) {
        const Value *member = &set->members.items[i];
        if (member->kind != VALUE_BOOLEAN || member->number != 0)
            ARRAY_PUSH(arena, list.members,
                       (Value){.kind = VALUE_STRING, .place = set->place, .text = member->key});
    }
    return list;
}

static int call_rule(lua_State *lua)
{
    const Call *call = lua_touserdata(lua, 1);
    Arena *arena = sandbox_of(lua)->session->arena;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->rule->function);
    push_subject(lua, call->rules, call->rule, call->subject);
    lua_call(lua, 1, 1);
    if (!lua_toboolean(lua, -1))
        return 0;
    Value returned = read_value(lua, call->rule->place, 0);
    if (returned.kind != VALUE_OBJECT)
        return luaL_error(lua, "must return nothing, or a table such as { class = \"cutout\" }");
    for (int i = 0; i < returned.members.count; i++) {
        Value member = returned.members.items[i];
        MaterialKey key = material_find_key(member.key);
        if (key == KEY_OPTIONS)
            return luaL_error(lua, "cannot change 'options': it runs once for each combination");
        if (key == KEY_TAGS && member.kind == VALUE_OBJECT)
            member = list_members_of_set(arena, &member);
        bool is_as_declared = find_choice(member.key, (const char *[]){"asDeclared"}, 1) == 0;
        if (is_as_declared && member.kind != VALUE_BOOLEAN)
            return luaL_error(lua, "'asDeclared' must be true or false");
        if (is_as_declared)
            call->answer->as_declared = member.number != 0;
        else if (!string_equals_any_case(member.key, "why"))
            ARRAY_PUSH(arena, call->answer->changes, member);
        else if (!(call->answer->why = member.text))
            return luaL_error(lua, "'why' must be a string");
    }
    return 0;
}

bool rules_ask(Rules *rules, const Rule *rule, const Subject *subject, Answer *answer)
{
    *answer = (Answer){0};
    rules->sandbox.activity = string_format(
        rules->sandbox.session->arena, "rule '%s' on '%s': ", rule->name, subject->material->name);
    return sandbox_run(&rules->sandbox, call_rule, &(Call){rules, rule, subject, answer},
                       rule->place);
}

/* Lua's standard library, less what reaches outside, differs between runs, or escapes the hook. */
#include "classify/rules/sandbox.h"

#include <lualib.h>
#include <string.h>

enum { LONGEST_LIST = 1 << 22, MOST_PATTERN_TRIES = 400000000, TRIES_PER_INSTRUCTION = 64 };

/* ---- Order. Lua's own depends on addresses, and its sort on the clock. ---- */

static int compare_keys(lua_State *lua)
{
    int first = lua_type(lua, 1), second = lua_type(lua, 2);
    if (first != second)
        lua_pushboolean(lua, first < second);
    else if (first == LUA_TBOOLEAN)
        lua_pushboolean(lua, lua_toboolean(lua, 1) < lua_toboolean(lua, 2));
    else if (first == LUA_TNUMBER || first == LUA_TSTRING)
        lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    else
        return luaL_error(lua, "cannot go through a table whose keys are %ss: they have no order",
                          lua_typename(lua, first));
    return 1;
}

/* Of two items of the list at 1, by the function at 2 if there is one. */
static bool precedes(lua_State *lua, lua_Integer a, lua_Integer b)
{
    sandbox_spend(lua, 4);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 1, a);
    lua_rawgeti(lua, 1, b);
    bool plain = lua_isnil(lua, 2);
    if (!plain)
        lua_call(lua, 2, 1);
    bool result = plain ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1);
    lua_settop(lua, 2);
    return result;
}

static void swap(lua_State *lua, lua_Integer a, lua_Integer b)
{
    lua_rawgeti(lua, 1, a);
    lua_rawgeti(lua, 1, b);
    lua_rawseti(lua, 1, a);
    lua_rawseti(lua, 1, b);
}

static void sift_down(lua_State *lua, lua_Integer parent, lua_Integer count)
{
    for (lua_Integer child = 2 * parent; child <= count; parent = child, child *= 2) {
        child += child < count && precedes(lua, child, child + 1);
        if (!precedes(lua, parent, child))
            return;
        swap(lua, parent, child);
    }
}

static lua_Integer check_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= LONGEST_LIST, 1, "the list is too long");
    return (lua_Integer)lua_rawlen(lua, 1);
}

static int heap_sort(lua_State *lua)
{
    lua_Integer count = check_list(lua);
    lua_settop(lua, 2);
    for (lua_Integer parent = count / 2; parent >= 1; parent--)
        sift_down(lua, parent, count);
    for (; count > 1; count--) {
        swap(lua, 1, count);
        sift_down(lua, 1, count - 1);
    }
    return 0;
}

lua_Integer push_sorted_keys(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    lua_pushcfunction(lua, heap_sort);
    lua_pushvalue(lua, -2);
    lua_pushcfunction(lua, compare_keys);
    lua_call(lua, 2, 0);
    return count;
}

/* Its upvalues are the keys and how many of them have been given. */
static int step_through_keys(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer given = lua_tointeger(lua, lua_upvalueindex(2));
    while (lua_rawgeti(lua, lua_upvalueindex(1), ++given) != LUA_TNIL) {
        lua_pushinteger(lua, given);
        lua_replace(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

static int ordered_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_through_keys, 2);
    lua_pushvalue(lua, 1);
    return 2;
}

static bool key_precedes(lua_State *lua, int a, int b)
{
    lua_pushcfunction(lua, compare_keys);
    lua_pushvalue(lua, a);
    lua_pushvalue(lua, b);
    lua_call(lua, 2, 1);
    bool result = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return result;
}

static int ordered_next(lua_State *lua)
{
    enum { TABLE = 1, AFTER, BEST, KEY };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    lua_settop(lua, KEY);
    while (lua_next(lua, TABLE)) {
        lua_pop(lua, 1);
        sandbox_spend(lua, 4);
        if (key_precedes(lua, AFTER, KEY) && (lua_isnil(lua, BEST) || key_precedes(lua, KEY, BEST)))
            lua_copy(lua, KEY, BEST);
    }
    lua_pushvalue(lua, BEST);
    return lua_rawget(lua, TABLE) == LUA_TNIL ? 1 : 2;
}

/* ---- Guards. Each has the function that it guards as its upvalue. ---- */

static int call_guarded(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static void hide_addresses(lua_State *lua)
{
    for (int i = 1; i <= lua_gettop(lua); i++) {
        if (lua_type(lua, i) > LUA_TSTRING) {
            lua_pushstring(lua, luaL_typename(lua, i));
            lua_replace(lua, i);
        }
    }
}

static int guard_tostring(lua_State *lua)
{
    hide_addresses(lua);
    return call_guarded(lua);
}

static int guard_format(lua_State *lua)
{
    size_t size = 0;
    const char *format = luaL_checklstring(lua, 1, &size);
    for (size_t i = 0; i < size; i++) {
        if (format[i] != '%')
            continue;
        i += 1 + strspn(format + i + 1, "-+ #0123456789.");
        luaL_argcheck(lua, format[i] != 'p', 1, "an address differs from run to run");
    }
    hide_addresses(lua);
    return call_guarded(lua);
}

static int guard_repeat(lua_State *lua)
{
    lua_Integer times = luaL_checkinteger(lua, 2);
    if (times > LIMIT_RULE_BYTES)
        return luaL_error(lua, "ran past the memory limit of %d MB", LIMIT_RULE_BYTES >> 20);
    sandbox_spend(lua, times > 0 ? (long)times / 4 : 0);
    return call_guarded(lua);
}

static int guard_shift(lua_State *lua)
{
    lua_Integer count = check_list(lua);
    sandbox_spend(lua,
                  lua_isinteger(lua, 2) && lua_tointeger(lua, 2) < count ? (long)count / 16 : 0);
    return call_guarded(lua);
}

/* The ways to share out the text among the pattern's repeats, which backtracking may all try. */
static double count_tries(const char *pattern, size_t size, double length)
{
    double tries = pattern[0] == '^' ? 1 : length + 1, repeats = pattern[0] != '^';
    bool in_set = false;
    for (size_t i = 0; i < size; i++) {
        char next = pattern[i + 1];
        bool repeats_item = !in_set && pattern[i] && strchr("*+-", pattern[i]);
        bool scans = !in_set && pattern[i] == '%' && (next == 'b' || is_digit(next));
        if (repeats_item || scans) {
            repeats++;
            tries *= (length + repeats) / repeats;
        }
        tries *= !in_set && pattern[i] == '?' ? 2 : 1;
        in_set = pattern[i] == '[' || (in_set && pattern[i] != ']');
        if (pattern[i] == '%')
            i += scans && next == 'b' ? 3 : 1;
    }
    return tries * (1 + (double)size / 64);
}

/* The hook cannot stop a match, so one that might run on is refused before it starts. */
static int guard_pattern(lua_State *lua)
{
    size_t length = 0, size = 0;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &size);
    bool plain = lua_isboolean(lua, 4) && lua_toboolean(lua, 4);
    double tries = plain ? (double)length * (1 + (double)size / 64)
                         : count_tries(pattern, size, (double)length);
    if (tries > MOST_PATTERN_TRIES)
        return luaL_error(lua, "this pattern could run past the time limit on a text of %d bytes",
                          (int)length);
    /* Few matches backtrack so far, so this only makes sure that the clock is read. */
    sandbox_spend(lua, tries > 64000 ? 1000 : (long)tries / TRIES_PER_INSTRUCTION);
    return call_guarded(lua);
}

/* ---- Messages ---- */

static int report_arguments(lua_State *lua, oitc_severity severity, const char *separator)
{
    hide_addresses(lua);
    int count = lua_gettop(lua);
    luaL_Buffer message;
    luaL_buffinit(lua, &message);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&message, i > 1 ? separator : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&message);
    }
    luaL_pushresult(&message);
    sandbox_spend(lua, 1000);
    const Sandbox *sandbox = sandbox_of(lua);
    report(sandbox->session, severity, sandbox_here(lua), "%s%.1000s", sandbox->activity,
           lua_tostring(lua, -1));
    return 0;
}

static int report_warning(lua_State *lua)
{
    return report_arguments(lua, OITC_WARNING, "");
}

static int report_note(lua_State *lua)
{
    return report_arguments(lua, OITC_NOTE, " ");
}

int open_safe_library(lua_State *lua)
{
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    /* With no function, it is removed. */
    static const struct {
        const char *library, *name;
        lua_CFunction function;
    } changes[] = {{"_G", "dofile", NULL},
                   {"_G", "loadfile", NULL},
                   {"_G", "load", NULL},
                   {"_G", "collectgarbage", NULL},
                   {"_G", "getmetatable", NULL},
                   {"_G", "setmetatable", NULL},
                   {"_G", "xpcall", NULL},
                   {"_G", "pairs", ordered_pairs},
                   {"_G", "next", ordered_next},
                   {"_G", "tostring", guard_tostring},
                   {"_G", "print", report_note},
                   {"_G", "warn", report_warning},
                   {"math", "random", NULL},
                   {"math", "randomseed", NULL},
                   {"string", "dump", NULL},
                   {"string", "format", guard_format},
                   {"string", "rep", guard_repeat},
                   {"string", "find", guard_pattern},
                   {"string", "match", guard_pattern},
                   {"string", "gmatch", guard_pattern},
                   {"string", "gsub", guard_pattern},
                   {"table", "move", NULL},
                   {"table", "sort", heap_sort},
                   {"table", "insert", guard_shift},
                   {"table", "remove", guard_shift}};
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    for (int i = 0; i < COUNT_OF(changes); i++) {
        lua_getglobal(lua, changes[i].library);
        if (changes[i].function) {
            lua_getfield(lua, -1, changes[i].name);
            lua_pushcclosure(lua, changes[i].function, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, changes[i].name);
        lua_pop(lua, 1);
    }
    return 0;
}

#include "classify/rules/sandbox.h"

#include "system/threads.h"

#include <stdlib.h>
#include <string.h>

enum { HOOK_INSTRUCTIONS = 100, INSTRUCTIONS_PER_CLOCK = 1000, BYTES_PER_INSTRUCTION = 256 };

Sandbox *sandbox_of(lua_State *lua)
{
    void *sandbox = NULL;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

static void *reallocate(void *user, void *memory, size_t old_size, size_t size)
{
    Sandbox *sandbox = user;
    old_size = memory ? old_size : 0;
    if (size > old_size && size - old_size > LIMIT_RULE_BYTES - sandbox->bytes)
        return NULL;
    void *moved = NULL;
    if (size == 0)
        free(memory);
    else if ((moved = realloc(memory, size)) == NULL)
        return NULL;
    sandbox->bytes += size - old_size;
    sandbox->instructions += (long)(size / BYTES_PER_INSTRUCTION);
    return moved;
}

static void on_instructions(lua_State *lua, lua_Debug *unused)
{
    (void)unused;
    sandbox_spend(lua, HOOK_INSTRUCTIONS);
}

/* The count is the same on any machine. The clock catches the few instructions that are slow. */
void sandbox_spend(lua_State *lua, long instructions)
{
    Sandbox *sandbox = sandbox_of(lua);
    int64_t before = sandbox->instructions;
    sandbox->instructions += instructions;
    bool reads_clock =
        sandbox->bytes > LIMIT_RULE_BYTES / 64 ||
        before / INSTRUCTIONS_PER_CLOCK != sandbox->instructions / INSTRUCTIONS_PER_CLOCK;
    sandbox->out_of_time |= sandbox->instructions > LIMIT_RULE_INSTRUCTIONS ||
                            (reads_clock && thread_seconds() > sandbox->deadline);
    if (!sandbox->out_of_time)
        return;
    /* Every instruction fails from now on, so pcall cannot carry on. */
    lua_sethook(lua, on_instructions, LUA_MASKCOUNT, 1);
    luaL_error(lua, "ran past the time limit of %d instructions or %d seconds",
               (int)LIMIT_RULE_INSTRUCTIONS, (int)LIMIT_RULE_SECONDS);
}

/* False if there is no such level. A C function has no path. */
static bool find_level(lua_State *lua, int level, lua_Debug *frame, Place *place)
{
    if (!lua_getstack(lua, level, frame) || !lua_getinfo(lua, "Sl", frame))
        return false;
    const Source *source = table_get(&sandbox_of(lua)->session->sources, frame->source + 1);
    *place = (Place){source && frame->currentline > 0 ? source->path : NULL, frame->currentline, 0};
    return true;
}

Place sandbox_here(lua_State *lua)
{
    lua_Debug frame;
    Place place;
    for (int level = 0; find_level(lua, level, &frame, &place); level++)
        if (place.path)
            return place;
    return sandbox_of(lua)->place;
}

/* Moves the "file:line: " that Lua puts before a message into the sandbox's place. */
static int locate_error(lua_State *lua)
{
    enum { LEVELS = 8 };
    const char *message = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "an error with no message";
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->place = sandbox_here(lua);
    lua_Debug frame;
    Place place;
    for (int level = 0; level < LEVELS && find_level(lua, level, &frame, &place); level++) {
        const char *prefix = lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
        if (place.path && string_starts_with(message, prefix)) {
            sandbox->place = place;
            message += strlen(prefix);
            break;
        }
    }
    lua_pushstring(lua, message);
    return 1;
}

void sandbox_execute(lua_State *lua, const Source *source)
{
    const char *name = lua_pushfstring(lua, "@%s", source->path);
    int status = luaL_loadbufferx(lua, source->text, source->size, name, "t");
    if (status == LUA_OK) {
        lua_call(lua, 0, 0);
        return;
    }
    const char *message = lua_tostring(lua, -1);
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        long line = strtol(colon + 1, &end, 10);
        if (is_digit(colon[1]) && string_starts_with(end, ": ")) {
            sandbox_of(lua)->place = (Place){source->path, (int)line, 0};
            lua_pushstring(lua, end + 2);
            break;
        }
    }
    lua_error(lua);
}

/* Lua names a character that it cannot print by its first byte's number. */
static void report_failure(Sandbox *sandbox, const char *message)
{
    const char *hint =
        strstr(message, "near '<\\")
            ? "; Lua takes only plain ASCII outside strings and comments, and pasted "
              "text may hold no-break spaces or curly quotes"
            : "";
    report_error(sandbox->session, sandbox->place, "%s%.1000s%s", sandbox->activity, message, hint);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction function, void *argument, Place place)
{
    lua_State *lua = sandbox->lua;
    double started = thread_seconds();
    sandbox->place = place;
    /* Between calls, the deadline holds the seconds that are left. */
    sandbox->deadline += started;
    lua_pushcfunction(lua, locate_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    int status = lua_pcall(lua, 1, 0, 1);
    sandbox->deadline -= thread_seconds();
    if (status == LUA_ERRMEM)
        report_error(sandbox->session, sandbox->place, "%sran past the memory limit of %d MB",
                     sandbox->activity, LIMIT_RULE_BYTES >> 20);
    else if (status != LUA_OK)
        report_failure(sandbox,
                       lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "failed");
    lua_settop(lua, 0);
    return status == LUA_OK;
}

bool sandbox_open(Sandbox *sandbox, Session *session)
{
    *sandbox = (Sandbox){.session = session, .activity = "", .deadline = LIMIT_RULE_SECONDS};
    sandbox->lua = lua_newstate(reallocate, sandbox);
    if (!sandbox->lua)
        return report_error(session, (Place){0}, "out of memory");
    lua_sethook(sandbox->lua, on_instructions, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
    return sandbox_run(sandbox, open_safe_library, NULL, (Place){0});
}

void sandbox_close(Sandbox *sandbox)
{
    if (sandbox->lua)
        lua_close(sandbox->lua);
    sandbox->lua = NULL;
}

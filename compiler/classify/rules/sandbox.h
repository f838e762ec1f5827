/* A Lua state that reaches no file, process or clock, gives the same result on every run, and is
 * capped in time and memory. */
#ifndef OITC_SANDBOX_H
#define OITC_SANDBOX_H

#include "base/session.h"

#include <lauxlib.h>
#include <lua.h>

enum { LIMIT_RULE_INSTRUCTIONS = 20000000, LIMIT_RULE_SECONDS = 2, LIMIT_RULE_BYTES = 32 << 20 };

/* It must not be moved while it is open. */
typedef struct Sandbox {
    Session *session;
    lua_State *lua;
    const char *activity; /* what messages start with: "rule 'x': ", or "" */
    Place place;          /* of an error */
    size_t bytes;
    int64_t instructions;
    double deadline; /* on the CPU clock of the thread */
    bool out_of_time;
} Sandbox;

/* False after reporting why. Close it either way. */
bool sandbox_open(Sandbox *sandbox, Session *session);
void sandbox_close(Sandbox *sandbox);
Sandbox *sandbox_of(lua_State *lua);

/* Calls `function` with `argument` as a light userdata. A Lua error is reported at its own line,
 * or else at `place`, and gives false. */
bool sandbox_run(Sandbox *sandbox, lua_CFunction function, void *argument, Place place);

/* The rest are for functions that sandbox_run calls. */

void sandbox_execute(lua_State *lua, const Source *source);

/* The line of Lua that is running. */
Place sandbox_here(lua_State *lua);

/* Counts work as so many instructions, and raises an error once time is up. */
void sandbox_spend(lua_State *lua, long instructions);

/* ---- sandbox_library.c ---- */

int open_safe_library(lua_State *lua);

/* Pushes a list of a table's keys: booleans, numbers, then strings, each rising. */
lua_Integer push_sorted_keys(lua_State *lua, int table);

#endif

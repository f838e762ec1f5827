#include "base/session.h"

Session session_start(Arena *arena, const oitc_desc *desc)
{
    return (Session){.arena = arena,
                     .scratch = {.on_exhausted = arena->on_exhausted},
                     .desc = desc,
                     .stock_programs = {.arena = arena},
                     .variant_prefixes = {.arena = arena},
                     .variant_states = {.arena = arena},
                     .sources = {.arena = arena},
                     .dependency_set = {.arena = arena},
                     .diagnostic_set = {.arena = arena}};
}

void session_progress(const Session *session)
{
    if (session->desc->progress)
        session->desc->progress(session->desc->user);
}

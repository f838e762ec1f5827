/* The name that a material's files and C identifiers start with. */
#include "emit/c_names.h"
#include "emit/c_text.h"
#include "emit/emit.h"

/* Returns NULL if nothing speaks against the name. */
static const char *find_objection(Arena *arena, const char *name)
{
    const char *identifier = c_constant_prefix(arena, name);
    if (string_starts_with(identifier, "OIT_") || string_equals(identifier, "OITC"))
        return "its C names could be oitc's own";
    if (c_header_use(string_lower_case(arena, name)) == HEADER_COMMON)
        return string_format(arena, "%s.h would hide the C library's header", name);
    return NULL;
}

const char *choose_output_name(Session *session, const Material *material, Table *taken)
{
    Arena *arena = session->arena;
    const char *name = material->name;
    const char *objection = find_objection(arena, name);
    if (objection)
        name = material_safe_name(arena, string_format(arena, "material_%s", name));
    const char *stem = name;
    for (size_t number = taken->count; table_get(taken, c_constant_prefix(arena, name)); number++) {
        objection = "another material of the model has the same name in C";
        name = material_safe_name(arena, string_format(arena, "%.100s_%zu", stem, number));
    }
    table_set(taken, c_constant_prefix(arena, name), name);

    Place place = material->key_places[KEY_NAME];
    /* Whoever uses a model can seldom edit it, and so could not get rid of a warning. */
    if (objection && path_is_model(material->path))
        report(session, OITC_NOTE, place, "'%s' is built as '%s', since %s", material->name, name,
               objection);
    else if (objection)
        report(session, OITC_WARNING, place, "'%s' is built as '%s', since %s; give it a 'name'",
               material->name, name, objection);
    else if (c_header_use(string_lower_case(arena, name)) == HEADER_RARE)
        report(session, OITC_NOTE, place,
               "some C libraries have a %s.h too; if your program includes that one, give the "
               "material another name",
               name);
    return name;
}

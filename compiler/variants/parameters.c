/* Checks a material's parameters against the uniforms of its shaders. */
#include "base/limits.h"
#include "variants/layout.h"

#include <math.h>
#include <string.h>

static bool check_texture(Session *session, const Parameter *parameter, const Variable *uniform)
{
    const char *type = variable_type_name(session->arena, uniform);
    if (uniform->type->scalar != SCALAR_SAMPLER)
        return report_error(session, parameter->place,
                            "the uniform '%s' is %s, so its parameter needs a value, not a texture",
                            uniform->name, type);
    if (!parameter->is_texture)
        return report_error(session, parameter->place,
                            "the uniform '%s' is %s, so its parameter takes a 'file', 'frames' or "
                            "a 'ramp', not a value",
                            uniform->name, type);
    if (parameter->texture.ramp && !string_equals(type, "sampler2D"))
        return report_error(session, parameter->place, "a ramp needs a sampler2D, and '%s' is %s",
                            uniform->name, type);
    return true;
}

static bool fits(Scalar scalar, double number)
{
    switch (scalar) {
    case SCALAR_BOOL:
        return number == 0 || number == 1;
    case SCALAR_INT:
        return number == floor(number) && number >= INT32_MIN && number <= INT32_MAX;
    case SCALAR_UINT:
        return number == floor(number) && number >= 0 && number <= UINT32_MAX;
    default:
        return true;
    }
}

static bool check_values(Session *session, const Parameter *parameter, const Variable *uniform)
{
    const char *type = variable_type_name(session->arena, uniform);
    int needed = uniform->type->rows * uniform->type->columns * uniform->count;
    if (parameter->values.count != needed)
        return report_error(
            session, parameter->place, "the uniform '%s' is %s, which needs %d number%s, not %d",
            uniform->name, type, needed, needed == 1 ? "" : "s", parameter->values.count);
    for (int i = 0; i < needed; i++)
        if (!fits(uniform->type->scalar, parameter->values.items[i]))
            return report_error(session, parameter->place,
                                "the uniform '%s' is %s, which cannot hold %.10g", uniform->name,
                                type, parameter->values.items[i]);
    return true;
}

/* Keys match in any letter case, but only where that leaves no doubt. */
static const Variable *find_any_case(const Layout *layout, const char *name)
{
    const Variable *found = NULL;
    for (int i = 0; i < layout->uniforms.count; i++) {
        if (!string_equals_any_case(layout->uniforms.items[i].name, name))
            continue;
        if (found)
            return NULL;
        found = &layout->uniforms.items[i];
    }
    return found;
}

static bool report_unknown(Session *session, const Parameter *parameter, const Layout *layout)
{
    for (int i = 0; i < layout->blocks.count; i++) {
        const Block *block = &layout->blocks.items[i];
        for (int j = 0; j < block->members.count; j++)
            if (string_equals(strchr(block->members.items[j].name, '.') + 1, parameter->name))
                return report_error(session, parameter->place,
                                    "'%s' is in the uniform block '%s', which the host fills, so "
                                    "it cannot be a parameter",
                                    parameter->name, block->name);
    }
    const char *subscript = strrchr(parameter->name, '[');
    if (subscript && !strchr(subscript, '.')) {
        const char *array =
            string_copy(session->arena, parameter->name, (size_t)(subscript - parameter->name));
        for (int i = 0; i < layout->uniforms.count; i++)
            if (string_equals(layout->uniforms.items[i].name, array))
                return report_error(
                    session, parameter->place,
                    "a parameter is a whole uniform: write '%s', with a value for every element",
                    array);
    }
    const char **names = ARENA_ARRAY(session->arena, const char *, (size_t)layout->uniforms.count);
    for (int i = 0; i < layout->uniforms.count; i++)
        names[i] = layout->uniforms.items[i].name;
    return report_error(
        session, parameter->place, "the shaders have no uniform '%.100s'%s", parameter->name,
        string_suggestion(session->arena, parameter->name, names, layout->uniforms.count));
}

typedef struct Checker {
    Session *session;
    const Layout *layout;
    Table uniforms, inactive, claimed;
} Checker;

/* Sets the name to the uniform's own spelling, or to NULL if the parameter is to be dropped. */
static bool check_parameter(Checker *checker, Parameter *parameter)
{
    Session *session = checker->session;
    const Variable *uniform = table_get(&checker->uniforms, parameter->name);
    if (!uniform &&
        table_get_bytes(&checker->inactive, parameter->name, strcspn(parameter->name, ".["))) {
        parameter->name = NULL;
        return true;
    }
    uniform = uniform ? uniform : find_any_case(checker->layout, parameter->name);
    if (!uniform)
        return report_unknown(session, parameter, checker->layout);
    if (table_get(&checker->claimed, uniform->name))
        return report_error(session, parameter->place, "repeated parameter for the uniform '%s'",
                            uniform->name);
    table_set(&checker->claimed, uniform->name, uniform);
    parameter->name = uniform->name;
    if (uniform->type->scalar > SCALAR_SAMPLER)
        return report_error(
            session, parameter->place,
            "the uniform '%s' is %s, which the host sets, so it cannot be a parameter",
            uniform->name, variable_type_name(session->arena, uniform));
    return parameter->is_texture || uniform->type->scalar == SCALAR_SAMPLER
               ? check_texture(session, parameter, uniform)
               : check_values(session, parameter, uniform);
}

bool check_parameters(Session *session, Material *material, const Program *programs, int count,
                      const Layout *layout)
{
    enum { MOST_ERRORS = 20 };
    Arena *arena = session->arena;
    Checker checker = {session, layout, {.arena = arena}, {.arena = arena}, {.arena = arena}};
    for (int i = 0; i < layout->uniforms.count; i++)
        table_set(&checker.uniforms, layout->uniforms.items[i].name, &layout->uniforms.items[i]);
    for (const Program *program = programs; program < programs + count; program++)
        for (int i = 0; i < program->inactive_names.count; i++)
            table_set(&checker.inactive, program->inactive_names.items[i], program);
    Material checked = *material;
    checked.parameters.count = checked.parameters.capacity = 0;
    int errors = 0;
    for (int i = 0; i < material->parameters.count && errors < MOST_ERRORS; i++) {
        Parameter parameter = material->parameters.items[i];
        errors += !check_parameter(&checker, &parameter);
        if (parameter.name)
            ARRAY_PUSH(arena, checked.parameters, parameter);
    }
    *material = checked;
    return errors == 0;
}

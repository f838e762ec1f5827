#include "scene/fields.h"

enum { MOST_FLOATS = 16 };

static const char *name_of(Session *session, const Value *value)
{
    return value->key ? string_format(session->arena, "'%s'", value->key) : "each item";
}

bool report_wanted(Session *session, const Value *value, const char *wanted)
{
    return report_error(session, value->place, "%s must be %s", name_of(session, value), wanted);
}

bool expect_kind(Session *session, const Value *value, ValueKind kind, const char *wanted)
{
    return !value || value->kind == kind || report_wanted(session, value, wanted);
}

bool read_float(Session *session, const Value *value, float *number)
{
    double exact = *number;
    bool ok = !value || value_to_number(session, value, name_of(session, value), &exact);
    *number = ok ? (float)exact : 0;
    return ok;
}

bool read_float_within(Session *session, const Value *value, float low, float high, float *number)
{
    if (!read_float(session, value, number))
        return false;
    return !value || (*number >= low && *number <= high) ||
           report_wanted(session, value, string_format(session->arena, "from %g to %g", low, high));
}

bool read_integer(Session *session, const Value *value, int low, int high, int *number)
{
    return !value || value_to_integer(session, value, name_of(session, value), low, high, number);
}

bool read_floats_between(Session *session, const Value *list, int fewest, int most, float *numbers)
{
    double exact[MOST_FLOATS];
    if (!list)
        return true;
    if (!value_to_numbers(session, list, name_of(session, list), fewest, most, exact))
        return false;
    for (int i = 0; i < list->members.count; i++)
        numbers[i] = (float)exact[i];
    return true;
}

bool read_floats(Session *session, const Value *list, int count, float *numbers)
{
    return read_floats_between(session, list, count, count, numbers);
}

bool read_path(Session *session, const Value *value, const char **path)
{
    const char *name = NULL;
    if (!value)
        return true;
    if (!value_to_string(session, value, name_of(session, value), &name))
        return false;
    *path = path_beside(session->arena, value->place.path, name);
    return true;
}

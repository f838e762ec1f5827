#include "scene/overrides.h"

#include "material/keys.h"
#include "scene/fields.h"

bool read_parameters(Session *session, const Value *value, Parameters *parameters)
{
    Material holder = {0};
    if (value && !apply_parameters(session, &holder, value))
        return false;
    *parameters = (Parameters){holder.parameters.items, holder.parameters.count};
    for (int i = 0; i < parameters->count; i++) {
        const Parameter *parameter = &parameters->items[i];
        if (parameter->fixed || parameter->bounded || parameter->texture.dynamic)
            return report_error(session, parameter->place,
                                "'fixed', 'range' and 'dynamic' belong in the material");
        if (parameter->is_texture && !parameter->texture.ramp && !parameter->texture.frames.count)
            return report_error(session, parameter->place,
                                "the parameter '%s' needs a value, a file or a ramp",
                                parameter->name);
    }
    return true;
}

static bool can_blend(Parameters first, Parameters later)
{
    bool ok = first.count == later.count;
    for (int i = 0; ok && i < first.count; i++) {
        const Parameter *from = &first.items[i], *to = &later.items[i];
        ok = string_equals(from->name, to->name) && from->values.count == to->values.count &&
             (!to->is_texture || to->texture.ramp);
    }
    return ok;
}

static bool read_keyframe(Session *session, const Value *value, Keyframe *keyframe)
{
    enum { TIME, PARAMETERS, KEYS };
    static const char *const keys[KEYS] = {"time", "parameters"};
    const Value *fields[KEYS] = {0};
    return value_to_fields(session, value, "a keyframe", keys, KEYS, fields) &&
           read_float(session, fields[TIME], &keyframe->time) &&
           read_parameters(session, fields[PARAMETERS], &keyframe->parameters);
}

bool read_keyframes(Session *session, const Value *list, SceneObject *object)
{
    if (!expect_kind(session, list, VALUE_LIST, "a list in [ ]"))
        return false;
    object->keyframe_count = list ? list->members.count : 0;
    object->keyframes = ARENA_ARRAY(session->arena, Keyframe, object->keyframe_count);
    for (int i = 0; i < object->keyframe_count; i++) {
        const Value *value = &list->members.items[i];
        Keyframe *keyframe = &object->keyframes[i];
        if (!read_keyframe(session, value, keyframe))
            return false;
        if (i > 0 && keyframe->time <= keyframe[-1].time)
            return report_error(session, value->place, "each keyframe's 'time' must be later");
        if (!can_blend(object->keyframes[0].parameters, keyframe->parameters))
            return report_error(session, value->place,
                                "each keyframe must set the same values and ramps, in the same "
                                "order, and no image");
    }
    return true;
}

static bool names(Parameters parameters, const char *name)
{
    for (int i = 0; i < parameters.count; i++)
        if (string_equals(parameters.items[i].name, name))
            return true;
    return false;
}

bool object_sets(const SceneObject *object, const char *name)
{
    return names(object->parameters, name) ||
           (object->keyframe_count > 0 && names(object->keyframes->parameters, name));
}

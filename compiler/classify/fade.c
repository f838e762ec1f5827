#include "classify/fade.h"

enum { PLAIN, FADING };

static bool has_uniform(const Program *program, const char *name)
{
    for (int i = 0; i < program->uniforms.count; i++)
        if (string_equals(program->uniforms.items[i].name, name))
            return true;
    return false;
}

static void add_parameter(Arena *arena, Material *material, Parameter parameter, float value)
{
    if (material_find_parameter(material, parameter.name))
        return;
    parameter.place = material->key_places[KEY_NAME];
    ARRAY_PUSH(arena, parameter.values, value);
    ARRAY_PUSH(arena, material->parameters, parameter);
}

void classify_fading(Arena *arena, Material *material, const Program *programs,
                     Classification *classifications)
{
    Classification *plain = &classifications[PLAIN], *fading = &classifications[FADING];
    *fading = *plain;
    /* A rule may have put a shader of its own in place of the stock one. */
    if (!has_uniform(&programs[FADING], "fadeCutoff"))
        return;
    bool is_solid = plain->material_class <= OIT_CLASS_CUTOUT;
    add_parameter(arena, material, (Parameter){.name = "fade", .bounded = true, .max = 1}, 1);
    add_parameter(arena, material, (Parameter){.name = "fadeCutoff", .fixed = true},
                  is_solid ? plain->cutoff : -1);
    *fading =
        (Classification){.material_class = is_solid ? OIT_CLASS_PREPASS : plain->material_class};
    const char *reason = "the parameter 'fade' scales its alpha";
    ARRAY_PUSH(arena, fading->reasons, reason);
    ARRAY_PUSH(
        arena, plain->reasons,
        string_format(arena, "with FADE: %s (%s)", class_names[fading->material_class], reason));
}

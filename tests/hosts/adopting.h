/* What the tests of adoption share. */
#ifndef TEST_ADOPTING_H
#define TEST_ADOPTING_H

#include "fixture.h"
#include "oit_adopt.h"
#include "scenes.h"

#include <string.h>

#define MATRICES "uniform mat4 u_model, u_view, u_projection;\n"
#define PLACE "gl_Position = u_projection * u_view * u_model * vec4(corner, 1.0);"

/* Puts a #version line before each stage. The vertex stage has a default. */
static inline oit_adopt_desc in_version(const char *version, oit_adopt_desc desc)
{
    const char **stages[] = {&desc.vertex, &desc.tess_control, &desc.tess_evaluation,
                             &desc.geometry, &desc.fragment};
    if (!desc.vertex)
        desc.vertex = "in vec3 corner;\n" MATRICES "void main() { " PLACE " }";
    for (int i = 0; i < COUNT_OF(stages); i++)
        if (*stages[i])
            *stages[i] =
                format_text("#version %s\nprecision highp float;\n%s", version, *stages[i]);
    return desc;
}

/* With no program and no bindings, `corner` is at location 0. */
static inline oit_material *adopt_or_fail(Rig *rig, oit_adopt_desc desc)
{
    static const oit_binding corner = {"corner", 0};
    if (!desc.program && !desc.bindings) {
        desc.bindings = &corner;
        desc.binding_count = 1;
    }
    oit_material *material = oit_adopt(rig->oit, &desc);
    ck_assert_msg(material, "%s", rig->messages);
    return material;
}

/* Fills the view. */
static inline Thing sheet(oit_material *material, float distance, const float tint[4])
{
    Thing thing = {material, upright_quad(0, 0, distance, distance, distance, 0)};
    memcpy(thing.quad.tint, tint, sizeof thing.quad.tint);
    return thing;
}

#endif

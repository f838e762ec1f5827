/* Reads a blend state as a layer: result = light + through * behind, channel by channel.
 * The compiler and oit_adopt.c share this. */
#ifndef OIT_BLEND_H
#define OIT_BLEND_H

#include "oit.h"

#include <stdio.h>

typedef struct oit_layer_form {
    oit_class material_class; /* oit, additive, or direct for a state that is no layer */
    unsigned traits;          /* OIT_TRAIT_ bits */
    /* For the fragment shader's head. OIT_LIGHT and OIT_PASSES give the light and what passes, from
     * the first output and the second. */
    char switches[256];
} oit_layer_form;

/* A factor that does not depend on what lies behind. */
typedef struct oit_blend_factor {
    const char *glsl;
    unsigned name;
    unsigned traits;
} oit_blend_factor;

enum {
    OIT_FACTOR_ZERO = 0,
    OIT_FACTOR_ONE = 1,
    OIT_FACTOR_SRC_COLOR = 0x0300,
    OIT_FACTOR_DST_COLOR = 0x0306,
    OIT_FACTOR_ONE_MINUS_DST_COLOR = 0x0307,
    OIT_FACTOR_SRC1_COLOR = 0x88F9,
    OIT_EQUATION_ADD = 0x8006,
    OIT_EQUATION_SUBTRACT = 0x800A,
    OIT_EQUATION_REVERSE_SUBTRACT = 0x800B,
};

static inline const oit_blend_factor *oit_find_blend_factor(unsigned name)
{
    enum { SECOND_COLOR = OIT_TRAIT_TINTS | OIT_TRAIT_DUAL_SOURCE };
    static const oit_blend_factor factors[] = {{"0.0", OIT_FACTOR_ZERO, 0},
                                               {"1.0", OIT_FACTOR_ONE, 0},
                                               {"first.rgb", OIT_FACTOR_SRC_COLOR, OIT_TRAIT_TINTS},
                                               {"1.0 - first.rgb", 0x0301, OIT_TRAIT_TINTS},
                                               {"first.a", 0x0302, 0},
                                               {"1.0 - first.a", 0x0303, 0},
                                               {"second.rgb", OIT_FACTOR_SRC1_COLOR, SECOND_COLOR},
                                               {"1.0 - second.rgb", 0x88FA, SECOND_COLOR},
                                               {"second.a", 0x8589, OIT_TRAIT_DUAL_SOURCE},
                                               {"1.0 - second.a", 0x88FB, OIT_TRAIT_DUAL_SOURCE}};
    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++)
        if (factors[i].name == name)
            return &factors[i];
    return NULL;
}

static inline oit_layer_form oit_layer_form_of(const oit_blend *blend)
{
    oit_layer_form form = {OIT_CLASS_DIRECT, 0, ""};
    /* A source factor of the destination's colour moves the source into what passes. */
    unsigned source = blend->source_color, destination = blend->destination_color;
    int scales = (source == OIT_FACTOR_DST_COLOR) - (source == OIT_FACTOR_ONE_MINUS_DST_COLOR);
    if (scales)
        source = scales > 0 ? OIT_FACTOR_ZERO : OIT_FACTOR_ONE;
    const oit_blend_factor *light = oit_find_blend_factor(source);
    const oit_blend_factor *passes = oit_find_blend_factor(destination);

    bool subtracts = blend->color_equation == OIT_EQUATION_REVERSE_SUBTRACT;
    bool adds = blend->color_equation == OIT_EQUATION_ADD ||
                (blend->color_equation == OIT_EQUATION_SUBTRACT && destination == OIT_FACTOR_ZERO);
    scales = subtracts ? -scales : scales;
    /* What passes would be negative: the state inverts the picture. */
    bool inverts =
        scales < 0 && destination != OIT_FACTOR_ONE && destination != OIT_FACTOR_SRC_COLOR;
    bool covers = scales || destination != OIT_FACTOR_ONE;
    if (!light || !passes || (!adds && !subtracts) || inverts ||
        (!covers && source == OIT_FACTOR_ZERO))
        return form;

    form.material_class = covers ? OIT_CLASS_OIT : OIT_CLASS_ADDITIVE;
    form.traits = passes->traits | (light->traits & OIT_TRAIT_DUAL_SOURCE);
    if (scales)
        form.traits |= OIT_TRAIT_TINTS;
    if (subtracts && source != OIT_FACTOR_ZERO)
        form.traits |= OIT_TRAIT_SUBTRACTS;
    snprintf(form.switches, sizeof form.switches,
             "#define OIT_PREMULTIPLIED\n"
             "#define OIT_LIGHT(first, second) (%sfirst.rgb * (%s))\n"
             "#define OIT_PASSES(first, second) (vec3(%s) + %d.0 * first.rgb)\n%s",
             subtracts ? "-" : "", light->glsl, passes->glsl, scales,
             form.traits & OIT_TRAIT_SUBTRACTS ? "#define OIT_SUBTRACTS\n" : "");
    return form;
}

#endif

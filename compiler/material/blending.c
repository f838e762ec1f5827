/* The `blending` key, and the GL state that each of its values stands for. */
#include "base/gl_enums.h"
#include "material/keys.h"

const char *const blending_names[BLENDING_COUNT] = {
    "alpha",    "premultiplied", "masked",   "opaque", "additive",
    "multiply", "screen",        "subtract", "tinted", "custom"};

static const char *const factor_names[] = {"zero",
                                           "one",
                                           "srcColor",
                                           "oneMinusSrcColor",
                                           "srcAlpha",
                                           "oneMinusSrcAlpha",
                                           "dstAlpha",
                                           "oneMinusDstAlpha",
                                           "dstColor",
                                           "oneMinusDstColor",
                                           "srcAlphaSaturate"};
static const unsigned factors[] = {FACTOR_ZERO,
                                   FACTOR_ONE,
                                   FACTOR_SRC_COLOR,
                                   FACTOR_ONE_MINUS_SRC_COLOR,
                                   FACTOR_SRC_ALPHA,
                                   FACTOR_ONE_MINUS_SRC_ALPHA,
                                   FACTOR_DST_ALPHA,
                                   FACTOR_ONE_MINUS_DST_ALPHA,
                                   FACTOR_DST_COLOR,
                                   FACTOR_ONE_MINUS_DST_COLOR,
                                   FACTOR_SRC_ALPHA_SATURATE};

static const char *const equation_names[] = {"add", "subtract", "reverseSubtract", "min", "max"};
static const unsigned equations[] = {EQUATION_ADD, EQUATION_SUBTRACT, EQUATION_REVERSE_SUBTRACT,
                                     EQUATION_MIN, EQUATION_MAX};

/* The three for alpha follow the three for colour, and default to them. */
enum { SOURCE, DESTINATION, EQUATION, PART_COUNT, FIELD_COUNT = 2 * PART_COUNT };

static const char *const field_names[FIELD_COUNT] = {
    "source", "destination", "equation", "sourceAlpha", "destinationAlpha", "equationAlpha"};

static bool read_part(Session *session, const Value *value, int part, unsigned *state)
{
    int choice = 0;
    if (part == EQUATION) {
        bool ok = value_to_choice(session, value, "a blend equation", equation_names,
                                  COUNT_OF(equation_names), &choice);
        *state = equations[choice];
        return ok;
    }
    /* GLES allows the last factor for the source only. */
    bool ok = value_to_choice(session, value, "a blend factor", factor_names,
                              COUNT_OF(factor_names) - (part == DESTINATION), &choice);
    *state = factors[choice];
    return ok;
}

static bool apply_custom_blend(Session *session, Material *material, const Value *value)
{
    const Value *fields[FIELD_COUNT] = {0};
    if (!value_to_fields(session, value, "the blend state", field_names, FIELD_COUNT, fields))
        return false;
    if (!fields[SOURCE] || !fields[DESTINATION])
        return report_error(session, value->place,
                            "a blend state needs 'source' and 'destination' factors");
    unsigned state[FIELD_COUNT] = {[EQUATION] = EQUATION_ADD};
    for (int i = 0; i < FIELD_COUNT; i++) {
        state[i] = state[i % PART_COUNT];
        if (fields[i] && !read_part(session, fields[i], i % PART_COUNT, &state[i]))
            return false;
    }
    material->blending = BLENDING_CUSTOM;
    material->custom_blend = (oit_blend){.color_equation = state[EQUATION],
                                         .alpha_equation = state[PART_COUNT + EQUATION],
                                         .source_color = state[SOURCE],
                                         .destination_color = state[DESTINATION],
                                         .source_alpha = state[PART_COUNT + SOURCE],
                                         .destination_alpha = state[PART_COUNT + DESTINATION]};
    return true;
}

bool apply_blending(Session *session, Material *material, const Value *value)
{
    if (value->kind == VALUE_OBJECT)
        return apply_custom_blend(session, material, value);
    int choice = 0;
    if (!value_to_choice(session, value, "'blending'", blending_names, BLENDING_CUSTOM, &choice))
        return false;
    material->blending = (Blending)choice;
    return true;
}

static oit_blend adding(unsigned source, unsigned destination, unsigned source_alpha,
                        unsigned destination_alpha)
{
    return (oit_blend){EQUATION_ADD, EQUATION_ADD, source,
                       destination,  source_alpha, destination_alpha};
}

oit_blend material_blend(const Material *material)
{
    switch (material->blending) {
    case BLENDING_TINTED: /* as near as a device without dual-source blending comes */
    case BLENDING_PREMULTIPLIED:
        return adding(FACTOR_ONE, FACTOR_ONE_MINUS_SRC_ALPHA, FACTOR_ONE,
                      FACTOR_ONE_MINUS_SRC_ALPHA);
    case BLENDING_ADDITIVE:
        return adding(FACTOR_SRC_ALPHA, FACTOR_ONE, FACTOR_ZERO, FACTOR_ONE);
    case BLENDING_MULTIPLY:
        return adding(FACTOR_DST_COLOR, FACTOR_ZERO, FACTOR_ZERO, FACTOR_ONE);
    case BLENDING_SCREEN:
        return adding(FACTOR_ONE, FACTOR_ONE_MINUS_SRC_COLOR, FACTOR_ZERO, FACTOR_ONE);
    case BLENDING_SUBTRACT:
        return (oit_blend){EQUATION_REVERSE_SUBTRACT,
                           EQUATION_ADD,
                           FACTOR_SRC_ALPHA,
                           FACTOR_ONE,
                           FACTOR_ZERO,
                           FACTOR_ONE};
    case BLENDING_CUSTOM:
        return material->custom_blend;
    default: /* `opaque` and `masked` blend too, once their class is overridden */
        return adding(FACTOR_SRC_ALPHA, FACTOR_ONE_MINUS_SRC_ALPHA, FACTOR_ONE,
                      FACTOR_ONE_MINUS_SRC_ALPHA);
    }
}

bool material_layer_form(const Material *material, oit_layer_form *form)
{
    if (material->blending < BLENDING_MULTIPLY)
        return false;
    oit_blend blend = material_blend(material);
    if (material->blending == BLENDING_TINTED)
        blend.destination_color = OIT_FACTOR_SRC1_COLOR;
    *form = oit_layer_form_of(&blend);
    return true;
}

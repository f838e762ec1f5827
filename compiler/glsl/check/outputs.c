/* Brings a fragment shader's outputs into the one form that the wrapper reads: at most one `out`
 * variable, a vec4, and for each other output a global that `main` fills as it ends. */
#include "glsl/shader.h"

enum { MOST_LOCATIONS = 8, THROUGH = MOST_LOCATIONS, SLOT_COUNT };

/* What is written to a location, or to the second source of dual-source blending. */
typedef struct Slot {
    const char *value; /* "glow", or "targets[2]"; NULL if nothing is */
    const GlslType *type;
    Place place;
    const Declaration *declaration; /* NULL for a built-in */
    const char *clearing;           /* statements */
    /* With `component`, several outputs may share it. `value` is then the first. */
    const char *components[4];
    bool is_pieced;
} Slot;

static bool is_output(const Declaration *declaration)
{
    return declaration->storage == STORAGE_OUT && declaration->kind == DECLARATION_VARIABLES;
}

static bool report_too_many(const Shader *shader, Place place)
{
    return report_error(shader->session, place, "outputs have the locations 0 to %d",
                        MOST_LOCATIONS - 1);
}

static bool report_unreadable_number(const Shader *shader, int index, const char *what)
{
    return report_error(shader->session, token_at(shader, index)->place,
                        "write an output's %s as a number, or as a constant that is one", what);
}

/* `part` goes into the slot from this component on. False if that is taken, or of another type. */
static bool add_part(Arena *arena, Slot *slot, const Slot *part, long component)
{
    int rows = part->type->rows;
    if (component > 4 - rows ||
        (slot->value && (!slot->declaration || slot->type->scalar != part->type->scalar)))
        return false;
    for (int i = 0; i < rows; i++) {
        if (slot->components[component + i])
            return false;
        slot->components[component + i] =
            rows == 1 ? part->value : string_format(arena, "%s.%c", part->value, "xyzw"[i]);
    }
    slot->is_pieced = slot->value || component > 0;
    slot->clearing = string_format(arena, "%s%s = %s(0);\n", slot->value ? slot->clearing : "",
                                   part->value, part->type->name);
    if (!slot->value || slot->type->rows < component + rows)
        slot->type = find_numeric_type(part->type->scalar, (int)component + rows, 1);
    if (!slot->value) {
        slot->value = part->value;
        slot->place = part->place;
        slot->declaration = part->declaration;
    }
    return true;
}

static bool fill_slot(const Shader *shader, Slot *slots, long location, Slot part)
{
    Place type_place = token_at(shader, part.declaration->type)->place;
    bool is_colour = location == 0 || location == THROUGH;
    if (is_colour && (!part.type || part.type->scalar != SCALAR_FLOAT || part.type->columns > 1))
        return report_error(
            shader->session, type_place,
            "the colour output must be a vec4, vec3, vec2 or float, so that it can be blended");
    if (!part.type || part.type->scalar > SCALAR_UINT || part.type->columns > 1)
        return report_error(shader->session, type_place,
                            "an output must be a float, an int, a uint, or a vector of those");
    long component = layout_number(shader, part.declaration, "component");
    if (add_part(shader->arena, &slots[location], &part, component < 0 ? 0 : component))
        return true;
    if (!slots[location].value)
        return report_error(shader->session, part.place, "'%s' runs past the last component",
                            part.value);
    return report_error(shader->session, part.place, "'%s' has the same location as '%s'",
                        part.value, slots[location].value);
}

static const char *whole_value(Arena *arena, const Slot *slot)
{
    if (!slot->is_pieced)
        return slot->value;
    Text text = {.arena = arena};
    text_append(&text, slot->type->name);
    for (int i = 0; i < slot->type->rows; i++)
        text_printf(&text, "%s%s", i ? ", " : "(", slot->components[i] ? slot->components[i] : "0");
    text_append_character(&text, ')');
    return text.data;
}

/* `location` is -1 if none is stated. */
static bool place_output(const Shader *shader, const Declaration *output, Declarator declarator,
                         long location, Slot *slots)
{
    int open = output->type_end > output->type + 1 ? output->type + 1 : declarator.name + 1;
    bool is_array = token_is(token_at(shader, open), "[");
    long length = is_array ? constant_number(shader, open + 1) : 1;
    if (is_array && (length < 1 || !token_is(token_at(shader, open + 2), "]")))
        return report_unreadable_number(shader, open, "length");
    const Token *name = token_at(shader, declarator.name);
    if (location < 0)
        for (location = 0; location < MOST_LOCATIONS && slots[location].value;)
            location++;
    if (length > MOST_LOCATIONS || location > MOST_LOCATIONS - length)
        return report_too_many(shader, name->place);
    bool is_through = layout_number(shader, output, "index") > 0;
    if (is_through && location + length > 1)
        return report_error(shader->session, name->place,
                            "only the output at location 0 can have a second source");
    Slot slot = {token_string(shader->arena, name), token_type(token_at(shader, output->type)),
                 name->place, .declaration = output};
    for (int i = 0; i < length; i++) {
        if (is_array)
            slot.value = string_format(shader->arena, "%.*s[%d]", name->size, name->text, i);
        if (!fill_slot(shader, slots, is_through ? THROUGH : location + i, slot))
            return false;
    }
    return true;
}

/* Those with no location take the free ones in order, as linkers give them. */
static bool place_outputs(const Shader *shader, bool stated, Slot *slots)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *output = &shader->declarations.items[i];
        int word = is_output(output) ? find_layout_word(shader, output, "location") : -1;
        if (!is_output(output) || (word >= 0) != stated)
            continue;
        long location = layout_number(shader, output, "location");
        if (stated && location < 0)
            return report_unreadable_number(shader, word, "location");
        for (int j = 0; j < output->declarators.count; j++)
            if (!place_output(shader, output, output->declarators.items[j], location, slots))
                return false;
    }
    return true;
}

static const char *global_of(Arena *arena, int slot)
{
    if (slot == 0)
        return "oitc_colour";
    return slot == THROUGH ? THROUGH_OUTPUT : string_format(arena, FURTHER_OUTPUT "%d", slot);
}

/* gl_FragData[0] becomes gl_FragColor, and the other built-in outputs their slots' globals. */
static bool replace_built_ins(Shader *shader, Slot *slots)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        if (token->size < (int)strlen("gl_FragData") || token->text[0] != 'g' ||
            !token_is_one_of(token, "gl_FragData gl_SecondaryFragColorEXT gl_SecondaryFragDataEXT"))
            continue;
        bool is_array = !token_is(token, "gl_SecondaryFragColorEXT");
        long index = is_array ? constant_number(shader, i + 2) : 0;
        if (is_array && (index < 0 || !token_is(token_at(shader, i + 3), "]")))
            return report_unreadable_number(shader, i, "index");
        if (index >= MOST_LOCATIONS)
            return report_too_many(shader, token->place);
        int slot = token_is(token, "gl_FragData") ? (int)index : THROUGH;
        if (slot && !slots[slot].value)
            slots[slot] = (Slot){global_of(shader->arena, slot),
                                 find_numeric_type(SCALAR_FLOAT, 4, 1), token->place,
                                 .clearing = string_format(shader->arena, "%s = vec4(0);\n",
                                                           global_of(shader->arena, slot))};
        replace_token(token, slot ? global_of(shader->arena, slot) : "gl_FragColor");
        erase_tokens(&shader->tokens, i + 1, is_array ? i + 4 : 0);
    }
    return true;
}

/* As in `colour[i]`, which WebGL does not allow of an output. */
static bool is_indexed_by_variable(const Shader *shader, const char *name)
{
    Token word = word_token(name);
    for (int i = 0; i + 2 < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (tokens_equal(token, &word) && token_is(token + 1, "[") &&
            !(token[2].kind == TOKEN_NUMBER && token_is(token_at(shader, i + 3), "]")))
            return true;
    }
    return false;
}

/* Whether the colour's own declaration can stay the real output. */
static bool is_plain_colour(const Shader *shader, const Slot *colour)
{
    return colour->declaration && colour->declaration->declarators.count == 1 &&
           colour->type->rows == 4 && !colour->is_pieced && !strchr(colour->value, '[') &&
           !is_indexed_by_variable(shader, colour->value);
}

/* Makes plain globals of all outputs but `kept`. That one loses what some version would refuse. */
static void erase_output_qualifiers(Shader *shader, const Declaration *kept)
{
    int index = kept ? find_layout_word(shader, kept, "index") : -1;
    if (index >= 0)
        erase_layout_word(shader, &shader->tokens, index);
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *output = &shader->declarations.items[i];
        if (is_output(output) && output != kept)
            erase_tokens(&shader->tokens, output->begin, output->type);
    }
}

const char *as_colour(Arena *arena, const char *value, const GlslType *type)
{
    static const char *const padding[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    return string_format(arena, "vec4(%s%s)", value, padding[type->rows - 1]);
}

/* `main` clears each output first, and copies it last. */
static void copy_slots(Shader *shader, const Slot *slots, int first)
{
    Arena *arena = shader->arena;
    Text globals = {.arena = arena}, clears = {.arena = arena}, copies = {.arena = arena};
    /* An ES 1.00 device need not have highp. */
    const char *precision = language_has(shader->language, FEATURE_IN_OUT) ? "highp " : "";
    for (int i = first; i < SLOT_COUNT; i++) {
        const Slot *slot = &slots[i];
        if (!slot->value)
            continue;
        bool is_colour = i == 0 || i == THROUGH;
        const char *global = global_of(arena, i);
        text_printf(&globals, "%s%s%s %s;\n", i ? "" : "out ", precision,
                    is_colour ? "vec4" : slot->type->name, global);
        text_append(&clears, slot->clearing);
        const char *value = whole_value(arena, slot);
        if (slot->declaration)
            text_printf(&copies, "%s = %s;\n", global,
                        is_colour ? as_colour(arena, value, slot->type) : value);
    }
    if (globals.size) {
        wrap_main(shader, "oitc_bufferedMain", text_string(&clears), text_string(&copies));
        prepend_generated(shader, globals.data);
    }
}

/* Core 4.20 and later have no gl_FragColor. */
static void replace_fragment_colour(Shader *shader)
{
    const Language *language = shader->language;
    if (language->profile == PROFILE_DESKTOP && language_has(language, FEATURE_BINDINGS) &&
        find_word(shader, "gl_FragColor")) {
        rename_variable(shader, word_token("gl_FragColor"), "oitc_fragColor");
        prepend_generated(shader, "out vec4 oitc_fragColor;");
    }
}

static void buffer_fragment_colour(Shader *shader)
{
    rename_variable(shader, word_token("gl_FragColor"), "oitc_fragColor");
    wrap_main(shader, "oitc_indexedMain", "", "gl_FragColor = oitc_fragColor;");
    prepend_generated(shader, "vec4 oitc_fragColor = vec4(0.0);");
}

static void note_slots(Shader *shader, const Slot *slots)
{
    Arena *arena = shader->session->arena;
    shader->through_place = slots[THROUGH].place;
    for (int i = 1; i < MOST_LOCATIONS; i++) {
        const Slot *slot = &slots[i];
        if (!slot->value)
            continue;
        const char *name = slot->declaration ? string_format(arena, "%s", slot->value)
                                             : string_format(arena, "gl_FragData[%d]", i);
        ARRAY_PUSH(arena, shader->further_outputs,
                   (FurtherOutput){name_as_written(arena, name), slot->type, i, slot->place});
    }
}

bool shader_normalise_outputs(Shader *shader)
{
    Slot slots[SLOT_COUNT] = {0};
    if (!replace_built_ins(shader, slots))
        return false;
    drop_erased_tokens(shader);
    replace_fragment_colour(shader);
    if (!place_outputs(shader, true, slots) || !place_outputs(shader, false, slots))
        return false;
    note_slots(shader, slots);
    bool keeps_colour = is_plain_colour(shader, slots);
    erase_output_qualifiers(shader, keeps_colour ? slots->declaration : NULL);
    copy_slots(shader, slots, keeps_colour);
    drop_erased_tokens(shader);
    if (!slots->value && is_indexed_by_variable(shader, "gl_FragColor"))
        buffer_fragment_colour(shader);
    return true;
}

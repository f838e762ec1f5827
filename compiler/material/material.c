#include "base/limits.h"
#include "material/keys.h"

#include <math.h>

const char *const class_names[OIT_CLASS_COUNT] = {"opaque", "cutout",   "prepass",
                                                  "oit",    "additive", "direct"};

const char *const material_key_names[KEY_COUNT] = {
    "name",       "blending",    "class",       "alphaCutoff",    "alphaToCoverage",
    "solidAlpha", "doubleSided", "oit",         "separator",      "order",
    "vertex",     "fragment",    "tessControl", "tessEvaluation", "geometry",
    "defines",    "options",     "tags",        "parameters"};

Material material_default(Session *session, const char *path)
{
    return (Material){.path = path,
                      .name = material_safe_name(session->arena, path_stem(session->arena, path)),
                      .alpha_cutoff = 0.5f,
                      .solid_alpha = 1,
                      .oit = true};
}

MaterialKey material_find_key(const char *name)
{
    return (MaterialKey)find_choice(name, material_key_names, KEY_COUNT);
}

static bool apply_class(Session *session, Material *material, const Value *value)
{
    int choice = 0;
    if (!value_to_choice(session, value, "'class'", class_names, OIT_CLASS_COUNT, &choice))
        return false;
    material->has_class = true;
    material->material_class = (oit_class)choice;
    return true;
}

static bool read_alpha(Session *session, const Value *value, const char *what, bool may_be_zero,
                       float *alpha)
{
    double number = 0;
    if (!value_to_number(session, value, what, &number))
        return false;
    if (number < 0 || number > 1 || ((float)number == 0 && !may_be_zero))
        return report_error(session, value->place, "%s must be %s, not %g", what,
                            may_be_zero ? "from 0 to 1" : "above 0 and at most 1", number);
    *alpha = (float)number;
    return true;
}

static bool read_shader_path(Session *session, const Value *value, const char *what,
                             ShaderText *shader)
{
    const char *name = NULL;
    if (!value_to_string(session, value, what, &name))
        return false;
    *shader = (ShaderText){.path = path_beside(session->arena, value->place.path, name),
                           .place = value->place};
    return true;
}

bool check_macro_name(Session *session, const char *name, Place place)
{
    if (!is_identifier(name) || string_equals(name, "defined"))
        return report_error(session, place, "'%.60s' is not a name that a macro can have", name);
    if (string_starts_with(name, "GL_") || string_starts_with(name, "OIT_"))
        return report_error(session, place, "macro names that start with GL_ or OIT_ are reserved");
    return true;
}

static bool read_define(Session *session, const Value *member, Define *define)
{
    *define = (Define){.name = member->key, .value = "1", .place = member->place};
    if (!member->key) /* an item of a list */
        return value_to_string(session, member, "a define", &define->name) &&
               check_macro_name(session, define->name, member->place);
    if (!check_macro_name(session, member->key, value_key_place(member)))
        return false;
    if (member->kind == VALUE_BOOLEAN)
        define->value = member->number != 0 ? "true" : "false";
    else if (member->kind == VALUE_STRING && !*member->text)
        define->value = "";
    else if (member->text || member->kind != VALUE_NUMBER)
        return value_to_string(session, member, "a define", &define->value);
    else if (member->number == floor(member->number) && fabs(member->number) < 1e9)
        define->value = string_format(session->arena, "%.0f", member->number);
    else
        define->value = float_literal(session->arena, (float)member->number);
    return true;
}

static bool apply_defines(Session *session, Material *material, const Value *value)
{
    if (value->kind != VALUE_OBJECT && value->kind != VALUE_LIST)
        return report_error(session, value->place, "'defines' must be { NAME : value }");
    Material changed = *material;
    changed.defines.count = changed.defines.capacity = 0;
    Table given = {.arena = session->arena};
    for (int i = 0; i < value->members.count; i++) {
        const Value *member = &value->members.items[i];
        Define define;
        if (!read_define(session, member, &define))
            return false;
        if (member->key && table_get(&given, define.name))
            return report_repeated_key(session, member, table_get(&given, define.name));
        table_set(&given, define.name, member);
        ARRAY_PUSH(session->arena, changed.defines, define);
    }
    for (int i = 0; i < material->defines.count; i++)
        if (!table_get(&given, material->defines.items[i].name))
            ARRAY_PUSH(session->arena, changed.defines, material->defines.items[i]);
    *material = changed;
    return true;
}

static bool read_words(Session *session, const Value *value, const char *what, Strings *words)
{
    int count = 0;
    const Value *items = value_items(value, &count);
    Strings read = {0};
    for (int i = 0; i < count; i++) {
        const char *word = NULL;
        if (!value_to_string(session, &items[i], what, &word))
            return false;
        ARRAY_PUSH(session->arena, read, word);
    }
    *words = read;
    return true;
}

static bool apply_options(Session *session, Material *material, const Value *value)
{
    Strings options = {0};
    if (!read_words(session, value, "an option", &options))
        return false;
    int count = 0;
    const Value *items = value_items(value, &count);
    if (options.count > LIMIT_OPTIONS)
        return report_error(session, items[LIMIT_OPTIONS].place,
                            "%d options are over the limit of %d (%d combinations)", count,
                            LIMIT_OPTIONS, 1 << LIMIT_OPTIONS);
    for (int i = 0; i < options.count; i++) {
        if (!check_macro_name(session, options.items[i], items[i].place))
            return false;
        for (int j = 0; j < i; j++)
            if (string_equals(options.items[i], options.items[j]))
                return report_error(session, items[i].place, "repeated option '%s'",
                                    options.items[i]);
    }
    material->options = options;
    return true;
}

static bool apply_key(Session *session, Material *material, MaterialKey key, const Value *value)
{
    const char *what = string_format(session->arena, "'%s'", material_key_names[key]);
    switch (key) {
    case KEY_NAME:
        return apply_name(session, material, value);
    case KEY_BLENDING:
        return apply_blending(session, material, value);
    case KEY_CLASS:
        return apply_class(session, material, value);
    case KEY_ALPHA_CUTOFF:
        return read_alpha(session, value, what, true, &material->alpha_cutoff);
    case KEY_ALPHA_TO_COVERAGE:
        return value_to_boolean(session, value, what, &material->alpha_to_coverage);
    case KEY_SOLID_ALPHA:
        return read_alpha(session, value, what, false, &material->solid_alpha);
    case KEY_DOUBLE_SIDED:
        return value_to_boolean(session, value, what, &material->double_sided);
    case KEY_OIT:
        return value_to_boolean(session, value, what, &material->oit);
    case KEY_SEPARATOR:
        return value_to_boolean(session, value, what, &material->separator);
    case KEY_ORDER:
        return value_to_integer(session, value, what, -LIMIT_ORDER, LIMIT_ORDER, &material->order);
    case KEY_VERTEX:
        return read_shader_path(session, value, what, &material->vertex);
    case KEY_FRAGMENT:
        return read_shader_path(session, value, what, &material->fragment);
    case KEY_TESS_CONTROL:
        return read_shader_path(session, value, what, &material->tess_control);
    case KEY_TESS_EVALUATION:
        return read_shader_path(session, value, what, &material->tess_evaluation);
    case KEY_GEOMETRY:
        return read_shader_path(session, value, what, &material->geometry);
    case KEY_DEFINES:
        return apply_defines(session, material, value);
    case KEY_OPTIONS:
        return apply_options(session, material, value);
    case KEY_TAGS:
        return read_words(session, value, "a tag", &material->tags);
    default:
        return apply_parameters(session, material, value);
    }
}

bool material_apply(Session *session, Material *material, const Value *member)
{
    MaterialKey key = material_find_key(member->key);
    if (key == KEY_COUNT)
        return report_unknown_key(session, member, "the material", material_key_names, KEY_COUNT);
    if (!apply_key(session, material, key, member))
        return false;
    material->key_places[key] = value_key_place(member);
    return true;
}

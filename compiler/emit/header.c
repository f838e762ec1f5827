/* NAME.h spells out an oit_material_desc. Its initialisers go by position, as C99 and every C++
 * both allow. */
#include "emit/c_text.h"
#include "emit/emit.h"
#include "emit/mark.h"

#include <string.h>
#include <xxhash.h>

#define STRINGIFY(text) #text
#define STRINGIFY_VALUE(macro) STRINGIFY(macro)

typedef struct Header {
    Text text;
    Arena *arena;
    Session *session;
    const Compiled *compiled;
    const oit_material_desc *desc;
    const char *prefix; /* of every name that it declares */
    Table bodies;       /* the name of each body's array, by its text */
} Header;

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

/* "glass_uniforms", or "NULL" since C has no empty arrays. */
static const char *array_name(const Header *header, const char *name, int count)
{
    return count ? string_format(header->arena, "%s_%s", header->prefix, name) : "NULL";
}

static void append_string(Header *header, const char *string)
{
    append_c_string(&header->text, string, strlen(string));
}

static void append_opening(Header *header)
{
    /* The hash keeps apart names that give one identifier, which must clash and not be skipped. */
    const char *name = header->desc->name;
    const char *guard = string_format(header->arena, "OITC_%s_%08X_H",
                                      c_constant_prefix(header->arena, header->desc->name),
                                      (unsigned)XXH32(name, strlen(name), 0));
    text_printf(
        &header->text,
        "/* " MARK " */\n"
        "#ifndef %s\n#define %s\n\n#include \"oit.h\"\n\n"
        "#if OIT_VERSION_NUMBER != %d\n"
        "#pragma message(\"this material is from oitc " OIT_VERSION
        ", but oit.h is from oitc \" OIT_VERSION)\n"
        "#define OITC_PASTE(a, b) a##b\n"
        "#define OITC_JOIN(a, b) OITC_PASTE(a, b)\n"
        "typedef char OITC_JOIN(material_from_oitc_%s_but_runtime_from_, OIT_VERSION_NAME)[-1];\n"
        "#endif\n\n",
        guard, guard, OIT_VERSION_NUMBER, STRINGIFY_VALUE(OIT_VERSION_NAME));
}

static void append_strings(Header *header, const char *name, const char *const *strings, int count)
{
    if (count == 0)
        return;
    text_printf(&header->text, "static const char *const %s_%s[] = {\n", header->prefix, name);
    for (int i = 0; i < count; i++) {
        text_append(&header->text, "    ");
        append_string(header, strings[i]);
        text_append(&header->text, ",\n");
    }
    text_append(&header->text, "};\n\n");
}

static void append_options(Header *header)
{
    const oit_material_desc *desc = header->desc;
    if (desc->option_count == 0)
        return;
    text_append(&header->text, "/* Bits for oit_load_desc.options. */\nenum {\n");
    for (int i = 0; i < desc->option_count; i++)
        text_printf(&header->text, "    %s_OPTION_%s = %d%s\n",
                    c_constant_prefix(header->arena, header->desc->name), desc->options[i], 1 << i,
                    i + 1 < desc->option_count ? "," : "");
    text_append(&header->text, "};\n\n");
    append_strings(header, "options", desc->options, desc->option_count);
}

static void append_default(Text *defaults, const Parameter *parameter, Scalar scalar, bool is_list)
{
    text_append(defaults, is_list ? "    {" : "    ");
    for (int i = 0; i < parameter->values.count; i++) {
        double value = parameter->values.items[i];
        if (i > 0)
            text_append(defaults, i % 8 ? ", " : ",\n     ");
        if (scalar == SCALAR_FLOAT)
            text_printf(defaults, "%sf", float_literal(defaults->arena, (float)value));
        else
            text_printf(defaults, "%.0f%s", value + 0.0, scalar == SCALAR_UINT ? "u" : "");
    }
    text_append(defaults, is_list ? "},\n" : ",\n");
}

/* `taken` holds each earlier field's uniform. */
static const char *choose_field(Header *header, const Parameter *parameter, const char *uniform,
                                Table *taken)
{
    const char *wanted = c_field_name(header->arena, uniform), *field = wanted;
    const char *rival = table_get(taken, wanted);
    for (size_t number = taken->count; table_get(taken, field); number++)
        field =
            string_format(header->arena, "%s_%zu", c_identifier(header->arena, uniform), number);
    table_set(taken, field, uniform);
    if (rival)
        report(header->session, OITC_WARNING, parameter->place,
               "in C the field '%s' is the uniform '%s', so '%s' is the field '%s'", wanted, rival,
               uniform, field);
    return field;
}

/* A name that starts with a capital may be any header's macro, so it is undefined for one line. */
static void append_field(Header *header, const char *field, const char *declaration)
{
    bool may_be_macro = field[0] >= 'A' && field[0] <= 'Z';
    if (may_be_macro)
        text_printf(&header->text, "#pragma push_macro(\"%s\")\n#undef %s\n", field, field);
    text_printf(&header->text, "    %s\n", declaration);
    if (may_be_macro)
        text_printf(&header->text, "#pragma pop_macro(\"%s\")\n", field);
}

static void append_parameters(Header *header)
{
    static const char *const c_types[] = {[SCALAR_FLOAT] = "float",
                                          [SCALAR_INT] = "int",
                                          [SCALAR_UINT] = "unsigned",
                                          [SCALAR_BOOL] = "int"};
    if (header->desc->parameter_size == 0)
        return;
    Text defaults = {.arena = header->arena};
    Table taken = {.arena = header->arena};
    text_printf(&header->text, "/* For oit_set_parameters. */\ntypedef struct %s_parameters {\n",
                header->prefix);
    for (int slot = 0; slot < header->desc->uniform_count; slot++) {
        const Variable *variable = &header->compiled->layout.uniforms.items[slot];
        const Parameter *parameter = header->compiled->parameters[slot];
        if (header->desc->uniforms[slot].offset < 0)
            continue;
        bool is_list = variable->is_array || parameter->values.count > 1;
        const char *field = choose_field(header, parameter, variable->name, &taken);
        Text line = {.arena = header->arena};
        text_printf(&line, "%s %s", c_types[variable->type->scalar], field);
        if (is_list)
            text_printf(&line, "[%d]", parameter->values.count);
        text_printf(&line, "; /* %s", variable_type_name(header->arena, variable));
        if (!string_equals(field, variable->name))
            text_printf(&line, " %s", variable->name);
        text_append(&line, " */");
        append_field(header, field, line.data);
        append_default(&defaults, parameter, variable->type->scalar, is_list);
    }
    text_printf(&header->text,
                "} %s_parameters;\n\nstatic const %s_parameters %s_defaults = {\n%s};\n\n",
                header->prefix, header->prefix, header->prefix, text_string(&defaults));
}

static void append_texture(Header *header, const oit_texture *texture, int slot)
{
    const char *files = string_format(header->arena, "files%d", slot);
    const char *ramp =
        array_name(header, string_format(header->arena, "ramp%d", slot), texture->ramp != NULL);
    append_strings(header, files, texture->files, texture->file_count);
    if (texture->ramp) {
        text_printf(&header->text, "static const float %s[4 * OIT_RAMP_TEXELS] = {", ramp);
        for (int i = 0; i < 4 * OIT_RAMP_TEXELS; i++)
            text_printf(&header->text, "%s%sf,", i % 4 ? " " : "\n    ",
                        float_literal(header->arena, texture->ramp[i]));
        text_append(&header->text, "\n};\n\n");
    }
    const int *region = texture->region;
    text_printf(&header->text,
                "static const oit_texture %s_texture%d = {\n"
                "    %s, %d, {%d, %d, %d, %d}, 0x%X, 0x%X, 0x%X, 0x%X, %s, %s};\n\n",
                header->prefix, slot, array_name(header, files, texture->file_count),
                texture->file_count, region[0], region[1], region[2], region[3],
                texture->min_filter, texture->mag_filter, texture->wrap_s, texture->wrap_t,
                truth(texture->srgb), ramp);
}

static void append_uniforms(Header *header)
{
    const oit_material_desc *desc = header->desc;
    if (desc->uniform_count == 0)
        return;
    for (int slot = 0; slot < desc->uniform_count; slot++)
        if (desc->uniforms[slot].texture)
            append_texture(header, desc->uniforms[slot].texture, slot);
    text_printf(&header->text, "static const oit_uniform %s_uniforms[] = {\n", header->prefix);
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        text_append(&header->text, "    {");
        append_string(header, uniform->name);
        text_printf(&header->text, ", 0x%X, %d, %d, %d, %s, %s, %sf, %sf, %s},\n", uniform->type,
                    uniform->count, uniform->offset, uniform->unit, truth(uniform->fixed),
                    truth(uniform->bounded), float_literal(header->arena, uniform->min),
                    float_literal(header->arena, uniform->max),
                    uniform->texture
                        ? string_format(header->arena, "&%s_texture%d", header->prefix, slot)
                        : "NULL");
    }
    text_append(&header->text, "};\n\n");
}

static void append_bindings(Header *header, const char *name, const oit_binding *bindings,
                            int count)
{
    if (count == 0)
        return;
    text_printf(&header->text, "static const oit_binding %s_%s[] = {\n", header->prefix, name);
    for (int i = 0; i < count; i++) {
        text_append(&header->text, "    {");
        append_string(header, bindings[i].name);
        text_printf(&header->text, ", %d},\n", bindings[i].index);
    }
    text_append(&header->text, "};\n\n");
}

static void append_renames(Header *header)
{
    const oit_material_desc *desc = header->desc;
    if (desc->rename_count == 0)
        return;
    text_printf(&header->text, "static const oit_rename %s_renames[] = {\n", header->prefix);
    for (int i = 0; i < desc->rename_count; i++) {
        text_append(&header->text, "    {");
        append_string(header, desc->renames[i].name);
        text_append(&header->text, ", ");
        append_string(header, desc->renames[i].glsl_name);
        text_append(&header->text, "},\n");
    }
    text_append(&header->text, "};\n\n");
}

/* C99 promises strings of only 4095 bytes. */
static size_t piece_size(const char *text, size_t size)
{
    enum { LONGEST_PIECE = 4000 };
    if (size <= LONGEST_PIECE)
        return size;
    size_t end = LONGEST_PIECE;
    while (end > 0 && text[end - 1] != '\n')
        end--;
    return end ? end : LONGEST_PIECE;
}

static void append_body(Header *header, const char *body)
{
    if (table_get(&header->bodies, body))
        return;
    const char *name =
        string_format(header->arena, "%s_body%zu", header->prefix, header->bodies.count);
    table_set(&header->bodies, body, name);
    text_printf(&header->text, "static const char *const %s[] = {\n    ", name);
    for (size_t left = strlen(body); left > 0;) {
        size_t size = piece_size(body, left);
        /* The brackets tell compilers that no comma is missing between the lines. */
        text_append_character(&header->text, '(');
        append_c_string(&header->text, body, size);
        text_append(&header->text, "),\n    ");
        body += size;
        left -= size;
    }
    text_append(&header->text, "NULL};\n\n");
}

static void append_stage(Header *header, const oit_stage *stage)
{
    if (!stage->head) {
        text_append(&header->text, "   {NULL, NULL},\n");
        return;
    }
    text_append(&header->text, "   {");
    append_string(header, stage->head);
    text_printf(&header->text, ", %s},\n",
                (const char *)table_get(&header->bodies, stage->body[0]));
}

static void append_shaders(Header *header)
{
    const oit_shaders *first = header->desc->shaders, *end = first + header->desc->shader_count;
    for (const oit_shaders *shaders = first; shaders < end; shaders++)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (stage_of(shaders, stage)->head)
                append_body(header, stage_of(shaders, stage)->body[0]);
    text_printf(&header->text, "static const oit_shaders %s_shaders[] = {\n", header->prefix);
    for (const oit_shaders *shaders = first; shaders < end; shaders++) {
        text_printf(&header->text, "  {OIT_TARGET_%s, %u, OIT_CLASS_%s,\n",
                    string_upper_case(header->arena, target_names[shaders->target]),
                    shaders->options,
                    string_upper_case(header->arena, class_names[shaders->material_class]));
        append_stage(header, &shaders->vertex);
        append_stage(header, &shaders->fragment);
        text_printf(&header->text, "   %sf, %s, {", float_literal(header->arena, shaders->cutoff),
                    truth(shaders->dynamic));
        for (int kinds = 0; kinds <= OIT_TEXELS_ANY; kinds++)
            text_printf(&header->text, "%s%d", kinds ? ", " : "", shaders->class_by_texels[kinds]);
        text_append(&header->text, "},\n");
        for (Stage stage = STAGE_TESS_CONTROL; stage < STAGE_COUNT; stage++)
            append_stage(header, stage_of(shaders, stage));
        text_printf(&header->text, "   0x%X, %s, 0x%llXull},\n", shaders->further_outputs,
                    truth(shaders->has_effects), (unsigned long long)shaders->alpha_key);
    }
    text_append(&header->text, "};\n\n");
}

static void append_list(Header *header, const char *name, int count)
{
    text_printf(&header->text, "    %s, %d,\n", array_name(header, name, count), count);
}

static void append_desc(Header *header)
{
    const oit_material_desc *desc = header->desc;
    const oit_blend *blend = &desc->blend;
    text_printf(&header->text,
                "/* For oit_load. */\n#ifdef __GNUC__\n__attribute__((unused))\n#endif\n"
                "static const oit_material_desc %s_material = {\n    \"" OIT_VERSION "\", ",
                header->prefix);
    append_string(header, desc->name);
    text_append(&header->text, ",\n");
    append_list(header, "shaders", desc->shader_count);
    append_list(header, "uniforms", desc->uniform_count);
    append_list(header, "attributes", desc->attribute_count);
    append_list(header, "blocks", desc->block_count);
    append_list(header, "options", desc->option_count);
    if (desc->parameter_size)
        text_printf(&header->text, "    &%s_defaults, sizeof %s_defaults,\n", header->prefix,
                    header->prefix);
    else
        text_append(&header->text, "    NULL, 0,\n");
    text_printf(&header->text, "    {0x%X, 0x%X, 0x%X, 0x%X, 0x%X, 0x%X},\n    %sf, %s, %s, %s,\n",
                blend->color_equation, blend->alpha_equation, blend->source_color,
                blend->destination_color, blend->source_alpha, blend->destination_alpha,
                float_literal(header->arena, desc->solid_alpha), truth(desc->double_sided),
                truth(desc->separator), truth(desc->drawn_after));
    text_printf(&header->text, "    %s, %d, %d, %s, 0x%X,\n",
                array_name(header, "renames", desc->rename_count), desc->rename_count, desc->order,
                truth(desc->alpha_to_coverage), desc->traits);
    append_list(header, "storage_blocks", desc->storage_block_count);
    append_list(header, "images", desc->image_count);
    text_append(&header->text, "};\n");
}

oitc_bytes emit_header(Session *session, const Compiled *compiled)
{
    Arena *arena = session->arena;
    const oit_material_desc *desc = compiled->desc;
    Header header = {.text = {.arena = arena},
                     .arena = arena,
                     .session = session,
                     .compiled = compiled,
                     .desc = desc,
                     .prefix = c_identifier(arena, desc->name),
                     .bodies = {.arena = arena}};
    append_opening(&header);
    append_options(&header);
    append_parameters(&header);
    append_uniforms(&header);
    append_bindings(&header, "attributes", desc->attributes, desc->attribute_count);
    append_bindings(&header, "blocks", desc->blocks, desc->block_count);
    append_bindings(&header, "storage_blocks", desc->storage_blocks, desc->storage_block_count);
    append_bindings(&header, "images", desc->images, desc->image_count);
    append_renames(&header);
    append_shaders(&header);
    append_desc(&header);
    text_append(&header.text, "\n#endif\n");
    return (oitc_bytes){header.text.data, header.text.size};
}

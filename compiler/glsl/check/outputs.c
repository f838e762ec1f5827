/* Brings a fragment shader's outputs into the one form that the wrapper reads. */
#include "glsl/shader.h"

#include <stdlib.h>

static bool is_array(const Shader *shader, const Declaration *output)
{
    return output->type_end > output->type + 1 ||
           token_is(token_at(shader, output->declarators.items[0].name + 1), "[");
}

static bool report_second_output(const Shader *shader, const Token *token)
{
    return report_error(shader->session, token->place,
                        "a material has one colour output, at location 0; the other draw buffers "
                        "belong to the transparency passes");
}

/* However it is spelt: 0, 0u or 0x0. */
static bool is_integer(const Shader *shader, int index, long value)
{
    const Token *token = token_at(shader, index);
    if (token->kind != TOKEN_NUMBER)
        return false;
    char *end = NULL;
    return strtol(token_string(shader->arena, token), &end, 0) == value &&
           (!*end || string_equals_any_case(end, "u"));
}

static bool is_subscript(const Shader *shader, int open, long value)
{
    return token_is(token_at(shader, open), "[") && is_integer(shader, open + 1, value) &&
           token_is(token_at(shader, open + 2), "]");
}

static bool replace_fragment_data(Shader *shader)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        if (!token_is(token_at(shader, i), "gl_FragData"))
            continue;
        if (!is_subscript(shader, i + 1, 0))
            return report_second_output(shader, token_at(shader, i));
        replace_token(&shader->tokens.items[i], "gl_FragColor");
        erase_tokens(&shader->tokens, i + 1, i + 4);
    }
    return true;
}

static bool check_only_output(const Shader *shader, const Declaration *output)
{
    const Declaration *end = shader->declarations.items + shader->declarations.count;
    for (const Declaration *later = output + 1; later < end; later++)
        if (later->storage == STORAGE_OUT)
            return report_second_output(shader, declared_name(shader, later));
    if (output->declarators.count > 1)
        return report_second_output(shader, token_at(shader, output->declarators.items[1].name));
    for (int i = output->begin; i < output->end; i++) {
        const Token *token = token_at(shader, i);
        bool placed = i < output->type && token_is_one_of(token, "location index");
        if ((placed && !is_integer(shader, i + 2, 0)) ||
            (token_is(token, "[") && !is_subscript(shader, i, 1)))
            return report_second_output(shader, token);
    }
    return true;
}

/* As in `colour[i]`, which WebGL does not allow of an output. */
static bool is_indexed_by_variable(const Shader *shader, const Token *name)
{
    for (int i = 0; i + 2 < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (tokens_equal(token, name) && token_is(token + 1, "[") &&
            !(token[2].kind == TOKEN_NUMBER && token_is(token_at(shader, i + 3), "]")))
            return true;
    }
    return false;
}

static void buffer_fragment_colour(Shader *shader)
{
    Tokens tokens = {0};
    append_generated(shader->arena, &tokens, "vec4 oitc_fragColor = vec4(0.0);", shader->place);
    for (int i = 0; i < shader->tokens.count; i++) {
        if (token_is(token_at(shader, i), "gl_FragColor"))
            replace_token(&shader->tokens.items[i], "oitc_fragColor");
        copy_tokens(shader, &tokens, i, i + 1);
    }
    shader->tokens = tokens;
    wrap_main(shader, "oitc_bufferedMain", "", "gl_FragColor = oitc_fragColor;");
    shader_find_declarations(shader);
}

/* Makes the output a plain global, which `main` clears first and copies into the vec4 `copy` last.
 * The caller declares that. */
static bool buffer_output(Shader *shader, const Declaration *output, const char *copy,
                          const char *inner_main)
{
    static const char *const padding[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    const Token *type_name = token_at(shader, output->type);
    const GlslType *type = token_type(type_name);
    if (!type || type->scalar != SCALAR_FLOAT || type->columns > 1)
        return report_error(
            shader->session, type_name->place,
            "the colour output must be a vec4, vec3, vec2 or float, so that it can be blended");
    const Token *name = declared_name(shader, output);
    const char *value = string_format(shader->arena, "%.*s%s", name->size, name->text,
                                      is_array(shader, output) ? "[0]" : "");
    erase_tokens(&shader->tokens, output->begin, output->type);
    wrap_main(
        shader, inner_main, string_format(shader->arena, "%s = %s(0.0);", value, type->name),
        string_format(shader->arena, "%s = vec4(%s%s);", copy, value, padding[type->rows - 1]));
    return true;
}

/* Any other output than a plain vec4 becomes a global that is copied into one. */
static bool widen_output(Shader *shader, const Declaration *output)
{
    const Token *name = declared_name(shader, output);
    if (token_is(token_at(shader, output->type), "vec4") && !is_array(shader, output) &&
        !is_indexed_by_variable(shader, name))
        return true;
    append_generated(shader->arena, &shader->tokens, "\nout vec4 oitc_colour;", name->place);
    return buffer_output(shader, output, "oitc_colour", "oitc_bufferedMain");
}

static const char *through_declaration(const Shader *shader)
{
    /* An ES 1.00 device need not have highp. */
    return language_has(shader->language, FEATURE_IN_OUT) ? "\nhighp vec4 " THROUGH_OUTPUT ";"
                                                          : "\nvec4 " THROUGH_OUTPUT ";";
}

/* ES 1.00 has built-ins for the second source of dual-source blending. */
static void take_secondary_colour(Shader *shader)
{
    const Token *first = find_word(shader, "gl_SecondaryFragColorEXT gl_SecondaryFragDataEXT");
    if (!first)
        return;
    Tokens tokens = {0};
    shader->through_place = first->place;
    append_generated(shader->arena, &tokens, through_declaration(shader), first->place);
    for (int i = 0; i < shader->tokens.count; i++) {
        Token token = *token_at(shader, i);
        bool is_data =
            token_is(&token, "gl_SecondaryFragDataEXT") && is_subscript(shader, i + 1, 0);
        if (is_data || token_is(&token, "gl_SecondaryFragColorEXT"))
            replace_token(&token, THROUGH_OUTPUT);
        ARRAY_PUSH(shader->arena, tokens, token);
        i += is_data ? 3 : 0;
    }
    shader->tokens = tokens;
    wrap_main(shader, "oitc_tintedMain", THROUGH_OUTPUT " = vec4(0.0);", "");
    shader_find_declarations(shader);
}

/* The output with `index = 1` becomes a plain global for the wrapper to read, so that the device
 * needs no dual-source blending. */
static bool take_through_output(Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *output = &shader->declarations.items[i];
        int index = output->storage == STORAGE_OUT ? find_layout_word(shader, output, "index") : -1;
        int location = find_layout_word(shader, output, "location");
        if (index < 0 || !is_integer(shader, index + 2, 1) || location < 0 ||
            !is_integer(shader, location + 2, 0))
            continue;
        shader->through_place = declared_name(shader, output)->place;
        append_generated(shader->arena, &shader->tokens, through_declaration(shader),
                         shader->through_place);
        if (!buffer_output(shader, output, THROUGH_OUTPUT, "oitc_tintedMain"))
            return false;
        drop_erased_tokens(shader);
        return true;
    }
    if (language_has(shader->written_in, FEATURE_OLD_LOOKUPS))
        take_secondary_colour(shader);
    return true;
}

/* Without the extension, `index = 0` is not understood. */
static void erase_index(Shader *shader, const Declaration *output)
{
    int index = find_layout_word(shader, output, "index");
    if (index >= 0)
        erase_layout_word(shader, &shader->tokens, index);
}

bool shader_normalise_outputs(Shader *shader)
{
    if (!take_through_output(shader) || !replace_fragment_data(shader))
        return false;
    const Declaration *output = find_colour_output(shader);
    if (output) {
        if (!check_only_output(shader, output))
            return false;
        erase_index(shader, output);
        if (!widen_output(shader, output))
            return false;
    }
    drop_erased_tokens(shader);
    Token built_in = word_token("gl_FragColor");
    if (!output && is_indexed_by_variable(shader, &built_in))
        buffer_fragment_colour(shader);
    return true;
}

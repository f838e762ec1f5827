/* Old versions let a loop's index choose from an array of samplers, and later ones want a constant.
 * So `texture2D(maps[i], uv)` becomes a call of a function that tries each element. */
#include "glsl/shader.h"

enum { MOST_ELEMENTS = 64 };

typedef struct Picker {
    const char *name;
    const Variable *array;
    const char *lookup, *place_type;
} Picker;

static void write_picker(Text *text, const Picker *picker, bool has_bias)
{
    const char *bias = has_bias ? ", oitc_bias" : "";
    text_printf(text, "\nvec4 %s(int oitc_index, %s oitc_place%s) {\n", picker->name,
                picker->place_type, has_bias ? ", float oitc_bias" : "");
    for (int i = picker->array->count - 1; i >= 0; i--) {
        if (i > 0)
            text_printf(text, "    if (oitc_index == %d)\n    ", i);
        text_printf(text, "    return %s(%s[%d], oitc_place%s);\n", picker->lookup,
                    picker->array->glsl_name, i, bias);
    }
    text_append(text, "}");
}

/* The functions follow the array's declaration. */
static void declare_picker(const Shader *source, const Picker *picker, Tokens *edited)
{
    const Declaration *declaration = table_get(&source->globals, picker->array->glsl_name);
    Token *end = &edited->items[declaration->end - 1];
    Text text = {.arena = source->arena};
    text_append_bytes(&text, end->text, (size_t)end->size);
    write_picker(&text, picker, false);
    if (source->stage == STAGE_FRAGMENT && !strstr(picker->array->type->name, "Rect"))
        write_picker(&text, picker, true);
    replace_token(end, text.data);
}

Table find_sampler_arrays(Arena *arena, const Variables *uniforms)
{
    Table arrays = {.arena = arena};
    for (int i = 0; i < uniforms->count; i++) {
        const Variable *uniform = &uniforms->items[i];
        if (uniform->type->scalar == SCALAR_SAMPLER && uniform->is_array &&
            uniform->count <= MOST_ELEMENTS)
            table_set(&arrays, uniform->glsl_name, uniform);
    }
    return arrays;
}

bool pick_samplers(const Shader *source, const Variables *uniforms, Tokens *edited)
{
    Arena *arena = source->arena;
    Table arrays = find_sampler_arrays(arena, uniforms), declared = {.arena = arena};
    for (int i = 0; arrays.count && i < source->tokens.count; i++) {
        const Variable *array = table_get_token(&arrays, token_at(source, i + 2));
        const oit_old_word *old = array ? find_old_built_in(source, i) : NULL;
        if (!old || !old->place || strstr(old->name, "Lod") ||
            !token_is(token_at(source, i + 3), "["))
            continue;
        int after = skip_brackets(source, i + 3);
        if (after == i + 6 && token_at(source, i + 4)->kind == TOKEN_NUMBER)
            continue;
        Picker picker = {string_format(arena, "oitc_%sIn%s", old->old_name, array->name), array,
                         token_string(arena, &edited->items[i]), old->place};
        if (!table_get(&declared, picker.name))
            declare_picker(source, &picker, edited);
        table_set(&declared, picker.name, array);
        replace_token(&edited->items[i], picker.name);
        erase_tokens(edited, i + 2, i + 4);
        erase_tokens(edited, after - 1, after);
    }
    return declared.count > 0;
}

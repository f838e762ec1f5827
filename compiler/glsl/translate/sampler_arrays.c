/* ES 1.00 lets a loop's index choose from an array of samplers, and later versions want a constant.
 * So `texture2D(maps[i], uv)` becomes a call of a function that tries each element. */
#include "glsl/translate/editor.h"

enum { MOST_ELEMENTS = 64 };

static const char *picker_name(Arena *arena, const Variable *array)
{
    return string_format(arena, "oitc_pick_%s", array->name + strspn(array->name, "_"));
}

static void write_picker(Text *text, const Variable *array, const char *lookup, bool has_bias)
{
    const char *bias = has_bias ? ", oitc_bias" : "";
    text_printf(text, "\nvec4 %s(int oitc_index, vec%d oitc_place%s) {\n",
                picker_name(text->arena, array),
                string_equals(array->type->name, "samplerCube") ? 3 : 2,
                has_bias ? ", float oitc_bias" : "");
    for (int i = array->count - 1; i >= 0; i--) {
        if (i > 0)
            text_printf(text, "    if (oitc_index == %d)\n    ", i);
        text_printf(text, "    return %s(%s[%d], oitc_place%s);\n", lookup, array->glsl_name, i,
                    bias);
    }
    text_append(text, "}");
}

/* The functions follow the array's declaration. */
static void declare_pickers(Editor *editor, const Variable *array, const char *lookup)
{
    const Declaration *declaration = table_get(&editor->source->globals, array->glsl_name);
    Token *end = &editor->edited->tokens.items[declaration->end - 1];
    Text text = {.arena = editor->edited->arena};
    text_append_bytes(&text, end->text, (size_t)end->size);
    write_picker(&text, array, lookup, false);
    if (editor->source->stage == STAGE_FRAGMENT)
        write_picker(&text, array, lookup, true);
    replace_token(end, text.data);
}

void edit_sampler_arrays(Editor *editor)
{
    const Shader *source = editor->source;
    Tokens *tokens = &editor->edited->tokens;
    Table arrays = {.arena = source->arena}, declared = {.arena = source->arena};
    for (int i = 0; i < source->uniforms.count; i++) {
        const Variable *uniform = &source->uniforms.items[i];
        if (uniform->type->scalar == SCALAR_SAMPLER && uniform->is_array &&
            uniform->count <= MOST_ELEMENTS)
            table_set(&arrays, uniform->glsl_name, uniform);
    }
    for (int i = 0; arrays.count && i < source->tokens.count; i++) {
        const Variable *array = table_get_token(&arrays, token_at(source, i + 2));
        if (!array || !token_is_one_of(token_at(source, i), "texture2D textureCube") ||
            !token_is(token_at(source, i + 3), "["))
            continue;
        int after = skip_brackets(source, i + 3);
        if (after == i + 6 && token_at(source, i + 4)->kind == TOKEN_NUMBER)
            continue;
        if (!table_get(&declared, array->name))
            declare_pickers(editor, array, token_string(source->arena, &tokens->items[i]));
        table_set(&declared, array->name, array);
        replace_token(&tokens->items[i], picker_name(source->arena, array));
        erase_tokens(tokens, i + 2, i + 4);
        erase_tokens(tokens, after - 1, after);
    }
}

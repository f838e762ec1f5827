/* Old versions let a loop's index choose from an array of samplers, and later ones want a constant.
 * So `texture2D(maps[i], uv)` becomes a call of a function that tries each element. The newest take
 * any index again, in any call; for the others, such a call is written out for each element. */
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

static Table find_sampler_arrays(Arena *arena, const Variables *uniforms)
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

/* The "(" of the call that the token at `index` begins an argument of, or -1. */
static int find_call(const Shader *shader, int index)
{
    if (!token_is_one_of(token_at(shader, index - 1), "( ,"))
        return -1;
    int depth = 0;
    while (index > 0 && depth <= 0)
        depth += token_nesting(token_at(shader, --index));
    return token_at(shader, index - 1)->kind == TOKEN_WORD ? index : -1;
}

/* Whether it would matter how often these tokens are evaluated. */
static bool may_change_something(const Shader *shader, int begin, int end)
{
    for (int i = begin; i < end; i++) {
        const Token *token = token_at(shader, i);
        if (token_assigns(token) || token_is_one_of(token, "++ --") ||
            is_own_function(shader, token) || token_starts_with(token, "atomic"))
            return true;
    }
    return false;
}

/* `f(maps[i], uv)` becomes `(int(i) == 1 ? f(maps[1], uv) : f(maps[0], uv))`. */
static void unroll_call(const Shader *shader, int open, int name, int count, Tokens *edited)
{
    enum { LONGEST_CALL = 1 << 14 };
    Arena *arena = shader->arena;
    int close = skip_brackets(shader, name + 1) - 1, end = skip_brackets(shader, open);
    const char *before = print_tokens(arena, edited, open - 1, name + 2);
    const char *index = print_tokens(arena, edited, name + 2, close);
    const char *after = print_tokens(arena, edited, close, end);
    if (strlen(before) + strlen(index) + strlen(after) > LONGEST_CALL)
        return;
    Text choice = {.arena = arena};
    text_append(&choice, "( ");
    for (int i = count - 1; i > 0; i--)
        text_printf(&choice, "int(%s) == %d ? %s%d%s : ", index, i, before, i, after);
    text_printf(&choice, "%s0%s)", before, after);
    erase_tokens(edited, open, end);
    replace_token(&edited->items[open - 1], choice.data);
}

void shader_unroll_sampler_indices(Shader *shader)
{
    Table arrays = find_sampler_arrays(shader->arena, &shader->uniforms);
    Tokens edited = {0};
    for (int i = shader->tokens.count - 1; arrays.count && i >= 0; i--) {
        const Variable *array = table_get_token(&arrays, token_at(shader, i));
        if (!array || !token_is(token_at(shader, i + 1), "["))
            continue;
        int after = skip_brackets(shader, i + 1), open = find_call(shader, i);
        if (open < 0 || (after == i + 4 && token_at(shader, i + 2)->kind == TOKEN_NUMBER) ||
            may_change_something(shader, i + 2, after))
            continue;
        if (!edited.count)
            copy_tokens(shader, &edited, 0, shader->tokens.count);
        if (edited.items[i].size)
            unroll_call(shader, open, i, array->count, &edited);
    }
    if (edited.count)
        adopt_edits(shader, edited);
}

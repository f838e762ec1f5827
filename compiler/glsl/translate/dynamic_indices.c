/* The newest versions let a uniform choose from an array of samplers or of uniform blocks. For the
 * others, `f(maps[i], uv)` becomes `(int(i) == 1 ? f(maps[1], uv) : f(maps[0], uv))`, and
 * `lights[i].colour` likewise. */
#include "glsl/shader.h"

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

/* The tokens from `begin` to `end`, once for each value of the subscript after `name`. */
static void unroll(const Shader *shader, int begin, int name, int end, int count, Tokens *edited)
{
    enum { LONGEST_CHOICE = 1 << 20 };
    Arena *arena = shader->arena;
    int close = skip_brackets(shader, name + 1) - 1;
    const char *before = print_tokens(arena, edited, begin, name + 2);
    const char *index = print_tokens(arena, edited, name + 2, close);
    const char *after = print_tokens(arena, edited, close, end);
    if (strlen(before) + strlen(index) + strlen(after) > LONGEST_CHOICE / (size_t)count)
        return;
    Text choice = {.arena = arena};
    text_append(&choice, "( ");
    for (int i = count - 1; i > 0; i--)
        text_printf(&choice, "int(%s) == %d ? %s%d%s : ", index, i, before, i, after);
    text_printf(&choice, "%s0%s)", before, after);
    erase_tokens(edited, begin, end);
    replace_token(&edited->items[begin], choice.data);
}

/* The first Block of each array, by its instance's name. */
static Table find_block_arrays(const Shader *shader)
{
    Table arrays = {.arena = shader->arena};
    for (int i = 0; i < shader->blocks.count; i++) {
        const Block *block = &shader->blocks.items[i];
        const Declaration *declaration =
            table_get_bytes(&shader->globals, block->glsl_name, strcspn(block->glsl_name, "["));
        if (block->element == 0 && strchr(block->glsl_name, '[') && declaration)
            table_set_token(&arrays, declared_name(shader, declaration), block);
    }
    return arrays;
}

static bool has_variable_subscript(const Shader *shader, int name)
{
    if (!token_is(token_at(shader, name + 1), "[") || token_is(token_at(shader, name - 1), "."))
        return false;
    int after = skip_brackets(shader, name + 1);
    return !(after == name + 4 && token_at(shader, name + 2)->kind == TOKEN_NUMBER) &&
           !may_change_something(shader, name + 2, after);
}

void shader_unroll_dynamic_indices(Shader *shader)
{
    Table samplers = find_sampler_arrays(shader->arena, &shader->uniforms);
    Table blocks = find_block_arrays(shader);
    Tokens edited = {0};
    /* From the end, so that a choice within another is written first. */
    for (int i = shader->tokens.count - 1; (samplers.count || blocks.count) && i >= 0; i--) {
        const Variable *sampler = table_get_token(&samplers, token_at(shader, i));
        const Block *block = table_get_token(&blocks, token_at(shader, i));
        if (!(sampler || block) || !has_variable_subscript(shader, i))
            continue;
        int open = sampler ? find_call(shader, i) : -1;
        if (sampler ? open < 0 : !token_is(token_at(shader, skip_brackets(shader, i + 1)), "."))
            continue;
        if (!edited.count)
            copy_tokens(shader, &edited, 0, shader->tokens.count);
        if (edited.items[i].size == 0)
            continue;
        if (sampler)
            unroll(shader, open - 1, i, skip_brackets(shader, open), sampler->count, &edited);
        else
            unroll(shader, i, i, skip_operand(shader, i), block->length, &edited);
    }
    if (edited.count)
        adopt_edits(shader, edited);
}

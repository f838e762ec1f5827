/* glslang reads desktop GLSL as 3.30, 4.10 or 4.50. This makes the other versions valid as those.
 */
#include "glsl/shader.h"

#include <stdlib.h>

const oit_old_word *find_old_built_in(const Shader *shader, int index)
{
    const Token *token = token_at(shader, index);
    const oit_old_word *old = find_old_word(token);
    if (!old || token_starts_with(token, "gl_"))
        return old;
    return !is_own_function(shader, token) && token_is(token_at(shader, index + 1), "(") ? old
                                                                                         : NULL;
}

/* Core profiles need not have the old lookups, and glslang cannot make SPIR-V of them. */
static void raise_lookups(Shader *shader)
{
    int first = 0;
    while (first < shader->tokens.count && !find_old_built_in(shader, first))
        first++;
    if (first == shader->tokens.count)
        return;
    Arena *arena = shader->arena;
    Tokens tokens = {0};
    bool *ends_shadow = ARENA_ARRAY(arena, bool, (size_t)shader->tokens.count + 1);
    for (int i = 0; i < shader->tokens.count; i++) {
        Token token = shader->tokens.items[i];
        const oit_old_word *old = find_old_built_in(shader, i);
        if (old && old->gives_vec4) {
            append_generated(arena, &tokens, " vec4(vec3(", token.place);
            ends_shadow[skip_brackets(shader, i + 1)] = true;
        }
        if (old)
            replace_token(&token, old->name);
        ARRAY_PUSH(arena, tokens, token);
        if (ends_shadow[i + 1])
            append_generated(arena, &tokens, "), 1.0)", token.place);
    }
    shader->tokens = tokens;
    shader_find_declarations(shader);
}

/* Before reflection, only a length that is written as a number is known. */
static Variables find_uniform_arrays(const Shader *shader)
{
    Variables arrays = {0};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        const GlslType *type = token_type(token_at(shader, declaration->type));
        for (int j = 0;
             type && declaration->storage == STORAGE_UNIFORM && j < declaration->declarators.count;
             j++) {
            Declarator array = declaration->declarators.items[j];
            const Token *length = token_at(shader, array.name + 2);
            if (array.end != array.name + 4 || length->kind != TOKEN_NUMBER || length->size > 4)
                continue;
            const char *name = token_string(shader->arena, token_at(shader, array.name));
            int count = (int)strtol(token_string(shader->arena, length), NULL, 0);
            ARRAY_PUSH(shader->arena, arrays,
                       (Variable){name, name, type, count, .is_array = true});
        }
    }
    return arrays;
}

static void raise_sampler_arrays(Shader *shader)
{
    Variables arrays = find_uniform_arrays(shader);
    Tokens edited = {0};
    if (arrays.count)
        copy_tokens(shader, &edited, 0, shader->tokens.count);
    if (pick_samplers(shader, &arrays, &edited))
        adopt_edits(shader, edited);
}

/* A compatibility profile has these in every version, and the core one that is read does not. */
static void replace_old_storage(Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        int word = find_qualifier(shader, declaration, "attribute varying");
        if (word >= 0)
            replace_token(&shader->tokens.items[word],
                          declaration->storage == STORAGE_IN ? "in" : "out");
    }
}

/* All that 4.60 adds, 4.50 has through extensions, with ARB after each name. */
static void borrow_from_extensions(Shader *shader)
{
    static const struct {
        const char *extension, *words;
    } borrowed[] = {
        {"GL_ARB_shader_draw_parameters", "gl_DrawID gl_BaseVertex gl_BaseInstance"},
        {"GL_ARB_shader_group_vote", "anyInvocation allInvocations allInvocationsEqual"},
        {"GL_ARB_shader_atomic_counter_ops",
         "atomicCounterAdd atomicCounterSubtract atomicCounterMin atomicCounterMax "
         "atomicCounterAnd atomicCounterOr atomicCounterXor atomicCounterExchange "
         "atomicCounterCompSwap"},
    };
    for (int row = 0; row < COUNT_OF(borrowed); row++) {
        for (int i = 0; i < shader->tokens.count; i++) {
            Token *token = &shader->tokens.items[i];
            if (!token_is_one_of(token, borrowed[row].words) ||
                table_get_token(&shader->globals, token))
                continue;
            replace_token(token, string_format(shader->arena, "%.*sARB", token->size, token->text));
            require_extension(shader, borrowed[row].extension);
        }
    }
}

void shader_upgrade(Shader *shader)
{
    if (language_has(shader->written_in, FEATURE_SAMPLER_INDEXING) &&
        !language_has(shader->language, FEATURE_SAMPLER_INDEXING))
        raise_sampler_arrays(shader);
    if (language_has(shader->language, FEATURE_OLD_LOOKUPS) &&
        language_has(shader->language, FEATURE_NEW_BUILT_INS))
        raise_lookups(shader);
    if (shader->language->profile == PROFILE_DESKTOP)
        replace_old_storage(shader);
    if (shader->written_in->version > shader->language->version)
        borrow_from_extensions(shader);
}

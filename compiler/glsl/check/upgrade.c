/* Raises the lookups of old desktop GLSL to those of 3.30, as which glslang reads all of it. */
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
    if (!pick_samplers(shader, &arrays, &edited))
        return;
    /* An edit may leave several tokens in one, and the next step must see each. */
    shader->tokens = (Tokens){0};
    for (const Token *token = edited.items; token < edited.items + edited.count; token++) {
        const char *space = token->spaced ? " " : "";
        append_generated(shader->arena, &shader->tokens,
                         string_format(shader->arena, "%s%.*s", token->starts_line ? "\n" : space,
                                       token->size, token->text),
                         token->place);
    }
    shader_find_declarations(shader);
}

void shader_upgrade(Shader *shader)
{
    if (language_has(shader->written_in, FEATURE_SAMPLER_INDEXING) &&
        !language_has(shader->language, FEATURE_SAMPLER_INDEXING))
        raise_sampler_arrays(shader);
    if (language_has(shader->language, FEATURE_OLD_LOOKUPS) &&
        language_has(shader->language, FEATURE_NEW_BUILT_INS))
        raise_lookups(shader);
}

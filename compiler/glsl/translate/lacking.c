/* Says in plain words what a target lacks, where glslang would only find a syntax error. */
#include "glsl/translate/editor.h"

static bool is_of_scalar(const Token *token, Scalar scalar)
{
    const GlslType *type = token->kind == TOKEN_WORD ? token_type(token) : NULL;
    return type && type->scalar == scalar;
}

/* Only those that the host or another stage sees: lowering flattens the others. */
static bool has_array_of_arrays(const Shader *shader, const Declaration *declaration)
{
    if (declaration->storage <= STORAGE_CONST)
        return false;
    for (int i = declaration->type; i < declaration->end; i++) {
        int next = i + 1 + (token_at(shader, i + 1)->kind == TOKEN_WORD);
        if (token_is(token_at(shader, i), "]") && token_is(token_at(shader, next), "["))
            return true;
    }
    return false;
}

/* What the token at `index` of this declaration needs, or NULL. */
static const char *name_need(const Shader *shader, const Declaration *declaration, int index,
                             Feature *feature)
{
    const Token *token = token_at(shader, index);
    *feature = FEATURE_STORAGE;
    if (index == declaration->type && declaration->storage == STORAGE_BUFFER)
        return "storage blocks";
    if (is_of_scalar(token, SCALAR_IMAGE))
        return "images";
    if (is_of_scalar(token, SCALAR_COUNTER))
        return "atomic counters";
    *feature = FEATURE_DOUBLES;
    if (is_of_scalar(token, SCALAR_DOUBLE))
        return "doubles";
    *feature = FEATURE_ARRAYS_OF_ARRAYS;
    if (index == declaration->type && has_array_of_arrays(shader, declaration))
        return "arrays of arrays among uniforms and varyings";
    *feature = FEATURE_SAMPLE_SHADING;
    if ((index < declaration->type && token_is(token, "sample")) ||
        token_is_one_of(token, "gl_SampleID gl_SamplePosition gl_SampleMask gl_SampleMaskIn"))
        return "shaders that work on single samples";
    return NULL;
}

Failure find_lacking_feature(const Shader *shader, const Language *target)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        for (int index = declaration->begin; index < declaration->end; index++) {
            Feature feature;
            const char *need = name_need(shader, declaration, index, &feature);
            /* An older shader has it through an extension, which a target of its kind keeps. */
            bool is_extension = !language_has(shader->language, feature) &&
                                shader->language->profile == target->profile &&
                                shader->language->version <= target->version;
            if (need && !language_has(target, feature) && !is_extension)
                return (Failure){token_at(shader, index)->place, "",
                                 string_format(shader->arena, "%s are for %s", need,
                                               targets_with(shader->arena, feature))};
        }
    }
    return (Failure){0};
}

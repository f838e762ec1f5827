/* Says in plain words what a target lacks, where glslang would find a syntax error or nothing. */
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
    *feature = FEATURE_UNIFORM_BLOCKS;
    if (index == declaration->type && declaration->storage == STORAGE_UNIFORM &&
        declaration->kind == DECLARATION_BLOCK)
        return "uniform blocks";
    *feature = FEATURE_IN_OUT;
    if (index < declaration->type && token_is(token, "flat"))
        return "'flat' varyings";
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

static bool lacks_es_format(const Shader *shader, const Declaration *declaration)
{
    return declaration->storage == STORAGE_UNIFORM &&
           is_of_scalar(token_at(shader, declaration->type), SCALAR_IMAGE) &&
           find_layout_word(shader, declaration,
                            "rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i "
                            "rgba32ui rgba16ui rgba8ui r32ui") < 0;
}

Failure find_unnoticed_lack(const Shader *shader, const Language *target)
{
    bool leaves_desktop =
        shader->language->profile == PROFILE_DESKTOP && target->profile == PROFILE_ES;
    const Token *distance =
        leaves_desktop ? find_word(shader, "gl_ClipDistance gl_CullDistance") : NULL;
    if (distance) /* on whose declaration glslang may crash */
        return (Failure){distance->place, "", "clip and cull distances are for desktop targets"};
    if (target->profile != PROFILE_ES || !language_has(target, FEATURE_STORAGE))
        return (Failure){0};
    for (int i = 0; i < shader->declarations.count; i++)
        if (lacks_es_format(shader, &shader->declarations.items[i]))
            return (Failure){declared_name(shader, &shader->declarations.items[i])->place, "",
                             "an image must state a format that ES has, such as layout(rgba8)"};
    for (int i = 0; i < shader->tokens.count; i++)
        if (token_starts_with(token_at(shader, i), "interpolateAt") &&
            token_is(token_at(shader, i + 1), "(") &&
            !is_own_function(shader, token_at(shader, i)) &&
            token_is(token_at(shader, skip_until(shader, i + 2, ". , )")), "."))
            return (Failure){token_at(shader, i)->place, "",
                             "only a whole varying can be interpolated again"};
    return (Failure){0};
}

#include "classify/alpha/outline.h"

static bool is_kept(const Shader *shader, const Declaration *declaration, const Table *kept)
{
    if (declaration->kind != DECLARATION_FUNCTION)
        return true;
    const char *name = token_string(shader->arena, declared_name(shader, declaration));
    return table_get(kept, spirv_user_name(name)) != NULL;
}

static void append_stub(const Shader *shader, const Declaration *function, Tokens *tokens)
{
    int body = skip_brackets(shader, function->declarators.items[0].name + 1);
    Place place = token_at(shader, body)->place;
    copy_tokens(shader, tokens, function->begin, body + 1);
    if (!token_is(token_at(shader, function->type), "void")) {
        copy_tokens(shader, tokens, function->type, function->type_end);
        append_generated(shader->arena, tokens, "oitc_result; return oitc_result;", place);
    }
    copy_tokens(shader, tokens, function->end - 1, function->end);
}

Shader *shader_outline(const Shader *shader, const Table *kept)
{
    Shader *outline = arena_copy(shader->arena, shader, sizeof *shader);
    outline->tokens = (Tokens){0};
    /* So that what is added to these does not land in the original's. */
    outline->prologue.capacity = 0;
    outline->extensions.capacity = 0;
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (is_kept(shader, declaration, kept))
            copy_tokens(shader, &outline->tokens, declaration->begin, declaration->end);
        else
            append_stub(shader, declaration, &outline->tokens);
    }
    shader_find_declarations(outline);
    return outline;
}

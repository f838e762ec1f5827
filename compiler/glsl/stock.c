/* The stock vertex shader skips glslang, which would be a fifth of a small material's time. Its
 * declarations are plain enough to read from the tokens, and the tests prove it on drivers. */
#include "embedded_stock.h"
#include "glsl/shader.h"

#include <stdlib.h>

static Variable read_variable(const Shader *shader, const Declaration *declaration)
{
    const Token *name = declared_name(shader, declaration),
                *type = token_at(shader, declaration->type);
    Variable variable = {.name = token_string(shader->session->arena, name),
                         .type = token_type(type),
                         .count = 1,
                         .location = -1,
                         .binding = -1,
                         .used = true,
                         .interpolation = "",
                         .place = name->place};
    variable.glsl_name = variable.name;
    for (int i = declaration->begin; i < declaration->type; i++) {
        const Token *token = token_at(shader, i);
        if (token->kind == TOKEN_NUMBER)
            variable.location = (int)strtol(token->text, NULL, 10);
        if (token_is_one_of(token, "flat noperspective"))
            variable.interpolation = token_string(shader->arena, token);
    }
    return variable;
}

bool shader_make_stock(Shader *vertex, const Shader *next)
{
    Arena *arena = vertex->arena;
    ARRAY(Define) defines = {0};
    for (int i = 0; i < next->inputs.count; i++) {
        const Variable *input = &next->inputs.items[i];
        ARRAY_PUSH(
            arena, defines,
            (Define){string_format(arena, "WRITES_%s", input->name), input->interpolation, {0}});
    }
    ShaderText text = {
        .path = add_source(vertex->session, "<stock>/stock.vert", embedded_stock_vert)->path};
    vertex->is_stock = true;
    if (!shader_preprocess(vertex, &text, target_language(OIT_TARGET_ES300), defines.items,
                           defines.count))
        return false;
    shader_find_declarations(vertex);
    Variables *lists[] = {[STORAGE_UNIFORM] = &vertex->uniforms,
                          [STORAGE_IN] = &vertex->inputs,
                          [STORAGE_OUT] = &vertex->outputs};
    for (int i = 0; i < vertex->declarations.count; i++) {
        const Declaration *declaration = &vertex->declarations.items[i];
        Variables *list = lists[declaration->storage];
        if (list)
            ARRAY_PUSH(vertex->session->arena, *list, read_variable(vertex, declaration));
    }
    return true;
}

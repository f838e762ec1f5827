/* What a driver's linker checks. The stages may be in different versions, so glslang cannot. */
#include "glsl/shader.h"

#include <stdlib.h>

const char *variable_type_name(Arena *arena, const Variable *variable)
{
    return variable->is_array
               ? string_format(arena, "%s[%d]", variable->type->name, variable->count)
               : variable->type->name;
}

static bool same_type(const Variable *a, const Variable *b)
{
    return a->type == b->type && a->is_array == b->is_array && a->count == b->count;
}

static Table index_by_name(Arena *arena, const Variables *variables)
{
    Table table = {.arena = arena};
    for (int i = 0; i < variables->count; i++)
        table_set(&table, variables->items[i].name, &variables->items[i]);
    return table;
}

static bool check_match(const Shader *vertex, const Variable *written, const Variable *read)
{
    if (!same_type(written, read))
        return report_error(
            vertex->session, read->place, "'%s' is %s here, but %s in the %svertex shader",
            read->name, variable_type_name(vertex->arena, read),
            variable_type_name(vertex->arena, written), vertex->is_stock ? "stock " : "");
    return string_equals(written->glsl_name, read->glsl_name) ||
           report_error(vertex->session, read->place,
                        "'%s' is reserved in only one stage's version of GLSL; rename it, or give "
                        "both stages the same #version",
                        read->name);
}

static bool report_unwritten(const Shader *vertex, const Variable *input)
{
    if (vertex->is_stock)
        return report_error(vertex->session, input->place,
                            "nothing writes '%s': the stock vertex shader writes only v_position, "
                            "v_normal, v_uv and v_color; add a vertex shader",
                            input->name);
    const char **names = ARENA_ARRAY(vertex->arena, const char *, (size_t)vertex->outputs.count);
    for (int i = 0; i < vertex->outputs.count; i++)
        names[i] = vertex->outputs.items[i].name;
    return report_error(
        vertex->session, input->place, "the vertex shader does not write '%s'%s", input->name,
        string_suggestion(vertex->arena, input->name, names, vertex->outputs.count));
}

static const char *interpolation_name(const Variable *variable)
{
    return *variable->interpolation ? variable->interpolation : "smooth";
}

static bool link_varyings(const Shader *vertex, const Shader *fragment)
{
    Table outputs = index_by_name(vertex->arena, &vertex->outputs);
    for (int i = 0; i < fragment->inputs.count; i++) {
        const Variable *input = &fragment->inputs.items[i];
        const Variable *output = table_get(&outputs, input->name);
        if (!output && input->used)
            return report_unwritten(vertex, input);
        if (output && !check_match(vertex, output, input))
            return false;
        if (output && !string_equals(output->interpolation, input->interpolation))
            return report_error(vertex->session, input->place,
                                "'%s' is %s here, but %s in the vertex shader", input->name,
                                interpolation_name(input), interpolation_name(output));
    }
    return true;
}

bool merge_binding(Session *session, const char *name, Place place, int binding, int *merged)
{
    if (binding >= 0 && *merged >= 0 && binding != *merged)
        return report_error(session, place, "'%s' has the binding %d here, but %d elsewhere", name,
                            binding, *merged);
    *merged = binding >= 0 ? binding : *merged;
    return true;
}

static bool link_uniforms(const Shader *vertex, const Shader *fragment, Program *program)
{
    Arena *arena = vertex->session->arena;
    for (int i = 0; i < vertex->uniforms.count; i++)
        ARRAY_PUSH(arena, program->uniforms, vertex->uniforms.items[i]);
    Table known = index_by_name(vertex->arena, &vertex->uniforms);
    for (int i = 0; i < fragment->uniforms.count; i++) {
        const Variable *uniform = &fragment->uniforms.items[i];
        const Variable *same = table_get(&known, uniform->name);
        if (!same) {
            ARRAY_PUSH(arena, program->uniforms, *uniform);
            continue;
        }
        Variable *merged = &program->uniforms.items[same - vertex->uniforms.items];
        merged->used |= uniform->used;
        if (!check_match(vertex, same, uniform) ||
            !merge_binding(vertex->session, uniform->name, uniform->place, uniform->binding,
                           &merged->binding))
            return false;
    }
    return true;
}

static bool same_members(const UniformBlock *a, const UniformBlock *b)
{
    bool same = a->members.count == b->members.count;
    for (int i = 0; same && i < a->members.count; i++)
        same = string_equals(a->members.items[i].name, b->members.items[i].name) &&
               same_type(&a->members.items[i], &b->members.items[i]);
    return same;
}

static bool link_blocks(const Shader *vertex, const Shader *fragment, Program *program)
{
    Arena *arena = vertex->session->arena;
    Table known = {.arena = vertex->arena};
    for (int i = 0; i < vertex->blocks.count; i++) {
        table_set(&known, vertex->blocks.items[i].name, &vertex->blocks.items[i]);
        ARRAY_PUSH(arena, program->blocks, vertex->blocks.items[i]);
    }
    for (int i = 0; i < fragment->blocks.count; i++) {
        const UniformBlock *block = &fragment->blocks.items[i];
        const UniformBlock *same = table_get(&known, block->name);
        if (!same)
            ARRAY_PUSH(arena, program->blocks, *block);
        else if (!same_members(same, block))
            return report_error(vertex->session, block->place,
                                "the block '%s' has other members in the vertex shader",
                                block->name);
        else if (!merge_binding(vertex->session, block->name, block->place, block->binding,
                                &program->blocks.items[same - vertex->blocks.items].binding))
            return false;
    }
    return true;
}

/* WebGL refuses to link these. */
static bool check_attribute_names(const Shader *vertex, const Shader *fragment)
{
    Table attributes = index_by_name(vertex->arena, &vertex->inputs);
    for (int i = 0; i < fragment->uniforms.count; i++) {
        const Variable *uniform = &fragment->uniforms.items[i];
        if (table_get(&attributes, uniform->name))
            return report_error(vertex->session, uniform->place,
                                "'%s' is a uniform here, but an attribute in the vertex shader",
                                uniform->name);
    }
    return true;
}

enum { MOST_VARYING_LOCATIONS = 64 };

/* The name of the varying at each location, or an empty token. */
static void find_located(const Shader *shader, Storage storage, Token *names)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        int word = declaration->storage == storage && declaration->kind == DECLARATION_VARIABLES
                       ? find_layout_word(shader, declaration, "location")
                       : -1;
        const Token *number = token_at(shader, word + 2);
        if (word < 0 || number->kind != TOKEN_NUMBER)
            continue;
        long location = strtol(token_string(shader->arena, number), NULL, 0);
        if (location < MOST_VARYING_LOCATIONS)
            names[location] = *declared_name(shader, declaration);
    }
}

void match_located_varyings(Shader *vertex, Shader *fragment)
{
    Token written[MOST_VARYING_LOCATIONS] = {0}, read[MOST_VARYING_LOCATIONS] = {0};
    find_located(vertex, STORAGE_OUT, written);
    find_located(fragment, STORAGE_IN, read);
    for (int location = 0; location < MOST_VARYING_LOCATIONS; location++) {
        if (!written[location].size || !read[location].size ||
            tokens_equal(&written[location], &read[location]))
            continue;
        const char *name = string_format(vertex->arena, RENAMED "location%d", location);
        rename_variable(vertex, written[location], name);
        rename_variable(fragment, read[location], name);
        shader_find_declarations(vertex);
        shader_find_declarations(fragment);
    }
}

bool link_interfaces(const Shader *vertex, const Shader *fragment, Program *program)
{
    program->attributes = vertex->inputs;
    return check_attribute_names(vertex, fragment) && link_varyings(vertex, fragment) &&
           link_uniforms(vertex, fragment, program) && link_blocks(vertex, fragment, program);
}

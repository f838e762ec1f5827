/* What a driver's linker checks. The stages may be in different versions, so glslang cannot. */
#include "glsl/shader.h"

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

static bool report_type_mismatch(const Shader *vertex, const Variable *written,
                                 const Variable *read)
{
    return report_error(
        vertex->session, read->place, "'%s' is %s here, but %s in the %svertex shader", read->name,
        variable_type_name(vertex->arena, read), variable_type_name(vertex->arena, written),
        vertex->is_stock ? "stock " : "");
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
        if (output && !same_type(output, input))
            return report_type_mismatch(vertex, output, input);
        if (output && !string_equals(output->interpolation, input->interpolation))
            return report_error(vertex->session, input->place,
                                "'%s' is %s here, but %s in the vertex shader", input->name,
                                interpolation_name(input), interpolation_name(output));
    }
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
        if (!same)
            ARRAY_PUSH(arena, program->uniforms, *uniform);
        else if (!same_type(same, uniform))
            return report_type_mismatch(vertex, same, uniform);
        else
            program->uniforms.items[same - vertex->uniforms.items].used |= uniform->used;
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

bool link_interfaces(const Shader *vertex, const Shader *fragment, Program *program)
{
    program->attributes = vertex->inputs;
    return check_attribute_names(vertex, fragment) && link_varyings(vertex, fragment) &&
           link_uniforms(vertex, fragment, program) && link_blocks(vertex, fragment, program);
}

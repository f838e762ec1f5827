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

static bool check_match(const Shader *writer, const Variable *written, const Variable *read)
{
    if (!same_type(written, read))
        return report_error(
            writer->session, read->place, "'%s' is %s here, but %s in the %s%s shader", read->name,
            variable_type_name(writer->arena, read), variable_type_name(writer->arena, written),
            writer->is_stock ? "stock " : "", stage_names[writer->stage]);
    return string_equals(written->glsl_name, read->glsl_name) ||
           report_error(writer->session, read->place,
                        "'%s' is reserved in only one stage's version of GLSL; rename it, or give "
                        "both stages the same #version",
                        read->name);
}

static bool report_unwritten(const Shader *writer, const Variable *input)
{
    if (writer->is_stock)
        return report_error(writer->session, input->place,
                            "nothing writes '%s': the stock vertex shader writes only v_position, "
                            "v_normal, v_uv and v_color; add a vertex shader",
                            input->name);
    const char **names = ARENA_ARRAY(writer->arena, const char *, (size_t)writer->outputs.count);
    for (int i = 0; i < writer->outputs.count; i++)
        names[i] = writer->outputs.items[i].name;
    return report_error(
        writer->session, input->place, "the %s shader does not write '%s'%s",
        stage_names[writer->stage], input->name,
        string_suggestion(writer->arena, input->name, names, writer->outputs.count));
}

static const char *interpolation_name(const Variable *variable)
{
    return *variable->interpolation ? variable->interpolation : "smooth";
}

static bool link_varyings(const Shader *writer, const Shader *reader)
{
    Table outputs = index_by_name(writer->arena, &writer->outputs);
    for (int i = 0; i < reader->inputs.count; i++) {
        const Variable *input = &reader->inputs.items[i];
        const Variable *output = table_get(&outputs, input->name);
        if (!output && input->used)
            return report_unwritten(writer, input);
        if (output && !check_match(writer, output, input))
            return false;
        if (output && writer->stage == STAGE_VERTEX && reader->stage == STAGE_FRAGMENT &&
            !string_equals(output->interpolation, input->interpolation))
            return report_error(writer->session, input->place,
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

/* Where a name was first declared. */
typedef struct First {
    const Shader *shader;
    const void *list; /* the program's */
    int index;
} First;

typedef struct Linker {
    Session *session;
    Table uniforms, blocks; /* a First by name */
} Linker;

static void note_first(Table *table, const char *name, First first)
{
    table_set(table, name, arena_copy(table->arena, &first, sizeof first));
}

static bool link_uniforms(Linker *linker, const Shader *shader, Variables *all)
{
    for (int i = 0; i < shader->uniforms.count; i++) {
        const Variable *uniform = &shader->uniforms.items[i];
        const First *first = table_get(&linker->uniforms, uniform->name);
        if (!first) {
            note_first(&linker->uniforms, uniform->name, (First){shader, all, all->count});
            ARRAY_PUSH(linker->session->arena, *all, *uniform);
            continue;
        }
        Variable *merged = &all->items[first->index];
        merged->used |= uniform->used;
        if (!check_match(first->shader, merged, uniform) ||
            !merge_binding(linker->session, uniform->name, uniform->place, uniform->binding,
                           &merged->binding))
            return false;
    }
    return true;
}

static bool same_members(const Block *a, const Block *b)
{
    bool same = a->members.count == b->members.count;
    for (int i = 0; same && i < a->members.count; i++)
        same = string_equals(a->members.items[i].name, b->members.items[i].name) &&
               same_type(&a->members.items[i], &b->members.items[i]);
    return same;
}

static bool link_blocks(Linker *linker, const Shader *shader, const Blocks *own, Blocks *all)
{
    for (int i = 0; i < own->count; i++) {
        const Block *block = &own->items[i];
        const First *first = table_get(&linker->blocks, block->name);
        if (!first || first->list != all) {
            note_first(&linker->blocks, block->name, (First){shader, all, all->count});
            ARRAY_PUSH(linker->session->arena, *all, *block);
            continue;
        }
        Block *merged = &all->items[first->index];
        if (!same_members(merged, block))
            return report_error(linker->session, block->place,
                                "the block '%s' has other members in the %s shader", block->name,
                                stage_names[first->shader->stage]);
        if (!merge_binding(linker->session, block->name, block->place, block->binding,
                           &merged->binding))
            return false;
    }
    return true;
}

/* WebGL refuses to link these. */
static bool check_attribute_names(const Shader *vertex, const Shader *later)
{
    Table attributes = index_by_name(vertex->arena, &vertex->inputs);
    for (int i = 0; i < later->uniforms.count; i++) {
        const Variable *uniform = &later->uniforms.items[i];
        if (table_get(&attributes, uniform->name))
            return report_error(vertex->session, uniform->place,
                                "'%s' is a uniform here, but an attribute in the vertex shader",
                                uniform->name);
    }
    return true;
}

bool link_interfaces(const Pipeline *pipeline, Program *program)
{
    const Shader *vertex = pipeline->shaders[0];
    Linker linker = {vertex->session, {.arena = vertex->arena}, {.arena = vertex->arena}};
    program->attributes = vertex->inputs;
    for (int i = 0; i < pipeline->count; i++) {
        const Shader *shader = pipeline->shaders[i];
        if ((i > 0 && !(check_attribute_names(vertex, shader) &&
                        link_varyings(pipeline->shaders[i - 1], shader))) ||
            !link_uniforms(&linker, shader, &program->uniforms) ||
            !link_blocks(&linker, shader, &shader->blocks, &program->blocks) ||
            !link_blocks(&linker, shader, &shader->storage_blocks, &program->storage_blocks))
            return false;
    }
    return true;
}

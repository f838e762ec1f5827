#include "base/limits.h"
#include "glsl/cross.h"

#include <stdlib.h>

typedef struct Reflection {
    Shader *shader;
    Arena *arena; /* the session's: a Program keeps these */
    Cross cross;
    bool *used; /* by id */
    int count;
    bool samples_arrays; /* lists only the first element of each array of structs or of arrays */
} Reflection;

static const char *dimension_name(SpvDim dimension)
{
    switch (dimension) {
    case SpvDim1D:
        return "1D";
    case SpvDim3D:
        return "3D";
    case SpvDimCube:
        return "Cube";
    case SpvDimRect:
        return "2DRect";
    case SpvDimBuffer:
        return "Buffer";
    default:
        return "2D";
    }
}

static const GlslType *opaque_type(const Reflection *reflection, spvc_type type, const char *kind)
{
    spvc_basetype texel = spvc_type_get_basetype(spvc_compiler_get_type_handle(
        reflection->cross.compiler, spvc_type_get_image_sampled_type(type)));
    const char *name = string_format(reflection->shader->arena, "%s%s%s%s%s%s%s",
                                     texel == SPVC_BASETYPE_INT32 ? "i" : "",
                                     texel == SPVC_BASETYPE_UINT32 ? "u" : "", kind,
                                     dimension_name(spvc_type_get_image_dimension(type)),
                                     spvc_type_get_image_multisampled(type) ? "MS" : "",
                                     spvc_type_get_image_arrayed(type) ? "Array" : "",
                                     spvc_type_get_image_is_depth(type) ? "Shadow" : "");
    Token token = word_token(name);
    return token_type(&token);
}

static const GlslType *leaf_type(const Reflection *reflection, spvc_type type)
{
    int rows = (int)spvc_type_get_vector_size(type), columns = (int)spvc_type_get_columns(type);
    switch (spvc_type_get_basetype(type)) {
    case SPVC_BASETYPE_FP32:
        return find_numeric_type(SCALAR_FLOAT, rows, columns);
    case SPVC_BASETYPE_INT32:
        return find_numeric_type(SCALAR_INT, rows, columns);
    case SPVC_BASETYPE_UINT32:
        return find_numeric_type(SCALAR_UINT, rows, columns);
    case SPVC_BASETYPE_BOOLEAN:
        return find_numeric_type(SCALAR_BOOL, rows, columns);
    case SPVC_BASETYPE_SAMPLED_IMAGE:
        return opaque_type(reflection, type, "sampler");
    case SPVC_BASETYPE_IMAGE:
        return opaque_type(reflection, type, "image");
    case SPVC_BASETYPE_FP64:
        return find_numeric_type(SCALAR_DOUBLE, rows, columns);
    default:
        return NULL;
    }
}

/* In the innermost `dimensions` of an array. */
static unsigned count_elements(spvc_type type, unsigned dimensions)
{
    uint64_t count = 1;
    for (unsigned i = 0; i < dimensions && count <= LIMIT_ELEMENTS; i++)
        count *= spvc_type_get_array_dimension(type, i);
    return count <= LIMIT_ELEMENTS ? (unsigned)count : LIMIT_ELEMENTS + 1;
}

/* The `spent` outermost dimensions of an array are left out. */
static bool flatten(Reflection *reflection, spvc_type_id id, unsigned spent, Variable variable,
                    Variables *list);

/* `variable.name` is what comes before each member's name. */
static bool flatten_members(Reflection *reflection, spvc_type_id id, Variable variable,
                            Variables *list)
{
    spvc_compiler compiler = reflection->cross.compiler;
    id = struct_id(&reflection->cross, id);
    spvc_type type = spvc_compiler_get_type_handle(compiler, id);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        Variable member = variable;
        member.name = string_format(reflection->arena, "%s.%s", variable.name,
                                    undisguised(spvc_compiler_get_member_name(compiler, id, i)));
        if (spvc_compiler_has_member_decoration(compiler, id, i, SpvDecorationFlat))
            member.interpolation = "flat";
        if (!flatten(reflection, spvc_type_get_member_type(type, i), 0, member, list))
            return false;
    }
    return true;
}

static bool flatten(Reflection *reflection, spvc_type_id id, unsigned spent, Variable variable,
                    Variables *list)
{
    Session *session = reflection->shader->session;
    spvc_type type = spvc_compiler_get_type_handle(reflection->cross.compiler, id);
    unsigned dimensions = spvc_type_get_num_array_dimensions(type) - spent;
    unsigned length = dimensions ? spvc_type_get_array_dimension(type, dimensions - 1) : 1;
    if (++reflection->count > LIMIT_UNIFORMS || length > LIMIT_ELEMENTS)
        return report_error(
            session, variable.place,
            "'%.100s' is over the limit of %d variables, or of %d elements in an array",
            variable.name, LIMIT_UNIFORMS, LIMIT_ELEMENTS);
    if (strlen(variable.name) > LIMIT_STRING_BYTES)
        return report_error(session, variable.place,
                            "a member's full name is over the limit of %d characters",
                            LIMIT_STRING_BYTES);
    bool is_struct = spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT;
    if (is_struct && dimensions == 0)
        return flatten_members(reflection, id, variable, list);
    if (is_struct || dimensions > 1) {
        for (unsigned i = 0; i < (reflection->samples_arrays ? 1 : length); i++) {
            Variable element = variable;
            element.name = string_format(reflection->arena, "%s[%u]", variable.name, i);
            if (variable.binding >= 0 && !is_struct)
                element.binding += (int)(i * count_elements(type, dimensions - 1));
            if (!flatten(reflection, id, spent + 1, element, list))
                return false;
        }
        return true;
    }
    variable.type = variable.type ? variable.type : leaf_type(reflection, type);
    variable.count = length ? (int)length : 1;
    variable.is_array = dimensions > 0;
    if (!variable.type)
        return report_error(
            session, variable.place,
            "'%s' has a type that only an extension has, which oitc cannot describe to the host",
            variable.name);
    variable.glsl_name = variable.name;
    variable.name = name_as_written(reflection->arena, variable.name);
    ARRAY_PUSH(reflection->arena, *list, variable);
    return true;
}

/* The index of the token that declares a variable or a block. */
static int find_declared(const Shader *shader, const char *name)
{
    const Declaration *declaration = table_get(&shader->globals, name);
    for (int i = 0; declaration && i < declaration->declarators.count; i++)
        if (token_is(token_at(shader, declaration->declarators.items[i].name), name))
            return declaration->declarators.items[i].name;
    return declaration ? declaration->type : 0;
}

/* SPIR-V does not tell an external image from a 2D one, or a counter from a uint. */
static const GlslType *find_written_type(const Shader *shader, const char *name)
{
    const Declaration *declaration = table_get(&shader->globals, name);
    const Token *type = token_at(shader, declaration ? declaration->type : -1);
    return token_is_one_of(type, "samplerExternalOES atomic_uint") ? token_type(type) : NULL;
}

typedef struct Found {
    const uint32_t *instruction;
    const char *name;
    int token;
} Found;

static Found identify(const Reflection *reflection, const uint32_t *instruction)
{
    const char *name = interface_name(&reflection->cross, instruction);
    return (Found){instruction, string_copy(reflection->arena, name, strlen(name)),
                   find_declared(reflection->shader, name)};
}

static int compare_by_token(const void *a, const void *b)
{
    const Found *first = a, *second = b;
    return first->token != second->token ? first->token - second->token
                                         : strcmp(first->name, second->name);
}

/* -1 if the variable has none. */
static int decoration_of(const Cross *cross, uint32_t id, SpvDecoration decoration)
{
    return spvc_compiler_has_decoration(cross->compiler, id, decoration)
               ? (int)spvc_compiler_get_decoration(cross->compiler, id, decoration)
               : -1;
}

/* glslang gives 0 to what has no binding, so the tokens must say that there is one. */
static int written_binding(const Reflection *reflection, const Found *found)
{
    const Declaration *declaration = table_get(&reflection->shader->globals, found->name);
    return declaration && find_layout_word(reflection->shader, declaration, "binding") >= 0
               ? decoration_of(&reflection->cross, found->instruction[VARIABLE_ID],
                               SpvDecorationBinding)
               : -1;
}

static Variable describe(const Reflection *reflection, const Found *found)
{
    const Cross *cross = &reflection->cross;
    uint32_t id = found->instruction[VARIABLE_ID];
    const int *set =
        table_get(&reflection->shader->sets, name_as_written(reflection->arena, found->name));
    Variable variable = {.name = found->name,
                         .set = set ? *set : 0,
                         .type = find_written_type(reflection->shader, found->name),
                         .location = decoration_of(cross, id, SpvDecorationLocation),
                         .binding = written_binding(reflection, found),
                         .used = reflection->used[id],
                         .interpolation = "",
                         .place = token_at(reflection->shader, found->token)->place};
    if (spvc_compiler_has_decoration(cross->compiler, id, SpvDecorationFlat))
        variable.interpolation = "flat";
    if (spvc_compiler_has_decoration(cross->compiler, id, SpvDecorationNoPerspective))
        variable.interpolation = "noperspective";

    return variable;
}

/* "[1][0]", for the element that GL counts as `index`. */
static const char *subscripts_of(Arena *arena, spvc_type type, unsigned index)
{
    Text text = {.arena = arena};
    for (unsigned i = spvc_type_get_num_array_dimensions(type); i-- > 0;)
        text_printf(&text, "[%u]",
                    index / count_elements(type, i) % spvc_type_get_array_dimension(type, i));
    return text_string(&text);
}

/* Each element of an array of blocks has a binding of its own. */
static bool reflect_block(Reflection *reflection, spvc_type_id id, Variable variable)
{
    Shader *shader = reflection->shader;
    spvc_type type = spvc_compiler_get_type_handle(reflection->cross.compiler, id);
    bool is_storage = is_storage_block(&reflection->cross, id);
    Blocks *list = is_storage ? &shader->storage_blocks : &shader->blocks;
    unsigned length = count_elements(type, spvc_type_get_num_array_dimensions(type));
    reflection->samples_arrays = is_storage;
    for (unsigned i = 0; i < length; i++) {
        Block block = {.glsl_name = string_format(reflection->arena, "%s%s", variable.name,
                                                  subscripts_of(shader->arena, type, i)),
                       .binding = variable.binding < 0 ? -1 : variable.binding + (int)i,
                       .set = variable.set,
                       .element = (int)i,
                       .length = (int)length,
                       .place = variable.place};
        block.name = name_as_written(reflection->arena, block.glsl_name);
        if (!flatten_members(reflection, id, variable, &block.members))
            return false;
        ARRAY_PUSH(reflection->arena, *list, block);
    }
    reflection->samples_arrays = false;
    return true;
}

/* 1 where a stage sees a varying as an array, with an element for each vertex. */
static unsigned vertex_dimensions(const Reflection *reflection, const Found *found, bool is_input)
{
    const Shader *shader = reflection->shader;
    if (shader->stage != STAGE_TESS_CONTROL && (shader->stage <= STAGE_FRAGMENT || !is_input))
        return 0;
    const Declaration *declaration = table_get(&shader->globals, found->name);
    spvc_type type = spvc_compiler_get_type_handle(reflection->cross.compiler,
                                                   found->instruction[VARIABLE_TYPE]);
    return spvc_type_get_num_array_dimensions(type) > 0 &&
           !(declaration && find_qualifier(shader, declaration, "patch") >= 0);
}

static bool reflect_variable(Reflection *reflection, const Found *found)
{
    Shader *shader = reflection->shader;
    Variable variable = describe(reflection, found);
    spvc_type_id type = found->instruction[VARIABLE_TYPE];
    uint32_t storage = found->instruction[VARIABLE_STORAGE];
    if (storage == SpvStorageClassUniform)
        return reflect_block(reflection, type, variable);
    if (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)
        return flatten(reflection, type, 0, variable, &shader->uniforms);
    bool is_input = storage == SpvStorageClassInput;
    return flatten(reflection, type, vertex_dimensions(reflection, found, is_input), variable,
                   is_input ? &shader->inputs : &shader->outputs);
}

static void find_used_ids(Reflection *reflection)
{
    enum { BOUND_WORD = 3, POINTER_WORD = 3, ARGUMENT_WORD = 4 };
    const Spirv *spirv = &reflection->shader->spirv;
    reflection->used = ARENA_ARRAY(reflection->shader->arena, bool, spirv->words[BOUND_WORD]);
    for (const uint32_t *at = next_instruction(spirv, NULL); at; at = next_instruction(spirv, at)) {
        SpvOp operation = instruction_operation(at);
        if (operation == SpvOpLoad || operation == SpvOpAccessChain)
            reflection->used[at[POINTER_WORD]] = true;
        for (uint32_t i = ARGUMENT_WORD;
             operation == SpvOpFunctionCall && i < *at >> SpvWordCountShift; i++)
            reflection->used[at[i]] = true;
    }
}

static bool is_colour(const Reflection *reflection, const uint32_t *instruction)
{
    if (reflection->shader->stage != STAGE_FRAGMENT ||
        instruction_operation(instruction) != SpvOpVariable ||
        instruction[VARIABLE_STORAGE] != SpvStorageClassOutput)
        return false;
    const char *name = spvc_compiler_get_name(reflection->cross.compiler, instruction[VARIABLE_ID]);
    return string_equals(name, "gl_FragColor") || !string_starts_with(name, "gl_");
}

/* SPIR-V has variables in the order of their use. That of their declarations is kept, so that an
 * edit to the code moves no slot, unit or location. */
static bool reflect_variables(Reflection *reflection)
{
    Shader *shader = reflection->shader;
    ARRAY(Found) found = {0};
    for (const uint32_t *at = next_instruction(&shader->spirv, NULL);
         at && instruction_operation(at) != SpvOpFunction;
         at = next_instruction(&shader->spirv, at)) {
        if (is_colour(reflection, at))
            shader->spirv.colour_id = at[VARIABLE_ID];
        else if (is_interface_variable(&reflection->cross, at))
            ARRAY_PUSH(shader->arena, found, identify(reflection, at));
    }
    if (found.items)
        qsort(found.items, (size_t)found.count, sizeof(Found), compare_by_token);
    find_used_ids(reflection);
    for (int i = 0; i < found.count; i++)
        if (!reflect_variable(reflection, &found.items[i]))
            return false;
    return true;
}

bool shader_reflect(Shader *shader)
{
    Reflection reflection = {.shader = shader, .arena = shader->session->arena};
    /* The functions are most of a module, and declare nothing. */
    Spirv declarations = shader->spirv;
    const uint32_t *at = next_instruction(&declarations, NULL);
    while (at && instruction_operation(at) != SpvOpFunction)
        at = next_instruction(&declarations, at);
    if (at)
        declarations.word_count = (size_t)(at - declarations.words);
    bool ok = cross_open(&reflection.cross, &declarations, SPVC_BACKEND_NONE)
                  ? reflect_variables(&reflection)
                  : report_error(shader->session, shader->place,
                                 "SPIRV-Cross cannot read the compiled shader");
    cross_close(&reflection.cross);
    return ok;
}

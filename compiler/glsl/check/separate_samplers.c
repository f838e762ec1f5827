/* GL has only textures with their samplers in them. So `texture2D map` becomes `sampler2D map`,
 * `sampler2D(map, linear)` becomes `map`, and a `sampler` becomes an int that nothing reads.
 * A uniform that is also used with the sampler `other` gets a twin, `map_other`. */
#include "glsl/shader.h"

/* How a texture is looked up. */
typedef struct Sampling {
    const char *sampler; /* a uniform, with its subscript if it has one */
    int parameter;       /* or, if there is no `sampler`, this parameter of the function */
    bool is_shadow;
} Sampling;

/* A uniform or a parameter. */
typedef struct TextureVariable {
    int type, name; /* tokens */
    const Declaration *uniform;
    bool is_sampled;
    Sampling sampling; /* the first */
} TextureVariable;

typedef struct Function {
    Indices parameters;
    TextureVariable **textures; /* by parameter; NULL for other types */
} Function;

typedef struct Combiner {
    Shader *shader;
    Tokens edited;
    Table uniforms, functions, twins;
    const Function *function; /* that is being read */
    int sampler_count;
    const char *first_sampler;
} Combiner;

/* "usampler2D" for "utexture2D", if a name follows. */
static const char *combined_type(const Shader *shader, int index)
{
    const Token *token = token_at(shader, index);
    int prefix = token->text[0] == 'i' || token->text[0] == 'u';
    int size = prefix + (int)strlen("texture");
    if (token->size <= size || token_at(shader, index + 1)->kind != TOKEN_WORD ||
        !string_starts_with(token->text + prefix, "texture"))
        return NULL;
    Token combined = word_token(string_format(shader->arena, "%.*ssampler%.*s", prefix, token->text,
                                              token->size - size, token->text + size));
    return token_type(&combined) ? combined.text : NULL;
}

static bool is_sampler_type(const Shader *shader, int index)
{
    const Token *token = token_at(shader, index);
    return token_is_one_of(token, "sampler samplerShadow") &&
           token_at(shader, index + 1)->kind == TOKEN_WORD &&
           !table_get_token(&shader->structs, token);
}

bool has_separate_samplers(const Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->storage == STORAGE_UNIFORM && (combined_type(shader, declaration->type) ||
                                                        is_sampler_type(shader, declaration->type)))
            return true;
    }
    return false;
}

static const char *type_for(const Combiner *combiner, const TextureVariable *texture,
                            bool is_shadow)
{
    return string_format(combiner->shader->arena, "%s%s",
                         combined_type(combiner->shader, texture->type), is_shadow ? "Shadow" : "");
}

/* Which parameter of the function that is being read has this name, or -1. */
static int find_parameter(const Combiner *combiner, const Token *name)
{
    const Shader *shader = combiner->shader;
    const Indices *starts = &combiner->function->parameters;
    for (int i = 0; i + 1 < starts->count; i++)
        if (tokens_equal(token_at(shader, skip_until(shader, starts->items[i], "[ , )") - 1), name))
            return i;
    return -1;
}

static Sampling sampling_by(const Combiner *combiner, int index, bool is_shadow)
{
    const Shader *shader = combiner->shader;
    int parameter = find_parameter(combiner, token_at(shader, index));
    if (combiner->sampler_count == 1)
        return (Sampling){combiner->first_sampler, -1, is_shadow};
    const char *sampler =
        print_tokens(shader->arena, &shader->tokens, index, skip_operand(shader, index));
    return (Sampling){parameter < 0 ? sampler : NULL, parameter, is_shadow};
}

static bool are_alike(Sampling a, Sampling b)
{
    return a.is_shadow == b.is_shadow && a.parameter == b.parameter &&
           (a.parameter >= 0 || string_equals(a.sampler, b.sampler));
}

static const char *declare_twin(Combiner *combiner, const TextureVariable *texture,
                                Sampling sampling)
{
    const Shader *shader = combiner->shader;
    Text name = {.arena = shader->arena};
    text_printf(&name, "%s_", token_string(shader->arena, token_at(shader, texture->name)));
    for (const char *at = sampling.sampler; *at; at++)
        if (is_identifier_character(*at))
            text_append_character(&name, *at);
    if (sampling.is_shadow && string_equals(sampling.sampler, texture->sampling.sampler))
        text_append(&name, "_shadow");
    if (table_get(&combiner->twins, name.data))
        return name.data;
    table_set(&combiner->twins, name.data, texture);
    Token *end = &combiner->edited.items[texture->uniform->end - 1];
    replace_token(end,
                  string_format(shader->arena, "%.*s\nuniform highp %s %s%s;", end->size, end->text,
                                type_for(combiner, texture, sampling.is_shadow), name.data,
                                print_tokens(shader->arena, &shader->tokens, texture->name + 1,
                                             skip_operand(shader, texture->name))));
    return name.data;
}

/* Whether it is chosen as the shader runs: a parameter, or an element at a variable index. */
static bool is_variable(Sampling sampling)
{
    const char *subscript = sampling.sampler ? strchr(sampling.sampler, '[') : NULL;
    return !sampling.sampler || (subscript && !is_digit(subscript[1 + (subscript[1] == ' ')]));
}

/* The texture whose name is at `index` is looked up so. */
static bool note_sampling(Combiner *combiner, int index, Sampling sampling)
{
    const Shader *shader = combiner->shader;
    const Token *name = token_at(shader, index);
    int parameter = find_parameter(combiner, name);
    TextureVariable *texture = parameter >= 0 ? combiner->function->textures[parameter]
                                              : table_get_token(&combiner->uniforms, name);
    if (!texture)
        return true;
    if (!texture->is_sampled) {
        texture->is_sampled = true;
        texture->sampling = sampling;
        if (sampling.is_shadow)
            replace_token(&combiner->edited.items[texture->type],
                          type_for(combiner, texture, true));
    }
    bool is_alike = are_alike(texture->sampling, sampling);
    if (texture->uniform ? is_variable(sampling) : !is_alike)
        return report_error(shader->session, name->place,
                            "in GL a texture has one sampler, and that of '%.*s' varies here; "
                            "pass the texture and its sampler together",
                            name->size, name->text);
    if (!is_alike)
        replace_token(&combiner->edited.items[index], declare_twin(combiner, texture, sampling));
    return true;
}

/* `sampler2D(map, linear)`, at `index`. */
static bool read_constructor(Combiner *combiner, int index, const GlslType *type)
{
    Indices starts = split_arguments(combiner->shader, index + 1);
    if (starts.count != 3)
        return true;
    erase_tokens(&combiner->edited, index, index + 2);
    erase_tokens(&combiner->edited, starts.items[1] - 1, starts.items[2]);
    return note_sampling(combiner, starts.items[0],
                         sampling_by(combiner, starts.items[1], strstr(type->name, "Shadow")));
}

/* The textures that a call passes are looked up as its function's parameters are. */
static bool read_call(Combiner *combiner, int index, const Function *callee)
{
    Indices starts = split_arguments(combiner->shader, index + 1);
    for (int i = 0; starts.count == callee->parameters.count && i + 1 < starts.count; i++) {
        const TextureVariable *parameter = callee->textures[i];
        if (!parameter || !parameter->is_sampled)
            continue;
        Sampling sampling = parameter->sampling;
        if (!sampling.sampler)
            sampling = sampling_by(combiner, starts.items[sampling.parameter], sampling.is_shadow);
        if (!note_sampling(combiner, starts.items[i], sampling))
            return false;
    }
    return true;
}

static bool read_function(Combiner *combiner, const Declaration *declaration)
{
    const Shader *shader = combiner->shader;
    int name = declaration->declarators.items[0].name;
    Function *function = ARENA_NEW(shader->arena, Function);
    function->parameters = split_arguments(shader, name + 1);
    function->textures =
        ARENA_ARRAY(shader->arena, TextureVariable *, (size_t)function->parameters.count);
    for (int i = 0; i + 1 < function->parameters.count; i++) {
        int type = skip_until(shader, function->parameters.items[i], "[ , )") - 2;
        if (combined_type(shader, type))
            function->textures[i] =
                arena_copy(shader->arena, &(TextureVariable){.type = type, .name = type + 1},
                           sizeof(TextureVariable));
    }
    combiner->function = function;
    for (int i = name + 1; i < declaration->end; i++) {
        const Token *token = token_at(shader, i);
        if (token->kind != TOKEN_WORD || !token_is(token_at(shader, i + 1), "("))
            continue;
        const GlslType *type = token_type(token);
        const Function *callee = table_get_token(&combiner->functions, token);
        if ((type && type->scalar == SCALAR_SAMPLER && !read_constructor(combiner, i, type)) ||
            (callee && !read_call(combiner, i, callee)))
            return false;
    }
    table_set_token(&combiner->functions, token_at(shader, name), function);
    return true;
}

static void read_uniform(Combiner *combiner, const Declaration *declaration)
{
    const Shader *shader = combiner->shader;
    bool is_sampler = is_sampler_type(shader, declaration->type);
    if (is_sampler)
        erase_tokens(&combiner->edited, declaration->begin, declaration->type);
    for (int i = 0; i < declaration->declarators.count; i++) {
        int name = declaration->declarators.items[i].name;
        TextureVariable texture = {declaration->type, name, .uniform = declaration};
        if (combined_type(shader, declaration->type))
            table_set_token(&combiner->uniforms, token_at(shader, name),
                            arena_copy(shader->arena, &texture, sizeof texture));
        if (is_sampler && combiner->sampler_count == 0)
            combiner->first_sampler = token_string(shader->arena, token_at(shader, name));
        if (is_sampler)
            combiner->sampler_count += token_is(token_at(shader, name + 1), "[") ? 2 : 1;
    }
}

bool shader_combine_samplers(Shader *shader)
{
    if (!has_separate_samplers(shader))
        return true;
    Arena *arena = shader->arena;
    Combiner combiner = {shader, .uniforms = {.arena = arena}, .functions = {.arena = arena},
                         .twins = {.arena = arena}};
    copy_tokens(shader, &combiner.edited, 0, shader->tokens.count);
    for (int i = 0; i < shader->tokens.count; i++) {
        const char *type = is_sampler_type(shader, i) ? "int" : combined_type(shader, i);
        if (type)
            replace_token(&combiner.edited.items[i], type);
    }
    const Declaration *first = shader->declarations.items,
                      *end = first + shader->declarations.count;
    for (const Declaration *declaration = first; declaration < end; declaration++)
        if (declaration->storage == STORAGE_UNIFORM)
            read_uniform(&combiner, declaration);
    for (const Declaration *declaration = first; declaration < end; declaration++)
        if (declaration->kind == DECLARATION_FUNCTION && !read_function(&combiner, declaration))
            return false;
    adopt_edits(shader, combiner.edited);
    return true;
}

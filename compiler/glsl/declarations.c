/* Finds the shape of each top-level declaration. Whether it is valid is for glslang to say. */
#include "glsl/shader.h"

#include <stdlib.h>

int skip_brackets(const Shader *shader, int open)
{
    int index = open, depth = 0;
    do
        depth += token_nesting(token_at(shader, index++));
    while (depth > 0 && index < shader->tokens.count);
    return index;
}

int skip_until(const Shader *shader, int index, const char *stops)
{
    while (index < shader->tokens.count && !token_is_one_of(token_at(shader, index), stops))
        index = skip_brackets(shader, index);
    return index;
}

int skip_operand(const Shader *shader, int index)
{
    index = skip_brackets(shader, index);
    while (token_is_one_of(token_at(shader, index), "( [ ."))
        index = token_is(token_at(shader, index), ".") ? index + 2 : skip_brackets(shader, index);
    return index;
}

bool is_own_function(const Shader *shader, const Token *name)
{
    const Declaration *global = table_get_token(&shader->globals, name);
    return global && global->kind >= DECLARATION_PROTOTYPE;
}

Precision token_precision(const Token *token)
{
    if (token_is(token, "highp"))
        return PRECISION_HIGH;
    if (token_is(token, "mediump"))
        return PRECISION_MEDIUM;
    return token_is(token, "lowp") ? PRECISION_LOW : PRECISION_NONE;
}

static Storage token_storage(const Token *token, Stage stage)
{
    if (token_is(token, "const"))
        return STORAGE_CONST;
    if (token_is(token, "uniform"))
        return STORAGE_UNIFORM;
    if (token_is(token, "varying"))
        return stage == STAGE_VERTEX ? STORAGE_OUT : STORAGE_IN;
    if (token_is_one_of(token, "in attribute"))
        return STORAGE_IN;
    return token_is(token, "out") ? STORAGE_OUT : STORAGE_NONE;
}

/* Older versions have these through extensions, and otherwise they may name a struct. */
static bool is_newer_qualifier(const Shader *shader, int index)
{
    const Token *third = token_at(shader, index + 2);
    return (third->kind == TOKEN_WORD || token_is(third, "{") ||
            token_is_one_of(token_at(shader, index + 1), "layout ;") ||
            (token_is(token_at(shader, index), "precise") &&
             language_has(shader->language, FEATURE_VULKAN))) &&
           token_is_one_of(token_at(shader, index),
                           "buffer patch sample precise coherent volatile restrict readonly "
                           "writeonly");
}

/* qualifiers = { "layout" "(" ... ")" | storage | precision | interpolation | ... } */
static int read_qualifiers(const Shader *shader, Declaration *declaration, int index)
{
    for (;;) {
        const Token *token = token_at(shader, index);
        if (token_is(token, "layout") && token_is(token_at(shader, index + 1), "(")) {
            index = skip_brackets(shader, index + 1);
            continue;
        }
        if (token_storage(token, shader->stage))
            declaration->storage = token_storage(token, shader->stage);
        else if (token_precision(token))
            declaration->precision = token_precision(token);
        else if (is_newer_qualifier(shader, index))
            declaration->storage =
                token_is(token, "buffer") ? STORAGE_BUFFER : declaration->storage;
        else if (!token_is_one_of(token, "invariant flat smooth noperspective centroid precision"))
            return index;
        index++;
    }
}

/* type = ( "struct" [name] | name ) [ "{" ... "}" ] { "[" ... "]" } */
static int read_type(const Shader *shader, Declaration *declaration, int index)
{
    bool is_struct = token_is(token_at(shader, index), "struct");
    index += is_struct;
    index += token_at(shader, index)->kind == TOKEN_WORD;
    if (token_is(token_at(shader, index), "{")) {
        declaration->kind = is_struct ? DECLARATION_VARIABLES : DECLARATION_BLOCK;
        index = skip_brackets(shader, index);
    }
    while (token_is(token_at(shader, index), "["))
        index = skip_brackets(shader, index);
    return index;
}

/* declarators = name [ "[" ... "]" ] [ "=" expression ] { "," ... } */
static void read_declarators(const Shader *shader, Declaration *declaration, int index)
{
    while (token_at(shader, index)->kind == TOKEN_WORD) {
        Declarator declarator = {.name = index, .equals = skip_until(shader, index, "= , ;")};
        declarator.end = skip_until(shader, declarator.equals, ", ;");
        ARRAY_PUSH(shader->arena, declaration->declarators, declarator);
        if (!token_is(token_at(shader, declarator.end), ","))
            return;
        index = declarator.end + 1;
    }
}

/* declaration = qualifiers type ( name "(" ... ")" ( "{" ... "}" | ";" ) | [declarators] ";" ) */
Declaration read_declaration(const Shader *shader, int begin)
{
    Declaration declaration = {.kind = DECLARATION_VARIABLES, .begin = begin};
    declaration.type = read_qualifiers(shader, &declaration, begin);
    int name = declaration.type_end = read_type(shader, &declaration, declaration.type);
    declaration.end = name;
    if (token_at(shader, name)->kind == TOKEN_WORD && token_is(token_at(shader, name + 1), "(")) {
        ARRAY_PUSH(shader->arena, declaration.declarators, (Declarator){name, name + 1, name + 1});
        declaration.kind = DECLARATION_PROTOTYPE;
        declaration.end = skip_brackets(shader, name + 1);
        if (token_is(token_at(shader, declaration.end), "{")) {
            declaration.kind = DECLARATION_FUNCTION;
            declaration.end = skip_brackets(shader, declaration.end);
            return declaration;
        }
    } else if (token_is(token_at(shader, begin), "precision")) {
        declaration.kind = DECLARATION_PRECISION;
    } else {
        read_declarators(shader, &declaration, name);
        if (declaration.kind == DECLARATION_VARIABLES && declaration.declarators.count == 0)
            declaration.kind = DECLARATION_OTHER;
    }
    declaration.end = skip_until(shader, declaration.end, ";");
    declaration.end += declaration.end < shader->tokens.count;
    return declaration;
}

static void follow_float_precision(const Shader *shader, Declaration *declaration,
                                   Precision *by_default)
{
    const GlslType *type = token_type(token_at(shader, declaration->type));
    if (!type || type->scalar != SCALAR_FLOAT)
        declaration->precision = PRECISION_NONE;
    else if (declaration->kind == DECLARATION_PRECISION)
        *by_default = declaration->precision;
    else if (!declaration->precision)
        declaration->precision = *by_default;
}

void shader_find_declarations(Shader *shader)
{
    Precision by_default = PRECISION_HIGH;
    shader->declarations.count = shader->declarations.capacity = 0;
    for (int index = 0; index < shader->tokens.count;) {
        Declaration declaration = read_declaration(shader, index);
        follow_float_precision(shader, &declaration, &by_default);
        ARRAY_PUSH(shader->arena, shader->declarations, declaration);
        index = declaration.end;
    }
    shader->globals = shader->structs = (Table){.arena = shader->arena};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (token_is(token_at(shader, declaration->type), "struct"))
            table_set_token(&shader->structs, token_at(shader, declaration->type + 1), declaration);
        if (declaration->kind == DECLARATION_BLOCK)
            table_set_token(&shader->globals, token_at(shader, declaration->type), declaration);
        for (int j = 0; j < declaration->declarators.count; j++)
            table_set_token(&shader->globals,
                            token_at(shader, declaration->declarators.items[j].name), declaration);
    }
}

const Token *declared_name(const Shader *shader, const Declaration *declaration)
{
    return token_at(shader, declaration->declarators.count ? declaration->declarators.items[0].name
                                                           : declaration->type);
}

const Declaration *find_colour_output(const Shader *shader)
{
    for (int i = 0; shader->stage == STAGE_FRAGMENT && i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->storage == STORAGE_OUT && declaration->kind == DECLARATION_VARIABLES)
            return declaration;
    }
    return NULL;
}

int find_layout_word(const Shader *shader, const Declaration *declaration, const char *words)
{
    for (int i = declaration->begin; i < declaration->type; i++)
        if (token_is_one_of(token_at(shader, i), words) &&
            token_is_one_of(token_at(shader, i - 1), "( ,"))
            return i;
    return -1;
}

long constant_number(const Shader *shader, int index)
{
    const Token *value = token_at(shader, index);
    const Declaration *constant = table_get_token(&shader->globals, value);
    for (int i = 0; constant && i < constant->declarators.count; i++) {
        Declarator named = constant->declarators.items[i];
        if (tokens_equal(token_at(shader, named.name), value) && named.end == named.equals + 2)
            value = token_at(shader, named.equals + 1);
    }
    return value->kind == TOKEN_NUMBER ? strtol(token_string(shader->arena, value), NULL, 0) : -1;
}

long layout_number(const Shader *shader, const Declaration *declaration, const char *word)
{
    int index = find_layout_word(shader, declaration, word);
    return index >= 0 && token_is_one_of(token_at(shader, index + 3), ", )")
               ? constant_number(shader, index + 2)
               : -1;
}

int find_qualifier(const Shader *shader, const Declaration *declaration, const char *words)
{
    for (int i = declaration->begin; i < declaration->type; i = skip_brackets(shader, i))
        if (token_is_one_of(token_at(shader, i), words))
            return i;
    return -1;
}

Indices split_arguments(const Shader *shader, int open)
{
    Indices starts = {0};
    int index = open;
    do {
        ARRAY_PUSH(shader->arena, starts, index + 1);
        index = skip_until(shader, index + 1, ", )");
    } while (token_is(token_at(shader, index), ","));
    ARRAY_PUSH(shader->arena, starts, index + 1);
    return starts;
}

Indices find_bare_members(const Shader *shader, const Declaration *block)
{
    Indices names = {0};
    if (block->kind != DECLARATION_BLOCK || block->declarators.count)
        return names;
    for (int index = block->type + 2; index < block->type_end - 1;) {
        Declaration member = read_declaration(shader, index);
        for (int i = 0; i < member.declarators.count; i++)
            ARRAY_PUSH(shader->arena, names, member.declarators.items[i].name);
        index = member.end;
    }
    return names;
}

void erase_layout_word(const Shader *shader, Tokens *edited, int index)
{
    int end = skip_until(shader, index, ", )"), before = index - 1;
    while (edited->items[before].size == 0)
        before--;
    int after = end;
    while (edited->items[after].size == 0)
        after++;
    if (token_is(&edited->items[after], ","))
        erase_tokens(edited, index, after + 1);
    else if (token_is(&edited->items[before], ","))
        erase_tokens(edited, before, end);
    else
        erase_tokens(edited, before - 1, after + 1);
}

/* The number of arguments of the constructor that a declarator is initialised with. */
static int count_elements(const Shader *shader, const Declarator *declarator)
{
    int index = declarator->equals, count = 1;
    while (index < declarator->end && !token_is(token_at(shader, index), "("))
        index = skip_brackets(shader, index);
    for (index++; index < declarator->end; index = skip_brackets(shader, index))
        count += token_is(token_at(shader, index), ",");
    return count;
}

void copy_with_sizes(const Shader *shader, Tokens *tokens, int begin, int end,
                     const Declarator *declarator)
{
    for (int i = begin; i < end; i++) {
        copy_tokens(shader, tokens, i, i + 1);
        if (token_is(token_at(shader, i), "[") && token_is(token_at(shader, i + 1), "]") &&
            declarator->equals < declarator->end)
            append_generated(shader->arena, tokens,
                             string_format(shader->arena, "%d", count_elements(shader, declarator)),
                             token_at(shader, i)->place);
    }
}

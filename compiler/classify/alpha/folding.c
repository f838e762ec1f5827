#include "classify/alpha/folding.h"

#include <math.h>

/* A name that is declared `const` in any scope. */
typedef struct Constant {
    bool is_pinned;
} Constant;

/* From its `const` to its ";". */
typedef struct ConstDeclaration {
    int begin, end;
} ConstDeclaration;

typedef struct Constants {
    const Shader *shader;
    Table by_name;
    ARRAY(ConstDeclaration) declarations;
    bool *pinned; /* by token: GLSL needs a constant here */
} Constants;

static bool is_at(const Constants *constants, int index, const char *text)
{
    return token_is(token_at(constants->shader, index), text);
}

/* The index of the next name that the declaration gives a value, or its end. */
static int next_declared(const Constants *constants, ConstDeclaration declaration, int index)
{
    const Shader *shader = constants->shader;
    for (; index < declaration.end; index = skip_brackets(shader, index)) {
        int after = is_at(constants, index + 1, "[") ? skip_brackets(shader, index + 1) : index + 1;
        if (token_at(shader, index)->kind == TOKEN_WORD && is_at(constants, after, "="))
            return index;
    }
    return declaration.end;
}

static Constants find_constants(const Shader *shader)
{
    Constants constants = {.shader = shader, .by_name = {.arena = shader->arena}};
    for (int i = 0, parentheses = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        parentheses += token_is(token, "(") - token_is(token, ")");
        if (parentheses > 0 || !token_is(token, "const")) /* a `const` parameter is no constant */
            continue;
        ConstDeclaration declaration = {i, skip_until(shader, i, ";")};
        ARRAY_PUSH(shader->arena, constants.declarations, declaration);
        for (int name = i; (name = next_declared(&constants, declaration, name)) < declaration.end;
             name++)
            table_set_token(&constants.by_name, token_at(shader, name),
                            ARENA_NEW(shader->arena, Constant));
    }
    return constants;
}

/* ---- Finding what is folded ---- */

static bool is_statement_word(const Token *token)
{
    return token_is_one_of(token, "return else do case if while for switch layout");
}

/* As gl_MaxDrawBuffers, whose value is the driver's own. */
static bool is_device_limit(const Token *token)
{
    return token_starts_with(token, "gl_Max") || token_starts_with(token, "gl_Min");
}

static bool calls_built_in_or_constructor(const Constants *constants, int index)
{
    const Token *name = token_at(constants->shader, index);
    return name->kind == TOKEN_WORD && is_at(constants, index + 1, "(") &&
           !table_get_token(&constants->shader->globals, name) && !is_statement_word(name);
}

static bool is_constant_token(const Constants *constants, int index)
{
    const Token *token = token_at(constants->shader, index);
    return token->kind != TOKEN_WORD || table_get_token(&constants->by_name, token) ||
           is_at(constants, index - 1, ".") || token_is_one_of(token, "true false") ||
           calls_built_in_or_constructor(constants, index) || is_device_limit(token) ||
           (is_at(constants, index + 1, "[") && token_type(token));
}

static bool is_constant(const Constants *constants, int begin, int end)
{
    while (begin < end && is_constant_token(constants, begin))
        begin++;
    return begin == end;
}

/* operand = { "-" | "+" | "!" | "~" } ( number | name | group ) { group | "." name }
 * Gives its end if it is constant, and otherwise 0. */
static int skip_constant_operand(const Constants *constants, int begin)
{
    const Shader *shader = constants->shader;
    while (token_is_one_of(token_at(shader, begin), "- + ! ~"))
        begin++;
    const Token *first = token_at(shader, begin);
    if ((first->kind != TOKEN_NUMBER && first->kind != TOKEN_WORD && !token_is(first, "(")) ||
        !is_constant_token(constants, begin) || is_at(constants, begin - 1, "."))
        return 0;
    int end = skip_operand(shader, begin);
    return is_constant(constants, begin, end) ? end : 0;
}

/* How tightly a binary operator binds; 0 for any other token. */
static int precedence_of(const Token *token)
{
    static const char *const levels[] = {"||",    "^^",        "&&",    "|",   "^",    "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (int i = 0; token->kind == TOKEN_PUNCTUATION && i < COUNT_OF(levels); i++)
        if (token_is_one_of(token, levels[i]))
            return i + 1;
    return 0;
}

/* Building a vector of floats, or a struct, changes no value. */
static bool call_computes(const Constants *constants, int index)
{
    const Token *name = token_at(constants->shader, index);
    const GlslType *type = token_type(name);
    return type ? type->scalar != SCALAR_FLOAT
                : !table_get_token(&constants->shader->structs, name);
}

/* The innermost step of any folding is a call of constants, or an operator between two of them.
 * `x * 0.5 + 0.5` is neither, as the product comes first. */
static bool starts_folding(const Constants *constants, int index)
{
    const Shader *shader = constants->shader;
    const Token *token = token_at(shader, index);
    bool is_group = token_is(token, "(") && (token_at(shader, index - 1)->kind != TOKEN_WORD ||
                                             is_statement_word(token_at(shader, index - 1)));
    int left_end =
        token->kind == TOKEN_PUNCTUATION && !is_group ? 0 : skip_constant_operand(constants, index);
    if (!left_end)
        return false;
    if (is_device_limit(token) ||
        (calls_built_in_or_constructor(constants, index) && call_computes(constants, index)))
        return true;
    int precedence = precedence_of(token_at(shader, left_end));
    int right_end = precedence ? skip_constant_operand(constants, left_end + 1) : 0;
    if (!right_end || precedence_of(token_at(shader, right_end)) > precedence)
        return false;
    /* A sign with no operand before it is part of the constant. */
    const Token *earlier = token_at(shader, index - 2);
    bool follows_operand = earlier->kind == TOKEN_PUNCTUATION
                               ? token_is_one_of(earlier, ") ] ++ --")
                               : !is_statement_word(earlier);
    return !follows_operand || precedence_of(token_at(shader, index - 1)) < precedence;
}

bool folds_constants(const Shader *shader)
{
    Constants constants = find_constants(shader);
    for (int i = 0; i < shader->tokens.count; i++)
        if (starts_folding(&constants, i))
            return true;
    return false;
}

/* ---- Hiding constants from glslang ---- */

static bool is_float_literal(const Token *token)
{
    if (token->kind != TOKEN_NUMBER || token_starts_with(token, "0x") ||
        token_starts_with(token, "0X"))
        return false;
    for (int i = 0; i < token->size; i++)
        if (strchr(".eEfF", token->text[i]))
            return true;
    return false;
}

static void pin(Constants *constants, int begin, int end)
{
    for (int i = begin; i < end; i++) {
        Constant *constant = table_get_token(&constants->by_name, token_at(constants->shader, i));
        if (constant && !is_at(constants, i - 1, "."))
            constant->is_pinned = true;
        constants->pinned[i] = true;
    }
}

/* Of textureOffset and its like: the constant argument that is an ivec, or a name. */
static void pin_offset(Constants *constants, int open)
{
    const Shader *shader = constants->shader;
    for (int begin = open + 1, end = open; !is_at(constants, end, ")"); begin = end + 1) {
        end = skip_until(shader, begin, ", )");
        const Token *first = token_at(shader, begin + is_at(constants, begin, "-"));
        if (is_constant(constants, begin, end) &&
            (token_starts_with(first, "ivec") || table_get_token(&constants->by_name, first)))
            pin(constants, begin, end);
    }
}

static bool takes_offset(const Shader *shader, const Token *name)
{
    return token_starts_with(name, "tex") && !table_get_token(&shader->globals, name) &&
           strstr(token_string(shader->arena, name), "Offset");
}

/* The component that a gather takes is a constant, and its last argument. */
static void pin_component(Constants *constants, int open)
{
    Indices starts = split_arguments(constants->shader, open);
    int begin = starts.items[starts.count - 2], end = starts.items[starts.count - 1] - 1;
    if (end == begin + 1 && is_constant(constants, begin, end) &&
        !is_float_literal(token_at(constants->shader, begin)))
        pin(constants, begin, end);
}

static void pin_what_must_stay_constant(Constants *constants)
{
    const Shader *shader = constants->shader;
    constants->pinned = ARENA_ARRAY(shader->arena, bool, (size_t)shader->tokens.count);
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = token_at(shader, i);
        if (token_is(token, "[") && is_constant(constants, i, skip_brackets(shader, i)))
            pin(constants, i, skip_brackets(shader, i));
        else if (token_is(token, "layout"))
            pin(constants, i, skip_brackets(shader, i + 1));
        else if (token_is(token, "case"))
            pin(constants, i, skip_until(shader, i, ":"));
        else if (is_at(constants, i + 1, "(") && takes_offset(shader, token))
            pin_offset(constants, i + 1);
        if (token_starts_with(token, "textureGather") && is_at(constants, i + 1, "("))
            pin_component(constants, i + 1);
    }
    /* Backwards, as a constant rests only on earlier ones. */
    for (int i = constants->declarations.count - 1; i >= 0; i--) {
        ConstDeclaration declaration = constants->declarations.items[i];
        for (int name = declaration.begin;
             (name = next_declared(constants, declaration, name)) < declaration.end; name++) {
            const Constant *constant = table_get_token(&constants->by_name, token_at(shader, name));
            if (constant->is_pinned && !constants->pinned[declaration.begin])
                pin(constants, declaration.begin, declaration.end);
        }
    }
}

/* The comma operator never gives a constant, and leaves no trace in SPIR-V. A number that no float
 * holds gets its remainder added, so that its bounds take in a double's value too. */
static void hide(Arena *arena, Token *token)
{
    const char *text = token_string(arena, token);
    double exact = 0;
    bool is_float = is_float_literal(token) && parse_number(text, &exact);
    float remainder = is_float ? (float)(exact - (float)exact) : 0;
    replace_token(token, remainder != 0 && isfinite(remainder)
                             ? string_format(arena, "((0,%s)+%e)", text, remainder)
                             : string_format(arena, "(0,%s)", text));
}

static bool uses_pinned_name(const Constants *constants, int index)
{
    const Shader *shader = constants->shader;
    const Constant *constant = table_get_token(&constants->by_name, token_at(shader, index));
    const Token *previous = token_at(shader, index - 1);
    return constant && constant->is_pinned && !token_is(previous, ".") &&
           (previous->kind != TOKEN_WORD || is_statement_word(previous));
}

/* They must be constant, and the analysis takes a uniform for any value. */
static void erase_uniform_initialisers(Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        for (int j = 0;
             declaration->storage == STORAGE_UNIFORM && j < declaration->declarators.count; j++)
            erase_tokens(&shader->tokens, declaration->declarators.items[j].equals,
                         declaration->declarators.items[j].end);
    }
    drop_erased_tokens(shader);
}

bool compile_unfolded(Shader *shader)
{
    erase_uniform_initialisers(shader);
    Constants constants = find_constants(shader);
    pin_what_must_stay_constant(&constants);
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        if (constants.pinned[i] && is_float_literal(token))
            return false;
        if (constants.pinned[i])
            continue;
        if (is_device_limit(token))
            replace_token(token, "oitc_deviceLimit");
        else if (token->kind == TOKEN_NUMBER || uses_pinned_name(&constants, i))
            hide(shader->arena, token);
    }
    for (int i = 0; i < constants.declarations.count; i++) {
        int keyword = constants.declarations.items[i].begin;
        if (!constants.pinned[keyword])
            erase_tokens(&shader->tokens, keyword, keyword + 1);
    }
    drop_erased_tokens(shader);
    text_append(&shader->prologue, "uniform highp int oitc_deviceLimit;");
    ARRAY_PUSH(shader->arena, shader->extensions,
               (Extension){"GL_EXT_shader_non_constant_global_initializers", "enable"});
    return shader_validate(shader, VALIDATE_TO_SPIRV, &shader->spirv).count == 0 &&
           shader_reflect(shader);
}

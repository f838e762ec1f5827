#include "base/limits.h"
#include "glsl/shader.h"

#include <stdlib.h>

typedef struct Bracket {
    const Token *opener;
    int outer_length; /* of the expression that it is in */
    bool holds_arguments;
} Bracket;

static bool closes(const Token *opener, const Token *closer)
{
    static const char openers[] = "([{", closers[] = ")]}";
    return closers[strchr(openers, opener->text[0]) - openers] == closer->text[0];
}

/* glslang walks its tree by recursion, and an expression is as deep as it is long. Arguments lie
 * side by side, so a long table of constants is not. */
static bool check_depth(const Shader *shader)
{
    Bracket stack[LIMIT_NESTING + 1] = {{0}};
    int depth = 0, length = 0;
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        int nesting = token_nesting(token);
        if (nesting > 0 && depth == LIMIT_NESTING)
            return report_error(shader->session, token->place,
                                "brackets are nested past the limit of %d", LIMIT_NESTING);
        if (nesting < 0 && depth == 0)
            return report_error(shader->session, token->place, "this '%c' closes nothing",
                                token->text[0]);
        if (nesting < 0 && !closes(stack[depth].opener, token))
            return report_error(shader->session, stack[depth].opener->place,
                                "this '%c' is not closed before the '%c' on line %d",
                                stack[depth].opener->text[0], token->text[0], token->place.line);
        const Token *previous = token_at(shader, i - 1);
        if (nesting > 0) {
            bool call = (previous->kind == TOKEN_WORD || token_is(previous, "]")) &&
                        !token_is_one_of(previous, "if while for switch return else do case");
            bool list =
                token_is(token, "{") && (token_is(previous, "=") || stack[depth].holds_arguments);
            stack[++depth] = (Bracket){token, length, list || (call && token_is(token, "("))};
        } else if (nesting < 0) {
            bool ends_block = token_is(token, "}") && !stack[depth].holds_arguments;
            length = stack[ends_block ? depth - 1 : depth].outer_length;
            depth--;
        } else if (token_is(token, ";") || (token_is(token, ",") && stack[depth].holds_arguments)) {
            length = stack[depth].outer_length;
        }
        if (++length > LIMIT_EXPRESSION_TOKENS)
            return report_error(shader->session, token->place,
                                "this expression is over the limit of %d tokens",
                                LIMIT_EXPRESSION_TOKENS);
    }
    return depth == 0 || report_error(shader->session, stack[depth].opener->place,
                                      "this '%c' is never closed", stack[depth].opener->text[0]);
}

/* The number in `[N]` at `open`, capped just past the limit; 1 for anything else. */
static long array_length(const Shader *shader, int open)
{
    const Token *number = token_at(shader, open + 1);
    if (!token_is(token_at(shader, open), "[") || number->kind != TOKEN_NUMBER)
        return 1;
    unsigned long length = strtoul(token_string(shader->arena, number), NULL, 0);
    return length > LIMIT_ELEMENTS ? LIMIT_ELEMENTS + 1 : (long)length;
}

/* Each member counts for as much as its type holds. */
static int count_members(const Shader *shader, const Table *sizes, int open, int end)
{
    int64_t total = 0, each = 1, length = 1;
    for (int i = open + 1; i < end && total <= LIMIT_ELEMENTS; i++) {
        const Token *token = &shader->tokens.items[i];
        const int *size = token->kind == TOKEN_WORD ? table_get_token(sizes, token) : NULL;
        each = size ? *size + 1 : each;
        length = token_is(token, "[") ? array_length(shader, i) : length;
        if (token_is_one_of(token, ", ;")) {
            total += each * length;
            length = 1;
            each = token_is(token, ";") ? 1 : each;
        }
    }
    return total > LIMIT_ELEMENTS ? LIMIT_ELEMENTS + 1 : (int)total;
}

static bool check_struct(const Shader *shader, Table *sizes, int keyword)
{
    const Token *name = token_at(shader, keyword + 1);
    int open = keyword + 1 + (name->kind == TOKEN_WORD);
    if (!token_is(token_at(shader, open), "{"))
        return true;
    int total = count_members(shader, sizes, open, skip_brackets(shader, open));
    table_set_token(sizes, name, arena_copy(shader->arena, &total, sizeof total));
    return total <= LIMIT_ELEMENTS ||
           report_error(
               shader->session, name->place,
               "with the structs and arrays in it, this struct is over the limit of %d members",
               LIMIT_ELEMENTS);
}

/* glslang compares arrays and structs element by element, in code that it writes out. */
typedef struct Comparisons {
    Table sizes;   /* of variables, by name, whatever their scope */
    int type_size; /* of the struct that the declaration under way names; else 1 */
    long total;
} Comparisons;

static int size_in(const Table *sizes, const Token *name)
{
    const int *size = name->kind == TOKEN_WORD ? table_get_token(sizes, name) : NULL;
    return size ? *size : 1;
}

static bool check_comparison(const Shader *shader, const Table *struct_sizes,
                             Comparisons *comparisons, int index)
{
    const Token *token = token_at(shader, index), *previous = token_at(shader, index - 1);
    if (token_is(token, ";") || token_is(token, "{"))
        comparisons->type_size = 1;
    if (token->kind == TOKEN_WORD && (previous->kind == TOKEN_WORD || token_is(previous, ","))) {
        if (previous->kind == TOKEN_WORD)
            comparisons->type_size = size_in(struct_sizes, previous);
        int64_t size = (int64_t)comparisons->type_size * array_length(shader, index + 1);
        int capped = size > LIMIT_ELEMENTS ? LIMIT_ELEMENTS : (int)size;
        if (capped > 1)
            table_set_token(&comparisons->sizes, token,
                            arena_copy(shader->arena, &capped, sizeof capped));
    }
    if ((!token_is(token, "==") && !token_is(token, "!=")) ||
        token_is_one_of(token_at(shader, index + 2), "[ ."))
        return true;
    int left = size_in(&comparisons->sizes, previous),
        right = size_in(&comparisons->sizes, token_at(shader, index + 1));
    comparisons->total += (left < right ? left : right) - 1;
    return comparisons->total <= LIMIT_ELEMENTS ||
           report_error(
               shader->session, token->place,
               "comparisons of arrays and structs add up to more than the limit of %d elements",
               LIMIT_ELEMENTS);
}

static bool check_counts(const Shader *shader)
{
    Table literals = {.arena = shader->arena}, sizes = {.arena = shader->arena};
    bool may_have_too_many = shader->tokens.count > LIMIT_LITERALS;
    Comparisons comparisons = {.sizes = {.arena = shader->arena}, .type_size = 1};
    int functions = 0, depth = 0;
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        if (token->kind == TOKEN_NUMBER && may_have_too_many)
            table_set_token(&literals, token, token);
        if (literals.count > LIMIT_LITERALS)
            return report_error(shader->session, token->place,
                                "the shader is over the limit of %d different numbers",
                                LIMIT_LITERALS);
        functions += depth == 0 && token_is(token, "{") && token_is(token_at(shader, i - 1), ")");
        if (functions > LIMIT_FUNCTIONS)
            return report_error(shader->session, token->place,
                                "the shader is over the limit of %d functions", LIMIT_FUNCTIONS);
        if (array_length(shader, i) > LIMIT_ELEMENTS)
            return report_error(shader->session, token->place,
                                "this array is over the limit of %d elements", LIMIT_ELEMENTS);
        depth += token_nesting(token);
        if ((token_is(token, "struct") && !check_struct(shader, &sizes, i)) ||
            !check_comparison(shader, &sizes, &comparisons, i))
            return false;
    }
    return true;
}

/* glslang orders a function's blocks by recursion, as deep as it has branches in a row. */
static bool check_branches(const Shader *shader)
{
    int branches = 0, depth = 0;
    for (int i = 0; shader->tokens.count > LIMIT_BRANCHES && i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        depth += token_nesting(token);
        bool branch = strchr("i?&|fwsc", token->text[0]) &&
                      token_is_one_of(token, "if ? && || for while switch case");
        branches = depth ? branches + branch : 0;
        if (branches > LIMIT_BRANCHES)
            return report_error(shader->session, token->place,
                                "this function is over the limit of %d branches", LIMIT_BRANCHES);
    }
    return true;
}

bool shader_check_complexity(const Shader *shader)
{
    return check_depth(shader) && check_counts(shader) && check_branches(shader);
}

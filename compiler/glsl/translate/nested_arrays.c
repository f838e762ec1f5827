/* For targets with no arrays of arrays. A variable that is only ever indexed in full, as a table of
 * weights is, becomes one array: `w[2][3] = {{a, b, c}, {d, e, f}}` is `w[] = {a, ..., f}`,
 * and `w[i][j]` is `w[int(i) * (3) + int(j)]`. SPIRV-Cross cannot do that with an initialiser. */
#include "glsl/shader.h"

typedef struct Nested {
    int name;
    Indices sizes; /* the "[" of each dimension, the outermost first */
    int scope_end;
} Nested;

static Indices find_subscripts(const Shader *shader, int index)
{
    Indices opens = {0};
    for (; token_is(token_at(shader, index), "["); index = skip_brackets(shader, index))
        ARRAY_PUSH(shader->arena, opens, index);
    return opens;
}

static bool follows_type(const Shader *shader, int index)
{
    const Token *type = token_at(shader, index - 1);
    return token_at(shader, index)->kind == TOKEN_WORD && type->kind == TOKEN_WORD &&
           !token_is_one_of(type, "return else do");
}

static bool is_use(const Shader *shader, const Nested *array, int index)
{
    return tokens_equal(token_at(shader, index), token_at(shader, array->name)) &&
           !token_is(token_at(shader, index - 1), ".");
}

static bool is_always_indexed_in_full(const Shader *shader, const Nested *array)
{
    for (int i = array->name + 1; i < array->scope_end; i++)
        if (is_use(shader, array, i) &&
            (follows_type(shader, i) || find_subscripts(shader, i + 1).count < array->sizes.count))
            return false;
    return true;
}

/* The bracket that opens the elements of the list or the constructor at `index`, or -1. */
static int find_elements(const Shader *shader, int index)
{
    if (token_is(token_at(shader, index), "{"))
        return index;
    Indices sizes = find_subscripts(shader, index + 1);
    int open = sizes.count ? skip_brackets(shader, sizes.items[sizes.count - 1]) : -1;
    return token_is(token_at(shader, open), "(") ? open : -1;
}

/* Takes the rows out of their brackets, `levels` deep. With no `edited`, only says if it can. */
static bool join_rows(const Shader *shader, int open, int levels, Tokens *edited)
{
    int close = skip_brackets(shader, open) - 1;
    for (int row = open + 1; levels > 0 && row < close;
         row = skip_until(shader, row, ", ) }") + 1) {
        int inner = find_elements(shader, row);
        if (inner < 0 || !join_rows(shader, inner, levels - 1, edited))
            return false;
        int end = skip_brackets(shader, inner);
        if (edited) {
            erase_tokens(edited, row, inner + 1);
            erase_tokens(edited, end - 1 - token_is(token_at(shader, end - 2), ","), end);
        }
    }
    return true;
}

static const char *size_of(const Shader *shader, const Nested *array, int dimension)
{
    int open = array->sizes.items[dimension];
    return print_tokens(shader->arena, &shader->tokens, open + 1, skip_brackets(shader, open) - 1);
}

/* In `[i][j][k]`, each "][" becomes ") * (size) + int(", after enough "(". */
static void join_subscripts(const Shader *shader, const Nested *array, int use, Tokens *edited)
{
    Indices opens = find_subscripts(shader, use + 1);
    int count = array->sizes.count;
    Text opening = {.arena = shader->arena};
    text_append(&opening, "[ ");
    for (int i = 1; i < count; i++) {
        text_append_character(&opening, '(');
        replace_token(&edited->items[opens.items[i] - 1],
                      string_format(shader->arena, ")) * (%s) +", size_of(shader, array, i)));
        replace_token(&edited->items[opens.items[i]], " int(");
    }
    text_append(&opening, "int(");
    replace_token(&edited->items[opens.items[0]], opening.data);
    replace_token(&edited->items[skip_brackets(shader, opens.items[count - 1]) - 1], ") ]");
}

static void flatten(const Shader *shader, const Nested *array, Tokens *edited)
{
    int levels = array->sizes.count - 1, end = skip_brackets(shader, array->sizes.items[levels]);
    bool is_initialised = token_is(token_at(shader, end), "=");
    int open = is_initialised ? find_elements(shader, end + 1) : -1;
    Text size = {.arena = shader->arena};
    for (int i = 0; i <= levels; i++) {
        if (i > 0 && !*size_of(shader, array, i))
            return;
        text_printf(&size, "%s(%s)", i ? " * " : "", size_of(shader, array, i));
    }
    if (!is_always_indexed_in_full(shader, array) ||
        (is_initialised && (open < 0 || !join_rows(shader, open, levels, NULL))))
        return;
    erase_tokens(edited, array->name + 1, end);
    replace_token(&edited->items[array->name + 1],
                  string_format(shader->arena, "[ %s ]", is_initialised ? "" : size.data));
    if (is_initialised)
        join_rows(shader, open, levels, edited);
    if (open > end + 1) {
        erase_tokens(edited, end + 2, open);
        replace_token(&edited->items[end + 2], "[ ]");
    }
    for (int i = end; i < array->scope_end; i++)
        if (is_use(shader, array, i))
            join_subscripts(shader, array, i, edited);
}

/* Only the variables of a function's body or of the shader itself: no member or parameter. */
static void flatten_within(const Shader *shader, int begin, int end, int scope_end, Tokens *edited)
{
    for (int i = begin; i < end; i = skip_brackets(shader, i)) {
        if (token_is(token_at(shader, i), "{") &&
            token_is_one_of(token_at(shader, i - 1), ") { } ; : else do")) {
            int close = skip_brackets(shader, i);
            flatten_within(shader, i + 1, close - 1, close, edited);
        }
        if (!token_is(token_at(shader, i + 1), "[") || !follows_type(shader, i))
            continue;
        Nested array = {i, find_subscripts(shader, i + 1), scope_end};
        if (array.sizes.count < 2)
            continue;
        if (!edited->count)
            copy_tokens(shader, edited, 0, shader->tokens.count);
        flatten(shader, &array, edited);
    }
}

void shader_flatten_nested_arrays(Shader *shader)
{
    Tokens edited = {0};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        if (declaration->storage <= STORAGE_CONST)
            flatten_within(shader, declaration->begin, declaration->end, shader->tokens.count,
                           &edited);
    }
    if (edited.count)
        adopt_edits(shader, edited);
}

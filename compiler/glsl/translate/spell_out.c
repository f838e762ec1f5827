/* SPIRV-Cross writes `%` and whole arrays even for ES 1.00, which has neither, and indices
 * that WebGL 1 refuses. They are spelt out here. Its text makes that easy: an expression has no
 * side effects, each operand of an operator is bracketed unless it is primary, a statement declares
 * one name, and bodies have braces. */
#include "base/limits.h"
#include "glsl/shader.h"

typedef struct Speller {
    Shader *shader;
    Tokens tokens;
    Table lengths; /* the token for each array's length, by its name */
    Text fills;    /* calls of the functions that fill global arrays */
} Speller;

/* Tokens `begin` to `end` of the shader. */
typedef struct Span {
    int begin, end;
} Span;

static void generate(Speller *speller, const char *text)
{
    append_generated(speller->shader->arena, &speller->tokens, text, speller->shader->place);
}

static void copy(Speller *speller, Span span)
{
    copy_tokens(speller->shader, &speller->tokens, span.begin, span.end);
}

/* ---- a % b is (a - a / b * b) ---- */

static void spell_remainders(Speller *speller, Span span);

/* Copies one operand, whose brackets may hold further remainders. */
static void spell_operand(Speller *speller, Span span)
{
    for (int i = span.begin; i < span.end;) {
        int end = skip_brackets(speller->shader, i);
        copy(speller, (Span){i, i + 1});
        if (end > i + 1) {
            spell_remainders(speller, (Span){i + 1, end - 1});
            copy(speller, (Span){end - 1, end});
        }
        i = end;
    }
}

static void spell_remainder(Speller *speller, Span a, Span b)
{
    static const char *const after[] = {" - ", " / (", ") * (", "))"};
    generate(speller, " (");
    for (int i = 0; i < COUNT_OF(after); i++) {
        spell_remainders(speller, i < 2 ? a : b);
        generate(speller, after[i]);
    }
}

/* Nested remainders double the text, so this stops at the limit. */
static void spell_remainders(Speller *speller, Span span)
{
    const Shader *shader = speller->shader;
    for (int i = span.begin; i < span.end && speller->tokens.count < LIMIT_SHADER_TOKENS;) {
        const Token *first = token_at(shader, i);
        bool is_operand = token_is(first, "(") ||
                          (first->kind != TOKEN_PUNCTUATION && !token_is(first, "return"));
        Span a = {i, is_operand ? skip_operand(shader, i) : skip_brackets(shader, i)};
        const Token *operation = token_at(shader, a.end < span.end ? a.end : -1);
        if (token_is(operation, "%")) {
            i = skip_operand(shader, a.end + 1);
            spell_remainder(speller, a, (Span){a.end + 1, i});
        } else if (token_is(operation, "%=")) {
            i = skip_until(shader, a.end, "; , )");
            spell_operand(speller, a);
            generate(speller, " =");
            spell_remainder(speller, a, (Span){a.end + 1, i});
        } else {
            spell_operand(speller, a);
            i = a.end;
        }
    }
}

/* ---- An array is copied and filled element by element ---- */

static const char *text_of(const Speller *speller, Span span)
{
    Text text = {.arena = speller->shader->arena};
    for (int i = span.begin; i < span.end; i++)
        text_printf(&text, "%.*s ", token_at(speller->shader, i)->size,
                    token_at(speller->shader, i)->text);
    return text_string(&text);
}

static void copy_elements(Speller *speller, const char *to, const char *from, const char *length)
{
    generate(speller, string_format(speller->shader->arena,
                                    "\nfor (int oitc_i = 0; oitc_i < %s; oitc_i++) "
                                    "%s[oitc_i] = %s[oitc_i];",
                                    length, to, from));
}

/* The index of the "(" of `type[](...)`, if that is all of `value`; otherwise 0. */
static int find_constructor(const Shader *shader, Span value)
{
    int open = skip_brackets(shader, value.begin + 1);
    return token_is(token_at(shader, value.begin + 1), "[") &&
                   token_is(token_at(shader, open), "(") && skip_brackets(shader, open) == value.end
               ? open
               : 0;
}

/* Gives the number of elements. With no name, it only counts them. */
static int fill_elements(Speller *speller, const char *name, int open)
{
    int count = 0;
    for (int i = open; !token_is(token_at(speller->shader, i), ")"); count++) {
        Span element = {i + 1, skip_until(speller->shader, i + 1, ", )")};
        if (name)
            generate(speller, string_format(speller->shader->arena, "\n%s[%d] = %s;", name, count,
                                            text_of(speller, element)));
        i = element.end;
    }
    return count;
}

/* `[const] type name[length] = value;` */
static void spell_declaration(Speller *speller, const Declaration *declaration, bool is_global)
{
    Arena *arena = speller->shader->arena;
    Declarator array = declaration->declarators.items[0];
    Span value = {array.equals + 1, array.end};
    const char *name = text_of(speller, (Span){array.name, array.name + 1});
    copy(speller,
         (Span){declaration->begin + (declaration->storage == STORAGE_CONST), array.equals});
    generate(speller, ";");
    if (is_global) {
        generate(speller, string_format(arena, "\nvoid oitc_fill%d() {", array.name));
        text_printf(&speller->fills, "oitc_fill%d();\n", array.name);
    }
    int open = find_constructor(speller->shader, value);
    if (open)
        fill_elements(speller, name, open);
    else
        copy_elements(speller, name, text_of(speller, value),
                      text_of(speller, (Span){array.name + 2, array.equals - 1}));
    generate(speller, is_global ? "\n}" : "");
}

static const Token *length_of(const Speller *speller, Span span)
{
    const Token *last = token_at(speller->shader, span.end - 1);
    return last->kind == TOKEN_WORD ? table_get_token(&speller->lengths, last) : NULL;
}

/* `place = value;`. False if it is not of arrays. The value may read the place, so it goes through
 * an array of its own. */
static bool spell_assignment(Speller *speller, Span place, Span value)
{
    Arena *arena = speller->shader->arena;
    int open = find_constructor(speller->shader, value);
    if (open) {
        const char *length = string_format(arena, "%d", fill_elements(speller, NULL, open));
        generate(speller,
                 string_format(arena, "\n{ %soitc_array[%s];",
                               text_of(speller, (Span){value.begin, value.begin + 1}), length));
        fill_elements(speller, "oitc_array", open);
        copy_elements(speller, text_of(speller, place), "oitc_array", length);
        generate(speller, " }");
        return true;
    }
    const Token *length = length_of(speller, place);
    if (!length || skip_operand(speller->shader, value.begin) != value.end)
        return false;
    copy_elements(speller, text_of(speller, place), text_of(speller, value),
                  token_string(arena, length));
    return true;
}

/* Gives the index after the statement at `begin` if it was spelt out, and otherwise `begin`. */
static int spell_statement(Speller *speller, int begin, bool is_global)
{
    const Shader *shader = speller->shader;
    if (token_at(shader, begin)->kind != TOKEN_WORD ||
        token_is_one_of(token_at(shader, begin), "if else for while do return struct"))
        return begin;
    int equals = skip_until(shader, begin, "= ; {"), end = skip_until(shader, equals, "; {");
    if (!token_is(token_at(shader, equals), "="))
        return begin;
    if (skip_operand(shader, begin) == equals)
        return spell_assignment(speller, (Span){begin, equals}, (Span){equals + 1, end}) ? end + 1
                                                                                         : begin;
    Declaration declaration = read_declaration(shader, begin);
    if (declaration.storage == STORAGE_UNIFORM || declaration.declarators.count != 1 ||
        !token_is(token_at(shader, equals - 1), "]"))
        return begin;
    spell_declaration(speller, &declaration, is_global);
    return end + 1;
}

/* A name is one variable's within a function, and its declaration comes before its uses. */
static void note_declared_name(Speller *speller, int index)
{
    const Token *before = token_at(speller->shader, index - 1);
    const Token *name = token_at(speller->shader, index);
    if (name->kind != TOKEN_WORD || before->kind != TOKEN_WORD || token_is(before, "return"))
        return;
    bool is_array = token_is(token_at(speller->shader, index + 1), "[");
    table_set_token(&speller->lengths, name,
                    is_array ? token_at(speller->shader, index + 2) : NULL);
}

static void spell_arrays(Speller *speller)
{
    const Shader *shader = speller->shader;
    int depth = 0, parentheses = 0, spelt_until = 0;
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = token_at(shader, i);
        note_declared_name(speller, i);
        if (parentheses == 0 && (i == 0 || token_is_one_of(token - 1, "; { }")))
            spelt_until = spell_statement(speller, i, depth == 0);
        if (i >= spelt_until)
            copy(speller, (Span){i, i + 1});
        depth += token_is(token, "{") - token_is(token, "}");
        parentheses += token_is(token, "(") - token_is(token, ")");
    }
}

/* ---- An index is made of constants and loops' counters alone ---- */

static bool is_made_of(const Shader *shader, Span value, const Table *counters)
{
    enum { MOST_TOKENS = 32 };
    for (int i = value.begin; i < value.end; i++) {
        const Token *token = token_at(shader, i);
        if (token->kind == TOKEN_WORD && !token_is(token, "int") &&
            !table_get_token(counters, token))
            return false;
    }
    return value.end - value.begin <= MOST_TOKENS;
}

/* SPIRV-Cross keeps a value that it uses twice in `int _7 = i + 1;`, which WebGL 1 does not take as
 * an index. Such a variable is never set again, and a counter holds still within a turn. */
static void inline_indices(Speller *speller)
{
    const Shader *shader = speller->shader;
    Table counters = {.arena = shader->arena}, values = {.arena = shader->arena};
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = token_at(shader, i), *name = token_at(shader, i + 1);
        bool in_loop_head = token_is(token_at(shader, i - 2), "for");
        if (token->kind == TOKEN_WORD && name->kind == TOKEN_WORD && !token_is(token, "return"))
            table_set_token(&counters, name, in_loop_head ? name : NULL);
        if (!in_loop_head && token_is(token, "int") && token_starts_with(name, "_") &&
            token_is(token_at(shader, i + 2), "=") && !table_get_token(&shader->globals, name)) {
            Span value = {i + 3, skip_until(shader, i, ";")};
            if (is_made_of(shader, value, &counters)) {
                table_set_token(&values, name,
                                string_format(shader->arena, " (%s)", text_of(speller, value)));
                i = value.end;
                continue;
            }
        }
        const char *value = table_get_token(&values, token);
        if (value)
            generate(speller, value);
        else
            copy(speller, (Span){i, i + 1});
    }
}

static void finish_pass(Speller *speller)
{
    speller->shader->tokens = speller->tokens;
    speller->tokens = (Tokens){0};
}

bool shader_spell_out(Shader *lowered)
{
    Arena *arena = lowered->arena;
    Speller speller = {.shader = lowered, .lengths = {.arena = arena}, .fills = {.arena = arena}};
    inline_indices(&speller);
    finish_pass(&speller);
    spell_remainders(&speller, (Span){0, lowered->tokens.count});
    if (speller.tokens.count >= LIMIT_SHADER_TOKENS)
        return false;
    finish_pass(&speller);
    spell_arrays(&speller);
    finish_pass(&speller);
    if (speller.fills.size)
        wrap_main(lowered, "oitc_filledMain", text_string(&speller.fills), "");
    shader_find_declarations(lowered);
    return true;
}

/* A surface is drawn in several passes, and its stores and atomics must happen in one. So each is
 * chosen by OIT_EFFECTS, which the wrapper defines:
 *
 *     total = x             (OIT_EFFECTS ? (total = x) : (x))
 *     atomicAdd(total, x)   (OIT_EFFECTS ? atomicAdd(total, x) : ((x), total))
 *     imageStore(m, p, c);  if (OIT_EFFECTS) imageStore(m, p, c); else ((p), (c));
 *
 * The silent side still evaluates the operands, which may change the shader's own variables. */
#include "glsl/translate/editor.h"

/* Each level of nesting doubles the text. */
enum { LONGEST_EFFECT = 1 << 16 };

typedef struct Span {
    int begin, end;
} Span;

/* The names by which code reaches the storage blocks that it may write. */
static Table find_roots(const Shader *shader)
{
    Table roots = {.arena = shader->arena};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *block = &shader->declarations.items[i];
        if (block->storage != STORAGE_BUFFER || block->kind != DECLARATION_BLOCK ||
            find_qualifier(shader, block, "readonly") >= 0)
            continue;
        if (block->declarators.count)
            table_set_token(&roots, declared_name(shader, block), block);
        Indices members = find_bare_members(shader, block);
        for (int j = 0; j < members.count; j++)
            table_set_token(&roots, token_at(shader, members.items[j]), block);
    }
    return roots;
}

static bool is_root(const Shader *shader, const Table *roots, int index)
{
    return token_at(shader, index)->kind == TOKEN_WORD &&
           table_get_token(roots, token_at(shader, index)) &&
           !token_is(token_at(shader, index - 1), ".");
}

static bool is_name(const Token *token)
{
    return token->kind == TOKEN_WORD && !token_is_one_of(token, "return else do");
}

/* All of `(block.items[i]).x`, from the index of `block`. */
static Span find_operand(const Shader *shader, int root)
{
    Span span = {root, skip_operand(shader, root)};
    while (token_is(token_at(shader, span.begin - 1), "(") &&
           token_is(token_at(shader, span.end), ")") && !is_name(token_at(shader, span.begin - 2)))
        span = (Span){span.begin - 1, skip_operand(shader, span.begin - 1)};
    return span;
}

/* ---- What tokens cannot tell ---- */

/* Bit i of the value for a function's name: some overload writes its i-th argument. */
static Table find_out_parameters(const Shader *shader)
{
    Table functions = {.arena = shader->arena};
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *function = &shader->declarations.items[i];
        if (function->kind != DECLARATION_FUNCTION)
            continue;
        uint64_t *bits = table_get_token(&functions, declared_name(shader, function));
        if (!bits)
            table_set_token(&functions, declared_name(shader, function),
                            bits = ARENA_NEW(shader->arena, uint64_t));
        Indices starts = split_arguments(shader, function->declarators.items[0].name + 1);
        for (int j = 0; j + 1 < starts.count; j++)
            if (skip_until(shader, starts.items[j], "out inout , )") < starts.items[j + 1] - 1)
                *bits |= (uint64_t)1 << j % 64;
    }
    return functions;
}

/* The root of an argument that the call at `name` writes, or -1. */
static int find_written_argument(const Shader *shader, const Table *roots, const Table *functions,
                                 int name)
{
    const uint64_t *own = table_get_token(functions, token_at(shader, name));
    uint64_t bits = (own ? *own : 0) | built_in_out_parameters(token_at(shader, name));
    Indices starts = bits ? split_arguments(shader, name + 1) : (Indices){0};
    for (int i = 0; i + 1 < starts.count; i++) {
        int first = starts.items[i];
        while (token_is(token_at(shader, first), "("))
            first++;
        if (bits >> i % 64 & 1 && is_root(shader, roots, first))
            return first;
    }
    return -1;
}

/* A name after a type, or perhaps after another name, hides the block's. Lowered code has none. */
static bool may_declare(const Shader *shader, int index)
{
    const Token *before = token_at(shader, index - 1);
    return !shader->is_lowered &&
           (is_name(before) || token_is(before, "]") ||
            (token_is(before, ",") && token_is_one_of(token_at(shader, index + 1), "= ; ,")));
}

/* The first use of a block that may or may not be a store, or -1. */
static int find_unclear_use(const Shader *shader)
{
    Table roots = find_roots(shader);
    if (roots.count == 0)
        return -1;
    Table functions = find_out_parameters(shader);
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *function = &shader->declarations.items[i];
        for (int at = function->type_end + 1;
             function->kind == DECLARATION_FUNCTION && at < function->end; at++) {
            if (is_root(shader, &roots, at) && may_declare(shader, at))
                return at;
            int written = token_is(token_at(shader, at + 1), "(")
                              ? find_written_argument(shader, &roots, &functions, at)
                              : -1;
            if (written >= 0)
                return written;
        }
    }
    return -1;
}

bool effects_are_plain(const Shader *shader)
{
    return find_unclear_use(shader) < 0;
}

/* ---- Guards. Each gives the text that takes the place of `span`, or NULL if it is no effect ----
 */

static const char *text_of(const Editor *editor, int begin, int end)
{
    return print_tokens(editor->source->arena, &editor->edited->tokens, begin, end);
}

/* The end of the right side of an assignment that starts at `index`. */
static int skip_assigned(const Shader *shader, int index)
{
    for (int choices = 0; index < shader->tokens.count; index = skip_brackets(shader, index)) {
        const Token *token = token_at(shader, index);
        choices += token_is(token, "?");
        if (token_nesting(token) < 0 || token_is(token, ";") ||
            (choices == 0 && token_is(token, ",")) || (token_is(token, ":") && choices-- == 0))
            break;
    }
    return index;
}

/* "(i), (j), " for `block.rows[i].cells[j]`, which may be write-only. */
static const char *evaluate_subscripts(const Editor *editor, Span operand)
{
    Text text = {.arena = editor->source->arena};
    for (int i = operand.begin; i < operand.end; i++) {
        if (!token_is(token_at(editor->source, i), "["))
            continue;
        int end = skip_brackets(editor->source, i);
        if (end > i + 3)
            text_printf(&text, "(%s), ", text_of(editor, i + 1, end - 1));
        i = end - 1;
    }
    return text_string(&text);
}

static const char *guard_store(const Editor *editor, int root, Span *span)
{
    const Shader *source = editor->source;
    Span operand = *span = find_operand(source, root);
    const Token *before = token_at(source, operand.begin - 1),
                *after = token_at(source, operand.end);
    const char *target = text_of(editor, operand.begin, operand.end), *silent = target;
    if (token_is_one_of(after, "++ --")) {
        span->end++;
    } else if (token_is_one_of(before, "++ --")) {
        span->begin--;
    } else if (token_assigns(after)) {
        span->end = skip_assigned(source, operand.end + 1);
        const char *value = text_of(editor, operand.end + 1, span->end);
        silent = after->size == 1 ? string_format(source->arena, "%s%s",
                                                  evaluate_subscripts(editor, operand), value)
                                  : string_format(source->arena, "%s %.*s (%s)", target,
                                                  after->size - 1, after->text, value);
    } else {
        return NULL;
    }
    return string_format(source->arena, "(OIT_EFFECTS ? (%s) : (%s))",
                         text_of(editor, span->begin, span->end), silent);
}

/* "(a), (b), " for the arguments from the `first`. */
static const char *evaluate_arguments(const Editor *editor, Indices starts, int first)
{
    Text text = {.arena = editor->source->arena};
    for (int i = first; i + 1 < starts.count; i++)
        text_printf(&text, "(%s), ", text_of(editor, starts.items[i], starts.items[i + 1] - 1));
    return text_string(&text);
}

static const char *guard_image_store(const Editor *editor, Span span, Indices starts)
{
    const Shader *source = editor->source;
    bool is_statement = token_is(token_at(source, span.end), ";") &&
                        !token_is_one_of(token_at(source, span.begin - 1), ", (");
    return string_format(
        source->arena,
        is_statement ? "if (OIT_EFFECTS) %s; else (%s0)" : "(OIT_EFFECTS ? (%s, 0) : (%s0))",
        text_of(editor, span.begin, span.end), evaluate_arguments(editor, starts, 1));
}

/* A silent atomic gives the value that is there. */
static const char *guard_call(const Editor *editor, int index, Span *span)
{
    const Shader *source = editor->source;
    const Token *name = token_at(source, index);
    bool is_image = token_starts_with(name, "imageAtomic");
    if (!(is_image || token_starts_with(name, "atomic") || token_is(name, "imageStore")) ||
        token_is(name, "atomicCounter") || !token_is(token_at(source, index + 1), "(") ||
        table_get_token(&source->globals, name) || table_get_token(&source->structs, name))
        return NULL;
    *span = (Span){index, skip_brackets(source, index + 1)};
    Indices starts = split_arguments(source, index + 1);
    if (token_is(name, "imageStore"))
        return guard_image_store(editor, *span, starts);
    int values = token_is(name, "imageAtomicCompSwap") ? 2 : 1;
    int addresses = is_image ? starts.count - 1 - values : 1;
    const char *read = text_of(editor, index + 2, starts.items[addresses] - 1);
    if (is_image)
        read = string_format(source->arena, "imageLoad(%s).x", read);
    if (token_starts_with(name, "atomicCounter"))
        read = string_format(source->arena, "atomicCounter(%s)", read);
    return string_format(source->arena, "(OIT_EFFECTS ? %s : (%s%s))",
                         text_of(editor, span->begin, span->end),
                         evaluate_arguments(editor, starts, addresses), read);
}

/* From the end, so that an effect within another is guarded first. */
static bool guard_function(Editor *editor, const Table *roots, const Declaration *function)
{
    const Shader *source = editor->source;
    Shader *edited = editor->edited;
    for (int i = function->end - 1; i > function->type_end; i--) {
        Span span = {0};
        const char *guarded = is_root(source, roots, i) ? guard_store(editor, i, &span)
                                                        : guard_call(editor, i, &span);
        if (!guarded)
            continue;
        if (strlen(guarded) > LONGEST_EFFECT)
            return report_error(source->session, token_at(source, i)->place,
                                "stores and atomics are nested too deeply here; use variables");
        erase_tokens(&edited->tokens, span.begin, span.end);
        edited->tokens.items[span.begin].kind = TOKEN_WORD;
        replace_token(&edited->tokens.items[span.begin], guarded);
        edited->has_side_effects = true;
    }
    return true;
}

static bool has_memory(const Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        const GlslType *type = declaration->storage == STORAGE_UNIFORM
                                   ? token_type(token_at(shader, declaration->type))
                                   : NULL;
        if (declaration->storage == STORAGE_BUFFER ||
            (type && (type->scalar == SCALAR_IMAGE || type->scalar == SCALAR_COUNTER)))
            return true;
    }
    return false;
}

bool guard_effects(Editor *editor)
{
    const Shader *source = editor->source;
    if (!has_memory(source))
        return true;
    int unclear = find_unclear_use(source);
    if (unclear >= 0)
        return report_error(source->session, token_at(source, unclear)->place,
                            "a built-in function writes straight into '%.*s'; give it a variable, "
                            "and store that",
                            token_at(source, unclear)->size, token_at(source, unclear)->text);
    Table roots = find_roots(source);
    for (int i = 0; i < source->declarations.count; i++)
        if (source->declarations.items[i].kind == DECLARATION_FUNCTION &&
            !guard_function(editor, &roots, &source->declarations.items[i]))
            return false;
    return true;
}

/* Variables and functions are known by name alone, which can only make more of them unordered. */
#include "classify/alpha/order.h"

/* A set of global variables. Past the 64th, they share bits. */
typedef uint64_t Globals;

typedef struct Name Name;
struct Name {
    const Token *token;
    /* As a global variable. */
    Globals bit;
    int hidden_from_depth; /* by a local variable, in blocks this deep; 0 if it is not */
    /* As a function, with all its overloads. */
    uint64_t out_parameters;
    Globals uses, changes;
    ARRAY(Name *) callees;
    /* In the latest expression that used it. */
    int expression, use_count;
    bool is_changed;
};

typedef struct Finder {
    const Shader *shader;
    Table names, unordered;
    ARRAY(Name *) globals, functions;
    bool *is_target; /* by token: a variable that is assigned to here */
} Finder;

static Name *name_of(Finder *finder, const Token *token)
{
    Name *name = table_get_token(&finder->names, token);
    if (!name) {
        name = ARENA_NEW(finder->shader->arena, Name);
        name->token = token;
        table_set_token(&finder->names, token, name);
    }
    return name;
}

static bool is_at(const Finder *finder, int index, const char *texts)
{
    return token_is_one_of(token_at(finder->shader, index), texts);
}

/* A word that is neither a member nor one of the keywords that an expression can follow. */
static bool is_name(const Finder *finder, int index)
{
    return token_at(finder->shader, index)->kind == TOKEN_WORD &&
           !token_is(token_at(finder->shader, index - 1), ".") &&
           !is_at(finder, index, "return else do");
}

static bool is_call(const Finder *finder, int index)
{
    return token_is(token_at(finder->shader, index + 1), "(");
}

static uint64_t bit_of(int index)
{
    return (uint64_t)1 << index % 64;
}

/* ---- What is assigned to, and where ---- */

static int first_name_from(const Finder *finder, int index)
{
    while (is_at(finder, index, "("))
        index++;
    return index;
}

/* The variable of what ends at `last`, such as `lights[i].colour`. */
static int variable_ending_at(const Finder *finder, int last)
{
    while (last > 0 && !is_name(finder, last)) {
        int depth = 0;
        do
            depth += token_nesting(token_at(finder->shader, last--));
        while (depth < 0 && last >= 0);
        if (is_at(finder, last + 1, "("))
            return first_name_from(finder, last + 1);
    }
    return last < 0 ? 0 : last;
}

static void mark_out_arguments(Finder *finder, int open, uint64_t out_parameters)
{
    const Shader *shader = finder->shader;
    int argument = 0;
    for (int i = open + 1; i < shader->tokens.count && !is_at(finder, i, ")");
         i = skip_brackets(shader, i)) {
        if (is_at(finder, i - 1, "( ,") && out_parameters & bit_of(argument++))
            finder->is_target[first_name_from(finder, i)] = true;
    }
}

static void mark_targets(Finder *finder, int index)
{
    const Token *token = token_at(finder->shader, index);
    bool steps = token_is(token, "++") || token_is(token, "--");
    const Token *next = token_at(finder->shader, index + 1);
    if (steps && (next->kind == TOKEN_WORD || token_is(next, "(")))
        finder->is_target[first_name_from(finder, index + 1)] = true;
    else if (steps || token_assigns(token))
        finder->is_target[variable_ending_at(finder, index - 1)] = true;
    if (token->kind != TOKEN_WORD || !token_is(next, "("))
        return;
    uint64_t out_parameters =
        name_of(finder, token)->out_parameters | built_in_out_parameters(token);
    if (out_parameters)
        mark_out_arguments(finder, index + 1, out_parameters);
}

/* ---- What a call does to global variables ---- */

static void add_global(Finder *finder, const Token *token)
{
    Name *name = name_of(finder, token);
    name->bit = bit_of(finder->globals.count);
    ARRAY_PUSH(finder->shader->arena, finder->globals, name);
}

static void declare(Finder *finder, const Declaration *declaration)
{
    const Shader *shader = finder->shader;
    bool can_change = declaration->storage == STORAGE_NONE || declaration->storage == STORAGE_OUT;
    for (int i = 0; declaration->kind == DECLARATION_VARIABLES && can_change &&
                    i < declaration->declarators.count;
         i++)
        add_global(finder, token_at(shader, declaration->declarators.items[i].name));
    if (declaration->kind != DECLARATION_FUNCTION)
        return;
    int open = declaration->declarators.items[0].name + 1, close = skip_brackets(shader, open);
    Name *function = name_of(finder, declared_name(shader, declaration));
    ARRAY_PUSH(shader->arena, finder->functions, function);
    for (int i = open + 1, parameter = 0; i < close; i = skip_brackets(shader, i)) {
        parameter += is_at(finder, i, ",");
        function->out_parameters |= is_at(finder, i, "out inout") ? bit_of(parameter) : 0;
    }
}

static void end_scope(Finder *finder, int depth)
{
    for (int i = 0; i < finder->globals.count; i++)
        if (finder->globals.items[i]->hidden_from_depth >= depth)
            finder->globals.items[i]->hidden_from_depth = 0;
}

static void note_effects(Finder *finder, const Declaration *declaration)
{
    const Shader *shader = finder->shader;
    Name *function = name_of(finder, declared_name(shader, declaration));
    int depth = 0, hidden_count = 0;
    for (int i = declaration->declarators.items[0].name + 1; i < declaration->end; i++) {
        const Token *token = token_at(shader, i);
        depth += token_is(token, "{");
        if (token_is(token, "}") && hidden_count)
            end_scope(finder, depth);
        depth -= token_is(token, "}");
        Name *name = token->kind == TOKEN_WORD ? table_get_token(&finder->names, token) : NULL;
        if (name && is_call(finder, i))
            ARRAY_PUSH(shader->arena, function->callees, name);
        if (!name || !name->bit || name->hidden_from_depth || !is_name(finder, i))
            continue;
        /* A name after a type declares. A loop's own variable has no block, so it hides nothing. */
        if (is_name(finder, i - 1) && (depth == 0 || is_at(finder, i - 2, "; { }"))) {
            name->hidden_from_depth = depth ? depth : 1;
            hidden_count++;
            continue;
        }
        function->uses |= name->bit;
        function->changes |= finder->is_target[i] ? name->bit : 0;
    }
}

/* False once no function has more to take over from those that it calls. */
static bool spread_effects(Finder *finder)
{
    bool grew = false;
    for (int i = 0; i < finder->functions.count; i++) {
        Name *function = finder->functions.items[i];
        for (int j = 0; j < function->callees.count; j++) {
            const Name *callee = function->callees.items[j];
            grew |= (callee->uses & ~function->uses) || (callee->changes & ~function->changes);
            function->uses |= callee->uses;
            function->changes |= callee->changes;
        }
    }
    return grew;
}

/* ---- Expressions ---- */

static void note_use(Finder *finder, Name *name, int expression, bool changes)
{
    bool is_first = name->expression != expression;
    name->expression = expression;
    name->use_count = is_first ? 1 : name->use_count + 1;
    name->is_changed = changes || (!is_first && name->is_changed);
    if (name->is_changed && name->use_count > 1)
        table_set(&finder->unordered,
                  spirv_user_name(token_string(finder->shader->arena, name->token)), name);
}

/* `last_target` is assigned to once all else is evaluated. */
static void check_expression(Finder *finder, int begin, int end, int last_target)
{
    for (int i = begin; i < end; i++) {
        if (!is_name(finder, i))
            continue;
        Name *name = name_of(finder, token_at(finder->shader, i));
        if (!is_call(finder, i)) {
            note_use(finder, name, begin, finder->is_target[i] && i != last_target);
            continue;
        }
        for (int j = 0; name->uses && j < finder->globals.count; j++) {
            Name *global = finder->globals.items[j];
            if (name->uses & global->bit)
                note_use(finder, global, begin, (name->changes & global->bit) != 0);
        }
    }
}

/* Cuts a function's body at the points where GLSL does fix the order. */
static void check_function(Finder *finder, const Declaration *declaration)
{
    const Shader *shader = finder->shader;
    int begin = skip_brackets(shader, declaration->declarators.items[0].name + 1), last_target = -1;
    for (int i = begin; i < declaration->end;) {
        const Token *token = token_at(shader, i);
        bool cuts = token->kind == TOKEN_PUNCTUATION && !is_at(finder, i - 1, "=") /* a list */ &&
                    (token_is_one_of(token, "; , { } )") ||
                     (token_is(token, "(") && is_at(finder, i - 1, "if for while switch")) ||
                     (last_target < 0 && token_is_one_of(token, "&& || ? :")));
        if (cuts) {
            check_expression(finder, begin, i, last_target);
            begin = ++i;
            last_target = -1;
            continue;
        }
        if (last_target < 0 && token_assigns(token))
            last_target = variable_ending_at(finder, i - 1);
        i = skip_brackets(shader, i);
    }
}

static void each_function(Finder *finder, void (*visit)(Finder *, const Declaration *))
{
    for (int i = 0; i < finder->shader->declarations.count; i++)
        if (finder->shader->declarations.items[i].kind == DECLARATION_FUNCTION)
            visit(finder, &finder->shader->declarations.items[i]);
}

Table find_unordered_variables(const Shader *shader)
{
    Arena *arena = shader->arena;
    Finder finder = {.shader = shader,
                     .names = {.arena = arena},
                     .unordered = {.arena = arena},
                     .is_target = ARENA_ARRAY(arena, bool, (size_t)shader->tokens.count + 1)};
    Token built_in_output = word_token("gl_FragColor");
    add_global(&finder, &built_in_output);
    for (int i = 0; i < shader->declarations.count; i++)
        declare(&finder, &shader->declarations.items[i]);
    for (int i = 0; i < shader->tokens.count; i++)
        mark_targets(&finder, i);
    each_function(&finder, note_effects);
    while (spread_effects(&finder))
        continue;
    each_function(&finder, check_function);
    return finder.unordered;
}

/* Defines macros and expands them, as C does. */
#include "glsl/preprocess/preprocessor.h"

typedef ARRAY(Tokens) Arguments;

static Macro *new_macro(Preprocessor *preprocessor, const Token *name)
{
    Macro *macro = ARENA_NEW(preprocessor->arena, Macro);
    macro->name = *name;
    macro->parameters.arena = preprocessor->arena;
    return macro;
}

void set_macro(Preprocessor *preprocessor, const Define *define)
{
    Token name = {.text = define->name, .size = (int)strlen(define->name), .place = define->place};
    Macro *macro = define->value ? new_macro(preprocessor, &name) : NULL;
    if (macro) {
        macro->given = true;
        append_generated(preprocessor->arena, &macro->body, define->value, define->place);
    }
    table_set_token(&preprocessor->macros, &name, macro);
}

bool is_defined(const Preprocessor *preprocessor, const Token *name)
{
    return table_get_token(&preprocessor->macros, name) ||
           place_macro_value(preprocessor, name) >= 0;
}

/* parameters = "(" [ name { "," name } ] ")"      Gives the index after them, or 0. */
static int read_parameters(Preprocessor *preprocessor, Macro *macro, Tokens line)
{
    if (line.count > 2 && token_is(&line.items[2], ")"))
        return 3;
    for (int i = 2; i + 1 < line.count; i += 2) {
        const Token *name = &line.items[i];
        if (name->kind != TOKEN_WORD || table_get_token(&macro->parameters, name))
            break;
        table_set_token(&macro->parameters, name,
                        arena_copy(preprocessor->arena, &macro->parameter_count, sizeof(int)));
        macro->parameter_count++;
        if (token_is(name + 1, ")"))
            return i + 2;
        if (!token_is(name + 1, ","))
            break;
    }
    return 0;
}

static bool same_definition(const Macro *a, const Macro *b)
{
    if (a->takes_arguments != b->takes_arguments || a->parameter_count != b->parameter_count ||
        a->body.count != b->body.count)
        return false;
    for (int i = 0; i < a->body.count; i++)
        if (!tokens_equal(&a->body.items[i], &b->body.items[i]))
            return false;
    return true;
}

static void report_redefinition(Preprocessor *preprocessor, const Macro *macro, const Macro *old)
{
    const Token *name = &macro->name;
    if (old->given)
        preprocessor_fail(preprocessor, name->place,
                          "the macro '%.*s' is already set by -D, 'defines' or the language; put "
                          "this line under #ifndef",
                          name->size, name->text);
    else
        preprocessor_fail(preprocessor, name->place,
                          "the macro '%.*s' was defined differently at %s:%d", name->size,
                          name->text, old->name.place.path, old->name.place.line);
}

void define_macro(Preprocessor *preprocessor, Tokens line)
{
    Macro *macro = new_macro(preprocessor, &line.items[0]);
    macro->takes_arguments =
        line.count > 1 && token_is(&line.items[1], "(") && !line.items[1].spaced;
    int start = macro->takes_arguments ? read_parameters(preprocessor, macro, line) : 1;
    if (start == 0) {
        preprocessor_fail(preprocessor, line.items[1].place,
                          "expected distinct parameter names, with commas between and ')' after");
        return;
    }
    macro->body = (Tokens){line.items + start, line.count - start, 0};
    const Macro *old = table_get_token(&preprocessor->macros, &macro->name);
    /* A bare #define agrees with the 1 of a bare -D. */
    bool both_flags = old && old->given && macro->body.count == 0 && old->body.count == 1 &&
                      token_is(&old->body.items[0], "1");
    if (!old)
        table_set_token(&preprocessor->macros, &macro->name, macro);
    else if (!same_definition(old, macro) && !both_flags)
        report_redefinition(preprocessor, macro, old);
}

static bool spend(Preprocessor *preprocessor, long tokens, Place place)
{
    preprocessor->expanded_tokens += tokens > 0 ? tokens : 0;
    return preprocessor->expanded_tokens <= LIMIT_EXPANDED_TOKENS ||
           preprocessor_fail(preprocessor, place, "macro expansion is over the limit of %d tokens",
                             LIMIT_EXPANDED_TOKENS);
}

static void unread(Preprocessor *preprocessor, const Token *tokens, int count)
{
    for (int i = count - 1; i >= 0; i--)
        ARRAY_PUSH(preprocessor->arena, preprocessor->pending, (Pending){.token = tokens[i]});
}

Token read_unexpanded_token(Preprocessor *preprocessor)
{
    while (!preprocessor->failed && preprocessor->pending.count > preprocessor->pending_floor) {
        const Pending *next = &preprocessor->pending.items[--preprocessor->pending.count];
        if (!next->ends)
            return next->token;
        next->ends->expanding = false;
    }
    return preprocessor->isolation ? (Token){.text = ""} : read_file_token(preprocessor);
}

/* The macro that the token may expand to now. One that names a macro under way never will. */
static Macro *find_macro(Preprocessor *preprocessor, Token *token)
{
    if (token->kind != TOKEN_WORD || token->painted)
        return NULL;
    Macro *macro = table_get_token(&preprocessor->macros, token);
    token->painted = macro && macro->expanding;
    return token->painted ? NULL : macro;
}

static bool read_arguments(Preprocessor *preprocessor, const Macro *macro, const Token *name,
                           Arguments *arguments)
{
    Tokens argument = {0};
    for (int depth = 1; depth > 0;) {
        Token token = read_unexpanded_token(preprocessor);
        if (token.kind == TOKEN_END)
            return preprocessor_fail(preprocessor, name->place,
                                     "this use of a macro has no closing ')'");
        if (!spend(preprocessor, 1, name->place))
            return false;
        depth += token_is(&token, "(") - token_is(&token, ")");
        if (depth == 0 || (depth == 1 && token_is(&token, ","))) {
            ARRAY_PUSH(preprocessor->arena, *arguments, argument);
            argument = (Tokens){0};
        } else {
            find_macro(preprocessor, &token);
            ARRAY_PUSH(preprocessor->arena, argument, token);
        }
    }
    bool none = arguments->count == 1 && arguments->items[0].count == 0;
    return arguments->count == macro->parameter_count || (none && macro->parameter_count == 0) ||
           preprocessor_fail(preprocessor, name->place,
                             "the macro '%.*s' takes %d arguments, not %d", name->size, name->text,
                             macro->parameter_count, none ? 0 : arguments->count);
}

static void paste(Preprocessor *preprocessor, Token *left, const Token *right)
{
    if (!spend(preprocessor, left->size + right->size, left->place))
        return;
    const char *joined = string_format(preprocessor->arena, "%.*s%.*s", left->size, left->text,
                                       right->size, right->text);
    Lexer lexer = lexer_start(preprocessor->arena, joined, strlen(joined), left->place);
    Token token = lexer_next(&lexer);
    if (token.size != left->size + right->size)
        preprocessor_fail(preprocessor, left->place, "## makes '%.60s', which is not one token",
                          joined);
    check_token_size(preprocessor, &token);
    token.starts_line = left->starts_line;
    token.spaced = left->spaced;
    *left = token;
}

typedef struct Substitution {
    const Macro *macro;
    Arguments arguments;
    Tokens *expanded; /* each argument, once it is needed */
    Token body_token;
} Substitution;

/* What the body's token at `index` stands for. */
static Tokens substitute_one(Preprocessor *preprocessor, Substitution *substitution, int index,
                             Place place)
{
    Tokens body = substitution->macro->body;
    const int *parameter = table_get_token(&substitution->macro->parameters, &body.items[index]);
    if (!parameter || *parameter >= substitution->arguments.count) {
        substitution->body_token = body.items[index];
        substitution->body_token.place = place;
        return (Tokens){&substitution->body_token, 1, 1};
    }
    Tokens argument = substitution->arguments.items[*parameter];
    if ((index > 0 && token_is(&body.items[index - 1], "##")) ||
        (index + 1 < body.count && token_is(&body.items[index + 1], "##")))
        return argument;
    Tokens *expanded = &substitution->expanded[*parameter];
    if (expanded->capacity == 0) {
        *expanded = expand_tokens(preprocessor, argument);
        expanded->capacity = 1;
    }
    return *expanded;
}

static Tokens substitute(Preprocessor *preprocessor, const Macro *macro, Arguments arguments,
                         Place place)
{
    Substitution substitution = {.macro = macro, .arguments = arguments};
    if (arguments.count)
        substitution.expanded = ARENA_ARRAY(preprocessor->arena, Tokens, (size_t)arguments.count);
    Tokens result = {0};
    bool pastes = false, has_left = false;
    if (!spend(preprocessor, macro->body.count, place))
        return result;
    for (int i = 0; i < macro->body.count; i++) {
        if (token_is(&macro->body.items[i], "##")) {
            pastes = has_left;
            continue;
        }
        Tokens part = substitute_one(preprocessor, &substitution, i, place);
        if (preprocessor->failed || !spend(preprocessor, part.count - 1, place))
            break;
        for (int j = 0; j < part.count; j++) {
            Token token = part.items[j];
            token.spaced = j == 0 ? macro->body.items[i].spaced : token.spaced;
            if (j == 0 && pastes && result.count > 0)
                paste(preprocessor, &result.items[result.count - 1], &token);
            else
                ARRAY_PUSH(preprocessor->arena, result, token);
        }
        has_left = pastes || part.count > 0;
        pastes = false;
    }
    return result;
}

/* False if the name stands for itself: a macro with parameters, and no "(" after it. */
static bool expand(Preprocessor *preprocessor, Macro *macro, const Token *name)
{
    Arguments arguments = {0};
    if (macro->takes_arguments) {
        Token next = read_unexpanded_token(preprocessor);
        if (!token_is(&next, "(")) {
            unread(preprocessor, &next, next.kind != TOKEN_END);
            return false;
        }
        if (!read_arguments(preprocessor, macro, name, &arguments))
            return true;
    }
    Tokens result = substitute(preprocessor, macro, arguments, name->place);
    if (result.count > 0)
        result.items[0].spaced = name->spaced;
    macro->expanding = true;
    ARRAY_PUSH(preprocessor->arena, preprocessor->pending, (Pending){.ends = macro});
    unread(preprocessor, result.items, result.count);
    return true;
}

Token read_expanded_token(Preprocessor *preprocessor)
{
    /* A macro's place on its line goes to the token that follows, from its body or not. */
    bool starts_line = false;
    for (;;) {
        Token token = read_unexpanded_token(preprocessor);
        starts_line = token.starts_line |= starts_line;
        Macro *macro = find_macro(preprocessor, &token);
        if (macro && expand(preprocessor, macro, &token))
            continue;
        long value = token.text[0] == '_' ? place_macro_value(preprocessor, &token) : -1;
        if (value >= 0) {
            replace_token(&token, string_format(preprocessor->arena, "%ld", value));
            token.kind = TOKEN_NUMBER;
        }
        return token;
    }
}

int begin_isolation(Preprocessor *preprocessor, Tokens tokens)
{
    int outer_floor = preprocessor->pending_floor;
    preprocessor->pending_floor = preprocessor->pending.count;
    preprocessor->isolation++;
    unread(preprocessor, tokens.items, tokens.count);
    return outer_floor;
}

void end_isolation(Preprocessor *preprocessor, int outer_floor)
{
    preprocessor->isolation--;
    preprocessor->pending_floor = outer_floor;
}

Tokens expand_tokens(Preprocessor *preprocessor, Tokens tokens)
{
    Tokens result = {0};
    if (tokens.count == 0)
        return result;
    if (preprocessor->isolation == LIMIT_NESTING) {
        preprocessor_fail(preprocessor, tokens.items[0].place,
                          "macro calls are nested past the limit of %d", LIMIT_NESTING);
        return result;
    }
    int outer_floor = begin_isolation(preprocessor, tokens);
    for (Token token = read_expanded_token(preprocessor); token.kind != TOKEN_END;
         token = read_expanded_token(preprocessor))
        ARRAY_PUSH(preprocessor->arena, result, token);
    end_isolation(preprocessor, outer_floor);
    return result;
}

/* The expression of an #if or an #elif. */
#include "glsl/preprocess/preprocessor.h"

#include <stdlib.h>

typedef struct Condition {
    Preprocessor *preprocessor;
    Place place;
    int depth;
    int unevaluated; /* inside the side of && or || that does not count */
    Token next;
} Condition;

/* From the loosest to the tightest. */
static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static int32_t parse_binary(Condition *condition, int loosest);

static void advance(Condition *condition)
{
    condition->next = read_expanded_token(condition->preprocessor);
}

static int32_t fail(Condition *condition, const char *message)
{
    const Token *next = &condition->next;
    preprocessor_fail(condition->preprocessor,
                      next->kind == TOKEN_END ? condition->place : next->place,
                      "in this condition, %s", message);
    condition->next = (Token){.text = ""};
    return 0;
}

/* defined = "defined" ( name | "(" name ")" ), with the name not expanded */
static int32_t parse_defined(Condition *condition)
{
    Token name = read_unexpanded_token(condition->preprocessor);
    bool bracketed = token_is(&name, "(");
    if (bracketed)
        name = read_unexpanded_token(condition->preprocessor);
    if (name.kind != TOKEN_WORD)
        return fail(condition, "expected a name after 'defined'");
    advance(condition);
    if (bracketed && !token_is(&condition->next, ")"))
        return fail(condition, "expected ')'");
    if (bracketed)
        advance(condition);
    return is_defined(condition->preprocessor, &name);
}

static int32_t parse_integer(Condition *condition)
{
    char *end = NULL;
    unsigned long long value =
        strtoull(token_string(condition->preprocessor->arena, &condition->next), &end, 0);
    if (value > UINT32_MAX || (*end && !string_equals_any_case(end, "u")))
        return fail(condition, "expected a 32-bit integer");
    advance(condition);
    return (int32_t)(uint32_t)value;
}

static int32_t apply_unary(char operation, int32_t value)
{
    switch (operation) {
    case '-':
        return (int32_t)(0u - (uint32_t)value);
    case '~':
        return ~value;
    case '!':
        return !value;
    default:
        return value;
    }
}

/* unary = ( "+" | "-" | "~" | "!" ) unary | "(" binary ")" | defined | integer | name */
static int32_t parse_unary(Condition *condition)
{
    Token token = condition->next;
    if (token_is(&token, "defined"))
        return parse_defined(condition);
    if (token.kind == TOKEN_NUMBER)
        return parse_integer(condition);
    if (token.kind != TOKEN_WORD && !token_is_one_of(&token, "( + - ~ !"))
        return fail(condition, "expected a value");
    advance(condition);
    if (token.kind == TOKEN_WORD)
        return token_is(&token, "true");
    if (++condition->depth > LIMIT_NESTING)
        return fail(condition, string_format(condition->preprocessor->arena,
                                             "nesting is past the limit of %d", LIMIT_NESTING));
    bool bracketed = token_is(&token, "(");
    int32_t value = bracketed ? parse_binary(condition, 0) : parse_unary(condition);
    condition->depth--;
    if (!bracketed)
        return apply_unary(token.text[0], value);
    if (!token_is(&condition->next, ")"))
        return fail(condition, "expected ')'");
    advance(condition);
    return value;
}

static int64_t compare(const Token *operation, int64_t a, int64_t b)
{
    bool or_equal = operation->size == 2;
    switch (operation->text[0]) {
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return a < b || (or_equal && a == b);
    default:
        return a > b || (or_equal && a == b);
    }
}

static int64_t apply_binary(Condition *condition, const Token *operation, int64_t a, int64_t b)
{
    if (token_is_one_of(operation, "<< >>"))
        return operation->text[0] == '<' ? a * ((int64_t)1 << (b & 31)) : a >> (b & 31);
    switch (operation->text[0]) {
    case '|':
        return operation->size == 2 ? a || b : a | b;
    case '&':
        return operation->size == 2 ? a && b : a & b;
    case '^':
        return a ^ b;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
    case '%':
        if (b == 0)
            return condition->unevaluated ? 0 : fail(condition, "there is a division by zero");
        return operation->text[0] == '/' ? a / b : a % b;
    default:
        return compare(operation, a, b);
    }
}

/* binary = unary { operator unary } */
static int32_t parse_binary(Condition *condition, int loosest)
{
    int32_t value = parse_unary(condition);
    for (;;) {
        Token operation = condition->next;
        int level = loosest;
        while (level < COUNT_OF(levels) && !token_is_one_of(&operation, levels[level]))
            level++;
        if (level >= COUNT_OF(levels))
            return value;
        advance(condition);
        int decided = token_is(&operation, value ? "||" : "&&");
        condition->unevaluated += decided;
        int32_t right = parse_binary(condition, level + 1);
        condition->unevaluated -= decided;
        value = (int32_t)(uint32_t)apply_binary(condition, &operation, value, right);
    }
}

int32_t evaluate_expression(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    Condition condition = {.preprocessor = preprocessor, .place = directive->place};
    int outer_floor = begin_isolation(preprocessor, line);
    advance(&condition);
    int32_t value = parse_binary(&condition, 0);
    if (condition.next.kind != TOKEN_END)
        fail(&condition, "expected an operator or the end of the line");
    end_isolation(preprocessor, outer_floor);
    return value;
}

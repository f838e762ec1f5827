#include "variants/pruning.h"

#include <stdlib.h>
#include <string.h>

/* In this order, `and` is the least of two and `or` the greatest. */
typedef enum Truth { NO, MAYBE, YES } Truth;

static const Truth truths[] = {NO, MAYBE, YES};

static Truth both(Truth a, Truth b)
{
    return a < b ? a : b;
}

static Truth either(Truth a, Truth b)
{
    return a > b ? a : b;
}

static Truth opposite(Truth truth)
{
    return YES - truth;
}

Pruner pruner_start(Arena *scratch, Text *text)
{
    Pruner pruner = {.text = text, .macros.arena = scratch};
    table_set(&pruner.macros, "OIT_CLIP", &truths[MAYBE]);
    return pruner;
}

/* ---- Conditions ---- */

/* Moves past `text` and the spaces after it, if it is next. */
static inline bool accept(const char **at, const char *text)
{
    size_t size = strlen(text);
    if (**at != text[0] || strncmp(*at, text, size) != 0)
        return false;
    for (*at += size; **at == ' ';)
        ++*at;
    return true;
}

static size_t name_size(const char *name)
{
    size_t size = 0;
    while (is_identifier_character(name[size]))
        size++;
    return size;
}

static Truth read_macro(const Pruner *pruner, const char **at)
{
    const char *name = *at;
    size_t size = name_size(name);
    *at += size;
    const Truth *known = table_get_bytes(&pruner->macros, name, size);
    if (known)
        return *known;
    return accept(&name, "OIT_") ? NO : MAYBE;
}

/* False if it is of a form that the templates do not use. */
static bool read_term(const Pruner *pruner, const char **at, Truth *truth)
{
    bool is_negated = accept(at, "!");
    if (accept(at, "defined(")) {
        *truth = is_negated ? opposite(read_macro(pruner, at)) : read_macro(pruner, at);
        return accept(at, ")");
    }
    if (is_negated || !accept(at, "__VERSION__"))
        return false;
    bool is_equality = accept(at, "==");
    if ((!is_equality && !accept(at, ">")) || !is_digit(**at))
        return false;
    char *end = NULL;
    long number = strtol(*at, &end, 10);
    *at = end + strspn(end, " ");
    *truth = (is_equality ? pruner->version == number : pruner->version > number) ? YES : NO;
    return true;
}

static Truth read_condition(const Pruner *pruner, const char *at)
{
    Truth any = NO;
    do {
        Truth all = YES, term = MAYBE;
        do {
            if (!read_term(pruner, &at, &term))
                return MAYBE;
            all = both(all, term);
        } while (accept(&at, "&&"));
        any = either(any, all);
    } while (accept(&at, "||"));
    return *at == '\n' ? any : MAYBE;
}

/* Of the branch that this directive opens. */
static Truth test_branch(const Pruner *pruner, const char *at)
{
    if (accept(&at, "#ifdef"))
        return read_macro(pruner, &at);
    if (accept(&at, "#ifndef"))
        return opposite(read_macro(pruner, &at));
    return accept(&at, "#if") || accept(&at, "#elif") ? read_condition(pruner, at) : YES;
}

/* ---- Lines ---- */

static const char *next_line(const char *at)
{
    const char *end = strchr(at, '\n');
    return end ? end + 1 : at + strlen(at);
}

static bool starts_with(const char *line, const char *text)
{
    return accept(&line, text);
}

static void note_directive(Pruner *pruner, const char *at, Truth reached)
{
    if (accept(&at, "#define"))
        table_set_bytes(&pruner->macros, at, name_size(at), &truths[reached]);
    else if (accept(&at, "#undef"))
        table_set_bytes(&pruner->macros, at, name_size(at), &truths[opposite(reached)]);
    else if (accept(&at, "#version"))
        pruner->version = (int)strtol(at, NULL, 10);
}

static const char *append_group(Pruner *pruner, const char *at, Truth reached);

/* Gives the #elif, #else or #endif that ends it, or the end of the text. */
static const char *append_branch(Pruner *pruner, const char *start, Truth reached)
{
    for (const char *at = start;;) {
        const char *directive = strchr(at, '#');
        at = directive ? directive : at + strlen(at);
        bool opens = directive && at[1] == 'i';
        bool closes = !directive || starts_with(at, "#el") || starts_with(at, "#endif");
        if (!opens && !closes) {
            if (reached != NO)
                note_directive(pruner, at, reached);
            at = next_line(at);
            continue;
        }
        if (reached != NO && at > start)
            text_append_bytes(pruner->text, start, (size_t)(at - start));
        if (closes)
            return at;
        start = at = append_group(pruner, at, reached);
    }
}

/* From an #if to its #endif. */
static const char *append_group(Pruner *pruner, const char *at, Truth reached)
{
    bool is_open = false; /* in the text that is written */
    while (*at && !starts_with(at, "#endif")) {
        const char *lines = next_line(at);
        Truth test = reached == NO ? NO : test_branch(pruner, at);
        if (test == MAYBE && !is_open && accept(&at, "#elif"))
            text_append(pruner->text, "#if ");
        if (test == MAYBE)
            text_append_bytes(pruner->text, at, (size_t)(lines - at));
        else if (test == YES && is_open)
            text_append(pruner->text, "#else\n");
        is_open |= test == MAYBE;
        at = append_branch(pruner, lines, both(reached, test));
        reached = both(reached, opposite(test));
    }
    if (is_open)
        text_append(pruner->text, "#endif\n");
    return next_line(at);
}

void append_pruned(Pruner *pruner, const char *lines)
{
    append_branch(pruner, lines, YES);
}

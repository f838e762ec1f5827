/* Finds a shader's side effects, so that all passes but one can leave them out. It serves
 * oit_wrap.c.
 *
 * Images and atomics go through built-in functions, which are known by name. A store to a buffer is
 * an assignment to a name that a `buffer` block declares, where no local variable hides it. */
#ifndef OIT_EFFECTS_H
#define OIT_EFFECTS_H

#include "oit_tokens.h"

enum { MOST_BUFFER_NAMES = 256, LONGEST_GROUP = 1024 }; /* the second in tokens */

typedef struct buffer_name {
    const char *text;
    size_t size;
    int hidden_from; /* the depth of the variable that hides it, or 0 */
} buffer_name;

typedef struct buffer_names {
    buffer_name names[MOST_BUFFER_NAMES];
    int count;
    bool too_many;
    /* Where follow_scope stands. */
    token before;
    int nesting;      /* of brackets */
    int declaring_at; /* 1 + the nesting of the declaration that is being read, or 0 */
} buffer_names;

static inline buffer_name *find_buffer_name(buffer_names *buffers, token held)
{
    for (buffer_name *name = buffers->names; name < buffers->names + buffers->count; name++)
        if (name->size == held.size && !memcmp(name->text, held.text, held.size))
            return name;
    return NULL;
}

static inline void add_buffer_name(buffer_names *buffers, token held)
{
    if (find_buffer_name(buffers, held))
        return;
    if (buffers->count < MOST_BUFFER_NAMES)
        buffers->names[buffers->count++] = (buffer_name){held.text, held.size, 0};
    else
        buffers->too_many = true;
}

/* Takes a block's instance name, or else its members; or a macro that starts with such a name. */
static inline void note_buffer_names(buffer_names *buffers, token held)
{
    if (buffers->count && is_directive(held, "define")) {
        token name = next(next(held)), body = next(name);
        if (body.in_directive && find_buffer_name(buffers, body))
            add_buffer_name(buffers, name);
    }
    if (held.depth || held.in_directive || !accept(&held, "buffer") || !is(next(held), "{"))
        return;
    token first = next(next(held)), end = first;
    while (end.size && end.depth && !is(end, "buffer"))
        end = next(end);
    if (is_word(end)) {
        add_buffer_name(buffers, end);
        return;
    }
    for (token before = held, at = first; at.text < end.text; before = at, at = next(at))
        if (is_word(at) && !at.starts_statement && !is(before, "( [") && is(next(at), "; [ ,"))
            add_buffer_name(buffers, at);
}

/* Call it for each token in turn. */
static inline void follow_scope(buffer_names *buffers, token held)
{
    token before = buffers->before;
    buffers->before = held;
    if (held.in_directive)
        return;
    buffers->nesting += is(held, "( [") - is(held, ") ]");
    bool ends_scope = is(held, "}") || (is(held, ";") && !held.depth);
    for (int i = 0; ends_scope && i < buffers->count; i++)
        if (buffers->names[i].hidden_from >= held.depth)
            buffers->names[i].hidden_from = 0;
    if (is(held, "; {"))
        buffers->declaring_at = 0;
    if (!is_word(held) || held.starts_statement)
        return;
    if ((is_word(before) && !is(before, "return else do case")) || is(before, "]"))
        buffers->declaring_at = buffers->nesting + 1;
    else if (!is(before, ",") || buffers->declaring_at != buffers->nesting + 1)
        return;
    buffer_name *name = find_buffer_name(buffers, held);
    /* A parameter stands outside the braces in which it counts. */
    if (name && !name->hidden_from)
        name->hidden_from = held.depth ? held.depth : buffers->nesting > 0;
}

/* `PLACE = VALUE`, `PLACE += VALUE` and its fellows, `PLACE++` or `++PLACE`. */
typedef struct store {
    token place, sign; /* `sign` follows the place; the place is empty if there is no store here */
    token rest;        /* follows the sign: the value, if there is one */
    size_t operator_size; /* of the sign without its `=` */
    bool has_value;
} store;

static inline bool is_step(token held)
{
    return is(held, "+ -") && held.text[1] == held.text[0];
}

/* `before` is the token before `held`. */
static inline store read_store(buffer_names *buffers, token before, token held)
{
    const store none = {.place = {0}};
    bool steps_first = is_step(held);
    store found = {.place = steps_first ? next(next(held)) : held};
    const buffer_name *name = find_buffer_name(buffers, found.place);
    if (!name || name->hidden_from || is(before, ". define") || !(held.depth || held.in_directive))
        return none;
    token at = next(found.place);
    while (is(at, ". [") && continues(held, at))
        at = is(at, ".") ? next(next(at)) : past_group(at, LONGEST_GROUP);
    found.sign = found.rest = at;
    if (!at.size || (!steps_first && !continues(held, at)))
        return none;
    if (steps_first)
        return found;
    if (is_step(at)) {
        found.rest = next(next(at));
        return found;
    }
    bool shifts = is(at, "< >") && at.text[1] == at.text[0];
    found.operator_size = shifts ? 2 : is(at, "+ - * / % & | ^");
    const char *equals = at.text + found.operator_size;
    if (equals[0] != '=' || equals[1] == '=')
        return none;
    found.rest = at;
    while (found.rest.text <= equals)
        found.rest = next(found.rest);
    found.has_value = true;
    return found;
}

/* The token after a store's value, or the first that a directive parts from it. */
static inline token end_of_value(token start, token held)
{
    for (int nesting = 0; held.size && continues(start, held); held = next(held)) {
        if (!nesting && is(held, ", ; ) ] } :"))
            break;
        nesting += is(held, "( [ ?") - is(held, ") ] :");
    }
    return held;
}

typedef enum atomic_kind { NOT_ATOMIC, OF_BUFFER, OF_IMAGE, OF_COUNTER } atomic_kind;

/* Whether the word is `start`, and then one of `ends`. */
static inline bool is_joined(token held, const char *start, const char *ends)
{
    size_t size = strlen(start);
    return held.size > size && !memcmp(held.text, start, size) &&
           is((token){.text = held.text + size, .size = held.size - size}, ends);
}

static inline atomic_kind atomic_kind_of(token held)
{
    static const char ends[] = "Add Min Max And Or Xor Exchange CompSwap Subtract Increment "
                               "Decrement AddARB SubtractARB MinARB MaxARB AndARB OrARB XorARB "
                               "ExchangeARB CompSwapARB";
    if (is_joined(held, "imageAtomic", ends))
        return OF_IMAGE;
    if (is_joined(held, "atomicCounter", ends))
        return OF_COUNTER;
    return is_joined(held, "atomic", ends) ? OF_BUFFER : NOT_ATOMIC;
}

/* `held` is a call's `(`. */
static inline int count_arguments(token held)
{
    int count = 1, nesting = 0;
    for (int tokens = 0; held.size && tokens < LONGEST_GROUP; tokens++, held = next(held)) {
        nesting += is(held, "(") - is(held, ")");
        if (nesting <= 0)
            break;
        count += nesting == 1 && is(held, ",");
    }
    return count;
}

#endif

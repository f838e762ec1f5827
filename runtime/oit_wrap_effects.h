/* For oit_wrap.c: guards a shader's side effects by OIT_EFFECTS, which is true in one pass alone.
 */
#ifndef OIT_WRAP_EFFECTS_H
#define OIT_WRAP_EFFECTS_H

#include "oit_writer.h"

/* It needs the names of all buffers, and so a walk of its own. */
static inline void survey_effects(wrapper *wrap)
{
    for (token held = wrap->first; held.size && !wrap->has_effects; held = next(held)) {
        token before = wrap->buffers.before;
        follow_scope(&wrap->buffers, held);
        wrap->has_effects = is(held, "imageStore") || atomic_kind_of(held) ||
                            read_store(&wrap->buffers, before, held).place.size;
    }
    for (int i = 0; i < wrap->buffers.count; i++)
        wrap->buffers.names[i].hidden_from = 0;
    wrap->buffers.nesting = wrap->buffers.declaring_at = 0;
}

static inline void put_parameters(wrapper *wrap, int count)
{
    for (int i = 0; i < count; i++)
        put_numbered(wrap, i ? ", p%d" : "(p%d", i);
    put(wrap, ")");
}

/* A macro does not expand within itself, so one of an atomic's name can still call it. In a silent
 * pass it gives the value that is there. */
static inline void guard_atomic(wrapper *wrap, token name, atomic_kind kind)
{
    int count = count_arguments(next(name));
    put(wrap, "#ifndef ");
    put_word(wrap, name);
    for (int i = 0; i < 2; i++) {
        put(wrap, i ? " (OIT_EFFECTS ? " : "\n#define ");
        put_word(wrap, name);
        put_parameters(wrap, count);
    }
    if (kind == OF_IMAGE) {
        put(wrap, " : imageLoad");
        put_parameters(wrap, count - 1 - is(name, "imageAtomicCompSwap"));
        put(wrap, ".x");
    } else {
        put(wrap, kind == OF_COUNTER ? " : atomicCounter(p0)" : " : (p0)");
        put(wrap, is(name, "atomicCounterDecrement") ? " - 1u" : "");
    }
    put(wrap, ")\n#endif\n");
}

/* With its `else`, this can stand wherever a statement can. */
#define UNLESS_SILENT "if (!OIT_EFFECTS) {} else "

static inline void guard_functions(wrapper *wrap)
{
    put(wrap, "#define imageStore " UNLESS_SILENT "imageStore\n");
    for (token held = wrap->first; held.size; held = next(held))
        if (atomic_kind_of(held) && is(next(held), "("))
            guard_atomic(wrap, held, atomic_kind_of(held));
}

/* `a = b` becomes `(OIT_EFFECTS ? a = b : (b))`, and `a += b` gives `a + (b)` when silent. The
 * value is left to the caller, who writes the stores within it in their silent form alone. Returns
 * the token to go on from. */
static inline token put_store(wrapper *wrap, token held, const store *found)
{
    bool is_outermost = !wrap->store_end;
    wrap->buffers.before = found->sign;
    if (is_outermost) {
        token end = found->has_value ? end_of_value(held, found->rest) : found->rest;
        if (found->has_value && end.in_directive && !held.in_directive) {
            put(wrap, UNLESS_SILENT);
            put_tokens(wrap, held, found->rest);
            return found->rest;
        }
        put(wrap, "(OIT_EFFECTS ? ");
        put_tokens(wrap, held, end);
        put(wrap, " : ");
        wrap->store_end = end.text;
        wrap->store_has_value = found->has_value;
    }
    if (!found->has_value || found->operator_size)
        put_tokens(wrap, found->place, found->sign);
    put_span(wrap, found->sign.text, found->operator_size);
    put(wrap, is_outermost && found->has_value ? "(" : "");
    return found->rest;
}

#endif

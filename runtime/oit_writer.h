/* What oit_wrap.c knows of a text, and how it writes that text's words in a newer version. */
#ifndef OIT_WRITER_H
#define OIT_WRITER_H

#include "oit_effects.h"
#include "oit_outputs.h"
#include "oit_words.h"
#include "oit_wrap.h"

#include <stdint.h>
#include <stdio.h>

typedef struct wrapper {
    const oit_wrap_desc *desc;
    token first;
    long version; /* of the text: 100, 110... */
    oit_target dialect;
    long compiled_version;
    bool raised; /* the text is older than ES 3.00, and will be compiled as that or newer */
    bool declares_output, uses_color, uses_data, moves_coordinate;
    uint32_t own_words[OIT_TAKEN_COUNT]; /* bits: the taken words that are names in the text */
    bool uses_old_word[OIT_OLD_WORD_COUNT];
    bool hides_new_word[OIT_OLD_WORD_COUNT]; /* with a variable of that name */
    int initialisers;                        /* moved so far, in the head or in the body */
    bool has_first_output;                   /* the driver knows one at location 0 */
    unsigned further_outputs;                /* bits, by location */
    bool has_effects;
    buffer_names buffers;
    const char *store_end; /* where the silent form of the store that is being written ends */
    bool store_has_value;
    char *out;
    size_t size, capacity;
} wrapper;

static inline void put_span(wrapper *wrap, const char *text, size_t size)
{
    if (wrap->size < wrap->capacity) {
        size_t room = wrap->capacity - wrap->size;
        memcpy(wrap->out + wrap->size, text, size < room ? size : room);
    }
    wrap->size += size;
}

static inline void put(wrapper *wrap, const char *text)
{
    put_span(wrap, text, strlen(text));
}

static inline void put_gap(wrapper *wrap, token held)
{
    put_span(wrap, held.gap, (size_t)(held.text - held.gap));
}

/* `format` has %d for the number, once or twice. */
static inline void put_numbered(wrapper *wrap, const char *format, int number)
{
    char text[128];
    snprintf(text, sizeof text, format, number, number);
    put(wrap, text);
}

static inline void put_line_breaks(wrapper *wrap, const char *from, const char *to)
{
    for (; from < to; from++)
        if (*from == '\n' || (*from == '\r' && from[1] != '\n'))
            put(wrap, "\n");
}

static inline bool is_es(long version)
{
    return version <= 100 || (version >= 300 && version <= 320);
}

/* Outputs become plain variables. Some drivers keep every store to a real output, and with it all
 * the lighting, in passes that read alpha alone. */
static inline bool moves_outputs(const wrapper *wrap)
{
    return wrap->desc->fragment && wrap->desc->locate_output && wrap->dialect != OIT_TARGET_ES100;
}

/* Whether gl_FragColor and gl_FragData give way to outputs of ours. */
static inline bool replaces_old_outputs(const wrapper *wrap)
{
    return wrap->desc->fragment && !wrap->declares_output && wrap->dialect != OIT_TARGET_ES100;
}

/* The word's bit in its row of oit_taken, if the text's version left it free and the one that it
 * will be compiled as does not; otherwise 0. */
static inline uint32_t taken_bit(const wrapper *wrap, int row, token held)
{
    const oit_taken_words *taken = &oit_taken[row];
    if (oit_is_taken(taken, (int)wrap->version, is_es(wrap->version)) ||
        !oit_is_taken(taken, (int)wrap->compiled_version, is_es(wrap->compiled_version)))
        return 0;
    int index = find(held, taken->words);
    return index < 0 ? 0 : UINT32_C(1) << index;
}

/* Extensions give old text some newer keywords and functions, so a word is the text's own only if
 * the text declares a function by it, or uses it as no keyword can be used. */
static inline void note_own_word(wrapper *wrap, token before, token held)
{
    if (wrap->version == wrap->compiled_version)
        return;
    token after = next(held);
    bool is_function = is(after, "(") && !held.depth && !held.in_directive &&
                       !held.starts_statement && (in_word(*before.text) || is(before, "]"));
    bool is_variable = is(after, "; , = ) [ ] . {");
    for (int row = 0; (is_function || is_variable) && row < OIT_TAKEN_COUNT; row++)
        if (is_function || !oit_taken[row].are_functions)
            wrap->own_words[row] |= taken_bit(wrap, row, held);
    for (int row = 0; is_variable && *held.text == 't' && row < OIT_OLD_WORD_COUNT; row++)
        wrap->hides_new_word[row] |= is(held, oit_old_words[row].name);
}

/* Its row of oit_old_words, or -1. */
static inline int find_old_word(const wrapper *wrap, token held)
{
    for (int row = 0; wrap->raised && held.size > 7 && row < OIT_OLD_WORD_COUNT; row++)
        if (*held.text == *oit_old_words[row].old_name && is(held, oit_old_words[row].old_name))
            return row;
    return -1;
}

/* What a name is given in front, to move it out of the way of a keyword or a built-in. */
static const char prefix[] = "oitc_";

/* A variable may hide a built-in function, unless an old lookup is about to get that name. A lookup
 * whose result must be widened goes through a function ahead of the text. */
static inline bool needs_prefix(const wrapper *wrap, token held)
{
    for (int row = 0; row < OIT_TAKEN_COUNT; row++)
        if (wrap->own_words[row] && wrap->own_words[row] & taken_bit(wrap, row, held) &&
            (!oit_taken[row].are_functions || is(next(held), "(")))
            return true;
    for (int row = 0; *held.text == 't' && row < OIT_OLD_WORD_COUNT; row++)
        if (wrap->uses_old_word[row] && wrap->hides_new_word[row] &&
            is(held, oit_old_words[row].name) && !is(next(held), "("))
            return true;
    int old = find_old_word(wrap, held);
    return old >= 0 && oit_old_words[old].gives_vec4;
}

/* What a word of the text is called now, or NULL. */
static inline const char *new_word(const wrapper *wrap, token held)
{
    if (wrap->moves_coordinate && is(held, "gl_FragCoord"))
        return "oitc_fragCoord";
    if (!wrap->raised)
        return NULL;
    if (is(held, "attribute varying"))
        return wrap->desc->fragment || is(held, "attribute") ? "in" : "out";
    if (is(held, "__VERSION__"))
        return "oitc_version";
    if (*held.text == 'G' && is(held, oit_absorbed_extensions))
        return "oitc_builtIn";
    int old = find_old_word(wrap, held);
    return old < 0 ? NULL : oit_old_words[old].name;
}

/* Returns the last token that it used. */
static inline token put_word(wrapper *wrap, token held)
{
    if (replaces_old_outputs(wrap)) {
        int location = is(held, "gl_FragColor") ? 0 : accept_frag_data(&held);
        if (location >= 0) {
            put_numbered(wrap, location ? "oitc_data%d" : "oitc_color", location);
            return held;
        }
    }
    const char *word = NULL;
    if (in_word(*held.text) && wrap->version != wrap->compiled_version && needs_prefix(wrap, held))
        put(wrap, prefix);
    else if (in_word(*held.text))
        word = new_word(wrap, held);
    put_span(wrap, word ? word : held.text, word ? strlen(word) : held.size);
    return held;
}

/* Writes the tokens up to `end` on one line. */
static inline void put_tokens(wrapper *wrap, token held, token end)
{
    for (; held.size && held.text < end.text; held = next(held)) {
        put(wrap, held.gap < held.text ? " " : "");
        held = put_word(wrap, held);
    }
}

#endif

/* Lists of GLSL's words, for token_is_one_of. Those that newer versions took or renamed are in
 * oit_words.h, which the run-time upgraders share. */
#ifndef OITC_WORDS_H
#define OITC_WORDS_H

#include "base/lexer.h"
#include "glsl/language.h"
#include "oit_words.h"

/* Built-in functions that every version has, if only through an extension. */
extern const char common_functions[];

/* Built-in functions that only desktop GLSL has, besides the old lookups. */
extern const char desktop_functions[];

/* Functions that ES has only through extensions, with no vendor in their names. */
extern const char extension_functions[];

/* The usual built-ins of old desktop GLSL that no target has. */
extern const char fixed_function_names[];

/* The constants that ES 3.00 has and 3.30 lacks. */
extern const char es300_only_words[];

/* The rows of oit_taken, and then those of the versions after ES 3.00 and 3.30. */
enum { TAKEN_ROW_COUNT = OIT_TAKEN_COUNT + 11 };
const oit_taken_words *taken_row(int index);
bool is_taken_by(const oit_taken_words *row, const Language *language);

/* Whether some row has the word, and the language has taken that row. */
bool language_has_word(const Language *language, const Token *word);

/* `=`, `+=` and their kin. */
static inline bool token_assigns(const Token *token)
{
    return token->kind == TOKEN_PUNCTUATION && token->size && token->text[token->size - 1] == '=' &&
           !token_is_one_of(token, "== != <= >=");
}

/* Bit i: the built-in function of this name writes its i-th argument. */
unsigned built_in_out_parameters(const Token *name);

/* Whether the language does all that the extension does, under the same names. */
bool language_absorbs(const Language *language, const Token *extension);

/* The built-in that had this name, or NULL. */
const oit_old_word *find_old_word(const Token *name);

/* Whether it is what some old lookup is called now. */
bool is_new_lookup(const Token *name);

#endif

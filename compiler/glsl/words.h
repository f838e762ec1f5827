/* Lists of GLSL's words, for token_is_one_of. Those that newer versions took or renamed are in
 * oit_words.h, which the run-time upgraders share. */
#ifndef OITC_WORDS_H
#define OITC_WORDS_H

#include "base/lexer.h"
#include "oit_words.h"

/* Built-in functions that every version has, if only through an extension. */
extern const char common_functions[];

/* Built-in functions that only desktop GLSL has, besides the old lookups. */
extern const char desktop_functions[];

/* The usual built-ins of old desktop GLSL that no target has. */
extern const char fixed_function_names[];

/* The constants that ES 3.00 has and 3.30 lacks. */
extern const char es300_only_words[];

/* The built-in that had this name, or NULL. */
const oit_old_word *find_old_word(const Token *name);

/* Whether it is what some old lookup is called now. */
bool is_new_lookup(const Token *name);

#endif

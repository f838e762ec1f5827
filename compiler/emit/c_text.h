/* Users' text as C that means only that text. */
#ifndef OITC_C_TEXT_H
#define OITC_C_TEXT_H

#include "base/text.h"

/* A string literal, on as many lines as the text has. */
void append_c_string(Text *text, const char *bytes, size_t size);

/* "stained-glass" gives stained_glass. */
const char *c_identifier(Arena *arena, const char *name);

/* "stained-glass" gives STAINED_GLASS. Two materials that share this would clash in C. */
const char *c_constant_prefix(Arena *arena, const char *name);

/* An identifier that is no keyword or common macro. */
const char *c_field_name(Arena *arena, const char *name);

#endif

/* The GLSL preprocessor's state, shared by its directives, its macros and its #if expressions.
 *
 * It is oitc's own because glslang's cannot be told where includes are, gives no columns, and
 * cannot be stopped once macros multiply. */
#ifndef OITC_PREPROCESSOR_H
#define OITC_PREPROCESSOR_H

#include "base/limits.h"
#include "glsl/shader.h"

typedef struct Macro {
    Token name;
    bool takes_arguments;
    bool expanding;
    bool given; /* by the material or the command line */
    int parameter_count;
    Table parameters; /* by name, each a pointer to its index */
    Tokens body;
} Macro;

/* A token that waits to be read again, or the end of a macro's expansion. */
typedef struct Pending {
    Token token;
    Macro *ends;
} Pending;

typedef struct Conditional {
    Place place;
    bool active; /* this branch is being read */
    bool done;   /* no later branch can be */
    bool has_else;
} Conditional;

typedef struct OpenFile {
    Lexer lexer;
    const Source *source; /* NULL for a block */
    int first_conditional;
    long line_shift, number; /* set by #line, for __LINE__ and __FILE__ */
} OpenFile;

typedef struct Preprocessor {
    Shader *shader;
    Session *session;
    Arena *arena;
    bool failed;
    bool has_version;
    Table macros;
    Table read_once; /* the text of each file with #pragma once */
    ARRAY(Pending) pending;
    int pending_floor;
    int isolation; /* how many expansions of a closed list of tokens are under way */
    long expanded_tokens;
    size_t included_bytes;
    OpenFile files[LIMIT_INCLUDE_DEPTH + 1];
    int file_count;
    Conditional conditionals[LIMIT_NESTING];
    int conditional_count;
} Preprocessor;

/* Reports the first error only, after which every read gives TOKEN_END. Returns false. */
bool preprocessor_fail(Preprocessor *preprocessor, Place place, const char *format, ...)
    PRINTF_LIKE(3);

bool check_token_size(Preprocessor *preprocessor, const Token *token);

/* ---- directives.c ---- */

/* The next token of the files, with directives obeyed and no macro expanded. */
Token read_file_token(Preprocessor *preprocessor);
void set_language(Preprocessor *preprocessor, const Language *language);

/* What __LINE__ or __FILE__ stands for, or -1 for any other token. */
long place_macro_value(const Preprocessor *preprocessor, const Token *token);

/* ---- include.c ---- */

void open_file(Preprocessor *preprocessor, const Source *source, const ShaderText *block);
void include_file(Preprocessor *preprocessor, const Token *directive, Tokens line);
void mark_read_once(Preprocessor *preprocessor);

/* ---- macros.c ---- */

/* `line` is what follows #define, and is not empty. */
void define_macro(Preprocessor *preprocessor, Tokens line);

/* A NULL value undefines it. */
void set_macro(Preprocessor *preprocessor, const Define *define);
bool is_defined(const Preprocessor *preprocessor, const Token *name);
Token read_unexpanded_token(Preprocessor *preprocessor);
Token read_expanded_token(Preprocessor *preprocessor);

/* Between these two, reads give `tokens` and then TOKEN_END. */
int begin_isolation(Preprocessor *preprocessor, Tokens tokens);
void end_isolation(Preprocessor *preprocessor, int outer_floor);
Tokens expand_tokens(Preprocessor *preprocessor, Tokens tokens);

/* ---- condition.c ---- */

int32_t evaluate_expression(Preprocessor *preprocessor, const Token *directive, Tokens line);

#endif

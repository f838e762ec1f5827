/* One shader on its way from the user's text to a target's:
 *
 *     preprocess/   text to tokens
 *     check/        Vulkan to GL -> match stages -> free names -> upgrade -> normalise -> validate
 *                   -> reflect
 *     translate/    edit the tokens for a target (or lower them) -> guard effects -> print
 *
 * It lives in the session's scratch arena. What a Program keeps goes into the session's own. */
#ifndef OITC_SHADER_H
#define OITC_SHADER_H

#include "base/lexer.h"
#include "glsl/program.h"
#include "glsl/words.h"

typedef struct Extension {
    const char *name, *behaviour;
} Extension;

typedef enum DeclarationKind {
    DECLARATION_OTHER,
    DECLARATION_PRECISION,
    DECLARATION_VARIABLES,
    DECLARATION_BLOCK,
    DECLARATION_PROTOTYPE,
    DECLARATION_FUNCTION
} DeclarationKind;

typedef enum Storage {
    STORAGE_NONE,
    STORAGE_CONST,
    STORAGE_UNIFORM,
    STORAGE_BUFFER,
    STORAGE_IN,
    STORAGE_OUT
} Storage;

typedef enum Precision {
    PRECISION_NONE,
    PRECISION_LOW,
    PRECISION_MEDIUM,
    PRECISION_HIGH
} Precision;

/* These hold indices of tokens. An `end` is one past the last. */
typedef struct Declarator {
    int name;
    int equals; /* the "=" before its initialiser; `end` if it has none */
    int end;
} Declarator;

/* What stands at the top level of a shader. */
typedef struct Declaration {
    DeclarationKind kind;
    Storage storage;
    Precision precision; /* of a floating-point type: stated, or by default */
    int begin, type, type_end, end;
    ARRAY(Declarator) declarators; /* a function has one, for its name */
} Declaration;

typedef struct Shader {
    Session *session;
    Arena *arena;
    Stage stage;
    int effort;                 /* about how many tokens were handled */
    const Language *written_in; /* by the user */
    const Language *language;   /* of the tokens: always a target's */
    Token language_clue;        /* the word from which ES 1.00 was inferred, if it was */
    Place place;                /* where its text starts */
    FurtherOutputs further_outputs;
    Place through_place; /* of the output with `index = 1`; no path if there is none */
    Table sets;          /* a pointer to its number, by the name of each thing with a `set` */
    bool is_stock, is_lowered, separator;
    bool reads_distances;  /* calls oit_sceneDistance or oit_ownDistance */
    bool reads_frame;      /* calls those, or oit_seeThrough */
    bool is_vulkan;        /* it or another stage has something that only Vulkan's GLSL has */
    bool tests_early;      /* by `layout(early_fragment_tests) in;` */
    bool has_side_effects; /* known once it is translated */
    bool invariant_all;    /* by #pragma */
    ARRAY(Extension) extensions;
    Text prologue; /* generated declarations that come before the tokens */
    Tokens tokens;
    const char *colour; /* the output's name, once it is translated */
    Strings inactive_names;
    ARRAY(Declaration) declarations;
    Table globals; /* a Declaration by each name that it declares */
    Table structs; /* and by the name of the struct that it defines */
    Spirv spirv;
    Variables uniforms, inputs, outputs;
    Blocks blocks, storage_blocks;
} Shader;

/* The stages that a program has, in the order in which they run. */
typedef struct Pipeline {
    Shader *shaders[STAGE_COUNT];
    int count;
} Pipeline;

Shader shader_start(Session *session, Stage stage, Place place);

/* Lexes generated text onto `tokens`, all of it at `place`. */
void append_generated(Arena *arena, Tokens *tokens, const char *text, Place place);

void copy_tokens(const Shader *shader, Tokens *tokens, int begin, int end);

/* `text` may hold several tokens, or none. */
void replace_token(Token *token, const char *text);
void erase_tokens(Tokens *tokens, int begin, int end);

/* What a name is given in front, to move it out of the way of a keyword or a built-in. */
#define RENAMED "oitc_R"
void rename_token(const Shader *shader, Token *token);

/* A name, or a member's path, as the user wrote it. */
const char *name_as_written(Arena *arena, const char *name);

/* Gives the shader tokens of its own, which start with `text`. It then has no SPIR-V. */
void prepend_generated(Shader *shader, const char *text);

/* Makes `edited` the shader's tokens. One with a space in it is split, so that each step sees all.
 */
void adopt_edits(Shader *shader, Tokens edited);

/* Closes the gaps, and finds the declarations again. */
void drop_erased_tokens(Shader *shader);

/* The token at `index`, or an empty one past either end. */
static inline const Token *token_at(const Shader *shader, int index)
{
    static const Token none = {.text = ""};
    return index >= 0 && index < shader->tokens.count ? &shader->tokens.items[index] : &none;
}

/* The first token that is one of `words`, or NULL. */
const Token *find_word(const Shader *shader, const char *words);
bool has_extension(const Shader *shader, const char *name);
void require_extension(Shader *shader, const char *name);

/* Renames `main` to `inner`, and adds a `main` that calls it between two runs of statements. */
void wrap_main(Shader *shader, const char *inner, const char *before, const char *after);

/* ---- copy.c ---- */

/* All that shader_validate needs but the declarations, which shader_find_declarations gives. It
 * shares no memory with the original. */
Shader *shader_copy(const Shader *shader, Arena *arena);

/* ---- preprocess.c: sets the tokens, the language and the extensions ---- */

/* `language` is assumed where there is no #version; NULL infers it from the code. */
bool shader_preprocess(Shader *shader, const ShaderText *text, const Language *language,
                       const Define *defines, int define_count);

/* ---- complexity.c: refuses what would overflow glslang's stack or stall it ---- */

bool shader_check_complexity(const Shader *shader);

/* ---- declarations.c: copes with any tokens, since it runs before validation ---- */

void shader_find_declarations(Shader *shader);

/* The index after the bracket that closes the one at `open`. */
int skip_brackets(const Shader *shader, int open);

/* The index of the next of `stops` outside any brackets. */
int skip_until(const Shader *shader, int index, const char *stops);

/* The end of `name`, `f(x).y[2]` or `(a + b)`. */
int skip_operand(const Shader *shader, int index);

/* Whether the shader declares a function of this name. */
bool is_own_function(const Shader *shader, const Token *name);

/* The one that starts at `begin`, which may be inside a function. */
Declaration read_declaration(const Shader *shader, int begin);
const Token *declared_name(const Shader *shader, const Declaration *declaration);
Precision token_precision(const Token *token);

/* The declaration of the fragment shader's colour, or NULL. */
const Declaration *find_colour_output(const Shader *shader);

/* For a declaration that is parted from its initialiser: an array that took its size from that gets
 * it written. */
void copy_with_sizes(const Shader *shader, Tokens *tokens, int begin, int end,
                     const Declarator *declarator);

/* The index of a word such as `location` in the declaration's layouts, or -1. */
int find_layout_word(const Shader *shader, const Declaration *declaration, const char *words);

/* The value of the token at `index`, if it is a number or a constant that is one. Otherwise -1. */
long constant_number(const Shader *shader, int index);

/* The same, of such a word. */
long layout_number(const Shader *shader, const Declaration *declaration, const char *word);

/* The index of a word such as `flat` among the declaration's qualifiers, or -1. */
int find_qualifier(const Shader *shader, const Declaration *declaration, const char *words);

/* The indices at which the arguments or parameters after the "(" at `open` begin, and then one
 * more, past the ")". */
typedef ARRAY(int) Indices;
Indices split_arguments(const Shader *shader, int open);

/* The names of a block's members, if it has no instance name and so they are plain variables. */
Indices find_bare_members(const Shader *shader, const Declaration *block);

/* Erases the word at `index` of a layout, with its value; and the layout, if nothing else is in it.
 * `edited` matches the shader's tokens one for one, and may be those. */
void erase_layout_word(const Shader *shader, Tokens *edited, int index);

/* ---- vulkan.c ---- */

/* Rewrites what only Vulkan's GLSL has, in every stage. False after reporting what GL cannot do. */
bool pipeline_leave_vulkan(const Pipeline *pipeline);

/* ---- separate_samplers.c ---- */

/* Whether it declares a texture with no sampler, or a sampler with no texture. */
bool has_separate_samplers(const Shader *shader);

/* Makes a GL sampler of each pair that is used. False after reporting. */
bool shader_combine_samplers(Shader *shader);

/* ---- names.c ---- */

/* Renames what a target has taken for itself. */
void shader_free_names(Shader *shader);

/* Renames every variable of this name, but no member and no function. */
void rename_variable(Shader *shader, Token name, const char *new_name);

/* ---- upgrade.c ---- */

/* Makes the tokens valid in the language that they are read as, where that is not their own. */
void shader_upgrade(Shader *shader);

/* The built-in that the token at `index` stands for, if a newer version calls it otherwise. */
const oit_old_word *find_old_built_in(const Shader *shader, int index);

/* ---- sampler_arrays.c ---- */

/* Edits lookups in those of `uniforms` that a variable indexes. `edited` matches the source's
 * tokens one for one. False if there is none. */
bool pick_samplers(const Shader *source, const Variables *uniforms, Tokens *edited);

/* Those that are short enough to choose from, each a Variable by its name. */
Table find_sampler_arrays(Arena *arena, const Variables *uniforms);

/* ---- redeclarations.c ---- */

/* Removes declarations of built-ins, and keeps their meaning. False after reporting. */
bool shader_resolve_redeclarations(Shader *shader);

/* ---- normalise.c ---- */

/* Finds the declarations, and refuses what cannot be wrapped. */
bool shader_check_source(Shader *shader);

/* Leaves only constant initialisers on globals, and at most one fragment output, a vec4. */
bool shader_normalise(Shader *shader);

/* ---- outputs.c ---- */

bool shader_normalise_outputs(Shader *shader);

/* ---- validate.c ---- */

typedef struct Failure {
    Place place;
    const char *word; /* that glslang points at; may be empty */
    const char *message;
} Failure;

typedef ARRAY(Failure) Failures;

typedef enum Validation {
    VALIDATE_TO_SPIRV,
    VALIDATE_TO_LAID_OUT_SPIRV, /* with offsets in blocks; slow to set up */
    VALIDATE_FOR_TARGET         /* no SPIR-V, and ES 1.00's limits on loops and indices hold */
} Validation;

/* No failures means that it is valid. Nothing is reported. */
Failures shader_validate(const Shader *shader, Validation validation, Spirv *spirv);

/* What a name is given in front, to keep it from glslang's or SPIRV-Cross's reserved words. */
#define DISGUISE "oitc_U"

/* What the shader's tokens call the thing with this OpName. */
const char *undisguised(const char *name);

/* ---- reflect.c: sets the variables and blocks from the SPIR-V ---- */

bool shader_reflect(Shader *shader);

/* ---- stock.c: the vertex shader for a material that has none, ready to translate ---- */

bool shader_make_stock(Shader *vertex, const Shader *next);

/* ---- varyings.c ---- */

/* Edits varyings that only newer versions let match, so that they match by name in every target. */
void match_varyings(Shader *writer, Shader *reader);

/* ---- interface.c: checks that the stages fit, and merges what they declare ---- */

bool link_interfaces(const Pipeline *pipeline, Program *program);

/* ---- targets.c: sets the program's texts. False after reporting ---- */

bool write_targets(const Material *material, const Pipeline *pipeline, Program *program);

/* ---- translate.c ---- */

typedef struct Translation {
    const Language *target;
    const Language *source; /* as it was validated, also once the shader is lowered */
    const Material *material;
    const Program *program;
    const Pipeline *pipeline;
    bool drops_locations;
    bool must_lower;
} Translation;

/* Sets the prologue to highp for the types that ES gives no default, or, for code that was written
 * with no thought of precision, for all. */
void declare_default_precisions(Shader *shader, bool as_desktop);

/* False after reporting what the target cannot express. */
bool shader_translate(const Shader *shader, const Translation *translation, Shader *translated);

/* ---- dynamic_indices.c ---- */

void shader_unroll_dynamic_indices(Shader *shader);

/* ---- nested_arrays.c ---- */

void shader_flatten_nested_arrays(Shader *shader);

/* ---- polyfills.c ---- */

/* Has the shader call functions of its own in place of newer built-ins that the target lacks. */
void shader_supply_built_ins(Shader *shader, const Language *target);

/* ---- switches.c ---- */

/* A copy in the same language, with each `switch` written as `if`s. It has no SPIR-V. */
Shader shader_without_switches(const Shader *shader);

/* ---- lower.c ---- */

/* Has SPIRV-Cross write the shader again in the target's language, with its interface's names
 * kept. False, with nothing reported, if it cannot. */
bool shader_lower(const Shader *shader, const Language *target, Shader *lowered);

/* ---- spell_out.c ---- */

/* Rewrites `%` and whole arrays in lowered code. False if the code grows past the limit. */
bool shader_spell_out(Shader *lowered);

/* ---- print.c ---- */

StageText shader_print(const Shader *shader);

/* On one line. */
const char *print_tokens(Arena *arena, const Tokens *tokens, int begin, int end);

/* ---- types.c ---- */

/* NULL if GL has no such type of uniform. */
const GlslType *token_type(const Token *name);
const GlslType *find_numeric_type(Scalar scalar, int rows, int columns);

#endif

#include "glsl/check/checked_text.h"

#include "base/limits.h"

#include <limits.h>
#include <stdlib.h>

/* Variables of WebGL extensions that glslang does not know. */
static const struct {
    const char *extension, *name, *type, *size;
} stand_ins[] = {
    {"GL_ANGLE_multi_draw", "gl_DrawID", "highp int", ""},
    {"GL_ANGLE_clip_cull_distance", "gl_ClipDistance", "highp float", "[8]"},
    {"GL_ANGLE_clip_cull_distance", "gl_CullDistance", "highp float", "[8]"},
    {"GL_EXT_clip_cull_distance", "gl_ClipDistance", "highp float", "[8]"},
    {"GL_EXT_clip_cull_distance", "gl_CullDistance", "highp float", "[8]"},
};

static void declare_stand_ins(const Shader *shader, Table *disguised, Text *text)
{
    for (int i = 0; i < COUNT_OF(stand_ins); i++) {
        const char *name = stand_ins[i].name;
        /* Desktop GLSL has the arrays built in. */
        if ((*stand_ins[i].size && shader->language->profile != PROFILE_ES) ||
            !has_extension(shader, stand_ins[i].extension) || table_get(disguised, name))
            continue;
        table_set(disguised, name, name);
        if (!table_get(&shader->globals, name))
            text_printf(text, "%s " DISGUISE "%s%s;", stand_ins[i].type, name, stand_ins[i].size);
    }
}

/* Drivers let a global variable hide a built-in function; glslang, for ES 3.00, does not. One that
 * is called after it is hidden is left for glslang to refuse. */
static void find_hiding_globals(const Shader *shader, Table *hiding)
{
    Table functions = {.arena = shader->arena};
    table_set_words(&functions, common_functions, shader);
    for (int i = 0; i < TAKEN_ROW_COUNT; i++)
        if (taken_row(i)->are_functions && is_taken_by(taken_row(i), shader->language))
            table_set_words(&functions, taken_row(i)->words, shader);
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        for (int j = 0;
             declaration->kind == DECLARATION_VARIABLES && j < declaration->declarators.count;
             j++) {
            int index = declaration->declarators.items[j].name;
            const Token *name = token_at(shader, index);
            if (!table_get_token(&functions, name))
                continue;
            table_set_token(&functions, name, NULL);
            while (index < shader->tokens.count && !(tokens_equal(token_at(shader, index), name) &&
                                                     token_is(token_at(shader, index + 1), "(") &&
                                                     !token_is(token_at(shader, index - 1), ".")))
                index++;
            if (index == shader->tokens.count)
                table_set_token(hiding, name, name);
        }
    }
}

static void append_opening(const Shader *shader, Table *disguised, Text *text)
{
    bool is_modern = language_has(shader->language, FEATURE_NEW_BUILT_INS);
    /* With `enable`, one that glslang does not know is only a warning. */
    for (int i = 0; i < shader->extensions.count; i++)
        text_printf(text, "#extension %s : enable\n", shader->extensions.items[i].name);
    /* Engines add these for their shaders, and so does oitc. */
    if (!is_modern)
        text_append(text, "#extension GL_OES_standard_derivatives : enable\n"
                          "#extension GL_EXT_shader_texture_lod : enable\n"
                          "#extension GL_EXT_frag_depth : enable\n");
    if (language_has(shader->language, FEATURE_PRECISION))
        text_append(text, "precision highp float;");
    declare_stand_ins(shader, disguised, text);
    if (shader->separator)
        text_printf(text,
                    "uniform sampler2D oit_scene;"
                    "vec4 oit_sceneColor(vec2 uv) { return %s(oit_scene, uv); }",
                    is_modern ? "texture" : "texture2D");
    if (shader->reads_frame)
        text_append(text, "uniform float oit_sceneSurface, oit_ownSurface, oit_seenThrough;"
                          "float oit_seeThrough() { return oit_seenThrough; }"
                          "float oit_sceneDistance() { return oit_sceneSurface; }"
                          "float oit_ownDistance() { return oit_ownSurface; }");
    text_append(text, text_string(&shader->prologue));
    text_append_character(text, '\n');
}

/* glslang declares desktop GLSL's deprecated functions, and crashes on making SPIR-V of them. */
static bool is_deprecated_function(const Token *name)
{
    static const char *const prefixes[] = {"texture1D", "texture2D", "texture3D", "textureCube",
                                           "shadow1D",  "shadow2D",  "noise"};
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (token_starts_with(name, prefixes[i]))
            return true;
    return false;
}

/* For ES 3.10 and later, glslang has the functions of dozens of extensions, and lets no global
 * have the name of one. These are the names that a user could think of. */
static void disguise_own_globals(const Shader *shader, Table *disguised)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        for (int j = 0; j < declaration->declarators.count; j++) {
            const Token *name = token_at(shader, declaration->declarators.items[j].name);
            if (token_is_one_of(name, extension_functions) &&
                !language_has_word(shader->language, name))
                table_set_token(disguised, name, name);
        }
    }
}

typedef struct Disguises {
    Table always;
    Table unless_called;
} Disguises;

static Disguises choose_disguises(const Shader *shader)
{
    Disguises disguises = {{.arena = shader->arena}, {.arena = shader->arena}};
    table_set_words(&disguises.always, shader->language->glslang_reserved, shader);
    /* As the name of a member, glslang takes it for the method. */
    table_set(&disguises.unless_called, "length", shader);
    if (language_has(shader->language, FEATURE_SEALED_FUNCTIONS))
        find_hiding_globals(shader, &disguises.unless_called);
    if (language_has(shader->language, FEATURE_SEALED_FUNCTIONS) &&
        language_has(shader->language, FEATURE_STORAGE))
        disguise_own_globals(shader, &disguises.always);
    for (int i = 0; shader->language->profile == PROFILE_DESKTOP && i < shader->tokens.count; i++)
        if (is_deprecated_function(token_at(shader, i)))
            table_set_token(&disguises.always, token_at(shader, i), shader);
    return disguises;
}

static void append_word(Text *text, const Shader *shader, int index, const Disguises *disguises)
{
    const Token *word = token_at(shader, index);
    if (table_get_token(&disguises->always, word) ||
        (table_get_token(&disguises->unless_called, word) &&
         !token_is(token_at(shader, index + 1), "(")))
        text_append(text, DISGUISE);
    text_append_bytes(text, word->text, (size_t)word->size);
}

CheckedText checked_text(const Shader *shader)
{
    Disguises disguises = choose_disguises(shader);
    Text text = {.arena = shader->arena};
    append_opening(shader, &disguises.always, &text);
    int first_line = 1;
    for (size_t i = 0; i < text.size; i++)
        first_line += text.data[i] == '\n';
    bool in_layout = false; /* where `shared` is no name */
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = &shader->tokens.items[i];
        in_layout = token_is(token, "layout") || (in_layout && !token_is(token, ")"));
        if (token->kind == TOKEN_WORD &&
            !(in_layout && token_is_one_of(token_at(shader, i - 1), "( ,")))
            append_word(&text, shader, i, &disguises);
        else
            text_append_bytes(&text, token->text, (size_t)token->size);
        /* glslang takes an empty block after a switch's last label for no statement at all. */
        if (token_is(token, "{") && token_is(token_at(shader, i - 1), ":") &&
            token_is(token_at(shader, i + 1), "}"))
            text_append(&text, "0;");
        text_append_character(&text, '\n');
    }
    return (CheckedText){text.data, first_line};
}

/* Drops disguises, and the spaces that glslang strews about. */
static const char *tidy(Arena *arena, const char *message, size_t size)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < size && text.size < LIMIT_STRING_BYTES; i++) {
        if (string_starts_with(message + i, DISGUISE))
            i += strlen(DISGUISE) - 1;
        else if (string_starts_with(message + i, "oitc_textureGather"))
            i += strlen("oitc_") - 1;
        else if (string_starts_with(message + i, " temp "))
            i += strlen(" temp ") - 1;
        else if (i > 1 && string_starts_with(message + i - 2, " ' "))
            continue;
        else if (message[i] != ' ' || (text.size > 0 && i + 1 < size && message[i + 1] != ' '))
            text_append_character(&text, message[i]);
    }
    return text_string(&text);
}

/* glslang names the token where it noticed, which can be past the one that it quotes. */
static Place locate(const Shader *shader, int index, const char *word)
{
    enum { FARTHEST = 256 };
    index = index < shader->tokens.count ? index : shader->tokens.count - 1;
    const Token *named = index < 0 && is_identifier(word) ? find_word(shader, word) : NULL;
    if (named) /* the error is in the prologue, on that word's account */
        return named->place;
    int depth = 0;
    for (int i = index; *word && i >= 0 && i > index - FARTHEST; i--) {
        const Token *token = token_at(shader, i);
        if (token_is(token, word) &&
            depth <= (i < index && token_nesting(token_at(shader, index)) < 0))
            return token->place;
        if (i < index && token_is(token, ";"))
            break;
        depth -= token_nesting(token);
    }
    return index >= 0 ? token_at(shader, index)->place : shader->place;
}

/* A missing ';' belongs at the end of the line before the token that glslang did not expect. */
static Failure explain_syntax_error(const Shader *shader, int index, Failure failure)
{
    const Token *token = token_at(shader, index), *previous = token_at(shader, index - 1);
    bool wants_end = strstr(failure.message, "expecting") && strstr(failure.message, "SEMICOLON");
    if (previous->size && (token->size == 0 || (wants_end && token->starts_line))) {
        failure.place = previous->place;
        failure.place.column += previous->size;
        failure.message = "syntax error: expected ';'";
    } else if (token->kind == TOKEN_WORD && token_type(previous) &&
               !strstr(failure.message, "unexpected IDENTIFIER")) {
        failure.message = string_format(
            shader->arena, "'%.*s' is a keyword, so it cannot be a name", token->size, token->text);
    } else if (wants_end && token->kind == TOKEN_WORD && token_type(previous)) {
        failure.place = previous->place;
        failure.message =
            string_format(shader->arena, "'%.*s' is not a type in this version of GLSL",
                          previous->size, previous->text);
    } else if (strstr(failure.message, "unexpected IDENTIFIER") && !wants_end &&
               token_at(shader, index + 1)->kind == TOKEN_WORD) {
        failure.message = string_format(shader->arena, "syntax error: '%.*s' is not a type",
                                        token->size, token->text);
    } else {
        failure.message =
            string_format(shader->arena, "syntax error: unexpected '%.*s'%s", token->size,
                          token->text, wants_end ? "; expected ';'" : "");
    }
    return failure;
}

/* What to do about a built-in name that belongs to another version. */
static const char *version_hint(const Shader *shader, const char *word)
{
    Token name = word_token(word);
    if (token_is_one_of(&name, fixed_function_names))
        return "; GLES and core OpenGL have no fixed-function state, so declare your own";
    if (language_has(shader->language, FEATURE_OLD_LOOKUPS))
        return "";
    if (token_is(&name, "gl_FragColor") && shader->stage == STAGE_FRAGMENT)
        return "; in GLSL ES 3.00, declare an 'out vec4' and write that";
    const oit_old_word *old = find_old_word(&name);
    return old && !table_get(&shader->globals, word)
               ? string_format(shader->arena, "; GLSL ES 3.00 calls it '%s'", old->name)
               : "";
}

/* rest = ": '" word "' : " message */
static Failure read_compile_error(const Shader *shader, int index, const char *rest)
{
    rest += strspn(rest, ": ");
    const char *word_end = *rest == '\'' ? strstr(rest, "' :") : NULL;
    const char *message = word_end ? word_end + strlen("' :") : rest;
    Failure failure = {
        .word = word_end ? tidy(shader->arena, rest + 1, (size_t)(word_end - rest - 1)) : "",
        .message = tidy(shader->arena, message, strlen(message))};
    failure.place = locate(shader, index, failure.word);
    if (string_starts_with(failure.message, "syntax error"))
        return explain_syntax_error(shader, index, failure);
    if (string_equals(failure.message, "memory exhausted"))
        failure.message = "statements are nested past the limit of glslang's parser";
    if (*failure.word)
        failure.message =
            string_format(shader->arena, "'%s': %s%s", name_as_written(shader->arena, failure.word),
                          failure.message, version_hint(shader, failure.word));
    return failure;
}

/* line = "Linking" stage "stage: " message, and the next line may name a function */
static Failure read_link_error(const Shader *shader, const char *line, const char *next)
{
    const char *colon = strstr(line, "stage: ");
    const char *message = colon ? colon + strlen("stage: ") : line;
    Failure failure = {shader->place, "", tidy(shader->arena, message, strlen(message))};
    if (string_starts_with(next, "    ")) {
        failure.word = tidy(shader->arena, next, strcspn(next, "(\n"));
        failure.message = string_format(shader->arena, "%s '%s'", failure.message, failure.word);
        const Token *token = find_word(shader, failure.word);
        failure.place = token ? token->place : failure.place;
    }
    return failure;
}

/* glslang carries on with a float in place of whatever it could not make sense of, and then
 * complains of that float. */
typedef struct Echoes {
    int statement; /* the first token of the last one that failed */
    Table undeclared;
} Echoes;

static bool ends_statement(const Shader *shader, int index)
{
    return index >= shader->tokens.count || token_is_one_of(token_at(shader, index), "; { }");
}

static bool is_echo(const Shader *shader, int index, const Failure *failure, Echoes *echoes)
{
    int start = index < shader->tokens.count ? index : shader->tokens.count - 1;
    while (start > 0 && !ends_statement(shader, start - 1))
        start--;
    bool uses_undeclared = false;
    for (int i = start; i >= 0 && !ends_statement(shader, i); i++)
        uses_undeclared |= table_get_token(&echoes->undeclared, token_at(shader, i)) != NULL;
    bool repeats = start == echoes->statement;
    echoes->statement = start;
    if (!strstr(failure->message, "undeclared identifier"))
        return repeats || uses_undeclared;
    bool known = table_get(&echoes->undeclared, failure->word) != NULL;
    table_set(&echoes->undeclared, failure->word, failure->word);
    return known;
}

/* line = "ERROR: " ( "-1:" number compile error | link error ) */
Failures read_glslang_log(const Shader *shader, int first_line, const char *log)
{
    enum { MOST_FAILURES = 20, MOST_LINES = 1000 };
    Failures failures = {0};
    Place last = {0};
    Echoes echoes = {.statement = INT_MIN, .undeclared = {.arena = shader->arena}};
    for (int lines = 0; *log && lines < MOST_LINES && failures.count < MOST_FAILURES; lines++) {
        size_t size = strcspn(log, "\n");
        const char *line = string_copy(shader->arena, log, size);
        log += size + (log[size] == '\n');
        if (!string_starts_with(line, "ERROR: ") || strstr(line, "compilation errors") ||
            strstr(line, "compilation terminated"))
            continue;
        line += strlen("ERROR: ");
        Failure failure;
        if (string_starts_with(line, "-1:")) {
            char *rest = NULL;
            int index = (int)strtol(line + strlen("-1:"), &rest, 10) - first_line;
            failure = read_compile_error(shader, index, rest);
            if (is_echo(shader, index, &failure, &echoes))
                continue;
        } else {
            failure = read_link_error(shader, line, log);
        }
        if (failure.place.path != last.path || failure.place.line != last.line)
            ARRAY_PUSH(shader->arena, failures, failure);
        last = failure.place;
    }
    if (failures.count == 0)
        ARRAY_PUSH(shader->arena, failures,
                   (Failure){shader->place, "", "glslang refused the shader"});
    return failures;
}

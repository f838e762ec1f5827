/* Reads the open files, and obeys their directives. */
#include "glsl/preprocess/preprocessor.h"

#include <stdlib.h>

static OpenFile *current_file(Preprocessor *preprocessor)
{
    return &preprocessor->files[preprocessor->file_count - 1];
}

static bool is_active(const Preprocessor *preprocessor)
{
    int count = preprocessor->conditional_count;
    return count == 0 || preprocessor->conditionals[count - 1].active;
}

/* The words are kept only if `keeps`: most skipped directives need none. */
static Tokens read_line(Preprocessor *preprocessor, bool keeps)
{
    Lexer *lexer = &current_file(preprocessor)->lexer;
    Tokens line = {0};
    while (!lexer_at_line_end(lexer)) {
        Token token = lexer_next(lexer);
        if (keeps && check_token_size(preprocessor, &token))
            ARRAY_PUSH(preprocessor->arena, line, token);
    }
    return line;
}

static void predefine(Preprocessor *preprocessor, const char *name, const char *value)
{
    set_macro(preprocessor, &(Define){name, value, {0}});
}

void set_language(Preprocessor *preprocessor, const Language *language)
{
    enum { FIRST_WITH_PROFILES = 150 };
    bool is_core = language->profile == PROFILE_DESKTOP && language->version >= FIRST_WITH_PROFILES;
    bool extends =
        language->profile == PROFILE_ES && !language_has(language, FEATURE_NEW_BUILT_INS);
    preprocessor->shader->written_in = language;
    preprocessor->shader->language = target_language(language->target);
    predefine(preprocessor, "__VERSION__",
              string_format(preprocessor->arena, "%d", language->version));
    predefine(preprocessor, "GL_ES", language->profile == PROFILE_ES ? "1" : NULL);
    predefine(preprocessor, "GL_core_profile", is_core ? "1" : NULL);
    predefine(preprocessor, "GL_FRAGMENT_PRECISION_HIGH", "1");
    predefine(preprocessor, "GL_OES_standard_derivatives", extends ? "1" : NULL);
    predefine(preprocessor, "GL_EXT_shader_texture_lod", extends ? "1" : NULL);
    predefine(preprocessor, "GL_EXT_frag_depth", extends ? "1" : NULL);
}

/* version = "100" | number "es" | number [ "core" | "compatibility" ] */
static const Language *language_of(Arena *arena, Tokens line)
{
    if (line.count == 0 || line.count > 2 || line.items[0].size != 3)
        return NULL;
    int version = (int)strtol(token_string(arena, &line.items[0]), NULL, 10);
    if (line.count == 1)
        return find_language(version, version == 100 ? PROFILE_ES : PROFILE_DESKTOP);
    if (token_is(&line.items[1], "es"))
        return version == 100 ? NULL : find_language(version, PROFILE_ES);
    return token_is_one_of(&line.items[1], "core compatibility")
               ? find_language(version, PROFILE_DESKTOP)
               : NULL;
}

static void obey_version(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    const Language *language = language_of(preprocessor->arena, line);
    if (!language) {
        preprocessor_fail(preprocessor, line.count ? line.items[0].place : directive->place,
                          "unsupported #version: oitc reads 100, 300 es to 320 es, and 110 to 460");
    } else if (language->target != preprocessor->shader->language->target &&
               (preprocessor->has_version || preprocessor->shader->tokens.count)) {
        preprocessor_fail(preprocessor, directive->place,
                          "#version must come once, before any code");
    } else {
        preprocessor->has_version = true;
        set_language(preprocessor, language);
    }
}

/* line = expression [ number | string ]
 * Only __LINE__ and __FILE__ follow it: diagnostics name the line that the editor shows. */
static void obey_line(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    OpenFile *file = current_file(preprocessor);
    line = expand_tokens(preprocessor, line);
    if (line.count == 0)
        return;
    Token *last = &line.items[line.count - 1];
    if (line.count > 1 && last->kind != TOKEN_PUNCTUATION &&
        (last[-1].kind != TOKEN_PUNCTUATION || token_is(last - 1, ")"))) {
        line.count--;
        if (last->kind == TOKEN_NUMBER)
            file->number = evaluate_expression(preprocessor, directive, (Tokens){last, 1, 1});
    }
    long next = evaluate_expression(preprocessor, directive, line);
    next += !language_has(preprocessor->shader->written_in, FEATURE_EXACT_LINE);
    file->line_shift = next - (file->lexer.line + 1);
}

long place_macro_value(const Preprocessor *preprocessor, const Token *token)
{
    bool is_line = token_is(token, "__LINE__");
    if (!is_line && !token_is(token, "__FILE__"))
        return -1;
    int count = preprocessor->file_count;
    const OpenFile *file = &preprocessor->files[count > 0 ? count - 1 : 0];
    long value = is_line ? token->place.line + file->line_shift : file->number;
    return value > 0 ? value : 0;
}

static void obey_extension(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    /* These keep a shader's head within what one C string may hold. */
    enum { MOST_EXTENSIONS = 24, LONGEST_NAME = 80 };
    if (line.count != 3 || line.items[0].kind != TOKEN_WORD || line.items[0].size > LONGEST_NAME ||
        !token_is(&line.items[1], ":") ||
        !token_is_one_of(&line.items[2], "require enable warn disable")) {
        preprocessor_fail(preprocessor, directive->place,
                          "expected #extension NAME : require, enable, warn or disable");
        return;
    }
    const Token *name = &line.items[0];
    /* The wrapper does the work of the first two. So no target's device need have these. */
    if (token_is_one_of(name, "GL_EXT_blend_func_extended GL_ARB_blend_func_extended") ||
        language_absorbs(preprocessor->shader->written_in, name)) {
        predefine(preprocessor, token_string(preprocessor->arena, name), "1");
        return;
    }
    /* Includes are resolved here, and drivers would refuse these. */
    if (token_is_one_of(name, "all GL_GOOGLE_include_directive GL_GOOGLE_cpp_style_line_directive "
                              "GL_ARB_shading_language_include") ||
        token_is(&line.items[2], "disable"))
        return;
    Shader *shader = preprocessor->shader;
    Extension extension = {token_string(shader->arena, name),
                           token_string(shader->arena, &line.items[2])};
    bool is_new = !has_extension(shader, extension.name);
    if (is_new && shader->extensions.count == MOST_EXTENSIONS)
        preprocessor_fail(preprocessor, name->place, "over the limit of %d extensions",
                          MOST_EXTENSIONS);
    else if (is_new)
        ARRAY_PUSH(shader->arena, shader->extensions, extension);
    if (token_is(&line.items[2], "require"))
        predefine(preprocessor, extension.name, "1");
}

static void obey_pragma(Preprocessor *preprocessor, Tokens line)
{
    if (line.count == 1 && token_is(&line.items[0], "once"))
        mark_read_once(preprocessor);
    if (line.count == 5 && token_is(&line.items[0], "STDGL") &&
        token_is(&line.items[1], "invariant"))
        preprocessor->shader->invariant_all = true;
}

static void obey_error(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    Text message = {.arena = preprocessor->arena};
    for (int i = 0; i < line.count && message.size < LIMIT_STRING_BYTES; i++)
        text_printf(&message, "%s%.*s", line.items[i].spaced ? " " : "", line.items[i].size,
                    line.items[i].text);
    preprocessor_fail(preprocessor, directive->place, "#error%s", text_string(&message));
}

static bool starts_with_name(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (line.count > 0 && line.items[0].kind == TOKEN_WORD)
        return true;
    preprocessor_fail(preprocessor, directive->place, "expected a name after #%.*s",
                      directive->size, directive->text);
    return false;
}

static bool test_condition(Preprocessor *preprocessor, const Token *directive)
{
    Tokens line = read_line(preprocessor, true);
    if (!token_is_one_of(directive, "ifdef ifndef"))
        return evaluate_expression(preprocessor, directive, line) != 0;
    return starts_with_name(preprocessor, directive, line) &&
           is_defined(preprocessor, &line.items[0]) == token_is(directive, "ifdef");
}

static void open_conditional(Preprocessor *preprocessor, const Token *directive)
{
    if (preprocessor->conditional_count == LIMIT_NESTING) {
        preprocessor_fail(preprocessor, directive->place, "#if is nested past the limit of %d",
                          LIMIT_NESTING);
        return;
    }
    bool reachable = is_active(preprocessor);
    bool active = reachable && test_condition(preprocessor, directive);
    preprocessor->conditionals[preprocessor->conditional_count++] =
        (Conditional){.place = directive->place, .active = active, .done = active || !reachable};
}

static void continue_conditional(Preprocessor *preprocessor, const Token *directive)
{
    if (preprocessor->conditional_count == current_file(preprocessor)->first_conditional) {
        preprocessor_fail(preprocessor, directive->place, "#%.*s has no #if", directive->size,
                          directive->text);
        return;
    }
    Conditional *conditional = &preprocessor->conditionals[preprocessor->conditional_count - 1];
    if (token_is(directive, "endif")) {
        preprocessor->conditional_count--;
    } else if (conditional->has_else) {
        preprocessor_fail(preprocessor, directive->place, "#%.*s comes after #else",
                          directive->size, directive->text);
    } else {
        conditional->has_else = token_is(directive, "else");
        conditional->active = !conditional->done &&
                              (conditional->has_else || test_condition(preprocessor, directive));
        conditional->done |= conditional->active;
    }
}

static void obey_active(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    if (token_is_one_of(directive, "define undef")) {
        if (!starts_with_name(preprocessor, directive, line))
            return;
        if (token_is(directive, "define"))
            define_macro(preprocessor, line);
        else
            table_set_token(&preprocessor->macros, &line.items[0], NULL);
    } else if (token_is(directive, "include")) {
        include_file(preprocessor, directive, line);
    } else if (token_is(directive, "version")) {
        obey_version(preprocessor, directive, line);
    } else if (token_is(directive, "extension")) {
        obey_extension(preprocessor, directive, line);
    } else if (token_is(directive, "pragma")) {
        obey_pragma(preprocessor, line);
    } else if (token_is(directive, "error")) {
        obey_error(preprocessor, directive, line);
    } else if (token_is(directive, "line")) {
        obey_line(preprocessor, directive, line);
    } else {
        preprocessor_fail(preprocessor, directive->place, "unknown directive #%.*s",
                          directive->size < 60 ? directive->size : 60, directive->text);
    }
}

static void obey_directive(Preprocessor *preprocessor)
{
    Lexer *lexer = &current_file(preprocessor)->lexer;
    if (lexer_at_line_end(lexer))
        return;
    Token directive = lexer_next(lexer);
    if (token_is_one_of(&directive, "if ifdef ifndef")) {
        open_conditional(preprocessor, &directive);
    } else if (token_is_one_of(&directive, "endif else elif")) {
        continue_conditional(preprocessor, &directive);
    } else if (is_active(preprocessor)) {
        obey_active(preprocessor, &directive, read_line(preprocessor, true));
        return;
    }
    read_line(preprocessor, false);
}

/* A parameter may name a uniform that a define has left out. */
static void note_inactive_uniforms(Preprocessor *preprocessor)
{
    Tokens line = read_line(preprocessor, true);
    Arena *arena = preprocessor->session->arena;
    for (int i = 1; i < line.count; i++)
        if (line.items[i].kind == TOKEN_WORD)
            ARRAY_PUSH(arena, preprocessor->shader->inactive_names,
                       token_string(arena, &line.items[i]));
}

static void close_file(Preprocessor *preprocessor)
{
    int count = preprocessor->conditional_count;
    if (count > current_file(preprocessor)->first_conditional)
        preprocessor_fail(preprocessor, preprocessor->conditionals[count - 1].place,
                          "this #if has no #endif");
    preprocessor->file_count--;
}

Token read_file_token(Preprocessor *preprocessor)
{
    while (!preprocessor->failed && preprocessor->file_count > 0) {
        Lexer *lexer = &current_file(preprocessor)->lexer;
        lexer->comments_continue =
            language_has(preprocessor->shader->language, FEATURE_CONTINUED_COMMENTS);
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_END)
            close_file(preprocessor);
        else if (token.starts_line && token_is(&token, "#"))
            obey_directive(preprocessor);
        else if (is_active(preprocessor) ? check_token_size(preprocessor, &token)
                                         : token.kind == TOKEN_OPEN_COMMENT)
            return token;
        else if (token_is(&token, "uniform"))
            note_inactive_uniforms(preprocessor);
    }
    return (Token){.text = ""};
}

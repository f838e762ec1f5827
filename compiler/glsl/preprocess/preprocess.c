#include "glsl/preprocess/preprocessor.h"

bool preprocessor_fail(Preprocessor *preprocessor, Place place, const char *format, ...)
{
    if (preprocessor->failed)
        return false;
    preprocessor->failed = true;
    Text message = {.arena = preprocessor->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    return report_error(preprocessor->session, place, "%s", text_string(&message));
}

bool check_token_size(Preprocessor *preprocessor, const Token *token)
{
    return token->size <= LIMIT_STRING_BYTES ||
           preprocessor_fail(preprocessor, token->place,
                             "this word is over the limit of %d characters", LIMIT_STRING_BYTES);
}

static bool check_token(Preprocessor *preprocessor, const Token *token)
{
    if (token->kind > TOKEN_PUNCTUATION || token->kind == TOKEN_STRING) {
        preprocessor->failed = true;
        return report_unreadable(preprocessor->session, token);
    }
    if (token->text[0] == '#')
        return preprocessor_fail(preprocessor, token->place, "a directive must start its line");

    preprocessor->included_bytes += (size_t)token->size;
    if (preprocessor->shader->tokens.count >= LIMIT_SHADER_TOKENS ||
        preprocessor->included_bytes > LIMIT_INCLUDED_BYTES)
        return preprocessor_fail(preprocessor, token->place,
                                 "with its macros and includes, the shader is over the limit of %d "
                                 "tokens or %d MB",
                                 LIMIT_SHADER_TOKENS, LIMIT_INCLUDED_BYTES >> 20);
    return true;
}

static bool run(Preprocessor *preprocessor, const ShaderText *text, const Language *language,
                const Define *defines, int define_count)
{
    Shader *shader = preprocessor->shader;
    const Source *source =
        text->text ? NULL : read_source(shader->session, text->path, text->place);
    if (!source && !text->text)
        return false;
    shader->place = source ? (Place){source->path, 1, 1} : text->place;
    open_file(preprocessor, source, text);
    set_language(preprocessor, language);
    for (int i = 0; i < define_count; i++)
        set_macro(preprocessor, &defines[i]);
    for (;;) {
        Token token = read_expanded_token(preprocessor);
        if (token.kind == TOKEN_END || !check_token(preprocessor, &token))
            break;
        ARRAY_PUSH(shader->arena, shader->tokens, token);
    }
    /* Text that is skipped, and tokens that macros drop, cost time too. */
    size_t bytes = preprocessor->included_bytes + (source ? source->size : text->size);
    shader->effort = (int)(bytes / 16) + (int)(preprocessor->expanded_tokens / 4) +
                     shader->tokens.count + shader->inactive_names.count;
    return !preprocessor->failed;
}

static Preprocessor preprocessor_start(Shader *shader)
{
    return (Preprocessor){.shader = shader,
                          .session = shader->session,
                          .arena = shader->arena,
                          .macros = {.arena = shader->arena},
                          .read_once = {.arena = shader->arena}};
}

bool shader_preprocess(Shader *shader, const ShaderText *text, const Language *language,
                       const Define *defines, int define_count)
{
    const Shader fresh = *shader;
    bool infers = language == NULL;
    Preprocessor preprocessor = preprocessor_start(shader);
    if (!run(&preprocessor, text, infers ? target_language(OIT_TARGET_ES300) : language, defines,
             define_count))
        return false;
    const Token *clue = infers && !preprocessor.has_version
                            ? find_word(shader, "varying attribute gl_FragColor gl_FragData")
                            : NULL;
    if (!clue)
        return true;
    /* Once more, since __VERSION__ and the extensions' macros differ. */
    *shader = fresh;
    shader->language_clue = *clue;
    preprocessor = preprocessor_start(shader);
    return run(&preprocessor, text, target_language(OIT_TARGET_ES100), defines, define_count);
}

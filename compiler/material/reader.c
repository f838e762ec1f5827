/* The blocks of a .mat file. */
#include "base/limits.h"
#include "material/header.h"
#include "material/material.h"

typedef enum Block {
    BLOCK_MATERIAL,
    BLOCK_VERTEX,
    BLOCK_FRAGMENT,
    BLOCK_TESS_CONTROL,
    BLOCK_TESS_EVALUATION,
    BLOCK_GEOMETRY,
    BLOCK_COUNT
} Block;

static const char *const block_names[BLOCK_COUNT] = {"material",    "vertex",         "fragment",
                                                     "tessControl", "tessEvaluation", "geometry"};

/* Counts the braces of a shader block before it is preprocessed. */
typedef struct Braces {
    int depth;
    int conditional_count;
    struct {
        int depth;
        bool never; /* #if 0 */
    } conditionals[LIMIT_NESTING];
} Braces;

/* Each branch of an #if may open the same brace, so each starts from the depth at the #if. */
static void follow_conditional(Braces *braces, const Token *name, Lexer lexer)
{
    int count = braces->conditional_count;
    if (token_is_one_of(name, "if ifdef ifndef")) {
        Token first = lexer_next(&lexer);
        if (count < LIMIT_NESTING) {
            braces->conditionals[count].depth = braces->depth;
            braces->conditionals[count].never = token_is(&first, "0") && lexer_at_line_end(&lexer);
        }
        braces->conditional_count++;
    } else if (count > 0 && token_is_one_of(name, "elif else endif")) {
        bool ends = token_is(name, "endif");
        if (count <= LIMIT_NESTING && (!ends || braces->conditionals[count - 1].never)) {
            braces->depth = braces->conditionals[count - 1].depth;
            braces->conditionals[count - 1].never = false;
        }
        braces->conditional_count -= ends;
    }
}

/* Braces in a directive do not count, but for the last in `fragment { #include "a.glsl" }`. */
static void skip_directive(Lexer *lexer, Braces *braces)
{
    if (lexer_at_line_end(lexer))
        return;
    Token name = lexer_next(lexer);
    follow_conditional(braces, &name, *lexer);
    while (!lexer_at_line_end(lexer)) {
        Lexer before = *lexer;
        Token token = lexer_next(lexer);
        if (token_is(&token, "}") && token_is(&name, "include")) {
            *lexer = before;
            return;
        }
    }
}

static bool in_dead_branch(const Braces *braces)
{
    int count = braces->conditional_count;
    return count > 0 && count <= LIMIT_NESTING && braces->conditionals[count - 1].never;
}

/* Up to whatever could be a brace, hide one, or end the line. Lexing all of it would cost as much
 * as preprocessing does. */
static void skip_plain_code(Lexer *lexer)
{
    if (!lexer->at_line_start)
        lexer->cursor += strcspn(lexer->cursor, "{}/\"\\\n");
}

static bool read_shader_block(Session *session, Lexer *lexer, const Token *name, ShaderText *shader)
{
    if (!header_accept(lexer, '{'))
        return header_report_expected(session, lexer, "'{'");
    *shader = (ShaderText){.path = lexer->path, .text = lexer->cursor, .place = lexer_place(lexer)};
    lexer->at_line_start = true;
    Braces braces = {.depth = 1};
    for (;;) {
        skip_plain_code(lexer);
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_OPEN_COMMENT)
            return report_unreadable(session, &token);
        if (token.kind == TOKEN_END)
            return report_error(session, name->place, "this block has no closing '}'%s",
                                braces.conditional_count ? ", or an #if in it has no #endif" : "");
        if (token.starts_line && token_is(&token, "#"))
            skip_directive(lexer, &braces);
        else if (!in_dead_branch(&braces))
            braces.depth += token_is(&token, "{") - token_is(&token, "}");
        if (braces.depth == 0) {
            shader->size = (size_t)(token.text - shader->text);
            return true;
        }
    }
}

static bool read_header(Session *session, Lexer *lexer, Material *material)
{
    Value header;
    if (!header_parse_value(session, lexer, &header))
        return false;
    const Value *members[KEY_COUNT] = {0};
    value_to_fields(session, &header, "the material", material_key_names, KEY_COUNT, members);
    for (int i = 0; i < header.members.count && header.kind == VALUE_OBJECT; i++) {
        MaterialKey key = material_find_key(header.members.items[i].key);
        if (key != KEY_COUNT && members[key] == &header.members.items[i])
            material_apply(session, material, members[key]);
    }
    return true;
}

static bool starts_glsl(const Token *first, Lexer lexer)
{
    if (!token_is(first, "#"))
        return token_is_one_of(first, "precision uniform varying attribute in out layout const "
                                      "struct void float vec2 vec3 vec4");
    Token directive = lexer_next(&lexer);
    return !directive.spaced &&
           token_is_one_of(&directive, "version extension include define if ifdef ifndef pragma");
}

static bool read_block_name(Session *session, Lexer *lexer, Token *name, Block *block)
{
    Lexer before = *lexer;
    *name = lexer_next(lexer);
    if (token_is(name, "{")) { /* a header that is plain JSON */
        *lexer = before;
        *block = BLOCK_MATERIAL;
        return true;
    }
    int quotes = name->kind == TOKEN_STRING;
    const char *word =
        string_copy(session->arena, name->text + quotes, (size_t)(name->size - 2 * quotes));
    int choice = find_choice(word, block_names, BLOCK_COUNT);
    if (choice < BLOCK_COUNT) {
        *block = (Block)choice;
        header_accept(lexer, ':');
        return true;
    }
    if (token_is(name, "}"))
        return report_error(session, name->place, "this '}' closes nothing");
    if (starts_glsl(name, *lexer))
        return report_error(session, name->place,
                            "GLSL goes in a vertex { } or fragment { } block, or in a file that "
                            "the header names: material { fragment : \"file.frag\" }");
    const char *hint = string_suggestion(session->arena, word, block_names, BLOCK_COUNT);
    if (*hint)
        return report_error(session, name->place, "unknown block '%s'%s", word, hint);
    return header_report_expected(session, &before, "a block: material, vertex or fragment");
}

static void choose_shader(Session *session, ShaderText *named, const ShaderText *block, Block stage)
{
    if (named->path && block->path)
        report_error(session, named->place, "the %s shader is given both as a path and as a block",
                     block_names[stage]);
    else if (block->path)
        *named = *block;
}

/* file = { ("material" object | stage "{" glsl "}") [","] } */
bool material_read(Session *session, const char *path, Material *material)
{
    int errors_before = session->error_count;
    const Source *source = read_source(session, path, (Place){.path = path});
    if (!source)
        return false;
    *material = material_default(session, source->path);
    Place start = {source->path, 1, 1};
    Lexer lexer = lexer_start(session->arena, source->text, source->size, start);
    ShaderText shaders[BLOCK_COUNT] = {0};
    int first_lines[BLOCK_COUNT] = {0};
    while (!lexer_skip_space(&lexer) || lexer.cursor < lexer.end) {
        Token name = {0};
        Block block = BLOCK_MATERIAL;
        if (!read_block_name(session, &lexer, &name, &block))
            return false;
        if (first_lines[block])
            return report_error(session, name.place, "a second %s block; the first is on line %d",
                                block_names[block], first_lines[block]);
        first_lines[block] = name.place.line;
        if (block == BLOCK_MATERIAL ? !read_header(session, &lexer, material)
                                    : !read_shader_block(session, &lexer, &name, &shaders[block]))
            return false;
        if (!header_accept(&lexer, ','))
            header_accept(&lexer, ';');
    }
    choose_shader(session, &material->vertex, &shaders[BLOCK_VERTEX], BLOCK_VERTEX);
    choose_shader(session, &material->fragment, &shaders[BLOCK_FRAGMENT], BLOCK_FRAGMENT);
    choose_shader(session, &material->tess_control, &shaders[BLOCK_TESS_CONTROL],
                  BLOCK_TESS_CONTROL);
    choose_shader(session, &material->tess_evaluation, &shaders[BLOCK_TESS_EVALUATION],
                  BLOCK_TESS_EVALUATION);
    choose_shader(session, &material->geometry, &shaders[BLOCK_GEOMETRY], BLOCK_GEOMETRY);
    if (!material->fragment.path && session->error_count == errors_before)
        report_error(session, start,
                     "no fragment shader: add a fragment { } block, or a 'fragment' path");
    return session->error_count == errors_before;
}

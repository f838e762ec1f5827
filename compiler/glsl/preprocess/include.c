/* #include: finding the file, and the stack of those that are open. */
#include "glsl/preprocess/preprocessor.h"

void open_file(Preprocessor *preprocessor, const Source *source, const ShaderText *block)
{
    Arena *arena = preprocessor->arena;
    Lexer lexer = source
                      ? lexer_start(arena, source->text, source->size, (Place){source->path, 1, 1})
                      : lexer_start(arena, block->text, block->size, block->place);
    preprocessor->files[preprocessor->file_count++] =
        (OpenFile){lexer, source, .first_conditional = preprocessor->conditional_count};
}

/* Files are told apart by their text, since one file can be reached by many paths. */
void mark_read_once(Preprocessor *preprocessor)
{
    const Source *source = preprocessor->files[preprocessor->file_count - 1].source;
    if (source && preprocessor->included_bytes <= LIMIT_INCLUDED_BYTES)
        table_set_bytes(&preprocessor->read_once, source->text, source->size, source);
    preprocessor->included_bytes += source ? source->size : 0;
}

/* name = '"' path '"' | "<" path ">" */
static const char *included_name(Arena *arena, Tokens line)
{
    const Token *first = line.items;
    if (!first)
        return NULL;
    if (line.count == 1 && first->kind == TOKEN_STRING && first->size > 2)
        return string_copy(arena, first->text + 1, (size_t)first->size - 2);
    if (line.count < 3 || !token_is(first, "<") || !token_is(&line.items[line.count - 1], ">"))
        return NULL;
    Text name = {.arena = arena};
    for (int i = 1; i < line.count - 1; i++) {
        if (i > 1 && line.items[i].spaced)
            text_append_character(&name, ' ');
        text_append_bytes(&name, line.items[i].text, (size_t)line.items[i].size);
    }
    return text_string(&name);
}

static const Source *find_include(Preprocessor *preprocessor, const char *name, Place place)
{
    Session *session = preprocessor->session;
    const char *includer = preprocessor->files[preprocessor->file_count - 1].lexer.path;
    bool absent = true;
    const Source *source = NULL;
    for (int i = -1; absent && i < session->desc->include_folder_count; i++) {
        const char *path =
            i < 0 ? path_beside(preprocessor->arena, includer, name)
                  : path_join(preprocessor->arena, session->desc->include_folders[i], name);
        source = find_source(session, path, place, &absent);
    }
    if (absent)
        preprocessor_fail(preprocessor, place,
                          "cannot find '%s' beside this file or in any -I folder", name);
    preprocessor->failed |= !source;
    return source;
}

static bool is_open(const Preprocessor *preprocessor, const Source *source)
{
    for (int i = 0; i < preprocessor->file_count; i++) {
        const Source *open = preprocessor->files[i].source;
        if (open && string_equals(open->text, source->text))
            return true;
    }
    return false;
}

void include_file(Preprocessor *preprocessor, const Token *directive, Tokens line)
{
    /* So that a flood of includes of empty files meets the limit too. */
    enum { BYTES_FOR_OPENING = 256 };
    Place place = line.count ? line.items[0].place : directive->place;
    if (line.count && line.items[0].kind == TOKEN_WORD)
        line = expand_tokens(preprocessor, line);
    const char *name = included_name(preprocessor->arena, line);
    if (!name || strlen(name) > LIMIT_STRING_BYTES) {
        preprocessor_fail(preprocessor, place, "expected \"file\" or <file> after #include");
        return;
    }
    const Source *source = find_include(preprocessor, name, place);
    if (!source)
        return;
    preprocessor->included_bytes += source->size + BYTES_FOR_OPENING;
    if (preprocessor->included_bytes > LIMIT_INCLUDED_BYTES)
        preprocessor_fail(preprocessor, place,
                          "the includes add up to more than the limit of %d MB",
                          LIMIT_INCLUDED_BYTES >> 20);
    else if (table_get_bytes(&preprocessor->read_once, source->text, source->size))
        return;
    else if (preprocessor->file_count <= LIMIT_INCLUDE_DEPTH)
        open_file(preprocessor, source, NULL);
    else if (is_open(preprocessor, source))
        preprocessor_fail(preprocessor, place,
                          "'%s' includes itself, in a cycle that passes the include depth limit of "
                          "%d; give it #pragma once",
                          name, LIMIT_INCLUDE_DEPTH);
    else
        preprocessor_fail(preprocessor, place, "'%s' is past the include depth limit of %d", name,
                          LIMIT_INCLUDE_DEPTH);
}

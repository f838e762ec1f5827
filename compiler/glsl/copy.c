#include "glsl/shader.h"

static Tokens copy_with_text(Arena *arena, Tokens tokens)
{
    size_t size = 0;
    for (int i = 0; i < tokens.count; i++)
        size += (size_t)tokens.items[i].size;
    Token *copies = arena_reserve(arena, (size_t)tokens.count * sizeof *copies);
    char *text = arena_reserve(arena, size + 1);
    for (int i = 0; i < tokens.count; i++) {
        copies[i] = tokens.items[i];
        copies[i].text = memcpy(text, copies[i].text, (size_t)copies[i].size);
        text += copies[i].size;
    }
    *text = '\0';
    return (Tokens){copies, tokens.count, tokens.count};
}

Shader *shader_copy(const Shader *shader, Arena *arena)
{
    Shader *copy = ARENA_NEW(arena, Shader);
    *copy = (Shader){.session = shader->session,
                     .arena = arena,
                     .stage = shader->stage,
                     .written_in = shader->written_in,
                     .language = shader->language,
                     .place = shader->place,
                     .separator = shader->separator,
                     .reads_frame = shader->reads_frame,
                     .sets = {.arena = arena},
                     .prologue = {.arena = arena},
                     .tokens = copy_with_text(arena, shader->tokens)};
    text_append(&copy->prologue, text_string(&shader->prologue));
    for (int i = 0; i < shader->extensions.count; i++) {
        Extension extension = shader->extensions.items[i];
        ARRAY_PUSH(
            arena, copy->extensions,
            (Extension){string_copy(arena, extension.name, strlen(extension.name)),
                        string_copy(arena, extension.behaviour, strlen(extension.behaviour))});
    }
    return copy;
}

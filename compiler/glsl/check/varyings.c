/* Newer versions match varyings by location, and let the reader alone say how one is interpolated.
 * Older ones want the same name and qualifiers on both sides, so that is what every target gets. */
#include "glsl/shader.h"

enum { MOST_LOCATIONS = 64, COMPONENTS = 4, MOST_SLOTS = MOST_LOCATIONS * COMPONENTS };

static bool is_varying(const Declaration *declaration, Storage storage)
{
    return declaration->storage == storage &&
           (declaration->kind == DECLARATION_VARIABLES || declaration->kind == DECLARATION_BLOCK);
}

/* A block is matched by its own name, not its instance's. */
static const Token *matched_name(const Shader *shader, const Declaration *varying)
{
    return varying->kind == DECLARATION_BLOCK ? token_at(shader, varying->type)
                                              : declared_name(shader, varying);
}

/* Sets the index of the declaration that starts at each component of each location, plus 1. */
static bool find_located(const Shader *shader, Storage storage, int *slots)
{
    bool found = false;
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *varying = &shader->declarations.items[i];
        long location =
            is_varying(varying, storage) ? layout_number(shader, varying, "location") : -1;
        if (location < 0 || location >= MOST_LOCATIONS)
            continue;
        long component = layout_number(shader, varying, "component");
        slots[location * COMPONENTS + (component > 0 ? component % COMPONENTS : 0)] = i + 1;
        found = true;
    }
    return found;
}

static void rename_varying(Shader *shader, const Declaration *varying, const char *name)
{
    if (varying->kind == DECLARATION_BLOCK)
        replace_token(&shader->tokens.items[varying->type], name);
    else
        rename_variable(shader, *declared_name(shader, varying), name);
}

static void match_by_location(Shader *writer, Shader *reader)
{
    int written[MOST_SLOTS] = {0}, read[MOST_SLOTS] = {0};
    if (!find_located(writer, STORAGE_OUT, written) || !find_located(reader, STORAGE_IN, read))
        return;
    bool renamed = false;
    for (int slot = 0; slot < MOST_SLOTS; slot++) {
        if (!written[slot] || !read[slot])
            continue;
        const Declaration *output = &writer->declarations.items[written[slot] - 1];
        const Declaration *input = &reader->declarations.items[read[slot] - 1];
        if (output->kind != input->kind ||
            tokens_equal(matched_name(writer, output), matched_name(reader, input)))
            continue;
        const char *name =
            string_format(writer->arena, RENAMED "%slocation%d%.*s",
                          writer->stage == STAGE_VERTEX ? "" : stage_names[writer->stage],
                          slot / COMPONENTS, slot % COMPONENTS > 0, &"xyzw"[slot % COMPONENTS]);
        rename_varying(writer, output, name);
        rename_varying(reader, input, name);
        renamed = true;
    }
    if (renamed) {
        shader_find_declarations(writer);
        shader_find_declarations(reader);
    }
}

static const char interpolations[] = "flat smooth noperspective";

/* What cannot be interpolated is `flat` even if nothing reads it. */
static const char *interpolation_for(const Shader *writer, const Declaration *output,
                                     const Shader *fragment)
{
    const Declaration *input = table_get_token(&fragment->globals, declared_name(writer, output));
    const GlslType *type = token_type(token_at(writer, output->type));
    if (!input || input->storage != STORAGE_IN)
        return type && type->scalar != SCALAR_FLOAT ? "flat" : NULL;
    int word = find_qualifier(fragment, input, interpolations);
    return word < 0 ? "" : token_string(writer->arena, token_at(fragment, word));
}

static void match_interpolation(Shader *writer, const Shader *fragment)
{
    bool edited = false;
    for (int i = 0; i < writer->declarations.count; i++) {
        const Declaration *output = &writer->declarations.items[i];
        if (output->storage != STORAGE_OUT || output->kind != DECLARATION_VARIABLES)
            continue;
        const char *wanted = interpolation_for(writer, output, fragment);
        int own = find_qualifier(writer, output, interpolations);
        if (!wanted || (own < 0 ? !*wanted : token_is(token_at(writer, own), wanted)))
            continue;
        Token *token =
            &writer->tokens
                 .items[own < 0 ? find_qualifier(writer, output, "centroid sample out varying")
                                : own];
        replace_token(token, string_format(writer->arena, "%s %.*s", wanted,
                                           own < 0 ? token->size : 0, token->text));
        edited = true;
    }
    if (edited)
        adopt_edits(writer, writer->tokens);
}

void match_varyings(Shader *writer, Shader *reader)
{
    match_by_location(writer, reader);
    if (reader->stage == STAGE_FRAGMENT && language_has(writer->written_in, FEATURE_VULKAN))
        match_interpolation(writer, reader);
}

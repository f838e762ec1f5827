/* ES cannot bind a storage block or an image after linking, so each says its binding in the text.
 */
#include "glsl/translate/editor.h"

const char *binding_macro(Arena *arena, const char *glsl_name)
{
    /* Names with two underscores in a row are reserved, so none is put before this one. */
    return string_format(arena, "oitc_bindingOf%.*s", (int)strcspn(glsl_name, "["), glsl_name);
}

static const char *layout_for(const Shader *shader, int name)
{
    return string_format(
        shader->arena, "layout(binding = %s)",
        binding_macro(shader->arena, token_string(shader->arena, token_at(shader, name))));
}

static void write_binding(Editor *editor, const Declaration *declaration)
{
    const Shader *source = editor->source;
    Tokens *edited = &editor->edited->tokens;
    bool is_block = declaration->kind == DECLARATION_BLOCK;
    const char *opening =
        print_tokens(source->arena, edited, declaration->begin, declaration->type_end);
    /* Each name after a comma gets a declaration of its own. */
    for (int i = 1; !is_block && i < declaration->declarators.count; i++) {
        int name = declaration->declarators.items[i].name;
        replace_token(&edited->items[name - 1],
                      string_format(source->arena, "; %s %s", layout_for(source, name), opening));
    }
    Token *first = &edited->items[declaration->begin];
    int name = is_block ? declaration->type : declaration->declarators.items[0].name;
    replace_token(first, string_format(source->arena, "%s %.*s", layout_for(source, name),
                                       first->size, first->text));
    if (!target_has(editor, FEATURE_BINDINGS))
        require_extension(editor->edited, "GL_ARB_shading_language_420pack");
}

void write_bindings(Editor *editor)
{
    const Shader *source = editor->source;
    for (int i = 0; i < source->declarations.count; i++) {
        const Declaration *declaration = &source->declarations.items[i];
        const GlslType *type = declaration->storage == STORAGE_UNIFORM
                                   ? token_type(token_at(source, declaration->type))
                                   : NULL;
        bool needs_one =
            type ? type->scalar == SCALAR_IMAGE && declaration->declarators.count
                 : declaration->storage == STORAGE_BUFFER && declaration->kind == DECLARATION_BLOCK;
        int word = needs_one ? find_layout_word(source, declaration, "binding") : -1;
        if (needs_one && (word < 0 || token_at(editor->edited, word)->size == 0))
            write_binding(editor, declaration);
    }
}

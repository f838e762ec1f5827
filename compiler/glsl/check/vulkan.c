/* Vulkan's GLSL, as GL can run it: sets go, push constants become plain uniforms, specialisation
 * constants keep their defaults, and each texture takes its sampler in. */
#include "glsl/shader.h"

#include <limits.h>

static bool has_layout_word(const Shader *shader, const char *words)
{
    for (int i = 0; i < shader->declarations.count; i++)
        if (find_layout_word(shader, &shader->declarations.items[i], words) >= 0)
            return true;
    return false;
}

static bool is_written_for_vulkan(const Shader *shader)
{
    return language_has(shader->written_in, FEATURE_VULKAN) &&
           (has_layout_word(shader, "set push_constant constant_id input_attachment_index") ||
            has_separate_samplers(shader) || find_word(shader, "gl_VertexIndex gl_InstanceIndex"));
}

static bool check_expressible(const Shader *shader)
{
    const Token *word =
        find_word(shader, "subpassInput isubpassInput usubpassInput subpassInputMS nonuniformEXT "
                          "buffer_reference accelerationStructureEXT rayQueryEXT gl_ViewIndex");
    return !word || table_get_token(&shader->globals, word) ||
           report_error(shader->session, word->place,
                        "'%.*s' is Vulkan's own, and no target has anything like it", word->size,
                        word->text);
}

static bool is_push_block(const Shader *shader, const Declaration *declaration)
{
    return declaration->kind == DECLARATION_BLOCK &&
           find_layout_word(shader, declaration, "push_constant") >= 0;
}

static const char *text_of(const Shader *shader, int begin, int end)
{
    Text text = {.arena = shader->arena};
    for (int i = begin; i < end; i++)
        text_printf(&text, "%.*s ", token_at(shader, i)->size, token_at(shader, i)->text);
    return text_string(&text);
}

/* ---- Blocks of one name ---- */

static bool are_one_block(const Shader *a, const Declaration *in_a, const Shader *b,
                          const Declaration *in_b)
{
    return layout_number(a, in_a, "binding") == layout_number(b, in_b, "binding") &&
           (layout_number(a, in_a, "set") == layout_number(b, in_b, "set") ||
            layout_number(a, in_a, "set") + layout_number(b, in_b, "set") < 0) &&
           string_equals(text_of(a, in_a->type, in_a->type_end),
                         text_of(b, in_b->type, in_b->type_end));
}

static const char *with_stage(const Shader *shader, const Token *name)
{
    return string_format(shader->arena, "%.*s_%s", name->size, name->text,
                         stage_names[shader->stage]);
}

/* Vulkan knows a block by its binding alone, so two stages may each have their own `UBO`. */
static void part_namesakes(const Shader *earlier, Shader *shader)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *block = &shader->declarations.items[i];
        Token *name = &shader->tokens.items[block->type];
        if (block->kind != DECLARATION_BLOCK || layout_number(shader, block, "binding") < 0)
            continue;
        const Declaration *other = table_get_token(&earlier->globals, name);
        if (other && other->kind == DECLARATION_BLOCK &&
            layout_number(earlier, other, "binding") >= 0 &&
            !are_one_block(earlier, other, shader, block))
            replace_token(name, with_stage(shader, name));
    }
    shader_find_declarations(shader);
}

static bool is_bound_block(const Shader *shader, const Declaration *block)
{
    return block->kind == DECLARATION_BLOCK && find_layout_word(shader, block, "binding") >= 0;
}

/* To GL's linker, a member of a block with no instance name is a global, and has one block. */
static void part_bare_members(const Shader *earlier, Shader *shader)
{
    Table owners = {.arena = shader->arena};
    for (int i = 0; i < earlier->declarations.count; i++) {
        const Declaration *block = &earlier->declarations.items[i];
        Indices members = find_bare_members(earlier, block);
        for (int j = 0; j < members.count && is_bound_block(earlier, block); j++)
            table_set_token(&owners, token_at(earlier, members.items[j]),
                            token_at(earlier, block->type));
    }
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *block = &shader->declarations.items[i];
        Indices members = find_bare_members(shader, block);
        for (int j = 0; j < members.count && is_bound_block(shader, block); j++) {
            Token name = *token_at(shader, members.items[j]);
            const Token *owner = table_get_token(&owners, &name);
            if (owner && !tokens_equal(owner, token_at(shader, block->type)))
                rename_variable(shader, name, with_stage(shader, &name));
        }
    }
}

/* ---- Push constants ---- */

/* Appends each member that `known` lacks, without its layout, as `opening` and its declaration. */
static void append_members(const Shader *shader, const Declaration *block, const char *opening,
                           Table *known, Text *text)
{
    int close = skip_brackets(shader, block->type + 1) - 1;
    for (int index = block->type + 2; index < close;) {
        Declaration member = read_declaration(shader, index);
        for (int i = 0; i < member.declarators.count; i++) {
            Declarator declarator = member.declarators.items[i];
            const Token *name = token_at(shader, declarator.name);
            if (table_get_token(known, name))
                continue;
            table_set_token(known, name, name);
            int precision = find_qualifier(shader, &member, "lowp mediump highp");
            text_printf(
                text, "\n%s%s%s%s;", opening,
                precision < 0 ? "" : text_of(shader, precision, precision + 1),
                text_of(shader, member.type, member.type_end),
                print_tokens(shader->arena, &shader->tokens, declarator.name, declarator.end));
        }
        index = member.end;
    }
}

/* Each stage may declare only its own part of the block, and GL wants one struct in all. */
static const char *declare_pushed(const Pipeline *pipeline, const Shader *shader,
                                  const Declaration *block)
{
    Text text = {.arena = shader->arena};
    Table known = {.arena = shader->arena};
    if (block->declarators.count == 0) {
        append_members(shader, block, "uniform ", &known, &text);
        return text_string(&text);
    }
    const Token *instance = declared_name(shader, block);
    text_printf(&text, "struct oitc_Pushed%.*s {", instance->size, instance->text);
    for (int i = 0; i < pipeline->count; i++) {
        const Shader *stage = pipeline->shaders[i];
        const Declaration *part = table_get_token(&stage->globals, instance);
        if (part && is_push_block(stage, part))
            append_members(stage, part, "", &known, &text);
    }
    text_printf(&text, "\n};\nuniform oitc_Pushed%.*s %.*s;", instance->size, instance->text,
                instance->size, instance->text);
    return text_string(&text);
}

/* ---- The rest ---- */

static bool take_set(Shader *shader, const Declaration *declaration, Tokens *edited)
{
    int word = find_layout_word(shader, declaration, "set");
    if (word < 0)
        return true;
    long number = layout_number(shader, declaration, "set");
    if (number < 0 || number > INT_MAX)
        return report_error(shader->session, token_at(shader, word)->place,
                            "write the set as a number, or as a constant that is one");
    const int *set = arena_copy(shader->arena, &(int){(int)number}, sizeof *set);
    if (declaration->kind == DECLARATION_BLOCK)
        table_set_token(&shader->sets, token_at(shader, declaration->type), set);
    for (int i = 0; i < declaration->declarators.count; i++)
        table_set_token(&shader->sets, token_at(shader, declaration->declarators.items[i].name),
                        set);
    erase_layout_word(shader, edited, word);
    return true;
}

static void replace_built_ins(const Shader *shader, Tokens *edited)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        const Token *token = token_at(shader, i);
        if (token_is(token, "gl_VertexIndex"))
            replace_token(&edited->items[i], "gl_VertexID");
        else if (token_is(token, "gl_InstanceIndex"))
            replace_token(&edited->items[i], "gl_InstanceID");
    }
}

/* Vulkan's layouts, where a block states none. */
static void state_default_layouts(Shader *shader)
{
    bool has_block[] = {[STORAGE_UNIFORM] = false, [STORAGE_BUFFER] = false, [STORAGE_OUT] = false};
    for (int i = 0; i < shader->declarations.count; i++)
        has_block[shader->declarations.items[i].storage] |=
            shader->declarations.items[i].kind == DECLARATION_BLOCK;
    if (has_block[STORAGE_UNIFORM])
        prepend_generated(shader, "layout(std140) uniform;");
    if (has_block[STORAGE_BUFFER])
        prepend_generated(shader, "layout(std430) buffer;");
}

static bool edit_declarations(const Pipeline *pipeline, Shader *shader, Tokens *edited)
{
    for (int i = 0; i < shader->declarations.count; i++) {
        const Declaration *declaration = &shader->declarations.items[i];
        int constant_id = find_layout_word(shader, declaration, "constant_id");
        if (constant_id >= 0)
            erase_layout_word(shader, edited, constant_id);
        if (!take_set(shader, declaration, edited))
            return false;
        if (is_push_block(shader, declaration)) {
            erase_tokens(edited, declaration->begin, declaration->end);
            replace_token(&edited->items[declaration->begin],
                          declare_pushed(pipeline, shader, declaration));
        }
    }
    return true;
}

/* Hints such as `[[unroll]]`, which no GL driver reads. */
static void erase_attributes(Shader *shader)
{
    for (int i = 0; i + 1 < shader->tokens.count; i++)
        if (token_is(token_at(shader, i), "[") && token_is(token_at(shader, i + 1), "["))
            erase_tokens(&shader->tokens, i, skip_brackets(shader, i));
    drop_erased_tokens(shader);
}

static bool rewrite_stages(const Pipeline *pipeline)
{
    Tokens edited[STAGE_COUNT] = {0};
    for (int i = 0; i < pipeline->count; i++) {
        Shader *shader = pipeline->shaders[i];
        copy_tokens(shader, &edited[i], 0, shader->tokens.count);
        replace_built_ins(shader, &edited[i]);
        if (!check_expressible(shader) || !edit_declarations(pipeline, shader, &edited[i]))
            return false;
    }
    for (int i = 0; i < pipeline->count; i++) {
        Shader *shader = pipeline->shaders[i];
        shader->is_vulkan = true;
        adopt_edits(shader, edited[i]);
        state_default_layouts(shader);
        if (!shader_combine_samplers(shader))
            return false;
    }
    return true;
}

bool pipeline_leave_vulkan(const Pipeline *pipeline)
{
    bool is_vulkan = false;
    for (int i = 0; i < pipeline->count; i++) {
        Shader *shader = pipeline->shaders[i];
        if (!language_has(shader->written_in, FEATURE_VULKAN))
            continue;
        erase_attributes(shader);
        is_vulkan |= is_written_for_vulkan(shader);
        for (int earlier = 0; earlier < i; earlier++) {
            part_namesakes(pipeline->shaders[earlier], shader);
            part_bare_members(pipeline->shaders[earlier], shader);
        }
    }
    return !is_vulkan || rewrite_stages(pipeline);
}

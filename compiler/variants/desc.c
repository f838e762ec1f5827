/* Builds the oit_material_desc that NAME.h spells out. */
#include "variants/variants.h"

#include <string.h>

static const oit_texture *describe_texture(Arena *arena, const Texture *texture)
{
    const char **files = NULL;
    if (texture->frames.count)
        files = ARENA_ARRAY(arena, const char *, (size_t)texture->frames.count);
    for (int i = 0; i < texture->frames.count; i++)
        files[i] = texture->frames.items[i].name;
    oit_texture *described = ARENA_NEW(arena, oit_texture);
    *described = (oit_texture){.files = files,
                               .file_count = texture->frames.count,
                               .min_filter = texture->min_filter,
                               .mag_filter = texture->mag_filter,
                               .wrap_s = texture->wrap_s,
                               .wrap_t = texture->wrap_t,
                               .srgb = texture->srgb,
                               .ramp = texture->ramp};
    memcpy(described->region, texture->region, sizeof described->region);
    return described;
}

static void append_defaults(Text *defaults, const Parameter *parameter, Scalar scalar)
{
    for (int i = 0; i < parameter->values.count; i++) {
        union {
            float real;
            uint32_t bits;
        } component = {(float)parameter->values.items[i]};
        if (scalar != SCALAR_FLOAT)
            component.bits = (uint32_t)(int64_t)parameter->values.items[i];
        text_append_bytes(defaults, (const char *)&component, sizeof component);
    }
}

static void describe_uniforms(Arena *arena, Compiled *compiled)
{
    const Variables *variables = &compiled->layout.uniforms;
    oit_uniform *uniforms = ARENA_ARRAY(arena, oit_uniform, (size_t)variables->count);
    Text defaults = {.arena = arena};
    for (int slot = 0; slot < variables->count; slot++) {
        const Variable *variable = &variables->items[slot];
        const Parameter *parameter = compiled->parameters[slot];
        oit_uniform *uniform = &uniforms[slot];
        *uniform = (oit_uniform){
            variable->name, variable->type->gl_type, variable->count, .offset = -1,
            .unit = variable->type->scalar == SCALAR_SAMPLER ? variable->binding : -1};
        if (!parameter)
            continue;
        uniform->fixed = parameter->fixed;
        uniform->bounded = parameter->bounded;
        uniform->min = parameter->min;
        uniform->max = parameter->max;
        if (parameter->is_texture)
            uniform->texture = describe_texture(arena, &parameter->texture);
        else
            uniform->offset = (int)defaults.size;
        append_defaults(&defaults, parameter, variable->type->scalar);
    }
    compiled->desc->uniforms = variables->count ? uniforms : NULL;
    compiled->desc->uniform_count = variables->count;
    compiled->desc->defaults = defaults.data;
    compiled->desc->parameter_size = defaults.size;
}

static const oit_binding *describe_blocks(Arena *arena, const Blocks *blocks, int *count)
{
    ARRAY(oit_binding) bindings = {0};
    for (int i = 0; i < blocks->count; i++)
        ARRAY_PUSH(arena, bindings, (oit_binding){blocks->items[i].name, blocks->items[i].binding});
    *count = bindings.count;
    return bindings.items;
}

static void describe_bindings(Arena *arena, const Layout *layout, oit_material_desc *desc)
{
    ARRAY(oit_binding) attributes = {0}, images = {0};
    for (int i = 0; i < layout->attributes.count; i++)
        ARRAY_PUSH(
            arena, attributes,
            (oit_binding){layout->attributes.items[i].name, layout->attributes.items[i].location});
    for (int i = 0; i < layout->uniforms.count; i++) {
        const Variable *uniform = &layout->uniforms.items[i];
        if (uniform->type->scalar == SCALAR_IMAGE || uniform->type->scalar == SCALAR_COUNTER)
            ARRAY_PUSH(arena, images, (oit_binding){uniform->name, uniform->binding});
    }
    desc->attributes = attributes.items;
    desc->attribute_count = attributes.count;
    desc->images = images.items;
    desc->image_count = images.count;
    desc->blocks = describe_blocks(arena, &layout->blocks, &desc->block_count);
    desc->storage_blocks =
        describe_blocks(arena, &layout->storage_blocks, &desc->storage_block_count);
}

typedef ARRAY(oit_rename) Renames;

static void note_rename(Arena *arena, Renames *renames, const char *name, const char *glsl_name)
{
    if (!string_equals(name, glsl_name))
        ARRAY_PUSH(arena, *renames, (oit_rename){name, glsl_name});
}

static void describe_renames(Arena *arena, const Layout *layout, oit_material_desc *desc)
{
    Renames renames = {0};
    const Variables *lists[] = {&layout->uniforms, &layout->attributes};
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int i = 0; i < lists[list]->count; i++)
            note_rename(arena, &renames, lists[list]->items[i].name,
                        lists[list]->items[i].glsl_name);
    const Blocks *blocks[] = {&layout->blocks, &layout->storage_blocks};
    for (int list = 0; list < COUNT_OF(blocks); list++)
        for (int i = 0; i < blocks[list]->count; i++)
            note_rename(arena, &renames, blocks[list]->items[i].name,
                        blocks[list]->items[i].glsl_name);
    desc->renames = renames.items;
    desc->rename_count = renames.count;
}

static void define_if(Text *head, bool applies, const char *name)
{
    if (applies)
        text_printf(head, "#define OIT_%s\n", name);
}

static void define_further_outputs(Text *head, const FurtherOutputs *outputs)
{
    if (outputs->count == 0)
        return;
    text_append(head, "#define OIT_FURTHER_OUTPUTS(EACH)");
    for (int i = 0; i < outputs->count; i++) {
        const FurtherOutput *output = &outputs->items[i];
        const char *global = string_format(head->arena, FURTHER_OUTPUT "%d", output->location);
        text_printf(head, " EACH(%d, %s, %s, oit_further%d, %s)", output->location,
                    output->type->name, global, output->location,
                    output->type->scalar == SCALAR_FLOAT
                        ? as_colour(head->arena, global, output->type)
                        : "vec4(0.0)");
    }
    text_append_character(head, '\n');
}

static void define_binding(Text *head, const char *body, const char *glsl_name, int binding)
{
    const char *macro = binding_macro(head->arena, glsl_name);
    const char *subscript = strchr(glsl_name, '[');
    bool is_first = !subscript || !strpbrk(subscript, "123456789");
    if (is_first && strstr(body, macro))
        text_printf(head, "#define %s %d\n", macro, binding);
}

static void define_bindings(Text *head, const char *body, const Layout *layout)
{
    for (int i = 0; i < layout->storage_blocks.count; i++)
        define_binding(head, body, layout->storage_blocks.items[i].glsl_name,
                       layout->storage_blocks.items[i].binding);
    for (int i = 0; i < layout->uniforms.count; i++)
        if (layout->uniforms.items[i].type->scalar == SCALAR_IMAGE)
            define_binding(head, body, layout->uniforms.items[i].glsl_name,
                           layout->uniforms.items[i].binding);
}

static void append_fragment_switches(Text *head, const Material *material, const Program *program,
                                     const oit_shaders *shaders)
{
    oit_class drawn_as = shaders->material_class;
    bool premultiplied = material->blending == BLENDING_PREMULTIPLIED;
    float cutoff = drawn_as == OIT_CLASS_PREPASS ? material->solid_alpha : shaders->cutoff;
    text_printf(head, "#define OIT_OUTPUT %s\n",
                program->texts[shaders->target][STAGE_FRAGMENT].colour);
    define_if(head, language_has(target_language(shaders->target), FEATURE_IN_OUT),
              "TARGET oitc_target");
    if (cutoff > 0)
        text_printf(head, "#define OIT_CUTOFF %s\n", float_literal(head->arena, cutoff));
    define_if(head, premultiplied, "PREMULTIPLIED");
    oit_layer_form form;
    if (material_layer_form(material, &form) && drawn_as > OIT_CLASS_PREPASS)
        text_append(head, form.switches);
    define_if(head, material->blending == BLENDING_ADDITIVE || drawn_as == OIT_CLASS_ADDITIVE,
              "ADDITIVE");
    define_if(head, drawn_as == OIT_CLASS_CUTOUT, "CUTOUT");
    define_if(head, program->writes_depth, "WRITES_DEPTH");
    define_if(head, !program->takes_derivatives, "NO_DERIVATIVES");
    define_if(head, material->separator, "SEPARATOR");
    define_further_outputs(head, &program->further_outputs);
    define_if(head, program->has_through_output, "THROUGH " THROUGH_OUTPUT);
    define_if(head, program->reads_distances, "READS_DISTANCES");
}

static oit_stage describe_stage(Arena *arena, const Compiled *compiled, const oit_shaders *shaders,
                                Stage stage)
{
    const Program *program = &compiled->programs[shaders->options];
    const StageText *text = &program->texts[shaders->target][stage];
    if (!text->body)
        return (oit_stage){0};
    Text head = {.arena = arena};
    text_append(&head, oit_target_versions[shaders->target]);
    text_append(&head, text->directives);
    define_bindings(&head, text->body, &compiled->layout);
    define_if(&head, program->has_side_effects, "HAS_EFFECTS");
    if (stage == STAGE_FRAGMENT)
        append_fragment_switches(&head, &compiled->material, program, shaders);
    else if (stage == program->last_geometric_stage)
        define_if(&head, program->writes_point_size, "WRITES_POINT_SIZE");
    const char *body[] = {text->bindable_body, NULL};
    return (oit_stage){head.data, arena_copy(arena, body, sizeof body)};
}

const oit_stage *stage_of(const oit_shaders *shaders, Stage stage)
{
    const oit_stage *stages[STAGE_COUNT] = {&shaders->vertex, &shaders->fragment,
                                            &shaders->tess_control, &shaders->tess_evaluation,
                                            &shaders->geometry};
    return stages[stage];
}

static void describe_program(Arena *arena, const Compiled *compiled, oit_shaders *shaders)
{
    const Program *program = &compiled->programs[shaders->options];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        *(oit_stage *)stage_of(shaders, stage) = describe_stage(arena, compiled, shaders, stage);
    for (int i = 0; i < program->further_outputs.count; i++)
        shaders->further_outputs |= 1u << program->further_outputs.items[i].location;
    shaders->has_effects = program->has_side_effects;
}

/* Whether the passes that read no colour depend on nothing but the vertex stage and the alpha. */
static bool is_told_by_alpha(const Compiled *compiled, const oit_shaders *shaders)
{
    const Material *material = &compiled->material;
    const Program *program = &compiled->programs[shaders->options];
    bool is_grey = material->blending <= BLENDING_PREMULTIPLIED && !material->separator &&
                   !program->has_through_output;
    const char *body = program->texts[shaders->target][STAGE_FRAGMENT].body;
    return is_grey && !strstr(body, "gl_SampleMask") && !program->writes_depth &&
           !program->reads_distances && !shaders->further_outputs && !shaders->has_effects &&
           !shaders->geometry.head && !shaders->tess_evaluation.head;
}

static void describe_shaders(Session *session, Compiled *compiled)
{
    ARRAY(oit_shaders) list = {0};
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        for (int i = 0; session_targets(session) >> target & 1 && i < compiled->combination_count;
             i++) {
            const Classification *verdict = &compiled->classifications[i];
            oit_shaders shaders = {.target = target,
                                   .options = (unsigned)i,
                                   .material_class = verdict->material_class,
                                   .cutoff = verdict->cutoff,
                                   .dynamic = verdict->dynamic};
            memcpy(shaders.class_by_texels, verdict->class_by_texels,
                   sizeof shaders.class_by_texels);
            describe_program(session->arena, compiled, &shaders);
            if (is_told_by_alpha(compiled, &shaders))
                shaders.alpha_key = verdict->alpha_key;
            ARRAY_PUSH(session->arena, list, shaders);
        }
    }
    compiled->desc->shaders = list.items;
    compiled->desc->shader_count = list.count;
}

static void match_parameters(Arena *arena, Compiled *compiled)
{
    const Material *material = &compiled->material;
    const Variables *uniforms = &compiled->layout.uniforms;
    Table by_name = {.arena = arena};
    for (int i = 0; i < material->parameters.count; i++)
        table_set(&by_name, material->parameters.items[i].name, &material->parameters.items[i]);
    compiled->parameters = ARENA_ARRAY(arena, const Parameter *, (size_t)uniforms->count);
    for (int slot = 0; slot < uniforms->count; slot++)
        compiled->parameters[slot] = table_get(&by_name, uniforms->items[slot].name);
}

static unsigned traits_of(const Compiled *compiled)
{
    oit_layer_form form;
    unsigned traits = material_layer_form(&compiled->material, &form) ? form.traits : 0;
    for (int i = 0; i < compiled->combination_count; i++) {
        traits |= compiled->programs[i].reads_distances ? OIT_TRAIT_READS_DISTANCES : 0;
        traits |= compiled->programs[i].picks_viewport ? OIT_TRAIT_PICKS_VIEWPORT : 0;
    }
    return traits;
}

void build_desc(Session *session, Compiled *compiled)
{
    const Material *material = &compiled->material;
    compiled->desc = ARENA_NEW(session->arena, oit_material_desc);
    *compiled->desc = (oit_material_desc){.version = OIT_VERSION,
                                          .name = material->name,
                                          .options = material->options.items,
                                          .option_count = material->options.count,
                                          .blend = material_blend(material),
                                          .solid_alpha = material->solid_alpha,
                                          .double_sided = material->double_sided,
                                          .separator = material->separator,
                                          .drawn_after = !material->oit,
                                          .order = material->order,
                                          .alpha_to_coverage = material->alpha_to_coverage,
                                          .traits = traits_of(compiled)};
    match_parameters(session->arena, compiled);
    describe_uniforms(session->arena, compiled);
    describe_bindings(session->arena, &compiled->layout, compiled->desc);
    describe_renames(session->arena, &compiled->layout, compiled->desc);
    describe_shaders(session, compiled);
}

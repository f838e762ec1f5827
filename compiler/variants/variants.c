#include "variants/variants.h"

#include "variants/technique_set.h"

#include <string.h>

typedef struct Builder {
    Arena *arena;
    Compiled *compiled;
    Table distinct; /* the first copy of each head and body, by its text */
    Table names;    /* of files, by what they are joined from */
    unsigned techniques;
    oit_catalog catalog;
} Builder;

Strings option_names(Arena *arena, const Material *material, unsigned options)
{
    Strings names = {0};
    for (int i = 0; i < material->options.count; i++)
        if (options >> i & 1)
            ARRAY_PUSH(arena, names, material->options.items[i]);
    return names;
}

static const char *first_copy(Builder *builder, const char *text)
{
    const char *first = table_get(&builder->distinct, text);
    if (!first)
        table_set(&builder->distinct, text, text);
    return first ? first : text;
}

/* A vertex shader has no encoder. */
static oitc_bytes join(Arena *arena, const char *head, const char *body,
                       const oit_program_row *encoder)
{
    const oit_wrapper *wrapper = &oit_wrappers[encoder ? OIT_WRAP_FRAGMENT : OIT_WRAP_VERTEX];
    const char *pieces[OIT_MOST_PARTS + 3] = {head};
    int count = 1 + oit_list_prefix(wrapper, encoder, pieces + 1);
    pieces[count++] = body;
    pieces[count++] = wrapper->suffix;
    size_t sizes[COUNT_OF(pieces)], total = 0;
    for (int i = 0; i < count; i++)
        total += sizes[i] = strlen(pieces[i]);
    char *text = arena_allocate(arena, total + 1), *end = text;
    for (int i = 0; i < count; end += sizes[i++])
        memcpy(end, pieces[i], sizes[i]);
    return (oitc_bytes){text, total};
}

/* glass.es300.vert, glass.es300.blend.frag, and with options glass.es300.5.blend.frag. */
static const char *file_name(Builder *builder, const Variant *variant, Stage stage)
{
    Text name = {.arena = builder->arena};
    text_printf(&name, "%s.%s", builder->compiled->material.name,
                target_names[variant->shaders->target]);
    if (variant->shaders->options)
        text_printf(&name, ".%u", variant->shaders->options);
    if (stage == STAGE_FRAGMENT)
        text_printf(&name, ".%s", variant->encoder->name);
    text_append(&name, stage == STAGE_FRAGMENT ? ".frag" : ".vert");
    return name.data;
}

static const char *add_file(Builder *builder, const Variant *variant, Stage stage, const char *head,
                            const char *body)
{
    const void *key[] = {head, body, stage == STAGE_FRAGMENT ? variant->encoder : NULL};
    const char *name = table_get_bytes(&builder->names, (const char *)key, sizeof key);
    if (name)
        return name;
    name = file_name(builder, variant, stage);
    table_set_bytes(&builder->names, arena_copy(builder->arena, key, sizeof key), sizeof key, name);
    const oit_program_row *encoder = stage == STAGE_FRAGMENT ? variant->encoder : NULL;
    ARRAY_PUSH(builder->arena, builder->compiled->files,
               (oitc_file){name, join(builder->arena, head, body, encoder)});
    return name;
}

static void add_variants(Builder *builder, const oit_shaders *shaders)
{
    const StageText *texts = builder->compiled->programs[shaders->options].texts[shaders->target];
    const char *heads[STAGE_COUNT] = {first_copy(builder, shaders->vertex.head),
                                      first_copy(builder, shaders->fragment.head)};
    const char *bodies[STAGE_COUNT] = {first_copy(builder, texts[STAGE_VERTEX].body),
                                       first_copy(builder, texts[STAGE_FRAGMENT].body)};
    unsigned encoders =
        encoders_for(&builder->catalog, builder->techniques, oit_classes_of(shaders),
                     builder->compiled->material.separator);
    for (int i = 0; i < builder->catalog.count; i++) {
        const oit_program_row *encoder = builder->catalog.programs[i];
        if (!(encoders & OIT_BIT(i)) || (shaders->target == OIT_TARGET_ES100 && !encoder->es100))
            continue;
        Variant variant = {.shaders = shaders, .encoder = encoder};
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            variant.files[stage] = add_file(builder, &variant, stage, heads[stage], bodies[stage]);
        ARRAY_PUSH(builder->arena, builder->compiled->variants, variant);
    }
}

void build_variants(Session *session, Compiled *compiled)
{
    Builder builder = {.arena = session->arena,
                       .compiled = compiled,
                       .distinct = {.arena = session->arena},
                       .names = {.arena = session->arena},
                       .techniques = whole_technique_set(session->desc->techniques)};
    oit_fill_catalog(&builder.catalog);
    for (int i = 0; i < compiled->desc->shader_count; i++)
        add_variants(&builder, &compiled->desc->shaders[i]);
}

#include "variants/variants.h"

#include "emit/mark.h"
#include "variants/pruning.h"
#include "variants/technique_set.h"

#include <string.h>

typedef struct Builder {
    Arena *arena;
    Session *session;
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

static const oit_wrapper *wrapper_of(const oit_program_row *encoder)
{
    return &oit_wrappers[encoder ? OIT_WRAP_FRAGMENT : OIT_WRAP_VERTEX];
}

/* All that comes before the user's code. The mark follows #version, which must be the first line.
 */
static const char *find_prefix(Session *session, const char *head, const oit_program_row *encoder)
{
    Text key = {.arena = session->arena};
    text_append(&key, head);
    text_append(&key, encoder ? encoder->name : "");
    const char *known = table_get(&session->variant_prefixes, key.data);
    if (known)
        return known;
    Text text = {.arena = &session->scratch};
    Pruner pruner = pruner_start(text.arena, &text);
    size_t version_size = strcspn(head, "\n") + 1;
    append_pruned(&pruner, string_copy(text.arena, head, version_size));
    text_append(&text, "// " MARK "\n");
    const char *parts[1 + OIT_MOST_PARTS] = {head + version_size};
    int count = 1 + oit_list_prefix(wrapper_of(encoder), encoder, parts + 1);
    for (int i = 0; i < count; i++)
        append_pruned(&pruner, parts[i]);
    const char *prefix = string_copy(session->arena, text.data, text.size);
    table_set(&session->variant_prefixes, key.data, prefix);
    arena_free(&session->scratch);
    return prefix;
}

/* Only a fragment shader has an encoder. */
static oitc_bytes join(Session *session, const char *head, const char *body,
                       const oit_program_row *encoder)
{
    const char *pieces[] = {find_prefix(session, head, encoder), body, wrapper_of(encoder)->suffix};
    size_t sizes[COUNT_OF(pieces)], total = 0;
    for (int i = 0; i < COUNT_OF(pieces); i++)
        total += sizes[i] = strlen(pieces[i]);
    char *text = arena_reserve(session->arena, total + 1), *end = text;
    for (int i = 0; i < COUNT_OF(pieces); end += sizes[i++])
        memcpy(end, pieces[i], sizes[i]);
    *end = '\0';
    return (oitc_bytes){text, total};
}

static void append_name_part(Text *name, const char *part)
{
    text_append_character(name, '.');
    text_append(name, part);
}

/* glass.es300.vert, glass.es300.blend.frag, and with options glass.es300.5.blend.frag. */
static const char *file_name(Builder *builder, const Variant *variant, Stage stage)
{
    static const char *const extensions[STAGE_COUNT] = {".vert", ".frag", ".tesc", ".tese",
                                                        ".geom"};
    Text name = {.arena = builder->arena};
    text_append(&name, builder->compiled->material.name);
    append_name_part(&name, target_names[variant->shaders->target]);
    if (variant->shaders->options)
        append_name_part(&name, digits_of(variant->shaders->options).text);
    if (stage == STAGE_FRAGMENT)
        append_name_part(&name, variant->encoder->name);
    text_append(&name, extensions[stage]);
    return name.data;
}

static const char *add_file(Builder *builder, const Variant *variant, Stage stage, const char *head,
                            const char *body)
{
    const oit_program_row *encoder = stage == STAGE_FRAGMENT ? variant->encoder : NULL;
    const void *key[] = {head, body, encoder};
    const char *name = table_get_bytes(&builder->names, (const char *)key, sizeof key);
    if (name)
        return name;
    name = file_name(builder, variant, stage);
    table_set_bytes(&builder->names, arena_copy(builder->arena, key, sizeof key), sizeof key, name);
    ARRAY_PUSH(builder->arena, builder->compiled->files,
               (oitc_file){name, join(builder->session, head, body, encoder)});
    return name;
}

/* With the switches that the runtime adds, which tell the vertex wrapper where it stands. */
static const char *whole_head(Arena *arena, const Program *program, const char *head, Stage stage)
{
    if (stage == STAGE_FRAGMENT || program->last_geometric_stage == STAGE_VERTEX)
        return head;
    return string_format(arena, "%s%s%s%s", head,
                         stage == program->last_geometric_stage ? "" : "#define OIT_NOT_LAST\n",
                         stage == STAGE_TESS_CONTROL ? "#define OIT_TESS_CONTROL\n" : "",
                         stage == STAGE_GEOMETRY ? "#define OIT_GEOMETRY\n" : "");
}

static void add_variants(Builder *builder, const oit_shaders *shaders)
{
    const Program *program = &builder->compiled->programs[shaders->options];
    const char *heads[STAGE_COUNT] = {0}, *bodies[STAGE_COUNT] = {0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const char *head = stage_of(shaders, stage)->head;
        if (!head)
            continue;
        heads[stage] = first_copy(builder, whole_head(builder->arena, program, head, stage));
        bodies[stage] = first_copy(builder, program->texts[shaders->target][stage].body);
    }
    oit_programs encoders =
        encoders_for(&builder->catalog, builder->techniques, oit_classes_of(shaders),
                     builder->compiled->material.separator);
    for (int i = 0; i < builder->catalog.count; i++) {
        const oit_program_row *encoder = builder->catalog.programs[i];
        if (!(encoders & OIT_PROGRAM_BIT(i)) ||
            (shaders->target == OIT_TARGET_ES100 && !encoder->es100))
            continue;
        Variant variant = {.shaders = shaders, .encoder = encoder};
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (bodies[stage])
                variant.files[stage] =
                    add_file(builder, &variant, stage, heads[stage], bodies[stage]);
        ARRAY_PUSH(builder->arena, builder->compiled->variants, variant);
    }
}

void build_variants(Session *session, Compiled *compiled)
{
    Builder builder = {.arena = session->arena,
                       .session = session,
                       .compiled = compiled,
                       .distinct = {.arena = session->arena},
                       .names = {.arena = session->arena},
                       .techniques = whole_technique_set(session->desc->techniques)};
    oit_fill_catalog(&builder.catalog);
    for (int i = 0; i < compiled->desc->shader_count; i++)
        add_variants(&builder, &compiled->desc->shaders[i]);
}

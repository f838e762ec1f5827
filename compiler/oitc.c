/* The pipeline: read, compile each combination of options, classify, emit. */
#include "base/limits.h"
#include "emit/emit.h"
#include "glsl/foreign.h"
#include "gltf/gltf.h"
#include "system/threads.h"

#include <stdlib.h>

typedef struct Owner {
    oitc_result result; /* first, so that a result leads back here */
    Arena arena;
    oitc_desc desc;
    Session session;
    bool is_finished;
} Owner;

static const oitc_diagnostic out_of_memory_diagnostic = {
    OITC_ERROR, "oitc", 0, 0, "out of memory", "oitc: error: out of memory\n"};
static const oitc_result out_of_memory = {.diagnostics = &out_of_memory_diagnostic,
                                          .diagnostic_count = 1};

static void note_options(Session *session, const Material *material, unsigned options)
{
    Strings names = option_names(session->arena, material, options);
    Text list = {.arena = session->arena};
    for (int i = 0; i < names.count; i++)
        text_printf(&list, "%s%s", i ? " and " : "", names.items[i]);
    if (options)
        report(session, OITC_NOTE, material->key_places[KEY_OPTIONS], "with %s defined",
               text_string(&list));
}

static bool compile_programs(Session *session, Material *material, Program *programs)
{
    int count = 1 << material->options.count;
    long tokens = 0;
    for (int i = 0; i < count; i++) {
        if (!(material->can_fade ? gltf_compile_program(session, material, (unsigned)i, programs)
                                 : program_compile(session, material, (unsigned)i, &programs[i]))) {
            note_options(session, material, (unsigned)i);
            return false;
        }
        /* The first combination stands for the rest, so that the refusal comes early. */
        tokens += programs[i].token_count;
        if (tokens + (long)(count - i - 1) * programs[0].token_count > LIMIT_MATERIAL_TOKENS)
            return report_error(
                session, material->key_places[KEY_OPTIONS],
                "the %d combinations of options add up to more than the limit of %d tokens", count,
                LIMIT_MATERIAL_TOKENS);
    }
    Layout layout;
    return merge_layout(session, programs, count, &layout) &&
           check_parameters(session, material, programs, count, &layout);
}

/* After the rules, which know a material by the name that its author gave it. */
static const char *output_name(Session *session, const Material *material, Table *names)
{
    const oitc_desc *desc = session->desc;
    const char *name = choose_output_name(session, material, names);
    return desc->rename ? material_safe_name(session->arena, desc->rename(desc->user, name)) : name;
}

static void add_file(Arena *arena, Compiled *compiled, const char *extension, oitc_bytes bytes)
{
    ARRAY_PUSH(
        arena, compiled->files,
        (oitc_file){string_format(arena, "%s%s", compiled->material.name, extension), bytes});
}

static oitc_material publish(Arena *arena, const Compiled *compiled)
{
    ARRAY(oitc_image) images = {0};
    for (int slot = 0; slot < compiled->desc->uniform_count; slot++) {
        const Parameter *parameter = compiled->parameters[slot];
        const Frame *frame = parameter ? parameter->texture.frames.items : NULL;
        if (frame && parameter->texture.frames.count)
            ARRAY_PUSH(arena, images, (oitc_image){slot, frame->path, frame->bytes});
    }
    const Classification *verdict = &compiled->classifications[0];
    return (oitc_material){.name = compiled->material.name,
                           .class_name = class_names[verdict->material_class],
                           .reasons = verdict->reasons.items,
                           .reason_count = verdict->reasons.count,
                           .files = compiled->files.items,
                           .file_count = compiled->files.count,
                           .desc = compiled->desc,
                           .images = images.items,
                           .image_count = images.count,
                           .stock_vertex = !compiled->material.vertex.path};
}

static bool compile_material(Session *session, const Material *material, Table *names,
                             oitc_material *published)
{
    Arena *arena = session->arena;
    int count = 1 << material->options.count;
    Compiled compiled = {.material = *material,
                         .combination_count = count,
                         .programs = ARENA_ARRAY(arena, Program, (size_t)count),
                         .classifications = ARENA_ARRAY(arena, Classification, (size_t)count)};
    if (!compile_programs(session, &compiled.material, compiled.programs) ||
        !classify(session, &compiled.material, compiled.programs, compile_programs,
                  compiled.classifications) ||
        !merge_layout(session, compiled.programs, count, &compiled.layout))
        return false;
    compiled.material.name = output_name(session, &compiled.material, names);
    session_progress(session);
    build_desc(session, &compiled);
    build_variants(session, &compiled);
    /* The manifest comes last, so that a caller who writes in order never names a missing file. */
    add_file(arena, &compiled, ".h", emit_header(session, &compiled));
    add_file(arena, &compiled, ".json", emit_manifest(session, &compiled, material->name));
    *published = publish(arena, &compiled);
    return true;
}

static bool read_materials(Session *session, Materials *materials)
{
    const oitc_desc *desc = session->desc;
    if (!desc->path)
        return report_error(session, (Place){0}, "oitc_desc.path is not set");
    if (desc->targets >> OIT_TARGET_COUNT)
        return report_error(session, (Place){0}, "oitc_desc.targets has a bit that is no target");
    const char *path = desc->path;
    if (path_is_model(path))
        return gltf_read(session, path, materials);
    Material material;
    if (!material_read(session, path, &material))
        return false;
    ARRAY_PUSH(session->arena, *materials, material);
    return true;
}

static oitc_result compile_file(Session *session)
{
    Materials materials = {0};
    ARRAY(oitc_material) published = {0};
    Table names = {.arena = session->arena};
    bool is_read = read_materials(session, &materials) && session->fatal_warning_count == 0;
    for (int i = 0; is_read && i < materials.count; i++) {
        oitc_material material;
        int warnings_before = session->fatal_warning_count;
        if (compile_material(session, &materials.items[i], &names, &material) &&
            session->fatal_warning_count == warnings_before)
            ARRAY_PUSH(session->arena, published, material);
    }
    explain_foreign_language(session);
    return (oitc_result){.ok = is_read && published.count == materials.count &&
                               session->error_count == 0,
                         .materials = published.items,
                         .material_count = published.count,
                         .diagnostics = session->diagnostics.items,
                         .diagnostic_count = session->diagnostics.count,
                         .dependencies = session->dependencies.items,
                         .dependency_count = session->dependencies.count};
}

static const char *const *paths_from_user(Arena *arena, const char *const *paths, int count)
{
    Strings copies = {0};
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(arena, copies, path_from_user(arena, paths[i]));
    return copies.items;
}

static void compile_within_memory(void *user)
{
    Owner *owner = user;
    Arena *arena = &owner->arena;
    oitc_desc *desc = &owner->desc;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return;
    arena->on_exhausted = &exhausted;
    desc->path = desc->path ? path_from_user(arena, desc->path) : NULL;
    desc->include_folders =
        paths_from_user(arena, desc->include_folders, desc->include_folder_count);
    desc->rule_files = paths_from_user(arena, desc->rule_files, desc->rule_file_count);
    owner->session = session_start(arena, desc);
    owner->session.memo = cache_memo(desc->cache);
    owner->result = compile_file(&owner->session);
    arena->on_exhausted = owner->session.scratch.on_exhausted = NULL;
    owner->is_finished = true;
}

oitc_result *oitc_compile(const oitc_desc *desc)
{
    Owner *owner = calloc(1, sizeof *owner);
    if (!owner)
        return (oitc_result *)&out_of_memory;
    /* Even one call has use for a cache: a model's materials share images and shaders. */
    oitc_cache *own_cache = desc->cache ? NULL : oitc_cache_create();
    owner->desc = *desc;
    owner->desc.cache = desc->cache ? desc->cache : own_cache;
    owner->desc.files_are_stable |= !desc->cache;
    /* An editor may have set a locale with a decimal comma. */
    if (owner->desc.cache)
        run_in_plain_locale(compile_within_memory, owner);
    if (own_cache)
        oitc_cache_destroy(own_cache);

    if (owner->is_finished)
        return &owner->result;
    oitc_free(&owner->result);
    return (oitc_result *)&out_of_memory;
}

void oitc_free(oitc_result *result)
{
    if (!result || result == &out_of_memory)
        return;
    Owner *owner = (Owner *)result;
    arena_free(&owner->session.scratch);
    arena_free(&owner->arena);
    free(owner);
}

const char *oitc_version(void)
{
    return OIT_VERSION;
}

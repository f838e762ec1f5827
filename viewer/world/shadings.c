#include "world/shadings.h"

#include "world/builtin.h"
#include "world/repaint.h"

#include <string.h>

/* A file that cannot be read is an error of the line that names it, and has no place of its own. */
static void pass_on(Session *session, const oitc_result *result, Place named_at)
{
    for (int i = 0; i < result->dependency_count; i++)
        if (!is_builtin(result->dependencies[i]))
            add_dependency(session, result->dependencies[i]);
    for (int i = 0; i < result->diagnostic_count; i++) {
        const oitc_diagnostic *diagnostic = &result->diagnostics[i];
        if (result->dependency_count == 0)
            report(session, diagnostic->severity, named_at, "%s", diagnostic->message);
        else
            ARRAY_PUSH(session->arena, session->diagnostics, *diagnostic);
    }
}

/* For the oldest target that can express the material, since most users ship that one. */
static oitc_result *compile_for_device(Arena *arena, oitc_desc desc, const char *rule,
                                       const oit_status *status)
{
    const oit_target targets[] = {status->target, OIT_TARGET_ES310, OIT_TARGET_ES320};
    oitc_result *result = NULL;
    for (int i = 0; i < COUNT_OF(targets) && (status->targets & 1u << targets[i]); i++) {
        oitc_free(result);
        desc.targets = 1u << targets[i];
        result = rule ? compile_with_rule(arena, desc, rule) : oitc_compile(&desc);
        if (!result || result->ok)
            break;
    }
    return result;
}

/* A desktop shader's errors name an ES target, which the user never chose. */
static void note_if_for_desktop(Session *session, oitc_desc desc, Place named_at)
{
    desc.targets = 1u << OIT_TARGET_GL450;
    oitc_result *result = oitc_compile(&desc);
    if (result && result->ok)
        report(session, OITC_NOTE, named_at,
               "'%s' compiles for desktop OpenGL, but the viewer draws with OpenGL ES", desc.path);
    oitc_free(result);
}

const oitc_result *surfaces_compile(Surfaces *surfaces, const char *path, const char *rule,
                                    Place named_at)
{
    Session *session = surfaces->session;
    if (surfaces->as_declared)
        rule = string_format(session->arena,
                             "%s rule('the reference', function() return {asDeclared = true} end)",
                             rule ? rule : "");
    const char *key = rule ? string_format(session->arena, "%s\n%s", path, rule) : path;
    oitc_result *result = table_get(&surfaces->results_by_path, key);
    if (result)
        return result;
    oitc_desc desc = *session->desc;
    if (is_builtin(path))
        desc = (oitc_desc){.read_file = builtin_read};
    else
        add_dependency(session, path);
    desc.path = path;
    desc.cache = surfaces->cache;
    desc.files_are_stable = true; /* a reload makes a new cache */
    result = compile_for_device(session->arena, desc, rule, oit_get_status(surfaces->oit));
    if (!result) {
        report_error(session, named_at, "out of memory");
        return NULL;
    }
    ARRAY_PUSH(session->arena, surfaces->results, result);
    /* The compile without the rule has given the warnings already. */
    if (!rule || !result->ok)
        pass_on(session, result, named_at);
    if (!result->ok) {
        if (!rule)
            note_if_for_desktop(session, desc, named_at);
        return NULL;
    }
    table_set(&surfaces->results_by_path, key, result);
    return result;
}

static bool load_images(Surfaces *surfaces, const oitc_material *compiled, Shading *shading,
                        Place named_at)
{
    const oit_material_desc *desc = shading->desc;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        if (uniform->type == GL_SAMPLER_2D && !(uniform->texture && uniform->texture->ramp))
            oit_set_texture(shading->material, slot, texture_white(&surfaces->textures)->name);
    }
    for (int i = 0; i < compiled->image_count; i++) {
        const oitc_image *image = &compiled->images[i];
        const LoadedTexture *texture =
            texture_load(&surfaces->textures, image, desc->uniforms[image->slot].texture, named_at);
        if (!texture)
            return false;
        oit_set_texture(shading->material, image->slot, texture->name);
    }
    return true;
}

/* Drawing with nothing behind a uniform block is undefined. */
static void fill_blocks(Surfaces *surfaces, const oit_material_desc *desc, Place place)
{
    for (int i = 0; i < desc->block_count; i++) {
        report(surfaces->session, OITC_WARNING, place,
               "the viewer fills the uniform block '%s' with zeros", desc->blocks[i].name);
        if (!surfaces->zeros) {
            GLint size = 0;
            glGetIntegerv(GL_MAX_UNIFORM_BLOCK_SIZE, &size);
            glGenBuffers(1, &surfaces->zeros);
            glBindBuffer(GL_UNIFORM_BUFFER, surfaces->zeros);
            glBufferData(GL_UNIFORM_BUFFER, size,
                         arena_allocate(surfaces->session->arena, (size_t)size), GL_STATIC_DRAW);
        }
        glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)desc->blocks[i].index, surfaces->zeros);
    }
}

/* An engine's own name for its camera leaves every vertex at zero, and the picture empty. */
static void warn_of_unset_matrix(Session *session, const oit_material_desc *desc,
                                 const int *host_slots, Place place)
{
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        if (uniform->type != GL_FLOAT_MAT4 || uniform->offset >= 0 ||
            slot == host_slots[HOST_MODEL] || slot == host_slots[HOST_VIEW])
            continue;
        report(session, OITC_WARNING, place,
               "'%s' is zero unless the scene sets it; the viewer's matrices are u_model, u_view "
               "and u_projection, and -D NAME=u_view renames one",
               uniform->name);
        return;
    }
}

static void describe(Session *session, const oitc_material *compiled, unsigned options, Place place,
                     Shading *shading)
{
    const oit_material_desc *desc = compiled->desc;
    shading->layout = layout_of(session, desc, place);
    find_host_uniforms(session, desc, place, shading->host_slots);
    if (!compiled->stock_vertex && shading->host_slots[HOST_PROJECTION] < 0)
        warn_of_unset_matrix(session, desc, shading->host_slots, place);
    shading->desc = with_all_uniforms_settable(session->arena, desc, shading->host_slots);
    shading->stays_in_bounds = compiled->stock_vertex && shading->host_slots[HOST_MODEL] >= 0 &&
                               shading->host_slots[HOST_VIEW] >= 0 &&
                               shading->host_slots[HOST_PROJECTION] >= 0;
    for (int i = 0; i < desc->shader_count; i++)
        if (desc->shaders[i].options == options)
            shading->writes_depth = strstr(desc->shaders[i].fragment.head, "OIT_WRITES_DEPTH");
}

Shading *shading_load(Surfaces *surfaces, const oitc_material *compiled, unsigned options,
                      Place named_at)
{
    Session *session = surfaces->session;
    uintptr_t key[2] = {(uintptr_t)compiled, options};
    Shading *shading = table_get_bytes(&surfaces->shadings_by_key, (char *)key, sizeof key);
    if (shading)
        return shading;
    shading = ARENA_NEW(session->arena, Shading);
    describe(session, compiled, options, named_at, shading);
    shading->material =
        oit_load_with(surfaces->oit, shading->desc, &(oit_load_desc){.options = options});
    if (!shading->material) {
        report_error(session, named_at, "the runtime cannot load '%s'", compiled->name);
        return NULL;
    }
    ARRAY_PUSH(session->arena, surfaces->materials, shading->material);
    fill_blocks(surfaces, shading->desc, named_at);
    if (!load_images(surfaces, compiled, shading, named_at))
        return NULL;
    table_set_bytes(&surfaces->shadings_by_key, arena_copy(session->arena, key, sizeof key),
                    sizeof key, shading);
    return shading;
}

/* A model's materials are many, and most are alike. So the stock shaders are compiled once for each
 * set of defines, and fading is added to the result. */
#include "embedded_fade.h"
#include "glsl/shader.h"
#include "gltf/gltf.h"

static bool is_stock(const ShaderText *shader)
{
    return shader->path && string_starts_with(shader->path, "<gltf>/");
}

/* All that the stock shaders' program depends on, within one session. */
static const char *program_key(Arena *arena, const Material *material)
{
    Text key = {.arena = arena};
    text_printf(&key, "%s %s %d %d", material->vertex.path, material->fragment.path,
                material->separator, material->blending);
    for (int i = 0; i < material->defines.count; i++) {
        const Define *define = &material->defines.items[i];
        text_printf(&key, " %s %zu:%s", define->name, strlen(define->value), define->value);
    }
    return key.data;
}

static bool compile_stock(Session *session, const Material *material, Program *program)
{
    const char *key = program_key(session->arena, material);
    const Program *known = table_get(&session->stock_programs, key);
    if (known) {
        *program = *known;
        return true;
    }
    int diagnostics = session->diagnostics.count + session->fatal_warning_count;
    if (!program_compile(session, material, 0, program))
        return false;
    /* Each material must get its own warnings. */
    if (session->diagnostics.count + session->fatal_warning_count == diagnostics)
        table_set(&session->stock_programs, key,
                  arena_copy(session->arena, program, sizeof *program));
    return true;
}

static void add_fade_uniforms(Arena *arena, Place place, Program *program)
{
    static const char *const names[] = {"fade", "fadeCutoff"};
    Variables uniforms = {0}; /* a copy, as other programs may share the first */
    for (int i = 0; i < program->uniforms.count; i++)
        ARRAY_PUSH(arena, uniforms, program->uniforms.items[i]);
    for (int i = 0; i < COUNT_OF(names); i++)
        ARRAY_PUSH(arena, uniforms,
                   (Variable){names[i], names[i], find_numeric_type(SCALAR_FLOAT, 1, 1), .count = 1,
                              .location = -1, .binding = -1, .used = true, .place = place});
    program->uniforms = uniforms;
}

static void add_fade_code(Arena *arena, StageText *fragment)
{
    Text body = {.arena = arena};
    text_append(&body, "#define oit_main oitc_unfaded\n");
    text_append(&body, fragment->body);
    text_append(&body, embedded_fade_glsl);
    fragment->body = fragment->bindable_body = body.data;
}

/* A rule may change `separator`, and the stock shader must follow. */
static Material with_refraction_defined(Arena *arena, const Material *material)
{
    Material copy = *material;
    if (!material->separator)
        return copy;
    memset(&copy.defines, 0, sizeof copy.defines);
    for (int i = 0; i < material->defines.count; i++)
        ARRAY_PUSH(arena, copy.defines, material->defines.items[i]);
    ARRAY_PUSH(arena, copy.defines, (Define){"REFRACTS", "1", material->fragment.place});
    return copy;
}

bool gltf_compile_program(Session *session, const Material *material, unsigned options,
                          Program *programs)
{
    Program *program = &programs[options];
    Material as_ruled = with_refraction_defined(session->arena, material);
    material = &as_ruled;
    bool has_stages =
        material->geometry.path || material->tess_evaluation.path || material->tess_control.path;
    if (has_stages || !is_stock(&material->vertex) ||
        !is_stock(&material->fragment)) { /* by a rule */
        if (!program_compile(session, material, options, program))
            return false;
    } else if (options) {
        *program = programs[0];
        program->options = options;
    } else {
        return compile_stock(session, material, program);
    }
    if (!options || !is_stock(&material->fragment))
        return true;
    add_fade_uniforms(session->arena, material->fragment.place, program);
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++)
        if (session_targets(session) >> target & 1)
            add_fade_code(session->arena, &program->texts[target][STAGE_FRAGMENT]);
    return true;
}

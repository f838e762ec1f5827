#include "glsl/shader.h"

typedef ARRAY(Define) Defines;

unsigned session_targets(const Session *session)
{
    return session->desc->targets ? session->desc->targets : 1u << OIT_TARGET_ES300;
}

/* A later one wins: the material's, then the caller's, then the options. */
static bool gather_defines(Session *session, const Material *material, unsigned options,
                           Defines *defines)
{
    Arena *arena = &session->scratch;
    for (int i = 0; i < material->defines.count; i++)
        ARRAY_PUSH(arena, *defines, material->defines.items[i]);
    for (int i = 0; i < session->desc->define_count; i++) {
        const char *given = session->desc->defines[i];
        size_t size = strcspn(given, "=");
        Define define = {string_copy(arena, given, size),
                         given[size] ? given + size + 1 : "1",
                         {.path = material->path}};
        if (!check_macro_name(session, define.name, define.place))
            return false;
        ARRAY_PUSH(arena, *defines, define);
    }
    for (int i = 0; i < material->options.count; i++)
        ARRAY_PUSH(arena, *defines,
                   (Define){material->options.items[i], options >> i & 1 ? "1" : NULL, {0}});
    return true;
}

static bool read_shader(Shader *shader, const ShaderText *text, Defines defines)
{
    return shader_preprocess(shader, text, NULL, defines.items, defines.count) &&
           shader_check_source(shader);
}

static bool check_shader(Shader *shader)
{
    shader_free_names(shader);
    shader_upgrade(shader);
    if (!shader_normalise(shader))
        return false;
    declare_default_precisions(shader, false);
    Failures failures = shader_validate(shader, VALIDATE_TO_SPIRV, &shader->spirv);
    for (int i = 0; i < failures.count; i++)
        report_error(shader->session, failures.items[i].place, "%s", failures.items[i].message);
    const Token *clue = &shader->language_clue;
    if (failures.count && clue->size)
        report(shader->session, OITC_NOTE, clue->place,
               "with no #version, '%.*s' makes this shader GLSL ES 1.00", clue->size, clue->text);
    return failures.count == 0 && shader_reflect(shader);
}

/* A lookup with no Lod or Grad in its name takes derivatives to choose its level. */
static bool takes_derivatives(const Shader *fragment)
{
    for (int i = 0; i < fragment->tokens.count; i++) {
        const Token *token = &fragment->tokens.items[i];
        if (token->kind != TOKEN_WORD || !token_is(token_at(fragment, i + 1), "("))
            continue;
        if (token_starts_with(token, "dFd") || token_starts_with(token, "fwidth") ||
            token_starts_with(token, "interpolateAt") || token_is(token, "oit_sceneColor"))
            return true;
        if (!token_starts_with(token, "texture") && !token_starts_with(token, "shadow"))
            continue;
        const char *name = token_string(fragment->arena, token);
        if (strstr(name, "Query") ||
            !(strstr(name, "Lod") || strstr(name, "Grad") || strstr(name, "Size")))
            return true;
    }
    return false;
}

/* The first use of the colour output, if each is a swizzle that leaves alpha out. */
static const Token *find_colour_without_alpha(const Shader *fragment)
{
    const Declaration *output = find_colour_output(fragment);
    Token built_in = word_token("gl_FragColor");
    const Token *name = output ? declared_name(fragment, output) : &built_in, *first = NULL;
    for (int i = output ? output->end : 0; i < fragment->tokens.count; i++) {
        const Token *token = token_at(fragment, i);
        if (!tokens_equal(token, name))
            continue;
        if (!token_is(token_at(fragment, i + 1), ".") ||
            strpbrk(token_string(fragment->arena, token_at(fragment, i + 2)), "awq"))
            return NULL;
        first = first ? first : token;
    }
    return first;
}

static void warn_of_unset_outputs(const Material *material, const Shader *last_geometric,
                                  const Shader *fragment)
{
    Session *session = fragment->session;
    if (!fragment->spirv.colour_id)
        report(session, OITC_WARNING, fragment->place, "the fragment shader has no colour output");
    bool needs_alpha =
        material->blending != BLENDING_OPAQUE && material->blending != BLENDING_MULTIPLY;
    const Token *colour = needs_alpha ? find_colour_without_alpha(fragment) : NULL;
    if (colour)
        report(session, OITC_WARNING, colour->place,
               "the alpha of '%.*s' is never set, so the surface may not show; set it, or declare "
               "'blending : opaque'",
               colour->size, colour->text);
    if (!find_word(last_geometric, "gl_Position"))
        report(session, OITC_WARNING, last_geometric->place, "the %s shader never sets gl_Position",
               stage_names[last_geometric->stage]);
}

static Stage last_geometric_stage(const Material *material)
{
    if (material->geometry.path)
        return STAGE_GEOMETRY;
    return material->tess_evaluation.path ? STAGE_TESS_EVALUATION : STAGE_VERTEX;
}

static void describe_program(const Pipeline *pipeline, const Shader *last_geometric,
                             const Shader *fragment, Program *program)
{
    Arena *arena = fragment->session->arena;
    program->fragment_spirv = fragment->spirv;
    program->fragment = shader_copy(fragment, arena);
    for (int i = 0; i < pipeline->count; i++) {
        const Shader *shader = pipeline->shaders[i];
        program->token_count += shader->effort;
        for (int j = 0; j < shader->inactive_names.count; j++)
            ARRAY_PUSH(arena, program->inactive_names, shader->inactive_names.items[j]);
    }
    program->is_vulkan = fragment->is_vulkan;
    program->last_geometric_stage = last_geometric->stage;
    program->writes_depth = find_word(fragment, "gl_FragDepth gl_FragDepthEXT") != NULL;
    program->writes_point_size = find_word(last_geometric, "gl_PointSize") != NULL;
    program->picks_viewport = find_word(last_geometric, "gl_ViewportIndex") != NULL;
    program->takes_derivatives = takes_derivatives(fragment);
    program->reads_distances = fragment->reads_distances;
    program->further_outputs = fragment->further_outputs;
    program->has_through_output = fragment->through_place.path != NULL;
    program->through_place = fragment->through_place;
}

/* Reads those that the material has into `shaders`, by stage. A stock one comes later. */
static bool read_pipeline(Session *session, const Material *material, Defines defines,
                          Shader *shaders, Pipeline *pipeline)
{
    static const Stage order[STAGE_COUNT] = {STAGE_VERTEX, STAGE_TESS_CONTROL,
                                             STAGE_TESS_EVALUATION, STAGE_GEOMETRY, STAGE_FRAGMENT};
    const ShaderText *texts[STAGE_COUNT] = {&material->vertex, &material->fragment,
                                            &material->tess_control, &material->tess_evaluation,
                                            &material->geometry};
    bool ok = true;
    for (int i = 0; i < STAGE_COUNT; i++) {
        Stage stage = order[i];
        shaders[stage] = shader_start(session, stage, texts[stage]->place);
        shaders[stage].separator = material->separator && stage == STAGE_FRAGMENT;
        if (!texts[stage]->path)
            continue;
        pipeline->shaders[pipeline->count++] = &shaders[stage];
        ok &= read_shader(&shaders[stage], texts[stage], defines);
    }
    return ok;
}

static bool check_pipeline(const Pipeline *pipeline)
{
    if (!pipeline_leave_vulkan(pipeline))
        return false;
    for (int i = 1; i < pipeline->count; i++)
        match_varyings(pipeline->shaders[i - 1], pipeline->shaders[i]);
    bool ok = true;
    for (int i = 0; i < pipeline->count; i++)
        ok &= check_shader(pipeline->shaders[i]);
    return ok;
}

static bool add_stock_vertex(Shader *vertex, Pipeline *pipeline)
{
    for (int i = pipeline->count++; i > 0; i--)
        pipeline->shaders[i] = pipeline->shaders[i - 1];
    pipeline->shaders[0] = vertex;
    return shader_make_stock(vertex, pipeline->shaders[1]);
}

static bool compile_stages(Session *session, const Material *material, Program *program)
{
    if (material->separator && session_targets(session) >> OIT_TARGET_ES100 & 1) {
        Place place = material->key_places[KEY_SEPARATOR];
        return report_error(session, place,
                            "the target es100 cannot draw a separator, which needs depth textures "
                            "and copies of the scene");
    }
    if (material->tess_control.path && !material->tess_evaluation.path)
        return report_error(session, material->tess_control.place,
                            "a tessControl shader needs a tessEvaluation shader after it");
    Defines defines = {0};
    if (!gather_defines(session, material, program->options, &defines))
        return false;
    Shader shaders[STAGE_COUNT] = {0};
    Pipeline pipeline = {0};
    if (!read_pipeline(session, material, defines, shaders, &pipeline) ||
        !check_pipeline(&pipeline) ||
        (!material->vertex.path && !add_stock_vertex(&shaders[STAGE_VERTEX], &pipeline)) ||
        !link_interfaces(&pipeline, program))
        return false;
    const Shader *last_geometric = &shaders[last_geometric_stage(material)];
    describe_program(&pipeline, last_geometric, &shaders[STAGE_FRAGMENT], program);
    warn_of_unset_outputs(material, last_geometric, &shaders[STAGE_FRAGMENT]);
    return write_targets(material, &pipeline, program);
}

bool program_compile(Session *session, const Material *material, unsigned options, Program *program)
{
    session_progress(session);
    *program = (Program){.options = options};
    bool ok = compile_stages(session, material, program);
    arena_free(&session->scratch);
    return ok;
}

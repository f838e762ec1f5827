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
            token_is(token, "oit_sceneColor"))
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

static void warn_of_unset_outputs(const Material *material, const Shader *vertex,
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
    if (!find_word(vertex, "gl_Position"))
        report(session, OITC_WARNING, vertex->place, "the vertex shader never sets gl_Position");
}

/* The host can only look such a uniform up by its name. */
static void warn_of_uniform_locations(Session *session, const Program *program, oit_target target)
{
    if (language_has(target_language(target), FEATURE_UNIFORM_LAYOUTS))
        return;
    for (int i = 0; i < program->uniforms.count; i++) {
        const Variable *uniform = &program->uniforms.items[i];
        if (uniform->location < 0)
            continue;
        report(session, OITC_WARNING, uniform->place,
               "the target %s cannot fix a uniform's location; get that of '%s' from "
               "oit_locations or glGetUniformLocation",
               target_names[target], uniform->name);
        return;
    }
}

static bool write_stage(const Shader *shaders, Stage stage, Translation translation,
                        StageText *text, bool *is_lowered)
{
    const Shader *shader = &shaders[stage];
    Shader translated;
    translation.source = shader->language;
    translation.other_stage = &shaders[STAGE_FRAGMENT - stage];
    if (!shader_translate(shader, &translation, &translated))
        return false;
    *text = shader_print(&translated);
    *is_lowered = translated.is_lowered;
    translation.drops_locations = true;
    if (shader->is_stock && shader_translate(shader, &translation, &translated))
        text->bindable_body = shader_print(&translated).body;
    return true;
}

/* Lowering writes a block's layout in its own words, and a linker wants the same in both stages.
 * So stages that share a block are lowered both or neither. */
static bool write_target(const Material *material, const Shader *shaders, oit_target target,
                         Program *program)
{
    Translation translation = {target_language(target), .material = material, .program = program};
    StageText *texts = program->texts[target];
    bool is_lowered[STAGE_COUNT];
    for (int stage = STAGE_FRAGMENT; stage >= STAGE_VERTEX; stage--)
        if (!write_stage(shaders, stage, translation, &texts[stage], &is_lowered[stage]))
            return false;
    bool shares_block = shaders[STAGE_VERTEX].blocks.count + shaders[STAGE_FRAGMENT].blocks.count >
                        program->blocks.count;
    if (!shares_block || is_lowered[STAGE_VERTEX] == is_lowered[STAGE_FRAGMENT])
        return true;
    Stage other = is_lowered[STAGE_VERTEX] ? STAGE_FRAGMENT : STAGE_VERTEX;
    translation.must_lower = true;
    return write_stage(shaders, other, translation, &texts[other], &is_lowered[other]);
}

static bool write_targets(const Material *material, const Shader *shaders, Program *program)
{
    Session *session = shaders->session;
    for (oit_target target = 0; target < OIT_TARGET_COUNT; target++) {
        if (!(session_targets(session) >> target & 1))
            continue;
        session_progress(session);
        warn_of_uniform_locations(session, program, target);
        if (!write_target(material, shaders, target, program))
            return false;
    }
    return true;
}

static void describe_program(const Shader *vertex, const Shader *fragment, Program *program)
{
    Arena *arena = vertex->session->arena;
    program->fragment_spirv = fragment->spirv;
    program->fragment = shader_copy(fragment, arena);
    program->token_count = vertex->effort + fragment->effort;
    program->inactive_names = fragment->inactive_names;
    for (int i = 0; i < vertex->inactive_names.count; i++)
        ARRAY_PUSH(arena, program->inactive_names, vertex->inactive_names.items[i]);
    program->writes_depth = find_word(fragment, "gl_FragDepth gl_FragDepthEXT") != NULL;
    program->writes_point_size = find_word(vertex, "gl_PointSize") != NULL;
    program->takes_derivatives = takes_derivatives(fragment);
    program->reads_distances = fragment->reads_distances;
    program->has_through_output = fragment->through_place.path != NULL;
    program->through_place = fragment->through_place;
}

static bool compile_stages(Session *session, const Material *material, Program *program)
{
    if (material->separator && session_targets(session) >> OIT_TARGET_ES100 & 1) {
        Place place = material->key_places[KEY_SEPARATOR];
        return report_error(session, place,
                            "the target es100 cannot draw a separator, which needs depth textures "
                            "and copies of the scene");
    }
    Defines defines = {0};
    if (!gather_defines(session, material, program->options, &defines))
        return false;
    Shader shaders[STAGE_COUNT] = {shader_start(session, STAGE_VERTEX, material->vertex.place),
                                   shader_start(session, STAGE_FRAGMENT, material->fragment.place)};
    Shader *vertex = &shaders[STAGE_VERTEX], *fragment = &shaders[STAGE_FRAGMENT];
    fragment->separator = material->separator;
    bool has_vertex = material->vertex.path != NULL;
    bool vertex_ok = !has_vertex || read_shader(vertex, &material->vertex, defines);
    bool fragment_ok = read_shader(fragment, &material->fragment, defines);
    if (has_vertex && vertex_ok && fragment_ok)
        match_located_varyings(vertex, fragment);
    vertex_ok = vertex_ok && (!has_vertex || check_shader(vertex));
    if (!(fragment_ok && check_shader(fragment)) || !vertex_ok ||
        (!has_vertex && !shader_make_stock(vertex, fragment)) ||
        !link_interfaces(vertex, fragment, program))
        return false;
    warn_of_unset_outputs(material, vertex, fragment);
    describe_program(vertex, fragment, program);
    return write_targets(material, shaders, program);
}

bool program_compile(Session *session, const Material *material, unsigned options, Program *program)
{
    session_progress(session);
    *program = (Program){.options = options};
    bool ok = compile_stages(session, material, program);
    arena_free(&session->scratch);
    return ok;
}

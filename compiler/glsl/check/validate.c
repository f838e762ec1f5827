/* The only caller of glslang. */
#include "common/common.h"
#include "glsl/check/checked_text.h"
#include "system/threads.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <string.h>

static void start_glslang(void)
{
    static bool is_started;
    lock_globals();
    if (!is_started)
        is_started = glslang_initialize_process();
    unlock_globals();
}

/* Appendix A of ES 1.00, which WebGL 1 enforces. */
static void limit_to_webgl1(glslang_resource_t *resources, Stage stage)
{
    resources->limits = (glslang_limits_t){.general_uniform_indexing = stage == STAGE_VERTEX};
}

static glslang_input_t describe_input(const Shader *shader, Validation validation,
                                      const glslang_resource_t *resources)
{
    static const glslang_stage_t stages[STAGE_COUNT] = {
        GLSLANG_STAGE_VERTEX, GLSLANG_STAGE_FRAGMENT, GLSLANG_STAGE_TESSCONTROL,
        GLSLANG_STAGE_TESSEVALUATION, GLSLANG_STAGE_GEOMETRY};
    glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                             .stage = stages[shader->stage],
                             .client = GLSLANG_CLIENT_NONE,
                             .target_language = GLSLANG_TARGET_NONE,
                             .code = oit_target_versions[shader->language->target],
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = GLSLANG_MSG_CASCADING_ERRORS_BIT |
                                         GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                             .resource = resources};
    if (validation == VALIDATE_TO_LAID_OUT_SPIRV) {
        input.client = GLSLANG_CLIENT_OPENGL;
        input.client_version = GLSLANG_TARGET_OPENGL_450;
        input.target_language = GLSLANG_TARGET_SPV;
        input.target_language_version = GLSLANG_TARGET_SPV_1_0;
        input.messages |= GLSLANG_MSG_SPV_RULES_BIT;
    }
    return input;
}

/* The classifier reads the fragment shader's SPIR-V, so that one has lines and outlives the rest.
 */
static bool is_for_classifier(const Shader *shader, Validation validation)
{
    return validation == VALIDATE_TO_SPIRV && shader->stage == STAGE_FRAGMENT;
}

static Spirv keep_spirv(const Shader *shader, Validation validation, int first_line,
                        const void *data, size_t size)
{
    enum { VERSION_WORD = 1, SPIRV_1_0 = 0x10000 };
    bool has_lines = is_for_classifier(shader, validation);
    Arena *arena = has_lines ? shader->session->arena : shader->arena;
    uint32_t *words = arena_copy(arena, data, size);
    size_t word_count = size / sizeof *words;
    if (word_count > VERSION_WORD && words[VERSION_WORD] == 0) /* as it is with no client */
        words[VERSION_WORD] = SPIRV_1_0;
    int place_count = has_lines ? first_line + shader->tokens.count : 1;
    Place *places = ARENA_ARRAY(arena, Place, (size_t)place_count);
    for (int line = 0; line < place_count; line++)
        places[line] =
            line < first_line ? shader->place : shader->tokens.items[line - first_line].place;
    return (Spirv){
        .words = words, .word_count = word_count, .places = places, .place_count = place_count};
}

/* glslang's C interface insists on a preprocessing pass, which this text does not need. So the pass
 * sees only the #version line, and the text goes in afterwards, as the preamble. */
static bool parse(glslang_shader_t *parsed, const glslang_input_t *input, const char *text)
{
    if (!glslang_shader_preprocess(parsed, input))
        return false;
    glslang_shader_set_preamble(parsed, text);
    return glslang_shader_parse(parsed, input);
}

static Failures run_glslang(const Shader *shader, Validation validation, CheckedText checked,
                            Spirv *spirv)
{
    start_glslang();
    glslang_resource_t resources = *glslang_default_resource();
    resources.max_atomic_counter_bindings = resources.max_combined_texture_image_units; /* not 1 */
    if (validation == VALIDATE_FOR_TARGET && !language_has(shader->language, FEATURE_FREE_LOOPS))
        limit_to_webgl1(&resources, shader->stage);
    glslang_input_t input = describe_input(shader, validation, &resources);
    glslang_shader_t *parsed = glslang_shader_create(&input);
    if (validation == VALIDATE_TO_LAID_OUT_SPIRV)
        glslang_shader_set_options(parsed, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                               GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, parsed);
    Failures failures = {0};
    if (!parse(parsed, &input, checked.text)) {
        failures =
            read_glslang_log(shader, checked.first_line, glslang_shader_get_info_log(parsed));
    } else if (!glslang_program_link(program, (int)input.messages)) {
        failures =
            read_glslang_log(shader, checked.first_line, glslang_program_get_info_log(program));
    } else if (validation != VALIDATE_FOR_TARGET) {
        glslang_spv_options_t options = {.generate_debug_info =
                                             is_for_classifier(shader, validation),
                                         .disable_optimizer = true};
        glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
        *spirv = keep_spirv(shader, validation, checked.first_line,
                            glslang_program_SPIRV_get_ptr(program),
                            glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    }
    glslang_program_delete(program);
    glslang_shader_delete(parsed);
    return failures;
}

/* Materials share vertex shaders, a model's share both, and many options touch only one. */
static Failures validate_once(const Shader *shader, Validation validation, Spirv *spirv)
{
    CheckedText checked = checked_text(shader);
    Memo *memo = shader->session->memo;
    unsigned kind =
        (validation * STAGE_COUNT + shader->stage) * OIT_TARGET_COUNT + shader->language->target;
    MemoKey key = memo_key(checked.text, kind);
    const MemoEntry *known = memo ? memo_find(memo, key) : NULL;
    Spirv made = {0};
    Failures failures = {0};
    if (known)
        made = keep_spirv(shader, validation, checked.first_line, known->data, known->size);
    else
        failures = run_glslang(shader, validation, checked, &made);
    if (memo && !known && failures.count == 0)
        memo_store(memo, key, made.words, made.word_count * sizeof *made.words);
    if (spirv)
        *spirv = made;
    return failures;
}

/* Whether it is 4.50 that means the same in `older`, should that take it. */
static bool is_plain_450(const Shader *shader, const Language *older)
{
    if (shader->language->target != OIT_TARGET_GL450 || shader->extensions.count)
        return false;
    Table changed_words = {.arena = shader->arena};
    /* glslang is stricter about these from 4.20 on. */
    table_set_words(&changed_words, "invariant attribute varying", shader);
    for (int i = 0; i < TAKEN_ROW_COUNT; i++)
        if (is_taken_by(taken_row(i), shader->language) && !is_taken_by(taken_row(i), older))
            table_set_words(&changed_words, taken_row(i)->words, shader);
    for (int i = 0; i < shader->tokens.count; i++)
        if (table_get_token(&changed_words, token_at(shader, i)))
            return false;
    return true;
}

/* glslang sets its tables up three times as fast for 4.10 as for 4.50, and that is most of a small
 * material's time. So 4.10 is tried first, but only the shader's own version may refuse it. */
Failures shader_validate(const Shader *shader, Validation validation, Spirv *spirv)
{
    Shader older = *shader;
    older.language = target_language(OIT_TARGET_GL410);
    if (validation != VALIDATE_TO_LAID_OUT_SPIRV && is_plain_450(shader, older.language)) {
        memset(&older.extensions, 0, sizeof older.extensions);
        require_extension(&older, "GL_ARB_shading_language_420pack");
        require_extension(&older, "GL_ARB_explicit_uniform_location");
        if (validate_once(&older, validation, spirv).count == 0)
            return (Failures){0};
    }
    return validate_once(shader, validation, spirv);
}

Place spirv_place(const Spirv *spirv, uint32_t line)
{
    return spirv->places[line < (uint32_t)spirv->place_count ? line : 0];
}

const char *undisguised(const char *name)
{
    return string_starts_with(name, DISGUISE) ? name + strlen(DISGUISE) : name;
}

const char *spirv_user_name(const char *name)
{
    name = undisguised(name);
    return string_starts_with(name, RENAMED) ? name + strlen(RENAMED) : name;
}

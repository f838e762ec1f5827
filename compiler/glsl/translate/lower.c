/* SPIRV-Cross changes names that it thinks reserved, and names blocks that had none. So every name
 * is disguised before it runs, and those of the interface are restored in what it writes. */
#include "glsl/cross.h"

#define PRIVATE_PREFIX "oitc_L"
#define NAMELESS_PREFIX "oitc_N"
#define STAND_IN_PREFIX "oit_"

/* SPIRV-Cross would quietly write these as something else: 2D samplers, plain globals. */
static const char lost_in_lowering[] =
    "samplerExternalOES gl_DrawID gl_DrawIDARB gl_BaseVertexARB gl_BaseInstanceARB";
static const char lost_in_es[] =
    "sampler1D isampler1D usampler1D sampler1DArray isampler1DArray usampler1DArray "
    "sampler1DShadow sampler1DArrayShadow image1D iimage1D uimage1D image1DArray iimage1DArray "
    "uimage1DArray gl_ClipDistance gl_CullDistance";

static void set_name(const Shader *shader, const Cross *cross, uint32_t id, const char *prefix,
                     const char *name)
{
    spvc_compiler_set_name(cross->compiler, id,
                           string_format(shader->arena, "%s%s", prefix, undisguised(name)));
}

static void disguise_members(const Shader *shader, const Cross *cross, uint32_t id)
{
    spvc_type type = spvc_compiler_get_type_handle(cross->compiler, id);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        const char *name = undisguised(spvc_compiler_get_member_name(cross->compiler, id, i));
        if (*name) /* those of a built-in's two results have none */
            spvc_compiler_set_member_name(cross->compiler, id, i,
                                          string_format(shader->arena, DISGUISE "%s", name));
    }
}

/* Varyings match by name, and not every target can say more of them. */
static void unplace_varying(const Cross *cross, const uint32_t *variable)
{
    static const SpvDecoration places[] = {SpvDecorationLocation, SpvDecorationComponent,
                                           SpvDecorationOffset, SpvDecorationXfbBuffer,
                                           SpvDecorationXfbStride};
    spvc_type_id id = struct_id(cross, variable[VARIABLE_TYPE]);
    unsigned members =
        is_block(cross, id)
            ? spvc_type_get_num_member_types(spvc_compiler_get_type_handle(cross->compiler, id))
            : 0;
    for (int i = 0; i < COUNT_OF(places); i++) {
        spvc_compiler_unset_decoration(cross->compiler, variable[VARIABLE_ID], places[i]);
        for (unsigned member = 0; member < members; member++)
            spvc_compiler_unset_member_decoration(cross->compiler, id, member, places[i]);
    }
}

static void disguise_interface(const Shader *shader, const Cross *cross, const uint32_t *variable,
                               const Language *target)
{
    uint32_t id = variable[VARIABLE_ID], type = variable[VARIABLE_TYPE];
    const char *name = spvc_compiler_get_name(cross->compiler, id);
    /* ES 3.00 has no blocks of varyings. Their members become INSTANCE_MEMBER, and only the block's
     * own name is sure to be the same in both stages. */
    if (is_block(cross, type) && variable[VARIABLE_STORAGE] != SpvStorageClassUniform &&
        !language_has(target, FEATURE_VARYING_BLOCKS))
        set_name(shader, cross, id, PRIVATE_PREFIX,
                 spvc_compiler_get_name(cross->compiler, struct_id(cross, type)));
    else if (*name)
        set_name(shader, cross, id, DISGUISE, name);
    else
        set_name(shader, cross, id, NAMELESS_PREFIX, string_format(shader->arena, "%u", id));
    if (variable[VARIABLE_STORAGE] == SpvStorageClassOutput ||
        (variable[VARIABLE_STORAGE] == SpvStorageClassInput && shader->stage != STAGE_VERTEX))
        unplace_varying(cross, variable);
    if (variable[VARIABLE_STORAGE] != SpvStorageClassAtomicCounter)
        spvc_compiler_unset_decoration(cross->compiler, id, SpvDecorationBinding);
}

static void disguise_names(const Shader *shader, const Cross *cross, const Spirv *spirv,
                           const Language *target)
{
    for (const uint32_t *at = next_instruction(spirv, NULL); at; at = next_instruction(spirv, at)) {
        SpvOp operation = instruction_operation(at);
        if (operation != SpvOpTypeStruct && operation != SpvOpVariable &&
            operation != SpvOpFunction && operation != SpvOpFunctionParameter)
            continue;
        uint32_t id = operation == SpvOpTypeStruct ? at[1] : at[2];
        const char *name = spvc_compiler_get_name(cross->compiler, id);
        if (is_interface_variable(cross, at)) {
            disguise_interface(shader, cross, at, target);
        } else if (!*name || string_starts_with(name, "gl_") || string_starts_with(name, "oit_") ||
                   (operation == SpvOpFunction && string_equals(name, "main"))) {
            continue;
        } else if (operation == SpvOpTypeStruct) {
            set_name(shader, cross, id, DISGUISE, name);
            disguise_members(shader, cross, id);
        } else {
            set_name(shader, cross, id, PRIVATE_PREFIX, name);
        }
    }
}

static const char *write_glsl(const Shader *shader, const Cross *cross, const Language *target)
{
    spvc_compiler_options options = NULL;
    if (spvc_compiler_create_compiler_options(cross->compiler, &options) != SPVC_SUCCESS)
        return NULL;
    const struct {
        spvc_compiler_option option;
        unsigned value;
    } settings[] = {
        {SPVC_COMPILER_OPTION_GLSL_VERSION, (unsigned)target->version},
        {SPVC_COMPILER_OPTION_GLSL_ES, target->profile == PROFILE_ES},
        {SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, false},
        {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_FORCE_FLATTENED_IO_BLOCKS,
         !language_has(target, FEATURE_VARYING_BLOCKS)},
        {SPVC_COMPILER_OPTION_FLATTEN_MULTIDIMENSIONAL_ARRAYS,
         !language_has(target, FEATURE_ARRAYS_OF_ARRAYS)},
    };
    for (int i = 0; i < COUNT_OF(settings); i++)
        spvc_compiler_options_set_uint(options, settings[i].option, settings[i].value);
    const char *text = NULL;
    if (spvc_compiler_install_compiler_options(cross->compiler, options) != SPVC_SUCCESS ||
        spvc_compiler_compile(cross->compiler, &text) != SPVC_SUCCESS)
        return NULL;
    return string_copy(shader->arena, text, strlen(text));
}

static void restore_names(Shader *lowered)
{
    for (int i = 0; i < lowered->tokens.count; i++) {
        Token *token = &lowered->tokens.items[i];
        token->place = lowered->place;
        if (token_starts_with(token, NAMELESS_PREFIX)) {
            erase_tokens(&lowered->tokens, i, i + 1 + token_is(token_at(lowered, i + 1), "."));
        } else if (token_starts_with(token, DISGUISE)) {
            token->text += strlen(DISGUISE);
            token->size -= (int)strlen(DISGUISE);
        } else if (token_is(token, "gl_BuiltIn_14")) { /* which SPIRV-Cross has no name for */
            replace_token(token, "gl_PatchVerticesIn");
        } else if (token_starts_with(token, STAND_IN_PREFIX "gl_")) {
            token->text += strlen(STAND_IN_PREFIX);
            token->size -= (int)strlen(STAND_IN_PREFIX);
        }
    }
}

/* The wrapper declares the real oit_sceneColor and its kin, and the driver gl_DepthRange. */
static void erase_stand_ins(Shader *lowered)
{
    shader_find_declarations(lowered);
    for (int i = 0; i < lowered->declarations.count; i++) {
        const Declaration *declaration = &lowered->declarations.items[i];
        const Token *name = declared_name(lowered, declaration);
        if (token_is(name, "struct"))
            name = token_at(lowered, declaration->type + 1);
        if (token_starts_with(name, "oit_scene") || token_starts_with(name, "oit_own") ||
            token_starts_with(name, "oit_see") || token_starts_with(name, "gl_DepthRange"))
            erase_tokens(&lowered->tokens, declaration->begin, declaration->end);
    }
}

/* SPIRV-Cross writes an atomic counter as a plain uint with a binding. */
static void restore_counters(Shader *lowered)
{
    for (int i = 0; i < lowered->declarations.count; i++) {
        const Declaration *counter = &lowered->declarations.items[i];
        int binding = counter->storage ? -1 : find_layout_word(lowered, counter, "binding");
        if (binding < 0)
            continue;
        erase_tokens(&lowered->tokens, skip_until(lowered, binding, ")") + 1, counter->type);
        replace_token(&lowered->tokens.items[counter->type], "uniform highp atomic_uint");
    }
}

/* What goes wrong in generated text is not for the user's eyes, so it goes to a session of its own.
 */
static bool read_back(const Shader *shader, const char *text, const Language *target,
                      Shader *lowered)
{
    Session quiet = session_start(shader->arena, shader->session->desc);
    *lowered = shader_start(shader->session, shader->stage, shader->place);
    lowered->session = &quiet;
    lowered->is_lowered = true;
    lowered->separator = shader->separator;
    lowered->tests_early = shader->tests_early;

    lowered->reads_frame = shader->reads_frame;
    ShaderText source = {shader->place.path, text, strlen(text), shader->place};
    bool ok = shader_preprocess(lowered, &source, target, NULL, 0);
    if (ok) {
        restore_names(lowered);
        erase_stand_ins(lowered);
        restore_counters(lowered);
        adopt_edits(lowered, lowered->tokens);
        ok = shader_resolve_redeclarations(lowered) &&
             (language_has(target, FEATURE_NEW_OPERATORS) || shader_spell_out(lowered)) &&
             shader_normalise(lowered);
    }
    lowered->session = shader->session;
    /* SPIRV-Cross reaches for extensions that few devices have; the user's own still hold. */
    lowered->extensions = shader->extensions;
    if (shader->language->profile != target->profile)
        lowered->extensions.count = 0;
    return ok;
}

static const char transposes[] =
    "mat2 oitc_transpose(mat2 m) { return mat2(m[0].x, m[1].x, m[0].y, m[1].y); }"
    "mat3 oitc_transpose(mat3 m) {"
    "    return mat3(m[0].x, m[1].x, m[2].x, m[0].y, m[1].y, m[2].y, m[0].z, m[1].z, m[2].z); }"
    "mat4 oitc_transpose(mat4 m) {"
    "    return mat4(m[0].x, m[1].x, m[2].x, m[3].x, m[0].y, m[1].y, m[2].y, m[3].y,"
    "                m[0].z, m[1].z, m[2].z, m[3].z, m[0].w, m[1].w, m[2].w, m[3].w); }";

/* For a target with no `transpose`, SPIRV-Cross only remembers that a matrix is transposed, and
 * forgets when a column is taken. Constants are left alone: glslang folds them. */
static void replace_transposes(Shader *shader)
{
    int depth = 0;
    bool is_constant = false;
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        depth += token_is(token, "{") - token_is(token, "}");
        is_constant = token_is(token, "const") || (is_constant && !token_is_one_of(token, "; {"));
        if (depth > 0 && !is_constant && token_is(token, "transpose") &&
            token_is(token_at(shader, i + 1), "("))
            replace_token(token, "oitc_transpose");
    }
}

/* glslang has no gl_DepthRange where it lays blocks out, and SPIRV-Cross would declare it as a
 * uniform that nothing sets. */
static void replace_depth_range(Shader *shader)
{
    for (int i = 0; i < shader->tokens.count; i++) {
        Token *token = &shader->tokens.items[i];
        if (token_starts_with(token, "gl_DepthRange"))
            replace_token(token, string_format(shader->arena, STAND_IN_PREFIX "%.*s", token->size,
                                               token->text));
    }
}

/* SPIR-V with nothing in it that SPIRV-Cross is known to get wrong. */
static bool make_safe_spirv(const Shader *shader, const Language *target, Spirv *spirv)
{
    Shader safe = find_word(shader, "switch") ? shader_without_switches(shader) : *shader;
    if (!language_has(target, FEATURE_NEW_BUILT_INS) && find_word(shader, "transpose")) {
        prepend_generated(&safe, transposes);
        replace_transposes(&safe);
    }
    if (find_word(shader, "gl_DepthRange gl_DepthRangeParameters")) {
        prepend_generated(&safe, "struct gl_DepthRangeParameters { highp float near, far, diff; };"
                                 "uniform gl_DepthRangeParameters gl_DepthRange;");
        replace_depth_range(&safe);
    }
    if (shader->storage_blocks.count) /* as drivers lay out one that states no layout */
        prepend_generated(&safe, "layout(std140) buffer;");
    *spirv = safe.spirv;
    if (shader->blocks.count || shader->storage_blocks.count || find_word(shader, "atomic_uint"))
        return shader_validate(&safe, VALIDATE_TO_LAID_OUT_SPIRV, spirv).count == 0;
    return spirv->words || shader_validate(&safe, VALIDATE_TO_SPIRV, spirv).count == 0;
}

bool shader_lower(const Shader *shader, const Language *target, Shader *lowered)
{
    Spirv spirv;
    bool involves_es = target->profile == PROFILE_ES || shader->language->profile == PROFILE_ES;
    if (find_word(shader, lost_in_lowering) || (involves_es && find_word(shader, lost_in_es)) ||
        (shader->blocks.count && !language_has(target, FEATURE_UNIFORM_BLOCKS)) ||
        !make_safe_spirv(shader, target, &spirv))
        return false;
    Cross cross;
    const char *text = NULL;
    if (cross_open(&cross, &spirv, SPVC_BACKEND_GLSL)) {
        disguise_names(shader, &cross, &spirv, target);
        text = write_glsl(shader, &cross, target);
    }
    cross_close(&cross);
    return text && read_back(shader, text, target, lowered);
}

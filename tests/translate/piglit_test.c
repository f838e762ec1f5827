/* Other people's shaders, newer than 3.30 and ES 3.00. Each that Mesa links must compile for its
 * own version, with every variant linking, and draw as a lone layer what plain blending draws. For
 * each other target it must draw the same, or be refused as something that the target cannot
 * express.
 *
 * OITC_PIGLIT=N takes N times as many from each folder, and prints what became of each. */
#include "piglit.h"

#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 8, BINDINGS = 8, TOLERANCE = 2 };

typedef struct Family {
    const char *pattern;
    int count;
    int least_version; /* piglit tests most of 4.50 as extensions of older versions */
} Family;

static const Family families[] = {
    {"generated_tests/spec/glsl-4.00/execution/built-in-functions/*", 6, 0},
    {"generated_tests/spec/glsl-4.?0/execution/conversion/*", 3, 0},
    {"generated_tests/spec/glsl-4.?0/execution/vs_in/*", 2, 0},
    {"generated_tests/spec/arb_shader_precision/*", 3, 0},
    {"tests/spec/glsl-4.?0/execution/*", 2, 0},
    {"tests/spec/glsl-es-3.10/execution/*", 1, 0},
    {"tests/spec/oes_geometry_shader/execution/*", 1, 0},
    {"tests/spec/arb_gl_spirv/execution/*/*", 4, 0},
    {"tests/spec/arb_shader_storage_buffer_object/execution/*", 2, 450},
    {"tests/spec/arb_shader_image_load_store/execution/*", 2, 450},
    {"tests/spec/arb_shader_atomic_counters/execution/*", 1, 450},
    {"tests/spec/arb_tessellation_shader/execution/*", 3, 450},
    {"tests/spec/glsl-1.50/execution/geometry/*", 2, 450},
    {"tests/spec/arb_shading_language_420pack/execution/*", 2, 450},
    {"tests/spec/arb_arrays_of_arrays/execution/*/*", 2, 450},
    {"tests/spec/arb_gpu_shader5/execution/*/*", 3, 450},
    {"tests/spec/arb_enhanced_layouts/execution/*/*", 2, 450},
    {"tests/spec/arb_separate_shader_objects/execution/*", 1, 450},
};

/* What oitc is known to refuse in a program's own version, as docs/shaders.md lists it. */
static const char *const known_refusals[] = {
    "subroutines are not supported", "array must be declared with a size before using this method",
    "array size must be a constant"};

static int multiple = 1;
static bool is_verbose;

typedef struct Picture {
    unsigned char pixels[SIZE * SIZE * 4];
} Picture;

typedef struct Context {
    Headless *headless;
    oit_context *oit;
} Context;

static const char *last_report = "";

static void note_report(void *user, oit_event event, const char *message)
{
    (void)user;
    if (event >= OIT_ERROR_USAGE)
        last_report = format_text("%s", message);
}

static void make_geometry(void)
{
    static const float corners[] = {-1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, 1};
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
}

static oit_context *use_api(HeadlessApi api)
{
    static Context contexts[HEADLESS_APIS];
    Context *context = &contexts[api];
    if (context->headless) {
        ck_assert(headless_make_current(context->headless));
        return context->oit;
    }
    setenv("GALLIVM_PERF", "nopt", 1);
    context->headless = headless_create(
        &(HeadlessDesc){.api = api, .width = SIZE, .height = SIZE, .depth_bits = 24}, NULL);
    ck_assert_ptr_nonnull(context->headless);
    context->oit = oit_create(&(oit_desc){.get_proc = headless_get_proc, .report = note_report});
    ck_assert_msg(context->oit, "%s", last_report);
    make_geometry();
    return context->oit;
}

/* Every block and counter reads zeros, afresh for each picture. */
static void start_picture(void)
{
    static const GLenum kinds[] = {GL_UNIFORM_BUFFER, GL_SHADER_STORAGE_BUFFER,
                                   GL_ATOMIC_COUNTER_BUFFER};
    static const char zeros[1 << 14];
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        for (GLuint binding = 0; binding < BINDINGS; binding++)
            glBindBufferBase(kinds[i], binding, buffer);
        glBufferData(kinds[i], sizeof zeros, zeros, GL_DYNAMIC_DRAW);
    }
    glClearColor(0.2f, 0.4f, 0.6f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static Picture finish_picture(void)
{
    Picture picture;
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels);
    return picture;
}

/* A square over the whole picture, with the current program. */
static void draw_square(const PiglitProgram *source, const oit_material_desc *desc)
{
    static const char *const positions[] = {"piglit_vertex", "vertex", "position", "pos"};
    GLint program = 0, mode = GL_TRIANGLES, location = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    piglit_set_uniforms(source, desc);
    for (int i = 0; location < 0 && i < COUNT_OF(positions); i++)
        location = glGetAttribLocation((GLuint)program, positions[i]);
    if (source->stages.texts[TESS_EVALUATION])
        mode = GL_PATCHES;
    else if (source->stages.texts[GEOMETRY])
        glGetProgramiv((GLuint)program, GL_GEOMETRY_INPUT_TYPE, &mode);
    GLuint attribute = location < 0 ? 15 : (GLuint)location;
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glDrawArrays((GLenum)mode, 0, 6);
    glDisableVertexAttribArray(attribute);
}

/* Gives the driver's log if it does not link. */
static const char *blend_plainly(const PiglitProgram *source, const Stages *stages,
                                 const oit_material_desc *desc, Picture *picture)
{
    GLuint program = glCreateProgram();
    const char *failure = link_stages(program, stages);
    if (!failure) {
        start_picture();
        glUseProgram(program);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        draw_square(source, desc);
        glDisable(GL_BLEND);
        *picture = finish_picture();
    }
    glDeleteProgram(program);
    return failure;
}

static const char *find_difference(const Picture *expected, const Picture *drawn)
{
    for (int i = 0; i < COUNT_OF(drawn->pixels); i++)
        if (abs(expected->pixels[i] - drawn->pixels[i]) > TOLERANCE)
            return format_text("channel %d of pixel %d is %d, not %d", i % 4, i / 4,
                               drawn->pixels[i], expected->pixels[i]);
    return NULL;
}

static const char *link_every_variant(const oitc_material *material)
{
    const cJSON *variants = cJSON_GetObjectItem(manifest_of(material), "variants");
    for (const cJSON *variant = variants->child; variant; variant = variant->next) {
        Stages stages = stages_of(material, variant);
        GLuint program = glCreateProgram();
        const char *failure = link_stages(program, &stages);
        glDeleteProgram(program);
        if (failure)
            return format_text("variant %s: %s", json_at(variant, "name"), failure);
    }
    return NULL;
}

static const char *check_lone_layer(oit_context *oit, const PiglitProgram *source,
                                    const oit_material_desc *desc, const Picture *expected)
{
    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -1, 1};
    oit_material *material = oit_load(oit, desc);
    if (!material)
        return last_report;
    start_picture();
    oit_begin(
        oit, &(oit_frame){
                 .width = SIZE, .height = SIZE, .projection = projection, .technique = OIT_SLICED});
    while (oit_next_pass(oit))
        if (oit_bind(oit, material))
            draw_square(source, desc);
    Picture drawn = finish_picture();
    oit_unload(material);
    return oit_get_status(oit)->technique == OIT_SLICED ? find_difference(expected, &drawn)
                                                        : "it was not drawn as a layer";
}

static const Target *own_target(const PiglitProgram *source)
{
    const char *name = source->version > 410 ? "gl450" : "gl410";
    if (source->is_es)
        name = source->version > 310 ? "es320" : "es310";
    const Target *target = targets;
    while (strcmp(target->name, name) != 0)
        target++;
    return target;
}

static bool is_known_refusal(const char *message)
{
    for (int i = 0; i < COUNT_OF(known_refusals); i++)
        if (strstr(message, known_refusals[i]))
            return true;
    return false;
}

static void tell(const PiglitProgram *source, const Target *target, const char *outcome)
{
    if (is_verbose)
        printf("%s %s: %.*s\n", strstr(source->path, "spec/"), target->name,
               (int)strcspn(outcome, "\n"), outcome);
}

/* Gives what is wrong, or NULL. */
static const char *check_target(const PiglitProgram *source, const Target *target,
                                const Picture *expected)
{
    bool is_own = target == own_target(source);
    oit_context *oit = use_api(target->api);
    const oitc_result *result =
        compile_stages(&source->stages, "class : oit, doubleSided : true", 1u << target->target);
    if (!result->ok) {
        const char *refusal = strstr(diagnostics_of(result), "error: ");
        bool is_fair = is_known_refusal(refusal) || (!is_own && strstr(refusal, " cannot "));
        tell(source, target, refusal);
        return is_fair ? NULL : refusal;
    }
    const oitc_material *material = result->materials;
    const char *failure = NULL;
    if (is_own) {
        failure = link_every_variant(material);
        failure = failure ? failure : check_lone_layer(oit, source, material->desc, expected);
    }
    /* A layer's colour comes from passes that store nothing, so it cannot follow its own stores. */
    bool reads_own_stores =
        failure && strstr(failure, "of pixel") && material->desc->shaders->has_effects;
    if (!is_own || reads_own_stores) {
        Picture drawn;
        Stages plain = plain_stages(material, target);
        failure = blend_plainly(source, &plain, material->desc, &drawn);
        failure = failure ? failure : find_difference(expected, &drawn);
    }
    tell(source, target,
         failure                       ? failure
         : is_own && !reads_own_stores ? "same as a layer"
                                       : "same");
    return failure;
}

/* Nearly all of piglit's colours are opaque, so this halves the alpha after `main` has run. */
static const char *veiled(const char *fragment)
{
    const char *declaration = strstr(fragment, "\nout vec4 ");
    const char *name = declaration ? declaration + strlen("\nout vec4 ") : "gl_FragColor;";
    int size = (int)strcspn(name, " ;[");
    if (name[size] != ';' || !strstr(fragment, format_text("%.*s", size, name)))
        return fragment;
    const char *body = strchr(fragment, '\n');
    return format_text("%.*s\n#define main unveiled%s#undef main\n"
                       "void main() { unveiled(); %.*s.a *= 0.5; }\n",
                       (int)(body - fragment), fragment, body, size, name);
}

static bool is_blank(const Picture *picture)
{
    start_picture();
    Picture blank = finish_picture();
    return !find_difference(&blank, picture);
}

/* False if it is not new, Mesa itself refuses it, or it draws nothing from these inputs. */
static bool check_program(const char *path, const Family *family, bool is_veiled, int *failures)
{
    PiglitProgram source;
    if (!piglit_read(path, family->least_version, &source) ||
        source.version <= (source.is_es ? 300 : 330))
        return false;
    if (is_veiled)
        source.stages.texts[FRAGMENT] = veiled(source.stages.texts[FRAGMENT]);
    Picture expected;
    use_api(own_target(&source)->api);
    if (blend_plainly(&source, &source.stages, NULL, &expected) || is_blank(&expected))
        return false;
    for (const Target *target = targets; target < targets + OIT_TARGET_COUNT; target++) {
        const char *failure = check_target(&source, target, &expected);
        if (failure && !is_verbose)
            fprintf(stderr, "%s, for %s: %s\n", path, target->name, failure);
        *failures += failure != NULL;
    }
    return true;
}

START_TEST(real_shaders_draw_as_they_did)
{
    const Family *family = &families[_i];
    glob_t found = piglit_find(family->pattern);
    Random random = {(uint64_t)_i + 1};
    int checked = 0, failures = 0;
    for (int left = (int)found.gl_pathc; left > 0 && checked < family->count * multiple; left--) {
        char **picked = &found.gl_pathv[random_below(&random, left)], *path = *picked;
        *picked = found.gl_pathv[left - 1];
        found.gl_pathv[left - 1] = path;
        checked += check_program(path, family, checked % 2 == 0, &failures);
    }
    globfree(&found);
    ck_assert_int_gt(checked, 0);
    ck_assert_int_eq(failures, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *asked = getenv("OITC_PIGLIT");
    if (asked) {
        multiple = (int)strtol(asked, NULL, 10);
        is_verbose = true;
        setvbuf(stdout, NULL, _IOLBF, 0);
        tcase_set_timeout(tests, 0);
    }
    tcase_add_loop_test(tests, real_shaders_draw_as_they_did, 0, COUNT_OF(families));
}

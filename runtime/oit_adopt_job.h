/* For oit_adopt.c: the state of one adoption, and the GL that it calls. */
#ifndef OIT_ADOPT_JOB_H
#define OIT_ADOPT_JOB_H

#include "oit_adopt.h"

#include <string.h>

#ifdef _WIN32
#define ADOPT_CALL __stdcall
#else
#define ADOPT_CALL
#endif

enum {
    ADOPT_ONE = 1,
    ADOPT_SRC_ALPHA = 0x0302,
    ADOPT_ONE_MINUS_SRC_ALPHA = 0x0303,
    ADOPT_FUNC_ADD = 0x8006,
    ADOPT_MAJOR_VERSION = 0x821b,
    ADOPT_MINOR_VERSION = 0x821c,
    ADOPT_ACTIVE_UNIFORM_BLOCKS = 0x8a36,
    ADOPT_COMPILE_STATUS = 0x8b81,
    ADOPT_LINK_STATUS = 0x8b82,
    ADOPT_ACTIVE_UNIFORMS = 0x8b86,
    ADOPT_ACTIVE_ATTRIBUTES = 0x8b89,
    ADOPT_FIRST_IMAGE_TYPE = 0x904c,
    ADOPT_LAST_IMAGE_TYPE = 0x906c,
    ADOPT_SHADER_STORAGE_BLOCK = 0x92e6,
    ADOPT_ACTIVE_RESOURCES = 0x92f5,
    ADOPT_NAME_SIZE = 1056, /* WebGL2's longest name, and an index */
    ADOPT_LOG_SIZE = 700,
};

/* clang-format off */
#define ADOPT_FUNCTIONS(X) \
    X(unsigned, CreateShader, (unsigned)) \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *)) \
    X(void, CompileShader, (unsigned)) \
    X(void, GetShaderiv, (unsigned, unsigned, int *)) \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *)) \
    X(void, DeleteShader, (unsigned)) \
    X(unsigned, CreateProgram, (void)) \
    X(void, AttachShader, (unsigned, unsigned)) \
    X(void, LinkProgram, (unsigned)) \
    X(void, GetProgramiv, (unsigned, unsigned, int *)) \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *)) \
    X(void, DeleteProgram, (unsigned)) \
    X(void, GetIntegerv, (unsigned, int *)) \
    X(void, GetActiveUniform, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(void, GetActiveAttrib, (unsigned, unsigned, int, int *, int *, unsigned *, char *)) \
    X(int, GetUniformLocation, (unsigned, const char *)) \
    X(void, GetActiveUniformBlockName, (unsigned, unsigned, int, int *, char *)) \
    X(int, GetFragDataLocation, (unsigned, const char *))

/* These are loaded only where they exist. */
#define ADOPT_OPTIONAL_FUNCTIONS(X) \
    X(int, GetFragDataIndex, (unsigned, const char *)) \
    X(void, GetProgramInterfaceiv, (unsigned, unsigned, unsigned, int *)) \
    X(void, GetProgramResourceName, (unsigned, unsigned, unsigned, int, int *, char *))
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define ADOPT_MEMBER(result, name, parameters) result (ADOPT_CALL *name) parameters;
/* clang-format on */

typedef struct adopt_gl {
    ADOPT_FUNCTIONS(ADOPT_MEMBER)
    ADOPT_OPTIONAL_FUNCTIONS(ADOPT_MEMBER)
} adopt_gl;

enum { VERTEX, TESS_CONTROL, TESS_EVALUATION, GEOMETRY, FRAGMENT, STAGES };

typedef struct adoption {
    oit_context *oit;
    const oit_adopt_desc *desc;
    adopt_gl gl;
    oit_blend blend;
    oit_class material_class;
    unsigned traits;
    char switches[448];
    char *texts[STAGES]; /* NULL for a stage that it lacks */
    size_t text_sizes[STAGES];
    bool lenient;
    unsigned char further_outputs;
    unsigned sample;
    char *block; /* NULL while it is only measured */
    size_t block_size;
    oit_rename *renames; /* in the block */
    int rename_count;
    char log[ADOPT_LOG_SIZE];
} adoption;

static inline void load_function(const adoption *job, void *member, const char *name)
{
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *function = oit_get_proc(job->oit, name);
    memcpy(member, &function, sizeof function);
}

static inline void load_functions(adoption *job)
{
#define ADOPT_NAME(result, name, parameters) "gl" #name,
    static const char *const names[] = {ADOPT_FUNCTIONS(ADOPT_NAME)};
    adopt_gl *gl = &job->gl;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        load_function(job, (char *)gl + i * sizeof gl->LinkProgram, names[i]);
    oit_target target = oit_get_status(job->oit)->target;
    bool desktop = target == OIT_TARGET_GL330;
    int major = 0, minor = 0;
    if (target != OIT_TARGET_ES100) {
        gl->GetIntegerv(ADOPT_MAJOR_VERSION, &major);
        gl->GetIntegerv(ADOPT_MINOR_VERSION, &minor);
    }
    if (10 * major + minor >= (desktop ? 43 : 31)) {
        load_function(job, (void *)&gl->GetProgramInterfaceiv, "glGetProgramInterfaceiv");
        load_function(job, (void *)&gl->GetProgramResourceName, "glGetProgramResourceName");
    }
    if (desktop || strstr(job->desc->fragment, "GL_EXT_blend_func_extended"))
        load_function(job, (void *)&gl->GetFragDataIndex,
                      desktop ? "glGetFragDataIndex" : "glGetFragDataIndexEXT");
}

/* A wrapped text is a head and a body, each with its terminator. */
static inline const char *body_after(const char *head)
{
    return head + strlen(head) + 1;
}

#endif

/* A material's shaders, validated and reflected, for one combination of its options. */
#ifndef OITC_PROGRAM_H
#define OITC_PROGRAM_H

#include "glsl/language.h"
#include "material/material.h"

#include <stdint.h>

typedef enum Scalar {
    SCALAR_FLOAT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_BOOL,
    SCALAR_SAMPLER,
    SCALAR_IMAGE,
    SCALAR_COUNTER,
    SCALAR_DOUBLE
} Scalar;

typedef struct GlslType {
    const char *name; /* "vec4" */
    unsigned gl_type; /* GL_FLOAT_VEC4 */
    Scalar scalar;
    int rows, columns; /* a vec3 has 3 rows and 1 column */
} GlslType;

/* A uniform outside any block, an attribute or a varying. A struct is listed member by member,
 * under the names that GL gives them: "lights[0].colour". */
typedef struct Variable {
    const char *name;
    const char *glsl_name; /* in the emitted text: the same, unless a target has taken the word */
    const GlslType *type;
    int count; /* 1, or the length of an array */
    bool is_array;
    int location;              /* from a layout qualifier, or -1 */
    int binding;               /* likewise: a sampler's or an image's first unit */
    int set;                   /* Vulkan's, or 0 */
    bool used;                 /* by code that can run */
    const char *interpolation; /* of a varying: "", "flat" or "noperspective" */
    Place place;
} Variable;

typedef ARRAY(Variable) Variables;

/* A shader as glslang compiles it: not optimised, with OpName and OpLine, its entry point `main`,
 * and its loose uniforms as UniformConstant variables. A call of oit_sceneColor samples the
 * uniform oit_scene. */
typedef struct Spirv {
    const uint32_t *words;
    size_t word_count;
    /* The fragment shader's colour: a vec4 Output variable, or 0 if it has none. */
    uint32_t colour_id;
    const Place *places; /* use spirv_place */
    int place_count;
} Spirv;

/* The user's file, line and column for the line of an OpLine. */
Place spirv_place(const Spirv *spirv, uint32_t line);

/* The user's name for an OpName: a few that glslang or a target reserves are changed. */
const char *spirv_user_name(const char *name);

/* "vec3", or "vec3[4]". */
const char *variable_type_name(Arena *arena, const Variable *variable);

/* Joins two declarations of one sampler or block, either of which may give a binding. False after
 * reporting that they disagree. */
bool merge_binding(Session *session, const char *name, Place place, int binding, int *merged);

/* A uniform block or a storage block. An array of them is listed element by element. */
typedef struct Block {
    const char *name, *glsl_name;
    int binding; /* from a layout qualifier, or -1 */
    int set;
    int element, length; /* within its array; 0 and 1 if it is in none */
    Variables members;
    Place place;
} Block;

typedef ARRAY(Block) Blocks;

/* The macro that a stage's head must define as the binding of a storage block or an image. That is
 * known only once every combination of options is compiled. */
const char *binding_macro(Arena *arena, const char *glsl_name);

/* The user's shader in one target's language. Where a wrapper calls `main`, it is `oit_main`. */
typedef struct StageText {
    const char *directives; /* the lines that must follow #version */
    const char *body;
    /* The same; but the stock vertex shader's has no locations, so that a host can bind others. */
    const char *bindable_body;
    const char *colour; /* the fragment shader's output */
} StageText;

/* A fragment output past the first. `main` leaves it in the global FURTHER_OUTPUT "N". */
typedef struct FurtherOutput {
    const char *name; /* "glow", or "targets[2]" */
    const GlslType *type;
    int location;
    Place place;
} FurtherOutput;

typedef ARRAY(FurtherOutput) FurtherOutputs;

#define FURTHER_OUTPUT "oit_output"

/* GLSL for the vec4 that a blend makes of an output of up to four floats. */
const char *as_colour(Arena *arena, const char *value, const GlslType *type);

/* A global vec4 that the fragment shader's body declares. */
#define THROUGH_OUTPUT "oit_throughOutput"

/* Every program has the first two. The others run between them, in this order. */
typedef enum Stage {
    STAGE_VERTEX,
    STAGE_FRAGMENT,
    STAGE_TESS_CONTROL,
    STAGE_TESS_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_COUNT
} Stage;

extern const char *const stage_names[STAGE_COUNT];

typedef struct Program {
    unsigned options; /* bit i: the material's i-th option is defined */
    Spirv fragment_spirv;
    const struct Shader *fragment; /* as it was validated; see shader_copy */
    Variables uniforms;            /* of all stages */
    Variables attributes;
    Blocks blocks, storage_blocks;
    bool is_vulkan; /* its bindings count within their sets, so some may have to move */
    int token_count;
    Strings inactive_names; /* of uniforms in code that an #if leaves out */
    bool writes_depth, takes_derivatives, writes_point_size;
    FurtherOutputs further_outputs; /* by rising location */
    Stage last_geometric_stage;     /* the one before the fragment shader */
    bool has_side_effects;          /* in any stage; each happens only where OIT_EFFECTS is true */
    bool picks_viewport;            /* by gl_ViewportIndex */
    bool reads_distances; /* the fragment shader calls oit_sceneDistance or oit_ownDistance */
    /* It has an output with `index = 1`, which its `main` leaves in THROUGH_OUTPUT. */
    bool has_through_output;
    Place through_place;
    /* For the targets that were asked for. A stage that is absent has no body. */
    StageText texts[OIT_TARGET_COUNT][STAGE_COUNT];
} Program;

/* Bits (1u << oit_target). */
unsigned session_targets(const Session *session);

/* False after reporting why. */
bool program_compile(Session *session, const Material *material, unsigned options,
                     Program *program);

#endif

/* The words that differ between GLSL's versions. Whatever raises old text to a newer version reads
 * them here: the compiler, oit_wrap.c, and through oit.json the three.js module. */
#ifndef OIT_WORDS_H
#define OIT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Words that a version took for itself, so that older text may use them as its own names. */
typedef struct oit_taken_words {
    int es_since, desktop_since; /* versions, as #version gives them; 0: never */
    bool are_functions;          /* built-in functions; otherwise keywords and reserved words */
    const char *words;           /* at most 32, parted by single spaces */
} oit_taken_words;

static const oit_taken_words oit_taken[] = {
    {0, 110, false, "packed"},
    {0, 130, false, "row_major"},
    {100, 120, false, "invariant lowp mediump highp precision"},
    {100, 130, false, "flat superp"},
    {300, 120, false, "centroid mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4"},
    {300, 130, false,
     "layout smooth noperspective case uint uvec2 uvec3 uvec4 common partition active filter "
     "image1D image2D image3D imageCube imageBuffer image1DArray image2DArray"},
    {300, 130, false,
     "sampler1DArray sampler2DArray sampler1DArrayShadow sampler2DArrayShadow samplerCubeShadow "
     "samplerBuffer isampler1D isampler2D isampler3D isamplerCube isampler2DArray usampler1D "
     "usampler2D usampler3D usamplerCube usampler2DArray"},
    {300, 400, false, "patch sample subroutine"},
    {300, 420, false, "coherent restrict readonly writeonly resource atomic_uint"},
    {300, 120, true, "outerProduct transpose"},
    {300, 130, true, "sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan isinf"},
    {300, 130, true,
     "texture textureProj textureLod textureProjLod textureGrad textureProjGrad textureSize "
     "texelFetch textureOffset texelFetchOffset textureProjOffset textureLodOffset "
     "textureProjLodOffset textureGradOffset textureProjGradOffset"},
    {300, 140, true, "inverse"},
    {300, 150, true, "determinant"},
    {300, 330, true, "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat"},
    {300, 420, true,
     "packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16"},
};

static inline bool oit_is_taken(const oit_taken_words *row, int version, bool es)
{
    int since = es ? row->es_since : row->desktop_since;
    return since && version >= since;
}

/* A built-in that newer versions know by another name. */
typedef struct oit_old_word {
    const char *old_name, *name;
    /* A lookup's first two parameters, where an upgrader may need a function in its place. */
    const char *sampler, *place;
    bool gives_vec4; /* the old lookup gives (x, x, x, 1) where the new one gives x */
} oit_old_word;

static const oit_old_word oit_old_words[] = {
    {"gl_FragDepthEXT", "gl_FragDepth", NULL, NULL, false},
    {"texture1D", "texture", "sampler1D", "float", false},
    {"texture2D", "texture", "sampler2D", "vec2", false},
    {"texture3D", "texture", "sampler3D", "vec3", false},
    {"textureCube", "texture", "samplerCube", "vec3", false},
    {"texture2DRect", "texture", "sampler2DRect", "vec2", false},
    {"texture2DArray", "texture", "sampler2DArray", "vec3", false},
    {"texture1DProj", "textureProj", NULL, NULL, false},
    {"texture2DProj", "textureProj", NULL, NULL, false},
    {"texture3DProj", "textureProj", NULL, NULL, false},
    {"texture2DRectProj", "textureProj", NULL, NULL, false},
    {"texture1DLod", "textureLod", NULL, NULL, false},
    {"texture2DLod", "textureLod", NULL, NULL, false},
    {"texture3DLod", "textureLod", NULL, NULL, false},
    {"textureCubeLod", "textureLod", NULL, NULL, false},
    {"texture2DArrayLod", "textureLod", NULL, NULL, false},
    {"texture2DLodEXT", "textureLod", NULL, NULL, false},
    {"textureCubeLodEXT", "textureLod", NULL, NULL, false},
    {"texture1DProjLod", "textureProjLod", NULL, NULL, false},
    {"texture2DProjLod", "textureProjLod", NULL, NULL, false},
    {"texture3DProjLod", "textureProjLod", NULL, NULL, false},
    {"texture2DProjLodEXT", "textureProjLod", NULL, NULL, false},
    {"texture2DGradEXT", "textureGrad", NULL, NULL, false},
    {"textureCubeGradEXT", "textureGrad", NULL, NULL, false},
    {"texture2DGradARB", "textureGrad", NULL, NULL, false},
    {"texture3DGradARB", "textureGrad", NULL, NULL, false},
    {"textureCubeGradARB", "textureGrad", NULL, NULL, false},
    {"texture2DProjGradEXT", "textureProjGrad", NULL, NULL, false},
    {"texture2DProjGradARB", "textureProjGrad", NULL, NULL, false},
    {"shadow2DEXT", "texture", NULL, NULL, false},
    {"shadow2DProjEXT", "textureProj", NULL, NULL, false},
    {"shadow1D", "texture", "sampler1DShadow", "vec3", true},
    {"shadow2D", "texture", "sampler2DShadow", "vec3", true},
    {"shadow2DRect", "texture", "sampler2DRectShadow", "vec3", true},
    {"shadow1DProj", "textureProj", "sampler1DShadow", "vec4", true},
    {"shadow2DProj", "textureProj", "sampler2DShadow", "vec4", true},
    {"shadow2DRectProj", "textureProj", "sampler2DRectShadow", "vec4", true},
    {"shadow1DLod", "textureLod", "sampler1DShadow", "vec3", true},
    {"shadow2DLod", "textureLod", "sampler2DShadow", "vec3", true},
    {"shadow1DProjLod", "textureProjLod", "sampler1DShadow", "vec4", true},
    {"shadow2DProjLod", "textureProjLod", "sampler2DShadow", "vec4", true},
};

/* Extensions of old text that ES 3.00 and 3.30 have built in. */
static const char oit_absorbed_extensions[] =
    "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers "
    "GL_OES_texture_3D GL_EXT_shadow_samplers GL_ARB_shader_texture_lod GL_ARB_texture_rectangle "
    "GL_EXT_texture_array GL_ARB_draw_buffers GL_ARB_fragment_coord_conventions";

enum {
    OIT_TAKEN_COUNT = sizeof oit_taken / sizeof *oit_taken,
    OIT_OLD_WORD_COUNT = sizeof oit_old_words / sizeof *oit_old_words
};

#endif

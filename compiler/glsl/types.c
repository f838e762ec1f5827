#include "glsl/shader.h"

/* clang-format off */
static const GlslType types[] = {
    {"float", 0x1406, SCALAR_FLOAT, 1, 1}, {"vec2", 0x8B50, SCALAR_FLOAT, 2, 1},
    {"vec3", 0x8B51, SCALAR_FLOAT, 3, 1}, {"vec4", 0x8B52, SCALAR_FLOAT, 4, 1},
    {"int", 0x1404, SCALAR_INT, 1, 1}, {"ivec2", 0x8B53, SCALAR_INT, 2, 1},
    {"ivec3", 0x8B54, SCALAR_INT, 3, 1}, {"ivec4", 0x8B55, SCALAR_INT, 4, 1},
    {"uint", 0x1405, SCALAR_UINT, 1, 1}, {"uvec2", 0x8DC6, SCALAR_UINT, 2, 1},
    {"uvec3", 0x8DC7, SCALAR_UINT, 3, 1}, {"uvec4", 0x8DC8, SCALAR_UINT, 4, 1},
    {"bool", 0x8B56, SCALAR_BOOL, 1, 1}, {"bvec2", 0x8B57, SCALAR_BOOL, 2, 1},
    {"bvec3", 0x8B58, SCALAR_BOOL, 3, 1}, {"bvec4", 0x8B59, SCALAR_BOOL, 4, 1},
    {"mat2", 0x8B5A, SCALAR_FLOAT, 2, 2}, {"mat3", 0x8B5B, SCALAR_FLOAT, 3, 3},
    {"mat4", 0x8B5C, SCALAR_FLOAT, 4, 4},
    {"mat2x3", 0x8B65, SCALAR_FLOAT, 3, 2}, {"mat2x4", 0x8B66, SCALAR_FLOAT, 4, 2},
    {"mat3x2", 0x8B67, SCALAR_FLOAT, 2, 3}, {"mat3x4", 0x8B68, SCALAR_FLOAT, 4, 3},
    {"mat4x2", 0x8B69, SCALAR_FLOAT, 2, 4}, {"mat4x3", 0x8B6A, SCALAR_FLOAT, 3, 4},
#define SAMPLER(name, gl_type) {name, gl_type, SCALAR_SAMPLER, 1, 1}
    SAMPLER("sampler2D", 0x8B5E), SAMPLER("sampler3D", 0x8B5F), SAMPLER("samplerCube", 0x8B60),
    SAMPLER("sampler2DShadow", 0x8B62), SAMPLER("sampler2DArray", 0x8DC1),
    SAMPLER("sampler2DArrayShadow", 0x8DC4), SAMPLER("samplerCubeShadow", 0x8DC5),
    SAMPLER("isampler2D", 0x8DCA), SAMPLER("isampler3D", 0x8DCB),
    SAMPLER("isamplerCube", 0x8DCC), SAMPLER("isampler2DArray", 0x8DCF),
    SAMPLER("usampler2D", 0x8DD2), SAMPLER("usampler3D", 0x8DD3),
    SAMPLER("usamplerCube", 0x8DD4), SAMPLER("usampler2DArray", 0x8DD7),
    SAMPLER("samplerExternalOES", 0x8D66),
    /* Desktop only. */
    SAMPLER("sampler1D", 0x8B5D), SAMPLER("sampler1DShadow", 0x8B61),
    SAMPLER("sampler1DArray", 0x8DC0), SAMPLER("sampler1DArrayShadow", 0x8DC3),
    SAMPLER("sampler2DRect", 0x8B63), SAMPLER("sampler2DRectShadow", 0x8B64),
    SAMPLER("samplerBuffer", 0x8DC2), SAMPLER("sampler2DMS", 0x9108),
    SAMPLER("sampler2DMSArray", 0x910B),
    SAMPLER("isampler1D", 0x8DC9), SAMPLER("isampler1DArray", 0x8DCE),
    SAMPLER("isampler2DRect", 0x8DCD), SAMPLER("isamplerBuffer", 0x8DD0),
    SAMPLER("isampler2DMS", 0x9109), SAMPLER("isampler2DMSArray", 0x910C),
    SAMPLER("usampler1D", 0x8DD1), SAMPLER("usampler1DArray", 0x8DD6),
    SAMPLER("usampler2DRect", 0x8DD5), SAMPLER("usamplerBuffer", 0x8DD8),
    SAMPLER("usampler2DMS", 0x910A), SAMPLER("usampler2DMSArray", 0x910D),
    /* Since ES 3.10 and 4.00. */
    SAMPLER("samplerCubeArray", 0x900C), SAMPLER("samplerCubeArrayShadow", 0x900D),
    SAMPLER("isamplerCubeArray", 0x900E), SAMPLER("usamplerCubeArray", 0x900F),
#define IMAGES(shape, gl_type) {"image" shape, gl_type, SCALAR_IMAGE, 1, 1}, \
    {"iimage" shape, (gl_type) + 11, SCALAR_IMAGE, 1, 1}, \
    {"uimage" shape, (gl_type) + 22, SCALAR_IMAGE, 1, 1}
    IMAGES("1D", 0x904C), IMAGES("2D", 0x904D), IMAGES("3D", 0x904E),
    IMAGES("2DRect", 0x904F), IMAGES("Cube", 0x9050), IMAGES("Buffer", 0x9051),
    IMAGES("1DArray", 0x9052), IMAGES("2DArray", 0x9053), IMAGES("CubeArray", 0x9054),
    IMAGES("2DMS", 0x9055), IMAGES("2DMSArray", 0x9056),
    {"atomic_uint", 0x92DB, SCALAR_COUNTER, 1, 1},
    {"double", 0x140A, SCALAR_DOUBLE, 1, 1}, {"dvec2", 0x8FFC, SCALAR_DOUBLE, 2, 1},
    {"dvec3", 0x8FFD, SCALAR_DOUBLE, 3, 1}, {"dvec4", 0x8FFE, SCALAR_DOUBLE, 4, 1},
    {"dmat2", 0x8F46, SCALAR_DOUBLE, 2, 2}, {"dmat3", 0x8F47, SCALAR_DOUBLE, 3, 3},
    {"dmat4", 0x8F48, SCALAR_DOUBLE, 4, 4},
    {"dmat2x3", 0x8F49, SCALAR_DOUBLE, 3, 2}, {"dmat2x4", 0x8F4A, SCALAR_DOUBLE, 4, 2},
    {"dmat3x2", 0x8F4B, SCALAR_DOUBLE, 2, 3}, {"dmat3x4", 0x8F4C, SCALAR_DOUBLE, 4, 3},
    {"dmat4x2", 0x8F4D, SCALAR_DOUBLE, 2, 4}, {"dmat4x3", 0x8F4E, SCALAR_DOUBLE, 3, 4},
};
/* clang-format on */

const GlslType *token_type(const Token *name)
{
    for (int i = 0; i < COUNT_OF(types); i++)
        if (types[i].name[0] == name->text[0] && token_is(name, types[i].name))
            return &types[i];
    return NULL;
}

const GlslType *find_numeric_type(Scalar scalar, int rows, int columns)
{
    for (int i = 0; i < COUNT_OF(types); i++)
        if (types[i].scalar == scalar && types[i].rows == rows && types[i].columns == columns)
            return &types[i];
    return NULL;
}

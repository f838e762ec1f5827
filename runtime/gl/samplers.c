/* The kinds of texture, and the sampler types that read each. */
#include "gl/gl.h"

typedef struct texture_kind {
    unsigned short kind, binding;
    unsigned short samplers[4]; /* float, int, uint and shadow */
} texture_kind;

/* The first stands for every other type. */
static const texture_kind texture_kinds[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, {GL_SAMPLER_2D}},
    {0x8513, 0x8514, {0x8B60, 0x8DCC, 0x8DD4, 0x8DC5}}, /* cube map */
    {0x806F, 0x806A, {0x8B5F, 0x8DCB, 0x8DD3}},         /* 3D */
    {0x8C1A, 0x8C1D, {0x8DC1, 0x8DCF, 0x8DD7, 0x8DC4}}, /* 2D array */
    {0x9009, 0x900A, {0x900C, 0x900E, 0x900F, 0x900D}}, /* cube map array */
    {0x8C2A, 0x8C2C, {0x8DC2, 0x8DD0, 0x8DD8}},         /* buffer */
    {0x9100, 0x9104, {0x9108, 0x9109, 0x910A}},         /* multisampled */
    {0x9102, 0x9105, {0x910B, 0x910C, 0x910D}},         /* multisampled array */
    {0x0DE0, 0x8068, {0x8B5D, 0x8DC9, 0x8DD1, 0x8B61}}, /* 1D */
    {0x8C18, 0x8C1C, {0x8DC0, 0x8DCE, 0x8DD6, 0x8DC3}}, /* 1D array */
    {0x84F5, 0x84F6, {0x8B63, 0x8DCD, 0x8DD5, 0x8B64}}, /* rectangle */
    {0x8D65, 0x8D67, {0x8D66}},                         /* external */
};

OIT_INTERNAL unsigned oit_texture_kind_of(unsigned sampler_type)
{
    for (int row = 0; row < OIT_LENGTH(texture_kinds); row++)
        for (int i = 0; i < OIT_LENGTH(texture_kinds->samplers); i++)
            if (texture_kinds[row].samplers[i] == sampler_type)
                return texture_kinds[row].kind;
    return GL_TEXTURE_2D;
}

OIT_INTERNAL unsigned oit_binding_query_of(unsigned kind)
{
    int row = OIT_LENGTH(texture_kinds) - 1;
    while (row && texture_kinds[row].kind != kind)
        row--;
    return texture_kinds[row].binding;
}

#include "glsl/words.h"

const char common_functions[] =
    "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign "
    "floor ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize "
    "faceforward reflect refract matrixCompMult lessThan lessThanEqual greaterThan "
    "greaterThanEqual equal notEqual any all not dFdx dFdy fwidth";

const char desktop_functions[] = "noise1 noise2 noise3 noise4 ftransform";

const char fixed_function_names[] =
    "gl_Vertex gl_Normal gl_Color gl_SecondaryColor gl_MultiTexCoord0 gl_MultiTexCoord1 "
    "gl_TexCoord "
    "gl_FrontColor gl_BackColor gl_FogFragCoord gl_ModelViewMatrix gl_ProjectionMatrix "
    "gl_ModelViewProjectionMatrix gl_NormalMatrix gl_TextureMatrix gl_LightSource gl_LightModel "
    "gl_FrontMaterial gl_Fog ftransform";

const char es300_only_words[] =
    "gl_MaxVertexUniformVectors gl_MaxFragmentUniformVectors "
    "gl_MaxVertexOutputVectors gl_MaxFragmentInputVectors gl_MinProgramTexelOffset "
    "gl_MaxProgramTexelOffset";

const oit_old_word *find_old_word(const Token *name)
{
    bool may_be = token_starts_with(name, "texture") || token_starts_with(name, "shadow") ||
                  token_starts_with(name, "gl_");
    for (int i = 0; may_be && i < OIT_OLD_WORD_COUNT; i++)
        if (token_is(name, oit_old_words[i].old_name))
            return &oit_old_words[i];
    return NULL;
}

bool is_new_lookup(const Token *name)
{
    for (int i = 0; token_starts_with(name, "texture") && i < OIT_OLD_WORD_COUNT; i++)
        if (token_is(name, oit_old_words[i].name))
            return true;
    return false;
}

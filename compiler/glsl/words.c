#include "glsl/words.h"

const char common_functions[] =
    "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign "
    "floor ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize "
    "faceforward reflect refract matrixCompMult lessThan lessThanEqual greaterThan "
    "greaterThanEqual equal notEqual any all not dFdx dFdy fwidth";

const char desktop_functions[] = "noise1 noise2 noise3 noise4 ftransform";

const char extension_functions[] =
    "absoluteDifference addSaturate average averageRounded controlBarrier countLeadingZeros "
    "countTrailingZeros multiply32x16 subtractSaturate atomicLoad atomicStore fma min3 max3 mid3 "
    "pack16 pack32 pack64 unpack8 unpack16 unpack32 textureGatherOffsets interpolateAtCentroid "
    "interpolateAtSample interpolateAtOffset";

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

static const oit_taken_words taken_later[] = {
    {310, 430, false, "buffer shared"},
    {320, 400, false, "precise"},
    {0, 400, false, "dmat2 dmat3 dmat4"},
    {310, 400, true,
     "frexp ldexp bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB findMSB "
     "uaddCarry usubBorrow umulExtended imulExtended packUnorm4x8 packSnorm4x8 unpackUnorm4x8 "
     "unpackSnorm4x8 textureGather textureGatherOffset"},
    {320, 400, true,
     "fma textureGatherOffsets interpolateAtCentroid interpolateAtSample interpolateAtOffset"},
    {0, 400, true, "textureQueryLod packDouble2x32 unpackDouble2x32"},
    {310, 420, true,
     "imageLoad imageStore memoryBarrier atomicCounter atomicCounterIncrement "
     "atomicCounterDecrement"},
    {320, 420, true,
     "imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor "
     "imageAtomicExchange imageAtomicCompSwap"},
    {310, 430, true,
     "imageSize atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange "
     "atomicCompSwap memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage"},
    {0, 430, true, "textureQueryLevels"},
    {0, 450, true,
     "dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse textureSamples imageSamples"},
};
_Static_assert(OIT_TAKEN_COUNT + COUNT_OF(taken_later) == TAKEN_ROW_COUNT, "count the rows");

const oit_taken_words *taken_row(int index)
{
    return index < OIT_TAKEN_COUNT ? &oit_taken[index] : &taken_later[index - OIT_TAKEN_COUNT];
}

bool is_taken_by(const oit_taken_words *row, const Language *language)
{
    return oit_is_taken(row, language->version, language->profile == PROFILE_ES);
}

bool language_has_word(const Language *language, const Token *word)
{
    for (int i = 0; i < TAKEN_ROW_COUNT; i++)
        if (is_taken_by(taken_row(i), language) && token_is_one_of(word, taken_row(i)->words))
            return true;
    return false;
}

unsigned built_in_out_parameters(const Token *name)
{
    enum { SECOND = 1 << 1, THIRD = 1 << 2, FOURTH = 1 << 3 };
    if (token_is(name, "modf") || token_is(name, "frexp"))
        return SECOND;
    if (token_is(name, "uaddCarry") || token_is(name, "usubBorrow"))
        return THIRD;
    return token_is(name, "umulExtended") || token_is(name, "imulExtended") ? THIRD | FOURTH : 0;
}

bool language_absorbs(const Language *language, const Token *extension)
{
    /* Shaders for Vulkan name these by habit, also in ES. Of those that only Vulkan has,
     * vulkan.c does the work, or else their use is an error. */
    static const oit_taken_words absorbed[] = {
        {310, 400, false,
         "GL_ARB_separate_shader_objects GL_ARB_explicit_attrib_location GL_KHR_vulkan_glsl "
         "GL_EXT_samplerless_texture_functions GL_EXT_control_flow_attributes "
         "GL_EXT_scalar_block_layout GL_EXT_nonuniform_qualifier GL_EXT_debug_printf"},
        {310, 420, false, "GL_ARB_shading_language_420pack"},
        {310, 430, false, "GL_ARB_explicit_uniform_location GL_ARB_arrays_of_arrays"},
        {0, 440, false, "GL_ARB_enhanced_layouts"},
    };
    for (int i = 0; i < COUNT_OF(absorbed); i++)
        if (is_taken_by(&absorbed[i], language) && token_is_one_of(extension, absorbed[i].words))
            return true;
    return false;
}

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

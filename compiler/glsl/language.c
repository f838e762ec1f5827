#include "glsl/language.h"

#include "base/arena.h"

const char *const target_names[OIT_TARGET_COUNT] = {
    [OIT_TARGET_ES300] = "es300", [OIT_TARGET_ES100] = "es100", [OIT_TARGET_GL330] = "gl330"};

enum {
    MODERN = FEATURE_IN_OUT | FEATURE_NEW_BUILT_INS | FEATURE_SWITCH | FEATURE_FREE_LOOPS |
             FEATURE_NEW_SPELLINGS | FEATURE_NEW_OPERATORS,
    ES100 = FEATURE_PRECISION | FEATURE_OLD_LOOKUPS | FEATURE_SAMPLER_INDEXING | FEATURE_EXACT_LINE,
    ES300 = MODERN | FEATURE_PRECISION | FEATURE_PACKING | FEATURE_UNIFORM_BLOCKS |
            FEATURE_LONE_INVARIANCE | FEATURE_SEALED_FUNCTIONS | FEATURE_CONTINUED_COMMENTS |
            FEATURE_EXACT_LINE,
    GL110 = FEATURE_OLD_LOOKUPS | FEATURE_FREE_LOOPS | FEATURE_SAMPLER_INDEXING |
            FEATURE_REDECLARATIONS,
    GL120 = GL110 | FEATURE_NEW_SPELLINGS | FEATURE_UNIFORM_INITIALISERS,
    GL130 = (GL120 & ~FEATURE_SAMPLER_INDEXING) | MODERN,
    GL140 = GL130 | FEATURE_UNIFORM_BLOCKS,
    GL330 = GL140 | FEATURE_UNIFORM_LAYOUTS | FEATURE_EXACT_LINE
};

static const char es100_reserved[] =
    "active case common filter partition debugPrintfEXT uint uvec2 uvec3 uvec4";
static const char es300_reserved[] =
    "absoluteDifference addSaturate average averageRounded controlBarrier countLeadingZeros "
    "countTrailingZeros debugPrintfEXT devicecoherent imageLoad imageStore memoryBarrier "
    "multiply32x16 nonprivate queuefamilycoherent shadercallcoherent shadow2DEXT "
    "shadow2DProjEXT shared subgroupcoherent subtractSaturate texture2DGradEXT texture2DLodEXT "
    "texture2DProjGradEXT texture2DProjLodEXT textureCubeGradEXT textureCubeLodEXT "
    "textureGather textureGatherOffset textureGatherOffsets workgroupcoherent";
static const char gl330_reserved[] = "debugPrintfEXT shared";

/* The targets' rows come first. */
static const Language languages[] = {
    [OIT_TARGET_ES300] = {300, PROFILE_ES, ES300, OIT_TARGET_ES300, es300_reserved},
    [OIT_TARGET_ES100] = {100, PROFILE_ES, ES100, OIT_TARGET_ES100, es100_reserved},
    [OIT_TARGET_GL330] = {330, PROFILE_DESKTOP, GL330, OIT_TARGET_GL330, gl330_reserved},
    {110, PROFILE_DESKTOP, GL110, OIT_TARGET_GL330, NULL},
    {120, PROFILE_DESKTOP, GL120, OIT_TARGET_GL330, NULL},
    {130, PROFILE_DESKTOP, GL130, OIT_TARGET_GL330, NULL},
    {140, PROFILE_DESKTOP, GL140, OIT_TARGET_GL330, NULL},
    {150, PROFILE_DESKTOP, GL140, OIT_TARGET_GL330, NULL},
};

const Language *target_language(oit_target target)
{
    return &languages[target];
}

const Language *find_language(int version, Profile profile)
{
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].version == version && languages[i].profile == profile)
            return &languages[i];
    return NULL;
}

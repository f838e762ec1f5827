#include "glsl/language.h"

#include "base/text.h"

const char *const target_names[OIT_TARGET_COUNT] = {
    [OIT_TARGET_ES300] = "es300", [OIT_TARGET_ES100] = "es100", [OIT_TARGET_GL330] = "gl330",
    [OIT_TARGET_ES310] = "es310", [OIT_TARGET_ES320] = "es320", [OIT_TARGET_GL410] = "gl410",
    [OIT_TARGET_GL450] = "gl450"};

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
    GL150 = GL140 | FEATURE_VARYING_BLOCKS | FEATURE_GEOMETRY,
    GL330 = GL150 | FEATURE_EXACT_LINE,
    SINCE_GL400 = FEATURE_TESSELLATION | FEATURE_DYNAMIC_SAMPLERS | FEATURE_SAMPLE_SHADING,
    SINCE_GL430 = FEATURE_UNIFORM_LOCATIONS | FEATURE_STORAGE | FEATURE_ARRAYS_OF_ARRAYS,
    GL400 = GL330 | SINCE_GL400 | FEATURE_DOUBLES | FEATURE_VULKAN,
    GL420 = GL400 | FEATURE_BINDINGS | FEATURE_PACKING | FEATURE_CONTINUED_COMMENTS,
    GL430 = GL420 | SINCE_GL430,
    ES310 = ES300 | SINCE_GL430 | FEATURE_BINDINGS | FEATURE_REDECLARATIONS | FEATURE_VULKAN,
    ES320 = ES310 | SINCE_GL400 | FEATURE_VARYING_BLOCKS | FEATURE_GEOMETRY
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
static const char later_reserved[] =
    "debugPrintfEXT devicecoherent nonprivate queuefamilycoherent shadercallcoherent "
    "subgroupcoherent workgroupcoherent";

/* The targets' rows come first. */
static const Language languages[] = {
    [OIT_TARGET_ES300] = {300, PROFILE_ES, ES300, OIT_TARGET_ES300, es300_reserved},
    [OIT_TARGET_ES100] = {100, PROFILE_ES, ES100, OIT_TARGET_ES100, es100_reserved},
    [OIT_TARGET_GL330] = {330, PROFILE_DESKTOP, GL330, OIT_TARGET_GL330, gl330_reserved},
    [OIT_TARGET_ES310] = {310, PROFILE_ES, ES310, OIT_TARGET_ES310, later_reserved},
    [OIT_TARGET_ES320] = {320, PROFILE_ES, ES320, OIT_TARGET_ES320, later_reserved},
    [OIT_TARGET_GL410] = {410, PROFILE_DESKTOP, GL400, OIT_TARGET_GL410, gl330_reserved},
    [OIT_TARGET_GL450] = {450, PROFILE_DESKTOP, GL430, OIT_TARGET_GL450, later_reserved},
    {110, PROFILE_DESKTOP, GL110, OIT_TARGET_GL330, NULL},
    {120, PROFILE_DESKTOP, GL120, OIT_TARGET_GL330, NULL},
    {130, PROFILE_DESKTOP, GL130, OIT_TARGET_GL330, NULL},
    {140, PROFILE_DESKTOP, GL140, OIT_TARGET_GL330, NULL},
    {150, PROFILE_DESKTOP, GL150, OIT_TARGET_GL330, NULL},
    {400, PROFILE_DESKTOP, GL400, OIT_TARGET_GL410, NULL},
    {420, PROFILE_DESKTOP, GL420, OIT_TARGET_GL450, NULL},
    {430, PROFILE_DESKTOP, GL430, OIT_TARGET_GL450, NULL},
    {440, PROFILE_DESKTOP, GL430, OIT_TARGET_GL450, NULL},
    {460, PROFILE_DESKTOP, GL430, OIT_TARGET_GL450, NULL},
};

const Language *target_language(oit_target target)
{
    return &languages[target];
}

const char *targets_with(Arena *arena, Feature feature)
{
    Strings names = {0};
    for (Profile profile = PROFILE_ES; profile <= PROFILE_DESKTOP; profile++)
        for (oit_target target = 0; target < OIT_TARGET_COUNT; target++)
            if (languages[target].profile == profile && language_has(&languages[target], feature))
                ARRAY_PUSH(arena, names, target_names[target]);
    Text list = {.arena = arena};
    for (int i = 0; i < names.count; i++) {
        if (i > 0)
            text_append(&list, i + 1 < names.count ? ", " : " and ");
        text_append(&list, names.items[i]);
    }
    return text_string(&list);
}

const Language *find_language(int version, Profile profile)
{
    for (int i = 0; i < COUNT_OF(languages); i++)
        if (languages[i].version == version && languages[i].profile == profile)
            return &languages[i];
    return NULL;
}

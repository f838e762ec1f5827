/* Which of a material's shaders a GL context takes. */
#include "core/internal.h"

/* Within each kind of GL, a newer target has a higher number. */
static const struct {
    char name[6];
    bool desktop;
    unsigned char least_version;
} targets[OIT_TARGET_COUNT] = {
    [OIT_TARGET_ES300] = {"es300", false, 30}, [OIT_TARGET_ES100] = {"es100", false, 20},
    [OIT_TARGET_GL330] = {"gl330", true, 33},  [OIT_TARGET_ES310] = {"es310", false, 31},
    [OIT_TARGET_ES320] = {"es320", false, 32}, [OIT_TARGET_GL410] = {"gl410", true, 41},
    [OIT_TARGET_GL450] = {"gl450", true, 45}};

OIT_INTERNAL void oit_find_targets(oit_context *oit)
{
    const oit_device *device = &oit->gl.device;
    oit_status *status = &oit->status;
    status->targets = 0;
    /* The techniques need more than ES 1.00 wherever the context has more. */
    for (int target = OIT_TARGET_COUNT; target--;) {
        if (targets[target].desktop == device->desktop &&
            targets[target].least_version <= device->version &&
            (target != OIT_TARGET_ES100 || device->es2)) {
            status->targets |= OIT_BIT(target);
            status->target = (oit_target)target;
        }
    }
}

OIT_INTERNAL const oit_shaders *oit_find_shaders(oit_context *oit, const oit_material_desc *desc,
                                                 unsigned options)
{
    if (strcmp(desc->version, OIT_VERSION) != 0) {
        oit_report(oit, OIT_ERROR_VERSION,
                   "a material was made by oitc %s, but this runtime is %s: run one oitc for both",
                   desc->version, OIT_VERSION);
        return NULL;
    }
    const oit_shaders *best = NULL;
    bool has_target = false;
    for (const oit_shaders *shaders = desc->shaders; shaders < desc->shaders + desc->shader_count;
         shaders++) {
        if (!(oit->status.targets & OIT_BIT(shaders->target)))
            continue;
        has_target = true;
        if (shaders->options == options && (!best || shaders->target > best->target))
            best = shaders;
    }
    if (!has_target)
        oit_report(oit, OIT_ERROR_NO_SHADERS, "%s has no shaders for this GL: add --target %s",
                   desc->name, targets[oit->status.target].name);
    else if (!best)
        oit_report(oit, OIT_ERROR_NO_SHADERS, "%s has no options 0x%x", desc->name, options);
    return best;
}

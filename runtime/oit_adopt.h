/* Optional: makes a material at run time from an engine's own shader text, with no compiler.
 * Build oit_adopt.c and oit_wrap.c beside oit.c.
 *
 *     oit_material *smoke = oit_adopt(oit, &(oit_adopt_desc){
 *         .name = "smoke", .vertex = vertex, .fragment = fragment, .program = engine_program}); */
#ifndef OIT_ADOPT_H
#define OIT_ADOPT_H

#include "oit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zero means "default". Nothing that it points to is needed after the call. */
typedef struct oit_adopt_desc {
    const char *name;              /* for reports */
    const char *vertex, *fragment; /* whole shaders, as glShaderSource gets them */
    /* How the engine blends it, which decides the class. Default: SRC_ALPHA, ONE_MINUS_SRC_ALPHA.
     * An equation of 0 adds; with no alpha factors, alpha blends as colour does. */
    oit_blend blend;
    float cutoff;      /* makes it a cutout, with an alpha test at this value */
    float solid_alpha; /* makes a blended material `prepass`: from this alpha on, it writes depth */
    bool separator;
    /* The engine's own program from this text. The material takes over its attribute and output
     * locations, its block bindings, its sampler and image units, and its uniform values. */
    unsigned program;
    /* By name: any of those but the values. These win over `program`. */
    const oit_binding *bindings;
    int binding_count;
    const char *tess_control, *tess_evaluation, *geometry; /* if the program has them */
} oit_adopt_desc;

/* Every active uniform has a slot and is a parameter. Face culling stays as the engine sets it.
 * NULL after a report of why. */
oit_material *oit_adopt(oit_context *oit, const oit_adopt_desc *desc);

#ifdef __cplusplus
}
#endif

#endif

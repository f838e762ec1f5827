/* Decides how a material is drawn: from what it declares, from rules, and from evidence. */
#ifndef OITC_CLASSIFY_H
#define OITC_CLASSIFY_H

#include "glsl/program.h"

/* The verdict on one combination of options. */
typedef struct Classification {
    oit_class material_class;
    float cutoff; /* where it cuts as a cutout; 0: no alpha test */
    bool dynamic; /* its class follows textures that the engine changes */
    unsigned char class_by_texels[OIT_TEXELS_ANY + 1];
    uint64_t alpha_key; /* see alpha/alpha_key.h */
    Strings reasons;    /* the main one first */
} Classification;

/* Fills `programs`, one for each combination of options, and checks the parameters against them. */
typedef bool CompilePrograms(Session *session, Material *material, Program *programs);

/* `programs` and `classifications` hold 1 << material->options.count each, and `programs` comes
 * compiled. Rules may change any key of `material` but `options`; where that outdates the
 * programs, `compile` is called again. False after reporting why. */
bool classify(Session *session, Material *material, Program *programs, CompilePrograms *compile,
              Classification *classifications);

Memo *cache_memo(oitc_cache *cache);

#endif

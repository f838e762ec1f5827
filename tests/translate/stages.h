/* A program of up to five stages: as oitc compiles it, and as the current GL context links it. */
#ifndef TRANSLATE_STAGES_H
#define TRANSLATE_STAGES_H

#include "fixture.h"
#include "languages.h"

enum { VERTEX, TESS_CONTROL, TESS_EVALUATION, GEOMETRY, FRAGMENT, STAGE_COUNT };

typedef struct Stages {
    const char *texts[STAGE_COUNT]; /* NULL where there is none */
} Stages;

/* As the material "pair", from pair.vert, pair.frag and so on. `header` has further keys. */
const oitc_result *compile_stages(const Stages *stages, const char *header, unsigned target_bits);

/* The files of one of the manifest's variants. */
Stages stages_of(const oitc_material *material, const cJSON *variant);

/* The plain variant's. */
Stages plain_stages(const oitc_material *material, const Target *target);

/* Gives the log of what failed, or NULL. */
const char *link_stages(unsigned program, const Stages *stages);

#endif

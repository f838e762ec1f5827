/* A compiled material: what the runtime takes, and every variant as a complete file. */
#ifndef OITC_VARIANTS_H
#define OITC_VARIANTS_H

#include "classify/classify.h"
#include "common/common.h"
#include "variants/layout.h"

typedef struct Variant {
    const oit_shaders *shaders;
    const oit_program_row *encoder;
    const char *files[STAGE_COUNT]; /* NULL for a stage that is absent */
} Variant;

typedef struct Compiled {
    Material material;
    int combination_count; /* of options */
    Program *programs;
    Classification *classifications;
    Layout layout;
    const Parameter **parameters; /* by slot; NULL where a uniform has none */
    oit_material_desc *desc;
    ARRAY(Variant) variants;
    ARRAY(oitc_file) files;
} Compiled;

/* desc.c: sets `parameters` and `desc`. */
void build_desc(Session *session, Compiled *compiled);

/* Its head is NULL if the stage is absent. */
const oit_stage *stage_of(const oit_shaders *shaders, Stage stage);

/* variants.c: sets `variants`, and adds their files. Variants with the same text share a file. */
void build_variants(Session *session, Compiled *compiled);

/* The names of the options that these bits stand for. */
Strings option_names(Arena *arena, const Material *material, unsigned options);

#endif

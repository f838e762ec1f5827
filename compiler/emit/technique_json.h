/* The technique tables as JSON, for hosts that do not use the C runtime. */
#ifndef OITC_TECHNIQUE_JSON_H
#define OITC_TECHNIQUE_JSON_H

#include "common/common.h"

#include <cJSON.h>

/* All of oit.json, for these techniques as bits. The caller deletes it. */
cJSON *oitc_techniques_json(unsigned techniques);

/* The "state" of one variant in a manifest: how the first pass that uses its encoder draws. */
cJSON *oitc_variant_state_json(const oit_material_desc *material, const oit_shaders *shaders,
                               const oit_program_row *encoder);

#endif
